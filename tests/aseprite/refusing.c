/* Aseprite files that are wrong, too large, or built to do harm. */
#include "sprites.h"

static void assert_refused(const writer *file, ink_status status, const char *words)
{
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_error error = {0};
    if (file->length < 4096) {
        keep_seed("aseprite", file->data, file->length);
    }
    ink_status got = load_as_sprite("hero.ase", INK_LOAD(.data = file->data, .length = file->length,
                                                         .allocator = &allocator, .error = &error));
    assert_mentions(error.message, words);
    assert_int_equal(got, status);
    assert_int_equal(watch.live, 0);
    assert_true(watch.bytes < 4 << 20);
}

static void start_with_layer(writer *file, uint32_t type)
{
    start_sprite(file, (header){0});
    add_layer(file, (layer){.name = "body", .type = type});
}

static void damage_is_placed_and_named(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){.bits = 24});
    assert_refused(&file, INK_ERROR_DATA, "hero.ase: byte 12: a pixel has 24 bits");
    memcpy(file.data, "ASEF\0\1", 6);
    assert_refused(&file, INK_ERROR_DATA, "Adobe swatches");

    start_with_layer(&file, IMAGE);
    add_cel(&file, (cel){.pixels = "rgba"});
    file.data[file.length - 1] ^= 1;
    assert_refused(&file, INK_ERROR_DATA, "the cel of layer \"body\" in frame 0 is damaged");
    add_cel(&file, (cel){.pixels = "rgba"});
    assert_refused(&file, INK_ERROR_DATA, "layer 0, which has one already");
    file.length--;
    assert_refused(&file, INK_ERROR_DATA, "byte 128: the file is cut short in frame 0 of 1");

    start_with_layer(&file, IMAGE);
    add_cel(&file, (cel){.layer = 1, .pixels = "rgba"});
    assert_refused(&file, INK_ERROR_DATA, "layer 1, which does not exist");
    start_with_layer(&file, IMAGE);
    add_layer(&file, (layer){.level = 1});
    assert_refused(&file, INK_ERROR_DATA, "no group to be in");
    start_with_layer(&file, IMAGE);
    start_chunk(&file, 0x2022);
    put(&file, UINT32_MAX, 14);
    assert_refused(&file, INK_ERROR_DATA, "a chunk of type 0x2022 is cut short");
    start_with_layer(&file, TILEMAP);
    assert_refused(&file, INK_ERROR_DATA, "uses tileset 0, which is not there");
}

static void what_is_not_read_is_named(void **state)
{
    (void)state;
    writer file;
    start_with_layer(&file, IMAGE);
    add_layer(&file, (layer){.mode = 19});
    assert_refused(&file, INK_ERROR_UNSUPPORTED, "unknown blend mode 19");
    start_with_layer(&file, TILEMAP);
    add_tileset(&file, 8, 2, NULL);
    add_cel(&file, (cel){.tiles = (const uint8_t *)"\1"});
    assert_refused(&file, INK_ERROR_UNSUPPORTED, "in another file");
}

static void links_cannot_loop(void **state)
{
    (void)state;
    for (uint32_t target = 0; target < 2; target++) {
        writer file;
        start_with_layer(&file, IMAGE);
        add_cel(&file, (cel){.link = target});
        start_frame(&file, 1);
        add_cel(&file, (cel){.link = 0});
        assert_refused(&file, INK_ERROR_DATA, "where no earlier cel is");
    }
}

static void too_much_is_refused_before_it_is_allocated(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){.width = 65535, .height = 65535});
    assert_refused(&file, INK_ERROR_LIMIT, "65535x65535");
    start_sprite(&file, (header){.width = 16000, .height = 16000});
    assert_refused(&file, INK_ERROR_LIMIT, "the limit for this file of 144 bytes");

    start_sprite(&file, (header){.width = 4000, .height = 4000});
    for (int frame = 0; frame < 1000; frame++) {
        start_frame(&file, 1);
    }
    assert_refused(&file, INK_ERROR_LIMIT, "its frames have");

    start_with_layer(&file, IMAGE);
    add_cel(&file, (cel){.pixels = "rgba"});
    memset(file.data + file.chunk + 22, 0x20, 4);
    assert_refused(&file, INK_ERROR_DATA, "a cel claims 270536704 bytes");

    start_sprite(&file, (header){0});
    for (int n = 0; n < 1025; n++) {
        add_layer(&file, (layer){0});
    }
    assert_refused(&file, INK_ERROR_LIMIT, "more layers than the limit of 1024");
    start_sprite(&file, (header){0});
    for (uint32_t level = 0; level < 34; level++) {
        add_layer(&file, (layer){.type = GROUP, .level = level});
    }
    assert_refused(&file, INK_ERROR_LIMIT, "nested deeper than the limit of 32");
}

static void linked_cels_cannot_multiply_the_work(void **state)
{
    (void)state;
    uint8_t *pixels = calloc(2000, 2000);
    writer file;
    start_sprite(&file, (header){.bits = 8});
    add_layer(&file, (layer){0});
    add_cel(&file, (cel){.width = 2000, .height = 2000, .pixels = pixels});
    for (int frame = 0; frame < 500; frame++) {
        start_frame(&file, 1);
        add_cel(&file, (cel){.link = 0});
    }
    assert_refused(&file, INK_ERROR_LIMIT, "steps to flatten");
    free(pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_placed_and_named),
        cmocka_unit_test(what_is_not_read_is_named),
        cmocka_unit_test(links_cannot_loop),
        cmocka_unit_test(too_much_is_refused_before_it_is_allocated),
        cmocka_unit_test(linked_cels_cannot_multiply_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
