/* 128-bit kernels that turn indices, or bits, into 32-bit pixels. */
#include "kernels/v128/v128.h"

#if defined(INKI_V128)

/* The finished pixels of a piece of `size` texels. Its colours are looked up plane by plane, in
 * tables of 16 * `sixteens` entries, or where that is 0 are loaded one by one. */
INKI_V128_STEP inki_v128x4 words_of_piece(const inki_blit *blit, ptrdiff_t x, ptrdiff_t y, int size,
                                          ptrdiff_t sixteens, bool keyed, inki_v128 *seen)
{
    const inki_colors *colors = blit->table;
    inki_v128x4 words;
    if (sixteens) {
        inki_v128 texels = v_texels(blit, x, y, size);
        *seen = v_or(*seen, texels);
        for (int n = 0; n < 4; n++) {
            words.part[n] = v_look_up(colors->planes[n], texels, sixteens);
        }
        words = v_words_of_planes(words);
    }
    for (ptrdiff_t n = 0; n < size / 4 && !sixteens; n++) {
        ptrdiff_t step = blit->mirror ? -1 : 1;
        const uint8_t *src = blit->src + y * blit->src_stride +
                             (blit->mirror ? blit->width - 1 : 0) + (x + 4 * n) * step;
        words.part[n] = v_of_words(colors->words[src[0]], colors->words[src[step]],
                                   colors->words[src[2 * step]], colors->words[src[3 * step]]);
    }
    for (ptrdiff_t n = 0; n < size / 4 && keyed; n++) {
        words.part[n] =
            v_words_over(blit->dst + y * blit->dst_stride + 4 * x + 16 * n, words.part[n]);
    }
    return words;
}

INKI_V128_STEP void store_words_of_piece(uint8_t *dst, inki_v128x4 words, int size)
{
    for (ptrdiff_t n = 0; n < size / 4; n++) {
        v_store(dst + 16 * n, words.part[n]);
    }
}

/* The end of each row is worked out first: a load would stall on the stores that it overlaps.
 * Returns the bits of all the texels that were looked up in planes. */
INKI_V128_STEP inki_v128 walk_word_rows(inki_blit blit, int size, ptrdiff_t sixteens, bool keyed)
{
    inki_v128 seen = v_all8(0);
    ptrdiff_t last = blit.width - size;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        inki_v128x4 end = words_of_piece(&blit, last, y, size, sixteens, keyed, &seen);
        for (ptrdiff_t x = 0; x < last; x += size) {
            store_words_of_piece(dst + 4 * x,
                                 words_of_piece(&blit, x, y, size, sixteens, keyed, &seen), size);
        }
        store_words_of_piece(dst + 4 * last, end, size);
    }
    return seen;
}

INKI_V128_STEP void walk_word_blit(inki_blit blit, bool keyed)
{
    if (blit.width >= 16 && blit.last_index < 16) {
        walk_word_rows(blit, 16, 1, keyed);
    } else if (blit.width >= 8 && blit.last_index < 16) {
        walk_word_rows(blit, 8, 1, keyed);
    } else if (blit.width >= 16 && blit.last_index < 32) {
        walk_word_rows(blit, 16, 2, keyed);
    } else if (blit.width >= 16 && blit.last_index / V_LOOK_UP_MOST == 0) {
        walk_word_rows(blit, 16, blit.last_index / 16 + 1, keyed);
    } else if (blit.width >= 16 && !blit.mirror) {
        walk_word_rows(blit, 16, 0, keyed);
    } else {
        walk_word_rows(blit, 4, 0, keyed);
    }
}

INKI_V128 static void expand_v128(const inki_blit *blit)
{
    blit->width < 4 ? inki_expand_portable(blit) : walk_word_blit(*blit, true);
}

/* Presenting tries its guess, and starts again if some texel was higher. */
INKI_V128 INKI_APART static bool look_up_by_guess(inki_blit blit)
{
    blit.mirror = false;
    inki_v128 seen =
        blit.guess < 16 ? walk_word_rows(blit, 16, 1, false) : walk_word_rows(blit, 16, 2, false);
    return !v_any(v_and_not(seen, v_all8(blit.guess)));
}

INKI_V128 static void lookup_v128(const inki_blit *blit)
{
    if (!(blit->guess && blit->width >= 16 && !blit->mirror && look_up_by_guess(*blit))) {
        blit->width < 4 ? inki_lookup_portable(blit) : walk_word_blit(*blit, false);
    }
}

/* Each word tests its own bit of the cell's byte. */
INKI_V128 static void paint_bits_v128(const inki_bit_run *given)
{
    inki_bit_run run = *given;
    const inki_v128 places[2] = {v_of_words(128, 64, 32, 16), v_of_words(8, 4, 2, 1)};
    for (ptrdiff_t cell = 0; cell < run.cells; cell++) {
        inki_v128 ink = v_all32(run.ink[cell]);
        inki_v128 change = v_xor(ink, v_all32(run.paper[cell]));
        for (ptrdiff_t y = 0; y < run.height; y++) {
            inki_v128 bits = v_all32(run.bits[y * run.bits_stride + cell]);
            for (ptrdiff_t half = 0; half < 2; half++) {
                inki_v128 is_paper = v_equal32(v_and(bits, places[half]), v_all8(0));
                v_store(run.dst + y * run.dst_stride + 32 * cell + 16 * half,
                        v_xor(ink, v_and(change, is_paper)));
            }
        }
    }
}

INKI_V128 static bool pack_mask_v128(uint8_t *bits, const uint8_t *mask, int32_t cells)
{
    inki_v128 seen = v_all8(0);
    ptrdiff_t cell = 0;
    for (; cell + 2 <= cells; cell += 2) {
        inki_v128 bytes = v_load(mask + 8 * cell);
        uint16_t pair =
            (uint16_t)v_top_bits8(v_left32(v_shuffle(bytes, v_piece_order(8, true)), 7));
        memcpy(bits + cell, &pair, sizeof pair);
        seen = v_or(seen, bytes);
    }
    bool exempt = v_any(v_and(seen, v_all8(INK_MASK_EXEMPT)));
    return (cell < cells && inki_pack_mask_portable(bits + cell, mask + 8 * cell, 1)) || exempt;
}

INKI_V128 static void fill_v128(uint8_t *dst, uint32_t word, int32_t count)
{
    ptrdiff_t x = 0;
    for (; x + 8 <= count; x += 8) {
        v_store(dst + 4 * x, v_all32(word));
        v_store(dst + 4 * x + 16, v_all32(word));
    }
    inki_fill_loop(dst + 4 * x, word, count & 7);
}

/* Four words make `scale` registers, each one shuffle of them. */
INKI_V128_STEP void widen_fours(uint8_t *dst, const uint8_t *src, ptrdiff_t count, ptrdiff_t scale)
{
    for (ptrdiff_t x = 0; x + 4 <= count; x += 4) {
        inki_v128 words = v_load(src + 4 * x);
        for (ptrdiff_t n = 0; n < scale; n++) {
            inki_v128 starts = v_of_words((uint32_t)(4 * n / scale) * 0x04040404,
                                          (uint32_t)((4 * n + 1) / scale) * 0x04040404,
                                          (uint32_t)((4 * n + 2) / scale) * 0x04040404,
                                          (uint32_t)((4 * n + 3) / scale) * 0x04040404);
            v_store(dst + 4 * x * scale + 16 * n,
                    v_shuffle(words, v_add8(starts, v_all32(0x03020100))));
        }
    }
}

/* From four times up, each word fills whole registers, of which the last overlaps the others. */
INKI_V128 static void widen_v128(uint8_t *dst, const uint8_t *src, int32_t count, int32_t scale)
{
    ptrdiff_t done = scale == 2 || scale == 3 ? count & ~3 : 0;
    scale == 2 ? widen_fours(dst, src, done, 2) : widen_fours(dst, src, done, 3);
    for (; scale >= 4 && done < count; done++) {
        inki_v128 words = v_all32(inki_load_word(src + 4 * done));
        for (ptrdiff_t at = 0; at + 4 < scale; at += 4) {
            v_store(dst + 4 * (done * scale + at), words);
        }
        v_store(dst + 4 * (done * scale + scale - 4), words);
    }
    inki_widen_portable(dst + 4 * done * scale, src + 4 * done, count - (int32_t)done, scale);
}

void inki_v128_expand(inki_kernels *kernels)
{
    kernels->expand = expand_v128;
    kernels->lookup = lookup_v128;
    kernels->paint_bits = paint_bits_v128;
    kernels->pack_mask = pack_mask_v128;
    kernels->widen = widen_v128;
    kernels->fill = fill_v128;
}

#endif
