/* Packing pictures and saving the parts, for `pack` and `convert`. */
#include "files.h"
#include "machines.h"

#include <stdlib.h>
#include <string.h>

static const cli_option options[] = {
    {"tiles", "OUT", "Write the tiles. Any part named .c, .h, .s, .asm or .inc is source."},
    {"pal", "OUT", "Write the palette: whole sub-palettes, up to the last in use."},
    {"map", "OUT",
     "Write the map, row by row. Without one, every tile is written in order. With several "
     "pictures, % stands for the name of each."},
    {"attrs", "OUT", "Write the map's attributes, on the NES and the Game Boy Color."},
    {"blocks", NULL,
     "Write the map in the console's screen blocks. Default for the NES without --attrs, whose "
     "nametables then hold their attributes."},
    {"metatiles", "OUT",
     "Write each different metatile's cells here, and their numbers as the map."},
    {"metatile-size", "WxH", "In tiles. Default: 2x2."},
    {"priority", "FILE",
     "Cells have priority where this picture is opaque or, if all is, not black."},
    {"priority-layer", "NAME",
     "Or where this layer of a Tiled map or an Aseprite file has pixels."},
    {"rle", NULL, "Run-length code the map, as neslib's vram_unrle reads it."},
    {"dialect", "auto|binary|c|ca65|rgbds|wla|gnu|z80",
     "What to write. Default: by each extension, with the console's usual assembler."},
    {"name", "NAME", "Name the data NAME_tiles, NAME_map and so on. Default: after each file."},
    {0}};
const cli_group cli_part_options = {"Parts", options};

static const struct {
    const char *option;
    ink_part part;
} parts[] = {{"tiles", INK_PART_TILES},
             {"pal", INK_PART_PALETTE},
             {"map", INK_PART_MAP},
             {"attrs", INK_PART_ATTRIBUTES},
             {"metatiles", INK_PART_METATILES},
             {"metasprites", INK_PART_METASPRITES},
             {"frames", INK_PART_FRAMES}};

typedef struct job {
    cli_args *args;
    cli_packing packing;
    const char *const *inputs;
    size_t count;
    ink_surface **masks;
    ink_graphics **graphics;
} job;

bool cli_data_options(cli_args *args, ink_data_options *data)
{
    int32_t dialect = INK_DIALECT_AUTO;
    bool ok = cli_choice(args, "dialect", "auto|binary|c|ca65|rgbds|wla|gnu|z80", &dialect);
    *data = *INK_DATA(.name = cli_text(args, "name"), .dialect = (ink_dialect)dialect,
                      .run_length = cli_has(args, "rle"));
    return ok;
}

typedef struct short_text {
    char text[4096];
} short_text;

/* `pattern`, with the input's name in place of its last %. */
static bool expand(short_text *result, const char *pattern, const char *input)
{
    const char *mark = strrchr(pattern, '%');
    const char *name = cli_file_name(input);
    const char *dot = strrchr(name, '.');
    int length = !mark ? 0 : dot && dot != name ? (int)(dot - name) : (int)strlen(name);
    int before = mark ? (int)(mark - pattern) : (int)strlen(pattern);
    return (size_t)snprintf(result->text, sizeof result->text, "%.*s%.*s%s", before, pattern,
                            length, name, mark ? mark + 1 : "") < sizeof result->text ||
           cli_fail("%s: the name is too long", pattern);
}

static bool render_layer(const char *path, const char *name, int32_t frame, ink_surface **mask)
{
    ink_error error = {.message = ""};
    ink_aseprite *sprite = NULL;
    ink_tiled *map = NULL;
    const ink_load_options *loading = INK_LOAD(.error = &error);
    if (ink_aseprite_load(&sprite, path, loading) && ink_tiled_load(&map, path, loading)) {
        return cli_fail("%s: --priority-layer needs a Tiled map or an Aseprite file", path);
    }
    const ink_aseprite_layer *cels = sprite ? ink_aseprite_find_layer(sprite, name) : NULL;
    const ink_tiled_layer *tiles = map ? ink_tiled_find_layer(map, name) : NULL;
    bool ok = (cels || tiles ||
               cli_fail("%s: there is no layer \"%s\": `inkblit info` lists them", path, name)) &&
              cli_ok(cels ? ink_aseprite_render(mask, sprite,
                                                INK_ASEPRITE_VIEW(.frame = (size_t)frame,
                                                                  .layer = cels, .error = &error))
                          : ink_tiled_render(mask, map,
                                             INK_TILED_VIEW(.layer = tiles, .error = &error,
                                                            .no_parallax = true)),
                     &error);
    ink_aseprite_destroy(sprite);
    ink_tiled_destroy(map);
    return ok;
}

static bool load_masks(job *work)
{
    const char *pattern = cli_text(work->args, "priority");
    const char *layer = cli_text(work->args, "priority-layer");
    int32_t frame = 0;
    bool ok = (!pattern || !layer || cli_fail("give --priority or --priority-layer, not both")) &&
              cli_number(work->args, "frame", 0, INK_MAX_FRAMES, &frame);
    for (size_t n = 0; ok && (pattern || layer) && n < work->count; n++) {
        short_text path;
        ink_error error;
        ok =
            layer
                ? render_layer(work->inputs[n], layer, frame, &work->masks[n])
                : expand(&path, pattern, work->inputs[n]) &&
                      cli_ok(ink_surface_load(&work->masks[n], path.text,
                                              INK_LOAD(.error = &error, .on_read = cli_note_input)),
                             &error);
        work->packing.options.priority = (const ink_surface *const *)work->masks;
    }
    return ok;
}

static bool read_map_options(job *work)
{
    ink_pack_options *wanted = &work->packing.options;
    ink_graphics_options layout = {.machine = wanted->machine};
    if (!cli_map_layout(work->args, &layout)) {
        return false;
    }
    wanted->screen_blocks = layout.screen_blocks;
    wanted->metatile_columns = layout.metatile_columns;
    wanted->metatile_rows = layout.metatile_rows;
    return load_masks(work);
}

static void pass_warning(void *user, const char *message)
{
    const job *work = user;
    const char *hint = strstr(message, "master palette") ? ": name it with --master"
                       : strstr(message, "key colour")   ? ": see --key"
                                                         : "";
    cli_warn("%s: %s%s", work->inputs[0], message, hint);
}

static bool is_for_each_picture(const job *work, ink_part part)
{
    return part == INK_PART_MAP ||
           (part == INK_PART_ATTRIBUTES && !work->packing.options.metatile_columns);
}

static bool save_part(job *work, const char *option, ink_part part, ink_data_options data)
{
    const char *pattern = cli_text(work->args, option);
    bool each = is_for_each_picture(work, part);
    if (!ink_graphics_bytes(work->graphics[0], part, NULL)) {
        return cli_fail("--%s: %s", option,
                        part == INK_PART_TILES        ? "there are none: every frame is transparent"
                        : part == INK_PART_FRAMES     ? "that needs --metasprites"
                        : !cli_has(work->args, "map") ? "that needs --map"
                                                      : "this map keeps no attributes apart");
    }
    if (each && work->count > 1 && !strchr(pattern, '%')) {
        return cli_fail("--%s %s: each picture needs its own: write %% for its name", option,
                        pattern);
    }
    short_text name;
    if (data.name) {
        snprintf(name.text, sizeof name.text, "%s_%s", data.name, option);
        data.name = each && work->count > 1 ? NULL : name.text;
    }
    data.run_length = data.run_length && part == INK_PART_MAP;
    bool ok = true;
    for (size_t n = 0; ok && n < (each ? work->count : 1); n++) {
        short_text path;
        ok = expand(&path, pattern, work->inputs[n]) &&
             cli_saved(ink_graphics_save(work->graphics[n], part, path.text, &data,
                                         cli_saving(INK_FILE_UNKNOWN)));
    }
    return ok;
}

static void warn_of_lost_attributes(job *work)
{
    size_t length;
    const uint8_t *bytes = ink_graphics_bytes(work->graphics[0], INK_PART_ATTRIBUTES, &length);
    while (length && !bytes[length - 1]) {
        length--;
    }
    if (length && !cli_has(work->args, "attrs")) {
        cli_warn("%s: the map needs its attributes too: write them with --attrs", work->inputs[0]);
    }
}

static bool pack_and_save(job *work, const ink_surface *const *pictures)
{
    ink_pack_options *wanted = &work->packing.options;
    ink_data_options data;
    wanted->warn = pass_warning;
    wanted->user = work;
    if (!cli_data_options(work->args, &data) ||
        (wanted->kind == INK_PACK_MAP && !read_map_options(work))) {
        return false;
    }
    ink_status status = ink_pack(work->graphics, pictures, work->count, wanted);
    if (status == INK_ERROR_DATA && cli_loosen_packing(&work->packing)) {
        status = ink_pack(work->graphics, pictures, work->count, wanted);
    }
    if (status) {
        return cli_fail("%s%s: %s", work->inputs[0],
                        work->inputs[0] == work->inputs[work->count - 1] ? "" : " and the rest",
                        work->packing.error.message);
    }
    warn_of_lost_attributes(work);
    bool ok = true;
    for (size_t n = 0; ok && n < CLI_COUNT(parts); n++) {
        ok = !cli_has(work->args, parts[n].option) ||
             save_part(work, parts[n].option, parts[n].part, data);
    }
    return ok;
}

bool cli_wants_parts(cli_args *args)
{
    bool wanted = false;
    for (size_t n = 0; n < CLI_COUNT(parts); n++) {
        wanted = wanted || cli_has(args, parts[n].option);
    }
    return wanted;
}

bool cli_pack_parts(cli_args *args, ink_machine machine, const ink_surface *const *pictures,
                    const char *const *inputs, size_t count)
{
    bool map = cli_has(args, "map");
    bool sprites = cli_has(args, "metasprites");
    if (map && sprites) {
        return cli_fail("--map and --metasprites need a run each, since their tiles differ");
    }
    job work = {.args = args,
                .inputs = inputs,
                .count = count,
                .masks = calloc(count, sizeof(ink_surface *)),
                .graphics = calloc(count, sizeof(ink_graphics *))};
    ink_pack_kind kind = map ? INK_PACK_MAP : sprites ? INK_PACK_SPRITES : INK_PACK_SHEET;
    bool ok = (work.masks && work.graphics) || cli_fail("out of memory");
    ok = ok && cli_read_packing(args, machine, kind, &work.packing) &&
         pack_and_save(&work, pictures);
    for (size_t n = 0; work.masks && work.graphics && n < count; n++) {
        ink_surface_destroy(work.masks[n]);
        ink_graphics_destroy(work.graphics[n]);
    }
    cli_free_packing(&work.packing);
    free(work.masks);
    free(work.graphics);
    return ok;
}
