/* Building a screen's palette from the pictures that will be drawn on it.
 *
 *     ink_palette_builder_create(&builder, NULL);
 *     ink_palette_builder_add(builder, tiles);
 *     ink_palette_builder_add(builder, hero);
 *     ink_palette_build(&screen, builder, &error);
 *
 * Fonts, sprites, atlases and maps have an ink_palette_builder_add_ call in their own headers. */
#ifndef INKBLIT_PALETTE_BUILDER_H
#define INKBLIT_PALETTE_BUILDER_H

#include <inkblit/surface.h>

INK_BEGIN_DECLS

typedef struct ink_palette_builder ink_palette_builder;

typedef struct ink_palette_builder_options {
    size_t size;
    const ink_palette *locked; /* the palette starts as a copy of this one, as it is now, with its
                                  reservations and cycles */
    size_t colors;             /* the most entries, locked ones included: 1 to 256, the default */
    /* Hears, while building, if the colours do not all fit. The message lasts for the call. */
    void (*warn)(void *user, const char *message);
    void *user;
    const ink_allocator *allocator;
    ink_error *error;
} ink_palette_builder_options;
#define INK_PALETTE_BUILDER(...) INK_OPTIONS(ink_palette_builder_options, __VA_ARGS__)

INK_API ink_status ink_palette_builder_create(ink_palette_builder **builder,
                                              const ink_palette_builder_options *options);
INK_API void ink_palette_builder_destroy(ink_palette_builder *builder);

/* Adds the colours that a picture in any format shows, and those of its palette's cycles. The
 * picture is not kept. A failure to add is kept, and ink_palette_build returns it. */
INK_API void ink_palette_builder_add(ink_palette_builder *builder, const ink_surface *picture);

/* Adds an RGB colour, such as that of a text or of the sky. */
INK_API void ink_palette_builder_add_color(ink_palette_builder *builder, ink_color color);

/* Makes the caller a palette of opaque colours. Pictures get their exact colours while those fit,
 * starting from the picture with the fewest, and the others share what is left. If all fit, the
 * unused entries of their palettes follow, for banks and swaps. `error` may be NULL. */
INK_API ink_status ink_palette_build(ink_palette **palette, const ink_palette_builder *builder,
                                     ink_error *error);

INK_END_DECLS

#endif
