/* Writes the pictures of docs/text.md, palettes.md and atlases.md, when run in docs/images. */
#include <inkblit/io.h>

#include <stdio.h>
#include <stdlib.h>

#define DUSK INK_RGB(0x405878)
#define GOLD INK_RGB(0xFFD700)
#define BLACK INK_RGB(0)

static ink_error error;

static void need(ink_status status)
{
    if (status != INK_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static ink_canvas *blank(int32_t width, int32_t height, ink_color fill)
{
    ink_canvas *canvas;
    need(ink_canvas_create(&canvas, INK_CANVAS(.width = width, .height = height, .fill = fill,
                                               .format = INK_FORMAT_RGBA32, .error = &error)));
    return canvas;
}

/* Takes over the canvas. */
static void save(ink_canvas *canvas, int32_t scale, const char *path)
{
    const ink_surface *target = ink_canvas_target(canvas);
    ink_canvas *large =
        blank(ink_surface_width(target) * scale, ink_surface_height(target) * scale, 0);
    ink_present(canvas, ink_canvas_target(large), INK_VIEW(.scale = scale));
    need(ink_canvas_take_error(canvas, &error));
    ink_surface *indexed;
    need(ink_convert(&indexed, ink_canvas_target(large),
                     INK_CONVERT(.dither = INK_DITHER_NONE, .error = &error)));
    need(ink_surface_save(indexed, path, INK_SAVE(.error = &error)));
    ink_surface_destroy(indexed);
    ink_canvas_destroy(large);
    ink_canvas_destroy(canvas);
}

static void draw_styles(void)
{
    static const char words[] =
        "The [#ffd700]golden key[] opens a door in the [#ff8080]north tower[].";
    ink_canvas *canvas = blank(360, 100, DUSK);
    ink_draw_styled_text(canvas, "[#ff4040]♥♥♡[] 00300", 8, 8,
                         INK_TEXT_STYLE(.markup = true, .outline = BLACK), NULL);
    ink_text_style style =
        *INK_TEXT_STYLE(.width = 160, .line_spacing = 2, .shadow = BLACK, .markup = true);
    ink_fill_rect(canvas, 6, 54, 170, 38, INK_RGB(0x203048), NULL);
    ink_fill_rect(canvas, 184, 54, 170, 38, INK_RGB(0x203048), NULL);
    style.reveal = INK_REVEAL(32);
    ink_draw_styled_text(canvas, words, 11, 59, &style, NULL);
    style.reveal = 0;
    style.align = INK_ALIGN_CENTER;
    ink_draw_styled_text(canvas, words, 189, 59, &style, NULL);
    ink_draw_styled_text(canvas, "LEVEL UP!", 230, 22,
                         INK_TEXT_STYLE(.color = GOLD, .outline = BLACK,
                                        .shadow = INK_RGB(0xA03030), .align = INK_ALIGN_CENTER),
                         INK_PAINT(.zoom = INK_ZOOM(2.5), .angle = -6));
    save(canvas, 2, "text-styles.png");
}

static void draw_built_in_font(void)
{
    char text[512];
    char *at = text;
    for (int character = '!'; character < 256; character += character == '~' ? 0xA1 - '~' : 1) {
        if (character == 'D') { /* or the line would wrap at the hyphen */
            *at++ = '\n';
        }
        if (character > 127) {
            *at++ = (char)(0xC0 | character >> 6);
        }
        *at++ = (char)(character > 127 ? 0x80 | (character & 63) : character);
    }
    snprintf(at, 128, "–—‘’“”•…€™←↑→↓↔↕↵⌛█■□▲▶▼◀○●★☠☺♠♡♣♥♦♪⚔⚡✓✗");
    ink_canvas *canvas = blank(360, 86, DUSK);
    ink_draw_styled_text(canvas, text, 5, 6,
                         INK_TEXT_STYLE(.width = 352, .letter_spacing = 2, .line_spacing = 3),
                         NULL);
    save(canvas, 2, "text-built-in.png");
}

static void draw_times_of_day(void)
{
    static const ink_color lights[][2] = {{INK_RGB(0xFFFFFF), BLACK},
                                          {INK_RGB(0xFFB080), INK_RGB(0x180000)},
                                          {INK_RGB(0x4860A0), INK_RGB(0x000018)}};
    ink_surface *day;
    ink_palette *tinted;
    need(ink_surface_load(&day, "panorama-day.png", INK_LOAD(.error = &error)));
    need(ink_palette_create(&tinted, NULL));
    ink_canvas *canvas = blank(3 * 320, 200, BLACK);
    for (int32_t n = 0; n < 3; n++) {
        ink_palette_multiply(tinted, ink_surface_palette(day), lights[n][0]);
        ink_palette_add(tinted, tinted, lights[n][1]);
        ink_draw(canvas, day, NULL, 320 * n, 0,
                 INK_PAINT(.palette = tinted, .width = 320, .height = 200));
    }
    save(canvas, 1, "palettes-night.png");
    ink_palette_destroy(tinted);
    ink_surface_destroy(day);
}

/* One frame of 16x28, trimmed to its 8x20 and turned on its side, with its pivot in the grip. */
static void draw_packed_frame(void)
{
    static const char json[] =
        "{\"frames\": {\"axe\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 20}, "
        "\"rotated\": true,"
        "\"spriteSourceSize\": {\"x\": 6, \"y\": 4, \"w\": 8, \"h\": 20}, \"sourceSize\": {\"w\": "
        "16, \"h\": 28},"
        "\"pivot\": {\"x\": 0.5, \"y\": 0.75}}}, \"meta\": {\"image\": \"atlas-sheet.png\"}}";
    ink_canvas *sheet = blank(20, 8, INK_UNSET);
    ink_fill_rect(sheet, 0, 1, 20, 2, INK_RGB(0xB07840), NULL);
    ink_fill_rect(sheet, 14, 0, 4, 6, INK_RGB(0xA0A8B8), NULL);
    ink_fill_rect(sheet, 12, 6, 8, 2, INK_RGB(0xF0F0FF), NULL);
    need(ink_surface_save(ink_canvas_target(sheet), "atlas-sheet.png", INK_SAVE(.error = &error)));
    ink_atlas *atlas;
    need(ink_atlas_load(&atlas, "atlas.json",
                        INK_LOAD(.data = json, .length = sizeof json - 1, .error = &error)));
    remove("atlas-sheet.png");
    static const char *const labels[] = {"sheet", "drawn", "flip", "angle"};
    const ink_paint *const paints[] = {NULL, NULL, INK_PAINT(.flip = INK_FLIP_X),
                                       INK_PAINT(.angle = 45)};
    ink_canvas *canvas = blank(224, 48, DUSK);
    ink_draw(canvas, ink_canvas_target(sheet), NULL, 18, 14, NULL);
    for (int32_t n = 0; n < 4; n++) {
        ink_draw_styled_text(canvas, labels[n], 28 + 56 * n, 36,
                             INK_TEXT_STYLE(.align = INK_ALIGN_CENTER), NULL);
        if (n) {
            ink_draw_atlas(canvas, atlas, "axe", 0, 28 + 56 * n, 26, paints[n]);
            ink_fill_rect(canvas, 27 + 56 * n, 25, 2, 2, INK_RGB(0xFF2020), NULL);
        }
    }
    save(canvas, 3, "atlas.png");
    ink_atlas_destroy(atlas);
    ink_canvas_destroy(sheet);
}

int main(void)
{
    draw_styles();
    draw_built_in_font();
    draw_times_of_day();
    draw_packed_frame();
    return 0;
}
