/* Aseprite files as an input: all of a sprite, or one tag or layer of it. */
#include "source.h"

#include <stdlib.h>

static const cli_option options[] = {
    {"tag", "NAME", "Only this tag's frames, as it plays them. --frame then counts within it."},
    {"layer", "NAME", "Only this layer or group of a sprite or a map, even if it is hidden."},
    {0}};
const cli_group cli_aseprite_options = {"Aseprite files", options};

typedef struct state {
    ink_aseprite *sprite;
    const ink_aseprite_layer *layer;
    uint16_t order[INK_MAX_FRAMES]; /* the sprite's frame for each of the source's */
} state;

/* Without a tag, the whole sprite once. */
static bool list_frames(cli_source *source, state *self, const char *name)
{
    const ink_aseprite_tag *tag = ink_aseprite_find_tag(self->sprite, name);
    if (name && !tag) {
        return cli_fail("%s: there is no tag \"%s\": `inkblit info` lists them", source->path,
                        name);
    }
    int32_t count = 0;
    int32_t all = ink_aseprite_describe(self->sprite)->frame_count;
    for (uint64_t time = 0; tag ? time < tag->duration : count < all; count++) {
        if (count == INK_MAX_FRAMES) {
            return cli_fail("%s: tag \"%s\" repeats for more than the limit of %d frames",
                            source->path, name, INK_MAX_FRAMES);
        }
        self->order[count] = (uint16_t)ink_aseprite_index_at(self->sprite, name, time);
        time += ink_aseprite_duration(self->sprite, self->order[count]);
    }
    source->frame_count = count;
    source->plays = tag && tag->repeats ? 1 : 0;
    return true;
}

static bool open_source(cli_source *source, cli_args *args)
{
    state *self = source->state = calloc(1, sizeof *self);
    if (!self) {
        return cli_fail("out of memory");
    }
    if (!cli_ok(ink_aseprite_load(&self->sprite, source->path, &source->load), &source->error)) {
        return false;
    }
    const char *layer = cli_text(args, "layer");
    self->layer = ink_aseprite_find_layer(self->sprite, layer);
    if (layer && !self->layer) {
        return cli_fail("%s: there is no layer \"%s\": `inkblit info` lists them", source->path,
                        layer);
    }
    return list_frames(source, self, cli_text(args, "tag"));
}

static bool get_frame(cli_source *source, int32_t frame, ink_surface **picture,
                      uint32_t *milliseconds)
{
    const state *self = source->state;
    *milliseconds = ink_aseprite_duration(self->sprite, self->order[frame]);
    return cli_ok(
        ink_aseprite_render(picture, self->sprite,
                            INK_ASEPRITE_VIEW(.frame = self->order[frame], .layer = self->layer,
                                              .error = &source->error)),
        &source->error);
}

static void describe_layer(cli_report *report, const ink_aseprite_layer *layer)
{
    cli_report_object(report, NULL);
    cli_report_text(report, "name", layer->name);
    cli_report_text(report, "kind", layer->is_group ? "group" : "layer");
    if (layer->group) {
        cli_report_text(report, "group", layer->group->name);
    }
    cli_report_flag(report, "visible", layer->visible);
    cli_report_number(report, "opacity", layer->opacity);
    cli_report_text(report, "blend", layer->blend);
    cli_report_end(report);
}

static void describe_tag(cli_report *report, const ink_aseprite_tag *tag)
{
    static const char *const directions[2][2] = {{"forward", "reverse"},
                                                 {"ping-pong", "ping-pong reverse"}};
    cli_report_object(report, NULL);
    cli_report_text(report, "name", tag->name);
    cli_report_number(report, "first", tag->first);
    cli_report_number(report, "last", tag->last);
    cli_report_text(report, "direction", directions[tag->ping_pong != 0][tag->reverse != 0]);
    cli_report_number(report, "repeats", (int64_t)tag->repeats);
    cli_report_number(report, "milliseconds", (int64_t)tag->duration);
    cli_report_end(report);
}

static void describe_slice(cli_report *report, const ink_aseprite_slice *slice)
{
    cli_report_object(report, NULL);
    cli_report_text(report, "name", slice->name);
    cli_report_number(report, "frame", slice->frame);
    cli_report_number(report, "x", slice->bounds.x);
    cli_report_number(report, "y", slice->bounds.y);
    cli_report_number(report, "width", slice->bounds.width);
    cli_report_number(report, "height", slice->bounds.height);
    cli_report_end(report);
}

static void describe(cli_source *source, cli_report *report)
{
    const ink_aseprite_info *info = ink_aseprite_describe(((const state *)source->state)->sprite);
    cli_report_list(report, "layers");
    for (const ink_aseprite_layer *layer = info->layers; layer; layer = layer->next) {
        describe_layer(report, layer);
    }
    cli_report_end(report);
    cli_report_list(report, "tags");
    for (const ink_aseprite_tag *tag = info->tags; tag; tag = tag->next) {
        describe_tag(report, tag);
    }
    cli_report_end(report);
    cli_report_list(report, "slices");
    for (const ink_aseprite_slice *slice = info->slices; slice; slice = slice->next) {
        describe_slice(report, slice);
    }
    cli_report_end(report);
}

static void close_source(cli_source *source)
{
    state *self = source->state;
    ink_aseprite_destroy(self ? self->sprite : NULL);
    free(self);
}

const cli_reader cli_aseprite_reader = {
    .open = open_source, .frame = get_frame, .describe = describe, .close = close_source};
