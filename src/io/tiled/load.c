/* Loading a Tiled map or world, and the maps inside it. */
#include "io/readers.h"
#include "io/tiled/reader.h"

static void read_root(inki_tiled_reader *reader, const inki_node *root)
{
    bool lists_maps = !root->name[0] && (inki_child(root, "maps") || inki_child(root, "patterns"));
    if (!reader->outer && (lists_maps || inki_is_named(root, "world"))) {
        inki_read_world(reader, root);
    } else {
        inki_read_map(reader, root);
    }
    if (reader->progress.status == INK_OK) {
        inki_proceed(root->document, inki_tiled_merge_palettes(reader->map));
    }
}

/* What one picture of the map may cost follows the size of its files, so a few lines stay cheap. */
static void set_picture_limits(ink_tiled *map, uint64_t file_bytes)
{
    enum { FREE_PIXELS = 64 << 20, PIXELS_PER_BYTE = 16384 };
    int64_t budget = FREE_PIXELS + PIXELS_PER_BYTE * (int64_t)file_bytes;
    map->max_picture = INKI_MIN(budget, map->max_pixels);
    map->max_painted = INKI_MIN(2 * budget, 16 * map->max_pixels);
}

/* NULL after a failure. */
static ink_tiled *read_file(inki_tiled_reader *reader, const inki_input *given)
{
    /* The reader needs the messages itself: one about a missing image may become a warning. */
    inki_input input = *given;
    input.options.error = &reader->error;
    if (input.format && input.format != INK_FILE_TMX && input.format != INK_FILE_TMJ) {
        reader->progress.status = inki_wrong_format(&input, "a Tiled map");
        return NULL;
    }
    inki_pool pool = reader->scratch = (inki_pool){inki_allocator(input.options.allocator), NULL};
    ink_tiled *map = reader->map = inki_pool_take(&pool, 1, sizeof *map);
    if (!map) {
        reader->progress.status = INKI_NO_MEMORY(&input);
        return NULL;
    }
    map->pool = pool;
    size_t most = reader->outer ? (size_t)reader->outer->map->max_pixels : input.options.max_pixels;
    map->max_pixels = most && most < INK_MAX_PIXELS ? (int64_t)most : INK_MAX_PIXELS;
    reader->image_end = &map->images;
    reader->path = input.path;

    inki_document document;
    const inki_node *root = inki_read_tiled_document(reader, &document, &input);
    if (root) {
        read_root(reader, root);
    }
    inki_pool_release(&document.pool);
    inki_pool_release(&reader->scratch);
    if (reader->progress.status != INK_OK) {
        ink_tiled_destroy(map);
        return NULL;
    }
    set_picture_limits(map, input.length + reader->totals.file_bytes);
    return map;
}

ink_tiled *inki_read_inner_map(inki_tiled_reader *outer, const inki_input *input, bool is_room)
{
    inki_tiled_reader reader = {
        .outer = outer, .is_room = is_room, .progress = outer->progress, .totals = outer->totals};
    ink_tiled *map = read_file(&reader, input);
    outer->progress = reader.progress;
    outer->totals = reader.totals;
    outer->error = reader.error;
    return map;
}

static ink_status load(ink_tiled **map, const inki_input *input)
{
    inki_tiled_reader reader = {0};
    *map = read_file(&reader, input);
    return *map ? INK_OK
                : INKI_FAIL(input->options.error, reader.progress.status, "%s",
                            reader.error.message);
}

ink_status ink_tiled_load(ink_tiled **map, const char *path, const ink_load_options *options)
{
    if (!map) {
        return INK_ERROR_ARGUMENT;
    }
    *map = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : load(map, &input);
    inki_input_close(&input);
    return status;
}

ink_status inki_tiled_surface(ink_surface **surface, const inki_input *input)
{
    ink_tiled *map = NULL;
    ink_status status = inki_input_check_frame(input, 1);
    status = status ? status : load(&map, input);
    if (status == INK_OK) {
        status = inki_input_blame(
            input, ink_tiled_render(surface, map, INK_TILED_VIEW(.error = input->options.error)));
    }
    ink_tiled_destroy(map);
    return status;
}
