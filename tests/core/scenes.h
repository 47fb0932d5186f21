/* Seeded random scenes, which use every verb and every field of a paint and a view. */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "testing.h"

/* Pixels that start or end against a page that cannot be touched. */
typedef struct guarded_surface {
    ink_surface *surface;
    uint8_t *bytes; /* from the lowest address to the highest, gaps included */
    size_t length;
    uint8_t *mapping;
    size_t mapped;
} guarded_surface;

enum { SCENE_SOURCES = 5, SCENE_PALETTES = 3 };

/* What a scene draws from. Drawing does not change it. */
typedef struct scene {
    uint64_t seed;
    ink_palette *palettes[SCENE_PALETTES]; /* the first is the target's */
    guarded_surface sources[SCENE_SOURCES];
    ink_tileset *tileset;
    ink_tilemap *map;
    ink_point line_scroll[40];
    uint8_t blend_table[65536];
} scene;

/* What it draws on. */
typedef struct stage {
    guarded_surface target, window;
    ink_cells *cells;
    int32_t table_bits;
} stage;

/* Has duplicates and near neighbours, and some entries that are reserved or not opaque. */
ink_palette *random_palette(uint64_t *random, size_t count);

scene *scene_create(uint64_t seed);
void scene_destroy(scene *world);

/* The same scene always gives the same stage. */
stage stage_create(const scene *world);
ink_canvas *stage_canvas(const stage *place, ink_cpu cpu, const ink_allocator *allocator);
void stage_destroy(stage *place);

/* Makes the scene's draw of this number, inside the canvas's clip. */
void scene_draw(const scene *world, ink_canvas *canvas, int number);

/* A batch as games have them: mostly 16x16, in a few paints and banks. Then some of them singly. */
void scene_draw_crowd(const scene *world, ink_canvas *canvas, int number);
void scene_present(const scene *world, ink_canvas *canvas, const stage *place);

/* Of the target, the window, the mask and the cells. */
uint64_t stage_hash(const stage *place);

#endif
