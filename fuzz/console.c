/* Any bytes as a console's parts; and then their picture, which must pack to the same picture. */
#include "fuzz.h"

enum { SETTINGS = 12 };

/* Past its `known` entries, a picture has greys that stand in for sub-palettes that were not given.
 */
static void require_same_picture(const ink_surface *picture, int32_t known,
                                 const ink_graphics *graphics)
{
    ink_surface *shown;
    if (ink_graphics_render(&shown, graphics, NULL)) {
        abort();
    }
    for (int32_t y = 0; y < ink_surface_height(picture); y++) {
        for (int32_t x = 0; x < ink_surface_width(picture); x++) {
            ink_rgba wanted = ink_surface_color_at(picture, x, y);
            ink_rgba got = ink_surface_color_at(shown, x, y);
            if (ink_surface_row(picture, y)[x] < known && wanted.a &&
                memcmp(&wanted, &got, 3) != 0) {
                abort();
            }
        }
    }
    ink_surface_destroy(shown);
}

static void pack_again(const ink_surface *picture, const ink_graphics *source,
                       const uint8_t *settings)
{
    ink_error error = {0};
    ink_pack_kind kind = (ink_pack_kind)(settings[8] % 3);
    bool is_map = kind == INK_PACK_MAP;
    const ink_pack_options *options =
        INK_PACK(.machine =
                     (ink_machine)(settings[9] & 1 ? settings[0] % 14 : settings[9] / 2 % 14),
                 .kind = kind, .base = settings[10] & 1 ? source : NULL,
                 .palette = settings[10] & 2 ? ink_surface_palette(picture) : NULL,
                 .backdrop = settings[10] & 4 ? INK_RGB(0) : INK_UNSET,
                 .key = settings[10] & 8 ? INK_INDEX(1) : INK_UNSET,
                 .screen_blocks = is_map && settings[10] & 16,
                 .metatile_columns = is_map ? settings[11] % 3 : 0,
                 .sprite_width = is_map ? 0 : settings[11] % 4 * 8,
                 .sprite_height = is_map ? 0 : settings[11] / 4 % 4 * 8,
                 .max_subpalettes = settings[10] >> 6, .error = &error);
    ink_graphics *graphics;
    if (fuzz_loaded(ink_pack(&graphics, &picture, 1, options), &error) && is_map &&
        settings[9] & 1 && !options->key && !options->backdrop &&
        ink_graphics_describe(source)->subpalette_count >= 4 && ink_graphics_color(source, 0).a &&
        !options->palette && options->machine != INK_MACHINE_NES) {
        require_same_picture(picture,
                             ink_graphics_describe(source)->subpalette_count *
                                 ink_machine_describe(options->machine)->colors,
                             graphics);
    }
    ink_graphics_destroy(graphics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    if (length < SETTINGS + 256) {
        return 0;
    }
    /* The parts overlap, so that a short input fills them all. */
    const uint8_t *bytes = data + SETTINGS;
    ink_error error = {0};
    ink_graphics *graphics;
    const ink_graphics_options *options =
        INK_GRAPHICS(.machine = (ink_machine)(data[0] % 14), .tiles = bytes,
                     .tiles_length = (length - SETTINGS) % 1024 / 128 * 128, .map = bytes,
                     .map_length = data[1] % 32, .attributes = bytes,
                     .attributes_length = data[2] & 1 ? data[1] % 32 : 0, .palette = bytes,
                     .palette_length = data[3], .metatiles = bytes,
                     .metatiles_length = data[4] & 1 ? data[5] : 0,
                     .metatile_columns = data[4] & 1 ? data[4] / 2 % 3 : 0,
                     .columns = data[6] % 4 + 1, .first_tile = data[7] % 4,
                     .first_subpalette = data[7] >> 7, .sprites = data[2] & 2, .error = &error);
    ink_surface *picture = NULL;
    if (fuzz_loaded(ink_graphics_create(&graphics, options), &error) &&
        !ink_graphics_render(&picture, graphics, NULL) && ink_graphics_tilemap(graphics)) {
        pack_again(picture, graphics, data);
    }
    ink_surface_destroy(picture);
    ink_graphics_destroy(graphics);
    return 0;
}
