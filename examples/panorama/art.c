#include "panorama/art.h"

#include <math.h>

enum { AROUND = 1600, SUN = 420, CLOUD_HEIGHT = 250 };

/* A little grain keeps the long gradient from showing bands. */
static art_color sky(float x, float y)
{
    float grey = art_mix(0.2F, 1, art_edge(-130, 330, y));
    return (art_color){.g = grey + art_random((int32_t)x, (int32_t)y) / 200, .a = 1};
}

static art_color sun(float x, float y)
{
    float distance = hypotf(x - SUN / 2.0F, y - SUN / 2.0F);
    float halo = art_edge(SUN / 2.0F, 0, distance);
    float glow = 0.42F * halo * halo + 0.10F * art_edge(55, 54, distance);
    return (art_color){.g = 1, .a = fmaxf(art_edge(37, 35.5F, distance), glow)};
}

/* Long, flat clouds, bright on top. */
static art_color clouds(float x, float y)
{
    float across = x * 5 / AROUND;
    float band = art_edge(0, 70, y) * art_edge(CLOUD_HEIGHT, 150, y);
    float body = art_noise(across, y / 46 + 3, 5, 5) + band * 0.9F - 1.12F;
    float above = art_noise(across, (y - 6) / 46 + 3, 5, 5) + band * 0.9F - 1.12F;
    return (art_color){.g = art_mix(1, 0.8F, art_edge(-0.05F, 0.3F, above)),
                       .a = 0.62F * art_edge(0, 0.1F, body) + 0.1F * art_edge(-0.3F, 0, body)};
}

panorama_art panorama_art_create(void)
{
    static const forest_plan woods[] = {
        {AROUND, 250, 3, .hills = 26, .tree = 15, .cover = 0.7F, .mist = 0.75F, .tower = 70,
         .castles = {330, 1210}},
        {AROUND, 364, 8, .hills = 56, .tree = 32, .cover = 0.85F, .mist = 0.5F, .tower = 200,
         .castles = {690}},
        {AROUND, 170, 5, .hills = 40, .tree = 72, .cover = 0.62F, .mist = 0.16F},
        {AROUND, 350, 14, .hills = 22, .tree = 310, .cover = 0.5F},
    };
    return (panorama_art){
        .sky = art_from_shader(64, 480, INK_FORMAT_GREY_ALPHA, sky),
        .sun = art_from_shader(SUN, SUN, INK_FORMAT_GREY_ALPHA, sun),
        .layers = {
            {art_from_shader(AROUND, CLOUD_HEIGHT, INK_FORMAT_GREY_ALPHA, clouds), 0, 0, 1},
            {landscape_mountains(AROUND, 360, 5, 2, 0.44F), 70, 84, 2},
            {landscape_mountains(AROUND, 210, 6, 7, 1), 262, 96, 3},
            {landscape_forest(&woods[0]), 326, 70, 5},
            {landscape_forest(&woods[1]), 236, 26, 8},
            {landscape_forest(&woods[2]), 452, 10, 14},
            {landscape_forest(&woods[3]), 250, 0, 28},
        }};
}

void panorama_art_destroy(panorama_art *art)
{
    ink_surface_destroy(art->sky);
    ink_surface_destroy(art->sun);
    for (size_t at = 0; at < PANORAMA_LAYERS; at++) {
        ink_surface_destroy(art->layers[at].picture);
    }
}
