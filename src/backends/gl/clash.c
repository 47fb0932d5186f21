/* Colour clash by destination alpha, round a game's own drawing.
 *
 * Beginning writes the mask to alpha alone, and the game's alpha joins it. Ending covers the game's
 * colours with the papers, and then blends the inks in by that alpha. The papers come last, not
 * first, so that none of a soft sprite's own colour can show through. */
#include "backends/gl/renderer.h"

struct ink_gl_clash {
    inki_gl_renderer *gl;

    /* Each end of the clash presents this canvas, which has no pixels, so that the view is checked
     * and completed just as ink_present does it. */
    ink_canvas canvas;
    ink_surface target;

    /* From begin to end. */
    bool is_open;
    ink_view view;
    ink_rect viewport;
    int alpha_equation, alpha_writes; /* the game's */
};

static ink_status show(ink_gl_clash *clash, int what, unsigned mask, inki_gl_blend blend)
{
    const ink_surface *picture = clash->canvas.cells->mask;
    inki_gl_scanout scanout = {.view = &clash->view,
                               .cells = clash->canvas.cells,
                               .size = {picture->width, picture->height},
                               .pixels = {clash->viewport.width, clash->viewport.height},
                               .texels = {picture->width, picture->height},
                               .viewport = clash->viewport,
                               .is_window = true,
                               .show = what,
                               .textures = {[INKI_GL_UNIT_MASK] = mask}};
    blend.equations[0] = blend.equations[1] = GL_FUNC_ADD;
    inki_gl_set_blend(&clash->gl->driver, &blend);
    return inki_gl_show(clash->gl, &scanout);
}

static ink_status borrow_target(const ink_gl_clash *clash, ink_rect *viewport)
{
    inki_gl_renderer *gl = clash->gl;
    const ink_surface *mask = clash->canvas.cells->mask;
    ink_status status = inki_gl_borrow_framebuffer(&gl->driver, viewport, &gl->error);
    if (!status && !inki_gl_image_parameter(&gl->driver, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)) {
        return INKI_FAIL(&gl->error, INK_ERROR_UNSUPPORTED,
                         "colour clash needs a framebuffer with alpha, and this one has none: ask "
                         "for 8 alpha bits with the window, or draw on an RGBA texture");
    }
    if (!status && INKI_MAX(mask->width, mask->height) > gl->driver.max_side) {
        return INKI_FAIL(&gl->error, INK_ERROR_LIMIT,
                         "the cells are %dx%d pixels: this OpenGL driver's limit is %d a side",
                         (int)mask->width, (int)mask->height, gl->driver.max_side);
    }
    return status;
}

/* What is put among the saved state is what the game gets back. */
static ink_status open_clash(ink_gl_clash *clash)
{
    inki_gl_renderer *gl = clash->gl;
    inki_gl_blend *games = &gl->driver.saved.blends[0];
    inki_gl_image image = inki_gl_image_of(clash->canvas.cells->mask);
    inki_gl_texture *mask = NULL;
    ink_status status = borrow_target(clash, &clash->viewport);
    inki_gl_unpin_textures(gl);
    status = status ? status : inki_gl_fresh_texture(gl, &mask, &image);
    status = status ? status
                    : show(clash, INKI_GL_SHOW_MASK, mask->name,
                           (inki_gl_blend){.writes = {0, 0, 0, 1}});
    if (!status) {
        clash->alpha_equation = games->equations[1];
        clash->alpha_writes = games->writes[3];
        games->equations[1] = GL_MAX;
        games->writes[3] = 1;
    }
    return status;
}

static ink_status close_clash(ink_gl_clash *clash)
{
    const inki_gl_blend rgb_only = {.writes = {1, 1, 1, 0}};
    const inki_gl_blend by_alpha = {
        .enabled = true,
        .factors = {GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ZERO},
        .writes = {1, 1, 1, 1}};
    ink_rect unused; /* the viewport is still that of the beginning */
    ink_status status = borrow_target(clash, &unused);
    status = status ? status : show(clash, INKI_GL_SHOW_PAPER, 0, rgb_only);
    return status ? status : show(clash, INKI_GL_SHOW_INK, 0, by_alpha);
}

static ink_status present(ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    ink_gl_clash *clash = canvas->state;
    (void)window;
    clash->view = *view; /* ink_present's own full copy, never the caller's struct */
    clash->view.border = INK_UNSET;
    if (!view->clash) {
        return INK_OK;
    }
    ink_status status = clash->is_open ? close_clash(clash) : open_clash(clash);
    return inki_gl_finish(clash->gl, status, &canvas->error);
}

ink_status ink_gl_clash_create(ink_gl_clash **clash, const ink_cells *cells,
                               const ink_gl_options *options)
{
    if (!clash) {
        return INK_ERROR_ARGUMENT;
    }
    *clash = NULL;
    inki_gl_renderer *gl = NULL;
    ink_gl_options full;
    ink_status status = inki_gl_import_options(&full, options);
    if (!status && !cells) {
        status = INKI_FAIL(full.error, INK_ERROR_ARGUMENT, "the cells are NULL");
    }
    status = status ? status : inki_gl_renderer_create(&gl, &full, &cells->allocator);
    if (status) {
        return status;
    }
    ink_gl_clash *made = inki_allocate(&gl->allocator, 1, sizeof *made);
    if (!made) {
        inki_gl_renderer_destroy(gl);
        return inki_out_of_memory(full.error);
    }
    static const inki_backend backend = {.present = present};
    *made = (ink_gl_clash){.gl = gl,
                           .canvas = {.backend = &backend,
                                      .state = made,
                                      .target = &made->target,
                                      .cells = (ink_cells *)cells},
                           .target = {.width = cells->mask->width,
                                      .height = cells->mask->height,
                                      .format = INK_FORMAT_RGBA32}};
    *clash = made;
    return INK_OK;
}

void ink_gl_clash_destroy(ink_gl_clash *clash)
{
    if (clash) {
        inki_gl_renderer *gl = clash->gl;
        inki_release(&gl->allocator, clash);
        inki_gl_renderer_destroy(gl);
    }
}

void ink_gl_clash_abandon(ink_gl_clash *clash)
{
    if (clash) {
        clash->gl->driver.is_lost = true;
        ink_gl_clash_destroy(clash);
    }
}

ink_status ink_gl_clash_begin(ink_gl_clash *clash, const ink_view *view, ink_error *error)
{
    if (!clash || clash->is_open) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the clash %s",
                         clash ? "has begun already: end it first" : "is NULL");
    }
    clash->is_open = ink_present(&clash->canvas, NULL, view) == INK_OK;
    return ink_canvas_take_error(&clash->canvas, error);
}

/* What the game has set for itself since the beginning stays. */
static void restore_alpha_state(const ink_gl_clash *clash, inki_gl_blend *games)
{
    if (games->equations[1] == GL_MAX) {
        games->equations[1] = clash->alpha_equation;
    }
    if (games->writes[3]) {
        games->writes[3] = clash->alpha_writes;
    }
}

ink_status ink_gl_clash_end(ink_gl_clash *clash, ink_error *error)
{
    if (!clash || !clash->is_open) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the clash %s",
                         clash ? "has not begun" : "is NULL");
    }
    if (clash->view.clash) {
        inki_gl_borrow_for_drawing(&clash->gl->driver);
        restore_alpha_state(clash, &clash->gl->driver.saved.blends[0]);
        (void)ink_present(&clash->canvas, NULL, &clash->view);
        inki_gl_give_back(&clash->gl->driver);
    }
    clash->is_open = false;
    return ink_canvas_take_error(&clash->canvas, error);
}
