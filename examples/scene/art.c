#include "scene/art.h"
#include "scene/tiles.h"

#include <math.h>

// clang-format off
static const char *const wizard[] = {
    "...kkk............kkk...........",
    "..kRRRk..........kRRRkk.........",
    "..kkrRRk.........kkkrRRk.....yy.",
    "....krRRk....yy.....krRRk...yWWy",
    "....krRRRk..yWWy....krRRRk..yWWy",
    "...krrRRRk..yWWy...krrRRRk...yy.",
    "...kyyyyyyk..yy....kyyyyyyk...b.",
    ".kkrrrRRRRRkk.b..kkrrrRRRRRkk.b.",
    "krrrrRRRRRRRRkb.krrrrRRRRRRRRkb.",
    ".kkkksssssskk.b..kkkksssssskk.b.",
    "...kWssksskk..b....kWssksskk..b.",
    "...kWWssssssk.b....kWWssssssk.b.",
    "..krgWWWWWWk..b...krgWWWWWWk.kb.",
    "..krrgWWWWWkkkb...krrgWWWWWkkssk",
    ".krrRRgWWWWRRssk.krrRRgWWWWRRssk",
    ".krrRRRgWWRRRssk.krrRRRgWWRRRkb.",
    ".krrRRRRWRRkkkb..krrRRRRWRRkk.b.",
    ".krryyyyyyyk..b..krryyyyyyyk..b.",
    ".krrRRRRRRRk..b..krrRRRRRRRk..b.",
    "krrrRRRRRRRRk.b..krrrRRRRRRk..b.",
    "krrrrrRRRRRRk.b..krrrrrRRRRk....",
    ".kbbkkkkkbbbk.b...kkkbbbbkk.....",
    NULL};
static const uint32_t wizard_colors[] = {
    0xff00ff, 0x140c24, 0xc0c0c0, 0x808080, 0xffe070, 0xffffff, 0xb8b0d0, 0xffb890, 0x9c5c38};

const ink_swap robes[ROBES][2] = {
    {{ROBE, INK_RGB(0xff4858)}, {ROBE_SHADE, INK_RGB(0xa01c48)}},
    {{ROBE, INK_RGB(0x48d0ff)}, {ROBE_SHADE, INK_RGB(0x2070d0)}},
    {{ROBE, INK_RGB(0x70e858)}, {ROBE_SHADE, INK_RGB(0x209058)}},
    {{ROBE, INK_RGB(0xffb030)}, {ROBE_SHADE, INK_RGB(0xc86020)}},
    {{ROBE, INK_RGB(0xe070ff)}, {ROBE_SHADE, INK_RGB(0x8838c8)}},
    {{ROBE, INK_RGB(0x50f0c8)}, {ROBE_SHADE, INK_RGB(0x189898)}},
};
// clang-format on

/* Dusk, with a star here and there.  */
static art_color sky(float x, float y)
{
    float grey = art_edge(-25, 150, y);
    float chance = art_random((int32_t)x, (int32_t)y);
    return (art_color){.g = chance < 0.004F * art_edge(80, 0, y) ? 1 : grey, .a = 1};
}

/* A banded giant, lit from below by the sun that has set, inside a ring of dust. */
static art_color planet(float x, float y)
{
    float across = ((x - 56) * 0.95F - (y - 32) * 0.31F) / 25;
    float down = ((x - 56) * 0.31F + (y - 32) * 0.95F) / 25;
    float radius = hypotf(across, down);
    float bulge = sqrtf(art_clamp(1 - radius * radius));
    float band = art_noise(across * 0.5F, (down - bulge * 0.2F) * 3.5F + 8, 64, 2);
    art_color globe = art_blend(art_rgb(0x38b8c0, 1), art_rgb(0xe8ffd0, 1), art_clamp(band + 0.5F));
    globe = art_blend(art_rgb(0x282078, 1), globe,
                      art_edge(-0.25F, 0.85F, -across * 0.75F + down * 0.2F + bulge * 0.5F));
    globe.a = art_edge(1.02F, 0.98F, radius);

    float orbit = hypotf(across, down * 4.2F);
    float dust = art_edge(1.3F, 1.42F, orbit) * art_edge(2.15F, 2.03F, orbit) *
                 (0.75F - 0.5F * art_edge(0.12F, 0, fabsf(orbit - 1.8F)));
    dust *= down > 0 ? 1 : 1 - globe.a;
    float alpha = dust + globe.a * (1 - dust);
    art_color color = art_blend(globe, art_rgb(0xffc8b0, 1), alpha > 0 ? dust / alpha : 0);
    color.a = alpha;
    return color;
}

static art_color glow(float x, float y)
{
    float nearness = art_edge(14, -2, hypotf(x - 14, y - 14));
    return art_blend(art_rgb(0xff5020, 0), art_rgb(0xffd870, 0.8F), nearness * nearness);
}

static void add_ramp(ink_palette *palette, size_t first, size_t count, ink_ramp ramp)
{
    uint32_t ends[] = {INK_COLOR_VALUE(ramp.dark), INK_COLOR_VALUE(ramp.light)};
    art_gradient(palette, first, count, ends, 2);
}

/* The tiles' banks come first. Everything else is found by colour, so its order is free. */
static ink_palette *screen_palette(void)
{
    ink_palette *palette;
    must(ink_palette_create(&palette, INK_PALETTE(.rgb = tile_colors, .count = TILE_COLORS)));
    ink_palette *bright;
    must(ink_palette_create(&bright, NULL));
    must(ink_palette_brighten(bright, palette, 96));
    must(ink_palette_set(palette, 24, ink_palette_colors(bright), TILE_COLORS));
    ink_palette_destroy(bright);

    for (size_t robe = 0; robe < ROBES; robe++) {
        add_ramp(palette, 48 + robe * 2, 2, (ink_ramp){robes[robe][0].to, robes[robe][1].to});
    }
    art_gradient(palette, 60, 8, wizard_colors + 1, 8);
    add_ramp(palette, 68, 56, SKY_RAMP);
    add_ramp(palette, 124, 32, PEAK_RAMP);
    add_ramp(palette, 156, 24, WOOD_RAMP);
    art_gradient(palette, 180, 20, (const uint32_t[]){0x282078, 0x38b8c0, 0xe8ffd0}, 3);
    art_gradient(palette, 200, 16, (const uint32_t[]){0x282078, 0x90dcc8}, 2);
    art_gradient(palette, 216, 16, (const uint32_t[]){0x383080, 0xe8ffd0}, 2);
    art_gradient(palette, 232, 24, (const uint32_t[]){0x402848, 0xc06858, 0xffc080, 0xfff8d8}, 4);
    return palette;
}

scene_art scene_art_create(void)
{
    static const forest_plan woods = {480,          96, 3, .hills = 9, .tree = 20, .cover = 0.85F,
                                      .mist = 0.85F};
    scene_art art = {
        .palette = screen_palette(),
        .tiles = castle_tiles(),
        .wizard = art_from_text(wizard, ".kRryWgsb", wizard_colors),
        .sky = art_from_shader(SCENE_WIDTH, 144, INK_FORMAT_GREY_ALPHA, sky),
        .peaks = landscape_mountains(480, 104, 5, 2, 0.4F),
        .woods = landscape_forest(&woods),
        .planet = art_from_shader(112, 64, INK_FORMAT_RGBA32, planet),
        .glow = art_from_shader(28, 28, INK_FORMAT_RGBA32, glow),
    };
    art.bridge = castle_map(art.tiles);
    return art;
}

void scene_art_destroy(scene_art *art)
{
    ink_surface *pictures[] = {art->wizard, art->sky,    art->peaks,
                               art->woods,  art->planet, art->glow};
    for (size_t at = 0; at < COUNT(pictures); at++) {
        ink_surface_destroy(pictures[at]);
    }
    ink_tilemap_destroy(art->bridge);
    ink_tileset_destroy(art->tiles);
    ink_palette_destroy(art->palette);
}
