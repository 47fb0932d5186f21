/* A report, as the checks of every machine fill it in. */
#ifndef INKI_REPORT_H
#define INKI_REPORT_H

#include <inkblit/check.h>

#include "machines/art.h"

enum { INKI_OFFENCE_COLORS = 16 };

/* What the marked-up picture shows at a pixel. */
enum { INKI_MARK_LEGAL, INKI_MARK_OFFENCE, INKI_MARK_SURPLUS, INKI_MARK_TILE };

typedef struct inki_finding {
    ink_offence offence; /* its pointers are set once the list has stopped growing */
    ink_rgba colors[INKI_OFFENCE_COLORS];
    uint32_t cause;
    char message[124];
} inki_finding;

struct ink_report {
    inki_finding *findings;
    size_t count, capacity;
    bool out_of_memory; /* adding needs no checks: ink_check reports this */
    inki_art art;       /* its picture is gone once ink_check has returned */
    uint8_t *marks;     /* an INKI_MARK_ for each of the art's pixels; NULL if none are wanted */
    ink_rect screen;    /* the part of an oversized picture that would show */
    int32_t tiles;
    ink_zx_screen *zx;
    ink_nes_screen *nes;
    ink_allocator allocator;
};

/* An offence on its way into a report. */
typedef struct inki_fault {
    ink_offence_kind kind;
    ink_rect area; /* of the art; for a stray pixel, of the picture */
    int32_t count;
    const uint32_t *colors;
    int32_t color_count;
    uint32_t cause; /* such as the colour to blame. Those of one kind and cause are grouped */
} inki_fault;

/* The cause where too many colours are at fault to blame one. */
#define INKI_MANY_CAUSES UINT32_MAX

INKI_PRINTF(3, 4)
void inki_report_add(ink_report *report, inki_fault fault, const char *format, ...);

void inki_report_mark(ink_report *report, ink_rect area, uint8_t mark);

/* Marks a patch as an offence, and as surplus its pixels that have none of the `allowed`
 * colours. */
void inki_report_mark_patch(ink_report *report, const inki_patch *patch, const uint32_t *allowed,
                            int32_t allowed_count);

/* Groups the offences and makes them fit to hand out. */
void inki_report_finish(ink_report *report);

#endif
