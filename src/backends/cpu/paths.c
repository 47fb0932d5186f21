/* The ways from a region of texels to the target, and what each of them serves. */
#include "backends/cpu/blit.h"

static void draw_copied(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    inki_blit blit = inki_blit_of(region, blitter->canvas->target, 1);
    blit.key = inki_raw_key(blitter->paint->key);
    blit.bank = (uint8_t)(blitter->paint->bank + bank);
    blitter->cpu->kernels.copy(&blit);
}

static void draw_blended(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    (void)bank;
    const ink_surface *target = blitter->canvas->target;
    inki_blending how =
        inki_blending_of(blitter->paint->blend, blitter->source->format, target->format);
    inki_blit blit = inki_blit_of(region, target, 4);
    blit.table = &how;
    blitter->cpu->kernels.blend(&blit);
}

void inki_draw_plainly(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    ink_rect area = region->area;
    ink_surface texels = *blitter->source;
    memcpy(&texels.pixels, &region->src, sizeof texels.pixels); /* only read */
    texels.stride = region->stride;
    inki_placement place = {
        area,        {0, 0, area.width, area.height}, area.x, area.y, area.width,
        area.height, region->mirror ? INK_FLIP_X : 0};
    inki_plain_blit(blitter->canvas, &texels, &place, blitter->paint, bank);
}

/* True colours have no use for these. */
enum { ONLY_FOR_INDICES = INKI_KEYS_INDEX | INKI_HAS_PALETTE };

const inki_path inki_paths[] = {
    [INKI_PATH_COPY] = {draw_copied, INKI_FROM_INDICES | INKI_TO_INDICES | INKI_KEYS_INDEX, true},
    [INKI_PATH_LUT] = {inki_draw_by_lut,
                       INKI_FROM_INDICES | INKI_TO_ANY | INKI_TO_SILHOUETTE | INKI_SHADES, true},
    {draw_blended, INKI_FROM_COLORS | INKI_TO_COLORS | ONLY_FOR_INDICES | INKI_BLENDS, true},
    {inki_draw_ramped,
     INKI_FROM_GREY | INKI_TO_COLORS | INKI_TO_CELLS | ONLY_FOR_INDICES | INKI_RAMPS | INKI_FADES,
     false},
    {inki_draw_shaded, INKI_FROM_GREY | INKI_FROM_COLORS | INKI_TO_ANY | INKI_SHADES, false},
    {inki_draw_coverage, INKI_FROM_GREY | INKI_FROM_COLORS | INKI_TO_SILHOUETTE | INKI_SHADES,
     false},
    {inki_draw_masked, INKI_CPU_SERVES, false},
    {inki_draw_plainly, UINT32_MAX, true},
};
