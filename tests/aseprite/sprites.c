#include "sprites.h"

#include <zlib.h>

static void store(writer *file, size_t at, size_t value, size_t bytes)
{
    assert_true(at + bytes <= sizeof file->data);
    for (size_t n = 0; n < bytes; n++) {
        file->data[at + n] = (uint8_t)(n < 4 ? value >> 8 * n : 0);
    }
}

static void count_one_more(writer *file, size_t at)
{
    store(file, at, file->data[at] + file->data[at + 1] * 256U + 1, 2);
}

void put(writer *file, uint32_t value, size_t bytes)
{
    store(file, file->length, value, bytes);
    file->length += bytes;
    store(file, 0, file->length, 4);
    store(file, file->frame, file->length - file->frame, 4);
    store(file, file->chunk, file->length - file->chunk, 4);
}

static void put_bytes(writer *file, const void *bytes, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        put(file, ((const uint8_t *)bytes)[n], 1);
    }
}

void put_text(writer *file, const char *text)
{
    put(file, (uint32_t)strlen(text), 2);
    put_bytes(file, text, strlen(text));
}

static void put_packed(writer *file, const void *bytes, size_t count, size_t length_bytes)
{
    uint8_t packed[8192];
    uLongf length = sizeof packed;
    assert_int_equal(compress(packed, &length, bytes, (uLong)count), Z_OK);
    put(file, (uint32_t)length, length_bytes);
    put_bytes(file, packed, length);
}

static uint32_t or_else(uint32_t value, uint32_t otherwise)
{
    return value ? value : otherwise;
}

void start_sprite(writer *file, header facts)
{
    file->length = file->frame = file->chunk = 0;
    file->pixel_bytes = or_else(facts.bits, 32) / 8;
    put(file, 0, 4);
    put(file, 0xA5E0, 4);
    put(file, or_else(facts.width, 1), 2);
    put(file, or_else(facts.height, 1), 2);
    put(file, or_else(facts.bits, 32), 2);
    put(file, facts.groups_blend ? 3 : 1, 4);
    put(file, 70, 10);
    put(file, facts.transparent, 4);
    put(file, 4, 96);
    start_frame(file, 100);
}

void start_frame(writer *file, uint32_t milliseconds)
{
    count_one_more(file, 6);
    file->frame = file->chunk = file->length;
    put(file, 0, 4);
    put(file, 0xF1FA, 4);
    put(file, milliseconds, 8);
}

void start_chunk(writer *file, uint32_t type)
{
    count_one_more(file, file->frame + 6);
    file->chunk = file->length;
    put(file, 0, 4);
    put(file, type, 2);
}

void add_layer(writer *file, layer facts)
{
    start_chunk(file, 0x2004);
    put(file, facts.flags ^ HIDDEN, 2);
    put(file, facts.type, 2);
    put(file, facts.level, 6);
    put(file, facts.mode, 2);
    put(file, 255 - facts.fade, 4);
    put_text(file, facts.name ? facts.name : "");
    put(file, 0, facts.type == TILEMAP ? 4 : 0);
}

void add_cel(writer *file, cel facts)
{
    start_chunk(file, 0x2005);
    put(file, facts.layer, 2);
    put(file, (uint32_t)facts.x, 2);
    put(file, (uint32_t)facts.y, 2);
    put(file, 255 - facts.fade, 1);
    put(file, facts.tiles ? 3 : !facts.pixels ? 1 : facts.raw ? 0 : 2, 2);
    put(file, (uint32_t)facts.z & 0xFFFF, 7);
    if (!facts.pixels && !facts.tiles) {
        put(file, facts.link, 2);
        return;
    }
    size_t count = (size_t)or_else(facts.width, 1) * or_else(facts.height, 1);
    put(file, or_else(facts.width, 1), 2);
    put(file, or_else(facts.height, 1), 2);
    if (facts.tiles) {
        put(file, 8, 2);
        put(file, 0x1F, 4);
        put(file, 0x80, 4);
        put(file, 0x40, 4);
        put(file, 0x20, 14);
        put_packed(file, facts.tiles, count, 0);
    } else if (facts.raw) {
        put_bytes(file, facts.pixels, count * file->pixel_bytes);
    } else {
        put_packed(file, facts.pixels, count * file->pixel_bytes, 0);
    }
}

void add_palette(writer *file, const ink_rgba *colors, uint32_t first, uint32_t count)
{
    start_chunk(file, 0x2019);
    put(file, first + count, 4);
    put(file, first, 4);
    put(file, first + count - 1, 12);
    for (uint32_t n = 0; n < count; n++) {
        put(file, n == 1, 2);
        put_bytes(file, &colors[n], 4);
        if (n == 1) {
            put_text(file, "named");
        }
    }
}

void add_tileset(writer *file, uint32_t side, uint32_t count, const void *pixels)
{
    start_chunk(file, 0x2023);
    put(file, 0, 4);
    put(file, pixels ? 6 : 5, 4);
    put(file, count, 4);
    put(file, side, 2);
    put(file, side, 18);
    put_text(file, "tiles");
    if (pixels) {
        put_packed(file, pixels, (size_t)side * side * count * file->pixel_bytes, 4);
    } else {
        put(file, 0, 8);
    }
}

ink_status load_as_sprite(const char *path, const ink_load_options *options)
{
    ink_aseprite *sprite;
    ink_status status = ink_aseprite_load(&sprite, path, options);
    assert_true(!status == (sprite != NULL));
    ink_aseprite_destroy(sprite);
    return status;
}

ink_aseprite *load_tortured(const writer *file)
{
    ink_error error;
    const ink_load_options *options =
        INK_LOAD(.data = file->data, .length = file->length, .error = &error);
    ink_aseprite *sprite;
    if (ink_aseprite_load(&sprite, "hero.ase", options)) {
        fail_msg("%s", error.message);
    }
    torture("aseprite", load_as_sprite, "hero.ase", options);
    return sprite;
}

void assert_pixel(const ink_surface *picture, int32_t x, int32_t y, uint32_t rrggbbaa)
{
    ink_rgba got = ink_surface_color_at(picture, x, y);
    assert_int_equal((uint32_t)got.r << 24 | (uint32_t)got.g << 16 | (uint32_t)got.b << 8 | got.a,
                     rrggbbaa);
}
