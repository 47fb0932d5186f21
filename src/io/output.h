/* A file being saved. It is built in memory, and replaces the old one only when it is whole:
 *
 *     inki_output output;
 *     ink_status status = inki_output_open(&output, path, options);
 *     status = status ? status : write_screen(&output, screen);
 *     return inki_output_close(&output, status);
 */
#ifndef INKI_IO_OUTPUT_H
#define INKI_IO_OUTPUT_H

#include "base/integers.h"
#include "base/memory.h"
#include "base/options.h"

#include <inkblit/io/file.h>

typedef struct inki_output {
    const char *path;         /* never NULL */
    ink_file_format format;   /* INK_FILE_UNKNOWN if neither the options nor the path give it */
    ink_save_options options; /* the caller's, or the defaults */
    uint8_t *data;
    size_t length, capacity;
    bool out_of_memory;           /* writes need no checks: closing reports this */
    ink_transaction *transaction; /* its own, where the options have none */
} inki_output;

ink_status inki_output_open(inki_output *output, const char *path, const ink_save_options *options);

/* Adds a file of the same name with another extension, such as "chr". Closing then replaces all of
 * them or none. A stream can have no companion. */
ink_status inki_output_companion(inki_output *output, const char *extension, const void *data,
                                 size_t length);

/* Delivers the file if `status` is INK_OK, frees it in any case, and gives the outcome. */
ink_status inki_output_close(inki_output *output, ink_status status);

/* Appends `count` zero bytes and gives their address, or NULL for lack of memory. */
uint8_t *inki_output_extend(inki_output *output, size_t count);

void inki_write(inki_output *output, const void *bytes, size_t count);

/* Appends a little-endian number of up to four bytes. */
void inki_write_number(inki_output *output, uint32_t value, size_t count);

INKI_PRINTF(2, 3) void inki_print(inki_output *output, const char *format, ...);

/* Appends a C identifier made from the file's name. */
void inki_print_identifier(inki_output *output);

/* Says that the output's format cannot hold `what`, and lists the extensions that can. */
ink_status inki_cannot_save(const inki_output *output, const char *what, const char *extensions);

/* Says that the caller's `what` is NULL or empty. */
ink_status inki_nothing_to_save(const inki_output *output, const char *what);

void inki_output_warn(const inki_output *output, const char *message);

/* Writes a finished file beside its destination, for the transaction to rename. */
ink_status inki_transaction_stage(ink_transaction *transaction, const char *path, const void *data,
                                  size_t length, ink_error *error);

#endif
