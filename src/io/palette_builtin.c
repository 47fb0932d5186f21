/* The palettes of well-known machines. */
#include "base/options.h"
#include "io/colors.h"
#include "io/format.h"

#include <inkblit/io/picture.h>
#include <inkblit/nes.h>
#include <inkblit/zx.h>

/* An EGA colour is the bits rgbRGB: a third of each channel, then two thirds. */
static ink_rgba ega_color(size_t bits)
{
    uint32_t rgb = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        rgb |= (uint32_t)((bits >> channel & 1) * 0xAA + (bits >> (channel + 3) & 1) * 0x55)
               << 8 * channel;
    }
    return inki_opaque(rgb);
}

/* The monitor turns dark yellow into brown. */
ink_rgba inki_cga_color(size_t index)
{
    enum { DARK_YELLOW = 6, BROWN = 0x14, INTENSE = 0x38 };
    return ega_color(index == DARK_YELLOW ? BROWN : (index & 7) | (index & 8 ? INTENSE : 0));
}

/* Shade 0 is the lightest. */
static ink_rgba gameboy_color(size_t index)
{
    static const uint32_t greens[] = {0x9BBC0F, 0x8BAC0F, 0x306230, 0x0F380F};
    return inki_opaque(greens[index]);
}

static ink_rgba pico8_color(size_t index)
{
    static const uint32_t colors[] = {0x000000, 0x1D2B53, 0x7E2553, 0x008751, 0xAB5236, 0x5F574F,
                                      0xC2C3C7, 0xFFF1E8, 0xFF004D, 0xFFA300, 0xFFEC27, 0x00E436,
                                      0x29ADFF, 0x83769C, 0xFF77A8, 0xFFCCAA};
    return inki_opaque(colors[index]);
}

/* The VIC-II on a PAL television, as Philip "Pepto" Timmermann measured it. */
static ink_rgba c64_color(size_t index)
{
    static const uint32_t colors[] = {0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43,
                                      0x352879, 0xB8C76F, 0x6F4F25, 0x433900, 0x9A6759, 0x444444,
                                      0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595};
    return inki_opaque(colors[index]);
}

/* The TMS9918 of the first MSX, whose colour 0 is transparent. */
static ink_rgba msx_color(size_t index)
{
    static const uint32_t colors[] = {0x000000, 0x000000, 0x3EB849, 0x74D07D, 0x5955E0, 0x8076F1,
                                      0xB95E51, 0x65DBEF, 0xDB6559, 0xFF897D, 0xCCC35E, 0xDED087,
                                      0x3AA241, 0xB766B5, 0xCCCCCC, 0xFFFFFF};
    return index ? inki_opaque(colors[index]) : (ink_rgba){0};
}

/* Round a ring of 24 hues a channel rises in four steps, stays, falls in four, and rests. */
static size_t ring_step(size_t hue)
{
    hue %= 24;
    return hue < 12 ? INKI_MIN(hue, 4) : 16 - INKI_MIN(hue, 16);
}

/* Mode 13h: the 16 of CGA, 16 greys, nine rings of hues from blue, and eight blacks. */
static ink_rgba vga_color(size_t index)
{
    static const uint8_t greys[16] = {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63};
    static const uint8_t rings[9][5] = {
        {0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
        {0, 7, 14, 21, 28},  {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
        {0, 4, 8, 12, 16},   {8, 10, 12, 14, 16},  {11, 12, 13, 15, 16}};
    if (index < 16 || index >= 248) {
        return inki_cga_color(index < 16 ? index : 0);
    }
    if (index < 32) {
        return inki_vga_color(greys[index - 16] * 0x010101U);
    }
    const uint8_t *levels = rings[(index - 32) / 24];
    size_t hue = index - 32;
    return inki_vga_color((uint32_t)levels[ring_step(hue)] << 16 |
                          (uint32_t)levels[ring_step(hue + 16)] << 8 | levels[ring_step(hue + 8)]);
}

static ink_status create_zx(ink_palette **palette, const ink_load_options *options)
{
    return ink_zx_palette_create(
        palette, INK_ZX_PALETTE(.allocator = options->allocator, .error = options->error));
}

static ink_status create_nes(ink_palette **palette, const ink_load_options *options)
{
    return ink_nes_palette_create(
        palette, INK_NES_PALETTE(.allocator = options->allocator, .error = options->error));
}

/* Each has `create`, or `count` and `color`. */
static const struct builtin {
    const char *name, *alias;
    ink_status (*create)(ink_palette **palette, const ink_load_options *options);
    size_t count;
    ink_rgba (*color)(size_t index);
} builtins[] = {
    {"zx", "spectrum", create_zx, 0, NULL},     {"nes", "famicom", create_nes, 0, NULL},
    {"gameboy", "gb", NULL, 4, gameboy_color},  {"cga", "cga", NULL, 16, inki_cga_color},
    {"ega", "ega", NULL, 64, ega_color},        {"vga", "vga", NULL, 256, vga_color},
    {"pico8", "pico-8", NULL, 16, pico8_color}, {"c64", "commodore64", NULL, 16, c64_color},
    {"msx", "msx1", NULL, 16, msx_color}};

static ink_status create(ink_palette **palette, const struct builtin *builtin,
                         const ink_load_options *options)
{
    if (builtin->create) {
        return builtin->create(palette, options);
    }
    ink_rgba colors[INK_MAX_COLORS];
    for (size_t index = 0; index < builtin->count; index++) {
        colors[index] = builtin->color(index);
    }
    return ink_palette_create(palette, INK_PALETTE(.colors = colors, .count = builtin->count,
                                                   .allocator = options->allocator,
                                                   .error = options->error));
}

ink_status ink_palette_builtin(ink_palette **palette, const char *name,
                               const ink_load_options *options)
{
    if (!palette) {
        return INK_ERROR_ARGUMENT;
    }
    *palette = NULL;
    ink_load_options full;
    ink_status status = INKI_IMPORT(ink_load_options, error, &full, options);
    if (status) {
        return status;
    }
    name = name ? name : "";
    for (size_t n = 0; n < INKI_COUNT(builtins); n++) {
        if (inki_same_word(name, builtins[n].name) || inki_same_word(name, builtins[n].alias)) {
            return create(palette, &builtins[n], &full);
        }
    }
    return INKI_FAIL(full.error, INK_ERROR_ARGUMENT,
                     "\"%.100s\" is not a built-in palette: zx, nes, gameboy, cga, ega, vga, "
                     "pico8, c64 or msx",
                     name);
}

const char *ink_palette_builtin_name(size_t index)
{
    return index < INKI_COUNT(builtins) ? builtins[index].name : NULL;
}
