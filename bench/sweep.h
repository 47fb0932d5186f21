/* The sweep: every verb with every source, paint feature, size and target. */
#ifndef BENCH_SWEEP_H
#define BENCH_SWEEP_H

#include "race.h"

enum { SWEEP_WIDTH = 640, SWEEP_HEIGHT = 360, SWEEP_PALETTES = 300, SWEEP_MOST_DRAWS = 128 };

/* What one case draws with. Each draw covers a square of `size` pixels a side. */
typedef struct props {
    ink_canvas *canvas;
    int32_t size;
    ink_surface *sheet, *stencil;
    ink_tileset *tileset;      /* one tile of that size */
    ink_tilemap *map, *waving; /* of 8x8 tiles, without line scroll and with it */
    ink_palette *palettes[SWEEP_PALETTES];
    uint8_t *blend_table;
} props;

/* One draw. `number` never repeats, for the features that differ each time. */
typedef struct stroke {
    uint32_t number;
    int32_t x, y;
    ink_rect frame;
    ink_paint paint;
    ink_swap swaps[3];
} stroke;

typedef struct sweep_verb {
    const char *name;
    bool has_source;
    void (*draw)(const props *with, const stroke *one);                     /* either this, */
    void (*draw_all)(const props *with, const stroke *first, size_t count); /* or this */
} sweep_verb;

/* Each list ends with NULL, or with a NULL name. The first of each makes a lone keyed sprite. */
extern const sweep_verb sweep_verbs[];
extern const char *const sweep_features[];

/* Gives a stroke its frame, and a paint with one of those features. */
void sweep_paint(stroke *one, size_t feature, const props *with);

/* Prints the worst cases of those whose names have all the words, which end with NULL. */
void report_sweep(ink_cpu tier, char *const *words);

#endif
