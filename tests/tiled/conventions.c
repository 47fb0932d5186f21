/* What the editor does on loading: its newest features, its oldest habits, and worlds. */
#include "maps.h"

#define ONE_CELL MAP_OF("width='1' height='1'")
#define JSON "{\"width\":1,\"height\":1,\"tilewidth\":2,\"tileheight\":2,"
#define LAYER(cells) "<layer name='ground'>" CSV(cells) "</layer>"

static ink_rgba rendered(project files, int32_t x, int32_t y)
{
    ink_tiled *map = load_project(&files);
    ink_surface *picture;
    assert_ok(ink_tiled_render(&picture, map, NULL));
    ink_rgba color = ink_surface_color_at(picture, x, y);
    assert_int_equal(files.warnings, 0);
    ink_surface_destroy(picture);
    ink_tiled_destroy(map);
    torture_project(&files);
    return color;
}

static void objects_have_opacity_and_layers_blend(void **state)
{
    (void)state;
    project files = {.template =
                         "<template><object opacity='0.5' width='2' name='ghost'/></template>"};
    files.map = ONE_CELL SHEET(1, "a.bmp") "<objectgroup opacity='0.4'><object template='a.tx' "
                                           "gid='1' y='2'/></objectgroup></map>";
    assert_int_equal(rendered(files, 0, 0).a, 51);
    files.map =
        ONE_CELL "<objectgroup><object template='a.tx' name='' width='0'/></objectgroup></map>";
    ink_tiled *map = load_project(&files);
    assert_true(ink_tiled_find_object(map, "ghost")->width == 2);
    assert_int_equal(ink_tiled_find_object(map, "ghost")->opacity, 128);
    ink_tiled_destroy(map);

    files = (project){.map = ONE_CELL SHEET(1, "a.bmp")
                          LAYER("1") "<layer mode='add'>" CSV("2") "</layer></map>"};
    assert_same_color(rendered(files, 1, 0), ((ink_rgba){2 * 'a', 1 + 3, 4 + 12, 255}));
    files.map =
        ONE_CELL SHEET(1, "a.bmp") LAYER("16") "<layer mode='multiply'>" CSV("16") "</layer></map>";
    assert_same_color(rendered(files, 1, 1), ((ink_rgba){37, 16, 249, 255}));
}

static void check_list(const char *written)
{
    project files = {.map = written};
    ink_tiled *map = load_project(&files);
    const ink_tiled_property *list =
        ink_tiled_find_property(ink_tiled_describe(map)->properties, "loot");
    assert_string_equal(list->type, "list");
    assert_true(list->number == 4);
    const ink_tiled_property *item = list->items;
    assert_ptr_equal(item->object, ink_tiled_find_object(map, "chest"));
    item = item->next_item;
    assert_string_equal(item->path, "sounds/coin.ogg");
    item = item->next_item;
    assert_true(ink_tiled_find_property(item->members, "odds")->items->number == 0.5);
    item = item->next_item;
    assert_null(item->items);
    assert_null(item->next_item);
    ink_tiled_destroy(map);
    torture_project(&files);
}

static void lists_in_both_syntaxes(void **state)
{
    (void)state;
    check_list(ONE_CELL
               "<properties><property name='loot' type='list'>\n<item type='object' value='7'/>"
               "<item type='file' value='../sounds/coin.ogg'/><item type='class'><properties>"
               "<property name='odds' type='list'><item type='float' value='0.5'/></property>"
               "</properties></item><item type='list'/></property></properties>"
               "<objectgroup><object id='7' name='chest'/></objectgroup></map>");
    check_list(
        JSON
        "\"properties\":[{\"name\":\"loot\",\"type\":\"list\",\"value\":[{\"type\":\"object\","
        "\"value\":7},"
        "{\"type\":\"file\",\"value\":\"../sounds/coin.ogg\"},{\"type\":\"class\",\"value\":"
        "{\"odds\":[{\"type\":\"float\",\"value\":0.5}]}},{\"type\":\"list\",\"value\":[]}]}],"
        "\"layers\":[{\"type\":\"objectgroup\",\"objects\":[{\"id\":7,\"name\":\"chest\"}]}]}");
}

static void a_file_is_found_from_the_one_that_names_it(void **state)
{
    (void)state;
    project files = {.template = "<template><object><properties><property name='cry' type='file' "
                                 "value='bat.ogg'/></properties></object></template>"};
    files.tileset = "{\"image\":\"a.bmp\",\"tilewidth\":2,\"tileheight\":2,\"tileproperties\":{"
                    "\"0\":{\"step\":\"mud.ogg\"}},"
                    "\"tilepropertytypes\":{\"0\":{\"step\":\"file\"}},\"propertytypes\":{\"fog\":"
                    "\"color\"},\"properties\":{\"fog\":\"#ff102030\"}}";
    files.map = ONE_CELL "<tileset firstgid='1' source='sets/old.tsj'/><objectgroup><object "
                         "template='../things/bat.tx' gid='1'/></objectgroup></map>";
    ink_tiled *map = load_project(&files);
    const ink_tiled_info *info = ink_tiled_describe(map);
    const ink_tiled_properties *set = info->layers->objects->properties;
    assert_string_equal(ink_tiled_find_property(set, "cry")->path, "things/bat.ogg");
    assert_string_equal(ink_tiled_find_property(set, "step")->path, "maps/sets/mud.ogg");
    assert_string_equal(ink_tiled_text(set, "step", ""), "mud.ogg");
    assert_int_equal(ink_tiled_find_property(info->tilesets->properties, "fog")->color,
                     INK_RGB(0x102030));
    ink_tiled_destroy(map);
    torture_project(&files);
}

static void old_tiles_are_brought_up_to_date(void **state)
{
    (void)state;
    project files = {.map = ONE_CELL "<tileset firstgid='1' source='a.tsx'/></map>"};
    files.tileset =
        "<tileset tilewidth='2' tileheight='2'><image source='a.bmp'/><tile id='0'><properties>"
        "<property name='animation-frame0' value='3'/><property name='animation-delay0' value='2'/>"
        "<property name='animation-frame1' value='5'/><property name='animation-delay1' value='1'/>"
        "</properties><properties><property name='both' "
        "value='tile'/></properties><objectgroup><properties>"
        "<property name='both' value='shapes'/><property name='solid' "
        "value='1'/></properties></objectgroup></tile></tileset>";
    ink_tiled *map = load_project(&files);
    const ink_tiled_tile *tile = ink_tiled_find_tile(map, 1);
    assert_int_equal(ink_tiled_animate(tile, 19)->id, 3);
    assert_int_equal(ink_tiled_animate(tile, 20)->id, 5);
    assert_string_equal(ink_tiled_text(tile->properties, "both", ""), "tile");
    assert_true(ink_tiled_number(tile->properties, "solid", 0) == 1);
    assert_int_equal(files.warnings, 0);
    ink_tiled_destroy(map);

    files = (project){.map = ONE_CELL SHEET(17, "b.bmp") SHEET(1, "a.bmp") LAYER("17") "</map>"};
    assert_same_color(rendered(files, 0, 0), sheet_color('b', 0));
}

static void a_map_may_be_an_image(void **state)
{
    (void)state;
    project files = {.inner =
                         MAP_OF("width='2' height='1'") SHEET(1, "b.bmp") LAYER("1,16") "</map>"};
    files.map = ONE_CELL SHEET(1, "inner.tmx") LAYER("2") "</map>";
    assert_same_color(rendered(files, 1, 1), sheet_color('b', 63));
}

static void a_jpeg_is_not_turned_upright(void **state)
{
    (void)state;
    static const char turned[] =
        "\xFF\xD8\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    /* Two grey pixels side by side, with the shortest tables that can code them. */
    static const char rest[] = "\xFF\xC0\0\x0B\x08\0\x01\0\x02\x01\x01\x11\0"
                               "\xFF\xC4\0\x14\x00\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                               "\xFF\xC4\0\x14\x10\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                               "\xFF\xDA\0\x08\x01\x01\0\0\x3F\0\x3F\xFF\xD9";
    uint8_t jpeg[sizeof turned - 1 + 69 + sizeof rest - 1];
    memset(jpeg, 1, sizeof jpeg);
    memcpy(jpeg, turned, sizeof turned - 1);
    memcpy(jpeg + sizeof turned - 1, (uint8_t[]){0xFF, 0xDB, 0, 67, 0}, 5);
    memcpy(jpeg + sizeof turned - 1 + 69, rest, sizeof rest - 1);
    ink_surface *alone;
    assert_ok(ink_surface_load(&alone, NULL, INK_LOAD(.data = jpeg, .length = sizeof jpeg)));
    assert_int_equal(ink_surface_width(alone), 1);
    ink_surface_destroy(alone);

    project files = {.map = ONE_CELL "<imagelayer><image source='photo.png'/></imagelayer></map>"};
    files.png.data = jpeg;
    files.png.length = sizeof jpeg;
    ink_tiled *map = load_project(&files);
    assert_int_equal(ink_surface_width(ink_tiled_describe(map)->layers->image), 2);
    ink_tiled_destroy(map);
}

static void the_spare_byte_of_a_bmp_is_not_alpha(void **state)
{
    (void)state;
    uint8_t bmp[58] = {
        'B', 'M', [10] = 54, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 32, [54] = 3, 2, 1, 9};
    project files = {.map = ONE_CELL "<imagelayer><image source='sky.png'/></imagelayer></map>"};
    files.png.data = bmp;
    files.png.length = sizeof bmp;
    assert_same_color(rendered(files, 0, 0), ((ink_rgba){1, 2, 3, 255}));
}

static void a_world_places_its_rooms(void **state)
{
    (void)state;
    project files = {.inner = MAP_OF("width='2' height='1'") SHEET(1, "../a.bmp")
                         LAYER("1,16") "</map>"};
    files.map = "{\"maps\":[{\"fileName\":\"x/inner.tmx\",\"x\":-4,\"y\":-2},{\"fileName\":\"y/"
                "inner.tmx\",\"x\":1}],\"type\":\"world\"}";
    ink_tiled *world = load_project(&files);
    assert_int_equal(files.fetches, 3);
    const ink_tiled_info *info = ink_tiled_describe(world);
    assert_memory_equal(&info->bounds, (&(ink_rect){-4, -2, 9, 4}), sizeof(ink_rect));
    assert_non_null(info->palette);
    assert_ptr_equal(ink_tiled_find_room(world, -1, -1), info->rooms);
    assert_null(ink_tiled_find_room(world, 0, 0));
    const ink_tiled_room *second = ink_tiled_find_room(world, 4, 1);
    assert_string_equal(second->path, "maps/y/inner.tmx");
    assert_ok(ink_tiled_set_tile(second->map, ink_tiled_find_layer(second->map, "ground"), 0, 0,
                                 NULL, 0));

    ink_canvas *got = make_canvas(20, 10, NULL);
    ink_canvas *want = make_canvas(20, 10, NULL);
    ink_draw_tiled(got, world, 8, 4, INK_TILED_VIEW(.layer_name = "ground"));
    ink_draw_tiled(want, info->rooms->map, 4, 2, NULL);
    ink_draw_tiled(want, second->map, 9, 4, NULL);
    assert_same_canvases(got, want);
    ink_tiled_destroy(world);
    assert_same_color(rendered(files, 8, 3), sheet_color('a', 63));
}

static void a_true_colour_map_gets_a_screen_palette(void **state)
{
    (void)state;
    ink_tiled *map = load_map(MAP_OF("width='2' height='1' backgroundcolor='#010203'")
                                  SHEET(1, "a.bmp") SHEET(17, "r.bmp") LAYER("1,17") "</map>");
    ink_palette_builder *builder;
    ink_palette *palette;
    ink_canvas *got;
    assert_ok(ink_palette_builder_create(&builder, NULL));
    ink_palette_builder_add_tiled(builder, map);
    assert_ok(ink_palette_build(&palette, builder, NULL));
    assert_ok(ink_canvas_create(
        &got, INK_CANVAS(.width = 5, .height = 2, .palette = palette, .table_bits = 8)));
    ink_canvas *want = make_canvas(5, 2, NULL);
    ink_draw_tiled(got, map, 0, 0, INK_TILED_VIEW(.background = true));
    ink_draw_tiled(want, map, 0, 0, INK_TILED_VIEW(.background = true));
    assert_same_canvases(got, want);
    ink_palette_destroy(palette);
    ink_palette_builder_destroy(builder);
    ink_tiled_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_have_opacity_and_layers_blend),
        cmocka_unit_test(lists_in_both_syntaxes),
        cmocka_unit_test(a_file_is_found_from_the_one_that_names_it),
        cmocka_unit_test(old_tiles_are_brought_up_to_date),
        cmocka_unit_test(a_map_may_be_an_image),
        cmocka_unit_test(a_jpeg_is_not_turned_upright),
        cmocka_unit_test(the_spare_byte_of_a_bmp_is_not_alpha),
        cmocka_unit_test(a_world_places_its_rooms),
        cmocka_unit_test(a_true_colour_map_gets_a_screen_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
