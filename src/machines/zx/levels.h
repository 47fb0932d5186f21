/* Which of the Spectrum's colours a picture's RGB values stand for. */
#ifndef INKI_ZX_LEVELS_H
#define INKI_ZX_LEVELS_H

#include "machines/art.h"

enum { INKI_ZX_FOREIGN = -1 };

typedef struct inki_zx_levels {
    const ink_palette *palette;
    uint32_t colors[16]; /* what the picture has for each index, or INKI_ART_CLEAR */
} inki_zx_levels;

/* The colours of `palette`, which may be NULL, are known besides. */
inki_zx_levels inki_zx_learn_levels(const inki_art *art, const ink_palette *palette);

/* 0 to 15, or INKI_ZX_FOREIGN. Black is the same at either strength, and is always index 0. */
int32_t inki_zx_index_of(const inki_zx_levels *levels, uint32_t color);

#endif
