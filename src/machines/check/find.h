/* Finding a machine's screen in a screenshot. */
#ifndef INKI_CHECK_FIND_H
#define INKI_CHECK_FIND_H

#include <inkblit/console.h>

#include "machines/art.h"

enum { INKI_MOST_STRAYS = 64 };

typedef struct inki_found_screen {
    inki_art art;
    /* Pixels of the picture that differ from the border, or from the rest of an enlarged pixel. */
    ink_point strays[INKI_MOST_STRAYS];
    int32_t stray_count;
} inki_found_screen;

/* Whether the picture is a whole screen, but for a few stray pixels. It may be enlarged by a whole
 * number, a Spectrum's may have a border, and a NES's may lack the lines that a television hides.
 * If not, the art is the whole picture. */
bool inki_find_screen(inki_found_screen *found, const ink_surface *picture, ink_machine machine);

#endif
