/* Paths as text. Slash and backslash both end a folder, since files travel between systems. */
#ifndef INKI_IO_OS_PATH_H
#define INKI_IO_OS_PATH_H

#include <stdbool.h>
#include <stddef.h>

/* The last part of a path. */
const char *inki_file_name(const char *path);

/* How many characters come before that. */
size_t inki_folder_length(const char *path);

/* What follows the last dot of the file's name, or the empty string at the end of `path`. */
const char *inki_extension(const char *path);

/* How many characters come before that dot, or the length of a path that has none. */
size_t inki_stem_length(const char *path);

bool inki_is_absolute(const char *path);

/* Drops "./", and with `lexical` also "folder/../", which on a disk might be a symbolic link. */
void inki_tidy_path(char *path, bool lexical);

/* The open descriptor that a name such as /dev/stdout or /dev/fd/3 stands for, or -1. */
int inki_descriptor_named(const char *path);

#endif
