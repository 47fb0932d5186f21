/* SDL2 and SDL3, loaded at run time behind one interface. */
#ifndef BENCH_SDL_H
#define BENCH_SDL_H

#include "race.h"

typedef struct sdl sdl;

/* The libraries that were found, ending with NULL. */
extern const sdl *sdl_libraries[3];

void sdl_load(const char *sdl3_path);
const char *sdl_name(const sdl *library);
const char *sdl_version(const sdl *library);

typedef struct sdl_style {
    bool keyed; /* pixels that are all zero are left out */
    bool rle, blended;
} sdl_style;

/* An SDL surface over the same pixels, with a copy of the palette. Freed with the race. */
void *sdl_wrap(const sdl *library, race *contest, const ink_surface *surface, sdl_style style);

void sdl_blit(const sdl *library, void *source, const ink_rect *from, void *target, int32_t x,
              int32_t y);
void sdl_stretch(const sdl *library, void *source, void *target);

#endif
