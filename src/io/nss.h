/* Sessions of NES Screen Tool and NEXXT. */
#ifndef INKI_IO_NSS_H
#define INKI_IO_NSS_H

#include "io/input.h"

#include <inkblit/io/nes.h>

/* Sets a screen's CHR, nametable and palette to those that the session shows. */
ink_status inki_nss_read(ink_nes_screen *screen, const inki_input *input);

#endif
