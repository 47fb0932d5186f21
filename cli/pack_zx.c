#include "pack_zx.h"

#include "files.h"
#include "machines.h"

#include <stdlib.h>

static const cli_option options[] = {
    {"masked", NULL, "In --tiles, put a byte of the mask before each byte of ink."},
    {"mask", "OUT", "Write the mask by itself. It has 1 where the scenery shows."},
    {"invert-mask", NULL, "Give the mask 1 where the sprite is."},
    {"outline", NULL, "Make the mask one pixel larger all round, inside the frame."},
    {"shifts", "1|2|4|8", "Write this many copies of each frame, shifted evenly across a byte."},
    {"order", "rows|columns|cells",
     "Of a frame's bytes: line by line (the default), down each column, or as 8x8 characters."},
    {"paper", "C",
     "The colour whose bits are 0. Default: the commonest or, in a sheet with transparency, black "
     "or the darker of two."},
    {0}};
const cli_group cli_pack_zx_options = {
    "With --for zx (--tiles gets the bits of 8x8 frames, or with a mask or shifts of whole "
    "pictures)",
    options};

typedef struct zx_job {
    cli_args *args;
    ink_zx_sprites_options reading;
    ink_zx_packing packing;
    bool has_mask;
    ink_canvas *stack;
    ink_zx_sprites *sprites;
    ink_error error;
} zx_job;

static bool blame_input(const zx_job *job, ink_status status)
{
    return !status ||
           cli_fail("%s%s: %s", cli_input(job->args, 0),
                    job->stack ? " and the rest, one above another" : "", job->error.message);
}

static bool read_options(zx_job *job, const ink_surface *first)
{
    cli_args *args = job->args;
    int32_t shifts = 0;
    int32_t order = 0;
    job->has_mask = cli_has(args, "masked") || cli_has(args, "mask");
    bool is_sprite = job->has_mask || cli_has(args, "shifts");
    ink_point frame = {is_sprite ? ink_surface_width(first) : 8,
                       is_sprite ? ink_surface_height(first) : 8};
    bool ok = cli_pair(args, "frame-size", 'x', 1, INK_MAX_SIDE, &frame) &&
              cli_choice(args, "shifts", "1|2|4|8", &shifts) &&
              cli_choice(args, "order", "rows|columns|cells", &order) &&
              cli_color(args, "key", &job->reading.key) &&
              cli_color(args, "paper", &job->reading.paper);
    job->reading.width = frame.x;
    job->reading.height = frame.y;
    job->reading.outline = job->has_mask && cli_has(args, "outline");
    job->packing =
        *INK_ZX_PACKING(.error = &job->error, .order = (ink_zx_order)order, .shifts = 1 << shifts,
                        .invert_mask = job->has_mask && cli_has(args, "invert-mask"));
    return ok;
}

/* Several pictures become one sheet, so that ink and paper are the same in all of them. */
static bool stack_pictures(zx_job *job, const ink_surface *const *pictures, size_t count)
{
    ink_zx_sprites_options *reading = &job->reading;
    int32_t width = ink_surface_width(pictures[0]);
    int32_t height = 0;
    for (size_t n = 0; n < count; n++) {
        if (ink_surface_width(pictures[n]) != width ||
            ink_surface_height(pictures[n]) % reading->height) {
            return cli_fail("%s: every picture must be as wide as this, and whole frames high",
                            cli_input(job->args, 0));
        }
        if ((INK_IS_INDEX(reading->key) || INK_IS_INDEX(reading->paper)) &&
            !ink_surface_palette(pictures[n])) {
            return cli_fail("--key and --paper must be RGB unless every picture is indexed");
        }
        height += ink_surface_height(pictures[n]);
    }
    if (!blame_input(job,
                     ink_canvas_create(&job->stack, INK_CANVAS(.width = width, .height = height,
                                                               .format = INK_FORMAT_RGBA32,
                                                               .error = &job->error)))) {
        return false;
    }
    for (int32_t n = 0, y = 0; y < height; y += ink_surface_height(pictures[n++])) {
        ink_draw(job->stack, pictures[n], NULL, 0, y, INK_PAINT(.key = reading->key));
    }
    if (INK_IS_INDEX(reading->paper)) {
        ink_rgba paper =
            ink_palette_colors(ink_surface_palette(pictures[0]))[INK_COLOR_VALUE(reading->paper)];
        reading->paper = INK_RGB3(paper.r, paper.g, paper.b);
    }
    reading->key = INK_UNSET;
    reading->sheet = ink_canvas_target(job->stack);
    return blame_input(job, ink_canvas_take_error(job->stack, &job->error));
}

static bool save_bytes(zx_job *job, const char *option, const uint8_t *bytes, size_t length)
{
    const ink_zx_packing *packing = &job->packing;
    bool is_attributes = packing->part == INK_ZX_PART_ATTRIBUTES;
    size_t count = ink_zx_sprites_count(job->sprites);
    size_t stride = length / count / (is_attributes ? 1 : (size_t)packing->shifts);
    size_t cell_rows = ((size_t)job->reading.height + 7) / 8;
    size_t rows = is_attributes                          ? cell_rows
                  : packing->order == INK_ZX_ORDER_CELLS ? cell_rows * 8
                                                         : (size_t)job->reading.height;
    size_t columns = stride / rows / (packing->part == INK_ZX_PART_MASKED ? 2 : 1);
    const ink_constant constants[] = {
        {"count", count}, {"columns", columns}, {"rows", rows}, {"stride", stride}};
    ink_data_options data;
    if (!cli_data_options(job->args, &data)) {
        return false;
    }
    char name[256];
    snprintf(name, sizeof name, "%s_%s", data.name ? data.name : "", option);
    data.name = data.name ? name : NULL;
    data.assembler = ink_dialect_for(INK_MACHINE_ZX);
    data.constants = constants;
    data.constant_count = CLI_COUNT(constants);
    return cli_saved(ink_data_save(bytes, length, cli_text(job->args, option), &data,
                                   cli_saving(INK_FILE_UNKNOWN)));
}

static bool save_part(zx_job *job, const char *option, ink_zx_part part)
{
    if (!cli_has(job->args, option)) {
        return true;
    }
    size_t length;
    job->packing.part = part;
    if (!blame_input(job, ink_zx_sprites_encode(job->sprites, NULL, 0, &length, &job->packing))) {
        return false;
    }
    uint8_t *bytes = malloc(length);
    bool ok = (bytes || cli_fail("out of memory")) &&
              blame_input(job, ink_zx_sprites_encode(job->sprites, bytes, length, &length,
                                                     &job->packing)) &&
              save_bytes(job, option, bytes, length);
    free(bytes);
    return ok;
}

static bool is_opaque(const ink_surface *sheet)
{
    for (int32_t y = 0; y < ink_surface_height(sheet); y++) {
        for (int32_t x = 0; x < ink_surface_width(sheet); x++) {
            if (ink_surface_color_at(sheet, x, y).a < 128) {
                return false;
            }
        }
    }
    return true;
}

static bool refuse_other_parts(cli_args *args)
{
    static const char *const parts[] = {"map",         "pal",    "metatiles",
                                        "metasprites", "frames", "durations"};
    for (size_t n = 0; n < CLI_COUNT(parts); n++) {
        if (cli_has(args, parts[n])) {
            return cli_fail("--%s: the Spectrum has only --tiles, --mask and --attrs; `inkblit "
                            "convert` makes a whole screen",
                            parts[n]);
        }
    }
    return true;
}

bool cli_pack_zx(cli_args *args, const ink_surface *const *pictures, size_t count)
{
    zx_job job = {.args = args,
                  .reading = *INK_ZX_SPRITES(.sheet = pictures[0], .error = &job.error)};
    ink_palette *master = NULL;
    bool ok = refuse_other_parts(args) && read_options(&job, pictures[0]) &&
              cli_master_palette(args, 16, &master) &&
              (count == 1 || stack_pictures(&job, pictures, count));
    job.reading.palette = master;
    ok =
        ok && blame_input(&job, ink_zx_sprites_create(&job.sprites, &job.reading)) &&
        save_part(&job, "tiles", cli_has(args, "masked") ? INK_ZX_PART_MASKED : INK_ZX_PART_BITS) &&
        save_part(&job, "mask", INK_ZX_PART_MASK) &&
        save_part(&job, "attrs", INK_ZX_PART_ATTRIBUTES);
    if (ok && job.has_mask && !job.reading.key && is_opaque(job.reading.sheet)) {
        cli_warn("%s: nothing is transparent, so the mask is a solid box: see --key",
                 cli_input(args, 0));
    }
    ink_zx_sprites_destroy(job.sprites);
    ink_canvas_destroy(job.stack);
    ink_palette_destroy(master);
    return ok;
}
