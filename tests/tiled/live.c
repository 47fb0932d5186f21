/* A map in a running game: wrapped, turned and scrolled, with objects that move and actors. */
#include "maps.h"

#include <math.h>

enum { COLUMNS = 40, ROWS = 36, WIDTH = 100, HEIGHT = 64 };

#define ANIMATED                                                                                   \
    "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='a.bmp'/><tile "             \
    "id='2'><animation>"                                                                           \
    "<frame tileid='2' duration='10'/><frame tileid='6' "                                          \
    "duration='10'/></animation></tile></tileset>"
#define TALL "<tileset firstgid='33' tilewidth='2' tileheight='4'><image source='c.bmp'/></tileset>"

typedef enum content { ONE_PIECE, BLOCKS, OVERHANGING, OBJECTS, IMAGE, CONTENTS } content;

static void append_objects(text *xml, uint64_t *seed)
{
    append(xml, "<objectgroup>");
    for (int n = 0; n < 60; n++) {
        append(xml, "<object gid='%d' x='%d' y='%d' rotation='%d'/>", random_between(seed, 1, 40),
               random_between(seed, 4, 2 * COLUMNS - 4), random_between(seed, 4, 2 * ROWS - 4),
               n % 4 * 90);
    }
    append(xml, "</objectgroup>");
}

static ink_tiled *load_content(content kind)
{
    uint64_t seed = 9;
    text xml = {0};
    append(&xml, MAP_OF("width='%d' height='%d'") ANIMATED SHEET(17, "b.bmp") TALL, COLUMNS, ROWS);
    append(&xml,
           "<tileset firstgid='41' tilewidth='1' tileheight='1'><image source='d.bmp'/></tileset>");
    if (kind == OBJECTS) {
        append_objects(&xml, &seed);
    } else if (kind == IMAGE) {
        append(&xml, "<imagelayer><image source='a.bmp'/></imagelayer>");
    } else {
        append(&xml, "<layer><data encoding='csv'>");
        for (int n = 0; n < COLUMNS * ROWS; n++) {
            append(&xml, "%d,",
                   random_between(&seed, 0, kind == OVERHANGING && n >= COLUMNS ? 40 : 32));
        }
        append(&xml, "</data></layer>");
    }
    append(&xml, "</map>");
    ink_tiled *map = load_map(xml.at);
    free(xml.at);
    if (kind < OBJECTS) {
        assert_ok(ink_tiled_set_tile(map, ink_tiled_describe(map)->layers, 5, 5,
                                     ink_tiled_find_tile(map, kind == BLOCKS ? 41 : 3),
                                     INK_FLIP_X));
    }
    return map;
}

typedef struct tables {
    ink_point lines[HEIGHT];
    ink_line floor[HEIGHT];
    int32_t columns[7];
    ink_effects effects;
} tables;

static ink_paint random_paint(uint64_t *seed, tables *room, bool by_column)
{
    for (int32_t y = 0; y < HEIGHT; y++) {
        room->lines[y] = (ink_point){random_between(seed, -20, 20), random_between(seed, -3, 3)};
        room->floor[y] = (ink_line){y * 0.25 - 9, y * 1.25 + 0.125, 1 + y / 64.0, 0.125};
        room->columns[y % 7] = random_between(seed, -9, 9);
    }
    room->effects = *INK_EFFECTS(.line_count = HEIGHT,
                                 .line_scroll = random_chance(seed, 40) ? room->lines : NULL,
                                 .line_transforms = random_chance(seed, 25) ? room->floor : NULL);
    if (by_column && random_chance(seed, 40)) {
        room->effects.column_scroll = room->columns;
        room->effects.column_count = 7;
        room->effects.column_width = 6;
    }
    ink_paint paint =
        INK_PAINT_VALUE(.wrap_x = random_chance(seed, 50), .wrap_y = random_chance(seed, 50),
                        .pivot = INK_PAIR(30, 20), .effects = &room->effects);
    if (random_chance(seed, 60)) {
        paint.zoom = INK_PAIR(random_between(seed, 2, 12) / 4.0, random_between(seed, 2, 12) / 4.0);
        paint.angle = random_chance(seed, 50) ? (float)random_between(seed, 0, 359) : 0;
    }
    return paint;
}

static void any_layer_moves_as_its_picture_would(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (content kind = 0; kind < CONTENTS; kind++) {
        ink_tiled *map = load_content(kind);
        ink_canvas *flat =
            make_canvas(kind == IMAGE ? 8 : 2 * COLUMNS, kind == IMAGE ? 8 : 2 * ROWS, NULL);
        ink_draw_tiled(flat, map, 0, 0, INK_TILED_VIEW(.time = 15));
        for (int round = 0; round < 40; round++) {
            tables room;
            ink_paint paint =
                random_paint(&seed, &room, kind == ONE_PIECE || kind == BLOCKS || kind == IMAGE);
            ink_point at = {random_between(&seed, -40, 40), random_between(&seed, -40, 40)};
            ink_canvas *got = make_canvas(WIDTH, HEIGHT, NULL);
            ink_canvas *want = make_canvas(WIDTH, HEIGHT, NULL);
            ink_canvas_set_camera(got, 700, -300);
            ink_draw_tiled(got, map, at.x + 700, at.y - 300,
                           INK_TILED_VIEW(.paint = &paint, .time = 15));
            ink_draw(want, ink_canvas_target(flat), NULL, at.x, at.y, &paint);
            assert_same_canvases(got, want);
        }
        ink_canvas_destroy(flat);
        ink_tiled_destroy(map);
    }
}

static void a_map_turns_about_the_middle_of_its_viewport(void **state)
{
    (void)state;
    ink_tiled *map = load_content(OVERHANGING);
    ink_canvas *got = make_canvas(WIDTH, HEIGHT, NULL);
    ink_canvas *want = make_canvas(WIDTH, HEIGHT, NULL);
    ink_draw_tiled(got, map, -3, 5,
                   INK_TILED_VIEW(.paint = INK_PAINT(.angle = 20), .viewport = {10, 0, 40, 30}));
    ink_draw_tiled(want, map, -3, 5,
                   INK_TILED_VIEW(.paint = INK_PAINT(.angle = 20, .pivot = INK_PAIR(33, 10))));
    assert_same_canvases(got, want);
    ink_tiled_destroy(map);
}

static void each_half_of_a_split_screen_shows_the_same(void **state)
{
    (void)state;
    ink_tiled *map =
        load_map(MAP_OF("width='1' height='1'") "<imagelayer parallaxx='0.25' repeatx='1'><image "
                                                "source='a.bmp'/></imagelayer></map>");
    ink_canvas *canvas = make_canvas(20, 1, NULL);
    for (int32_t x = 0; x < 20; x += 10) {
        ink_rect half = {x, 0, 10, 1};
        ink_canvas_set_clip(canvas, &half);
        ink_canvas_set_camera(canvas, 15 - x, 0);
        ink_draw_tiled(canvas, map, 0, 0, INK_TILED_VIEW(.viewport = half));
    }
    for (int32_t x = 0; x < 20; x++) {
        assert_same_color(pixel(canvas, x, 0), sheet_color('a', x % 10 % 8));
    }
    ink_canvas_destroy(canvas);
    ink_tiled_destroy(map);
}

static void assert_draw_fails(const ink_tiled *map, const ink_tiled_view *view, const char *words)
{
    ink_canvas *canvas = make_canvas(WIDTH, HEIGHT, NULL);
    ink_draw_tiled(canvas, map, 0, 0, view);
    ink_error error = {0};
    assert_int_not_equal(ink_canvas_take_error(canvas, &error), INK_OK);
    assert_mentions(error.message, words);
    assert_same_canvases(canvas, make_canvas(WIDTH, HEIGHT, NULL));
}

static void mistakes_draw_nothing_and_say_why(void **state)
{
    (void)state;
    ink_tiled *map = load_content(OVERHANGING);
    assert_draw_fails(map, INK_TILED_VIEW(.layer_name = "gruond"), "no layer \"gruond\"");
    assert_draw_fails(map, INK_TILED_VIEW(.actor_layer = "thnigs"), "no layer \"thnigs\"");
    assert_draw_fails(map,
                      INK_TILED_VIEW(.actors = &(ink_tiled_actor){0}, .actor_count = 1,
                                     .paint = INK_PAINT(.opacity = INK_OPACITY(0))),
                      "NULL");
    assert_draw_fails(map, INK_TILED_VIEW(.actor_count = 1), "actors is NULL");
    assert_draw_fails(map, INK_TILED_VIEW(.paint = INK_PAINT(.angle = NAN)), "finite");
    assert_draw_fails(
        map,
        INK_TILED_VIEW(.paint = INK_PAINT(.zoom = INK_ZOOM(0.001), .wrap_x = true, .wrap_y = true)),
        "too many copies");
    ink_canvas *canvas = make_canvas(1, 1, NULL);
    ink_draw_tiled_object(canvas, ink_tiled_find_object(map, "nobody"), 0, 0, NULL);
    assert_int_equal(ink_canvas_take_error(canvas, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_tiled_move_object(map, NULL, 0, 0), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_tiled_show_layer(map, NULL, true), INK_ERROR_ARGUMENT);
    ink_canvas_destroy(canvas);
    ink_tiled_destroy(map);
}

static void objects_move_and_hide_and_keep_their_order(void **state)
{
    (void)state;
    uint64_t seed = 4;
    ink_tiled *map = load_content(OBJECTS);
    const ink_tiled_layer *layer = ink_tiled_describe(map)->layers;
    for (const ink_tiled_object *object = layer->objects; object; object = object->next) {
        assert_ok(ink_tiled_move_object(map, object, random_between(&seed, 0, 20),
                                        random_between(&seed, 0, 19)));
        assert_ok(ink_tiled_show_object(map, object, random_chance(&seed, 80)));
    }
    assert_int_equal(ink_tiled_move_object(map, layer->objects, NAN, 0), INK_ERROR_ARGUMENT);
    ink_canvas *got = make_canvas(WIDTH, HEIGHT, NULL);
    ink_canvas *want = make_canvas(WIDTH, HEIGHT, NULL);
    ink_draw_tiled(got, map, 5, 5, NULL);
    assert_ok(ink_tiled_show_layer(map, layer, false));
    assert_false(layer->visible);
    ink_draw_tiled(got, map, 40, 5, NULL);
    for (int32_t y = 0; y < 20; y++) {
        for (const ink_tiled_object *object = layer->objects; object; object = object->next) {
            if (object->visible && object->y == y) {
                ink_draw_tiled_object(want, object, 5, 5, NULL);
            }
        }
    }
    assert_same_canvases(got, want);
    ink_tiled_destroy(map);
}

static void actors_stand_among_objects(void **state)
{
    (void)state;
    static ink_tiled_actor actors[1200];
    uint64_t seed = 7;
    ink_tiled *map = load_content(OBJECTS);
    const ink_surface *image = ink_tiled_find_tile(map, 41)->image;
    for (int32_t n = 0; n < 1200; n++) {
        actors[n] = (ink_tiled_actor){.image = image,
                                      .frame = {n % 7, n % 6, 2, 3},
                                      .x = random_between(&seed, 0, 80),
                                      .y = random_between(&seed, 0, 70),
                                      .lift = n % 3,
                                      .flip = (uint32_t)n % 4};
    }
    for (int zoom = 1; zoom <= 2; zoom++) {
        ink_canvas *got = make_canvas(WIDTH, HEIGHT, NULL);
        ink_canvas *flat = make_canvas(WIDTH, HEIGHT, NULL);
        ink_canvas *want = make_canvas(WIDTH, HEIGHT, NULL);
        const ink_paint *paint = INK_PAINT(.zoom = INK_ZOOM(2), .pivot = INK_PAIR(0, 0));
        paint = zoom > 1 ? paint : NULL;
        ink_draw_tiled(got, map, 0, 0,
                       INK_TILED_VIEW(.actors = actors, .actor_count = 1200, .actor_layer = "",
                                      .paint = paint));
        for (int32_t depth = 0; depth < 80; depth++) {
            for (const ink_tiled_object *it = ink_tiled_describe(map)->layers->objects; it;
                 it = it->next) {
                if (it->depth == depth) {
                    ink_draw_tiled_object(flat, it, 0, 0, NULL);
                }
            }
            for (const ink_tiled_actor *it = actors; it < actors + 1200; it++) {
                if (it->y + 3 + it->lift == depth) {
                    ink_draw(flat, image, &it->frame, it->x, it->y, INK_PAINT(.flip = it->flip));
                }
            }
        }
        ink_draw(want, ink_canvas_target(flat), NULL, 0, 0, paint);
        assert_same_canvases(got, want);
        ink_canvas_destroy(flat);
    }
    ink_tiled_destroy(map);
}

static void an_actor_walks_behind_a_tall_tile(void **state)
{
    (void)state;
    ink_tiled *map = load_map(MAP_OF("width='1' height='2'") SHEET(1, "a.bmp") TALL
                              "<layer name='trees'>" CSV("0,33") "</layer></map>");
    for (int32_t feet = 3; feet <= 4; feet++) {
        ink_tiled_actor hero = {.image = ink_tiled_find_tile(map, 1)->image, .y = feet - 8};
        ink_canvas *canvas = make_canvas(4, 4, NULL);
        ink_draw_tiled(canvas, map, 0, 0,
                       INK_TILED_VIEW(.actors = &hero, .actor_count = 1, .actor_layer = "trees"));
        assert_int_equal(pixel(canvas, 0, 1).r, feet == 3 ? 'c' : 'a');
        assert_int_equal(pixel(canvas, 3, 1).r, 'a');
        ink_canvas_destroy(canvas);
    }
    ink_tiled_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_layer_moves_as_its_picture_would),
        cmocka_unit_test(a_map_turns_about_the_middle_of_its_viewport),
        cmocka_unit_test(each_half_of_a_split_screen_shows_the_same),
        cmocka_unit_test(mistakes_draw_nothing_and_say_why),
        cmocka_unit_test(objects_move_and_hide_and_keep_their_order),
        cmocka_unit_test(actors_stand_among_objects),
        cmocka_unit_test(an_actor_walks_behind_a_tall_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
