/* Laying text out, colouring it, and its outline and shadow. */
#include "pictures.h"

#define R INK_INDEX('r')
#define K INK_INDEX('k')

/* Each glyph is one pixel, whose index is its character. A space is "_", so that it shows. */
static ink_font *letters(void)
{
    ink_surface *sheet = spell("_abcdef-[]1");
    ink_font *font;
    assert_ok(ink_font_create(&font, INK_FONT(.sheet = sheet, .glyph_width = 1, .glyph_height = 1,
                                              .characters = " abcdef-[]1")));
    ink_surface_destroy(sheet);
    return font;
}

static void lines_wrap_and_align(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int32_t width;
        ink_align align;
        const char *shows;
    } cases[] = {{"ab cd ef", 5, INK_ALIGN_LEFT, "ab_cd. ef.... ......"},
                 {"ab   cdef", 5, INK_ALIGN_RIGHT, "...ab. .cdef. ......"},
                 {"abcdef a", 4, INK_ALIGN_LEFT, "abcd.. ef_a.. ......"},
                 {"a bc-def", 6, INK_ALIGN_CENTER, "a_bc-. .def.. ......"},
                 {"abc -1e", 5, INK_ALIGN_LEFT, "abc... -1e... ......"},
                 {"abcd  \r\n  a\nb", 4, INK_ALIGN_LEFT, "abcd.. __a... b....."},
                 {"a\xC2\xA0"
                  "b c\xC2\xA0"
                  "d",
                  5, INK_ALIGN_LEFT, "a_b... c_d... ......"},
                 {"abc", 1, INK_ALIGN_CENTER, "a..... b..... c....."}};
    ink_font *font = letters();
    ink_canvas *canvas = blank_canvas(6, 3);
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        ink_draw_styled_text(
            canvas, cases[n].text, 0, 0,
            INK_TEXT_STYLE(.font = font, .width = cases[n].width, .align = cases[n].align), NULL);
        assert_spells(canvas, cases[n].shows);
    }
    const ink_text_style *style = INK_TEXT_STYLE(.font = font, .align = INK_ALIGN_RIGHT,
                                                 .letter_spacing = 1, .line_spacing = 1);
    ink_draw_styled_text(canvas, "abc\nd", 5, 0, style, NULL);
    assert_spells(canvas, "a.b.c. ...... ....d.");
    ink_rect size = ink_measure_styled_text("abc\nd", style, NULL);
    assert_memory_equal(&size, (&(ink_rect){-5, 0, 5, 3}), sizeof size);
    ink_canvas_destroy(canvas);
    ink_font_destroy(font);
}

static void revealed_characters_are_in_their_final_places(void **state)
{
    (void)state;
    static const char *const shows[] = {".... ....", ".... ....", ".a.. ....", ".ab. ....",
                                        ".ab. ....", ".ab. c...", ".ab. cd..", ".ab. cde."};
    ink_font *font = letters();
    ink_canvas *canvas = blank_canvas(4, 2);
    ink_text_style style =
        *INK_TEXT_STYLE(.font = font, .width = 4, .align = INK_ALIGN_CENTER, .markup = true);
    for (int n = 0; n < 8; n++) {
        style.reveal = INK_REVEAL(n - 1);
        ink_draw_styled_text(canvas, "a[]b cde", 0, 0, &style, NULL);
        assert_spells(canvas, shows[n]);
        assert_int_equal(ink_measure_styled_text("a[]b cde", &style, NULL).height, 2);
    }
    assert_int_equal(ink_text_length("é[]b cde", &style), 6);
    assert_int_equal(ink_text_length("é[]b cde", NULL), 8);
    ink_canvas_destroy(canvas);
    ink_font_destroy(font);
}

static void markup_is_only_read_when_asked_for(void **state)
{
    (void)state;
    ink_font *font = letters();
    ink_canvas *canvas = blank_canvas(12, 1);
    const ink_text_style *style = INK_TEXT_STYLE(.font = font, .markup = true);
    ink_draw_styled_text(canvas, "a[#00FF00]b[114]b[]a[[1][1111]", 0, 0, style, NULL);
    assert_memory_equal(ink_surface_row(ink_canvas_target(canvas), 0) + 3, "a[1][1111", 9);
    ink_clear(canvas, INK_INDEX('.'));
    ink_draw_styled_text(canvas, "a[1]b[", 0, 0, INK_TEXT_STYLE(.font = font), NULL);
    assert_spells(canvas, "a[1]b[......");
    ink_draw_styled_text(canvas, "█[#00FF00]█[114]█[]█", 0, 0,
                         INK_TEXT_STYLE(.markup = true, .color = K), INK_PAINT(.width = 2));
    assert_spells(canvas, "kkggrrkk....");
    ink_canvas_destroy(canvas);
    ink_font_destroy(font);
}

static void colouring_keeps_a_fonts_own_shadow(void **state)
{
    (void)state;
    ink_surface *sheet = spell("#+-kb");
    ink_canvas *true_color;
    assert_ok(ink_canvas_create(&true_color,
                                INK_CANVAS(.width = 5, .height = 1, .format = INK_FORMAT_BGRA32)));
    ink_draw(true_color, sheet, NULL, 0, 0, NULL);
    ink_canvas *canvas = blank_canvas(5, 1);
    for (int n = 0; n < 4; n++) {
        ink_font *font;
        assert_ok(
            ink_font_create(&font, INK_FONT(.sheet = n & 1 ? ink_canvas_target(true_color) : sheet,
                                            .glyph_width = 5, .glyph_height = 1, .characters = "A",
                                            .key = INK_RGB(0xFF), .keep_shading = n & 2)));
        ink_draw_styled_text(canvas, "A", 0, 0,
                             INK_TEXT_STYLE(.font = font, .color = INK_INDEX('g')), NULL);
        assert_spells(canvas, "gG-k.");
        ink_draw_text(canvas, font, "A", 0, 0, INK_RGB(0x00FF00), NULL);
        assert_spells(canvas, n & 2 ? "gG-k." : "gggg.");
        ink_draw_styled_text(
            canvas, "A", 0, 0, INK_TEXT_STYLE(.font = font, .color = INK_INDEX('g')),
            INK_PAINT(.swaps = &(ink_swap){INK_RGB(0), INK_RGB(0xFF0000)}, .swap_count = 1));
        assert_spells(canvas, "gG-r.");
        ink_draw_styled_text(canvas, "A", 0, 0,
                             INK_TEXT_STYLE(.font = font, .color = INK_INDEX('g'), .outline = R),
                             INK_PAINT(.keys = (const uint8_t *)"#k-", .key_count = 3));
        assert_spells(canvas, n & 1 ? "gG-kr" : "rgr..");
        ink_font_destroy(font);
    }
    ink_canvas_destroy(canvas);
    ink_canvas_destroy(true_color);
    ink_surface_destroy(sheet);
}

static void glyphs_are_measured_and_kerned(void **state)
{
    (void)state;
    ink_surface *sheet = spell("cccc......k.kk.k cccc......k..kk.");
    ink_font *font;
    const ink_kerning pairs[] = {{'W', 'i', -1}, {'i', 'i', 2}, {'W', 'i', 5}};
    assert_ok(ink_font_create(&font, INK_FONT(.sheet = sheet, .glyph_width = 4, .glyph_height = 2,
                                              .skip = 1, .characters = " iW", .proportional = true,
                                              .kernings = pairs, .kerning_count = 3)));
    ink_canvas *canvas = blank_canvas(14, 2);
    ink_draw_styled_text(canvas, "iWi i", 0, 0, INK_TEXT_STYLE(.font = font, .color = R), NULL);
    assert_spells(canvas, "r.rr.rr...r... r..rr.r...r...");
    ink_font_destroy(font);

    ink_error error;
    assert_int_equal(
        ink_font_create(&font, INK_FONT(.sheet = sheet, .glyph_count = 1, .error = &error,
                                        .glyphs = &(ink_glyph){.frame = {15, 0, 2, 1}})),
        INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "glyphs[0] is outside");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(sheet);
}

static ink_canvas *grey_canvas(void)
{
    ink_canvas *canvas;
    assert_ok(
        ink_canvas_create(&canvas, INK_CANVAS(.width = 600, .height = 90, .fill = INK_RGB(0x404040),
                                              .format = INK_FORMAT_RGBA32)));
    return canvas;
}

static void assert_same_and_destroy(ink_canvas *a, ink_canvas *b)
{
    assert_ok(ink_canvas_take_error(a, NULL) || ink_canvas_take_error(b, NULL));
    assert_memory_equal(ink_surface_row(ink_canvas_target(a), 0),
                        ink_surface_row(ink_canvas_target(b), 0), 600 * 90 * 4);
    ink_canvas_destroy(a);
    ink_canvas_destroy(b);
}

static const char story[] = "█ The wizard's ♥ went north, by the über-long road that winds to the "
                            "sea,\nand was never seen again by anybody ★ at all";

/* The long way: nineteen opaque draws on a clear sheet, which is then laid on the canvas. */
static void outline_and_shadow_are_the_text_moved_and_drawn_once(void **state)
{
    (void)state;
    for (int32_t n = 0; n < 24; n++) {
        int32_t scale = n / 8 + 1;
        ink_paint paint =
            *INK_PAINT(.flip = (uint32_t)n % 8, .width = 8 * scale, .height = 8 * scale);
        ink_text_style style = *INK_TEXT_STYLE(.width = 640, .line_spacing = n % 3);
        ink_canvas *sheet = grey_canvas();
        ink_clear(sheet, INK_UNSET);
        for (int32_t pass = 0; pass < 19; pass++) {
            ink_point at = pass < 18 ? (ink_point){pass % 3 - 1, pass / 3 % 3 - 1} : (ink_point){0};
            style.color = pass < 9 ? INK_RGB(0xFF) : pass < 18 ? INK_RGB(0xFF0000) : INK_UNSET;
            ink_draw_styled_text(sheet, story, -3 + scale * (at.x + (pass < 9 ? -2 : 0)),
                                 n - 4 + scale * (at.y + (pass < 9 ? 3 : 0)), &style, &paint);
        }
        ink_canvas *expected = grey_canvas();
        ink_canvas *found = grey_canvas();
        paint.opacity = INK_OPACITY(100);
        ink_draw(expected, ink_canvas_target(sheet), NULL, 0, 0,
                 INK_PAINT(.opacity = paint.opacity));
        style.outline = INK_RGB(0xFF0000);
        style.shadow = INK_RGB(0xFF);
        style.shadow_offset = (ink_point){-2, 3};
        ink_draw_styled_text(found, story, -3, n - 4, &style, &paint);
        assert_same_and_destroy(found, expected);
        ink_canvas_destroy(sheet);
    }
    ink_rect size = ink_measure_styled_text("ab", INK_TEXT_STYLE(.outline = K, .shadow = K), NULL);
    assert_memory_equal(&size, (&(ink_rect){-1, -1, 19, 11}), sizeof size);
}

static void a_paint_moves_the_text_as_one_picture(void **state)
{
    (void)state;
    const ink_paint *const paints[] = {
        INK_PAINT(.angle = 17),
        INK_PAINT(.angle = -100, .zoom = INK_PAIR(1.7, -0.6), .opacity = INK_OPACITY(99)),
        INK_PAINT(.zoom = INK_ZOOM(3), .pivot = INK_PAIR(20.25, -3), .offset_x = 0.5F),
        INK_PAINT(.zoom = INK_ZOOM(0.3), .mosaic = 3),
        INK_PAINT(.zoom = INK_ZOOM(0)),
        INK_PAINT(.matrix = &(ink_matrix){1, 0.5, -30, 0.125, 1, 4}),
        INK_PAINT(.offset_x = -200.25F, .mosaic = 7, .pattern = ink_pattern_level(40)),
        INK_PAINT(.wrap_x = true, .wrap_y = true, .angle = 5),
        INK_PAINT(.outline = INK_RGB(0xFF00FF), .light = INK_RGB(0x80FFFF)),
        INK_PAINT(.effects =
                      INK_EFFECTS(.column_scroll = (const int32_t[]){0, 1, 2}, .column_count = 3))};
    for (size_t n = 0; n < 2 * sizeof paints / sizeof(const ink_paint *); n++) {
        const ink_text_style *style =
            INK_TEXT_STYLE(.width = 560, .shadow = n & 1 ? INK_RGB(0xFF) : 0);
        ink_rect size = ink_measure_styled_text(story, style, NULL);
        ink_canvas *sheet;
        assert_ok(ink_canvas_create(&sheet, INK_CANVAS(.width = size.width, .height = size.height,
                                                       .format = INK_FORMAT_RGBA32)));
        ink_draw_styled_text(sheet, story, 0, 0, style, NULL);
        ink_canvas *canvases[] = {grey_canvas(), grey_canvas()};
        for (size_t which = 0; which < 2; which++) {
            ink_canvas_set_camera(canvases[which], 1000, -500);
            ink_canvas_set_clip(canvases[which], &(ink_rect){101, 10, 400, 70});
        }
        ink_draw(canvases[0], ink_canvas_target(sheet), NULL, 1020, -470, paints[n / 2]);
        ink_draw_styled_text(canvases[1], story, 1020, -470, style, paints[n / 2]);
        assert_same_and_destroy(canvases[0], canvases[1]);
        ink_canvas_destroy(sheet);
    }
}

static void the_built_in_font_has_latin_1_and_symbols(void **state)
{
    (void)state;
    static const char symbols[] = "–—‘’“”•…€™←↑→↓↔↕↵⌛█■□▲▶▼◀○●★☠☺♠♡♣♥♦♪⚔⚡✓✗";
    enum { COUNT = 95 + 95 + 40 };
    static uint8_t glyphs[COUNT][64];
    ink_canvas *canvas = blank_canvas(8, 8);
    for (size_t n = 0; n < COUNT; n++) {
        size_t latin = 0xA1 + n - 95;
        char text[4] = {(char)(n < 95 ? ' ' + n : 0xC0 | latin >> 6),
                        (char)(n < 95 ? 0 : 0x80 | (latin & 63))};
        if (n >= 190) {
            memcpy(text, symbols + 3 * (n - 190), 3);
        }
        ink_clear(canvas, K);
        ink_draw_text(canvas, NULL, text, 0, 0, R, NULL);
        memcpy(glyphs[n], ink_surface_row(ink_canvas_target(canvas), 0), 64);
        for (size_t other = 0; other < n; other++) {
            if (memcmp(glyphs[n], glyphs[other], 64) == 0) {
                fail_msg("%s looks like glyph %zu", text, other);
            }
        }
    }
    ink_canvas_destroy(canvas);
}

static void mistakes_are_named_and_extremes_are_safe(void **state)
{
    (void)state;
    const struct {
        const ink_text_style *style;
        const char *words;
    } cases[] = {{INK_TEXT_STYLE(.reveal = 3), "INK_REVEAL"},
                 {INK_TEXT_STYLE(.outline = 0xFF0000), "style.outline"},
                 {INK_TEXT_STYLE(.width = -1), "style.width"},
                 {INK_TEXT_STYLE(.align = (ink_align)3), "style.align"},
                 {INK_TEXT_STYLE(.shadow = K), "a palette"},
                 {INK_TEXT_STYLE(.markup = true), "a palette"}};
    ink_canvas *canvas = grey_canvas();
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        ink_error error = {0};
        ink_draw_styled_text(canvas, "[3]a", 0, 0, cases[n].style, NULL);
        assert_true(ink_canvas_take_error(canvas, &error));
        assert_mentions(error.message, cases[n].words);
    }
    static const int32_t far[] = {INT32_MIN, -5, 1, INT32_MAX};
    for (size_t n = 0; n < 256; n++) {
        const ink_text_style *style =
            INK_TEXT_STYLE(.letter_spacing = far[n & 3], .line_spacing = far[n >> 2 & 3],
                           .width = 9, .align = INK_ALIGN_RIGHT, .shadow = INK_RGB(0),
                           .outline = INK_RGB(0), .shadow_offset = {far[n >> 2 & 3], far[n & 3]});
        const ink_paint *paint =
            INK_PAINT(.width = n & 64 ? INT32_MAX : 0, .height = n & 128 ? INT32_MAX : 0);
        ink_draw_styled_text(canvas, "ab c", far[n >> 4 & 3], far[n >> 4 & 3], style, paint);
        assert_true(ink_measure_styled_text("ab c", style, paint).height > 0);
    }
    assert_ok(ink_canvas_take_error(canvas, NULL));
    ink_canvas_destroy(canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_wrap_and_align),
        cmocka_unit_test(revealed_characters_are_in_their_final_places),
        cmocka_unit_test(markup_is_only_read_when_asked_for),
        cmocka_unit_test(colouring_keeps_a_fonts_own_shadow),
        cmocka_unit_test(glyphs_are_measured_and_kerned),
        cmocka_unit_test(outline_and_shadow_are_the_text_moved_and_drawn_once),
        cmocka_unit_test(a_paint_moves_the_text_as_one_picture),
        cmocka_unit_test(the_built_in_font_has_latin_1_and_symbols),
        cmocka_unit_test(mistakes_are_named_and_extremes_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
