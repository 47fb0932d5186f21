/* Reading text as people save it: with or without a BOM, and with LF, CRLF or CR. */
#ifndef INKI_IO_LINES_H
#define INKI_IO_LINES_H

#include "io/input.h"

/* Characters inside a file; not terminated. */
typedef struct inki_text {
    const char *at;
    size_t length;
} inki_text;

typedef struct inki_lines {
    inki_text rest;
    size_t number; /* of the line last read, from 1 */
} inki_lines;

/* The bytes as text, after any UTF-8 BOM. */
inki_text inki_text_of(const uint8_t *data, size_t length);

/* Starts reading lines. UTF-16 is refused with a message that says so. */
ink_status inki_lines_open(inki_lines *lines, const inki_input *input);

/* The next line that is not blank, trimmed. False at the end. */
bool inki_next_line(inki_lines *lines, inki_text *line);

/* Without white space at either end. */
inki_text inki_trim(inki_text text);

/* If `text` starts with `prefix`, in any letter case, removes it and gives true. */
bool inki_take_prefix(inki_text *text, const char *prefix);

/* Removes and gives the next word, after any white space and `separators`. Empty at the end. */
inki_text inki_take_word(inki_text *text, const char *separators);

/* Reads all of `word` as digits in base 10 or 16. False if it is not that, or passes 32 bits. */
bool inki_parse_number(inki_text word, uint32_t base, uint32_t *value);

/* The two arguments that quote the start of some text in a message with "%.*s". */
#define INKI_QUOTE(text) (int)INKI_MIN((text).length, 40), (text).at

#endif
