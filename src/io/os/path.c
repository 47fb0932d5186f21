#include "io/os/path.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define FOLDER_ENDS "/\\:"
#else
#define FOLDER_ENDS "/\\"
#endif

const char *inki_file_name(const char *path)
{
    for (const char *end; (end = strpbrk(path, FOLDER_ENDS));) {
        path = end + 1;
    }
    return path;
}

size_t inki_folder_length(const char *path)
{
    return (size_t)(inki_file_name(path) - path);
}

size_t inki_stem_length(const char *path)
{
    const char *dot = strrchr(inki_file_name(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

const char *inki_extension(const char *path)
{
    const char *end = path + inki_stem_length(path);
    return *end ? end + 1 : end;
}

bool inki_is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

void inki_tidy_path(char *path, bool lexical)
{
    char *out = path;
    size_t depth = 0;
    for (const char *in = path; *in;) {
        size_t length = strcspn(in, "/");
        length += in[length] == '/';
        bool up = !strncmp(in, "../", 3);
        if (up && lexical && depth) {
            do {
                out--;
            } while (out > path && out[-1] != '/');
            depth--;
        } else if (strncmp(in, "./", 2) != 0) {
            depth += !up && length > 1;
            memmove(out, in, length);
            out += length;
        }
        in += length;
    }
    *out = '\0';
}

int inki_descriptor_named(const char *path)
{
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char folder[] = "/dev/fd/";
    for (int descriptor = 0; descriptor < 3; descriptor++) {
        if (!strcmp(path, standard[descriptor])) {
            return descriptor;
        }
    }
    const char *number = strncmp(path, folder, strlen(folder)) ? "" : path + strlen(folder);
    size_t digits = strspn(number, "0123456789");
    return digits && digits < 10 && !number[digits] ? (int)strtol(number, NULL, 10) : -1;
}
