/* Tilesets: sheets and collections of images, with what their tiles carry. */
#include "io/tiled/reader.h"

static bool make_tiles(inki_tiled_reader *reader, const inki_node *node,
                       inki_tiled_tileset *tileset, size_t count)
{
    reader->tile_count += count;
    if (reader->tile_count > INKI_TILED_MAX_TILES) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT, "the map's tilesets hold %zu tiles: the limit is %d",
                       reader->tile_count, INKI_TILED_MAX_TILES);
    }
    reader->totals.tiles += count;
    if (reader->totals.tiles > 16 * INKI_TILED_MAX_TILES) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT,
                       "all the maps together hold more tiles than the limit of %d",
                       16 * INKI_TILED_MAX_TILES);
    }
    tileset->tiles = inki_tiled_keep(reader, node, count, sizeof *tileset->tiles);
    return tileset->tiles != NULL;
}

static void add_tile(inki_tiled_tileset *tileset, uint32_t id, const ink_surface *image,
                     ink_rect frame)
{
    tileset->tiles[tileset->open.tile_count++].open =
        (ink_tiled_tile){.tileset = &tileset->open,
                         .class_name = "",
                         .image = image,
                         .frame = frame,
                         .id = id,
                         .gid = tileset->open.first_gid + id};
}

/* Like Tiled, this goes by the image and not by the counts that the file gives. */
static void cut_sheet(inki_tiled_reader *reader, const inki_node *node, inki_tiled_tileset *tileset,
                      const ink_surface *sheet)
{
    int32_t width = inki_get_integer(node, "tilewidth", 1, INK_MAX_SIDE, 0);
    int32_t height = inki_get_integer(node, "tileheight", 1, INK_MAX_SIDE, 0);
    int32_t margin = inki_get_integer(node, "margin", 0, INK_MAX_SIDE, 0);
    int32_t spacing = inki_get_integer(node, "spacing", 0, INK_MAX_SIDE, 0);
    int32_t columns = INKI_MAX(ink_surface_width(sheet) - margin + spacing, 0) / (width + spacing);
    int32_t rows = INKI_MAX(ink_surface_height(sheet) - margin + spacing, 0) / (height + spacing);
    if (!make_tiles(reader, node, tileset, (size_t)columns * (size_t)rows)) {
        return;
    }
    for (int32_t id = 0; id < columns * rows; id++) {
        add_tile(tileset, (uint32_t)id, sheet,
                 (ink_rect){margin + id % columns * (width + spacing),
                            margin + id / columns * (height + spacing), width, height});
    }
    tileset->open.palette = ink_surface_palette(sheet);
}

static uint32_t read_tile_id(const inki_node *node, const char *name)
{
    return (uint32_t)inki_get_integer(node, name, 0, INKI_GID_BITS, 0);
}

static void collect_tile(inki_tiled_reader *reader, const inki_node *node,
                         inki_tiled_tileset *tileset)
{
    const ink_surface *image = inki_read_image(reader, node);
    if (!image) {
        return;
    }
    ink_rect whole = {0, 0, ink_surface_width(image), ink_surface_height(image)};
    ink_rect frame = {0};
    frame.x = inki_get_integer(node, "x", 0, INK_MAX_SIDE, 0);
    frame.y = inki_get_integer(node, "y", 0, INK_MAX_SIDE, 0);
    frame.width = inki_get_integer(node, "width", 1, INK_MAX_SIDE, whole.width);
    frame.height = inki_get_integer(node, "height", 1, INK_MAX_SIDE, whole.height);
    frame = inki_intersect(whole, frame);
    if (frame.width == 0) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA, "the tile lies outside its %dx%d image", whole.width,
                       whole.height);
    }
    add_tile(tileset, read_tile_id(node, "id"), image, frame);
}

static int by_id(const void *a, const void *b)
{
    uint32_t first = ((const inki_tiled_tile *)a)->open.id;
    uint32_t second = ((const inki_tiled_tile *)b)->open.id;
    return (first > second) - (first < second);
}

static void collect_tiles(inki_tiled_reader *reader, const inki_node *node,
                          inki_tiled_tileset *tileset)
{
    if (!make_tiles(reader, node, tileset, inki_count_children(node, "tile"))) {
        return;
    }
    for (const inki_node *tile = inki_child(node, "tile"); tile; tile = inki_next_alike(tile)) {
        collect_tile(reader, tile, tileset);
    }
    qsort(tileset->tiles, (size_t)tileset->open.tile_count, sizeof *tileset->tiles, by_id);
}

static void add_step(const inki_node *node, inki_tiled_tile *tile, inki_tiled_step *steps,
                     uint32_t id, uint32_t duration)
{
    const inki_tiled_tile *shown = inki_tiled_tile_by_id(inki_tileset_of(&tile->open), id);
    if (!shown) {
        inki_node_warn(node, "a frame is left out: the tileset has no tile %u", id);
        return;
    }
    tile->step_count = tile->steps == steps ? tile->step_count : 0;
    tile->steps = steps;
    uint64_t start = tile->step_count ? steps[tile->step_count - 1].end : 0;
    /* Tiled stays for ever on a frame with no duration. */
    steps[tile->step_count++] =
        (inki_tiled_step){shown, start + (duration ? duration : (uint64_t)UINT32_MAX + 1)};
}

static void read_animation(inki_tiled_reader *reader, const inki_node *animation,
                           inki_tiled_tile *tile)
{
    size_t count = inki_count_children(animation, "frame");
    inki_tiled_step *steps =
        count ? inki_tiled_keep(reader, animation, count, sizeof *steps) : NULL;
    for (const inki_node *frame = inki_child(animation, "frame"); steps && frame;
         frame = inki_next_alike(frame)) {
        add_step(frame, tile, steps, read_tile_id(frame, "tileid"), inki_get_id(frame, "duration"));
    }
}

static double numbered_property(const inki_tiled_tile *tile, const char *name, size_t number)
{
    char whole[48];
    (void)snprintf(whole, sizeof whole, "%s%zu", name, number);
    return fmin(ink_tiled_number(tile->open.properties, whole, -1), INT32_MAX / 10);
}

/* Before Tiled had animations, The Mana World kept them in properties, which Tiled still plays. */
static void read_old_animation(inki_tiled_reader *reader, const inki_node *node,
                               inki_tiled_tile *tile)
{
    size_t count = 0;
    while (numbered_property(tile, "animation-frame", count) >= 0 &&
           numbered_property(tile, "animation-delay", count) >= 0) {
        count++;
    }
    inki_tiled_step *steps = count ? inki_tiled_keep(reader, node, count, sizeof *steps) : NULL;
    for (size_t n = 0; steps && n < count; n++) {
        add_step(node, tile, steps, (uint32_t)numbered_property(tile, "animation-frame", n),
                 10 * (uint32_t)numbered_property(tile, "animation-delay", n));
    }
}

/* An old JSON file describes one tile in two places, so each part is taken only where given. */
static void describe_tile(inki_tiled_reader *reader, const inki_node *node,
                          const inki_tiled_tileset *tileset)
{
    inki_tiled_tile *tile = inki_tiled_tile_by_id(tileset, read_tile_id(node, "id"));
    if (!tile) {
        return;
    }
    tile->open.class_name = inki_keep_class(reader, node, tile->open.class_name);
    const ink_tiled_properties *properties = inki_read_properties(reader, node);
    tile->open.properties = properties ? properties : tile->open.properties;
    if (inki_child(node, "objectgroup")) {
        tile->open.shapes = inki_read_objects(reader, inki_child(node, "objectgroup"), NULL);
    }
    read_animation(reader, inki_child(node, "animation"), tile);
    if (properties && tile->step_count == 0) {
        read_old_animation(reader, node, tile);
    }
}

static void read_placing(const inki_node *node, inki_tiled_tileset *tileset)
{
    const inki_node *offset = inki_child(node, "tileoffset");
    tileset->offset.x = inki_get_integer(offset, "x", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
    tileset->offset.y = inki_get_integer(offset, "y", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
    int anchor = inki_get_choice(node, "objectalignment",
                                 "unspecified topleft top topright left center right bottomleft "
                                 "bottom bottomright");
    ink_point usual = {tileset->map->info.orientation == INK_TILED_ISOMETRIC, 2};
    tileset->anchor = anchor ? (ink_point){(anchor - 1) % 3, (anchor - 1) / 3} : usual;
    tileset->fits_grid = inki_get_choice(node, "tilerendersize", "tile grid");
    tileset->keeps_aspect = inki_get_choice(node, "fillmode", "stretch preserve-aspect-fit");
}

static void read_body(inki_tiled_reader *reader, const inki_node *node, inki_tiled_tileset *tileset)
{
    ink_tiled_tileset *open = &tileset->open;

    open->name = inki_keep_text(reader, node, "name", "");
    open->class_name = inki_keep_text(reader, node, "class", "");
    open->properties = inki_read_properties(reader, node);
    open->tile_width = inki_get_integer(node, "tilewidth", 0, INK_MAX_SIDE, 0);
    open->tile_height = inki_get_integer(node, "tileheight", 0, INK_MAX_SIDE, 0);
    read_placing(node, tileset);
    const ink_surface *sheet = inki_read_image(reader, node);
    if (sheet) {
        cut_sheet(reader, node, tileset, sheet);
    } else {
        collect_tiles(reader, node, tileset);
    }
    for (const inki_node *tile = inki_child(node, "tile"); tile; tile = inki_next_alike(tile)) {
        describe_tile(reader, tile, tileset);
    }

    if (reader->progress.status == INK_OK) {
        const ink_tiled_info *info = &reader->map->info;
        inki_tiled_measure_tiles(reader->map, tileset);
        inki_charge_pixels(reader, node,
                           (int64_t)tileset->slot_count * info->tile_width * info->tile_height);
    }
}

static void read_external(inki_tiled_reader *reader, const inki_node *source,
                          inki_tiled_tileset *tileset)
{
    inki_known *known = inki_know_file(reader, source, 's', INK_UNSET);
    if (!known) {
        return;
    }
    known->thing = known->thing ? known->thing : tileset;
    inki_document document;
    const inki_node *root = inki_open_document(reader, &document, source, "tileset");
    if (root && inki_get_text(root, "source", "")[0]) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "a tileset file cannot refer to another");
    } else if (root) {
        read_body(reader, root, tileset);
    } else if (reader->progress.status == INK_ERROR_FILE) {
        inki_defer_failure(reader, source, 0);
    }
    inki_pool_release(&document.pool);
}

inki_tiled_tileset *inki_read_tileset(inki_tiled_reader *reader, const inki_node *node,
                                      uint32_t first_gid)
{
    ink_tiled *map = reader->map;
    if (map->tileset_count == reader->tileset_room) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT,
                       "templates use too many tilesets that the map does not list");
    }
    if (reader->progress.status != INK_OK) {
        return NULL;
    }
    inki_tiled_tileset *tileset = &map->tilesets[map->tileset_count++];
    *(tileset == map->tilesets ? &map->info.tilesets : &tileset[-1].open.next) = &tileset->open;
    tileset->map = map;
    tileset->open.first_gid = first_gid;
    tileset->open.name = tileset->open.class_name = "";
    reader->tileset = tileset;
    if (inki_get_text(node, "source", "")[0]) {
        read_external(reader, inki_child(node, "source"), tileset);
    } else {
        read_body(reader, node, tileset);
    }
    reader->tileset = NULL;
    return reader->progress.status == INK_OK ? tileset : NULL;
}
