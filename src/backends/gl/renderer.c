/* The renderer's life, and the path from its quads and words to a draw call. */
#include "backends/gl/renderer.h"

enum { DEFAULT_CACHE_MEGABYTES = 64, WORDS_IN_ROW = 4 * INKI_GL_WORD_TEXELS };

ink_status inki_gl_check_release(ink_error *error)
{
    if (strcmp(ink_version(), INK_VERSION) != 0) {
        return INKI_FAIL(error, INK_ERROR_UNSUPPORTED,
                         "inkblit-gl " INK_VERSION " needs the same release of inkblit, not %s",
                         ink_version());
    }
    return INK_OK;
}

static ink_status check_options(const ink_gl_options *options)
{
    if (!options->load) {
        return INKI_FAIL(
            options->error, INK_ERROR_ARGUMENT,
            "ink_gl_options.load is NULL: give a loader such as SDL_GL_GetProcAddress");
    }
    if ((unsigned)options->blending > INK_GL_BLENDING_FIXED) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "ink_gl_options.blending is %d, which is no INK_GL_BLENDING_ value",
                         (int)options->blending);
    }
    if (options->cache_megabytes < 0) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "ink_gl_options.cache_megabytes is %d: it cannot be negative",
                         (int)options->cache_megabytes);
    }
    return INK_OK;
}

ink_status inki_gl_import_options(ink_gl_options *full, const ink_gl_options *given)
{
    ink_status status = INKI_IMPORT(ink_gl_options, cache_megabytes, full, given);
    status = status ? status : inki_gl_check_release(full->error);
    return status ? status : check_options(full);
}

static ink_status grow_word_texture(inki_gl_renderer *gl, size_t needed_rows)
{
    size_t rows = 1;
    while (rows < needed_rows) {
        rows *= 2;
    }
    inki_gl_drop_texture(&gl->driver, &gl->word_texture);
    ink_status status =
        inki_gl_make_texture(&gl->driver, &gl->word_texture, INKI_GL_FOUR_WORDS,
                             INKI_GL_WORD_TEXELS, (int64_t)rows, "the draws' data", &gl->error);
    gl->word_rows = status ? 0 : rows;
    return status;
}

static ink_status make_objects(inki_gl_renderer *gl)
{
    gl->palettes.colors =
        inki_allocate(&gl->allocator, INKI_GL_PALETTE_ROWS, INK_MAX_COLORS * sizeof(ink_rgba));
    if (!gl->palettes.colors) {
        return inki_out_of_memory(&gl->error);
    }
    gl->driver.GenVertexArrays(1, &gl->vertex_array);
    gl->driver.GenBuffers(1, &gl->quad_buffer);
    ink_status status =
        inki_gl_make_texture(&gl->driver, &gl->palettes.texture, INKI_GL_FOUR_BYTES, INK_MAX_COLORS,
                             INKI_GL_PALETTE_ROWS, "the palettes", &gl->error);
    status = status ? status
                    : inki_gl_make_texture(&gl->driver, &gl->blank_texture, INKI_GL_ONE_BYTE, 1, 1,
                                           "a blank", &gl->error);
    return status ? status : grow_word_texture(gl, 1);
}

ink_status inki_gl_renderer_create(inki_gl_renderer **gl, const ink_gl_options *options,
                                   const ink_allocator *allocator)
{
    inki_gl_driver driver = {0};
    ink_status status = inki_gl_load(&driver, options->load, options->error);
    if (status) {
        return status;
    }
    allocator = options->allocator ? options->allocator : allocator;
    inki_gl_renderer *made = inki_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    made->driver = driver;
    made->allocator = inki_allocator(allocator);
    made->textures.budget =
        (uint64_t)(options->cache_megabytes ? options->cache_megabytes : DEFAULT_CACHE_MEGABYTES)
        << 20;
    status = inki_gl_finish(made, make_objects(made), options->error);
    if (status) {
        inki_gl_renderer_destroy(made);
        return status;
    }
    *gl = made;
    return INK_OK;
}

void inki_gl_renderer_destroy(inki_gl_renderer *gl)
{
    const inki_gl_driver *driver = &gl->driver;
    for (size_t n = 0; n < INKI_COUNT(gl->programs) && !driver->is_lost; n++) {
        if (gl->programs[n].name) {
            driver->DeleteProgram(gl->programs[n].name);
        }
    }
    if (!driver->is_lost) {
        driver->DeleteVertexArrays(1, &gl->vertex_array);
        driver->DeleteBuffers(1, &gl->quad_buffer);
    }
    inki_gl_drop_texture(driver, &gl->word_texture);
    inki_gl_drop_texture(driver, &gl->blank_texture);
    inki_gl_drop_texture(driver, &gl->palettes.texture);
    inki_gl_drop_texture(driver, &gl->matching.texture);
    inki_gl_drop_textures(gl);
    inki_gl_drop_fbo(gl, &gl->target);
    inki_gl_drop_fbo(gl, &gl->under);
    inki_gl_drop_fbo(gl, &gl->window);
    void *allocations[] = {gl->quads.items,       gl->words.items,   gl->batches.items,
                           gl->passes.items,      gl->heights.items, gl->depths.items,
                           gl->spare_quads.items, gl->staging.items, gl->matching.table,
                           gl->palettes.colors};
    for (size_t n = 0; n < INKI_COUNT(allocations); n++) {
        inki_release(&gl->allocator, allocations[n]);
    }
    inki_release(&gl->allocator, gl);
}

ink_status inki_gl_finish(inki_gl_renderer *gl, ink_status status, ink_error *error)
{
    inki_gl_give_back(&gl->driver);
    if (status && error) {
        *error = gl->error;
    }
    return status;
}

void *inki_gl_append(inki_gl_renderer *gl, inki_gl_list *list, size_t count, size_t item_bytes)
{
    if (count > list->capacity - list->count || !list->items) {
        size_t capacity = INKI_MAX(INKI_MAX(list->count + count, 2 * list->capacity), 64);
        void *items = inki_allocate(&gl->allocator, capacity, item_bytes);
        if (!items) {
            (void)inki_out_of_memory(&gl->error);
            return NULL;
        }
        if (list->items) {
            memcpy(items, list->items, list->count * item_bytes);
        }
        inki_release(&gl->allocator, list->items);
        list->items = items;
        list->capacity = capacity;
    }
    list->count += count;
    return (uint8_t *)list->items + (list->count - count) * item_bytes;
}

void *inki_gl_scratch(inki_gl_renderer *gl, inki_gl_list *list, size_t count, size_t item_bytes)
{
    list->count = 0;
    return inki_gl_append(gl, list, count, item_bytes);
}

uint32_t *inki_gl_append_words(inki_gl_renderer *gl, size_t count, uint32_t *first)
{
    size_t padded = (count + 3) / 4 * 4;
    *first = (uint32_t)gl->words.count;
    uint32_t *words = inki_gl_append(gl, &gl->words, padded, sizeof *words);
    for (size_t n = count; words && n < padded; n++) {
        words[n] = 0;
    }
    return words;
}

bool inki_gl_copy_words(inki_gl_renderer *gl, const void *values, size_t bytes, uint32_t *first)
{
    uint32_t *words = inki_gl_append_words(gl, bytes / sizeof *words, first);
    if (words && bytes > 0) {
        memcpy(words, values, bytes);
    }
    return words != NULL;
}

static ink_status send_words(inki_gl_renderer *gl)
{
    const uint32_t *words = gl->words.items;
    int32_t full_rows = (int32_t)(gl->words.count / WORDS_IN_ROW);
    int32_t last_texels = (int32_t)(gl->words.count % WORDS_IN_ROW / 4);
    size_t rows = (size_t)full_rows + (last_texels > 0);
    ink_status status = rows > gl->word_rows ? grow_word_texture(gl, rows) : INK_OK;
    if (!status && full_rows > 0) {
        inki_gl_write_texture(&gl->driver, gl->word_texture, INKI_GL_FOUR_WORDS,
                              (ink_rect){0, 0, INKI_GL_WORD_TEXELS, full_rows}, words, 0);
    }
    if (!status && last_texels > 0) {
        inki_gl_write_texture(&gl->driver, gl->word_texture, INKI_GL_FOUR_WORDS,
                              (ink_rect){0, full_rows, last_texels, 1},
                              words + (size_t)full_rows * WORDS_IN_ROW, 0);
    }
    return status;
}

ink_status inki_gl_send(inki_gl_renderer *gl)
{
    inki_gl_driver *driver = &gl->driver;
    inki_gl_borrow_for_drawing(driver);
    driver->BindVertexArray(gl->vertex_array);
    driver->BindBuffer(GL_ARRAY_BUFFER, gl->quad_buffer);
    if (gl->quads.count > 0) {
        driver->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(gl->quads.count * sizeof(inki_gl_quad)),
                           gl->quads.items, GL_STREAM_DRAW);
    }
    inki_gl_send_rows(gl);
    return send_words(gl);
}

ink_status inki_gl_prepare(inki_gl_renderer *gl, unsigned features,
                           const inki_gl_uniforms *uniforms, unsigned *textures)
{
    const inki_gl_driver *driver = &gl->driver;
    inki_gl_program *program = &gl->programs[features];
    if (!program->name) {
        ink_status status = inki_gl_build_program(driver, program, features, &gl->error);
        if (status) {
            return status;
        }
    }
    inki_gl_use_program(driver, program, uniforms);
    inki_gl_set_viewport(driver,
                         (ink_rect){uniforms->viewport.x, uniforms->viewport.y,
                                    uniforms->viewport.width, abs(uniforms->viewport.height)});
    textures[INKI_GL_UNIT_PALETTES] = gl->palettes.texture;
    textures[INKI_GL_UNIT_WORDS] = gl->word_texture;
    for (unsigned unit = INKI_GL_UNITS; unit-- > 0;) {
        /* Some drivers recompile or complain when a sampler that goes unread has no texture. */
        unsigned blank = unit == INKI_GL_UNIT_GRID ? gl->word_texture : gl->blank_texture;
        driver->ActiveTexture(GL_TEXTURE0 + unit);
        driver->BindTexture(GL_TEXTURE_2D, textures[unit] ? textures[unit] : blank);
    }
    return INK_OK;
}

void inki_gl_draw_quads(inki_gl_renderer *gl, size_t first, size_t count)
{
    inki_gl_point_at_quads(&gl->driver, first);
    gl->driver.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)count);
    gl->draw_calls++;
}
