/* Seeded random scenes, which use every verb and every field of a paint and a view. */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "testing.h"

/* Each random number is drawn in a statement of its own: C leaves the order of arguments and
 * initialisers open, and a seed's scene should not depend on the compiler. */
#define PICK(...)                                                                                  \
    pick(random, (const int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t))

static inline int32_t pick(uint64_t *random, const int32_t *choices, size_t count)
{
    return choices[random_next(random) % count];
}

static inline ink_point random_point(uint64_t *random, int32_t low, int32_t high_x, int32_t high_y)
{
    ink_point point;
    point.x = random_between(random, low, high_x);
    point.y = random_between(random, low, high_y);
    return point;
}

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

ink_color random_color(uint64_t *random);
ink_point random_place(uint64_t *random, const ink_canvas *canvas);

/* A paint of the eight steps, a flip, a size and a stamp. */
ink_paint random_paint(uint64_t *random, const scene *world, const ink_canvas *canvas,
                       const ink_surface *source, ink_swap swaps[3]);

/* scene_effects.c: a draw with transforms, effects or masks, or one of the verbs of shapes.h. A
 * flood fill depends on the clip, so there is none unless it `floods`. */
void scene_draw_effects(const scene *world, ink_canvas *canvas, int number, bool floods);

/* Makes the scene's draw of this number, inside the canvas's clip. */
void scene_draw(const scene *world, ink_canvas *canvas, int number);

/* A batch as games have them: mostly 16x16, in a few paints and banks. Then some of them singly. */
void scene_draw_crowd(const scene *world, ink_canvas *canvas, int number);
void scene_present(const scene *world, ink_canvas *canvas, const stage *place);

/* Of the target, the window, the mask and the cells. */
uint64_t stage_hash(const stage *place);

#endif
