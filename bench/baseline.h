/* The calls of one release of inkblit: this one, or 1.0.0 loaded at run time as a peer. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "race.h"

/* clang-format off */
#define EACH_CALL(X)                                                                               \
    X(palette_create) X(palette_destroy) X(surface_create) X(surface_destroy) X(canvas_create)     \
    X(canvas_destroy) X(canvas_set_clip) X(tileset_create) X(tileset_destroy) X(tilemap_create)    \
    X(tilemap_destroy) X(tilemap_set_line_scroll) X(draw) X(draw_tile) X(draw_tilemap) X(present)
/* clang-format on */

typedef struct release {
    size_t paint_size; /* as its own header had it */
#define FIELD(name) __typeof__(ink_##name) *(name);
    EACH_CALL(FIELD)
#undef FIELD
} release;

extern const release this_release;
extern const release *baseline; /* NULL where it was not found */

void baseline_load(const char *path);

#endif
