/* What the parts of `inkblit convert` share. */
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

#include "cli.h"

#include <inkblit/convert.h>

/* One input, and what becomes of it. */
typedef struct convert_item {
    const char *input;
    char *output;
    ink_animation *frames; /* one, unless an animation is going to a GIF */
    ink_animation *indexed;
    ink_zx_screen *zx;
    ink_nes_screen *nes;
} convert_item;

typedef struct convert_job {
    cli_args *args;
    ink_file_format format; /* of the outputs */
    const char *folder;     /* where they go, if OUT is one */
    convert_item *items;
    size_t item_count;
    ink_convert_options options;
    ink_palette *palette, *locked;
    int32_t threads;
    ink_error error;

    /* The progress line. The library is called `steps` times, and this is the one after `step`. */
    bool shows_progress;
    size_t step, steps;
    int shown_percent; /* -1 while the line is empty */
    double start_seconds;
} convert_job;

/* Works out the format and each item's output, and refuses any that would lose a file. */
bool convert_name_outputs(convert_job *job);

/* Writes every output, or none. */
bool convert_save_outputs(convert_job *job);

#endif
