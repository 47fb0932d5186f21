/* Isometric, staggered, hexagonal and oblique maps. */
#include "maps.h"

enum { COLUMNS = 36, ROWS = 34, SIDE = 60 };

/* Cells are 8x6. The places and sizes are those of Tiled's own export. */
static const struct grid {
    const char *attributes;
    ink_rect bounds;
    ink_point cell; /* the corner of the tile in column 2, row 1 */
} grids[] = {
    {"orientation='orthogonal'", {0, 0, 288, 204}, {16, 6}},
    {"orientation='isometric'", {0, 0, 280, 210}, {136, 9}},
    {"orientation='staggered'", {0, 0, 292, 105}, {20, 3}},
    {"orientation='staggered' staggeraxis='x' staggerindex='even'", {0, 0, 148, 207}, {8, 9}},
    {"orientation='hexagonal' hexsidelength='2' staggerindex='even'", {0, 0, 292, 138}, {16, 4}},
    {"orientation='hexagonal' hexsidelength='4' staggeraxis='x'", {0, 0, 218, 207}, {12, 6}},
};
enum { GRIDS = sizeof grids / sizeof *grids };

/* Its tiles are 8x8, and so overhang. */
static ink_tiled *load_grid(const char *attributes, const char *more)
{
    text xml = {0};
    append(&xml, "<map tilewidth='8' tileheight='6' width='%d' height='%d' %s>", COLUMNS, ROWS,
           attributes);
    for (int n = 0; n < 3; n++) {
        append(&xml,
               "<tileset firstgid='%d' tilewidth='8' tileheight='8'><image "
               "source='%c.bmp'/></tileset>",
               n + 1, 'a' + n);
    }
    append(&xml, "<layer><data encoding='csv'>");
    uint64_t seed = 3;
    for (int n = 0; n < COLUMNS * ROWS; n++) {
        append(&xml, "%u,",
               (unsigned)random_between(&seed, 0, 3) | (random_chance(&seed, 30) ? 1U << 31 : 0));
    }
    append(&xml, "</data></layer>%s</map>", more);
    project files = {.map = xml.at};
    ink_tiled *map = load_project(&files);
    free(xml.at);
    return map;
}

static void cells_are_where_tiled_has_them(void **state)
{
    (void)state;
    for (const struct grid *grid = grids; grid < grids + GRIDS; grid++) {
        ink_tiled *map = load_grid(grid->attributes, "");
        assert_memory_equal(&ink_tiled_describe(map)->bounds, &grid->bounds, sizeof(ink_rect));
        ink_rect box = ink_tiled_cell_bounds(map, 2, 1);
        assert_memory_equal(&box, (&(ink_rect){grid->cell.x, grid->cell.y, 8, 6}), sizeof box);
        ink_tiled_destroy(map);
    }
    ink_tiled *map = load_grid("orientation='oblique' skewx='3' skewy='-1'", "");
    ink_rect box = ink_tiled_cell_bounds(map, 2, 1);
    assert_memory_equal(&box, (&(ink_rect){19, 3, 11, 7}), sizeof box);
    assert_memory_equal(&(ink_point[]){ink_tiled_cell_at(map, 24, 6)}, (&(ink_point){2, 1}),
                        sizeof(ink_point));
    ink_tiled_destroy(map);
}

/* So the cells tile the plane, on either side of zero. */
static void every_cell_owns_as_many_pixels(void **state)
{
    (void)state;
    static const int areas[GRIDS] = {48, 24, 24, 24, 32, 36};
    for (size_t n = 0; n < GRIDS; n++) {
        ink_tiled *map = load_grid(grids[n].attributes, "");
        for (int32_t cell = 0; cell < 25; cell++) {
            ink_rect box = ink_tiled_cell_bounds(map, cell % 5 - 2, cell / 5 - 2);
            int owned = 0;
            for (int32_t at = 0; at < 48; at++) {
                ink_point found = ink_tiled_cell_at(map, box.x + at % 8, box.y + at / 8);
                owned += found.x == cell % 5 - 2 && found.y == cell / 5 - 2;
            }
            assert_int_equal(owned, areas[n]);
        }
        ink_tiled_destroy(map);
    }
}

static void a_box_touches_the_tiles_under_its_pixels(void **state)
{
    (void)state;
    uint64_t seed = 8;
    for (size_t n = 0; n < GRIDS; n++) {
        ink_tiled *map = load_grid(grids[n].attributes, "");
        const ink_tiled_layer *layer = ink_tiled_describe(map)->layers;
        for (int round = 0; round < 3000; round++) {
            ink_rect box = {random_between(&seed, -9, 160), random_between(&seed, -9, 110),
                            random_between(&seed, 0, 7), random_between(&seed, 0, 5)};
            bool touched = false;
            for (int32_t at = 0; at < box.width * box.height; at++) {
                ink_point cell =
                    ink_tiled_cell_at(map, box.x + at % box.width, box.y + at / box.width);
                touched |= ink_tiled_get_tile(layer, cell.x, cell.y, NULL) != NULL;
            }
            ink_point cell = {-1, -1};
            const ink_tiled_tile *tile = ink_tiled_touch(layer, box, NULL, &cell);
            assert_int_equal(tile != NULL, touched);
            assert_ptr_equal(tile, ink_tiled_get_tile(layer, cell.x, cell.y, NULL));
            assert_null(ink_tiled_touch(layer, box, "solid", NULL));
        }
        ink_tiled_destroy(map);
    }
}

static int down_the_screen(const void *a, const void *b)
{
    const ink_sprite *first = a;
    const ink_sprite *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

/* With `margin` cells of a wrapping map on every side. */
static void draw_sorted(ink_canvas *canvas, const ink_tiled *map, ink_point at, int32_t margin)
{
    static ink_sprite sprites[(COLUMNS + 140) * (ROWS + 140)];
    size_t count = 0;
    for (int32_t row = -margin; row < ROWS + margin; row++) {
        for (int32_t column = -margin; column < COLUMNS + margin; column++) {
            uint32_t flip;
            const ink_tiled_tile *tile = ink_tiled_get_tile(ink_tiled_describe(map)->layers,
                                                            (column + 9 * COLUMNS) % COLUMNS,
                                                            (row + 9 * ROWS) % ROWS, &flip);
            ink_rect box = ink_tiled_cell_bounds(map, column, row);
            if (tile && abs(at.x + box.x) < 2 * SIDE && abs(at.y + box.y) < 2 * SIDE) {
                sprites[count++] = (ink_sprite){.x = at.x + box.x,
                                                .y = at.y + box.y - 2,
                                                .paint = tile->gid,
                                                .flip = (uint16_t)flip};
            }
        }
    }
    qsort(sprites, count, sizeof *sprites, down_the_screen);
    for (const ink_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        ink_draw(canvas, ink_tiled_find_tile(map, sprite->paint)->image, NULL, sprite->x, sprite->y,
                 INK_PAINT(.flip = sprite->flip));
    }
}

static void tiles_are_drawn_down_the_screen(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (size_t n = 0; n < GRIDS; n++) {
        ink_tiled *map = load_grid(grids[n].attributes, "");
        for (int round = 0; round < 16; round++) {
            ink_point at = {random_between(&seed, -grids[n].bounds.width, 40),
                            random_between(&seed, -grids[n].bounds.height, 40)};
            ink_canvas *got = make_canvas(SIDE, SIDE, NULL);
            ink_canvas *want = make_canvas(SIDE, SIDE, NULL);
            ink_draw_tiled(
                got, map, at.x, at.y,
                INK_TILED_VIEW(.paint = INK_PAINT(.wrap_x = round % 2, .wrap_y = round % 2)));
            draw_sorted(want, map, at, round % 2 * 70);
            assert_same_canvases(got, want);
        }
        ink_tiled_destroy(map);
    }
}

static void isometric_objects_are_projected(void **state)
{
    (void)state;
    ink_tiled *map =
        load_grid("orientation='isometric'",
                  "<objectgroup><object name='tree' gid='1' x='18' y='6'/>"
                  "<object name='pond' x='12' y='6' width='6' height='6'/></objectgroup>");
    const ink_tiled_object *tree = ink_tiled_find_object(map, "tree");
    assert_true(tree->position.x == 144 && tree->position.y == 12);
    assert_memory_equal(&tree->bounds, (&(ink_rect){140, 4, 8, 8}), sizeof(ink_rect));
    assert_memory_equal(&tree->next->bounds, (&(ink_rect){136, 9, 8, 6}), sizeof(ink_rect));
    assert_ok(ink_tiled_move_object(map, tree, 136, 6));
    assert_true(tree->x == 6 && tree->y == 6 && tree->depth == 6);
    ink_tiled_destroy(map);
}

static void hexagons_turn_by_sixths(void **state)
{
    (void)state;
    ink_tiled *map = load_map(
        "<map tilewidth='8' tileheight='8' width='1' height='1' orientation='hexagonal'>"
        "<tileset tilewidth='8' tileheight='8'><image source='a.bmp'/></tileset><layer>" CSV(
            "268435457") "</layer></map>");
    const ink_tiled_layer *layer = ink_tiled_describe(map)->layers;
    uint32_t flip;
    const ink_tiled_tile *tile = ink_tiled_get_tile(layer, 0, 0, &flip);
    assert_int_equal(flip, INK_TILED_TURN_120);
    for (flip = 0; flip < 16; flip++) {
        ink_canvas *got = make_canvas(16, 16, NULL);
        ink_canvas *want = make_canvas(16, 16, NULL);
        assert_ok(ink_tiled_set_tile(map, layer, 0, 0, tile, flip));
        ink_draw_tiled(got, map, 4, 4, NULL);
        ink_draw(want, tile->image, NULL, 4, 4,
                 INK_PAINT(.flip = flip & 3, .angle = (float)(flip >> 2) * 60));
        assert_same_canvases(got, want);
    }
    ink_tiled_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_where_tiled_has_them),
        cmocka_unit_test(every_cell_owns_as_many_pixels),
        cmocka_unit_test(a_box_touches_the_tiles_under_its_pixels),
        cmocka_unit_test(tiles_are_drawn_down_the_screen),
        cmocka_unit_test(isometric_objects_are_projected),
        cmocka_unit_test(hexagons_turn_by_sixths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
