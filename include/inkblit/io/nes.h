/* NES tiles, screens and palettes as files. They are described in docs/nes.md. */
#ifndef INKBLIT_IO_NES_H
#define INKBLIT_IO_NES_H

#include <inkblit/io/file.h>
#include <inkblit/nes.h>

INK_BEGIN_DECLS

/* The most CHR that a .nss may unpack to, and the longest side of its map in tiles. */
#define INK_MAX_NSS_CHR_BYTES 4194304
#define INK_MAX_NSS_SIDE 4096

/* Loads a .nss session; a .nam with the .chr, .pal and .atr of the same name; or only the tiles of
 * a .chr or an iNES cartridge. A .nam's missing .pal or .atr is a warning, and its missing .chr an
 * error. The caller destroys the screen. */
INK_API ink_status ink_nes_load(ink_nes_screen **screen, const char *path,
                                const ink_load_options *options);

/* Saves a .nam with the .chr and .pal of the same name, all or none; or only the tiles, as a .chr
 * or inside the cartridge that they came from. */
INK_API ink_status ink_nes_save(const ink_nes_screen *screen, const char *path,
                                const ink_save_options *options);

/* Replaces one part of a screen from a file of that part's bytes. Given a .nss or a .nam, takes the
 * part from it or from the file beside it. On failure the screen stays as it was. */
INK_API ink_status ink_nes_load_part(ink_nes_screen *screen, ink_nes_part part, const char *path,
                                     const ink_load_options *options);

/* Saves one part's bytes as they are, or as an array where the format is INK_FILE_C. CHR saved as a
 * .nes goes back inside the cartridge that it came from, and a .nam of 960 bytes is
 * INK_NES_PART_NAMES. The extension of another part or format is refused. To replace several
 * files together, give a transaction. */
INK_API ink_status ink_nes_save_part(const ink_nes_screen *screen, ink_nes_part part,
                                     const char *path, const ink_save_options *options);

INK_END_DECLS

#endif
