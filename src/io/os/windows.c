/* The file system of Windows. */
#include "io/os/files.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <aclapi.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* One read or write moves no more than this. */
enum { MOST_BYTES_AT_ONCE = 1 << 24 };

static int last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

typedef struct wide_path {
    wchar_t text[INKI_OS_PATH_BYTES + 8];
} wide_path;

/* An absolute path in UTF-16. A long one gets the prefix that lifts the limit of 260 characters. */
static int widen(wide_path *wide, const char *path)
{
    wide_path given;
    if (!*path) {
        return ENOENT;
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text,
                             INKI_OS_PATH_BYTES)) {
        return last_error();
    }
    DWORD length = GetFullPathNameW(given.text, INKI_OS_PATH_BYTES, wide->text, NULL);
    if (!length || length >= INKI_OS_PATH_BYTES) {
        return length ? ENAMETOOLONG : last_error();
    }
    bool on_drive = wide->text[1] == L':';
    if (length >= MAX_PATH - 12 && (on_drive || !wcschr(L"?.", wide->text[2]))) {
        given = *wide;
        wcscpy(wide->text, on_drive ? L"\\\\?\\" : L"\\\\?\\UNC");
        wcscat(wide->text, on_drive ? given.text : given.text + 1);
    }
    return 0;
}

/* Opens what exists, or shares a standard stream. */
static int open_or_share(const char *path, DWORD access, HANDLE *handle)
{
    static const DWORD standard[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    int descriptor = inki_descriptor_named(path);
    if (descriptor >= 0) {
        HANDLE stream = descriptor < 3 ? GetStdHandle(standard[descriptor]) : INVALID_HANDLE_VALUE;
        HANDLE self = GetCurrentProcess();
        return stream != INVALID_HANDLE_VALUE &&
                       DuplicateHandle(self, stream, self, handle, 0, FALSE, DUPLICATE_SAME_ACCESS)
                   ? 0
                   : EBADF;
    }
    wide_path wide;
    int code = widen(&wide, path);
    if (code) {
        return code;
    }
    *handle = CreateFileW(wide.text, access, SHARE_ALL, NULL, OPEN_EXISTING,
                          FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *handle == INVALID_HANDLE_VALUE ? last_error() : 0;
}

/* Stands in for the number of a pipe, or of a file on a network drive that has none. */
static uint64_t number_of_name(const char *path)
{
    uint64_t hash = 0;
    for (; *path; path++) {
        hash = (hash ^ (uint8_t)*path) * 0x100000001B3U;
    }
    return hash;
}

static uint64_t join(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

int inki_os_examine(const char *path, inki_os_facts *facts)
{
    static const char pipes[] = "\\\\.\\pipe\\";
    *facts = (inki_os_facts){.kind = INKI_OS_STREAM, .number = number_of_name(path)};
    /* To open a named pipe is to use it up. */
    if (!_strnicmp(path, pipes, strlen(pipes))) {
        return 0;
    }
    HANDLE handle;
    int code = open_or_share(path, 0, &handle);
    if (code) {
        return code;
    }
    BY_HANDLE_FILE_INFORMATION found = {0};
    bool on_disk =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &found);
    CloseHandle(handle);
    if (inki_descriptor_named(path) < 0) {
        facts->kind = !on_disk                                            ? INKI_OS_DEVICE
                      : found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? INKI_OS_FOLDER
                                                                          : INKI_OS_FILE;
    }
    uint64_t number = join(found.nFileIndexHigh, found.nFileIndexLow);
    facts->volume = found.dwVolumeSerialNumber;
    facts->number = number ? number : facts->number;
    facts->size = join(found.nFileSizeHigh, found.nFileSizeLow);
    facts->modified =
        join(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime);
    return 0;
}

int inki_os_open(const char *path, inki_os_file *file)
{
    return open_or_share(path, GENERIC_READ, &file->handle);
}

void inki_os_close(inki_os_file file)
{
    CloseHandle(file.handle);
}

static DWORD at_once(size_t bytes)
{
    return bytes < MOST_BYTES_AT_ONCE ? (DWORD)bytes : MOST_BYTES_AT_ONCE;
}

int inki_os_fill(inki_os_file file, uint8_t *data, size_t capacity, size_t *length)
{
    for (DWORD got = 1; got && *length < capacity; *length += got) {
        if (!ReadFile(file.handle, data + *length, at_once(capacity - *length), &got, NULL)) {
            return GetLastError() == ERROR_BROKEN_PIPE ? 0 : last_error(); /* how a pipe ends */
        }
    }
    return 0;
}

static int write_and_close(HANDLE handle, const uint8_t *data, size_t length, bool flush)
{
    int code = 0;
    DWORD written = 0;
    for (size_t done = 0; done < length && !code; done += written) {
        code = WriteFile(handle, data + done, at_once(length - done), &written, NULL)
                   ? 0
                   : last_error();
    }
    if (flush && !code && !FlushFileBuffers(handle)) {
        code = last_error();
    }
    return !CloseHandle(handle) && !code ? last_error() : code;
}

int inki_os_send(const char *path, const void *data, size_t length)
{
    HANDLE handle;
    int code = open_or_share(path, GENERIC_WRITE, &handle);
    return code ? code : write_and_close(handle, data, length, false);
}

/* Checks that a file may be written, and gives its access list. Some file systems have none. */
static int read_permissions(const char *path, SECURITY_ATTRIBUTES *security)
{
    HANDLE handle;
    int code = open_or_share(path, GENERIC_WRITE, &handle);
    if (!code) {
        (void)GetSecurityInfo(handle, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL,
                              NULL, &security->lpSecurityDescriptor);
        CloseHandle(handle);
    }
    return code;
}

int inki_os_create(const char *path, const char *replaced, const void *data, size_t length)
{
    wide_path wide;
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    int code = widen(&wide, path);
    code = code || !replaced ? code : read_permissions(replaced, &security);
    if (code) {
        return code;
    }
    HANDLE handle = CreateFileW(wide.text, GENERIC_WRITE, 0, &security, CREATE_NEW,
                                FILE_ATTRIBUTE_NORMAL, NULL);
    code = handle == INVALID_HANDLE_VALUE ? last_error() : 0;
    LocalFree(security.lpSecurityDescriptor);
    if (code) {
        return code;
    }
    code = write_and_close(handle, data, length, replaced != NULL);
    if (code) {
        DeleteFileW(wide.text);
    }
    return code;
}

/* A link that leads nowhere is left as it is. */
int inki_os_follow_links(char path[INKI_OS_PATH_BYTES])
{
    wide_path wide;
    HANDLE handle;
    DWORD attributes = widen(&wide, path) ? 0 : GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT) ||
        open_or_share(path, 0, &handle)) {
        return 0;
    }
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, INKI_OS_PATH_BYTES, 0);
    int code = !length ? last_error() : length >= INKI_OS_PATH_BYTES ? ENAMETOOLONG : 0;
    CloseHandle(handle);
    if (!code &&
        !WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, path, INKI_OS_PATH_BYTES, NULL, NULL)) {
        code = last_error();
    }
    return code;
}

/* Virus scanners and indexers hold a new file open for a moment, and it cannot be renamed then. */
int inki_os_rename(const char *from, const char *to)
{
    enum { LONGEST_PAUSE = 256 };
    wide_path source;
    wide_path destination;
    int code = widen(&source, from);
    code = code ? code : widen(&destination, to);
    for (DWORD pause = 1;
         !code && !MoveFileExW(source.text, destination.text, MOVEFILE_REPLACE_EXISTING);
         pause *= 2) {
        code = last_error();
        if ((code == EACCES || code == EBUSY) && pause <= LONGEST_PAUSE) {
            Sleep(pause);
            code = 0;
        }
    }
    return code;
}

void inki_os_remove(const char *path)
{
    wide_path wide;
    if (!widen(&wide, path) && !DeleteFileW(wide.text)) {
        RemoveDirectoryW(wide.text);
    }
}

int inki_os_make_folder(const char *path)
{
    wide_path wide;
    int code = widen(&wide, path);
    return code || CreateDirectoryW(wide.text, NULL) ? code : last_error();
}

uint32_t inki_os_process_number(void)
{
    return GetCurrentProcessId();
}

inki_os_text inki_os_reason(int code)
{
    inki_os_text reason = {"Another program is using it"};
    if (code != EBUSY) {
        (void)strerror_s(reason.text, sizeof reason.text, code);
    }
    return reason;
}
