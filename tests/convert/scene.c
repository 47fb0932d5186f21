#include "scene.h"

#include <math.h>

/* Positions are in units of the picture's height, with x = 0 in the middle and y = 0 at the top. */
static const float shore = 0.72F;
static const float sun_x = 0.3F;
static const float sun_y = 0.5F;

typedef struct shade {
    float r, g, b;
} shade;

static shade shade_of(uint32_t rgb)
{
    return (shade){(float)(rgb >> 16), (float)(rgb >> 8 & 255), (float)(rgb & 255)};
}

static shade blend(shade from, shade to, float amount)
{
    amount = fminf(fmaxf(amount, 0), 1);
    return (shade){from.r + (to.r - from.r) * amount, from.g + (to.g - from.g) * amount,
                   from.b + (to.b - from.b) * amount};
}

static float lattice(float x, float y)
{
    uint32_t hash = (uint32_t)(int32_t)x * 0x9E3779B1U + (uint32_t)(int32_t)y * 0x85EBCA77U;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    return (float)((hash ^ hash >> 13) & 0xFFFF) / 0x8000 - 1;
}

/* Smooth noise from about -1 to 1, with finer and fainter octaves laid over it. */
static float noise(float x, float y, int octaves)
{
    float left = floorf(x);
    float top = floorf(y);
    float u = (x - left) * (x - left) * (3 - 2 * (x - left));
    float v = (y - top) * (y - top) * (3 - 2 * (y - top));
    float upper = lattice(left, top) * (1 - u) + lattice(left + 1, top) * u;
    float lower = lattice(left, top + 1) * (1 - u) + lattice(left + 1, top + 1) * u;
    float finer = octaves > 1 ? noise(2.1F * x + 7, 2.1F * y + 3, octaves - 1) : 0;
    return upper * (1 - v) + lower * v + finer / 2;
}

static shade sky_at(float x, float y)
{
    shade sky = blend(shade_of(0x1238A8), shade_of(0x58A8E8), y / 0.34F);
    sky = blend(sky, shade_of(0xFFD890), (y - 0.3F) / 0.24F);
    float from_sun = hypotf(x - sun_x, y - sun_y);
    sky = blend(sky, shade_of(0xFFE890), expf(-from_sun * 9));
    float cloud = noise(x * 3 + 4, y * 13, 4) - 0.35F - fabsf(y - 0.27F) * 2.5F;
    sky = blend(sky, blend(shade_of(0xFFF4E8), shade_of(0xE89098), cloud), cloud * 2.2F);
    return blend(sky, shade_of(0xFFFFF0), (0.05F - from_sun) * 150);
}

static shade land_over(shade behind, float x, float y)
{
    static const uint32_t rock[3] = {0x8868A8, 0x38487C, 0x10482C};
    for (int range = 0; range < 3; range++) {
        float near = (float)range;
        float ridge = 0.5F + 0.075F * near + (0.11F - 0.04F * near) * x -
                      (0.08F - 0.027F * near) * noise(x * (4 + near) + 11 * near, near, 5);
        ridge += range == 2 ? 0.03F * fabsf(fmodf(x * 44 + 90, 1) - 0.5F) : 0;
        if (y > ridge) {
            float crags = noise(x * 26 + y * 14, y * 15 + near, 3);
            behind = blend(shade_of(rock[range]), shade_of(0x080818), 0.2F + 0.2F * crags);
            behind =
                blend(behind, shade_of(0xFFE8E0), range ? 0 : (0.46F - y + 0.03F * crags) * 30);
            behind = blend(behind, shade_of(0xE8A890), (y - ridge) * (3 - 1.3F * near));
        }
    }
    return behind;
}

/* u and v are in radii from the middle of the envelope. */
static shade balloon_over(shade behind, float u, float v, const uint32_t stripes[2])
{
    if (v > 1.3F) {
        bool basket = v > 1.5F && v < 1.72F && fabsf(u) < 0.14F;
        bool rope = v <= 1.5F && fabsf(fabsf(u) - 0.15F) < 0.025F;
        return basket || rope ? shade_of(0x381C08) : behind;
    }
    float half_width = v < 0.55F ? sqrtf(fmaxf(1 - v * v, 0)) : 0.835F - (v - 0.55F) * 0.85F;
    if (fabsf(u) >= half_width) {
        return behind;
    }
    float across = u / half_width;
    shade cloth = shade_of(stripes[(int)(asinf(across) * 2.3F + 8.5F) % 2]);
    cloth = blend(cloth, shade_of(0x200820), 0.25F - 0.45F * across + 0.12F * v);
    return blend(cloth, shade_of(0xFFFFE0), 0.5F - hypotf(u - 0.5F, v + 0.35F));
}

static shade view_at(float x, float y)
{
    static const uint32_t red_and_gold[2] = {0xE81820, 0xFFD020};
    static const uint32_t green_and_white[2] = {0x10A848, 0xF8F8F0};
    shade seen = land_over(sky_at(x, y), x, y);
    seen = balloon_over(seen, (x - 0.36F) / 0.07F, (y - 0.17F) / 0.07F, green_and_white);
    return balloon_over(seen, (x + 0.2F) / 0.18F, (y - 0.25F) / 0.18F, red_and_gold);
}

static shade scene_at(float x, float y)
{
    if (y < shore) {
        return view_at(x, y);
    }
    float depth = y - shore;
    float wave = noise(x * 14, 9 / (depth + 0.12F), 2);
    shade mirrored = view_at(x + wave * depth * 0.07F, shore - depth * (1.9F + 0.14F * wave));
    return blend(mirrored, shade_of(0x082870), 0.2F + depth * 1.5F);
}

ink_surface *scene_paint(int32_t width, int32_t height, int samples)
{
    ink_surface *surface;
    if (ink_surface_create(
            &surface, INK_SURFACE(.width = width, .height = height, .format = INK_FORMAT_RGBA32))) {
        return NULL;
    }
    float step = 1 / (float)(height * samples);
    for (int32_t y = 0; y < height; y++) {
        ink_rgba *row = (ink_rgba *)ink_surface_row(surface, y);
        for (int32_t x = 0; x < width; x++) {
            shade mean = {0, 0, 0};
            for (int n = 0; n < samples * samples; n++) {
                int32_t u = (x - width / 2) * samples + n % samples;
                int32_t v = y * samples + n / samples;
                mean = blend(mean, scene_at((float)u * step, (float)v * step), 1 / (float)(n + 1));
            }
            row[x] = (ink_rgba){(uint8_t)mean.r, (uint8_t)mean.g, (uint8_t)mean.b, 255};
        }
    }
    return surface;
}
