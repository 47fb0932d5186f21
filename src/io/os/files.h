/* All that inkblit asks of the file system. posix.c and windows.c each provide it.
 *
 * Paths are UTF-8, and may name an open descriptor as inki_descriptor_named has it. A function that
 * returns int gives 0, or a value of errno. */
#ifndef INKI_IO_OS_FILES_H
#define INKI_IO_OS_FILES_H

#include "io/os/path.h"

#include <stdint.h>

enum { INKI_OS_PATH_BYTES = 4096 };

typedef enum inki_os_kind {
    INKI_OS_FILE,
    INKI_OS_FOLDER,
    INKI_OS_STREAM, /* a pipe, or an open descriptor whatever it leads to */
    INKI_OS_DEVICE
} inki_os_kind;

typedef struct inki_os_facts {
    inki_os_kind kind;
    uint64_t volume, number; /* together, the same for every name of one file */
    uint64_t size;
    uint64_t modified; /* in the system's own units */
} inki_os_facts;

int inki_os_examine(const char *path, inki_os_facts *facts);

/* A file that is open for reading. */
typedef union inki_os_file {
    int descriptor;
    void *handle;
} inki_os_file;

int inki_os_open(const char *path, inki_os_file *file);
void inki_os_close(inki_os_file file);

/* Reads on from data[*length] until the block is full or the file ends. */
int inki_os_fill(inki_os_file file, uint8_t *data, size_t capacity, size_t *length);

/* Writes to a stream or a device. */
int inki_os_send(const char *path, const void *data, size_t length);

/* Makes a file, or nothing; EEXIST if the name is taken. Where it is to replace the file
 * `replaced`, that must be writable, and the new one gets its permissions and is on the disk. */
int inki_os_create(const char *path, const char *replaced, const void *data, size_t length);

/* Replaces the name of a symbolic link by that of the file it leads to, which may not exist. */
int inki_os_follow_links(char path[INKI_OS_PATH_BYTES]);

/* Replaces `to`, if it exists, in one step. */
int inki_os_rename(const char *from, const char *to);

/* Removes a file or an empty folder. It may be called from a signal handler. */
void inki_os_remove(const char *path);

int inki_os_make_folder(const char *path);

uint32_t inki_os_process_number(void);

typedef struct inki_os_text {
    char text[128];
} inki_os_text;

/* strerror, but safe across threads. */
inki_os_text inki_os_reason(int code);

#endif
