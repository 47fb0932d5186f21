/* What the checks of both machines share: the picture as a machine sees it, and the report. */
#ifndef INKI_REPORT_H
#define INKI_REPORT_H

#include <inkblit/check.h>

#include "objects/objects.h"

enum {
    INKI_ART_CLEAR = 0x1000000, /* in place of 0xRRGGBB: a pixel less than half opaque */
    INKI_ART_MOST_SIDE = 2048,  /* a picture far too large is examined only this far */
    INKI_OFFENCE_COLORS = 16,
    INKI_PATCH_PIXELS = 256
};

/* What the marked-up picture shows at a pixel. */
enum { INKI_MARK_LEGAL, INKI_MARK_OFFENCE, INKI_MARK_SURPLUS, INKI_MARK_TILE };

/* The machine's pixels within a picture, which may be enlarged or have a border. */
typedef struct inki_art {
    const ink_surface *picture;
    int32_t left, top; /* of the first, in the picture's pixels */
    int32_t zoom;
    int32_t width, height;
} inki_art;

/* The colours of a cell or an area, commonest first. */
typedef struct inki_patch {
    ink_rect area;
    int32_t count;
    uint32_t colors[INKI_PATCH_PIXELS];
    int32_t uses[INKI_PATCH_PIXELS];
} inki_patch;

typedef struct inki_finding {
    ink_offence offence; /* its pointers are set once the list has stopped growing */
    ink_rgba colors[INKI_OFFENCE_COLORS];
    char message[112];
} inki_finding;

struct ink_report {
    inki_finding *findings;
    size_t count, capacity;
    bool out_of_memory; /* adding needs no checks: ink_check reports this */
    inki_art art;       /* its picture is gone once ink_check has returned */
    uint8_t *marks;     /* an INKI_MARK_ for each of the art's pixels */
    ink_rect screen;    /* the part of an oversized picture that would show */
    int32_t tiles;
    ink_zx_screen *zx;
    ink_nes_screen *nes;
    ink_allocator allocator;
};

uint32_t inki_art_color(const inki_art *art, int32_t x, int32_t y);

/* Gathers the colours in as much of `area`, of at most 256 pixels, as the art has. */
void inki_art_patch(const inki_art *art, ink_rect area, inki_patch *patch);

/* Adds an offence over an area of the art, naming some colours. */
INKI_PRINTF(7, 8)
void inki_report_add(ink_report *report, ink_offence_kind kind, ink_rect area, int32_t count,
                     const uint32_t *colors, int32_t color_count, const char *format, ...);

void inki_report_mark(ink_report *report, ink_rect area, uint8_t mark);

/* Marks a patch as an offence, and as surplus its pixels that have none of the `allowed` colours.
 */
void inki_report_mark_patch(ink_report *report, const inki_patch *patch, const uint32_t *allowed,
                            int32_t allowed_count);

/* Each adds its machine's offences, and makes the screen where there are none. */
ink_status inki_check_zx(ink_report *report, const ink_check_options *options);
ink_status inki_check_nes(ink_report *report, const ink_check_options *options);
void inki_check_nes_state(ink_report *report, const ink_check_options *options);

static inline bool inki_has_color(const uint32_t *colors, int32_t count, uint32_t color)
{
    for (int32_t n = 0; n < count; n++) {
        if (colors[n] == color) {
            return true;
        }
    }
    return false;
}

#endif
