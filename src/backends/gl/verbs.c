/* Turning sprites, shapes and tilemaps into quads. */
#include "backends/gl/renderer.h"
#include "raster/strips.h"

/* Keeps a texture true to its surface through one verb, for the least comparing. */
typedef struct source_check {
    ink_rect all;
    int64_t budget;   /* what comparing frame by frame may still cost; then all is compared */
    bool is_thorough; /* one stale frame has all compared, so that the rest do not flush */
    bool is_done;
} source_check;

static source_check start_check(const ink_surface *surface, size_t sprite_count)
{
    int64_t texels = (int64_t)surface->width * surface->height;
    return (source_check){.all = {0, 0, surface->width, surface->height},
                          .budget = texels,
                          .is_thorough = sprite_count > 1 || texels <= INKI_GL_SMALL_IMAGE};
}

static ink_rect texels_read(const inki_placement *place)
{
    ink_rect area = place->visible;
    ink_point a = inki_texel_under(place, area.x, area.y);
    ink_point b = inki_texel_under(place, area.x + area.width - 1, area.y + area.height - 1);
    return (ink_rect){INKI_MIN(a.x, b.x), INKI_MIN(a.y, b.y), abs(a.x - b.x) + 1,
                      abs(a.y - b.y) + 1};
}

static ink_status check_source(inki_gl_renderer *gl, source_check *check, inki_gl_texture *texture,
                               const inki_placement *place)
{
    ink_rect area = texels_read(place);
    check->budget -= (int64_t)(area.width + INKI_GL_ROW_COST) * area.height;
    if (check->budget > 0 && !inki_gl_is_stale(texture, area)) {
        return INK_OK;
    }
    check->is_done = check->budget <= 0 || check->is_thorough;
    return inki_gl_refresh(gl, texture, check->is_done ? check->all : area);
}

static ink_status queue_sprite(inki_gl_renderer *gl, const inki_gl_material *material,
                               const inki_placement *place, int16_t bank)
{
    ink_rect area = place->visible;
    inki_gl_quad *quad = inki_gl_queue_quad(gl, material, area);
    if (!quad) {
        return INK_ERROR_MEMORY;
    }
    bool transposed = place->flip & INK_FLIP_DIAGONAL;
    ink_point first = inki_texel_under(place, area.x, area.y);
    quad->across = inki_gl_axis_at(first.x, area.x - place->x, place->width,
                                   transposed ? place->frame.height : place->frame.width);
    quad->down = inki_gl_axis_at(first.y, area.y - place->y, place->height,
                                 transposed ? place->frame.width : place->frame.height);
    quad->paint.flip = (uint8_t)place->flip;
    quad->paint.bank = (uint8_t)(quad->paint.bank + bank);
    return INK_OK;
}

/* The memory of the target and of the mask is stale, so a source that shares it needs it back. */
static ink_status open_surface(inki_gl_renderer *gl, inki_gl_source *source)
{
    const ink_canvas *canvas = gl->canvas;
    bool is_drawn_on =
        inki_surfaces_overlap(source->surface, canvas->target) ||
        (canvas->cells && inki_surfaces_overlap(source->surface, canvas->cells->mask));
    ink_status status = is_drawn_on ? inki_gl_download_target(gl) : INK_OK;
    inki_gl_image image = inki_gl_image_of(source->surface);
    return status ? status : inki_gl_find_texture(gl, &source->texture, &image);
}

ink_status inki_gl_sprites(inki_gl_renderer *gl, const ink_surface *surface,
                           const ink_sprite *sprites, size_t count, inki_paints *paints)
{
    inki_gl_source source = {.surface = surface};
    source_check check = start_check(surface, count);
    ink_status status = INK_OK;
    for (const ink_sprite *sprite = sprites; sprite < sprites + count && !status; sprite++) {
        const inki_paint *paint = inki_paint_of(sprite, paints);
        const inki_gl_material *material = NULL;
        inki_placement place;
        if (!inki_place_sprite(&place, surface, sprite, paint, gl->canvas->clip)) {
            continue;
        }
        if (!source.texture) {
            status = open_surface(gl, &source);
        }
        if (!status && !check.is_done) {
            status = check_source(gl, &check, source.texture, &place);
        }
        status = status ? status
                        : inki_gl_find_material(gl, &material, &source, paint, sprite->paint,
                                                place.visible);
        if (!status && material->may_fail) {
            inki_gl_check_texels(gl->canvas, surface, &place, paint, sprite->bank);
        }
        status = status ? status : queue_sprite(gl, material, &place, sprite->bank);
    }
    return status;
}

ink_status inki_gl_fill(inki_gl_renderer *gl, const ink_rect *rects, size_t count, ink_color color,
                        const inki_paint *paint)
{
    const ink_surface surface = {.format =
                                     INK_IS_INDEX(color) ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBX32};
    const inki_gl_source source = {.surface = &surface};
    for (size_t n = 0; n < count; n++) {
        const inki_gl_material *material = NULL;
        ink_status status = inki_gl_find_material(gl, &material, &source, paint, 0, rects[n]);
        if (status) {
            return status;
        }
        inki_gl_quad *quad = inki_gl_queue_quad(gl, material, rects[n]);
        if (!quad) {
            return INK_ERROR_MEMORY;
        }
        quad->across.origin = color;
        if (material->may_fail) {
            inki_gl_check_color(gl->canvas, rects[n], color, paint);
        }
    }
    return INK_OK;
}

static void write_cells(uint32_t *words, size_t count, const inki_strip *strip)
{
    int32_t column = strip->column;
    for (size_t n = 0; n < count; n++) {
        words[n] = inki_gl_cell_word(inki_strip_cell(strip, column));
        column = column + 1 == strip->map->columns ? 0 : column + 1;
    }
}

static ink_status queue_strip(inki_gl_renderer *gl, const inki_gl_source *source,
                              const inki_strip *strip, const inki_paint *paint)
{
    const ink_tileset *tileset = strip->map->tileset;
    size_t count =
        (size_t)(((int64_t)strip->skipped.x + strip->area.width - 1) / strip->pitch.x + 1);
    const inki_gl_material *material = NULL;
    ink_status status = inki_gl_find_material(gl, &material, source, paint, 0, strip->area);
    if (status) {
        return status;
    }
    uint32_t first = 0;
    uint32_t *words = inki_gl_append_words(gl, count, &first);
    inki_gl_quad *quad = words ? inki_gl_queue_quad(gl, material, strip->area) : NULL;
    if (!quad) {
        return INK_ERROR_MEMORY;
    }
    write_cells(words, count, strip);
    quad->across = (inki_gl_axis){first, (uint32_t)strip->skipped.x, (uint32_t)tileset->tiles.width,
                                  (uint32_t)strip->pitch.x};
    quad->down = (inki_gl_axis){0, (uint32_t)strip->skipped.y, (uint32_t)tileset->tile_height,
                                (uint32_t)strip->pitch.y};
    for (inki_strip_tile tile = {0}; material->may_fail && inki_next_tile(strip, &tile);) {
        inki_placement place = inki_place_tile(strip, &tile);
        inki_gl_check_texels(gl->canvas, source->surface, &place, paint, tile.cell.bank);
    }
    return INK_OK;
}

ink_status inki_gl_open_tileset(inki_gl_renderer *gl, inki_gl_source *source,
                                const ink_tilemap *map)
{
    inki_gl_image image = inki_gl_image_of(&map->tileset->tiles);
    image.hash = map->tileset->hash;
    source->surface = &map->tileset->tiles;
    source->is_map = true;
    return inki_gl_fresh_texture(gl, &source->texture, &image);
}

ink_status inki_gl_tilemap(inki_gl_renderer *gl, const ink_tilemap *map, int32_t x, int32_t y,
                           const inki_paint *paint)
{
    inki_gl_source source = {0};
    ink_status status = inki_gl_open_tileset(gl, &source, map);
    inki_strip strip = inki_start_strips(map, x, y, paint, gl->canvas->clip);
    while (!status && inki_next_strip(&strip)) {
        status = queue_strip(gl, &source, &strip, paint);
    }
    return status;
}
