/* Replacing files safely: each is written under another name in its own folder, then renamed. */
#include "io/os/files.h"
#include "io/output.h"

#include <errno.h>

typedef struct staged_file {
    struct staged_file *next;
    const struct staged_file *earlier; /* during a commit, to take it back in reverse order */
    char path[INKI_OS_PATH_BYTES];     /* the destination, past any symbolic links */
    uint64_t number;                   /* names the files that stand beside it meanwhile */
    bool is_stream;                    /* or a device: its bytes wait in `data` */
    size_t length;
    uint8_t data[];
} staged_file;

struct ink_transaction {
    ink_allocator allocator;
    staged_file *first, **end;
};

/* The new contents until they are committed, or the old ones until that has succeeded. */
typedef enum spare_kind { SPARE_NEW = 'n', SPARE_OLD = 'o' } spare_kind;

typedef struct spare_name {
    char text[INKI_OS_PATH_BYTES + 32];
} spare_name;

/* Without snprintf, so that a signal handler may discard a transaction. */
static spare_name name_spare(const staged_file *file, spare_kind kind)
{
    static const char prefix[] = ".inkblit-";
    spare_name name = {{0}};
    size_t at = inki_folder_length(file->path);
    memcpy(name.text, file->path, at);
    memcpy(name.text + at, prefix, sizeof prefix);
    at += sizeof prefix - 1;
    name.text[at++] = (char)kind;
    for (uint64_t rest = file->number; rest; rest /= 16) {
        name.text[at++] = "0123456789abcdef"[rest % 16];
    }
    return name;
}

static ink_status unwritable(const char *path, int code, ink_error *error)
{
    return INKI_FAIL(error, INK_ERROR_FILE, "%s: cannot write it: %s", path,
                     inki_os_reason(code).text);
}

/* Gives 0, or a value of errno. */
static int write_spare(staged_file *file, bool replaces, const void *data, size_t length)
{
    int code = inki_os_follow_links(file->path);
    code = code ? code : EEXIST;
    for (unsigned attempt = 0; code == EEXIST && attempt < 100; attempt++) {
        file->number = inki_scramble((uintptr_t)file + attempt) ^ inki_os_process_number();
        code = inki_os_create(name_spare(file, SPARE_NEW).text, replaces ? file->path : NULL, data,
                              length);
    }
    return code;
}

ink_status inki_transaction_stage(ink_transaction *transaction, const char *path, const void *data,
                                  size_t length, ink_error *error)
{
    inki_os_facts old;
    bool exists = !inki_os_examine(path, &old);
    if (exists && old.kind == INKI_OS_FOLDER) {
        return unwritable(path, EISDIR, error);
    }
    if (strlen(path) >= INKI_OS_PATH_BYTES) {
        return unwritable(path, ENAMETOOLONG, error);
    }
    bool is_stream = exists ? old.kind != INKI_OS_FILE : inki_descriptor_named(path) >= 0;
    size_t held = is_stream ? length : 0;
    staged_file *file = inki_allocate_zeroed(&transaction->allocator, 1, sizeof *file + held);
    if (!file) {
        return INKI_FAIL(error, INK_ERROR_MEMORY, "%s: out of memory", path);
    }
    file->is_stream = is_stream;
    file->length = held;
    memcpy(file->data, data, held);
    memcpy(file->path, path, strlen(path) + 1);
    int code = is_stream ? 0 : write_spare(file, exists, data, length);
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
    ink_save_options full;
    ink_status status = INKI_IMPORT(ink_save_options, error, &full, options);
    if (status) {
        return status;
    }
    ink_transaction *made = inki_allocate(full.allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(full.error);
    }
    *made = (ink_transaction){inki_allocator(full.allocator), NULL, &made->first};
    *transaction = made;
    return INK_OK;
}

static void forget(ink_transaction *transaction, staged_file **link)
{
    staged_file *file = *link;
    *link = file->next;
    if (!file->next) {
        transaction->end = link;
    }
    inki_release(&transaction->allocator, file);
}

static ink_status send_streams(ink_transaction *transaction, ink_error *error)
{
    for (staged_file **link = &transaction->first; *link;) {
        staged_file *file = *link;
        int code = file->is_stream ? inki_os_send(file->path, file->data, file->length) : 0;
        if (code) {
            return unwritable(file->path, code, error);
        }
        if (file->is_stream) {
            forget(transaction, link);
        } else {
            link = &file->next;
        }
    }
    return INK_OK;
}

/* An old file is set aside for as long as a later one can fail. Gives 0, or a value of errno. */
static int put_in_place(const staged_file *file)
{
    spare_name old = name_spare(file, SPARE_OLD);
    inki_os_facts facts;
    bool sets_aside =
        file->next && !inki_os_examine(file->path, &facts) && facts.kind == INKI_OS_FILE;
    int code = sets_aside ? inki_os_rename(file->path, old.text) : 0;
    code = code ? code : inki_os_rename(name_spare(file, SPARE_NEW).text, file->path);
    if (code && sets_aside) {
        (void)inki_os_rename(old.text, file->path);
    }
    return code;
}

static void take_back(const staged_file *file)
{
    (void)inki_os_rename(file->path, name_spare(file, SPARE_NEW).text);
    (void)inki_os_rename(name_spare(file, SPARE_OLD).text, file->path);
}

ink_status ink_transaction_commit(ink_transaction *transaction, ink_error *error)
{
    if (!transaction) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the transaction is NULL");
    }
    ink_status status = send_streams(transaction, error);
    const staged_file *placed = NULL;
    for (staged_file *file = transaction->first; file && !status; file = file->next) {
        int code = put_in_place(file);
        status = code ? unwritable(file->path, code, error) : INK_OK;
        file->earlier = placed;
        placed = code ? placed : file;
    }
    for (; status && placed; placed = placed->earlier) {
        take_back(placed);
    }
    while (!status && transaction->first) {
        if (transaction->first->next) {
            inki_os_remove(name_spare(transaction->first, SPARE_OLD).text);
        }
        forget(transaction, &transaction->first);
    }
    return status;
}

void ink_transaction_destroy(ink_transaction *transaction)
{
    if (!transaction) {
        return;
    }
    while (transaction->first) {
        if (!transaction->first->is_stream) {
            inki_os_remove(name_spare(transaction->first, SPARE_NEW).text);
        }
        forget(transaction, &transaction->first);
    }
    inki_release(&transaction->allocator, transaction);
}
