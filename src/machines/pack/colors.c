/* Between the pictures' colours and the console's: the sub-palettes that the caller gives, and the
 * numbers of the NES and the Game Boy, whose RGB no two emulators agree on. */
#include "machines/pack/packer.h"

enum {
    COLORS_SHADES = 4,
    COLORS_MASTER_SPREAD = 3 * 56 * 56 /* how far one NES colour differs from master to master */
};

static bool colors_are_shades(const inki_packer *packer)
{
    return packer->console->info.master_colors == COLORS_SHADES;
}

static uint32_t colors_nearest(const inki_packer *packer, uint32_t rgb)
{
    return inki_color_encode(packer->console, packer->master, inki_opaque(rgb));
}

static uint32_t colors_as_shown(const inki_packer *packer, uint32_t rgb)
{
    return inki_rgb_of(
        inki_color_decode(packer->console, packer->master, colors_nearest(packer, rgb)));
}

/* Up to four colours, from light to dark. */
typedef struct shade_list {
    uint32_t colors[COLORS_SHADES];
    int32_t count;
} shade_list;

static void shades_offer(shade_list *list, uint32_t color)
{
    if (color < INKI_ART_CLEAR && list->count < COLORS_SHADES &&
        !inki_has_color(list->colors, list->count, color)) {
        int32_t at = list->count++;
        for (; at && inki_luma(inki_opaque(list->colors[at - 1])) < inki_luma(inki_opaque(color));
             at--) {
            list->colors[at] = list->colors[at - 1];
        }
        list->colors[at] = color;
    }
}

/* Each colour takes the nearest shade that keeps them all apart and in order. */
static uint32_t shades_apply(const inki_packer *packer, const shade_list *list, uint32_t color,
                             bool needed)
{
    int32_t shade = -1;
    for (int32_t n = 0; n < list->count; n++) {
        int32_t nearest = (int32_t)colors_nearest(packer, list->colors[n]);
        shade = INKI_MIN(INKI_MAX(nearest, shade + 1), COLORS_SHADES - list->count + n);
        if (list->colors[n] == color) {
            return inki_rgb_of(packer->master[shade]);
        }
    }
    return color >= INKI_ART_CLEAR ? color
           : needed                ? INKI_NO_COLOR
                                   : colors_as_shown(packer, color);
}

/* The four that count are the caller's; then those in use; then the rest of an indexed palette. */
static void colors_take_shades(inki_packer *packer)
{
    inki_packing *now = &packer->now;
    int32_t given = packer->options.palette ? now->given_count * packer->colors : 0;
    shade_list list = {.count = 0};
    for (int32_t entry = 0; entry < given; entry++) {
        shades_offer(&list, now->entries[entry]);
    }
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        const inki_pack_color *color = inki_pack_color_at(packer, n);
        shades_offer(&list, color->pixels ? color->shown : INKI_NO_COLOR);
    }
    const ink_palette *artists = packer->pictures[0].art.picture->palette;
    for (size_t n = 0; now->by_index && n < INKI_MIN(ink_palette_count(artists), COLORS_SHADES);
         n++) {
        shades_offer(&list, inki_pack_color_at(packer, (int32_t)n)->shown);
    }
    for (int32_t entry = 0; entry < given; entry++) {
        now->entries[entry] = shades_apply(packer, &list, now->entries[entry], false);
    }
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        inki_pack_color *color = inki_pack_color_at(packer, n);
        color->shown = shades_apply(packer, &list, color->shown, color->pixels > 0);
    }
}

static bool colors_in_use(const inki_packer *packer, uint32_t shown)
{
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        const inki_pack_color *color = inki_pack_color_at(packer, n);
        if (color->pixels && color->shown == shown) {
            return true;
        }
    }
    return false;
}

/* Art may be drawn in another master palette than the one that gave the caller's colours their RGB.
 * The nearest pair of a colour that is not given and a given one that is not in use become one. */
static bool colors_match_one(inki_packer *packer, const uint32_t *given, int32_t count)
{
    int32_t least = COLORS_MASTER_SPREAD;
    uint32_t from = INKI_NO_COLOR;
    uint32_t to = INKI_NO_COLOR;
    for (int32_t entry = 0; entry < count; entry++) {
        bool spare = given[entry] < INKI_ART_CLEAR && !colors_in_use(packer, given[entry]);
        for (int32_t n = 0; spare && n < inki_pack_ranked_colors(packer); n++) {
            const inki_pack_color *color = inki_pack_color_at(packer, n);
            int32_t distance = inki_distance(inki_opaque(color->shown), inki_opaque(given[entry]));
            if (distance < least && color->pixels && color->shown < INKI_ART_CLEAR &&
                !inki_has_color(given, count, color->shown)) {
                least = distance;
                from = color->shown;
                to = given[entry];
            }
        }
    }
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        inki_pack_color *color = inki_pack_color_at(packer, n);
        color->shown = color->shown == from ? to : color->shown;
    }
    return from != INKI_NO_COLOR;
}

static uint32_t colors_given_entry(const inki_packer *packer, int32_t entry)
{
    const ink_palette *palette = packer->options.palette;
    if (!palette) {
        return inki_art_color_of(ink_graphics_color(packer->options.base, entry));
    }
    if ((size_t)entry >= palette->count) {
        return INKI_NO_COLOR;
    }
    uint32_t color = inki_art_color_of(palette->colors[entry]);
    return color == INKI_ART_CLEAR || !packer->console->color.bits ? color
                                                                   : colors_as_shown(packer, color);
}

void inki_pack_take_given(inki_packer *packer)
{
    inki_packing *now = &packer->now;
    const ink_pack_options *options = &packer->options;
    int32_t count = options->palette
                        ? inki_parts_in((int32_t)options->palette->count, packer->colors)
                    : options->base ? options->base->info.subpalette_count
                                    : 0;
    now->subpalette_count = now->given_count = INKI_MIN(count, packer->most_subpalettes);
    count = now->given_count * packer->colors;
    for (int32_t entry = 0; entry < INK_MAX_COLORS; entry++) {
        bool is_backdrop = entry % packer->colors == 0 &&
                           (packer->sprites || packer->console->info.shares_backdrop);
        now->entries[entry] = entry >= count ? INKI_NO_COLOR
                              : !is_backdrop ? colors_given_entry(packer, entry)
                              : packer->backdrop != INKI_NO_COLOR ? packer->backdrop
                                                                  : colors_given_entry(packer, 0);
    }
    if (colors_are_shades(packer)) {
        colors_take_shades(packer);
    } else if (!packer->console->color.bits) {
        uint32_t given[INKI_MOST_SUBPALETTES + 1] = {packer->sprites ? INKI_NO_COLOR
                                                                     : packer->backdrop};
        for (int32_t entry = 0; entry < count; entry++) {
            bool hole = packer->sprites && entry % packer->colors == 0;
            given[entry + 1] = hole ? INKI_NO_COLOR : now->entries[entry];
        }
        while (colors_match_one(packer, given, count + 1)) {
        }
    }
}

/* Names the NES's colours, the closest match first. An RGB value that has been given to one colour
 * counts as far away from the rest, so that different colours stay different. */
static void colors_name_apart(const inki_packer *packer, uint32_t *words, int32_t count)
{
    enum { TAKEN_COST = INKI_UNUSABLE / 2 };
    const uint32_t *entries = packer->now.entries;
    uint32_t named[INKI_MOST_SUBPALETTES];
    uint32_t taken[INKI_MOST_SUBPALETTES];
    for (int32_t turn = 0; turn < count; turn++) {
        int32_t least = INKI_UNUSABLE;
        uint32_t word = 0;
        for (int32_t entry = 0; entry < count; entry++) {
            bool waiting = entries[entry] < INKI_ART_CLEAR &&
                           colors_in_use(packer, entries[entry]) &&
                           !inki_has_color(named, turn, entries[entry]);
            for (uint32_t number = 0; waiting && number < INKI_MASTER; number++) {
                bool is_taken = inki_has_color(taken, turn, inki_rgb_of(packer->master[number]));
                int32_t cost =
                    inki_master_cost(packer->master, number, inki_opaque(entries[entry])) +
                    (is_taken ? TAKEN_COST : 0);
                if (cost < least) {
                    least = cost;
                    named[turn] = entries[entry];
                    word = number;
                }
            }
        }
        if (least == INKI_UNUSABLE) {
            return;
        }
        taken[turn] = inki_rgb_of(packer->master[word]);
        for (int32_t entry = 0; entry < count; entry++) {
            words[entry] = entries[entry] == named[turn] ? word : words[entry];
        }
    }
}

/* Transparency shows as the backdrop. That and what nothing needs are otherwise black, or on the
 * Game Boy the lightest shade. */
static uint32_t colors_word(const inki_packer *packer, uint32_t color)
{
    if (color == INKI_ART_CLEAR && packer->backdrop != INKI_NO_COLOR) {
        color = packer->backdrop;
    }
    return color < INKI_ART_CLEAR      ? colors_nearest(packer, color)
           : colors_are_shades(packer) ? 0
                                       : colors_nearest(packer, 0);
}

int32_t inki_pack_encode_palette(const inki_packer *packer, uint32_t words[INK_MAX_COLORS])
{
    const inki_packing *now = &packer->now;
    const ink_pack_options *options = &packer->options;
    int32_t count = now->subpalette_count * packer->colors;
    for (int32_t entry = 0; entry < count; entry++) {
        words[entry] = colors_word(packer, now->entries[entry]);
    }
    if (packer->console->info.master_colors == INKI_MASTER) {
        colors_name_apart(packer, words, count);
    }
    int32_t worst = 0;
    int32_t most = 0;
    for (int32_t entry = 0; entry < count; entry++) {
        bool is_backdrop = entry % packer->colors == 0 && packer->shares_backdrop;
        if (is_backdrop && INK_IS_INDEX(options->backdrop)) {
            words[entry] = INK_COLOR_VALUE(options->backdrop);
        } else if (!options->palette && options->base &&
                   entry < now->given_count * packer->colors &&
                   entry < options->base->info.subpalette_count * packer->colors) {
            bool replaced = is_backdrop && packer->backdrop != INKI_NO_COLOR;
            words[entry] = replaced ? words[entry] : inki_graphics_color_word(options->base, entry);
        } else if (now->entries[entry] < INKI_ART_CLEAR &&
                   colors_in_use(packer, now->entries[entry])) {
            int32_t change =
                inki_distance(inki_opaque(now->entries[entry]),
                              inki_color_decode(packer->console, packer->master, words[entry]));
            worst = change > most ? entry : worst;
            most = INKI_MAX(most, change);
        }
    }
    return most ? worst : -1;
}
