/* Hills, pines and castles, all stacked up from one shape: a cone with its top cut off. */
#include "art/landscape.h"

#include <math.h>

static void plot(ink_surface *picture, int32_t x, int32_t y, float grey, float coverage)
{
    int32_t width = ink_surface_width(picture);
    uint8_t *row = ink_surface_row(picture, y);
    if (row && coverage > 0) {
        uint8_t *pixel = row + (x + width) % width * 2;
        float under = (float)pixel[1] / 255 * (1 - coverage);
        pixel[0] = art_byte((grey * coverage + (float)pixel[0] / 255 * under) / (coverage + under));
        pixel[1] = art_byte(coverage + under);
    }
}

/* How much of the pixel from `at` to `at + 1` lies between `from` and `to`. */
static float overlap(int32_t at, float from, float to)
{
    return art_clamp(fminf((float)at + 1, to) - fmaxf((float)at, from));
}

/* The left side is `sunny` and the right side `shady`. */
static void cone(ink_surface *picture, float middle, float top, float height, float top_radius,
                 float bottom_radius, float sunny, float shady)
{
    enum { SLICES = 4 };
    float reach = fmaxf(top_radius, bottom_radius);
    for (int32_t y = (int32_t)floorf(top); (float)y < top + height; y++) {
        for (int32_t x = (int32_t)floorf(middle - reach); (float)x < middle + reach; x++) {
            float coverage = 0;
            float radius = 0;
            for (int32_t slice = 0; slice < SLICES; slice++) {
                float down = ((float)y + ((float)slice + 0.5F) / SLICES - top) / height;
                radius = art_mix(top_radius, bottom_radius, art_clamp(down));
                coverage += overlap(x, middle - radius, middle + radius) / SLICES;
            }
            float grey = art_mix(shady, sunny, overlap(x, middle - reach - 1, middle - radius / 3));
            plot(picture, x, y, grey, coverage * overlap(y, top, top + height));
        }
    }
}

static void pine(ink_surface *picture, float x, float foot, float height, float grey)
{
    int32_t boughs = 4 + (int32_t)(height / 11);
    float gap = height * 0.86F / (float)boughs;
    cone(picture, x, foot - height, height * 1.1F, 0, height / 45, grey, grey);
    for (int32_t bough = boughs; bough > 0; bough--) {
        float chance = art_random((int32_t)x, bough);
        float radius = (float)bough * gap * (0.19F + 0.09F * chance) + height / 90;
        float lean = (art_random(bough, (int32_t)x) - 0.5F) * radius * 0.25F;
        cone(picture, x + lean, foot - height + gap * ((float)bough - 1), gap * 1.3F, radius / 4,
             radius, grey + 0.035F, grey);
    }
}

#define STONE 0.24F, 0.03F
#define SLATE 0.13F, 0.0F

static void battlement(ink_surface *picture, float x, float top, float radius, float merlon)
{
    int32_t gaps = (int32_t)fmaxf(radius / merlon, 2);
    for (int32_t at = 0; at <= gaps; at++) {
        float offset = (radius - merlon / 2) * (2 * (float)at / (float)gaps - 1);
        float grey = offset < -radius / 3 ? 0.24F : 0.03F;
        cone(picture, x + offset, top - merlon, merlon + 1, merlon / 2, merlon / 2, grey, grey);
    }
}

/* Windows are pure white, so that they are the brightest thing at any hour. */
static void tower(ink_surface *picture, float x, float foot, float height, float radius, bool roof)
{
    float eaves = foot - height + (roof ? radius * 4 : 0);
    float wide = radius * 1.28F;
    cone(picture, x, eaves, foot - eaves + radius * 4, radius * 0.9F, radius * 1.12F, STONE);
    cone(picture, x, eaves + radius, radius * 0.7F, wide, radius * 0.9F, SLATE);
    cone(picture, x, eaves, radius + 0.5F, wide, wide, STONE);
    if (roof) {
        float tip = foot - height;
        cone(picture, x, tip, radius * 3.2F, 0, radius, SLATE);
        cone(picture, x, tip + radius * 3, radius * 1.1F, radius * 0.93F, radius * 1.6F, SLATE);
        cone(picture, x, tip - radius * 1.3F, radius * 2, radius / 16, radius / 16, 0, 0);
        cone(picture, x + radius / 2, tip - radius * 1.3F, radius / 2, radius / 2, radius / 2, 0,
             0);
    } else {
        battlement(picture, x, eaves, wide, radius * 0.45F);
    }
    for (int32_t floor = 1; eaves + radius * (2.3F * (float)floor + 1.5F) < foot; floor++) {
        float middle = x + radius * (floor % 2 ? 0.3F : 0.05F);
        float top = eaves + radius * 2.3F * (float)floor;
        cone(picture, middle, top, radius * 0.25F, 0, radius * 0.17F, 1, 1);
        cone(picture, middle, top + radius * 0.2F, radius / 2, radius / 6, radius / 6, 1, 1);
    }
}

static void castle(ink_surface *picture, float x, float foot, float size, bool mirrored)
{
    float side = mirrored ? -size : size;
    tower(picture, x + side * 0.15F, foot, size * 0.74F, size * 0.040F, true);
    tower(picture, x, foot, size, size * 0.058F, true);
    tower(picture, x - side * 0.16F, foot, size * 0.50F, size * 0.060F, false);
    cone(picture, x, foot - size * 0.17F, size * 0.4F, size * 0.33F, size * 0.35F, 0.1F, 0.03F);
    battlement(picture, x, foot - size * 0.17F, size * 0.33F, size * 0.024F);
    tower(picture, x - side * 0.33F, foot, size * 0.47F, size * 0.042F, true);
    tower(picture, x + side * 0.32F, foot, size * 0.33F, size * 0.050F, false);
}

/* 1 at a castle, falling to 0 a tower's height away. */
static float near_castle(const forest_plan *plan, float x)
{
    float nearness = 0;
    for (size_t at = 0; at < COUNT(plan->castles) && plan->castles[at]; at++) {
        float distance = fabsf(x - (float)plan->castles[at]) / plan->tower;
        nearness = fmaxf(nearness, art_edge(1.7F, 0.2F, distance));
    }
    return nearness;
}

static float ground(const forest_plan *plan, float x)
{
    float roll = art_noise(x * 4 / (float)plan->width, (float)plan->seed + 0.5F, 4, 3);
    float crest = fmaxf(plan->tree, plan->tower * 1.1F);
    return crest + plan->hills * art_mix(1 + roll, 0, near_castle(plan, x));
}

/* Row 0 stands on the skyline; later rows are further down the slope. */
static void plant_row(ink_surface *picture, const forest_plan *plan, int32_t row, float grey)
{
    int32_t places = (int32_t)((float)plan->width / (plan->tree * 0.16F));
    for (int32_t place = 0; place < places; place++) {
        float along = ((float)place + art_random(place, plan->seed + row)) / (float)places;
        float x = along * (float)plan->width;
        float wooded = art_noise(along * 6, (float)plan->seed + 9.5F, 6, 1) + plan->cover * 2 - 1;
        if (wooded > 0) {
            float height = plan->tree * art_mix(0.5F, 1, art_random(row + plan->seed, place)) *
                           art_mix(0.5F, 1, art_edge(0, 0.4F, wooded));
            float foot = ground(plan, x) + height * 0.1F + plan->tree * 0.4F * (float)row;
            pine(picture, x, foot, height, grey);
        }
    }
}

static void add_mist(ink_surface *picture, const forest_plan *plan)
{
    for (int32_t x = 0; x < plan->width; x++) {
        float top = art_mix(ground(plan, (float)x), plan->tower + plan->hills, 0.6F) - plan->tree;
        for (int32_t y = 0; y < plan->height; y++) {
            uint8_t *grey = ink_surface_row(picture, y) + x * 2;
            float mist = plan->mist * art_edge(top, (float)plan->height, (float)y);
            *grey = art_byte(art_mix((float)*grey / 255, 1, mist));
        }
    }
}

ink_surface *landscape_forest(const forest_plan *plan)
{
    ink_surface *picture;
    must(ink_surface_create(&picture, INK_SURFACE(.width = plan->width, .height = plan->height,
                                                  .format = INK_FORMAT_GREY_ALPHA)));
    for (size_t at = 0; at < COUNT(plan->castles) && plan->castles[at]; at++) {
        float x = (float)plan->castles[at];
        castle(picture, x, ground(plan, x), plan->tower * (1 - 0.2F * (float)at), at % 2);
    }
    plant_row(picture, plan, 0, 0.03F);
    for (int32_t x = 0; x < plan->width; x++) {
        float top = ground(plan, (float)x);
        for (int32_t y = (int32_t)top; y < plan->height; y++) {
            plot(picture, x, y, 0.03F, overlap(y, top, (float)plan->height));
        }
    }
    plant_row(picture, plan, 1, 0.015F);
    plant_row(picture, plan, 2, 0);
    add_mist(picture, plan);
    return picture;
}

void landscape_draw(ink_canvas *canvas, const ink_surface *picture, uint32_t scroll, int32_t y,
                    const ink_paint *paint)
{
    int32_t width = ink_surface_width(picture);
    int32_t end = ink_surface_width(ink_canvas_target(canvas));
    for (int32_t x = -(int32_t)(scroll % (uint32_t)width); x < end; x += width) {
        ink_draw(canvas, picture, NULL, x, y, paint);
    }
}
