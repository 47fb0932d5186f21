/* From a checked paint to the private one. */
#include "paint/shade.h"

static uint32_t features_of_use(inki_paint_use use)
{
    ink_format source = use.source->format;
    uint32_t from = source == INK_FORMAT_GREY_ALPHA ? INKI_FROM_GREY : INKI_FROM_COLORS;
    return (source == INK_FORMAT_INDEX8 ? INKI_FROM_INDICES : from) |
           (use.target->format == INK_FORMAT_INDEX8 ? INKI_TO_INDICES : INKI_TO_COLORS) |
           (use.cells ? INKI_TO_CELLS : 0) | (use.source->palette ? INKI_HAS_PALETTE : 0);
}

static uint32_t features_of_paint(const ink_paint *paint)
{
    return (paint->width || paint->height ? INKI_RESIZES : 0U) |
           (INK_IS_INDEX(paint->key) ? INKI_KEYS_INDEX : 0) |
           (INK_IS_RGB(paint->key) ? INKI_KEYS_RGB : 0) | (paint->swap_count ? INKI_SWAPS : 0) |
           (paint->palette ? INKI_HAS_PALETTE : 0) |
           (paint->ramp.dark | paint->ramp.light | paint->flash ? INKI_RAMPS : 0) |
           (paint->light ? INKI_LIGHTS : 0) |
           (paint->opacity && paint->opacity != INK_OPACITY(255) ? INKI_FADES : 0) |
           (paint->blend != INK_BLEND_OVER ? INKI_BLENDS : 0) |
           (paint->blend_table ? INKI_BLENDS_BY_TABLE : 0) |
           (paint->key_count ? INKI_KEYS_SET : 0) | (paint->pattern ? INKI_HAS_PATTERN : 0) |
           (paint->stencil ? INKI_HAS_STENCIL : 0);
}

/* Whether presenting will rotate these same colours, so that drawing must not. */
static bool target_has_cycle(const ink_surface *target, const ink_palette *palette, ink_cycle cycle)
{
    const ink_palette *shown = target->format == INK_FORMAT_INDEX8 ? target->palette : NULL;
    for (size_t n = 0; shown && n < shown->cycle_count; n++) {
        ink_cycle other = shown->cycles[n];
        if (other.first == cycle.first && other.count == cycle.count &&
            other.period == cycle.period) {
            return !memcmp(shown->colors + cycle.first, palette->colors + cycle.first,
                           (size_t)cycle.count * sizeof(ink_rgba));
        }
    }
    return false;
}

INKI_APART static const ink_palette *palette_at_tick(const ink_palette *palette, uint32_t tick,
                                                     inki_paint_use use)
{
    ink_cycle cycles[INK_MAX_CYCLES];
    size_t count = 0;
    uint64_t hash = palette->hash;
    for (size_t n = 0; n < palette->cycle_count; n++) {
        ink_cycle cycle = palette->cycles[n];
        uint64_t steps =
            cycle.count ? (uint64_t)inki_floor_mod((int64_t)tick / cycle.period, cycle.count) : 0;
        if (steps && !target_has_cycle(use.target, palette, cycle)) {
            cycles[count++] = cycle;
            hash = inki_scramble(
                hash + (steps << 32 | (uint64_t)cycle.first << 16 | (uint64_t)cycle.count));
        }
    }
    ink_palette *cycled = use.cycled;
    if (count && cycled->hash != hash) {
        ink_rgba colors[INK_MAX_COLORS];
        memcpy(cycled, palette, offsetof(ink_palette, cycles));
        memcpy(cycled->cycles, cycles, count * sizeof *cycles);
        cycled->cycle_count = count;
        inki_palette_at(cycled, tick, colors);
        memcpy(cycled->colors, colors, sizeof colors);
        cycled->cycle_count = 0;
        cycled->hash = hash;
    }
    return count ? cycled : palette;
}

static inki_index_set set_of_indices(const uint8_t *indices, size_t count, bool inverted)
{
    inki_index_set set = {{0}};
    for (size_t n = 0; n < count; n++) {
        set.bits[indices[n] / 64] |= (uint64_t)1 << indices[n] % 64;
    }
    for (size_t n = 0; inverted && n < INKI_COUNT(set.bits); n++) {
        set.bits[n] = ~set.bits[n];
    }
    return set;
}

INKI_APART static void resolve_selection(inki_paint *paint, const ink_paint *given)
{
    paint->keys = set_of_indices(given->keys, given->key_count, false);
    if (given->pattern) {
        memcpy(paint->pattern, given->pattern, sizeof paint->pattern);
    }
    paint->stencil = given->stencil;
    paint->stencil_passes = given->stencil_index_count
                                ? set_of_indices(given->stencil_indices, given->stencil_index_count,
                                                 given->stencil_inverted)
                                : set_of_indices(&(uint8_t){0}, 1, !given->stencil_inverted);
    ink_effects effects;
    if (inki_effects_of(&effects, given) &&
        (effects.with_flags || effects.without_flags || effects.tile_count)) {
        paint->features |= INKI_PICKS_TILES;
        paint->with_flags = effects.with_flags;
        paint->without_flags = effects.without_flags;
        paint->tiles = effects.tiles;
        paint->tile_count = INKI_MIN(effects.tile_count, INK_MAX_TILES);
    }
}

void inki_resolve_paint(inki_paint *paint, const ink_paint *given, inki_paint_use use)
{
    const ink_palette *own = use.source->palette;
    const ink_palette *target = use.target->palette;
    const ink_palette *inherited = own ? own : target;
    const ink_palette *lookup = given->palette ? given->palette : inherited;
    const ink_palette *named = target ? target : lookup;
    ink_ramp ramp = given->flash ? (ink_ramp){given->flash, given->flash} : given->ramp;
    bool flashes_index = INK_IS_INDEX(ramp.dark) && ramp.dark == ramp.light && !given->light;
    uint32_t features = features_of_use(use) | features_of_paint(given);

    paint->key = given->key;
    paint->dark = inki_resolve(ramp.dark, named, INKI_BLACK);
    paint->bright = inki_resolve(ramp.light, named, INKI_WHITE);
    paint->light = inki_resolve(given->light, named, INKI_WHITE);
    paint->flash_index = (int16_t)(flashes_index ? (int32_t)(ramp.dark & 255) : INKI_NO_INDEX);
    paint->opacity = given->opacity ? (uint8_t)given->opacity : 255;
    paint->blend = (uint8_t)given->blend;
    paint->role = (uint8_t)given->role;
    paint->ramps = features & INKI_RAMPS;
    paint->lights = features & INKI_LIGHTS;
    paint->raw = !(features & (INKI_TO_COLORS | INKI_RECOLORS | INKI_HAS_PALETTE | INKI_BLENDS));
    paint->blend_table = given->blend_table;
    paint->own = own;
    paint->lookup = given->tick && lookup ? palette_at_tick(lookup, given->tick, use) : lookup;
    paint->swaps = given->swaps;
    paint->swap_count = given->swap_count;
    paint->bank = (uint8_t)given->bank;
    paint->replaces = !(features & (INKI_BLENDS | INKI_BLENDS_BY_TABLE));
    paint->flip = (uint8_t)given->flip;
    paint->width = given->width;
    paint->height = given->height;
    paint->stamp =
        use.cells ? (inki_stamp){inki_cell_color(use.cells, target, given->ink),
                                 inki_cell_color(use.cells, target, given->paper), given->blink}
                  : (inki_stamp){0};
    paint->mosaic = given->mosaic;
    paint->features = features;
    if (features & (INKI_KEYS_SET | INKI_MASKS) || given->effects) {
        resolve_selection(paint, given);
    }
}

void inki_load_paint(inki_paints *paints, uint32_t number)
{
    ink_paint spare;
    inki_resolve_paint(&paints->current, inki_full_paint(&spare, paints->given[number]),
                       paints->use);
    paints->number = number;
}
