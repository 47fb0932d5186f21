/* Loading an atlas, looking things up in it, and drawing from it. */
#include "io/atlas/atlas.h"

#include <math.h>

static int compare_names(const void *first, const void *second)
{
    const inki_atlas_name *a = first;
    const inki_atlas_name *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

void inki_atlas_sort(inki_atlas_names *list)
{
    qsort(list->names, list->count, sizeof *list->names, compare_names);
}

void *inki_atlas_find(const inki_atlas_names *list, const char *name)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(list->names[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < list->count && strcmp(list->names[low].name, name) == 0 ? list->names[low].item
                                                                         : NULL;
}

static ink_status read_atlas(ink_atlas **atlas, const inki_input *input)
{
    inki_pool pool = {inki_allocator(input->options.allocator), NULL};
    *atlas = inki_pool_take(&pool, 1, sizeof **atlas);
    if (!*atlas) {
        return INKI_NO_MEMORY(input);
    }
    (*atlas)->pool = pool;
    if (inki_is_plain_picture(input->format) || input->format == INK_FILE_ASEPRITE) {
        return inki_wrong_format(input, "the JSON of an atlas");
    }
    inki_progress progress = {0};
    inki_document document;
    const inki_node *root = inki_read_document(&document, input, &progress, "an atlas's");
    if (root) {
        (*atlas)->path = inki_atlas_copy(*atlas, root, inki_whole_text(input->path));
        inki_read_atlas_frames(*atlas, root, input);
    }
    if (root && progress.status == INK_OK) {
        inki_read_atlas_tags(*atlas, root);
        inki_read_atlas_slices(*atlas, root);
    }
    inki_pool_release(&document.pool);
    return progress.status;
}

ink_status ink_atlas_load(ink_atlas **atlas, const char *path, const ink_load_options *options)
{
    if (!atlas) {
        return INK_ERROR_ARGUMENT;
    }
    *atlas = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : read_atlas(atlas, &input);
    inki_input_close(&input);
    if (status != INK_OK) {
        ink_atlas_destroy(*atlas);
        *atlas = NULL;
    }
    return status;
}

void ink_atlas_destroy(ink_atlas *atlas)
{
    if (!atlas) {
        return;
    }
    for (size_t n = 0; n < atlas->frame_count; n++) {
        ink_surface_destroy(atlas->own_pictures[n]);
    }
    for (size_t n = 0; n < INKI_MAX_ATLAS_SHEETS; n++) {
        ink_surface_destroy(atlas->sheets[n]);
    }
    inki_pool_release(&atlas->pool);
}

const ink_atlas_info *ink_atlas_describe(const ink_atlas *atlas)
{
    return atlas ? &atlas->info : NULL;
}

const ink_aseprite_tag *ink_atlas_find_tag(const ink_atlas *atlas, const char *name)
{
    return atlas && name ? inki_atlas_find(&atlas->tag_names, name) : NULL;
}

const ink_aseprite_slice *ink_atlas_find_slice(const ink_atlas *atlas, const char *name,
                                               size_t frame)
{
    return inki_find_slice(atlas ? atlas->info.slices : NULL, name, frame);
}

ink_status ink_atlas_set_repeats(ink_atlas *atlas, const char *tag, size_t repeats)
{
    return atlas && tag
               ? inki_repeat_tag(atlas->starts, inki_atlas_find(&atlas->tag_names, tag), repeats)
               : INK_ERROR_ARGUMENT;
}

const ink_atlas_frame *ink_atlas_frame_at(const ink_atlas *atlas, const char *name, uint64_t time)
{
    if (!atlas) {
        return NULL;
    }
    const ink_aseprite_tag all = {.last = (int32_t)atlas->frame_count - 1};
    const ink_aseprite_tag *tag = name ? ink_atlas_find_tag(atlas, name) : &all;
    return tag ? &atlas->frames[atlas->steps[inki_tag_frame(atlas->starts, tag, time)]]
               : inki_atlas_find(&atlas->frame_names, name);
}

/* Where a frame's pivot is once the paint has flipped and sized it. */
static ink_pair pivot_as_painted(const ink_atlas_frame *frame, const ink_paint *paint)
{
    bool transposed = paint->flip & INK_FLIP_DIAGONAL;
    double width = transposed ? frame->frame.height : frame->frame.width;
    double height = transposed ? frame->frame.width : frame->frame.height;
    double x = transposed ? frame->pivot.y : frame->pivot.x;
    double y = transposed ? frame->pivot.x : frame->pivot.y;
    x = paint->flip & INK_FLIP_X ? width - x : x;
    y = paint->flip & INK_FLIP_Y ? height - y : y;
    return INK_PAIR(paint->width ? x * paint->width / width : x,
                    paint->height ? y * paint->height / height : y);
}

static int32_t corner_for(int32_t place, double pivot)
{
    return (int32_t)fmin(fmax(place - floor(pivot), INT32_MIN), INT32_MAX);
}

void ink_draw_atlas(ink_canvas *canvas, const ink_atlas *atlas, const char *name, uint64_t time,
                    int32_t x, int32_t y, const ink_paint *paint)
{
    const ink_atlas_frame *frame = ink_atlas_frame_at(atlas, name, time);
    ink_paint full;
    ink_error error;
    if (!atlas) {
        inki_explain(&error, INK_ERROR_ARGUMENT, "the atlas is NULL");
    } else if (!frame) {
        inki_explain(&error, INK_ERROR_ARGUMENT, "%s: there is no tag or frame \"%.100s\"",
                     atlas->path, name);
    } else if (INKI_IMPORT_WITH(ink_paint, blink, &full, paint, &error) == INK_OK) {
        if (frame->pivot.is_set) {
            ink_pair pivot = pivot_as_painted(frame, &full);
            x = corner_for(x, pivot.x);
            y = corner_for(y, pivot.y);
            bool transforms = full.zoom.is_set || full.angle != 0 || full.matrix;
            full.pivot = transforms && !full.pivot.is_set ? pivot : full.pivot;
        }
        ink_draw(canvas, frame->picture, &frame->frame, x, y, &full);
        return;
    }
    ink_canvas_report(canvas, &error);
}

void ink_palette_builder_add_atlas(ink_palette_builder *builder, const ink_atlas *atlas)
{
    if (!atlas) {
        ink_palette_builder_add(builder, NULL);
    }
    /* Frame by frame, so that one smooth picture does not cost the pixel art its exact colours. */
    for (size_t n = 0; atlas && n < atlas->frame_count; n++) {
        ink_surface *sheet = (ink_surface *)atlas->frames[n].picture;
        ink_surface *part = NULL;
        if (!atlas->own_pictures[n]) {
            ink_surface_create(&part, INK_SURFACE(.parent = sheet, .area = atlas->frames[n].frame,
                                                  .allocator = &atlas->pool.allocator));
        }
        ink_palette_builder_add(builder, part ? part : sheet);
        ink_surface_destroy(part);
    }
}
