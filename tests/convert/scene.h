/* A true-colour picture to convert: balloons over a mountain lake in the evening. It has what is
 * hard for few colours: a wide smooth sky, small saturated shapes, haze and fine texture. */
#ifndef TESTS_CONVERT_SCENE_H
#define TESTS_CONVERT_SCENE_H

#include <inkblit/surface.h>

/* Paints it at any size, with `samples` squared samples a pixel. NULL if memory runs out. */
ink_surface *scene_paint(int32_t width, int32_t height, int samples);

#endif
