/* Turning warps into quads. Any cell of a warped map may show, so its cells are a texture too. */
#include "backends/gl/renderer.h"

enum { SAMPLE_COST = 64 }; /* comparing one texel by itself takes as long as this many in a row */

/* ink_draw_tile's map. A texture for it would change with each draw, and break the batch. */
static bool is_lone(const ink_tilemap *map)
{
    return map->columns == 1 && map->rows == 1;
}

static bool picks_by_flags(const inki_paint *paint)
{
    return paint->features & INKI_PICKS_TILES && (paint->with_flags || paint->without_flags);
}

ink_status inki_gl_add_map_textures(inki_gl_renderer *gl, inki_gl_material *material,
                                    const ink_tilemap *map, const inki_paint *paint)
{
    if (is_lone(map)) {
        return INK_OK;
    }
    inki_gl_texture **textures = material->key.textures;
    inki_gl_image image = {.pixels = (const uint8_t *)map->cells,
                           .stride = map->columns * (ptrdiff_t)sizeof *map->cells,
                           .width = map->columns,
                           .height = map->rows,
                           .layout = INKI_GL_FOUR_BYTES,
                           .hash = map->hash};
    ink_status status = inki_gl_fresh_texture(gl, &textures[INKI_GL_UNIT_MAP_CELLS], &image);
    if (status || !map->flags || !picks_by_flags(paint)) {
        return status;
    }
    image.pixels = map->flags;
    image.stride = map->columns;
    image.layout = INKI_GL_ONE_BYTE;
    return inki_gl_fresh_texture(gl, &textures[INKI_GL_UNIT_MAP_FLAGS], &image);
}

static bool add_tile_table(inki_gl_renderer *gl, inki_gl_warp_source *block,
                           const ink_tileset *tileset, const inki_paint *paint)
{
    block->with_flags = paint->with_flags;
    block->without_flags = paint->without_flags;
    block->tile_count =
        (uint32_t)INKI_MAX(paint->tile_count, picks_by_flags(paint) ? tileset->count : 0);
    uint32_t *words = inki_gl_append_words(gl, block->tile_count, &block->tiles_at);
    for (uint32_t tile = 0; words && tile < block->tile_count; tile++) {
        words[tile] = (tile < paint->tile_count ? paint->tiles[tile] : tile) |
                      (tile < tileset->count ? (uint32_t)tileset->flags[tile] << 16 : 0);
    }
    return words != NULL;
}

ink_status inki_gl_add_warp_source(inki_gl_renderer *gl, inki_gl_material *material,
                                   const inki_texture *texture, const inki_paint *paint)
{
    const ink_tilemap *map = texture->map;
    inki_gl_warp_source block = {.frame = texture->frame,
                                 .column_count = (uint32_t)texture->column_count,
                                 .column_width = (uint32_t)texture->column_width,
                                 .lone_cell = UINT32_MAX};
    bool added = inki_gl_copy_words(gl, texture->column_scroll,
                                    block.column_count * sizeof(int32_t), &block.columns_at);
    if (map) {
        block.tile_height = (uint32_t)map->tileset->tile_height;
    }
    if (map && is_lone(map)) {
        block.lone_cell = inki_gl_cell_word(inki_shown_cell(map, paint, 0));
    } else if (map) {
        block.fold_bits = (uint32_t)material->key.textures[INKI_GL_UNIT_MAP_CELLS]->fold_bits;
        block.has_flags = material->key.textures[INKI_GL_UNIT_MAP_FLAGS] != NULL;
        added = added && (!(paint->features & INKI_PICKS_TILES) ||
                          add_tile_table(gl, &block, map->tileset, paint));
    }
    uint32_t first = 0;
    added = added && inki_gl_copy_words(gl, &block, sizeof block, &first);
    material->source_texel = first / 4;
    material->paint.flip = paint->flip;
    material->paint.bank = (uint8_t)(paint->bank + (map ? 0 : texture->bank));
    return added ? INK_OK : INK_ERROR_MEMORY;
}

static bool shows_stale_texel(const inki_gl_source *source, const inki_warp *warp,
                              const inki_paint *paint)
{
    ink_rect area = warp->area;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            inki_sampled sampled;
            if (inki_sample_warp(source->warped, paint, warp, x, y, &sampled) &&
                inki_gl_is_stale(source->texture, (ink_rect){sampled.at.x, sampled.at.y, 1, 1})) {
                return true;
            }
        }
    }
    return false;
}

/* A floor with a paint for each line comes as a call for each, and must not have all of its picture
 * compared each time. So where that is less work, only the texels that show are compared. */
static ink_status open_frame(inki_gl_renderer *gl, inki_gl_source *source, const inki_warp *warps,
                             size_t count, const inki_paint *paint)
{
    inki_gl_image image = inki_gl_image_of(source->surface);
    ink_rect frame =
        inki_intersect((ink_rect){0, 0, image.width, image.height}, source->warped->frame);
    ink_status status = inki_gl_find_texture(gl, &source->texture, &image);
    int64_t pixels = 0;
    for (size_t n = 0; n < count; n++) {
        pixels += (int64_t)warps[n].area.width * warps[n].area.height;
    }
    bool may_be_stale =
        pixels * SAMPLE_COST >= (int64_t)(frame.width + INKI_GL_ROW_COST) * frame.height;
    for (size_t n = 0; n < count && !status && !may_be_stale; n++) {
        may_be_stale = shows_stale_texel(source, &warps[n], paint);
    }
    return status || !may_be_stale ? status : inki_gl_refresh_near(gl, source->texture, frame);
}

static inki_gl_fixed fixed_of(int64_t u, int64_t v)
{
    return (inki_gl_fixed){(uint32_t)(u >> INKI_WARP_BITS), (uint32_t)(v >> INKI_WARP_BITS),
                           (uint32_t)(u & (INKI_WARP_ONE - 1)),
                           (uint32_t)(v & (INKI_WARP_ONE - 1))};
}

static ink_status queue_warp(inki_gl_renderer *gl, const inki_gl_source *source,
                             const inki_warp *warp, const inki_paint *paint)
{
    const inki_gl_material *material = NULL;
    ink_status status = inki_gl_find_material(gl, &material, source, paint, 0, warp->area);
    if (status) {
        return status;
    }
    const inki_gl_fixed steps[] = {fixed_of(warp->du_dx, warp->dv_dx),
                                   fixed_of(warp->du_dy, warp->dv_dy)};
    uint32_t first = 0;
    inki_gl_quad *quad = inki_gl_copy_words(gl, steps, sizeof steps, &first)
                             ? inki_gl_queue_quad(gl, material, warp->area)
                             : NULL;
    if (!quad) {
        return INK_ERROR_MEMORY;
    }
    quad->warp.start = fixed_of(warp->u, warp->v);
    quad->warp.steps_texel = first / 4;
    quad->warp.source_texel = material->source_texel;
    quad->warp.mosaic = (uint32_t)INKI_MAX(paint->mosaic, 1);
    quad->warp.wraps = (source->warped->wrap_x ? 1U : 0U) | (source->warped->wrap_y ? 2U : 0U);
    if (material->may_fail) {
        inki_gl_check_warp(gl->canvas, source->warped, warp, paint);
    }
    return INK_OK;
}

ink_status inki_gl_warps(inki_gl_renderer *gl, const inki_texture *texture, const inki_warp *warps,
                         size_t count, const inki_paint *paint)
{
    _Static_assert(INKI_WARP_BITS == 24, "the shader sums a fraction in two halves of 12 bits");
    inki_gl_source source = {.surface = texture->surface, .warped = texture};
    ink_status status = texture->map ? inki_gl_open_tileset(gl, &source, texture->map)
                                     : open_frame(gl, &source, warps, count, paint);
    for (size_t n = 0; n < count && !status; n++) {
        status = queue_warp(gl, &source, &warps[n], paint);
    }
    return status;
}
