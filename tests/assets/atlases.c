/* Loading atlases, and drawing from them. */
#include "pictures.h"

static warnings heard;

static ink_status load_as_atlas(const char *path, const ink_load_options *options)
{
    ink_atlas *atlas;
    ink_status status = ink_atlas_load(&atlas, path, options);
    assert_true(!status == (atlas != NULL));
    ink_atlas_destroy(atlas);
    return status;
}

/* The JSON is written with single quotes, to be readable here. */
static ink_load_options options_for(const char *json)
{
    static char text[2048];
    size_t length = strlen(json);
    for (size_t at = 0; at < length; at++) {
        text[at] = (char)(json[at] == '\'' ? '"' : json[at]);
    }
    serve_picture("sheet.png", spell("abca cdec"));
    return *INK_LOAD(.data = text, .length = length, .fetch = fetch_served);
}

static ink_atlas *load(const char *json)
{
    ink_load_options options = options_for(json);
    ink_error error;
    heard = (warnings){0};
    ink_load_options hearing = options;
    hearing.warn = keep_warning;
    hearing.user = &heard;
    hearing.error = &error;
    ink_atlas *atlas;
    if (ink_atlas_load(&atlas, "a.json", &hearing)) {
        fail_msg("%s", error.message);
    }
    torture("atlas", load_as_atlas, "a.json", &options);
    return atlas;
}

#define META "'meta':{'image':'sheet.png'}"
#define DOT(x) "'frame':{'x':" #x ",'y':0,'w':1,'h':1}"
#define TRIM "'spriteSourceSize':{'x':1,'y':0,'w':2,'h':2},'sourceSize':{'w':4,'h':5}"

static void a_packed_frame_draws_as_its_source_would(void **state)
{
    (void)state;
    static const char *const sources[][2] = {{"plain", "bc de"},
                                             {"trimmed", ".bc. .de. .... .... ...."},
                                             {"turned", ".ce. .bd. .ac. .... ...."},
                                             {"empty", "."}};
    ink_atlas *atlas =
        load("{'frames':[{'filename':'plain','frame':{'x':1,'y':0,'w':2,'h':2}},"
             "{'filename':'trimmed','frame':{'x':1,'y':0,'w':2,'h':2}," TRIM "},"
             "{'filename':'turned','rotated':true,'frame':{'x':0,'y':0,'w':2,'h':3}," TRIM "},"
             "{'filename':'empty','frame':{'x':0,'y':0,'w':0,'h':0}}]," META "}");
    for (uint32_t n = 0; n < 4 * 32; n++) {
        const ink_paint *paint =
            INK_PAINT(.flip = n & 7, .width = n & 8 ? 7 : 0, .angle = n & 16 ? 30 : 0);
        ink_surface *source = spell(sources[n / 32][1]);
        ink_canvas *expected = blank_canvas(8, 8);
        ink_canvas *found = blank_canvas(8, 8);
        ink_draw(expected, source, NULL, 1, 2, paint);
        ink_draw_atlas(found, atlas, sources[n / 32][0], 0, 1, 2, paint);
        assert_ok(ink_canvas_take_error(found, NULL));
        assert_memory_equal(ink_surface_row(ink_canvas_target(found), 0),
                            ink_surface_row(ink_canvas_target(expected), 0), 64);
        ink_canvas_destroy(found);
        ink_canvas_destroy(expected);
        ink_surface_destroy(source);
    }
    assert_string_equal(heard.text, "");
    ink_atlas_destroy(atlas);
}

static void a_frame_stands_flips_and_turns_on_its_pivot(void **state)
{
    (void)state;
    ink_atlas *atlas =
        load("{'frames':{'foot':{'frame':{'x':0,'y':0,'w':2,'h':1},'pivot':{'x':0,'y':1}},"
             "'mid':{'frame':{'x':0,'y':0,'w':3,'h':1},'anchor':{'x':0.5,'y':0.5}}}," META "}");
    const struct {
        const char *name, *shows;
        const ink_paint *paint;
    } cases[] = {{"foot", ".... ..ab .... ....", NULL},
                 {"foot", ".... ba.. .... ....", INK_PAINT(.flip = INK_FLIP_X)},
                 {"foot", ".... .... ..a. ..b.", INK_PAINT(.flip = INK_ROTATE_90)},
                 {"foot", ".... .... ..a. ..b.", INK_PAINT(.angle = 90)},
                 {"foot", "..aa ..aa .... ....", INK_PAINT(.zoom = INK_ZOOM(2))},
                 {"foot", "..aa ..aa .... ....", INK_PAINT(.width = 4, .height = 2)},
                 {"mid", ".... .... .abc ....", NULL},
                 {"mid", ".... .... .cba ....", INK_PAINT(.flip = INK_FLIP_X)}};
    ink_canvas *canvas = blank_canvas(4, 4);
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        ink_draw_atlas(canvas, atlas, cases[n].name, 0, 2, 2, cases[n].paint);
        assert_spells(canvas, cases[n].shows);
    }
    ink_error error;
    ink_draw_atlas(canvas, atlas, "fot", 0, 0, 0, NULL);
    assert_int_equal(ink_canvas_take_error(canvas, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "a.json: there is no tag or frame \"fot\"");

    ink_palette_builder *builder;
    ink_palette *palette;
    assert_ok(ink_palette_builder_create(&builder, INK_PALETTE_BUILDER(.colors = 3)));
    ink_palette_builder_add_atlas(builder, atlas);
    assert_ok(ink_palette_build(&palette, builder, NULL));
    assert_int_equal(ink_palette_colors(palette)[2].r, 'c');
    ink_palette_destroy(palette);
    ink_palette_builder_destroy(builder);
    ink_canvas_destroy(canvas);
    ink_atlas_destroy(atlas);
}

/* The index of the frame that shows at each tenth of a second. */
static void assert_plays(const ink_atlas *atlas, const char *tag, const char *indices)
{
    char found[16] = "";
    for (size_t n = 0; n < strlen(indices); n++) {
        found[n] = (char)('0' + ink_atlas_frame_at(atlas, tag, 100 * n)->index);
    }
    assert_string_equal(found, indices);
}

static void aseprites_tags_and_slices_are_read(void **state)
{
    (void)state;
    ink_atlas *atlas =
        load("\xEF\xBB\xBF{'frames':{'z10':{" DOT(0) ",'duration':200},'z2':{" DOT(1) "},'x':{" DOT(
            2) "}},\r\n"
               "'meta':{'image':'sheet.png','scale':'1','frameTags':["
               "{'name':'back','from':0,'to':2,'direction':'pingpong_reverse','color':'#ff8000ff'},"
               "{'name':'twice','from':1,'to':7,'repeat':'2','data':'note'}],"
               "'slices':[{'name':'box','keys':[{'frame':0,'bounds':{'x':1,'y':2,'w':3,'h':4}},"
               "{'frame':2,'bounds':{'x':5,'y':2,'w':3,'h':4},'center':{'x':1,'y':1,'w':1,'h':2},"
               "'pivot':{'x':1,'y':3}}]}]}}");
    assert_mentions(heard.text, "line 2: tag \"twice\" runs past the last frame");
    assert_plays(atlas, NULL, "00120");
    assert_plays(atlas, "back", "2100121");
    assert_plays(atlas, "twice", "121222");
    assert_plays(atlas, "z2", "11");
    assert_mentions(heard.text, "\"z10\" comes before \"z2\"");
    assert_ok(ink_atlas_set_repeats(atlas, "back", 1));
    assert_plays(atlas, "back", "210000");
    assert_int_equal(ink_atlas_find_tag(atlas, "back")->color, INK_RGB(0xFF8000));
    assert_string_equal(ink_atlas_describe(atlas)->tags->next->text, "note");
    assert_int_equal(ink_atlas_find_slice(atlas, "box", 1)->bounds.x, 1);
    const ink_aseprite_slice *moved = ink_atlas_find_slice(atlas, "box", 2);
    assert_true(moved->bounds.x == 5 && moved->center.height == 2 && moved->pivot.y == 3);
    ink_atlas_destroy(atlas);
}

static void lists_and_numbered_names_become_tags(void **state)
{
    (void)state;
    ink_atlas *atlas = load("{'frames':{'a1':{" DOT(0) "},'a2':{" DOT(1) "},'b':{" DOT(
        2) "}},"
           "'animations':{'mixed':['b','a1','lost','b'],'run':['a2','b']}," META "}");
    assert_plays(atlas, "mixed", "2022");
    assert_plays(atlas, "run", "1212");
    assert_int_equal(ink_atlas_find_tag(atlas, "run")->first, 1);
    assert_null(ink_atlas_find_tag(atlas, "a"));
    assert_mentions(heard.text, "without \"lost\"");
    ink_atlas_destroy(atlas);

    atlas = load("{'textures':[{'image':'sheet.png','frames':[{'filename':'w/run_10.png'," DOT(
        0) "},"
           "{'filename':'coin'," DOT(0) "},{'filename':'coin.2'," DOT(
               0) "}]},"
                  "{'image':'sheet.png','scale':0.5,'size':{'w':8,'h':2},'frames':"
                  "[{'filename':'w/run_9.png','vertices':[[0,0]]," DOT(0) "}]}]}");
    assert_plays(atlas, "w/run", "3030");
    assert_plays(atlas, "coin", "11");
    assert_mentions(heard.text, "scale is not applied");
    assert_mentions(heard.text, "is 4x2, but was 8x2");
    assert_mentions(heard.text, "polygon");
    ink_atlas_destroy(atlas);
}

static void a_bad_atlas_is_explained(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{'layers':[]}", "no \"frames\""},
        {"{'frames':{'a':{" DOT(0) "}}}", "no \"image\""},
        {"{'frames':{'a':{" DOT(0) "}},'meta':{'image':'lost.png'}}", "a.json: lost.png"},
        {"{'frames':{\n'a':{}}," META "}", "line 2: \"a\" has no \"frame\""},
        {"{'frames':{'a':{" DOT(4) "}}," META "}", "1x1 at 4,0, outside its 4x2 sheet"},
        {"{'frames':{'a':{" DOT(0) ",'pivot':{'x':1e9}}}," META "}", "a pivot is a fraction"},
        {"{'frames':{'a':{" DOT(0) "}},'meta':{'image':'sheet.png','frameTags':"
                                   "[{'from':0,'to':0,'direction':'up'}]}}",
         "\"up\" is not forward"}};
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        ink_error error = {0};
        ink_load_options options = options_for(cases[n][0]);
        options.error = &error;
        assert_true(load_as_atlas("a.json", &options));
        assert_mentions(error.message, cases[n][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packed_frame_draws_as_its_source_would),
        cmocka_unit_test(a_frame_stands_flips_and_turns_on_its_pivot),
        cmocka_unit_test(aseprites_tags_and_slices_are_read),
        cmocka_unit_test(lists_and_numbered_names_become_tags),
        cmocka_unit_test(a_bad_atlas_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
