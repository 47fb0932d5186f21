/* Tiled maps in every spelling: XML and JSON, each encoding, and files as people save them. */
#include "maps.h"

#include <zlib.h>
#include <zstd.h>

static const uint32_t gids[6] = {1, 0, 0x80000002, 0x40000003, 0x20000010, 0xE0000011};

static void check_cells(const char *written)
{
    static const uint32_t flips[6] = {0, 0, INK_FLIP_X, INK_FLIP_Y, INK_FLIP_DIAGONAL, 7};
    project files = {.map = written};
    ink_tiled *map = load_project(&files);
    const ink_tiled_layer *layer = ink_tiled_find_layer(map, "ground");
    for (int n = 0; n < 6; n++) {
        uint32_t flip = 9;
        const ink_tiled_tile *tile = ink_tiled_get_tile(layer, n % 3, n / 3, &flip);
        assert_int_equal(tile ? tile->gid : 0, gids[n] & 0xFFFF);
        assert_int_equal(flip, flips[n]);
    }
    assert_int_equal(ink_tiled_get_tile(layer, 2, 1, NULL)->id, 0);
    assert_null(ink_tiled_get_tile(layer, -1, 0, NULL));
    assert_null(ink_tiled_get_tile(layer, INT32_MAX, INT32_MIN, NULL));
    assert_int_equal(files.warnings, 0);
    ink_tiled_destroy(map);
    torture_project(&files);
}

static void check_both_syntaxes(const char *encoding, const char *compression, const char *data)
{
    text xml = {0};
    append(&xml,
           MAP_OF("width='3' height='2'") SHEET(1, "a.bmp")
               SHEET(17, "b.bmp") "<layer name='ground'><data encoding='%s' compression='%s'>\n "
                                  "%s\n</data></layer></map>",
           encoding, compression, data);
    check_cells(xml.at);
    text json = {0};
    bool csv = !strcmp(encoding, "csv");
    append(
        &json,
        "{\"width\":3,\"height\":2,\"tilewidth\":2,\"tileheight\":2,\"layers\":[{\"data\":%c%s%c,"
        "\"encoding\":\"%s\",\"compression\":\"%s\",\"name\":\"ground\",\"type\":\"tilelayer\"}],"
        "\"tilesets\":[{\"firstgid\":1,\"image\":\"a.bmp\",\"tilewidth\":2,\"tileheight\":2},"
        "{\"firstgid\":17,\"image\":\"b.bmp\",\"tilewidth\":2,\"tileheight\":2}]}",
        csv ? '[' : '"', data, csv ? ']' : '"', encoding, compression);
    check_cells(json.at);
    free(xml.at);
    free(json.at);
}

static void check_binary(const char *compression, const uint8_t *bytes, size_t length)
{
    text data = {0};
    append_base64(&data, bytes, length);
    check_both_syntaxes("base64", compression, data.at);
    free(data.at);
}

static size_t deflate_with(int window_bits, uint8_t *plain, uint8_t *packed)
{
    z_stream stream = {.avail_in = sizeof gids, .avail_out = 128};
    stream.next_in = plain;
    stream.next_out = packed;
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, window_bits, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

static void every_encoding_gives_the_same_cells(void **state)
{
    (void)state;
    uint8_t plain[sizeof gids];
    uint8_t packed[128];
    for (size_t at = 0; at < sizeof plain; at++) {
        plain[at] = (uint8_t)(gids[at / 4] >> at % 4 * 8);
    }
    check_both_syntaxes("csv", "", "1,0,2147483650,\n1073741827, 536870928,3758096401");
    check_binary("", plain, sizeof plain);
    check_binary("zlib", packed, deflate_with(15, plain, packed));
    check_binary("gzip", packed, deflate_with(15 + 16, plain, packed));
    check_binary("zstd", packed, ZSTD_compress(packed, sizeof packed, plain, sizeof plain, 3));
    check_cells(MAP_OF("width='3' height='2'") SHEET(1, "a.bmp") SHEET(
        17, "b.bmp") "<layer name='ground'><data><tile gid='1'/> <tile/><tile gid='2147483650'/>"
                     "<tile gid='1073741827'/><tile gid='536870928'/><tile gid='3758096401'/>"
                     "</data></layer></map>");
}

static void text_may_be_untidy(void **state)
{
    (void)state;
    check_cells(
        "\xEF\xBB\xBF\r\n\r\n<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n"
        "<!-- a room -->\r\n<MAP\tWidth='3' HEIGHT=' 2' tileWidth='2.0' tileheight='2' "
        "Orientation='Orthogonal'>" SHEET(1, ".\\\\a.bmp") SHEET(
            17,
            "b.bmp") "<Layer name='ground' visible='TRUE'><Data "
                     "encoding='CSV'>\r\n"
                     "1,\t0,2147483650\r\n\r\n<!-- row 2 -->1073741827,536870928,3758096401,\r\n"
                     "</Data></Layer></MAP>");
    check_cells(
        "\xEF\xBB\xBF// a room: {\r\n{\"Width\":3,\t\"height\":\"2\",\"TileWidth\":2e0, /* \" "
        "*/\r\n"
        "\"tileheight\":2,\"note\":\"http://{:[\\\"\",\"nothing\":null,\"Layers\":[{\"Data\" :\r\n"
        "[1.0,0,2147483650, // row 1]\r\n1073741827,536870928,3758096401],\"name\":\"ground\","
        "\"type\":\"TileLayer\"}],\"tilesets\":[{\"firstgid\":1,\"image\":\"a.bmp\",\"tilewidth\":"
        "2,"
        "\"tileheight\":2},{\"firstgid\":17,\"image\":\"b.bmp\",\"tilewidth\":2,\"tileheight\":2}]"
        "}");
}

static void check_tileset(const char *name, const char *tileset)
{
    text xml = {0};
    append(&xml,
           MAP_OF("width='1' height='1'") "<tileset firstgid='10' source='../sets/%s'/></map>",
           name);
    project files = {.map = xml.at, .tileset = tileset};
    ink_tiled *map = load_project(&files);
    assert_string_equal(files.last_path, "sets/art/a.bmp");
    const ink_tiled_tileset *set = ink_tiled_describe(map)->tilesets;
    assert_string_equal(set->name, "cave");
    assert_int_equal(set->tile_count, 4 * 2);
    assert_int_equal(ink_palette_colors(set->palette)[9].a, 0);
    assert_int_equal(ink_palette_colors(set->palette)[10].a, 255);

    const ink_tiled_tile *tile = ink_tiled_find_tile(map, 15);
    assert_memory_equal(&tile->frame, (&(ink_rect){3, 4, 1, 2}), sizeof(ink_rect));
    assert_true(ink_tiled_number(tile->properties, "solid", 0) == 1);
    assert_string_equal(tile->class_name, "wall");
    assert_true(tile->shapes->height == 1.5);
    static const uint32_t times[][2] = {{0, 2}, {99, 2}, {100, 7}, {149, 7}, {150, 2}};
    for (size_t n = 0; n < 5; n++) {
        assert_int_equal(ink_tiled_animate(tile, times[n][0])->id, times[n][1]);
    }
    assert_null(ink_tiled_find_tile(map, 9));
    assert_null(ink_tiled_find_tile(map, 18));
    ink_tiled_destroy(map);
    torture_project(&files);
    free(xml.at);
}

static void tilesets_in_files_of_their_own(void **state)
{
    (void)state;
    check_tileset("cave.tsx",
                  "<tileset name='cave' tilewidth='1' tileheight='2' margin='1' spacing='1'>"
                  "<image source='art/a.bmp' trans='610924'/><tile id='5' type='wall'><properties>"
                  "<property name='solid' type='bool' value='true'/></properties><objectgroup>"
                  "<object width='1' height='1.5'/></objectgroup><animation><frame tileid='2' "
                  "duration='100'/><frame tileid='7' duration='50'/></animation></tile></tileset>");
#define CAVE                                                                                       \
    "{\"name\":\"cave\",\"tilewidth\":1,\"tileheight\":2,\"margin\":1,\"spacing\":1,"              \
    "\"image\":\"art\\/a.bmp\",\"transparentcolor\":\"#610924\","
#define WALL                                                                                       \
    "\"objectgroup\":{\"objects\":[{\"width\":1,\"height\":1.5}]},\"animation\":["                 \
    "{\"tileid\":2,\"duration\":100},{\"tileid\":7,\"duration\":50}]"
    check_tileset("cave.tsj", CAVE
                  "\"type\":\"tileset\",\"tiles\":[{\"id\":5,\"class\":\"wall\"," WALL
                  ",\"properties\":[{\"name\":\"solid\",\"type\":\"bool\",\"value\":true}]}]}");
    check_tileset("cave-1.0.tsj", CAVE "\"tileproperties\":{\"5\":{\"solid\":true}},"
                                       "\"tiles\":{\"5\":{\"type\":\"wall\"," WALL "}}}");
}

static void a_collection_has_gaps_and_shares_its_images(void **state)
{
    (void)state;
    memory_file sheet = make_sheet('b');
    text xml = {0};
    append(&xml,
           MAP_OF("width='2' height='1'") "<tileset firstgid='1'>"
                                          "<tile id='9' x='2' y='4' width='2' height='2'><image "
                                          "source='a.bmp'/></tile>"
                                          "<tile id='3'><image source='./a.bmp'/><animation><frame "
                                          "tileid='9' duration='5'/>"
                                          "<frame tileid='20' duration='0'/><frame tileid='3' "
                                          "duration='5'/></animation></tile>"
                                          "<tile id='20' width='2' height='2'><image "
                                          "format='bmp'><data encoding='base64'>");
    append_base64(&xml, sheet.data, sheet.length);
    append(&xml, "</data></image></tile></tileset><layer>" CSV("10,21") "</layer></map>");
    project files = {.map = xml.at};
    ink_tiled *map = load_project(&files);
    assert_int_equal(files.fetches, 1);
    assert_null(ink_tiled_find_tile(map, 1));
    assert_int_equal(ink_tiled_find_tile(map, 4)->frame.width, 8);
    assert_int_equal(ink_tiled_animate(ink_tiled_find_tile(map, 4), UINT32_MAX)->id, 20);
    ink_surface *picture;
    assert_ok(ink_tiled_render(&picture, map, NULL));
    assert_same_color(ink_surface_color_at(picture, 1, 1), sheet_color('a', 5 * 8 + 3));
    assert_same_color(ink_surface_color_at(picture, 3, 1), sheet_color('b', 9));
    ink_surface_destroy(picture);
    ink_tiled_destroy(map);
    torture_project(&files);
    free(xml.at);
    free(sheet.data);
}

static void groups_pass_their_looks_down(void **state)
{
    (void)state;
    project files = {
        .map = MAP_OF(
            "width='1' height='1' backgroundcolor='#80102030' class='cave'") "<group name='far' "
                                                                             "offsetx='1.25' "
                                                                             "opacity='0.5' "
                                                                             "tintcolor='#ff8000' "
                                                                             "parallaxx='0.5' "
                                                                             "visible='0'>"
                                                                             "<group "
                                                                             "offsetx='1.25' "
                                                                             "offsety='-3'><"
                                                                             "imagelayer id='7' "
                                                                             "name='sky' "
                                                                             "opacity='0.5' "
                                                                             "tintcolor='#cc80ffff'"
                                                                             " parallaxx='0.5' "
                                                                             "repeatx='1'><image "
                                                                             "source='a.bmp'/></"
                                                                             "imagelayer></group></"
                                                                             "group>"
                                                                             "<objectgroup "
                                                                             "name='near'/></map>"};
    ink_tiled *map = load_project(&files);
    const ink_tiled_info *info = ink_tiled_describe(map);
    assert_int_equal(info->layer_count, 4);
    assert_int_equal(info->background, INK_RGB(0x102030));
    assert_int_equal(info->background_alpha, 0x80);
    assert_string_equal(info->class_name, "cave");
    const ink_tiled_layer *sky = ink_tiled_find_layer(map, "sky");
    assert_ptr_equal(sky->group->group, info->layers);
    assert_int_equal(sky->depth, 2);
    assert_int_equal(sky->id, 7);
    assert_int_equal(sky->offset.x, 3);
    assert_int_equal(sky->offset.y, -3);
    assert_int_equal(sky->opacity, 51);
    assert_int_equal(sky->tint, INK_RGB(0x808000));
    assert_true(sky->parallax_x == 0.25 && sky->parallax_y == 1);
    assert_false(sky->visible);
    assert_true(sky->next->visible && sky->next->kind == INK_TILED_OBJECT_LAYER);
    assert_null(ink_tiled_find_layer(map, "Sky"));
    ink_tiled_destroy(map);
    torture_project(&files);
}

static void an_infinite_map_covers_its_occupied_blocks(void **state)
{
    (void)state;
    const char *const maps[] = {
        MAP_OF("infinite='1' width='9' height='9'")
            SHEET(1, "a.bmp") "<layer><data encoding='csv'>"
                              "<chunk x='31' y='5' width='2' height='1'>0,2</chunk><chunk x='-1' "
                              "y='-17' width='1' "
                              "height='1'>1</chunk><chunk x='900' y='0' width='1' "
                              "height='1'>0</chunk></data></layer>"
                              "<layer><data encoding='csv'/></layer></map>",
        "{\"infinite\":true,\"tilewidth\":2,\"tileheight\":2,\"tilesets\":[{\"firstgid\":1,"
        "\"image\":"
        "\"a.bmp\",\"tilewidth\":2,\"tileheight\":2}],\"layers\":[{\"type\":\"tilelayer\","
        "\"chunks\":["
        "{\"x\":31,\"y\":5,\"width\":2,\"height\":1,\"data\":[0,2]},"
        "{\"x\":-1,\"y\":-17,\"width\":1,\"height\":1,\"data\":[1]}]},{\"type\":\"tilelayer\","
        "\"chunks\":[]}]}"};
    for (size_t n = 0; n < 2; n++) {
        project files = {.map = maps[n]};
        ink_tiled *map = load_project(&files);
        const ink_tiled_info *info = ink_tiled_describe(map);
        assert_memory_equal(&info->area, (&(ink_rect){-16, -32, 64, 48}), sizeof(ink_rect));
        assert_int_equal(ink_tiled_get_tile(info->layers, -1, -17, NULL)->gid, 1);
        ink_surface *picture;
        assert_ok(ink_tiled_render(&picture, map, NULL));
        assert_int_equal(ink_surface_width(picture), 128);
        assert_same_color(ink_surface_color_at(picture, 96, 74), sheet_color('a', 2));
        ink_surface_destroy(picture);
        ink_tiled_destroy(map);
        torture_project(&files);
    }
}

static void what_the_editor_forgives_is_a_warning(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\n<imagelayer><image source='sky.png'/></imagelayer>",
         "line 2: an image layer is left out: maps/sky.png"},
        {"<layer name='top'>" CSV("99,98") "</layer>", "gid 99, at column 0, row 0"},
        {"<objectgroup><object gid='99'/></objectgroup>", "no tileset has gid 99"},
        {"<group name='glow' mode='screen'/>", "without its blend mode, screen"},
        {"<future><layer/></future>", "the unknown element \"future\" is left out"},
        {"<properties><property name='a'/><property name='a'/></properties>",
         "\"a\" is replaced by a later one"},
        {"<tileset firstgid='40' source='gone.tsx'/>", "tiles are missing: maps/gone.tsx"},
        {SHEET(40, "gone.png"), "maps/gone.png"},
        {"<tileset firstgid='40'><tile id='0'><image source='a.bmp'/></tile><tile id='1'><image "
         "source='gone.png'/></tile></tileset><layer>" CSV("40,1") "</layer>",
         "maps/gone.png"}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        text xml = {0};
        append(&xml, MAP_OF("width='2' height='1'") SHEET(1, "a.bmp") "%s</map>", cases[n][0]);
        project files = {.map = xml.at};
        ink_tiled_destroy(load_project(&files));
        assert_int_equal(files.warnings, 1);
        assert_mentions(files.warning, cases[n][1]);
        torture_project(&files);
        free(xml.at);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(text_may_be_untidy),
        cmocka_unit_test(tilesets_in_files_of_their_own),
        cmocka_unit_test(a_collection_has_gaps_and_shares_its_images),
        cmocka_unit_test(groups_pass_their_looks_down),
        cmocka_unit_test(an_infinite_map_covers_its_occupied_blocks),
        cmocka_unit_test(what_the_editor_forgives_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
