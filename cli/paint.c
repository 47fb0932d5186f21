/* The options that make a paint. */
#include "render.h"

#include <ctype.h>
#include <string.h>

#define BLENDS "over|add|subtract|multiply"

static const cli_option options[] = {
    {"key", "C", "Drop the pixels of this colour."},
    {"swap", "C=C", "Replace the first colour with the second. Repeat it for more pairs."},
    {"bank", "N", "Add N to each index, modulo 256."},
    {"ramp", "C,C", "Shade in two colours: black becomes the first, and white the second."},
    {"flash", "C", "Make every pixel this colour."},
    {"light", "C", "Multiply by this colour."},
    {"opacity", "N", "From 0, invisible, to 255, the default."},
    {"blend", BLENDS, "How IN combines with the target. Default: over."},
    {"flip", "LETTERS",
     "Any of d, x and y: transpose first, then mirror left to right, then top to bottom."},
    {0}};
const cli_group cli_paint_options = {"Paint", options};

static bool read_swaps(cli_args *args, cli_paint *result)
{
    uint32_t *count = &result->paint.swap_count;
    for (const char *text; (text = cli_text_at(args, "swap", *count)); ++*count) {
        if (*count == INK_MAX_SWAPS) {
            return cli_fail("--swap %s: the limit is %d pairs", text, INK_MAX_SWAPS);
        }
        ink_swap *swap = &result->swaps[*count];
        if (!cli_color_pair("swap", text, '=', &swap->from, &swap->to)) {
            return false;
        }
    }
    result->paint.swaps = *count ? result->swaps : NULL;
    return true;
}

static bool read_ramp(cli_args *args, ink_paint *paint)
{
    const char *text = cli_text(args, "ramp");
    if (text && cli_has(args, "flash")) {
        return cli_fail("--flash would hide --ramp: give only one of them");
    }
    return text ? cli_color_pair("ramp", text, ',', &paint->ramp.dark, &paint->ramp.light)
                : cli_color(args, "flash", &paint->flash);
}

static bool read_flip(cli_args *args, uint32_t *flip)
{
    static const char letters[] = "xyd"; /* in the order of their bits */
    const char *text = cli_text(args, "flip");
    for (const char *at = text; at && *at; at++) {
        const char *letter = strchr(letters, tolower((unsigned char)*at));
        if (!letter && *at != ',') {
            return cli_fail("--flip %s: expected any of the letters d, x and y", text);
        }
        *flip |= letter ? 1U << (letter - letters) : 0;
    }
    return true;
}

bool cli_read_paint(cli_args *args, cli_paint *result)
{
    *result = (cli_paint){.paint.size = sizeof(ink_paint)};
    for (const cli_option *option = options; option->name; option++) {
        result->given |= cli_has(args, option->name);
    }
    ink_paint *paint = &result->paint;
    int32_t opacity = 255;
    int32_t blend = INK_BLEND_OVER;
    bool valid = cli_color(args, "key", &paint->key) && read_swaps(args, result) &&
                 cli_number(args, "bank", -255, 255, &paint->bank) && read_ramp(args, paint) &&
                 cli_color(args, "light", &paint->light) &&
                 cli_number(args, "opacity", 0, 255, &opacity) &&
                 cli_choice(args, "blend", BLENDS, &blend) && read_flip(args, &paint->flip);
    paint->opacity = INK_OPACITY(opacity);
    paint->blend = (ink_blend)blend;
    return valid;
}

const char *cli_option_for_indices(const ink_paint *paint)
{
    bool makes_index = false;
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        if (INK_IS_INDEX(paint->swaps[n].from)) {
            return "swap";
        }
        makes_index |= INK_IS_INDEX(paint->swaps[n].to);
    }
    if (INK_IS_INDEX(paint->key)) {
        return "key";
    }
    return paint->bank && !makes_index ? "bank" : NULL;
}
