/* The files that a map refers to. Nothing can loop: a map names tilesets, templates and images, a
 * template only a tileset, a tileset only images, and an image nothing. */
#include "io/readers.h"
#include "io/tiled/reader.h"

enum { MAX_FILES = 16384, MAX_FILE_BYTES = 1 << 29 };

static size_t bucket_of(const char *path, ink_color trans)
{
    uint64_t hash = trans;
    for (; *path; path++) {
        hash = inki_scramble(hash + (uint8_t)*path);
    }
    return (size_t)(hash % INKI_KNOWN_BUCKETS);
}

static inki_known *find_or_add(inki_tiled_reader *reader, const inki_node *attribute,
                               inki_known key)
{
    inki_known **bucket = &reader->known[bucket_of(key.path, key.trans)];
    for (inki_known *known = *bucket; known; known = known->next) {
        if (known->kind == key.kind && known->trans == key.trans &&
            strcmp(known->path, key.path) == 0) {
            return known;
        }
    }
    if (++reader->file_count > MAX_FILES) {
        INKI_NODE_FAIL(attribute, INK_ERROR_LIMIT,
                       "the map refers to more files than the limit of %d", MAX_FILES);
    }
    size_t path_bytes = strlen(key.path) + 1;
    inki_known *known = inki_tiled_borrow(reader, attribute, 1, sizeof *known + path_bytes);
    if (known) {
        *known = key;
        known->path = memcpy(known + 1, key.path, path_bytes);
        known->next = *bucket;
        *bucket = known;
    }
    return known;
}

inki_known *inki_know_file(inki_tiled_reader *reader, const inki_node *attribute, char kind,
                           ink_color trans)
{
    char *path = inki_reference_path(&attribute->document->file, attribute->text);
    inki_known *known = NULL;
    if (inki_proceed(attribute->document, path ? INK_OK : INK_ERROR_MEMORY) && path) {
        known = find_or_add(reader, attribute,
                            (inki_known){.kind = kind, .trans = trans, .path = path});
    }
    inki_release(attribute->document->file.options.allocator, path);
    return known;
}

/* Puts the place that refers to a file in front of the message about it. */
static void blame(inki_tiled_reader *reader, const inki_node *attribute, ink_status status,
                  const char *what)
{
    if (status != INK_OK) {
        reader->progress.status = INK_OK;
        INKI_NODE_FAIL(attribute, status, "the %s: %s", what, reader->error.message);
    }
}

static ink_status open_file(inki_tiled_reader *reader, inki_input *input,
                            const inki_node *attribute)
{
    ink_status status =
        inki_input_open_reference(input, &attribute->document->file, attribute->text);
    reader->file_bytes += input->length;
    if (status == INK_OK && reader->file_bytes > MAX_FILE_BYTES) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT,
                           "with it, the map's files pass the limit of 512 MiB");
    }
    return status;
}

const inki_node *inki_open_document(inki_tiled_reader *reader, inki_document *document,
                                    const inki_node *attribute, const char *kind)
{
    *document = (inki_document){0};
    inki_input input;
    ink_status status = open_file(reader, &input, attribute);
    const inki_node *root = status ? NULL : inki_read_tiled_document(reader, document, &input);
    inki_input_close(&input);
    if (root && root->name[0] && !inki_is_named(root, kind)) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "this is a %.40s, not a %s", root->name, kind);
    }
    blame(reader, attribute, status ? status : reader->progress.status, kind);
    return reader->progress.status == INK_OK ? root : NULL;
}

bool inki_charge_pixels(inki_tiled_reader *reader, const inki_node *node, int64_t pixels)
{
    reader->pixel_count += (uint64_t)pixels;
    if (reader->pixel_count > (uint64_t)reader->map->max_pixels) {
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

static ink_surface *decode(inki_tiled_reader *reader, const inki_node *node, inki_input *input,
                           ink_color trans)
{
    inki_tiled_image *image = inki_tiled_keep(reader, node, 1, sizeof *image);
    if (!image) {
        return NULL;
    }
    *reader->image_end = image;
    reader->image_end = &image->next;
    /* What is left of the map's limit, so that too much is refused before it is decoded. */
    input->options.max_pixels = (size_t)((uint64_t)reader->map->max_pixels - reader->pixel_count);
    input->options.max_pixels += input->options.max_pixels == 0;
    bool picture = inki_is_plain_picture(input->format) || input->format == INK_FILE_ASEPRITE;
    blame(reader, node,
          picture ? inki_read_surface(&image->surface, input)
                  : inki_wrong_format(input, "a picture"),
          "image");
    if (reader->progress.status != INK_OK) {
        return NULL;
    }
    if (trans) {
        make_transparent(image->surface, trans);
    }
    inki_charge_pixels(reader, node,
                       (int64_t)ink_surface_width(image->surface) *
                           ink_surface_height(image->surface));
    return image->surface;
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
        image = decode(reader, data, &input, trans);
    }
    inki_pool_release(&bytes);
    return image;
}

static ink_surface *read_linked(inki_tiled_reader *reader, const inki_node *source, ink_color trans,
                                bool may_be_missing)
{
    inki_known *known = inki_know_file(reader, source, 'i', trans);
    if (!known || known->thing) {
        return known ? known->thing : NULL;
    }
    inki_input input;
    ink_status status = open_file(reader, &input, source);
    if (status == INK_ERROR_FILE && may_be_missing) {
        inki_node_warn(source, "an image layer is left out: %s", reader->error.message);
    } else if (status != INK_OK) {
        blame(reader, source, status, "tileset image");
    } else {
        known->thing = decode(reader, source, &input, trans);
    }
    inki_input_close(&input);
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
        return read_linked(reader, source, trans, inki_is_named(owner, "imagelayer"));
    }
    const inki_node *data = inki_child(inki_child(image, "data"), "data");
    return data && data->text ? read_embedded(reader, data, trans) : NULL;
}
