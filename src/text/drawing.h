/* What the steps of drawing a text share. */
#ifndef INKI_TEXT_DRAWING_H
#define INKI_TEXT_DRAWING_H

#include "text/layout.h"

typedef struct inki_text_draw {
    ink_canvas *canvas;
    inki_layout layout;
    int32_t x, y;
    ink_paint paint;       /* the caller's, imported, with the font's keys */
    inki_text_box visible; /* no part of the text outside this can reach the clip */
    bool keeps_shading;
} inki_text_draw;

/* A paint and the swaps that it points to. */
typedef struct inki_text_paint {
    ink_paint paint;
    ink_swap swaps[INK_MAX_SWAPS];
} inki_text_paint;

static inline bool inki_is_among_keys(const ink_paint *paint, uint8_t index)
{
    return paint->key_count && memchr(paint->keys, index, paint->key_count);
}

/* The paint for glyphs in a colour, which may be unset. */
void inki_color_text(inki_text_paint *result, const inki_text_draw *draw, ink_color color);

/* Whether the canvas has the palette that a colour needs. If not, it is told so. */
bool inki_accept_text_color(const inki_text_draw *draw, ink_color color);

/* Works out `visible`, and gives a paint that transforms the text the pivot of all of it. */
void inki_place_text(inki_text_draw *draw);

/* The sprite that draws `frame` as the piece of the text whose corner is at `left`, `top`. It
 * moves the pivot of `paint` to match. */
static inline ink_sprite inki_place_text_piece(const inki_text_draw *draw, ink_paint *paint,
                                               ink_rect frame, int64_t left, int64_t top)
{
    ink_pair pivot = draw->paint.pivot;
    if (pivot.is_set) {
        paint->pivot = INK_PAIR(pivot.x - (double)left, pivot.y - (double)top);
    }
    int64_t x = draw->x + left;
    int64_t y = draw->y + top;
    bool has_place = x >= INT32_MIN && x <= INT32_MAX && y >= INT32_MIN && y <= INT32_MAX;
    return has_place ? (ink_sprite){.x = (int32_t)x, .y = (int32_t)y, .frame = frame}
                     : (ink_sprite){0};
}

/* Whether the paint acts on a picture as a whole, so that the text must first become one. */
bool inki_needs_text_picture(const ink_paint *paint);
void inki_draw_text_picture(const inki_text_draw *draw);

/* Draws the backing, and then the glyphs. */
void inki_draw_text_pieces(const inki_text_draw *draw);

/* Draws the outline and the shadow. */
void inki_draw_text_backing(const inki_text_draw *draw);

#endif
