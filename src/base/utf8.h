/* Decoding UTF-8. */
#ifndef INKI_UTF8_H
#define INKI_UTF8_H

#include <stdbool.h>
#include <stdint.h>

enum { INKI_REPLACEMENT_CHARACTER = 0xFFFD, INKI_LAST_CHARACTER = 0x10FFFF };

/* Reads one character of a terminated text and moves past it. What is malformed reads as U+FFFD. */
static inline uint32_t inki_next_character(const char **text)
{
    static const uint32_t least[] = {0x80, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    int more = (bytes[0] >= 0xC2) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> more);
    for (int n = 1; n <= more; n++) {
        if (bytes[n] >> 6 != 2) {
            return INKI_REPLACEMENT_CHARACTER;
        }
        character = character << 6 | (bytes[n] & 0x3FU);
    }
    *text += more;
    bool is_surrogate = character >> 11 == 0xD800 >> 11;
    bool is_valid = bytes[0] < 0xF8 && character >= least[more] &&
                    character <= INKI_LAST_CHARACTER && !is_surrogate;
    return is_valid ? character : INKI_REPLACEMENT_CHARACTER;
}

#endif
