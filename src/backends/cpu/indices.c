/* Drawing indexed texels through a LUT. */
#include "backends/cpu/blit.h"

static void blend_chunk_by_lut(ink_canvas *canvas, inki_blit blit, ink_rect area,
                               const inki_lut *lut, const inki_paint *paint)
{
    inki_cpu *cpu = canvas->cpu;
    inki_blit colors = blit;
    colors.dst = (uint8_t *)cpu->shaded;
    colors.dst_stride = 4 * blit.width;
    colors.table = &lut->colors;
    cpu->kernels.lookup(&colors);
    if (lut->stores) {
        blit.table = &lut->edits;
        cpu->kernels.edit(&blit);
    }
    blit.src = colors.dst;
    blit.src_stride = colors.dst_stride;
    blit.table = &lut->blending;
    blit.mirror = false;
    if (canvas->target->format == INK_FORMAT_INDEX8) {
        inki_store_matched(canvas, area, paint);
    } else {
        cpu->kernels.blend(&blit);
    }
}

INKI_APART static void draw_in_stages(const inki_blitter *blitter, const inki_region *region,
                                      inki_lut *lut, uint8_t bank)
{
    ink_canvas *canvas = blitter->canvas;
    const ink_surface *target = canvas->target;
    if (lut->needs_plain_path) {
        inki_draw_plainly(blitter, region, bank);
        return;
    }
    if (target->format == INK_FORMAT_INDEX8) {
        if (!inki_inverse_table(canvas)) {
            return;
        }
        inki_consider_rows(canvas, lut, (int64_t)region->area.width * region->area.height);
    }
    for (ink_rect area = {0}; inki_next_chunk(region->area, &area);) {
        inki_region part = inki_part_of(region, area, 1);
        inki_blit blit = inki_blit_of(&part, target, inki_pixel_bytes(target->format));
        blit.table = lut->table;
        blit.last_index = lut->last_index;
        if (lut->kernel) {
            lut->kernel(&blit);
        } else {
            blend_chunk_by_lut(canvas, blit, area, lut, blitter->paint);
        }
    }
}

void inki_draw_by_lut(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    const ink_canvas *canvas = blitter->canvas;
    const inki_kernels *kernels = &blitter->cpu->kernels;
    uint8_t last_index = (uint8_t)blitter->last_index;
    if (blitter->last_index == INKI_SCAN_EACH) {
        last_index = inki_round_last_index(
            kernels->highest(region->src, region->stride, region->area.width, region->area.height),
            blitter->source->palette);
    }
    inki_lut *lut = inki_lut_for(blitter, bank, last_index, region);
    if (!lut) {
        return;
    }
    if (canvas->cells && !lut->needs_plain_path) {
        inki_blit blit = inki_blit_of(region, canvas->cells->mask, 1);
        blit.table = &lut->mask;
        blit.last_index = lut->last_index;
        kernels->edit(&blit);
    }
    if (lut->kernel) {
        inki_blit blit = inki_blit_of(region, canvas->target, lut->target_bytes);
        blit.table = lut->table;
        blit.key = lut->key;
        blit.bank = lut->bank;
        blit.last_index = lut->last_index;
        lut->kernel(&blit);
    } else {
        draw_in_stages(blitter, region, lut, bank);
    }
}
