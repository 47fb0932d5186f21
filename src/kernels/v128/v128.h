/* The 128-bit tier, written once for SSE4, NEON and WebAssembly.
 *
 * Each has a header that gives the type inki_v128 and these operations. A number at the end of a
 * name is the bits in a lane, and lanes are unsigned unless it says otherwise.
 *
 *   v_load, v_store, v_load_half       at any alignment; a half is zero above
 *   v_all8, 16, 32; v_of_words         the same number in every lane; four numbers
 *   v_first32, v_any, v_top_bits8      the lowest lane; whether a bit is set; a bit for each lane
 *   v_and, v_or, v_xor, v_and_not      the last is a & ~b
 *   v_select(mask, a, b)               a where the mask's byte is 255, b where it is 0
 *   v_equal8, 32; v_greater32          masks; the last is signed
 *   v_add8, 16, 32; v_sub8; v_mul32    wrapping round
 *   v_add_clamped8, v_sub_clamped8
 *   v_min8, v_max8, v_min32            the last is signed
 *   v_left32, v_right32, v_right16     shifts, which bring in zeros
 *   v_sign32                           a mask of each lane's top bit
 *   v_dot16                            signed products, each pair added into 32 bits
 *   v_narrow16, 32                     two registers to one; each lane fits in half its bits
 *   v_zip_low8, 16, 32, 64; v_zip_high the lanes of two halves, interleaved
 *   v_shuffle(bytes, order)            an index of 0 to 15 picks a byte, and 128 to 255 gives 0
 *   v_look_up(table, indices, n)       a table of 16 * n bytes, in an array of 256
 *   v_mix(a, b, t)                     mix() of the pixel rules, on every byte
 *
 * V_LOOK_UP_MOST is the largest table for which four look-ups beat a scalar load of each word. */
#ifndef INKI_V128_H
#define INKI_V128_H

#include "kernels/loops.h"

#if defined(INKI_X86)
#include "kernels/v128/sse4.h"
#elif defined(INKI_ARM)
#include "kernels/v128/neon.h"
#elif defined(INKI_WASM)
#include "kernels/v128/wasm.h"
#endif

#if defined(INKI_V128)
#define INKI_V128_STEP INKI_V128 INKI_INLINE

/* Hints, which MSVC goes without. Numbers that are kept in memory are read back as scalars, which
 * is cheaper than extracting them. */
#if defined(__GNUC__)
#define INKI_IS_CONSTANT(value) __builtin_constant_p(value)
#define INKI_RARELY(condition) __builtin_expect(condition, 0)
#define INKI_KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))
#define INKI_KEEP_IN_REGISTER(number) __asm__("" : "+r"(number))
#else
#define INKI_IS_CONSTANT(value) false
#define INKI_RARELY(condition) (condition)
#define INKI_KEEP_IN_MEMORY(array) (void)0
#define INKI_KEEP_IN_REGISTER(number) (void)0
#endif

/* A loop over a sprite's rows. A square goes four rows at a time. Any other is not unrolled,
 * so that only its end is mispredicted. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `y` is declared here */
#define INKI_EACH_ROW(y, height)                                                                   \
    INKI_ROLLED for (ptrdiff_t top = 0, step = INKI_IS_CONSTANT(height) && (height) == 16 ? 4 : 1; \
                     top < (height);                                                               \
                     top += step) for (ptrdiff_t y = top, n = 0; n < step; n++, y++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* AVX2 hands these the grids that it has no quicker way for, and pixels that are not all opaque. */
bool inki_warp_v128(const inki_warp_run *run);
bool inki_match_v128(uint8_t *dst, const uint8_t *src, int32_t count, ink_format format,
                     inki_matching *matching);

/* Bytes 0 to 15. */
INKI_V128_STEP inki_v128 v_count(void)
{
    return v_of_words(0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C);
}

/* A piece of a row is 4, 8 or 16 bytes, at the bottom of a register. */
INKI_V128_STEP inki_v128 v_load_piece(const uint8_t *bytes, int size)
{
    if (size == 4) {
        return v_of_words(inki_load_word(bytes), 0, 0, 0);
    }
    return size == 8 ? v_load_half(bytes) : v_load(bytes);
}

INKI_V128_STEP void v_store_piece(uint8_t *bytes, inki_v128 piece, int size)
{
    memcpy(bytes, &piece, (size_t)size);
}

/* The shuffle that mirrors a piece, or leaves it. No branch depends on which. */
INKI_V128_STEP inki_v128 v_piece_order(int size, bool mirror)
{
    return v_xor(v_count(), v_all8((uint8_t)((size - 1) & -(int)mirror)));
}

/* The texels for the piece that is `x` pixels into row `y` of a blit. */
INKI_V128_STEP inki_v128 v_texels(const inki_blit *blit, ptrdiff_t x, ptrdiff_t y, int size)
{
    ptrdiff_t mirrored = -(ptrdiff_t)blit->mirror;
    ptrdiff_t from = (x ^ mirrored) + (mirrored & (blit->width - size + 1));
    return v_shuffle(v_load_piece(blit->src + y * blit->src_stride + from, size),
                     v_piece_order(size, blit->mirror));
}

/* Sixteen pixels as words, or as four planes of bytes. */
typedef struct inki_v128x4 {
    inki_v128 part[4];
} inki_v128x4;

INKI_V128_STEP inki_v128x4 v_words_of_planes(inki_v128x4 planes)
{
    inki_v128 low = v_zip_low8(planes.part[0], planes.part[1]);
    inki_v128 low_rest = v_zip_low8(planes.part[2], planes.part[3]);
    inki_v128 high = v_zip_high8(planes.part[0], planes.part[1]);
    inki_v128 high_rest = v_zip_high8(planes.part[2], planes.part[3]);
    return (inki_v128x4){{v_zip_low16(low, low_rest), v_zip_high16(low, low_rest),
                          v_zip_low16(high, high_rest), v_zip_high16(high, high_rest)}};
}

/* Sixteen words, each below 256, as bytes. */
INKI_V128_STEP inki_v128 v_bytes_of_words(inki_v128x4 words)
{
    return v_narrow16(v_narrow32(words.part[0], words.part[1]),
                      v_narrow32(words.part[2], words.part[3]));
}

/* Four words over a target's, where their alpha is 255 and not 0. */
INKI_V128_STEP inki_v128 v_words_over(const uint8_t *dst, inki_v128 words)
{
    return v_select(v_sign32(words), words, v_load(dst));
}

#endif

#endif
