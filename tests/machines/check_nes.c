/* Checking pictures and states for the NES. */
#include "planted.h"

enum { BLOTTED_PICTURES = 24 };

static ink_surface *picture_of(const ink_report *report)
{
    ink_surface *picture = new_surface(256, 240, INK_FORMAT_RGBA32);
    assert_ok(ink_nes_render(picture, ink_nes_state_of(ink_report_nes(report)), NULL));
    return picture;
}

/* Returns the number of tiles. */
static int32_t assert_legal(const ink_surface *picture)
{
    ink_report *report = check_picture(picture, INK_MACHINE_NES);
    if (ink_report_count(report)) {
        fail_msg("%s", ink_report_offence(report, 0)->message);
    }
    int32_t tiles = ink_report_tiles(report);
    ink_report_destroy(report);
    return tiles;
}

static int32_t assert_recovered(ink_surface *picture)
{
    ink_report *report = check_picture(picture, INK_MACHINE_NES);
    assert_int_equal(ink_report_count(report), 0);
    ink_surface *shown = picture_of(report);
    assert_same_picture(shown, picture);
    int32_t tiles = ink_report_tiles(report);
    ink_surface_destroy(shown);
    ink_surface_destroy(picture);
    ink_report_destroy(report);
    return tiles;
}

static ink_surface *flat_picture(int32_t height, uint32_t rgb)
{
    ink_surface *picture = new_surface(256, height, INK_FORMAT_RGBA32);
    put_rgb(picture, (ink_rect){0, 0, 256, height}, rgb);
    return picture;
}

/* Fills an area with stripes of the colours that some letters stand for. */
static void stripe(ink_surface *picture, int32_t area, const char *letters)
{
    for (size_t x = 0; x < 16; x++) {
        put_rgb(picture, (ink_rect){area % 16 * 16 + (int32_t)x, area / 16 * 16, 1, 16},
                (uint32_t)letters[x % strlen(letters)] * 0x01F3A7U & 0xFFFFFF);
    }
}

static ink_surface *striped_picture(const char *const *areas, int32_t count)
{
    ink_surface *picture = new_surface(256, 240, INK_FORMAT_RGBA32);
    for (int32_t area = 0; area < 240; area++) {
        stripe(picture, area, areas[area % count]);
    }
    return picture;
}

static void the_limit_is_256_tiles(void **unused)
{
    (void)unused;
    assert_int_equal(assert_recovered(plant_picture((planting){.tiles = 255, .colors = 12}, 1)),
                     255);
    assert_int_equal(assert_recovered(plant_picture((planting){.tiles = 256, .colors = 12}, 2)),
                     256);
    ink_surface *picture = plant_picture((planting){.tiles = 257, .colors = 12}, 3);
    ink_report *report = check_picture(picture, INK_MACHINE_NES);
    assert_int_equal(ink_report_count(report), 1);
    const ink_offence *offence =
        assert_offence(report, 0, INK_OFFENCE_TILES, (ink_rect){0, 0, 256, 240});
    assert_int_equal(offence->count, 257);
    assert_mentions(offence->message, "257");
    assert_null(ink_report_nes(report));
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static void the_blank_tile_counts_too(void **unused)
{
    (void)unused;
    ink_surface *picture = flat_picture(240, 0);
    for (int32_t tile = 1; tile <= 256; tile++) {
        for (int32_t bit = 0; bit < 9; bit++) {
            put_pixel(picture, tile % 32 * 8 + bit % 8, tile / 32 * 8 + bit / 8,
                      tile >> bit & 1 ? 0xFFFFFF : 0);
        }
    }
    ink_report *report = check_picture(picture, INK_MACHINE_NES);
    assert_int_equal(ink_report_tiles(report), 257);
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

/* With few colours, most areas fit several sub-palettes, and some are each other's reordering. */
static void a_full_screen_is_recovered_however_its_sub_palettes_overlap(void **unused)
{
    (void)unused;
    for (int32_t n = 0; n < 20; n++) {
        planting plan = {.tiles = 256, .colors = 3 + n % 10, .sparse = n < 10 ? 30 : 90};
        assert_true(assert_recovered(plant_picture(plan, (uint64_t)n)) <= 256);
    }
}

static void a_sub_palette_may_repeat_a_colour(void **unused)
{
    (void)unused;
    for (uint64_t seed = 0; seed < 4; seed++) {
        assert_recovered(plant_picture((planting){.tiles = 256,
                                                  .colors = 12 - 2 * (int32_t)seed,
                                                  .sparse = 30,
                                                  .repeats = seed ? 1 : 3},
                                       seed));
    }
}

static void a_grouping_that_greed_would_miss_is_found(void **unused)
{
    (void)unused;
    /* First fit puts the four singles together, and has no room for the pairs. */
    const char *const singles_first[] = {"-a", "-d", "-g", "-j", "-bc", "-ef", "-hi", "-kl"};
    /* Joining ab and bc, which overlap, would leave cd and ax with a sub-palette each too many. */
    const char *const overlaps[] = {"-ab", "-bc", "-ax", "-cd", "-efg", "-hij"};
    /* The commonest colour is not the backdrop. */
    const char *const rare_backdrop[] = {"a",   "a",   "a",   "a",  "abc",
                                         "def", "ghi", "jkl", "-d", "-g"};
    ink_surface *pictures[] = {striped_picture(singles_first, COUNT(singles_first)),
                               striped_picture(overlaps, COUNT(overlaps)),
                               striped_picture(rare_backdrop, COUNT(rare_backdrop))};
    for (size_t n = 0; n < COUNT(pictures); n++) {
        assert_legal(pictures[n]);
        ink_surface_destroy(pictures[n]);
    }
}

static void the_areas_at_fault_are_named(void **unused)
{
    (void)unused;
    const char *const areas[] = {"-abc", "-def", "-ghi", "-jkl"};
    ink_surface *picture = striped_picture(areas, COUNT(areas));
    assert_int_equal(assert_legal(picture), 1);
    stripe(picture, 1, "-aadd");
    stripe(picture, 37, "-abc-abc-abc-abd");
    ink_report *report = check_picture(picture, INK_MACHINE_NES);
    assert_int_equal(ink_report_count(report), 2);
    assert_int_equal(
        assert_offence(report, 0, INK_OFFENCE_SUBPALETTES, (ink_rect){16, 0, 16, 16})->color_count,
        3);
    const ink_offence *fifth =
        assert_offence(report, 1, INK_OFFENCE_AREA_COLORS, (ink_rect){80, 32, 16, 16});
    assert_int_equal(fifth->count, 5);
    assert_int_equal(rgb_of(fifth->colors[4]), rgb_at(picture, 95, 32));
    assert_int_equal(ink_report_tiles(report), 0);
    ink_report_destroy(report);
    starve_check(*INK_CHECK(.picture = picture, .machine = INK_MACHINE_NES));
    ink_surface_destroy(picture);
}

static void sub_palettes_need_a_backdrop_in_common(void **unused)
{
    (void)unused;
    const char *const areas[] = {"abcd", "abcd", "efgh"};
    ink_surface *picture = striped_picture(areas, COUNT(areas));
    ink_report *report = check_picture(picture, INK_MACHINE_NES);
    assert_int_equal(ink_report_count(report), 80);
    assert_offence(report, 0, INK_OFFENCE_SUBPALETTES, (ink_rect){32, 0, 16, 16});
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static void close_colours_stay_apart_and_black_is_safe(void **unused)
{
    (void)unused;
    ink_surface *picture = new_surface(12, 8, INK_FORMAT_RGBA32);
    put_pixel(picture, 0, 0, 0x000000);
    put_pixel(picture, 1, 0, 0x010101);
    put_pixel(picture, 2, 0, 0x020202);
    ink_report *report = check_picture(picture, INK_MACHINE_NES);
    ink_surface *shown = picture_of(report);
    assert_int_equal(rgb_at(shown, 0, 0), 0);
    assert_int_not_equal(rgb_at(shown, 1, 0), 0);
    assert_int_not_equal(rgb_at(shown, 1, 0), rgb_at(shown, 2, 0));
    const uint8_t *palette = ink_nes_bytes(ink_report_nes(report), INK_NES_PART_PALETTE, NULL);
    assert_int_equal(palette[0], 0x0F);
    assert_null(memchr(palette, 0x0D, 16));
    assert_int_equal(rgb_at(shown, 200, 200), 0);
    ink_surface_destroy(shown);
    ink_report_destroy(report);
    starve_check(*INK_CHECK(.picture = picture, .machine = INK_MACHINE_NES));
    ink_surface_destroy(picture);
}

static void a_screenshot_may_lack_the_hidden_lines(void **unused)
{
    (void)unused;
    ink_surface *whole = plant_picture((planting){.tiles = 200, .colors = 12}, 4);
    for (int32_t top = 0; top <= 8; top += 8) {
        ink_surface *cropped;
        assert_ok(
            ink_surface_create(&cropped, INK_SURFACE(.parent = whole, .area = {0, top, 256, 224})));
        assert_true(assert_legal(cropped) <= 200);
        ink_surface_destroy(cropped);
    }
    ink_surface_destroy(whole);
}

/* Blots of a few colours give every kind of offence, and legal pictures of every awkward sort. */
static void whatever_passes_is_shown_unchanged(void **unused)
{
    (void)unused;
    ink_palette *master;
    assert_ok(ink_nes_palette_create(
        &master, INK_NES_PALETTE(.colors = planted_numbers, .color_count = 13)));
    int32_t legal = 0;
    for (uint64_t n = 0; n < BLOTTED_PICTURES; n++) {
        uint64_t seed = n;
        ink_rect whole = {0, 0, random_between(&seed, 8, 100), random_between(&seed, 8, 100)};
        int32_t last = random_between(&seed, 1, 12);
        ink_surface *picture = new_surface(whole.width, whole.height, INK_FORMAT_RGBA32);
        put_rgb(picture, whole, 0);
        for (int32_t blots = random_between(&seed, 0, 40); blots > 0; blots--) {
            ink_rect blot = {random_between(&seed, 0, whole.width - 8),
                             random_between(&seed, 0, whole.height - 8),
                             1 << random_between(&seed, 2, 3), 1 << random_between(&seed, 2, 3)};
            put_rgb(picture, blot,
                    rgb_of(ink_palette_colors(master)[random_between(&seed, 0, last)]));
        }
        ink_report *report = check_picture(picture, INK_MACHINE_NES);
        if (!ink_report_count(report)) {
            ink_surface *shown = picture_of(report);
            assert_same_picture(shown, picture);
            ink_surface_destroy(shown);
            legal++;
        }
        ink_report_destroy(report);
        ink_surface_destroy(picture);
    }
    assert_in_range(legal, 5, BLOTTED_PICTURES - 5);
    ink_palette_destroy(master);
}

static void crowded_lines_are_listed(void **unused)
{
    (void)unused;
    uint8_t oam[256];
    memset(oam, 0xFF, sizeof oam);
    for (size_t sprite = 0; sprite < 8; sprite++) {
        oam[sprite * 4] = 99;
    }
    oam[40] = 104;
    ink_nes_state state = *INK_NES_STATE(.oam = oam, .oam_length = sizeof oam);
    for (int32_t tall = 0; tall < 2; tall++) {
        ink_report *report;
        state.ctrl = tall ? INK_NES_CTRL_TALL_SPRITES : 0;
        assert_ok(ink_check(&report, INK_CHECK(.state = &state, .machine = INK_MACHINE_NES)));
        assert_int_equal(ink_report_count(report), 1);
        const ink_offence *offence =
            assert_offence(report, 0, INK_OFFENCE_SPRITES, (ink_rect){0, 105, 256, 3 + 8 * tall});
        assert_int_equal(offence->count, 9);
        assert_mentions(offence->message, "sprite 10");
        ink_report_destroy(report);
    }
    starve_check(*INK_CHECK(.state = &state, .machine = INK_MACHINE_NES));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limit_is_256_tiles),
        cmocka_unit_test(the_blank_tile_counts_too),
        cmocka_unit_test(a_full_screen_is_recovered_however_its_sub_palettes_overlap),
        cmocka_unit_test(a_sub_palette_may_repeat_a_colour),
        cmocka_unit_test(a_grouping_that_greed_would_miss_is_found),
        cmocka_unit_test(the_areas_at_fault_are_named),
        cmocka_unit_test(sub_palettes_need_a_backdrop_in_common),
        cmocka_unit_test(close_colours_stay_apart_and_black_is_safe),
        cmocka_unit_test(a_screenshot_may_lack_the_hidden_lines),
        cmocka_unit_test(whatever_passes_is_shown_unchanged),
        cmocka_unit_test(crowded_lines_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
