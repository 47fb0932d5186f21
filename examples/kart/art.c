/* The kart is typed, and the rest is drawn with shapes. */
#include "kart/art.h"
#include "art/landscape.h"

#include <math.h>

// clang-format off
static const char *const kart[] = {
    ".........kkkkkk.........",
    "........kWWRRWWk........",
    ".......kWWWRRWWwk.......",
    ".......kWWWRRWWwk.......",
    ".......kWWWRRWwwk.......",
    ".......kwWWrrWwwk.......",
    "........kwwrrwwk........",
    "......kkkkkkkkkkkk......",
    ".....kRRRRRRRRRRrrk.....",
    "..kkkRRkRRRRRRRrkrrkkk..",
    ".kTtkRRkkkkkkkkkkrrktTk.",
    ".kttkkkwwwwwwwwwTkkkttk.",
    "kkkkkkkkkkkkkkkkkkkkkkkk",
    "kRRRRRRRRRWWWWRRRRRRRRrk",
    "krrrrrrrrrwwwwrrrrrrrrrk",
    "kkkkkkkTkkkkkkkkTkkkkkkk",
    "kTTTtkRRRkwwwwkRRRktTTTk",
    "kttttkyyRkwkkwkRyykttttk",
    "kTTTtkrrrkTwwTkrrrktTTTk",
    "kttttkkkkkkkkkkkkkkttttk",
    "kttttk............kttttk",
    ".kkkk..............kkkk.",
    NULL};
static const uint32_t kart_colors[] = {
    0xff00ff, 0x140c24, 0x303040, 0x606078, 0xff5c50, 0xb02040, 0xffffff, 0xb8b8d8, 0xffe070};

#define LIVERY(body, shade) {{INK_RGB(0xff5c50), INK_RGB(body)}, {INK_RGB(0xb02040), INK_RGB(shade)}}
const ink_swap liveries[TEAMS][2] = {
    LIVERY(0xff5c50, 0xb02040), LIVERY(0x48c0ff, 0x2060d0), LIVERY(0xffd830, 0xd08020),
    LIVERY(0xe070ff, 0x8838c8), LIVERY(0x50f0c8, 0x189898), LIVERY(0xff9838, 0xc05018),
};

enum { GRASS, MOWN, SAND, RED, WHITE, ROAD, GRIT, FLOOR_COLORS };
static const uint32_t floor_colors[FLOOR_COLORS] = {
    0x2c8840, 0x54b048, 0xa87848, 0xe03040, 0xf8f8f0, 0x505068, 0x5c5c78};
// clang-format on

/* The road from its verge inwards: how far each band reaches from the middle, and its colour. */
static const struct {
    int32_t reach, index;
} bands[] = {{HALF_ROAD + 10, SAND}, {HALF_ROAD + 5, RED}, {HALF_ROAD, ROAD}};

/* The squares straddle a tile's edges, so that they line up however it is flipped. */
static void draw_grass(ink_canvas *canvas)
{
    ink_clear(canvas, INK_INDEX(GRASS));
    for (int32_t square = 0; square < 25; square += 2) {
        ink_fill_rect(canvas, square % 5 * 32 - 16, square / 5 * 32 - 16, 32, 32, INK_INDEX(MOWN),
                      NULL);
    }
}

/* The canvas is its own stencil, so this paint reaches only what already has that index. */
static ink_paint only_on(ink_canvas *canvas, const uint8_t *index)
{
    return INK_PAINT_VALUE(.stencil = ink_canvas_target(canvas), .stencil_indices = index,
                           .stencil_index_count = 1);
}

static void draw_straight(ink_canvas *canvas)
{
    for (size_t n = 0; n < COUNT(bands); n++) {
        ink_fill_rect(canvas, PIECE / 2 - bands[n].reach, 0, 2 * bands[n].reach, PIECE,
                      INK_INDEX(bands[n].index), NULL);
    }
    ink_paint kerb = only_on(canvas, &(const uint8_t){RED});
    for (int32_t y = 8; y < PIECE; y += 32) {
        ink_fill_rect(canvas, 0, y, PIECE, 16, INK_INDEX(WHITE), &kerb);
        ink_fill_rect(canvas, PIECE / 2 - 1, y, 2, 16, INK_INDEX(WHITE), NULL);
    }
}

static void draw_start_line(ink_canvas *canvas)
{
    static const uint8_t chequers[8] = {0xf0, 0xf0, 0xf0, 0xf0, 0x0f, 0x0f, 0x0f, 0x0f};
    ink_fill_rect(canvas, PIECE / 2 - HALF_ROAD, 104, 2 * HALF_ROAD, 16, INK_INDEX(WHITE),
                  INK_PAINT(.pattern = chequers, .pattern_color = INK_INDEX(ROAD)));
}

static void draw_bend(ink_canvas *canvas)
{
    for (size_t n = 0; n < COUNT(bands); n++) {
        int32_t radius = PIECE / 2 + bands[n].reach;
        ink_fill_ellipse(canvas, -radius, -radius, 2 * radius, 2 * radius,
                         INK_INDEX(bands[n].index), NULL);
    }
    for (size_t n = COUNT(bands); n-- > 0;) {
        int32_t radius = PIECE / 2 - bands[n].reach;
        ink_fill_ellipse(canvas, -radius, -radius, 2 * radius, 2 * radius,
                         INK_INDEX(n ? bands[n - 1].index : MOWN), NULL);
    }
    ink_paint kerb = only_on(canvas, &(const uint8_t){RED});
    for (int32_t stripe = 0; stripe < 5; stripe++) {
        float from = radians(4.5F + 18 * (float)stripe);
        float to = from + radians(9);
        ink_fill_triangle(canvas, 0, 0, PIECE * cosf(from), PIECE * sinf(from), PIECE * cosf(to),
                          PIECE * sinf(to), INK_INDEX(WHITE), &kerb);
    }
}

static void draw_tile(ink_canvas *canvas, int32_t tile)
{
    static const uint8_t grit[8] = {0x41, 0x10, 0x04, 0xa0, 0x09, 0x40, 0x12, 0x80};
    ink_canvas_set_clip(canvas, &(ink_rect){tile * PIECE, 0, PIECE, PIECE});
    ink_canvas_set_camera(canvas, -tile * PIECE, 0);
    draw_grass(canvas);
    if (tile == TILE_BEND) {
        draw_bend(canvas);
    } else if (tile != TILE_GRASS) {
        draw_straight(canvas);
    }
    ink_paint road = only_on(canvas, &(const uint8_t){ROAD});
    road.pattern = grit;
    ink_fill_rect(canvas, 0, 0, PIECE, PIECE, INK_INDEX(GRIT), &road);
    if (tile == TILE_START) {
        draw_start_line(canvas);
    }
}

static ink_tileset *make_tiles(void)
{
    ink_palette *palette;
    ink_canvas *canvas;
    ink_tileset *tiles;
    must(ink_palette_create(&palette, INK_PALETTE(.rgb = floor_colors, .count = FLOOR_COLORS)));
    must(ink_canvas_create(
        &canvas, INK_CANVAS(.width = TILES * PIECE, .height = PIECE, .palette = palette)));
    for (int32_t tile = 0; tile < TILES; tile++) {
        draw_tile(canvas, tile);
    }
    must(ink_canvas_take_error(canvas, NULL));
    must(ink_tileset_create(&tiles,
                            INK_TILESET(.sheet = ink_canvas_target(canvas), .tile_width = PIECE)));
    ink_canvas_destroy(canvas);
    ink_palette_destroy(palette);
    return tiles;
}

static void draw_coin(ink_canvas *canvas)
{
    ink_canvas_set_camera(canvas, -coin_frame.x, -coin_frame.y);
    ink_fill_circle(canvas, 5, 5, 5, INK_RGB(0xb06818), NULL);
    ink_fill_circle(canvas, 5, 5, 4, INK_RGB(0xffd030), NULL);
    ink_draw_line(canvas, 5, 3, 5, 7, INK_RGB(0xb06818), NULL);
    ink_draw_line(canvas, 2, 4, 4, 2, INK_RGB(0xffffd0), NULL);
}

/* Clumps of leaves, each lit from the left. */
static void draw_tree(ink_canvas *canvas)
{
    static const ink_point clumps[] = {{20, 11}, {11, 21}, {28, 21}, {10, 32}, {29, 32}, {19, 29}};
    ink_canvas_set_camera(canvas, -tree_frame.x, -tree_frame.y);
    ink_fill_triangle(canvas, 20, 8, 24, 56, 16, 56, INK_RGB(0x603828), NULL);
    ink_fill_triangle(canvas, 20, 8, 19, 56, 16, 56, INK_RGB(0x906038), NULL);
    for (const ink_point *at = clumps; at < clumps + COUNT(clumps); at++) {
        ink_fill_circle(canvas, at->x, at->y, 10, INK_RGB(0x105038), NULL);
        ink_fill_circle(canvas, at->x - 1, at->y - 2, 8, INK_RGB(0x288840), NULL);
        ink_fill_circle(canvas, at->x - 3, at->y - 4, 5, INK_RGB(0x90d850),
                        INK_PAINT(.pattern = ink_pattern_level(32)));
    }
}

ink_surface *kart_picture(void)
{
    ink_surface *picture = art_from_text(kart, ".ktTRrWwy", kart_colors);
    must(ink_palette_set(ink_surface_palette(picture), 0, &(ink_rgba){0}, 1));
    return picture;
}

static ink_surface *make_sheet(void)
{
    ink_surface *sheet;
    ink_canvas *canvas;
    ink_surface *typed = kart_picture();
    must(ink_surface_create(&sheet,
                            INK_SURFACE(.width = 64, .height = 56, .format = INK_FORMAT_RGBA32)));
    must(ink_canvas_create(&canvas, INK_CANVAS(.target = sheet)));
    ink_draw(canvas, typed, NULL, kart_frame.x, kart_frame.y, NULL);
    draw_coin(canvas);
    draw_tree(canvas);
    must(ink_canvas_take_error(canvas, NULL));
    ink_canvas_destroy(canvas);
    ink_surface_destroy(typed);
    return sheet;
}

kart_art kart_art_create(void)
{
    kart_art art = {.sheet = make_sheet(),
                    .peaks = landscape_mountains(PEAKS_WIDTH, 56, 16, 11, 0.55F),
                    .tiles = make_tiles()};
    art.map = track_map(art.tiles);
    return art;
}

void kart_art_destroy(kart_art *art)
{
    ink_tilemap_destroy(art->map);
    ink_tileset_destroy(art->tiles);
    ink_surface_destroy(art->peaks);
    ink_surface_destroy(art->sheet);
}
