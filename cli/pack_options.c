/* The options that say how to pack, which `pack` and `check` share. */
#include "files.h"
#include "machines.h"

static const cli_option packing_options[] = {
    {"palette", "FILE", "Use these sub-palettes and no others: any palette or indexed picture."},
    {"native-palette", "FILE", "The same in the console's own bytes, as --pal writes them."},
    {"backdrop", "C",
     "The colour of value 0: RGB, or a NES colour number or a Game Boy shade. Default: an indexed "
     "picture's first, or the commonest."},
    {"key", "C", "This RGB colour or index is transparent."},
    {"master", "FILE", "The RGB of the Spectrum's 16 colours, the NES's 64 or the Game Boy's 4."},
    {"tileset", "FILE",
     "Start with these tiles, in their order, and use them wherever they fit: a picture, or raw "
     "tiles."},
    {"first-tile", "N", "The number of the first tile. Default: 0."},
    {"max-tiles", "N", "How many tiles there may be. Default: what the console has room for."},
    {"first-subpalette", "N", "The number of the first sub-palette. Default: 0."},
    {"max-subpalettes", "N", "How many there may be. Default: all from there on."},
    {"flips", "on|off", "Show a tile's mirror images by flipping it. Default: on."},
    {0}};
const cli_group cli_packing_options = {"Colours and tiles", packing_options};

static const cli_option sprite_options[] = {
    {"sprite-size", "WxH", "Of one hardware sprite, such as 8x16. Default: the smallest."},
    {"frame-size", "WxH", "Cut IN into frames of this size. Default: each picture is one."},
    {"pivot", "X,Y", "The point of a frame that its sprites are placed from. Default: 0,0."},
    {0}};
const cli_group cli_sprite_options = {"Sprites", sprite_options};

static bool read_sprites(cli_args *args, ink_pack_options *options)
{
    ink_point sprite = {0, 0};
    ink_point frame = {0, 0};
    bool ok = cli_pair(args, "sprite-size", 'x', 8, 64, &sprite) &&
              cli_pair(args, "frame-size", 'x', 1, INK_MAX_SIDE, &frame) &&
              (options->kind != INK_PACK_SPRITES ||
               cli_pair(args, "pivot", ',', -INK_MAX_SIDE, INK_MAX_SIDE, &options->pivot));
    options->sprite_width = sprite.x;
    options->sprite_height = sprite.y;
    options->frame_width = frame.x;
    options->frame_height = frame.y;
    return ok;
}

static bool is_for_sprites(const ink_pack_options *options)
{
    return options->kind == INK_PACK_SPRITES || options->sprite_width;
}

/* Makes the base from raw tiles and a raw palette, of which either may be NULL. */
static bool create_base(cli_packing *packing, const ink_file *tiles, const ink_file *palette,
                        const char *path)
{
    ink_pack_options *options = &packing->options;
    if (ink_graphics_create(
            &packing->base,
            INK_GRAPHICS(.tiles = ink_file_data(tiles), .tiles_length = ink_file_length(tiles),
                         .palette = ink_file_data(palette),
                         .palette_length = ink_file_length(palette), .master = options->master,
                         .error = &packing->error, .machine = options->machine,
                         .sprites = is_for_sprites(options)))) {
        return cli_fail("%s: %s", path, packing->error.message);
    }
    options->base = packing->base;
    int32_t given = ink_graphics_describe(packing->base)->subpalette_count;
    /* A palette that fills the console is cut short there, and so needs no limit of its own. */
    if (given && !options->max_subpalettes &&
        given < ink_machine_describe(options->machine)->subpalettes - options->first_subpalette) {
        options->max_subpalettes = given;
    }
    return true;
}

/* Packs a picture of tiles as a sheet, on top of any base, and makes that the base. */
static bool pack_tileset(cli_packing *packing, const char *path)
{
    ink_pack_options sheet = packing->options;
    sheet.kind = INK_PACK_SHEET;
    sheet.frame_width = sheet.frame_height = sheet.max_tiles = 0;
    if (is_for_sprites(&packing->options) && !sheet.sprite_width) {
        sheet.sprite_width = sheet.machine == INK_MACHINE_PCE ? 16 : 8;
    }
    ink_surface *picture;
    ink_graphics *base = NULL;
    bool ok = cli_ok(ink_surface_load(&picture, path,
                                      INK_LOAD(.warn = cli_pass_warning, .error = &packing->error,
                                               .on_read = cli_note_input)),
                     &packing->error) &&
              (!ink_pack(&base, (const ink_surface *[]){picture}, 1, &sheet) ||
               cli_fail("%s: %s", path, packing->error.message));
    ink_surface_destroy(picture);
    if (ok && !packing->base) {
        ink_graphics_options bare =
            *INK_GRAPHICS(.error = &packing->error, .machine = sheet.machine,
                          .sprites = is_for_sprites(&sheet));
        bare.tiles = ink_graphics_bytes(base, INK_PART_TILES, &bare.tiles_length);
        ok = cli_ok(ink_graphics_create(&packing->bare_base, &bare), &packing->error);
    }
    ink_graphics_destroy(packing->base);
    packing->options.base = packing->base = base;
    return ok;
}

/* A picture is known by its name as well, since raw tiles can start with any bytes. */
static bool is_picture(const char *path, const ink_file *file)
{
    ink_file_kind kind = ink_file_format_kind(ink_file_detected_format(file));
    return kind == ink_file_format_kind(ink_file_format_named(path)) &&
           (kind == INK_FILE_KIND_PICTURE || kind == INK_FILE_KIND_ASEPRITE ||
            kind == INK_FILE_KIND_TILED);
}

static bool read_base(cli_args *args, cli_packing *packing)
{
    const char *path = cli_text(args, "tileset");
    ink_file *tiles = NULL;
    ink_file *palette = NULL;
    bool ok =
        cli_raw_file(args, "tileset", &tiles) && cli_raw_file(args, "native-palette", &palette);
    bool drawn = ok && tiles && is_picture(path, tiles);
    if (ok && (palette || (tiles && !drawn))) {
        ok = create_base(packing, drawn ? NULL : tiles, palette,
                         tiles && !drawn ? path : cli_text(args, "native-palette"));
    }
    ok = ok && (!drawn || pack_tileset(packing, path));
    ink_file_destroy(tiles);
    ink_file_destroy(palette);
    return ok;
}

bool cli_read_packing(cli_args *args, ink_machine machine, ink_pack_kind kind, cli_packing *packing)
{
    ink_pack_options *options = &packing->options;
    *packing = (cli_packing){
        .options = *INK_PACK(.machine = machine, .kind = kind, .error = &packing->error)};
    const char *palette = cli_text(args, "palette");
    if (palette && cli_has(args, "native-palette")) {
        return cli_fail("give --palette or --native-palette, not both");
    }
    bool ok = cli_color(args, "backdrop", &options->backdrop) &&
              cli_color(args, "key", &options->key) &&
              cli_number(args, "first-tile", 0, INK_MAX_TILES, &options->first_tile) &&
              cli_number(args, "max-tiles", 1, INK_MAX_TILES, &options->max_tiles) &&
              cli_number(args, "first-subpalette", 0, 15, &options->first_subpalette) &&
              cli_number(args, "max-subpalettes", 1, 16, &options->max_subpalettes) &&
              cli_choice(args, "flips", "on|off", &options->no_flips) &&
              (kind == INK_PACK_MAP || read_sprites(args, options)) &&
              cli_machine_master(args, machine, &packing->master) &&
              (!palette || cli_load_palette(palette, INK_FILE_UNKNOWN, &packing->palette));
    options->master = packing->master;
    options->palette = packing->palette;
    return ok && read_base(args, packing);
}

bool cli_loosen_packing(cli_packing *packing)
{
    if (packing->bare_base) {
        packing->options.base = packing->bare_base;
    }
    return packing->bare_base != NULL;
}

void cli_free_packing(cli_packing *packing)
{
    ink_palette_destroy(packing->palette);
    ink_palette_destroy(packing->master);
    ink_graphics_destroy(packing->base);
    ink_graphics_destroy(packing->bare_base);
}
