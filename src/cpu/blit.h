/* The fast paths from a source to the target, shared by sprites and tiles. */
#ifndef INKI_BLIT_H
#define INKI_BLIT_H

#include "cpu/cpu.h"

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
    canvas->cpu->plans.serial++;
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

INKI_INLINE inki_plan *inki_plan_for(const inki_blitter *blitter, uint8_t bank, uint8_t last_index)
{
    inki_cpu *cpu = blitter->cpu;
    inki_memo *memo = &cpu->memos[inki_memo_place(blitter->paint_number, bank)];
    if (memo->serial != cpu->plans.serial || memo->paint != blitter->paint_number ||
        memo->last_index != last_index) {
        memo->plan = inki_find_plan(blitter->canvas, blitter->paint, blitter->source->palette, bank,
                                    last_index);
        memo->serial = cpu->plans.serial;
        memo->paint = blitter->paint_number;
        memo->last_index = last_index;
        memo->stroke.flip = INK_FLIP_DIAGONAL;
    }
    return memo->plan;
}

/* A swath as a block whose destination is in `surface`, of `bytes` a pixel. */
INKI_INLINE inki_block inki_block_of(const inki_swath *swath, const ink_surface *surface,
                                     ptrdiff_t bytes)
{
    return (inki_block){.dst = surface->pixels + swath->area.y * surface->stride +
                               swath->area.x * bytes,
                        .src = swath->src,
                        .dst_stride = surface->stride,
                        .src_stride = swath->stride,
                        .width = swath->area.width,
                        .height = swath->area.height,
                        .mirror = swath->mirror};
}

/* Draws an indexed swath whose plan has no kernel of its own. */
void inki_blit_staged(const inki_blitter *blitter, const inki_swath *swath, inki_plan *plan,
                      uint8_t bank);

/* Draws a true-colour or grey swath in several passes. */
void inki_blit_shaded(const inki_blitter *blitter, const inki_swath *swath, uint8_t bank);

/* Draws `area` of an unscaled, transposed, indexed picture, given as for inki_swath_of.
 * Its sides are at least 8, and it fits in cpu->gathered. */
void inki_blit_transposed(const inki_blitter *blitter, const uint8_t *pixels, ink_rect box,
                          ink_rect area, unsigned flip, uint8_t bank);

/* Draws any placement, by gathering its texels into swaths. */
void inki_blit_gathered(const inki_blitter *blitter, const inki_placement *place, uint8_t bank);

/* Draws a swath by the plain path. */
void inki_blit_plainly(const inki_blitter *blitter, const inki_swath *swath, uint8_t bank);

INKI_INLINE void inki_blit_by_plan(const inki_blitter *blitter, const inki_swath *swath,
                                   inki_plan *plan, uint8_t bank)
{
    const ink_canvas *canvas = blitter->canvas;
    if (canvas->cells && !plan->needs_plain_path) {
        inki_block block = inki_block_of(swath, canvas->cells->mask, 1);
        block.table = &plan->mask;
        block.last_index = plan->last_index;
        blitter->cpu->kernels.edit(&block);
    }
    if (plan->kernel) {
        inki_block block = inki_block_of(swath, canvas->target, plan->target_bytes);
        block.table = plan->table;
        block.key = plan->key;
        block.bank = plan->bank;
        block.last_index = plan->last_index;
        plan->kernel(&block);
    } else {
        inki_swath copy = *swath; /* so that the caller's can stay in registers */
        inki_blit_staged(blitter, &copy, plan, bank);
    }
}

INKI_INLINE void inki_blit_indices(const inki_blitter *blitter, const inki_swath *swath,
                                   uint8_t bank)
{
    inki_cpu *cpu = blitter->cpu;
    if (blitter->raw) {
        inki_block block = inki_block_of(swath, blitter->canvas->target, 1);
        block.key = blitter->key;
        block.bank = (uint8_t)((uint32_t)blitter->paint->bank + bank);
        cpu->kernels.copy(&block);
        return;
    }
    uint8_t last_index = (uint8_t)blitter->last_index;
    if (blitter->last_index == INKI_SCAN_EACH) {
        last_index = inki_round_last_index(
            cpu->kernels.highest(swath->src, swath->stride, swath->area.width, swath->area.height),
            blitter->source->palette);
    }
    inki_plan *plan = inki_plan_for(blitter, bank, last_index);
    if (plan) {
        inki_blit_by_plan(blitter, swath, plan, bank);
    }
}

INKI_INLINE void inki_blit_colors(const inki_blitter *blitter, const inki_swath *swath,
                                  uint8_t bank)
{
    if (blitter->as_it_is) {
        inki_block block = inki_block_of(swath, blitter->canvas->target, 4);
        block.table = &blitter->blending;
        blitter->cpu->kernels.blend(&block);
    } else {
        inki_swath copy = *swath;
        inki_blit_shaded(blitter, &copy, bank);
    }
}

/* The flips that a source needs its texels gathered for. */
INKI_INLINE unsigned inki_awkward_flips(const inki_blitter *blitter, bool indexed)
{
    return indexed || blitter->as_it_is ? INK_FLIP_DIAGONAL : INK_FLIP_DIAGONAL | INK_FLIP_X;
}

/* Cuts a swath into parts of at most INKI_CHUNK pixels. Start `part` as all zero. */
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

static inline inki_swath inki_part_of(const inki_swath *swath, ink_rect part, ptrdiff_t bytes)
{
    return inki_swath_of(swath->src, swath->stride, bytes, swath->area, part, swath->mirror);
}

#endif
