/* The cells of a tile layer, in each of Tiled's encodings. */
#include "io/bytes.h"
#include "io/inflate.h"
#include "io/tiled/reader.h"

typedef struct layer_reader {
    inki_tiled_reader *reader;
    inki_tiled_layer *layer;
    bool base64;
    int compression; /* none, zlib, gzip or zstd */
    bool warned;
    uint32_t last_gid;
    inki_tiled_cell last_cell;
} layer_reader;

/* What holds the encoding, and the cells or chunks: XML's <data>, or JSON's layer itself. */
static const inki_node *holder_of(const inki_node *layer)
{
    const inki_node *data = inki_child(layer, "data");
    return data && !data->text ? data : layer;
}

static ink_rect read_area(inki_tiled_reader *reader, const inki_node *node)
{
    enum { FAR = INKI_TILED_MAX_COLUMN };
    ink_rect whole =
        inki_is_named(node, "chunk") ? (ink_rect){0, 0, -1, -1} : reader->map->info.area;
    ink_rect area = {0};
    area.x = inki_get_integer(node, "x", -FAR, FAR, 0);
    area.y = inki_get_integer(node, "y", -FAR, FAR, 0);
    area.width = inki_get_integer(node, "width", 0, FAR, whole.width);
    area.height = inki_get_integer(node, "height", 0, FAR, whole.height);
    return area;
}

static int64_t blocks_touched(int32_t start, int32_t length)
{
    return inki_floor_div(start + length - 1, INKI_BLOCK_SIDE) -
           inki_floor_div(start, INKI_BLOCK_SIDE) + 1;
}

static void survey_area(inki_tiled_reader *reader, const inki_node *node)
{
    ink_rect area = read_area(reader, node);
    if ((int64_t)area.width * area.height > INKI_TILED_MAX_LAYER_CELLS) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT, "the %s is %dx%d cells: the limit is %d", node->name,
                       area.width, area.height, INKI_TILED_MAX_LAYER_CELLS);
    }
    int64_t block_cells = INKI_BLOCK_SIDE * INKI_BLOCK_SIDE;
    int64_t most_blocks = INKI_MAX(reader->map->max_pixels / 4 / block_cells, 64);
    reader->totals.blocks +=
        (uint64_t)(blocks_touched(area.x, area.width) * blocks_touched(area.y, area.height));
    if (reader->totals.blocks > (uint64_t)most_blocks) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT,
                       "the map's layers have more cells than the limit of %lld blocks of 32x32",
                       (long long)most_blocks);
    }
}

/* Whether the cells are written as one rectangle, and not as chunks. */
static bool is_whole(const inki_tiled_reader *reader, const inki_node *holder)
{
    const char *text = inki_get_text(holder, "data", "");
    return !inki_child(holder, "chunk") &&
           (!reader->map->info.infinite || inki_trim(inki_whole_text(text)).length);
}

void inki_survey_cells(inki_tiled_reader *reader, const inki_node *node)
{
    const inki_node *holder = holder_of(node);
    if (is_whole(reader, holder)) {
        survey_area(reader, node);
    }
    for (const inki_node *chunk = inki_child(holder, "chunk"); chunk;
         chunk = inki_next_alike(chunk)) {
        survey_area(reader, chunk);
    }
}

/* A stand-in for the attribute, on the line of one of its characters. */
static inki_node at_line_of(const inki_node *attribute, const char *character)
{
    inki_node place = *attribute;
    place.line += inki_count_lines(attribute->text, character);
    return place;
}

static int base64_value(char digit)
{
    if (digit >= 'A' && digit <= 'Z') {
        return digit - 'A';
    }
    if (digit >= 'a' && digit <= 'z') {
        return digit - 'a' + 26;
    }
    if (digit >= '0' && digit <= '9') {
        return digit - '0' + 52;
    }
    return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

uint8_t *inki_read_base64(inki_pool *pool, const inki_node *attribute, size_t *length)
{
    uint8_t *bytes = inki_pool_take(pool, strlen(attribute->text) / 4 + 1, 3);
    if (!inki_proceed(attribute->document, bytes ? INK_OK : INK_ERROR_MEMORY) || !bytes) {
        return NULL;
    }
    *length = 0;
    uint32_t bits = 0;
    int held = 0;
    for (const char *at = attribute->text; *at; at++) {
        int value = base64_value(*at);
        if (value >= 0) {
            bits = bits << 6 | (uint32_t)value;
            held += 6;
        } else if (*at != '=' && !inki_is_space(*at)) {
            inki_node place = at_line_of(attribute, at);
            INKI_NODE_FAIL(&place, INK_ERROR_DATA, "the data is not base64 at \"%.*s\"",
                           (int)INKI_MIN(strcspn(at, "\r\n"), 12), at);
            return NULL;
        }
        if (held >= 8) {
            held -= 8;
            bytes[(*length)++] = (uint8_t)(bits >> held);
        }
    }
    return bytes;
}

static void wrong_count(const layer_reader *source, const inki_node *data, size_t got, size_t count)
{
    INKI_NODE_FAIL(data, INK_ERROR_DATA,
                   "layer \"%.40s\" has %zu cells where its size calls for %zu",
                   source->layer->open.name, got, count);
}

static void read_csv(const layer_reader *source, const inki_node *data, uint32_t *gids,
                     size_t count)
{
    size_t got = 0;
    for (const char *at = data->text; *at;) {
        if (*at == ',' || inki_is_space(*at)) {
            at++;
            continue;
        }
        const char *start = at;
        uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        at += at > start && *at == '.' ? 1 + strspn(at + 1, "0") : 0; /* scripts write 1.0 */
        if (gid > UINT32_MAX || (*at && *at != ',' && !inki_is_space(*at))) {
            inki_node place = at_line_of(data, start);
            INKI_NODE_FAIL(&place, INK_ERROR_DATA, "\"%.*s\" is not a tile's number",
                           (int)INKI_MIN(strcspn(start, ", \t\r\n"), 40), start);
            return;
        }
        if (got < count) {
            gids[got] = (uint32_t)gid;
        }
        got++;
    }
    if (got != count) {
        wrong_count(source, data, got, count);
    }
}

static void read_binary(const layer_reader *source, inki_pool *pool, const inki_node *data,
                        uint32_t *gids, size_t count)
{
    inki_tiled_reader *reader = source->reader;
    size_t length = 0;
    const uint8_t *bytes = inki_read_base64(pool, data, &length);
    if (bytes && source->compression) {
        char what[96];
        (void)snprintf(what, sizeof what, "line %u: the data of layer \"%.40s\"", data->line,
                       source->layer->open.name);
        reader->progress.status = inki_inflate(&data->document->file, what,
                                               source->compression == 3 ? INKI_ZSTD : INKI_DEFLATE,
                                               bytes, length, gids, count * 4);
        bytes = (const uint8_t *)gids;
    } else if (bytes && length != count * 4) {
        wrong_count(source, data, length / 4, count);
    }
    for (size_t n = 0; bytes && reader->progress.status == INK_OK && n < count; n++) {
        gids[n] = inki_little_endian(bytes + n * 4, 4);
    }
}

/* The editor opens a map whose tileset has shrunk, so that is only a warning here too. */
static inki_tiled_cell cell_of(layer_reader *source, const inki_node *data, uint32_t gid,
                               ink_point place)
{
    if (gid != source->last_gid) {
        const ink_tiled *map = source->reader->map;
        const ink_tiled_tile *tile = inki_use_tile(source->reader, gid);
        if (!tile && gid & INKI_GID_BITS && !source->warned) {
            source->warned = true;
            inki_node_warn(data,
                           "layer \"%.40s\" uses tiles that no tileset has, which are left out: "
                           "the first is gid %u, at column %d, row %d",
                           source->layer->open.name, gid & INKI_GID_BITS, place.x, place.y);
        }
        source->last_gid = gid;
        source->last_cell = tile ? inki_make_cell(map, tile, inki_gid_flip(map, gid)) : 0;
    }
    return source->last_cell;
}

static void store(layer_reader *source, const inki_node *data, uint32_t *gids, ink_rect area)
{
    for (int32_t y = 0; y < area.height && source->reader->progress.status == INK_OK; y++) {
        uint32_t *row = gids + (size_t)y * (size_t)area.width;
        for (int32_t x = 0; x < area.width; x++) {
            row[x] = cell_of(source, data, row[x], (ink_point){area.x + x, area.y + y});
        }
        inki_proceed(
            data->document,
            inki_tiled_write_row(source->layer, (ink_point){area.x, area.y + y}, row, area.width));
    }
}

static void read_rectangle(layer_reader *source, const inki_node *holder, ink_rect area)
{
    inki_tiled_reader *reader = source->reader;
    size_t count = (size_t)area.width * (size_t)area.height;
    if (count == 0 || reader->progress.status != INK_OK) {
        return;
    }
    if (!inki_get_text(holder, "data", NULL)) {
        wrong_count(source, holder, 0, count);
        return;
    }
    const inki_node *data = inki_child(holder, "data");
    inki_pool pool = {reader->scratch.allocator, NULL};
    uint32_t *gids = inki_pool_take(&pool, count, sizeof *gids);
    if (!gids) {
        inki_proceed(data->document, INK_ERROR_MEMORY);
        return;
    }
    if (source->base64) {
        read_binary(source, &pool, data, gids, count);
    } else {
        read_csv(source, data, gids, count);
    }
    store(source, data, gids, area);
    inki_pool_release(&pool);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it forgets that a pool keeps its allocator */
}

static void batch_blocks(inki_tiled_reader *reader, const inki_node *node, inki_tiled_layer *layer)
{
    const ink_tiled_info *info = &reader->map->info;
    double spare = (double)reader->map->max_pixels;
    for (size_t n = 0; n < layer->block_count && reader->progress.status == INK_OK; n++) {
        const inki_tiled_batches *batches = &layer->blocks[n]->batches;
        inki_proceed(node->document, inki_tiled_batch_block(layer, layer->blocks[n]));
        spare += (double)INKI_TILED_MAX_OVERLAP * batches->occupied * info->tile_width *
                 info->tile_height;
        spare -= batches->painted;
    }
    layer->too_deep = spare < 0;
    if (reader->progress.status == INK_OK) {
        inki_proceed(node->document, inki_tiled_make_whole(layer));
    }
}

void inki_read_cells(inki_tiled_reader *reader, const inki_node *node, inki_tiled_layer *layer)
{
    const inki_node *holder = holder_of(node);
    layer_reader source = {.reader = reader, .layer = layer};
    source.base64 = inki_get_choice(holder, "encoding", "csv base64");
    source.compression = inki_get_choice(holder, "compression", "none zlib gzip zstd");
    if (!reader->map->info.infinite) {
        layer->open.area = read_area(reader, node);
    }
    if (is_whole(reader, holder)) {
        read_rectangle(&source, holder, read_area(reader, node));
    }
    for (const inki_node *chunk = inki_child(holder, "chunk"); chunk;
         chunk = inki_next_alike(chunk)) {
        read_rectangle(&source, chunk, read_area(reader, chunk));
    }
    batch_blocks(reader, node, layer);
}
