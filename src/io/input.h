/* A file being loaded: its bytes, its format, and messages about it. */
#ifndef INKI_IO_INPUT_H
#define INKI_IO_INPUT_H

#include "base/integers.h"
#include "base/memory.h"
#include "base/options.h"

#include <inkblit/io/file.h>
#include <inkblit/surface.h>

typedef struct inki_input {
    const char *path; /* for messages; never NULL */
    const uint8_t *data;
    size_t length;
    ink_file_format format;   /* INK_FILE_UNKNOWN if nothing gives it away */
    ink_load_options options; /* the caller's, or the defaults */
    bool as_stored;           /* as Tiled loads it: no EXIF turn, and no alpha guessed for a BMP */
    uint8_t *owned_data;
    char *owned_path;
} inki_input;

/* Checks the options, gets the bytes and detects the format. Each of the three openers leaves
 * `input` safe to close even when it fails. A missing file is INK_ERROR_FILE, and is named. */
ink_status inki_input_open(inki_input *input, const char *path, const ink_load_options *options);

/* Opens a file that `parent` refers to, relative to its folder unless the path is absolute. It
 * inherits all options but `data`, `format` and `frame`. The path that results is tidied of "."
 * and backslashes, and for `fetch` of "x/..". Only a regular file is read. */
ink_status inki_input_open_reference(inki_input *input, const inki_input *parent,
                                     const char *reference);

/* Opens the file of the same name with another extension, such as "chr", in either case. */
ink_status inki_input_open_sibling(inki_input *input, const inki_input *parent,
                                   const char *extension);
void inki_input_close(inki_input *input);

/* Where a reference leads, with "x/.." dropped too, so that two routes to one file compare equal.
 * Release it with the input's allocator. NULL for lack of memory. */
char *inki_reference_path(const inki_input *parent, const char *reference);

INKI_PRINTF(5, 6)
void inki_input_explain(const inki_input *input, ink_status status, const char *unit, size_t place,
                        const char *format, ...);

/* Each fills in the error as "PATH: PLACE: cause" and gives the status: return INKI_BAD(...). */
#define INKI_REFUSE(input, status, ...)                                                            \
    (inki_input_explain(input, status, NULL, 0, __VA_ARGS__), (ink_status)(status))
#define INKI_REFUSE_AT(input, status, unit, place, ...)                                            \
    (inki_input_explain(input, status, unit, place, __VA_ARGS__), (ink_status)(status))
#define INKI_BAD(input, ...) INKI_REFUSE(input, INK_ERROR_DATA, __VA_ARGS__)
#define INKI_BAD_BYTE(input, offset, ...)                                                          \
    INKI_REFUSE_AT(input, INK_ERROR_DATA, "byte", offset, __VA_ARGS__)
#define INKI_BAD_LINE(input, line, ...)                                                            \
    INKI_REFUSE_AT(input, INK_ERROR_DATA, "line", line, __VA_ARGS__)
#define INKI_NO_MEMORY(input) INKI_REFUSE(input, INK_ERROR_MEMORY, "out of memory")

/* How the message about a codec that was left out of the build ends, but for its name. */
#define INKI_BUILT_WITHOUT "this inkblit was built without "

/* Passes on the status of a core call that was given input->options.error, putting the file's name
 * in front of its message. */
ink_status inki_input_blame(const inki_input *input, ink_status status);

/* Says that the file is not `wanted`, such as "a palette", and what it is. */
ink_status inki_wrong_format(const inki_input *input, const char *wanted);

INKI_PRINTF(2, 3) void inki_input_warn(const inki_input *input, const char *format, ...);

/* Checks a size that the file claims against the limits and the caller's `max_pixels`. */
ink_status inki_input_check_extent(const inki_input *input, int64_t width, int64_t height);

/* Refuses more pixels than a file of this length could describe, so that a small file cannot
 * demand huge memory or time. */
ink_status inki_input_check_budget(const inki_input *input, uint64_t pixels);

/* Refuses options.frame unless it is below `count`. */
ink_status inki_input_check_frame(const inki_input *input, size_t count);

/* Checks the extent and the budget, then makes a zeroed surface with the caller's allocator. Where
 * `color_count` is not 0 it has a palette of those colours. */
ink_status inki_input_surface(const inki_input *input, ink_surface **surface, int64_t width,
                              int64_t height, ink_format format, const ink_rgba *colors,
                              size_t color_count);

#endif
