/* The shapes of shapes.h. */
#include "pictures.h"

#include <math.h>

static void small_circles_are_round(void **state)
{
    (void)state;
    ink_canvas *canvas = blank(9, 5);
    ink_fill_circle(canvas, 0, 0, 0, HASH, NULL);
    ink_fill_circle(canvas, 1, 3, 1, HASH, NULL);
    ink_draw_circle(canvas, 6, 2, 2, HASH, NULL);
    ink_fill_circle(canvas, 3, 1, -1, HASH, NULL);
    assert_shows(canvas, "#....###. ....#...# .#..#...# ###.#...# .#...###.");
    ink_draw_rounded_rect(canvas, 0, 0, 9, 5, 99, HASH, NULL);
    assert_shows(canvas, ".#######. #.......# #.......# #.......# .#######.");
    ink_fill_rounded_rect(canvas, 1, 0, 6, 4, 1, HASH, NULL);
    assert_shows(canvas, "..####... .######.. .######.. ..####... .........");
    ink_fill_circle(canvas, 4, INT32_MAX, INT32_MAX - 3, HASH, NULL);
    assert_shows(canvas, "......... ......... ......... ######### #########");
    ink_canvas_destroy(canvas);
}

/* A canvas on which drawing adds 1 to each pixel, so that one drawn twice shows. */
static const ink_paint *counting(void)
{
    static uint8_t table[65536];
    static const ink_paint paint = {.size = sizeof paint, .blend_table = table};
    for (size_t at = 0; at < sizeof table; at++) {
        table[at] = (uint8_t)(at + 1);
    }
    return &paint;
}

static bool in_circle(int64_t dx, int64_t dy, int64_t radius)
{
    return dx * dx + dy * dy < radius * radius + radius;
}

static void circles_follow_their_rule_at_every_size(void **state)
{
    (void)state;
    const ink_paint *paint = counting();
    ink_canvas *canvas = blank(40, 40);
    for (int32_t radius = 1; radius < 600; radius += radius < 30 ? 1 : 37) {
        int32_t centre = radius < 19 ? 20 : 10 + radius * 7 / 10;
        ink_clear(canvas, INK_INDEX(0));
        ink_fill_circle(canvas, centre, centre, radius, HASH, paint);
        ink_draw_circle(canvas, centre, centre, radius, HASH, paint);
        for (int32_t at = 0; at < 40 * 40; at++) {
            int32_t dx = abs(at % 40 - centre);
            int32_t dy = abs(at / 40 - centre);
            bool is_edge = !in_circle(dx + 1, dy, radius) || !in_circle(dx, dy + 1, radius);
            assert_int_equal(ink_surface_row(ink_canvas_target(canvas), 0)[at],
                             in_circle(dx, dy, radius) * (1 + is_edge));
        }
    }
    ink_canvas_destroy(canvas);
}

/* An edge counts if it is at or left of the point, and includes its top end but not its bottom. */
static bool winds_round(const ink_vertex *vertices, size_t count, double x, double y)
{
    int winding = 0;
    for (size_t n = 0; n < count; n++) {
        ink_vertex a = vertices[n];
        ink_vertex b = vertices[(n + 1) % count];
        double side = (x - a.x) * ((double)b.y - a.y) - (y - a.y) * ((double)b.x - a.x);
        winding += (a.y <= y && y < b.y && side >= 0) - (b.y <= y && y < a.y && side <= 0);
    }
    return winding != 0;
}

static void polygons_have_the_pixels_that_they_wind_round(void **state)
{
    (void)state;
    const ink_paint *paint = counting();
    ink_canvas *canvas = blank(24, 24);
    const uint8_t *pixels = ink_surface_row(ink_canvas_target(canvas), 0);
    for (uint64_t seed = 0, *random = &seed, round = 0; round < 400; round++) {
        ink_vertex vertices[40];
        size_t count = round % 2 ? 3 : (size_t)random_between(random, 0, 40);
        int32_t parts = round % 3 ? 2 : 256;
        for (size_t n = 0; n < count; n++) {
            vertices[n].x = (float)random_between(random, -8 * parts, 32 * parts) / (float)parts;
            vertices[n].y = (float)random_between(random, -8 * parts, 32 * parts) / (float)parts;
        }
        ink_clear(canvas, INK_INDEX(0));
        ink_fill_polygon(canvas, vertices, count, HASH, paint);
        for (int32_t at = 0; at < 24 * 24; at++) {
            int32_t line = at / 24;
            assert_int_equal(pixels[at], winds_round(vertices, count, at % 24 + 0.5, line + 0.5));
        }
        ink_clear(canvas, INK_INDEX(0));
        ink_draw_polygon(canvas, vertices, count, HASH, paint);
        for (int32_t at = 0; at < 24 * 24; at++) {
            assert_in_range(pixels[at], 0, 1);
        }
    }
    assert_ok(ink_canvas_take_error(canvas, NULL));
    ink_canvas_destroy(canvas);
}

static void triangles_share_edges_and_outlines_join_pixels(void **state)
{
    (void)state;
    ink_canvas *canvas = blank(4, 4);
    ink_fill_triangle(canvas, 0, 0, 4, 0, 0, 4, INK_INDEX('a'), NULL);
    assert_shows(canvas, "aaa. aa.. a... ....");
    ink_fill_triangle(canvas, 4, 4, 4, 0, 0, 4, INK_INDEX('b'), NULL);
    assert_shows(canvas, "...b ..bb .bbb bbbb");
    ink_draw_triangle(canvas, 0, 0, 3.9F, 0, 0, 3.5F, HASH, NULL);
    assert_shows(canvas, "#### #.#. ##.. #...");
    ink_fill_triangle(canvas, 0, 0, 4, 0, 0, 4, HASH, INK_PAINT(.mosaic = 2));
    assert_shows(canvas, "#### #### ##.. ##..");
    ink_draw_points(canvas, (const ink_point[]){{3, 0}, {-1, 0}, {1, 2}, {INT32_MIN, INT32_MAX}}, 4,
                    HASH, NULL);
    assert_shows(canvas, "...# .... .#.. ....");

    ink_fill_triangle(canvas, NAN, 0, 4, 0, 0, 4, HASH, NULL);
    assert_refuses(canvas, "finite");
    ink_fill_polygon(canvas, &(ink_vertex){0, 0}, 1000000, HASH, NULL);
    assert_refuses(canvas, "the limit is 4096");
    ink_fill_rect(canvas, 0, 0, 2, 2, HASH, INK_PAINT(.angle = 45));
    assert_refuses(canvas, "cannot transform");
    ink_canvas_destroy(canvas);
}

static void meshes_show_their_texture_with_no_holes(void **state)
{
    (void)state;
    ink_surface *source = picture("?ab ?cd");
    ink_canvas *canvas = blank(5, 4);
    ink_mesh mesh =
        *INK_MESH(.source = source, .frame = &(ink_rect){1, 0, 2, 2}, .vertex_count = 4);
    mesh.vertices =
        (const ink_mesh_vertex[]){{0, 0, 0, 0}, {4, 0, 2, 0}, {4, 4, 2, 2}, {0, 4, 0, 2}};
    ink_draw_mesh(canvas, &mesh, NULL);
    assert_shows(canvas, "aabb. aabb. ccdd. ccdd.");
    mesh.vertices = (const ink_mesh_vertex[]){
        {0.5F, 0.5F, 2, 2}, {4.5F, 0.5F, 0, 2}, {4.5F, 2.5F, 0, 0}, {0.5F, 2.5F, 2, 0}};
    ink_draw_mesh(canvas, &mesh, NULL);
    assert_shows(canvas, "ddcc. bbaa. ..... .....");
    mesh.vertices =
        (const ink_mesh_vertex[]){{9, 9, 9, 9}, {0, 0, 0, 0}, {5, 0, 5, 0}, {0, 5, 0, 5}};
    mesh.indices = (const uint16_t[]){3, 1, 2, 0, 1, 4};
    mesh.index_count = 3;
    ink_draw_mesh(canvas, &mesh, INK_PAINT(.wrap_x = 1));
    assert_shows(canvas, "abab. cdc.. ..... .....");
    mesh.index_count = 6;
    ink_draw_mesh(canvas, &mesh, NULL);
    assert_refuses(canvas, "below vertex_count");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

static void a_flood_stops_at_walls_and_at_the_clip(void **state)
{
    (void)state;
    ink_surface *maze = picture("..#...#.. .##.#.#.# ....#..#. ####.#...");
    ink_canvas *canvas = blank(9, 4);
    ink_draw(canvas, maze, NULL, 0, 0, NULL);
    ink_flood_fill(canvas, 1, 0, INK_INDEX('.'), NULL);
    ink_flood_fill(canvas, 1, 0, INK_INDEX('o'), NULL);
    assert_shows(canvas, "oo#ooo#.. o##o#o#.# oooo#oo#o ####.#ooo");
    ink_draw(canvas, maze, NULL, 0, 0, NULL);
    ink_canvas_set_clip(canvas, &(ink_rect){0, 1, 9, 3});
    ink_flood_fill(canvas, 0, 1, INK_INDEX('o'), INK_PAINT(.pattern = ink_pattern_level(32)));
    ink_flood_fill(canvas, 8, 0, INK_INDEX('o'), NULL);
    assert_shows(canvas, "..#...#.. .##o#.#.# o.o.#..#. ####.#...");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(maze);
}

static void panels_keep_their_corners(void **state)
{
    (void)state;
    ink_surface *source = picture("1ab2 lmnr 3cd4");
    const ink_rect center = {1, 1, 2, 1};
    ink_canvas *canvas = blank(6, 4);
    ink_draw_panel(canvas, source, NULL, center, (ink_rect){0, 0, 6, 4}, NULL);
    assert_shows(canvas, "1aabb2 lmmnnr lmmnnr 3ccdd4");
    ink_draw_panel(canvas, source, NULL, center, (ink_rect){0, 0, 5, 4}, INK_PAINT(.wrap_x = 1));
    assert_shows(canvas, "1aba2. lmnmr. lmnmr. 3cdc4.");
    ink_draw_panel(canvas, source, NULL, center, (ink_rect){0, 0, 6, 4},
                   INK_PAINT(.flip = INK_ROTATE_90));
    assert_shows(canvas, "3llll1 cmmmma dnnnnb 4rrrr2");
    ink_draw_panel(canvas, source, NULL, center, (ink_rect){1, -1, 4, 6}, INK_PAINT(.angle = 90));
    assert_shows(canvas, "3llll1 cmmmma dnnnnb 4rrrr2");
    ink_draw_panel(canvas, source, NULL, center, (ink_rect){1, 1, 2, 2}, NULL);
    assert_shows(canvas, "...... .12... .34... ......");
    ink_draw_panel(canvas, source, NULL, (ink_rect){1, 1, 4, 1}, (ink_rect){0, 0, 6, 4}, NULL);
    assert_refuses(canvas, "inside its frame");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_circles_are_round),
        cmocka_unit_test(circles_follow_their_rule_at_every_size),
        cmocka_unit_test(polygons_have_the_pixels_that_they_wind_round),
        cmocka_unit_test(triangles_share_edges_and_outlines_join_pixels),
        cmocka_unit_test(meshes_show_their_texture_with_no_holes),
        cmocka_unit_test(a_flood_stops_at_walls_and_at_the_clip),
        cmocka_unit_test(panels_keep_their_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
