/* Hearing of OpenGL's failures, and making textures. */
#include "backends/gl/driver.h"

static const struct {
    int storage;
    unsigned format, type;
    size_t bytes;
} layouts[] = {
    [INKI_GL_ONE_BYTE] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [INKI_GL_TWO_BYTES] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
    [INKI_GL_FOUR_BYTES] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [INKI_GL_THREE_WORDS] = {GL_RGB32UI, GL_RGB_INTEGER, GL_UNSIGNED_INT, 12},
    [INKI_GL_FOUR_WORDS] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
};

void inki_gl_forget_errors(const inki_gl_driver *driver)
{
    /* A driver may hold several, and a lost context may repeat its own for ever. */
    for (int n = 0; n < 8 && driver->GetError(); n++) {
    }
}

ink_status inki_gl_check(const inki_gl_driver *driver, const char *action, ink_error *error)
{
    unsigned code = driver->GetError();
    if (code == GL_OUT_OF_MEMORY) {
        return INKI_FAIL(error, INK_ERROR_DRIVER, "OpenGL ran out of memory %s", action);
    }
    if (code == GL_CONTEXT_LOST || code == GL_CONTEXT_LOST_WEBGL) {
        return INKI_FAIL(error, INK_ERROR_DRIVER, "the OpenGL context was lost %s", action);
    }
    return code ? INKI_FAIL(error, INK_ERROR_DRIVER, "OpenGL gave error 0x%04x %s", code, action)
                : INK_OK;
}

size_t inki_gl_texel_bytes(inki_gl_layout layout)
{
    return layouts[layout].bytes;
}

ink_status inki_gl_make_texture(inki_gl_driver *driver, unsigned *texture, inki_gl_layout layout,
                                int64_t width, int64_t height, const char *what, ink_error *error)
{
    if (width > driver->max_side || height > driver->max_side) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "%s needs a texture of %lldx%lld: this OpenGL driver's limit is %d a side",
                         what, (long long)width, (long long)height, driver->max_side);
    }
    inki_gl_borrow_for_transfer(driver);
    inki_gl_forget_errors(driver);
    driver->GenTextures(1, texture);
    driver->BindTexture(GL_TEXTURE_2D, *texture);
    driver->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    driver->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    driver->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    driver->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    driver->TexImage2D(GL_TEXTURE_2D, 0, layouts[layout].storage, (int)width, (int)height, 0,
                       layouts[layout].format, layouts[layout].type, NULL);
    char action[120];
    (void)snprintf(action, sizeof action, "making a texture of %dx%d for %s", (int)width,
                   (int)height, what);
    ink_status status = inki_gl_check(driver, action, error);
    if (status) {
        inki_gl_drop_texture(driver, texture);
    }
    return status;
}

void inki_gl_drop_texture(const inki_gl_driver *driver, unsigned *texture)
{
    if (*texture && !driver->is_lost) {
        driver->DeleteTextures(1, texture);
    }
    *texture = 0;
}

void inki_gl_write_texture(inki_gl_driver *driver, unsigned texture, inki_gl_layout layout,
                           ink_rect area, const void *texels, int32_t row_length)
{
    inki_gl_borrow_for_transfer(driver);
    driver->BindTexture(GL_TEXTURE_2D, texture);
    driver->PixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    driver->TexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height,
                          layouts[layout].format, layouts[layout].type, texels);
}

ink_status inki_gl_check_framebuffer(const inki_gl_driver *driver, ink_error *error)
{
    unsigned completeness = driver->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (completeness != GL_FRAMEBUFFER_COMPLETE) {
        return INKI_FAIL(error, INK_ERROR_DRIVER,
                         "the framebuffer is incomplete (0x%04x), or the OpenGL context was lost",
                         completeness);
    }
    return INK_OK;
}

int inki_gl_image_parameter(const inki_gl_driver *driver, unsigned name)
{
    int buffer = GL_NONE;
    int value = GL_NONE;
    driver->GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (driver->has[INKI_GL_EXT_DESKTOP] && buffer >= GL_FRONT && buffer <= GL_FRONT_AND_BACK) {
        /* These name several of a window's buffers at once. */
        buffer = buffer == GL_BACK ? GL_BACK_LEFT : GL_FRONT_LEFT;
    }
    if (buffer != GL_NONE) {
        driver->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, (unsigned)buffer,
                                                    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    }
    if (value != GL_NONE) {
        driver->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, (unsigned)buffer, name,
                                                    &value);
    }
    return value;
}
