#include "suite.h"

static void a_given_palette_is_shared_and_its_reserved_entries_spared(void **state)
{
    (void)state;
    ink_palette *palette = primaries();
    assert_ok(ink_palette_reserve(palette, 1, 1, true));
    ink_surface *picture = scene_paint(40, 30, 1);
    fill_area(picture, (ink_rect){0, 0, 4, 4}, inki_opaque(0x0000FF));
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        ink_surface *result = converted(picture, INK_CONVERT(.palette = palette, .dither = dither));
        assert_ptr_equal(ink_surface_palette(result), palette);
        for (int32_t at = 0; at < 40 * 30; at++) {
            assert_true(index_at(result, at % 40, at / 40) < 8);
            assert_int_not_equal(index_at(result, at % 40, at / 40), 1);
        }
        ink_surface_destroy(result);
    }
    ink_error error;
    ink_surface *none;
    assert_ok(ink_palette_reserve(palette, 0, 8, true));
    assert_int_equal(ink_convert(&none, picture, INK_CONVERT(.palette = palette, .error = &error)),
                     INK_ERROR_PALETTE);
    assert_mentions(error.message, "no entry");
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

static void an_indexed_picture_keeps_its_indices_and_duplicates(void **state)
{
    (void)state;
    const ink_rgba colors[] = {{9, 9, 9, 255}, {1, 2, 3, 0}, {9, 9, 9, 255},
                               {7, 0, 0, 90},  {4, 5, 6, 0}, {8, 8, 0, 255}};
    const uint8_t indices[] = {2, 0, 4, 3, 1};
    ink_palette *palette;
    ink_surface *picture;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.colors = colors, .count = 6)));
    assert_ok(ink_surface_create(
        &picture, INK_SURFACE(.width = 5, .height = 1, .copy = indices, .palette = palette)));
    const ink_convert_options *ways[] = {INK_CONVERT(.palette = palette), INK_CONVERT(.colors = 6),
                                         NULL};
    for (size_t n = 0; n < INKI_COUNT(ways); n++) {
        ink_surface *result = converted(picture, ways[n]);
        assert_memory_equal(ink_surface_row(result, 0), indices, sizeof indices);
        assert_int_equal(ink_palette_count(ink_surface_palette(result)), 6);
        assert_memory_equal(ink_palette_colors(ink_surface_palette(result)), colors, sizeof colors);
        ink_surface_destroy(result);
    }
    ink_surface *tight = converted(picture, INK_CONVERT(.colors = 3));
    assert_same_colors(tight, picture);
    ink_surface_destroy(tight);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

static void a_picture_with_few_enough_colours_is_unchanged(void **state)
{
    (void)state;
    uint64_t random = 2;
    ink_surface *picture = filled(19, 27, (ink_rgba){0});
    for (int32_t at = 1; at < INK_MAX_COLORS; at++) {
        ink_rgba color = {(uint8_t)at, 7, 7,
                          (uint8_t)(at % 8 ? 255 : random_between(&random, 1, 254))};
        fill_area(picture, (ink_rect){at * 2 % 19, at * 2 / 19, 1, 1}, color);
    }
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        ink_surface *result = converted(picture, INK_CONVERT(.dither = dither));
        assert_same_colors(result, picture);
        ink_surface_destroy(result);
    }
    ink_surface_destroy(picture);
}

static void a_made_palette_has_any_size(void **state)
{
    (void)state;
    static const int32_t sizes[] = {1, 2, 3, 17, 100, 256};
    ink_surface *picture = scene_paint(45, 31, 1);
    double last = 100;
    for (size_t n = 0; n < INKI_COUNT(sizes); n++) {
        ink_surface *result = converted(picture, INK_CONVERT(.colors = sizes[n]));
        assert_int_equal(ink_palette_count(ink_surface_palette(result)), sizes[n]);
        double error = judge_compare(picture, result).blurred;
        assert_true(error < last);
        last = error;
        ink_surface_destroy(result);
    }
    ink_surface_destroy(picture);
}

/* The scene, with a hole and an edge that is just under half opaque. */
static ink_surface *scene_with_a_hole(void)
{
    ink_surface *picture = scene_paint(40, 30, 1);
    fill_area(picture, (ink_rect){0, 0, 40, 4}, INKI_BLACK);
    fill_area(picture, (ink_rect){10, 10, 10, 10}, (ink_rgba){200, 0, 0, 127});
    fill_area(picture, (ink_rect){11, 11, 8, 8}, (ink_rgba){0});
    fill_area(picture, (ink_rect){20, 10, 1, 10}, (ink_rgba){200, 0, 0, 128});
    return picture;
}

static void assert_only_the_hole_is(const ink_surface *result, uint8_t index)
{
    assert_int_equal(ink_palette_colors(ink_surface_palette(result))[index].a, 0);
    for (int32_t at = 0; at < 40 * 30; at++) {
        assert_int_equal(index_at(result, at % 40, at / 40) == index,
                         at % 40 / 10 == 1 && at / 400 == 1);
    }
}

static void transparency_has_an_index_of_its_own(void **state)
{
    (void)state;
    ink_surface *picture = scene_with_a_hole();
    ink_palette *palette = primaries();
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        ink_surface *made = converted(picture, INK_CONVERT(.colors = 5, .dither = dither));
        assert_only_the_hole_is(made, 0);
        assert_int_equal(ink_palette_count(ink_surface_palette(made)), 5);
        ink_surface *added = converted(picture, INK_CONVERT(.palette = palette, .dither = dither));
        assert_only_the_hole_is(added, 8);
        assert_int_equal(ink_palette_count(palette), 8);
        ink_surface_destroy(made);
        ink_surface_destroy(added);
    }
    assert_ok(ink_palette_set(palette, 3, &(ink_rgba){0}, 1));
    ink_surface *own = converted(picture, INK_CONVERT(.palette = palette));
    assert_only_the_hole_is(own, 3);
    ink_surface_destroy(own);
    ink_palette_destroy(palette);
    ink_surface_destroy(picture);
}

static void transparency_with_no_room_needs_a_background(void **state)
{
    (void)state;
    ink_surface *picture = scene_with_a_hole();
    ink_palette *full;
    ink_surface *result;
    ink_error error;
    assert_ok(ink_palette_create(&full, NULL));
    assert_ok(ink_palette_set(full, 200, &INKI_WHITE, 1));
    assert_int_equal(ink_convert(&result, picture, INK_CONVERT(.palette = full, .error = &error)),
                     INK_ERROR_PALETTE);
    assert_mentions(error.message, "background");
    assert_int_equal(ink_convert(&result, picture, INK_CONVERT(.colors = 1, .error = &error)),
                     INK_ERROR_PALETTE);
    assert_mentions(error.message, "at least 2");
    result = converted(picture, INK_CONVERT(.palette = full, .background = INK_RGB(0xFFFFFF)));
    assert_int_equal(index_at(result, 15, 15), 200);
    assert_int_equal(index_at(result, 0, 0), 0);
    ink_surface_destroy(result);
    ink_palette_destroy(full);
    ink_surface_destroy(picture);
}

static void a_wholly_transparent_picture_needs_one_entry(void **state)
{
    (void)state;
    ink_surface *picture = filled(3, 3, (ink_rgba){0});
    ink_surface *result = converted(picture, INK_CONVERT(.colors = 1));
    assert_same_colors(result, picture);
    ink_surface_destroy(result);
    ink_surface_destroy(picture);
}

static void locked_entries_come_first_as_they_are(void **state)
{
    (void)state;
    ink_palette *locked = palette_of((uint32_t[]){0xFFFFFF, 0x1238A8, 0x000000}, 3);
    assert_ok(ink_palette_reserve(locked, 1, 1, true));
    ink_surface *picture = scene_with_a_hole();
    ink_surface *result = converted(picture, INK_CONVERT(.colors = 10, .locked = locked));
    const ink_palette *made = ink_surface_palette(result);
    assert_int_equal(ink_palette_count(made), 10);
    assert_memory_equal(ink_palette_colors(made), ink_palette_colors(locked), 3 * sizeof(ink_rgba));
    assert_true(ink_palette_is_reserved(made, 1));
    assert_only_the_hole_is(result, 3);
    assert_int_equal(index_at(result, 0, 0), 2);
    for (int32_t y = 0; y < 30; y++) {
        assert_null(memchr(ink_surface_row(result, y), 1, 40));
    }
    ink_surface_destroy(result);
    assert_int_equal(ink_convert(&result, picture, INK_CONVERT(.colors = 3, .locked = locked)),
                     INK_ERROR_PALETTE);
    ink_surface_destroy(picture);
    ink_palette_destroy(locked);
}

static void one_palette_serves_many_pictures(void **state)
{
    (void)state;
    ink_surface *pictures[] = {scene_paint(50, 40, 1), filled(20, 9, inki_opaque(0x40FF20)),
                               filled(1, 1, (ink_rgba){0})};
    ink_palette *palette;
    assert_ok(ink_convert_palette(&palette, (const ink_surface *const *)pictures, 3,
                                  INK_CONVERT(.colors = 24)));
    assert_int_equal(ink_palette_count(palette), 24);
    for (size_t n = 0; n < INKI_COUNT(pictures); n++) {
        ink_surface *result = converted(pictures[n], INK_CONVERT(.palette = palette));
        assert_ptr_equal(ink_surface_palette(result), palette);
        if (n == 0) {
            assert_true(judge_compare(pictures[n], result).blurred < 1.2);
        } else {
            assert_same_colors(result, pictures[n]);
        }
        ink_surface_destroy(result);
        ink_surface_destroy(pictures[n]);
    }
    ink_palette_destroy(palette);
}

static void a_small_bright_detail_of_drawn_art_gets_an_entry(void **state)
{
    (void)state;
    ink_surface *picture = filled(240, 100, INKI_BLACK);
    for (int32_t n = 0; n < 12; n++) {
        fill_area(picture, (ink_rect){20 * n, 0, 20, 100},
                  inki_opaque(0x605040 + 0x080808U * (uint32_t)n));
    }
    fill_area(picture, (ink_rect){50, 50, 3, 3}, inki_opaque(0x00E020));
    ink_surface *result = converted(picture, INK_CONVERT(.colors = 5));
    assert_color_at(result, 51, 51, inki_opaque(0x00E020));
    ink_surface_destroy(result);
    ink_surface_destroy(picture);
}

static void a_small_sprite_on_an_empty_sheet_fills_the_palette(void **state)
{
    (void)state;
    ink_surface *sheet = filled(1500, 1500, (ink_rgba){0});
    for (int32_t at = 0; at < 70 * 70; at++) {
        ink_rgba color = {(uint8_t)(at % 70 * 3), (uint8_t)(at / 70 * 3), 99, 255};
        fill_area(sheet, (ink_rect){at % 70, at / 70, 1, 1}, color);
    }
    ink_palette *palette;
    assert_ok(ink_convert_palette(&palette, (const ink_surface *[]){sheet}, 1,
                                  INK_CONVERT(.dither = INK_DITHER_DIFFUSION)));
    assert_int_equal(ink_palette_count(palette), INK_MAX_COLORS);
    ink_palette_destroy(palette);
    ink_surface_destroy(sheet);
}

int test_palettes(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_given_palette_is_shared_and_its_reserved_entries_spared),
        cmocka_unit_test(an_indexed_picture_keeps_its_indices_and_duplicates),
        cmocka_unit_test(a_picture_with_few_enough_colours_is_unchanged),
        cmocka_unit_test(a_made_palette_has_any_size),
        cmocka_unit_test(transparency_has_an_index_of_its_own),
        cmocka_unit_test(transparency_with_no_room_needs_a_background),
        cmocka_unit_test(a_wholly_transparent_picture_needs_one_entry),
        cmocka_unit_test(locked_entries_come_first_as_they_are),
        cmocka_unit_test(one_palette_serves_many_pictures),
        cmocka_unit_test(a_small_sprite_on_an_empty_sheet_fills_the_palette),
        cmocka_unit_test(a_small_bright_detail_of_drawn_art_gets_an_entry),
    };
    return cmocka_run_group_tests_name("palettes", tests, NULL, NULL);
}
