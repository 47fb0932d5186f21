/* The file system of Linux, macOS and the BSDs. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX's own switch */
#define _XOPEN_SOURCE 700

#include "io/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t modified_nanoseconds(const struct stat *found)
{
#ifdef __APPLE__
    return (uint64_t)found->st_mtime * 1000000000 + (uint64_t)found->st_mtimespec.tv_nsec;
#else
    return (uint64_t)found->st_mtime * 1000000000 + (uint64_t)found->st_mtim.tv_nsec;
#endif
}

int inki_os_examine(const char *path, inki_os_facts *facts)
{
    int descriptor = inki_descriptor_named(path);
    struct stat found;
    if (descriptor < 0 ? stat(path, &found) : fstat(descriptor, &found)) {
        return errno;
    }
    inki_os_kind kind = S_ISDIR(found.st_mode)                       ? INKI_OS_FOLDER
                        : descriptor >= 0 || S_ISFIFO(found.st_mode) ? INKI_OS_STREAM
                        : S_ISREG(found.st_mode)                     ? INKI_OS_FILE
                                                                     : INKI_OS_DEVICE;
    *facts = (inki_os_facts){kind, (uint64_t)found.st_dev, found.st_ino, (uint64_t)found.st_size,
                             modified_nanoseconds(&found)};
    return 0;
}

/* Opening /dev/stdout afresh would lose its position, and fails on a socket or on another user's
 * pipe. */
static int open_or_share(const char *path, int flags)
{
    int descriptor = inki_descriptor_named(path);
    return descriptor < 0 ? open(path, flags | O_CLOEXEC) : fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

/* After a failed read or write: 0 to try again. A shared descriptor may be set not to wait. */
static int wait_or_fail(int descriptor, short event)
{
    if (errno == EAGAIN) {
        (void)poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1);
        return 0;
    }
    return errno == EINTR ? 0 : errno;
}

int inki_os_open(const char *path, inki_os_file *file)
{
    file->descriptor = open_or_share(path, O_RDONLY);
    return file->descriptor < 0 ? errno : 0;
}

void inki_os_close(inki_os_file file)
{
    close(file.descriptor);
}

int inki_os_fill(inki_os_file file, uint8_t *data, size_t capacity, size_t *length)
{
    int code = 0;
    for (ssize_t got = -1; got && !code && *length < capacity;) {
        got = read(file.descriptor, data + *length, capacity - *length);
        code = got < 0 ? wait_or_fail(file.descriptor, POLLIN) : 0;
        *length += got < 0 ? 0 : (size_t)got;
    }
    return code;
}

static int write_and_close(int descriptor, const uint8_t *data, size_t length, bool flush)
{
    int code = 0;
    for (size_t done = 0; done < length && !code;) {
        ssize_t written = write(descriptor, data + done, length - done);
        code = written < 0 ? wait_or_fail(descriptor, POLLOUT) : 0;
        done += written < 0 ? 0 : (size_t)written;
    }
    if (flush && !code && fsync(descriptor) && errno != EINVAL) {
        code = errno;
    }
    return close(descriptor) && !code ? errno : code;
}

int inki_os_send(const char *path, const void *data, size_t length)
{
    int descriptor = open_or_share(path, O_WRONLY | O_APPEND);
    return descriptor < 0 ? errno : write_and_close(descriptor, data, length, false);
}

int inki_os_create(const char *path, const char *replaced, const void *data, size_t length)
{
    struct stat old;
    if (replaced && (stat(replaced, &old) || access(replaced, W_OK))) {
        return errno;
    }
    /* Unlike mkstemp's, a new file gets the permissions that the umask allows. */
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaced ? 0600 : 0666);
    if (descriptor < 0) {
        return errno;
    }
    if (replaced) {
        /* Any member may set the group, but only root the owner. Some file systems have neither. */
        (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
        (void)!fchown(descriptor, old.st_uid, (gid_t)-1);
        (void)fchmod(descriptor, old.st_mode & 0777);
    }
    int code = write_and_close(descriptor, data, length, replaced != NULL);
    if (code) {
        unlink(path);
    }
    return code;
}

int inki_os_follow_links(char path[INKI_OS_PATH_BYTES])
{
    for (int depth = 0; depth < 40; depth++) {
        char link[INKI_OS_PATH_BYTES];
        ssize_t length = readlink(path, link, sizeof link - 1);
        if (length < 0) {
            return 0;
        }
        const char *slash = strrchr(path, '/');
        size_t kept = slash && link[0] != '/' ? (size_t)(slash + 1 - path) : 0;
        if (kept + (size_t)length >= INKI_OS_PATH_BYTES) {
            return ENAMETOOLONG;
        }
        memcpy(path + kept, link, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

int inki_os_rename(const char *from, const char *to)
{
    return rename(from, to) ? errno : 0;
}

void inki_os_remove(const char *path)
{
    if (unlink(path)) {
        rmdir(path);
    }
}

int inki_os_make_folder(const char *path)
{
    return mkdir(path, 0777) ? errno : 0;
}

uint32_t inki_os_process_number(void)
{
    return (uint32_t)getpid();
}

inki_os_text inki_os_reason(int code)
{
    inki_os_text reason = {"unknown error"};
    (void)strerror_r(code, reason.text, sizeof reason.text);
    return reason;
}
