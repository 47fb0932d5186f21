/* Reading binary data without leaving it. A read past the end gives zeros and sets `overrun`, so a
 * parser reads a whole record and checks once. */
#ifndef INKI_IO_BYTES_H
#define INKI_IO_BYTES_H

#include "io/input.h"

typedef struct inki_reader {
    const uint8_t *data; /* the start of the file, so that `at` is an offset for messages */
    size_t at, end;
    bool overrun;
} inki_reader;

static inline inki_reader inki_reader_of(const inki_input *input)
{
    return (inki_reader){.data = input->data, .end = input->length};
}

static inline size_t inki_bytes_left(const inki_reader *reader)
{
    return reader->end - reader->at;
}

/* The next `count` bytes, or NULL. It also serves to skip them. */
static inline const uint8_t *inki_read_bytes(inki_reader *reader, size_t count)
{
    if (count > inki_bytes_left(reader)) {
        reader->at = reader->end;
        reader->overrun = true;
        return NULL;
    }
    reader->at += count;
    return reader->data + reader->at - count;
}

/* A reader of the next `count` bytes alone. If they are not all there, both have overrun. */
static inline inki_reader inki_read_part(inki_reader *reader, size_t count)
{
    size_t start = reader->at;
    inki_read_bytes(reader, count);
    return (inki_reader){reader->data, start, reader->at, reader->overrun};
}

/* A little-endian number of up to four bytes. */
static inline uint32_t inki_little_endian(const uint8_t *bytes, size_t count)
{
    uint32_t value = 0;
    while (count--) {
        value = value << 8 | bytes[count];
    }
    return value;
}

static inline uint32_t inki_read_number(inki_reader *reader, size_t count)
{
    const uint8_t *bytes = inki_read_bytes(reader, count);
    return bytes ? inki_little_endian(bytes, count) : 0;
}

static inline uint8_t inki_read_u8(inki_reader *reader)
{
    return (uint8_t)inki_read_number(reader, 1);
}

static inline uint16_t inki_read_u16(inki_reader *reader)
{
    return (uint16_t)inki_read_number(reader, 2);
}

static inline uint32_t inki_read_u32(inki_reader *reader)
{
    return inki_read_number(reader, 4);
}

static inline int16_t inki_read_i16(inki_reader *reader)
{
    return (int16_t)inki_read_u16(reader);
}

static inline int32_t inki_read_i32(inki_reader *reader)
{
    return (int32_t)inki_read_u32(reader);
}

/* Sample `x` of a row with 1, 2, 4 or 8 bits to each, the leftmost in the top bits. */
static inline uint8_t inki_packed_sample(const uint8_t *row, size_t x, uint32_t bits)
{
    size_t bit = x * bits;
    return (uint8_t)((uint32_t)row[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1));
}

#endif
