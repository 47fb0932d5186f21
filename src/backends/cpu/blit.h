/* The fast paths from a source to the target, shared by sprites and tiles. */
#ifndef INKI_BLIT_H
#define INKI_BLIT_H

#include "backends/cpu/cpu.h"

#define INKI_SCAN_EACH (-1)

/* One draw from one source. */
typedef struct inki_blitter {
    ink_canvas *canvas;
    inki_cpu *cpu;
    const ink_surface *source;
    int32_t last_index; /* for the whole of an indexed source, or INKI_SCAN_EACH */

    const ink_paint *paint;
    uint32_t paint_number;  /* stands for the paint's content during this draw */
    bool raw;               /* indices are copied, and nothing else is to be done */
    bool as_it_is;          /* true colours are blended onto 32 bits, and nothing else */
    int16_t key;            /* where raw */
    inki_blending blending; /* where as it is */
} inki_blitter;

/* A paint must be chosen next. */
INKI_INLINE void inki_start_blits(inki_blitter *blitter, ink_canvas *canvas,
                                  const ink_surface *source, int32_t last_index)
{
    canvas->cpu->luts.serial++;
    blitter->canvas = canvas;
    blitter->cpu = canvas->cpu;
    blitter->source = source;
    blitter->last_index = last_index;
}

INKI_INLINE inki_blending inki_blending_of(ink_blend blend, ink_format source, ink_format target)
{
    return (inki_blending){blend, inki_is_blue_first(source) != inki_is_blue_first(target),
                           inki_ignores_alpha(source),
                           target == INK_FORMAT_INDEX8 || inki_ignores_alpha(target)};
}

/* Whether steps 1 to 7 leave true colours as they are. */
INKI_INLINE bool inki_keeps_colors(const ink_paint *paint)
{
    return !INK_IS_RGB(paint->key) && (!paint->opacity || paint->opacity == INK_OPACITY(255)) &&
           !(paint->swap_count | paint->ramp.dark | paint->ramp.light | paint->flash |
             paint->light);
}

INKI_INLINE int16_t inki_raw_key(const ink_paint *paint)
{
    return (int16_t)(paint->key ? (int32_t)(paint->key & 255) : INKI_NO_KEY);
}

INKI_INLINE void inki_use_paint(inki_blitter *blitter, const ink_paint *paint, uint32_t number,
                                bool indexed)
{
    const ink_canvas *canvas = blitter->canvas;
    const ink_surface *source = blitter->source;
    blitter->paint = paint;
    blitter->paint_number = number;
    blitter->key = inki_raw_key(paint);
    blitter->raw = indexed && !canvas->cells && !paint->blend_table &&
                   inki_is_raw(paint, source->palette, canvas->target);
    blitter->as_it_is = !indexed && !canvas->cells && source->format != INK_FORMAT_GREY_ALPHA &&
                        canvas->target->format != INK_FORMAT_INDEX8 && inki_keeps_colors(paint);
    if (blitter->as_it_is) {
        blitter->blending = inki_blending_of(paint->blend, source->format, canvas->target->format);
    }
}

INKI_INLINE inki_lut *inki_lut_for(const inki_blitter *blitter, uint8_t bank, uint8_t last_index)
{
    inki_cpu *cpu = blitter->cpu;
    inki_lut_slot *slot = &cpu->lut_slots[inki_slot_of(blitter->paint_number, bank)];
    if (slot->serial != cpu->luts.serial || slot->paint != blitter->paint_number ||
        slot->last_index != last_index) {
        slot->lut = inki_find_lut(blitter->canvas, blitter->paint, blitter->source->palette, bank,
                                  last_index);
        slot->serial = cpu->luts.serial;
        slot->paint = blitter->paint_number;
        slot->last_index = last_index;
    }
    return slot->lut;
}

/* A region as a blit whose destination is in `surface`, of `bytes` a pixel. */
INKI_INLINE inki_blit inki_blit_of(const inki_region *region, const ink_surface *surface,
                                   ptrdiff_t bytes)
{
    return (inki_blit){.dst = surface->pixels + region->area.y * surface->stride +
                              region->area.x * bytes,
                       .src = region->src,
                       .dst_stride = surface->stride,
                       .src_stride = region->stride,
                       .width = region->area.width,
                       .height = region->area.height,
                       .mirror = region->mirror};
}

/* Draws an indexed region whose LUT has no kernel of its own. */
void inki_blit_staged(const inki_blitter *blitter, const inki_region *region, inki_lut *lut,
                      uint8_t bank);

/* Draws a true-colour or grey region in several passes. */
void inki_blit_shaded(const inki_blitter *blitter, const inki_region *region, uint8_t bank);

/* Draws `area` of an unscaled, transposed, indexed picture, given as for inki_region_of.
 * Its sides are at least 8, and it fits in cpu->gathered. */
void inki_blit_transposed(const inki_blitter *blitter, const uint8_t *pixels, ink_rect box,
                          ink_rect area, unsigned flip, uint8_t bank);

/* Draws any placement, by gathering its texels into regions. */
void inki_blit_gathered(const inki_blitter *blitter, const inki_placement *place, uint8_t bank);

/* Draws a region by the plain path. */
void inki_blit_plainly(const inki_blitter *blitter, const inki_region *region, uint8_t bank);

INKI_INLINE void inki_blit_by_lut(const inki_blitter *blitter, const inki_region *region,
                                  inki_lut *lut, uint8_t bank)
{
    const ink_canvas *canvas = blitter->canvas;
    if (canvas->cells && !lut->needs_plain_path) {
        inki_blit blit = inki_blit_of(region, canvas->cells->mask, 1);
        blit.table = &lut->mask;
        blit.last_index = lut->last_index;
        blitter->cpu->kernels.edit(&blit);
    }
    if (lut->kernel) {
        inki_blit blit = inki_blit_of(region, canvas->target, lut->target_bytes);
        blit.table = lut->table;
        blit.key = lut->key;
        blit.bank = lut->bank;
        blit.last_index = lut->last_index;
        lut->kernel(&blit);
    } else {
        inki_region copy = *region; /* so that the caller's can stay in registers */
        inki_blit_staged(blitter, &copy, lut, bank);
    }
}

INKI_INLINE void inki_blit_indices(const inki_blitter *blitter, const inki_region *region,
                                   uint8_t bank)
{
    inki_cpu *cpu = blitter->cpu;
    if (blitter->raw) {
        inki_blit blit = inki_blit_of(region, blitter->canvas->target, 1);
        blit.key = blitter->key;
        blit.bank = (uint8_t)((uint32_t)blitter->paint->bank + bank);
        cpu->kernels.copy(&blit);
        return;
    }
    uint8_t last_index = (uint8_t)blitter->last_index;
    if (blitter->last_index == INKI_SCAN_EACH) {
        last_index =
            inki_round_last_index(cpu->kernels.highest(region->src, region->stride,
                                                       region->area.width, region->area.height),
                                  blitter->source->palette);
    }
    inki_lut *lut = inki_lut_for(blitter, bank, last_index);
    if (lut) {
        inki_blit_by_lut(blitter, region, lut, bank);
    }
}

INKI_INLINE void inki_blit_colors(const inki_blitter *blitter, const inki_region *region,
                                  uint8_t bank)
{
    if (blitter->as_it_is) {
        inki_blit blit = inki_blit_of(region, blitter->canvas->target, 4);
        blit.table = &blitter->blending;
        blitter->cpu->kernels.blend(&blit);
    } else {
        inki_region copy = *region;
        inki_blit_shaded(blitter, &copy, bank);
    }
}

/* The flips that a source needs its texels gathered for. */
INKI_INLINE unsigned inki_awkward_flips(const inki_blitter *blitter, bool indexed)
{
    return indexed || blitter->as_it_is ? INK_FLIP_DIAGONAL : INK_FLIP_DIAGONAL | INK_FLIP_X;
}

/* Cuts a region into parts of at most INKI_CHUNK pixels. Start `part` as all zero. */
static inline bool inki_next_chunk(ink_rect whole, ink_rect *part)
{
    if (part->width == 0) {
        *part = (ink_rect){whole.x, whole.y, 0, 0};
    } else if (part->x + part->width < whole.x + whole.width) {
        part->x += part->width;
    } else {
        part->x = whole.x;
        part->y += part->height;
    }
    part->width = INKI_MIN(whole.x + whole.width - part->x, INKI_CHUNK);
    part->height = whole.y + whole.height - part->y;
    if ((int64_t)whole.width * part->height > INKI_CHUNK) {
        part->height = INKI_MAX(INKI_CHUNK / whole.width, 1);
    }
    return part->height > 0;
}

static inline inki_region inki_part_of(const inki_region *region, ink_rect part, ptrdiff_t bytes)
{
    return inki_region_of(region->src, region->stride, bytes, region->area, part, region->mirror);
}

#endif
