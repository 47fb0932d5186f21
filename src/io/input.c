/* Getting a file's bytes: from memory, from the caller's `fetch`, or from the file system. */
#include "io/input.h"

#include "io/format.h"
#include "io/os/files.h"

static ink_status too_long(const inki_input *input)
{
    return INKI_REFUSE(input, INK_ERROR_LIMIT, "the file is larger than the limit of 1.25 GiB");
}

static ink_status unreadable(const inki_input *input, int code)
{
    return INKI_REFUSE(input, INK_ERROR_FILE, "cannot read it: %s", inki_os_reason(code).text);
}

/* Moves the bytes so far, wherever they are, to a block of the input's own. */
static ink_status own_data(inki_input *input, size_t capacity)
{
    uint8_t *block = inki_allocate(input->options.allocator, capacity, 1);
    if (!block) {
        return INKI_NO_MEMORY(input);
    }
    if (input->length) {
        memcpy(block, input->data, input->length);
    }
    inki_release(input->options.allocator, input->owned_data);
    input->data = input->owned_data = block;
    return INK_OK;
}

/* A pipe has no size, so the block grows until a read falls short. */
static ink_status read_stream(inki_input *input, inki_os_file file, size_t expected)
{
    size_t capacity = expected + 1;
    for (;;) {
        ink_status status = own_data(input, capacity);
        if (status) {
            return status;
        }
        int code = inki_os_fill(file, input->owned_data, capacity, &input->length);
        if (input->length < capacity) {
            return code ? unreadable(input, code) : INK_OK;
        }
        if (capacity > INK_MAX_FILE_BYTES) {
            return too_long(input);
        }
        capacity = INKI_MIN(capacity * 2 + 65536, (size_t)INK_MAX_FILE_BYTES + 1);
    }
}

/* A device might never end, and a pipe that a file refers to might never start. */
static ink_status read_file(inki_input *input, bool may_be_pipe)
{
    inki_os_facts facts;
    int code = inki_os_examine(input->path, &facts);
    if (code) {
        return unreadable(input, code);
    }
    if (facts.kind != INKI_OS_FILE && !(may_be_pipe && facts.kind == INKI_OS_STREAM)) {
        return INKI_REFUSE(input, INK_ERROR_FILE, "cannot read it: it is %s",
                           facts.kind == INKI_OS_FOLDER ? "a folder" : "not a regular file");
    }
    if (facts.size > INK_MAX_FILE_BYTES) {
        return too_long(input);
    }
    inki_os_file file;
    code = inki_os_open(input->path, &file);
    if (code) {
        return unreadable(input, code);
    }
    ink_status status = read_stream(input, file, (size_t)facts.size);
    inki_os_close(file);
    return status;
}

static ink_status fetch_file(inki_input *input)
{
    const void *data = NULL;
    size_t length = 0;
    if (!input->options.fetch(input->options.user, input->path, &data, &length) ||
        (length && !data)) {
        return INKI_REFUSE(input, INK_ERROR_FILE, "cannot read it: there is no such file");
    }
    input->data = data;
    input->length = length;
    return length > INK_MAX_FILE_BYTES ? too_long(input) : own_data(input, length);
}

static ink_status get_bytes(inki_input *input, bool may_be_pipe)
{
    const ink_load_options *options = &input->options;
    ink_status status;
    if (options->data) {
        input->data = options->data;
        input->length = options->length;
        status = input->length > INK_MAX_FILE_BYTES ? too_long(input) : INK_OK;
    } else {
        status = options->fetch ? fetch_file(input) : read_file(input, may_be_pipe);
    }
    if (!status) {
        if (options->on_read && !options->data) {
            options->on_read(options->user, input->path);
        }
        input->format = options->format
                            ? options->format
                            : inki_detect_format(input->path, input->data, input->length);
    }
    return status;
}

ink_status inki_input_open(inki_input *input, const char *path, const ink_load_options *options)
{
    *input = (inki_input){.path = path ? path : "(memory)"};
    ink_status status = INKI_IMPORT(ink_load_options, error, &input->options, options);
    if (status) {
        return status;
    }
    options = &input->options;
    if (!options->data && (!path || options->length)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "nothing to load: give a path, or both data and length");
    }
    if (options->format && !ink_file_format_name(options->format)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "ink_load_options.format is %d, which is no format", (int)options->format);
    }
    return get_bytes(input, true);
}

/* The first `kept` characters of the parent's path, then `middle` and `end`. */
static char *splice(const inki_input *parent, size_t kept, const char *middle, const char *end)
{
    size_t size = kept + strlen(middle) + strlen(end) + 1;
    char *path = inki_allocate(parent->options.allocator, size, 1);
    if (path) {
        (void)snprintf(path, size, "%.*s%s%s", (int)kept, parent->path, middle, end);
    }
    return path;
}

static char *resolve(const inki_input *parent, const char *reference, bool lexical)
{
    size_t kept = inki_is_absolute(reference) ? 0 : inki_folder_length(parent->path);
    char *path = splice(parent, kept, "", reference);
    if (path) {
        for (char *at = strchr(path + kept, '\\'); at; at = strchr(at, '\\')) {
            *at = '/';
        }
        inki_tidy_path(path, lexical);
    }
    return path;
}

char *inki_reference_path(const inki_input *parent, const char *reference)
{
    return resolve(parent, reference, true);
}

/* Takes over `path`, which is NULL if there was no memory for it. */
static ink_status open_child(inki_input *input, const inki_input *parent, char *path)
{
    *input = (inki_input){.path = path ? path : "", .options = parent->options, .owned_path = path};
    input->options.data = NULL;
    input->options.length = 0;
    input->options.format = INK_FILE_UNKNOWN;
    input->options.frame = 0;
    return path ? get_bytes(input, false) : INKI_NO_MEMORY(parent);
}

ink_status inki_input_open_reference(inki_input *input, const inki_input *parent,
                                     const char *reference)
{
    return open_child(input, parent, resolve(parent, reference, parent->options.fetch != NULL));
}

static ink_status open_with_extension(inki_input *input, const inki_input *parent,
                                      const char *extension, bool capitals)
{
    size_t kept = inki_stem_length(parent->path);
    char *path = splice(parent, kept, ".", extension);
    for (size_t at = kept; path && capitals && path[at]; at++) {
        if (path[at] >= 'a' && path[at] <= 'z') {
            path[at] = (char)(path[at] - 'a' + 'A');
        }
    }
    return open_child(input, parent, path);
}

ink_status inki_input_open_sibling(inki_input *input, const inki_input *parent,
                                   const char *extension)
{
    /* Probe in silence first, so that a miss in both cases is reported in the usual one. */
    inki_input quiet = *parent;
    quiet.options.error = NULL;
    for (int capitals = 0; capitals < 2; capitals++) {
        ink_status status = open_with_extension(input, &quiet, extension, capitals);
        input->options.error = parent->options.error;
        if (!status || status == INK_ERROR_MEMORY) {
            return status ? INKI_NO_MEMORY(parent) : INK_OK;
        }
        inki_input_close(input);
    }
    return open_with_extension(input, parent, extension, false);
}

void inki_input_close(inki_input *input)
{
    inki_release(input->options.allocator, input->owned_data);
    inki_release(input->options.allocator, input->owned_path);
    *input = (inki_input){.path = ""};
}

struct ink_file {
    ink_allocator allocator;
    uint8_t *data;
    size_t length;
    ink_file_format format;
};

static ink_status keep_file(ink_file **file, inki_input *input)
{
    ink_status status = input->owned_data ? INK_OK : own_data(input, input->length);
    if (status) {
        return status;
    }
    *file = inki_allocate(input->options.allocator, 1, sizeof **file);
    if (!*file) {
        return INKI_NO_MEMORY(input);
    }
    **file = (ink_file){inki_allocator(input->options.allocator), input->owned_data, input->length,
                        input->format};
    input->owned_data = NULL;
    return INK_OK;
}

ink_status ink_file_load(ink_file **file, const char *path, const ink_load_options *options)
{
    if (!file) {
        return INK_ERROR_ARGUMENT;
    }
    *file = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : keep_file(file, &input);
    inki_input_close(&input);
    return status;
}

void ink_file_destroy(ink_file *file)
{
    if (file) {
        inki_release(&file->allocator, file->data);
        inki_release(&file->allocator, file);
    }
}

const uint8_t *ink_file_data(const ink_file *file)
{
    return file ? file->data : NULL;
}

size_t ink_file_length(const ink_file *file)
{
    return file ? file->length : 0;
}

ink_file_format ink_file_detected_format(const ink_file *file)
{
    return file ? file->format : INK_FILE_UNKNOWN;
}
