/* GIF's LZW. giflib's decoder refuses literals of 9 to 11 bits, which browsers show. */
#include "io/gif.h"

enum { WIDEST_CODE = 12, NO_CODE = GIF_CODES };

static void forget_strings(inki_lzw *lzw)
{
    lzw->width = lzw->literal_bits + 1;
    lzw->next = (1U << lzw->literal_bits) + 2;
    lzw->last = NO_CODE;
}

bool inki_lzw_start(inki_lzw *lzw, inki_reader data)
{
    lzw->literal_bits = inki_read_u8(&data);
    lzw->data = data;
    lzw->block_left = lzw->bits = lzw->bit_count = lzw->waiting = 0;
    if (!lzw->literal_bits || lzw->literal_bits >= WIDEST_CODE) {
        return false;
    }
    forget_strings(lzw);
    return true;
}

/* Codes run on from one block to the next, lowest bit first. NO_CODE after the last block. */
static uint32_t read_code(inki_lzw *lzw)
{
    for (; lzw->bit_count < lzw->width; lzw->bit_count += 8, lzw->block_left--) {
        lzw->block_left = lzw->block_left ? lzw->block_left : inki_read_u8(&lzw->data);
        if (!lzw->block_left) {
            return NO_CODE;
        }
        lzw->bits |= (uint32_t)inki_read_u8(&lzw->data) << lzw->bit_count;
    }
    uint32_t code = lzw->bits & ((1U << lzw->width) - 1);
    lzw->bits >>= lzw->width;
    lzw->bit_count -= lzw->width;
    return code;
}

/* Stacks up the next code's string, last pixel first, and learns the string that it implies. */
static bool expand_code(inki_lzw *lzw)
{
    uint32_t clear = 1U << lzw->literal_bits;
    uint32_t code;
    while ((code = read_code(lzw)) == clear) {
        forget_strings(lzw);
    }
    bool learns = lzw->last != NO_CODE && lzw->next < GIF_CODES;
    if (code == clear + 1 || code >= lzw->next + learns) {
        return false;
    }
    /* A code may be used as it is learnt: it is then the last string and its own first pixel. */
    uint32_t at = code;
    if (code == lzw->next) {
        lzw->stack[lzw->waiting++] = lzw->first_pixel;
        at = lzw->last;
    }
    for (; at > clear; at = lzw->prefix[at]) {
        lzw->stack[lzw->waiting++] = lzw->suffix[at];
    }
    lzw->stack[lzw->waiting++] = lzw->first_pixel = (uint8_t)at;
    if (learns) {
        lzw->prefix[lzw->next] = (uint16_t)lzw->last;
        lzw->suffix[lzw->next++] = lzw->first_pixel;
    }
    lzw->width += lzw->next >> lzw->width && lzw->width < WIDEST_CODE;
    lzw->last = code;
    return at <= UINT8_MAX;
}

bool inki_lzw_read(inki_lzw *lzw, uint8_t *pixels, size_t count)
{
    for (size_t at = 0; at < count;) {
        if (!lzw->waiting && !expand_code(lzw)) {
            return false;
        }
        uint32_t waiting = lzw->waiting;
        while (waiting && at < count) {
            pixels[at++] = lzw->stack[--waiting];
        }
        lzw->waiting = waiting;
    }
    return true;
}
