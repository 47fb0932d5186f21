/* Saving bytes for a program to include: as they are, or as C or assembler source.
 *
 *     ink_data_save(font, 768, "font.asm", INK_DATA(.dialect = INK_DIALECT_Z80), NULL);
 *     ink_graphics_save(level, INK_PART_MAP, "level_map.s", NULL, NULL);
 *
 * A .h or a .inc is for including: it opens no section and exports nothing. Source holds no date
 * and no folder, so the same bytes always give the same file. */
#ifndef INKBLIT_IO_CONSOLE_H
#define INKBLIT_IO_CONSOLE_H

#include <inkblit/console.h>
#include <inkblit/io/file.h>

INK_BEGIN_DECLS

/* Each comment starts with the dialect's name. Later releases may add values. */
typedef enum ink_dialect {
    INK_DIALECT_AUTO,   /* auto: C for .c and .h; for .s, .asm and .inc, the options'
                           `assembler`; otherwise binary */
    INK_DIALECT_BINARY, /* binary: no source, only the bytes */
    INK_DIALECT_C,      /* c */
    INK_DIALECT_CA65,   /* ca65 */
    INK_DIALECT_RGBDS,  /* rgbds */
    INK_DIALECT_WLA,    /* wla: WLA-DX */
    INK_DIALECT_GNU,    /* gnu */
    INK_DIALECT_Z80     /* z80: pasmo, sjasmplus, z80asm and their like */
} ink_dialect;

/* The assembler that most of a machine's homebrew is written for. */
INK_API ink_dialect ink_dialect_for(ink_machine machine);

/* A number to define beside the data, as NAME_name. A plain value that will not grow. */
typedef struct ink_constant {
    const char *name;
    size_t value;
} ink_constant;

typedef struct ink_data_options {
    size_t size;
    const char *name; /* of the array or label, and NAME_size is its length. What could not stand
                         in a name becomes _, and a word that a language keeps for itself gains
                         _data. Default: the file's name */
    const ink_constant *constants;
    size_t constant_count;
    ink_dialect dialect;
    ink_dialect assembler; /* what INK_DIALECT_AUTO makes of .s, .asm and .inc. Default: GNU's */
    ink_bool run_length;   /* code the bytes first, as neslib's vram_unrle reads them. Data that
                              holds all 256 values is INK_ERROR_LIMIT */
    int32_t alignment;     /* in bytes, for C and GNU: 2 or 4 for data that is copied by words */
} ink_data_options;
#define INK_DATA(...) INK_OPTIONS(ink_data_options, __VA_ARGS__)

/* `saving` gives the transaction, the store and the error. Its format is not used. */
INK_API ink_status ink_data_save(const void *data, size_t length, const char *path,
                                 const ink_data_options *options, const ink_save_options *saving);

/* The same for one part. Unless the options say otherwise, it has the console's usual assembler and
 * alignment, and constants such as NAME_count, or a map's NAME_columns and NAME_rows. */
INK_API ink_status ink_graphics_save(const ink_graphics *graphics, ink_part part, const char *path,
                                     const ink_data_options *options,
                                     const ink_save_options *saving);

INK_END_DECLS

#endif
