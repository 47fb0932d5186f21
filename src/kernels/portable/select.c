/* Portable kernels for covers: planes with a byte for each pixel. */
#include "kernels/loops.h"

static void select_bytes_portable(const inki_blit *blit)
{
    inki_select_loop(*blit, 1);
}

static void select_words_portable(const inki_blit *blit)
{
    inki_select_loop(*blit, 4);
}

static void alphas_portable(uint8_t *restrict dst, const uint32_t *restrict words, int32_t count)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        dst[x] = (uint8_t)(inki_load_word(words + x) >> 24);
    }
}

void inki_portable_select(inki_kernels *kernels)
{
    kernels->select_bytes = select_bytes_portable;
    kernels->select_words = select_words_portable;
    kernels->alphas = alphas_portable;
}
