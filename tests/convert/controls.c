#include "suite.h"

static void each_retouch_does_its_arithmetic(void **state)
{
    (void)state;
    const struct {
        const ink_convert_options *options;
        uint32_t rgb;
    } cases[] = {
        {INK_CONVERT(.brightness = -40), 0x0D4D8D}, {INK_CONVERT(.contrast = -100), 0x808080},
        {INK_CONVERT(.contrast = 100), 0x0085FF},   {INK_CONVERT(.saturation = -100), 0x747474},
        {INK_CONVERT(.gamma = 2), 0x80B5DD},        {INK_CONVERT(.sharpen = 100), 0x4080C0}};
    ink_surface *picture = filled(5, 5, inki_opaque(0x4080C0));
    for (size_t n = 0; n < INKI_COUNT(cases); n++) {
        ink_surface *result = converted(picture, cases[n].options);
        assert_true(inki_distance(ink_surface_color_at(result, 2, 2), inki_opaque(cases[n].rgb)) <=
                    4);
        ink_surface_destroy(result);
    }
    fill_area(picture, (ink_rect){2, 0, 3, 5}, inki_opaque(0x60A0E0));
    ink_surface *sharp = converted(picture, INK_CONVERT(.sharpen = 50));
    assert_true(ink_surface_color_at(sharp, 1, 2).g < 0x7C &&
                ink_surface_color_at(sharp, 2, 2).g > 0xA4);
    ink_surface_destroy(sharp);
    ink_surface_destroy(picture);
}

static void a_crop_and_a_key_keep_the_indices(void **state)
{
    (void)state;
    ink_palette *palette = primaries();
    ink_surface *picture;
    assert_ok(
        ink_surface_create(&picture, INK_SURFACE(.width = 4, .height = 2, .palette = palette,
                                                 .copy = (uint8_t[]){0, 1, 2, 4, 7, 3, 5, 6})));
    ink_surface *true_color = true_color_of(picture);
    for (int n = 0; n < 3; n++) {
        ink_surface *result = converted(
            n < 2 ? picture : true_color,
            INK_CONVERT(.crop = {1, 1, 2, 1}, .key = n ? INK_RGB(0xFF00FF) : INK_INDEX(3)));
        assert_true(ink_surface_width(result) == 2 && ink_surface_height(result) == 1);
        assert_color_at(result, 0, 0, (ink_rgba){0});
        assert_color_at(result, 1, 0, inki_opaque(0x00FFFF));
        assert_true(n == 2 || (index_at(result, 0, 0) == 3 && index_at(result, 1, 0) == 5));
        ink_surface_destroy(result);
    }
    ink_error error;
    ink_surface *none;
    assert_int_equal(
        ink_convert(&none, picture, INK_CONVERT(.crop = {3, 0, 2, 1}, .error = &error)),
        INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "not inside the picture of 4x2");
    assert_int_equal(ink_convert(&none, true_color, INK_CONVERT(.key = INK_INDEX(3))),
                     INK_ERROR_ARGUMENT);
    ink_surface_destroy(true_color);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

/* A bit for each index that a picture has. Takes over the picture. */
static uint32_t indices_in(ink_surface *picture)
{
    uint32_t seen = 0;
    int32_t width = ink_surface_width(picture);
    for (int32_t at = 0; at < width * ink_surface_height(picture); at++) {
        seen |= 1U << index_at(picture, at % width, at / width);
    }
    ink_surface_destroy(picture);
    return seen;
}

static void only_the_allowed_colours_are_used(void **state)
{
    (void)state;
    static const uint8_t allowed[] = {1, 6, 10, 99};
    ink_palette *palette = primaries();
    ink_surface *picture = scene_paint(64, 48, 1);
    ink_surface *legal = as_zx(picture, INK_CONVERT(.dither = INK_DITHER_NONE));
    for (ink_look look = INK_LOOK_AUTO; look <= INK_LOOK_FLAT; look++) {
        ink_convert_options options = *INK_CONVERT(.allowed = allowed, .allowed_count = 3,
                                                   .look = look, .dither = INK_DITHER_DIFFUSION);
        assert_int_equal(indices_in(as_zx(look % 2 ? legal : picture, &options)) & ~0x442U, 0);
        options.palette = palette;
        options.allowed_count = 2;
        assert_int_equal(indices_in(converted(picture, &options)), 0x42);
    }
    ink_zx_screen *screen;
    assert_int_equal(
        ink_convert_zx(&screen, picture, INK_CONVERT(.allowed = allowed, .allowed_count = 4)),
        INK_ERROR_PALETTE);
    ink_surface_destroy(legal);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

/* The white pixels of a grey that has a quarter of white's light, in 64x64. */
static int32_t white_dots(ink_convert_options options, uint64_t *hash)
{
    ink_surface *grey = filled(64, 64, inki_opaque(0x898989));
    options.palette = palette_of((uint32_t[]){0x000000, 0xFFFFFF}, 2);
    options.look = INK_LOOK_FAITHFUL;
    ink_surface *result = converted(grey, &options);
    int32_t count = 0;
    for (int32_t at = 0; at < 64 * 64; at++) {
        count += index_at(result, at % 64, at / 64);
        *hash = *hash * 31 + index_at(result, at % 64, at / 64);
    }
    ink_surface_destroy(result);
    ink_surface_destroy(grey);
    ink_palette_destroy(options.palette);
    return count;
}

static void each_pattern_keeps_the_tone(void **state)
{
    (void)state;
    uint64_t hashes[INK_DITHER_NOISE + 1] = {0};
    for (ink_dither_pattern pattern = INK_DITHER_BAYER8; pattern <= INK_DITHER_NOISE; pattern++) {
        assert_in_range(white_dots(*INK_CONVERT(.dither = INK_DITHER_ORDERED, .pattern = pattern),
                                   &hashes[pattern]),
                        4096 * 22 / 100, 4096 * 32 / 100);
        assert_true(pattern < INK_DITHER_LINES || hashes[pattern] != hashes[pattern - 1]);
    }
}

static void a_weaker_dither_is_nearer_to_none(void **state)
{
    (void)state;
    ink_palette *palette = primaries();
    ink_surface *picture = scene_paint(64, 48, 1);
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        double errors[2];
        for (int n = 0; n < 2; n++) {
            ink_surface *result =
                converted(picture, INK_CONVERT(.palette = palette, .look = INK_LOOK_FAITHFUL,
                                               .dither = dither, .dither_strength = n ? 40 : 100));
            errors[n] = judge_compare(picture, result).blurred;
            ink_surface_destroy(result);
        }
        assert_true(dither == INK_DITHER_NONE ? errors[1] == errors[0]
                                              : errors[1] > 1.1 * errors[0]);
    }
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

typedef struct heard_warnings {
    int count;
    ink_change change;
    char message[256];
} heard_warnings;

static void hear(void *user, ink_change change, const char *message)
{
    heard_warnings *heard = user;
    heard->count++;
    heard->change = change;
    (void)snprintf(heard->message, sizeof heard->message, "%s", message);
}

static void a_shadow_is_kept_or_its_loss_is_told(void **state)
{
    (void)state;
    ink_surface *picture = scene_paint(64, 48, 1);
    for (int32_t x = 0; x < 64; x++) {
        fill_area(picture, (ink_rect){x, 0, 1, 16}, (ink_rgba){0, 0, 20, (uint8_t)(40 + 2 * x)});
    }
    heard_warnings heard = {0};
    ink_surface *kept = converted(
        picture, INK_CONVERT(.colors = 32, .keep_alpha = true, .warn = hear, .user = &heard));
    assert_int_equal(heard.count, 0);
    for (int32_t x = 0; x < 64; x++) {
        assert_true(abs(ink_surface_color_at(kept, x, 3).a - (40 + 2 * x)) < 16);
        assert_int_equal(ink_surface_color_at(kept, x, 16).a, 255);
    }
    ink_surface_destroy(
        converted(picture, INK_CONVERT(.colors = 32, .warn = hear, .user = &heard)));
    assert_true(heard.count == 1 && heard.change == INK_CHANGE_ALPHA);
    assert_mentions(heard.message, "1024 translucent pixels");
    ink_surface_destroy(kept);
    ink_surface_destroy(picture);
}

static void cropping_and_resampling_unasked_are_told(void **state)
{
    (void)state;
    const struct {
        ink_point size;
        ink_fit fit;
        const char *words;
    } cases[] = {{{256, 192}, INK_FIT_COVER, NULL},
                 {{300, 100}, INK_FIT_CONTAIN, NULL},
                 {{128, 96}, INK_FIT_COVER, "128x96, and was resampled to 256x192"},
                 {{512, 192}, INK_FIT_COVER, "was cropped to 256x192"},
                 {{100, 100}, INK_FIT_COVER, "resampled and cropped"},
                 {{300, 100}, INK_FIT_NONE, "was cropped to 256x100"}};
    for (size_t n = 0; n < INKI_COUNT(cases); n++) {
        heard_warnings heard = {0};
        ink_surface *picture = scene_paint(cases[n].size.x, cases[n].size.y, 1);
        ink_surface_destroy(
            as_zx(picture, INK_CONVERT(.fit = cases[n].fit, .dither = INK_DITHER_NONE, .warn = hear,
                                       .user = &heard)));
        assert_int_equal(heard.count, cases[n].words != NULL);
        assert_mentions(heard.message, cases[n].words ? cases[n].words : "");
        ink_surface_destroy(picture);
    }
}

static void a_black_logo_on_transparency_shows(void **state)
{
    (void)state;
    heard_warnings heard = {0};
    ink_surface *logo = filled(INK_ZX_WIDTH, INK_ZX_HEIGHT, (ink_rgba){0});
    fill_area(logo, (ink_rect){50, 50, 20, 20}, INKI_BLACK);
    ink_surface *shown = as_zx(logo, INK_CONVERT(.warn = hear, .user = &heard));
    assert_color_at(shown, 0, 0, INKI_WHITE);
    assert_color_at(shown, 55, 55, INKI_BLACK);
    assert_mentions(heard.message, "laid over white");
    ink_surface_destroy(shown);
    ink_surface_destroy(logo);
}

int test_controls(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_retouch_does_its_arithmetic),
        cmocka_unit_test(a_crop_and_a_key_keep_the_indices),
        cmocka_unit_test(only_the_allowed_colours_are_used),
        cmocka_unit_test(each_pattern_keeps_the_tone),
        cmocka_unit_test(a_weaker_dither_is_nearer_to_none),
        cmocka_unit_test(a_shadow_is_kept_or_its_loss_is_told),
        cmocka_unit_test(cropping_and_resampling_unasked_are_told),
        cmocka_unit_test(a_black_logo_on_transparency_shows),
    };
    return cmocka_run_group_tests_name("controls", tests, NULL, NULL);
}
