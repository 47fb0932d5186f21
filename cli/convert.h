/* What the parts of `inkblit convert` share. */
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

#include "cli.h"

#include <inkblit/check.h>
#include <inkblit/convert.h>

/* One input, and what becomes of it. */
typedef struct convert_item {
    const char *input;
    char *output;          /* in the folder, if there is one */
    ink_animation *frames; /* one, unless an animation is going to a GIF */
    ink_animation *indexed;
    ink_zx_screen *zx;
    ink_nes_screen *nes;
} convert_item;

typedef struct convert_job {
    cli_args *args;
    ink_file_format format; /* of the outputs */
    ink_machine machine;    /* that they are for, or 0 */
    const char *folder;     /* where they go, if OUT is one */
    convert_item *items;
    size_t item_count;
    ink_convert_options options;
    ink_palette *palette, *locked;
    bool makes_palette;
    uint8_t allowed[INK_MAX_COLORS];
    int32_t threads;
    ink_error error;

    const char *input;     /* that is being converted */
    unsigned changes_told; /* of it: a bit for each ink_change */

    /* The progress line. The library is called `steps` times, and this is the one after `step`. */
    bool shows_progress;
    size_t step, steps;
    int shown_percent; /* -1 while the line is empty */
    double start_seconds;
} convert_job;

extern const cli_group *const convert_groups[];

/* Works out the format and each item's output, and refuses any that would lose a file. */
bool convert_name_outputs(convert_job *job);

/* Fills in the machine and the library's options, once the format is known. */
bool convert_read_options(convert_job *job);

bool convert_save_outputs(convert_job *job);

#endif
