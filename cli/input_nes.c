/* NES tiles and screens as input. */
#include "machines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MASTER_COLORS = 64 };

typedef struct nes_input {
    ink_nes_screen *screen;
    ink_palette *palette; /* NULL for tiles in greys */
} nes_input;

static const cli_option options[] = {
    {"chr", "FILE", "A .nam's tiles: .chr, .nes or .nss. Default: the .chr beside it."},
    {"pal", "FILE",
     "Its 16 or 32 colour numbers. Default: the .pal beside it. Tiles take four colours from this "
     "or any palette, starting at entry --bank."},
    {"bank", "N", "The first entry of --pal for tiles. Default: 0."},
    {"atr", "FILE", "The attributes of a 960-byte .nam. Default: the .atr beside it."},
    {"oam", "FILE", "Sprites: Y, tile, attributes and X for up to 64."},
    {"ctrl", "N", "PPUCTRL: the nametable, the pattern tables and tall sprites. Default: 0."},
    {"mask", "N", "PPUMASK: the layers, the left edge, greyscale and emphasis. Default: 0x1e."},
    {"scroll", "X,Y", "PPUSCROLL. X may run on to 511, into the next nametable."},
    {"mirroring", "h|v", "Two nametables one above the other, or side by side. Default: v."},
    {"sprite-limit", "on|off", "Show only the first eight sprites of a line. Default: on."},
    {"master", "FILE", "The RGB of the 64 colours. Default: worked out from the NTSC signal."},
    {0}};
const cli_group cli_nes_options = {"NES tiles and screens", options};

static bool is_screen(const cli_source *source)
{
    return source->format == INK_FILE_NAM || source->format == INK_FILE_NSS;
}

/* Where a console's parts are being written, --pal is one of those. */
static const char *input_path(cli_args *args, const char *name)
{
    return !strcmp(name, "pal") && cli_has(args, "tiles") ? NULL : cli_text(args, name);
}

static bool load_option(cli_source *source, cli_args *args, const char *name, ink_nes_part part)
{
    const char *path = input_path(args, name);
    const nes_input *nes = source->state;
    return !path ||
           cli_ok(ink_nes_load_part(nes->screen, part, path, INK_LOAD(.error = &source->error)),
                  &source->error);
}

/* A .nam's part from the file beside it, unless an option names another. Without `instead` to
 * fall back on, a missing file is an error. */
static bool load_sibling(cli_source *source, cli_args *args, const char *name, ink_nes_part part,
                         const char *instead)
{
    const nes_input *nes = source->state;
    ink_status status = input_path(args, name)
                            ? INK_OK
                            : ink_nes_load_part(nes->screen, part, source->path, &source->load);
    if (status != INK_ERROR_FILE) {
        return cli_ok(status, &source->error);
    }
    if (!instead) {
        return cli_fail("%s; name the tiles of %s with --%s", source->error.message, source->path,
                        name);
    }
    cli_warn("%s; using %s, since there is no --%s", source->error.message, instead, name);
    return true;
}

static bool load_nam(cli_source *source, cli_args *args)
{
    nes_input *nes = source->state;
    return cli_ok(ink_nes_create(&nes->screen, INK_NES(.error = &source->error)), &source->error) &&
           cli_ok(
               ink_nes_load_part(nes->screen, INK_NES_PART_NAMETABLES, source->path, &source->load),
               &source->error) &&
           load_sibling(source, args, "chr", INK_NES_PART_CHR, NULL) &&
           load_sibling(source, args, "atr", INK_NES_PART_ATTRIBUTES, "sub-palette 0") &&
           load_sibling(source, args, "pal", INK_NES_PART_PALETTE, "greys");
}

static bool read_registers(cli_args *args, ink_nes_state *state)
{
    int32_t ctrl = 0;
    int32_t mask = INK_NES_MASK_ALL;
    int32_t side_by_side = 1;
    int32_t unlimited = 0;
    ink_point scroll = {0};
    if (!cli_number(args, "ctrl", 0, 255, &ctrl) || !cli_number(args, "mask", 0, 255, &mask) ||
        !cli_pair(args, "scroll", ',', 0, 511, &scroll) ||
        !cli_choice(args, "mirroring", "h|v", &side_by_side) ||
        !cli_choice(args, "sprite-limit", "on|off", &unlimited)) {
        return false;
    }
    if (scroll.y > 255) {
        return cli_fail("--scroll: Y is %d, but must be 0 to 255; --ctrl 2 adds 240", scroll.y);
    }
    state->ctrl = ctrl;
    state->mask = INK_NES_MASK(mask);
    state->scroll_x = scroll.x;
    state->scroll_y = scroll.y;
    state->mirroring = side_by_side ? INK_NES_MIRROR_VERTICAL : INK_NES_MIRROR_HORIZONTAL;
    state->unlimited_sprites = unlimited;
    return true;
}

/* The length of a binary .pal with no header, which only its size can explain; otherwise 0. */
static size_t raw_pal_length(const char *path)
{
    ink_file *file = NULL;
    ink_file_load(&file, path, NULL);
    ink_file_format format = ink_file_detected_format(file);
    bool few = ink_file_length(file) < 16 && ink_file_length(file) % 4 == 0;
    bool raw = few || format == INK_FILE_RGB || format == INK_FILE_NES_PAL;
    for (size_t at = 0; format == INK_FILE_JASC && at < ink_file_length(file) && !raw; at++) {
        raw = iscntrl(ink_file_data(file)[at]) && !isspace(ink_file_data(file)[at]);
    }
    size_t length = raw ? ink_file_length(file) : 0;
    ink_file_destroy(file);
    return length;
}

bool cli_nes_master(cli_args *args, ink_palette **palette)
{
    const char *path = cli_text(args, "master");
    size_t length = path ? raw_pal_length(path) : 0;
    if (length % (MASTER_COLORS * 3)) {
        return cli_fail("%s: the master palette is %zu bytes, but must be 192 or 1536", path,
                        length);
    }
    return cli_master_palette(args, MASTER_COLORS, palette);
}

/* A raw master palette keeps its emphasis sets; any other palette gives its first 64 colours. */
static bool load_master(cli_source *source, cli_args *args)
{
    const nes_input *nes = source->state;
    const char *path = cli_text(args, "master");
    if (!path || raw_pal_length(path) == INK_NES_MASTER_BYTES) {
        return load_option(source, args, "master", INK_NES_PART_MASTER);
    }
    ink_palette *palette;
    if (!cli_nes_master(args, &palette)) {
        return false;
    }
    uint8_t rgb[MASTER_COLORS][3];
    for (size_t n = 0; n < MASTER_COLORS; n++) {
        ink_rgba color = ink_palette_colors(palette)[n];
        rgb[n][0] = color.r, rgb[n][1] = color.g, rgb[n][2] = color.b;
    }
    ink_palette_destroy(palette);
    return cli_ok(
        ink_nes_set_bytes(nes->screen, INK_NES_PART_MASTER, rgb, sizeof rgb, &source->error),
        &source->error);
}

/* The palette of some colour numbers, or with NULL of all 64. */
static bool make_palette(cli_source *source, cli_args *args, const uint8_t *colors, size_t count,
                         ink_palette **palette)
{
    const nes_input *nes = source->state;
    if (!load_master(source, args)) {
        return false;
    }
    /* Greyscale changes the colour numbers, so only emphasis is left for the palette. */
    uint32_t mask = ink_nes_state_of(nes->screen)->mask & ~(uint32_t)INK_NES_MASK_GREYSCALE;
    ink_nes_palette_options wanted = *INK_NES_PALETTE(.colors = colors, .color_count = count,
                                                      .mask = mask, .error = &source->error);
    wanted.master = ink_nes_bytes(nes->screen, INK_NES_PART_MASTER, &wanted.master_length);
    return cli_ok(ink_nes_palette_create(palette, &wanted), &source->error);
}

/* --pal for tiles: NES colour numbers, which go through --master, or any other palette. */
static bool load_tile_palette(cli_source *source, cli_args *args, const char *path,
                              ink_palette **palette)
{
    const nes_input *nes = source->state;
    size_t length = raw_pal_length(path);
    if (length % (MASTER_COLORS * 3) == 0) {
        return cli_load_palette(path, INK_FILE_UNKNOWN, palette);
    }
    return load_option(source, args, "pal", INK_NES_PART_PALETTE) &&
           make_palette(source, args, ink_nes_bytes(nes->screen, INK_NES_PART_PALETTE, NULL),
                        length, palette);
}

static bool color_tiles(cli_source *source, cli_args *args)
{
    nes_input *nes = source->state;
    const char *path = input_path(args, "pal");
    if (!path) {
        return true;
    }
    int32_t bank = 0;
    ink_palette *whole = NULL;
    bool ok =
        cli_number(args, "bank", 0, 255, &bank) && load_tile_palette(source, args, path, &whole);
    cli_claim(args, "bank");
    if (ok && (size_t)bank + 4 > ink_palette_count(whole)) {
        ok = cli_fail("%s: tiles need entries %d to %d, but it has %zu", path, bank, bank + 3,
                      ink_palette_count(whole));
    }
    ok = ok && cli_ok(ink_palette_create(&nes->palette,
                                         INK_PALETTE(.colors = ink_palette_colors(whole) + bank,
                                                     .count = 4, .error = &source->error)),
                      &source->error);
    ink_palette_destroy(whole);
    return ok;
}

static bool open_source(cli_source *source, cli_args *args)
{
    nes_input *nes = source->state = calloc(1, sizeof *nes);
    if (!nes) {
        return cli_fail("%s: out of memory", source->path);
    }
    if (source->format == INK_FILE_NAM
            ? !load_nam(source, args)
            : !cli_ok(ink_nes_load(&nes->screen, source->path, &source->load), &source->error)) {
        return false;
    }
    if (!is_screen(source)) {
        return color_tiles(source, args);
    }
    return load_option(source, args, "chr", INK_NES_PART_CHR) &&
           load_option(source, args, "atr", INK_NES_PART_ATTRIBUTES) &&
           load_option(source, args, "pal", INK_NES_PART_PALETTE) &&
           load_option(source, args, "oam", INK_NES_PART_OAM) &&
           read_registers(args, ink_nes_state_of(nes->screen)) &&
           make_palette(source, args, NULL, 0, &nes->palette);
}

const ink_nes_state *cli_nes_state(const cli_source *source)
{
    return is_screen(source) ? ink_nes_state_of(((const nes_input *)source->state)->screen) : NULL;
}

static bool make_frame(cli_source *source, int32_t frame, ink_surface **picture,
                       uint32_t *milliseconds)
{
    (void)frame, (void)milliseconds;
    const nes_input *nes = source->state;
    ink_error *error = &source->error;
    if (is_screen(source)) {
        return cli_ok(ink_surface_create(
                          picture, INK_SURFACE(.width = INK_NES_WIDTH, .height = INK_NES_HEIGHT,
                                               .palette = nes->palette, .error = error)),
                      error) &&
               cli_ok(ink_nes_render(*picture, cli_nes_state(source), INK_NES_VIEW(.error = error)),
                      error);
    }
    if (!cli_ok(ink_surface_load(picture, source->path, &source->load), error)) {
        return false;
    }
    if (nes->palette) {
        ink_surface_set_palette(*picture, nes->palette);
    }
    return true;
}

static void describe(cli_source *source, cli_report *report)
{
    const ink_nes_state *state = ink_nes_state_of(((const nes_input *)source->state)->screen);
    cli_report_number(report, "tiles", (int64_t)(state->chr_length / INK_NES_TILE_BYTES));
    if (is_screen(source)) {
        cli_report_number(report, "nametables",
                          (int64_t)(state->nametables_length / INK_NES_NAMETABLE_BYTES));
    }
}

static void close_source(cli_source *source)
{
    nes_input *nes = source->state;
    if (nes) {
        ink_nes_destroy(nes->screen);
        ink_palette_destroy(nes->palette);
        free(nes);
    }
}

const cli_reader cli_nes_reader = {
    .open = open_source, .frame = make_frame, .describe = describe, .close = close_source};
