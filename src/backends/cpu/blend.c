/* Translucency on an indexed target: read its colours, blend in 32 bits, and match the result. */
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

/* Makes opaque each blended pixel that is to be stored, and the others transparent. */
static void mark_blended(uint8_t *restrict blended, const uint8_t *restrict words, size_t count,
                         inki_blending how)
{
    uint32_t opaque = how.source_is_opaque ? INKI_ALPHA : 0;
    uint32_t alphas = how.blend == INK_BLEND_OVER ? 254 : 255;
    for (size_t x = 0; x < count; x++) {
        uint32_t alpha = (inki_load_word(words + 4 * x) | opaque) >> 24;
        inki_store_word(blended + 4 * x, alpha - 1 < alphas ? inki_load_word(blended + 4 * x) : 0);
    }
}

void inki_blend_indexed(ink_canvas *canvas, const inki_blit *words, inki_blending how)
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
    blit.src = words->src;
    blit.src_stride = words->src_stride;
    blit.table = &how;
    cpu->kernels.blend(&blit);
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        mark_blended(blit.dst + y * blit.dst_stride, blit.src + y * blit.src_stride,
                     (size_t)blit.width, how);
    }
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        cpu->kernels.match(words->dst + y * words->dst_stride, blit.dst + y * blit.dst_stride,
                           blit.width, INK_FORMAT_RGBA32, &cpu->inverse.matching);
    }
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
    inki_blend_indexed(canvas, &blit, (inki_blending){blend, .target_is_opaque = true});
}
