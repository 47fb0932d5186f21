/* The room in true colour and the water in cycling indices. */
#include "dungeon/art.h"

#include <math.h>

enum { MIDDLE = DUNGEON_WIDTH / 2, SPOUT = 26, POOL = 96, BRIDGE = 152, BRIDGE_DEPTH = 22 };

const int32_t window_places[2] = {58, 232};

const prop props[] = {
    {FLAME, 22, 44, 3, .glow = INK_RGB(0xd87028)},
    {FLAME, 124, 44, 3, .glow = INK_RGB(0xa85820)},
    {FLAME, 196, 44, 3, .glow = INK_RGB(0xa85820)},
    {FLAME, 298, 44, 3, .glow = INK_RGB(0xd87028)},
    {BARREL, 12, 76, 1, .solid = 10},
    {BARREL, 27, 74, 1, .solid = 10},
    {CHEST, 296, 80, 1, .solid = 13, .glow = INK_RGB(0x584010)},
    {BARREL, 18, 86, 1, .solid = 10},
    {BONES, 108, 132, 1, .solid = 0},
    {PILLAR, 34, 158, 1, .solid = 12},
    {PANE, 222, 166, 1, .solid = 14, .tint = INK_RGB(0xff4860), .glow = INK_RGB(0x903840)},
    {PANE, 252, 166, 1, .solid = 14, .tint = INK_RGB(0x58ff78), .glow = INK_RGB(0x306838)},
    {PANE, 282, 166, 1, .solid = 14, .tint = INK_RGB(0x58a0ff), .glow = INK_RGB(0x4060a0)},
    {SLIME, 112, 188, 2, .solid = 9, .glow = INK_RGB(0x102808)},
    {CRYSTAL, 16, 188, 1, .solid = 9, .glow = INK_RGB(0x7038b0)},
    {CRYSTAL, 31, 195, 1, .solid = 9, .glow = INK_RGB(0x402068)},
};
const size_t prop_count = COUNT(props);

/* How far a point of the floor is from the water: a round pool, and the channel that drains it. */
static float shore(float x, float y)
{
    float pool = (hypotf((x - MIDDLE) / 1.45F, y - POOL + 8) - 30) * 1.2F;
    return fminf(pool, fabsf(x - MIDDLE) - 13);
}

static bool on_bridge(float x, float y)
{
    return fabsf(x - MIDDLE) < 22 && y >= BRIDGE && y < BRIDGE + BRIDGE_DEPTH;
}

bool dungeon_has_floor(int32_t x, int32_t y)
{
    return x > 6 && x < DUNGEON_WIDTH - 6 && y > FLOOR_TOP + 3 && y < DUNGEON_HEIGHT &&
           (shore((float)x, (float)y) > 6 || on_bridge((float)x, (float)y - 2));
}

/* Courses of worn blocks, each its own shade, lit along the top. */
static art_color masonry(float x, float y, float width, float height, uint32_t rgb)
{
    float row = floorf(y / height);
    float along = x + width * (row / 2 + art_random((int32_t)row, 1) / 3);
    float column = floorf(along / width);
    float across = along - column * width;
    float down = y - row * height;
    float wear = art_noise(x / 7, y / 7, 64, 3);
    float inset = fminf(fminf(across, width - across + 1), fminf(down, height - down + 1));
    float light = 0.8F + 0.24F * art_random((int32_t)column, (int32_t)row) + 0.07F * wear;
    light += down < 2 || across < 2 ? 0.14F : down > height - 1 ? -0.16F : 0;
    light *= art_mix(0.4F, 1, art_edge(0.6F, 1.3F, inset + wear * 0.5F));
    float crack = fabsf(art_noise(x / 23 + column * 5, y / 23, 64, 3));
    light *= crack < 0.035F && art_random((int32_t)row, (int32_t)column) < 0.3F ? 0.62F : 1;
    return art_lit(art_rgb(rgb, 1), light);
}

/* Distance outside a round-headed arch that stands on y = 0, with y upwards. */
static float arch(float x, float y, float radius, float height)
{
    float rise = fmaxf(y - (height - radius), 0);
    return fmaxf(hypotf(x, rise) - radius, -y);
}

static art_color wall(float x, float y)
{
    art_color color = art_lit(masonry(x, y, 16, 8, 0xb8a8a0), 0.45F + 0.55F * art_edge(-4, 26, y));
    float opening = arch(x - MIDDLE, FLOOR_TOP + 4 - y, 15, 56);
    float spout = opening;
    for (size_t at = 0; at < COUNT(window_places); at++) {
        opening =
            fminf(opening, arch(x - (float)window_places[at] - 15, WINDOW_TOP + 44 - y, 15, 44));
    }
    if (spout < 0) {
        return art_lit(color, fmodf(x + 2, 5) < 1.5F && y < SPOUT ? 0.55F : 0.14F);
    }
    return opening < 4   ? art_lit(masonry(x, y, 64, 6, 0xe0d0c0), opening < 1 ? 0.5F : 1)
           : opening < 5 ? art_lit(color, 0.45F)
                         : color;
}

static art_color planks(float x, float y)
{
    float board = floorf(x / 5.5F);
    float grain = art_noise(x / 1.5F, y / 14 + board, 512, 2);
    float light = 0.8F + 0.2F * art_random((int32_t)board, 5) + 0.12F * grain;
    bool gap = x - board * 5.5F < 1 || y > BRIDGE + BRIDGE_DEPTH - 2;
    return art_lit(art_rgb(0xc88850, 1), gap ? 0.35F : light);
}

static art_color ground(float x, float y)
{
    float distance = shore(x, y);
    art_color color = masonry(x, y - FLOOR_TOP, 22, 15, 0xb0a8a8);
    if (distance < 0) {
        color = art_lit(masonry(x, y, 7, 40, 0x8890a0), 0.5F); /* the pool's own wall */
    } else if (distance < 6) {
        float along = y < POOL + 20 ? atan2f(y - POOL + 8, (x - MIDDLE) / 1.45F) * 36 + 200 : y;
        color = masonry(along, 6 - distance, 10, 6, 0xe0d8d0);
    }
    return art_lit(color, 0.5F + 0.5F * art_edge(-2, 12, y - FLOOR_TOP));
}

static art_color room(float x, float y)
{
    if (on_bridge(x, y)) {
        return planks(x, y);
    }
    art_color color = y < FLOOR_TOP ? wall(x, y) : ground(x, y);
    float damp = art_edge(46, 0, fabsf(shore(x, y))) * 0.5F + art_edge(16, 0, fabsf(y - 62)) * 0.3F;
    float moss = art_noise(x / 17, y / 13 + 9, 64, 4) + damp - color.g * 0.6F;
    art_color mossy = art_lit(art_rgb(0x88c058, 1), color.g + 0.12F);
    return art_blend(color, mossy, 0.8F * art_edge(0.28F, 0.5F, moss));
}

static art_color pillar(float x, float y)
{
    float radius = y < 4 || y > 52 ? 10 : y < 7 || y > 49 ? 8.5F : 7;
    float across = (x - 10) / radius;
    float flute = radius > 7 ? (fmodf(y + 3.5F, 3.5F) < 1 ? 0.7F : 1.05F)
                             : 0.9F + 0.12F * cosf(asinf(art_clamp(fabsf(across))) * 11);
    float light = flute * (0.35F + 0.65F * sqrtf(art_clamp(1 - powf(across - 0.2F, 2))));
    return art_lit(art_rgb(0xe0d0c8, fabsf(across) < 1 ? 1 : 0),
                   light + 0.06F * art_noise(x / 4, y / 4, 64, 2));
}

/* Clear glass in an iron frame; the paint gives it its colour. */
static art_color pane(float x, float y)
{
    float edge = arch(x - 13, 40 - y, 13, 40);
    if (edge > -1.6F || y > 37) {
        return art_rgb(0x585058, edge < 0 ? 1 : 0);
    }
    float streak = fmodf(x + y * 0.6F, 19);
    return art_rgb(0xffffff, edge > -2.6F                               ? 0.8F
                             : streak < 3 || (streak > 5 && streak < 6) ? 0.6F
                                                                        : 0.4F);
}

/* A rose above three lancets, in leaded glass. */
static art_color stained_glass(float x, float y)
{
    static const uint32_t glass[] = {0xff4058, 0x4888ff, 0x50e088, 0x4888ff, 0xc060ff, 0xffb838};
    float edge = arch(x - 15, 44 - y, 15, 44);
    float radius = hypotf(x - 15, y - 15);
    float petal = (atan2f(y - 15, x - 15) / TAU + 1) * 8;
    float rising = (fabsf(x - 15) + y) / 9;
    float falling = (y - fabsf(x - 15)) / 9;
    bool rose = radius < 12;
    bool lead = edge > -1 || fabsf(radius - 12) < 0.7F || fabsf(radius - 4.5F) < 0.6F ||
                (rose ? radius > 4.5F && fabsf(petal - roundf(petal)) * radius < 0.75F
                      : fmodf(rising, 1) < 0.12F || fmodf(falling + 9, 1) < 0.12F);
    size_t piece = radius < 4.5F ? 5
                   : rose        ? (size_t)petal % 2
                                 : 2 + (size_t)(floorf(rising) + 2 * floorf(falling + 9)) % 4;
    art_color color =
        art_blend(art_rgb(glass[piece], 1), art_rgb(0xffffff, 1), 0.35F * art_edge(22, 0, radius));
    return lead ? art_rgb(0x100c18, edge < 0 ? 1 : 0) : color;
}

static art_color glow(float x, float y)
{
    float nearness = art_clamp(1 - hypotf(x - 96, y - 96) / 96);
    return (art_color){1, 1, 1, art_edge(0, 1.1F, nearness) * (0.5F + 0.6F * nearness)};
}

/* Which step of which cycle a pixel of water is at; 0 where it is dry. */
static uint8_t water_index(float x, float y)
{
    float dither = art_random((int32_t)x, (int32_t)y) - 0.5F;
    float splash = hypotf((x - MIDDLE) / 1.45F, y - FLOOR_TOP - 10);
    float step = splash * 0.75F + 2.6F * art_noise(x / 9, y / 5, 64, 2);
    float depth = 3.4F * art_edge(34, 2, splash) + 1.3F * art_edge(0, -12, shore(x, y));
    if (y >= SPOUT && y < FLOOR_TOP + 9 + dither * 6 &&
        fabsf(x - MIDDLE) < 7 + sqrtf(y - SPOUT) * 0.6F) {
        step = sqrtf(y - SPOUT) * 3 + 8 * art_random((int32_t)x, 3);
        depth = 3.4F - fabsf(x - MIDDLE) / 6;
    } else if (y < FLOOR_TOP + 4 || shore(x, y) > 0 || shore(x, y - 4) > 0 || on_bridge(x, y) ||
               on_bridge(x, y - 3)) {
        return 0;
    }
    int32_t level = (int32_t)(art_clamp((depth + dither * 0.6F) / WATER_DEPTHS) * 3.99F);
    return (uint8_t)(WATER_FIRST + level * WATER_STEPS + (int32_t)(step + 64) % WATER_STEPS);
}

static ink_surface *water(void)
{
    ink_surface *made;
    must(ink_surface_create(&made, INK_SURFACE(.width = DUNGEON_WIDTH, .height = DUNGEON_HEIGHT)));
    for (int32_t y = 0; y < DUNGEON_HEIGHT; y++) {
        for (int32_t x = 0; x < DUNGEON_WIDTH; x++) {
            ink_surface_row(made, y)[x] = water_index((float)x + 0.5F, (float)y + 0.5F);
        }
    }
    return made;
}

dungeon_art dungeon_art_create(void)
{
    dungeon_art art = {
        dungeon_palette(),
        {[ROOM] = art_from_shader(DUNGEON_WIDTH, DUNGEON_HEIGHT, INK_FORMAT_RGBX32, room),
         [PILLAR] = art_from_shader(20, 57, INK_FORMAT_RGBA32, pillar),
         [PANE] = art_from_shader(26, 40, INK_FORMAT_RGBA32, pane),
         [WINDOW] = art_from_shader(30, 44, INK_FORMAT_RGBA32, stained_glass),
         [GLOW] = art_from_shader(192, 192, INK_FORMAT_RGBA32, glow),
         [WATER] = water()}};
    dungeon_bitmaps(art.pictures);
    return art;
}

void dungeon_art_destroy(dungeon_art *art)
{
    for (size_t at = 0; at < PICTURES; at++) {
        ink_surface_destroy(art->pictures[at]);
    }
    ink_palette_destroy(art->palette);
}
