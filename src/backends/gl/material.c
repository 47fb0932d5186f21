/* Resolving a paint into what the shaders read, and seeing that the GPU holds all that it names. */
#include "backends/gl/renderer.h"
#include "paint/shade.h"

/* The source's, step 4's, its nearest entries, the target's and its matchable entries. */
enum { MOST_ROWS = 5 };

static bool is_indexed(const ink_surface *surface)
{
    return surface->format == INK_FORMAT_INDEX8;
}

static bool has_room(const inki_gl_renderer *gl, size_t words)
{
    return gl->quads.count < INKI_GL_MAX_QUADS &&
           gl->words.count + words + 2 * INK_MAX_SWAPS + 4 <= INKI_GL_MAX_WORDS;
}

static inki_gl_paint plain_values(const inki_paint *paint, const inki_gl_source *source)
{
    bool flashes = paint->flash_index != INKI_NO_INDEX;
    return (inki_gl_paint){
        .key = paint->key,
        .swap_count = paint->swap_count,
        .flags = (source->texture ? 0U : INKI_GL_FILLS) | (paint->own ? INKI_GL_HAS_OWN : 0U) |
                 (paint->ramps ? INKI_GL_RAMPS : 0U) |
                 (paint->blend_table ? INKI_GL_HAS_TABLE : 0U) |
                 (paint->raw && is_indexed(source->surface) ? INKI_GL_RAW : 0U),
        .dark = paint->dark,
        .bright = paint->bright,
        .light = {paint->light.r, paint->light.g, paint->light.b, paint->opacity},
        .bank = paint->bank,
        .blend = (uint8_t)paint->blend,
        .role = (uint8_t)paint->role,
        .flash_index = flashes ? (uint16_t)paint->flash_index : INKI_GL_NO_FLASH};
}

static bool palette_is_soft(inki_gl_renderer *gl, const ink_palette *palette)
{
    return inki_gl_palette_row(gl, palette).soft;
}

/* Whether a texel may cover its pixel only in part. */
static bool may_be_soft(inki_gl_renderer *gl, const inki_paint *paint, const inki_gl_source *source)
{
    if (is_indexed(source->surface)) {
        bool swaps = paint->swap_count > 0;
        return !paint->raw &&
               (palette_is_soft(gl, paint->lookup) || (swaps && palette_is_soft(gl, paint->own)));
    }
    return (source->texture && source->texture->soft_texels > 0 &&
            !inki_ignores_alpha(source->surface->format)) ||
           (paint->swap_count > 0 && palette_is_soft(gl, paint->lookup));
}

static bool role_reads_mask(const inki_gl_renderer *gl, ink_role role)
{
    return gl->canvas->cells && (role == INK_ROLE_XOR || role == INK_ROLE_EXEMPT);
}

/* Rows for an indexed target: each spares the shader a search where it can. */
static void add_matching(inki_gl_renderer *gl, inki_gl_material *material, const inki_paint *paint,
                         bool indexed_source)
{
    const ink_palette *target = gl->canvas->target->palette;
    bool keeps_color = indexed_source && !paint->ramps && !paint->lights;
    material->key.palette_row = inki_gl_palette_row(gl, target).row;
    material->key.matchable_row = inki_gl_matchable_row(gl);
    material->key.color_count = (uint16_t)ink_palette_count(target);
    material->key.table_bits = inki_gl_can_match(gl) ? (uint16_t)gl->canvas->table_bits : 0;
    if (keeps_color && (paint->raw || !target)) {
        material->paint.flags |= INKI_GL_KEEPS_INDEX;
    } else if (keeps_color && paint->lookup->hash != target->hash && inki_gl_can_match(gl)) {
        material->paint.flags |= INKI_GL_HAS_NEAREST;
        material->paint.nearest_row = inki_gl_nearest_row(gl, paint->lookup);
    }
}

static ink_status add_blend_table(inki_gl_renderer *gl, inki_gl_material *material,
                                  const uint8_t *table, const inki_gl_source *source)
{
    inki_gl_image image = {.pixels = table,
                           .stride = INK_MAX_COLORS,
                           .width = INK_MAX_COLORS,
                           .height = INK_MAX_COLORS,
                           .layout = INKI_GL_ONE_BYTE};
    inki_gl_texture *texture = NULL;
    ink_status status = inki_gl_fresh_texture(gl, &texture, &image, source->texture);
    material->key.blend_table = texture;
    return status;
}

static ink_status add_swaps(inki_gl_renderer *gl, inki_gl_material *material,
                            const inki_paint *paint)
{
    uint32_t first = 0;
    uint32_t *words = inki_gl_append_words(gl, 2 * (size_t)paint->swap_count, &first);
    if (!words) {
        return INK_ERROR_MEMORY;
    }
    memcpy(words, paint->swaps, paint->swap_count * sizeof *paint->swaps);
    material->paint.first_swap = first / 4;
    return INK_OK;
}

/* Whatever may flush comes before the swaps are added, because a flush would lose them. */
static ink_status resolve(inki_gl_renderer *gl, inki_gl_material *material,
                          const inki_gl_source *source, const inki_paint *paint)
{
    const ink_surface *target = gl->canvas->target;
    *material = (inki_gl_material){.paint = plain_values(paint, source),
                                   .key = {.source = source->texture,
                                           .format = source->surface->format,
                                           .is_map = source->is_map}};
    material->paint.lookup_row = inki_gl_palette_row(gl, paint->lookup).row;
    material->paint.own_row =
        paint->own ? inki_gl_palette_row(gl, paint->own).row : material->paint.lookup_row;

    bool blends = !paint->replaces || paint->opacity < 255 || may_be_soft(gl, paint, source);
    if (gl->features & INKI_GL_FIXED) {
        material->key.fixed_blend = paint->blend == INK_BLEND_ADD ? INK_BLEND_OVER : paint->blend;
    } else if (blends || role_reads_mask(gl, paint->role)) {
        material->paint.flags |= INKI_GL_READS;
    }
    ink_status status = INK_OK;
    if (is_indexed(target)) {
        add_matching(gl, material, paint, is_indexed(source->surface));
        bool needs_table = (blends && !paint->blend_table) ||
                           (!is_indexed(source->surface) && paint->flash_index == INKI_NO_INDEX);
        bool keeps_all = material->paint.flags & INKI_GL_KEEPS_INDEX && paint->swap_count == 0;
        material->may_fail = !inki_gl_can_match(gl) && (needs_table || !keeps_all);
        status = needs_table && !material->may_fail ? inki_gl_update_inverse_table(gl) : INK_OK;
    }
    if (!status && paint->blend_table) {
        status = add_blend_table(gl, material, paint->blend_table, source);
    }
    return status || paint->swap_count == 0 ? status : add_swaps(gl, material, paint);
}

ink_status inki_gl_find_material(inki_gl_renderer *gl, const inki_gl_material **material,
                                 const inki_gl_source *source, const inki_paint *paint, size_t slot,
                                 size_t words)
{
    inki_gl_material *kept = &gl->materials[slot % INKI_GL_REMEMBERED_PAINTS];
    ink_status status = has_room(gl, words) ? INK_OK : inki_gl_flush_queue(gl);
    *material = kept;
    if (status ||
        (kept->is_resolved && kept->number == slot && kept->generation == gl->generation)) {
        return status;
    }
    if (!inki_gl_rows_fit(gl, MOST_ROWS)) {
        status = inki_gl_flush_queue(gl);
        inki_gl_forget_rows(gl);
    }
    status = status ? status : resolve(gl, kept, source, paint);
    kept->is_resolved = !status;
    kept->number = slot;
    kept->generation = gl->generation;
    return status;
}

static void check_texel(ink_canvas *canvas, const inki_paint *paint, inki_texel texel)
{
    const ink_palette *palette = canvas->target->palette;
    bool is_stored = paint->blend_table || (paint->replaces && texel.color.a == 255);
    if (texel.color.a > 0 && (!is_stored || inki_kept_index(paint, texel, palette) < 0)) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_PALETTE, "cannot match a colour: %s",
                         palette
                             ? "the target's palette has no entry that is opaque and not reserved"
                             : "the indexed target has no palette");
    }
}

void inki_gl_check_texels(inki_gl_renderer *gl, const ink_surface *source,
                          const inki_placement *place, const inki_paint *paint, int32_t bank)
{
    ink_rect area = place->visible;
    for (int32_t y = area.y; y < area.y + area.height && inki_canvas_error(gl->canvas); y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            ink_point at = inki_texel_under(place, x, y);
            const uint8_t *pixel = inki_pixel_at(source, at.x, at.y);
            inki_texel texel = inki_shade_pixel(paint, (uint8_t)bank, pixel, source->format);
            check_texel(gl->canvas, paint, texel);
        }
    }
}

void inki_gl_check_color(inki_gl_renderer *gl, ink_color color, const inki_paint *paint)
{
    check_texel(gl->canvas, paint, inki_shade_color(paint, color));
}
