/* Saves the pictures of docs/drawing.md in the current folder, by running the page's own code. */
#include "figures/blocks.h"
#include "kart/art.h"

#include <inkblit/io.h>

#include <stdio.h>

enum { WIDTH = 240, HEIGHT = 80, SCALE = 3 };

#define BACKDROP INK_RGB(0x383860)

static ink_surface *new_picture(int32_t width, int32_t height, ink_format format)
{
    ink_surface *picture;
    must(ink_surface_create(&picture,
                            INK_SURFACE(.width = width, .height = height, .format = format)));
    return picture;
}

static void save_window(ink_surface *window, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "drawing-%s.png", name);
    must(ink_surface_save(window, path, NULL));
    ink_surface_destroy(window);
}

static void save(ink_canvas *canvas, const char *name)
{
    ink_surface *window = new_picture(SCALE * WIDTH, SCALE * HEIGHT, INK_FORMAT_RGBX32);
    ink_present(canvas, window, INK_VIEW(.scale = SCALE));
    must(ink_canvas_take_error(canvas, NULL));
    save_window(window, name);
    ink_clear(canvas, BACKDROP);
}

static ink_surface *make_box(void)
{
    ink_surface *box = new_picture(16, 16, INK_FORMAT_RGBA32);
    ink_canvas *canvas;
    must(ink_canvas_create(&canvas, INK_CANVAS(.target = box)));
    ink_fill_rounded_rect(canvas, 0, 0, 16, 16, 5, INK_RGB(0xffd040), NULL);
    ink_fill_rounded_rect(canvas, 2, 2, 12, 12, 3, INK_RGB(0x182878), NULL);
    ink_draw_rounded_rect(canvas, 2, 2, 12, 12, 3, INK_RGB(0xb06818), NULL);
    ink_canvas_destroy(canvas);
    return box;
}

static void save_forests(ink_canvas *canvas, const ink_surface *tree, const ink_surface *kart)
{
    ink_tileset *tiles;
    ink_tilemap *trees;
    ink_canvas *lamp;
    must(ink_tileset_create(&tiles, INK_TILESET(.sheet = tree, .tile_width = tree_frame.width,
                                                .tile_height = tree_frame.height)));
    must(ink_tilemap_create(&trees, INK_TILEMAP(.tileset = tiles, .columns = 6, .rows = 1,
                                                .cells = (const ink_map_cell[6]){{0}})));
    must(ink_canvas_create(&lamp, INK_CANVAS(.width = WIDTH, .height = HEIGHT)));
    draw_forest(canvas, trees, kart);
    save(canvas, "flags");
    ink_clear(canvas, INK_RGB(0x101028));
    draw_spotlight(canvas, lamp, trees);
    save(canvas, "stencil");
    ink_canvas_destroy(lamp);
    ink_tilemap_destroy(trees);
    ink_tileset_destroy(tiles);
}

static void save_all(ink_canvas *canvas, const ink_tilemap *track, const ink_surface *tree,
                     const ink_surface *kart, const ink_surface *box)
{
    draw_transforms(canvas, kart);
    save(canvas, "transforms");
    draw_floor(canvas, track, tree);
    save(canvas, "floor");
    draw_ripples(canvas, tree);
    save(canvas, "scroll");
    draw_mosaics(canvas, tree);
    save(canvas, "mosaic");
    draw_shapes(canvas);
    save(canvas, "shapes");
    draw_textured(canvas, tree, box);
    save(canvas, "mesh");
    draw_patterns(canvas, kart);
    save(canvas, "patterns");
    draw_outlines(canvas, kart);
    save(canvas, "outline");
    draw_world(canvas, track, kart);
    save(canvas, "camera");
    save_forests(canvas, tree, kart);

    ink_surface *window = new_picture(SCALE * WIDTH + 200, SCALE * HEIGHT, INK_FORMAT_RGBX32);
    draw_crashes(canvas, kart, tree);
    fill_window(canvas, window, (ink_point){0, 0});
    save_window(window, "window");
    save(canvas, "collision");
}

int main(void)
{
    kart_art art = kart_art_create();
    ink_surface *kart = kart_picture();
    ink_surface *box = make_box();
    ink_surface *tree;
    ink_canvas *canvas;
    must(ink_surface_create(&tree, INK_SURFACE(.parent = art.sheet, .area = tree_frame)));
    must(ink_canvas_create(&canvas, INK_CANVAS(.width = WIDTH, .height = HEIGHT,
                                               .format = INK_FORMAT_RGBX32, .fill = BACKDROP)));
    save_all(canvas, art.map, tree, kart, box);
    ink_canvas_destroy(canvas);
    ink_surface_destroy(tree);
    ink_surface_destroy(box);
    ink_surface_destroy(kart);
    kart_art_destroy(&art);
    return 0;
}
