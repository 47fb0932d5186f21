/* Portable kernels for indexed sources. Where they can, they work on eight bytes in one number. */
#include "kernels/loops.h"

#define EACH_BYTE 0x0101010101010101U
#define LOW_BITS (0x7F * EACH_BYTE)

INKI_INLINE uint64_t load_eight(const uint8_t *bytes, bool mirror)
{
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return mirror ? inki_reverse64(eight) : eight;
}

/* Adds byte by byte, with no carry between them. */
INKI_INLINE uint64_t add_eight(uint64_t a, uint64_t b)
{
    return ((a & LOW_BITS) + (b & LOW_BITS)) ^ ((a ^ b) & ~LOW_BITS);
}

/* 255 in each byte where the two differ. */
INKI_INLINE uint64_t unlike_eight(uint64_t a, uint64_t b)
{
    uint64_t differ = a ^ b;
    return ((((differ & LOW_BITS) + LOW_BITS) | differ) >> 7 & EACH_BYTE) * 255;
}

INKI_INLINE void store_eight(uint8_t *dst, uint64_t eight, uint64_t shown, bool masked)
{
    if (masked) {
        uint64_t under = load_eight(dst, false);
        eight = under ^ ((under ^ eight) & shown);
    }
    memcpy(dst, &eight, sizeof eight);
}

INKI_INLINE void copy_eight(uint8_t *dst, uint64_t texels, bool keyed, uint64_t keys,
                            uint64_t banks)
{
    store_eight(dst, add_eight(texels, banks), unlike_eight(texels, keys), keyed);
}

/* The last eight of a row may overlap those before them, which does a copy no harm. */
INKI_INLINE void copy_by_eights(inki_blit blit, bool keyed, bool mirror)
{
    uint64_t keys = (uint8_t)blit.key * EACH_BYTE;
    uint64_t banks = blit.bank * EACH_BYTE;
    ptrdiff_t last = blit.width - 8;
    for (; blit.height > 0; blit.height--) {
        for (ptrdiff_t x = 0; x < last; x += 8) {
            copy_eight(blit.dst + x, load_eight(blit.src + (mirror ? last - x : x), mirror), keyed,
                       keys, banks);
        }
        copy_eight(blit.dst + last, load_eight(blit.src + (mirror ? 0 : last), mirror), keyed, keys,
                   banks);
        blit.dst += blit.height > 1 ? blit.dst_stride : 0;
        blit.src += blit.height > 1 ? blit.src_stride : 0;
    }
}

/* Where every processor of the family has vectors, compilers make a few instructions of a loop over
 * sixteen bytes. Elsewhere eights are quicker. */
#if defined(__SSE2__) || defined(__wasm_simd128__) || defined(__ARM_NEON) || defined(__ALTIVEC__)
#define HAS_VECTORS true
#else
#define HAS_VECTORS false
#endif

INKI_INLINE void keyed_sixteen(uint8_t pixels[16], const inki_blit *blit, ptrdiff_t x, ptrdiff_t y,
                               bool mirror)
{
    const uint8_t *src = blit->src + y * blit->src_stride + (mirror ? blit->width - 16 - x : x);
    const uint8_t *dst = blit->dst + y * blit->dst_stride + x;
    uint8_t texels[16];
    if (mirror) {
        /* Reversed as pairs, which a vector unit with no byte shuffle can still do. */
        uint16_t pairs[8];
        uint16_t reversed[8];
        memcpy(pairs, src, sizeof pairs);
        for (int n = 0; n < 8; n++) {
            reversed[n] = (uint16_t)(pairs[7 - n] << 8 | pairs[7 - n] >> 8);
        }
        memcpy(texels, reversed, sizeof texels);
    } else {
        memcpy(texels, src, sizeof texels);
    }
    for (int n = 0; n < 16; n++) {
        uint8_t dropped = (uint8_t) - (texels[n] == (uint8_t)blit->key);
        pixels[n] = (uint8_t)((dst[n] & dropped) | ((texels[n] + blit->bank) & ~dropped));
    }
}

/* The end of each row is worked out first: a load would stall on the stores that it overlaps. */
INKI_INLINE void copy_by_sixteens(inki_blit blit, bool mirror)
{
    ptrdiff_t last = blit.width - 16;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t end[16];
        keyed_sixteen(end, &blit, last, y, mirror);
        for (ptrdiff_t x = 0; x < last; x += 16) {
            uint8_t pixels[16];
            keyed_sixteen(pixels, &blit, x, y, mirror);
            memcpy(blit.dst + y * blit.dst_stride + x, pixels, sizeof pixels);
        }
        memcpy(blit.dst + y * blit.dst_stride + last, end, sizeof end);
    }
}

typedef enum texel_job {
    JOB_COPY,
    JOB_EDIT,
    JOB_EDIT_PAIRS,
    JOB_TABLE_BLEND,
    JOB_EXPAND,
    JOB_LOOKUP
} texel_job;

INKI_INLINE void do_texel(texel_job job, const inki_blit *blit, const void *table,
                          const uint8_t *rows, uint8_t *dst, ptrdiff_t x, uint8_t index)
{
    const inki_edits *edits = table;
    const inki_colors *colors = table;
    if (job == JOB_COPY) {
        int dropped = -(index == blit->key);
        dst[x] = (uint8_t)((dst[x] & dropped) | ((index + blit->bank) & ~dropped));
    } else if (job == JOB_EDIT) {
        dst[x] = (dst[x] & edits->keep[index]) ^ edits->put[index];
    } else if (job == JOB_EDIT_PAIRS) {
        uint64_t pair = ((const uint64_t *)table)[index];
        dst[x] = (uint8_t)((dst[x] & pair >> 32) ^ pair);
    } else if (job == JOB_TABLE_BLEND) {
        uint8_t keep = edits->keep[index];
        uint8_t blended = rows[(edits->put[index] & ~keep) << 8 | dst[x]];
        dst[x] = (uint8_t)(blended ^ ((blended ^ dst[x]) & keep));
    } else if (job == JOB_EXPAND) {
        uint32_t word = colors->words[index];
        uint32_t under = inki_load_word(dst + 4 * x);
        inki_store_word(dst + 4 * x, under ^ ((under ^ word) & (0 - (word >> 31))));
    } else {
        inki_store_word(dst + 4 * x, colors->words[index]);
    }
}

/* With each `keep` 32 bits above its `put`, one look-up a texel makes a word of four of each. */
INKI_INLINE void edit_four(uint8_t *dst, const uint8_t *src, ptrdiff_t step, const uint64_t *pairs)
{
    uint64_t both = 0;
    for (ptrdiff_t n = 0; n < 4; n++) {
        both |= pairs[src[n * step]] << 8 * n;
    }
    inki_store_word(dst, (inki_load_word(dst) & (uint32_t)(both >> 32)) ^ (uint32_t)both);
}

INKI_INLINE void expand_four(uint8_t *dst, const uint8_t *src, ptrdiff_t step,
                             const inki_colors *colors)
{
    uint32_t words[4];
    for (ptrdiff_t n = 0; n < 4; n++) {
        words[n] = colors->words[src[n * step]];
    }
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 1 /* or gcc unrolls it before it would have vectorised it */
#endif
    for (ptrdiff_t n = 0; n < 4; n++) {
        uint32_t under = inki_load_word(dst + 4 * n);
        inki_store_word(dst + 4 * n, under ^ ((under ^ words[n]) & (0 - (words[n] >> 31))));
    }
}

INKI_INLINE void do_texels(texel_job job, inki_blit blit)
{
    const inki_table_blend *table_blend = blit.table;
    const void *table = job == JOB_TABLE_BLEND ? table_blend->edits : blit.table;
    const uint8_t *rows = job == JOB_TABLE_BLEND ? table_blend->rows : NULL;
    ptrdiff_t step = blit.mirror ? -1 : 1;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride + (blit.mirror ? blit.width - 1 : 0);
        ptrdiff_t x = 0;
        for (; x + 4 <= blit.width; x += 4) {
            if (job == JOB_EDIT_PAIRS) {
                edit_four(dst + x, src + x * step, step, table);
            } else if (job == JOB_EXPAND) {
                expand_four(dst + 4 * x, src + x * step, step, table);
            } else {
                for (ptrdiff_t at = x; at < x + 4; at++) {
                    do_texel(job, &blit, table, rows, dst, at, src[at * step]);
                }
            }
        }
        for (; x < blit.width; x++) {
            do_texel(job, &blit, table, rows, dst, x, src[x * step]);
        }
    }
}

void inki_copy_portable(const inki_blit *blit)
{
    bool keyed = blit->key != INKI_NO_KEY;
    if (blit->width < 8) {
        do_texels(JOB_COPY, *blit);
    } else if (HAS_VECTORS && keyed && blit->width >= 16) {
        blit->mirror ? copy_by_sixteens(*blit, true) : copy_by_sixteens(*blit, false);
    } else if (blit->mirror) {
        keyed ? copy_by_eights(*blit, true, true) : copy_by_eights(*blit, false, true);
    } else {
        keyed ? copy_by_eights(*blit, true, false) : copy_by_eights(*blit, false, false);
    }
}

void inki_edit_portable(const inki_blit *blit)
{
    if ((int64_t)blit->width * blit->height < 4 * (blit->last_index + 1)) {
        do_texels(JOB_EDIT, *blit);
        return;
    }
    const inki_edits *edits = blit->table;
    uint64_t pairs[256];
    for (size_t index = 0; index <= blit->last_index; index++) {
        pairs[index] = (uint64_t)edits->keep[index] << 32 | edits->put[index];
    }
    inki_blit paired = *blit;
    paired.table = pairs;
    do_texels(JOB_EDIT_PAIRS, paired);
}

void inki_table_blend_portable(const inki_blit *blit)
{
    do_texels(JOB_TABLE_BLEND, *blit);
}

void inki_expand_portable(const inki_blit *blit)
{
    do_texels(JOB_EXPAND, *blit);
}

void inki_lookup_portable(const inki_blit *blit)
{
    do_texels(JOB_LOOKUP, *blit);
}

/* Moves eight bytes toward higher addresses, or toward lower ones for a negative count. */
INKI_INLINE uint64_t slide_eight(uint64_t eight, int32_t bytes)
{
    int32_t bits = inki_is_little_endian() ? 8 * bytes : -8 * bytes;
    return bits >= 0 ? eight << bits : eight >> -bits;
}

/* A tile that an end of the run cuts is slid inside it, and its other bytes are masked off. */
INKI_INLINE void copy_tile_lines(const inki_tile_run *run, ink_map_cell cell, int32_t x, bool cut,
                                 bool keyed, bool mirror)
{
    ptrdiff_t step = cell.flip & INK_FLIP_Y ? -8 : 8;
    const uint8_t *src = inki_tile_of(run, cell) + (step < 0 ? 56 : 0) + run->skipped_y * step;
    uint64_t banks = (uint8_t)(cell.bank + run->bank) * EACH_BYTE;
    uint64_t keys = (uint8_t)run->key * EACH_BYTE;
    int32_t at = cut ? INKI_MIN(INKI_MAX(x, 0), run->width - 8) : x;
    uint64_t inside = slide_eight(UINT64_MAX, x - at);
    for (ptrdiff_t y = 0; y < run->height; y++) {
        uint64_t texels = slide_eight(load_eight(src + y * step, mirror), x - at);
        uint8_t *dst = run->dst + y * run->stride + at;
        uint64_t shown = keyed ? inside & unlike_eight(texels, keys) : inside;
        store_eight(dst, add_eight(texels, banks), shown, keyed || cut);
    }
}

static void copy_narrow_tile(const inki_tile_run *run, ink_map_cell cell, int32_t x)
{
    bool mirror = cell.flip & INK_FLIP_X;
    ptrdiff_t step = cell.flip & INK_FLIP_Y ? -8 : 8;
    const uint8_t *src = inki_tile_of(run, cell) + (step < 0 ? 56 : 0) + run->skipped_y * step;
    int32_t left = INKI_MAX(x, 0);
    int32_t right = INKI_MIN(x + 8, run->width);
    do_texels(JOB_COPY, (inki_blit){run->dst + left, src + (mirror ? x + 8 - right : left - x),
                                    run->stride, step, NULL, right - left, run->height, run->key,
                                    (uint8_t)(cell.bank + run->bank), 255, .mirror = mirror});
}

INKI_INLINE void copy_tile(const inki_tile_run *run, int32_t x, bool cut, bool keyed)
{
    ink_map_cell cell = run->cells[(uint32_t)(x + run->skipped_x) / 8];
    if (cell.tile >= run->tile_count) {
        return;
    }
    if (cut && run->width < 8) {
        copy_narrow_tile(run, cell, x);
    } else if (cell.flip & INK_FLIP_X) {
        copy_tile_lines(run, cell, x, cut, keyed, true);
    } else {
        copy_tile_lines(run, cell, x, cut, keyed, false);
    }
}

/* A tile that an end of the run cuts. */
INKI_APART static void copy_end_tile(const inki_tile_run *run, int32_t x)
{
    inki_tile_run own = *run;
    own.key == INKI_NO_KEY ? copy_tile(&own, x, true, false) : copy_tile(&own, x, true, true);
}

void inki_tiles_portable(const inki_tile_run *run)
{
    inki_tile_run own = *run;
    do {
        for (int32_t x = -own.skipped_x; x < own.width; x += 8) {
            if (x < 0 || x + 8 > own.width) {
                inki_tile_run edge = own; /* so that `own` can stay in registers */
                copy_end_tile(&edge, x);
            } else {
                own.key == INKI_NO_KEY ? copy_tile(&own, x, false, false)
                                       : copy_tile(&own, x, false, true);
            }
        }
    } while (inki_next_tile_row(&own));
}

void inki_large_tiles_portable(const inki_tile_run *given, inki_blit_kernel *copy)
{
    inki_tile_run run = *given;
    do {
        const ink_map_cell *cell = run.cells;
        for (int32_t x = -run.skipped_x; x < run.width; x += 16, cell++) {
            if (cell->tile < run.tile_count) {
                inki_blit blit = inki_large_tile(&run, *cell, x);
                copy(&blit);
            }
        }
    } while (inki_next_tile_row(&run));
}

/* Swaps quarters of the square, then quarters of those, then single bytes. */
INKI_INLINE void transpose_square(inki_blit square)
{
    static const uint64_t firsts[] = {
        [1] = 0x00FF00FF00FF00FF, [2] = 0x0000FFFF0000FFFF, [4] = 0x00000000FFFFFFFF};
    uint64_t rows[8];
    for (ptrdiff_t y = 0; y < 8; y++) {
        rows[y] = load_eight(square.src + y * square.src_stride, !inki_is_little_endian());
    }
    for (int size = 4; size > 0; size /= 2) {
        for (int n = 0; n < 4; n++) {
            int y = n / size * 2 * size + n % size;
            uint64_t change = (rows[y] >> 8 * size ^ rows[y + size]) & firsts[size];
            rows[y] ^= change << 8 * size;
            rows[y + size] ^= change;
        }
    }
    for (ptrdiff_t y = 0; y < 8; y++) {
        store_eight(square.dst + y * square.dst_stride,
                    inki_is_little_endian() ? rows[y] : inki_reverse64(rows[y]), 0, false);
    }
}

static void transpose_portable(const inki_blit *given)
{
    inki_blit blit = *given;
    for (ptrdiff_t y = 0; y < blit.height; y += 8) {
        for (ptrdiff_t x = 0; x < blit.width; x += 8) {
            transpose_square(inki_square_to_transpose(blit, x, y));
        }
    }
}

uint8_t inki_highest_portable(const uint8_t *src, ptrdiff_t stride, int32_t width, int32_t height)
{
    uint8_t highest = 0;
    for (ptrdiff_t y = 0; y < height; y++) {
        for (ptrdiff_t x = 0; x < width; x++) {
            highest = INKI_MAX(highest, src[y * stride + x]);
        }
    }
    return highest;
}

void inki_portable_indexed(inki_kernels *kernels)
{
    kernels->copy = inki_copy_portable;
    kernels->edit = inki_edit_portable;
    kernels->table_blend = inki_table_blend_portable;
    kernels->expand = inki_expand_portable;
    kernels->lookup = inki_lookup_portable;
    kernels->tiles = inki_tiles_portable;
    kernels->large_tiles = inki_large_tiles_portable;
    kernels->transpose = transpose_portable;
    kernels->highest = inki_highest_portable;
}
