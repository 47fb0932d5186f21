/* Tiled maps in memory, with the pictures that they use.
 *
 * Any name that ends in ".bmp" is a sheet of 8x8 pixels whose indices count up from 0, row by row.
 * The first letter of its file name chooses its colours: see sheet_color. With "r" it is RGBA, and
 * with "f" its palette has all 256 entries. */
#ifndef TESTS_TILED_MAPS_H
#define TESTS_TILED_MAPS_H

#include "loading.h"

#define MAP_OF(attributes) "<map tilewidth='2' tileheight='2' " attributes ">"
#define SHEET(first_gid, image)                                                                    \
    "<tileset firstgid='" #first_gid "' tilewidth='2' tileheight='2'><image source='" image        \
    "'/></tileset>"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"

typedef struct project {
    const char *map;
    const char *tileset;   /* any ".tsx" or ".tsj" */
    const char *template;  /* any ".tx" or ".tj" */
    const char *inner;     /* any name with "inner" in it */
    memory_file png;       /* any ".png" */
    uint8_t picture[2048]; /* the last sheet asked for */
    char last_path[256];   /* asked for */
    char warning[1024];    /* the last one */
    int fetches, warnings;
} project;

ink_rgba sheet_color(char letter, int index);
memory_file make_sheet(char letter);

ink_load_options options_for(project *files);
ink_tiled *load_project(project *files);
ink_tiled *load_map(const char *map);

/* Keeps a seed, fails each allocation, and cuts each of the files at every length. */
void torture_project(project *files);

/* The map must be refused with this status, and a message that holds `words`. */
void assert_refused(project files, ink_status status, const char *words);

ink_canvas *make_canvas(int32_t width, int32_t height, const ink_allocator *allocator);
ink_rgba pixel(const ink_canvas *canvas, int32_t x, int32_t y);

/* Neither may hold an error. Both are destroyed. */
void assert_same_canvases(ink_canvas *got, ink_canvas *want);

/* Text that grows. Free `at`. */
typedef struct text {
    char *at;
    size_t length, room;
} text;

__attribute__((format(printf, 2, 3))) void append(text *to, const char *format, ...);
void append_base64(text *to, const uint8_t *bytes, size_t length);

#define assert_same_color(got, want) assert_int_equal(color_number(got), color_number(want))

static inline uint32_t color_number(ink_rgba color)
{
    return (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 | color.a;
}

#endif
