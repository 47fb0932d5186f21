/* inkblit info: says what a file is. */
#include "source.h"

#include <stdlib.h>

typedef struct tally {
    int64_t used;   /* indices, or distinct visible RGB values */
    bool invisible; /* some pixel has no alpha */
    bool partial;   /* some pixel is translucent */
} tally;

static bool count_colors(const ink_surface *picture, tally *result)
{
    uint8_t *seen = calloc(1, (1 << 24) / 8);
    if (!seen) {
        return cli_fail("out of memory");
    }
    bool indexed = ink_surface_format(picture) == INK_FORMAT_INDEX8;
    int32_t width = ink_surface_width(picture);
    for (int32_t y = 0; y < ink_surface_height(picture); y++) {
        const uint8_t *row = ink_surface_row(picture, y);
        for (int32_t x = 0; x < width; x++) {
            ink_rgba color = ink_surface_color_at(picture, x, y);
            int key = indexed ? row[x] : color.r << 16 | color.g << 8 | color.b;
            result->invisible |= !color.a;
            result->partial |= color.a && color.a < 255;
            if ((indexed || color.a) && !(seen[key / 8] >> key % 8 & 1)) {
                seen[key / 8] |= (uint8_t)(1 << key % 8);
                result->used++;
            }
        }
    }
    free(seen);
    return true;
}

static void describe_palette(cli_report *report, const ink_palette *palette)
{
    cli_report_number(report, "colors", (int64_t)ink_palette_count(palette));
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        if (!ink_palette_colors(palette)[index].a) {
            cli_report_number(report, "transparent_index", (int64_t)index);
            break;
        }
    }
}

static void describe_pixels(cli_report *report, const ink_surface *picture, tally colors)
{
    ink_format format = ink_surface_format(picture);
    cli_report_text(report, "pixels",
                    format == INK_FORMAT_INDEX8       ? "indexed"
                    : format == INK_FORMAT_GREY_ALPHA ? "grey"
                                                      : "rgba");
    if (format == INK_FORMAT_INDEX8) {
        describe_palette(report, ink_surface_palette(picture));
    } else {
        cli_report_number(report, "colors", colors.used);
    }
    cli_report_number(report, "colors_used", colors.used);
    cli_report_text(report, "transparency",
                    colors.partial     ? "partial"
                    : colors.invisible ? "binary"
                                       : "none");
}

static void describe(cli_source *source, const ink_surface *picture, tally colors, bool json)
{
    cli_report report = cli_report_begin(json);
    cli_report_text(&report, "file", source->path);
    cli_report_text(&report, "format", ink_file_format_name(source->format));
    cli_report_number(&report, "bytes", (int64_t)source->load.length);
    if (ink_file_format_kind(source->format) == INK_FILE_KIND_PALETTE) {
        describe_palette(&report, ink_surface_palette(picture));
    } else {
        cli_report_number(&report, "width", picture ? ink_surface_width(picture) : source->width);
        cli_report_number(&report, "height",
                          picture ? ink_surface_height(picture) : source->height);
        if (picture) {
            describe_pixels(&report, picture, colors);
        }
        cli_report_number(&report, "frames", source->frame_count);
    }
    if (source->reader->describe) {
        source->reader->describe(source, &report);
    }
    cli_report_end(&report);
}

static int run(cli_args *args)
{
    ink_file_format format = INK_FILE_UNKNOWN;
    int32_t frame = 0;
    cli_source source = {0};
    ink_surface *picture = NULL;
    tally colors = {0};
    bool good = cli_format(args, "from", &format) &&
                cli_number(args, "frame", 0, INK_MAX_FRAMES, &frame) &&
                cli_source_open_still(&source, args, cli_input(args, 0), format, frame);
    if (good && !source.width) {
        good = cli_source_frame(&source, frame, &picture, NULL) && count_colors(picture, &colors);
    }
    if (good) {
        describe(&source, picture, colors, cli_has(args, "json"));
    }
    ink_surface_destroy(picture);
    cli_source_close(&source);
    return good ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option options[] = {{"json", NULL, "Write one JSON object."}, {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_info = {
    .name = "info",
    .usage = "IN [OPTION]...",
    .summary = "Say what a file is",
    .description = "Says what IN is: its format, size, colours and frames, and whatever else its "
                   "format holds, such as layers and tags. Colours are counted in one frame.\n",
    .groups = groups,
    .examples = "inkblit info hero.aseprite\n"
                "inkblit info mystery.pal --json\n",
    .reads_pictures = true,
    .run = run,
};
