/* What the fuzzers share. Each defines LLVMFuzzerTestOneInput, loads with fuzz_options, passes the
 * status to fuzz_loaded, and uses what it got. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <inkblit/io.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length);

static inline bool fuzz_no_files(void *user, const char *path, const void **data, size_t *length)
{
    (void)user, (void)path, (void)data, (void)length;
    return false;
}

/* Keeps the load away from the disk, and pictures small enough for many runs a second. */
static inline ink_load_options fuzz_options(const uint8_t *data, size_t length,
                                            ink_file_format format, ink_error *error)
{
    *error = (ink_error){0};
    return *INK_LOAD(.data = data, .length = length, .format = format, .max_pixels = 1 << 16,
                     .fetch = fuzz_no_files, .error = error);
}

/* Whether the load worked. A failure that does not explain itself is a finding. */
static inline bool fuzz_loaded(ink_status status, const ink_error *error)
{
    if (status && (error->status != status || !error->message[0])) {
        abort();
    }
    return !status;
}

/* Loads a picture in one format and throws it away. */
static inline int fuzz_surface(const uint8_t *data, size_t length, ink_file_format format)
{
    ink_error error;
    ink_load_options options = fuzz_options(data, length, format, &error);
    ink_surface *surface;
    if (fuzz_loaded(ink_surface_load(&surface, "fuzz", &options), &error) != (surface != NULL)) {
        abort();
    }
    ink_surface_destroy(surface);
    return 0;
}

#endif
