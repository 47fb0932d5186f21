#include "posix.h"

#include <sys/mman.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* _mktemp names it after the process. */
char *mkdtemp(char *pattern)
{
    return _mktemp(pattern) && !_mkdir(pattern) ? pattern : NULL;
}

static DWORD page_access(int protection)
{
    return protection & PROT_WRITE ? PAGE_READWRITE : protection ? PAGE_READONLY : PAGE_NOACCESS;
}

void *mmap(void *address, size_t length, int protection, int flags, int descriptor, long offset)
{
    (void)flags, (void)descriptor, (void)offset;
    return VirtualAlloc(address, length, MEM_RESERVE | MEM_COMMIT, page_access(protection));
}

int mprotect(void *address, size_t length, int protection)
{
    DWORD before;
    return !length || VirtualProtect(address, length, page_access(protection), &before) ? 0 : -1;
}

int munmap(void *address, size_t length)
{
    (void)length;
    return VirtualFree(address, 0, MEM_RELEASE) ? 0 : -1;
}
