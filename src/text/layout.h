/* Laying a text out: markup, lines, and the place of each glyph. Nothing is stored, so each pass
 * walks the text again. Places are in the target's pixels, from the x, y of the draw. */
#ifndef INKI_LAYOUT_H
#define INKI_LAYOUT_H

#include "text/font.h"

/* Right and bottom are exclusive. */
typedef struct inki_text_box {
    int64_t left, top, right, bottom;
} inki_text_box;

typedef struct inki_layout {
    const char *text;
    ink_text_style style; /* with its font and shadow_offset filled in */
    ink_point cell;       /* the size on the target of the font's glyph_width and glyph_height */
    int64_t revealed;
} inki_layout;

/* A place in the text and in its line. */
typedef struct inki_text_pen {
    const char *at;
    ink_color color;
    uint32_t previous; /* the character before, or 0 at the start of a line */
    int64_t x;

    /* The character last read. */
    ink_rect frame;
    inki_text_box box; /* where the frame goes, from the top of the line */
    int64_t start;     /* the pen's x before it */
} inki_text_pen;

typedef struct inki_text_cursor {
    inki_text_pen pen;
    int64_t y;         /* the top of the line */
    int64_t read;      /* characters so far */
    int64_t wrap_at;   /* the value of `read` at which the next line starts, if this one wraps */
    int64_t spaces_at; /* and that at which the spaces start that wrapping drops */
} inki_text_cursor;

/* Checks a style, which may be NULL, and prepares to lay a text out. `paint` is imported. */
ink_status inki_layout_start(inki_layout *layout, const char *text, const ink_text_style *style,
                             const ink_paint *paint, ink_error *error);

inki_text_cursor inki_layout_cursor(const inki_layout *layout);

/* Moves to the next glyph that is revealed, if there is one. */
bool inki_next_glyph(const inki_layout *layout, inki_text_cursor *cursor);

/* What the revealed glyphs and their advances fill, with the outline and the shadow. */
inki_text_box inki_layout_bounds(const inki_layout *layout);

/* Pixels of the font as pixels of the target. The limit keeps sums over any text in range. */
static inline int64_t inki_text_scale(int64_t value, int32_t cell, int32_t glyph)
{
    return cell == glyph ? value : INKI_MAX(INKI_MIN(value * cell / glyph, INT32_MAX), -INT32_MAX);
}

static inline int64_t inki_text_across(const inki_layout *layout, int64_t value)
{
    return inki_text_scale(value, layout->cell.x, layout->style.font->glyph_width);
}

static inline int64_t inki_text_down(const inki_layout *layout, int64_t value)
{
    return inki_text_scale(value, layout->cell.y, layout->style.font->glyph_height);
}

static inline inki_text_box inki_move_text_box(inki_text_box box, int64_t x, int64_t y)
{
    return (inki_text_box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

/* It is empty where right <= left or bottom <= top. */
static inline inki_text_box inki_clip_text_box(inki_text_box a, inki_text_box b)
{
    return (inki_text_box){INKI_MAX(a.left, b.left), INKI_MAX(a.top, b.top),
                           INKI_MIN(a.right, b.right), INKI_MIN(a.bottom, b.bottom)};
}

static inline bool inki_text_boxes_meet(inki_text_box a, inki_text_box b)
{
    a = inki_clip_text_box(a, b);
    return a.left < a.right && a.top < a.bottom;
}

static inline inki_text_box inki_glyph_box(const inki_text_cursor *cursor)
{
    return inki_move_text_box(cursor->pen.box, 0, cursor->y);
}

/* How far the outline reaches round a box, and where the shadow lies. */
typedef struct inki_text_backing {
    int64_t thickness_x, thickness_y, shadow_x, shadow_y;
} inki_text_backing;

inki_text_backing inki_layout_backing(const inki_layout *layout);

/* A box with its outline and its shadow. */
static inline inki_text_box inki_back_text_box(inki_text_box box, inki_text_backing backing)
{
    return (inki_text_box){box.left - backing.thickness_x + INKI_MIN(backing.shadow_x, 0),
                           box.top - backing.thickness_y + INKI_MIN(backing.shadow_y, 0),
                           box.right + backing.thickness_x + INKI_MAX(backing.shadow_x, 0),
                           box.bottom + backing.thickness_y + INKI_MAX(backing.shadow_y, 0)};
}

#endif
