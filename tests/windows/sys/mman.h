/* Enough of it for guard pages. */
#ifndef TESTS_WINDOWS_SYS_MMAN_H
#define TESTS_WINDOWS_SYS_MMAN_H

#include <stddef.h>

enum { PROT_NONE, PROT_READ, PROT_WRITE, MAP_PRIVATE = 0, MAP_ANONYMOUS = 0 };
#define MAP_FAILED NULL

void *mmap(void *address, size_t length, int protection, int flags, int descriptor, long offset);
int mprotect(void *address, size_t length, int protection);
int munmap(void *address, size_t length);

#endif
