/* The table of file formats. A new format is a value of ink_file_format and a row here. */
#include "io/format.h"

/* A bitmap alone, or with attributes for 8x8, 8x2 or 8x1 cells and perhaps 64 bytes of ULAplus, or
 * a screen after a +3DOS header. */
static bool fits_screen(size_t length)
{
    size_t bare = length % 256 == 64 ? length - 64 : length;
    return length == 6144 || length == 7040 || bare == 6912 || bare == 9216 || bare == 12288;
}

static bool fits_tiles(size_t length)
{
    return length % 16 == 0;
}

static bool fits_triples(size_t length)
{
    return length == 192 || length == 768 || length == 772;
}

/* What the rows of one family share. */
#define PICTURE .kind = INK_FILE_KIND_PICTURE
#define PALETTE .kind = INK_FILE_KIND_PALETTE
#define TILED .kind = INK_FILE_KIND_TILED, .read_surface = inki_tiled_surface
#define NES .kind = INK_FILE_KIND_NES, .read_surface = inki_nes_surface
#define ZX                                                                                         \
    .kind = INK_FILE_KIND_ZX, .read_surface = inki_zx_surface,                                     \
    .read_animation = inki_zx_animation, .has_own_saver = true

/* clang-format off */
static const inki_codec codecs[] = {
    [INK_FILE_UNKNOWN] = {.title = "in no format that inkblit knows"},

    [INK_FILE_PNG] = {"png", "a PNG picture", PICTURE,
        .signatures = {{.bytes = "\x89PNG"}},
        .read_surface = inki_png_surface, .write_surface = inki_write_png},
    [INK_FILE_GIF] = {"gif", "a GIF picture", PICTURE,
        .signatures = {{.bytes = "GIF87a"}, {.bytes = "GIF89a"}},
        .read_surface = inki_gif_surface, .write_surface = inki_write_gif_still,
        .read_animation = inki_gif_animation, .write_frames = inki_write_gif,
        .measure = inki_gif_length},
    [INK_FILE_BMP] = {"bmp", "a BMP picture", {"dib"}, PICTURE,
        .read_surface = inki_bmp_surface, .write_surface = inki_write_bmp},
    [INK_FILE_PCX] = {"pcx", "a PCX picture", PICTURE, .read_surface = inki_pcx_surface},
    [INK_FILE_JPEG] = {"jpeg", "a JPEG picture", {"jpg", "jpe", "jfif"}, PICTURE,
        .signatures = {{"\xFF\xD8\xFF", "JFIF", .more_at = 6}, {"\xFF\xD8\xFF", "Exif", .more_at = 6}},
        .read_surface = inki_jpeg_surface},

    [INK_FILE_ASEPRITE] = {"aseprite", "an Aseprite sprite", {"ase"}, .kind = INK_FILE_KIND_ASEPRITE,
        .signatures = {{"\xE0\xA5", "\xFA\xF1", .at = 4, .more_at = 132}},
        .read_surface = inki_aseprite_surface, .read_animation = inki_aseprite_animation,
        .read_palette = inki_aseprite_palette},
    [INK_FILE_TMX] = {"tmx", "a Tiled map", TILED},
    [INK_FILE_TMJ] = {"tmj", "a Tiled map", {"json", "world"}, TILED},

    [INK_FILE_SCR] = {"scr", "a Spectrum screen", ZX, .fits = fits_screen},
    [INK_FILE_MLT] = {"mlt", "a Spectrum screen with 8x1 cells", ZX, .fits = fits_screen},
    [INK_FILE_IFL] = {"ifl", "a Spectrum screen with 8x2 cells", ZX, .fits = fits_screen},
    [INK_FILE_TAP] = {"tap", "a Spectrum tape", ZX},

    [INK_FILE_CHR] = {"chr", "a set of NES tiles", NES, .fits = fits_tiles, .has_own_saver = true},
    [INK_FILE_NAM] = {"nam", "a NES nametable", NES, .fits = fits_tiles, .has_own_saver = true},
    [INK_FILE_NES] = {"nes", "a NES cartridge", NES, .has_own_saver = true,
        .signatures = {{.bytes = "NES\x1A"}}},
    [INK_FILE_NSS] = {"nss", "a NES Screen Tool session", NES,
        .signatures = {{.heading = "NSTssTXT"}}},

    [INK_FILE_GPL] = {"gpl", "a GIMP palette", PALETTE,
        .signatures = {{.heading = "GIMP Palette"}},
        .read_colors = inki_read_gpl, .write_colors = inki_write_gpl},
    [INK_FILE_JASC] = {"jasc", "a JASC palette", {"pal", "psppalette"}, PALETTE,
        .signatures = {{.heading = "JASC-PAL"}},
        .read_colors = inki_read_pal, .write_colors = inki_write_jasc},
    [INK_FILE_RIFF] = {"riff", "a RIFF palette", PALETTE,
        .signatures = {{"RIFF", "PAL ", .more_at = 8}},
        .read_colors = inki_read_riff, .write_colors = inki_write_riff},
    [INK_FILE_RGB] = {"rgb", "a raw 8-bit palette", PALETTE, .fits = fits_triples,
        .read_colors = inki_read_rgb, .write_colors = inki_write_raw},
    [INK_FILE_VGA] = {"vga", "a raw 6-bit palette", PALETTE, .fits = fits_triples,
        .read_colors = inki_read_vga, .write_colors = inki_write_raw},
    [INK_FILE_NES_PAL] = {"nespal", "a list of NES colour numbers", PALETTE,
        .read_colors = inki_read_nes_numbers},
    [INK_FILE_ACT] = {"act", "an Adobe colour table", PALETTE, .fits = fits_triples,
        .read_colors = inki_read_act, .write_colors = inki_write_act},
    [INK_FILE_HEX] = {"hex", "a hex palette", PALETTE,
        .read_colors = inki_read_hex, .write_colors = inki_write_hex},
    [INK_FILE_PAINT_NET] = {"paintnet", "a Paint.NET palette", {"txt"}, PALETTE,
        .signatures = {{.heading = ";paint.net"}, {.heading = "; paint.net"}},
        .read_colors = inki_read_hex, .write_colors = inki_write_paint_net},

    [INK_FILE_C] = {"c", "C source", {"h"}, .write_colors = inki_write_c},
};
/* clang-format on */

const inki_codec *inki_codec_of(ink_file_format format)
{
    return &codecs[(size_t)format < INKI_COUNT(codecs) ? format : INK_FILE_UNKNOWN];
}
