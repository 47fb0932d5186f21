/* Objects, templates and properties, as a game reads them. */
#include "maps.h"

#define assert_bounds(object, ...)                                                                 \
    assert_memory_equal(&(object)->bounds, (&(ink_rect){__VA_ARGS__}), sizeof(ink_rect))

static void check_shapes(const char *written)
{
    project files = {.map = written};
    ink_tiled *map = load_project(&files);
    assert_int_equal(ink_tiled_describe(map)->layers->object_count, 6);
    const ink_tiled_object *object = ink_tiled_find_object(map, "door");
    assert_string_equal(object->class_name, "exit");
    assert_true(object->shape == INK_TILED_RECTANGLE && object->x == 1.75 && object->visible);
    assert_bounds(object, 9, 2, 3, 4);
    object = object->next;
    assert_true(object->shape == INK_TILED_ELLIPSE && !object->visible);
    object = object->next;
    assert_int_equal(object->shape, INK_TILED_POINT);
    assert_bounds(object, 15, 6, 0, 0);
    object = object->next;
    assert_true(object->shape == INK_TILED_POLYGON && object->vertex_count == 3);
    assert_true(object->vertices[2].x == -0.5 && object->vertices[2].y == -12);
    assert_bounds(object, 10, -12, 16, 12);
    object = object->next;
    assert_int_equal(object->shape, INK_TILED_TEXT);
    assert_string_equal(object->text, "a <sign>\n");
    object = object->next;
    assert_true(object->shape == INK_TILED_TILE && object->tile->id == 1 &&
                object->flip == INK_FLIP_X);
    assert_bounds(object, 14, 4, 2, 2);
    assert_null(object->next);
    ink_tiled_destroy(map);
    torture_project(&files);
}

static void each_shape_in_both_syntaxes(void **state)
{
    (void)state;
    check_shapes(MAP_OF("width='1' height='1'") SHEET(
        1, "a.bmp") "<objectgroup offsetx='10'>"
                    "<object name='door' type='exit' x='1.75' y='2' width='4' height='3' "
                    "rotation='90'/>"
                    "<object visible='0'><ellipse/></object><object x='5' y='6'><point/></object>"
                    "<object><polygon points='0,0 16,0 -0.5,-12'/></object>"
                    "<object><text wrap='1'>a &lt;sign&gt;\n</text></object>"
                    "<object gid='2147483650' x='4' y='6'/></objectgroup></map>");
    check_shapes(
        "{\"width\":1,\"height\":1,\"tilewidth\":2,\"tileheight\":2,\"tilesets\":[{\"firstgid\":1,"
        "\"image\":\"a.bmp\",\"tilewidth\":2,\"tileheight\":2}],\"layers\":[{\"offsetx\":10,"
        "\"objects\":["
        "{\"name\":\"door\",\"class\":\"exit\",\"x\":1.75,\"y\":2,\"width\":4,\"height\":3,"
        "\"rotation\":90,"
        "\"ellipse\":false},{\"visible\":false,\"ellipse\":true},{\"x\":5,\"y\":6,\"point\":true},"
        "{\"polygon\":[{\"x\":0,\"y\":0},{\"x\":16,\"y\":0},{\"x\":-0.5,\"y\":-12}]},"
        "{\"text\":{\"text\":\"a <sign>\\n\"}},{\"gid\":2147483650,\"x\":4,\"y\":6}],"
        "\"type\":\"objectgroup\"}]}");
}

static void check_properties(const char *written)
{
    project files = {.map = written};
    ink_tiled *map = load_project(&files);
    const ink_tiled_properties *set = ink_tiled_describe(map)->properties;
    assert_true(ink_tiled_number(set, "gravity", 0) == 9.81);
    assert_true(ink_tiled_number(set, "Gravity", -1) == -1);
    assert_true(ink_tiled_number(set, "lives", 0) == 3);
    assert_string_equal(ink_tiled_text(set, "story", NULL), "one\ntwo");
    assert_null(ink_tiled_text(NULL, "story", NULL));
    assert_int_equal(ink_tiled_find_property(set, "fog")->color, INK_RGB(0x345678));
    assert_int_equal(ink_tiled_find_property(set, "fog")->alpha, 0x12);
    assert_ptr_equal(ink_tiled_find_property(set, "start")->object,
                     ink_tiled_find_object(map, "hero"));
    assert_non_null(ink_tiled_find_object(map, "hero"));
    const ink_tiled_property *wind = ink_tiled_find_property(set, "wind");
    assert_string_equal(wind->custom_type, "Force");
    assert_string_equal(ink_tiled_find_property(wind->members, "x")->type, "int");
    assert_true(ink_tiled_number(wind->members, "x", 0) == -2);

    text names = {0};
    for (const ink_tiled_property *at = NULL; (at = ink_tiled_next_property(set, at));) {
        append(&names, "%s ", at->name);
    }
    assert_string_equal(names.at, "fog gravity lives start story wind ");
    free(names.at);
    ink_tiled_destroy(map);
    torture_project(&files);
}

static void each_type_of_property_in_both_syntaxes(void **state)
{
    (void)state;
    check_properties(MAP_OF(
        "width='1' height='1'") "<properties><property name='lives' value='3'/>"
                                "<property name='gravity' type='float' value='9.81'/><property "
                                "name='story'>one\r\ntwo</property>"
                                "<property name='fog' type='color' value='#12345678'/><property "
                                "name='start' type='object' value='8'/>"
                                "<property name='wind' type='class' "
                                "propertytype='Force'>\n<properties><property name='x' "
                                "type='int' value='-2'/></properties>\n</property></properties>"
                                "<objectgroup><object id='9'/><object id='8' "
                                "name='hero'/></objectgroup></map>");
    check_properties(
        "{\"width\":1,\"height\":1,\"tilewidth\":2,\"tileheight\":2,\"properties\":["
        "{\"name\":\"lives\",\"value\":\"3\"},{\"name\":\"gravity\",\"type\":\"float\",\"value\":9."
        "81},"
        "{\"name\":\"story\",\"value\":\"one\\ntwo\"},{\"name\":\"fog\",\"type\":\"color\","
        "\"value\":\"#12345678\"},"
        "{\"name\":\"start\",\"type\":\"object\",\"value\":8},{\"name\":\"wind\",\"type\":"
        "\"class\","
        "\"propertytype\":\"Force\",\"value\":{\"x\":-2}}],\"layers\":[{\"type\":\"objectgroup\","
        "\"objects\":[{\"id\":9},{\"id\":8,\"name\":\"hero\"}]}]}");
}

static void check_template(const char *listed, const char *template)
{
    text xml = {0};
    append(&xml,
           MAP_OF("width='4' height='4'")
               SHEET(1, "b.bmp") "%s<objectgroup>"
                                 "<object template='things/bat.tx' x='2' y='2'/><object "
                                 "template='things/bat.tx' name='boss' "
                                 "width='8'><properties><property name='speed' "
                                 "value='own'/></properties></object>"
                                 "</objectgroup></map>",
           listed);
    project files = {
        .map = xml.at,
        .template = template,
        .tileset =
            "<tileset tilewidth='2' tileheight='2' objectalignment='center'><image source='a.bmp'/>"
            "<tile id='3' type='enemy'><properties><property name='speed' value='tile'/>"
            "<property name='wings' value='tile'/></properties></tile></tileset>"};
    ink_tiled *map = load_project(&files);
    assert_int_equal(files.fetches, 4);
    const ink_tiled_object *bat = ink_tiled_find_object(map, "bat");
    const ink_tiled_object *boss = ink_tiled_find_object(map, "boss");
    assert_ptr_equal(bat->tile, ink_tiled_find_tile(map, listed[0] ? 23 : bat->tile->gid));
    assert_string_equal(boss->class_name, "enemy");
    assert_bounds(bat, 0, 1, 4, 2);
    assert_true(boss->width == 8);
    assert_string_equal(ink_tiled_text(bat->properties, "speed", ""), "template");
    const ink_tiled_property *first = ink_tiled_next_property(boss->properties, NULL);
    const ink_tiled_property *second = ink_tiled_next_property(boss->properties, first);
    assert_string_equal(first->text, "own");
    assert_string_equal(second->name, "wings");
    assert_null(ink_tiled_next_property(boss->properties, second));
    ink_tiled_destroy(map);
    torture_project(&files);
    free(xml.at);
}

static void an_object_inherits_from_its_template_then_its_tile(void **state)
{
    (void)state;
    const char *xml =
        "<template><tileset firstgid='1' source='../cave.tsx'/><object name='bat' gid='4' "
        "width='4'>"
        "<properties><property name='speed' value='template'/></properties></object></template>";
    check_template("<tileset firstgid='20' source='cave.tsx'/>", xml);
    check_template("", xml);
    check_template(
        "<tileset firstgid='20' source='cave.tsx'/>",
        "{\"type\":\"template\",\"tileset\":{\"firstgid\":1,\"source\":\"../cave.tsx\"},\"object\":"
        "{\"name\":\"bat\",\"gid\":4,\"width\":4,\"properties\":{\"speed\":\"template\"}}}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_in_both_syntaxes),
        cmocka_unit_test(each_type_of_property_in_both_syntaxes),
        cmocka_unit_test(an_object_inherits_from_its_template_then_its_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
