/* The numbers of the BMP format. */
#ifndef INKI_IO_BMP_H
#define INKI_IO_BMP_H

#include <stddef.h>

enum { BMP_SIGNATURE = 'B' | 'M' << 8 };

/* Each header's length in bytes. */
enum {
    BMP_FILE_HEADER = 14,
    BMP_CORE_HEADER = 12,
    BMP_INFO_HEADER = 40,
    BMP_V4_HEADER = 108,
    BMP_V5_HEADER = 124
};

/* Compressions. */
enum {
    BMP_PLAIN,
    BMP_RLE8,
    BMP_RLE4,
    BMP_BITFIELDS,
    BMP_JPEG,
    BMP_PNG,
    BMP_ALPHA_BITFIELDS,
    BMP_OS2_RLE24 = 4
};

/* Rows are padded to whole 32-bit words. */
static inline size_t inki_bmp_row_bytes(size_t width, size_t depth)
{
    return (width * depth + 31) / 32 * 4;
}

#endif
