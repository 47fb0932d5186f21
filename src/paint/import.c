/* Checking a caller's paint, so that all that follows can trust it. */
#include "paint/paint.h"

#include <math.h>

static ink_status check_paint_colors(const ink_paint *paint, ink_error *error)
{
    static const char *const names[] = {"paint.key",   "paint.ramp.dark",     "paint.ramp.light",
                                        "paint.flash", "paint.light",         "paint.ink",
                                        "paint.paper", "paint.pattern_color", "paint.outline"};
    const ink_color colors[] = {paint->key,   paint->ramp.dark,     paint->ramp.light,
                                paint->flash, paint->light,         paint->ink,
                                paint->paper, paint->pattern_color, paint->outline};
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
                 INK_IS_INDEX(paint->flash) || INK_IS_INDEX(paint->light) ||
                 INK_IS_INDEX(paint->pattern_color) || INK_IS_INDEX(paint->outline);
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

static const char *wrong_mask(const ink_paint *paint, inki_paint_use use)
{
    const ink_surface *stencil = paint->stencil;
    if (paint->key_count > INK_MAX_COLORS || (paint->key_count && !paint->keys)) {
        return "paint.key_count needs paint.keys, and is at most 256";
    }
    if (paint->stencil_index_count > INK_MAX_COLORS ||
        (paint->stencil_index_count && !paint->stencil_indices)) {
        return "paint.stencil_index_count needs paint.stencil_indices, and is at most 256";
    }
    if (paint->mosaic < 0 || paint->mosaic > INK_MAX_SIDE) {
        return "paint.mosaic must be from 0 to 32768";
    }
    if (stencil && stencil->format != INK_FORMAT_INDEX8) {
        return "paint.stencil must be an indexed surface";
    }
    if (stencil && stencil != use.target &&
        (inki_surfaces_overlap(stencil, use.target) ||
         (use.cells && inki_surfaces_overlap(stencil, use.cells->mask)))) {
        return "paint.stencil shares memory with the canvas, and is not the target itself";
    }
    return NULL;
}

/* All but its effects. */
static ink_status check_paint(const ink_paint *paint, inki_paint_use use, bool has_later_fields,
                              ink_error *error)
{
    const char *wrong = wrong_paint_number(paint);
    if (!wrong && has_later_fields) {
        wrong = wrong_mask(paint, use);
        wrong = wrong ? wrong : inki_wrong_transform(paint);
    }
    if (wrong) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s", wrong);
    }
    ink_status status = check_paint_colors(paint, error);
    status = status ? status : check_paint_swaps(paint, error);
    return status ? status : check_paint_fits(paint, use, error);
}

static ink_status check_line(const ink_paint *paint, const ink_effects *effects, size_t line,
                             inki_paint_use use, ink_error *error)
{
    const ink_line *own = effects->line_transforms ? &effects->line_transforms[line] : NULL;
    if (own && !(isfinite(own->u) && isfinite(own->v) && isfinite(own->du) && isfinite(own->dv))) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "effects.line_transforms[%zu] is not finite",
                         line);
    }
    const ink_paint *const *paints = effects->line_paints;
    ink_color light = effects->line_lights ? effects->line_lights[line] : INK_UNSET;
    bool has_new_paint = paints && paints[line] && (line == 0 || paints[line] != paints[line - 1]);
    if (!has_new_paint && (!light || INK_IS_RGB(light))) {
        return INK_OK;
    }
    ink_paint merged;
    ink_status status =
        INKI_IMPORT_WITH(ink_paint, blink, &merged, paints ? paints[line] : NULL, error);
    if (status == INK_OK) {
        merged = inki_paint_on_line(paint, effects, line);
    }
    return status ? status : check_paint(&merged, use, false, error);
}

static ink_status check_effects(const ink_paint *paint, inki_paint_use use, ink_error *error)
{
    enum { FURTHEST_SCROLL = 1 << 24 };
    ink_effects effects;
    ink_status status = INKI_IMPORT_WITH(ink_effects, reserved, &effects, paint->effects, error);
    status = status ? status : inki_refuse_reserved(effects.reserved, "effects", error);
    if (status != INK_OK) {
        return status;
    }
    if ((effects.column_count && !effects.column_scroll) ||
        (effects.tile_count && !effects.tiles)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "effects.column_count or effects.tile_count is set, but not its array");
    }
    bool fits = effects.column_count <= INK_MAX_SIDE;
    for (size_t n = 0; fits && n < effects.column_count; n++) {
        fits = llabs(effects.column_scroll[n]) <= FURTHEST_SCROLL;
    }
    if (!fits) {
        return INKI_FAIL(
            error, INK_ERROR_LIMIT,
            "effects.column_scroll is limited to 32768 entries, each within 2^24 of 0");
    }
    /* An outline looks one line past the target. */
    size_t lines = INKI_MIN(effects.line_count, (size_t)use.target->height + 1);
    for (size_t line = 0; line < lines && status == INK_OK; line++) {
        status = check_line(paint, &effects, line, use, error);
    }
    return status;
}

const ink_paint *inki_import_paint(ink_paint *spare, const ink_paint *given, inki_paint_use use,
                                   ink_error *error)
{
    static const ink_paint plain = {.size = sizeof plain};
    const ink_paint *paint = given ? given : &plain;
    bool has_later_fields = given && !inki_has_only_first_fields(given);
    if (paint->size != sizeof *paint) {
        if (INKI_IMPORT_WITH(ink_paint, blink, spare, given, error) != INK_OK) {
            return NULL;
        }
        paint = spare;
    }
    if (!given &&
        (use.target->format == INK_FORMAT_INDEX8 || use.source->format != INK_FORMAT_INDEX8)) {
        return paint;
    }
    bool good = check_paint(paint, use, has_later_fields, error) == INK_OK &&
                (!paint->effects || check_effects(paint, use, error) == INK_OK);
    return good ? paint : NULL;
}
