/* Checking whether a machine can show a picture, and finding the bytes that would show it. */
#ifndef INKBLIT_CHECK_H
#define INKBLIT_CHECK_H

#include <inkblit/nes.h>
#include <inkblit/zx.h>

INK_BEGIN_DECLS

typedef enum ink_machine { INK_MACHINE_ZX = 1, INK_MACHINE_NES } ink_machine;

/* Later releases may add kinds. */
typedef enum ink_offence_kind {
    INK_OFFENCE_SIZE,        /* the picture is larger than the screen */
    INK_OFFENCE_COLOR,       /* a cell has a colour that is none of the Spectrum's, at any level */
    INK_OFFENCE_CELL_COLORS, /* a Spectrum cell has a third colour */
    INK_OFFENCE_BRIGHT,      /* a Spectrum cell has one bright colour and one normal */
    INK_OFFENCE_AREA_COLORS, /* a NES area of 16x16 pixels has a fifth colour */
    INK_OFFENCE_SUBPALETTES, /* no four sub-palettes and one backdrop serve every area, and this
                                one is left out by the nearest miss */
    INK_OFFENCE_TILES,       /* a NES picture needs too many tiles */
    INK_OFFENCE_SPRITES      /* a run of lines has more than eight sprites on each */
} ink_offence_kind;

/* Owned by its report. Later releases may add fields, so never copy one or make an array. */
typedef struct ink_offence {
    ink_offence_kind kind;
    int32_t count;          /* of the colours, tiles or sprites found */
    ink_rect area;          /* in the picture's pixels */
    const ink_rgba *colors; /* those at fault, commonest first: at most 16 */
    size_t color_count;
    const char *message; /* for a person; it leaves out the position and the colours */
} ink_offence;

/* Give `picture`, or for the NES `state`.
 *
 * A picture is judged by its RGB values, whichever levels or master palette they come from. Pixels
 * that are less than half opaque are black on the Spectrum, and the backdrop on the NES. A small
 * picture sits at the top left. A whole screen may be enlarged by a whole number, a Spectrum's may
 * have a plain border, and a NES's may lack its top and bottom eight lines. */
typedef struct ink_check_options {
    size_t size;
    const ink_surface *picture;
    const ink_nes_state *state; /* all but its sprites is legal by construction */
    const ink_palette *palette; /* the machine's 16 or 64 colours as the picture is likely to have
                                   them. Default: the library's */
    ink_machine machine;
    ink_zx_layout layout; /* gives the size of the Spectrum's cells */
    int32_t max_tiles;    /* for the NES: 1 to 256, the default */
    int32_t reserved;     /* leave it 0 */
    const ink_allocator *allocator;
    ink_error *error;
} ink_check_options;
#define INK_CHECK(...) INK_OPTIONS(ink_check_options, __VA_ARGS__)

typedef struct ink_report ink_report;

/* An illegal picture is no failure: it gives a report with offences. The caller destroys it. */
INK_API ink_status ink_check(ink_report **report, const ink_check_options *options);
INK_API void ink_report_destroy(ink_report *report);

/* The offences, from the top left; a legal picture has none. Past the last comes NULL. */
INK_API size_t ink_report_count(const ink_report *report);
INK_API const ink_offence *ink_report_offence(const ink_report *report, size_t index);

/* The different tiles in a NES picture or state; 0 where a picture's colours did not fit. */
INK_API int32_t ink_report_tiles(const ink_report *report);

/* The screen that shows a legal picture, owned by the report; otherwise NULL. A NES screen has one
 * nametable, 4096 bytes of CHR and 16 of palette. Its colours are the nearest in the options'
 * palette that keep different ones apart, and never 0x0D. */
INK_API const ink_zx_screen *ink_report_zx(const ink_report *report);
INK_API const ink_nes_screen *ink_report_nes(const ink_report *report);

/* Marks up the picture that was checked, which the canvas already shows from 0, 0 at `scale` times
 * its size: what is legal is dimmed, each offence is outlined, and the pixels of its surplus
 * colours are dotted. Use a 32-bit canvas and a scale of 3 or more. */
INK_API void ink_draw_report(ink_canvas *canvas, const ink_report *report, int32_t scale);

INK_END_DECLS

#endif
