#include "pictures.h"

static ink_palette *spelling_palette(void)
{
    ink_rgba colors[128];
    for (size_t index = 0; index < 128; index++) {
        colors[index] = (ink_rgba){(uint8_t)index, 1, 1, 255};
    }
    colors['.'] = (ink_rgba){0};
    colors['#'] = (ink_rgba){255, 255, 255, 255};
    colors['+'] = (ink_rgba){192, 192, 192, 255};
    colors['-'] = (ink_rgba){64, 64, 64, 255};
    colors['k'] = (ink_rgba){0, 0, 0, 255};
    colors['r'] = (ink_rgba){255, 0, 0, 255};
    colors['g'] = (ink_rgba){0, 255, 0, 255};
    colors['G'] = (ink_rgba){0, 192, 0, 255};
    colors['b'] = (ink_rgba){0, 0, 255, 255};
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.colors = colors, .count = 128)));
    return palette;
}

ink_surface *spell(const char *rows)
{
    int32_t width = (int32_t)strcspn(rows, " ");
    ink_palette *palette = spelling_palette();
    ink_surface *surface;
    assert_ok(ink_surface_create(
        &surface, INK_SURFACE(.width = width, .height = ((int32_t)strlen(rows) + 1) / (width + 1),
                              .copy = rows, .stride = width + 1, .palette = palette)));
    ink_palette_destroy(palette);
    return surface;
}

ink_canvas *blank_canvas(int32_t width, int32_t height)
{
    ink_palette *palette = spelling_palette();
    ink_canvas *canvas;
    assert_ok(
        ink_canvas_create(&canvas, INK_CANVAS(.width = width, .height = height, .table_bits = 8,
                                              .palette = palette, .fill = INK_INDEX('.'))));
    ink_palette_destroy(palette);
    return canvas;
}

void assert_spells(ink_canvas *canvas, const char *rows)
{
    ink_error error = {0};
    ink_canvas_take_error(canvas, &error);
    assert_string_equal(error.message, "");
    const ink_surface *target = ink_canvas_target(canvas);
    char found[1024] = "";
    for (int32_t y = 0; y < ink_surface_height(target); y++) {
        size_t at = strlen(found);
        snprintf(found + at, sizeof found - at, "%s%.*s", y ? " " : "", ink_surface_width(target),
                 (const char *)ink_surface_row(target, y));
    }
    assert_string_equal(found, rows);
    ink_clear(canvas, INK_INDEX('.'));
}

static struct served_file {
    const char *name;
    memory_file file;
} served[16];

static struct served_file *find_served(const char *name)
{
    struct served_file *entry = served;
    while (entry->name && strcmp(entry->name, name) != 0) {
        entry++;
    }
    return entry;
}

void serve_picture(const char *name, ink_surface *picture)
{
    struct served_file *entry = find_served(name);
    entry->name = name;
    assert_ok(ink_surface_save(
        picture, NULL,
        INK_SAVE(.format = INK_FILE_PNG, .store = store_in_memory, .user = &entry->file)));
    ink_surface_destroy(picture);
}

bool fetch_served(void *user, const char *path, const void **data, size_t *length)
{
    (void)user;
    const struct served_file *entry = find_served(path);
    *data = entry->file.data;
    *length = entry->file.length;
    return entry->name != NULL;
}

void keep_warning(void *user, const char *message)
{
    warnings *kept = user;
    size_t at = strlen(kept->text);
    snprintf(kept->text + at, sizeof kept->text - at, "%s\n", message);
}
