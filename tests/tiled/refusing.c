/* Tiled maps that are wrong, too large, or built to do harm. */
#include "maps.h"

#define SMALL MAP_OF("width='2' height='1'")
#define USED "<layer>" CSV("1,0") "</layer></map>"
#define JSON "{\"width\":2,\"height\":1,\"tilewidth\":2,\"tileheight\":2,\n"

static void errors_give_the_line_and_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\n\n" SMALL "\n<layer></map>",
         "maps/room.tmx: line 4: the XML is damaged: mismatched tag"},
        {SMALL "\r\n<layer>", "line 2: the XML is damaged: it is cut short"},
        {"<map width='2' height='1'/>", "line 1: the map has no tilewidth"},
        {"<tileset/>", "this is a tileset, not a Tiled map"},
        {"{\"frames\":[]}", "this JSON is not a Tiled map"},
        {"room", "neither Tiled's XML nor its JSON"},
        {SMALL "\n<group opacity='0,5'/></map>", "line 2: opacity is \"0,5\", not a number"},
        {SMALL "<group tintcolor='red'/></map>", "tintcolor is \"red\", not a colour"},
        {SMALL "\n<layer>" CSV("\n1,\n-2") "</layer></map>",
         "line 4: \"-2\" is not a tile's number"},
        {SMALL "<layer>" CSV("0,4294967296") "</layer></map>", "\"4294967296\" is not a tile's"},
        {SMALL "<layer name='top'>" CSV("0,0,0") "</layer></map>",
         "layer \"top\" has 3 cells where its size calls for 2"},
        {SMALL "<layer/></map>", "has 0 cells"},
        {SMALL "<layer><data encoding='base64'>\nAA\n*A</data></layer></map>",
         "line 3: the data is not base64"},
        {SMALL "<layer><data encoding='base64' compression='lzma'/></layer></map>",
         "not one of: none zlib gzip zstd"},
        {SMALL "\n<layer><data encoding='base64' compression='zlib'>AAAA</data></layer></map>",
         "line 2: the data of layer \"\" is damaged"},
        {"<map orientation='round'/>", "not one of: orthogonal isometric"},
        {MAP_OF("width='1' height='1' orientation='oblique' skewx='2' skewy='2'") "</map>",
         "the skew flattens the map"},
        {JSON "\"width\":3}", "line 2: the JSON is damaged: duplicate object key"},
        {"{\"type\":\"world\"}", "the world lists no maps"},
        {"{\"maps\":[{\"fileName\":\"room.tmx\"}]}",
         "the map: maps/room.tmx: line 1: this JSON is not a Tiled map"},
        {SMALL "<objectgroup><object><polygon points='0,0 1'/></object></objectgroup></map>",
         "\"1,\" is not a point"},
        {SMALL "<properties><property name='a' type='int' value='x'/></properties></map>",
         "\"a\" is \"x\", not a number"},
        {JSON "\"layers\":[{\"type\":\"tiles\"}]}",
         "line 2: a layer has the unknown type \"tiles\""},
        {JSON "\"layers\":[{\"data\":[0,\"1\"]}]}", "is not a tile's number"},
        {JSON "\n\"layers\":[}", "line 3: the JSON is damaged"},
        {JSON "\"layers\":[{\"type\":\"group\",\"name\":\"{:\",\n\"opacity\":\"thin\"}]}",
         "line 3: opacity is \"thin\""},
        {JSON "\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,\n\n1.5]}]}",
         "line 4: \"1.5\" is not a tile's number"},
    };
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        assert_refused((project){.map = cases[n][0]}, INK_ERROR_DATA, cases[n][1]);
    }
}

static void a_missing_file_is_named_with_the_path_tried(void **state)
{
    (void)state;
    project files = {.map = SMALL "\n<tileset firstgid='1' source='../sets/cave.tsx'/>" USED};
    assert_refused(files, INK_ERROR_FILE,
                   "maps/room.tmx: line 2: the tileset: sets/cave.tsx: cannot read");
    files.tileset = "<tileset>\n\n<image source='art/cave.png'/></tileset>";
    assert_refused(files, INK_ERROR_FILE,
                   "sets/cave.tsx: line 3: the tileset image: sets/art/cave.png");
    files.tileset = "<tileset><tile id='0'><image source='a.png'/></tile><tile id='1'><image "
                    "source='b.png'/></tile></tileset>";
    assert_refused(files, INK_ERROR_FILE, "sets/a.png");
    files.map = SMALL
        "<tileset firstgid='1' source='a.tsx'/><objectgroup><object gid='2'/></objectgroup></map>";
    assert_refused(files, INK_ERROR_FILE, "maps/b.png");
    assert_refused((project){.map = "{\"patterns\":[{\"regexp\":\"(.)(.)\"}]}"},
                   INK_ERROR_UNSUPPORTED, "patterns of file names are not read");
}

static void files_cannot_loop(void **state)
{
    (void)state;
    assert_refused((project){.map = SMALL "<tileset firstgid='1' source='room.tmx'/></map>"},
                   INK_ERROR_DATA, "this is a map, not a tileset");
    assert_refused((project){.map = SMALL SHEET(1, "room.tmx") USED}, INK_ERROR_DATA,
                   "a map cannot be its own image");
    assert_refused((project){.map = SMALL "<tileset firstgid='1' source='a.tsx'/></map>",
                             .tileset = "<tileset source='a.tsx'/>"},
                   INK_ERROR_DATA, "a tileset file cannot refer to another");
    project files = {.map = SMALL "<objectgroup><object template='a.tx'/></objectgroup></map>",
                     .template = "<template><object template='a.tx'/></template>"};
    assert_refused(files, INK_ERROR_DATA, "a template cannot refer to another");

    files.template = "<template><tileset source='a.tsx'/><object gid='1'/></template>";
    files.tileset = "<tileset><tile id='0'><image source='a.bmp'/><objectgroup>"
                    "<object template='a.tx'/></objectgroup></tile></tileset>";
    ink_tiled_destroy(load_project(&files));
    assert_mentions(files.warning, "the template of a collision shape is not read");
}

static void entities_are_not_expanded(void **state)
{
    (void)state;
    assert_refused((project){.map = "<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>" SMALL
                                    "&b;</map>"},
                   INK_ERROR_UNSUPPORTED, "DOCTYPE");
}

static void refuse_repeated(const char *start, const char *opening, const char *closing,
                            const char *end, int count, const char *words)
{
    text map = {0};
    append(&map, "%s", start);
    for (int n = 0; n < 2 * count; n++) {
        append(&map, "%s", n < count ? opening : closing);
    }
    append(&map, "%s", end);
    assert_refused((project){.map = map.at}, INK_ERROR_LIMIT, words);
    free(map.at);
}

static void too_much_is_refused_before_it_is_allocated(void **state)
{
    (void)state;
    refuse_repeated(SMALL, "<group/>", "", "</map>", 50000, "more layers than the limit of 1024");
    refuse_repeated(JSON "\"layers\":[", "{},", "", "{}]}", 50000,
                    "more layers than the limit of 1024");
    refuse_repeated(SMALL, "<group>", "</group>", "</map>", 33,
                    "nested deeper than the limit of 32");
    refuse_repeated(SMALL, "<a>", "</a>", "</map>", 50000, "deeper than the limit of 128");
    refuse_repeated(JSON "\"a\":", "[", "]", "}", 50000, "deeper than the limit of 128");
    refuse_repeated(SMALL "<objectgroup>", "<object x='1'/>", "", "</objectgroup></map>", 262145,
                    "more objects than the limit");
    refuse_repeated(JSON "\"layers\":[{\"objects\":[", "{},", "", "{}],\"type\":\"objectgroup\"}]}",
                    262144, "more objects than the limit");
    refuse_repeated(SMALL, "<tileset/>", "", "</map>", 1025, "1025 tilesets");
    refuse_repeated(SMALL, "<layer width='4096' height='4096'/>", "", "</map>", 5, "65536 blocks");
    refuse_repeated(SMALL, "<layer width='1' height='9000000'/>", "", "</map>", 1, "65536 blocks");
    refuse_repeated(SMALL, "<layer width='4097' height='4096'/>", "", "</map>", 1,
                    "4097x4096 cells");
    refuse_repeated(MAP_OF("width='8000' height='8000'"), "", "", "</map>", 0, "16000x16000");
    refuse_repeated(MAP_OF("width='4000' height='4000'") SHEET(1, "a.bmp") "<objectgroup>",
                    "<object gid='1' width='9000' height='9000' rotation='1'/>", "",
                    "</objectgroup></map>", 4, "the map's layers paint");
}

static void large_tiles_cannot_pile_without_end(void **state)
{
    (void)state;
    text xml = {0};
    append(&xml,
           "<map width='64' height='64' tilewidth='1' tileheight='1'>"
           "<tileset><tile><image source='big.png'/></tile></tileset><layer><data encoding='csv'>");
    for (int n = 0; n < 64 * 64; n++) {
        append(&xml, "1,");
    }
    append(&xml, "</data></layer></map>");
    ink_surface *big;
    project files = {.map = xml.at};
    assert_ok(ink_surface_create(
        &big, INK_SURFACE(.width = 300, .height = 300, .format = INK_FORMAT_GREY_ALPHA)));
    assert_ok(
        ink_surface_save(big, "big.png", INK_SAVE(.store = store_in_memory, .user = &files.png)));
    assert_refused(files, INK_ERROR_LIMIT, "overlap deeper than the limit of 256");
    ink_surface_destroy(big);
    free(files.png.data);
    free(xml.at);
}

static void a_map_too_costly_to_draw_is_still_measured(void **state)
{
    (void)state;
    ink_tiled *map =
        load_map(MAP_OF("width='8000' height='7000'") "<objectgroup offsetx='-3'/></map>");
    ink_rect area;
    assert_int_equal(ink_tiled_measure(&area, map, NULL), INK_ERROR_LIMIT);
    assert_memory_equal(&area, (&(ink_rect){-3, 0, 16003, 14000}), sizeof area);
    ink_tiled_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_give_the_line_and_the_cause),

        cmocka_unit_test(a_missing_file_is_named_with_the_path_tried),
        cmocka_unit_test(files_cannot_loop),
        cmocka_unit_test(entities_are_not_expanded),
        cmocka_unit_test(too_much_is_refused_before_it_is_allocated),
        cmocka_unit_test(large_tiles_cannot_pile_without_end),
        cmocka_unit_test(a_map_too_costly_to_draw_is_still_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
