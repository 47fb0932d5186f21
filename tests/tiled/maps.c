#include "maps.h"

ink_rgba sheet_color(char letter, int index)
{
    return (ink_rgba){(uint8_t)letter, (uint8_t)index, (uint8_t)(index * 4), 255};
}

memory_file make_sheet(char letter)
{
    ink_rgba colors[256];
    uint8_t indices[64];
    for (int index = 0; index < 256; index++) {
        colors[index] = sheet_color(letter, index);
        indices[index % 64] = (uint8_t)(index % 64);
    }
    ink_palette *palette;
    ink_surface *sheet;
    assert_ok(ink_palette_create(&palette,
                                 INK_PALETTE(.colors = colors, .count = letter == 'f' ? 256 : 64)));
    assert_ok(ink_surface_create(
        &sheet,
        letter == 'r'
            ? INK_SURFACE(.width = 8, .height = 8, .format = INK_FORMAT_RGBA32, .pixels = colors)
            : INK_SURFACE(.width = 8, .height = 8, .pixels = indices, .palette = palette)));
    memory_file file = {0};
    assert_ok(
        ink_surface_save(sheet, "sheet.bmp", INK_SAVE(.store = store_in_memory, .user = &file)));
    ink_surface_destroy(sheet);
    ink_palette_destroy(palette);
    return file;
}

static bool fetch(void *user, const char *path, const void **data, size_t *length)
{
    project *files = user;
    files->fetches++;
    snprintf(files->last_path, sizeof files->last_path, "%s", path);
    if (strstr(path, ".png")) {
        *data = files->png.data;
        *length = files->png.length;
        return *data;
    }
    if (strstr(path, ".bmp")) {
        const char *slash = strrchr(path, '/');
        memory_file sheet = make_sheet(*(slash ? slash + 1 : path));
        assert_true(sheet.length <= sizeof files->picture);
        *data = memcpy(files->picture, sheet.data, sheet.length);
        *length = sheet.length;
        free(sheet.data);
        return true;
    }
    const char *found = strstr(path, ".ts")   ? files->tileset
                        : strstr(path, ".tm") ? files->map
                                              : NULL;
    found = strstr(path, "inner") ? files->inner : found;
    *data = found = strstr(path, ".tx") || strstr(path, ".tj") ? files->template : found;
    *length = found ? strlen(found) : 0;
    return found;
}

static void warn(void *user, const char *message)
{
    project *files = user;
    files->warnings++;
    snprintf(files->warning, sizeof files->warning, "%s", message);
}

ink_load_options options_for(project *files)
{
    return *INK_LOAD(.data = files->map, .length = strlen(files->map), .fetch = fetch, .warn = warn,
                     .user = files);
}

ink_tiled *load_project(project *files)
{
    ink_error error;
    ink_load_options options = options_for(files);
    options.error = &error;
    ink_tiled *map;
    if (ink_tiled_load(&map, "maps/room.tmx", &options)) {
        fail_msg("%s", error.message);
    }
    return map;
}

ink_tiled *load_map(const char *map)
{
    return load_project(&(project){.map = map});
}

static void keep_project(const project *files)
{
    if (strlen(files->map) < 4096) {
        text whole = {0};
        append(&whole, "%s%c%s%c%s", files->map, 0, files->tileset ? files->tileset : "", 0,
               files->template ? files->template : "");
        keep_seed("tiled", whole.at, whole.length);
        free(whole.at);
    }
}

static void truncate_part(project *files, const char **part)
{
    const char *whole = *part;
    for (size_t length = 0; whole && length < strlen(whole); length++) {
        text cut = {0};
        append(&cut, "%.*s", (int)length, whole);
        *part = cut.at;
        assert_int_equal(
            load_watched(load_as_surface, "room.tmx", options_for(files), &(memory_watch){0}),
            INK_ERROR_DATA);
        free(cut.at);
    }
    *part = whole;
}

void torture_project(project *files)
{
    keep_project(files);
    ink_load_options options = options_for(files);
    fail_each_allocation(load_as_surface, "room.tmx", &options);
    truncate_at_every_length(load_as_surface, "room.tmx", &options);
    truncate_part(files, &files->tileset);
    truncate_part(files, &files->template);
}

void assert_refused(project files, ink_status status, const char *words)
{
    keep_project(&files);
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_error error = {0};
    ink_load_options options = options_for(&files);
    options.allocator = &allocator;
    options.error = &error;
    ink_status got = load_as_surface("maps/room.tmx", &options);
    assert_mentions(error.message, words);
    assert_int_equal(got, status);
    assert_int_equal(watch.live, 0);
    assert_true(watch.bytes < (16 << 20) + 16 * strlen(files.map));
}

ink_canvas *make_canvas(int32_t width, int32_t height, const ink_allocator *allocator)
{
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas,
                                INK_CANVAS(.width = width, .height = height,
                                           .format = INK_FORMAT_RGBA32, .allocator = allocator)));
    return canvas;
}

ink_rgba pixel(const ink_canvas *canvas, int32_t x, int32_t y)
{
    return ink_surface_color_at(ink_canvas_target(canvas), x, y);
}

void assert_same_canvases(ink_canvas *got, ink_canvas *want)
{
    ink_error error;
    if (ink_canvas_take_error(got, &error) || ink_canvas_take_error(want, &error)) {
        fail_msg("%s", error.message);
    }
    for (int32_t y = 0; y < ink_surface_height(ink_canvas_target(got)); y++) {
        for (int32_t x = 0; x < ink_surface_width(ink_canvas_target(got)); x++) {
            uint32_t colors[] = {color_number(pixel(got, x, y)), color_number(pixel(want, x, y))};
            if (colors[0] != colors[1]) {
                fail_msg("%d, %d is %08x, not %08x", x, y, colors[0], colors[1]);
            }
        }
    }
    ink_canvas_destroy(got);
    ink_canvas_destroy(want);
}

void append(text *to, const char *format, ...)
{
    char piece[8192];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it is started just above */
    size_t length = (size_t)vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    assert_true(length < sizeof piece);
    if (to->length + length >= to->room) {
        to->room = (to->length + length) * 2 + 1;
        char *larger = realloc(to->at, to->room);
        assert_non_null(larger);
        to->at = larger;
    }
    memcpy(to->at + to->length, piece, length + 1);
    to->length += length;
}

void append_base64(text *to, const uint8_t *bytes, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t bits = 0;
        for (size_t n = 0; n < 3; n++) {
            bits = bits << 8 | (at + n < length ? bytes[at + n] : 0);
        }
        for (size_t n = 0; n < 4; n++) {
            append(to, "%c", at + n <= length ? digits[bits >> (18 - 6 * n) & 63] : '=');
        }
    }
}
