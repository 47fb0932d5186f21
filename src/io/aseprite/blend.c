/* Aseprite's blend modes. Most are those of the W3C's "Compositing and Blending". */
#include "io/aseprite/sprite.h"

#include <math.h>

const char *inki_blend_mode_name(inki_blend_mode mode)
{
    static const char *const names[INKI_MODE_COUNT] = {
        "normal",     "multiply",    "screen",     "overlay",    "darken",
        "lighten",    "color dodge", "color burn", "hard light", "soft light",
        "difference", "exclusion",   "hue",        "saturation", "color",
        "luminosity", "addition",    "subtract",   "divide"};
    return names[mode];
}

static unsigned screen(unsigned d, unsigned s)
{
    return d + s - inki_mul(d, s);
}

static unsigned hard_light(unsigned d, unsigned s)
{
    return s < 128 ? inki_mul(d, 2 * s) : screen(d, 2 * s - 255);
}

/* d / s as fractions of 255, held to 1. Nothing divided by nothing is nothing. */
static unsigned ratio(unsigned d, unsigned s)
{
    if (d == 0 || d >= s) {
        return d ? 255 : 0;
    }
    return (d * 255 + s / 2) / s;
}

static unsigned soft_light(unsigned d, unsigned s)
{
    double below = d / 255.0;
    double pull = 2 * (s / 255.0) - 1;
    double lightest = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    double reach = pull <= 0 ? below * (1 - below) : lightest - below;
    return (unsigned)lround((below + pull * reach) * 255);
}

static unsigned blend_channel(unsigned d, unsigned s, inki_blend_mode mode)
{
    switch (mode) {
    case INKI_MODE_MULTIPLY:
        return inki_mul(d, s);
    case INKI_MODE_SCREEN:
        return screen(d, s);
    case INKI_MODE_OVERLAY:
        return hard_light(s, d); /* NOLINT(readability-suspicious-call-argument): by definition */
    case INKI_MODE_DARKEN:
        return INKI_MIN(d, s);
    case INKI_MODE_LIGHTEN:
        return INKI_MAX(d, s);
    case INKI_MODE_DODGE:
        return ratio(d, 255 - s);
    case INKI_MODE_BURN:
        return 255 - ratio(255 - d, s);
    case INKI_MODE_HARD_LIGHT:
        return hard_light(d, s);
    case INKI_MODE_SOFT_LIGHT:
        return soft_light(d, s);
    case INKI_MODE_DIFFERENCE:
        return INKI_MAX(d, s) - INKI_MIN(d, s);
    case INKI_MODE_EXCLUSION:
        return d + s - 2U * inki_mul(d, s);
    case INKI_MODE_ADDITION:
        return inki_blend_channel(d, s, INK_BLEND_ADD);
    case INKI_MODE_SUBTRACT:
        return inki_blend_channel(d, s, INK_BLEND_SUBTRACT);
    default:
        return ratio(d, s);
    }
}

/* Channels from 0 to 255, though a step on the way may leave that range. */
typedef struct shade {
    double r, g, b;
} shade;

static double lowest(shade color)
{
    return INKI_MIN(INKI_MIN(color.r, color.g), color.b);
}

static double highest(shade color)
{
    return INKI_MAX(INKI_MAX(color.r, color.g), color.b);
}

static double luminosity(shade color)
{
    return 0.3 * color.r + 0.59 * color.g + 0.11 * color.b;
}

/* Scales each channel's distance from `from`, and measures it out from `to`. */
static shade stretch(shade color, double from, double factor, double to)
{
    return (shade){to + (color.r - from) * factor, to + (color.g - from) * factor,
                   to + (color.b - from) * factor};
}

static shade with_saturation_of(shade color, shade model)
{
    double range = highest(color) - lowest(color);
    double wanted = highest(model) - lowest(model);
    return stretch(color, lowest(color), range > 0 ? wanted / range : 0, 0);
}

/* Where the new luminosity would push a channel out of range, the colour gives up saturation. */
static ink_rgba with_luminosity_of(shade color, shade model)
{
    double own = luminosity(color);
    double wanted = luminosity(model);
    double below = own - lowest(color);
    double above = highest(color) - own;
    double factor = 1;
    if (below > wanted && below > 0) {
        factor = wanted / below;
    } else if (above > 255 - wanted && above > 0) {
        factor = (255 - wanted) / above;
    }
    color = stretch(color, own, factor, wanted);
    /* The editor rounds down. The nudge keeps a whole number whole. */
    const double nudge = 1e-6;
    return (ink_rgba){(uint8_t)(color.r + nudge), (uint8_t)(color.g + nudge),
                      (uint8_t)(color.b + nudge), 255};
}

static ink_rgba blend_colors(ink_rgba d, ink_rgba s, inki_blend_mode mode)
{
    shade below = {d.r, d.g, d.b};
    shade above = {s.r, s.g, s.b};
    switch (mode) {
    case INKI_MODE_HUE:
        return with_luminosity_of(with_saturation_of(above, below), below);
    case INKI_MODE_SATURATION:
        return with_luminosity_of(with_saturation_of(below, above), below);
    case INKI_MODE_COLOR:
        return with_luminosity_of(above, below);
    case INKI_MODE_LUMINOSITY:
        return with_luminosity_of(below, above);
    default:
        return (ink_rgba){(uint8_t)blend_channel(d.r, s.r, mode),
                          (uint8_t)blend_channel(d.g, s.g, mode),
                          (uint8_t)blend_channel(d.b, s.b, mode), 255};
    }
}

ink_rgba inki_aseprite_blend(ink_rgba d, ink_rgba s, inki_blend_mode mode)
{
    if (mode != INKI_MODE_NORMAL && d.a != 0) {
        /* The mode counts for as much as the colour below is there. */
        ink_rgba blended = blend_colors(d, s, mode);
        s = inki_mix_rgb(inki_mix_rgb(s, blended, d.a), blended, inki_mul(d.a, s.a));
    }
    return inki_blend(d, s, INK_BLEND_OVER);
}
