/* Borrowing the caller's GL state, and giving it back. While it is borrowed, unit 0 is active. */
#include "backends/gl/driver.h"

enum { ES_PIXEL_STORES = 8, ES_CAPABILITIES = 9 };

static const struct {
    unsigned name;
    int plain;
} pixel_stores[INKI_GL_PIXEL_STORES] = {
    {GL_UNPACK_ALIGNMENT, 1}, {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_PIXELS, 0},
    {GL_UNPACK_SKIP_ROWS, 0}, {GL_PACK_ALIGNMENT, 1},    {GL_PACK_ROW_LENGTH, 0},
    {GL_PACK_SKIP_PIXELS, 0}, {GL_PACK_SKIP_ROWS, 0},    {GL_UNPACK_SWAP_BYTES, 0},
};

/* Whatever could drop or change one of our pixels. */
static const unsigned capabilities[] = {
    GL_BLEND, GL_SCISSOR_TEST, GL_DITHER, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE,
    GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
    /* Desktop only. */
    GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH, GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE0 + 1, GL_CLIP_DISTANCE0 + 2, GL_CLIP_DISTANCE0 + 3, GL_CLIP_DISTANCE0 + 4,
    GL_CLIP_DISTANCE0 + 5, GL_CLIP_DISTANCE0 + 6, GL_CLIP_DISTANCE0 + 7};

static size_t pixel_store_count(const inki_gl_driver *driver)
{
    return driver->is_es ? ES_PIXEL_STORES : INKI_COUNT(pixel_stores);
}

static size_t capability_count(const inki_gl_driver *driver)
{
    return driver->is_es ? ES_CAPABILITIES : INKI_COUNT(capabilities);
}

void inki_gl_borrow_for_transfer(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    if (saved->transferring) {
        return;
    }
    saved->transferring = true;
    driver->GetIntegerv(GL_ACTIVE_TEXTURE, &saved->active_texture);
    driver->ActiveTexture(GL_TEXTURE0);
    driver->GetIntegerv(GL_TEXTURE_BINDING_2D, &saved->textures[0]);
    driver->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &saved->pack_buffer);
    driver->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &saved->unpack_buffer);
    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    driver->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t n = 0; n < pixel_store_count(driver); n++) {
        driver->GetIntegerv(pixel_stores[n].name, &saved->pixel_stores[n]);
        driver->PixelStorei(pixel_stores[n].name, pixel_stores[n].plain);
    }
}

static void borrow_units(inki_gl_driver *driver)
{
    for (unsigned unit = INKI_GL_UNITS; unit-- > 0;) {
        driver->ActiveTexture(GL_TEXTURE0 + unit);
        if (unit > 0) {
            driver->GetIntegerv(GL_TEXTURE_BINDING_2D, &driver->saved.textures[unit]);
        }
        driver->GetIntegerv(GL_SAMPLER_BINDING, &driver->saved.samplers[unit]);
        driver->BindSampler(unit, 0);
    }
}

static void borrow_pipeline(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    saved->enabled = 0;
    for (size_t n = 0; n < capability_count(driver); n++) {
        if (driver->IsEnabled(capabilities[n])) {
            saved->enabled |= 1U << n;
            driver->Disable(capabilities[n]);
        }
    }
    driver->GetIntegerv(GL_BLEND_EQUATION_RGB, &saved->blend_equations[0]);
    driver->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &saved->blend_equations[1]);
    driver->GetIntegerv(GL_BLEND_SRC_RGB, &saved->blend_factors[0]);
    driver->GetIntegerv(GL_BLEND_DST_RGB, &saved->blend_factors[1]);
    driver->GetIntegerv(GL_BLEND_SRC_ALPHA, &saved->blend_factors[2]);
    driver->GetIntegerv(GL_BLEND_DST_ALPHA, &saved->blend_factors[3]);
    driver->GetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);
    driver->ColorMask(1, 1, 1, 1);
    if (!driver->is_es) {
        driver->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
        driver->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

void inki_gl_borrow_for_drawing(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    if (saved->drawing) {
        return;
    }
    saved->drawing = true;
    inki_gl_borrow_for_transfer(driver);
    borrow_units(driver);
    borrow_pipeline(driver);
    driver->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
    driver->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &saved->vertex_array);
    driver->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &saved->array_buffer);
    driver->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved->draw_framebuffer);
    driver->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &saved->read_framebuffer);
    driver->GetIntegerv(GL_VIEWPORT, saved->viewport);
    driver->GetIntegerv(GL_SCISSOR_BOX, saved->scissor);
}

static void give_back_pipeline(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    driver->Disable(GL_BLEND);
    driver->Disable(GL_SCISSOR_TEST);
    for (size_t n = 0; n < capability_count(driver); n++) {
        if (saved->enabled >> n & 1) {
            driver->Enable(capabilities[n]);
        }
    }
    const int *factors = saved->blend_factors;
    driver->BlendEquationSeparate((unsigned)saved->blend_equations[0],
                                  (unsigned)saved->blend_equations[1]);
    driver->BlendFuncSeparate((unsigned)factors[0], (unsigned)factors[1], (unsigned)factors[2],
                              (unsigned)factors[3]);
    const uint8_t *mask = saved->color_mask;
    driver->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    if (!driver->is_es) {
        driver->PolygonMode(GL_FRONT_AND_BACK, (unsigned)saved->polygon_mode[0]);
    }
}

static void give_back_drawing(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    for (unsigned unit = INKI_GL_UNITS; unit-- > 0;) {
        driver->ActiveTexture(GL_TEXTURE0 + unit);
        driver->BindTexture(GL_TEXTURE_2D, (unsigned)saved->textures[unit]);
        driver->BindSampler(unit, (unsigned)saved->samplers[unit]);
    }
    give_back_pipeline(driver);
    driver->UseProgram((unsigned)saved->program);
    driver->BindVertexArray((unsigned)saved->vertex_array);
    driver->BindBuffer(GL_ARRAY_BUFFER, (unsigned)saved->array_buffer);
    driver->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (unsigned)saved->draw_framebuffer);
    driver->BindFramebuffer(GL_READ_FRAMEBUFFER, (unsigned)saved->read_framebuffer);
    const int *box = saved->viewport;
    driver->Viewport(box[0], box[1], box[2], box[3]);
    box = saved->scissor;
    driver->Scissor(box[0], box[1], box[2], box[3]);
}

static void give_back_transfer(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    for (size_t n = 0; n < pixel_store_count(driver); n++) {
        driver->PixelStorei(pixel_stores[n].name, saved->pixel_stores[n]);
    }
    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, (unsigned)saved->pack_buffer);
    driver->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (unsigned)saved->unpack_buffer);
    driver->BindTexture(GL_TEXTURE_2D, (unsigned)saved->textures[0]);
    driver->ActiveTexture((unsigned)saved->active_texture);
}

void inki_gl_give_back(inki_gl_driver *driver)
{
    if (driver->saved.drawing) {
        give_back_drawing(driver);
    }
    if (driver->saved.transferring) {
        give_back_transfer(driver);
    }
    driver->saved.drawing = driver->saved.transferring = false;
}
