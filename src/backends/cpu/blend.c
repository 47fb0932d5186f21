/* Step 8 on an indexed target: read its colours, blend in 32 bits, and match the result. */
#include "backends/cpu/cpu.h"

static const inki_colors *target_colors(ink_canvas *canvas)
{
    inki_cpu *cpu = canvas->cpu;
    const ink_palette *palette = canvas->target->palette;
    if (cpu->target_colors_hash != palette->hash) {
        for (size_t index = 0; index < INK_MAX_COLORS; index++) {
            inki_set_color(&cpu->target_colors, index,
                           inki_word_of(palette->colors[index], INK_FORMAT_RGBX32));
        }
        cpu->target_colors_hash = palette->hash;
    }
    return &cpu->target_colors;
}

/* A byte for each word: 0xFF where its alpha is from `least` to `most`. */
static void cover_by_alpha(uint8_t *restrict cover, const uint8_t *restrict words, size_t count,
                           uint8_t least, uint8_t most)
{
    for (size_t n = 0; n < count; n++) {
        uint8_t alpha = (uint8_t)(inki_load_word(words + 4 * n) >> 24);
        cover[n] = (uint8_t)(alpha - least) <= (uint8_t)(most - least) ? 0xFF : 0;
    }
}

INKI_INLINE void select_bytes(uint8_t *restrict dst, const uint8_t *restrict chosen,
                              const uint8_t *restrict cover, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        dst[x] = (uint8_t)((chosen[x] & cover[x]) | (dst[x] & ~cover[x]));
    }
}

/* A row's last sixteen overlap those before. */
static void store_covered(const inki_blit *blit, const uint8_t *indices, const uint8_t *cover)
{
    size_t width = (size_t)blit->width;
    for (ptrdiff_t y = 0; y < blit->height; y++, indices += width, cover += width) {
        uint8_t *row = blit->dst + y * blit->dst_stride;
        if (width < 16) {
            select_bytes(row, indices, cover, width);
        }
        for (size_t next = 0; width >= 16 && next < width; next += 16) {
            size_t x = INKI_MIN(next, width - 16);
            select_bytes(row + x, indices + x, cover + x, 16);
        }
    }
}

/* Blends words with the target's colours, into cpu->blended. */
static const uint8_t *blend_with_target(ink_canvas *canvas, const inki_blit *words, ink_blend blend)
{
    inki_cpu *cpu = canvas->cpu;
    inki_blit blit = {.dst = (uint8_t *)cpu->blended,
                      .dst_stride = 4 * words->width,
                      .src = words->dst,
                      .src_stride = words->dst_stride,
                      .table = target_colors(canvas),
                      .width = words->width,
                      .height = words->height,
                      .last_index = 255};
    cpu->kernels.lookup(&blit);
    blit = (inki_blit){blit.dst, words->src,
                       .table = &(inki_blending){blend, .target_is_opaque = true},
                       .width = words->width * words->height, .height = 1};
    cpu->kernels.blend(&blit);
    return blit.dst;
}

static bool any_is_set(const uint8_t *cover, size_t count)
{
    uint8_t any = 0;
    for (size_t n = 0; n < count; n++) {
        any |= cover[n];
    }
    return any;
}

/* Every word is matched as if it were opaque, which vectors do well, and only then is it asked
 * which of them show. */
void inki_store_matched(ink_canvas *canvas, const inki_blit *words, const inki_paint *paint)
{
    inki_cpu *cpu = canvas->cpu;
    size_t count = (size_t)words->width * (size_t)words->height;
    uint8_t indices[INKI_CHUNK];
    uint8_t cover[INKI_CHUNK];
    cover_by_alpha(cover, words->src, count, 1, paint->replaces ? 254 : 255);
    bool blends = !paint->blend_table && any_is_set(cover, count);
    if (blends || paint->flash_index == INKI_NO_INDEX) {
        const uint8_t *colors =
            blends ? blend_with_target(canvas, words, paint->blend) : words->src;
        cpu->kernels.match(indices, colors, (int32_t)count, INK_FORMAT_RGBX32,
                           &cpu->inverse.matching);
    }
    if (paint->flash_index != INKI_NO_INDEX) {
        for (size_t n = 0; n < count; n++) {
            indices[n] = blends && cover[n] ? indices[n] : (uint8_t)paint->flash_index;
        }
    }
    /* An indexed texel that is opaque has been stored already. */
    if (paint->replaces && !(paint->features & INKI_FROM_INDICES)) {
        cover_by_alpha(cover, words->src, count, 1, 255);
    }
    for (ptrdiff_t y = 0; paint->blend_table && y < words->height; y++) {
        const uint8_t *under = words->dst + y * words->dst_stride;
        uint8_t *row = indices + y * words->width;
        for (ptrdiff_t x = 0; x < words->width; x++) {
            row[x] = paint->blend_table[row[x] * 256 + under[x]];
        }
    }
    store_covered(words, indices, cover);
}

void inki_blend_row(ink_canvas *canvas, uint8_t *row, uint32_t word, ink_blend blend)
{
    inki_cpu *cpu = canvas->cpu;
    uint32_t words[INK_MAX_COLORS];
    cpu->kernels.fill((uint8_t *)words, word, INK_MAX_COLORS);
    for (size_t index = 0; index < INK_MAX_COLORS; index++) {
        row[index] = (uint8_t)index;
    }
    inki_blit blit = {row, (const uint8_t *)words, .width = INK_MAX_COLORS, .height = 1};
    if (word >> 24) {
        cpu->kernels.match(row, blend_with_target(canvas, &blit, blend), INK_MAX_COLORS,
                           INK_FORMAT_RGBX32, &cpu->inverse.matching);
    }
}
