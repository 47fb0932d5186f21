/* Drawing true-colour and grey texels. */
#include "backends/cpu/blit.h"

static uint32_t word_in_order(ink_rgba color, bool blue_first)
{
    return inki_word_of(color, blue_first ? INK_FORMAT_BGRA32 : INK_FORMAT_RGBA32);
}

/* An index matches no true colour, so only pairs from an RGB value are listed. */
static uint32_t list_word_swaps(inki_word_swap *swaps, const inki_paint *paint, uint8_t bank,
                                bool blue_first)
{
    uint32_t count = 0;
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        ink_swap swap = paint->swaps[n];
        if (INK_IS_RGB(swap.from)) {
            uint32_t keep = INK_IS_RGB(swap.to) ? INKI_ALPHA : 0;
            ink_rgba to =
                inki_look_up(paint, bank, INKI_NO_INDEX, inki_opaque(swap.from), swap.to).color;
            swaps[count++] =
                (inki_word_swap){word_in_order(inki_opaque(swap.from), blue_first) & ~INKI_ALPHA,
                                 keep, word_in_order(to, blue_first) & ~keep};
        }
    }
    return count;
}

static inki_shading shading_of(const inki_paint *paint, uint8_t bank, ink_format format,
                               bool blue_first, inki_word_swap *swaps)
{
    uint32_t key = word_in_order(inki_opaque(paint->key), blue_first);
    return (inki_shading){.format = format,
                          .blue_first = blue_first,
                          .ramps = paint->ramps,
                          .lights = paint->lights,
                          .opacity = paint->opacity,
                          .key = INK_IS_RGB(paint->key) ? key & ~INKI_ALPHA : key,
                          .dark = word_in_order(paint->dark, blue_first),
                          .bright = word_in_order(paint->bright, blue_first),
                          .light = word_in_order(paint->light, blue_first),
                          .swap_count = list_word_swaps(swaps, paint, bank, blue_first),
                          .swaps = swaps};
}

/* Shades a chunk into cpu->shaded, with no gaps. Narrow rows are joined first, to make one long
 * loop. */
static void shade_chunk(inki_cpu *cpu, const inki_region *part, const inki_shading *shading)
{
    uint8_t *dst = (uint8_t *)cpu->shaded;
    ink_rect area = part->area;
    ptrdiff_t row_bytes = area.width * inki_pixel_bytes(shading->format);
    if (part->stride == row_bytes) {
        cpu->kernels.shade(dst, part->src, area.width * area.height, shading);
    } else if (area.width < 128) {
        uint8_t *joined = (uint8_t *)cpu->gathered;
        for (ptrdiff_t y = 0; y < area.height; y++) {
            memcpy(joined + y * row_bytes, part->src + y * part->stride, (size_t)row_bytes);
        }
        cpu->kernels.shade(dst, joined, area.width * area.height, shading);
    } else {
        for (ptrdiff_t y = 0; y < area.height; y++) {
            cpu->kernels.shade(dst + 4 * y * area.width, part->src + y * part->stride, area.width,
                               shading);
        }
    }
}

/* Edits a plane of bytes by cpu->shaded. A texel whose alpha is below `least` leaves it. */
static void edit_by_alpha(inki_cpu *cpu, const ink_surface *plane, ink_rect area, uint8_t least,
                          inki_edit dark, inki_edit light)
{
    size_t count = (size_t)area.width * (size_t)area.height;
    uint8_t kinds[INKI_CHUNK];
    cpu->kernels.alphas(kinds, cpu->shaded, (int32_t)count);
    for (size_t n = 0; n < count; n++) {
        kinds[n] = kinds[n] >= least;
    }
    for (size_t n = 0; dark.put != light.put && n < count; n++) {
        kinds[n] |= inki_word_luma(inki_load_word(cpu->shaded + n), false) < 128 ? 0 : 2;
    }
    inki_edits edits;
    memcpy(edits.keep, (uint8_t[16]){0xFF, dark.keep, 0xFF, light.keep}, 16);
    memcpy(edits.put, (uint8_t[16]){0, dark.put, 0, light.put}, 16);
    inki_blit blit = inki_blit_of(&(inki_region){kinds, area.width, area, false}, plane, 1);
    blit.table = &edits;
    blit.last_index = 3;
    cpu->kernels.edit(&blit);
}

static void edit_mask_by_role(const inki_blitter *blitter, ink_rect area)
{
    ink_role role = blitter->paint->role;
    edit_by_alpha(blitter->cpu, blitter->canvas->cells->mask, area, 128,
                  inki_mask_edit(role, (inki_texel){INKI_BLACK, .tone = 0}),
                  inki_mask_edit(role, (inki_texel){INKI_WHITE, .tone = 255}));
}

/* The mask goes by the colours of step 4, before any ramp or light, and so does a silhouette. */
void inki_draw_coverage(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    inki_word_swap swaps[INK_MAX_SWAPS];
    inki_shading shading = shading_of(blitter->paint, bank, blitter->source->format, false, swaps);
    shading.ramps = shading.lights = false;
    for (ink_rect area = {0}; inki_next_chunk(region->area, &area);) {
        inki_region part = inki_part_of(region, area, inki_pixel_bytes(shading.format));
        shade_chunk(blitter->cpu, &part, &shading);
        inki_edit marked = {0, 1};
        blitter->canvas->cells
            ? edit_mask_by_role(blitter, area)
            : edit_by_alpha(blitter->cpu, blitter->canvas->target, area, 1, marked, marked);
    }
}

/* Wide rows that are only to be matched need no copy. Says false, having drawn some of the chunk
 * already, if it holds anything translucent. */
static bool match_directly(const inki_blitter *blitter, const inki_region *part)
{
    enum { WIDE_ROW = 128 };
    const inki_paint *paint = blitter->paint;
    if (part->area.width < WIDE_ROW || !paint->replaces ||
        paint->features & (INKI_FROM_GREY | INKI_RECOLORS)) {
        return false;
    }
    inki_cpu *cpu = blitter->cpu;
    inki_blit blit = inki_blit_of(part, blitter->canvas->target, 1);
    bool translucent = false;
    for (ptrdiff_t y = 0; !translucent && y < blit.height; y++) {
        translucent =
            cpu->kernels.match(blit.dst + y * blit.dst_stride, blit.src + y * blit.src_stride,
                               blit.width, blitter->source->format, &cpu->inverse.matching);
    }
    return !translucent;
}

static void shade_and_put(const inki_blitter *blitter, const inki_region *region, uint8_t bank,
                          bool masks)
{
    const inki_paint *paint = blitter->paint;
    const ink_surface *target = blitter->canvas->target;
    bool indexed = target->format == INK_FORMAT_INDEX8;
    inki_word_swap swaps[INK_MAX_SWAPS];
    inki_shading shading =
        shading_of(paint, bank, blitter->source->format, inki_is_blue_first(target->format), swaps);
    inki_blending how = {paint->blend, .target_is_opaque = inki_ignores_alpha(target->format)};
    bool may_be_opaque = indexed && !masks;
    for (ink_rect area = {0}; inki_next_chunk(region->area, &area);) {
        inki_region part = inki_part_of(region, area, inki_pixel_bytes(shading.format));
        may_be_opaque = may_be_opaque && match_directly(blitter, &part);
        if (may_be_opaque) {
            continue;
        }
        shade_chunk(blitter->cpu, &part, &shading);
        if (indexed) {
            inki_store_matched(blitter->canvas, area, paint);
        } else {
            part = (inki_region){(uint8_t *)blitter->cpu->shaded, 4 * area.width, area, false};
            inki_blit blit = inki_blit_of(&part, target, 4);
            blit.table = &how;
            blitter->cpu->kernels.blend(&blit);
        }
        if (masks) {
            edit_mask_by_role(blitter, area);
        }
    }
}

void inki_draw_ramped(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    const inki_paint *paint = blitter->paint;
    const ink_surface *target = blitter->canvas->target;
    inki_ramping how = {inki_word_of(paint->dark, target->format),
                        inki_word_of(paint->bright, target->format), paint->opacity,
                        inki_ignores_alpha(target->format)};
    inki_blit blit = inki_blit_of(region, target, 4);
    blit.table = &how;
    blitter->cpu->kernels.ramp(&blit);
    if (blitter->canvas->cells) {
        inki_draw_coverage(blitter, region, bank);
    }
}

void inki_draw_shaded(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    ink_canvas *canvas = blitter->canvas;
    bool indexed = canvas->target->format == INK_FORMAT_INDEX8;
    if (indexed && !inki_can_match(canvas)) {
        inki_draw_plainly(blitter, region, bank);
        return;
    }
    if (indexed && !inki_inverse_table(canvas)) {
        return;
    }
    /* Only a tone differs between the finished colours and those of step 4. */
    bool by_tone = canvas->cells && blitter->paint->role == INK_ROLE_TONE;
    shade_and_put(blitter, region, bank, canvas->cells && !by_tone);
    if (by_tone) {
        inki_draw_coverage(blitter, region, bank);
    }
}
