/* Replacing files safely: each is written under another name in its own folder, then renamed. */
#include "io/system.h"

#include "io/format.h"
#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct staged_file {
    struct staged_file *next;
    char path[PATH_MAX];      /* the destination, past any symbolic links */
    char temporary[PATH_MAX]; /* empty for a device or a pipe, whose bytes wait in `data` */
    size_t length;
    uint8_t data[];
} staged_file;

struct ink_transaction {
    ink_allocator allocator;
    staged_file *first, **end;
};

static ink_status unwritable(const char *path, int code, ink_error *error)
{
    return INKI_FAIL(error, INK_ERROR_FILE, "%s: cannot write it: %s", path,
                     inki_reason(code).text);
}

/* The helpers below give 0, or a value of errno. */

/* Replaces the part of `path` from `at` on. */
static int set_ending(char path[PATH_MAX], size_t at, const char *ending)
{
    if (at + strlen(ending) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    memcpy(path + at, ending, strlen(ending) + 1);
    return 0;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Renaming onto a link would replace the link. realpath will not do: the file may be new. */
static int follow_links(char path[PATH_MAX])
{
    for (int depth = 0; depth < 40; depth++) {
        char link[PATH_MAX];
        ssize_t length = readlink(path, link, sizeof link - 1);
        if (length < 0) {
            return 0;
        }
        link[length] = '\0';
        int code = set_ending(path, link[0] == '/' ? 0 : folder_length(path), link);
        if (code) {
            return code;
        }
    }
    return ELOOP;
}

static int write_and_close(int descriptor, const uint8_t *data, size_t length)
{
    int code = 0;
    while (length && !code) {
        ssize_t written = write(descriptor, data, length);
        if (written >= 0) {
            data += written;
            length -= (size_t)written;
        } else if (errno != EINTR) {
            code = errno;
        }
    }
    return close(descriptor) && !code ? errno : code;
}

/* Unlike mkstemp's, a new file gets the permissions that the umask allows. */
static int create_temporary(staged_file *file, mode_t mode, int *descriptor)
{
    memcpy(file->temporary, file->path, PATH_MAX);
    for (unsigned attempt = 0; attempt < 100; attempt++) {
        char name[64];
        uint64_t unique = inki_scramble((uintptr_t)file + attempt) ^ (uint64_t)getpid();
        (void)snprintf(name, sizeof name, ".inkblit-%016llx", (unsigned long long)unique);
        int code = set_ending(file->temporary, folder_length(file->path), name);
        if (code) {
            return code;
        }
        *descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (*descriptor >= 0 || errno != EEXIST) {
            return *descriptor < 0 ? errno : 0;
        }
    }
    return EEXIST;
}

/* `old` describes the file being replaced, if there is one. */
static int write_temporary(staged_file *file, const struct stat *old, const void *data,
                           size_t length)
{
    if (old && access(file->path, W_OK)) {
        return errno;
    }
    int descriptor = -1;
    int code = follow_links(file->path);
    code = code ? code : create_temporary(file, old ? 0600 : 0666, &descriptor);
    if (code) {
        return code;
    }
    if (old) {
        /* Only root may give a file away, and some file systems have no permissions. */
        (void)!fchown(descriptor, old->st_uid, old->st_gid);
        (void)fchmod(descriptor, old->st_mode & 0777);
    }
    code = write_and_close(descriptor, data, length);
    if (code) {
        unlink(file->temporary);
    }
    return code;
}

/* These stand for a descriptor that is already open, even where it leads to a regular file. */
static bool names_a_descriptor(const char *path)
{
    return !strncmp(path, "/dev/std", 8) || !strncmp(path, "/dev/fd/", 8);
}

ink_status inki_transaction_stage(ink_transaction *transaction, const char *path, const void *data,
                                  size_t length, ink_error *error)
{
    struct stat old;
    bool exists = !stat(path, &old);
    if (exists && S_ISDIR(old.st_mode)) {
        return unwritable(path, EISDIR, error);
    }
    bool in_place = exists && (!S_ISREG(old.st_mode) || names_a_descriptor(path));
    size_t held = in_place ? length : 0;
    staged_file *file = inki_allocate_zeroed(&transaction->allocator, 1, sizeof *file + held);
    if (!file) {
        return INKI_FAIL(error, INK_ERROR_MEMORY, "%s: out of memory", path);
    }
    file->length = held;
    memcpy(file->data, data, held);
    int code = set_ending(file->path, 0, path);
    if (!code && !in_place) {
        code = write_temporary(file, exists ? &old : NULL, data, length);
    }
    if (code) {
        inki_release(&transaction->allocator, file);
        return unwritable(path, code, error);
    }
    *transaction->end = file;
    transaction->end = &file->next;
    return INK_OK;
}

ink_status ink_transaction_create(ink_transaction **transaction, const ink_save_options *options)
{
    if (!transaction) {
        return INK_ERROR_ARGUMENT;
    }
    *transaction = NULL;
    ink_save_options defaults = {.size = sizeof defaults};
    options = options ? options : &defaults;
    ink_status status = INKI_CHECK_OPTIONS(options, "ink_save_options");
    if (status) {
        return status;
    }
    ink_transaction *made = inki_allocate(options->allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    *made = (ink_transaction){inki_allocator(options->allocator), NULL, &made->first};
    *transaction = made;
    return INK_OK;
}

static int put_in_place(const staged_file *file)
{
    if (file->temporary[0]) {
        return rename(file->temporary, file->path) ? errno : 0;
    }
    int descriptor = open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, file->data, file->length);
}

static void forget_first(ink_transaction *transaction)
{
    staged_file *file = transaction->first;
    transaction->first = file->next;
    if (!file->next) {
        transaction->end = &transaction->first;
    }
    inki_release(&transaction->allocator, file);
}

ink_status ink_transaction_commit(ink_transaction *transaction, ink_error *error)
{
    if (!transaction) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the transaction is NULL");
    }
    while (transaction->first) {
        int code = put_in_place(transaction->first);
        if (code) {
            return unwritable(transaction->first->path, code, error);
        }
        forget_first(transaction);
    }
    return INK_OK;
}

void ink_transaction_destroy(ink_transaction *transaction)
{
    if (!transaction) {
        return;
    }
    while (transaction->first) {
        if (transaction->first->temporary[0]) {
            unlink(transaction->first->temporary);
        }
        forget_first(transaction);
    }
    inki_release(&transaction->allocator, transaction);
}
