/* inkblit check: where a picture breaks a machine's limits. */
#include "files.h"
#include "machines.h"

#include <string.h>

/* The marked-up picture is enlarged to about this size, so that its dots fit inside pixels. */
enum { MARKUP_SIDE = 1024, MARKUP_SCALE = 4, MARKUP_LEAST_SCALE = 3, MARKUP_MOST_SIDE = 8192 };

typedef struct inquiry {
    cli_source source;
    ink_surface *picture;
    cli_packing packing;
    ink_check_options options;
    ink_report *report;
    ink_error error;
} inquiry;

static const char *kind_name(ink_offence_kind kind)
{
    static const char *const names[] = {
        [INK_OFFENCE_SIZE] = "size",
        [INK_OFFENCE_COLOR] = "color",
        [INK_OFFENCE_CELL_COLORS] = "cell_colors",
        [INK_OFFENCE_BRIGHT] = "bright",
        [INK_OFFENCE_AREA_COLORS] = "area_colors",
        [INK_OFFENCE_SUBPALETTES] = "subpalettes",
        [INK_OFFENCE_TILES] = "tiles",
        [INK_OFFENCE_SPRITES] = "sprites",
        [INK_OFFENCE_STRAY] = "stray",
    };
    return (size_t)kind < CLI_COUNT(names) ? names[kind] : "other";
}

typedef struct color_name {
    char text[sizeof "transparent"];
} color_name;

static color_name name_color(ink_rgba color)
{
    color_name name = {"transparent"};
    if (color.a) {
        snprintf(name.text, sizeof name.text, "#%02x%02x%02x", color.r, color.g, color.b);
    }
    return name;
}

static void print_offence_json(cli_report *json, const ink_offence *offence)
{
    cli_report_object(json, NULL);
    cli_report_text(json, "kind", kind_name(offence->kind));
    cli_report_number(json, "x", offence->area.x);
    cli_report_number(json, "y", offence->area.y);
    cli_report_number(json, "width", offence->area.width);
    cli_report_number(json, "height", offence->area.height);
    cli_report_number(json, "count", offence->count);
    cli_report_number(json, "alike", (int64_t)offence->alike);
    cli_report_list(json, "colors");
    for (size_t n = 0; n < offence->color_count; n++) {
        cli_report_text(json, NULL, name_color(offence->colors[n]).text);
    }
    cli_report_end(json);
    cli_report_text(json, "message", offence->message);
    cli_report_end(json);
}

static void print_json(const inquiry *it)
{
    cli_report json = cli_report_begin(true);
    cli_report_text(&json, "file", it->source.path);
    cli_report_text(&json, "machine", ink_machine_describe(it->options.machine)->name);
    cli_report_flag(&json, "legal", ink_report_count(it->report) == 0);
    if (ink_report_tiles(it->report)) {
        cli_report_number(&json, "tiles", ink_report_tiles(it->report));
    }
    cli_report_list(&json, "offences");
    for (size_t n = 0; n < ink_report_count(it->report); n++) {
        print_offence_json(&json, ink_report_offence(it->report, n));
    }
    cli_report_end(&json);
    cli_report_end(&json);
}

static void print_offence(const char *path, const ink_offence *offence, bool grouped)
{
    ink_rect area = offence->area;
    printf("%s: ", path);
    if (offence->kind == INK_OFFENCE_SPRITES) {
        printf(area.height > 1 ? "lines %d to %d: " : "line %d: ", area.y,
               area.y + area.height - 1);
    } else if (offence->color_count) {
        printf("at %d,%d: ", area.x, area.y);
    }
    printf("%s%s", offence->message, offence->color_count ? ":" : "");
    for (size_t n = 0; n < offence->color_count; n++) {
        printf(" %s", name_color(offence->colors[n]).text);
    }
    printf("%s", offence->color_count == 16 && offence->count > 16 ? " ..." : "");
    if (grouped && offence->alike > 1) {
        printf(" (and %zu more like it)", offence->alike - 1);
    }
    putchar('\n');
}

/* What to try, where an option might mend an offence. */
static const char *hint_for(const inquiry *it, const ink_offence *offence)
{
    bool numbered = it->options.machine == INK_MACHINE_ZX ||
                    (it->options.machine == INK_MACHINE_NES && it->options.pack);
    if (offence->kind == INK_OFFENCE_COLOR && numbered && !it->options.palette &&
        offence->alike > 1) {
        return "if that is how the picture shows one of the machine's colours, name its palette "
               "with "
               "--master";
    }
    return offence->kind == INK_OFFENCE_SIZE ? "--map checks a picture of any size" : NULL;
}

static void print_text(const inquiry *it, bool grouped)
{
    enum { MOST_LINES = 32 };
    size_t count = ink_report_count(it->report);
    const char *hint = NULL;
    size_t lines = 0;
    for (size_t n = 0; n < count; n++) {
        const ink_offence *offence = ink_report_offence(it->report, n);
        hint = hint ? hint : hint_for(it, offence);
        if (!grouped || (offence->alike && lines++ < MOST_LINES)) {
            print_offence(it->source.path, offence, grouped);
        }
    }
    if (lines > MOST_LINES) {
        printf("%s: and %zu other causes, which --all lists\n", it->source.path,
               lines - MOST_LINES);
    }
    if (hint) {
        printf("%s: %s\n", it->source.path, hint);
    }
    printf("%s: %s on the %s", it->source.path, count ? "not legal" : "legal",
           ink_machine_describe(it->options.machine)->title);
    int32_t tiles = ink_report_tiles(it->report);
    if (count) {
        printf(": %zu offence%s", count, count == 1 ? "" : "s");
    } else if (tiles) {
        printf(", with %d tile%s", tiles, tiles == 1 ? "" : "s");
    }
    putchar('\n');
}

static int32_t markup_scale(int32_t width, int32_t height)
{
    int32_t side = width > height ? width : height;
    if (side * MARKUP_SCALE <= MARKUP_SIDE) {
        return MARKUP_SCALE;
    }
    return side * MARKUP_LEAST_SCALE <= MARKUP_MOST_SIDE ? MARKUP_LEAST_SCALE : 1;
}

static bool save_markup(inquiry *it, cli_args *args, const char *path)
{
    int32_t width = ink_surface_width(it->picture);
    int32_t height = ink_surface_height(it->picture);
    int32_t scale = markup_scale(width, height);
    ink_canvas *canvas = NULL;
    bool ok = cli_number(args, "scale", 1, 64, &scale) &&
              cli_ok(ink_canvas_create(&canvas,
                                       INK_CANVAS(.width = width * scale, .height = height * scale,
                                                  .format = INK_FORMAT_RGBA32, .fill = INK_RGB(0),
                                                  .error = &it->error)),
                     &it->error);
    if (ok) {
        ink_draw(canvas, it->picture, NULL, 0, 0,
                 INK_PAINT(.width = width * scale, .height = height * scale));
        ink_draw_report(canvas, it->report, scale);
        ok = cli_ok(ink_canvas_take_error(canvas, &it->error), &it->error) &&
             cli_saved(
                 ink_surface_save(ink_canvas_target(canvas), path, cli_saving(INK_FILE_UNKNOWN)));
    }
    ink_canvas_destroy(canvas);
    return ok;
}

static bool read_spectrum(inquiry *it, cli_args *args)
{
    static const ink_zx_layout layouts[] = {INK_ZX_LAYOUT_STANDARD, INK_ZX_LAYOUT_8X2,
                                            INK_ZX_LAYOUT_8X1};
    int32_t cells = 0;
    bool ok = cli_choice(args, "cells", "8x8|8x2|8x1", &cells) &&
              cli_machine_master(args, INK_MACHINE_ZX, &it->packing.master);
    it->options.layout = layouts[cells];
    it->options.pack = cli_has(args, "map") ? &it->packing.options : NULL;
    return ok;
}

/* On the NES, any option but the tile limit asks for what only `pack` would make of the picture. */
static bool read_console(inquiry *it, cli_args *args)
{
    bool sprites = false;
    bool packs = cli_has(args, "map") || it->options.machine != INK_MACHINE_NES;
    for (const cli_option *option = cli_sprite_options.options; option->name; option++) {
        sprites = cli_has(args, option->name) || sprites;
    }
    for (const cli_option *option = cli_packing_options.options; option->name; option++) {
        bool own = !strcmp(option->name, "max-tiles") || !strcmp(option->name, "master");
        packs = packs || (!own && cli_has(args, option->name));
    }
    bool ok = cli_read_packing(args, it->options.machine, sprites ? INK_PACK_SPRITES : INK_PACK_MAP,
                               &it->packing);
    it->options.max_tiles = it->packing.options.max_tiles;
    it->options.pack = packs || sprites ? &it->packing.options : NULL;
    return ok;
}

static bool examine(inquiry *it, cli_args *args)
{
    ink_file_format format = INK_FILE_UNKNOWN;
    int32_t frame = 0;
    if (!cli_machine(args, &it->options.machine)) {
        return false;
    }
    if (!it->options.machine) {
        return cli_fail("check needs a machine, such as --for zx or --for nes");
    }
    if (!(it->options.machine == INK_MACHINE_ZX ? read_spectrum : read_console)(it, args) ||
        !cli_format(args, "from", &format) || !cli_number(args, "frame", 0, INT32_MAX, &frame) ||
        !cli_source_open(&it->source, args, cli_input(args, 0), format) ||
        !cli_source_frame(&it->source, frame, &it->picture, NULL)) {
        return false;
    }
    bool nes = it->options.machine == INK_MACHINE_NES && !it->options.pack;
    it->options.state = nes ? cli_nes_state(&it->source) : NULL;
    it->options.picture = it->options.state ? NULL : it->picture;
    it->options.palette = it->packing.master;
    ink_status status = ink_check(&it->report, &it->options);
    if (ink_report_count(it->report) && cli_loosen_packing(&it->packing)) {
        ink_report_destroy(it->report);
        status = ink_check(&it->report, &it->options);
    }
    return cli_ok(status, &it->error);
}

static int run(cli_args *args)
{
    inquiry it = {.options = *INK_CHECK(.error = &it.error)};
    const char *output = cli_text(args, "output");
    bool ok = examine(&it, args) && (!output || save_markup(&it, args, output));
    if (ok && cli_has(args, "json")) {
        print_json(&it);
    } else if (ok) {
        print_text(&it, !cli_has(args, "all"));
    }
    int status = !ok ? CLI_FAILURE : ink_report_count(it.report) ? CLI_VIOLATIONS : CLI_SUCCESS;
    ink_report_destroy(it.report);
    cli_free_packing(&it.packing);
    ink_surface_destroy(it.picture);
    cli_source_close(&it.source);
    return status;
}

static const cli_option options[] = {
    {"for", "MACHINE", "zx, " CLI_CONSOLES "."},
    {"output", "FILE",
     "Write a marked-up picture: legal parts dimmed, offences outlined, surplus pixels dotted."},
    {"scale", "N", "Enlarge that picture this much. Default: 4, or less for a large one."},
    {"all", NULL, "List every offence, and not only the first of those that have one cause."},
    {"json", NULL, "Print the result as JSON, with every offence."},
    {"map", NULL, "For the Spectrum and the NES: IN is a map of any size, not one screen."},
    {"cells", "8x8|8x2|8x1", "The size of the Spectrum's cells. Default: 8x8."},
    {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, &cli_packing_options, &cli_sprite_options, NULL};

const cli_command cli_check = {
    .name = "check",
    .usage = "IN --for MACHINE [OPTION]...",
    .summary = "List where a picture breaks a machine's limits",
    .description =
        "Say whether the machine can show IN, and list each offence with its position in pixels "
        "and its colours. The exit status is 0 if it can and 1 if it cannot.\n"
        "A Spectrum cell of 8x8 has two colours, both bright or both normal, at any RGB levels.\n"
        "On a console, each tile takes its colours from one sub-palette, and there is a limit on "
        "tiles. What passes, inkblit pack takes with the same options. Any option for sprites "
        "makes "
        "IN a sheet of them. For a .nam or .nss, the lines with more than eight sprites are "
        "listed.\n",
    .groups = groups,
    .examples = "inkblit check loading.png --for zx -o marked.png\n"
                "inkblit check title.png --for nes --max-tiles 192 --json\n"
                "inkblit check level.tmx --for md\n"
                "inkblit check hero.png --for gb --frame-size 16x16\n"
                "inkblit check level.nam --oam sprites.oam --for nes\n",
    .reads_pictures = true,
    .run = run,
};
