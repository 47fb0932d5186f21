/* A temporary working folder for tests that touch the disk. Needs _XOPEN_SOURCE=700. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "loading.h"

#include <dirent.h>
#include <ftw.h>
#include <unistd.h>

/* A cmocka setup function: the test then runs inside a new, empty folder. */
static inline int enter_scratch(void **state)
{
#ifdef _WIN32
    const char *parent = getenv("TEMP");
#else
    const char *parent = getenv("TMPDIR");
#endif
    char path[4096];
    snprintf(path, sizeof path, "%s/inkblit-test-XXXXXX", parent ? parent : "/tmp");
    *state = mkdtemp(path) ? realpath(path, NULL) : NULL;
    return !*state || chdir(*state) ? -1 : 0;
}

static inline int remove_entry(const char *path, const struct stat *facts, int kind,
                               struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path) && rmdir(path);
}

static inline int leave_scratch(void **state)
{
    int failed = chdir("/") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return -failed;
}

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

static inline void write_text(const char *path, const char *text)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    fputs(text, stream);
    assert_int_equal(fclose(stream), 0);
}

/* The start of a file, as a string. */
typedef struct file_text {
    char text[16384];
} file_text;

static inline void read_text(const char *path, file_text *result)
{
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    result->text[fread(result->text, 1, sizeof result->text - 1, stream)] = '\0';
    fclose(stream);
}

static inline void assert_file_holds(const char *path, const char *text)
{
    file_text found;
    read_text(path, &found);
    assert_string_equal(found.text, text);
}

/* How many things the working folder holds, hidden ones included. */
static inline int count_entries(void)
{
    DIR *folder = opendir(".");
    int count = 0;
    while (folder && readdir(folder)) {
        count++;
    }
    assert_true(folder && !closedir(folder));
    return count - 2;
}

#endif
