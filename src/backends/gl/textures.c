/* The cache of source textures.
 *
 * A caller may change pixels between any two draws, and addresses get reused, so an address only
 * suggests a texture. What decides is a copy of the pixels, compared wherever a draw reads. */
#include "backends/gl/renderer.h"

enum { NO_FOLD = 30 };

inki_gl_image inki_gl_image_of(const ink_surface *surface)
{
    static const inki_gl_layout by_bytes[] = {
        [1] = INKI_GL_ONE_BYTE, [2] = INKI_GL_TWO_BYTES, [4] = INKI_GL_FOUR_BYTES};
    return (inki_gl_image){.pixels = surface->pixels,
                           .stride = surface->stride,
                           .width = surface->width,
                           .height = surface->height,
                           .layout = by_bytes[inki_pixel_bytes(surface->format)]};
}

static ink_rect all_of(const inki_gl_image *image)
{
    return (ink_rect){0, 0, image->width, image->height};
}

static size_t bytes_in(const inki_gl_image *image)
{
    return (size_t)image->width * (size_t)image->height * inki_gl_texel_bytes(image->layout);
}

static bool same_shape(const inki_gl_image *a, const inki_gl_image *b)
{
    return a->width == b->width && a->height == b->height && a->layout == b->layout;
}

static bool stands_for(const inki_gl_texture *texture, const inki_gl_image *image)
{
    return texture->image.pixels == image->pixels && texture->image.stride == image->stride &&
           same_shape(&texture->image, image);
}

/* An area, in the caller's memory and in the copy. */
typedef struct patch {
    const uint8_t *pixels;
    uint8_t *copy;
    ptrdiff_t stride, copy_stride;
    size_t texel_bytes, row_bytes;
} patch;

static patch patch_of(const inki_gl_texture *texture, ink_rect area)
{
    const inki_gl_image *image = &texture->image;
    ptrdiff_t bytes = (ptrdiff_t)inki_gl_texel_bytes(image->layout);
    return (patch){.pixels = image->pixels + area.y * image->stride + area.x * bytes,
                   .copy = texture->copy + ((ptrdiff_t)area.y * image->width + area.x) * bytes,
                   .stride = image->stride,
                   .copy_stride = image->width * bytes,
                   .texel_bytes = (size_t)bytes,
                   .row_bytes = (size_t)(area.width * bytes)};
}

static bool row_differs(const patch *rows, int32_t y)
{
    return memcmp(rows->pixels + y * rows->stride, rows->copy + y * rows->copy_stride,
                  rows->row_bytes) != 0;
}

/* Alpha is the last byte of a texel of two or four. */
static size_t count_soft(const uint8_t *row, const patch *rows)
{
    size_t soft = 0;
    size_t step = rows->texel_bytes;
    for (size_t at = step - 1; (step == 2 || step == 4) && at < rows->row_bytes; at += step) {
        soft += row[at] != 0 && row[at] != 255;
    }
    return soft;
}

static void upload(inki_gl_renderer *gl, inki_gl_texture *texture, ink_rect area)
{
    patch rows = patch_of(texture, area);
    for (int32_t y = 0; y < area.height; y++) {
        uint8_t *copy = rows.copy + y * rows.copy_stride;
        texture->soft_texels -= count_soft(copy, &rows);
        memcpy(copy, rows.pixels + y * rows.stride, rows.row_bytes);
        texture->soft_texels += count_soft(copy, &rows);
    }
    int32_t fold = 1 << texture->fold_bits;
    int32_t width = texture->image.width;
    for (int32_t y = area.y; y < area.y + area.height;) {
        int32_t height = INKI_MIN(area.y + area.height - y, fold - y % fold);
        ink_rect folded = {area.x + y / fold * width, y % fold, area.width, height};
        inki_gl_write_texture(&gl->driver, texture->name, texture->image.layout, folded,
                              rows.copy + (y - area.y) * rows.copy_stride, width);
        y += height;
    }
}

/* `area` without the unchanged rows at its top and bottom. */
static ink_rect stale_part(const inki_gl_texture *texture, ink_rect area)
{
    patch rows = patch_of(texture, area);
    int32_t top = 0;
    int32_t bottom = area.height;
    while (top < bottom && !row_differs(&rows, top)) {
        top++;
    }
    while (top < bottom && !row_differs(&rows, bottom - 1)) {
        bottom--;
    }
    return (ink_rect){area.x, area.y + top, area.width, bottom - top};
}

bool inki_gl_is_stale(const inki_gl_texture *texture, ink_rect area)
{
    return stale_part(texture, area).height > 0;
}

ink_status inki_gl_refresh(inki_gl_renderer *gl, inki_gl_texture *texture, ink_rect area)
{
    area = stale_part(texture, area);
    if (area.height == 0) {
        return INK_OK;
    }
    ink_status status = inki_gl_flush_queue(gl);
    texture->image.hash = 0;
    upload(gl, texture, area);
    return status;
}

static void drop(inki_gl_renderer *gl, inki_gl_texture *texture)
{
    gl->textures.bytes -= bytes_in(&texture->image);
    inki_gl_drop_texture(&gl->driver, &texture->name);
    inki_release(&gl->allocator, texture->copy);
    *texture = (inki_gl_texture){0};
}

void inki_gl_drop_textures(inki_gl_renderer *gl)
{
    for (size_t n = 0; n < gl->textures.end; n++) {
        drop(gl, &gl->textures.entries[n]);
    }
}

static inki_gl_texture *least_recent(inki_gl_textures *cache)
{
    inki_gl_texture *oldest = NULL;
    for (size_t n = 0; n < cache->end; n++) {
        inki_gl_texture *entry = &cache->entries[n];
        if (entry->copy && entry->last_use <= cache->unpinned &&
            (!oldest || entry->last_use < oldest->last_use)) {
            oldest = entry;
        }
    }
    return oldest;
}

static inki_gl_texture *free_entry(inki_gl_textures *cache)
{
    for (size_t n = 0; n < INKI_GL_MAX_TEXTURES; n++) {
        if (!cache->entries[n].copy) {
            cache->end = INKI_MAX(cache->end, n + 1);
            return &cache->entries[n];
        }
    }
    return NULL;
}

static ink_status fill_entry(inki_gl_renderer *gl, inki_gl_texture *entry,
                             const inki_gl_image *image)
{
    inki_gl_texture made = {.image = *image, .fold_bits = NO_FOLD};
    int64_t width = image->width;
    int64_t height = image->height;
    if (height > gl->driver.max_side) {
        while (1 << made.fold_bits > gl->driver.max_side) {
            made.fold_bits--;
        }
        width *= ((height - 1) >> made.fold_bits) + 1;
        height = (int64_t)1 << made.fold_bits;
    }
    ink_status status = inki_gl_make_texture(&gl->driver, &made.name, image->layout, width, height,
                                             "the source", &gl->error);
    if (status) {
        return status;
    }
    made.copy = inki_allocate_zeroed(&gl->allocator, bytes_in(image), 1);
    if (!made.copy) {
        inki_gl_drop_texture(&gl->driver, &made.name);
        return inki_out_of_memory(&gl->error);
    }
    *entry = made;
    gl->textures.bytes += bytes_in(image);
    upload(gl, entry, all_of(image));
    return INK_OK;
}

/* Drops old textures until the image fits, unless one of its shape can be taken over as it is. */
static ink_status add_texture(inki_gl_renderer *gl, inki_gl_texture **texture,
                              const inki_gl_image *image)
{
    inki_gl_textures *cache = &gl->textures;
    while (!free_entry(cache) || cache->bytes + bytes_in(image) > cache->budget) {
        inki_gl_texture *oldest = least_recent(cache);
        if (!oldest) {
            break;
        }
        if (same_shape(&oldest->image, image)) {
            oldest->image = *image;
            oldest->image.hash = 0;
            gl->generation++; /* a material may remember what it stood for */
            *texture = oldest;
            return INK_OK;
        }
        ink_status status = inki_gl_flush_queue(gl);
        if (status) {
            return status;
        }
        drop(gl, oldest);
    }
    *texture = free_entry(cache);
    return fill_entry(gl, *texture, image);
}

static inki_gl_texture *look_up(inki_gl_textures *cache, const inki_gl_image *image)
{
    /* Frames repeat their order, so the search starts where the last one ended. */
    size_t start = cache->recent ? (size_t)(cache->recent - cache->entries) : 0;
    for (size_t n = start; n < start + cache->end; n++) {
        inki_gl_texture *entry = &cache->entries[n < cache->end ? n : n - cache->end];
        if (stands_for(entry, image)) {
            return entry;
        }
    }
    return NULL;
}

ink_status inki_gl_refresh_near(inki_gl_renderer *gl, inki_gl_texture *texture, ink_rect area)
{
    const inki_gl_image *image = &texture->image;
    bool is_small = (int64_t)image->width * image->height <= INKI_GL_SMALL_IMAGE;
    area = inki_intersect(all_of(image), area);
    return area.width > 0 && inki_gl_is_stale(texture, area)
               ? inki_gl_refresh(gl, texture, is_small ? all_of(image) : area)
               : INK_OK;
}

void inki_gl_unpin_textures(inki_gl_renderer *gl)
{
    gl->textures.unpinned = gl->textures.clock;
}

void inki_gl_pin_texture(inki_gl_renderer *gl, inki_gl_texture *texture)
{
    if (texture) {
        texture->last_use = ++gl->textures.clock;
    }
}

ink_status inki_gl_find_texture(inki_gl_renderer *gl, inki_gl_texture **texture,
                                const inki_gl_image *image)
{
    *texture = look_up(&gl->textures, image);
    ink_status status = *texture ? INK_OK : add_texture(gl, texture, image);
    if (!status) {
        inki_gl_pin_texture(gl, *texture);
        gl->textures.recent = *texture;
    }
    return status;
}

ink_status inki_gl_fresh_texture(inki_gl_renderer *gl, inki_gl_texture **texture,
                                 const inki_gl_image *image)
{
    ink_status status = inki_gl_find_texture(gl, texture, image);
    if (status || (image->hash && image->hash == (*texture)->image.hash)) {
        return status;
    }
    status = inki_gl_refresh(gl, *texture, all_of(image));
    (*texture)->image.hash = image->hash;
    return status;
}
