/* Checking the machines' options. */
#ifndef INKI_MACHINE_OPTIONS_H
#define INKI_MACHINE_OPTIONS_H

#include "core/support.h"

/* A reserved field must be 0 today, so that a later release can give it a meaning. */
static inline ink_status inki_refuse_reserved(int32_t reserved, const char *name, ink_error *error)
{
    return reserved ? INKI_FAIL(error, INK_ERROR_UNSUPPORTED, "%s.reserved must be 0", name)
                    : INK_OK;
}

#endif
