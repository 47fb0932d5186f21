/* Spectrum screens as files: .scr, .mlt, .ifl and .tap. They are described in docs/spectrum.md. */
#ifndef INKBLIT_IO_ZX_H
#define INKBLIT_IO_ZX_H

#include <inkblit/io/file.h>
#include <inkblit/zx.h>

INK_BEGIN_DECLS

/* Loads a screen, which the caller destroys. Bytes that give no sign of a format are a .scr. */
INK_API ink_status ink_zx_load(ink_zx_screen **screen, const char *path,
                               const ink_load_options *options);

/* Saves a screen by the rules of ink_zx_encode, so that loading and saving changes no byte. */
INK_API ink_status ink_zx_save(const ink_zx_screen *screen, const char *path,
                               const ink_save_options *options);

INK_END_DECLS

#endif
