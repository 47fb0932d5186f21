/* Saying where and why pictures did not fit. */
#include "machines/pack/packer.h"

/* The pixel of an area at x, y from its corner: a colour's number, or -1. */
static int32_t blame_color_at(const inki_packer *packer, const inki_area *area, int32_t x,
                              int32_t y)
{
    ink_point size = packer->piece;
    int32_t piece = area->pieces[y / size.y * 2 + x / size.x];
    if (piece == INKI_NO_PIECE) {
        return -1;
    }
    const uint16_t *pixels = inki_table_at(&packer->now.pieces, piece);
    return pixels[y % size.y * size.x + x % size.x];
}

/* Gathers the colours of a place, and apart those that `serves` lacks. Marks it too. */
static void blame_survey(const inki_packer *packer, ink_report *report, const inki_place *place,
                         const inki_color_set *serves, inki_patch *all, inki_patch *lacking)
{
    const inki_art *art = &packer->pictures[place->picture].art;
    ink_rect box = {place->at.x, place->at.y, packer->piece.x * packer->area_side,
                    packer->piece.y * packer->area_side};
    box = all->area = inki_clip_edges(box, 0, 0, art->width, art->height);
    all->count = lacking->count = 0;
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            int32_t number = blame_color_at(packer, inki_pack_area(packer, place->area),
                                            x - place->at.x, y - place->at.y);
            uint32_t source = inki_pack_color_at(packer, number)->source;
            bool served = inki_set_has(serves, number);
            if (!packer->sprites || source != INKI_ART_CLEAR) {
                inki_patch_add(all, source);
            }
            if (!served) {
                inki_patch_add(lacking, source);
            }
            inki_report_mark(report, (ink_rect){x, y, 1, 1},
                             served ? INKI_MARK_OFFENCE : INKI_MARK_SURPLUS);
        }
    }
}

static void blame_place(const inki_packer *packer, ink_report *report, const inki_place *place)
{
    const inki_packing *now = &packer->now;
    const inki_area *area = inki_pack_area(packer, place->area);
    const char *what = packer->sprites ? "sprite" : packer->area_side > 1 ? "area" : "tile";
    int32_t most = packer->colors - packer->sprites;
    inki_patch all;
    inki_patch lacking;
    blame_survey(packer, report, place, &now->serves[inki_pack_closest_subpalette(packer, area)],
                 &all, &lacking);
    inki_fault fault = {INK_OFFENCE_SUBPALETTES,
                        all.area,
                        all.count,
                        all.colors,
                        all.count,
                        lacking.count == 1 || lacking.count == 2 ? lacking.colors[0]
                                                                 : INKI_MANY_CAUSES};
    if (all.count > most) {
        fault.kind = INK_OFFENCE_AREA_COLORS;
        fault.cause = all.count - most > 2 ? INKI_MANY_CAUSES : all.colors[all.count - 1];
        if (report->marks && all.count - lacking.count < most) {
            inki_report_mark_patch(report, &all, all.colors, most);
        }
        inki_report_add(report, fault, "%ld colours in a%s %s, which can have %ld", (long)all.count,
                        what[0] == 'a' ? "n" : "", what, (long)most);
    } else if (now->given_count == packer->most_subpalettes || area->hopeless) {
        fault = (inki_fault){INK_OFFENCE_COLOR, all.area,      lacking.count,
                             lacking.colors,    lacking.count, fault.cause};
        inki_report_add(report, fault, "the sub-palette that comes closest to this %s lacks %s",
                        what, lacking.count == 1 ? "a colour" : "some colours");
    } else {
        inki_report_add(
            report, fault,
            "no way was found for %ld sub-palette%s%s to serve this %s as well as the others",
            (long)packer->most_subpalettes, packer->most_subpalettes == 1 ? "" : "s",
            packer->shares_backdrop && !packer->sprites ? " and a backdrop" : "", what);
    }
}

/* Marks as many tiles as must go: the rarest, since they are the least work to redraw. */
static void blame_rare_tiles(const inki_packer *packer, ink_report *report)
{
    const inki_packing *now = &packer->now;
    int32_t *uses =
        inki_allocate_zeroed(&report->allocator, (size_t)now->tiles.count, sizeof *uses);
    report->out_of_memory = report->out_of_memory || !uses;
    for (int32_t at = 0; uses && at < 4 * now->areas.count; at++) {
        const inki_area *area = inki_pack_area(packer, at / 4);
        uses[area->tiles[at % 4]] += area->pieces[at % 4] == INKI_NO_PIECE ? 0 : area->places;
    }
    int32_t surplus = inki_parts_in(now->tile_count - packer->most_tiles,
                                    inki_piece_pixels(packer) / INKI_TILE_AREA);
    for (int32_t rarity = 1, next; uses && surplus > 0 && rarity < INT32_MAX; rarity = next) {
        next = INT32_MAX;
        for (int32_t tile = now->tiles.count - 1; tile >= 0 && surplus > 0; tile--) {
            bool goes = uses[tile] == rarity && now->numbers[tile] >= now->kept;
            next = uses[tile] > rarity ? INKI_MIN(next, uses[tile]) : next;
            uses[tile] = goes ? -1 : uses[tile];
            surplus -= goes;
        }
    }
    for (size_t at = 0; uses && at < 4 * now->place_count; at++) {
        const inki_place *place = &now->places[at / 4];
        const inki_area *area = inki_pack_area(packer, place->area);
        int32_t corner = (int32_t)(at % 4);
        if (area->pieces[corner] != INKI_NO_PIECE && uses[area->tiles[corner]] < 0) {
            inki_report_mark(report,
                             (ink_rect){place->at.x + corner % 2 * 8, place->at.y + corner / 2 * 8,
                                        packer->piece.x, packer->piece.y},
                             INKI_MARK_TILE);
        }
    }
    inki_release(&report->allocator, uses);
}

void inki_packer_blame(const inki_packer *packer, ink_report *report)
{
    const inki_packing *now = &packer->now;
    for (size_t n = 0; n < now->place_count && now->missed && (report->marks || !report->count);
         n++) {
        if (!inki_pack_servers(packer, inki_pack_area(packer, now->places[n].area))) {
            blame_place(packer, report, &now->places[n]);
        }
    }
    report->tiles = now->missed ? 0 : now->tile_count - now->added_filler;
    if (report->tiles > packer->most_tiles) {
        const inki_art *art = &packer->pictures[0].art;
        inki_report_add(
            report,
            (inki_fault){
                INK_OFFENCE_TILES, {0, 0, art->width, art->height}, report->tiles, .cause = 0},
            "%ld %stiles, which is %ld more than %ld", (long)report->tiles,
            packer->options.kind == INK_PACK_SHEET ? "" : "different ",
            (long)(report->tiles - packer->most_tiles), (long)packer->most_tiles);
        if (report->marks) {
            blame_rare_tiles(packer, report);
        }
    }
    if (packer->options.kind == INK_PACK_SPRITES) {
        inki_pack_blame_sprites(packer, report);
    }
}
