/* A console's raw tiles, map and palette as input, and the options that name a machine. */
#include "files.h"
#include "machines.h"

static const cli_option options[] = {
    {"for", "CONSOLE", "IN is raw tiles for " CLI_CONSOLES "."},
    {"map", "FILE", "Their map. Default: the tiles as a sheet."},
    {"attrs", "FILE", "The map's attributes, on the NES and the Game Boy Color."},
    {"pal", "FILE", "The palette, in the console's own bytes. Default: greys."},
    {"columns", "N", "The width in tiles. Default: the screen's, or 16 for a sheet."},
    {"rows", "N", "The height in tiles, where blocks or metatiles pad it. Default: all."},
    {"first-tile", "N", "The number by which the map knows the first tile. Default: 0."},
    {"first-subpalette", "N", "The same for the first sub-palette."},
    {"blocks", NULL, "The map is in screen blocks. Default for the NES without --attrs."},
    {"metatiles", "FILE", "The cells of the metatiles that the map numbers."},
    {"metatile-size", "WxH", "In tiles. Default: 2x2."},
    {"sprites", NULL, "The tiles and palette are for sprites, with value 0 transparent."},
    {0}};
const cli_group cli_console_options = {"Console tiles", options};

bool cli_machine(cli_args *args, ink_machine *machine)
{
    const char *name = cli_text(args, "for");
    *machine = ink_machine_named(name);
    cli_claim(args, "for");
    return !name || *machine || cli_fail("--for %s: expected zx, " CLI_CONSOLES, name);
}

bool cli_machine_master(cli_args *args, ink_machine machine, ink_palette **palette)
{
    size_t count = (size_t)ink_machine_describe(machine)->master_colors;
    *palette = NULL;
    return machine == INK_MACHINE_NES ? cli_nes_master(args, palette)
                                      : !count || cli_master_palette(args, count, palette);
}

bool cli_is_console_input(cli_args *args, ink_file_format format)
{
    ink_machine machine = ink_machine_named(cli_text(args, "for"));
    bool whole = machine == INK_MACHINE_NES &&
                 (format == INK_FILE_NAM || format == INK_FILE_NSS || format == INK_FILE_NES);
    return cli_has(args, "for") && machine != INK_MACHINE_ZX && !whole;
}

bool cli_map_layout(cli_args *args, ink_graphics_options *layout)
{
    bool metatiles = cli_has(args, "metatiles");
    ink_point size = {2, 2};
    if (metatiles && !cli_pair(args, "metatile-size", 'x', 1, 32, &size)) {
        return false;
    }
    layout->metatile_columns = metatiles ? size.x : 0;
    layout->metatile_rows = metatiles ? size.y : 0;
    /* A NES map with nowhere else for its attributes is nametables, which hold their own. */
    layout->screen_blocks =
        cli_has(args, "blocks") || (layout->machine == INK_MACHINE_NES && cli_has(args, "map") &&
                                    !cli_has(args, "attrs") && !metatiles);
    return cli_number(args, "first-tile", 0, INK_MAX_TILES, &layout->first_tile) &&
           cli_number(args, "first-subpalette", 0, 15, &layout->first_subpalette);
}

bool cli_raw_file(cli_args *args, const char *name, ink_file **file)
{
    const char *path = cli_text(args, name);
    ink_error error;
    *file = NULL;
    return !path || (cli_ok(ink_file_load(file, path, INK_LOAD(.error = &error)), &error) &&
                     (ink_file_length(*file) || cli_fail("%s: the file is empty", path)));
}

/* Raw bytes can look like anything, so only formats with a sure signature are turned away. */
static bool is_raw(const cli_source *source)
{
    ink_file_format format = source->format;
    if (format == INK_FILE_PNG || format == INK_FILE_GIF || format == INK_FILE_TMX) {
        return cli_fail("%s: this is a picture, not raw tiles: inkblit pack makes those",
                        source->path);
    }
    return source->load.length || cli_fail("%s: the file is empty", source->path);
}

static bool create_graphics(cli_source *source, cli_args *args, ink_graphics_options *wanted)
{
    const struct {
        const char *option;
        const uint8_t **bytes;
        size_t *length;
    } parts[] = {{"map", &wanted->map, &wanted->map_length},
                 {"attrs", &wanted->attributes, &wanted->attributes_length},
                 {"pal", &wanted->palette, &wanted->palette_length},
                 {"metatiles", &wanted->metatiles, &wanted->metatiles_length}};
    ink_file *files[CLI_COUNT(parts)] = {NULL};
    bool ok = true;
    for (size_t n = 0; ok && n < CLI_COUNT(parts); n++) {
        ok = cli_raw_file(args, parts[n].option, &files[n]);
        *parts[n].bytes = ink_file_data(files[n]);
        *parts[n].length = ink_file_length(files[n]);
    }
    bool names_only = wanted->map_length % INK_NES_NAMETABLE_BYTES && !cli_has(args, "blocks");
    wanted->screen_blocks = wanted->screen_blocks && !names_only;
    ink_graphics *graphics = NULL;
    ok = ok && (!ink_graphics_create(&graphics, wanted) ||
                cli_fail("%s: %s", source->path, source->error.message));
    source->state = graphics;
    for (size_t n = 0; n < CLI_COUNT(parts); n++) {
        ink_file_destroy(files[n]);
    }
    return ok;
}

static void warn_of_missing_parts(const cli_source *source)
{
    const ink_graphics_info *info = ink_graphics_describe(source->state);
    int tiles = 0;
    int colors = 0;
    for (int32_t at = 0; info->has_map && at < info->columns * info->rows; at++) {
        ink_graphics_cell cell =
            ink_graphics_cell_at(source->state, at % info->columns, at / info->columns);
        tiles += cell.tile < 0 || cell.tile >= info->tile_count;
        colors += info->subpalette_count &&
                  (cell.subpalette < 0 || cell.subpalette >= info->subpalette_count);
    }
    if (tiles) {
        cli_warn("%s: %d of the map's cells name no tile here, and are blank: see --first-tile",
                 source->path, tiles);
    }
    if (colors) {
        cli_warn("%s: %d of the map's cells name no sub-palette here, and are grey: see "
                 "--first-subpalette",
                 source->path, colors);
    }
}

static bool open_source(cli_source *source, cli_args *args)
{
    ink_graphics_options wanted =
        *INK_GRAPHICS(.tiles = source->load.data, .tiles_length = source->load.length,
                      .error = &source->error, .sprites = cli_has(args, "sprites"));
    ink_palette *master = NULL;
    bool ok =
        cli_machine(args, &wanted.machine) && is_raw(source) && cli_map_layout(args, &wanted) &&
        cli_number(args, "columns", 1, INK_MAX_SIDE / 8, &wanted.columns) &&
        (!cli_has(args, "map") || cli_number(args, "rows", 1, INK_MAX_SIDE / 8, &wanted.rows)) &&
        cli_machine_master(args, wanted.machine, &master);
    wanted.master = master;
    ok = ok && create_graphics(source, args, &wanted);
    ink_palette_destroy(master);
    if (ok) {
        warn_of_missing_parts(source);
    }
    return ok;
}

static bool make_frame(cli_source *source, int32_t frame, ink_surface **picture,
                       uint32_t *milliseconds)
{
    (void)frame, (void)milliseconds;
    return cli_ok(ink_graphics_render(picture, source->state, &source->error), &source->error);
}

static void close_source(cli_source *source)
{
    ink_graphics_destroy(source->state);
}

const cli_reader cli_console_reader = {
    .open = open_source, .frame = make_frame, .close = close_source};
