/* Portable kernels for 32-bit pixels. */
#include "kernels/loops.h"

enum { BLEND_RUN = 64 };

/* mix() byte by byte in 16 bits, which every vector unit can multiply. */
INKI_INLINE void mix_run(uint8_t *restrict dst, const uint32_t *restrict words, ptrdiff_t count)
{
    uint8_t colors[4 * BLEND_RUN];
    uint8_t coverage[4 * BLEND_RUN];
    for (ptrdiff_t x = 0; x < count; x++) {
        uint32_t alpha = words[x] >> 24 | words[x] >> 24 << 8;
        inki_store_word(coverage + 4 * x, alpha | alpha << 16 | (alpha ? INKI_ALPHA : 0));
        inki_store_word(colors + 4 * x, words[x] | INKI_ALPHA);
    }
    for (ptrdiff_t at = 0; at < 4 * count; at++) {
        uint16_t sum =
            (uint16_t)(dst[at] * (uint8_t)~coverage[at] + colors[at] * coverage[at] + 128);
        dst[at] = (uint8_t)((uint16_t)(sum + (sum >> 8)) >> 8);
    }
}

/* A blend mode's result for a run of words, with their own alpha. */
static void combine_run(uint32_t *restrict combined, const uint8_t *restrict dst,
                        const uint32_t *restrict words, ink_blend blend, ptrdiff_t count)
{
    uint8_t bytes[4 * BLEND_RUN];
    for (ptrdiff_t x = 0; x < count; x++) {
        inki_store_word(bytes + 4 * x, words[x]);
    }
    for (ptrdiff_t at = 0; blend == INK_BLEND_ADD && at < 4 * count; at++) {
        uint8_t room = (uint8_t)(255 - dst[at]);
        bytes[at] = (uint8_t)(dst[at] + INKI_MIN(bytes[at], room));
    }
    for (ptrdiff_t at = 0; blend == INK_BLEND_SUBTRACT && at < 4 * count; at++) {
        bytes[at] = (uint8_t)(dst[at] - INKI_MIN(bytes[at], dst[at]));
    }
    for (ptrdiff_t at = 0; blend == INK_BLEND_MULTIPLY && at < 4 * count; at++) {
        uint16_t product = (uint16_t)(dst[at] * bytes[at] + 128);
        bytes[at] = (uint8_t)((uint16_t)(product + (product >> 8)) >> 8);
    }
    for (ptrdiff_t x = 0; x < count; x++) {
        combined[x] = (inki_load_word(bytes + 4 * x) & ~INKI_ALPHA) | (words[x] & INKI_ALPHA);
    }
}

void inki_blend_words(uint8_t *dst, const uint32_t *words, ptrdiff_t count, ink_blend blend)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        inki_blend_word(dst + 4 * x, words[x], blend, false);
    }
}

/* Step 8 for up to a run of words. */
static void blend_run(uint8_t *dst, const uint32_t *words, ptrdiff_t count, ink_blend blend,
                      bool target_is_opaque)
{
    uint32_t any = 0;
    uint32_t all = ~0U;
    uint32_t all_under = ~0U;
    for (ptrdiff_t x = 0; x < count; x++) {
        any |= words[x];
        all &= words[x];
    }
    for (ptrdiff_t x = 0; !target_is_opaque && x < count; x++) {
        all_under &= inki_load_word(dst + 4 * x);
    }
    bool over = blend == INK_BLEND_OVER;
    if (over && all >= INKI_ALPHA) {
        for (ptrdiff_t x = 0; x < count; x++) {
            inki_store_word(dst + 4 * x, words[x]);
        }
    } else if (any >> 24 && all_under >= INKI_ALPHA) {
        uint32_t combined[BLEND_RUN];
        if (!over) {
            combine_run(combined, dst, words, blend, count);
        }
        mix_run(dst, over ? words : combined, count);
    } else if (any >> 24) {
        for (ptrdiff_t x = 0; x < count; x++) {
            inki_blend_word(dst + 4 * x, words[x], blend, target_is_opaque);
        }
    }
}

INKI_INLINE void blend_pixels(uint8_t *dst, const uint8_t *src, ptrdiff_t count, inki_blending how,
                              bool mirror)
{
    uint32_t words[BLEND_RUN];
    uint32_t opaque = how.source_is_opaque ? INKI_ALPHA : 0;
    for (ptrdiff_t x = 0; mirror && x < count; x++) {
        words[x] = inki_load_word(src + 4 * (count - 1 - x)) | opaque;
    }
    for (ptrdiff_t x = 0; !mirror && x < count; x++) {
        words[x] = inki_load_word(src + 4 * x) | opaque;
    }
    for (ptrdiff_t x = 0; how.swaps_red_and_blue && x < count; x++) {
        words[x] = inki_swap_red_and_blue(words[x]);
    }
    blend_run(dst, words, count, how.blend, how.target_is_opaque);
}

void inki_blend_portable(const inki_blit *given)
{
    inki_blit blit = *given;
    inki_blending how = *(const inki_blending *)blit.table;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t x = 0; x < blit.width; x += BLEND_RUN) {
            ptrdiff_t count = INKI_MIN(blit.width - x, BLEND_RUN);
            blend_pixels(dst + 4 * x, src + 4 * (blit.mirror ? blit.width - count - x : x), count,
                         how, blit.mirror);
        }
    }
}

/* `shades` has no alpha, and is NULL for a picture too small to repay it. */
INKI_INLINE void ramp_pixels(uint8_t *dst, const uint8_t *src, ptrdiff_t count, inki_ramping how,
                             const uint32_t *shades)
{
    uint32_t words[BLEND_RUN];
    uint8_t any = 0;
    for (ptrdiff_t x = 0; x < count; x++) {
        any |= src[2 * x + 1];
    }
    if (!any) {
        return;
    }
    for (ptrdiff_t x = 0; x < count; x++) {
        words[x] = shades ? shades[src[2 * x]]
                          : inki_mix_words(how.dark, how.bright, src[2 * x]) & ~INKI_ALPHA;
    }
    for (ptrdiff_t x = 0; x < count; x++) {
        uint16_t sum = (uint16_t)(src[2 * x + 1] * how.opacity + 128);
        words[x] |= (uint32_t)((uint16_t)(sum + (sum >> 8)) >> 8) << 24;
    }
    blend_run(dst, words, count, INK_BLEND_OVER, how.target_is_opaque);
}

void inki_ramp_portable(const inki_blit *given)
{
    inki_blit blit = *given;
    inki_ramping how = *(const inki_ramping *)blit.table;
    uint32_t shades[256];
    bool large = (int64_t)blit.width * blit.height >= 512;
    for (uint32_t grey = 0; large && grey < 256; grey++) {
        shades[grey] = inki_mix_words(how.dark, how.bright, grey) & ~INKI_ALPHA;
    }
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t x = 0; x < blit.width; x += BLEND_RUN) {
            ramp_pixels(dst + 4 * x, src + 2 * x, INKI_MIN(blit.width - x, BLEND_RUN), how,
                        large ? shades : NULL);
        }
    }
}

void inki_shade_portable(uint8_t *dst, const uint8_t *src, int32_t count,
                         const inki_shading *shading)
{
    inki_shade_loop(dst, src, count, shading);
}

void inki_paint_bits_portable(const inki_bit_run *run)
{
    /* For each four bits, all ones in the words that are ink. */
#define INK_WORDS(n)                                                                               \
    {                                                                                              \
        0U - ((n) >> 3 & 1), 0U - ((n) >> 2 & 1), 0U - ((n) >> 1 & 1), 0U - ((n) >> 0 & 1)         \
    }
    static const uint32_t ink_words[16][4] = {
        INK_WORDS(0),  INK_WORDS(1),  INK_WORDS(2),  INK_WORDS(3), INK_WORDS(4),  INK_WORDS(5),
        INK_WORDS(6),  INK_WORDS(7),  INK_WORDS(8),  INK_WORDS(9), INK_WORDS(10), INK_WORDS(11),
        INK_WORDS(12), INK_WORDS(13), INK_WORDS(14), INK_WORDS(15)};
#undef INK_WORDS
    inki_bit_run own = *run;
    for (ptrdiff_t cell = 0; cell < own.cells; cell++) {
        uint32_t paper = own.paper[cell];
        uint32_t change = own.ink[cell] ^ paper;
        for (ptrdiff_t y = 0; y < own.height; y++) {
            uint8_t *dst = own.dst + y * own.dst_stride + 32 * cell;
            unsigned bits = own.bits[y * own.bits_stride + cell];
            for (ptrdiff_t x = 0; x < 4; x++) {
                inki_store_word(dst + 4 * x, paper ^ (change & ink_words[bits >> 4][x]));
            }
            for (ptrdiff_t x = 0; x < 4; x++) {
                inki_store_word(dst + 16 + 4 * x, paper ^ (change & ink_words[bits & 15][x]));
            }
        }
    }
}

bool inki_pack_mask_portable(uint8_t *bits, const uint8_t *mask, int32_t cells)
{
    const uint64_t each_byte = 0x0101010101010101U;
    uint64_t seen = 0;
    for (ptrdiff_t cell = 0; cell < cells; cell++) {
        uint64_t eight =
            inki_load_word(mask + 8 * cell) | (uint64_t)inki_load_word(mask + 8 * cell + 4) << 32;
        /* The multiplication gathers each byte's lowest bit into the top byte, first on the
         * left. */
        bits[cell] = (uint8_t)((eight & each_byte * INK_MASK_INK) * 0x8040201008040201U >> 56);
        seen |= eight;
    }
    return seen & each_byte * INK_MASK_EXEMPT;
}

static void fill_portable(uint8_t *dst, uint32_t word, int32_t count)
{
    inki_fill_loop(dst, word, count);
}

INKI_INLINE void widen_by(uint8_t *restrict dst, const uint8_t *restrict src, int32_t count,
                          int32_t scale)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        inki_fill_loop(dst + 4 * x * scale, inki_load_word(src + 4 * x), scale);
    }
}

void inki_widen_portable(uint8_t *dst, const uint8_t *src, int32_t count, int32_t scale)
{
    if (scale == 2) {
        widen_by(dst, src, count, 2);
    } else if (scale == 3) {
        widen_by(dst, src, count, 3);
    } else if (scale == 4) {
        widen_by(dst, src, count, 4);
    } else {
        widen_by(dst, src, count, scale);
    }
}

/* Sixteen bytes at a time in 16 bits, which compilers vectorise well. */
void inki_mix_portable(uint8_t *dst, const uint8_t *words, const uint8_t *others, int32_t count,
                       inki_mix_weights how)
{
    uint8_t weights[16];
    uint8_t other[16];
    inki_fill_loop(weights, how.weights, 4);
    inki_fill_loop(other, how.other, 4);
    for (size_t at = 0; at < 4 * (size_t)count; at += 16) {
        bool is_whole = at + 16 <= 4 * (size_t)count;
        size_t rest = 4 * (size_t)count - at;
        uint8_t bytes[16] = {0};
        is_whole ? memcpy(bytes, words + at, 16) : memcpy(bytes, words + at, rest);
        if (others) {
            is_whole ? memcpy(other, others + at, 16) : memcpy(other, others + at, rest);
        }
        for (size_t n = 0; n < 16; n++) {
            uint16_t sum =
                (uint16_t)(bytes[n] * (uint8_t)~weights[n] + other[n] * weights[n] + 128);
            bytes[n] = (uint8_t)((uint16_t)(sum + (sum >> 8)) >> 8);
        }
        is_whole ? memcpy(dst + at, bytes, 16) : memcpy(dst + at, bytes, rest);
    }
}

void inki_portable_color(inki_kernels *kernels)
{
    kernels->blend = inki_blend_portable;
    kernels->ramp = inki_ramp_portable;
    kernels->shade = inki_shade_portable;
    kernels->paint_bits = inki_paint_bits_portable;
    kernels->pack_mask = inki_pack_mask_portable;
    kernels->widen = inki_widen_portable;
    kernels->mix = inki_mix_portable;
    kernels->fill = fill_portable;
}
