#include "io/colors.h"
#include "io/format.h"

enum { MOST_PLAYS = 65536 };

struct ink_animation {
    ink_allocator allocator;
    inki_frame *frames;
    size_t count, capacity;
    size_t plays;

    /* How the first frame was recorded, if it was. */
    ink_point canvas_size, scale, corner;
};

ink_status ink_animation_create(ink_animation **animation, const ink_animation_options *options)
{
    if (!animation) {
        return INK_ERROR_ARGUMENT;
    }
    *animation = NULL;
    ink_animation_options full;
    ink_status status = INKI_IMPORT(ink_animation_options, error, &full, options);
    if (status) {
        return status;
    }
    if (full.plays > MOST_PLAYS) {
        return INKI_FAIL(full.error, INK_ERROR_ARGUMENT,
                         "ink_animation_options.plays is %zu: the most is %d", full.plays,
                         MOST_PLAYS);
    }
    *animation = inki_allocate(full.allocator, 1, sizeof **animation);
    if (!*animation) {
        return inki_out_of_memory(full.error);
    }
    **animation = (ink_animation){.allocator = inki_allocator(full.allocator), .plays = full.plays};
    return INK_OK;
}

void ink_animation_destroy(ink_animation *animation)
{
    if (!animation) {
        return;
    }
    /* A frame may share the pixels of the one before. */
    for (size_t n = animation->count; n--;) {
        ink_surface_destroy((ink_surface *)animation->frames[n].picture);
    }
    inki_release(&animation->allocator, animation->frames);
    inki_release(&animation->allocator, animation);
}

void inki_animation_set_plays(ink_animation *animation, size_t plays)
{
    animation->plays = plays;
}

ink_status inki_check_animation(uint64_t frame_count, uint64_t frame_pixels, ink_error *error)
{
    if (frame_count > INK_MAX_FRAMES || frame_count * frame_pixels > INK_MAX_ANIMATION_PIXELS) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "the animation is too long: the limits are 65535 frames, and 1 Gi pixels "
                         "in all of them");
    }
    return INK_OK;
}

/* Checks that a frame of this size may come next, and makes room for it. */
static ink_status expect_frame(ink_animation *animation, const ink_surface *frame, ink_error *error)
{
    int32_t width = ink_surface_width(frame);
    int32_t height = ink_surface_height(frame);
    const ink_surface *first = animation->count ? animation->frames[0].picture : frame;
    if (width != ink_surface_width(first) || height != ink_surface_height(first)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "frame %zu is %dx%d, but the first is %dx%d",
                         animation->count, (int)width, (int)height, (int)ink_surface_width(first),
                         (int)ink_surface_height(first));
    }
    ink_status status =
        inki_check_animation(animation->count + 1, (uint64_t)width * (uint64_t)height, error);
    if (status || animation->count < animation->capacity) {
        return status;
    }
    size_t capacity = 2 * animation->capacity + 8;
    inki_frame *frames = inki_allocate(&animation->allocator, capacity, sizeof *frames);
    if (!frames) {
        return inki_out_of_memory(error);
    }
    if (animation->count) {
        memcpy(frames, animation->frames, animation->count * sizeof *frames);
    }
    inki_release(&animation->allocator, animation->frames);
    animation->frames = frames;
    animation->capacity = capacity;
    return INK_OK;
}

static uint64_t start_of(const ink_animation *animation, size_t index)
{
    return index ? animation->frames[index - 1].end : 0;
}

ink_status inki_animation_adopt(ink_animation *animation, ink_surface *frame, uint32_t milliseconds,
                                ink_error *error)
{
    ink_status status = expect_frame(animation, frame, error);
    if (status) {
        ink_surface_destroy(frame);
        return status;
    }
    uint64_t end = start_of(animation, animation->count) + milliseconds;
    animation->frames[animation->count++] = (inki_frame){frame, end};
    return INK_OK;
}

static ink_point size_of(const ink_surface *surface)
{
    return (ink_point){ink_surface_width(surface), ink_surface_height(surface)};
}

static size_t row_bytes(const ink_surface *surface)
{
    return (size_t)ink_surface_width(surface) *
           (size_t)inki_pixel_bytes(ink_surface_format(surface));
}

static bool same_pixels(const ink_surface *a, const ink_surface *b)
{
    bool same = ink_surface_format(a) == ink_surface_format(b) && size_of(a).x == size_of(b).x &&
                size_of(a).y == size_of(b).y;
    for (int32_t y = 0; same && y < size_of(a).y; y++) {
        same = !memcmp(ink_surface_row(a, y), ink_surface_row(b, y), row_bytes(a));
    }
    return same;
}

/* A frame that holds still, or only cycles its palette, takes no memory for pixels. Nor do empty
 * rows, where the system gives pages only when they are written. */
static ink_status copy_pixels(ink_surface **copy, const ink_animation *animation,
                              const ink_surface *frame, ink_error *error)
{
    const ink_surface *last = ink_animation_frame(animation, animation->count - 1);
    ink_point size = size_of(frame);
    if (last && same_pixels(last, frame)) {
        return ink_surface_create(
            copy, INK_SURFACE(.parent = (ink_surface *)last, .area = {0, 0, size.x, size.y},
                              .allocator = &animation->allocator, .error = error));
    }
    ink_status status = inki_surface_like(copy, frame, ink_surface_format(frame), NULL,
                                          &animation->allocator, error);
    for (int32_t y = 0; !status && y < size.y; y++) {
        const uint8_t *row = ink_surface_row(frame, y);
        if (row[0] || memcmp(row, row + 1, row_bytes(frame) - 1) != 0) {
            memcpy(ink_surface_row(*copy, y), row, row_bytes(frame));
        }
    }
    return status;
}

ink_status ink_animation_add(ink_animation *animation, const ink_surface *frame,
                             uint32_t milliseconds, ink_error *error)
{
    if (!animation || !frame) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the animation or its new frame is NULL");
    }
    ink_palette *palette = NULL;
    ink_surface *copy = NULL;
    const ink_palette_options *colors =
        INK_PALETTE(.copy = ink_surface_palette(frame), .allocator = &animation->allocator,
                    .error = error);
    ink_status status = colors->copy ? ink_palette_create(&palette, colors) : INK_OK;
    status = status ? status : copy_pixels(&copy, animation, frame, error);
    if (!status) {
        ink_surface_set_palette(copy, palette);
    }
    ink_palette_destroy(palette);
    return status ? status : inki_animation_adopt(animation, copy, milliseconds, error);
}

/* The scale of each axis. A bad one is left for ink_present to explain. */
static ink_point scale_of(const ink_view *view)
{
    return (ink_point){INKI_MAX(view->scale_x ? view->scale_x : view->scale, 1),
                       INKI_MAX(view->scale_y ? view->scale_y : view->scale, 1)};
}

/* Changes the view of a window that has been resized, to suit frames of the first one's size. */
static void fit_view(const ink_animation *animation, const ink_canvas *canvas,
                     ink_point canvas_size, ink_view *view)
{
    ink_point scale = animation->scale;
    ink_rect area = {animation->corner.x, animation->corner.y, 0, 0};
    if (canvas_size.x != animation->canvas_size.x || canvas_size.y != animation->canvas_size.y) {
        ink_point frame = size_of(animation->frames[0].picture);
        scale.x = scale.y = ink_fit_window(canvas, frame.x, frame.y, &area);
    }
    view->scale_x = scale.x;
    view->scale_y = scale.y;
    view->x = area.x;
    view->y = area.y;
}

static ink_status present_to_new(ink_surface **window, ink_animation *animation, ink_canvas *canvas,
                                 ink_view *view, ink_error *error)
{
    ink_point size = size_of(ink_canvas_target(canvas));
    ink_point scale = scale_of(view);
    int64_t width = (int64_t)size.x * scale.x + 2 * (int64_t)view->x;
    int64_t height = (int64_t)size.y * scale.y + 2 * (int64_t)view->y;
    if (animation->count) {
        ink_point first = size_of(animation->frames[0].picture);
        if (width != first.x || height != first.y) {
            fit_view(animation, canvas, size, view);
        }
        width = first.x;
        height = first.y;
    }
    ink_status status = inki_check_extent(width, height, "the recorded frame", error);
    if (!status) {
        status = ink_surface_create(
            window, INK_SURFACE(.width = (int32_t)width, .height = (int32_t)height,
                                .format = INK_FORMAT_RGBA32, .allocator = &animation->allocator,
                                .error = error));
    }
    if (!status && ink_present(canvas, *window, view)) {
        status = ink_canvas_take_error(canvas, error);
    }
    if (!status && !animation->count) {
        animation->canvas_size = size;
        animation->scale = scale;
        animation->corner = (ink_point){view->x, view->y};
    }
    return status;
}

/* Frames are kept indexed where they can be, in a quarter of the memory. */
ink_status ink_animation_record(ink_animation *animation, ink_canvas *canvas, const ink_view *view,
                                uint32_t milliseconds, ink_error *error)
{
    if (!animation || !canvas) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the animation or the canvas is NULL");
    }
    ink_view full;
    ink_surface *window = NULL;
    ink_surface *indexed = NULL;
    ink_status status = INKI_IMPORT_WITH(ink_view, fade_amount, &full, view, error);
    status = status ? status : present_to_new(&window, animation, canvas, &full, error);
    if (!status) {
        const ink_surface *last = ink_animation_frame(animation, animation->count - 1);
        status = inki_index_exactly(&indexed, window, last ? ink_surface_palette(last) : NULL,
                                    &animation->allocator, error);
    }
    if (status || indexed) {
        ink_surface_destroy(window);
        window = indexed;
    }
    return status ? status : inki_animation_adopt(animation, window, milliseconds, error);
}

size_t ink_animation_count(const ink_animation *animation)
{
    return animation ? animation->count : 0;
}

size_t ink_animation_plays(const ink_animation *animation)
{
    return animation ? animation->plays : 0;
}

const ink_surface *ink_animation_frame(const ink_animation *animation, size_t index)
{
    return animation && index < animation->count ? animation->frames[index].picture : NULL;
}

uint32_t ink_animation_duration(const ink_animation *animation, size_t index)
{
    if (!animation || index >= animation->count) {
        return 0;
    }
    return (uint32_t)(animation->frames[index].end - start_of(animation, index));
}

const ink_surface *ink_animation_frame_at(const ink_animation *animation, uint64_t milliseconds)
{
    if (!animation || !animation->count) {
        return NULL;
    }
    size_t low = 0;
    size_t high = animation->count - 1;
    uint64_t length = animation->frames[high].end;
    if (!length || (animation->plays && milliseconds / length >= animation->plays)) {
        low = high;
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (animation->frames[middle].end > milliseconds % length) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return animation->frames[low].picture;
}

static ink_status read_animation(ink_animation **animation, inki_input *input)
{
    input->options.frame = 0;
    ink_status status =
        ink_animation_create(animation, INK_ANIMATION(.allocator = input->options.allocator,
                                                      .error = input->options.error));
    status = status ? inki_input_blame(input, status) : inki_read_frames(*animation, input);
    if (status) {
        ink_animation_destroy(*animation);
        *animation = NULL;
    }
    return status;
}

ink_status ink_animation_load(ink_animation **animation, const char *path,
                              const ink_load_options *options)
{
    if (!animation) {
        return INK_ERROR_ARGUMENT;
    }
    *animation = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : read_animation(animation, &input);
    inki_input_close(&input);
    return status;
}

static ink_status read_length(ink_animation_length *length, inki_input *input)
{
    const inki_codec *codec = inki_codec_of(input->format);
    if (codec->measure && input->length) {
        return codec->measure(length, input);
    }
    ink_animation *animation;
    ink_status status = read_animation(&animation, input);
    if (animation) {
        *length = (ink_animation_length){(uint32_t)animation->count, (uint32_t)animation->plays,
                                         start_of(animation, animation->count)};
    }
    ink_animation_destroy(animation);
    return status;
}

ink_status ink_animation_measure(ink_animation_length *length, const char *path,
                                 const ink_load_options *options)
{
    if (!length) {
        return INK_ERROR_ARGUMENT;
    }
    *length = (ink_animation_length){0};
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : read_length(length, &input);
    inki_input_close(&input);
    return status;
}

static ink_status write_animation(inki_output *output, const ink_animation *animation)
{
    if (!animation || !animation->count) {
        return inki_nothing_to_save(output, "frame");
    }
    const inki_codec *codec = inki_codec_of(output->format);
    return codec->write_frames
               ? codec->write_frames(output, animation->frames, animation->count, animation->plays)
               : inki_cannot_save(output, "an animation", ".gif");
}

ink_status ink_animation_save(const ink_animation *animation, const char *path,
                              const ink_save_options *options)
{
    inki_output output;
    ink_status status = inki_output_open(&output, path, options);
    return inki_output_close(&output, status ? status : write_animation(&output, animation));
}
