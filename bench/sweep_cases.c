/* The verbs and the paint features that the sweep tries. */
#include "sweep.h"

static void lone_sprite(const props *with, const stroke *one)
{
    ink_draw(with->canvas, with->sheet, &one->frame, one->x, one->y, &one->paint);
}

static void batch_of_sprites(const props *with, const stroke *first, size_t count)
{
    ink_sprite sprites[SWEEP_MOST_DRAWS];
    const ink_paint *paints[SWEEP_MOST_DRAWS];
    for (uint32_t n = 0; n < count; n++) {
        sprites[n] = (ink_sprite){first[n].x, first[n].y, first[n].frame, .paint = n};
        paints[n] = &first[n].paint;
    }
    ink_draw_sprites(with->canvas, with->sheet, sprites, count, paints, count);
}

static void clip_to(const props *with, const stroke *one)
{
    ink_canvas_set_clip(with->canvas, &(ink_rect){one->x, one->y, with->size, with->size});
}

static void lone_tile(const props *with, const stroke *one)
{
    ink_draw_tile(with->canvas, with->tileset, 0, one->x, one->y, &one->paint);
}

/* A scaled map or text has its tiles or glyphs at twice their size. */
static ink_paint paint_for_tiles(const stroke *one)
{
    ink_paint paint = one->paint;
    paint.width = paint.height = paint.width ? 16 : 0;
    return paint;
}

static void part_of(const ink_tilemap *map, const props *with, const stroke *one)
{
    ink_paint paint = paint_for_tiles(one);
    clip_to(with, one);
    ink_draw_tilemap(with->canvas, map, -83, -45, &paint);
}

static void still_map(const props *with, const stroke *one)
{
    part_of(with->map, with, one);
}

static void waving_map(const props *with, const stroke *one)
{
    part_of(with->waving, with, one);
}

static void block_of_text(const props *with, const stroke *one)
{
    static const char words[] = "Sphinx of black quartz, judge my vow";
    ink_paint paint = paint_for_tiles(one);
    int32_t side = paint.width ? paint.width : 8;
    const char *line = words + sizeof words - 1 - (with->size + side - 1) / side;
    clip_to(with, one);
    for (int32_t y = 0; y < with->size; y += side) {
        ink_draw_text(with->canvas, NULL, line, one->x, one->y + y, INK_INDEX(7), &paint);
    }
}

static void filled_rect(const props *with, const stroke *one)
{
    ink_fill_rect(with->canvas, one->x, one->y, with->size, with->size, INK_INDEX(7), &one->paint);
}

static void outlined_rect(const props *with, const stroke *one)
{
    ink_draw_rect(with->canvas, one->x, one->y, with->size, with->size, INK_INDEX(7), &one->paint);
}

static void disc(const props *with, const stroke *one)
{
    ink_fill_ellipse(with->canvas, one->x, one->y, with->size, with->size, INK_INDEX(7),
                     &one->paint);
}

static void ring(const props *with, const stroke *one)
{
    ink_draw_ellipse(with->canvas, one->x, one->y, with->size, with->size, INK_INDEX(7),
                     &one->paint);
}

static void steep_line(const props *with, const stroke *one)
{
    ink_draw_line(with->canvas, one->x, one->y, one->x + with->size * 3 / 4,
                  one->y + with->size - 1, INK_INDEX(7), &one->paint);
}

static void rounded_rect(const props *with, const stroke *one)
{
    ink_fill_rounded_rect(with->canvas, one->x, one->y, with->size, with->size, with->size / 4,
                          INK_INDEX(7), &one->paint);
}

/* A square, a little out of true. */
static void list_corners(ink_mesh_vertex corners[4], const props *with, const stroke *one)
{
    float side = (float)with->size;
    for (int n = 0; n < 4; n++) {
        float u = n == 1 || n == 2 ? side : 0;
        float v = n >= 2 ? side : 0;
        corners[n] = (ink_mesh_vertex){(float)one->x + u + v / 8, (float)one->y + v - u / 8, u, v};
    }
}

static void polygon(const props *with, const stroke *one)
{
    ink_mesh_vertex corners[4];
    ink_vertex vertices[4];
    list_corners(corners, with, one);
    for (int n = 0; n < 4; n++) {
        vertices[n] = (ink_vertex){corners[n].x, corners[n].y};
    }
    ink_fill_polygon(with->canvas, vertices, 4, INK_INDEX(7), &one->paint);
}

static void mesh(const props *with, const stroke *one)
{
    ink_mesh_vertex corners[4];
    list_corners(corners, with, one);
    ink_draw_mesh(with->canvas,
                  INK_MESH(.source = with->sheet, .vertices = corners, .vertex_count = 4),
                  &one->paint);
}

static void panel(const props *with, const stroke *one)
{
    ink_draw_panel(with->canvas, with->sheet, &(ink_rect){0, 0, 12, 12}, (ink_rect){4, 4, 4, 4},
                   (ink_rect){one->x, one->y, with->size, with->size}, &one->paint);
}

const sweep_verb sweep_verbs[] = {
    {"sprite", true, .draw = lone_sprite},
    {"batch", true, .draw_all = batch_of_sprites},
    {"tile", true, .draw = lone_tile},
    {"map", true, .draw = still_map},
    {"line-scroll", true, .draw = waving_map},
    {"mesh", true, .draw = mesh},
    {"panel", true, .draw = panel},
    {"text", .draw = block_of_text},
    {"rect", .draw = filled_rect},
    {"box", .draw = outlined_rect},
    {"rounded", .draw = rounded_rect},
    {"polygon", .draw = polygon},
    {"disc", .draw = disc},
    {"ring", .draw = ring},
    {"line", .draw = steep_line},
    {0},
};

typedef enum paint_feature {
    KEY,
    PLAIN,
    MIRROR,
    RIGHT_ANGLE,
    SCALE,
    SWAPS,
    PALETTE,
    RAMP,
    LIGHT,
    OPACITY,
    ADD,
    BLEND_TABLE,
    KEYS,
    ANGLE,
    ZOOM,
    MOSAIC,
    PATTERN,
    STENCIL,
    OUTLINE,
    NEW_SWAPS,
    NEW_PALETTE,
    NEW_LIGHT,
    NEW_OPACITY,
    FEATURE_COUNT
} paint_feature;

const char *const sweep_features[FEATURE_COUNT + 1] = {
    [KEY] = "key",
    [PLAIN] = "plain",
    [MIRROR] = "mirror",
    [RIGHT_ANGLE] = "right-angle",
    [SCALE] = "scale",
    [SWAPS] = "swaps",
    [PALETTE] = "palette",
    [RAMP] = "ramp",
    [LIGHT] = "light",
    [OPACITY] = "opacity",
    [ADD] = "add",
    [BLEND_TABLE] = "blend-table",
    [KEYS] = "keys",
    [ANGLE] = "angle",
    [ZOOM] = "zoom",
    [MOSAIC] = "mosaic",
    [PATTERN] = "pattern",
    [STENCIL] = "stencil",
    [OUTLINE] = "outline",
    [NEW_SWAPS] = "new-swaps",
    [NEW_PALETTE] = "new-palette",
    [NEW_LIGHT] = "new-light",
    [NEW_OPACITY] = "new-opacity",
};

static void add_swaps(stroke *one, bool indexed, uint32_t seed)
{
    for (uint32_t n = 0; n < 3; n++) {
        one->swaps[n] = indexed ? (ink_swap){INK_INDEX(1 + n), INK_INDEX(seed >> 8 * n)}
                                : (ink_swap){INK_RGB(0x010101 * n), INK_RGB(seed + n)};
    }
    one->paint.swaps = one->swaps;
    one->paint.swap_count = 3;
}

void sweep_paint(stroke *one, size_t feature, const props *with)
{
    bool indexed = ink_surface_format(with->sheet) == INK_FORMAT_INDEX8;
    uint32_t seed = (feature >= NEW_SWAPS ? one->number : 1) * 0x9E3779B1U >> 8;
    ink_paint *paint = &one->paint;
    *paint = *INK_PAINT(.key = indexed && feature != PLAIN ? INK_INDEX(0) : INK_UNSET);
    one->frame = (ink_rect){0, 0, with->size, with->size};
    switch ((paint_feature)feature) {
    case KEY:
        paint->key = indexed ? INK_INDEX(0) : INK_RGB(0);
        break;
    case MIRROR:
    case RIGHT_ANGLE:
        paint->flip = feature == MIRROR ? INK_FLIP_X : INK_ROTATE_90;
        break;
    case SCALE:
        one->frame.width = one->frame.height = with->size * 3 / 5;
        paint->width = paint->height = with->size;
        break;
    case SWAPS:
    case NEW_SWAPS:
        add_swaps(one, indexed, seed);
        break;
    case PALETTE:
    case NEW_PALETTE:
        paint->palette = with->palettes[feature == PALETTE ? 1 : one->number % SWEEP_PALETTES];
        break;
    case RAMP:
        paint->ramp = (ink_ramp){INK_RGB(0x1B1033), INK_RGB(0xFFB070)};
        break;
    case LIGHT:
    case NEW_LIGHT:
        paint->light = INK_RGB(seed);
        break;
    case OPACITY:
    case NEW_OPACITY:
        paint->opacity = INK_OPACITY(1 + seed % 254);
        break;
    case ADD:
        paint->blend = INK_BLEND_ADD;
        break;
    case BLEND_TABLE:
        paint->blend_table = with->blend_table;
        break;
    case KEYS:
        paint->keys = with->blend_table; /* any bytes will do */
        paint->key_count = 3;
        break;
    case ANGLE:
        paint->angle = (float)(one->number % 89 + 1);
        break;
    case ZOOM:
        paint->zoom = INK_PAIR(1.1F, 0.9F);
        break;
    case MOSAIC:
        paint->mosaic = 3;
        break;
    case PATTERN:
        paint->pattern = ink_pattern_level(32);
        break;
    case STENCIL:
        paint->stencil = with->stencil;
        break;
    case OUTLINE:
        paint->outline = INK_INDEX(1);
        break;
    case PLAIN:
    case FEATURE_COUNT:
        break;
    }
}
