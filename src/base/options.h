/* Importing a caller's options struct, whichever release the caller was built against. */
#ifndef INKI_OPTIONS_H
#define INKI_OPTIONS_H

#include "base/errors.h"

#include <string.h>

/* Copies `given`, which starts with its own size, into the `known` bytes at `full`. Fields that an
 * earlier release lacked become 0, and so do all of them if `given` is NULL or is refused. Those of
 * a later release must be 0. `first` is the size that the struct was first released with. */
static inline ink_status inki_import(void *full, size_t known, size_t first, const void *given,
                                     const char *name, ink_error *error)
{
    size_t size = given ? *(const size_t *)given : known;
    memset(full, 0, known);
    if (size < first || size > 4096) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "%s.size is %zu: build the struct with its macro, or set size to %zu",
                         name, size, known);
    }
    for (size_t at = known; at < size; at++) {
        if (((const uint8_t *)given)[at]) {
            return INKI_FAIL(error, INK_ERROR_UNSUPPORTED,
                             "%s sets a field that inkblit " INK_VERSION " does not have", name);
        }
    }
    if (given) {
        memcpy(full, given, INKI_MIN(size, known));
    }
    *(size_t *)full = known;
    return INK_OK;
}

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the field may well be a pointer */
#define INKI_FIELD_SIZE(type, field) sizeof(((type *)NULL)->field)

/* inki_import for a `type` whose first release ended with the field `last`. That argument never
 * changes, however the struct grows. */
#define INKI_IMPORT_WITH(type, last, full, given, error)                                           \
    inki_import(full, sizeof(type), offsetof(type, last) + INKI_FIELD_SIZE(type, last), given,     \
                #type, error)

/* The same where the first release had an `error` field, which is therefore safe to read. */
#define INKI_IMPORT(type, last, full, given)                                                       \
    INKI_IMPORT_WITH(type, last, full, given, (given) ? (given)->error : NULL)

/* A reserved field must be 0 today, so that a later release can give it a meaning. */
static inline ink_status inki_refuse_reserved(int32_t reserved, const char *name, ink_error *error)
{
    return reserved ? INKI_FAIL(error, INK_ERROR_UNSUPPORTED, "%s.reserved must be 0", name)
                    : INK_OK;
}

#endif
