/* Fetching a tilemap line by line. A line's worth of one tile is too little for a kernel, so this
 * is for line scroll, for zoom, and for paints that take several passes. */
#include "backends/cpu/warp_copy.h"

typedef struct map_reader {
    const ink_tilemap *map;
    const inki_paint *paint;
    const inki_folding *folding;
    ink_point origin, pitch, side; /* a cell's size on the target, and in texels */
    size_t bytes;

    /* For an enlarged map: the texel under each pixel, counted from the first. */
    int32_t phase, phase_width; /* what that was worked out for */
    uint16_t columns[INKI_CHUNK];

    /* For small tiles: a line of them whole. */
    uint8_t banks[INKI_CHUNK + INKI_SLACK], cover[INKI_CHUNK + INKI_SLACK];
    uint8_t *texels;
    ink_map_cell cells[INKI_CHUNK / 8 + 1];
} map_reader;

/* Copies a multiple of eight indices, mirrored where the flip says so. */
INKI_INLINE void copy_eights(uint8_t *restrict texels, const uint8_t *restrict src, size_t count,
                             unsigned flip)
{
    size_t mirrored = 0 - (size_t)(flip & INK_FLIP_X); /* a mask, since a branch would mispredict */
    for (size_t x = 0; x < count; x += 8) {
        uint64_t eight;
        memcpy(&eight, src + ((x & ~mirrored) | ((count - 8 - x) & mirrored)), sizeof eight);
        eight = mirrored ? inki_reverse64(eight) : eight;
        memcpy(texels + x, &eight, sizeof eight);
    }
}

/* Texels `u` to `u + count` of line `v` of a cell's tile. */
INKI_INLINE void fetch_tile_line(uint8_t *texels, const map_reader *reader, ink_map_cell cell,
                                 int32_t u, int32_t v, int32_t count, ink_point side, size_t bytes)
{
    const ink_tileset *tileset = reader->map->tileset;
    unsigned flip = cell.flip;
    size_t tile = cell.tile * (size_t)side.x * (size_t)side.y;
    size_t line = (size_t)(flip & INK_FLIP_Y ? side.y - 1 - v : v);
    if (bytes == 1 && count == side.x && count % 8 == 0) {
        const uint8_t *src =
            (flip & INK_FLIP_DIAGONAL ? tileset->transposed : tileset->tiles.pixels) + tile +
            line * (size_t)side.x;
        copy_eights(texels, src, (size_t)count, flip);
        return;
    }
    ptrdiff_t step = (ptrdiff_t)bytes * (flip & INK_FLIP_DIAGONAL ? side.x : 1);
    const uint8_t *src = tileset->tiles.pixels +
                         (tile + line * (size_t)(flip & INK_FLIP_DIAGONAL ? 1 : side.x)) * bytes +
                         (flip & INK_FLIP_X ? side.x - 1 - u : u) * step;
    step = flip & INK_FLIP_X ? -step : step;
    for (ptrdiff_t x = 0; x < count; x++) {
        memcpy(texels + (size_t)x * bytes, src + x * step, bytes);
    }
}

/* A transposed tile that is not square is stretched. */
INKI_APART static void fetch_stretched_line(uint8_t *texels, const map_reader *reader, size_t at,
                                            int32_t u, int32_t v, int32_t count)
{
    const ink_tilemap *map = reader->map;
    ink_point corner = {(int32_t)(at % (size_t)map->columns) * reader->side.x,
                        (int32_t)(at / (size_t)map->columns) * reader->side.y};
    inki_sampled sampled;
    for (int32_t x = 0;
         x < count && inki_sample_map(map, reader->paint, corner.x + u + x, corner.y + v, &sampled);
         x++) {
        memcpy(texels + (size_t)x * reader->bytes,
               inki_pixel_at(&map->tileset->tiles, sampled.at.x, sampled.at.y), reader->bytes);
    }
}

INKI_INLINE void fetch_cell_line(inki_chunk *line, size_t x, const map_reader *reader, size_t at,
                                 int32_t u, int32_t v, int32_t count, ink_point side, size_t bytes)
{
    ink_map_cell cell = inki_shown_cell(reader->map, reader->paint, at);
    memset(line->banks + x, cell.bank, (size_t)count);
    if (cell.tile >= reader->map->tileset->count) {
        memset(line->texels + x * bytes, 0, (size_t)count * bytes);
        memset(line->banks + x, 0, (size_t)count);
        memset(line->cover + x, 0, (size_t)count);
        line->has_gaps = true;
    } else if (side.x != side.y && cell.flip & INK_FLIP_DIAGONAL) {
        fetch_stretched_line(line->texels + x * bytes, reader, at, u, v, count);
    } else {
        fetch_tile_line(line->texels + x * bytes, reader, cell, u, v, count, side, bytes);
    }
}

/* `count` texels from u, v of the map, which go on from its left edge at the right. */
INKI_INLINE void fetch_cells(inki_chunk *given, const map_reader *restrict reader, int32_t u,
                             int32_t v, int32_t count, ink_point side, size_t bytes)
{
    inki_chunk line = *given;
    int32_t columns = reader->map->columns;
    size_t row = (size_t)(v / side.y) * (size_t)columns;
    int32_t column = u / side.x;
    u %= side.x;
    v %= side.y;
    for (int32_t x = 0, part; x < count; x += part, u = 0) {
        part = INKI_MIN(side.x - u, count - x);
        fetch_cell_line(&line, (size_t)x, reader, row + (size_t)column, u, v, part, side, bytes);
        column = column + 1 == columns ? 0 : column + 1;
    }
    given->has_gaps = line.has_gaps;
}

/* Line `v` of a small square tile, with no branch on its flip. */
INKI_INLINE void fetch_square_line(uint8_t *restrict texels, const ink_tileset *restrict tileset,
                                   ink_map_cell cell, size_t v, size_t side, size_t bytes)
{
    size_t mirrored = 0 - (size_t)(cell.flip & INK_FLIP_X);
    size_t transposed = 0 - (size_t)(cell.flip / INK_FLIP_DIAGONAL);
    size_t line = (v ^ (0 - (size_t)(cell.flip / INK_FLIP_Y & 1))) % side;
    const uint8_t *tiles = tileset->tiles.pixels;
    if (bytes == 1) {
        tiles += ((cell.tile + (tileset->count & transposed)) * side + line) * side;
        copy_eights(texels, tiles, side, cell.flip);
        return;
    }
    size_t step = 1 + ((side - 1) & transposed);
    size_t first = line * (side + 1 - step) + ((side - 1) * step & mirrored);
    step = (step ^ mirrored) - mirrored;
    for (size_t x = 0, at = cell.tile * side * side + first; x < side; x++, at += step) {
        memcpy(texels + x * bytes, tiles + at * bytes, bytes);
    }
}

/* Fetching the first and last tiles whole is quicker than finding how much of them shows. */
INKI_INLINE void fetch_small_cells(inki_chunk *line, map_reader *restrict reader, size_t u,
                                   size_t v, size_t count, size_t side, size_t bytes)
{
    const ink_tilemap *map = reader->map;
    const ink_tileset tileset = *map->tileset; /* which the stores below cannot alias */
    size_t columns = (size_t)map->columns;
    size_t first = v / side * columns;
    size_t cell_count = (u % side + count + side - 1) / side;
    const ink_map_cell *cells = map->cells + first + u / side;
    if (u / side + cell_count > columns || reader->paint->flip ||
        reader->paint->features & INKI_PICKS_TILES) {
        for (size_t n = 0, column = u / side; n < cell_count; n++) {
            reader->cells[n] = inki_shown_cell(map, reader->paint, first + column);
            column = column + 1 == columns ? 0 : column + 1;
        }
        cells = reader->cells;
    }
    uint8_t *texels = reader->texels;
    for (size_t n = 0; n < cell_count; n++) {
        ink_map_cell cell = cells[n];
        bool is_filled = cell.tile < tileset.count;
        memset(reader->banks + n * side, is_filled ? cell.bank : 0, side);
        if (is_filled) {
            fetch_square_line(texels + n * side * bytes, &tileset, cell, v, side, bytes);
            continue;
        }
        if (!line->has_gaps) {
            memset(reader->cover, 0xFF, cell_count * side);
            line->has_gaps = true;
        }
        memset(texels + n * side * bytes, 0, side * bytes);
        memset(reader->cover + n * side, 0, side);
    }
    memcpy(line->texels, texels + u % side * bytes, count * bytes);
    line->banks = reader->banks + u % side;
    if (line->has_gaps) {
        memcpy(line->cover, reader->cover + u % side, count);
    }
}

/* The commonest tiles get loops of their own. */
INKI_INLINE void fetch_sized_cells(inki_chunk *line, map_reader *reader, int32_t u, int32_t v,
                                   int32_t count, size_t bytes)
{
    ink_point side = reader->side;
    if (side.x == side.y && (side.x == 8 || side.x == 16)) {
        side.x == 8
            ? fetch_small_cells(line, reader, (size_t)u, (size_t)v, (size_t)count, 8, bytes)
            : fetch_small_cells(line, reader, (size_t)u, (size_t)v, (size_t)count, 16, bytes);
    } else {
        fetch_cells(line, reader, u, v, count, side, bytes);
    }
}

INKI_APART static void fetch_map_texels(inki_chunk *line, map_reader *reader, int32_t u, int32_t v,
                                        int32_t count)
{
    if (reader->bytes == 1) {
        fetch_sized_cells(line, reader, u, v, count, 1);
    } else {
        reader->bytes == 2 ? fetch_sized_cells(line, reader, u, v, count, 2)
                           : fetch_sized_cells(line, reader, u, v, count, 4);
    }
}

static int32_t texel_of_map(int64_t pixel, int32_t pitch, int32_t side)
{
    return pitch == side
               ? (int32_t)pixel
               : (int32_t)(pixel / pitch) * side + inki_sample(pixel % pitch, pitch, side);
}

static void list_columns(map_reader *reader, int32_t phase, int32_t width)
{
    uint64_t divisor = 2 * (uint64_t)reader->pitch.x;
    uint64_t progress = (2 * (uint64_t)phase + 1) * (uint64_t)reader->side.x % divisor;
    uint16_t texel = 0;
    for (int32_t x = 0; x < width; x++) {
        reader->columns[x] = texel;
        progress += 2 * (uint64_t)reader->side.x;
        texel = (uint16_t)(texel + (progress >= divisor));
        progress -= progress >= divisor ? divisor : 0;
    }
    reader->phase = phase;
    reader->phase_width = width;
}

/* From the right, so that it can be done in place. */
INKI_INLINE void enlarge_texels(uint8_t *texels, const uint16_t *restrict columns, size_t count,
                                size_t bytes)
{
    for (size_t x = count; x-- > 0;) {
        memmove(texels + x * bytes, texels + columns[x] * bytes, bytes);
    }
}

/* `width` pixels from `across`, counted from the map's left edge. Its cover has been filled. */
static void fetch_map_line(inki_chunk *line, map_reader *reader, int64_t across, int32_t v,
                           int32_t width)
{
    bool enlarges = reader->pitch.x != reader->side.x;
    if (enlarges && (reader->phase != across % reader->pitch.x || reader->phase_width < width)) {
        list_columns(reader, (int32_t)(across % reader->pitch.x), width);
    }
    int32_t count = enlarges ? reader->columns[width - 1] + 1 : width;
    fetch_map_texels(line, reader, texel_of_map(across, reader->pitch.x, reader->side.x), v, count);
    if (reader->folding->is_needed) {
        inki_fold_banks(reader->folding, line, (size_t)count);
    }
    if (enlarges && line->has_gaps) {
        enlarge_texels(line->cover, reader->columns, (size_t)width, 1);
    }
    if (enlarges && reader->bytes == 1) {
        enlarge_texels(line->texels, reader->columns, (size_t)width, 1);
    } else if (enlarges) {
        reader->bytes == 2 ? enlarge_texels(line->texels, reader->columns, (size_t)width, 2)
                           : enlarge_texels(line->texels, reader->columns, (size_t)width, 4);
    }
}

/* What one line of the target shows of the map. */
typedef struct map_view {
    ink_rect area;  /* empty where it shows none */
    int64_t across; /* the map's pixel at the left of that */
    int32_t v;
} map_view;

static map_view view_of_line(const map_reader *reader, ink_rect line)
{
    const ink_tilemap *map = reader->map;
    ink_point scroll = inki_line_scroll(map, line.y);
    int64_t width = (int64_t)map->columns * reader->pitch.x;
    int64_t left = (int64_t)reader->origin.x - scroll.x;
    int64_t down = (int64_t)line.y - reader->origin.y + scroll.y;
    int64_t height = (int64_t)map->rows * reader->pitch.y;
    if (!map->wrap_y && (down < 0 || down >= height)) {
        return (map_view){.area = {0}};
    }
    ink_rect area =
        map->wrap_x ? line : inki_clip_edges(line, left, line.y, left + width, line.y + 1);
    return (map_view){area, inki_floor_mod(area.x - left, width),
                      texel_of_map(inki_floor_mod(down, height), reader->pitch.y, reader->side.y)};
}

/* Says false where nothing shows. */
static bool fetch_map_chunk(inki_chunk *chunk, map_reader *reader)
{
    ink_rect area = chunk->area;
    size_t width = (size_t)area.width;
    size_t row_bytes = width * reader->bytes;
    map_view above = {.area = {0}};
    bool any = false;
    memset(chunk->cover, 0xFF, width * (size_t)area.height);
    for (size_t y = 0; y < (size_t)area.height; y++) {
        uint8_t *texels = chunk->texels + y * row_bytes;
        uint8_t *cover = chunk->cover + y * width;
        map_view view =
            view_of_line(reader, (ink_rect){area.x, area.y + (int32_t)y, area.width, 1});
        size_t skipped = view.area.width ? (size_t)(view.area.x - area.x) : 0;
        if (view.area.width < area.width) {
            memset(texels, 0, row_bytes);
            memset(cover, 0, width);
            memset(cover + skipped, 0xFF, (size_t)view.area.width);
            chunk->has_gaps = true;
        }
        if (view.area.width == area.width && above.area.width == area.width && view.v == above.v &&
            view.across == above.across) {
            memcpy(texels, texels - row_bytes, row_bytes);
            memcpy(cover, cover - width, chunk->has_gaps ? width : 0);
        } else if (view.area.width > 0) {
            inki_chunk line = {
                .texels = texels + skipped * reader->bytes, chunk->banks, cover + skipped};
            fetch_map_line(&line, reader, view.across, view.v, view.area.width);
            chunk->has_gaps |= line.has_gaps;
            any = true;
        }
        above = view;
    }
    return any;
}

bool inki_draw_map_by_lines(const inki_blitter *blitter, const ink_tilemap *map, ink_point origin)
{
    inki_cpu *cpu = blitter->cpu;
    inki_folding folding;
    map_reader reader;
    reader.map = map;
    reader.paint = blitter->paint;
    reader.folding = &folding;
    reader.texels = (uint8_t *)cpu->shaded;
    reader.origin = origin;
    reader.pitch = inki_map_pitch(map, blitter->paint);
    reader.side = (ink_point){map->tileset->tiles.width, map->tileset->tile_height};
    reader.bytes = (size_t)inki_pixel_bytes(blitter->source->format);
    reader.phase = reader.phase_width = 0;
    bool resizes = reader.pitch.x != reader.side.x || reader.pitch.y != reader.side.y;
    if (reader.pitch.x < reader.side.x || (resizes && reader.side.x != reader.side.y) ||
        inki_must_be_plain(blitter)) {
        return false;
    }
    int16_t key = INKI_NO_KEY;
    if (resizes && inki_map_only_copies(blitter, map, &key) &&
        inki_copy_enlarged_map(blitter, map, origin, key)) {
        return true;
    }
    inki_start_folding(&folding, blitter, map);
    if (folding.is_needed && !folding.is_possible) {
        return false;
    }
    bool is_endless[2] = {map->wrap_x || map->line_scroll_count,
                          map->wrap_y || map->line_scroll_count};
    ink_rect whole = inki_clip_edges(
        blitter->canvas->clip, is_endless[0] ? 0 : origin.x, is_endless[1] ? 0 : origin.y,
        is_endless[0] ? INT32_MAX : origin.x + (int64_t)map->columns * reader.pitch.x,
        is_endless[1] ? INT32_MAX : origin.y + (int64_t)map->rows * reader.pitch.y);
    for (ink_rect area = {0}; whole.width > 0 && inki_next_chunk(whole, &area);) {
        inki_chunk chunk = {area, (uint8_t *)cpu->gathered, cpu->banks, cpu->cover,
                            .bank = folding.is_needed ? 0 : folding.bank};
        if (fetch_map_chunk(&chunk, &reader)) {
            chunk.has_gaps &= !inki_zeros_are_clear(blitter->source->format);
            inki_draw_chunk(folding.is_needed ? &folding.blitter : blitter, &chunk);
        }
    }
    return true;
}
