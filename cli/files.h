/* The files of one run. No output may land on another, or on an input of which it is not the new
 * version; and the outputs replace the old files together, once the command has succeeded.
 *
 * IN, and the options whose value is FILE or OUT, are checked before the command starts. All of
 * this is for the main thread alone. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli.h"

/* Checks the name of an output that no option gives, before the work that it would waste. */
bool cli_will_write(const char *path);

/* Every output is saved as cli_saved(ink_surface_save(picture, path, cli_saving(format))). The
 * options last until the next call, and `format` may be INK_FILE_UNKNOWN. */
const ink_save_options *cli_saving(ink_file_format format);
bool cli_saved(ink_status status);

/* For the `on_read` field of INK_LOAD: keeps the files that an input refers to from harm too. */
void cli_note_input(void *user, const char *path);

/* Whether any input has changed on the disk since it was read, or since the last call. */
bool cli_inputs_changed(void);

/* Whether an output is going to replace IN. */
bool cli_replaces_in(void);

bool cli_is_folder(const char *path);

/* Whether there is anything but a folder at `path`. */
bool cli_is_file(const char *path);

/* Makes a folder for the outputs, if there is none. It goes again unless the run succeeds. */
bool cli_make_folder(const char *path);

/* The last part of a path. */
const char *cli_file_name(const char *path);

/* The path with another extension and, given a folder, in that. The caller frees it. NULL, with a
 * message, for a file beside a stream. */
char *cli_renamed(const char *folder, const char *path, const char *extension);

/* For cli_run. IN is the option "". cli_finish_files puts the outputs in place, or discards
 * them. */
bool cli_start_files(const char *command);
bool cli_name_input(const char *option, const char *path);
bool cli_name_output(const char *option, const char *path);
bool cli_finish_files(bool keep);

#endif
