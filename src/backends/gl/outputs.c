/* Blending, the scissor and the viewport. A context may keep these for each draw buffer or
 * viewport, and then the plain calls would overwrite them all, so we set only those that we use. */
#include "backends/gl/driver.h"

static void get_for_buffer(const inki_gl_driver *driver, inki_gl_extension indexing, unsigned name,
                           unsigned buffer, int *values)
{
    if (driver->has[indexing]) {
        driver->GetIntegeri_v(name, buffer, values);
    } else {
        driver->GetIntegerv(name, values);
    }
}

static inki_gl_blend blend_of(const inki_gl_driver *driver, unsigned buffer)
{
    static const unsigned equations[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    static const unsigned factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA};
    inki_gl_blend blend = {.enabled = driver->has[INKI_GL_EXT_INDEXED_SWITCHES]
                                          ? driver->IsEnabledi(GL_BLEND, buffer)
                                          : driver->IsEnabled(GL_BLEND)};
    get_for_buffer(driver, INKI_GL_EXT_INDEXED_SWITCHES, GL_COLOR_WRITEMASK, buffer, blend.writes);
    for (size_t n = 0; n < INKI_COUNT(equations); n++) {
        get_for_buffer(driver, INKI_GL_EXT_INDEXED_BLENDING, equations[n], buffer,
                       &blend.equations[n]);
    }
    for (size_t n = 0; n < INKI_COUNT(factors); n++) {
        get_for_buffer(driver, INKI_GL_EXT_INDEXED_BLENDING, factors[n], buffer, &blend.factors[n]);
    }
    return blend;
}

static void set_switch(const inki_gl_driver *driver, inki_gl_extension indexing,
                       unsigned capability, unsigned index, bool on)
{
    if (driver->has[indexing] && driver->has[INKI_GL_EXT_INDEXED_SWITCHES]) {
        (on ? driver->Enablei : driver->Disablei)(capability, index);
    } else {
        (on ? driver->Enable : driver->Disable)(capability);
    }
}

/* The advanced equations of ES 3.2 can be set only for RGB and alpha at once. */
static void set_equations(const inki_gl_driver *driver, unsigned buffer, unsigned rgb,
                          unsigned alpha)
{
    bool is_indexed = driver->has[INKI_GL_EXT_INDEXED_BLENDING];
    bool is_joint = rgb == alpha || rgb >= GL_FIRST_ADVANCED_EQUATION;
    if (is_indexed && is_joint) {
        driver->BlendEquationi(buffer, rgb);
    } else if (is_indexed) {
        driver->BlendEquationSeparatei(buffer, rgb, alpha);
    } else if (is_joint) {
        driver->BlendEquation(rgb);
    } else {
        driver->BlendEquationSeparate(rgb, alpha);
    }
}

static void set_blend_of(const inki_gl_driver *driver, unsigned buffer, const inki_gl_blend *blend)
{
    const int *writes = blend->writes;
    const unsigned *factors = (const unsigned *)blend->factors;
    set_switch(driver, INKI_GL_EXT_INDEXED_SWITCHES, GL_BLEND, buffer, blend->enabled);
    if (driver->has[INKI_GL_EXT_INDEXED_SWITCHES]) {
        driver->ColorMaski(buffer, writes[0] != 0, writes[1] != 0, writes[2] != 0, writes[3] != 0);
    } else {
        driver->ColorMask(writes[0] != 0, writes[1] != 0, writes[2] != 0, writes[3] != 0);
    }
    set_equations(driver, buffer, (unsigned)blend->equations[0], (unsigned)blend->equations[1]);
    if (driver->has[INKI_GL_EXT_INDEXED_BLENDING]) {
        driver->BlendFuncSeparatei(buffer, factors[0], factors[1], factors[2], factors[3]);
    } else {
        driver->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
}

void inki_gl_set_blend(const inki_gl_driver *driver, const inki_gl_blend *blend)
{
    static const inki_gl_blend replacing = {.equations = {GL_FUNC_ADD, GL_FUNC_ADD},
                                            .writes = {1, 1, 1, 1}};
    for (unsigned buffer = 0; buffer < INKI_GL_OUTPUTS; buffer++) {
        set_blend_of(driver, buffer, blend ? blend : &replacing);
    }
}

static void set_scissor_box(const inki_gl_driver *driver, const int *box)
{
    if (driver->has[INKI_GL_EXT_VIEWPORT_ARRAY]) {
        driver->ScissorIndexedv(0, box);
    } else {
        driver->Scissor(box[0], box[1], box[2], box[3]);
    }
}

void inki_gl_set_scissor(const inki_gl_driver *driver, const ink_rect *area)
{
    set_switch(driver, INKI_GL_EXT_VIEWPORT_ARRAY, GL_SCISSOR_TEST, 0, area != NULL);
    if (area) {
        set_scissor_box(driver, (const int[]){area->x, area->y, area->width, area->height});
    }
}

static void set_viewport_box(const inki_gl_driver *driver, const float *box)
{
    if (driver->has[INKI_GL_EXT_VIEWPORT_ARRAY]) {
        driver->ViewportIndexedfv(0, box);
    } else {
        driver->Viewport((int)box[0], (int)box[1], (int)box[2], (int)box[3]);
    }
}

void inki_gl_set_viewport(const inki_gl_driver *driver, ink_rect area)
{
    set_viewport_box(driver, (const float[]){(float)area.x, (float)area.y, (float)area.width,
                                             (float)area.height});
}

void inki_gl_borrow_outputs(inki_gl_driver *driver)
{
    inki_gl_state *saved = &driver->saved;
    for (unsigned buffer = 0; buffer < INKI_GL_OUTPUTS; buffer++) {
        saved->blends[buffer] = blend_of(driver, buffer);
    }
    saved->scissors = driver->IsEnabled(GL_SCISSOR_TEST);
    driver->GetIntegerv(GL_SCISSOR_BOX, saved->scissor);
    driver->GetFloatv(GL_VIEWPORT, saved->viewport);
    inki_gl_set_blend(driver, NULL);
    inki_gl_set_scissor(driver, NULL);
}

/* The first buffer comes last, to win where the context keeps one state for all. */
void inki_gl_give_back_outputs(const inki_gl_driver *driver)
{
    const inki_gl_state *saved = &driver->saved;
    for (unsigned buffer = INKI_GL_OUTPUTS; buffer-- > 0;) {
        set_blend_of(driver, buffer, &saved->blends[buffer]);
    }
    set_switch(driver, INKI_GL_EXT_VIEWPORT_ARRAY, GL_SCISSOR_TEST, 0, saved->scissors);
    set_scissor_box(driver, saved->scissor);
    set_viewport_box(driver, saved->viewport);
}
