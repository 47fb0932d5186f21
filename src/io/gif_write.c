/* Writing GIF, through giflib. Each frame brings its own table where its colours differ from the
 * first's, which is how palette cycling survives, and stores only the area that changed. */
#include "io/colors.h"
#include "io/gif.h"
#include "io/writers.h"

#include <inkblit/convert.h>

/* A frame as GIF can hold it. */
typedef struct indexed_frame {
    const ink_surface *picture;
    ink_surface *owned; /* the picture, where it had to be made */
    inki_colors colors;
    int clear_index; /* the first entry that is less than half opaque, or -1 */
    bool overlay;    /* it holds only the pixels that changed, and is clear elsewhere */
} indexed_frame;

typedef struct writer {
    inki_output *output;
    GifFileType *encoder;
    uint8_t *line;
    inki_colors global;
    indexed_frame last;
    bool animated;
    bool see_through; /* so each frame must be whole, and be cleared away after it is shown */
    bool reduced;     /* some frame had over 256 colours */
    bool dropped;     /* some frame was too short to show */
    uint64_t elapsed; /* hundredths of a second */
} writer;

/* How one frame is stored. */
typedef struct patch {
    ink_rect area;
    int transparent;
    bool skips; /* pixels that have not changed are stored as transparent */
} patch;

static int on_write(GifFileType *encoder, const GifByteType *bytes, int count)
{
    inki_write(encoder->UserData, bytes, (size_t)count);
    return count;
}

static ink_status index_or_reduce(writer *gif, ink_surface **result, const ink_surface *picture)
{
    const ink_save_options *options = &gif->output->options;
    ink_status status =
        inki_index_exactly(result, picture, NULL, options->allocator, options->error);
    if (status || *result) {
        return status;
    }
    gif->reduced = true;
    /* Diffused errors would crawl from frame to frame. */
    ink_dither dither = gif->animated ? INK_DITHER_ORDERED : INK_DITHER_DIFFUSION;
    return ink_convert(
        result, picture,
        INK_CONVERT(.dither = dither, .allocator = options->allocator, .error = options->error));
}

/* A frame of over 256 colours can still be exact, if what it changes has fewer. */
static ink_status index_overlay(writer *gif, ink_surface **result, const ink_surface *picture,
                                const ink_surface *before)
{
    const ink_save_options *options = &gif->output->options;
    ink_surface *changes;
    ink_status status = inki_surface_like(&changes, picture, INK_FORMAT_RGBA32, NULL,
                                          options->allocator, options->error);
    for (int32_t y = 0; !status && y < ink_surface_height(picture); y++) {
        uint8_t *row = ink_surface_row(changes, y);
        for (int32_t x = 0; x < ink_surface_width(picture); x++) {
            ink_rgba color = ink_surface_color_at(picture, x, y);
            if (!inki_same_color(color, ink_surface_color_at(before, x, y))) {
                inki_store_pixel(row + 4 * x, INK_FORMAT_RGBX32, color);
            }
        }
    }
    status = status ? status : index_or_reduce(gif, result, changes);
    ink_surface_destroy(changes);
    return status;
}

/* `before` is the frame that will still be on the screen, if any. */
static ink_status index_frame(writer *gif, const ink_surface *picture, const ink_surface *before,
                              indexed_frame *frame)
{
    const ink_save_options *options = &gif->output->options;
    *frame = (indexed_frame){.picture = picture, .clear_index = -1};
    if (ink_surface_format(picture) != INK_FORMAT_INDEX8) {
        const ink_palette *earlier = gif->last.owned ? ink_surface_palette(gif->last.owned) : NULL;
        ink_status status =
            inki_index_exactly(&frame->owned, picture, earlier, options->allocator, options->error);
        if (!status && !frame->owned) {
            frame->overlay = before != NULL;
            status = before ? index_overlay(gif, &frame->owned, picture, before)
                            : index_or_reduce(gif, &frame->owned, picture);
        }
        if (status) {
            return status;
        }
        frame->picture = frame->owned;
    }
    frame->colors = inki_colors_of(frame->picture);
    for (int index = (int)frame->colors.count - 1; index >= 0; index--) {
        frame->clear_index = frame->colors.entries[index].a < 128 ? index : frame->clear_index;
    }
    return INK_OK;
}

/* Whether each index means the same colour in this frame as in the last. */
static void find_steady_indices(const writer *gif, const indexed_frame *frame,
                                bool steady[INK_MAX_COLORS])
{
    for (size_t n = 0; n < INK_MAX_COLORS; n++) {
        steady[n] = inki_same_color(frame->colors.entries[n], gif->last.colors.entries[n]);
    }
}

/* A pixel counts as changed if its index has, so that indices too come back from the file. */
static patch find_changes(const writer *gif, const indexed_frame *frame)
{
    bool steady[INK_MAX_COLORS];
    bool used[INK_MAX_COLORS] = {false};
    find_steady_indices(gif, frame, steady);
    int32_t width = ink_surface_width(frame->picture);
    ink_point low = {INT32_MAX, INT32_MAX};
    ink_point high = {0, 0};
    int64_t changed = 0;
    for (int32_t y = 0; y < ink_surface_height(frame->picture); y++) {
        const uint8_t *now = ink_surface_row(frame->picture, y);
        const uint8_t *before = ink_surface_row(gif->last.picture, y);
        for (int32_t x = 0; x < width; x++) {
            if (now[x] != before[x] || !steady[now[x]]) {
                low = (ink_point){INKI_MIN(low.x, x), INKI_MIN(low.y, y)};
                high = (ink_point){INKI_MAX(high.x, x), y};
                used[now[x]] = true;
                changed++;
            }
        }
    }
    low = changed ? low : high;
    patch result = {{low.x, low.y, high.x - low.x + 1, high.y - low.y + 1}, -1, false};
    /* Skipping breaks up the patterns that LZW lives on, so it pays only for sparse changes. */
    if (changed * 4 < (int64_t)result.area.width * result.area.height) {
        for (int index = 0; index < 1 << GifBitSize((int)frame->colors.count); index++) {
            result.transparent = used[index] ? result.transparent : index;
        }
        result.skips = result.transparent >= 0;
    }
    return result;
}

/* A table's length is a power of two. */
static ColorMapObject table_of(const inki_colors *colors, GifColorType entries[INK_MAX_COLORS])
{
    int bits = GifBitSize((int)colors->count);
    for (size_t n = 0; n < INK_MAX_COLORS; n++) {
        ink_rgba color = colors->entries[n];
        entries[n] = (GifColorType){color.r, color.g, color.b};
    }
    return (ColorMapObject){.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = entries};
}

static bool write_screen(writer *gif, const indexed_frame *first, size_t plays)
{
    GifColorType entries[INK_MAX_COLORS];
    ColorMapObject table = table_of(&first->colors, entries);
    gif->global = first->colors;
    EGifSetGifVersion(gif->encoder, true);
    bool good = EGifPutScreenDesc(gif->encoder, ink_surface_width(first->picture),
                                  ink_surface_height(first->picture), 8,
                                  INKI_MAX(first->clear_index, 0), &table);
    if (plays != 1) {
        inki_write(gif->output, "!\xFF\x0BNETSCAPE2.0\x03\x01", 16);
        inki_write_number(gif->output, plays ? (uint32_t)plays - 1 : 0, 2);
        inki_write_number(gif->output, 0, 1);
    }
    return good;
}

static bool write_pixels(writer *gif, const indexed_frame *frame, patch part)
{
    bool steady[INK_MAX_COLORS];
    find_steady_indices(gif, frame, steady);
    ink_rect area = part.area;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint8_t *now = ink_surface_row(frame->picture, y) + area.x;
        const uint8_t *before = part.skips ? ink_surface_row(gif->last.picture, y) + area.x : NULL;
        for (int32_t x = 0; x < area.width; x++) {
            bool hidden = before ? now[x] == before[x] && steady[now[x]]
                                 : frame->colors.entries[now[x]].a < 128;
            gif->line[x] = hidden ? (uint8_t)part.transparent : now[x];
        }
        if (!EGifPutLine(gif->encoder, gif->line, area.width)) {
            return false;
        }
    }
    return true;
}

static bool write_image(writer *gif, const indexed_frame *frame, int delay)
{
    patch part = {{0, 0, ink_surface_width(frame->picture), ink_surface_height(frame->picture)},
                  frame->clear_index,
                  false};
    if (gif->last.picture && !gif->see_through && !gif->last.overlay && !frame->overlay) {
        part = find_changes(gif, frame);
    }
    GraphicsControlBlock control = {.DisposalMode =
                                        gif->see_through ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
                                    .DelayTime = delay,
                                    .TransparentColor = part.transparent};
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    GifColorType entries[INK_MAX_COLORS];
    ColorMapObject table = table_of(&frame->colors, entries);
    bool local = frame->colors.count != gif->global.count ||
                 memcmp(frame->colors.entries, gif->global.entries,
                        frame->colors.count * sizeof(ink_rgba)) != 0;
    /* Some releases of giflib leak the last image's table, or keep using it. */
    GifFreeMapObject(gif->encoder->Image.ColorMap);
    gif->encoder->Image.ColorMap = NULL;
    return EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif->encoder, part.area.x, part.area.y, part.area.width,
                            part.area.height, false, local ? &table : NULL) &&
           write_pixels(gif, frame, part);
}

/* How long frame `n` is to show from now, in hundredths of a second. Rounding each frame's end, not
 * its length, keeps a long animation in time. A frame that would be too short gets 0, and leaves
 * its time to the next; the last is always shown. */
static uint64_t time_left(const writer *gif, const inki_frame *frames, size_t count, size_t n)
{
    uint64_t total = (frames[count - 1].end + 5) / 10;
    if (!gif->animated || !frames[count - 1].end) {
        return gif->animated ? GIF_SHORTEST_DELAY : total - gif->elapsed;
    }
    total = INKI_MAX(total, GIF_SHORTEST_DELAY);
    uint64_t end =
        n + 1 < count ? INKI_MIN((frames[n].end + 5) / 10, total - GIF_SHORTEST_DELAY) : total;
    return end < gif->elapsed + GIF_SHORTEST_DELAY ? 0 : end - gif->elapsed;
}

static ink_status write_frame(writer *gif, const ink_surface *picture, const ink_surface *before,
                              int delay, size_t plays)
{
    indexed_frame frame;
    ink_status status = index_frame(gif, picture, gif->see_through ? NULL : before, &frame);
    /* giflib is given nothing invalid, and its writes never fail: that leaves memory. */
    if (!status &&
        ((!before && !write_screen(gif, &frame, plays)) || !write_image(gif, &frame, delay))) {
        status = INK_ERROR_MEMORY;
    }
    ink_surface_destroy(gif->last.owned);
    gif->last = frame;
    gif->elapsed += (uint64_t)delay;
    return status;
}

static ink_status write_frames(writer *gif, const inki_frame *frames, size_t count, size_t plays)
{
    ink_status status = INK_OK;
    const ink_surface *before = NULL;
    for (size_t n = 0; n < count && !status; n++) {
        uint64_t left = time_left(gif, frames, count, n);
        bool shows = left || !gif->animated;
        gif->dropped |= !shows;
        /* A frame that outlasts the longest delay is repeated. */
        for (; shows && !status; shows = left > 0) {
            uint64_t delay = left > UINT16_MAX ? UINT16_MAX - GIF_SHORTEST_DELAY : left;
            status = write_frame(gif, frames[n].picture, before, (int)delay, plays);
            before = frames[n].picture;
            left -= delay;
        }
    }
    ink_surface_destroy(gif->last.owned);
    return status;
}

ink_status inki_write_gif(inki_output *output, const inki_frame *frames, size_t count, size_t plays)
{
    writer gif = {.output = output, .animated = count > 1};
    bool partial = false;
    for (size_t n = 0; n < count; n++) {
        inki_alphas alphas = inki_alphas_of(frames[n].picture);
        gif.see_through |= alphas.least < 128;
        partial |= alphas.partial;
    }
    const ink_allocator allocator = inki_allocator(output->options.allocator);
    gif.line = inki_allocate(&allocator, INK_MAX_SIDE, 1);
    gif.encoder = EGifOpen(output, on_write, NULL);
    ink_status status =
        gif.line && gif.encoder ? write_frames(&gif, frames, count, plays) : INK_ERROR_MEMORY;
    if (gif.encoder) {
        EGifCloseFile(gif.encoder, NULL);
    }
    inki_release(&allocator, gif.line);
    if (!status && gif.reduced) {
        inki_output_warn(output, "a GIF frame holds 256 colours, so the colours were reduced");
    }
    if (!status && gif.dropped) {
        inki_output_warn(
            output, "a GIF frame lasts at least 20 ms, so some were dropped to keep the speed");
    }
    if (!status && partial) {
        inki_output_warn(output, "GIF has no translucency, so alpha was rounded to none or all");
    }
    return status;
}

ink_status inki_write_gif_still(inki_output *output, const ink_surface *surface)
{
    return inki_write_gif(output, &(inki_frame){surface, 0}, 1, 1);
}
