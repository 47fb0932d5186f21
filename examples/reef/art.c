#include "reef/art.h"

#include <math.h>
#include <string.h>

// clang-format off
static const char symbols[] = ".1234ksSgGcyrbBW";
static const uint32_t lit_colors[LIT] = {
    0x000000, 0x58c8e0, 0x40b0d8, 0x3090c8, 0x2878b8, 0x140c24, 0x786078, 0xffe8b0,
    0x209850, 0xc0ff80, 0xff5878, 0xffe040, 0xe07820, 0x505870, 0xa0f8ff, 0xffffff};

static const char *const submarine[] = {
    ".................kkkk.............",
    ".................kbbBk............",
    ".................kbkk.............",
    "..............kkkkbkk.............",
    ".............kyyyyyyyk............",
    ".............kyWyyyyrk............",
    ".....kk..kkkkkrrrrrrrkkkkkkk......",
    "....kyrkkyyyyyyyyyyyyyyyyyyykkk...",
    "kk..kyyyyyWWWWWWWWWWWWWWyykkkBBk..",
    "kWk.kyyyyyykkyyyykkyyyyyykBWWBBBk.",
    "kWkkkyyyyykWBkyykWBkyyyyykBWBBBBkk",
    ".kbbbyyyyykBBkyykBBkyyyyykBBBBBkWk",
    "kWkkkrryyyykkyyyykkyyyyyyykBBBBkWk",
    "kWk.krrrryyyyyyyyyyyyyyyyyykkkkrkk",
    "kk..krrrrrrrrrrrrrrrrrrrrrrrrrrk..",
    "....krrkkrrrrrrrrrrrrrrrrrrrkkk...",
    ".....kk..kkkkkkkkkkkkkkkkkkk......",
    NULL};

static const char *const fish[] = {
    ".....ccc......",
    "W...cccWWcc...",
    "Wc.ccccWWcccc.",
    ".cccWccWWccWkc",
    ".cccWccWWccccc",
    "Wc.ccccWWcccc.",
    "W....ccWWcc...",
    NULL};

/* A rock, and slopes that rise to the right and to the left. Tops have sand on them. */
static const char *const rocks[] = {
    "                    ",
    "                    ",
    "                    ",
    "                    ",
    "                    ",
    "                    ",
    "                    ",
    "                  /=",
    "=)               /##",
    "##)             /###",
    "###)    /=)    /####",
    "####====###====#####",
    "####################",
};
static const char rock_symbols[] = "#=/)";
// clang-format on

static ink_palette *make_palette(void)
{
    uint32_t rgb[2 * LIT];
    for (size_t n = 0; n < LIT; n++) {
        uint8_t gloom = n >= WATER && n < BLACK ? (uint8_t)(140 + 25 * n) : 96;
        rgb[n] = INK_COLOR_VALUE(ink_color_mix(INK_RGB(lit_colors[n]), INK_RGB(0x040c38), gloom));
        rgb[LIT + n] = lit_colors[n];
    }
    ink_palette *palette;
    must(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = COUNT(rgb))));
    return palette;
}

static ink_surface *drawn(int32_t width, int32_t height, void (*draw)(ink_canvas *canvas))
{
    ink_surface *picture;
    ink_canvas *canvas;
    must(ink_surface_create(&picture, INK_SURFACE(.width = width, .height = height)));
    must(ink_canvas_create(&canvas, INK_CANVAS(.target = picture)));
    draw(canvas);
    must(ink_canvas_take_error(canvas, NULL));
    ink_canvas_destroy(canvas);
    return picture;
}

static void draw_mine(ink_canvas *canvas)
{
    ink_vertex star[12];
    for (size_t n = 0; n < COUNT(star); n++) {
        float reach = n % 2 ? 4 : 17;
        star[n] = (ink_vertex){15.5F + reach * cosf(TAU * (float)n / 12),
                               15.5F + reach * sinf(TAU * (float)n / 12)};
    }
    ink_fill_polygon(canvas, star, COUNT(star), INK_INDEX(WHITE), NULL);
    ink_fill_circle(canvas, 15, 15, 8, INK_INDEX(STEEL), NULL);
    ink_draw_circle(canvas, 15, 15, 8, INK_INDEX(GLASS), NULL);
    ink_fill_circle(canvas, 15, 15, 3, INK_INDEX(CORAL), NULL);
}

static void draw_kelp(ink_canvas *canvas)
{
    for (int32_t plant = 0; plant < 9; plant++) {
        float x = 14 + 36 * (float)plant + 12 * art_random(plant, 1);
        int32_t top = 30 + (int32_t)(100 * art_random(plant, 2));
        for (int32_t y = top; y < REEF_HEIGHT; y += 7) {
            float tip = x + ((y - top) % 2 ? 10.0F : -10.0F);
            float joint = (float)y;
            ink_fill_triangle(canvas, x, joint + 3, tip, joint - 6, x, joint + 11, INK_INDEX(KELP),
                              NULL);
            ink_draw_line(canvas, (int32_t)x, y + 3, (int32_t)tip, y - 6, INK_INDEX(FROND), NULL);
        }
        ink_fill_rect(canvas, (int32_t)x, top + 3, 1, REEF_HEIGHT, INK_INDEX(FROND), NULL);
    }
}

static void draw_rocks(ink_canvas *canvas)
{
    static const uint8_t pebbles[8] = {0x9f, 0x0f, 0x9e, 0xff, 0xf3, 0xe1, 0xf3, 0xff};
    const ink_paint *stone = INK_PAINT(.pattern = pebbles, .pattern_color = INK_INDEX(STEEL));
    const ink_paint *dust = INK_PAINT(.pattern = ink_pattern_level(24));
    ink_fill_rect(canvas, 0, 0, 32, 16, INK_INDEX(STONE), stone);
    ink_fill_rect(canvas, 16, 0, 16, 3, INK_INDEX(SAND), NULL);
    ink_fill_rect(canvas, 16, 3, 16, 3, INK_INDEX(SAND), dust);
    ink_fill_triangle(canvas, 32, 16, 48, 0, 48, 16, INK_INDEX(SAND), NULL);
    ink_fill_triangle(canvas, 35, 16, 48, 3, 48, 16, INK_INDEX(STONE), stone);
}

static ink_tilemap *make_rocks(const ink_tileset *tiles)
{
    ink_tilemap *map;
    must(ink_tilemap_create(&map, INK_TILEMAP(.tileset = tiles, .columns = REEF_WIDTH / REEF_TILE,
                                              .rows = COUNT(rocks))));
    for (int32_t row = 0; row < (int32_t)COUNT(rocks); row++) {
        for (int32_t column = 0; rocks[row][column]; column++) {
            const char *symbol = strchr(rock_symbols, rocks[row][column]);
            if (symbol) {
                ink_map_cell cell = {(uint16_t)(symbol - rock_symbols), 0, 0};
                must(ink_tilemap_set(map, column, row,
                                     *symbol == ')' ? (ink_map_cell){2, 0, INK_FLIP_X} : cell));
            }
        }
    }
    return map;
}

reef_art reef_art_create(void)
{
    reef_art art = {.palette = make_palette(),
                    .submarine = art_from_text(submarine, symbols, NULL),
                    .fish = art_from_text(fish, symbols, NULL),
                    .mine = drawn(31, 31, draw_mine),
                    .kelp = drawn(REEF_WIDTH, REEF_HEIGHT, draw_kelp)};
    ink_surface *sheet = drawn(3 * REEF_TILE, REEF_TILE, draw_rocks);
    must(ink_tileset_create(&art.tiles, INK_TILESET(.sheet = sheet, .tile_width = REEF_TILE)));
    ink_surface_destroy(sheet);
    art.rocks = make_rocks(art.tiles);
    return art;
}

void reef_art_destroy(reef_art *art)
{
    ink_tilemap_destroy(art->rocks);
    ink_tileset_destroy(art->tiles);
    ink_surface_destroy(art->kelp);
    ink_surface_destroy(art->mine);
    ink_surface_destroy(art->fish);
    ink_surface_destroy(art->submarine);
    ink_palette_destroy(art->palette);
}
