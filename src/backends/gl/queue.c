/* The queue of batches, and drawing them. */
#include "backends/gl/renderer.h"

static bool can_join(const inki_gl_batch *batch, const inki_gl_batch_key *key)
{
    const inki_gl_batch_key *has = &batch->key;
    bool same = batch->count > 0 && has->is_map == key->is_map &&
                has->fixed_blend == key->fixed_blend && has->palette_row == key->palette_row;
    for (size_t unit = 0; unit < INKI_GL_BATCH_UNITS; unit++) {
        same &= !has->textures[unit] || !key->textures[unit] ||
                has->textures[unit] == key->textures[unit];
    }
    return same && (has->format == key->format || !has->textures[INKI_GL_UNIT_SOURCE] ||
                    !key->textures[INKI_GL_UNIT_SOURCE]);
}

static inki_gl_batch *batch_for(inki_gl_renderer *gl, const inki_gl_batch_key *key)
{
    inki_gl_batch *batches = gl->batches.items;
    inki_gl_batch *batch = gl->batches.count > 0 ? &batches[gl->batches.count - 1] : NULL;
    if (!batch || !can_join(batch, key)) {
        batch = inki_gl_append(gl, &gl->batches, 1, sizeof *batch);
        if (batch) {
            *batch = (inki_gl_batch){.first = gl->quads.count - 1, .key = *key};
        }
        return batch;
    }
    for (size_t unit = 0; unit < INKI_GL_BATCH_UNITS; unit++) {
        if (key->textures[unit]) {
            batch->key.textures[unit] = key->textures[unit];
        }
    }
    if (key->textures[INKI_GL_UNIT_SOURCE]) {
        batch->key.format = key->format;
    }
    return batch;
}

inki_gl_quad *inki_gl_queue_quad(inki_gl_renderer *gl, const inki_gl_material *material,
                                 ink_rect area)
{
    inki_gl_quad *quad = inki_gl_append(gl, &gl->quads, 1, sizeof *quad);
    if (!quad) {
        return NULL;
    }
    inki_gl_batch *batch = batch_for(gl, &material->key);
    if (!batch) {
        gl->quads.count--;
        return NULL;
    }
    batch->count++;
    batch->flags |= material->paint.flags;
    *quad = inki_gl_quad_over(area, &material->paint);
    return quad;
}

ink_status inki_gl_queue_clear(inki_gl_renderer *gl, ink_rect area, ink_rgba pixel)
{
    ink_status status = gl->batches.count < INKI_GL_MAX_QUADS ? INK_OK : inki_gl_flush_queue(gl);
    inki_gl_batch *batch = inki_gl_append(gl, &gl->batches, 1, sizeof *batch);
    if (!batch) {
        return INK_ERROR_MEMORY;
    }
    *batch = (inki_gl_batch){.clear_area = area, .clear_pixel = pixel};
    return status;
}

static void run_clear(const inki_gl_renderer *gl, const inki_gl_batch *batch)
{
    const inki_gl_driver *driver = &gl->driver;
    ink_rgba pixel = batch->clear_pixel;
    const float channels[4] = {(float)pixel.r / 255, (float)pixel.g / 255, (float)pixel.b / 255,
                               (float)pixel.a / 255};
    const float paper[4] = {0};
    inki_gl_set_scissor(driver, &batch->clear_area);
    driver->ClearBufferfv(GL_COLOR, 0, channels);
    if (gl->target.mask) {
        driver->ClearBufferfv(GL_COLOR, 1, paper);
    }
    inki_gl_set_scissor(driver, NULL);
}

/* The shader premultiplies, and gives alpha 0 to add or subtract, so adding shares over's state. */
static void set_fixed_blending(const inki_gl_driver *driver, ink_blend blend)
{
    bool multiplies = blend == INK_BLEND_MULTIPLY;
    inki_gl_set_blend(
        driver,
        &(inki_gl_blend){
            .enabled = true,
            .equations = {blend == INK_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD,
                          GL_FUNC_ADD},
            .factors = {multiplies ? GL_DST_COLOR : GL_ONE,
                        multiplies ? GL_ZERO : GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                        GL_ONE_MINUS_SRC_ALPHA},
            .writes = {1, 1, 1, 1}});
}

static ink_status prepare_batch(inki_gl_renderer *gl, const inki_gl_batch *batch)
{
    const inki_gl_batch_key *key = &batch->key;
    const ink_surface *target = gl->canvas->target;
    inki_gl_uniforms uniforms = {
        .viewport = {0, 0, target->width, target->height},
        .target = {key->palette_row, key->matchable_row, key->color_count, key->table_bits}};
    unsigned textures[INKI_GL_UNITS] = {[INKI_GL_UNIT_PICTURE] = gl->under.picture,
                                        [INKI_GL_UNIT_MASK] = gl->under.mask,
                                        [INKI_GL_UNIT_INVERSE] = gl->matching.texture};
    for (size_t unit = 0; unit < INKI_GL_BATCH_UNITS; unit++) {
        textures[unit] = key->textures[unit] ? key->textures[unit]->name : 0;
    }
    const inki_gl_texture *source = key->textures[INKI_GL_UNIT_SOURCE];
    if (source) {
        uniforms.source.format = (int)key->format;
        uniforms.source.width = source->image.width;
        uniforms.source.fold_bits = source->fold_bits;
        uniforms.source.height = source->image.height;
    }
    unsigned features = gl->features | (key->is_map ? INKI_GL_MAP : 0U) |
                        (batch->flags & (INKI_GL_WARPS | INKI_GL_SELECTS) ? INKI_GL_GENERAL : 0U);
    if (batch->flags & INKI_GL_READS) {
        features |= INKI_GL_BLENDS | (gl->fetches ? INKI_GL_FETCHES : 0U);
    }
    if (features & INKI_GL_FIXED) {
        set_fixed_blending(&gl->driver, key->fixed_blend);
    }
    return inki_gl_prepare(gl, features, &uniforms, textures);
}

static ink_status run_batch(inki_gl_renderer *gl, const inki_gl_batch *batch)
{
    if (batch->count == 0) {
        run_clear(gl, batch);
        return INK_OK;
    }
    ink_status status = prepare_batch(gl, batch);
    if (!status && batch->pass_count == 0) {
        inki_gl_draw_quads(gl, batch->first, batch->count);
    }
    for (size_t n = 0; n < batch->pass_count && !status; n++) {
        const inki_gl_pass *pass = (inki_gl_pass *)gl->passes.items + batch->first_pass + n;
        inki_gl_copy_under(gl, pass->reads);
        inki_gl_draw_quads(gl, batch->first + pass->first, pass->count);
    }
    return status;
}

static ink_status run_batches(inki_gl_renderer *gl)
{
    inki_gl_batch *batches = gl->batches.items;
    ink_status status = INK_OK;
    for (size_t n = 0; n < gl->batches.count && !status; n++) {
        if (batches[n].flags & INKI_GL_READS && !gl->fetches) {
            status = inki_gl_make_under(gl);
            status = status ? status : inki_gl_split_batch(gl, &batches[n]);
        }
    }
    status = status ? status : inki_gl_send(gl);
    if (!status) {
        gl->driver.BindFramebuffer(GL_FRAMEBUFFER, gl->target.framebuffer);
    }
    for (size_t n = 0; n < gl->batches.count && !status; n++) {
        status = run_batch(gl, &batches[n]);
    }
    if (gl->features & INKI_GL_FIXED && gl->driver.saved.drawing) {
        inki_gl_set_blend(&gl->driver, NULL);
    }
    return status;
}

ink_status inki_gl_flush_queue(inki_gl_renderer *gl)
{
    ink_status status = gl->batches.count > 0 ? run_batches(gl) : INK_OK;
    gl->batches.count = gl->passes.count = gl->quads.count = gl->words.count = 0;
    gl->generation++;
    return status;
}
