/* A 1.0.0 program that passes inkblit-io each of its options structs, at every door. */
#include "compat.h"

#include <inkblit/io.h>

/* The one file that there is, whatever its name. */
static struct {
    uint8_t bytes[65536];
    size_t length;
} disk;

static bool store(void *user, const char *path, const void *data, size_t length)
{
    (void)user, (void)path;
    assert_in_range(length, 1, sizeof disk.bytes);
    memcpy(disk.bytes, data, disk.length = length);
    return true;
}

static bool fetch(void *user, const char *path, const void **data, size_t *length)
{
    (void)user, (void)path;
    *data = disk.bytes;
    *length = disk.length;
    return true;
}

#define TO_DISK INK_SAVE(.store = store)
#define FROM_DISK INK_LOAD(.fetch = fetch)

static void pictures_and_palettes(void **state)
{
    (void)state;
    ink_canvas *canvas = new_title();
    const char *const names[] = {"title.png", "title.gif", "title.bmp"};
    for (size_t n = 0; n < 3; n++) {
        ink_surface *loaded;
        assert_ok(ink_surface_save(ink_canvas_target(canvas), names[n], TO_DISK));
        assert_ok(ink_surface_load(&loaded, names[n], FROM_DISK));
        assert_shows(loaded, hash_colors(ink_canvas_target(canvas)));
        ink_surface_destroy(loaded);
    }
    ink_canvas_destroy(canvas);

    ink_palette *builtin;
    ink_palette *loaded;
    assert_ok(ink_palette_builtin(&builtin, "ega", FROM_DISK));
    assert_ok(ink_palette_save(builtin, "ega.gpl", TO_DISK));
    assert_ok(ink_palette_load(&loaded, "ega.gpl", FROM_DISK));
    assert_memory_equal(ink_palette_colors(loaded), ink_palette_colors(builtin), 1024);
    ink_palette_destroy(loaded);
    ink_palette_destroy(builtin);
}

static void bytes_and_machines(void **state)
{
    (void)state;
    static const uint8_t bytes[INK_ZX_SCREEN_BYTES] = {1, 2, 3};
    ink_transaction *transaction;
    ink_file *file;
    assert_ok(ink_transaction_create(&transaction, TO_DISK));
    ink_transaction_destroy(transaction);
    assert_ok(ink_file_save(bytes, sizeof bytes, "a.scr", TO_DISK));
    assert_ok(ink_file_load(&file, "a.scr", FROM_DISK));
    assert_int_equal(ink_file_detected_format(file), INK_FILE_SCR);
    ink_file_destroy(file);

    ink_nes_screen *nes;
    assert_ok(ink_nes_load(&nes, "a.chr", FROM_DISK));
    assert_ok(ink_nes_load_part(nes, INK_NES_PART_CHR, "a.chr", FROM_DISK));
    assert_ok(ink_nes_save_part(nes, INK_NES_PART_CHR, "a.chr", TO_DISK));
    ink_nes_destroy(nes);

    ink_zx_screen *zx;
    assert_ok(ink_zx_load(&zx, "a.scr", FROM_DISK));
    assert_ok(ink_zx_save(zx, "a.tap", TO_DISK));
    assert_int_equal(hash_bytes(1, disk.bytes, disk.length), 0x59EA11F355EDC0FC);
    ink_zx_destroy(zx);
}

static void animations(void **state)
{
    (void)state;
    ink_canvas *canvas = new_title();
    ink_animation *animation;
    ink_animation_length length;
    assert_ok(ink_animation_create(&animation, INK_ANIMATION(.plays = 3)));
    for (uint32_t tick = 0; tick <= 16; tick += 16) {
        const ink_view *view = INK_VIEW(.clash = true, .tick = tick, .x = 4, .fade_amount = 40);
        assert_ok(ink_animation_record(animation, canvas, view, 320, NULL));
    }
    assert_ok(ink_animation_save(animation, "a.gif", TO_DISK));
    ink_animation_destroy(animation);
    assert_ok(ink_animation_measure(&length, "a.gif", FROM_DISK));
    assert_int_equal(length.plays, 3);
    assert_ok(ink_animation_load(&animation, "a.gif", FROM_DISK));
    assert_shows(ink_animation_frame(animation, 1), 0xBEBE2790F83FBFD7);
    ink_animation_destroy(animation);
    ink_canvas_destroy(canvas);
}

static void tiled_maps(void **state)
{
    (void)state;
    static const char text[] =
        "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16' "
        "backgroundcolor='#336699'><tileset firstgid='1' tilewidth='16' tileheight='16' "
        "tilecount='192' columns='16'><image source='title.png' width='256' height='192'/>"
        "</tileset><layer name='ground' width='3' height='1' opacity='0.5'>"
        "<data encoding='csv'>3,0,2147483650</data></layer></map>";
    ink_canvas *canvas = new_title();
    assert_ok(ink_surface_save(ink_canvas_target(canvas), "title.png", TO_DISK));
    ink_tiled *map;
    ink_surface *picture;
    assert_ok(ink_tiled_load(&map, "a.tmx",
                             INK_LOAD(.data = text, .length = sizeof text - 1, .fetch = fetch)));
    assert_int_equal(ink_tiled_describe(map)->layers->opacity, 128);
    assert_ok(ink_tiled_render(&picture, map, INK_TILED_VIEW(.background = true)));
    assert_shows(picture, 0x9F47010DC239403D);
    ink_draw_tiled(canvas, map, 9, 99,
                   INK_TILED_VIEW(.layer = ink_tiled_find_layer(map, "ground"),
                                  .paint = INK_PAINT(.light = INK_RGB(0x80FFFF))));
    assert_ok(ink_canvas_take_error(canvas, NULL));
    assert_shows(ink_canvas_target(canvas), 0x804D5D51E80819F1);
    ink_surface_destroy(picture);
    ink_tiled_destroy(map);
    ink_canvas_destroy(canvas);
}

static void aseprite_sprites(void **state)
{
    (void)state;
    /* clang-format off */
    static const uint8_t file[203] = {
        203, 0, 0, 0, 0xE0, 0xA5, 1, 0, 2, 0, 1, 0, 32, 0, 1,         /* one frame, 2x1, RGBA */
        [128] = 75, 0, 0, 0, 0xFA, 0xF1, 2, 0, 100,                   /* two chunks, 100 ms */
        [144] = 25, 0, 0, 0, 0x04, 0x20, 1, [162] = 255,              /* a visible layer */
        [166] = 1, 0, 'L',                                            /* its name */
        [169] = 34, 0, 0, 0, 0x05, 0x20, [181] = 255,                 /* a raw cel */
        [191] = 2, 0, 1, 0, 10, 20, 30, 255, 40, 50, 60, 128};        /* its size and pixels */
    /* clang-format on */
    ink_aseprite *sprite;
    ink_surface *picture;
    assert_ok(ink_aseprite_load(&sprite, NULL, INK_LOAD(.data = file, .length = sizeof file)));
    assert_int_equal(ink_aseprite_describe(sprite)->layer_count, 1);
    assert_ok(ink_aseprite_render(
        &picture, sprite, INK_ASEPRITE_VIEW(.layer = ink_aseprite_find_layer(sprite, "L"))));
    assert_memory_equal(ink_surface_row(picture, 0), file + 195, 8);
    ink_surface_destroy(picture);
    ink_aseprite_destroy(sprite);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_and_palettes),
        cmocka_unit_test(bytes_and_machines),
        cmocka_unit_test(animations),
        cmocka_unit_test(tiled_maps),
        cmocka_unit_test(aseprite_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
