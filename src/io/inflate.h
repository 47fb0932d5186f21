/* Decompressing to a size that is known, and checked, beforehand. */
#ifndef INKI_IO_INFLATE_H
#define INKI_IO_INFLATE_H

#include "io/input.h"

typedef enum inki_compression {
    INKI_DEFLATE, /* in a zlib or a gzip wrapper */
    INKI_ZSTD
} inki_compression;

/* No deflate stream grows by more than this: check a claimed size before allocating it. */
#define INKI_DEFLATE_MAX_RATIO 1032

/* Fills exactly `size` bytes of `out`; more or less is an error. `what` starts the message, with
 * its place: "line 12: the data of layer Ground". */
ink_status inki_inflate(const inki_input *input, const char *what, inki_compression compression,
                        const uint8_t *packed, size_t packed_length, void *out, size_t size);

#endif
