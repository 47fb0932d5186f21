/* What the tests of every file format share. Link the test with inkblit-io. */
#ifndef TESTS_LOADING_H
#define TESTS_LOADING_H

#include "testing.h"

#include <inkblit/io.h>

#include <stdio.h>
#include <sys/stat.h>

/* Loads a file with these options, destroys what it got, and gives the status. */
typedef ink_status load_function(const char *path, const ink_load_options *options);

static inline ink_status load_as_surface(const char *path, const ink_load_options *options)
{
    ink_surface *surface;
    ink_status status = ink_surface_load(&surface, path, options);
    assert_true(!status == (surface != NULL));
    ink_surface_destroy(surface);
    return status;
}

/* Where INKBLIT_SEEDS names a folder, keeps the file in it for the fuzzer fuzz/FUZZER.c. */
static inline void keep_seed(const char *fuzzer, const void *data, size_t length)
{
    const char *folder = getenv("INKBLIT_SEEDS");
    if (!folder) {
        return;
    }
    uint64_t hash = length;
    for (size_t at = 0; at < length; at++) {
        hash = (hash ^ ((const uint8_t *)data)[at]) * 0x100000001B3U;
    }
    char path[4096];
    mkdir(folder, 0777);
    snprintf(path, sizeof path, "%s/%s", folder, fuzzer);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/%s/%016llx", folder, fuzzer, (unsigned long long)hash);
    assert_ok(ink_file_save(data, length, path, NULL));
}

/* One load, which must leak nothing, and explain itself if it fails. */
static inline ink_status load_watched(load_function *load, const char *path,
                                      ink_load_options options, memory_watch *watch)
{
    ink_allocator allocator = watched_allocator(watch);
    ink_error error = {0};
    options.allocator = &allocator;
    options.error = &error;
    ink_status status = load(path, &options);
    assert_int_equal(watch->live, 0);
    if (status) {
        assert_int_equal(error.status, status);
        assert_true(error.message[0]);
    }
    return status;
}

/* Loads a good file from memory, failing each allocation in turn. */
static inline void fail_each_allocation(load_function *load, const char *path,
                                        const ink_load_options *options)
{
    memory_watch whole = {0};
    assert_ok(load_watched(load, path, *options, &whole));
    for (size_t call = 1; call <= whole.calls; call++) {
        ink_status status = load_watched(load, path, *options, &(memory_watch){.fail_at = call});
        assert_true(status == INK_ERROR_MEMORY || status == INK_OK);
    }
}

/* Loads every proper prefix, each in a block of its own size so that ASan sees an overrun. */
static inline void truncate_at_every_length(load_function *load, const char *path,
                                            const ink_load_options *options)
{
    for (size_t length = 0; length < options->length; length++) {
        uint8_t *block = malloc(length + 1);
        assert_non_null(block);
        ink_load_options cut = *options;
        cut.data = memcpy(block + 1, options->data, length);
        cut.length = length;
        load_watched(load, path, cut, &(memory_watch){0});
        free(block);
    }
}

/* All three, for a good file: torture("png", load_as_surface, "a.png", INK_LOAD(.data = ...)). */
static inline void torture(const char *fuzzer, load_function *load, const char *path,
                           const ink_load_options *options)
{
    keep_seed(fuzzer, options->data, options->length);
    fail_each_allocation(load, path, options);
    truncate_at_every_length(load, path, options);
}

/* A file in memory, for INK_SAVE(.store = store_in_memory, .user = &file). Free its data. */
typedef struct memory_file {
    uint8_t *data;
    size_t length;
} memory_file;

static inline bool store_in_memory(void *user, const char *path, const void *data, size_t length)
{
    (void)path;
    memory_file *file = user;
    free(file->data);
    file->data = malloc(length + 1);
    file->length = length;
    if (file->data) {
        memcpy(file->data, data, length);
        file->data[length] = 0;
    }
    return file->data != NULL;
}

#endif
