/* What the parts of the CPU back end share. */
#ifndef INKI_CPU_H
#define INKI_CPU_H

#include "backends/cpu/inverse.h"
#include "backends/cpu/lut.h"
#include "kernels/loops.h"
#include "kernels/sprites.h"
#include "paint/shade.h"

/* Pixels that go through several passes together, staying in cache, and how far past them a loop
 * may run. */
enum { INKI_CHUNK = 2048, INKI_SLACK = 64 };

/* What the general pipeline serves. A feature that is not here is left to the plain path. */
enum {
    INKI_CPU_SERVES = INKI_FROM_INDICES | INKI_FROM_GREY | INKI_FROM_COLORS | INKI_TO_ANY |
                      INKI_TO_SILHOUETTE | INKI_RESIZES | INKI_PICKS_TILES | INKI_SHADES |
                      INKI_MASKS
};

/* What the last translucent shape made of each index. */
typedef struct inki_solid_row {
    uint64_t key;
    int64_t pixels; /* that have been drawn, until there are enough for the results to be made */
    uint8_t results[INK_MAX_COLORS];
} inki_solid_row;

typedef struct inki_cpu {
    _Alignas(INKI_LINE)
        uint32_t gathered[INKI_CHUNK + INKI_SLACK]; /* texels after orienting and scaling */
    uint32_t shaded[INKI_CHUNK + INKI_SLACK];       /* their colours */
    uint32_t blended[INKI_CHUNK];                   /* those, on the target's */
    uint32_t saved[INKI_CHUNK]; /* the target's pixels, for the mask stage to put back */
    uint8_t saved_mask[INKI_CHUNK];
    uint8_t banks[INKI_CHUNK + INKI_SLACK];
    uint8_t cover[INKI_CHUNK + INKI_SLACK];
    inki_colors colors;        /* for presenting */
    inki_colors target_colors; /* an indexed target's palette, made opaque */
    uint64_t colors_hash, target_colors_hash;

    inki_kernels kernels;
    inki_lut_cache luts;
    inki_op_slot slots[INKI_SLOT_COUNT];
    inki_lut_slot lut_slots[INKI_SLOT_COUNT];
    inki_inverse inverse;
    inki_solid_row solid_row;
    inki_backend backend;
    bool plain_only;
    void *memory;
} inki_cpu;

/* The verbs, each in the file of its name. */
void inki_cpu_sprites(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                      size_t count, inki_paints *paints);
void inki_cpu_copy(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
                   int32_t y, inki_copy_paint paint);
void inki_cpu_tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                      const inki_paint *paint);
void inki_cpu_warps(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warps,
                    size_t count, const inki_paint *paint);
void inki_cpu_points(ink_canvas *canvas, const ink_point *points, size_t count, ink_color color,
                     const inki_paint *paint); /* fill.c */
void inki_cpu_fill_cover(ink_canvas *canvas, ink_rect whole, uint8_t *cover, ink_color color,
                         const inki_paint *paint);                      /* fill.c */
void inki_cpu_clear(ink_canvas *canvas, uint8_t index, ink_rgba color); /* fill.c */
void inki_cpu_fill(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                   const inki_paint *paint);
ink_status inki_cpu_present(ink_canvas *canvas, ink_surface *window, const ink_view *view);

/* blend.c: step 8 on an indexed target, whose inverse table must be ready. */

/* Draws a chunk from cpu->shaded: RGBA words that have been through step 7. */
void inki_store_matched(ink_canvas *canvas, ink_rect area, const inki_paint *paint);

/* What one colour makes of each of the 256 indices. */
void inki_blend_row(ink_canvas *canvas, uint8_t *row, uint32_t word, ink_blend blend);

/* plain.c */
void inki_plain_blit(ink_canvas *canvas, const ink_surface *source, const inki_placement *place,
                     const inki_paint *paint, uint8_t bank);
void inki_plain_warp(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warp,
                     const inki_paint *paint);
void inki_plain_fill(ink_canvas *canvas, ink_rect area, ink_color color, const inki_paint *paint);
void inki_plain_present(const ink_canvas *canvas, ink_surface *window, const ink_view *view);

/* What a texel stores on an indexed target when drawn over and opaque, or -1 with an error on the
 * canvas. */
int32_t inki_opaque_index(ink_canvas *canvas, const inki_paint *paint, inki_texel texel);

/* For tests: makes the canvas draw everything by the plain path, which defines each result. */
void inki_cpu_use_plain_path(ink_canvas *canvas);

/* The colour of a view's border or fade. */
ink_rgba inki_view_color(const ink_view *view, ink_color color);

static inline const ink_palette *inki_line_palette(const ink_view *view, int32_t line)
{
    bool has_own = (size_t)line < view->line_palette_count && view->line_palettes[line];
    return has_own ? view->line_palettes[line] : view->palette;
}

/* Whether a cell's ink and paper have traded places. */
static inline bool inki_is_blinked(ink_cell cell, uint32_t tick)
{
    return cell.blink && tick & 16;
}

#endif
