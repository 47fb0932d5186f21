/* The functions in docs/drawing.md. */
#ifndef EXAMPLES_FIGURES_BLOCKS_H
#define EXAMPLES_FIGURES_BLOCKS_H

#include <inkblit/inkblit.h>

void draw_transforms(ink_canvas *canvas, const ink_surface *kart);
void draw_floor(ink_canvas *canvas, const ink_tilemap *track, const ink_surface *tree);
void draw_ripples(ink_canvas *canvas, const ink_surface *tree);
void draw_forest(ink_canvas *canvas, ink_tilemap *trees, const ink_surface *kart);
void draw_mosaics(ink_canvas *canvas, const ink_surface *tree);
void draw_shapes(ink_canvas *canvas);
void draw_textured(ink_canvas *canvas, const ink_surface *tree, const ink_surface *box);
void draw_patterns(ink_canvas *canvas, const ink_surface *kart);
void draw_spotlight(ink_canvas *canvas, ink_canvas *lamp, const ink_tilemap *trees);
void draw_outlines(ink_canvas *canvas, const ink_surface *kart);
void draw_world(ink_canvas *canvas, const ink_tilemap *track, const ink_surface *kart);
void draw_crashes(ink_canvas *canvas, const ink_surface *kart, const ink_surface *tree);
ink_point fill_window(ink_canvas *canvas, ink_surface *window, ink_point pointer);

#endif
