/* From an Aseprite file's layers to its frames. */
#include "sprites.h"

static const ink_rgba red = {255, 0, 0, 255};
static const ink_rgba green = {0, 255, 0, 255};
static const ink_rgba blue = {0, 0, 255, 255};

/* Entry 3 repeats entry 0, and entry 4 is translucent. */
static const ink_rgba colors[] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {9, 9, 9, 255}, {255, 0, 0, 255}, {0, 0, 255, 51}};

static void start_indexed(writer *file, uint32_t flags)
{
    start_sprite(file, (header){.width = 4, .bits = 8, .transparent = 2});
    add_palette(file, colors, 0, 5);
    add_layer(file, (layer){.flags = flags});
    add_layer(file, (layer){.name = "top"});
}

static void indices_survive_until_colours_must_blend(void **state)
{
    (void)state;
    writer file;
    start_indexed(&file, 0);
    add_cel(&file, (cel){.x = -1, .width = 3, .pixels = "\1\0\1", .raw = true});
    add_cel(&file, (cel){.layer = 1, .width = 3, .pixels = "\2\3\4"});
    start_frame(&file, 0);
    add_cel(&file, (cel){.link = 0});
    add_cel(&file, (cel){.layer = 1, .x = 1, .pixels = "\4"});
    start_frame(&file, 30);
    add_palette(&file, &blue, 4, 1);
    add_cel(&file, (cel){.layer = 1, .link = 1});
    ink_aseprite *sprite = load_tortured(&file);

    const ink_aseprite_info *info = ink_aseprite_describe(sprite);
    const ink_surface *first = ink_aseprite_frame(sprite, 0);
    assert_int_equal(info->transparent_index, 2);
    assert_memory_equal(ink_surface_row(first, 0), "\0\3\4\2", 4);
    assert_ptr_equal(ink_surface_palette(first), info->palette);
    assert_int_equal(ink_palette_count(info->palette), 5);
    assert_pixel(first, 3, 0, 0x09090900);
    assert_int_equal(ink_surface_format(ink_aseprite_frame(sprite, 1)), INK_FORMAT_RGBA32);
    assert_pixel(ink_aseprite_frame(sprite, 1), 1, 0, 0xCC0033FF);
    assert_int_equal(ink_aseprite_duration(sprite, 1), 70);
    assert_int_equal(ink_surface_row(ink_aseprite_frame(sprite, 2), 0)[0], 4);
    assert_pixel(ink_aseprite_frame(sprite, 2), 0, 0, 0x0000FFFF);
    assert_null(ink_aseprite_frame(sprite, 3));
    ink_aseprite_destroy(sprite);
}

static void the_transparent_index_is_a_colour_in_the_background(void **state)
{
    (void)state;
    writer file;
    start_indexed(&file, BACKGROUND);
    add_cel(&file, (cel){.width = 2, .pixels = "\2\1"});
    add_cel(&file, (cel){.layer = 1, .width = 2, .pixels = "\2\2"});
    ink_aseprite *sprite = load_tortured(&file);
    assert_pixel(ink_aseprite_frame(sprite, 0), 0, 0, 0x090909FF);
    assert_pixel(ink_aseprite_frame(sprite, 0), 1, 0, 0x00FF00FF);
    ink_surface *top;
    assert_ok(ink_aseprite_render(
        &top, sprite, INK_ASEPRITE_VIEW(.layer = ink_aseprite_find_layer(sprite, "top"))));
    ink_aseprite_destroy(sprite);
    assert_pixel(top, 1, 0, 0x09090900);
    ink_surface_destroy(top);
}

static void old_palettes_and_grey(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){.bits = 16});
    start_chunk(&file, 0x0011);
    put(&file, 1, 2);
    put(&file, 0x0101, 2);
    put(&file, 0x3F2000, 3);
    add_layer(&file, (layer){0});
    add_layer(&file, (layer){.mode = 12, .fade = 204});
    add_cel(&file, (cel){.pixels = "\x64\xFF"});
    add_cel(&file, (cel){.layer = 1, .pixels = "\xC8\xFF"});
    ink_aseprite *sprite = load_tortured(&file);
    assert_int_equal(ink_surface_format(ink_aseprite_frame(sprite, 0)), INK_FORMAT_GREY_ALPHA);
    assert_pixel(ink_aseprite_frame(sprite, 0), 0, 0, 0x787878FF);
    assert_memory_equal(ink_palette_colors(ink_aseprite_describe(sprite)->palette) + 1,
                        "\x00\x82\xFF\xFF", 4);
    ink_aseprite_destroy(sprite);
}

static void check_blend(uint32_t mode, uint8_t alpha_below, uint8_t alpha_above, uint32_t want)
{
    writer file;
    start_sprite(&file, (header){0});
    add_layer(&file, (layer){0});
    add_layer(&file, (layer){.mode = mode});
    add_cel(&file, (cel){.pixels = &(ink_rgba){204, 102, 51, alpha_below}});
    add_cel(&file, (cel){.layer = 1, .pixels = &(ink_rgba){51, 153, 255, alpha_above}});
    ink_aseprite *sprite = load_tortured(&file);
    assert_pixel(ink_aseprite_frame(sprite, 0), 0, 0, want);
    ink_aseprite_destroy(sprite);
}

/* Worked from the W3C's formulas, for 0.8, 0.4, 0.2 below and 0.2, 0.6, 1 above. */
static void each_blend_mode(void **state)
{
    (void)state;
    static const uint32_t results[] = {0x3399FF, 0x293D33, 0xD6C2FF, 0xAD7A66, 0x336633,
                                       0xCC99FF, 0xFFFFFF, 0x000033, 0x5285FF, 0xB47272,
                                       0x9933CC, 0xAD85CC, 0x418DDA, 0xE55D19, 0x2C92F8,
                                       0xD26C39, 0xFFFFFF, 0x990000, 0xFFAA33};
    for (uint32_t mode = 0; mode < 19; mode++) {
        check_blend(mode, 255, 255, results[mode] << 8 | 255);
        check_blend(mode, 0, 9, 0x3399FF09);
    }
    check_blend(1, 102, 153, 0x4F677CC2);
}

static void hidden_groups_references_and_z_indices(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){0});
    add_layer(&file, (layer){0});
    add_layer(&file, (layer){0});
    add_layer(&file, (layer){.name = "spare", .type = GROUP, .flags = HIDDEN});
    add_layer(&file, (layer){.name = "hat", .level = 1});
    add_layer(&file, (layer){.flags = REFERENCE});
    for (int32_t z = 0; z < 2; z++) {
        add_cel(&file, (cel){.layer = 4, .pixels = &colors[2]});
        add_cel(&file, (cel){.layer = 3, .pixels = &blue});
        add_cel(&file, (cel){.layer = 1, .pixels = &green});
        add_cel(&file, (cel){.pixels = &red, .z = z});
        start_frame(&file, 1);
    }
    ink_aseprite *sprite = load_tortured(&file);
    assert_pixel(ink_aseprite_frame(sprite, 0), 0, 0, 0x00FF00FF);
    assert_pixel(ink_aseprite_frame(sprite, 1), 0, 0, 0xFF0000FF);
    assert_pixel(ink_aseprite_frame(sprite, 2), 0, 0, 0);
    const ink_aseprite_layer *hat = ink_aseprite_find_layer(sprite, "hat");
    assert_false(hat->visible);
    ink_surface *picture;
    assert_ok(
        ink_aseprite_render(&picture, sprite, INK_ASEPRITE_VIEW(.frame = 1, .layer = hat->group)));
    assert_pixel(picture, 0, 0, 0x0000FFFF);
    ink_surface_destroy(picture);
    assert_int_equal(ink_aseprite_render(&picture, sprite, INK_ASEPRITE_VIEW(.frame = 3)),
                     INK_ERROR_ARGUMENT);
    ink_aseprite_destroy(sprite);
}

static void check_group(bool groups_blend, uint32_t fade, uint32_t inner_mode, uint32_t want)
{
    writer file;
    start_sprite(&file, (header){.groups_blend = groups_blend});
    add_layer(&file, (layer){0});
    add_layer(&file, (layer){.type = GROUP, .fade = fade});
    add_layer(&file, (layer){.level = 1, .mode = inner_mode});
    add_layer(&file, (layer){.level = 1, .mode = inner_mode});
    add_cel(&file, (cel){.pixels = &red});
    add_cel(&file, (cel){.layer = 2, .pixels = &green});
    add_cel(&file, (cel){.layer = 3, .pixels = &blue});
    ink_aseprite *sprite = load_tortured(&file);
    assert_pixel(ink_aseprite_frame(sprite, 0), 0, 0, want);
    ink_aseprite_destroy(sprite);
}

static void groups_blend_as_one_only_where_the_file_says_so(void **state)
{
    (void)state;
    enum { ADDITION = 16 };
    check_group(false, 204, 0, 0x0000FFFF);
    check_group(true, 204, 0, 0xCC0033FF);
    check_group(false, 0, ADDITION, 0xFFFFFFFF);
    check_group(true, 0, ADDITION, 0x00FFFFFF);
}

static void tilemaps_with_flips(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){.width = 12, .height = 2, .bits = 8, .transparent = 2});
    add_palette(&file, colors, 0, 5);
    add_tileset(&file, 2, 2, "\1\1\1\1\0\1\3\4");
    add_layer(&file, (layer){.type = TILEMAP});
    add_cel(&file,
            (cel){.x = -1, .width = 7, .tiles = (const uint8_t *)"\x01\x00\x81\x41\xA1\x09\x01"});
    ink_aseprite *sprite = load_tortured(&file);
    const ink_surface *frame = ink_aseprite_frame(sprite, 0);
    assert_memory_equal(ink_surface_row(frame, 0), "\1\2\2\1\0\3\4\3\0\2\2\0", 12);
    assert_memory_equal(ink_surface_row(frame, 1), "\4\2\2\4\3\0\1\4\1\2\2\3", 12);
    ink_aseprite_destroy(sprite);
}

static ink_status load_as_animation_and_palette(const char *path, const ink_load_options *options)
{
    ink_animation *animation;
    ink_palette *palette = NULL;
    ink_status status = ink_animation_load(&animation, path, options);
    status = status ? status : ink_palette_load(&palette, path, options);
    if (!status) {
        assert_int_equal(ink_animation_duration(animation, 1), 40);
        assert_pixel(ink_animation_frame(animation, 1), 3, 0, 0x00FF00FF);
        assert_int_equal(ink_palette_count(palette), 5);
    }
    ink_animation_destroy(animation);
    ink_palette_destroy(palette);
    return status;
}

static void it_loads_as_any_other_picture_does(void **state)
{
    (void)state;
    writer file;
    start_indexed(&file, 0);
    start_frame(&file, 40);
    add_cel(&file, (cel){.x = 3, .pixels = "\1"});
    const ink_load_options *options =
        INK_LOAD(.data = file.data, .length = file.length, .frame = 1);
    ink_surface *picture;
    assert_ok(ink_surface_load(&picture, NULL, options));
    assert_memory_equal(ink_surface_row(picture, 0), "\2\2\2\1", 4);
    ink_surface_destroy(picture);
    fail_each_allocation(load_as_surface, NULL, options);
    fail_each_allocation(load_as_animation_and_palette, NULL, options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_survive_until_colours_must_blend),
        cmocka_unit_test(the_transparent_index_is_a_colour_in_the_background),
        cmocka_unit_test(old_palettes_and_grey),
        cmocka_unit_test(each_blend_mode),
        cmocka_unit_test(hidden_groups_references_and_z_indices),
        cmocka_unit_test(groups_blend_as_one_only_where_the_file_says_so),
        cmocka_unit_test(tilemaps_with_flips),
        cmocka_unit_test(it_loads_as_any_other_picture_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
