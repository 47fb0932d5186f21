/* Clearing, and filling with one colour. */
#include "backends/cpu/general.h"

/* What one colour does to any pixel. */
typedef struct solid_fill {
    enum { STORES, REMAPS_BYTES, BLENDS_WORDS, GOES_PLAINLY, DOES_NOTHING } does;
    uint32_t word;      /* in the target's format; an index is in each of its bytes */
    const uint8_t *row; /* for each index, what it becomes */
    inki_blending blending;
    inki_edit mask;
} solid_fill;

/* Rows of `piece` to twice as many bytes, each as two stores that overlap. */
INKI_INLINE void store_ends(uint8_t *dst, ptrdiff_t stride, ptrdiff_t rows, size_t length,
                            const uint32_t *words, size_t piece)
{
    for (ptrdiff_t y = 0; y < rows; y++) {
        memcpy(dst + y * stride, words, piece);
        memcpy(dst + y * stride + length - piece, words, piece);
    }
}

/* For short rows, a call would cost more than the stores. */
INKI_INLINE void store_short_rows(uint8_t *dst, ptrdiff_t stride, ptrdiff_t rows, size_t length,
                                  const uint32_t words[4])
{
    for (; length > 32; length -= 16, dst += 16) {
        store_ends(dst, stride, rows, 16, words, 16);
    }
    if (length >= 16) {
        store_ends(dst, stride, rows, length, words, 16);
    } else if (length >= 8) {
        store_ends(dst, stride, rows, length, words, 8);
    } else if (length >= 4) {
        store_ends(dst, stride, rows, length, words, 4);
    } else {
        length >= 2 ? store_ends(dst, stride, rows, length, words, 2)
                    : store_ends(dst, stride, rows, 1, words, 1);
    }
}

INKI_APART static void store_long_rows(const inki_kernels *kernels, const ink_surface *surface,
                                       ink_rect rect, uint32_t word)
{
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        uint8_t *dst = inki_pixel_at(surface, rect.x, y);
        surface->format == INK_FORMAT_INDEX8 ? (void)memset(dst, (uint8_t)word, (size_t)rect.width)
                                             : kernels->fill(dst, word, rect.width);
    }
}

INKI_INLINE void store_rects(const inki_kernels *kernels, const ink_surface *surface,
                             const ink_rect *rects, size_t count, uint32_t word, size_t bytes)
{
    enum { LONG_ROW = 96 };
    uint8_t *pixels = surface->pixels;
    ptrdiff_t stride = surface->stride;
    uint32_t stored;
    inki_store_word(&stored, word);
    const uint32_t words[4] = {stored, stored, stored, stored};
    for (const ink_rect *rect = rects; rect < rects + count; rect++) {
        size_t length = (size_t)rect->width * bytes;
        uint8_t *dst = pixels + rect->y * stride + (size_t)rect->x * bytes;
        if (length >= LONG_ROW) {
            store_long_rows(kernels, surface, *rect, word);
        } else if (rect->height == 1) {
            store_short_rows(dst, 0, 1, length, words);
        } else {
            store_short_rows(dst, stride, rect->height, length, words);
        }
    }
}

static void store_on(const inki_cpu *cpu, const ink_surface *surface, const ink_rect *rects,
                     size_t count, uint32_t word)
{
    surface->format == INK_FORMAT_INDEX8
        ? store_rects(&cpu->kernels, surface, rects, count, word, 1)
        : store_rects(&cpu->kernels, surface, rects, count, word, 4);
}

static uint32_t four_times(uint8_t byte)
{
    return byte * 0x01010101U;
}

void inki_cpu_clear(ink_canvas *canvas, uint8_t index, ink_rgba color)
{
    ink_format format = canvas->target->format;
    store_on(canvas->cpu, canvas->target, &canvas->clip, 1,
             format == INK_FORMAT_INDEX8 ? four_times(index) : inki_word_of(color, format));
    if (canvas->cells) {
        store_on(canvas->cpu, canvas->cells->mask, &canvas->clip, 1, 0);
    }
}

/* A row of results costs as much as blending some dozens of pixels one by one. It is made once that
 * many have been asked for, and kept for the next shape. */
static const uint8_t *row_for_color(ink_canvas *canvas, uint32_t word, ink_blend blend,
                                    int64_t pixels)
{
    enum { WORTH_A_ROW = 32 };
    inki_solid_row *kept = &canvas->cpu->solid_row;
    if (!inki_can_match(canvas)) {
        return NULL;
    }
    uint64_t key = inki_absorb(canvas->target->palette->hash, (uint64_t)blend << 32 | word);
    int64_t before = kept->key == key ? kept->pixels : 0;
    kept->key = key;
    kept->pixels = INKI_MIN(before + pixels, WORTH_A_ROW);
    if (kept->pixels < WORTH_A_ROW || !inki_inverse_table(canvas)) {
        kept->pixels %= WORTH_A_ROW;
        return NULL;
    }
    if (before < WORTH_A_ROW) {
        inki_blend_row(canvas, kept->results, word, blend);
    }
    return kept->results;
}

/* `pixels` is about how many are to be drawn. */
INKI_INLINE solid_fill solid_of(ink_canvas *canvas, ink_color color, const inki_paint *paint,
                                int64_t pixels)
{
    if (canvas->cpu->plain_only || !inki_serves(INKI_CPU_SERVES, paint)) {
        return (solid_fill){.does = GOES_PLAINLY};
    }
    if (inki_serves(INKI_FROM_INDICES | INKI_TO_INDICES, paint)) {
        return (solid_fill){STORES, .word = four_times((uint8_t)(color + paint->bank))};
    }
    inki_texel texel = inki_shade_color(paint, color);
    ink_format format = canvas->target->format;
    bool stores = paint->replaces && texel.color.a == 255;
    solid_fill fill = {stores ? STORES : BLENDS_WORDS, .mask = inki_mask_edit(paint->role, texel)};
    if (texel.color.a == 0) {
        fill.does = DOES_NOTHING;
    } else if (format != INK_FORMAT_INDEX8) {
        fill.word = inki_word_of(texel.color, inki_is_blue_first(format) ? INK_FORMAT_BGRA32
                                                                         : INK_FORMAT_RGBA32);
        fill.blending =
            (inki_blending){paint->blend, .target_is_opaque = inki_ignores_alpha(format)};
    } else if (paint->features & INKI_MASKS &&
               inki_kept_index(paint, texel, canvas->target->palette) < 0 &&
               !inki_can_match(canvas)) {
        fill.does = GOES_PLAINLY; /* which reports the error only for a pixel that passes */
    } else if (stores || paint->blend_table) {
        int32_t index = inki_opaque_index(canvas, paint, texel);
        fill.does = stores ? STORES : REMAPS_BYTES;
        fill.does = index < 0 ? DOES_NOTHING : fill.does;
        fill.word = four_times((uint8_t)index);
        fill.row = stores ? NULL : paint->blend_table + (uint8_t)index * 256;
    } else {
        fill.row = row_for_color(canvas, inki_load_word(&texel.color), paint->blend, pixels);
        fill.does = fill.row ? REMAPS_BYTES : GOES_PLAINLY;
    }
    return fill;
}

static void blend_rect(ink_canvas *canvas, ink_rect whole, const solid_fill *fill)
{
    inki_cpu *cpu = canvas->cpu;
    cpu->kernels.fill((uint8_t *)cpu->shaded, fill->word, INKI_MIN(whole.width, INKI_CHUNK));
    for (int32_t x = 0; x < whole.width; x += INKI_CHUNK) {
        inki_region region = {
            (const uint8_t *)cpu->shaded,
            0,
            {whole.x + x, whole.y, INKI_MIN(whole.width - x, INKI_CHUNK), whole.height},
            false};
        inki_blit blit = inki_blit_of(&region, canvas->target, 4);
        blit.table = &fill->blending;
        cpu->kernels.blend(&blit);
    }
}

static void remap_rect(ink_canvas *canvas, ink_rect rect, const uint8_t *results)
{
    enum { WORTH_A_KERNEL = 1024 };
    const ink_surface *target = canvas->target;
    inki_region region = {inki_pixel_at(target, rect.x, rect.y), target->stride, rect, false};
    inki_blit blit = inki_blit_of(&region, target, 1);
    if (rect.width * rect.height >= WORTH_A_KERNEL) {
        inki_edits edits = {.keep = {0}};
        memcpy(edits.put, results, sizeof edits.put);
        blit.table = &edits;
        blit.last_index = 255;
        canvas->cpu->kernels.edit(&blit);
        return;
    }
    for (ptrdiff_t y = 0; y < rect.height; y++) {
        for (uint8_t *pixel = blit.dst + y * blit.dst_stride, *end = pixel + rect.width;
             pixel < end; pixel++) {
            *pixel = results[*pixel];
        }
    }
}

static void edit_mask(const ink_surface *mask, ink_rect area, inki_edit edit)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint8_t *row = inki_pixel_at(mask, area.x, y);
        for (ptrdiff_t x = 0; x < area.width; x++) {
            row[x] = (row[x] & edit.keep) ^ edit.put;
        }
    }
}

static void fill_rects(ink_canvas *canvas, const ink_rect *rects, size_t count,
                       const solid_fill *fill)
{
    if (fill->does == STORES) {
        store_on(canvas->cpu, canvas->target, rects, count, fill->word);
    }
    for (size_t n = 0; fill->does != STORES && n < count; n++) {
        fill->does == BLENDS_WORDS ? blend_rect(canvas, rects[n], fill)
                                   : remap_rect(canvas, rects[n], fill->row);
    }
    if (canvas->cells && !fill->mask.keep) {
        store_on(canvas->cpu, canvas->cells->mask, rects, count, four_times(fill->mask.put));
    }
    for (size_t n = 0; canvas->cells && fill->mask.keep && n < count; n++) {
        edit_mask(canvas->cells->mask, rects[n], fill->mask);
    }
}

INKI_INLINE void fill_pixel(const ink_surface *target, const ink_surface *mask, ink_point at,
                            const solid_fill *fill)
{
    uint8_t *row = target->pixels + at.y * target->stride;
    if (fill->does == REMAPS_BYTES) {
        row[at.x] = fill->row[row[at.x]];
    } else if (fill->does == BLENDS_WORDS) {
        inki_blend_word(row + 4 * at.x, fill->word, fill->blending.blend,
                        fill->blending.target_is_opaque);
    } else if (target->format == INK_FORMAT_INDEX8) {
        row[at.x] = (uint8_t)fill->word;
    } else {
        inki_store_word(row + 4 * at.x, fill->word);
    }
    if (mask) {
        uint8_t *bits = mask->pixels + at.y * mask->stride + at.x;
        *bits = (*bits & fill->mask.keep) ^ fill->mask.put;
    }
}

/* A few pixels are quicker to test one by one than to save and restore. */
static void fill_few_masked(ink_canvas *canvas, ink_rect rect, const solid_fill *fill,
                            const inki_paint *paint)
{
    for (ink_point at = {rect.x, rect.y}; at.y < rect.y + rect.height; at.y++) {
        for (at.x = rect.x; at.x < rect.x + rect.width; at.x++) {
            if (inki_passes_masks(paint, at.x, at.y)) {
                fill_pixel(canvas->target, canvas->cells ? canvas->cells->mask : NULL, at, fill);
            }
        }
    }
}

/* Draws a stack of the first rectangles, and gives how many. */
static size_t fill_masked(ink_canvas *canvas, const ink_rect *rects, size_t most,
                          const solid_fill *fill, const inki_paint *paint)
{
    enum { FEW_PIXELS = 12 };
    inki_stack stack = inki_stack_of(*rects);
    if (stack.pixels <= FEW_PIXELS) {
        fill_few_masked(canvas, *rects, fill, paint);
        return 1;
    }
    size_t count = 1;
    while (count < most && inki_add_to_stack(&stack, rects[count])) {
        count++;
    }
    for (ink_rect area = {0}; inki_next_chunk(stack.bounds, &area);) {
        inki_mask_cover(canvas->cpu->cover, false, paint, area);
        inki_save_pixels(canvas, area);
        fill_rects(canvas, count > 1 ? rects : &area, count, fill);
        inki_restore_uncovered(canvas, area, canvas->cpu->cover);
    }
    return count;
}

void inki_cpu_fill_cover(ink_canvas *canvas, ink_rect whole, uint8_t *cover, ink_color color,
                         const inki_paint *paint)
{
    size_t count = (size_t)whole.width * (size_t)whole.height;
    solid_fill fill = memchr(cover, 0xFF, count) ? solid_of(canvas, color, paint, (int64_t)count)
                                                 : (solid_fill){.does = DOES_NOTHING};
    for (int32_t n = 0; fill.does == GOES_PLAINLY && (size_t)n < count; n++) {
        ink_rect pixel = {whole.x + n % whole.width, whole.y + n / whole.width, cover[n] & 1, 1};
        inki_plain_fill(canvas, pixel, color, paint);
    }
    for (ink_rect area = {0}; fill.does < GOES_PLAINLY && inki_next_chunk(whole, &area);
         cover += area.width * area.height) {
        inki_mask_cover(cover, true, paint, area);
        inki_save_pixels(canvas, area);
        fill_rects(canvas, &area, 1, &fill);
        inki_restore_uncovered(canvas, area, cover);
    }
}

void inki_cpu_fill(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                   const inki_paint *paint)
{
    solid_fill fill = solid_of(canvas, color, paint, (int64_t)count * rects->width * rects->height);
    if (fill.does == DOES_NOTHING) {
        return;
    }
    if (fill.does != GOES_PLAINLY && !(paint->features & INKI_MASKS)) {
        fill_rects(canvas, rects, count, &fill);
        return;
    }
    for (size_t n = 0; fill.does == GOES_PLAINLY && n < count; n++) {
        inki_plain_fill(canvas, rects[n], color, paint);
    }
    for (size_t n = 0; fill.does != GOES_PLAINLY && n < count;) {
        n += fill_masked(canvas, rects + n, count - n, &fill, paint);
    }
}

void inki_cpu_points(ink_canvas *canvas, const ink_point *points, size_t count, ink_color color,
                     const inki_paint *paint)
{
    const solid_fill fill = solid_of(canvas, color, paint, (int64_t)count);
    const ink_surface target = *canvas->target; /* which the stores below cannot alias */
    const ink_surface *mask = canvas->cells ? canvas->cells->mask : NULL;
    if (fill.does == STORES && target.format == INK_FORMAT_INDEX8 && !mask) {
        for (size_t n = 0; n < count; n++) {
            target.pixels[points[n].y * target.stride + points[n].x] = (uint8_t)fill.word;
        }
        return;
    }
    for (size_t n = 0; fill.does != DOES_NOTHING && n < count; n++) {
        fill.does == GOES_PLAINLY
            ? inki_plain_fill(canvas, (ink_rect){points[n].x, points[n].y, 1, 1}, color, paint)
            : fill_pixel(&target, mask, points[n], &fill);
    }
}
