/* The files that a map refers to. A map names tilesets, templates and images, a template only a
 * tileset, and a tileset only images, so nothing can loop but an image that is itself a map. */
#include "io/readers.h"
#include "io/tiled/reader.h"

enum { MAX_FILES = 16384, MAX_FILE_BYTES = 1 << 29, MAX_INNER_MAPS = 4 };

static size_t bucket_of(const char *path, ink_color trans)
{
    uint64_t hash = trans;
    for (; *path; path++) {
        hash = inki_scramble(hash + (uint8_t)*path);
    }
    return (size_t)(hash % INKI_KNOWN_BUCKETS);
}

/* `table` is the reader, or that of its world. */
static inki_known *find_or_add(inki_tiled_reader *reader, inki_tiled_reader *table,
                               const inki_node *attribute, inki_known key)
{
    inki_known **bucket = &table->known[bucket_of(key.path, key.trans)];
    for (inki_known *known = *bucket; known; known = known->next) {
        if (known->kind == key.kind && known->trans == key.trans &&
            strcmp(known->path, key.path) == 0) {
            return known;
        }
    }
    if (++table->file_count > MAX_FILES || ++reader->totals.files > 16 * MAX_FILES) {
        INKI_NODE_FAIL(attribute, INK_ERROR_LIMIT,
                       "the map refers to more files than the limit of %d", MAX_FILES);
    }
    size_t path_bytes = strlen(key.path) + 1;
    inki_known *known = inki_tiled_borrow(table, attribute, 1, sizeof *known + path_bytes);
    if (known) {
        *known = key;
        known->path = memcpy(known + 1, key.path, path_bytes);
        known->next = *bucket;
        *bucket = known;
    }
    return reader->progress.status == INK_OK ? known : NULL;
}

inki_known *inki_know_file(inki_tiled_reader *reader, const inki_node *attribute, char kind,
                           ink_color trans)
{
    char *path = inki_reference_path(&attribute->document->file, attribute->text);
    inki_known *known = NULL;
    if (inki_proceed(attribute->document, path ? INK_OK : INK_ERROR_MEMORY) && path) {
        known = find_or_add(reader, reader, attribute,
                            (inki_known){.kind = kind, .trans = trans, .path = path});
    }
    inki_release(attribute->document->file.options.allocator, path);
    return known;
}

void inki_blame(inki_tiled_reader *reader, const inki_node *attribute, const char *what)
{
    ink_status status = reader->progress.status;
    if (status != INK_OK) {
        reader->progress.status = INK_OK;
        reader->cause = reader->error;
        INKI_NODE_FAIL(attribute, status, "the %s: %s", what, reader->cause.message);
    }
}

bool inki_open_linked(inki_tiled_reader *reader, inki_input *input, const inki_node *attribute,
                      const char *what)
{
    ink_status status =
        inki_input_open_reference(input, &attribute->document->file, attribute->text);
    reader->totals.file_bytes += input->length;
    if (status == INK_OK && reader->totals.file_bytes > MAX_FILE_BYTES) {
        status = INKI_REFUSE(input, INK_ERROR_LIMIT,
                             "with it, the map's files pass the limit of 512 MiB");
    }
    reader->progress.status = status;
    inki_blame(reader, attribute, what);
    return status == INK_OK;
}

const inki_node *inki_open_document(inki_tiled_reader *reader, inki_document *document,
                                    const inki_node *attribute, const char *kind)
{
    *document = (inki_document){0};
    const inki_node *root = NULL;
    inki_input input;
    if (inki_open_linked(reader, &input, attribute, kind)) {
        root = inki_read_tiled_document(reader, document, &input);
        if (root && root->name[0] && !inki_is_named(root, kind)) {
            INKI_NODE_FAIL(root, INK_ERROR_DATA, "this is a %.40s, not a %s", root->name, kind);
        }
        inki_blame(reader, attribute, kind);
    }
    inki_input_close(&input);
    return reader->progress.status == INK_OK ? root : NULL;
}

/* Forgets a failure that the editor would also get past, and says whether it was one. */
static bool forgive(inki_tiled_reader *reader)
{
    ink_status status = reader->progress.status;
    if (status == INK_OK || status == INK_ERROR_MEMORY || status == INK_ERROR_LIMIT) {
        return false;
    }
    reader->progress.status = INK_OK;
    return true;
}

void inki_defer_failure(inki_tiled_reader *reader, const inki_node *node, uint32_t id)
{
    if (!forgive(reader)) {
        return;
    }
    inki_node_warn(node, "tiles are missing: %s", reader->cause.message);
    size_t bytes = strlen(reader->error.message) + 1;
    inki_loss *loss = inki_tiled_borrow(reader, node, 1, sizeof *loss + bytes);
    if (loss) {
        *loss = (inki_loss){reader->losses, reader->tileset, id, reader->error.status};
        memcpy(loss->message, reader->error.message, bytes);
        reader->losses = loss;
        reader->tileset->incomplete = true;
    }
}

void inki_refuse_lost_tile(inki_tiled_reader *reader, const inki_tiled_tileset *tileset,
                           uint32_t id)
{
    const inki_loss *cause = NULL;
    bool suspect = tileset && tileset->incomplete && reader->progress.status == INK_OK;
    for (const inki_loss *loss = suspect ? reader->losses : NULL; loss; loss = loss->next) {
        cause = loss->tileset == tileset && (!cause || loss->id == id) ? loss : cause;
    }
    if (cause) {
        reader->progress.status = INKI_FAIL(&reader->error, cause->status, "%s", cause->message);
    }
}

const ink_tiled_tile *inki_use_tile(inki_tiled_reader *reader, uint32_t gid)
{
    gid &= INKI_GID_BITS;
    const ink_tiled_tile *tile = ink_tiled_find_tile(reader->map, gid);
    const inki_tiled_tileset *tileset = tile ? NULL : inki_tiled_tileset_of_gid(reader->map, gid);
    inki_refuse_lost_tile(reader, tileset, tileset ? gid - tileset->open.first_gid : 0);
    return tile;
}

bool inki_charge_pixels(inki_tiled_reader *reader, const inki_node *node, int64_t pixels)
{
    reader->totals.pixels += (uint64_t)pixels;
    if (reader->totals.pixels > (uint64_t)reader->map->max_pixels) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT,
                       "the map's images and tiles hold more pixels than the limit of %lld",
                       (long long)reader->map->max_pixels);
    }
    return reader->progress.status == INK_OK;
}

/* An indexed image keeps its indices: the entries of that colour become transparent. */
static void make_transparent(ink_surface *image, ink_color trans)
{
    uint32_t rgb = INK_COLOR_VALUE(trans);
    ink_format format = ink_surface_format(image);
    ink_palette *palette = ink_surface_palette(image);
    if (format == INK_FORMAT_INDEX8) {
        for (size_t index = 0; index < ink_palette_count(palette); index++) {
            ink_rgba color = ink_palette_colors(palette)[index];
            color.a = inki_rgb_of(color) == rgb ? 0 : color.a;
            ink_palette_set(palette, index, &color, 1);
        }
        return;
    }
    int32_t bytes = inki_pixel_bytes(format);
    for (int32_t y = 0; y < ink_surface_height(image); y++) {
        uint8_t *pixel = ink_surface_row(image, y);
        for (int32_t x = ink_surface_width(image); x > 0; x--, pixel += bytes) {
            if (inki_rgb_of(inki_load_pixel(pixel, format)) == rgb) {
                pixel[bytes - 1] = 0;
            }
        }
    }
}

static void list_image(inki_tiled_reader *reader, inki_tiled_image *image)
{
    *reader->image_end = image;
    reader->image_end = &image->next;
}

/* Tiled takes a map as an image, to make large tiles out of small ones. */
static ink_status draw_inner_map(inki_tiled_reader *reader, ink_surface **image,
                                 const inki_input *input)
{
    int depth = 0;
    for (const inki_tiled_reader *at = reader; at; at = at->outer) {
        if (strcmp(at->path, input->path) == 0) {
            return INKI_BAD(input, "a map cannot be its own image");
        }
        if (++depth > MAX_INNER_MAPS) {
            return INKI_REFUSE(input, INK_ERROR_LIMIT,
                               "maps are used as images deeper than the limit of %d",
                               MAX_INNER_MAPS);
        }
    }
    ink_tiled *map = inki_read_inner_map(reader, input, false);
    if (!map) {
        return reader->progress.status;
    }
    ink_status status =
        ink_tiled_render(image, map, INK_TILED_VIEW(.background = true, .error = &reader->error));
    ink_tiled_destroy(map);
    return inki_input_blame(input, status);
}

static ink_status read_picture(inki_tiled_reader *reader, ink_surface **image, inki_input *input)
{
    /* What is left of the map's limit, so that too much is refused before it is decoded. */
    input->options.max_pixels = (size_t)((uint64_t)reader->map->max_pixels - reader->totals.pixels);
    input->options.max_pixels += input->options.max_pixels == 0;
    input->as_stored = true;
    if (input->format == INK_FILE_TMX || input->format == INK_FILE_TMJ) {
        return draw_inner_map(reader, image, input);
    }
    bool picture = inki_is_plain_picture(input->format) || input->format == INK_FILE_ASEPRITE;
    return picture ? inki_read_surface(image, input) : inki_wrong_format(input, "a picture");
}

/* The rooms of a world share their images, so those are the world's. */
static ink_surface *decode(inki_tiled_reader *reader, const inki_node *node, inki_input *input,
                           ink_color trans)
{
    inki_tiled_reader *owner = reader->is_room ? reader->outer : reader;
    inki_tiled_image *image = inki_pool_take(&owner->map->pool, 1, sizeof *image);
    if (!inki_proceed(node->document, image ? INK_OK : INK_ERROR_MEMORY) || !image) {
        return NULL;
    }
    reader->progress.status = read_picture(reader, &image->surface, input);
    if (reader->progress.status != INK_OK) {
        inki_blame(reader, node, "image");
        ink_surface_destroy(image->surface);
        return NULL;
    }
    list_image(owner, image);
    if (trans) {
        make_transparent(image->surface, trans);
    }
    inki_charge_pixels(reader, node,
                       (int64_t)ink_surface_width(image->surface) *
                           ink_surface_height(image->surface));
    return image->surface;
}

/* A room lists the world's image too, for its own palette. */
static ink_surface *borrow_image(inki_tiled_reader *reader, const inki_node *node,
                                 ink_surface *surface)
{
    inki_tiled_image *image =
        reader->is_room && surface ? inki_tiled_keep(reader, node, 1, sizeof *image) : NULL;
    if (image) {
        *image = (inki_tiled_image){.surface = surface, .borrowed = true};
        list_image(reader, image);
    }
    return surface;
}

static ink_surface *read_embedded(inki_tiled_reader *reader, const inki_node *data, ink_color trans)
{
    inki_pool bytes = {reader->scratch.allocator, NULL};
    inki_input input = {.path = "its data", .options = data->document->file.options};
    input.options.frame = 0;
    input.data = inki_read_base64(&bytes, data, &input.length);
    ink_surface *image = NULL;
    if (input.data) {
        input.format = inki_detect_format("", input.data, input.length);
        image = borrow_image(reader, data, decode(reader, data, &input, trans));
    }
    inki_pool_release(&bytes);
    return image;
}

static ink_surface *read_linked(inki_tiled_reader *reader, const inki_node *owner,
                                const inki_node *source, ink_color trans)
{
    uint32_t id = inki_is_named(owner, "tile") ? inki_get_id(owner, "id") : 0;
    inki_known *known = inki_know_file(reader, source, 'i', trans);
    if (!known || known->thing) {
        return known ? known->thing : NULL;
    }
    inki_known *shared =
        reader->is_room ? find_or_add(reader, reader->outer, source, *known) : known;
    if (shared && !shared->thing) {
        inki_input input;
        if (inki_open_linked(reader, &input, source, reader->tileset ? "tileset image" : "image")) {
            shared->thing = decode(reader, source, &input, trans);
        }
        inki_input_close(&input);
    }
    known->thing = borrow_image(reader, source, shared ? shared->thing : NULL);
    if (reader->tileset) {
        inki_defer_failure(reader, source, id);
    } else if (forgive(reader)) {
        inki_node_warn(source, "an image layer is left out: %s", reader->cause.message);
    }
    return known->thing;
}

ink_surface *inki_read_image(inki_tiled_reader *reader, const inki_node *owner)
{
    /* XML has an <image> with attributes. JSON has the path, and the colour beside it. */
    const inki_node *image = inki_child(owner, "image");
    bool json = image && image->text;
    const inki_node *source = json ? image : inki_child(image, "source");
    ink_color trans =
        inki_get_color(json ? owner : image, json ? "transparentcolor" : "trans", NULL);
    if (source && source->text && source->text[0]) {
        return read_linked(reader, owner, source, trans);
    }
    const inki_node *data = inki_child(inki_child(image, "data"), "data");
    return data && data->text ? read_embedded(reader, data, trans) : NULL;
}
