/* Converting to the consoles. */
#include "consoles.h"

static ink_surface *converted(const ink_surface *picture, ink_machine machine,
                              const ink_convert_options *options)
{
    ink_surface *result;
    assert_ok(ink_convert_console(&result, picture, machine, options));
    ink_graphics *graphics =
        packed(result, INK_PACK(.machine = machine, .max_tiles = options ? options->max_tiles : 0));
    assert_shows(graphics, result);
    ink_graphics_destroy(graphics);
    return result;
}

/* Hues from left to right and light from top to bottom, with a little noise; or only the light. */
static ink_surface *gradients(bool grey)
{
    uint64_t seed = 1;
    ink_surface *picture = new_surface(64, 48, INK_FORMAT_RGBA32);
    for (int32_t at = 0; at < 64 * 48; at++) {
        uint32_t light = (uint32_t)(at / 64 * 4) + random_next(&seed) % 20 + 20;
        uint32_t red = light * (uint32_t)(at % 64) / 63;
        put_pixel(picture, at % 64, at / 64,
                  grey ? light * 0x010101 : red << 16 | light * 3 / 4 << 8 | (light - red));
    }
    return picture;
}

/* The mean difference of a channel, once both are averaged over squares of 4x4. */
static int32_t coarse_error(const ink_surface *got, const ink_surface *wanted)
{
    int32_t total = 0;
    for (int32_t n = 0; n < 16 * 12 * 3; n++) {
        int32_t sum = 0;
        for (int32_t at = 0; at < 16; at++) {
            int32_t x = n / 3 % 16 * 4 + at % 4;
            int32_t y = n / 48 * 4 + at / 4;
            sum += (int32_t)(rgb_at(got, x, y) >> n % 3 * 8 & 255) -
                   (int32_t)(rgb_at(wanted, x, y) >> n % 3 * 8 & 255);
        }
        total += abs(sum);
    }
    return total / (64 * 48 * 3);
}

static void any_picture_becomes_legal_and_stays_alike(void **unused)
{
    (void)unused;
    static const int32_t most_error[] = {
        [INK_MACHINE_NES] = 30, 45, 8, 16, 5, 8, 3, 3, 8, 10, 3, 3};
    ink_surface *picture = gradients(false);
    for (ink_machine machine = INK_MACHINE_NES; machine; machine = next_console(machine)) {
        ink_surface *result =
            converted(picture, machine,
                      INK_CONVERT(.fit = INK_FIT_NONE, .look = INK_LOOK_FAITHFUL,
                                  .dither = machine == INK_MACHINE_NES ? INK_DITHER_DIFFUSION
                                                                       : INK_DITHER_BEST));
        assert_int_equal(ink_surface_width(result), 64);
        assert_in_range(coarse_error(result, picture), 0, most_error[machine]);
        ink_surface_destroy(result);
        result = converted(picture, machine,
                           INK_CONVERT(.width = 37, .max_tiles = 7, .dither = INK_DITHER_ORDERED));
        assert_int_equal(ink_surface_width(result), 40);
        ink_surface_destroy(result);
    }
    ink_surface_destroy(picture);
}

static void greys_stay_grey_with_every_dither(void **unused)
{
    (void)unused;
    static const ink_machine machines[] = {INK_MACHINE_NES, INK_MACHINE_GBC, INK_MACHINE_SMS,
                                           INK_MACHINE_MD, INK_MACHINE_GBA_8BPP};
    ink_surface *picture = gradients(true);
    for (size_t n = 0; n < 4 * COUNT(machines); n++) {
        ink_surface *result =
            converted(picture, machines[n / 4],
                      INK_CONVERT(.dither = (ink_dither)(n % 4), .fit = INK_FIT_NONE));
        for (int32_t at = 0; at < 64 * 48; at++) {
            assert_int_equal(rgb_at(result, at % 64, at / 64) % 0x010101, 0);
        }
        ink_surface_destroy(result);
    }
    ink_surface_destroy(picture);
}

static void one_stray_index_changes_no_other(void **unused)
{
    (void)unused;
    static const ink_machine machines[] = {INK_MACHINE_NES, INK_MACHINE_GBC, INK_MACHINE_MD};
    for (size_t n = 0; n < COUNT(machines); n++) {
        ink_graphics *level = random_level(machines[n], (ink_point){50, 8}, 30, n);
        ink_surface *art = rendered(level);
        int32_t colors = ink_graphics_describe(level)->colors;
        for (int32_t x = 0; x < colors; x++) {
            ink_surface_row(art, 17 + x / 8)[16 + x % 8] =
                (uint8_t)(ink_surface_row(art, 16)[16] / colors * colors + x);
        }
        ink_surface_row(art, 20)[20] = (uint8_t)((ink_surface_row(art, 20)[20] ^ colors) | 1);
        ink_surface *result = converted(art, machines[n], NULL);
        ink_surface_row(art, 20)[20] = ink_surface_row(result, 20)[20];
        for (int32_t y = 0; y < 64; y++) {
            assert_memory_equal(ink_surface_row(result, y), ink_surface_row(art, y), 400);
        }
        assert_same_picture(result, art);
        ink_surface_destroy(result);
        ink_surface_destroy(art);
        ink_graphics_destroy(level);
    }
}

static void a_tile_too_many_costs_one_tile(void **unused)
{
    (void)unused;
    ink_graphics *level = random_level(INK_MACHINE_SMS, (ink_point){12, 10}, 30, 1);
    ink_surface *art = rendered(level);
    ink_surface_row(art, 79)[95] ^= 1;
    ink_surface *result = converted(art, INK_MACHINE_SMS, INK_CONVERT(.max_tiles = 30));
    assert_shows(level, result);
    ink_surface_destroy(result);
    ink_surface_destroy(art);
    ink_graphics_destroy(level);
}

static void transparency_stays_where_a_layer_can_have_it(void **unused)
{
    (void)unused;
    ink_surface *picture = gradients(false);
    for (int32_t y = 0; y < 20; y++) {
        memset(ink_surface_row(picture, y), 0, (size_t)y * 12);
    }
    for (size_t call = 1;; call += 1 + call / 8) {
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        ink_surface *result;
        ink_status status =
            ink_convert_console(&result, picture, INK_MACHINE_SNES,
                                INK_CONVERT(.dither = INK_DITHER_DIFFUSION, .fit = INK_FIT_NONE,
                                            .max_tiles = 40, .allocator = &allocator));
        assert_int_equal(status, watch.calls < call ? INK_OK : INK_ERROR_MEMORY);
        for (int32_t at = 0; !status && at < 64 * 48; at++) {
            assert_int_equal(ink_surface_color_at(result, at % 64, at / 64).a,
                             ink_surface_color_at(picture, at % 64, at / 64).a);
        }
        ink_surface_destroy(result);
        assert_int_equal(watch.live, 0);
        if (!status) {
            break;
        }
    }
    ink_surface_destroy(picture);
}

static void a_nes_screen_of_224_lines_is_always_centred(void **unused)
{
    (void)unused;
    ink_surface *picture = new_surface(256, 224, INK_FORMAT_RGBA32);
    put_rgb(picture, (ink_rect){0, 0, 256, 224}, 0);
    put_rgb(picture, (ink_rect){0, 0, 200, 3}, 0xFFFFFF);
    put_rgb(picture, (ink_rect){0, 100, 256, 3}, 0xFFFFFF);
    for (uint32_t faults = 0; faults < 2; faults++) {
        for (uint32_t n = 0; n < 6 * faults; n++) {
            put_pixel(picture, 100 + (int32_t)n, 150, 0x203040 * (n + 1));
        }
        ink_nes_screen *screen;
        ink_surface *shown = new_surface(256, 240, INK_FORMAT_RGBA32);
        assert_ok(ink_convert_nes(&screen, picture, NULL));
        assert_ok(ink_nes_render(shown, ink_nes_state_of(screen), NULL));
        for (int32_t y = 0; y < 240; y++) {
            assert_int_equal(rgb_at(shown, 5, y),
                             y % 100 >= 8 && y % 100 < 11 && y < 200 ? 0xFFFFFF : 0);
        }
        ink_surface_destroy(shown);
        ink_nes_destroy(screen);
    }
    ink_surface_destroy(picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_picture_becomes_legal_and_stays_alike),
        cmocka_unit_test(greys_stay_grey_with_every_dither),
        cmocka_unit_test(one_stray_index_changes_no_other),
        cmocka_unit_test(a_tile_too_many_costs_one_tile),
        cmocka_unit_test(transparency_stays_where_a_layer_can_have_it),
        cmocka_unit_test(a_nes_screen_of_224_lines_is_always_centred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
