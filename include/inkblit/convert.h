/* Converting any picture to a palette, a Spectrum screen or a tile console's background.
 *
 *     ink_convert(&indexed, photo, INK_CONVERT(.colors = 16));
 *     ink_convert_zx(&screen, photo, NULL);
 *
 * Art that is already legal keeps every pixel. The same input gives the same bytes, with any
 * number of threads and on any instruction set; a later release may find a better picture. The
 * input is only read, and the caller destroys each result. */
#ifndef INKBLIT_CONVERT_H
#define INKBLIT_CONVERT_H

#include <inkblit/console.h>
#include <inkblit/nes.h>
#include <inkblit/zx.h>

INK_BEGIN_DECLS

/* With any of these, a pixel that is exactly an available colour stays that colour. */
typedef enum ink_dither {
    INK_DITHER_BEST,     /* search for the pixels that look most like the original */
    INK_DITHER_NONE,     /* the nearest colour in Oklab that keeps the hue */
    INK_DITHER_ORDERED,  /* a pixel depends only on its own colour and position: for animation */
    INK_DITHER_DIFFUSION /* error diffusion: most of the quality in a fraction of the time */
} ink_dither;

/* The pattern of INK_DITHER_ORDERED. */
typedef enum ink_dither_pattern {
    INK_DITHER_BAYER8,
    INK_DITHER_BAYER4,
    INK_DITHER_BAYER2,
    INK_DITHER_LINES, /* horizontal */
    INK_DITHER_DOTS,  /* clustered, as in print */
    INK_DITHER_NOISE
} ink_dither_pattern;

/* What a good result is. None of these touches art that is already legal. */
typedef enum ink_look {
    INK_LOOK_AUTO,     /* flat for drawn art, vivid for a photograph on coarse colours, and
                          otherwise faithful */
    INK_LOOK_FAITHFUL, /* the least colour error. Each frame of an animation comes out alike */
    INK_LOOK_VIVID,    /* tones and colours are first fitted to what can be shown */
    INK_LOOK_FLAT      /* each even area gets one colour, and edges are hard. Nothing is dithered */
} ink_look;

/* What the converter had to do to a picture. Later releases may add kinds. */
typedef enum ink_change {
    INK_CHANGE_OTHER,
    INK_CHANGE_FIT,  /* it was cropped to fit, or resampled though no size was given */
    INK_CHANGE_ALPHA /* translucent pixels became opaque or transparent */
} ink_change;

/* What happens to a picture of another size. */
typedef enum ink_fit {
    INK_FIT_COVER,   /* keep its shape, fill the result and crop the middle */
    INK_FIT_CONTAIN, /* keep its shape, show all of it and leave the margins transparent */
    INK_FIT_STRETCH,
    INK_FIT_NONE /* keep its pixels, at the top left */
} ink_fit;

/* One piece of the converter's work. */
typedef void ink_task(void *context, size_t index);

typedef struct ink_convert_options {
    size_t size;

    /* For ink_convert, the palette to use: whole, in its order and never altered. Reserved and
     * translucent entries are not mixed with. For a machine with fixed colours, the RGB of each;
     * one whose colours are RGB takes none. Default: a palette is made, or the library's colours
     * for the machine. */
    ink_palette *palette;

    /* A made palette starts with these entries, as they are. */
    const ink_palette *locked;

    int32_t colors; /* the most entries in a made palette, locked and transparent ones included:
                       1 to 256, the default */
    ink_dither dither;

    /* Resample to this size; one side alone keeps the shape. On a machine the picture is centred,
     * to a whole cell. Default: its own size, or the screen's. */
    int32_t width, height;
    ink_fit fit;

    ink_color background; /* RGB to lay the picture over. Default: pixels that are less than half
                             opaque stay transparent, or on a machine are black; in legal NES art,
                             the backdrop */
    int32_t max_tiles;    /* for a console. Default: its usual limit */
    ink_cpu cpu;          /* caps the instruction set */

    /* Called often on the calling thread, with a fraction that rises from 0 to 1. Return false to
     * fail the conversion with INK_ERROR_CANCELLED. */
    bool (*progress)(void *user, float done);

    /* Lends the converter threads. It must call task(context, index) once for each index below
     * `count`, in any order and on any threads, and return when all have finished. Tasks never
     * allocate, and need 128 KiB of stack. Default: a loop on the calling thread. */
    void (*parallel)(void *user, ink_task *task, void *context, size_t count);

    void *user; /* for `progress`, `parallel` and `warn` */
    const ink_allocator *allocator;
    ink_error *error;

    /* Called on the calling thread for whatever is lost unasked. The message is for a person. */
    void (*warn)(void *user, ink_change change, const char *message);

    /* The only entries of `palette`, or colours of the machine, that may be used. For a Spectrum
     * screen with no BRIGHT, give 0 to 7. Default: all. */
    const uint8_t *allowed;
    size_t allowed_count;

    /* Retouching, in the order in which it acts. Resampling comes after the first two. */
    ink_rect crop;   /* the part of the picture to convert. Default: all of it */
    ink_color key;   /* an RGB colour, or an index, that stands for transparency */
    int32_t sharpen; /* this and the next three are in percent, from -100 to 100 */
    int32_t saturation;
    int32_t brightness;
    int32_t contrast;
    float gamma; /* 0.1 to 10: above 1 the middle tones are lighter. Default: 1 */

    ink_look look;
    int32_t dither_strength; /* 1 to 100 percent, the default */
    ink_dither_pattern pattern;

    ink_zx_layout zx_layout; /* of a Spectrum screen; not INK_ZX_LAYOUT_BITMAP */
    ink_bool ulaplus;        /* it gets a ULAplus palette, made for the picture */
    ink_bool keep_alpha;     /* for ink_convert: translucent pixels take translucent entries, and a
                                made palette has some for them */
} ink_convert_options;
#define INK_CONVERT(...) INK_OPTIONS(ink_convert_options, __VA_ARGS__)

/* Makes an indexed surface, which shares the given palette or has a made one.
 *
 * Transparent pixels take the palette's first transparent entry, and no opaque pixel does. Where a
 * given palette has none, the surface gets a copy with one added at the end; a full palette is then
 * INK_ERROR_PALETTE. */
INK_API ink_status ink_convert(ink_surface **result, const ink_surface *picture,
                               const ink_convert_options *options);

/* Makes one palette for `count` pictures, to pass to ink_convert with otherwise the same options.
 * It is tuned to the dither. If the pictures have few enough colours, it holds exactly those. */
INK_API ink_status ink_convert_palette(ink_palette **palette, const ink_surface *const *pictures,
                                       size_t count, const ink_convert_options *options);

/* Makes a Spectrum screen, with no FLASH. The commoner of two colours is always the paper. */
INK_API ink_status ink_convert_zx(ink_zx_screen **screen, const ink_surface *picture,
                                  const ink_convert_options *options);

/* Makes an indexed picture in banks that a tile console can show, and that ink_pack takes as it is.
 *
 * Art that is legal, or nearly so, keeps its size, its indices and every pixel that can stay. Any
 * other picture is fitted to the screen, unless the options give a size or INK_FIT_NONE; the limit
 * is then 16 Mi pixels. Where sub-palettes of RGB share a backdrop, transparent pixels stay so. */
INK_API ink_status ink_convert_console(ink_surface **result, const ink_surface *picture,
                                       ink_machine machine, const ink_convert_options *options);

/* Makes a NES background: one nametable, 4096 bytes of CHR and 16 of palette. The tiles in use
 * come first, and colour 0x0D is never chosen. */
INK_API ink_status ink_convert_nes(ink_nes_screen **screen, const ink_surface *picture,
                                   const ink_convert_options *options);

/* Cuts a sheet into NES tiles, row by row, and gives a screen that holds only that CHR. Nothing is
 * dithered: a tile with a fifth colour is INK_ERROR_DATA. Where each tile of an indexed sheet keeps
 * to one bank of four, the index gives the value. Otherwise transparency is 0, and colours follow
 * from dark to light. */
INK_API ink_status ink_convert_chr(ink_nes_screen **screen, const ink_surface *sheet,
                                   const ink_convert_options *options);

INK_END_DECLS

#endif
