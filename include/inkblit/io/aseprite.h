/* Sprites from the Aseprite editor: frames, tags, slices and layers.
 *
 *     ink_draw_aseprite(canvas, hero, "run", now, x, y, NULL);
 *
 * The structs that describe a sprite are the sprite's own, and last as long as it does. Read them
 * through the pointers given: later releases may add fields at their ends. No string in them is
 * NULL. `text` and `color` are the artist's user data. Times are in milliseconds. */
#ifndef INKBLIT_IO_ASEPRITE_H
#define INKBLIT_IO_ASEPRITE_H

#include <inkblit/canvas.h>
#include <inkblit/io/file.h>
#include <inkblit/palette_builder.h>

INK_BEGIN_DECLS

typedef struct ink_aseprite ink_aseprite;

typedef struct ink_aseprite_layer {
    const struct ink_aseprite_layer *next;  /* back to front; a group precedes its layers */
    const struct ink_aseprite_layer *group; /* or NULL */
    const char *name, *text;
    const char *blend; /* its mode, as in "normal" or "color dodge" */
    ink_color color;   /* RGB, or unset */
    int32_t opacity;   /* its own, 0 to 255 */
    ink_bool visible;  /* it and the groups round it */
    ink_bool is_group;
} ink_aseprite_layer;

typedef struct ink_aseprite_tag {
    uint64_t duration; /* of all its repeats, or of one loop where it has no end */
    const struct ink_aseprite_tag *next;
    const char *name, *text;
    size_t repeats;      /* 0 is for ever. Each way of a ping-pong counts as one */
    int32_t first, last; /* frames, from 0 */
    int32_t frame_count;
    ink_bool reverse; /* it starts at `last` */
    ink_bool ping_pong;
    ink_color color;
} ink_aseprite_tag;

/* A named rectangle, as it is from one frame on. A slice that moves has several of these. */
typedef struct ink_aseprite_slice {
    const struct ink_aseprite_slice *next;
    const char *name, *text;
    ink_rect bounds;
    ink_rect center; /* of a nine-slice, from the corner of `bounds`; otherwise all zero */
    ink_point pivot; /* from that corner too */
    ink_bool has_pivot;
    int32_t frame;
    ink_color color;
    int32_t index; /* shared by the rectangles of one slice, from 0 */
} ink_aseprite_slice;

typedef struct ink_aseprite_info {
    const ink_aseprite_layer *layers; /* the first of each, or NULL */
    const ink_aseprite_tag *tags;
    const ink_aseprite_slice *slices;
    ink_palette *palette; /* the first frame's, which indexed frames share until the file changes
                             it. Edit it freely, but do not destroy it */
    int32_t width, height, frame_count;
    ink_format format; /* INDEX8, GREY_ALPHA or RGBA32. An indexed frame in which colours are
                          blended is RGBA32 */
    int32_t transparent_index;         /* of an indexed sprite, else -1 */
    int32_t pixel_width, pixel_height; /* the shape of a pixel, such as 2 and 1 */
    int32_t layer_count;
} ink_aseprite_info;

typedef struct ink_aseprite_view {
    size_t size;
    size_t frame;
    const ink_aseprite_layer *layer; /* only this layer or group, even if hidden. Default: all */
    ink_error *error;
} ink_aseprite_view;
#define INK_ASEPRITE_VIEW(...) INK_OPTIONS(ink_aseprite_view, __VA_ARGS__)

/* Loads a sprite, and flattens the visible layers of every frame. Past 16 Mi pixels in all, a frame
 * is flattened when it is first used, and whichever thread uses it calls the allocator. */
INK_API ink_status ink_aseprite_load(ink_aseprite **sprite, const char *path,
                                     const ink_load_options *options);
INK_API void ink_aseprite_destroy(ink_aseprite *sprite);

INK_API const ink_aseprite_info *ink_aseprite_describe(const ink_aseprite *sprite);

/* Draws the frame of ink_aseprite_frame_at. An unknown tag is an error that names it. */
INK_API void ink_draw_aseprite(ink_canvas *canvas, const ink_aseprite *sprite, const char *tag,
                               uint64_t time, int32_t x, int32_t y, const ink_paint *paint);

/* Replaces a tag's `repeats`, up to 65535, and so its `duration`: 1 plays a looping tag once. */
INK_API ink_status ink_aseprite_set_repeats(ink_aseprite *sprite, const char *tag, size_t repeats);

/* Shows or hides every layer or group of that name, in all frames. Frames are then flattened as
 * they are first used, and are kept for the latest 256 choices of layers, so switching back is
 * quick. Do not keep a frame across this call. A failure changes nothing. `error` may be NULL. */
INK_API ink_status ink_aseprite_show_layer(ink_aseprite *sprite, const char *name, bool shown,
                                           ink_error *error);

/* Adds the colours of every frame, with the layers that show now. */
INK_API void ink_palette_builder_add_aseprite(ink_palette_builder *builder,
                                              const ink_aseprite *sprite);

/* A frame, owned by the sprite, and how long it shows. Past the end they are NULL and 0. */
INK_API const ink_surface *ink_aseprite_frame(const ink_aseprite *sprite, size_t index);
INK_API uint32_t ink_aseprite_duration(const ink_aseprite *sprite, size_t index);

/* The frame that shows this long after a tag starts: the last, once its repeats are over. With
 * `tag` NULL, the whole sprite loops. An unknown tag gives NULL, which a canvas refuses to draw. */
INK_API const ink_surface *ink_aseprite_frame_at(const ink_aseprite *sprite, const char *tag,
                                                 uint64_t time);

/* The index of that frame; for an unknown tag, SIZE_MAX. */
INK_API size_t ink_aseprite_index_at(const ink_aseprite *sprite, const char *tag, uint64_t time);

/* The first of that name, or NULL. A slice is as it is in that frame, and NULL while it is
 * hidden. */
INK_API const ink_aseprite_layer *ink_aseprite_find_layer(const ink_aseprite *sprite,
                                                          const char *name);
INK_API const ink_aseprite_tag *ink_aseprite_find_tag(const ink_aseprite *sprite, const char *name);
INK_API const ink_aseprite_slice *ink_aseprite_find_slice(const ink_aseprite *sprite,
                                                          const char *name, size_t frame);

/* Flattens one frame, or one layer of it, on a new surface that the caller destroys. An indexed one
 * shares the sprite's palette. */
INK_API ink_status ink_aseprite_render(ink_surface **picture, const ink_aseprite *sprite,
                                       const ink_aseprite_view *view);

INK_END_DECLS

#endif
