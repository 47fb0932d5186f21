/* Loading and saving pictures and palettes. The formats are described in docs/formats.md. */
#ifndef INKBLIT_IO_PICTURE_H
#define INKBLIT_IO_PICTURE_H

#include <inkblit/io/file.h>
#include <inkblit/surface.h>

INK_BEGIN_DECLS

/* Loads the picture that a file shows, whatever its format; a palette file gives a swatch.
 *
 * An indexed file gives INK_FORMAT_INDEX8 with the file's own indices and palette. A grey one gives
 * INK_FORMAT_GREY_ALPHA, and any other INK_FORMAT_RGBA32. */
INK_API ink_status ink_surface_load(ink_surface **surface, const char *path,
                                    const ink_load_options *options);

/* Saves PNG, GIF or BMP. An indexed surface keeps its indices and its palette. */
INK_API ink_status ink_surface_save(const ink_surface *surface, const char *path,
                                    const ink_save_options *options);

/* Loads a palette file, or the whole palette of an indexed picture. A true-colour picture gives
 * its colours in reading order, if it has no more than 256. */
INK_API ink_status ink_palette_load(ink_palette **palette, const char *path,
                                    const ink_load_options *options);

/* Saves any palette format, C source, or a picture of swatches. */
INK_API ink_status ink_palette_save(const ink_palette *palette, const char *path,
                                    const ink_save_options *options);

/* Makes the caller a copy of a built-in palette, such as "zx", "gameboy" or "vga", in any letter
 * case. Only the options' `allocator` and `error` are used. */
INK_API ink_status ink_palette_builtin(ink_palette **palette, const char *name,
                                       const ink_load_options *options);

/* The name of each built-in palette, from 0, and NULL after the last. The string is static. */
INK_API const char *ink_palette_builtin_name(size_t index);

INK_END_DECLS

#endif
