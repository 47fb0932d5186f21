/* Cutting pictures into pieces and areas, and numbering their colours. */
#include "machines/pack/packer.h"

enum { READ_MOST_COLORS = 65535, READ_NO_INDEX = INK_MAX_COLORS };

/* A colour as the picture has it, and its number. */
typedef struct read_source {
    uint32_t color;
    uint16_t number;
} read_source;

typedef struct read_run {
    inki_packer *packer;
    const inki_art *art;
    inki_table sources;
    uint32_t index_colors[INK_MAX_COLORS]; /* of an indexed picture, with the key applied */
    read_source last;
    uint16_t pixels[INKI_MOST_PIECE];
} read_run;

static uint32_t read_keyed(const inki_packer *packer, ink_rgba color)
{
    return packer->options.key == INK_RGB(inki_rgb_of(color)) ? INKI_ART_CLEAR
                                                              : inki_art_color_of(color);
}

/* In sprites with no other transparency, index 0 is the hole, and so are its copies that start the
 * other banks. */
static void read_palette(read_run *run)
{
    const inki_packer *packer = run->packer;
    const ink_palette *palette = run->art->picture->palette;
    bool has_hole = packer->options.key != INK_UNSET;
    for (uint32_t index = 0; index < INK_MAX_COLORS; index++) {
        ink_rgba color = palette ? palette->colors[index] : inki_opaque(index * 0x010101);
        run->index_colors[index] =
            packer->options.key == INK_INDEX(index) ? INKI_ART_CLEAR : read_keyed(packer, color);
        has_hole = has_hole || run->index_colors[index] == INKI_ART_CLEAR;
    }
    uint32_t first = run->index_colors[0];
    for (int32_t index = 0; packer->sprites && !has_hole && index < INK_MAX_COLORS;
         index += packer->colors) {
        run->index_colors[index] =
            run->index_colors[index] == first ? INKI_ART_CLEAR : run->index_colors[index];
    }
}

/* Numbered colours are named later, when it is known which are needed. */
static uint32_t read_shown(const inki_packer *packer, uint32_t color)
{
    const inki_console *console = packer->console;
    if (color == INKI_ART_CLEAR || !console->color.bits) {
        return color;
    }
    return inki_rgb_of(
        inki_color_decode(console, NULL, inki_color_encode(console, NULL, inki_opaque(color))));
}

static uint16_t read_new_color(read_run *run, uint32_t source, int32_t index)
{
    inki_packing *now = &run->packer->now;
    uint32_t shown = read_shown(run->packer, source);
    int32_t known = now->colors.count;
    int32_t number = known < READ_MOST_COLORS ? inki_table_add(&now->colors, &shown) : known - 1;
    now->merged_colors += number < known;
    if (number == known) {
        int32_t order =
            INK_MAX_COLORS + (inki_luma(inki_opaque(shown)) << 22) + (int32_t)(shown >> 3);
        *inki_pack_color_at(run->packer, number) =
            (inki_pack_color){shown, source, shown, index < READ_NO_INDEX ? index : order, 0};
    }
    return (uint16_t)INKI_MAX(number, 0);
}

static uint16_t read_color(read_run *run, uint32_t source, int32_t index)
{
    if (source != run->last.color) {
        int32_t known = run->sources.count;
        int32_t at = inki_table_add(&run->sources, &source);
        if (at < 0) {
            return 0;
        }
        read_source *entry = inki_table_at(&run->sources, at);
        entry->number = at == known ? read_new_color(run, source, index) : entry->number;
        run->last = *entry;
    }
    return run->last.number;
}

static uint16_t read_pixel(read_run *run, int32_t x, int32_t y)
{
    const ink_surface *picture = run->art->picture;
    ink_point at = inki_art_place(run->art, x, y);
    const uint8_t *pixel = inki_pixel_at(picture, at.x, at.y);
    if (picture->format != INK_FORMAT_INDEX8) {
        return read_color(run, read_keyed(run->packer, inki_load_pixel(pixel, picture->format)),
                          READ_NO_INDEX);
    }
    return run->packer->now.by_index ? *pixel : read_color(run, run->index_colors[*pixel], *pixel);
}

static uint16_t read_hole(read_run *run)
{
    if (run->packer->now.by_index) {
        return run->index_colors[0] == INKI_ART_CLEAR ? 0 : READ_NO_INDEX;
    }
    return read_color(run, INKI_ART_CLEAR, READ_NO_INDEX);
}

/* Reads the piece at `at`, as far as it is within `bounds`. Beyond that a sprite has holes, and in
 * a tile the last pixels run on. */
static int32_t read_piece(read_run *run, ink_point at, ink_rect bounds)
{
    inki_packer *packer = run->packer;
    ink_rect inside =
        inki_clip_edges(bounds, at.x, at.y, at.x + packer->piece.x, at.y + packer->piece.y);
    if (inside.width <= 0 || inside.height <= 0) {
        return INKI_NO_PIECE;
    }
    uint16_t *pixel = run->pixels;
    for (int32_t y = 0; y < packer->piece.y; y++) {
        for (int32_t x = 0; x < packer->piece.x; x++) {
            *pixel++ = packer->sprites && (x >= inside.width || y >= inside.height)
                           ? read_hole(run)
                           : read_pixel(run, at.x + INKI_MIN(x, inside.width - 1),
                                        at.y + INKI_MIN(y, inside.height - 1));
        }
    }
    if (packer->arena.failed) {
        return INKI_NO_PIECE;
    }
    bool empty = packer->options.kind == INK_PACK_SPRITES;
    for (pixel = run->pixels; pixel < run->pixels + inki_piece_pixels(packer); pixel++) {
        inki_pack_color *color = inki_pack_color_at(packer, *pixel);
        color->pixels++;
        empty = empty && color->shown == INKI_ART_CLEAR;
    }
    return empty ? INKI_NO_PIECE : inki_table_add(&packer->now.pieces, run->pixels);
}

static void read_place(read_run *run, inki_place place, ink_rect bounds)
{
    inki_packer *packer = run->packer;
    int32_t pieces[4] = {INKI_NO_PIECE, INKI_NO_PIECE, INKI_NO_PIECE, INKI_NO_PIECE};
    for (int32_t corner = 0; corner < packer->area_side * packer->area_side; corner++) {
        ink_point at = {place.at.x + corner % 2 * packer->piece.x,
                        place.at.y + corner / 2 * packer->piece.y};
        pieces[corner] = read_piece(run, at, bounds);
    }
    if (packer->options.kind == INK_PACK_SPRITES && pieces[0] == INKI_NO_PIECE) {
        return;
    }
    place.area = inki_table_add(&packer->now.areas, pieces);
    if (place.area >= 0) {
        inki_pack_area(packer, place.area)->places++;
        packer->now.places[packer->now.place_count++] = place;
    }
}

/* A picture is one frame, unless the options cut it into several. */
static ink_point read_frame_size(const inki_packer *packer, const inki_pack_picture *picture)
{
    const ink_pack_options *options = &packer->options;
    if (options->kind == INK_PACK_MAP) {
        return (ink_point){picture->columns * INKI_TILE_SIDE, picture->rows * INKI_TILE_SIDE};
    }
    return (ink_point){options->frame_width ? options->frame_width : picture->art.width,
                       options->frame_height ? options->frame_height : picture->art.height};
}

static void read_frame(read_run *run, int32_t number, ink_rect frame)
{
    inki_packer *packer = run->packer;
    ink_rect bounds = inki_clip_edges(frame, 0, 0, run->art->width, run->art->height);
    ink_point pivot = packer->options.pivot;
    for (int32_t y = 0; y < frame.height; y += packer->piece.y * packer->area_side) {
        for (int32_t x = 0; x < frame.width; x += packer->piece.x * packer->area_side) {
            inki_place place = {.picture = number,
                                .frame = packer->now.frame_count,
                                .at = {frame.x + x, frame.y + y},
                                .offset = {x - pivot.x, y - pivot.y}};
            read_place(run, place, bounds);
        }
    }
    packer->now.frame_count++;
}

/* Entry `index` is the artist's colour of that index; one more stands for a hole that has none. */
static void read_start_indices(read_run *run)
{
    inki_packer *packer = run->packer;
    for (uint32_t index = 0; index <= READ_NO_INDEX; index++) {
        uint32_t source = index < READ_NO_INDEX ? run->index_colors[index] : INKI_ART_CLEAR;
        if (inki_table_add(&packer->now.colors, &index) >= 0) {
            *inki_pack_color_at(packer, (int32_t)index) =
                (inki_pack_color){index, source, read_shown(packer, source), (int32_t)index, 0};
        }
    }
}

static void read_picture(read_run *run, int32_t number)
{
    inki_packer *packer = run->packer;
    inki_pack_picture *picture = &packer->pictures[number];
    run->art = &picture->art;
    read_palette(run);
    if (packer->now.by_index && !number) {
        read_start_indices(run);
    }
    picture->first_place = packer->now.place_count;
    ink_point frame = read_frame_size(packer, picture);
    for (int32_t y = 0; y < picture->art.height; y += frame.y) {
        for (int32_t x = 0; x < picture->art.width && !packer->arena.failed; x += frame.x) {
            read_frame(run, number, (ink_rect){x, y - picture->lines_above, frame.x, frame.y});
        }
    }
}

static size_t read_count_places(const inki_packer *packer)
{
    size_t count = 0;
    for (size_t n = 0; n < packer->picture_count; n++) {
        const inki_pack_picture *picture = &packer->pictures[n];
        ink_point frame = read_frame_size(packer, picture);
        count += (size_t)inki_parts_in(picture->art.width, frame.x) *
                 (size_t)inki_parts_in(picture->art.height, frame.y) *
                 (size_t)inki_parts_in(frame.x, packer->piece.x * packer->area_side) *
                 (size_t)inki_parts_in(frame.y, packer->piece.y * packer->area_side);
    }
    return count;
}

/* Here the key is the number that a colour had. */
static int read_by_pixels(const void *a, const void *b)
{
    const inki_pack_color *first = a;
    const inki_pack_color *second = b;
    if (first->pixels != second->pixels) {
        return first->pixels > second->pixels ? -1 : 1;
    }
    return first->key < second->key ? -1 : 1;
}

/* Numbers the colours afresh, commonest first. Neither table can be searched after this. */
static void read_rank_colors(inki_packer *packer)
{
    inki_packing *now = &packer->now;
    uint16_t *ranks = inki_arena_take(&packer->arena, (size_t)now->colors.count, sizeof *ranks);
    if (!ranks || !now->pieces.count) {
        return;
    }
    for (int32_t number = 0; number < now->colors.count; number++) {
        inki_pack_color_at(packer, number)->key = (uint32_t)number;
    }
    qsort(now->colors.entries, (size_t)now->colors.count, sizeof(inki_pack_color), read_by_pixels);
    for (int32_t rank = 0; rank < now->colors.count; rank++) {
        ranks[inki_pack_color_at(packer, rank)->key] = (uint16_t)rank;
    }
    uint16_t *pixels = inki_table_at(&now->pieces, 0);
    for (size_t at = 0; at < (size_t)now->pieces.count * (size_t)inki_piece_pixels(packer); at++) {
        pixels[at] = ranks[pixels[at]];
    }
}

static void read_area_colors(const inki_packer *packer, inki_area *area)
{
    area->subpalette = -1;
    for (int32_t corner = 0; corner < 4; corner++) {
        if (area->pieces[corner] == INKI_NO_PIECE) {
            continue;
        }
        const uint16_t *pixels = inki_table_at(&packer->now.pieces, area->pieces[corner]);
        for (int32_t at = 0; at < inki_piece_pixels(packer); at++) {
            if (pixels[at] >= INK_MAX_COLORS ||
                inki_pack_color_at(packer, pixels[at])->shown == INKI_NO_COLOR) {
                area->hopeless = true;
            } else {
                inki_set_add(&area->colors, pixels[at]);
            }
        }
    }
}

void inki_pack_read(inki_packer *packer, bool by_index)
{
    inki_arena *arena = &packer->arena;
    size_t pixels = (size_t)inki_piece_pixels(packer);
    inki_arena_empty(arena);
    packer->now = (inki_packing){
        .by_index = by_index,
        .colors = {.arena = arena, .key_bytes = 4, .entry_bytes = sizeof(inki_pack_color)},
        .pieces = {.arena = arena, .key_bytes = 2 * pixels, .entry_bytes = 2 * pixels},
        .areas = {.arena = arena, .key_bytes = 16, .entry_bytes = sizeof(inki_area)},
        .tiles = {.arena = arena, .key_bytes = pixels, .entry_bytes = pixels},
        .places = inki_arena_take(arena, read_count_places(packer), sizeof(inki_place))};
    read_run *run = inki_arena_take(arena, 1, sizeof *run);
    if (!run) {
        return;
    }
    run->packer = packer;
    run->sources = (inki_table){.arena = arena, .key_bytes = 4, .entry_bytes = sizeof(read_source)};
    run->last.color = INKI_NO_COLOR;
    for (size_t n = 0; n < packer->picture_count; n++) {
        read_picture(run, (int32_t)n);
    }
    if (!by_index) {
        read_rank_colors(packer);
    }
    if (!arena->failed) {
        inki_pack_take_given(packer);
    }
    for (int32_t n = 0; n < packer->now.areas.count && !arena->failed; n++) {
        read_area_colors(packer, inki_pack_area(packer, n));
    }
}
