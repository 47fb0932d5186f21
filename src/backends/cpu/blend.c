/* Step 8 on an indexed target: read its colours, blend in 32 bits, and match the result. */
#include "backends/cpu/general.h"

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

/* 0xFF where an alpha is from 1 to `most`. Says whether any is. */
static bool cover_by_alpha(uint8_t *restrict cover, const uint8_t *restrict alphas, size_t count,
                           uint8_t most)
{
    uint8_t any = 0;
    for (size_t n = 0; n < count; n++) {
        cover[n] = (uint8_t)(alphas[n] - 1) < most ? 0xFF : 0;
        any |= cover[n];
    }
    return any;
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

/* Every word is matched as if it were opaque, which vectors do well, and only then is it asked
 * which of them show. */
void inki_store_matched(ink_canvas *canvas, ink_rect area, const inki_paint *paint)
{
    inki_cpu *cpu = canvas->cpu;
    inki_region region = {(const uint8_t *)cpu->shaded, 4 * area.width, area, false};
    inki_blit words = inki_blit_of(&region, canvas->target, 1);
    size_t count = (size_t)area.width * (size_t)area.height;
    uint8_t indices[INKI_CHUNK];
    uint8_t alphas[INKI_CHUNK];
    uint8_t cover[INKI_CHUNK];
    cpu->kernels.alphas(alphas, cpu->shaded, (int32_t)count);
    bool blends =
        cover_by_alpha(cover, alphas, count, paint->replaces ? 254 : 255) && !paint->blend_table;
    if (blends || paint->flash_index == INKI_NO_INDEX) {
        const uint8_t *colors =
            blends ? blend_with_target(canvas, &words, paint->blend) : words.src;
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
        (void)cover_by_alpha(cover, alphas, count, 255);
    }
    for (ptrdiff_t y = 0; paint->blend_table && y < area.height; y++) {
        const uint8_t *under = words.dst + y * words.dst_stride;
        uint8_t *row = indices + y * area.width;
        for (ptrdiff_t x = 0; x < area.width; x++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): the rows make up `count` */
            row[x] = paint->blend_table[row[x] * 256 + under[x]];
        }
    }
    inki_put_covered(cpu, canvas->target, area, indices, cover, 0xFF);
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
