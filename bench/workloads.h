/* Each workload sets a race up. docs/performance.md says what they draw. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "replay.h"

typedef void workload(race *contest);

workload tiles_small, tiles_1080p, tiles_16x16, tiles_wrapped, tiles_line_scroll, tiles_own_palette,
    tiles_bgra, tiles_odd;
workload sprites_8, sprites_single, sprites_32, sprites_any_size, sprites_rotated, sprites_swaps,
    sprites_all_unique, sprites_alpha, sprites_odd_bgra, translucent;
workload present_32, present_256, present_scaled, zx_screen, frame, frame_clash;
workload table_lookup, exact_nearest, table_build, two_colour;
workload discs, lines, pixels, points, triangles;
workload sprites_scaled, sprites_turned, mode_7;
workload tile_by_tile, many_lights, many_palettes, map_zoomed, present_fade, water;

/* Prints how time grows with the work, and falls with threads. */
void report_growth(void);

/* A scrolled map of 256 random tiles of four colours, with eight banks and four flips. */
typedef struct layer_recipe {
    int32_t side;          /* of a tile. Default: 8 */
    int32_t columns, rows; /* of a map that wraps */
    int32_t percent_empty; /* a layer with empty cells also has keyed tiles */
    bool line_scroll, own_palette;
    bool one_bit; /* indices 0 and 1, and no banks */
} layer_recipe;

typedef struct layer {
    ink_tilemap *map;
    ink_point at;
    ink_paint paint;
} layer;

/* A batch of keyed sprites from 16 frames of 15 colours, with 16 banks and four flips. */
typedef struct batch_recipe {
    size_t count;
    size_t suits; /* paints that swap or flash, in place of the banks */
    bool turned;  /* each has a paint of its own, with an angle */
    bool any_size, rotated, alpha, one_bit;
} batch_recipe;

typedef struct batch {
    ink_surface *sheet;
    ink_sprite *sprites;
    size_t count, paint_count;
    ink_paint *paints;
    const ink_paint **pointers;
} batch;

/* Each also adds its blits to `scene`, unless that is NULL. */
layer *make_layer(race *contest, replay *scene, layer_recipe recipe);
batch *make_batch(race *contest, replay *scene, batch_recipe recipe);

void draw_layer(ink_canvas *canvas, const layer *tiles);
void draw_batch(ink_canvas *canvas, const batch *crowd);

#endif
