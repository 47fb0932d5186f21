/* Choosing the sub-palettes: the artist's banks, or else few that serve every area. */
#include "machines/pack/packer.h"

/* The NES's 13 colours are all worth trying as the backdrop. Of more, the commonest few are. */
enum { SUBPALETTE_FEW_COLORS = 13, SUBPALETTE_BACKDROPS = 4 };

static int32_t subpalette_find_color(const inki_packer *packer, uint32_t shown)
{
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        if (inki_pack_color_at(packer, n)->shown == shown) {
            return n;
        }
    }
    return -1;
}

/* The value that shows a colour, or -1. An opaque colour takes 0 last, since other layers show
 * through that. */
static int32_t subpalette_value(const inki_packer *packer, int32_t subpalette, uint32_t shown)
{
    const uint32_t *entries = packer->now.entries + subpalette * packer->colors;
    if (shown == INKI_ART_CLEAR) {
        bool may = packer->shares_backdrop || subpalette < packer->now.given_count;
        return may || entries[0] == shown ? 0 : -1;
    }
    bool avoids_0 = packer->sprites ||
                    (entries[0] == shown && subpalette_find_color(packer, INKI_ART_CLEAR) >= 0);
    for (int32_t value = avoids_0; value < packer->colors && shown != INKI_NO_COLOR; value++) {
        if (entries[value] == shown) {
            return value;
        }
    }
    return entries[0] == shown && shown != INKI_NO_COLOR && !packer->sprites ? 0 : -1;
}

/* The same for an index, which must keep its value. The first of any bank can be the backdrop. A
 * sheet has no map to lose a colour in, so there that holds whatever its colour. */
static int32_t subpalette_kept_value(const inki_packer *packer, int32_t subpalette, int32_t index)
{
    int32_t value = index % packer->colors;
    uint32_t shown = inki_pack_color_at(packer, index)->shown;
    bool same = shown == packer->now.entries[subpalette * packer->colors + value];
    if (value || !packer->shares_backdrop) {
        bool hole = shown == INKI_ART_CLEAR;
        return index / packer->colors == subpalette && (hole ? !value : same) ? value : -1;
    }
    bool passes = !packer->sprites && (same || packer->options.kind == INK_PACK_SHEET);
    return shown == INKI_ART_CLEAR || passes ? 0 : -1;
}

void inki_pack_link_subpalette(inki_packer *packer, int32_t subpalette)
{
    inki_packing *now = &packer->now;
    now->serves[subpalette] = (inki_color_set){{0}};
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        int32_t value = now->by_index ? subpalette_kept_value(packer, subpalette, n)
                                      : subpalette_value(packer, subpalette,
                                                         inki_pack_color_at(packer, n)->shown);
        if (value >= 0) {
            inki_set_add(&now->serves[subpalette], n);
            now->values[subpalette][n] = (uint8_t)value;
        }
    }
}

/* The backdrop that the options, the given sub-palettes or transparency settle; else none. */
static uint32_t subpalette_fixed_backdrop(const inki_packer *packer)
{
    if (packer->sprites) {
        return INKI_ART_CLEAR;
    }
    if (packer->now.given_count && packer->console->info.shares_backdrop) {
        return packer->now.entries[0];
    }
    if (packer->backdrop != INKI_NO_COLOR || packer->now.by_index) {
        return packer->backdrop;
    }
    return subpalette_find_color(packer, INKI_ART_CLEAR) < 0 ? INKI_NO_COLOR : INKI_ART_CLEAR;
}

/* The artist's palette, up to the last bank in use. Its backdrop is entry 0, unless only the first
 * of another bank is ever drawn with. */
static void subpalette_take_banks(inki_packer *packer)
{
    inki_packing *now = &packer->now;
    const inki_pack_color *first = inki_pack_color_at(packer, 0);
    int32_t banks = 1;
    for (int32_t index = 0; index < INK_MAX_COLORS; index++) {
        const inki_pack_color *color = inki_pack_color_at(packer, index);
        first = index % packer->colors == 0 && color->pixels && !first->pixels ? color : first;
        banks = color->pixels ? index / packer->colors + 1 : banks;
    }
    uint32_t backdrop = subpalette_fixed_backdrop(packer);
    backdrop = backdrop == INKI_NO_COLOR ? first->shown : backdrop;
    now->subpalette_count = INKI_MAX(INKI_MIN(banks, packer->most_subpalettes), now->given_count);
    for (int32_t entry = now->given_count * packer->colors;
         entry < now->subpalette_count * packer->colors; entry++) {
        bool is_backdrop = entry % packer->colors == 0 && packer->shares_backdrop;
        now->entries[entry] = is_backdrop ? backdrop : inki_pack_color_at(packer, entry)->shown;
    }
}

static int subpalette_by_size(const void *a, const void *b)
{
    const inki_demand *first = a;
    const inki_demand *second = b;
    if (first->size != second->size) {
        return second->size - first->size;
    }
    /* qsort is not stable, and the result must not depend on the C library. */
    return first->areas != second->areas ? second->areas - first->areas
                                         : first->weight - second->weight;
}

inki_share_problem inki_pack_list_demands(inki_packer *packer)
{
    inki_table demands = {.arena = &packer->arena,
                          .key_bytes = sizeof(inki_color_set),
                          .entry_bytes = sizeof(inki_demand)};
    uint32_t given = (1U << packer->now.given_count) - 1;
    for (int32_t n = 0; n < packer->now.areas.count; n++) {
        const inki_area *area = inki_pack_area(packer, n);
        int32_t size = inki_set_size(&area->colors);
        bool wanted = !area->hopeless && size <= packer->colors + 1 &&
                      !(inki_pack_servers(packer, area) & given);
        int32_t number = wanted ? inki_table_add(&demands, &area->colors) : -1;
        if (number >= 0) {
            inki_demand *demand = inki_table_at(&demands, number);
            *demand = (inki_demand){area->colors, size, demand->areas + area->places, number};
        }
    }
    int32_t *unserved = inki_arena_take(&packer->arena, (size_t)demands.count, sizeof *unserved);
    if (unserved && demands.count) {
        qsort(demands.entries, (size_t)demands.count, sizeof(inki_demand), subpalette_by_size);
    }
    return (inki_share_problem){.demands = (inki_demand *)(void *)demands.entries,
                                .count = unserved ? demands.count : 0,
                                .unserved = unserved,
                                .capacity = packer->colors - packer->shares_backdrop,
                                .most = packer->most_subpalettes - packer->now.given_count};
}

static inki_sharing subpalette_share_round(const inki_packer *packer, inki_share_problem problem,
                                           uint32_t backdrop)
{
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        uint32_t shown = inki_pack_color_at(packer, n)->shown;
        if (shown == backdrop || shown == INKI_ART_CLEAR) {
            inki_set_add(&problem.backdrop, n);
        }
    }
    return inki_share(&problem);
}

/* The areas that fill a sub-palette, but not with this colour among the rest. */
static int64_t subpalette_ruled_out(const inki_share_problem *problem, int32_t color)
{
    int64_t areas = 0;
    for (int32_t n = 0; n < problem->count; n++) {
        const inki_demand *demand = &problem->demands[n];
        bool fits = demand->size - inki_set_has(&demand->colors, color) <= problem->capacity;
        areas += fits ? 0 : demand->areas;
    }
    return areas;
}

/* The artist's entry 0 if it will do; else whichever needs the fewest sub-palettes, and of those
 * the commonest. */
static inki_sharing subpalette_try_backdrops(const inki_packer *packer,
                                             const inki_share_problem *problem, uint32_t *backdrop)
{
    int32_t count = inki_pack_ranked_colors(packer);
    int32_t artists = -1;
    int64_t fewest_out = INT64_MAX;
    for (int32_t n = 0; n < count; n++) {
        artists = inki_pack_color_at(packer, n)->order == 0 ? n : artists;
        fewest_out = INKI_MIN(fewest_out, subpalette_ruled_out(problem, n));
    }
    int32_t enough = inki_parts_in(count - 1, problem->capacity);
    int32_t tries = packer->colors == 4 ? SUBPALETTE_FEW_COLORS : SUBPALETTE_BACKDROPS;
    inki_sharing best = {.missed = INT64_MAX};
    for (int32_t turn = artists < 0 ? 0 : -1; turn < count && tries; turn++) {
        int32_t color = turn < 0 ? artists : turn;
        int64_t out = subpalette_ruled_out(problem, color);
        if (turn == artists || out > best.missed ||
            (out > fewest_out && !fewest_out && best.missed)) {
            continue;
        }
        tries--;
        uint32_t shown = inki_pack_color_at(packer, color)->shown;
        inki_sharing sharing = subpalette_share_round(packer, *problem, shown);
        if (sharing.missed < best.missed || (!sharing.missed && sharing.count < best.count)) {
            best = sharing;
            *backdrop = shown;
        }
        if (!best.missed && (turn < 0 || best.count <= enough)) {
            break;
        }
    }
    return best;
}

/* A sub-palette's colours in their order, as numbers. */
typedef struct subpalette_list {
    int32_t count;
    uint8_t colors[INK_MAX_COLORS];
} subpalette_list;

static subpalette_list subpalette_sorted(const inki_packer *packer, const inki_color_set *set,
                                         uint32_t backdrop)
{
    subpalette_list list = {0};
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        const inki_pack_color *color = inki_pack_color_at(packer, n);
        if (inki_set_has(set, n) && color->shown != backdrop && color->shown != INKI_ART_CLEAR) {
            int32_t at = list.count++;
            for (; at && inki_pack_color_at(packer, list.colors[at - 1])->order > color->order;
                 at--) {
                list.colors[at] = list.colors[at - 1];
            }
            list.colors[at] = (uint8_t)n;
        }
    }
    return list;
}

/* Sub-palettes go in the order of their colours, which an edit to the map does not change. */
static bool subpalette_precedes(const inki_packer *packer, const subpalette_list *a,
                                const subpalette_list *b)
{
    for (int32_t n = 0; n < a->count && n < b->count; n++) {
        if (a->colors[n] != b->colors[n]) {
            return inki_pack_color_at(packer, a->colors[n])->order <
                   inki_pack_color_at(packer, b->colors[n])->order;
        }
    }
    return a->count > b->count;
}

/* The value that a colour has in an earlier sub-palette, or as the artist's index; or -1. */
static int32_t subpalette_usual_value(const inki_packer *packer, int32_t color)
{
    const inki_packing *now = &packer->now;
    for (int32_t n = 0; n < now->subpalette_count; n++) {
        if (inki_set_has(&now->serves[n], color)) {
            return now->values[n][color];
        }
    }
    int32_t order = inki_pack_color_at(packer, color)->order;
    return order < INK_MAX_COLORS                   ? order % packer->colors
           : color == 0 && !packer->shares_backdrop ? 0
                                                    : -1;
}

/* A colour keeps its usual value where that is free, and the rest follow in order. */
static void subpalette_append(inki_packer *packer, const subpalette_list *list, uint32_t first)
{
    uint32_t *entries = packer->now.entries + packer->now.subpalette_count * packer->colors;
    entries[0] = first;
    for (int32_t n = 0; n < list->count; n++) {
        int32_t value = subpalette_usual_value(packer, list->colors[n]);
        if (value >= packer->shares_backdrop && entries[value] == INKI_NO_COLOR) {
            entries[value] = inki_pack_color_at(packer, list->colors[n])->shown;
        }
    }
    for (int32_t n = 0, value = packer->shares_backdrop; n < list->count; n++) {
        uint32_t shown = inki_pack_color_at(packer, list->colors[n])->shown;
        if (!inki_has_color(entries, packer->colors, shown)) {
            while (entries[value] != INKI_NO_COLOR) {
                value++;
            }
            entries[value] = shown;
        }
    }
    inki_pack_link_subpalette(packer, packer->now.subpalette_count++);
}

static void subpalette_share_colors(inki_packer *packer)
{
    inki_share_problem problem = inki_pack_list_demands(packer);
    uint32_t backdrop = packer->shares_backdrop ? subpalette_fixed_backdrop(packer) : INKI_NO_COLOR;
    inki_sharing sharing = !packer->shares_backdrop ? inki_share(&problem)
                           : backdrop == INKI_NO_COLOR
                               ? subpalette_try_backdrops(packer, &problem, &backdrop)
                               : subpalette_share_round(packer, problem, backdrop);
    sharing.count = INKI_MAX(sharing.count, !packer->now.subpalette_count);
    int32_t clear = subpalette_find_color(packer, INKI_ART_CLEAR);
    while (sharing.count) {
        int32_t next = 0;
        subpalette_list first = subpalette_sorted(packer, &sharing.subpalettes[0], backdrop);
        for (int32_t n = 1; n < sharing.count; n++) {
            subpalette_list list = subpalette_sorted(packer, &sharing.subpalettes[n], backdrop);
            if (subpalette_precedes(packer, &list, &first)) {
                first = list;
                next = n;
            }
        }
        bool has_clear = clear >= 0 && inki_set_has(&sharing.subpalettes[next], clear);
        subpalette_append(packer, &first,
                          !packer->shares_backdrop && has_clear ? INKI_ART_CLEAR : backdrop);
        sharing.subpalettes[next] = sharing.subpalettes[--sharing.count];
    }
}

void inki_pack_choose_subpalettes(inki_packer *packer)
{
    inki_packing *now = &packer->now;
    if (packer->arena.failed) {
        return;
    }
    if (now->by_index) {
        subpalette_take_banks(packer);
    } else if (packer->options.machine == INK_MACHINE_GB && !packer->shares_backdrop &&
               !now->given_count && !packer->options.base) {
        /* A value is its own shade, as under the palette byte 0xE4 that most games use. */
        now->subpalette_count = 1;
        for (int32_t shade = 0; shade < packer->colors; shade++) {
            now->entries[shade] = inki_rgb_of(packer->master[shade]);
        }
        now->given_count = 1;
    }
    for (int32_t n = 0; n < now->subpalette_count; n++) {
        inki_pack_link_subpalette(packer, n);
    }
    if (!now->by_index) {
        subpalette_share_colors(packer);
    }
    for (int32_t n = 0; n < now->areas.count; n++) {
        const inki_area *area = inki_pack_area(packer, n);
        now->missed += inki_pack_servers(packer, area) ? 0 : area->places;
    }
}

int32_t inki_pack_closest_subpalette(const inki_packer *packer, const inki_area *area)
{
    int32_t served[INKI_MOST_SUBPALETTES] = {0};
    int32_t closest = 0;
    for (int32_t n = 0; n < packer->now.subpalette_count; n++) {
        for (int32_t corner = 0; corner < 4; corner++) {
            int32_t piece = area->pieces[corner];
            const uint16_t *pixels = piece < 0 ? NULL : inki_table_at(&packer->now.pieces, piece);
            for (int32_t at = 0; pixels && at < inki_piece_pixels(packer); at++) {
                served[n] += inki_set_has(&packer->now.serves[n], pixels[at]);
            }
        }
        closest = served[n] > served[closest] ? n : closest;
    }
    return closest;
}
