/* The mask stage: which pixels of a chunk may change, and keeping the others as they were. */
#include "backends/cpu/general.h"

/* Eight pixels at a time, which may run over into the next row, and past the last. */
static void mask_by_pattern(uint8_t *cover, bool has_gaps, const uint8_t pattern[8], ink_rect area)
{
    for (int32_t y = 0; y < area.height; y++, cover += area.width) {
        uint64_t bits = (uint64_t)pattern[(area.y + y) % 8] * 0x0101 << area.x % 8 >> 8 & 0xFF;
        uint64_t eight = (bits * 0x8040201008040201U >> 7 & 0x0101010101010101U) * 0xFF;
        uint8_t bytes[8];
        eight = inki_is_little_endian() ? eight : inki_reverse64(eight);
        memcpy(bytes, &eight, sizeof bytes);
        ptrdiff_t x = 0;
        for (; x + (has_gaps ? 7 : 0) < area.width; x += 8) {
            uint64_t before = UINT64_MAX;
            if (has_gaps) {
                memcpy(&before, cover + x, sizeof before);
            }
            before &= eight;
            memcpy(cover + x, &before, sizeof before);
        }
        for (; x < area.width; x++) {
            cover[x] &= bytes[x % 8];
        }
    }
}

/* Most stencils pass one range of indices, perhaps one that wraps round, which is quick to test. */
typedef struct index_range {
    bool is_one;
    uint8_t first, last;
} index_range;

static uint8_t lowest_bit(uint64_t bits)
{
    uint8_t at = 0;
    for (uint8_t half = 32; half > 0; half /= 2) {
        at = (uint8_t)(at + (bits << (64 - at - half) ? 0 : half));
    }
    return at;
}

static index_range range_of_set(const inki_index_set *set)
{
    index_range range = {0};
    int starts_seen = 0;
    for (int n = 0; n < 4; n++) {
        uint64_t bits = set->bits[n];
        uint64_t starts = bits & ~(bits << 1 | set->bits[(n + 3) % 4] >> 63);
        uint64_t ends = bits & ~(bits >> 1 | set->bits[(n + 1) % 4] << 63);
        starts_seen += !!starts + !!(starts & (starts - 1));
        range.first = starts ? (uint8_t)(64 * n + lowest_bit(starts)) : range.first;
        range.last = ends ? (uint8_t)(64 * n + lowest_bit(ends)) : range.last;
    }
    range.is_one = starts_seen == 1;
    return range;
}

static void mask_row_by_range(uint8_t *restrict cover, const uint8_t *restrict stencil,
                              size_t count, index_range range)
{
    uint8_t span = (uint8_t)(range.last - range.first);
    for (size_t x = 0; x < count; x++) {
        cover[x] &= (uint8_t)(stencil[x] - range.first) <= span ? 0xFF : 0;
    }
}

static void mask_by_stencil(uint8_t *cover, const inki_paint *paint, ink_rect area)
{
    const ink_surface *stencil = paint->stencil;
    inki_index_set passes = paint->stencil_passes;
    index_range range = range_of_set(&passes);
    for (int32_t y = area.y; y < area.y + area.height; y++, cover += area.width) {
        int32_t held = y < stencil->height ? INKI_MIN(stencil->width - area.x, area.width) : 0;
        held = INKI_MAX(held, 0);
        const uint8_t *row = held ? inki_pixel_at(stencil, area.x, y) : cover;
        if (range.is_one && held) {
            mask_row_by_range(cover, row, (size_t)held, range);
        }
        for (ptrdiff_t x = 0; !range.is_one && x < held; x++) {
            cover[x] &= (uint8_t)-inki_has_index(&passes, row[x]);
        }
        if (held < area.width && !inki_has_index(&passes, 0)) {
            memset(cover + held, 0, (size_t)(area.width - held));
        }
    }
}

void inki_mask_cover(uint8_t *cover, bool has_gaps, const inki_paint *paint, ink_rect area)
{
    if (paint->features & INKI_HAS_PATTERN) {
        mask_by_pattern(cover, has_gaps, paint->pattern, area);
    } else if (!has_gaps) {
        memset(cover, 0xFF, (size_t)area.width * (size_t)area.height);
    }
    if (paint->features & INKI_HAS_STENCIL) {
        mask_by_stencil(cover, paint, area);
    }
}

static void save_plane(const inki_cpu *cpu, uint8_t *saved, const ink_surface *surface,
                       ink_rect area)
{
    int32_t width = area.width * inki_pixel_bytes(surface->format);
    cpu->kernels.copy(&(inki_blit){saved, inki_pixel_at(surface, area.x, area.y), width,
                                   surface->stride, .width = width, .height = area.height,
                                   .key = INKI_NO_KEY});
}

void inki_save_pixels(ink_canvas *canvas, ink_rect area)
{
    inki_cpu *cpu = canvas->cpu;
    save_plane(cpu, (uint8_t *)cpu->saved, canvas->target, area);
    if (canvas->cells) {
        save_plane(cpu, cpu->saved_mask, canvas->cells->mask, area);
    }
}

void inki_put_covered(const inki_cpu *cpu, const ink_surface *surface, ink_rect area,
                      const uint8_t *pixels, const uint8_t *cover, uint8_t chosen)
{
    ptrdiff_t bytes = inki_pixel_bytes(surface->format);
    inki_blit blit =
        inki_blit_of(&(inki_region){pixels, area.width * bytes, area, false}, surface, bytes);
    blit.table = cover;
    blit.key = chosen;
    (bytes == 1 ? cpu->kernels.select_bytes : cpu->kernels.select_words)(&blit);
}

void inki_restore_uncovered(ink_canvas *canvas, ink_rect area, const uint8_t *cover)
{
    const inki_cpu *cpu = canvas->cpu;
    inki_put_covered(cpu, canvas->target, area, (const uint8_t *)cpu->saved, cover, 0);
    if (canvas->cells) {
        inki_put_covered(cpu, canvas->cells->mask, area, cpu->saved_mask, cover, 0);
    }
}
