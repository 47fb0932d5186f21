#include "io/output.h"

#include "io/format.h"
#include "io/os/files.h"

ink_status inki_output_open(inki_output *output, const char *path, const ink_save_options *options)
{
    *output = (inki_output){.path = path ? path : "(memory)"};
    ink_status status = INKI_IMPORT(ink_save_options, error, &output->options, options);
    if (status) {
        return status;
    }
    options = &output->options;
    if (!options->store && (!path || !*path)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "nowhere to save: give a path, or a store function");
    }
    if (options->format && !ink_file_format_name(options->format)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "ink_save_options.format is %d, which is no format", (int)options->format);
    }
    output->format =
        options->format ? options->format : ink_file_format_named(inki_extension(output->path));
    return INK_OK;
}

/* Unless the caller has a transaction, the file and its companions share one of the output's. */
static ink_status deliver(inki_output *output, const char *path, const void *data, size_t length)
{
    const ink_save_options *options = &output->options;
    data = data ? data : "";
    if (options->store) {
        return options->store(options->user, path, data, length)
                   ? INK_OK
                   : INKI_FAIL(options->error, INK_ERROR_FILE,
                               "%s: cannot write it: the store function refused", path);
    }
    if (!options->transaction && !output->transaction &&
        ink_transaction_create(&output->transaction, options)) {
        return INK_ERROR_MEMORY;
    }
    return inki_transaction_stage(options->transaction ? options->transaction : output->transaction,
                                  path, data, length, options->error);
}

ink_status inki_output_companion(inki_output *output, const char *extension, const void *data,
                                 size_t length)
{
    ink_error *error = output->options.error;
    inki_os_facts facts;
    if (inki_descriptor_named(output->path) >= 0 ||
        (!inki_os_examine(output->path, &facts) && facts.kind > INKI_OS_FOLDER)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "%s: a stream holds one file, and this needs a .%s beside it",
                         output->path, extension);
    }
    if (inki_same_word(inki_extension(output->path), extension)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "%s: that name is needed for the .%s that goes beside it", output->path,
                         extension);
    }
    char path[INKI_OS_PATH_BYTES];
    int stem = (int)inki_stem_length(output->path);
    if (snprintf(path, sizeof path, "%.*s.%s", stem, output->path, extension) >= (int)sizeof path) {
        return INKI_FAIL(error, INK_ERROR_FILE, "the path is too long: %.200s...", path);
    }
    return deliver(output, path, data, length);
}

static ink_status finish(inki_output *output, ink_status status, const void *data, size_t length)
{
    status = output->out_of_memory ? INK_ERROR_MEMORY : status;
    status = status ? status : deliver(output, output->path, data, length);
    if (!status && output->transaction) {
        status = ink_transaction_commit(output->transaction, output->options.error);
    }
    if (status == INK_ERROR_MEMORY) {
        inki_explain(output->options.error, status, "%s: out of memory", output->path);
    }
    ink_transaction_destroy(output->transaction);
    inki_release(output->options.allocator, output->data);
    output->transaction = NULL;
    output->data = NULL;
    return status;
}

ink_status inki_output_close(inki_output *output, ink_status status)
{
    return finish(output, status, output->data, output->length);
}

uint8_t *inki_output_extend(inki_output *output, size_t count)
{
    if (output->out_of_memory || count > SIZE_MAX / 2 - output->length) {
        output->out_of_memory = true;
        return NULL;
    }
    size_t length = output->length + count;
    if (length > output->capacity || !output->data) {
        size_t capacity = INKI_MAX(length, output->length * 2) + 4096;
        uint8_t *data = inki_allocate(output->options.allocator, capacity, 1);
        if (!data) {
            output->out_of_memory = true;
            return NULL;
        }
        if (output->data) {
            memcpy(data, output->data, output->length);
        }
        inki_release(output->options.allocator, output->data);
        output->data = data;
        output->capacity = capacity;
    }
    output->length = length;
    return memset(output->data + length - count, 0, count);
}

void inki_write(inki_output *output, const void *bytes, size_t count)
{
    uint8_t *room = inki_output_extend(output, count);
    if (room && count) {
        memcpy(room, bytes, count);
    }
}

void inki_write_number(inki_output *output, uint32_t value, size_t count)
{
    uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                       (uint8_t)(value >> 24)};
    inki_write(output, bytes, INKI_MIN(count, sizeof bytes));
}

void inki_print(inki_output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *room = (char *)inki_output_extend(output, size);
    if (room) {
        va_start(arguments, format);
        (void)vsnprintf(room, size, format, arguments);
        va_end(arguments);
        output->length--;
    }
}

static bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

void inki_print_identifier(inki_output *output)
{
    const char *name = inki_file_name(output->path);
    const char *end = name + inki_stem_length(name);
    if (!is_letter(*name)) {
        inki_print(output, "file_");
    }
    for (; name < end; name++) {
        bool allowed = is_letter(*name) || (*name >= '0' && *name <= '9');
        inki_write(output, allowed ? name : "_", 1);
    }
}

ink_status inki_cannot_save(const inki_output *output, const char *what, const char *extensions)
{
    if (!output->format) {
        return INKI_FAIL(output->options.error, INK_ERROR_ARGUMENT,
                         "%s: the extension names no format for %s: use %s", output->path, what,
                         extensions);
    }
    return INKI_FAIL(output->options.error, INK_ERROR_UNSUPPORTED,
                     "%s: cannot save %s as %s: use %s", output->path, what,
                     inki_format_title(output->format), extensions);
}

ink_status inki_nothing_to_save(const inki_output *output, const char *what)
{
    return INKI_FAIL(output->options.error, INK_ERROR_ARGUMENT, "%s: there is no %s to save",
                     output->path, what);
}

void inki_output_warn(const inki_output *output, const char *message)
{
    if (output->options.warn) {
        ink_error warning;
        inki_explain(&warning, INK_OK, "%s: %s", output->path, message);
        output->options.warn(output->options.user, warning.message);
    }
}

/* The suffix keeps a file called int.h from declaring a keyword. */
static void write_c_array(inki_output *output, const uint8_t *bytes, size_t length)
{
    static const char digits[] = "0123456789abcdef";
    inki_print(output, "/* Written by inkblit. */\nstatic const unsigned char ");
    inki_print_identifier(output);
    inki_print(output, "_data[%zu] = {", length);
    for (size_t at = 0; at < length; at++) {
        if (at % 16 == 0) {
            inki_write(output, "\n   ", 4);
        }
        char item[] = {' ', '0', 'x', digits[bytes[at] >> 4], digits[bytes[at] & 15], ','};
        inki_write(output, item, sizeof item);
    }
    inki_print(output, "\n};\n");
}

ink_status ink_file_save(const void *data, size_t length, const char *path,
                         const ink_save_options *options)
{
    inki_output output;
    ink_status status = inki_output_open(&output, path, options);
    if (status) {
        return status;
    }
    if (length ? !data : output.format == INK_FILE_C) {
        return inki_nothing_to_save(&output, "data");
    }
    if (output.format != INK_FILE_C) {
        return finish(&output, INK_OK, data, length);
    }
    write_c_array(&output, data, length);
    return inki_output_close(&output, INK_OK);
}
