/* No two emulators or paint programs agree on the Spectrum's RGB values, so the picture itself says
 * what they are: of the colours near each of the eight hues, the commonest two are its normal and
 * bright. */
#include "machines/zx/levels.h"

#include <inkblit/zx.h>

enum {
    ZX_MOST_UNLIT = 0x30,  /* a channel that is off */
    ZX_LEAST_LIT = 0x80,   /* a channel that is on */
    ZX_MOST_SPREAD = 0x40, /* between the channels that are on */
    ZX_LEAST_STEP = 12,    /* from normal to bright */
    ZX_MOST_DRIFT = 8,     /* of each channel, between two shades that are one colour */
    ZX_USUAL_DIVIDE = 0xF0,
    ZX_TALLY_SLOTS = 32
};

/* The colours near one hue. Legal art has two, so a full tally can drop the rest. */
typedef struct zx_tally {
    uint32_t colors[ZX_TALLY_SLOTS];
    int32_t uses[ZX_TALLY_SLOTS];
    int32_t count;
} zx_tally;

static int32_t zx_level_of(uint32_t rgb)
{
    ink_rgba color = inki_opaque(rgb);
    return INKI_MAX(color.r, INKI_MAX(color.g, color.b));
}

static int32_t zx_hue_of(uint32_t rgb)
{
    ink_rgba color = inki_opaque(rgb);
    const int32_t channels[3] = {color.b, color.r, color.g};
    int32_t least_lit = INKI_MAX(zx_level_of(rgb) - ZX_MOST_SPREAD, ZX_LEAST_LIT);
    int32_t hue = 0;
    for (int32_t bit = 0; bit < 3; bit++) {
        if (channels[bit] >= least_lit) {
            hue |= 1 << bit;
        } else if (channels[bit] > ZX_MOST_UNLIT) {
            return INKI_ZX_FOREIGN;
        }
    }
    return hue;
}

static uint32_t zx_pure(int32_t hue, int32_t level)
{
    return (uint32_t)(level * ((hue & 2) << 15 | (hue & 4) << 6 | (hue & 1)));
}

/* Art pasted together from several tools can mix the customary levels. */
static int32_t zx_customary_index(uint32_t rgb)
{
    int32_t hue = zx_hue_of(rgb);
    int32_t level = zx_level_of(rgb);
    if (hue == INKI_ZX_FOREIGN || rgb != zx_pure(hue, level)) {
        return INKI_ZX_FOREIGN;
    }
    if (level == 255) {
        return hue | INK_ZX_BRIGHT;
    }
    return !level || level == 192 || level == 200 || level == 205 || level == 215 ? hue
                                                                                  : INKI_ZX_FOREIGN;
}

static void zx_tally_add(zx_tally *tally, uint32_t color)
{
    int32_t at = 0;
    while (at < tally->count && tally->colors[at] != color) {
        at++;
    }
    if (at < ZX_TALLY_SLOTS) {
        tally->count += at == tally->count;
        tally->colors[at] = color;
        tally->uses[at]++;
    }
}

/* The commonest colour whose level is at least `step` from `other`'s, or INKI_ART_CLEAR. */
static uint32_t zx_commonest(const zx_tally *tally, uint32_t other, int32_t step)
{
    uint32_t best = INKI_ART_CLEAR;
    int32_t most = 0;
    for (int32_t at = 0; at < tally->count; at++) {
        uint32_t color = tally->colors[at];
        bool both_normal =
            zx_customary_index(color) > 0 && zx_customary_index(color) == zx_customary_index(other);
        if (color != other && !both_normal && tally->uses[at] > most &&
            abs(zx_level_of(color) - zx_level_of(other)) >= step) {
            best = color;
            most = tally->uses[at];
        }
    }
    return best;
}

inki_zx_levels inki_zx_learn_levels(const inki_art *art, const ink_palette *palette)
{
    inki_zx_levels levels = {.palette = palette};
    zx_tally tallies[8] = {0};
    for (int32_t y = 0; y < art->height; y++) {
        for (int32_t x = 0; x < art->width; x++) {
            uint32_t color = inki_art_color(art, x, y);
            int32_t hue = color == INKI_ART_CLEAR ? INKI_ZX_FOREIGN : zx_hue_of(color);
            if (hue != INKI_ZX_FOREIGN) {
                zx_tally_add(&tallies[hue], color);
            }
        }
    }
    /* A hue that comes in both strengths shows where the line between them is. */
    int32_t divide = ZX_USUAL_DIVIDE;
    for (int32_t hue = 0; hue < 8; hue++) {
        uint32_t first = zx_commonest(&tallies[hue], INKI_ART_CLEAR, 0);
        uint32_t second = zx_commonest(&tallies[hue], first, hue ? ZX_LEAST_STEP : 0);
        bool paired = second != INKI_ART_CLEAR;
        bool swapped = paired && zx_level_of(first) > zx_level_of(second);
        levels.colors[hue] = swapped ? second : first;
        levels.colors[hue | INK_ZX_BRIGHT] = swapped ? first : second;
        divide = paired && hue ? (zx_level_of(first) + zx_level_of(second) + 1) / 2 : divide;
    }
    for (uint32_t *normal = levels.colors + 1; normal < levels.colors + 8; normal++) {
        if (normal[8] == INKI_ART_CLEAR && zx_level_of(*normal) >= divide) {
            normal[8] = *normal;
            *normal = INKI_ART_CLEAR;
        }
    }
    return levels;
}

static bool zx_is_near(uint32_t rgb, uint32_t other)
{
    ink_rgba a = inki_opaque(rgb);
    ink_rgba b = inki_opaque(other);
    return other != INKI_ART_CLEAR && abs(a.r - b.r) <= ZX_MOST_DRIFT &&
           abs(a.g - b.g) <= ZX_MOST_DRIFT && abs(a.b - b.b) <= ZX_MOST_DRIFT;
}

int32_t inki_zx_index_of(const inki_zx_levels *levels, uint32_t color)
{
    int32_t found = color == INKI_ART_CLEAR ? INK_ZX_BLACK : INKI_ZX_FOREIGN;
    for (int32_t index = 0; levels->palette && index < 16 && found < 0; index++) {
        found = inki_rgb_of(levels->palette->colors[index]) == color ? index : found;
    }
    for (int32_t index = 0; index < 16 && found < 0; index++) {
        found = levels->colors[index] == color ? index : found;
    }
    found = found < 0 ? zx_customary_index(color) : found;
    for (int32_t index = 0; index < 16 && found < 0; index++) {
        found = zx_is_near(color, levels->colors[index]) ? index : found;
    }
    return found == INK_ZX_BRIGHT ? INK_ZX_BLACK : found;
}
