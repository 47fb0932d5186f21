/* Telling formats apart. */
#ifndef INKI_IO_FORMAT_H
#define INKI_IO_FORMAT_H

#include <inkblit/io/file.h>

ink_file_format inki_detect_format(const char *path, const uint8_t *data, size_t length);

/* A few words for messages, with an article: "a PNG picture". */
const char *inki_format_title(ink_file_format format);

/* The last part of a path. */
const char *inki_file_name(const char *path);

/* What follows the last dot of the file's name, or the empty string at the end of `path`. */
const char *inki_extension(const char *path);

/* Compares ASCII without regard to letter case or locale. */
bool inki_same_word(const char *a, const char *b);

#endif
