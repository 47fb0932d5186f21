/* A Tiled map draws the same on OpenGL as on the CPU. */
#include "gl/headless.h"
#include "maps.h"

enum { SIDE = 24, SKIPPED = 77 };

static void draw_and_present(const ink_tiled *map, ink_format format, bool on_gl, uint8_t *pixels)
{
    ink_cells *cells;
    ink_canvas *canvas;
    ink_surface *window;
    assert_ok(ink_cells_create(&cells, INK_CELLS(.width = SIDE, .height = SIDE)));
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = SIDE, .height = SIDE, .format = format,
                                                    .cells = cells,
                                                    .palette = ink_tiled_describe(map)->palette)));
    assert_ok(
        ink_surface_create(&window, INK_SURFACE(.width = SIDE, .height = 2 * SIDE,
                                                .format = INK_FORMAT_RGBA32, .pixels = pixels)));
    if (on_gl) {
        assert_ok(ink_gl_attach(canvas, INK_GL(.load = headless_load)));
    }
    ink_draw_tiled(canvas, map, 3, 5,
                   INK_TILED_VIEW(.paint = INK_PAINT(.role = INK_ROLE_XOR, .ink = INK_INDEX(9))));
    const ink_effects *waves = INK_EFFECTS(.column_scroll = (int32_t[]){0, 3}, .column_count = 2);
    ink_draw_tiled(canvas, map, 1, 0,
                   INK_TILED_VIEW(.paint = INK_PAINT(.wrap_x = true, .angle = 70, .effects = waves,
                                                     .opacity = INK_OPACITY(200))));
    assert_ok(ink_present(canvas, window, NULL));
    assert_ok(ink_present(canvas, window, INK_VIEW(.clash = true, .y = SIDE)));
    assert_ok(ink_canvas_take_error(canvas, NULL));
    ink_surface_destroy(window);
    ink_canvas_destroy(canvas);
    ink_cells_destroy(cells);
}

static void every_kind_of_layer(void **state)
{
    (void)state;
    ink_tiled *map = load_map(MAP_OF("width='3' height='2'") SHEET(1, "a.bmp") SHEET(
        17,
        "b.bmp") "<tileset firstgid='33' tilewidth='2' tileheight='4'><image "
                 "source='c.bmp'/></tileset>"
                 "<imagelayer repeatx='1' parallaxx='0.5'><image source='c.bmp'/></imagelayer>"
                 "<layer tintcolor='#80ff40'>" CSV(
                     "1,17,0,2147483650,536870930,3") "</layer>"
                                                      "<layer opacity='0.5' offsety='7'>" CSV(
                                                          "33,1,0,34,536870947,3") "</layer>"
                                                                                   "<objectgroup><"
                                                                                   "object gid='5' "
                                                                                   "x='9' y='9' "
                                                                                   "width='9' "
                                                                                   "height='5' "
                                                                                   "rotation='30'/>"
                                                                                   "<object "
                                                                                   "gid='6' x='2' "
                                                                                   "y='12' "
                                                                                   "width='3' "
                                                                                   "height='7' "
                                                                                   "rotation='90'/"
                                                                                   "></"
                                                                                   "objectgroup></"
                                                                                   "map>");
    for (int indexed = 0; indexed < 2; indexed++) {
        uint8_t pixels[2][SIDE * SIDE * 8];
        for (int on_gl = 0; on_gl < 2; on_gl++) {
            draw_and_present(map, indexed ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBA32, on_gl,
                             pixels[on_gl]);
        }
        assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
    }
    ink_tiled_destroy(map);
}

int main(void)
{
    if (!headless_start(false)) {
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_of_layer)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    headless_stop();
    return failures;
}
