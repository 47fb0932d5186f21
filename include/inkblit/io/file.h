/* What every loader and saver shares.
 *
 *     ink_surface_load(&hero, "hero.png", INK_LOAD(.error = &error));
 *     ink_surface_load(&hero, "hero.png", INK_LOAD(.data = bytes, .length = length));
 *     ink_surface_save(hero, "copy.bmp", NULL);
 *
 * Paths are UTF-8. /dev/stdin, /dev/stdout and /dev/stderr mean the streams that are already open,
 * on Windows too.
 *
 * A loaded object is the caller's to destroy, and keeps no pointer into the file's bytes. A failed
 * save leaves an existing file as it was. Any thread may load or save at any time. */
#ifndef INKBLIT_IO_FILE_H
#define INKBLIT_IO_FILE_H

#include <inkblit/base.h>

INK_BEGIN_DECLS

/* The largest file that is read: 1.25 GiB, which holds the largest picture uncompressed. */
#define INK_MAX_FILE_BYTES 1342177280

/* Later releases may add values. Each comment starts with the format's name. */
typedef enum ink_file_format {
    INK_FILE_UNKNOWN,   /* in options: work it out */
    INK_FILE_PNG,       /* png */
    INK_FILE_GIF,       /* gif */
    INK_FILE_BMP,       /* bmp */
    INK_FILE_PCX,       /* pcx */
    INK_FILE_JPEG,      /* jpeg */
    INK_FILE_ASEPRITE,  /* aseprite */
    INK_FILE_TMX,       /* tmx: a Tiled map in XML */
    INK_FILE_TMJ,       /* tmj: a Tiled map in JSON */
    INK_FILE_SCR,       /* scr: a Spectrum screen */
    INK_FILE_MLT,       /* mlt: the same with 8x1 cells */
    INK_FILE_IFL,       /* ifl: the same with 8x2 cells */
    INK_FILE_TAP,       /* tap: a Spectrum tape */
    INK_FILE_CHR,       /* chr: NES tiles */
    INK_FILE_NES,       /* nes: an iNES cartridge */
    INK_FILE_NAM,       /* nam: a NES nametable */
    INK_FILE_NSS,       /* nss: a NES Screen Tool session */
    INK_FILE_GPL,       /* gpl: a GIMP palette */
    INK_FILE_JASC,      /* jasc: a Paint Shop Pro palette, the .pal that is written by default */
    INK_FILE_RIFF,      /* riff: a Microsoft .pal */
    INK_FILE_RGB,       /* rgb: raw 8-bit triples, such as a NES master palette */
    INK_FILE_VGA,       /* vga: raw 6-bit triples */
    INK_FILE_NES_PAL,   /* nespal: NES colour numbers, a byte each */
    INK_FILE_ACT,       /* act: an Adobe colour table */
    INK_FILE_HEX,       /* hex: rrggbb or rrggbbaa, one a line */
    INK_FILE_PAINT_NET, /* paintnet: AARRGGBB, one a line, in a .txt */
    INK_FILE_C          /* c: C source, which is only written */
} ink_file_format;

/* The family of a format, which says what loads all that a file holds. Later releases may add
 * values. */
typedef enum ink_file_kind {
    INK_FILE_KIND_OTHER,
    INK_FILE_KIND_PICTURE,  /* ink_surface_load, or ink_animation_load */
    INK_FILE_KIND_PALETTE,  /* ink_palette_load */
    INK_FILE_KIND_ASEPRITE, /* ink_aseprite_load */
    INK_FILE_KIND_TILED,    /* ink_tiled_load */
    INK_FILE_KIND_ZX,       /* ink_zx_load */
    INK_FILE_KIND_NES       /* ink_nes_load */
} ink_file_kind;

typedef struct ink_load_options {
    size_t size;
    const void *data; /* The file's bytes, to load from memory. The path may then be NULL: it only
                         names the file, gives its extension and anchors relative references */
    size_t length;
    ink_file_format format; /* default: by the file's signature, else its extension and size */
    int32_t frame;          /* which frame of an animation a surface gets, from 0 */
    size_t max_pixels;      /* a lower limit than INK_MAX_PIXELS, for files from strangers */

    /* Supplies files in place of the file system: this one unless `data` is given, and those that
     * it refers to. The bytes are copied at once. Return false for a file that is not there. */
    bool (*fetch)(void *user, const char *path, const void **data, size_t *length);
    /* Hears of what was wrong but did not stop the load. The message lasts for the call. */
    void (*warn)(void *user, const char *message);
    void *user;

    const ink_allocator *allocator; /* libjpeg and some other codecs use malloc as well */
    ink_error *error;

    /* Hears of each file that is read, those that the first refers to included: the ones to watch
     * for changes, or to list as a build's inputs. The path lasts for the call. */
    void (*on_read)(void *user, const char *path);
} ink_load_options;
#define INK_LOAD(...) INK_OPTIONS(ink_load_options, __VA_ARGS__)

/* Several files that are to be replaced together, or not at all. */
typedef struct ink_transaction ink_transaction;

typedef struct ink_save_options {
    size_t size;
    ink_file_format format;       /* default: by the path's extension */
    ink_bool fast;                /* compress lightly, as for a screenshot in mid-game */
    ink_transaction *transaction; /* hold the file back until this is committed */

    /* Takes each whole file in place of the file system, to save to memory or to an archive. The
     * path may then be NULL. The bytes last for the call. Return false to fail the save. */
    bool (*store)(void *user, const char *path, const void *data, size_t length);
    /* Hears of what the format could not hold. The message lasts for the call. */
    void (*warn)(void *user, const char *message);
    void *user;

    const ink_allocator *allocator;
    ink_error *error;
} ink_save_options;
#define INK_SAVE(...) INK_OPTIONS(ink_save_options, __VA_ARGS__)

/* A format's name, such as "png", or NULL if there is no such format. The string is static. */
INK_API const char *ink_file_format_name(ink_file_format format);

/* The format with this name, or the one that this path or extension is saved in, in any letter
 * case: "jasc", "pal" and "art/DB16.PAL" all give INK_FILE_JASC. */
INK_API ink_file_format ink_file_format_named(const char *name);

INK_API ink_file_kind ink_file_format_kind(ink_file_format format);

/* Whether inkblit saves this format, as well as loading it. */
INK_API bool ink_file_format_writable(ink_file_format format);

/* A file's bytes and its format, for choosing a loader, or for data that has no format. */
typedef struct ink_file ink_file;

INK_API ink_status ink_file_load(ink_file **file, const char *path,
                                 const ink_load_options *options);
INK_API void ink_file_destroy(ink_file *file);

/* The bytes, owned by the file. */
INK_API const uint8_t *ink_file_data(const ink_file *file);
INK_API size_t ink_file_length(const ink_file *file);
INK_API ink_file_format ink_file_detected_format(const ink_file *file);

/* Saves bytes as they are, or as an array named after the file where the format is INK_FILE_C. */
INK_API ink_status ink_file_save(const void *data, size_t length, const char *path,
                                 const ink_save_options *options);

/* Only the options' `allocator` and `error` are used. */
INK_API ink_status ink_transaction_create(ink_transaction **transaction,
                                          const ink_save_options *options);

/* Puts every file that was saved to the transaction in its place or, on failure, none. Pipes and
 * devices are written first, since that cannot be undone. `error` may be NULL. */
INK_API ink_status ink_transaction_commit(ink_transaction *transaction, ink_error *error);

/* Discards whatever was not committed. */
INK_API void ink_transaction_destroy(ink_transaction *transaction);

INK_END_DECLS

#endif
