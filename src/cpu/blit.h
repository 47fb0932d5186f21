/* The fast paths from a source to the target, shared by sprites and tiles. */
#ifndef INKI_BLIT_H
#define INKI_BLIT_H

#include "cpu/cpu.h"

#define INKI_SCAN_EACH (-1)

/* One draw from one source. Start it with inki_start_blits, and end it with inki_flush. */
typedef struct inki_blitter {
    ink_canvas *canvas;
    inki_cpu *cpu;
    const ink_surface *source;
    int32_t last_index; /* for the whole of an indexed source, or INKI_SCAN_EACH */

    const ink_paint *paint;
    uint32_t paint_number; /* stands for the paint's content during this draw */
    bool raw;              /* indices are copied, and nothing else is to be done */
} inki_blitter;

/* Texels in rows, ready for a kernel but for its table, and their place on the target. */
typedef struct inki_patch {
    const uint8_t *src;
    ptrdiff_t stride;
    ink_rect area;
    bool mirror;
} inki_patch;

INKI_INLINE inki_blitter inki_start_blits(ink_canvas *canvas, const ink_surface *source,
                                          int32_t last_index)
{
    canvas->cpu->plans.serial++;
    return (inki_blitter){canvas, canvas->cpu, source, .last_index = last_index};
}

INKI_INLINE void inki_use_paint(inki_blitter *blitter, const ink_paint *paint, uint32_t number)
{
    const ink_canvas *canvas = blitter->canvas;
    blitter->paint = paint;
    blitter->paint_number = number;
    blitter->raw = blitter->source->format == INK_FORMAT_INDEX8 && !canvas->cells &&
                   !paint->blend_table &&
                   inki_is_raw(paint, blitter->source->palette, canvas->target);
}

INKI_INLINE int16_t inki_raw_key(const ink_paint *paint)
{
    return (int16_t)(paint->key ? (int32_t)(paint->key & 255) : INKI_NO_KEY);
}

INKI_INLINE inki_plan *inki_plan_for(const inki_blitter *blitter, uint8_t bank, uint8_t last_index)
{
    inki_cpu *cpu = blitter->cpu;
    uint64_t tag = (uint64_t)blitter->paint_number << 16 | (uint64_t)last_index << 8 | bank;
    inki_plan_memo *memo = &cpu->memos[(blitter->paint_number * 37 + bank) & 255];
    if (memo->serial != cpu->plans.serial || memo->tag != tag) {
        memo->plan = inki_find_plan(blitter->canvas, blitter->paint, blitter->source->palette, bank,
                                    last_index);
        memo->serial = cpu->plans.serial;
        memo->tag = tag;
    }
    return memo->plan;
}

/* A patch as a block whose destination is in `surface`, of `bytes` a pixel. */
INKI_INLINE inki_block inki_block_of(const inki_patch *patch, const ink_surface *surface,
                                     ptrdiff_t bytes)
{
    return (inki_block){.dst = surface->pixels + patch->area.y * surface->stride +
                               patch->area.x * bytes,
                        .src = patch->src,
                        .dst_stride = surface->stride,
                        .src_stride = patch->stride,
                        .width = patch->area.width,
                        .height = patch->area.height,
                        .mirror = patch->mirror};
}

/* Draws an indexed patch whose plan has no kernel of its own. */
void inki_blit_staged(const inki_blitter *blitter, const inki_patch *patch, inki_plan *plan,
                      uint8_t bank);

/* Draws a patch of any other format, which is not mirrored. */
void inki_blit_colors(const inki_blitter *blitter, const inki_patch *patch, uint8_t bank);

/* Draws any placement, by gathering its texels into patches. */
void inki_blit_gathered(const inki_blitter *blitter, const inki_placement *place, uint8_t bank);

/* Draws a patch by the plain path. */
void inki_blit_plainly(const inki_blitter *blitter, const inki_patch *patch, uint8_t bank);

INKI_INLINE void inki_blit_indices(const inki_blitter *blitter, const inki_patch *patch,
                                   uint8_t bank)
{
    inki_cpu *cpu = blitter->cpu;
    const ink_canvas *canvas = blitter->canvas;
    if (blitter->raw) {
        inki_block *block = inki_enqueue(&cpu->pixels, cpu->kernels.copy);
        *block = inki_block_of(patch, canvas->target, 1);
        block->key = inki_raw_key(blitter->paint);
        block->bank = (uint8_t)((uint32_t)blitter->paint->bank + bank);
        return;
    }
    uint8_t last_index = (uint8_t)blitter->last_index;
    if (blitter->last_index == INKI_SCAN_EACH) {
        last_index = inki_round_last_index(
            cpu->kernels.highest(patch->src, patch->stride, patch->area.width, patch->area.height),
            blitter->source->palette);
    }
    inki_plan *plan = inki_plan_for(blitter, bank, last_index);
    if (!plan) {
        return;
    }
    if (canvas->cells && !plan->needs_plain_path) {
        inki_block *block = inki_enqueue(&cpu->mask, cpu->kernels.edit);
        *block = inki_block_of(patch, canvas->cells->mask, 1);
        block->table = &plan->mask;
        block->last_index = last_index;
    }
    if (!plan->kernel) {
        inki_patch copy = *patch; /* so that the caller's can stay in registers */
        inki_blit_staged(blitter, &copy, plan, bank);
        return;
    }
    inki_block *block = inki_enqueue(&cpu->pixels, plan->kernel);
    *block =
        inki_block_of(patch, canvas->target, canvas->target->format == INK_FORMAT_INDEX8 ? 1 : 4);
    block->table = plan->table;
    block->key = plan->key;
    block->bank = plan->bank;
    block->last_index = last_index;
}

/* The patch that shows `area` of an unscaled picture with its corner at x, y on the target.
 * `pixels` is its top left texel, and `flip` has only mirrors. */
INKI_INLINE inki_patch inki_patch_of(const uint8_t *pixels, ptrdiff_t stride, ptrdiff_t bytes,
                                     ink_rect box, ink_rect area, unsigned flip)
{
    /* Flips are as good as random in a batch, so these are masks and not branches. */
    ptrdiff_t mirrored = -(ptrdiff_t)(flip & INK_FLIP_X);
    ptrdiff_t upended = -(ptrdiff_t)(flip / INK_FLIP_Y & 1);
    ptrdiff_t left = ((area.x - box.x) ^ mirrored) + (mirrored & (box.width - area.width + 1));
    ptrdiff_t top = ((area.y - box.y) ^ upended) + (upended & box.height);
    return (inki_patch){pixels + top * stride + left * bytes, (stride ^ upended) - upended, area,
                        flip & INK_FLIP_X};
}

/* Cuts a patch into parts of at most INKI_CHUNK pixels. Start `part` as all zero. */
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

static inline inki_patch inki_part_of(const inki_patch *patch, ink_rect part, ptrdiff_t bytes)
{
    return inki_patch_of(patch->src, patch->stride, bytes, patch->area, part, patch->mirror);
}

#endif
