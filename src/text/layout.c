#include "text/layout.h"

#include "base/utf8.h"

/* Reads "[]", "[#rrggbb]" or "[index]" and moves past it, if that is what comes. */
static bool take_color_tag(const ink_text_style *style, inki_text_pen *pen)
{
    bool is_rgb = pen->at[1] == '#';
    const char *digits = pen->at + 1 + is_rgb;
    size_t length = strspn(digits, is_rgb ? "0123456789abcdefABCDEF" : "0123456789");
    if (digits[length] != ']' || (is_rgb ? length != 6 : length > 3)) {
        return false;
    }
    unsigned long value = strtoul(digits, NULL, is_rgb ? 16 : 10);
    if (!is_rgb && value >= INK_MAX_COLORS) {
        return false;
    }
    pen->color = is_rgb ? INK_RGB(value) : length ? INK_INDEX(value) : style->color;
    pen->at = digits + length + 1;
    return true;
}

/* The next character after any markup, or 0 at the end. */
INKI_INLINE uint32_t take_text_character(const ink_text_style *style, inki_text_pen *pen)
{
    while (style->markup && pen->at[0] == '[') {
        if (pen->at[1] == '[') {
            pen->at++;
            break;
        }
        if (!take_color_tag(style, pen)) {
            break;
        }
    }
    return *pen->at ? inki_next_character(&pen->at) : 0;
}

static bool ends_text_line(uint32_t character)
{
    return character == '\0' || character == '\n' || character == '\r';
}

/* Reads a character and, unless it ends the line, places its glyph. */
INKI_INLINE uint32_t advance_text_pen(const inki_layout *layout, inki_text_pen *pen)
{
    const ink_font *font = layout->style.font;
    uint32_t character = take_text_character(&layout->style, pen);
    if (ends_text_line(character)) {
        return character;
    }
    ink_glyph glyph;
    inki_find_glyph(font, character, &glyph);
    if (pen->previous) {
        pen->x +=
            layout->style.letter_spacing +
            (font->kerning_count
                 ? inki_text_across(layout, inki_find_kerning(font, pen->previous, glyph.character))
                 : 0);
    }
    pen->box = inki_move_text_box((inki_text_box){0, 0, inki_text_across(layout, glyph.frame.width),
                                                  inki_text_down(layout, glyph.frame.height)},
                                  pen->x + inki_text_across(layout, glyph.offset.x),
                                  inki_text_down(layout, glyph.offset.y));
    pen->frame = glyph.frame;
    pen->previous = glyph.character;
    pen->start = pen->x;
    pen->x += inki_text_across(layout, glyph.advance);
    return character;
}

typedef struct text_line {
    int64_t length; /* in characters */
    int64_t shown;  /* the same, less any spaces that wrapping drops from its end */
    int64_t width;  /* of those that are shown */
    bool wraps;
} text_line;

/* A line wraps after its last space or hyphen, else before the first glyph that does not fit. */
static text_line measure_text_line(const inki_layout *layout, inki_text_pen pen)
{
    int32_t room = layout->style.width;
    text_line line = {.wraps = true};
    text_line last_break = {0};
    bool may_break = false;
    for (uint32_t character; !ends_text_line(character = advance_text_pen(layout, &pen));) {
        if (room && (character == ' ' || character == '\t')) {
            line.length++;
            may_break = line.shown > 0;
            continue;
        }
        last_break = may_break ? line : last_break;
        if (room && pen.x > room && line.shown) {
            return last_break.wraps ? last_break : line;
        }
        may_break = character == '-' && line.shown && !may_break;
        line.shown = ++line.length;
        line.width = pen.x;
    }
    line.wraps = false;
    return line;
}

static void start_text_line(const inki_layout *layout, inki_text_cursor *cursor, bool goes_down)
{
    const ink_text_style *style = &layout->style;
    cursor->y += goes_down ? INKI_MAX((int64_t)layout->cell.y + style->line_spacing, 0) : 0;
    cursor->pen.x = 0;
    cursor->pen.previous = 0;
    cursor->wrap_at = cursor->spaces_at = INT64_MAX;
    if (style->width || style->align != INK_ALIGN_LEFT) {
        text_line line = measure_text_line(layout, cursor->pen);
        int64_t spare = style->width - line.width;
        cursor->wrap_at = line.wraps ? cursor->read + line.length : INT64_MAX;
        cursor->spaces_at = cursor->read + line.shown;
        cursor->pen.x = style->align == INK_ALIGN_CENTER  ? inki_floor_div(spare, 2)
                        : style->align == INK_ALIGN_RIGHT ? spare
                                                          : 0;
    }
}

inki_text_cursor inki_layout_cursor(const inki_layout *layout)
{
    inki_text_cursor cursor = {.pen = {.at = layout->text, .color = layout->style.color}};
    start_text_line(layout, &cursor, false);
    return cursor;
}

bool inki_next_glyph(const inki_layout *layout, inki_text_cursor *cursor)
{
    while (cursor->read < layout->revealed) {
        if (cursor->read == cursor->wrap_at) {
            start_text_line(layout, cursor, true);
        }
        uint32_t character = advance_text_pen(layout, &cursor->pen);
        if (character == '\0') {
            break;
        }
        cursor->read++;
        if (ends_text_line(character)) {
            start_text_line(layout, cursor, character == '\n');
        } else if (cursor->read <= cursor->spaces_at) {
            return true;
        }
    }
    return false;
}

inki_text_backing inki_layout_backing(const inki_layout *layout)
{
    const ink_text_style *style = &layout->style;
    inki_text_backing backing = {0};
    if (style->outline) {
        backing.thickness_x = INKI_MAX(inki_text_across(layout, 1), 1);
        backing.thickness_y = INKI_MAX(inki_text_down(layout, 1), 1);
    }
    if (style->shadow) {
        backing.shadow_x = inki_text_across(layout, style->shadow_offset.x);
        backing.shadow_y = inki_text_down(layout, style->shadow_offset.y);
    }
    return backing;
}

static inki_text_box join_text_boxes(inki_text_box a, inki_text_box b)
{
    return (inki_text_box){INKI_MIN(a.left, b.left), INKI_MIN(a.top, b.top),
                           INKI_MAX(a.right, b.right), INKI_MAX(a.bottom, b.bottom)};
}

inki_text_box inki_layout_bounds(const inki_layout *layout)
{
    inki_text_box bounds = {.left = INT64_MAX, .right = INT64_MIN};
    for (inki_text_cursor cursor = inki_layout_cursor(layout); inki_next_glyph(layout, &cursor);) {
        bounds = join_text_boxes(bounds, (inki_text_box){cursor.pen.start, cursor.y, cursor.pen.x,
                                                         cursor.y + layout->cell.y});
        if (cursor.pen.frame.width) {
            bounds = join_text_boxes(bounds, inki_glyph_box(&cursor));
        }
    }
    return bounds.left > bounds.right ? (inki_text_box){0}
                                      : inki_back_text_box(bounds, inki_layout_backing(layout));
}

static const char *wrong_text_style(const ink_text_style *style)
{
    if (!inki_color_is_valid(style->color)) {
        return "the colour is a bare number: wrap it in INK_RGB or INK_INDEX";
    }
    if (!inki_color_is_valid(style->outline) || !inki_color_is_valid(style->shadow)) {
        return "style.outline and style.shadow are colours: make them with INK_RGB or INK_INDEX";
    }
    if (style->width < 0) {
        return "style.width is negative";
    }
    if ((unsigned)style->align > INK_ALIGN_RIGHT) {
        return "style.align is not an INK_ALIGN_ value";
    }
    bool is_tagged =
        style->reveal >= INK_REVEAL(-(1 << 29)) && style->reveal <= INK_REVEAL(1 << 29);
    return style->reveal && !is_tagged ? "style.reveal is a bare number: wrap it in INK_REVEAL"
                                       : NULL;
}

ink_status inki_layout_start(inki_layout *layout, const char *text, const ink_text_style *style,
                             const ink_paint *paint, ink_error *error)
{
    ink_text_style *full = &layout->style;
    ink_status status = INKI_IMPORT_WITH(ink_text_style, reserved, full, style, error);
    status = status ? status : inki_refuse_reserved(full->reserved, "style", error);
    if (status != INK_OK) {
        return status;
    }
    const char *wrong = text ? wrong_text_style(full) : "the text is NULL";
    if (wrong) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s", wrong);
    }
    full->font = full->font ? full->font : &inki_builtin_font;
    if (!full->shadow_offset.x && !full->shadow_offset.y) {
        full->shadow_offset = (ink_point){1, 1};
    }
    layout->text = text;
    layout->cell = (ink_point){paint->width > 0 ? paint->width : full->font->glyph_width,
                               paint->height > 0 ? paint->height : full->font->glyph_height};
    layout->revealed = full->reveal ? (int64_t)full->reveal - INK_REVEAL(0) : INT64_MAX;
    return INK_OK;
}

ink_rect ink_measure_styled_text(const char *text, const ink_text_style *style,
                                 const ink_paint *paint)
{
    ink_paint full;
    inki_layout layout;
    (void)INKI_IMPORT_WITH(ink_paint, blink, &full, paint, NULL);
    if (inki_layout_start(&layout, text, style, &full, NULL) != INK_OK) {
        return (ink_rect){0};
    }
    layout.revealed = INT64_MAX;
    inki_text_box box = inki_layout_bounds(&layout);
    int64_t left = INKI_MIN(INKI_MAX(box.left, INT32_MIN), INT32_MAX);
    int64_t top = INKI_MAX(box.top, INT32_MIN);
    return (ink_rect){(int32_t)left, (int32_t)top,
                      (int32_t)INKI_MIN(INKI_MAX(box.right - left, 0), INT32_MAX),
                      (int32_t)INKI_MIN(box.bottom - top, INT32_MAX)};
}

ink_rect ink_measure_text(const ink_font *font, const char *text, const ink_paint *paint)
{
    return ink_measure_styled_text(text, INK_TEXT_STYLE(.font = font), paint);
}

size_t ink_text_length(const char *text, const ink_text_style *style)
{
    ink_text_style full;
    (void)INKI_IMPORT_WITH(ink_text_style, reserved, &full, style, NULL);
    size_t length = 0;
    for (inki_text_pen pen = {.at = text ? text : ""}; take_text_character(&full, &pen);) {
        length++;
    }
    return length;
}
