/* LUTs: a paint and an indexed source, compiled to tables and a choice of kernel. */
#ifndef INKI_LUT_H
#define INKI_LUT_H

#include "canvas/backend.h"
#include "kernels/sprites.h"

enum {
    INKI_LUT_SETS = 32,
    INKI_LUT_WAYS = 8,
    INKI_BLEND_ROWS = 2048 /* of 256 bytes each, shared by all translucent LUTs */
};

typedef struct inki_lut {
    /* What draws it in one pass, and that kernel's arguments. With no kernel, the colours are
     * looked up and then blended. */
    _Alignas(INKI_LINE) inki_blit_kernel *kernel;
    const void *table;
    int16_t key;
    uint8_t bank, last_index, target_bytes;
    bool needs_plain_path;      /* some texel would be an error, which only that path reports */
    bool stores, blends, drops; /* whether any texel may */
    bool has_planes;            /* they match the colours' words */
    int16_t missing; /* entries that are not compiled yet. All of the above is for the rest */
    inki_blending blending;
    inki_table_blend table_blend;
    int64_t pixels_scanned, pixels_blended;

    _Alignas(INKI_LINE) inki_edits edits; /* opaque texels, on an indexed target */
    inki_edits mask;
    inki_colors colors;    /* with coverage for alpha; in RGBA order for an indexed target */
    uint8_t compiled[256]; /* 1 or 0 for each entry, while any is missing */
} inki_lut;

/* A fixed number of LUTs, found by a hash of all that they were made from. */
typedef struct inki_lut_cache {
    uint64_t hashes[INKI_LUT_SETS][INKI_LUT_WAYS]; /* 0 for an empty place */
    uint32_t seen[1024]; /* the hashes of recent LUTs that were not kept */
    void *luts;
    uint8_t *rows;
    size_t rows_used;
    uint64_t serial; /* changes whenever a LUT is replaced or rewritten */
} inki_lut_cache;

/* The LUT that one draw has already found for a paint and a bank. */
typedef struct inki_lut_slot {
    uint64_t serial;
    uint32_t paint;
    int32_t last_index;
    inki_lut *lut;
} inki_lut_slot;

/* Rounds the highest index of some texels up, so that like sprites share a LUT. */
static inline uint8_t inki_round_last_index(unsigned highest, const ink_palette *own)
{
    unsigned last = highest | highest >> 1 | 3;
    last |= last >> 2;
    last |= last >> 4;
    return (uint8_t)(own && highest < own->count ? INKI_MIN(last, own->count - 1) : last);
}

/* The LUT for indices up to `last_index` of the source. It lasts until the cache's serial changes.
 * NULL means out of memory, which the canvas has been told. */
inki_lut *inki_find_lut(ink_canvas *canvas, const inki_paint *paint, uint8_t bank,
                        uint8_t last_index);

/* lut_entries.c. A LUT starts with no entries. */
void inki_start_lut(const ink_canvas *canvas, inki_lut *lut, const inki_paint *paint,
                    uint8_t last_index);

/* Compiles the entries that a region needs, or all for NULL. A large LUT is filled only as far as
 * it is used, so that a paint which never comes back costs no more than its pixels. */
void inki_fill_lut(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint, uint8_t bank,
                   const inki_region *region);

/* Makes a whole LUT from the whole one for the same paint without its swaps. */
void inki_swap_lut(ink_canvas *canvas, inki_lut *lut, const inki_lut *base, const inki_paint *paint,
                   uint8_t bank);

/* Counts pixels that a translucent LUT is about to draw on an indexed target. Once they would
 * have paid for it, the LUT gets a row of results for each of its colours, and a kernel. */
void inki_consider_rows(ink_canvas *canvas, inki_lut *lut, int64_t pixels);

#endif
