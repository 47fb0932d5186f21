/* Portable kernels for 32-bit pixels. */
#include "kernels/loops.h"

void inki_blend_portable(const inki_block *blocks, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        inki_block block = blocks[n];
        inki_blending how = *(const inki_blending *)block.table;
        uint32_t opaque = how.source_is_opaque ? INKI_ALPHA : 0;
        for (ptrdiff_t y = 0; y < block.height; y++) {
            uint8_t *dst = block.dst + y * block.dst_stride;
            const uint8_t *src = block.src + y * block.src_stride;
            for (ptrdiff_t x = 0; x < block.width; x++) {
                uint32_t word = inki_load_word(src + 4 * x) | opaque;
                word = how.swaps_red_and_blue ? inki_swap_red_and_blue(word) : word;
                if (word >= INKI_ALPHA && how.blend == INK_BLEND_OVER) {
                    inki_store_word(dst + 4 * x, word);
                } else if (word >> 24) {
                    inki_blend_word(dst + 4 * x, word, how.blend, how.target_is_opaque);
                }
            }
        }
    }
}

/* A large picture repays a table of the 256 shades. */
INKI_INLINE void ramp_block(inki_block block, inki_ramping how, const uint32_t *shades)
{
    for (ptrdiff_t y = 0; y < block.height; y++) {
        uint8_t *dst = block.dst + y * block.dst_stride;
        const uint8_t *src = block.src + y * block.src_stride;
        for (ptrdiff_t x = 0; x < block.width; x++) {
            uint32_t alpha = src[2 * x + 1];
            if (alpha == 0) {
                continue;
            }
            alpha = how.opacity == 255 ? alpha : inki_mul(alpha, how.opacity);
            uint32_t shade =
                shades ? shades[src[2 * x]] : inki_mix_words(how.dark, how.bright, src[2 * x]);
            if (alpha == 255) {
                inki_store_word(dst + 4 * x, shade | INKI_ALPHA);
            } else {
                inki_blend_word(dst + 4 * x, (shade & ~INKI_ALPHA) | alpha << 24, INK_BLEND_OVER,
                                how.target_is_opaque);
            }
        }
    }
}

void inki_ramp_portable(const inki_block *blocks, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        inki_ramping how = *(const inki_ramping *)blocks[n].table;
        if ((int64_t)blocks[n].width * blocks[n].height < 512) {
            ramp_block(blocks[n], how, NULL);
            continue;
        }
        uint32_t shades[256];
        for (uint32_t grey = 0; grey < 256; grey++) {
            shades[grey] = inki_mix_words(how.dark, how.bright, grey);
        }
        ramp_block(blocks[n], how, shades);
    }
}

static void shade_portable(uint8_t *dst, const uint8_t *src, int32_t count,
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
        /* The multiplication gathers each byte's lowest bit into the top byte, first on the left.
         */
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

void inki_portable_color(inki_kernels *kernels)
{
    kernels->blend = inki_blend_portable;
    kernels->ramp = inki_ramp_portable;
    kernels->shade = shade_portable;
    kernels->paint_bits = inki_paint_bits_portable;
    kernels->pack_mask = inki_pack_mask_portable;
    kernels->widen = inki_widen_portable;
    kernels->fill = fill_portable;
}
