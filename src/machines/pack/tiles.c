/* Turning pieces into few tiles.
 *
 * Two pieces can be one tile only if their colours divide the pixels in the same way, which gives
 * them the same shape, and only if their sub-palettes then keep those colours in the same places.
 * So each sub-palette is put in the order that matches the most tiles made before it. */
#include "machines/pack/packer.h"

enum { TILES_SHAPE_PARTS = 16, TILES_SHAPE_CODES = 4 };

/* What follows a shape in its table: the values that its parts have in the first few tiles. */
typedef struct tiles_codes {
    uint8_t count;
    uint8_t values[TILES_SHAPE_CODES][TILES_SHAPE_PARTS];
} tiles_codes;

typedef struct tiles_run {
    inki_packer *packer;
    int32_t pixels, flip_count;
    inki_table shapes;
    int32_t shaped; /* the tiles below this are in `shapes` */
    uint8_t values[INKI_MOST_PIECE], flipped[INKI_MOST_PIECE], shape[INKI_MOST_PIECE];
    uint8_t parts[TILES_SHAPE_PARTS]; /* what `values` has in each part of `shape` */
    int32_t part_count;
    int32_t votes[INK_MAX_COLORS][TILES_SHAPE_PARTS]; /* for giving each colour each value */
} tiles_run;

static const uint8_t *tiles_flip(tiles_run *run, int32_t flip)
{
    ink_point size = run->packer->piece;
    for (int32_t y = 0; y < size.y; y++) {
        const uint8_t *row = run->values + (flip & 2 ? size.y - 1 - y : y) * size.x;
        for (int32_t x = 0; x < size.x; x++) {
            run->flipped[y * size.x + x] = row[flip & 1 ? size.x - 1 - x : x];
        }
    }
    return run->flipped;
}

/* Puts a piece in `values`: through a sub-palette, or with -1 as its colours' numbers. */
static void tiles_load(tiles_run *run, int32_t piece, int32_t subpalette)
{
    const inki_packing *now = &run->packer->now;
    const uint16_t *pixels = inki_table_at(&now->pieces, piece);
    for (int32_t at = 0; at < run->pixels; at++) {
        run->values[at] =
            subpalette < 0 ? (uint8_t)pixels[at] : now->values[subpalette][pixels[at]];
    }
}

/* The tile that shows `values`, or -1. */
static int32_t tiles_find(tiles_run *run, uint8_t *flip)
{
    for (*flip = 0; *flip < run->flip_count; ++*flip) {
        int32_t tile = inki_table_find(&run->packer->now.tiles, tiles_flip(run, *flip));
        if (tile >= 0) {
            return tile;
        }
    }
    *flip = 0;
    return -1;
}

/* Numbers the parts of `values` as they first appear, whichever way round gives the least. */
static void tiles_take_shape(tiles_run *run)
{
    for (int32_t flip = 0; flip < run->flip_count; flip++) {
        uint8_t parts[TILES_SHAPE_PARTS + 1] = {0};
        uint8_t numbers[INK_MAX_COLORS] = {0}; /* from 1 */
        int32_t count = 0;
        tiles_flip(run, flip);
        for (uint8_t *pixel = run->flipped; pixel < run->flipped + run->pixels; pixel++) {
            if (!numbers[*pixel]) {
                parts[INKI_MIN(count, TILES_SHAPE_PARTS)] = *pixel;
                numbers[*pixel] = (uint8_t)++count;
            }
            *pixel = numbers[*pixel];
        }
        if (!flip || memcmp(run->flipped, run->shape, (size_t)run->pixels) < 0) {
            memcpy(run->shape, run->flipped, (size_t)run->pixels);
            memcpy(run->parts, parts, sizeof run->parts);
            run->part_count = INKI_MIN(count, TILES_SHAPE_PARTS);
        }
    }
}

static tiles_codes *tiles_codes_of(const tiles_run *run, int32_t shape)
{
    return (tiles_codes *)((uint8_t *)inki_table_at(&run->shapes, shape) + run->pixels);
}

static void tiles_learn_shapes(tiles_run *run)
{
    const inki_table *tiles = &run->packer->now.tiles;
    for (; run->shaped < tiles->count; run->shaped++) {
        memcpy(run->values, inki_table_at(tiles, run->shaped), (size_t)run->pixels);
        tiles_take_shape(run);
        int32_t shape = inki_table_add(&run->shapes, run->shape);
        tiles_codes *codes = shape < 0 ? NULL : tiles_codes_of(run, shape);
        if (codes && codes->count < TILES_SHAPE_CODES) {
            memcpy(codes->values[codes->count++], run->parts, sizeof run->parts);
        }
    }
}

/* A piece of more colours says more, and so does a shape that has fewer tiles to choose from. */
static void tiles_vote(tiles_run *run, int32_t piece)
{
    tiles_load(run, piece, -1);
    tiles_take_shape(run);
    int32_t shape = inki_table_find(&run->shapes, run->shape);
    const tiles_codes *codes = shape < 0 ? NULL : tiles_codes_of(run, shape);
    for (int32_t code = 0; codes && code < codes->count; code++) {
        for (int32_t part = 0; part < run->part_count; part++) {
            run->votes[run->parts[part]][codes->values[code][part]] +=
                12 * run->part_count / codes->count;
        }
    }
}

static int32_t tiles_count_new(tiles_run *run, const inki_area *area, int32_t subpalette)
{
    int32_t count = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        uint8_t flip;
        if (area->pieces[corner] != INKI_NO_PIECE) {
            tiles_load(run, area->pieces[corner], subpalette);
            count += tiles_find(run, &flip) < 0;
        }
    }
    return count;
}

/* The same for all the areas that no other sub-palette serves, whose pieces may vote as well. */
static int32_t tiles_survey(tiles_run *run, int32_t subpalette, bool votes)
{
    int32_t count = 0;
    for (int32_t n = 0; n < run->packer->now.areas.count; n++) {
        const inki_area *area = inki_pack_area(run->packer, n);
        if (inki_pack_servers(run->packer, area) == 1U << subpalette) {
            count += tiles_count_new(run, area, subpalette);
            for (int32_t corner = 0; corner < 4 && votes; corner++) {
                if (area->pieces[corner] != INKI_NO_PIECE) {
                    tiles_vote(run, area->pieces[corner]);
                }
            }
        }
    }
    return count;
}

/* Moves the colour with the most votes to its value, and settles that. False if none has any. */
static bool tiles_follow_vote(tiles_run *run, int32_t subpalette, bool *settled)
{
    inki_packer *packer = run->packer;
    int32_t most = 0;
    int32_t from = 0;
    int32_t to = 0;
    for (int32_t color = 0; color < inki_pack_ranked_colors(packer); color++) {
        int32_t own = packer->now.values[subpalette][color];
        bool movable = inki_set_has(&packer->now.serves[subpalette], color) && !settled[own];
        for (int32_t value = 0; movable && value < packer->colors; value++) {
            if (!settled[value] && run->votes[color][value] > most) {
                most = run->votes[color][value];
                from = own;
                to = value;
            }
        }
    }
    uint32_t *entries = packer->now.entries + subpalette * packer->colors;
    uint32_t moved = entries[from];
    entries[from] = entries[to];
    entries[to] = moved;
    settled[to] = true;
    inki_pack_link_subpalette(packer, subpalette);
    return most > 0;
}

/* Reorders a sub-palette by the votes of its pieces, unless that saves no tile. */
static void tiles_align(tiles_run *run, int32_t subpalette)
{
    inki_packer *packer = run->packer;
    uint32_t *entries = packer->now.entries + subpalette * packer->colors;
    uint32_t before[TILES_SHAPE_PARTS];
    memcpy(before, entries, (size_t)packer->colors * sizeof *entries);
    tiles_learn_shapes(run);
    memset(run->votes, 0, sizeof run->votes);
    int32_t count = tiles_survey(run, subpalette, true);
    bool settled[TILES_SHAPE_PARTS] = {packer->shares_backdrop || entries[0] == INKI_ART_CLEAR};
    while (tiles_follow_vote(run, subpalette, settled)) {
    }
    if (tiles_survey(run, subpalette, false) >= count) {
        memcpy(entries, before, (size_t)packer->colors * sizeof *entries);
        inki_pack_link_subpalette(packer, subpalette);
    }
}

static void tiles_place(tiles_run *run, inki_area *area, int32_t subpalette)
{
    area->subpalette = subpalette;
    for (int32_t corner = 0; corner < 4; corner++) {
        if (area->pieces[corner] != INKI_NO_PIECE) {
            tiles_load(run, area->pieces[corner], subpalette);
            int32_t tile = tiles_find(run, &area->flips[corner]);
            area->tiles[corner] =
                tile < 0 ? inki_table_add(&run->packer->now.tiles, run->values) : tile;
        }
    }
}

/* An area of nothing but the backdrop keeps the artist's bank. Otherwise it is the one that adds
 * the fewest tiles, and the lowest of those, so that an even area has one attribute. */
static int32_t tiles_best_server(tiles_run *run, const inki_area *area, uint32_t servers)
{
    const inki_packer *packer = run->packer;
    for (int32_t corner = 0; corner < 4 && packer->now.by_index; corner++) {
        if (area->pieces[corner] != INKI_NO_PIECE) {
            const uint16_t *pixels = inki_table_at(&packer->now.pieces, area->pieces[corner]);
            int32_t bank = pixels[0] / packer->colors;
            return bank < packer->now.subpalette_count ? bank : 0;
        }
    }
    int32_t best = 0;
    int32_t fewest = INT32_MAX;
    for (int32_t n = 0; n < packer->now.subpalette_count && fewest; n++) {
        int32_t count = servers >> n & 1 ? tiles_count_new(run, area, n) : INT32_MAX;
        best = count < fewest ? n : best;
        fewest = INKI_MIN(fewest, count);
    }
    return best;
}

/* Puts piece number `number` of the base's tiles in `values`. */
static void tiles_load_base(const inki_packer *packer, int32_t number, uint8_t *values)
{
    const ink_graphics *base = packer->options.base;
    for (int32_t y = 0; y < packer->piece.y; y += INKI_TILE_SIDE) {
        for (int32_t x = 0; x < packer->piece.x; x += INKI_TILE_SIDE) {
            uint8_t tile[INKI_TILE_AREA] = {0};
            int32_t at = inki_pack_tile_at(packer, number, x / 8, y / 8);
            if (at < base->info.tile_count) {
                inki_tile_decode(base->format, base->parts[INK_PART_TILES], at, tile);
            }
            for (int32_t row = 0; row < INKI_TILE_SIDE; row++) {
                memcpy(values + (y + row) * packer->piece.x + x, tile + row * 8, INKI_TILE_SIDE);
            }
        }
    }
}

static int32_t tiles_in_base(const inki_packer *packer)
{
    return packer->options.base ? packer->options.base->info.tile_count : 0;
}

void inki_pack_choose_tiles(inki_packer *packer)
{
    inki_packing *now = &packer->now;
    tiles_run *run = inki_arena_take(&packer->arena, 1, sizeof *run);
    if (!run) {
        return;
    }
    bool sheet = packer->options.kind == INK_PACK_SHEET;
    run->packer = packer;
    run->pixels = inki_piece_pixels(packer);
    run->flip_count = packer->format->flip_x && !packer->options.no_flips && !sheet ? 4 : 1;
    run->shapes = (inki_table){.arena = &packer->arena,
                               .key_bytes = (size_t)run->pixels,
                               .entry_bytes = (size_t)run->pixels + sizeof(tiles_codes)};
    for (; inki_pack_tile_at(packer, now->kept, 0, 0) < tiles_in_base(packer); now->kept++) {
        tiles_load_base(packer, now->kept, run->values);
        inki_table_add(&now->tiles, run->values);
    }
    for (int32_t subpalette = 0; subpalette < now->subpalette_count; subpalette++) {
        if (!now->by_index && !sheet && subpalette >= now->given_count && now->tiles.count &&
            packer->colors <= TILES_SHAPE_PARTS) {
            tiles_align(run, subpalette);
        }
        for (int32_t n = 0; n < now->areas.count; n++) {
            if (inki_pack_servers(packer, inki_pack_area(packer, n)) == 1U << subpalette) {
                tiles_place(run, inki_pack_area(packer, n), subpalette);
            }
        }
    }
    for (int32_t n = 0; n < now->areas.count; n++) {
        inki_area *area = inki_pack_area(packer, n);
        uint32_t servers = inki_pack_servers(packer, area);
        if (servers && area->subpalette < 0) {
            tiles_place(run, area, tiles_best_server(run, area, servers));
        }
    }
    inki_pack_number_tiles(packer);
}

/* Whether the maps have cells that the art does not reach. */
static bool tiles_need_filler(const inki_packer *packer)
{
    const ink_pack_options *options = &packer->options;
    ink_point block = options->screen_blocks ? packer->console->screen_block
                                             : (ink_point){INKI_MAX(options->metatile_columns, 1),
                                                           INKI_MAX(options->metatile_rows, 1)};
    bool needed = false;
    for (size_t n = 0; n < packer->picture_count; n++) {
        const inki_pack_picture *picture = &packer->pictures[n];
        needed = needed || picture->columns % block.x || picture->rows % block.y ||
                 picture->columns > inki_parts_in(picture->art.width, INKI_TILE_SIDE) ||
                 picture->rows > inki_parts_in(picture->art.height, INKI_TILE_SIDE);
    }
    return needed;
}

/* Numbers the tiles of one row of a map's areas, or of a sprite, in reading order. Gives the place
 * after them. */
static size_t tiles_number_row(inki_packer *packer, size_t first, int32_t *count)
{
    inki_packing *now = &packer->now;
    size_t end = first + 1;
    while (end < now->place_count && now->places[end].at.x > now->places[end - 1].at.x) {
        end++;
    }
    for (int32_t half = 0; half < 4; half += 2) {
        for (size_t at = 2 * first; at < 2 * end; at++) {
            const inki_area *area = inki_pack_area(packer, now->places[at / 2].area);
            int32_t corner = half + (int32_t)(at % 2);
            if (area->subpalette >= 0 && area->pieces[corner] != INKI_NO_PIECE &&
                now->numbers[area->tiles[corner]] < 0) {
                now->numbers[area->tiles[corner]] = (*count)++;
            }
        }
    }
    return end;
}

/* The base's come first, then the blank one, then the rest as they appear. */
void inki_pack_number_tiles(inki_packer *packer)
{
    inki_packing *now = &packer->now;
    uint8_t *values = inki_arena_take(&packer->arena, 2, (size_t)inki_piece_pixels(packer));
    now->numbers = inki_arena_take(&packer->arena, (size_t)now->tiles.count + 1, sizeof(int32_t));
    if (!values || !now->numbers) {
        return;
    }
    memset(now->numbers, 0xFF, ((size_t)now->tiles.count + 1) * sizeof(int32_t));
    int32_t fresh = now->tiles.count;
    for (int32_t number = now->kept - 1; number >= 0; number--) {
        tiles_load_base(packer, number, values);
        int32_t *held = &now->numbers[inki_table_find(&now->tiles, values)];
        fresh -= *held < 0;
        *held = number;
    }
    int32_t count = now->kept;
    if (packer->options.kind == INK_PACK_MAP) {
        const uint8_t *zeros = values + inki_piece_pixels(packer);
        int32_t blank = inki_table_find(&now->tiles, zeros);
        now->added_filler =
            blank < 0 && tiles_need_filler(packer) && count + fresh < packer->most_tiles;
        blank = now->added_filler ? inki_table_add(&now->tiles, zeros) : blank;
        if (blank >= 0) {
            now->filler = now->numbers[blank] =
                now->numbers[blank] < 0 ? count++ : now->numbers[blank];
        }
    }
    if (packer->options.kind == INK_PACK_SHEET) {
        count += (int32_t)now->place_count;
    } else {
        for (size_t place = 0; place < now->place_count;) {
            place = tiles_number_row(packer, place, &count);
        }
    }
    ink_point last = {packer->piece.x / 8 - 1, packer->piece.y / 8 - 1};
    now->tile_count = count > now->kept ? inki_pack_tile_at(packer, count - 1, last.x, last.y) + 1
                                        : tiles_in_base(packer);
}
