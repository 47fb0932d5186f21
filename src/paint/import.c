/* Checking a caller's paint, so that all that follows can trust it. */
#include "paint/paint.h"

static ink_status check_paint_colors(const ink_paint *paint, ink_error *error)
{
    static const char *const names[] = {"paint.key",   "paint.ramp.dark", "paint.ramp.light",
                                        "paint.flash", "paint.light",     "paint.ink",
                                        "paint.paper"};
    const ink_color colors[] = {paint->key,   paint->ramp.dark, paint->ramp.light, paint->flash,
                                paint->light, paint->ink,       paint->paper};
    for (size_t n = 0; n < INKI_COUNT(colors); n++) {
        if (!inki_color_is_valid(colors[n])) {
            return inki_check_color(colors[n], names[n], error);
        }
    }
    return INK_OK;
}

static ink_status check_paint_swaps(const ink_paint *paint, ink_error *error)
{
    if (paint->swap_count > INK_MAX_SWAPS) {
        return INKI_FAIL(error, INK_ERROR_LIMIT, "paint.swap_count is %lu: the limit is 256",
                         (unsigned long)paint->swap_count);
    }
    if (paint->swap_count && !paint->swaps) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "paint.swap_count is set, but not paint.swaps");
    }
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        ink_swap swap = paint->swaps[n];
        if (!swap.from || !swap.to || !inki_color_is_valid(swap.from) ||
            !inki_color_is_valid(swap.to)) {
            return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                             "paint.swaps[%lu] needs two colours made by INK_RGB or INK_INDEX",
                             (unsigned long)n);
        }
    }
    return INK_OK;
}

static const char *wrong_paint_number(const ink_paint *paint)
{
    if (!inki_opacity_is_valid(paint->opacity)) {
        return "paint.opacity must be from INK_OPACITY(0) to INK_OPACITY(255)";
    }
    if ((unsigned)paint->blend > INK_BLEND_MULTIPLY) {
        return "paint.blend is not an INK_BLEND_ value";
    }
    if (paint->flip > 7) {
        return "paint.flip is not made of INK_FLIP_ values";
    }
    if (paint->width < 0 || paint->height < 0) {
        return "paint.width or paint.height is negative: mirror with paint.flip";
    }
    if ((unsigned)paint->role > INK_ROLE_EXEMPT) {
        return "paint.role is not an INK_ROLE_ value";
    }
    return (unsigned)paint->blink > INK_BLINK_OFF ? "paint.blink is not an INK_BLINK_ value" : NULL;
}

static bool paint_names_an_entry(const ink_paint *paint)
{
    bool names = INK_IS_INDEX(paint->ramp.dark) || INK_IS_INDEX(paint->ramp.light) ||
                 INK_IS_INDEX(paint->flash) || INK_IS_INDEX(paint->light);
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        names = names || INK_IS_INDEX(paint->swaps[n].to);
    }
    return names;
}

static ink_status check_paint_fits(const ink_paint *paint, inki_paint_use use, ink_error *error)
{
    const ink_surface *source = use.source;
    const ink_surface *target = use.target;
    if (target->format != INK_FORMAT_INDEX8) {
        if (paint->blend_table) {
            return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                             "paint.blend_table needs an indexed target");
        }
        if (!paint->palette && !source->palette && !target->palette &&
            (source->format == INK_FORMAT_INDEX8 || paint_names_an_entry(paint))) {
            return INKI_FAIL(error, INK_ERROR_PALETTE,
                             "an index has no colour on a 32-bit target: give the paint, the "
                             "source or the target a palette");
        }
    }
    if ((paint->ink && use.cells && !inki_cell_color(use.cells, target->palette, paint->ink)) ||
        (paint->paper && use.cells && !inki_cell_color(use.cells, target->palette, paint->paper))) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "paint.ink and paint.paper must be among the target's first 16 colours "
                         "where cells share BRIGHT");
    }
    return INK_OK;
}

const ink_paint *inki_import_paint(ink_paint *spare, const ink_paint *given, inki_paint_use use,
                                   ink_error *error)
{
    static const ink_paint plain = {.size = sizeof plain};
    const ink_paint *paint = given ? given : &plain;
    if (paint->size != sizeof *paint) {
        if (INKI_IMPORT_WITH(ink_paint, blink, spare, given, error) != INK_OK) {
            return NULL;
        }
        paint = spare;
    }
    const char *wrong = wrong_paint_number(paint);
    if (wrong) {
        inki_explain(error, INK_ERROR_ARGUMENT, "%s", wrong);
        return NULL;
    }
    bool good = check_paint_colors(paint, error) == INK_OK &&
                check_paint_swaps(paint, error) == INK_OK &&
                check_paint_fits(paint, use, error) == INK_OK;
    return good ? paint : NULL;
}
