/* Plain loops that compilers vectorise well. Each instruction set compiles its own copy. */
#ifndef INKI_LOOPS_H
#define INKI_LOOPS_H

#include "kernels/kernels.h"

/* Rounds and divides by 255 each of two 16-bit halves, none above 255 * 255. */
INKI_INLINE uint32_t inki_scale_pair(uint32_t pair)
{
    pair += 0x00800080;
    return (pair + (pair >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF;
}

/* mix() on all four bytes. */
INKI_INLINE uint32_t inki_mix_words(uint32_t a, uint32_t b, uint32_t t)
{
    uint32_t even = (a & 0x00FF00FF) * (255 - t) + (b & 0x00FF00FF) * t;
    uint32_t odd = (a >> 8 & 0x00FF00FF) * (255 - t) + (b >> 8 & 0x00FF00FF) * t;
    return inki_scale_pair(even) | inki_scale_pair(odd) << 8;
}

/* mul() on all four bytes. */
INKI_INLINE uint32_t inki_mul_words(uint32_t a, uint32_t b)
{
    uint32_t even = (a & 255) * (b & 255) | (a & 0xFF0000) * (b >> 16 & 255);
    uint32_t odd = (a >> 8 & 255) * (b >> 8 & 255) | (a >> 8 & 0xFF0000) * (b >> 24);
    return inki_scale_pair(even) | inki_scale_pair(odd) << 8;
}

INKI_INLINE uint32_t inki_word_luma(uint32_t word, bool blue_first)
{
    uint32_t low = blue_first ? 29 : 77;
    return (low * (word & 255) + 150 * (word >> 8 & 255) + (106 - low) * (word >> 16 & 255) +
            128) >>
           8;
}

INKI_INLINE void inki_fetch_loop(uint8_t *restrict dst, const uint8_t *restrict src, size_t count,
                                 const inki_shading *shading)
{
    uint32_t opaque = inki_ignores_alpha(shading->format) ? INKI_ALPHA : 0;
    if (shading->format == INK_FORMAT_GREY_ALPHA) {
        for (size_t x = 0; x < count; x++) {
            inki_store_word(dst + 4 * x, src[2 * x] * 0x010101U | (uint32_t)src[2 * x + 1] << 24);
        }
    } else if (inki_is_blue_first(shading->format) != shading->blue_first) {
        for (size_t x = 0; x < count; x++) {
            inki_store_word(dst + 4 * x,
                            inki_swap_red_and_blue(inki_load_word(src + 4 * x)) | opaque);
        }
    } else {
        for (size_t x = 0; x < count; x++) {
            inki_store_word(dst + 4 * x, inki_load_word(src + 4 * x) | opaque);
        }
    }
}

/* Steps 1 and 2, for up to 256 pixels. Swaps go from last to first against the originals, so that
 * the first wins and none chains. */
INKI_INLINE void inki_swap_loop(uint8_t *restrict pixels, size_t count, const inki_shading *shading)
{
    uint32_t before[256];
    for (size_t x = 0; x < count; x++) {
        uint32_t word = inki_load_word(pixels + 4 * x);
        before[x] = (word & ~INKI_ALPHA) == shading->key ? 0 : word;
        inki_store_word(pixels + 4 * x, before[x]);
    }
    for (uint32_t n = shading->swap_count; n-- > 0;) {
        inki_word_swap swap = shading->swaps[n];
        for (size_t x = 0; x < count; x++) {
            uint32_t hit =
                0 - (uint32_t)(((before[x] & ~INKI_ALPHA) == swap.from) & (before[x] >> 24 != 0));
            inki_store_word(pixels + 4 * x, (((before[x] & swap.keep) | swap.put) & hit) |
                                                (inki_load_word(pixels + 4 * x) & ~hit));
        }
    }
}

/* Light and opacity are one multiplication, by this word. */
INKI_INLINE uint32_t inki_shading_factor(const inki_shading *shading)
{
    return ((shading->lights ? shading->light : ~0U) & ~INKI_ALPHA) | (uint32_t)shading->opacity
                                                                          << 24;
}

INKI_INLINE void inki_shade_loop(uint8_t *restrict dst, const uint8_t *restrict src, int32_t count,
                                 const inki_shading *shading)
{
    inki_shading own = *shading;
    size_t length = (size_t)count;
    inki_fetch_loop(dst, src, length, &own);
    for (size_t x = 0; (own.key < INKI_ALPHA || own.swap_count) && x < length; x += 256) {
        inki_swap_loop(dst + 4 * x, INKI_MIN(length - x, 256), &own);
    }
    for (size_t x = 0; own.ramps && x < length; x++) {
        uint32_t word = inki_load_word(dst + 4 * x);
        uint32_t mixed = inki_mix_words(own.dark, own.bright, inki_word_luma(word, own.blue_first));
        inki_store_word(dst + 4 * x, (mixed & ~INKI_ALPHA) | (word & INKI_ALPHA));
    }
    uint32_t factor = inki_shading_factor(&own);
    for (size_t x = 0; factor != ~0U && x < length; x++) {
        inki_store_word(dst + 4 * x, inki_mul_words(inki_load_word(dst + 4 * x), factor));
    }
}

INKI_INLINE void inki_fill_loop(uint8_t *dst, uint32_t word, int32_t count)
{
    for (size_t x = 0; x < (size_t)count; x++) {
        inki_store_word(dst + 4 * x, word);
    }
}

INKI_INLINE void inki_select_loop(inki_blit blit, ptrdiff_t bytes)
{
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *restrict dst = blit.dst + y * blit.dst_stride;
        const uint8_t *restrict src = blit.src + y * blit.src_stride;
        const uint8_t *restrict cover = (const uint8_t *)blit.table + y * blit.width;
        for (ptrdiff_t x = 0; x < blit.width; x++) {
            uint32_t chosen = 0 - (uint32_t)(cover[x] == (uint8_t)blit.key);
            if (bytes == 1) {
                dst[x] = (uint8_t)((src[x] & chosen) | (dst[x] & ~chosen));
            } else {
                inki_store_word(dst + 4 * x, (inki_load_word(src + 4 * x) & chosen) |
                                                 (inki_load_word(dst + 4 * x) & ~chosen));
            }
        }
    }
}

/* Lower is nearer, and the index breaks ties. */
INKI_INLINE int32_t inki_score(uint32_t candidate, int32_t r, int32_t g, int32_t b)
{
    r -= (int32_t)(candidate & 255);
    g -= (int32_t)(candidate >> 8 & 255);
    b -= (int32_t)(candidate >> 16 & 255);
    return (r * r + g * g + b * b) << 8 | (int32_t)(candidate >> 24);
}

/* A candidate's scores for the first line of blues in a brick, and their change at each step of
 * green and of red. The squares that all candidates share are left out, so each change is fixed. */
typedef struct inki_slopes {
    int32_t line[8];
    int32_t green, red;
} inki_slopes;

INKI_INLINE void inki_list_slopes(inki_slopes *slopes, const uint32_t *candidates, size_t count,
                                  const inki_cube *cube)
{
    int32_t unit = -2 * 256 * cube->step;
    for (size_t n = 0; n < count; n++) {
        ink_rgba c = inki_color_of(candidates[n]);
        int32_t start =
            c.r * (c.r - 2 * cube->r) + c.g * (c.g - 2 * cube->g) + c.b * (c.b - 2 * cube->b);
        for (int32_t b = 0; b < 8; b++) {
            slopes[n].line[b] = start * 256 + c.a + b * unit * c.b;
        }
        slopes[n].green = unit * c.g;
        slopes[n].red = unit * c.r;
    }
}

/* Step 8 for one word, where the target may be translucent. */
static inline void inki_blend_word(uint8_t *dst, uint32_t word, ink_blend blend,
                                   bool target_is_opaque)
{
    uint32_t under = inki_load_word(dst) | (target_is_opaque ? INKI_ALPHA : 0);
    if (word < 0x01000000) {
        return;
    }
    if (blend == INK_BLEND_OVER && under >= INKI_ALPHA) {
        inki_store_word(dst, inki_mix_words(under, word, word >> 24) | INKI_ALPHA);
    } else {
        ink_rgba result = inki_blend(inki_color_of(under), inki_color_of(word), blend);
        memcpy(dst, &result, sizeof result);
    }
}

/* The portable kernels that the others fall back on, for edges and rare cases. */
inki_blit_kernel inki_copy_portable, inki_edit_portable, inki_table_blend_portable,
    inki_expand_portable, inki_lookup_portable, inki_blend_portable, inki_ramp_portable;
void inki_shade_portable(uint8_t *dst, const uint8_t *src, int32_t count,
                         const inki_shading *shading);
/* Step 8 on a target that may be translucent, which needs a division. */
void inki_blend_words(uint8_t *dst, const uint32_t *words, ptrdiff_t count, ink_blend blend);
void inki_tiles_portable(const inki_tile_run *run);
void inki_large_tiles_portable(const inki_tile_run *given, inki_blit_kernel *copy);
uint8_t inki_highest_portable(const uint8_t *src, ptrdiff_t stride, int32_t width, int32_t height);
bool inki_match_portable(uint8_t *dst, const uint8_t *src, int32_t count, ink_format format,
                         inki_matching *matching);
void inki_paint_bits_portable(const inki_bit_run *run);
bool inki_pack_mask_portable(uint8_t *bits, const uint8_t *mask, int32_t cells);
void inki_mix_portable(uint8_t *dst, const uint8_t *words, const uint8_t *others, int32_t count,
                       inki_mix_weights how);
void inki_widen_portable(uint8_t *dst, const uint8_t *src, int32_t count, int32_t scale);

/* Hands some pixels of one row of a blit to a portable kernel. The source is not mirrored. */
static inline void inki_fall_back(inki_blit_kernel *kernel, const inki_blit *blit, uint8_t *dst,
                                  const uint8_t *src, int32_t width)
{
    inki_blit part = *blit;
    part.dst = dst;
    part.src = src;
    part.width = width;
    part.height = 1;
    kernel(&part);
}

/* Moves a run down to its next row, if it has one. */
INKI_INLINE bool inki_next_tile_row(inki_tile_run *run)
{
    if (--run->rows == 0) {
        return false;
    }
    run->dst += run->height * run->stride;
    run->cells += run->columns;
    return true;
}

/* The 64 bytes of a cell's tile, transposed if the cell is. */
INKI_INLINE const uint8_t *inki_tile_of(const inki_tile_run *run, ink_map_cell cell)
{
    return run->tiles +
           64 * (size_t)(cell.tile + (cell.flip & INK_FLIP_DIAGONAL ? run->tile_count : 0));
}

/* The part of a 16x16 tile that starts `x` pixels from the left of a run and is inside it. The cell
 * must not be empty. */
INKI_INLINE inki_blit inki_large_tile(const inki_tile_run *run, ink_map_cell cell, int32_t x)
{
    int32_t left = INKI_MAX(x, 0);
    int32_t right = INKI_MIN(x + 16, run->width);
    bool mirror = cell.flip & INK_FLIP_X;
    ptrdiff_t upended = -(ptrdiff_t)(cell.flip / INK_FLIP_Y & 1);
    size_t tile = cell.tile + (cell.flip & INK_FLIP_DIAGONAL ? run->tile_count : 0);
    return (inki_blit){.dst = run->dst + left,
                       .src = run->tiles + 256 * tile + 16 * ((run->skipped_y ^ upended) & 15) +
                              (mirror ? x + 16 - right : left - x),
                       .dst_stride = run->stride,
                       .src_stride = 16 - (32 & upended),
                       .width = right - left,
                       .height = run->height,
                       .key = run->key,
                       .bank = (uint8_t)(cell.bank + run->bank),
                       .mirror = mirror};
}

/* Transposing goes by squares of 8x8, of which the last may overlap the others. */
INKI_INLINE inki_blit inki_square_to_transpose(inki_blit blit, ptrdiff_t x, ptrdiff_t y)
{
    ptrdiff_t left = INKI_MIN(x, blit.width - 8);
    ptrdiff_t top = INKI_MIN(y, blit.height - 8);
    blit.dst += top * blit.dst_stride + left;
    blit.src += left * blit.src_stride + top;
    return blit;
}

#endif
