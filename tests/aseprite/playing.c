/* Using a sprite in a game: drawing it, changing its layers, and what it takes to load. */
#include "sprites.h"

static const ink_rgba red = {255, 0, 0, 255};
static const ink_rgba green = {0, 255, 0, 255};
static const ink_rgba blue = {0, 0, 255, 255};

static void assert_first_pixel(const writer *file, uint32_t rrggbbaa)
{
    ink_aseprite *sprite = load_tortured(file);
    assert_pixel(ink_aseprite_frame(sprite, 0), 0, 0, rrggbbaa);
    ink_aseprite_destroy(sprite);
}

static void nothing_goes_behind_the_background(void **state)
{
    (void)state;
    for (int n = 0; n < 4; n++) {
        writer file;
        start_sprite(&file, (header){.groups_blend = n & 1});
        add_layer(&file, (layer){.flags = BACKGROUND});
        add_layer(&file, (layer){0});
        add_cel(&file, (cel){.pixels = &blue, .z = n & 2 ? 5 : 0});
        add_cel(&file, (cel){.layer = 1, .pixels = &red, .z = n & 2 ? 0 : -1});
        assert_first_pixel(&file, 0xFF0000FF);
    }
}

/* The layers are red, a group of green and an empty layer, and blue. */
static void composed_groups_count_z_among_their_own_members(void **state)
{
    (void)state;
    static const struct {
        int32_t red_z, green_z, blue_z;
        uint32_t plain, composed;
    } cases[] = {{0, 0, -1, 0x0000FFFF, 0x00FF00FF},
                 {0, 9, 0, 0x00FF00FF, 0x0000FFFF},
                 {2, 0, 0, 0x0000FFFF, 0xFF0000FF},
                 {0, -9, -9, 0xFF0000FF, 0x00FF00FF}};
    for (size_t n = 0; n < 8; n++) {
        writer file;
        start_sprite(&file, (header){.groups_blend = n & 1});
        add_layer(&file, (layer){0});
        add_layer(&file, (layer){.type = GROUP});
        add_layer(&file, (layer){.level = 1});
        add_layer(&file, (layer){.level = 1, .flags = HIDDEN});
        add_layer(&file, (layer){0});
        add_cel(&file, (cel){.pixels = &red, .z = cases[n / 2].red_z});
        add_cel(&file, (cel){.layer = 2, .pixels = &green, .z = cases[n / 2].green_z});
        add_cel(&file, (cel){.layer = 4, .pixels = &blue, .z = cases[n / 2].blue_z});
        assert_first_pixel(&file, n & 1 ? cases[n / 2].composed : cases[n / 2].plain);
    }
}

static void add_tag(writer *file, uint32_t last)
{
    start_chunk(file, 0x2018);
    put(file, 1, 12);
    put(file, last, 15);
    put_text(file, "swing");
}

static ink_canvas *black_canvas(void)
{
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 4, .height = 2, .fill = INK_RGB(0),
                                                    .format = INK_FORMAT_RGBA32)));
    return canvas;
}

static void a_layer_in_the_middle_comes_and_goes(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){.width = 2});
    add_layer(&file, (layer){.name = "body"});
    add_layer(&file, (layer){.name = "sword", .flags = HIDDEN});
    add_layer(&file, (layer){.name = "hand"});
    add_cel(&file, (cel){.width = 2, .pixels = (ink_rgba[]){red, red}});
    add_cel(&file, (cel){.layer = 1, .width = 2, .pixels = (ink_rgba[]){green, green}});
    add_cel(&file, (cel){.layer = 2, .pixels = &blue});
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_aseprite *sprite;
    assert_ok(ink_aseprite_load(
        &sprite, "hero.ase",
        INK_LOAD(.data = file.data, .length = file.length, .allocator = &allocator)));
    watch.fail_at = watch.calls + 1;
    assert_int_equal(ink_aseprite_show_layer(sprite, "sword", true, NULL), INK_ERROR_MEMORY);
    assert_false(ink_aseprite_find_layer(sprite, "sword")->visible);
    ink_canvas *canvas = black_canvas();
    for (int n = 0; n < 6; n++) {
        size_t calls = watch.calls;
        assert_ok(ink_aseprite_show_layer(sprite, "sword", n & 1, NULL));
        assert_int_equal(ink_aseprite_find_layer(sprite, "sword")->visible, n & 1);
        ink_draw_aseprite(canvas, sprite, NULL, 0, 1, 1, NULL);
        assert_pixel(ink_canvas_target(canvas), 1, 1, 0x0000FFFF);
        assert_pixel(ink_canvas_target(canvas), 2, 1, n & 1 ? 0x00FF00FF : 0xFF0000FF);
        assert_true(n == 1 || watch.calls == calls);
    }
    ink_error error;
    assert_int_equal(ink_aseprite_show_layer(sprite, "swrod", true, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "hero.ase: there is no layer \"swrod\"");
    ink_draw_aseprite(canvas, sprite, "rnu", 0, 0, 0, NULL);
    assert_int_equal(ink_canvas_take_error(canvas, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "hero.ase: there is no tag \"rnu\"");
    ink_canvas_destroy(canvas);
    ink_aseprite_destroy(sprite);
    assert_int_equal(watch.live, 0);
}

static void only_the_latest_choices_of_layers_are_kept(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){.width = 10});
    for (uint32_t n = 0; n < 10; n++) {
        add_layer(&file, (layer){.name = (char[]){(char)('0' + n), 0}});
        add_cel(&file, (cel){.layer = n, .x = (int32_t)n, .pixels = &red});
    }
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_aseprite *sprite;
    assert_ok(ink_aseprite_load(
        &sprite, NULL,
        INK_LOAD(.data = file.data, .length = file.length, .allocator = &allocator)));
    uint64_t seed = 1;
    for (int n = 0; n < 5000; n++) {
        int32_t which = random_between(&seed, 0, 9);
        bool shown = random_chance(&seed, 50);
        assert_ok(ink_aseprite_show_layer(sprite, (char[]){(char)('0' + which), 0}, shown, NULL));
        assert_pixel(ink_aseprite_frame(sprite, 0), which, 0, shown ? 0xFF0000FF : 0);
    }
    assert_in_range(watch.live, 256, 900);
    ink_aseprite_destroy(sprite);
}

static void a_looping_tag_can_play_once(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){0});
    add_tag(&file, 1);
    start_frame(&file, 50);
    ink_aseprite *sprite = load_tortured(&file);
    assert_int_equal(ink_aseprite_index_at(sprite, "swing", 160), 0);
    assert_ok(ink_aseprite_set_repeats(sprite, "swing", 1));
    assert_int_equal(ink_aseprite_index_at(sprite, "swing", 160), 1);
    assert_int_equal(ink_aseprite_find_tag(sprite, "swing")->duration, 150);
    assert_int_equal(ink_aseprite_set_repeats(sprite, "swign", 1), INK_ERROR_ARGUMENT);
    ink_aseprite_destroy(sprite);
}

static void large_frames_with_little_in_them_take_little_memory(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){.width = 512, .height = 64, .groups_blend = true});
    add_layer(&file, (layer){.type = GROUP, .mode = 1});
    add_layer(&file, (layer){.level = 1});
    add_cel(&file, (cel){.layer = 1, .pixels = &red});
    for (int32_t n = 1; n < 600; n++) {
        start_frame(&file, 100);
        add_cel(&file, (cel){.layer = 1, .x = n, .y = 30});
    }
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_aseprite *sprite;
    assert_ok(ink_aseprite_load(
        &sprite, NULL,
        INK_LOAD(.data = file.data, .length = file.length, .allocator = &allocator)));
    ink_canvas *canvas = black_canvas();
    for (int32_t n = 1; n < 600; n++) {
        ink_clear(canvas, INK_UNSET);
        ink_draw_aseprite(canvas, sprite, NULL, 100U * (uint32_t)n, n - 509, -29,
                          INK_PAINT(.flip = INK_FLIP_X));
        assert_pixel(ink_canvas_target(canvas), 2, 1, n < 512 ? 0xFF0000FF : 0);
    }
    ink_palette_builder *builder;
    ink_palette *palette;
    assert_ok(ink_palette_builder_create(&builder, NULL));
    ink_palette_builder_add_aseprite(builder, sprite);
    assert_ok(ink_palette_build(&palette, builder, NULL));
    assert_memory_equal(ink_palette_colors(palette), &red, sizeof red);
    assert_in_range(watch.bytes, 1, 512 * 64 * 4 * 600 / 8); /* mostly zlib's, and released */
    assert_pixel(ink_aseprite_frame(sprite, 7), 7, 30, 0xFF0000FF);
    ink_palette_destroy(palette);
    ink_palette_builder_destroy(builder);
    ink_canvas_destroy(canvas);
    ink_aseprite_destroy(sprite);
}

static writer other;
static char heard[1024];

static bool fetch_other(void *user, const char *path, const void **data, size_t *length)
{
    (void)user;
    *data = other.data;
    *length = other.length;
    return strcmp(path, "art/tiles.ase") == 0;
}

static void hear(void *user, const char *message)
{
    (void)user;
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s\n", message);
}

static void tiles_come_from_another_file(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){0});
    start_chunk(&file, 0x2008);
    put(&file, 1, 12);
    put(&file, 0, 4);
    put(&file, 1, 8);
    put_text(&file, "tiles.ase");
    add_tileset(&file, 1, 2, NULL);
    add_layer(&file, (layer){.type = TILEMAP, .name = "walls"});
    add_cel(&file, (cel){.tiles = (const uint8_t *)"\1"});
    start_sprite(&other, (header){0});
    add_tileset(&other, 1, 2, (ink_rgba[]){red, green});
    ink_error error;
    const ink_load_options *options =
        INK_LOAD(.data = file.data, .length = file.length, .fetch = fetch_other, .error = &error);
    torture("aseprite", load_as_sprite, "art/room.ase", options);
    ink_aseprite *sprite;
    assert_ok(ink_aseprite_load(&sprite, "art/room.ase", options));
    assert_pixel(ink_aseprite_frame(sprite, 0), 0, 0, 0x00FF00FF);
    ink_aseprite_destroy(sprite);

    assert_int_equal(load_as_sprite("room.ase", options), INK_ERROR_FILE);
    assert_mentions(error.message, "layer \"walls\" are in another file: tiles.ase");
    other = file;
    assert_int_equal(load_as_sprite("art/room.ase", options), INK_ERROR_DATA);
    assert_mentions(error.message, "does not hold the tiles");
    start_sprite(&other, (header){.bits = 8});
    add_tileset(&other, 1, 2, "ab");
    assert_int_equal(load_as_sprite("art/room.ase", options), INK_ERROR_DATA);
    assert_mentions(error.message, "another colour mode");
}

static void what_is_skipped_gets_a_warning(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){0});
    start_chunk(&file, 0x2007);
    put(&file, 1, 16);
    assert_ok(
        load_as_sprite(NULL, INK_LOAD(.data = file.data, .length = file.length, .warn = hear)));
    assert_string_equal(heard, "");

    static const ink_rgba many[300];
    add_palette(&file, many, 0, 300);
    start_chunk(&file, 0x2020);
    put(&file, 5, 4);
    put_text(&file, "of the sprite");
    start_chunk(&file, 0x2007);
    put(&file, 2, 20);
    start_chunk(&file, 0x2999);
    add_tag(&file, 9);
    assert_ok(
        load_as_sprite(NULL, INK_LOAD(.data = file.data, .length = file.length, .warn = hear)));
    static const char *const words[] = {"first 256", "user data",    "properties",
                                        "profile",   "unknown type", "a tag"};
    for (size_t n = 0; n < 6; n++) {
        assert_mentions(heard, words[n]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_goes_behind_the_background),
        cmocka_unit_test(composed_groups_count_z_among_their_own_members),
        cmocka_unit_test(a_layer_in_the_middle_comes_and_goes),
        cmocka_unit_test(only_the_latest_choices_of_layers_are_kept),
        cmocka_unit_test(a_looping_tag_can_play_once),
        cmocka_unit_test(large_frames_with_little_in_them_take_little_memory),
        cmocka_unit_test(tiles_come_from_another_file),
        cmocka_unit_test(what_is_skipped_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
