/* Atlases: frames packed on sheets, as the JSON of TexturePacker or Aseprite describes them.
 *
 *     ink_draw_atlas(canvas, atlas, "coin.png", 0, x, y, NULL);
 *     ink_draw_atlas(canvas, atlas, "run", now, x, y, NULL);
 *
 * Tags and slices are those of io/aseprite.h, and play in the same way. The structs are the atlas's
 * own, and last as long as it does. Later releases may add fields at their ends. */
#ifndef INKBLIT_IO_ATLAS_H
#define INKBLIT_IO_ATLAS_H

#include <inkblit/io/aseprite.h>

INK_BEGIN_DECLS

typedef struct ink_atlas ink_atlas;

/* `picture` and `frame` are the source and the frame of ink_draw. They give the frame upright and
 * at its full size, however it was turned or trimmed for packing. */
typedef struct ink_atlas_frame {
    const struct ink_atlas_frame *next;
    const char *name;
    const ink_surface *picture;
    ink_rect frame;
    ink_pair pivot;    /* from the top left corner, to the nearest half pixel; or unset */
    uint32_t duration; /* in milliseconds; 100 where the file has none */
    int32_t index;     /* from 0, as tags and slices count */
    int32_t reserved;
} ink_atlas_frame;

/* The first of each, or NULL. */
typedef struct ink_atlas_info {
    const ink_atlas_frame *frames;
    const ink_aseprite_tag *tags;
    const ink_aseprite_slice *slices;
} ink_atlas_info;

/* Loads the JSON, and the pictures that it names. */
INK_API ink_status ink_atlas_load(ink_atlas **atlas, const char *path,
                                  const ink_load_options *options);
INK_API void ink_atlas_destroy(ink_atlas *atlas);

INK_API const ink_atlas_info *ink_atlas_describe(const ink_atlas *atlas);

/* The frame that shows this long after the tag of that name starts, else the frame of that name,
 * else NULL. With `name` NULL, all the frames loop. */
INK_API const ink_atlas_frame *ink_atlas_frame_at(const ink_atlas *atlas, const char *name,
                                                  uint64_t time);

/* Draws that frame with its pivot at x, y, or its top left corner if it has none. The frame flips
 * about its pivot, and turns and zooms about it unless the paint has its own. An unknown name is an
 * error that names it. */
INK_API void ink_draw_atlas(ink_canvas *canvas, const ink_atlas *atlas, const char *name,
                            uint64_t time, int32_t x, int32_t y, const ink_paint *paint);

/* As for an Aseprite sprite. */
INK_API const ink_aseprite_tag *ink_atlas_find_tag(const ink_atlas *atlas, const char *name);
INK_API const ink_aseprite_slice *ink_atlas_find_slice(const ink_atlas *atlas, const char *name,
                                                       size_t frame);
INK_API ink_status ink_atlas_set_repeats(ink_atlas *atlas, const char *tag, size_t repeats);

/* Adds the colours of every frame. */
INK_API void ink_palette_builder_add_atlas(ink_palette_builder *builder, const ink_atlas *atlas);

INK_END_DECLS

#endif
