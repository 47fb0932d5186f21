/* The NES's colours. The processor has no RGB: for each colour it sends a square wave, whose two
 * voltages give the brightness and whose phase gives the hue. This decodes that wave as a
 * television would, in integers, so that every platform gets the same bytes. */
#include "machines/nes/ppu.h"

enum {
    NTSC_PHASES = 12,
    NTSC_BLACK = 312, /* millivolts */
    NTSC_WHITE = 1100,
    NTSC_ONE = 1024,       /* the unit of the fractions below */
    NTSC_ATTENUATED = 836, /* what emphasis leaves of a voltage */
    NTSC_SATURATION = 1600
};

/* Each hue is high for six of the twelve phases. */
static bool ntsc_is_high(unsigned hue, unsigned phase)
{
    return (hue + phase) % NTSC_PHASES < 6;
}

static int32_t ntsc_millivolts(unsigned color, unsigned mask, unsigned phase)
{
    static const int16_t low[4] = {228, 312, 552, 880};
    static const int16_t high[4] = {616, 840, 1100, 1100};
    unsigned hue = color & 15;
    if (hue > 13) {
        return NTSC_BLACK;
    }
    bool is_high = hue == 0 || (hue < 13 && ntsc_is_high(hue, phase));
    int32_t millivolts = is_high ? high[color >> 4] : low[color >> 4];
    /* Emphasis dims the phases of the opposite hue: cyan, magenta or yellow. */
    bool dimmed = ((mask & INK_NES_MASK_RED) && ntsc_is_high(12, phase)) ||
                  ((mask & INK_NES_MASK_GREEN) && ntsc_is_high(4, phase)) ||
                  ((mask & INK_NES_MASK_BLUE) && ntsc_is_high(8, phase));
    return dimmed ? millivolts * NTSC_ATTENUATED / NTSC_ONE : millivolts;
}

/* `luma` and `chroma` are sums over the phases; `chroma` is scaled by NTSC_ONE three times. */
static uint8_t ntsc_channel(int64_t luma, int64_t chroma)
{
    const int64_t unit = (int64_t)NTSC_ONE * NTSC_ONE * NTSC_ONE;
    const int64_t white = unit * NTSC_PHASES * (NTSC_WHITE - NTSC_BLACK);
    int64_t level = INKI_MAX(luma * unit + chroma, 0);
    return (uint8_t)((INKI_MIN(level, white) * 255 + white / 2) / white);
}

static ink_rgba ntsc_decode(unsigned color, unsigned mask)
{
    /* The colour burst is hue 8, which by definition lies along -U. That gives the cosines of 15,
     * 45, 75 degrees and on. These are turned 10 degrees further, like a television's tint knob,
     * toward the hues of palettes taken from real consoles. A quarter of a turn is three phases. */
    static const int16_t cosines[NTSC_PHASES] = {928,  587,  89,  -433, -839, -1020,
                                                 -928, -587, -89, 433,  839,  1020};
    int64_t y = 0;
    int64_t u = 0;
    int64_t v = 0;
    for (unsigned phase = 0; phase < NTSC_PHASES; phase++) {
        int32_t level = ntsc_millivolts(color, mask, phase) - NTSC_BLACK;
        y += level;
        u += level * cosines[(phase + 11) % NTSC_PHASES];
        v += level * cosines[(phase + 2) % NTSC_PHASES];
    }
    u *= NTSC_SATURATION;
    v *= NTSC_SATURATION;
    return (ink_rgba){ntsc_channel(y, 1167 * v), ntsc_channel(y, -404 * u - 595 * v),
                      ntsc_channel(y, 2081 * u), 255};
}

/* For a master palette without emphasis: each bit dims the other two channels. */
static uint8_t nes_emphasise(uint8_t channel, unsigned mask, unsigned own_bit)
{
    unsigned others = (INK_NES_MASK_RED | INK_NES_MASK_GREEN | INK_NES_MASK_BLUE) & ~own_bit;
    return mask & others ? (uint8_t)(channel * NTSC_ATTENUATED / NTSC_ONE) : channel;
}

ink_rgba inki_nes_rgb(const uint8_t *master, size_t master_length, unsigned color, unsigned mask)
{
    color &= mask & INK_NES_MASK_GREYSCALE ? 0x30 : 0x3F;
    if (!master) {
        return ntsc_decode(color, mask);
    }
    if (master_length == INK_NES_MASTER_BYTES) {
        const uint8_t *rgb = master + ((mask >> 5 & 7) * INKI_NES_COLORS + color) * 3;
        return (ink_rgba){rgb[0], rgb[1], rgb[2], 255};
    }
    const uint8_t *rgb = master + color * 3;
    mask = (color & 15) > 13 ? 0 : mask;
    return (ink_rgba){nes_emphasise(rgb[0], mask, INK_NES_MASK_RED),
                      nes_emphasise(rgb[1], mask, INK_NES_MASK_GREEN),
                      nes_emphasise(rgb[2], mask, INK_NES_MASK_BLUE), 255};
}

void ink_nes_master(uint8_t *master)
{
    for (unsigned entry = 0; master && entry < INK_NES_MASTER_BYTES / 3; entry++) {
        ink_rgba color = ntsc_decode(entry % INKI_NES_COLORS, entry / INKI_NES_COLORS << 5);
        memcpy(master + entry * 3, (uint8_t[]){color.r, color.g, color.b}, 3);
    }
}

static ink_status nes_check_palette_options(const ink_nes_palette_options *options)
{
    ink_error *error = options->error;
    ink_status status = inki_refuse_reserved(options->reserved, "ink_nes_palette_options", error);
    status = status ? status : inki_nes_check_mask(options->mask, error);
    if (status) {
        return status;
    }
    if (!options->colors != !options->color_count || options->color_count > INK_MAX_COLORS) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "give colors with a color_count of 1 to 256, or neither");
    }
    return inki_nes_check_bytes(INK_NES_PART_MASTER, options->master, options->master_length,
                                "master", error);
}

ink_status ink_nes_palette_create(ink_palette **palette, const ink_nes_palette_options *options)
{
    if (palette) {
        *palette = NULL;
    }
    ink_nes_palette_options full;
    ink_status status = INKI_IMPORT(ink_nes_palette_options, error, &full, options);
    options = &full;
    status = status ? status : nes_check_palette_options(options);
    if (status) {
        return status;
    }
    ink_rgba colors[INK_MAX_COLORS];
    size_t count = options->colors ? options->color_count : INKI_NES_COLORS;
    for (unsigned n = 0; n < count; n++) {
        colors[n] = inki_nes_rgb(options->master, options->master_length,
                                 options->colors ? options->colors[n] : n, options->mask & 0xFF);
    }
    status = ink_palette_create(palette, INK_PALETTE(.colors = colors, .count = count,
                                                     .allocator = options->allocator,
                                                     .error = options->error));
    return status || options->colors ? status : ink_palette_reserve(*palette, 0x0D, 2, true);
}
