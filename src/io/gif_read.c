/* Reading GIF: its images are composed over transparency, as browsers do.
 * A frame stays indexed whenever its image's table can show all of it. */
#include "io/colors.h"
#include "io/gif.h"
#include "io/readers.h"

/* A pixel of the screen is 0 where it is clear, else (image number + 1) << 8 | index. */
typedef uint32_t screen_pixel;

typedef struct player {
    const inki_input *input;
    inki_gif_outline outline;
    inki_lzw *decoder;
    screen_pixel *screen;
    screen_pixel *kept; /* what lay under an image that is to be taken away again */
    uint8_t *line;
} player;

static uint64_t screen_pixels(const player *gif)
{
    return (uint64_t)gif->outline.width * (uint64_t)gif->outline.height;
}

static ink_status open_player(player *gif, const inki_input *input)
{
    *gif = (player){.input = input};
    ink_status status = inki_gif_survey(&gif->outline, input);
    return status ? status
                  : inki_input_check_extent(input, gif->outline.width, gif->outline.height);
}

/* Checks the cost of decoding `images` and of making `frames` from them, then allocates. */
static ink_status start_playing(player *gif, size_t images, size_t frames)
{
    const inki_input *input = gif->input;
    uint64_t decoded = 0;
    bool keeps = false;
    for (const inki_gif_image *image = gif->outline.images; images--; image++) {
        decoded += (uint64_t)image->area.width * (uint64_t)image->area.height;
        keeps |= image->control.DisposalMode == DISPOSE_PREVIOUS;
    }
    if (frames * screen_pixels(gif) > INK_MAX_PIXELS) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT,
                           "%zu frames of %dx%d pass the limit of 256 Mi pixels: load one frame",
                           frames, (int)gif->outline.width, (int)gif->outline.height);
    }
    ink_status status =
        inki_input_blame(input, inki_check_animation(1, decoded, input->options.error));
    if (!status) {
        status = inki_input_check_budget(input, INKI_MAX(decoded, frames * screen_pixels(gif)));
    }
    if (status) {
        return status;
    }
    const ink_allocator *allocator = input->options.allocator;
    size_t count = (size_t)screen_pixels(gif);
    gif->screen = inki_allocate_zeroed(allocator, count, sizeof *gif->screen);
    gif->kept = inki_allocate(allocator, keeps ? count : 0, sizeof *gif->kept);
    gif->line = inki_allocate(allocator, UINT16_MAX, 1);
    gif->decoder = inki_allocate(allocator, 1, sizeof *gif->decoder);
    return gif->screen && gif->kept && gif->line && gif->decoder ? INK_OK : INKI_NO_MEMORY(input);
}

static ink_status close_player(player *gif, ink_status status)
{
    const ink_allocator *allocator = gif->input->options.allocator;
    if (!status && gif->outline.unfinished) {
        inki_input_warn(gif->input, "the file has no trailer, so later frames may be missing");
    }
    inki_release(allocator, gif->decoder);
    inki_release(allocator, gif->outline.images);
    inki_release(allocator, gif->screen);
    inki_release(allocator, gif->kept);
    inki_release(allocator, gif->line);
    return status;
}

/* The part of an image that is on the screen. */
static ink_rect visible_area(const player *gif, size_t number)
{
    ink_rect area = gif->outline.images[number].area;
    area.width = INKI_MIN(area.width, gif->outline.width - area.x);
    area.height = area.width > 0 ? INKI_MIN(area.height, gif->outline.height - area.y) : 0;
    return area;
}

/* Copies an image's area from one screen to another, or clears it where `from` is NULL. */
static void copy_area(const player *gif, size_t number, screen_pixel *to, const screen_pixel *from)
{
    ink_rect area = visible_area(gif, number);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        size_t at = (size_t)y * (size_t)gif->outline.width + (size_t)area.x;
        if (from) {
            memcpy(to + at, from + at, (size_t)area.width * sizeof *to);
        } else {
            memset(to + at, 0, (size_t)area.width * sizeof *to);
        }
    }
}

static void put_line(player *gif, size_t number, int32_t y)
{
    ink_rect area = visible_area(gif, number);
    int transparent = gif->outline.images[number].control.TransparentColor;
    for (int32_t x = 0; y < area.height && x < area.width; x++) {
        if (gif->line[x] != transparent) {
            gif->screen[(area.y + y) * gif->outline.width + area.x + x] =
                (screen_pixel)(number + 1) << 8 | gif->line[x];
        }
    }
}

static bool decode_image(player *gif, size_t number)
{
    static const struct {
        int32_t first, step;
    } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    const inki_gif_image *image = &gif->outline.images[number];
    if (!image->area.width || !image->area.height) {
        return true;
    }
    if (!inki_lzw_start(gif->decoder, image->pixels)) {
        return false;
    }
    bool interlaced = image->interlaced;
    for (size_t pass = interlaced ? 0 : 4; pass < (interlaced ? 4U : 5U); pass++) {
        for (int32_t y = passes[pass].first; y < image->area.height; y += passes[pass].step) {
            if (!inki_lzw_read(gif->decoder, gif->line, (size_t)image->area.width)) {
                return false;
            }
            put_line(gif, number, y);
        }
    }
    return true;
}

/* Takes the screen from showing the image before `number` to showing that one. */
static ink_status advance(player *gif, size_t number)
{
    const inki_gif_image *images = gif->outline.images;
    int disposal = number ? images[number - 1].control.DisposalMode : DISPOSE_DO_NOT;
    if (disposal == DISPOSE_BACKGROUND || disposal == DISPOSE_PREVIOUS) {
        copy_area(gif, number - 1, gif->screen, disposal == DISPOSE_PREVIOUS ? gif->kept : NULL);
    }
    if (images[number].control.DisposalMode == DISPOSE_PREVIOUS) {
        copy_area(gif, number, gif->kept, gif->screen);
    }
    if (decode_image(gif, number)) {
        return INK_OK;
    }
    return INKI_BAD_BYTE(gif->input, gif->decoder->data.at,
                         "the pixels of frame %zu are damaged, or too few", number);
}

static ink_rgba table_color(const inki_gif_image *image, size_t index)
{
    if (index >= image->color_count) {
        return INKI_BLACK;
    }
    const uint8_t *rgb = image->table + 3 * index;
    return (ink_rgba){rgb[0], rgb[1], rgb[2], 255};
}

static ink_rgba screen_color(const player *gif, screen_pixel pixel)
{
    return pixel ? table_color(&gif->outline.images[(pixel >> 8) - 1], pixel & 255) : (ink_rgba){0};
}

/* An index that no opaque pixel has: the declared one, else a new one, else any. */
static int find_clear_index(const inki_gif_image *image, const bool used[INK_MAX_COLORS])
{
    int declared = image->control.TransparentColor;
    if (declared >= 0 && !used[declared]) {
        return declared;
    }
    for (size_t n = 0; n < INK_MAX_COLORS; n++) {
        size_t index = (image->color_count + n) % INK_MAX_COLORS;
        if (!used[index]) {
            return (int)index;
        }
    }
    return -1;
}

/* Finds the palette that shows the screen with its indices as they are, if there is one. */
static bool find_palette(const player *gif, size_t number, inki_colors *colors, int *clear_index)
{
    const inki_gif_image *image = &gif->outline.images[number];
    for (size_t index = 0; index < INK_MAX_COLORS; index++) {
        colors->entries[index] = table_color(image, index);
    }
    bool used[INK_MAX_COLORS] = {false};
    /* After the first image, a transparent index may only stand for "unchanged". */
    bool has_clear = !number && image->control.TransparentColor >= 0;
    for (size_t at = 0, end = (size_t)screen_pixels(gif); at < end; at++) {
        screen_pixel pixel = gif->screen[at];
        has_clear |= !pixel;
        if (pixel && (!at || pixel != gif->screen[at - 1])) {
            used[pixel & 255] = true;
            if (!inki_same_color(screen_color(gif, pixel), colors->entries[pixel & 255])) {
                return false;
            }
        }
    }
    colors->count = image->color_count;
    *clear_index = has_clear ? find_clear_index(image, used) : -1;
    if (*clear_index >= 0) {
        colors->entries[*clear_index].a = 0;
        colors->count = INKI_MAX(colors->count, (size_t)*clear_index + 1);
    }
    return !has_clear || *clear_index >= 0;
}

static ink_status take_frame(const player *gif, size_t number, ink_surface **frame)
{
    inki_colors colors;
    int clear_index = 0;
    bool indexed = find_palette(gif, number, &colors, &clear_index);
    int32_t width = gif->outline.width;
    ink_status status = inki_input_surface(gif->input, frame, width, gif->outline.height,
                                           indexed ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBA32,
                                           colors.entries, indexed ? colors.count : 0);
    const screen_pixel *in = gif->screen;
    for (int32_t y = 0; !status && y < gif->outline.height; y++, in += width) {
        uint8_t *row = ink_surface_row(*frame, y);
        for (int32_t x = 0; x < width; x++) {
            if (indexed) {
                row[x] = in[x] ? (uint8_t)in[x] : (uint8_t)clear_index;
            } else {
                inki_store_pixel(row + 4 * x, INK_FORMAT_RGBA32, screen_color(gif, in[x]));
            }
        }
    }
    return status;
}

ink_status inki_gif_surface(ink_surface **surface, const inki_input *input)
{
    player gif;
    size_t wanted = (size_t)input->options.frame;
    ink_status status = open_player(&gif, input);
    status = status ? status : inki_input_check_frame(input, gif.outline.count);
    status = status ? status : start_playing(&gif, wanted + 1, 1);
    for (size_t number = 0; !status && number <= wanted; number++) {
        status = advance(&gif, number);
    }
    return close_player(&gif, status ? status : take_frame(&gif, wanted, surface));
}

static uint32_t duration_of(const inki_gif_outline *outline, size_t number)
{
    int delay = outline->images[number].control.DelayTime;
    return delay < GIF_SHORTEST_DELAY && outline->count > 1 ? 100 : 10 * (uint32_t)delay;
}

ink_status inki_gif_animation(ink_animation *animation, const inki_input *input)
{
    player gif;
    ink_status status = open_player(&gif, input);
    status = status ? status : start_playing(&gif, gif.outline.count, gif.outline.count);
    inki_animation_set_plays(animation, gif.outline.plays);
    for (size_t number = 0; !status && number < gif.outline.count; number++) {
        ink_surface *frame = NULL;
        status = advance(&gif, number);
        status = status ? status : take_frame(&gif, number, &frame);
        if (!status) {
            status = inki_animation_adopt(animation, frame, duration_of(&gif.outline, number),
                                          input->options.error);
            inki_input_blame(input, status);
        }
    }
    return close_player(&gif, status);
}

ink_status inki_gif_length(ink_animation_length *length, const inki_input *input)
{
    inki_gif_outline outline;
    ink_status status = inki_gif_survey(&outline, input);
    if (!status) {
        *length = (ink_animation_length){(uint32_t)outline.count, (uint32_t)outline.plays, 0};
        for (size_t number = 0; number < outline.count; number++) {
            length->milliseconds += duration_of(&outline, number);
        }
    }
    inki_release(input->options.allocator, outline.images);
    return status;
}
