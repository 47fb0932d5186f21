/* Tiled maps, in XML and JSON. The input is a map, then a zero and the file that every tileset's
 * name leads to, then a zero and the same for templates. Every ".bmp" is one small sheet. */
#include "fuzz.h"

enum { SHEET_SIDE = 8, SHEET_START = 14 + 12 + 256 * 3 };

typedef struct files {
    const uint8_t *data[3];
    size_t length[3];
    uint8_t sheet[SHEET_START + SHEET_SIDE * SHEET_SIDE];
} files;

/* An OS/2 bitmap whose colours depend on its name, so that palettes have to be merged. */
static void make_sheet(uint8_t *sheet, size_t length, uint8_t seed)
{
    static const uint8_t header[] = {'B',
                                     'M',
                                     0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     SHEET_START & 255,
                                     SHEET_START >> 8,
                                     0,
                                     0,
                                     12,
                                     0,
                                     0,
                                     0,
                                     SHEET_SIDE,
                                     0,
                                     SHEET_SIDE,
                                     0,
                                     1,
                                     0,
                                     8,
                                     0};
    for (size_t at = 0; at < length; at++) {
        sheet[at] = (uint8_t)(at * seed);
    }
    memcpy(sheet, header, sizeof header);
}

static bool fetch(void *user, const char *path, const void **data, size_t *length)
{
    files *given = user;
    if (strstr(path, ".bmp")) {
        make_sheet(given->sheet, sizeof given->sheet, (uint8_t)path[0]);
        *data = given->sheet;
        *length = sizeof given->sheet;
        return true;
    }
    size_t part = strstr(path, ".ts") ? 1 : 2;
    *data = given->data[part];
    *length = given->length[part];
    return *length > 0;
}

static void walk(const ink_tiled_properties *properties)
{
    const ink_tiled_property *property = NULL;
    while ((property = ink_tiled_next_property(properties, property))) {
        if (ink_tiled_find_property(properties, property->name) != property) {
            abort();
        }
        walk(property->members);
    }
}

static void use(ink_tiled *map)
{
    const ink_tiled_info *info = ink_tiled_describe(map);
    walk(info->properties);
    for (const ink_tiled_layer *layer = info->layers; layer; layer = layer->next) {
        walk(layer->objects ? layer->objects->properties : layer->properties);
        ink_tiled_touch(layer, (ink_rect){-2, 1, 9, 9}, "solid", NULL);
        ink_tiled_move_object(map, layer->objects, 3.5, -2);
        ink_tiled_set_tile(map, layer, 1, 1, ink_tiled_find_tile(map, 2), INK_ROTATE_90);
    }
    ink_error error = {0};
    ink_surface *picture;
    fuzz_loaded(ink_tiled_render(&picture, map, INK_TILED_VIEW(.error = &error)), &error);
    ink_surface_destroy(picture);

    ink_canvas *canvas;
    if (ink_canvas_create(&canvas,
                          INK_CANVAS(.width = 16, .height = 16, .format = INK_FORMAT_RGBA32))) {
        abort();
    }
    ink_draw_tiled(canvas, map, -3, 2, INK_TILED_VIEW(.time = 250, .background = true));
    ink_draw_tiled(canvas, map, INT32_MIN, INT32_MAX, NULL);
    ink_status status = ink_canvas_take_error(canvas, NULL);
    if (status != INK_OK && status != INK_ERROR_LIMIT) {
        abort();
    }
    const ink_effects *waves =
        INK_EFFECTS(.column_scroll = (int32_t[]){0, 3, -2}, .column_count = 3);
    ink_draw_tiled(
        canvas, map, 1, 1,
        INK_TILED_VIEW(.paint = INK_PAINT(.wrap_x = true, .angle = 30, .effects = waves)));
    ink_canvas_destroy(canvas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    files given = {0};
    for (size_t part = 0, at = 0; part < 3 && at < length; part++) {
        const uint8_t *end = part < 2 ? memchr(data + at, 0, length - at) : NULL;
        given.data[part] = data + at;
        given.length[part] = end ? (size_t)(end - data) - at : length - at;
        at += given.length[part] + 1;
    }
    ink_error error;
    ink_load_options options = fuzz_options(data, given.length[0], INK_FILE_TMX, &error);
    options.fetch = fetch;
    options.user = &given;
    ink_tiled *map;
    if (fuzz_loaded(ink_tiled_load(&map, "fuzz", &options), &error)) {
        use(map);
    }
    ink_tiled_destroy(map);
    return 0;
}
