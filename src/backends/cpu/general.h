/* The general pipeline, which takes whatever no fast path serves, a chunk of the target at a time:
 *
 *   fetch  gathers texels into rows, and notes the pixels that get none;
 *   mask   adds those that the pattern or the stencil keeps out;
 *   shade and store are the kernels of a fast path, after which masked pixels are put back.
 *
 * So those kernels need know nothing of where a pixel is. */
#ifndef INKI_GENERAL_H
#define INKI_GENERAL_H

#include "backends/cpu/blit.h"

/* Each of these has a byte for each pixel of a chunk, with no gaps between rows. A cover is 0xFF
 * where the pixel is to be drawn, and 0 where not. */
typedef struct inki_chunk {
    ink_rect area;
    uint8_t *texels; /* or more bytes, for true colours. Even an uncovered one is a texel in use */
    uint8_t *banks;  /* or NULL, where all have `bank` */
    uint8_t *cover;
    bool has_gaps; /* otherwise `cover` is not filled in */
    uint8_t bank;
} inki_chunk;

/* A pixel with no texel is fetched as zeros. With alpha that is clear, and needs no cover. */
static inline bool inki_zeros_are_clear(ink_format format)
{
    return format != INK_FORMAT_INDEX8 && !inki_ignores_alpha(format);
}

/* The fetch kernel's offsets have 32 bits. */
static inline bool inki_is_vast(const ink_surface *source)
{
    return llabs(source->stride) * source->height > INT32_MAX;
}

/* mask.c */

/* Takes the paint's pattern and stencil out of a cover, which is first filled unless it
 * `has_gaps`. */
void inki_mask_cover(uint8_t *cover, bool has_gaps, const inki_paint *paint, ink_rect area);

/* These go before and after drawing on all of a chunk. */
void inki_save_pixels(ink_canvas *canvas, ink_rect area);
void inki_restore_uncovered(ink_canvas *canvas, ink_rect area, const uint8_t *cover);

/* Stores those of a chunk's pixels whose byte in the cover is `chosen`. */
void inki_put_covered(const inki_cpu *cpu, const ink_surface *surface, ink_rect area,
                      const uint8_t *pixels, const uint8_t *cover, uint8_t chosen);

/* Low areas, each right below the last, as the spans of a shape are. Drawn as one chunk, they share
 * the cost of starting. */
typedef struct inki_stack {
    ink_rect bounds;
    int32_t pixels; /* of the areas themselves */
} inki_stack;

static inline inki_stack inki_stack_of(ink_rect area)
{
    return (inki_stack){area, area.width * area.height};
}

/* Says false where the area is better left to another stack. */
static inline bool inki_add_to_stack(inki_stack *stack, ink_rect area)
{
    enum { MOST_WASTE = 384 };
    ink_rect old = stack->bounds;
    int32_t left = INKI_MIN(old.x, area.x);
    inki_stack grown = {.bounds = {left, old.y,
                                   INKI_MAX(old.x + old.width, area.x + area.width) - left,
                                   old.height + area.height}};
    int64_t pixels = (int64_t)grown.bounds.width * grown.bounds.height;
    if (area.y != old.y + old.height || pixels > INKI_CHUNK) {
        return false;
    }
    grown.pixels = stack->pixels + area.width * area.height;
    if (pixels - grown.pixels > MOST_WASTE) {
        return false;
    }
    *stack = grown;
    return true;
}

/* general.c */

/* Where no colour can be matched, a texel may be an error. The general pipeline shades some that it
 * then hides, and must not report those. */
bool inki_must_be_plain(const inki_blitter *blitter);

/* Draws a chunk whose texels have one bank. */
void inki_draw_chunk(const inki_blitter *blitter, const inki_chunk *chunk);

/* A map's cells each have a bank, and no LUT can hold them all. So steps 1 to 3 are folded into
 * the texels, and one LUT does the rest. */
typedef struct inki_folding {
    bool is_needed;   /* the map has several banks, and they matter */
    bool is_possible; /* every texel is still an index after step 2 */
    uint8_t bank;     /* the only one, where it is not needed */

    bool by_table;
    int16_t key; /* where not */
    uint8_t shows[256], indices[256];
    inki_paint paint; /* from step 4 on */
    inki_blitter blitter;
} inki_folding;

void inki_start_folding(inki_folding *folding, const inki_blitter *blitter, const ink_tilemap *map);

/* Draws a chunk of a map that is only a copy, dropping `key`. */
void inki_copy_banked_chunk(const inki_blitter *blitter, inki_chunk *chunk, int16_t key);

/* Folds `count` texels of a chunk, which is then for the folding's own blitter. */
void inki_fold_banks(const inki_folding *folding, inki_chunk *chunk, size_t count);

/* map_lines.c: draws a map by fetching it line by line. Says false for one that it cannot. */
bool inki_draw_map_by_lines(const inki_blitter *blitter, const ink_tilemap *map, ink_point origin);

#endif
