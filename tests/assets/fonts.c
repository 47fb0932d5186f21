/* Loading fonts. */
#include "pictures.h"

static ink_status load_as_font(const char *path, const ink_load_options *options)
{
    ink_font *font;
    ink_status status = ink_font_load(&font, path, NULL, options);
    assert_true(!status == (font != NULL));
    ink_font_destroy(font);
    return status;
}

static warnings heard;

static ink_load_options options_for(const void *data, size_t length)
{
    heard = (warnings){0};
    return *INK_LOAD(.data = data, .length = length, .fetch = fetch_served, .warn = keep_warning,
                     .user = &heard);
}

/* Draws a text on 8x3 pixels. */
static void assert_font_shows(const void *data, size_t length, const ink_font_options *grid,
                              const char *text, ink_color color, const char *rows)
{
    ink_load_options options = options_for(data, length);
    options.warn = NULL;
    torture("font", load_as_font, "font", &options);
    options.warn = keep_warning;
    ink_font *font;
    assert_ok(ink_font_load(&font, "font", grid, &options));
    ink_canvas *canvas = blank_canvas(8, 3);
    ink_draw_text(canvas, font, text, 0, 0, color, NULL);
    assert_spells(canvas, rows);
    ink_canvas_destroy(canvas);
    ink_font_destroy(font);
}

static const char as_text[] =
    "info face=\"a \"b\" size=2 charset= unicode=1\n"
    "common lineHeight=2 base=2 pages=2 packed=0\n"
    "page id=0 file=one.png\npage id=1 file=\"page two.png\"\nchars count=2\n"
    "char id=65 x=1 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 letter=\"\"\"\n"
    "char id=8364 x=0 y=1 width=2 height=1 xoffset=1 yoffset=1 xadvance=4 page=1 chnl=15\n"
    "kernings count=1\nkerning first=65 second=8364 amount=-1\n";

static const char as_typed[] =
    "\xEF\xBB\xBF# my font\r\n\r\nCOMMON  LineHeight = 2\r\n"
    "page id=1 file=\"page two.png\"\r\npage\tid=0\tfile=.\\one.png\r\n"
    "kerning first=65 second=8364 amount=-1.0\r\n"
    "  char id=8364 x=0 y=1 width=2 height=1 xoffset=+1 yoffset=1 xadvance=4 page=1\r\n"
    "char id=65 x=1 y=0 width=2 height=2 xadvance=3";

static const char as_xml[] =
    "<?xml version='1.0'?><font><info unicode=''/><common lineHeight='2'/>"
    "<pages><page id='0' file='one.png'/><page id='1' file='page two.png'/></pages><chars>"
    "<char id='65' x='1' y='0' width='2' height='2' xoffset='0' yoffset='0' xadvance='3' page='0'/>"
    "<char id='8364' x='0' y='1' width='2' height='1' xoffset='1' yoffset='1' xadvance='4' "
    "page='1'/>"
    "</chars><kernings><kerning first='65' second='8364' amount='-1'/></kernings></font>";

static const char as_binary[] = "BMF\3"
                                "\1\17\0\0\0"
                                "\2\0\100\0\144\0\1\0\0\0\0\0\0\0\0"
                                "\2\17\0\0\0"
                                "\2\0\2\0\4\0\4\0\2\0\0\0\0\0\0"
                                "\3\25\0\0\0"
                                "one.png\0page two.png\0"
                                "\4\50\0\0\0"
                                "A\0\0\0\1\0\0\0\2\0\2\0\0\0\0\0\3\0\0\17"
                                "\254\40\0\0\0\0\1\0\2\0\1\0\1\0\1\0\4\0\1\17"
                                "\5\12\0\0\0"
                                "A\0\0\0\254\40\0\0\377\377";

static void a_bmfont_is_the_same_in_each_syntax(void **state)
{
    (void)state;
    const struct {
        const char *data;
        size_t length;
    } files[] = {{as_text, sizeof as_text - 1},
                 {as_typed, sizeof as_typed - 1},
                 {as_xml, sizeof as_xml - 1},
                 {as_binary, sizeof as_binary - 1}};
    serve_picture("one.png", spell("r#. r#k"));
    serve_picture("page two.png", spell("rr. #k."));
    for (size_t n = 0; n < 4; n++) {
        assert_font_shows(files[n].data, files[n].length, NULL, "A€A\n A", INK_INDEX('g'),
                          "g.....g. gk.gk.gk .g......");
        assert_string_equal(heard.text, "");
    }
}

static void opaque_and_packed_pages_become_transparent(void **state)
{
    (void)state;
    static const struct {
        const char *page, *common, *channel, *shows;
    } cases[] = {{"#k#k", "", "15", "#.#....."},
                 {"rb#b", "", "15", "r.#....."},
                 {"rg#k", "packed=1", "4", "#.#....."},
                 {"rg#k", "packed=1", "2", ".##....."},
                 {"#.", "", "15", "#......."}};
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        char file[256];
        char rows[32];
        snprintf(file, sizeof file,
                 "common lineHeight=1 %s\npage file=one.png\n"
                 "char id=65 x=0 y=0 width=3 height=1 xadvance=3 chnl=%s",
                 cases[n].common, cases[n].channel);
        snprintf(rows, sizeof rows, "%s ........ ........", cases[n].shows);
        serve_picture("one.png", spell(cases[n].page));
        assert_font_shows(file, strlen(file), NULL, "A", INK_UNSET, rows);
    }
    assert_mentions(heard.text, "1 glyphs reach past the edge of one.png");
}

static const char bdf[] = "COMMENT a title\nSTARTFONT 2.1\nFONTBOUNDINGBOX 9 3 0 -1\n"
                          "CHARSET_REGISTRY \"KOI8\"\nDWIDTH 2 0\n"
                          "STARTCHAR j\nENCODING 106\nBBX 2 3 -1 -1\nBITMAP\n40\n40\n80\nENDCHAR\n"
                          "STARTCHAR none\nENCODING -1 5\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\n"
                          "STARTCHAR space\nENCODING 32\nDWIDTH 1 0\nBBX 0 0 0 0\nENDCHAR\n"
                          "startchar dash\r\nencoding 233\r\nbbx 9 1 -4 0\r\nbitmap\r\n\r\n0d80\r\n"
                          "ENDCHAR\nENDFONT\n";

static void a_bdf_stands_on_its_baseline(void **state)
{
    (void)state;
    assert_font_shows(bdf, sizeof bdf - 1, NULL, " jé", INK_INDEX('r'),
                      ".r...... .r.rr.rr r.......");
    assert_mentions(heard.text, "1 glyphs have no ENCODING");
    assert_mentions(heard.text, "neither Unicode nor Latin-1");
}

static void a_spectrum_font_has_its_pound_sign(void **state)
{
    (void)state;
    uint8_t bits[768] = {[('`' - ' ') * 8] = 0x28, [(127 - ' ') * 8 + 1] = 0x01};
    assert_font_shows(bits, sizeof bits, NULL, "£", INK_UNSET, "..#.#... ........ ........");
    assert_font_shows(bits, sizeof bits, INK_FONT(.proportional = true), "£©£", INK_INDEX('r'),
                      "r.r...r. ....r... ........");
}

static void a_sheet_loses_its_background(void **state)
{
    (void)state;
    ink_canvas *canvas = blank_canvas(8, 8);
    ink_clear(canvas, INK_INDEX('b'));
    ink_surface *glyphs = spell("bbbbb#bb bbbbb#kb");
    ink_draw(canvas, glyphs, NULL, 0, 0, NULL);
    memory_file file = {0};
    assert_ok(ink_surface_save(
        ink_canvas_target(canvas), NULL,
        INK_SAVE(.format = INK_FILE_PNG, .store = store_in_memory, .user = &file)));
    assert_font_shows(file.data, file.length,
                      INK_FONT(.glyph_width = 4, .glyph_height = 3, .proportional = true), "!! !",
                      INK_INDEX('r'), "r..r.... rk.rk... ........");
    assert_mentions(heard.text, "8x8 pixels are not a whole number of 4x3 glyphs");
    free(file.data);
    ink_surface_destroy(glyphs);
    ink_canvas_destroy(canvas);
}

#define COMMON "common lineHeight=2\npage id=0 file=one.png\n"
#define BDF "STARTFONT 2.1\nFONTBOUNDINGBOX 8 2 0 0\nSTARTCHAR a\nENCODING 97\n"

static void a_bad_font_is_explained(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"a.fnt", "hello", "a BMFont, a BDF, a .ch8 or a picture"},
        {"a.fnt", "\xFF\xFEi", "UTF-16"},
        {"a.CH8", "abc", "3 bytes"},
        {"a.fnt", "BMF\2", "version 2"},
        {"a.fnt", "BMF\3\4\77", "byte 4: the file is cut short"},
        {"a.fnt", "<map/>", "not a BMFont"},
        {"a.fnt", COMMON, "no glyphs"},
        {"a.fnt", COMMON "char id=65 x=0 y=0 width=1 height=1", "line 3: the char has no xadvance"},
        {"a.fnt", COMMON "char id=65 x=0 y=0 width=5000 height=1 xadvance=1", "line 3"},
        {"a.fnt", COMMON "char id=65 x=0 y=0 width=1 height=1 xadvance=1 page=3", "page 3"},
        {"a.fnt", COMMON "page id=0 file=lost.png\nchar id=65 x=0 y=0 width=1 height=1 xadvance=1",
         "a.fnt: lost.png"},
        {"a.fnt",
         COMMON "char id=1 x=0 y=0 width=4096 height=4096 xadvance=1\n"
                "char id=2 x=0 y=0 width=4096 height=4096 xadvance=1",
         "pixels"},
        {"a.bdf", BDF "BITMAP\n00\n00\nENDCHAR\n", "no ENDFONT"},
        {"a.bdf", BDF "BITMAP\n00\nENDCHAR\nENDFONT", "line 7: \"ENDCHAR\" is not row 2"},
        {"a.bdf", BDF "BITMAP\n0G\n00\nENDCHAR\nENDFONT", "line 6: \"0G\""},
        {"a.bdf", BDF "BBX 8 x\nENDFONT", "line 5: \"x\" is not a whole number"}};
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        ink_error error = {0};
        ink_load_options options = options_for(cases[n][1], strlen(cases[n][1]));
        options.error = &error;
        assert_true(load_as_font(cases[n][0], &options));
        assert_mentions(error.message, cases[n][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bmfont_is_the_same_in_each_syntax),
        cmocka_unit_test(opaque_and_packed_pages_become_transparent),
        cmocka_unit_test(a_bdf_stands_on_its_baseline),
        cmocka_unit_test(a_spectrum_font_has_its_pound_sign),
        cmocka_unit_test(a_sheet_loses_its_background),
        cmocka_unit_test(a_bad_font_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
