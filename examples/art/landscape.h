/* Scenery in black and white, with smooth edges. Each picture joins up with itself end to end. */
#ifndef EXAMPLES_ART_LANDSCAPE_H
#define EXAMPLES_ART_LANDSCAPE_H

#include "art/kit.h"

/* A range of about `peaks` mountains, lit from the left, with mist at their feet. The snow starts
 * `snowline` of the way up. */
ink_surface *landscape_mountains(int32_t width, int32_t height, int32_t peaks, int32_t seed,
                                 float snowline);

typedef struct forest_plan {
    int32_t width, height, seed;
    float hills;        /* how far the ground rises and falls */
    float tree;         /* the height of a tall pine */
    float cover;        /* how much of the land is wooded, from 0 to 1 */
    float mist;         /* how pale the bottom edge is, from 0 to 1 */
    float tower;        /* the height of the tallest tower */
    int32_t castles[3]; /* where along the picture they stand; 0 ends the list */
} forest_plan;

ink_surface *landscape_forest(const forest_plan *plan);

/* Draws such a picture again and again across the canvas, moved left by `scroll`. */
void landscape_draw(ink_canvas *canvas, const ink_surface *picture, uint32_t scroll, int32_t y,
                    const ink_paint *paint);

#endif
