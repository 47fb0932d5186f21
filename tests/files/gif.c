#include "suite.h"

enum { KEEP = 1, CLEAR = 2, RESTORE = 3, OPAQUE = -1 };

typedef struct image {
    ink_rect area;
    const char *digits; /* one for each pixel, in the file's order */
    uint8_t own_red;    /* if not 0, it has a table of its own, with this much red */
    bool interlaced;
    uint32_t literal_bits; /* default: 7 */
} image;

/* Entry n of four has green n. */
static void put_table(buffer *file, uint8_t red)
{
    PUT(file, red, 0, 0, red, 1, 0, red, 2, 0, red, 3, 0);
}

static buffer start_gif(uint32_t width, uint32_t height)
{
    buffer file = {.data = "GIF89a", .length = 6};
    put_little(&file, width | height << 16, 4);
    PUT(&file, 0x81, 3, 0);
    put_table(&file, 0);
    return file;
}

static void put_control(buffer *file, int disposal, int transparent, uint8_t delay)
{
    PUT(file, '!', 0xF9, 4, (uint8_t)(disposal << 2 | (transparent >= 0)), delay, 0,
        (uint8_t)transparent, 0);
}

/* Literals alone, in blocks of one byte. They are too few for the codes to widen. */
static void put_image(buffer *file, image part)
{
    PUT(file, ',');
    put_little(file, (uint32_t)(part.area.x | part.area.y << 16), 4);
    put_little(file, (uint32_t)part.area.width | (uint32_t)part.area.height << 16, 4);
    PUT(file, (uint8_t)((part.own_red ? 0x81 : 0) | (part.interlaced ? 0x40 : 0)));
    if (part.own_red) {
        put_table(file, part.own_red);
    }
    uint32_t width = (part.literal_bits ? part.literal_bits : 7) + 1;
    PUT(file, (uint8_t)(width - 1));
    uint32_t bits = 1U << (width - 1);
    uint32_t count = width;
    for (const char *digit = part.digits; *digit; digit++) {
        bits |= (uint32_t)(*digit - '0') << count;
        for (count += width; count >= 8; count -= 8, bits >>= 8) {
            PUT(file, 1, (uint8_t)bits);
        }
    }
    PUT(file, 1, (uint8_t)bits, 0);
}

static ink_status load_as_animation(const char *path, const ink_load_options *options)
{
    ink_animation *animation;
    ink_status status = ink_animation_load(&animation, path, options);
    assert_true(!status == (animation != NULL));
    ink_animation_destroy(animation);
    return status;
}

/* Ends the file, and checks that each frame loaded alone is the same as among the others. */
static ink_animation *load_frames(buffer *file)
{
    PUT(file, ';');
    torture("gif", load_as_animation, "a.gif", INK_LOAD(FROM(*file)));
    ink_animation *animation;
    assert_ok(ink_animation_load(&animation, NULL, INK_LOAD(FROM(*file))));
    for (size_t n = 0; n < ink_animation_count(animation); n++) {
        ink_surface *alone;
        assert_ok(ink_surface_load(&alone, NULL, INK_LOAD(FROM(*file), .frame = (int32_t)n)));
        assert_same_picture(alone, ink_animation_frame(animation, n));
        ink_surface_destroy(alone);
    }
    return animation;
}

static void any_index_can_be_the_transparent_one(void **state)
{
    (void)state;
    buffer file = start_gif(3, 1);
    put_control(&file, KEEP, 2, 0);
    put_image(&file, (image){{0, 0, 3, 1}, .digits = "321"});
    PUT(&file, ';');
    ink_surface *surface = load_good("gif", &file);
    assert_indices(surface, "321");
    assert_int_equal(ink_palette_count(ink_surface_palette(surface)), 4);
    assert_int_equal(entry_of(surface, 2), 0x00020000);
    assert_int_equal(entry_of(surface, 0), 0x000000FF);
    ink_surface_destroy(surface);
}

static void interlaced_rows_and_wide_literals_are_read(void **state)
{
    (void)state;
    buffer file = start_gif(1, 5);
    put_image(&file, (image){{0, 0, 1, 5}, "01233", .interlaced = true, .literal_bits = 11});
    PUT(&file, ';');
    ink_surface *surface = load_good("gif", &file);
    assert_indices(surface, "0 3 2 3 1");
    ink_surface_destroy(surface);
}

static void images_are_disposed_of_over_transparency(void **state)
{
    (void)state;
    buffer file = start_gif(4, 1);
    put_control(&file, KEEP, OPAQUE, 5);
    put_image(&file, (image){{0, 0, 3, 1}, .digits = "111"});
    put_control(&file, RESTORE, 0, 0);
    put_image(&file, (image){{1, 0, 5, 2}, .digits = "0222222222"});
    put_control(&file, CLEAR, OPAQUE, 1);
    put_image(&file, (image){{0, 0, 2, 1}, .digits = "33"});
    put_image(&file, (image){{9, 9, 1, 1}, .digits = "2"});
    ink_animation *animation = load_frames(&file);
    assert_indices(ink_animation_frame(animation, 0), "1114");
    assert_indices(ink_animation_frame(animation, 1), "1122");
    assert_indices(ink_animation_frame(animation, 2), "3314");
    assert_indices(ink_animation_frame(animation, 3), "4414");
    assert_int_equal(entry_of(ink_animation_frame(animation, 3), 4) & 0xFF, 0);
    assert_int_equal(ink_animation_duration(animation, 0), 50);
    assert_int_equal(ink_animation_duration(animation, 2), 100);
    assert_int_equal(ink_animation_plays(animation), 1);
    ink_animation_destroy(animation);
}

static void a_local_table_stays_indexed_unless_it_mixes_with_another(void **state)
{
    (void)state;
    buffer file = start_gif(2, 1);
    put(&file, "!\xFF\x0BNETSCAPE2.0\x03\x01\x02\0", 19);
    put_image(&file, (image){{0, 0, 2, 1}, "12", .own_red = 7});
    put_image(&file, (image){{1, 0, 1, 1}, .digits = "3"});
    ink_animation *animation = load_frames(&file);
    assert_indices(ink_animation_frame(animation, 0), "12");
    const ink_surface *mixed = ink_animation_frame(animation, 1);
    assert_int_equal(ink_surface_format(mixed), INK_FORMAT_RGBA32);
    assert_int_equal(pixel_at(mixed, 0, 0), 0x070100FF);
    assert_int_equal(pixel_at(mixed, 1, 0), 0x000300FF);
    assert_int_equal(ink_animation_plays(animation), 3);
    ink_animation_destroy(animation);
}

static void bad_files_are_refused_before_allocating(void **state)
{
    (void)state;
    buffer file = start_gif(2, 1);
    assert_no_picture(file, "a.gif", INK_ERROR_DATA, "no image");
    put_image(&file, (image){{0, 0, 20, 1}, .digits = "1"});
    assert_no_picture(file, "a.gif", INK_ERROR_DATA, "pixels of frame 0");
    file.length -= 2;
    assert_no_picture(file, "a.gif", INK_ERROR_DATA, "cut short");

    file = start_gif(65535, 1);
    put_image(&file, (image){{0, 0, 1, 1}, .digits = "1"});
    assert_no_picture(file, "a.gif", INK_ERROR_LIMIT, "65535x1");
    file = start_gif(1, 1);
    put_image(&file, (image){{0, 0, 30000, 30000}, .digits = "1"});
    assert_no_picture(file, "a.gif", INK_ERROR_LIMIT, "claims");
    file = start_gif(2000, 2000);
    for (int n = 0; n < 100; n++) {
        put_image(&file, (image){{0, 0, 1, 1}, .digits = "1"});
    }
    assert_refused(load_as_animation, "a.gif", file.data, file.length, INK_ERROR_LIMIT, "256 Mi");
    ink_animation_length length;
    assert_ok(ink_animation_measure(&length, NULL, INK_LOAD(FROM(file))));
    assert_int_equal(length.frames, 100);
    assert_int_equal(length.milliseconds, 10000);
    file.data[7] = file.data[9] = 3;
    assert_refused(load_as_animation, "a.gif", file.data, file.length, INK_ERROR_LIMIT, "claims");
}

static void too_many_frames_are_refused(void **state)
{
    (void)state;
    buffer header = start_gif(1, 1);
    buffer frame = {0};
    put_image(&frame, (image){{0, 0, 1, 1}, .digits = "1"});
    size_t length = header.length + (INK_MAX_FRAMES + 1) * frame.length;
    uint8_t *data = test_malloc(length);
    memcpy(data, header.data, header.length);
    for (size_t at = header.length; at < length; at += frame.length) {
        memcpy(data + at, frame.data, frame.length);
    }
    assert_refused(load_as_animation, "a.gif", data, length, INK_ERROR_LIMIT, "65535 frames");
    test_free(data);
}

static void a_missing_trailer_or_frame_is_said(void **state)
{
    (void)state;
    buffer file = start_gif(1, 1);
    put_image(&file, (image){{0, 0, 1, 1}, .digits = "1"});
    saved heard = {0};
    assert_ok(load_as_surface("a.gif", INK_LOAD(FROM(file), .warn = note_warning, .user = &heard)));
    assert_mentions(heard.warning, "a.gif: the file has no trailer");
    ink_error error;
    assert_int_equal(load_as_surface("a.gif", INK_LOAD(FROM(file), .frame = 1, .error = &error)),
                     INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "no frame 1: it has 1");
}

/* giflib writes these, so they test our decoder on full code tables and on long strings. */
static void saved_indices_come_back(void **state)
{
    (void)state;
    static const size_t counts[] = {1, 2, 3, 16, 200, 256};
    for (size_t n = 0; n < COUNT(counts); n++) {
        ink_surface *surface = random_surface(n, 170, 130, INK_FORMAT_INDEX8, counts[n]);
        assert_ok(ink_palette_set(ink_surface_palette(surface), counts[n] - 1,
                                  &(ink_rgba){9, 8, 7, n % 2 ? 0 : 255}, 1));
        saved result;
        ink_surface *copy = round_trip(surface, "a.gif", &result);
        assert_same_indices(surface, copy);
        assert_memory_equal(ink_palette_colors(ink_surface_palette(surface)),
                            ink_palette_colors(ink_surface_palette(copy)), 4 * counts[n]);
        assert_string_equal(result.warning, "");
        ink_surface_destroy(surface);
        ink_surface_destroy(copy);
    }
}

static void true_colour_is_exact_up_to_256_colours(void **state)
{
    (void)state;
    for (int32_t height = 16; height <= 17; height++) {
        ink_surface *surface = random_surface(5, 16, height, INK_FORMAT_BGRX32, 0);
        saved result;
        ink_surface *copy = round_trip(surface, "a.gif", &result);
        if (height == 16) {
            assert_same_picture(surface, copy);
        }
        assert_int_equal(strstr(result.warning, "reduced") != NULL, height == 17);
        ink_surface_destroy(surface);
        ink_surface_destroy(copy);
    }
}

static void translucency_is_rounded_and_said(void **state)
{
    (void)state;
    uint8_t pixels[] = {10, 127, 20, 128, 30, 0};
    ink_surface *surface;
    assert_ok(ink_surface_create(&surface, INK_SURFACE(.width = 3, .height = 1, .pixels = pixels,
                                                       .format = INK_FORMAT_GREY_ALPHA)));
    saved result;
    ink_surface *copy = round_trip(surface, "a.gif", &result);
    assert_mentions(result.warning, "translucency");
    assert_int_equal((pixel_at(copy, 0, 0) | pixel_at(copy, 2, 0)) & 0xFF, 0);
    assert_int_equal(pixel_at(copy, 1, 0), 0x141414FF);
    ink_surface_destroy(surface);
    ink_surface_destroy(copy);
}

int test_gif(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_index_can_be_the_transparent_one),
        cmocka_unit_test(interlaced_rows_and_wide_literals_are_read),
        cmocka_unit_test(images_are_disposed_of_over_transparency),
        cmocka_unit_test(a_local_table_stays_indexed_unless_it_mixes_with_another),
        cmocka_unit_test(bad_files_are_refused_before_allocating),
        cmocka_unit_test(too_many_frames_are_refused),
        cmocka_unit_test(a_missing_trailer_or_frame_is_said),
        cmocka_unit_test(saved_indices_come_back),
        cmocka_unit_test(true_colour_is_exact_up_to_256_colours),
        cmocka_unit_test(translucency_is_rounded_and_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
