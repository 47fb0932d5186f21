/* Two-colour shading: a black-and-white landscape goes round the clock by one ramp. */
#include "panorama/art.h"

#include <stdio.h>

enum {
    DAY = 24 * 60,  /* a tick is a minute */
    FAR = 102400000 /* where the camera starts, with hours of road on either side */
};

/* What black and white are, every three hours from midnight. */
static const ink_ramp hours[] = {
    {INK_RGB(0x01030c), INK_RGB(0x5a7cc4)}, {INK_RGB(0x060520), INK_RGB(0x7f78c8)},
    {INK_RGB(0x230b45), INK_RGB(0xffb48f)}, {INK_RGB(0x0b2c4d), INK_RGB(0xfff0c8)},
    {INK_RGB(0x003558), INK_RGB(0xe6fbff)}, {INK_RGB(0x142466), INK_RGB(0xffe8d0)},
    {INK_RGB(0x340430), INK_RGB(0xff9450)}, {INK_RGB(0x0c0424), INK_RGB(0xa864b8)},
};

static struct panorama {
    panorama_art art;
    ink_canvas *canvas;
    uint32_t minute, camera;
    bool paused, plain;
} world;

static bool start(const char *const *files, ink_error *error)
{
    (void)files;
    world = (struct panorama){.art = panorama_art_create(), .minute = 6 * 60, .camera = FAR};
    return ink_canvas_create(&world.canvas,
                             INK_CANVAS(.width = PANORAMA_WIDTH, .height = PANORAMA_HEIGHT,
                                        .format = INK_FORMAT_RGBX32, .error = error)) == INK_OK;
}

static void update(const input *in)
{
    world.paused ^= in->pressed[' '];
    world.plain ^= in->pressed['b'];
    int32_t minutes = !world.paused + 8 * input_axis(in, KEY_DOWN, KEY_UP);
    world.minute = (world.minute + (uint32_t)(DAY + minutes)) % DAY;
    world.camera += (uint32_t)(!world.paused + 8 * input_axis(in, KEY_LEFT, KEY_RIGHT));
}

static ink_ramp colors_now(void)
{
    if (world.plain) {
        return (ink_ramp){INK_RGB(0x000000), INK_RGB(0xffffff)};
    }
    size_t along = world.minute * COUNT(hours) * 256 / DAY;
    ink_ramp from = hours[along / 256];
    ink_ramp to = hours[(along / 256 + 1) % COUNT(hours)];
    return (ink_ramp){ink_color_mix(from.dark, to.dark, (uint8_t)along),
                      ink_color_mix(from.light, to.light, (uint8_t)along)};
}

static ink_canvas *draw(ink_view *view)
{
    (void)view;
    ink_ramp now = colors_now();
    landscape_draw(world.canvas, world.art.sky, 0, 0, INK_PAINT(.ramp = now));
    ink_draw(world.canvas, world.art.sun, NULL, 190, -86, INK_PAINT(.ramp = now));

    for (size_t at = 0; at < PANORAMA_LAYERS; at++) {
        const panorama_layer *layer = &world.art.layers[at];
        /* Distance is the same two colours again: black fades towards the light one. */
        ink_color hazy = ink_color_mix(now.dark, now.light, layer->distance);
        landscape_draw(world.canvas, layer->picture, world.camera * layer->speed / 16, layer->y,
                       INK_PAINT(.ramp = {hazy, now.light}));
    }
    return world.canvas;
}

static void describe(char *status)
{
    ink_ramp now = colors_now();
    snprintf(status, STATUS_LENGTH, "%02u:%02u, black is %06x, white is %06x", world.minute / 60,
             world.minute % 60, INK_COLOR_VALUE(now.dark), INK_COLOR_VALUE(now.light));
}

static void stop(void)
{
    ink_canvas_destroy(world.canvas);
    panorama_art_destroy(&world.art);
}

const program panorama_program = {
    .name = "panorama",
    .title = "A day in two colours",
    .keys = "Left, Right: travel   Up, Down: time   Space: pause   B: black and white",
    .width = PANORAMA_WIDTH,
    .height = PANORAMA_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .describe = describe,
    .stop = stop,
};
