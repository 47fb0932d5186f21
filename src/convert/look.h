/* Preparing a picture for the colours that will show it. */
#ifndef INKI_CONVERT_LOOK_H
#define INKI_CONVERT_LOOK_H

#include "convert/picture.h"
#include "convert/swatches.h"

typedef struct inki_target {
    inki_swatches *colors;    /* linked. NULL where a palette is made from a fine range of RGB */
    int32_t per_cell, in_all; /* the most colours in one cell, and on the screen */
    bool shared_bright;       /* a cell cannot mix entries from 8 up with lower ones */
} inki_target;

/* Applies the options' look to a picture that is not legal art, and leaves the one chosen in the
 * options. The flat look also sets their dither to none. For a grey picture the target's colours
 * are narrowed to its greys, and linked again. */
bool inki_apply_look(inki_job *job, inki_picture picture, inki_target target);

/* How ill the target suits the picture, from 0 to 1: by how far its colours are from the pixels,
 * and how few of them can meet in one cell. */
float inki_coarseness(const inki_job *job, inki_picture picture, inki_target target);

/* Fits tones and colours to the target, by an amount from 0 to 1. */
bool inki_make_vivid(inki_job *job, inki_picture picture, inki_target target, float amount);

#endif
