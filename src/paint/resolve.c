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
           (paint->blend_table ? INKI_BLENDS_BY_TABLE : 0);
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
    paint->lookup = lookup;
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
    paint->features = features;
}

void inki_load_paint(inki_paints *paints, uint32_t number)
{
    const ink_paint *given = paints->given[number];
    ink_paint spare;
    if (!given || given->size < sizeof spare) {
        (void)INKI_IMPORT_WITH(ink_paint, blink, &spare, given, NULL);
        given = &spare;
    }
    inki_resolve_paint(&paints->current, given, paints->use);
    paints->number = number;
}
