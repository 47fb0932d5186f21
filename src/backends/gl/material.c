/* Resolving a paint into what the shaders read, and seeing that the GPU holds all that it names. */
#include "backends/gl/renderer.h"

/* The source's, step 4's, its nearest entries, the target's and its matchable entries. */
enum { MOST_ROWS = 5 };

/* The most that a material adds: a table of tiles, a column scroll, swaps and some small blocks,
 * a warp's steps among them. */
enum { MOST_WORDS = INK_MAX_TILES + INK_MAX_SIDE + 2 * INK_MAX_SWAPS + 64 };

/* What the shaders can do. Each is named, so that a new feature is refused until it is added. */
enum {
    SERVED = INKI_FROM_INDICES | INKI_FROM_GREY | INKI_FROM_COLORS | INKI_TO_INDICES |
             INKI_TO_COLORS | INKI_TO_CELLS | INKI_RESIZES | INKI_KEYS_INDEX | INKI_KEYS_RGB |
             INKI_KEYS_SET | INKI_SWAPS | INKI_HAS_PALETTE | INKI_RAMPS | INKI_LIGHTS | INKI_FADES |
             INKI_BLENDS | INKI_BLENDS_BY_TABLE | INKI_PICKS_TILES | INKI_HAS_PATTERN |
             INKI_HAS_STENCIL
};

static bool is_indexed(const ink_surface *surface)
{
    return surface->format == INK_FORMAT_INDEX8;
}

static bool has_room(const inki_gl_renderer *gl, size_t words)
{
    return gl->quads.count < INKI_GL_MAX_QUADS &&
           gl->words.count + words + MOST_WORDS <= INKI_GL_MAX_WORDS;
}

static inki_gl_paint plain_values(const inki_paint *paint, const inki_gl_source *source)
{
    bool flashes = paint->flash_index != INKI_NO_INDEX;
    return (inki_gl_paint){
        .key = paint->key,
        .swap_count = paint->swap_count,
        .flags = (paint->features & (INKI_KEYS_SET | INKI_MASKS) ? INKI_GL_SELECTS : 0U) |
                 (source->warped ? INKI_GL_WARPS : 0U) | (source->texture ? 0U : INKI_GL_FILLS) |
                 (paint->own ? INKI_GL_HAS_OWN : 0U) | (paint->ramps ? INKI_GL_RAMPS : 0U) |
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

static bool swaps_to_rgb(const inki_paint *paint)
{
    bool found = false;
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        found |= INK_IS_RGB(paint->swaps[n].to);
    }
    return found;
}

static ink_status prepare_matching(inki_gl_renderer *gl, inki_gl_material *material,
                                   const inki_paint *paint, bool indexed_source, bool blends)
{
    add_matching(gl, material, paint, indexed_source);
    bool needs_table =
        (blends && !paint->blend_table) || (!indexed_source && paint->flash_index == INKI_NO_INDEX);
    material->may_fail =
        !inki_gl_can_match(gl) &&
        (needs_table || !(material->paint.flags & INKI_GL_KEEPS_INDEX) || swaps_to_rgb(paint));
    return needs_table && !material->may_fail ? inki_gl_update_inverse_table(gl) : INK_OK;
}

static ink_status add_blend_table(inki_gl_renderer *gl, inki_gl_material *material,
                                  const uint8_t *table)
{
    inki_gl_image image = {.pixels = table,
                           .stride = INK_MAX_COLORS,
                           .width = INK_MAX_COLORS,
                           .height = INK_MAX_COLORS,
                           .layout = INKI_GL_ONE_BYTE};
    return inki_gl_fresh_texture(gl, &material->key.textures[INKI_GL_UNIT_BLEND_TABLE], &image);
}

/* Only the part that lies over the target matters, so its texture is never folded. */
static ink_status add_stencil(inki_gl_renderer *gl, inki_gl_material *material,
                              const ink_surface *stencil)
{
    const ink_surface *target = gl->canvas->target;
    if (stencil == target) {
        material->paint.flags |= INKI_GL_OWN_STENCIL | INKI_GL_READS;
        /* The CPU is about to look for texels that fail, and has to see the stencil too. */
        return material->may_fail ? inki_gl_download_target(gl) : INK_OK;
    }
    inki_gl_image image = inki_gl_image_of(stencil);
    image.width = INKI_MIN(image.width, target->width);
    image.height = INKI_MIN(image.height, target->height);
    material->paint.flags |= INKI_GL_HAS_STENCIL;
    return inki_gl_find_texture(gl, &material->key.textures[INKI_GL_UNIT_STENCIL], &image);
}

static inki_gl_selection selection_of(const inki_paint *paint)
{
    inki_gl_selection selection = {.pattern = {0}};
    for (size_t n = 0; n < 8; n++) {
        uint32_t row = paint->features & INKI_HAS_PATTERN ? paint->pattern[n] : 255;
        uint64_t keys = paint->features & INKI_KEYS_SET ? paint->keys.bits[n / 2] : 0;
        uint64_t passes =
            paint->features & INKI_HAS_STENCIL ? paint->stencil_passes.bits[n / 2] : UINT64_MAX;
        selection.pattern[n / 4] |= row << n % 4 * 8;
        selection.keys[n] = (uint32_t)(keys >> n % 2 * 32);
        selection.stencil_passes[n] = (uint32_t)(passes >> n % 2 * 32);
    }
    return selection;
}

static ink_status add_words(inki_gl_renderer *gl, inki_gl_material *material,
                            const inki_paint *paint)
{
    uint32_t first = 0;
    if (material->paint.flags & INKI_GL_SELECTS) {
        inki_gl_selection selection = selection_of(paint);
        if (!inki_gl_copy_words(gl, &selection, sizeof selection, &first)) {
            return INK_ERROR_MEMORY;
        }
    }
    if (!inki_gl_copy_words(gl, paint->swaps, paint->swap_count * sizeof *paint->swaps, &first)) {
        return INK_ERROR_MEMORY;
    }
    material->paint.first_swap = first / 4;
    return INK_OK;
}

static ink_status add_textures(inki_gl_renderer *gl, inki_gl_material *material,
                               const inki_gl_source *source, const inki_paint *paint)
{
    inki_gl_unpin_textures(gl);
    inki_gl_pin_texture(gl, source->texture);
    material->key.textures[INKI_GL_UNIT_SOURCE] = source->texture;
    ink_status status =
        paint->blend_table ? add_blend_table(gl, material, paint->blend_table) : INK_OK;
    if (!status && paint->features & INKI_HAS_STENCIL) {
        status = add_stencil(gl, material, paint->stencil);
    }
    if (!status && source->warped && source->is_map) {
        status = inki_gl_add_map_textures(gl, material, source->warped->map, paint);
    }
    return status;
}

/* Whatever may flush comes before the words are added, because a flush would lose them. */
static ink_status resolve(inki_gl_renderer *gl, inki_gl_material *material,
                          const inki_gl_source *source, const inki_paint *paint)
{
    if (!inki_serves(SERVED, paint)) {
        return INKI_FAIL(&gl->error, INK_ERROR_UNSUPPORTED,
                         "the OpenGL back end cannot draw this paint");
    }
    *material =
        (inki_gl_material){.paint = plain_values(paint, source),
                           .key = {.format = source->surface->format, .is_map = source->is_map}};
    material->paint.lookup_row = inki_gl_palette_row(gl, paint->lookup).row;
    material->paint.own_row =
        paint->own ? inki_gl_palette_row(gl, paint->own).row : material->paint.lookup_row;

    bool blends = paint->features & (INKI_FADES | INKI_BLENDS | INKI_BLENDS_BY_TABLE) ||
                  may_be_soft(gl, paint, source);
    if (gl->features & INKI_GL_FIXED) {
        material->key.fixed_blend = paint->blend == INK_BLEND_ADD ? INK_BLEND_OVER : paint->blend;
    } else if (blends || role_reads_mask(gl, paint->role)) {
        material->paint.flags |= INKI_GL_READS;
    }
    ink_status status =
        is_indexed(gl->canvas->target)
            ? prepare_matching(gl, material, paint, is_indexed(source->surface), blends)
            : INK_OK;
    status = status ? status : add_textures(gl, material, source, paint);
    status = status ? status : add_words(gl, material, paint);
    return status || !source->warped ? status
                                     : inki_gl_add_warp_source(gl, material, source->warped, paint);
}

static ink_status remember(inki_gl_renderer *gl, inki_gl_material *kept,
                           const inki_gl_source *source, const inki_paint *paint, size_t slot)
{
    bool must_download = kept->may_fail && kept->paint.flags & INKI_GL_OWN_STENCIL;
    if (kept->is_resolved && kept->number == slot && kept->generation == gl->generation &&
        !must_download) {
        return INK_OK;
    }
    ink_status status = INK_OK;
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

ink_status inki_gl_find_material(inki_gl_renderer *gl, const inki_gl_material **material,
                                 const inki_gl_source *source, const inki_paint *paint, size_t slot,
                                 ink_rect area)
{
    inki_gl_material *kept = &gl->materials[slot % INKI_GL_REMEMBERED_PAINTS];
    *material = kept;
    /* A strip has at most a word for each pixel across. */
    ink_status status = has_room(gl, (size_t)area.width) ? INK_OK : inki_gl_flush_queue(gl);
    status = status ? status : remember(gl, kept, source, paint, slot);
    if (!status && kept->paint.flags & INKI_GL_HAS_STENCIL) {
        /* If this flushes, the material has to be made again. */
        status = inki_gl_refresh_near(gl, kept->key.textures[INKI_GL_UNIT_STENCIL], area);
        status = status ? status : remember(gl, kept, source, paint, slot);
    }
    return status;
}
