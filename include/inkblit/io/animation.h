/* Animations: whole frames of one size, each shown for a time. */
#ifndef INKBLIT_IO_ANIMATION_H
#define INKBLIT_IO_ANIMATION_H

#include <inkblit/io/file.h>
#include <inkblit/present.h>

INK_BEGIN_DECLS

/* The longest animation: this many frames, and this many pixels in all of them. */
#define INK_MAX_FRAMES 65535
#define INK_MAX_ANIMATION_PIXELS 1073741824

typedef struct ink_animation ink_animation;

typedef struct ink_animation_options {
    size_t size;
    size_t plays; /* how many times it runs, up to 65536. Default: for ever */
    const ink_allocator *allocator;
    ink_error *error;
} ink_animation_options;
#define INK_ANIMATION(...) INK_OPTIONS(ink_animation_options, __VA_ARGS__)

/* Makes an animation with no frames. */
INK_API ink_status ink_animation_create(ink_animation **animation,
                                        const ink_animation_options *options);

/* Loads every frame of a GIF, an Aseprite file or a flashing Spectrum screen. Any other picture
 * gives one frame. The frames of a GIF may have INK_MAX_PIXELS in all. */
INK_API ink_status ink_animation_load(ink_animation **animation, const char *path,
                                      const ink_load_options *options);
INK_API void ink_animation_destroy(ink_animation *animation);

typedef struct ink_animation_length {
    uint32_t frames, plays; /* 0 plays is for ever */
    uint64_t milliseconds;  /* of one play */
} ink_animation_length;

/* Says how long a file's animation is. A GIF is not decoded, so it may be too large to load whole;
 * ink_surface_load can still give any one frame. */
INK_API ink_status ink_animation_measure(ink_animation_length *length, const char *path,
                                         const ink_load_options *options);

/* Saves a GIF. Each frame keeps its own colours, exactly while it brings no more than 256.
 * Above 50 frames a second some are dropped, with a warning, and the total time is kept. */
INK_API ink_status ink_animation_save(const ink_animation *animation, const char *path,
                                      const ink_save_options *options);

/* Appends a copy of `frame` and of its palette as it is now. `error` may be NULL. */
INK_API ink_status ink_animation_add(ink_animation *animation, const ink_surface *frame,
                                     uint32_t milliseconds, ink_error *error);

/* Appends what ink_present shows, with the view's clash, cycling, per-line palettes, fade and
 * scale. The view's x and y give a border on all four sides. `view` and `error` may be NULL.
 *
 * The first frame fixes the size, so a window may be resized meanwhile. A view that would give
 * another size is placed as the first was. A canvas of another size is centred at the largest whole
 * scale that fits, and is cropped if none does. */
INK_API ink_status ink_animation_record(ink_animation *animation, ink_canvas *canvas,
                                        const ink_view *view, uint32_t milliseconds,
                                        ink_error *error);

INK_API size_t ink_animation_count(const ink_animation *animation);

/* How many times it runs; 0 is for ever. */
INK_API size_t ink_animation_plays(const ink_animation *animation);

/* A frame, owned by the animation, and how long it shows. Past the end they are NULL and 0. */
INK_API const ink_surface *ink_animation_frame(const ink_animation *animation, size_t index);
INK_API uint32_t ink_animation_duration(const ink_animation *animation, size_t index);

/* The frame that shows this long after the start: the last, once every play is over. */
INK_API const ink_surface *ink_animation_frame_at(const ink_animation *animation,
                                                  uint64_t milliseconds);

INK_END_DECLS

#endif
