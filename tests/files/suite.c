#include "suite.h"

void put(buffer *file, const void *bytes, size_t count)
{
    assert_true(count <= sizeof file->data - file->length);
    memcpy(file->data + file->length, bytes, count);
    file->length += count;
}

void put_little(buffer *file, uint32_t value, size_t count)
{
    for (; count--; value >>= 8) {
        PUT(file, (uint8_t)value);
    }
}

void put_big(buffer *file, uint32_t value, size_t count)
{
    while (count--) {
        PUT(file, (uint8_t)(value >> 8 * count));
    }
}

ink_surface *load_good(const char *fuzzer, const buffer *file)
{
    ink_surface *surface;
    ink_error error;
    if (ink_surface_load(&surface, NULL, INK_LOAD(FROM(*file), .error = &error))) {
        fail_msg("%s", error.message);
    }
    torture(fuzzer, load_as_surface, NULL,
            INK_LOAD(FROM(*file), .format = ink_file_format_named(fuzzer)));
    return surface;
}

void assert_refused(load_function *load, const char *path, const void *data, size_t length,
                    ink_status status, const char *words)
{
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_error error = {0};
    ink_status got = load(
        path, INK_LOAD(.data = data, .length = length, .allocator = &allocator, .error = &error));
    assert_mentions(error.message, words);
    assert_mentions(error.message, path);
    assert_int_equal(got, status);
    assert_int_equal(error.status, status);
    assert_int_equal(watch.live, 0);
    assert_true(watch.bytes < 1 << 20);
}

uint32_t packed(ink_rgba color)
{
    return (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 | color.a;
}

uint32_t pixel_at(const ink_surface *surface, int32_t x, int32_t y)
{
    return packed(ink_surface_color_at(surface, x, y));
}

uint32_t entry_of(const ink_surface *surface, size_t index)
{
    assert_true(index < ink_palette_count(ink_surface_palette(surface)));
    return packed(ink_palette_colors(ink_surface_palette(surface))[index]);
}

void assert_indices(const ink_surface *surface, const char *digits)
{
    assert_int_equal(ink_surface_format(surface), INK_FORMAT_INDEX8);
    buffer found = {0};
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        for (int32_t x = 0; x < ink_surface_width(surface); x++) {
            uint8_t index = ink_surface_row(surface, y)[x];
            put(&found, index < 16 ? &"0123456789abcdef"[index] : "+", 1);
        }
        put(&found, y + 1 < ink_surface_height(surface) ? " " : "", 1);
    }
    assert_string_equal((const char *)found.data, digits);
}

void assert_same_picture(const ink_surface *a, const ink_surface *b)
{
    assert_int_equal(ink_surface_width(a), ink_surface_width(b));
    assert_int_equal(ink_surface_height(a), ink_surface_height(b));
    for (int32_t y = 0; y < ink_surface_height(a); y++) {
        for (int32_t x = 0; x < ink_surface_width(a); x++) {
            if ((pixel_at(a, x, y) | pixel_at(b, x, y)) & 0xFF) {
                assert_int_equal(pixel_at(a, x, y), pixel_at(b, x, y));
            }
        }
    }
}

void assert_same_indices(const ink_surface *a, const ink_surface *b)
{
    assert_same_picture(a, b);
    assert_int_equal(ink_surface_format(a), INK_FORMAT_INDEX8);
    assert_int_equal(ink_surface_format(b), INK_FORMAT_INDEX8);
    for (int32_t y = 0; y < ink_surface_height(a); y++) {
        assert_memory_equal(ink_surface_row(a, y), ink_surface_row(b, y),
                            (size_t)ink_surface_width(a));
    }
}

ink_surface *random_surface(uint64_t seed, int32_t width, int32_t height, ink_format format,
                            size_t colors)
{
    uint32_t rgb[INK_MAX_COLORS];
    random_fill(&seed, rgb, sizeof rgb);
    ink_palette *palette = NULL;
    if (colors) {
        assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = colors)));
    }
    ink_surface *surface;
    assert_ok(ink_surface_create(&surface, INK_SURFACE(.width = width, .height = height,
                                                       .format = format, .palette = palette)));
    ink_palette_destroy(palette);
    int32_t bytes = format == INK_FORMAT_INDEX8 ? 1 : format == INK_FORMAT_GREY_ALPHA ? 2 : 4;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t at = 0; at < width * bytes; at++) {
            ink_surface_row(surface, y)[at] =
                (uint8_t)(random_next(&seed) % (colors ? colors : 256));
        }
    }
    return surface;
}

bool store_saved(void *user, const char *path, const void *data, size_t length)
{
    return store_in_memory(&((saved *)user)->file, path, data, length);
}

void note_warning(void *user, const char *message)
{
    saved *result = user;
    snprintf(result->warning, sizeof result->warning, "%s", message);
}

ink_surface *round_trip(const ink_surface *surface, const char *path, saved *result)
{
    *result = (saved){0};
    ink_status status = INK_ERROR_MEMORY;
    for (size_t call = 1; status; call++) {
        assert_int_equal(status, INK_ERROR_MEMORY);
        assert_null(result->file.data);
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        status = ink_surface_save(surface, path, INK_SAVE(INTO(*result), .allocator = &allocator));
        assert_int_equal(watch.live, 0);
    }
    ink_surface *copy;
    assert_ok(ink_surface_load(&copy, NULL, INK_LOAD(FROM(result->file))));
    keep_seed(ink_file_format_name(ink_file_format_named(path)), result->file.data,
              result->file.length);
    free(result->file.data);
    result->file = (memory_file){0};
    return copy;
}

int main(void)
{
    return test_png() | test_bmp() | test_pcx() | test_jpeg() | test_gif() | test_animation() |
           test_palettes() | test_input() | test_output();
}
