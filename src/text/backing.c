/* A text's outline and shadow. Drawing each glyph nine times would blend some pixels nine times, so
 * they are gathered in a mask, a tile at a time, and the mask is drawn once. */
#include "text/drawing.h"

enum { BACKING_WIDTH = 512, BACKING_HEIGHT = 32 };

/* Where marks meet, the highest stays. Nothing is drawn behind an opaque glyph. */
enum { BACKING_NONE, BACKING_SHADOW, BACKING_OUTLINE, BACKING_GLYPH };

typedef struct backing_tile {
    inki_text_box box;
    inki_text_backing reach;
    uint8_t marks[BACKING_WIDTH * BACKING_HEIGHT]; /* rows of the box's width */
} backing_tile;

static void mark_backing(backing_tile *tile, inki_text_box box, uint8_t mark)
{
    int64_t stride = tile->box.right - tile->box.left;
    box = inki_move_text_box(inki_clip_text_box(box, tile->box), -tile->box.left, -tile->box.top);
    for (int64_t y = box.top; y < box.bottom; y++) {
        uint8_t *row = tile->marks + y * stride;
        for (int64_t x = box.left; x < box.right; x++) {
            row[x] = INKI_MAX(row[x], mark);
        }
    }
}

/* `run` is a row of texels of one kind: opaque, or at least half so. */
static void mark_backing_round(backing_tile *tile, inki_text_box run, bool opaque)
{
    inki_text_backing reach = tile->reach;
    inki_text_box outlined = {run.left - reach.thickness_x, run.top - reach.thickness_y,
                              run.right + reach.thickness_x, run.bottom + reach.thickness_y};
    if (reach.shadow_x || reach.shadow_y) {
        mark_backing(tile, inki_move_text_box(outlined, reach.shadow_x, reach.shadow_y),
                     BACKING_SHADOW);
    }
    if (reach.thickness_x) {
        mark_backing(tile, outlined, BACKING_OUTLINE);
    }
    if (opaque) {
        mark_backing(tile, run, BACKING_GLYPH);
    }
}

/* 0, 1 or 2 for a texel of the oriented frame that is faint, at least half opaque, or opaque. */
static int glyph_texel_kind(const inki_text_draw *draw, ink_rect frame, ink_point size, int32_t u,
                            int32_t v)
{
    uint32_t flip = draw->paint.flip;
    u = flip & INK_FLIP_X ? size.x - 1 - u : u;
    v = flip & INK_FLIP_Y ? size.y - 1 - v : v;
    const ink_surface *sheet = draw->layout.style.font->sheet;
    int32_t x = frame.x + (flip & INK_FLIP_DIAGONAL ? v : u);
    int32_t y = frame.y + (flip & INK_FLIP_DIAGONAL ? u : v);
    if (sheet->format == INK_FORMAT_INDEX8 &&
        inki_is_among_keys(&draw->paint, *inki_pixel_at(sheet, x, y))) {
        return 0;
    }
    uint8_t alpha = inki_font_alpha(sheet, draw->paint.key, x, y);
    return (alpha >= 128) + (alpha == 255);
}

/* The first of `pixels` that shows `texel` or a later one, by the rule for placing. */
static int64_t first_glyph_pixel(int64_t texel, int64_t pixels, int64_t texels)
{
    return pixels == texels ? texel : (2 * pixels * texel + texels - 1) / (2 * texels);
}

static void mark_glyph(backing_tile *tile, const inki_text_draw *draw, ink_rect frame,
                       inki_text_box box)
{
    ink_point size = draw->paint.flip & INK_FLIP_DIAGONAL ? (ink_point){frame.height, frame.width}
                                                          : (ink_point){frame.width, frame.height};
    int64_t width = box.right - box.left;
    int64_t height = box.bottom - box.top;
    for (int32_t v = 0; v < size.y; v++) {
        int kind = 0;
        inki_text_box run = {.top = box.top + first_glyph_pixel(v, height, size.y),
                             .bottom = box.top + first_glyph_pixel(v + 1, height, size.y)};
        for (int32_t u = 0; u <= size.x && run.top < run.bottom; u++) {
            int next = u < size.x ? glyph_texel_kind(draw, frame, size, u, v) : 0;
            if (next != kind) {
                run.right = box.left + first_glyph_pixel(u, width, size.x);
                if (kind && run.left < run.right) {
                    mark_backing_round(tile, run, kind == 2);
                }
                run.left = run.right;
                kind = next;
            }
        }
    }
}

/* The rows that the backing of a line's glyphs can reach. */
static inki_text_box reach_of_line(const inki_layout *layout, inki_text_backing reach, int64_t y)
{
    const ink_font *font = layout->style.font;
    return inki_back_text_box(
        (inki_text_box){.top = y + inki_text_down(layout, font->top),
                        .bottom = y + inki_text_down(layout, font->bottom) + 1},
        reach);
}

/* Marks the glyphs from `start` on, and moves `start` past those that no lower tile needs. */
static void fill_backing_tile(backing_tile *tile, const inki_text_draw *draw,
                              inki_text_cursor *start)
{
    const inki_layout *layout = &draw->layout;
    size_t area = (size_t)((tile->box.right - tile->box.left) * (tile->box.bottom - tile->box.top));
    memset(tile->marks, BACKING_NONE, area);
    for (inki_text_cursor cursor = *start; inki_next_glyph(layout, &cursor);) {
        inki_text_box line = reach_of_line(layout, tile->reach, cursor.y);
        inki_text_box box = inki_glyph_box(&cursor);
        if (line.top >= tile->box.bottom) {
            break;
        }
        if (line.bottom <= tile->box.top) {
            *start = cursor;
        } else if (inki_text_boxes_meet(inki_back_text_box(box, tile->reach), tile->box)) {
            mark_glyph(tile, draw, cursor.pen.frame, box);
        }
    }
    for (size_t at = 0; at < area; at++) {
        tile->marks[at] = tile->marks[at] == BACKING_GLYPH ? BACKING_NONE : tile->marks[at];
    }
}

/* The mask is coloured as a one-bit font is. With cells, it is paper round the glyphs' ink. */
static void draw_backing_tile(backing_tile *tile, const inki_text_draw *draw)
{
    const ink_text_style *style = &draw->layout.style;
    const ink_swap swaps[] = {
        {INK_INDEX(BACKING_SHADOW), style->shadow ? style->shadow : style->outline},
        {INK_INDEX(BACKING_OUTLINE), style->outline ? style->outline : style->shadow}};
    ink_paint paint = draw->paint;
    paint.key = INK_INDEX(BACKING_NONE);
    paint.key_count = 0;
    paint.swaps = swaps;
    paint.swap_count = INKI_COUNT(swaps);
    paint.palette = paint.palette ? paint.palette : ink_canvas_target(draw->canvas)->palette;
    paint.flip = 0;
    paint.width = paint.height = 0;
    paint.role = paint.role == INK_ROLE_INK ? INK_ROLE_PAPER : paint.role;
    paint.ink = paint.paper = INK_UNSET;
    paint.blink = INK_BLINK_KEEP;
    ink_rect frame = {0, 0, (int32_t)(tile->box.right - tile->box.left),
                      (int32_t)(tile->box.bottom - tile->box.top)};
    const ink_surface mask = {.pixels = tile->marks,
                              .stride = frame.width,
                              .width = frame.width,
                              .height = frame.height,
                              .palette = inki_builtin_font.sheet->palette};
    ink_sprite sprite = inki_place_text_piece(draw, &paint, frame, tile->box.left, tile->box.top);
    ink_draw(draw->canvas, &mask, &sprite.frame, sprite.x, sprite.y, &paint);
}

void inki_draw_text_backing(const inki_text_draw *draw)
{
    inki_text_box area = inki_clip_text_box(inki_layout_bounds(&draw->layout), draw->visible);
    inki_text_cursor start = inki_layout_cursor(&draw->layout);
    backing_tile tile;
    tile.reach = inki_layout_backing(&draw->layout);
    for (int64_t top = area.top; top < area.bottom; top += BACKING_HEIGHT) {
        for (int64_t left = area.left; left < area.right; left += BACKING_WIDTH) {
            tile.box = inki_clip_text_box(
                area, (inki_text_box){left, top, left + BACKING_WIDTH, top + BACKING_HEIGHT});
            fill_backing_tile(&tile, draw, &start);
            draw_backing_tile(&tile, draw);
        }
    }
}
