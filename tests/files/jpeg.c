#include "suite.h"

#include <jpeglib.h>

enum { WIDTH = 32, HEIGHT = 16 };

typedef struct recipe {
    J_COLOR_SPACE space;
    uint8_t orientation;
    bool big_endian, progressive;
} recipe;

static void write_exif(struct jpeg_compress_struct *jpeg, recipe wanted)
{
    void (*put_number)(buffer *, uint32_t, size_t) = wanted.big_endian ? put_big : put_little;
    const uint32_t fields[][2] = {{42, 2},
                                  {8, 4},
                                  {2, 2},
                                  {0x100, 2},
                                  {4, 2},
                                  {1, 4},
                                  {7, 4},
                                  {0x112, 2},
                                  {3, 2},
                                  {1, 4},
                                  {wanted.orientation, 2},
                                  {0, 2},
                                  {0, 4}};
    buffer exif = {.data = "Exif", .length = 6};
    put(&exif, wanted.big_endian ? "MM" : "II", 2);
    for (size_t n = 0; n < COUNT(fields); n++) {
        put_number(&exif, fields[n][0], fields[n][1]);
    }
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, exif.data, (unsigned)exif.length);
}

/* Dark but for the top left block, where the first and fourth channels are full. */
static buffer make_jpeg(recipe wanted)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    buffer file;
    unsigned char *start = file.data;
    unsigned long length = sizeof file.data;
    jpeg_mem_dest(&jpeg, &start, &length);
    int channels = wanted.space == JCS_GRAYSCALE ? 1 : wanted.space == JCS_RGB ? 3 : 4;
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = channels;
    jpeg.in_color_space = wanted.space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.optimize_coding = TRUE;
    if (wanted.progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    write_exif(&jpeg, wanted);
    for (int y = 0; y < HEIGHT; y++) {
        JSAMPLE row[4 * WIDTH] = {0};
        for (int at = 0; y < 8 && at < 8 * channels; at++) {
            row[at] = at % channels % 3 ? 0 : 255;
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.length = length;
    return file;
}

static void each_orientation_comes_out_upright(void **state)
{
    (void)state;
    /* Where the file's first corner belongs, by the EXIF standard. 0 and 9 mean nothing. */
    static const ink_point corners[] = {{0, 0}, {0, 0}, {1, 0}, {1, 1}, {0, 1},
                                        {0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (uint8_t n = 0; n < (uint8_t)COUNT(corners); n++) {
        buffer file = make_jpeg((recipe){JCS_GRAYSCALE, n, .big_endian = n % 2});
        ink_surface *surface = load_good("jpeg", &file);
        int32_t width = n >= 5 && n <= 8 ? HEIGHT : WIDTH;
        int32_t height = WIDTH + HEIGHT - width;
        assert_int_equal(ink_surface_format(surface), INK_FORMAT_GREY_ALPHA);
        assert_int_equal(ink_surface_width(surface), width);
        assert_int_equal(ink_surface_height(surface), height);
        for (int32_t corner = 0; corner < 4; corner++) {
            bool lit = corner % 2 == corners[n].x && corner / 2 == corners[n].y;
            assert_int_equal(pixel_at(surface, corner % 2 * (width - 1), corner / 2 * (height - 1)),
                             lit ? 0xFFFFFFFF : 0xFF);
        }
        ink_surface_destroy(surface);
    }
}

static void colour_progressive_and_cmyk_files_give_rgb(void **state)
{
    (void)state;
    const recipe recipes[] = {
        {.space = JCS_RGB}, {.space = JCS_RGB, .progressive = true}, {.space = JCS_CMYK}};
    for (size_t n = 0; n < COUNT(recipes); n++) {
        buffer file = make_jpeg(recipes[n]);
        ink_surface *surface = load_good("jpeg", &file);
        ink_rgba red = ink_surface_color_at(surface, 2, 2);
        assert_true(red.r > 245 && red.g < 10 && red.b < 10 && red.a == 255);
        ink_surface_destroy(surface);
    }
}

/* The offset of the last marker with this code. */
static size_t find_marker(const buffer *file, uint8_t code)
{
    size_t at = file->length - 2;
    while (at && (file->data[at] != 0xFF || file->data[at + 1] != code)) {
        at--;
    }
    return at;
}

static void damage_is_an_error_and_not_a_grey_area(void **state)
{
    (void)state;
    buffer file = make_jpeg((recipe){.space = JCS_RGB});
    file.length -= 20;
    assert_no_picture(file, "a.jpg", INK_ERROR_DATA, "Premature end");
    memset(file.data + find_marker(&file, 0xC0) + 5, 0x7F, 4);
    assert_no_picture(file, "a.jpg", INK_ERROR_LIMIT, "32639x32639");
}

static void only_the_end_marker_may_be_missing(void **state)
{
    (void)state;
    for (int progressive = 0; progressive < 2; progressive++) {
        buffer file = make_jpeg((recipe){.space = JCS_RGB, .progressive = progressive});
        ink_surface *whole = load_good("jpeg", &file);
        for (size_t length = 3; length < file.length; length++) {
            ink_surface *cut;
            ink_status status =
                ink_surface_load(&cut, "a.jpg", INK_LOAD(.data = file.data, .length = length));
            assert_int_equal(status, length < file.length - 2 ? INK_ERROR_DATA : INK_OK);
            if (cut) {
                assert_same_picture(cut, whole);
            }
            ink_surface_destroy(cut);
        }
        ink_surface_destroy(whole);
    }
}

static void endless_scans_are_refused(void **state)
{
    (void)state;
    buffer file = make_jpeg((recipe){.space = JCS_GRAYSCALE, .progressive = true});
    size_t last_scan = find_marker(&file, 0xDA);
    /* With Ah and Al both 0, it may come again and again. */
    file.data[last_scan + 9] = 0;
    file.length -= 2;
    size_t scan_length = file.length - last_scan;
    for (int n = 0; n < 101; n++) {
        put(&file, file.data + last_scan, scan_length);
    }
    PUT(&file, 0xFF, 0xD9);
    assert_no_picture(file, "a.jpg", INK_ERROR_LIMIT, "100 scans");
}

int test_jpeg(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_orientation_comes_out_upright),
        cmocka_unit_test(colour_progressive_and_cmyk_files_give_rgb),
        cmocka_unit_test(damage_is_an_error_and_not_a_grey_area),
        cmocka_unit_test(only_the_end_marker_may_be_missing),
        cmocka_unit_test(endless_scans_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
