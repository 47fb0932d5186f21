/* Drawing Tiled maps on a canvas, and rendering them whole. */
#include "maps.h"

enum { COLUMNS = 70, ROWS = 40, WIDTH = 90, HEIGHT = 70 };

/* Gids 1 to 96 fill a cell, 1 being animated; 97 is small; 161 is tall; 169 is moved by -3, 1. */
static ink_tiled *load_mixture(const char *order, const ink_allocator *allocator)
{
    text xml = {0};
    append(&xml,
           "<map tilewidth='2' tileheight='2' infinite='1' renderorder='%s'>"
           "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='a.bmp'/><tile "
           "id='0'><animation>"
           "<frame tileid='5' duration='10'/><frame tileid='6' "
           "duration='10'/></animation></tile></tileset>" SHEET(17, "b.bmp") SHEET(33, "c.bmp")
               SHEET(49, "d.bmp") SHEET(65, "e.bmp") SHEET(
                   81, "r.bmp") "<tileset firstgid='97' tilewidth='1' tileheight='1'><image "
                                "source='a.bmp'/></tileset>"
                                "<tileset firstgid='161' tilewidth='2' tileheight='4'><image "
                                "source='b.bmp'/></tileset>"
                                "<tileset firstgid='169' tilewidth='2' tileheight='2'><tileoffset "
                                "x='-3' y='1'/>"
                                "<image source='c.bmp'/></tileset><layer opacity='0.6'/></map>",
           order);
    project files = {.map = xml.at};
    ink_load_options options = options_for(&files);
    options.allocator = allocator;
    ink_tiled *map;
    assert_ok(ink_tiled_load(&map, NULL, &options));
    free(xml.at);
    return map;
}

/* What Tiled does: each tile in turn, standing on the bottom left corner of its cell. */
static void draw_tile_by_tile(ink_canvas *canvas, const ink_tiled *map, int order, ink_point at)
{
    for (int32_t n = 0; n < COLUMNS * ROWS; n++) {
        int32_t row = (order % 2 ? ROWS - 1 - n / COLUMNS : n / COLUMNS) - ROWS / 2;
        int32_t column = (order / 2 ? COLUMNS - 1 - n % COLUMNS : n % COLUMNS) - COLUMNS / 2;
        uint32_t flip;
        const ink_tiled_tile *tile =
            ink_tiled_get_tile(ink_tiled_describe(map)->layers, column, row, &flip);
        if (tile) {
            ink_point offset = tile->gid >= 169 ? (ink_point){-3, 1} : (ink_point){0, 0};
            tile = tile->gid == 1 ? ink_tiled_find_tile(map, 7) : tile;
            int32_t height = flip & INK_FLIP_DIAGONAL ? tile->frame.width : tile->frame.height;
            ink_draw(canvas, tile->image, &tile->frame, at.x + column * 2 + offset.x,
                     at.y + row * 2 + 2 - height + offset.y,
                     INK_PAINT(.flip = flip, .opacity = INK_OPACITY(153)));
        }
    }
}

static void scatter(ink_tiled *map, uint64_t *seed, int32_t lowest, int32_t highest)
{
    for (int n = 0; n < 500; n++) {
        uint32_t gid = random_chance(seed, 5) ? 0 : (uint32_t)random_between(seed, lowest, highest);
        int32_t column = random_between(seed, -COLUMNS / 2, COLUMNS / 2 - 1);
        int32_t row = random_between(seed, -ROWS / 2, ROWS / 2 - 1);
        assert_ok(ink_tiled_set_tile(map, ink_tiled_describe(map)->layers, column, row,
                                     ink_tiled_find_tile(map, gid), random_next(seed) % 8));
    }
}

static void any_part_of_a_layer_matches_drawing_tile_by_tile(void **state)
{
    (void)state;
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    static const int32_t gids[][2] = {{1, 16}, {1, 100}, {169, 184}, {1, 184}, {150, 184}};
    uint64_t seed = 6;
    for (int round = 0; round < 20; round++) {
        ink_tiled *map = load_mixture(orders[round % 4], NULL);
        scatter(map, &seed, gids[round % 5][0], gids[round % 5][1]);
        for (int view = 0; view < 8; view++) {
            ink_canvas *got = make_canvas(WIDTH, HEIGHT, NULL);
            ink_canvas *want = make_canvas(WIDTH, HEIGHT, NULL);
            ink_rect clip = {random_between(&seed, -9, 40), random_between(&seed, -9, 30), 60, 50};
            ink_point at = {random_between(&seed, -30, 120), random_between(&seed, -10, 80)};
            ink_canvas_set_clip(got, &clip);
            ink_canvas_set_clip(want, &clip);
            ink_draw_tiled(got, map, at.x, at.y, INK_TILED_VIEW(.time = 35));
            draw_tile_by_tile(want, map, round % 4, at);
            assert_same_canvases(got, want);
        }
        ink_tiled_destroy(map);
    }
}

static void drawing_allocates_nothing_and_far_tiles_cost_little(void **state)
{
    (void)state;
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_tiled *map = load_mixture("right-down", &allocator);
    const ink_tiled_layer *layer = ink_tiled_describe(map)->layers;
    size_t before = watch.bytes;
    assert_ok(ink_tiled_set_tile(map, layer, -16000000, 16000000, ink_tiled_find_tile(map, 2), 0));
    assert_ok(ink_tiled_set_tile(map, layer, 16000000, -16000000, ink_tiled_find_tile(map, 2), 0));
    assert_true(watch.bytes - before < 20000);
    scatter(map, &(uint64_t){1}, 1, 184);
    ink_canvas *canvas = make_canvas(WIDTH, HEIGHT, &allocator);
    for (int pass = 0; pass < 2; pass++) {
        before = watch.calls;
        ink_draw_tiled(canvas, map, 40, 30, NULL);
        ink_draw_tiled(canvas, map, INT32_MIN, INT32_MAX, NULL);
        ink_clear(canvas, INK_UNSET);
        ink_draw_tiled(canvas, map, 32000000, -32000000, NULL);
    }
    assert_int_equal(watch.calls, before);
    assert_int_equal(pixel(canvas, 1, 1).g, 11);
    ink_canvas_destroy(canvas);
    ink_tiled_destroy(map);
    assert_int_equal(watch.live, 0);
}

static void a_failed_edit_changes_nothing(void **state)
{
    (void)state;
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_tiled *map = load_mixture("right-down", &allocator);
    const ink_tiled_layer *layer = ink_tiled_describe(map)->layers;
    const ink_tiled_tile *tile = ink_tiled_find_tile(map, 2);
    ink_status status = INK_ERROR_MEMORY;
    for (size_t call = 1; status == INK_ERROR_MEMORY; call++) {
        assert_null(ink_tiled_get_tile(layer, 3, 3, NULL));
        watch.fail_at = watch.calls + call;
        status = ink_tiled_set_tile(map, layer, 3, 3, tile, 0);
    }
    assert_ptr_equal(ink_tiled_get_tile(layer, 3, 3, NULL), tile);

    ink_tiled *other = load_map(MAP_OF("width='1' height='1'") "<layer>" CSV("0") "</layer></map>");
    const ink_tiled_layer *small = ink_tiled_describe(other)->layers;
    assert_int_equal(ink_tiled_set_tile(other, small, 0, 0, tile, 0), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_tiled_set_tile(other, small, 1, 0, NULL, 0), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_tiled_set_tile(other, layer, 0, 0, NULL, 0), INK_ERROR_ARGUMENT);
    ink_canvas *canvas = make_canvas(1, 1, NULL);
    ink_draw_tiled(canvas, other, 0, 0, INK_TILED_VIEW(.layer = layer));
    assert_int_equal(ink_canvas_take_error(canvas, NULL), INK_ERROR_ARGUMENT);
    ink_canvas_destroy(canvas);
    ink_tiled_destroy(other);
    ink_tiled_destroy(map);
    assert_int_equal(watch.live, 0);
}

static void a_view_chooses_layers_paint_parallax_and_background(void **state)
{
    (void)state;
    ink_tiled *map = load_map(
        MAP_OF("width='2' height='1' backgroundcolor='#010203' parallaxoriginx='-4'") SHEET(
            1, "a.bmp") "<imagelayer name='far' parallaxx='0.5' repeatx='1' offsety='2'><image "
                        "source='b.bmp'/></imagelayer>"
                        "<group name='secret' visible='0'><layer tintcolor='#00ff80'>" CSV(
                            "16,0") "</layer>"
                                    "<layer visible='0'>" CSV("0,1") "</layer></group></map>");
    ink_canvas *canvas = make_canvas(8, 4, NULL);
    ink_draw_tiled(canvas, map, -6, 0, INK_TILED_VIEW(.background = true));
    assert_same_color(pixel(canvas, 0, 0), ((ink_rgba){1, 2, 3, 255}));
    assert_same_color(pixel(canvas, 0, 2), sheet_color('b', 3));
    assert_same_color(pixel(canvas, 7, 3), sheet_color('b', 8 + 2));
    ink_draw_tiled(canvas, map, -6, 0, INK_TILED_VIEW(.no_parallax = true));
    assert_same_color(pixel(canvas, 0, 2), sheet_color('b', 6));

    ink_clear(canvas, INK_UNSET);
    ink_draw_tiled(
        canvas, map, 0, 0,
        INK_TILED_VIEW(.layer = ink_tiled_find_layer(map, "secret"),
                       .paint = INK_PAINT(.light = INK_RGB(0xFF80FF), .opacity = INK_OPACITY(9))));
    assert_same_color(pixel(canvas, 0, 0), ((ink_rgba){0, 27, 108, 9}));
    assert_int_equal(pixel(canvas, 2, 0).a | pixel(canvas, 0, 2).a, 0);
    ink_canvas_destroy(canvas);
    ink_tiled_destroy(map);
}

static ink_surface *render(const char *body, const ink_tiled_view *view)
{
    text xml = {0};
    append(&xml, MAP_OF("width='4' height='4'") "%s</map>", body);
    project files = {.map = xml.at};
    ink_tiled *map = load_project(&files);
    ink_surface *picture;
    assert_ok(ink_tiled_render(&picture, map, view));
    ink_tiled_destroy(map);
    torture_project(&files);
    free(xml.at);
    return picture;
}

static void tile_objects_are_sorted_scaled_and_turned(void **state)
{
    (void)state;
    const char *objects = SHEET(
        1,
        "a.bmp") "<objectgroup><object gid='2' y='4' width='4' height='4'/>"
                 "<object gid='16' x='3' y='2'/><object gid='3' visible='0' y='5'/></objectgroup>";
    ink_surface *picture = render(objects, NULL);
    assert_same_color(ink_surface_color_at(picture, 3, 1), sheet_color('a', 3));
    assert_same_color(ink_surface_color_at(picture, 1, 3), sheet_color('a', 10));
    assert_same_color(ink_surface_color_at(picture, 4, 1), sheet_color('a', 63));
    ink_surface_destroy(picture);
    picture = render(objects, INK_TILED_VIEW(.hide_objects = true));
    assert_int_equal(ink_surface_color_at(picture, 3, 1).a, 0);
    ink_surface_destroy(picture);

    /* A hair off a quarter turn takes the other path, and must give the same pixels. */
    for (int n = 0; n < 16; n++) {
        ink_canvas *canvases[2];
        for (int hair = 0; hair < 2; hair++) {
            text xml = {0};
            append(&xml,
                   MAP_OF("width='1' height='1'")
                       SHEET(1, "a.bmp") "<objectgroup><object gid='%u' "
                                         "x='4' y='4' width='4' height='2' "
                                         "rotation='%d.00%d'/></objectgroup></map>",
                   (unsigned)n / 4 << 30 | 1, n % 4 * 90, hair);
            ink_tiled *map = load_map(xml.at);
            ink_draw_tiled(canvases[hair] = make_canvas(8, 8, NULL), map, 0, 0, NULL);
            ink_tiled_destroy(map);
            free(xml.at);
        }
        for (int at = 0; at < 64; at++) {
            assert_same_color(pixel(canvases[0], at % 8, at / 8),
                              pixel(canvases[1], at % 8, at / 8));
        }
        if (n == 1) {
            assert_same_color(pixel(canvases[0], 4, 7), sheet_color('a', 9));
        }
        ink_canvas_destroy(canvases[0]);
        ink_canvas_destroy(canvases[1]);
    }
}

#define FILLED(gid) "<layer>" CSV("2,2,2,2,2,2,2,2,2,2,2,2,2,2,2," #gid) "</layer>"

/* `colors` is the size of the palette, or 0 for RGBA. The corner is the last cell's. */
static void check_result(const char *body, size_t colors, ink_rgba corner)
{
    ink_surface *picture = render(body, NULL);
    assert_int_equal(ink_surface_format(picture), colors ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBA32);
    assert_int_equal(ink_palette_count(ink_surface_palette(picture)), colors);
    assert_same_color(ink_surface_color_at(picture, 7, 7), corner);
    if (colors) {
        assert_int_equal(ink_surface_row(picture, 1)[1], 11);
    }
    ink_surface_destroy(picture);
}

static void indexed_tilesets_give_an_indexed_picture(void **state)
{
    (void)state;
    check_result(SHEET(1, "a.bmp") FILLED(1), 64, sheet_color('a', 9));
    check_result(SHEET(1, "a.bmp") FILLED(0), 65, (ink_rgba){0});
    check_result(SHEET(1, "f.bmp") FILLED(0), 256, (ink_rgba){0});
    check_result(SHEET(1, "a.bmp") SHEET(17, "a2.bmp") FILLED(17), 64, sheet_color('a', 9));
    check_result(SHEET(1, "a.bmp") SHEET(17, "b.bmp") FILLED(17), 128, sheet_color('b', 9));
    check_result(SHEET(1, "f.bmp") SHEET(17, "b.bmp") FILLED(17), 256, sheet_color('b', 9));
    check_result(SHEET(1, "a.bmp") SHEET(17, "r.bmp") FILLED(17), 0, sheet_color('r', 9));
    check_result(SHEET(1, "a.bmp") SHEET(17, "b.bmp") SHEET(33, "c.bmp") SHEET(49, "d.bmp")
                     SHEET(65, "e.bmp") FILLED(65),
                 0, sheet_color('e', 9));
    check_result(SHEET(1, "a.bmp") "<group opacity='0.2'>" FILLED(1) "</group>", 0,
                 (ink_rgba){'a', 9, 36, 51});
    check_result(SHEET(1, "a.bmp") "<tileset firstgid='17' tilewidth='2' tileheight='2'>"
                                   "<image source='r.bmp' trans='#720924'/></tileset>" FILLED(17),
                 0, (ink_rgba){0});
}

static void the_picture_grows_by_the_largest_offsets(void **state)
{
    (void)state;
    ink_surface *picture = render(SHEET(1, "a.bmp") "<group offsetx='-1.25' offsety='0.5'>" FILLED(
                                      1) "</group><objectgroup offsetx='3' visible='0'/>",
                                  NULL);
    assert_int_equal(ink_surface_width(picture), 2 + 8 + 3);
    assert_int_equal(ink_surface_height(picture), 8 + 1);
    assert_same_color(ink_surface_color_at(picture, 1, 1), sheet_color('a', 2));
    ink_surface_destroy(picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_part_of_a_layer_matches_drawing_tile_by_tile),
        cmocka_unit_test(drawing_allocates_nothing_and_far_tiles_cost_little),
        cmocka_unit_test(a_failed_edit_changes_nothing),
        cmocka_unit_test(a_view_chooses_layers_paint_parallax_and_background),
        cmocka_unit_test(tile_objects_are_sorted_scaled_and_turned),
        cmocka_unit_test(indexed_tilesets_give_an_indexed_picture),
        cmocka_unit_test(the_picture_grows_by_the_largest_offsets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
