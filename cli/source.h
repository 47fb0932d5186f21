/* Any input, as frames of a picture. Each family of formats has a reader and options of its own. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "cli.h"
#include "report.h"

typedef struct cli_reader cli_reader;

typedef struct cli_source {
    const char *path;
    ink_file_format format;
    ink_load_options load; /* for the library's loaders: the bytes, the format, `error`, warnings */
    ink_error error;
    int32_t frame_count;   /* 1, unless the reader's `open` sets it */
    size_t plays;          /* 0 is for ever */
    bool still;            /* only frame load.frame will be asked for */
    bool playing;          /* the duration of the frame in hand has been asked for */
    int64_t width, height; /* set by a reader whose picture is too large to make just for `info` */
    void *state;           /* the reader's own */
    const cli_reader *reader;
    ink_file *file;
} cli_source;

struct cli_reader {
    /* Loads source->path with &source->load, and reads the format's options. */
    bool (*open)(cli_source *source, cli_args *args);
    /* Makes the caller a picture of a frame below frame_count, and may set its duration. */
    bool (*frame)(cli_source *source, int32_t frame, ink_surface **picture, uint32_t *milliseconds);
    /* Adds to `info`, after the format, size, colours and frames. May be NULL. */
    void (*describe)(cli_source *source, cli_report *report);
    /* Frees `state`. Also called after `open` has failed. */
    void (*close)(cli_source *source);
};

extern const cli_reader cli_picture_reader, cli_aseprite_reader, cli_tiled_reader, cli_zx_reader,
    cli_nes_reader;
extern const cli_group cli_input_options, cli_aseprite_options, cli_tiled_options, cli_zx_options,
    cli_nes_options;

/* `format` may be INK_FILE_UNKNOWN. Close the source whatever this returns, and do not move it. */
bool cli_source_open(cli_source *source, cli_args *args, const char *path, ink_file_format format);

/* The same where only one frame is wanted, whatever its duration. */
bool cli_source_open_still(cli_source *source, cli_args *args, const char *path,
                           ink_file_format format, int32_t frame);
void cli_source_close(cli_source *source);

/* Makes the caller a picture of one frame. `milliseconds` may be NULL, which spares a long GIF
 * from being decoded whole. */
bool cli_source_frame(cli_source *source, int32_t frame, ink_surface **picture,
                      uint32_t *milliseconds);

/* Makes the caller a picture of any file, by --from, --frame and its format's own options. */
bool cli_load_picture(cli_args *args, const char *path, ink_surface **picture,
                      int32_t *frame_count);

/* The reader that a format goes to. */
const cli_reader *cli_reader_for(ink_file_format format);

/* Makes the caller a copy, `scale` times the size, in the same format and sharing the palette. */
bool cli_enlarge(const ink_surface *picture, int32_t scale, ink_surface **result);

#endif
