/* What is inside a Spectrum screen, and where each layout keeps its attributes. */
#ifndef INKI_ZX_SCREEN_H
#define INKI_ZX_SCREEN_H

#include <inkblit/zx.h>

#include "objects/objects.h"

enum {
    INKI_ZX_COLUMNS = 32,
    INKI_ZX_ULAPLUS_BYTES = 64,
    INKI_ZX_MAX_BYTES = 2 * INK_ZX_BITMAP_BYTES + INKI_ZX_ULAPLUS_BYTES,
    INKI_ZX_TAPE_BYTES = INK_ZX_SCREEN_BYTES + 25, /* with a header, and two blocks' framing */
    INKI_ZX_FLASH = 0x80,
    INKI_ZX_BLACK_ON_WHITE = 0x38
};

/* A screen's bytes, wherever they live. */
typedef struct inki_zx_picture {
    const uint8_t *bytes;
    ink_zx_layout layout;
    bool ulaplus;
} inki_zx_picture;

struct ink_zx_screen {
    inki_zx_picture picture; /* inside `file` */
    ink_zx_format format;
    uint8_t *file; /* as it was read, so that saving can keep its header or its other blocks */
    size_t file_length;
    uint8_t checksum_fault; /* of its tape block as it was read: saving does not hide damage */
    ink_allocator allocator;
};

static inline int32_t inki_zx_cell_height(ink_zx_layout layout)
{
    if (layout == INK_ZX_LAYOUT_TIMEX || layout == INK_ZX_LAYOUT_8X1) {
        return 1;
    }
    return layout == INK_ZX_LAYOUT_8X2 ? 2 : 8;
}

static inline size_t inki_zx_length(ink_zx_layout layout, bool ulaplus)
{
    int32_t rows = layout == INK_ZX_LAYOUT_BITMAP ? 0 : INK_ZX_HEIGHT / inki_zx_cell_height(layout);
    return (size_t)(INK_ZX_BITMAP_BYTES + rows * INKI_ZX_COLUMNS +
                    (ulaplus ? INKI_ZX_ULAPLUS_BYTES : 0));
}

/* Where the 32 attributes of line `y` start, in any layout that has them. */
static inline int32_t inki_zx_attribute_line(ink_zx_layout layout, int32_t y)
{
    return INK_ZX_BITMAP_BYTES + (layout == INK_ZX_LAYOUT_TIMEX
                                      ? INK_ZX_PIXEL_OFFSET(0, y)
                                      : y / inki_zx_cell_height(layout) * INKI_ZX_COLUMNS);
}

static inline uint8_t inki_zx_attribute(const inki_zx_picture *picture, int32_t column, int32_t y)
{
    return picture->layout == INK_ZX_LAYOUT_BITMAP
               ? INKI_ZX_BLACK_ON_WHITE
               : picture->bytes[inki_zx_attribute_line(picture->layout, y) + column];
}

/* ULAplus spends the FLASH and BRIGHT bits on choosing one of four groups of 16 entries: eight
 * inks, then eight papers. */
static inline uint8_t inki_zx_ink(unsigned attribute, bool ulaplus)
{
    return (uint8_t)((attribute & 7) | (ulaplus ? attribute >> 2 & 0x30 : attribute >> 3 & 8));
}

static inline uint8_t inki_zx_paper(unsigned attribute, bool ulaplus)
{
    return (uint8_t)(ulaplus ? (attribute >> 3 & 7) | 8 | (attribute >> 2 & 0x30)
                             : attribute >> 3 & 15);
}

static inline ink_status inki_zx_check_layout(ink_zx_layout layout, ink_error *error)
{
    if ((unsigned)layout > INK_ZX_LAYOUT_8X2) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "layout is %d, which is no INK_ZX_LAYOUT_",
                         (int)layout);
    }
    return INK_OK;
}

static inline ink_status inki_zx_check_border(ink_color border, ink_error *error)
{
    if (border && border - INK_INDEX(0) > 7) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "border must be from INK_INDEX(0) to INK_INDEX(7)");
    }
    return INK_OK;
}

/* For a call that fills a caller's buffer, or only measures where that is NULL. */
static inline ink_status inki_zx_check_capacity(const void *buffer, size_t capacity, size_t needed,
                                                ink_error *error)
{
    if (buffer && capacity < needed) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "capacity is %zu, but the file needs %zu bytes",
                         capacity, needed);
    }
    return INK_OK;
}

static inline size_t inki_zx_word(const uint8_t *bytes)
{
    return (size_t)(bytes[0] | bytes[1] << 8);
}

/* Finds the screen in the bytes of a file. */
ink_status inki_zx_find(inki_zx_picture *picture, const uint8_t *file, size_t length,
                        ink_zx_format format, ink_error *error);
ink_status inki_zx_find_on_tape(inki_zx_picture *picture, const uint8_t *tape, size_t length,
                                ink_error *error);

/* Writes a picture as a format lays it out, with no header: at most INKI_ZX_MAX_BYTES. */
ink_status inki_zx_translate(uint8_t *file, size_t *length, const inki_zx_picture *picture,
                             ink_zx_format format, ink_error *error);

/* Writes the INKI_ZX_TAPE_BYTES that SAVE "screen" SCREEN$ does. */
void inki_zx_write_tape(uint8_t *tape, const uint8_t *screen);

/* The bits by which the checksum after a screen on a tape is wrong. */
uint8_t inki_zx_checksum_fault(const uint8_t *body);

#endif
