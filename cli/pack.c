/* inkblit pack: turns legal pictures into a machine's bytes. */
#include "files.h"
#include "machines.h"
#include "pack_zx.h"

#include <stdlib.h>

/* Every picture of every input, with the file and the duration of each. */
typedef struct picture_list {
    ink_surface *pictures[INK_MAX_FRAMES];
    const char *inputs[INK_MAX_FRAMES];
    uint32_t milliseconds[INK_MAX_FRAMES];
    size_t count;
    int64_t pixels;
} picture_list;

static bool add_frame(picture_list *list, cli_source *source, int32_t frame)
{
    size_t at = list->count;
    if (at == INK_MAX_FRAMES || list->pixels > INK_MAX_PIXELS) {
        return cli_fail("%s: the limits are %d pictures, and 256 Mi pixels in all", source->path,
                        INK_MAX_FRAMES);
    }
    if (!cli_source_frame(source, frame, &list->pictures[at], &list->milliseconds[at])) {
        return false;
    }
    list->inputs[list->count++] = source->path;
    list->pixels +=
        (int64_t)ink_surface_width(list->pictures[at]) * ink_surface_height(list->pictures[at]);
    return true;
}

/* A map is one frame of its file. Sprites and sheets take them all. */
static bool add_input(picture_list *list, cli_args *args, const char *path)
{
    ink_file_format format = INK_FILE_UNKNOWN;
    int32_t frame = 0;
    bool one = cli_has(args, "frame") || cli_has(args, "map");
    cli_source source = {0};
    bool ok = cli_format(args, "from", &format) &&
              cli_number(args, "frame", 0, INK_MAX_FRAMES, &frame) &&
              (one ? cli_source_open_still(&source, args, path, format, frame)
                   : cli_source_open(&source, args, path, format));
    if (ok && one && source.frame_count > 1 && !cli_has(args, "frame")) {
        cli_warn("%s: only the first of its %d frames is packed: choose with --frame", path,
                 source.frame_count);
    }
    for (int32_t end = one ? frame + 1 : source.frame_count; ok && frame < end; frame++) {
        ok = add_frame(list, &source, frame);
    }
    cli_source_close(&source);
    return ok;
}

static bool save_durations(const picture_list *list, cli_args *args, ink_machine machine)
{
    const char *path = cli_text(args, "durations");
    if (!path) {
        return true;
    }
    if (cli_has(args, "frame-size")) {
        return cli_fail("--durations: frames that are cut from a sheet have none");
    }
    /* Each frame ends on the tick nearest its true end, so that rounding does not add up. */
    static uint8_t ticks[INK_MAX_FRAMES];
    int64_t elapsed = 0;
    int64_t counted = 0;
    for (size_t n = 0; n < list->count; n++) {
        elapsed += list->milliseconds[n];
        int64_t due = (elapsed * 60 + 500) / 1000 - counted;
        if (due > 255) {
            return cli_fail("%s: frame %zu lasts more than the 255 ticks that a byte holds", path,
                            n);
        }
        ticks[n] = (uint8_t)(due < 1 ? 1 : due);
        counted += ticks[n];
    }
    ink_data_options data;
    char name[256];
    bool ok = cli_data_options(args, &data);
    snprintf(name, sizeof name, "%s_durations", data.name ? data.name : "");
    data.name = data.name ? name : NULL;
    data.run_length = false;
    data.assembler = ink_dialect_for(machine);
    return ok &&
           cli_saved(ink_data_save(ticks, list->count, path, &data, cli_saving(INK_FILE_UNKNOWN)));
}

static bool pack_inputs(picture_list *list, cli_args *args)
{
    ink_machine machine;
    if (!cli_machine(args, &machine)) {
        return false;
    }
    if (!machine ||
        !(cli_wants_parts(args) || (machine == INK_MACHINE_ZX && cli_has(args, "mask")))) {
        return cli_fail(
            "pack needs a machine and a part to write, such as --for nes --tiles game.chr");
    }
    for (size_t n = 0; n < cli_input_count(args); n++) {
        if (!add_input(list, args, cli_input(args, n))) {
            return false;
        }
    }
    const ink_surface *const *pictures = (const ink_surface *const *)list->pictures;
    if (machine == INK_MACHINE_ZX) {
        return cli_pack_zx(args, pictures, list->count);
    }
    return cli_pack_parts(args, machine, pictures, list->inputs, list->count) &&
           save_durations(list, args, machine);
}

static int run(cli_args *args)
{
    picture_list *list = calloc(1, sizeof *list);
    bool ok = list ? pack_inputs(list, args) : cli_fail("out of memory");
    for (size_t n = 0; list && n < list->count; n++) {
        ink_surface_destroy(list->pictures[n]);
    }
    free(list);
    return ok ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option options[] = {{"for", "MACHINE", "zx, " CLI_CONSOLES "."}, {0}};
static const cli_option animation_options[] = {
    {"metasprites", "OUT",
     "IN is sprites. Write each frame as the X, Y, tile and attributes of its hardware sprites, "
     "and "
     "then 0x80. Empty sprites and repeated tiles are left out."},
    {"frames", "OUT", "Write where each frame starts in those, as 16-bit words."},
    {"durations", "OUT", "Write how long each frame of an animation lasts, in 60ths of a second."},
    {0}};
static const cli_group group = {"Options", options};
static const cli_group animation_group = {"Metasprites", animation_options};
static const cli_group *const groups[] = {&group,
                                          &cli_part_options,
                                          &cli_packing_options,
                                          &animation_group,
                                          &cli_sprite_options,
                                          &cli_pack_zx_options,
                                          NULL};

const cli_command cli_pack = {
    .name = "pack",
    .usage = "IN... --for MACHINE --tiles OUT [OPTION]...",
    .summary = "Turn legal pictures into a console's tiles, maps, palettes and sprites",
    .description =
        "Writes the console's own bytes, with no header or padding. Several pictures share one set "
        "of tiles and one palette. A picture that the console cannot show is refused: inkblit "
        "check "
        "says where, and inkblit convert mends it.\n"
        "An indexed picture whose tiles each keep to one bank keeps its indices and the order of "
        "its "
        "palette.\n",
    .groups = groups,
    .examples = "inkblit pack level.png --for snes --tiles l.tiles --map l.map --pal l.pal\n"
                "inkblit pack title.png --for nes --tiles t.chr --map t.nam --pal t.pal\n"
                "inkblit pack maps/*.tmx --for md --tiles tiles.c --map %_map.c --pal colors.c\n"
                "inkblit pack hero.aseprite --for gb --sprite-size 8x16 --tiles h.2bpp "
                "--metasprites h.asm\n"
                "inkblit pack font.png --for gba --tiles font.s\n",
    .reads_pictures = true,
    .many_inputs = true,
    .run = run,
};
