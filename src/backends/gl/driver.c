/* Loading OpenGL, hearing of its failures, and making textures. */
#include "backends/gl/driver.h"

#define ENTRY(result, name, parameters) {"gl" #name, offsetof(inki_gl_driver, name)},

static const struct {
    const char *name;
    size_t offset;
} entries[] = {INKI_GL_FUNCTIONS(ENTRY)};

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

static ink_status load_function(void *member, const char *name, ink_gl_loader load,
                                ink_error *error)
{
    void *function = load(name);
    if (!function) {
        return INKI_FAIL(error, INK_ERROR_DRIVER,
                         "the loader has no %s: inkblit needs a current OpenGL ES 3.0, WebGL 2 or "
                         "OpenGL 3.3 context",
                         name);
    }
    memcpy(member, &function, sizeof function);
    return INK_OK;
}

/* The string is "3.3 ..." on the desktop, else "OpenGL ES 3.0 ...". */
static ink_status check_version(inki_gl_driver *driver, ink_error *error)
{
    const char *version = driver->GetString(GL_VERSION);
    if (!version) {
        return INKI_FAIL(error, INK_ERROR_DRIVER, "no OpenGL context is current on this thread");
    }
    driver->is_es = strncmp(version, "OpenGL ES", 9) == 0;
    char *end = NULL;
    long major = strtol(version + strcspn(version, "0123456789"), &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    if (major < 3 || (major == 3 && minor < 3 && !driver->is_es)) {
        return INKI_FAIL(error, INK_ERROR_DRIVER,
                         "the context is \"%s\": inkblit needs OpenGL ES 3.0, WebGL 2 or "
                         "OpenGL 3.3",
                         version);
    }
    return INK_OK;
}

static bool has_extension(const inki_gl_driver *driver, const char *wanted)
{
    int count = 0;
    driver->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (int n = 0; n < count; n++) {
        const char *name = driver->GetStringi(GL_EXTENSIONS, (unsigned)n);
        if (name && strcmp(name, wanted) == 0) {
            return true;
        }
    }
    return false;
}

ink_status inki_gl_load(inki_gl_driver *driver, ink_gl_loader load, ink_error *error)
{
    /* The version comes first, because it explains a missing function best. */
    ink_status status = load_function(&driver->GetString, "glGetString", load, error);
    status = status ? status : check_version(driver, error);
    for (size_t n = 0; n < INKI_COUNT(entries) && !status; n++) {
        status = load_function((char *)driver + entries[n].offset, entries[n].name, load, error);
    }
    if (!status && !driver->is_es) {
        status = load_function(&driver->PolygonMode, "glPolygonMode", load, error);
    }
    if (!status) {
        driver->GetIntegerv(GL_MAX_TEXTURE_SIZE, &driver->max_side);
        driver->has_fetch = has_extension(driver, "GL_EXT_shader_framebuffer_fetch");
    }
    return status;
}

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
    if (*texture) {
        driver->DeleteTextures(1, texture);
        *texture = 0;
    }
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
                         "OpenGL cannot draw on the framebuffer, whose status is 0x%04x",
                         completeness);
    }
    return INK_OK;
}
