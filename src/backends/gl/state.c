/* Borrowing the caller's GL state, and giving it back. While it is borrowed, unit 0 is active.
 *
 * The tables hold whatever could drop or change one of our pixels, each with the extension that
 * brings it. docs/opengl.md lists the little that cannot be borrowed. */
#include "backends/gl/driver.h"

static const struct {
    unsigned name;
    int plain;
    inki_gl_extension extension;
} pixel_stores[INKI_GL_PIXEL_STORES] = {
    {GL_UNPACK_ALIGNMENT, 1, INKI_GL_EXT_NONE},
    {GL_UNPACK_ROW_LENGTH, 0, INKI_GL_EXT_NONE},
    {GL_UNPACK_SKIP_PIXELS, 0, INKI_GL_EXT_NONE},
    {GL_UNPACK_SKIP_ROWS, 0, INKI_GL_EXT_NONE},
    {GL_UNPACK_SWAP_BYTES, 0, INKI_GL_EXT_DESKTOP},
    {GL_UNPACK_FLIP_Y_WEBGL, 0, INKI_GL_EXT_WEBGL},
    {GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0, INKI_GL_EXT_WEBGL},
    {GL_PACK_ALIGNMENT, 1, INKI_GL_EXT_NONE},
    {GL_PACK_ROW_LENGTH, 0, INKI_GL_EXT_NONE},
    {GL_PACK_SKIP_PIXELS, 0, INKI_GL_EXT_NONE},
    {GL_PACK_SKIP_ROWS, 0, INKI_GL_EXT_NONE},
    {GL_PACK_INVERT_MESA, 0, INKI_GL_EXT_PACK_INVERT},
    {GL_PACK_REVERSE_ROW_ORDER_ANGLE, 0, INKI_GL_EXT_PACK_REVERSE},
};

/* A compatibility context applies these to every upload, copy and read. */
static const struct {
    unsigned name;
    float plain;
} pixel_transfers[INKI_GL_PIXEL_TRANSFERS] = {
    {GL_MAP_COLOR, 0},  {GL_RED_SCALE, 1},   {GL_GREEN_SCALE, 1},
    {GL_BLUE_SCALE, 1}, {GL_ALPHA_SCALE, 1}, {GL_RED_BIAS, 0},
    {GL_GREEN_BIAS, 0}, {GL_BLUE_BIAS, 0},   {GL_ALPHA_BIAS, 0},
};

static const struct {
    unsigned name;
    inki_gl_extension extension;
} capabilities[] = {
    {GL_DITHER, INKI_GL_EXT_NONE},
    {GL_DEPTH_TEST, INKI_GL_EXT_NONE},
    {GL_STENCIL_TEST, INKI_GL_EXT_NONE},
    {GL_CULL_FACE, INKI_GL_EXT_NONE},
    {GL_RASTERIZER_DISCARD, INKI_GL_EXT_NONE},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, INKI_GL_EXT_NONE},
    {GL_SAMPLE_COVERAGE, INKI_GL_EXT_NONE},
    {GL_SAMPLE_MASK, INKI_GL_EXT_SAMPLE_MASK},
    {GL_SAMPLE_ALPHA_TO_ONE, INKI_GL_EXT_ALPHA_TO_ONE},
    {GL_DEPTH_BOUNDS_TEST_EXT, INKI_GL_EXT_DEPTH_BOUNDS},
    {GL_FRAMEBUFFER_SRGB, INKI_GL_EXT_SRGB_CONTROL},
    {GL_COLOR_LOGIC_OP, INKI_GL_EXT_DESKTOP},
    {GL_POLYGON_SMOOTH, INKI_GL_EXT_DESKTOP},
    {GL_ALPHA_TEST, INKI_GL_EXT_COMPATIBILITY},
    {GL_POLYGON_STIPPLE, INKI_GL_EXT_COMPATIBILITY},
    {GL_CLIP_DISTANCE0, INKI_GL_EXT_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 1, INKI_GL_EXT_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 2, INKI_GL_EXT_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 3, INKI_GL_EXT_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 4, INKI_GL_EXT_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 5, INKI_GL_EXT_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 6, INKI_GL_EXT_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 7, INKI_GL_EXT_CLIP_DISTANCES},
};

static int integer(const inki_gl_driver *driver, unsigned name)
{
    int value = 0;
    driver->GetIntegerv(name, &value);
    return value;
}

void inki_gl_borrow_for_transfer(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    if (saved->transferring) {
        return;
    }
    saved->transferring = true;
    saved->active_texture = integer(driver, GL_ACTIVE_TEXTURE);
    driver->ActiveTexture(GL_TEXTURE0);
    saved->textures[0] = integer(driver, GL_TEXTURE_BINDING_2D);
    saved->pack_buffer = integer(driver, GL_PIXEL_PACK_BUFFER_BINDING);
    saved->unpack_buffer = integer(driver, GL_PIXEL_UNPACK_BUFFER_BINDING);
    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    driver->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t n = 0; n < INKI_COUNT(pixel_stores); n++) {
        if (driver->has[pixel_stores[n].extension]) {
            saved->pixel_stores[n] = integer(driver, pixel_stores[n].name);
            driver->PixelStorei(pixel_stores[n].name, pixel_stores[n].plain);
        }
    }
    for (size_t n = 0; driver->has[INKI_GL_EXT_COMPATIBILITY] && n < INKI_GL_PIXEL_TRANSFERS; n++) {
        driver->GetFloatv(pixel_transfers[n].name, &saved->pixel_transfers[n]);
        driver->PixelTransferf(pixel_transfers[n].name, pixel_transfers[n].plain);
    }
}

static void give_back_transfer(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    for (size_t n = 0; n < INKI_COUNT(pixel_stores); n++) {
        if (driver->has[pixel_stores[n].extension]) {
            driver->PixelStorei(pixel_stores[n].name, saved->pixel_stores[n]);
        }
    }
    for (size_t n = 0; driver->has[INKI_GL_EXT_COMPATIBILITY] && n < INKI_GL_PIXEL_TRANSFERS; n++) {
        driver->PixelTransferf(pixel_transfers[n].name, saved->pixel_transfers[n]);
    }
    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, (unsigned)saved->pack_buffer);
    driver->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (unsigned)saved->unpack_buffer);
    driver->BindTexture(GL_TEXTURE_2D, (unsigned)saved->textures[0]);
    driver->ActiveTexture((unsigned)saved->active_texture);
}

static void borrow_units(inki_gl_driver *driver)
{
    for (unsigned unit = INKI_GL_UNITS; unit-- > 0;) {
        driver->ActiveTexture(GL_TEXTURE0 + unit);
        if (unit > 0) {
            driver->saved.textures[unit] = integer(driver, GL_TEXTURE_BINDING_2D);
        }
        driver->saved.samplers[unit] = integer(driver, GL_SAMPLER_BINDING);
        driver->BindSampler(unit, 0);
    }
}

static void give_back_units(const inki_gl_driver *driver)
{
    for (unsigned unit = INKI_GL_UNITS; unit-- > 0;) {
        driver->ActiveTexture(GL_TEXTURE0 + unit);
        driver->BindTexture(GL_TEXTURE_2D, (unsigned)driver->saved.textures[unit]);
        driver->BindSampler(unit, (unsigned)driver->saved.samplers[unit]);
    }
}

/* A deleted program lasts only while something uses it, so a pipeline of ours does meanwhile. One
 * that cannot be kept, or whose last link failed, could not be bound again: it becomes 0. */
static void borrow_program(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    saved->paused_feedback = driver->has[INKI_GL_EXT_FEEDBACK_PAUSE] &&
                             integer(driver, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                             !integer(driver, GL_TRANSFORM_FEEDBACK_PAUSED);
    if (saved->paused_feedback) {
        driver->PauseTransformFeedback();
    }
    unsigned program = (unsigned)integer(driver, GL_CURRENT_PROGRAM);
    int is_linked = 0;
    int is_deleted = 0;
    if (program) {
        driver->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
        driver->GetProgramiv(program, GL_DELETE_STATUS, &is_deleted);
    }
    saved->pipeline = 0;
    if (is_linked && is_deleted && driver->has[INKI_GL_EXT_PIPELINES]) {
        driver->GenProgramPipelines(1, &saved->pipeline);
        driver->ActiveShaderProgram(saved->pipeline, program);
    }
    saved->program = is_linked && (!is_deleted || saved->pipeline) ? (int)program : 0;
}

static void give_back_program(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    driver->UseProgram((unsigned)saved->program);
    if (saved->pipeline) {
        driver->DeleteProgramPipelines(1, &saved->pipeline);
    }
    if (saved->paused_feedback) {
        driver->ResumeTransformFeedback();
    }
}

static void borrow_rasteriser(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    saved->enabled = 0;
    for (size_t n = 0; n < INKI_COUNT(capabilities); n++) {
        if (driver->has[capabilities[n].extension] && driver->IsEnabled(capabilities[n].name)) {
            saved->enabled |= 1U << n;
            driver->Disable(capabilities[n].name);
        }
    }
    if (driver->has[INKI_GL_EXT_DESKTOP]) {
        driver->GetIntegerv(GL_POLYGON_MODE, saved->polygon_modes);
        driver->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    if (driver->has[INKI_GL_EXT_CLIP_CONTROL]) {
        saved->clip_origin = integer(driver, GL_CLIP_ORIGIN);
        saved->clip_depth = integer(driver, GL_CLIP_DEPTH_MODE);
        driver->ClipControl(GL_LOWER_LEFT, (unsigned)saved->clip_depth);
    }
}

static void give_back_rasteriser(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    for (size_t n = 0; n < INKI_COUNT(capabilities); n++) {
        if (saved->enabled >> n & 1) {
            driver->Enable(capabilities[n].name);
        }
    }
    if (driver->has[INKI_GL_EXT_DESKTOP]) {
        driver->PolygonMode(GL_FRONT_AND_BACK, (unsigned)saved->polygon_modes[0]);
    }
    if (driver->has[INKI_GL_EXT_COMPATIBILITY]) {
        driver->PolygonMode(GL_BACK, (unsigned)saved->polygon_modes[1]);
    }
    if (driver->has[INKI_GL_EXT_CLIP_CONTROL]) {
        driver->ClipControl((unsigned)saved->clip_origin, (unsigned)saved->clip_depth);
    }
}

static void borrow_bindings(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    saved->vertex_array = integer(driver, GL_VERTEX_ARRAY_BINDING);
    saved->array_buffer = integer(driver, GL_ARRAY_BUFFER_BINDING);
    saved->draw_framebuffer = integer(driver, GL_DRAW_FRAMEBUFFER_BINDING);
    saved->read_framebuffer = integer(driver, GL_READ_FRAMEBUFFER_BINDING);
    saved->draw_buffer_count = 0;
}

static void give_back_bindings(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    driver->BindVertexArray((unsigned)saved->vertex_array);
    driver->BindBuffer(GL_ARRAY_BUFFER, (unsigned)saved->array_buffer);
    driver->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (unsigned)saved->draw_framebuffer);
    driver->BindFramebuffer(GL_READ_FRAMEBUFFER, (unsigned)saved->read_framebuffer);
    if (saved->draw_buffer_count) {
        driver->DrawBuffers(saved->draw_buffer_count, saved->draw_buffers);
    }
}

/* A draw buffer that a shader does not write gets undefined pixels, or on WebGL is an error. */
static void keep_first_draw_buffer(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    for (int n = 0; n < INKI_MIN(driver->max_draw_buffers, INKI_GL_MAX_DRAW_BUFFERS); n++) {
        saved->draw_buffers[n] = (unsigned)integer(driver, GL_DRAW_BUFFER0 + (unsigned)n);
        if (n > 0 && saved->draw_buffers[n] != GL_NONE) {
            saved->draw_buffer_count = n + 1;
        }
    }
    if (saved->draw_buffer_count) {
        driver->DrawBuffers(1, saved->draw_buffers);
    }
}

ink_status inki_gl_borrow_framebuffer(inki_gl_driver *driver, ink_rect *viewport, ink_error *error)
{
    inki_gl_borrow_for_drawing(driver);
    const float *box = driver->saved.viewport;
    *viewport = (ink_rect){(int32_t)box[0], (int32_t)box[1], (int32_t)box[2], (int32_t)box[3]};
    driver->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (unsigned)driver->saved.draw_framebuffer);
    if (driver->saved.draw_framebuffer && !driver->saved.draw_buffer_count) {
        keep_first_draw_buffer(driver);
    }
    return inki_gl_check_framebuffer(driver, error);
}

void inki_gl_borrow_for_drawing(inki_gl_driver *driver)
{
    if (!driver->saved.drawing) {
        driver->saved.drawing = true;
        inki_gl_borrow_for_transfer(driver);
        borrow_units(driver);
        borrow_program(driver);
        borrow_rasteriser(driver);
        borrow_bindings(driver);
        inki_gl_borrow_outputs(driver);
    }
}

void inki_gl_give_back(inki_gl_driver *driver)
{
    if (driver->saved.drawing) {
        give_back_units(driver);
        give_back_program(driver);
        give_back_rasteriser(driver);
        give_back_bindings(driver);
        inki_gl_give_back_outputs(driver);
    }
    if (driver->saved.transferring) {
        give_back_transfer(driver);
    }
    driver->saved.drawing = driver->saved.transferring = false;
}
