/* Flattening the layers of one frame. An indexed sprite is tried as indices first, and starts again
 * in RGBA at the first pixel that needs a blended colour. */
#include "io/aseprite/sprite.h"

#include "base/rect.h"
#include "io/bytes.h"
#include "io/inflate.h"

typedef struct flattener {
    const ink_aseprite *sprite;
    const inki_input *input;
    const inki_aseprite_frame *frame;
    inki_aseprite_item *items;
    size_t item_count;
    ink_rect whole;                 /* the area of the sprite that is drawn */
    ink_format format;              /* drawn in: INDEX8 or RGBA32 */
    ink_rgba clear[INK_MAX_COLORS]; /* the entries, with the transparent index transparent */
    const ink_rgba *base;           /* those of the finished picture */
    bool needs_blending;
} flattener;

/* The picture, or a group's own. Rows have no gaps. */
typedef struct sheet {
    uint8_t *pixels;
    const ink_rgba *colors;
} sheet;

/* Pixels on their way to a sheet. */
typedef struct patch {
    const uint8_t *pixels;
    ptrdiff_t across, down; /* bytes to the next pixel each way, so that a tile can be flipped */
    ink_format format;
    const ink_rgba *colors;
    int64_t x, y;
    int32_t width, height;
    uint8_t opacity;
    inki_blend_mode mode;
} patch;

static bool lay_indices(uint8_t *to, const sheet *target, const uint8_t *from, const patch *source,
                        int32_t count)
{
    for (int32_t x = 0; x < count; x++) {
        uint8_t index = from[x * source->across];
        uint8_t alpha = source->colors[index].a;
        if (alpha == 0) {
            continue;
        }
        bool covers = alpha == 255 && source->mode == INKI_MODE_NORMAL;
        if (source->opacity < 255 || !(covers || target->colors[to[x]].a == 0)) {
            return false;
        }
        to[x] = index;
    }
    return true;
}

static void lay_colors(uint8_t *to, const uint8_t *from, patch source, int32_t count)
{
    for (int32_t x = 0; x < count; x++, to += 4) {
        const uint8_t *pixel = from + x * source.across;
        ink_rgba color = source.format == INK_FORMAT_INDEX8 ? source.colors[*pixel]
                                                            : inki_load_pixel(pixel, source.format);
        if (color.a == 0) {
            continue;
        }
        color.a = inki_mul(color.a, source.opacity);
        if (to[3] != 0 && (color.a < 255 || source.mode != INKI_MODE_NORMAL)) {
            color = inki_aseprite_blend(inki_load_pixel(to, INK_FORMAT_RGBA32), color, source.mode);
        }
        memcpy(to, &color, sizeof color);
    }
}

static void lay(flattener *job, const sheet *target, const patch *source)
{
    ink_rect area = inki_clip_edges(job->whole, source->x, source->y, source->x + source->width,
                                    source->y + source->height);
    size_t pixel_bytes = (size_t)inki_pixel_bytes(job->format);
    for (int32_t y = area.y; y < area.y + area.height && !job->needs_blending; y++) {
        const uint8_t *from =
            source->pixels + (y - source->y) * source->down + (area.x - source->x) * source->across;
        uint8_t *to =
            target->pixels +
            (size_t)((y - job->whole.y) * job->whole.width + area.x - job->whole.x) * pixel_bytes;
        if (job->format == INK_FORMAT_INDEX8) {
            job->needs_blending = !lay_indices(to, target, from, source, area.width);
        } else {
            lay_colors(to, from, *source, area.width);
        }
    }
}

/* Transposing comes first, then the mirrors. Of a tile that is not square, only the square part can
 * be transposed. */
static void flip_tile(patch *tile, const inki_cel_content *content, uint32_t cell)
{
    int32_t width = tile->width;
    int32_t height = tile->height;
    if (cell & content->diagonal_mask) {
        ptrdiff_t across = tile->across;
        tile->across = tile->down;
        tile->down = across;
        tile->width = tile->height = INKI_MIN(width, height);
    }
    if (cell & content->x_mask) {
        tile->pixels += (tile->width - 1) * tile->across;
        tile->across = -tile->across;
        tile->x += width - tile->width;
    }
    if (cell & content->y_mask) {
        tile->pixels += (tile->height - 1) * tile->down;
        tile->down = -tile->down;
        tile->y += height - tile->height;
    }
}

static void lay_tiles(flattener *job, const sheet *target, const inki_cel *cel,
                      const uint8_t *cells, patch model)
{
    const inki_aseprite_tileset *tileset = cel->layer->tileset;
    const inki_cel_content *content = &cel->content;
    model.width = tileset->width;
    model.height = tileset->height;
    model.down = model.across * model.width;
    for (int64_t row = 0; row < content->height; row++) {
        for (int64_t column = 0; column < content->width; column++, cells += content->item_bytes) {
            uint32_t cell = inki_little_endian(cells, (size_t)content->item_bytes);
            uint32_t id = cell & content->id_mask;
            if (id < tileset->count && (id || !tileset->zero_is_empty)) {
                patch tile = model;
                tile.pixels = tileset->pixels + (size_t)id * (size_t)(model.height * model.down);
                tile.x += column * model.width;
                tile.y += row * model.height;
                flip_tile(&tile, content, cell);
                lay(job, target, &tile);
            }
        }
    }
}

/* Leaves `unpacked` alone where the cel is raw. */
static ink_status unpack(const flattener *job, const inki_cel *cel, uint8_t **unpacked)
{
    const inki_cel_content *content = &cel->content;
    const inki_aseprite_tileset *tileset = cel->layer->tileset;
    if (tileset && !tileset->pixels) {
        return INKI_REFUSE(job->input, tileset->failure->status,
                           "the tiles of layer \"%.40s\" are in another file: %s",
                           cel->layer->open.name, tileset->failure->message);
    }
    if (!content->packed) {
        return INK_OK;
    }
    size_t count = (size_t)content->width * (size_t)content->height;
    *unpacked = inki_allocate(&job->sprite->pool.allocator, count, (size_t)content->item_bytes);
    if (!*unpacked) {
        return INKI_NO_MEMORY(job->input);
    }
    char what[128];
    (void)snprintf(what, sizeof what, "byte %zu: the cel of layer \"%.40s\" in frame %td",
                   content->offset, cel->layer->open.name, job->frame - job->sprite->frames);
    return inki_inflate(job->input, what, INKI_DEFLATE, job->input->data + content->offset,
                        content->length, *unpacked, count * (size_t)content->item_bytes);
}

ink_status inki_aseprite_check_cels(const ink_aseprite *sprite, const inki_input *input,
                                    size_t frame)
{
    const flattener job = {.sprite = sprite, .input = input, .frame = &sprite->frames[frame]};
    ink_status status = INK_OK;
    for (size_t n = 0; n < job.frame->cel_count && status == INK_OK; n++) {
        const inki_cel *cel = &job.frame->cels[n];
        uint8_t *unpacked = NULL;
        status = inki_aseprite_draws(cel, NULL) ? unpack(&job, cel, &unpacked) : INK_OK;
        inki_release(&sprite->pool.allocator, unpacked);
    }
    return status;
}

static ink_status lay_cel(flattener *job, const sheet *target, const inki_cel *cel)
{
    const inki_aseprite_layer *layer = cel->layer;
    uint8_t *unpacked = NULL;
    ink_status status = unpack(job, cel, &unpacked);
    ink_format format = job->sprite->info.format;
    patch source = {.pixels = unpacked ? unpacked : job->input->data + cel->content.offset,
                    .across = inki_pixel_bytes(format),
                    .down = (ptrdiff_t)inki_pixel_bytes(format) * cel->content.width,
                    .format = format,
                    .colors = layer->is_background ? job->base : job->clear,
                    .x = cel->x,
                    .y = cel->y,
                    .width = cel->content.width,
                    .height = cel->content.height,
                    .opacity = inki_mul(cel->opacity, (unsigned)layer->open.opacity),
                    .mode = layer->mode};
    if (status == INK_OK && layer->is_tilemap) {
        lay_tiles(job, target, cel, source.pixels, source);
    } else if (status == INK_OK) {
        lay(job, target, &source);
    }
    inki_release(&job->sprite->pool.allocator, unpacked);
    return status;
}

/* Fills zeroed pixels with the transparent index, or with its colour where it has one. */
static void start_sheet(const flattener *job, const sheet *target)
{
    int32_t transparent = job->sprite->info.transparent_index;
    size_t count = (size_t)job->whole.width * (size_t)job->whole.height;
    if (job->format == INK_FORMAT_INDEX8 && transparent) {
        memset(target->pixels, transparent, count);
    } else if (job->format != INK_FORMAT_INDEX8 && transparent >= 0 &&
               target->colors[transparent].a) {
        for (size_t at = 0; at < count; at++) {
            memcpy(target->pixels + at * 4, &target->colors[transparent], 4);
        }
    }
}

static ink_status lay_items(flattener *job, const sheet *target, int32_t owner);

static ink_status lay_group(flattener *job, const sheet *target, const inki_aseprite_layer *group)
{
    const ink_allocator *allocator = &job->sprite->pool.allocator;
    ptrdiff_t pixel_bytes = inki_pixel_bytes(job->format);
    ptrdiff_t row_bytes = job->whole.width * pixel_bytes;
    sheet own = {inki_allocate_zeroed(allocator, (size_t)job->whole.height, (size_t)row_bytes),
                 job->clear};
    ink_status status =
        own.pixels ? lay_items(job, &own, group->index) : INKI_NO_MEMORY(job->input);
    if (status == INK_OK) {
        lay(job, target,
            &(patch){.pixels = own.pixels,
                     .across = pixel_bytes,
                     .down = row_bytes,
                     .format = job->format,
                     .colors = job->clear,
                     .x = job->whole.x,
                     .y = job->whole.y,
                     .width = job->whole.width,
                     .height = job->whole.height,
                     .opacity = (uint8_t)group->open.opacity,
                     .mode = group->mode});
    }
    inki_release(allocator, own.pixels);
    return status;
}

static ink_status lay_items(flattener *job, const sheet *target, int32_t owner)
{
    start_sheet(job, target);
    ink_status status = INK_OK;
    for (size_t n = 0; n < job->item_count && !status && !job->needs_blending; n++) {
        const inki_aseprite_item *next = &job->items[n];
        if (next->owner == owner) {
            status =
                next->cel ? lay_cel(job, target, next->cel) : lay_group(job, target, next->layer);
        }
    }
    return status;
}

static ink_status try_format(ink_surface **picture, flattener *job, ink_format format,
                             ink_palette *palette)
{
    job->format = format;
    job->needs_blending = false;
    ink_status status = ink_surface_create(
        picture,
        INK_SURFACE(.width = job->whole.width, .height = job->whole.height, .format = format,
                    .palette = palette, .allocator = &job->sprite->pool.allocator));
    return status ? INKI_NO_MEMORY(job->input)
                  : lay_items(job, &(sheet){ink_surface_row(*picture, 0), job->base}, -1);
}

static ink_status make_grey(ink_surface **picture, const flattener *job)
{
    ink_surface *grey = NULL;
    if (ink_surface_create(&grey,
                           INK_SURFACE(.width = job->whole.width, .height = job->whole.height,
                                       .format = INK_FORMAT_GREY_ALPHA,
                                       .allocator = &job->sprite->pool.allocator))) {
        return INKI_NO_MEMORY(job->input);
    }
    for (int32_t y = 0; y < job->whole.height; y++) {
        const uint8_t *from = ink_surface_row(*picture, y);
        uint8_t *to = ink_surface_row(grey, y);
        for (int32_t x = 0; x < job->whole.width; x++) {
            to[2 * x] = from[4 * x];
            to[2 * x + 1] = from[4 * x + 3];
        }
    }
    ink_surface_destroy(*picture);
    *picture = grey;
    return INK_OK;
}

static ink_status draw(ink_surface **picture, flattener *job, ink_palette *palette)
{
    ink_format format = job->sprite->info.format;
    if (format == INK_FORMAT_INDEX8) {
        memcpy(job->clear, job->frame->colors->entries, sizeof job->clear);
        job->clear[job->sprite->info.transparent_index].a = 0;
        job->base = palette == job->frame->colors->solid ? job->frame->colors->entries : job->clear;
        ink_status status = try_format(picture, job, format, palette);
        if (status != INK_OK || !job->needs_blending) {
            return status;
        }
        ink_surface_destroy(*picture);
    }
    ink_status status = try_format(picture, job, INK_FORMAT_RGBA32, NULL);
    return status == INK_OK && format == INK_FORMAT_GREY_ALPHA ? make_grey(picture, job) : status;
}

ink_status inki_aseprite_flatten(ink_surface **picture, const ink_aseprite *sprite,
                                 const inki_input *input, size_t frame,
                                 const inki_aseprite_layer *only, ink_rect area)
{
    *picture = NULL;
    flattener job = {
        .sprite = sprite, .input = input, .frame = &sprite->frames[frame], .whole = area};
    job.base = job.clear;
    job.items =
        inki_allocate(&sprite->pool.allocator, (size_t)sprite->info.layer_count, sizeof *job.items);
    if (!job.items) {
        return INKI_NO_MEMORY(input);
    }
    job.item_count = inki_aseprite_list(job.items, sprite, frame, only);
    ink_status status = draw(picture, &job, inki_aseprite_palette_of(sprite, frame, only));
    inki_release(&sprite->pool.allocator, job.items);
    if (status != INK_OK) {
        ink_surface_destroy(*picture);
        *picture = NULL;
    }
    return status;
}
