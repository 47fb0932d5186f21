/* The few POSIX calls that the tests use and MinGW lacks. Every test is compiled with this. */
#ifndef TESTS_WINDOWS_POSIX_H
#define TESTS_WINDOWS_POSIX_H

#include <direct.h>
#include <io.h>
#include <stdlib.h>

#define mkdir(path, mode) _mkdir(path)
#define realpath(path, result) _fullpath(result, path, _MAX_PATH)
char *mkdtemp(char *pattern);

/* Only the size of a page is ever asked for. */
#define sysconf(name) 4096L

#endif
