/* Checking whether a machine can show a picture, and finding the bytes that would show it. */
#ifndef INKBLIT_CHECK_H
#define INKBLIT_CHECK_H

#include <inkblit/nes.h>
#include <inkblit/pack.h>
#include <inkblit/zx.h>

INK_BEGIN_DECLS

/* Later releases may add kinds. */
typedef enum ink_offence_kind {
    INK_OFFENCE_SIZE,        /* the picture is larger than the screen */
    INK_OFFENCE_COLOR,       /* a colour is none of the Spectrum's, at any level; or none of those
                                in the sub-palettes that were given */
    INK_OFFENCE_CELL_COLORS, /* a Spectrum cell has a third colour */
    INK_OFFENCE_BRIGHT,      /* a Spectrum cell has one bright colour and one normal */
    INK_OFFENCE_AREA_COLORS, /* a tile, a sprite or a NES area of 16x16 has more colours than a
                                sub-palette */
    INK_OFFENCE_SUBPALETTES, /* no way was found to share out the sub-palettes, and this area is
                                left out by the nearest miss */
    INK_OFFENCE_TILES,       /* the picture needs too many tiles */
    INK_OFFENCE_SPRITES,     /* some lines or a frame have more sprites than the console shows */
    INK_OFFENCE_STRAY /* a pixel differs from the border, or from the rest of an enlarged one */
} ink_offence_kind;

/* Owned by its report. Later releases may add fields, so never copy one or make an array. */
typedef struct ink_offence {
    ink_offence_kind kind;
    int32_t count;          /* of the colours, tiles or sprites found */
    ink_rect area;          /* in the picture's pixels */
    const ink_rgba *colors; /* those at fault, commonest first: at most 16 */
    size_t color_count;
    const char *message; /* for a person; it leaves out the position and the colours */
    size_t alike; /* on the first of the offences that have one cause, such as one wrong colour,
                     how many they are; 0 on the others */
} ink_offence;

/* Give `picture`, or for the NES `state`.
 *
 * A picture is judged by its RGB values, whichever levels or master palette they come from. Pixels
 * that are less than half opaque are black on the Spectrum, and take value 0 on a console.
 *
 * Without `pack`, a picture for the Spectrum or the NES is one screen. A small one sits at the top
 * left. A whole one may be enlarged by a whole number, a Spectrum's may have a border, and a NES's
 * may lack its top and bottom eight lines. Any other picture is a map of any size. */
typedef struct ink_check_options {
    size_t size;
    const ink_surface *picture;
    const ink_nes_state *state; /* all but its sprites is legal by construction */
    const ink_palette *palette; /* the machine's numbered colours as the picture is likely to have
                                   them. Default: the library's */
    ink_machine machine;
    ink_zx_layout layout; /* gives the size of the Spectrum's cells */
    int32_t max_tiles;    /* default: the console's usual limit */
    int32_t reserved;     /* leave it 0 */
    const ink_allocator *allocator;
    ink_error *error;
    const ink_pack_options *pack; /* judge the picture as ink_pack would with these, and at any
                                     size. Their machine, allocator and error are not used */
} ink_check_options;
#define INK_CHECK(...) INK_OPTIONS(ink_check_options, __VA_ARGS__)

typedef struct ink_report ink_report;

/* An illegal picture is no failure: it gives a report with offences. The caller destroys it. */
INK_API ink_status ink_check(ink_report **report, const ink_check_options *options);
INK_API void ink_report_destroy(ink_report *report);

/* The offences, strays first and then from the top left; a legal picture has none. Past the last
 * comes NULL. */
INK_API size_t ink_report_count(const ink_report *report);
INK_API const ink_offence *ink_report_offence(const ink_report *report, size_t index);

/* The different tiles in a picture or state; 0 where a picture's colours did not fit. */
INK_API int32_t ink_report_tiles(const ink_report *report);

/* The screen that shows a legal picture of one, owned by the report; otherwise NULL. A NES screen
 * has one nametable, 4096 bytes of CHR and 16 of palette. Its colours are the nearest in the
 * options' palette that keep different ones apart, and never 0x0D. */
INK_API const ink_zx_screen *ink_report_zx(const ink_report *report);
INK_API const ink_nes_screen *ink_report_nes(const ink_report *report);

/* Marks up the picture that was checked, which the canvas already shows from 0, 0 at `scale` times
 * its size: what is legal is dimmed, each offence is outlined, and the pixels of its surplus
 * colours are dotted. Use a 32-bit canvas and a scale of 3 or more. */
INK_API void ink_draw_report(ink_canvas *canvas, const ink_report *report, int32_t scale);

INK_END_DECLS

#endif
