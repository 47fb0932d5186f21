/* A loader that stands between inkblit and the driver. */
#include "suite.h"

gl_spy spy;
static GLenum feigned_error;

static void GL_APIENTRY draw_arrays_instanced(GLenum mode, GLint first, GLsizei count,
                                              GLsizei instances)
{
    spy.draw_calls++;
    glDrawArraysInstanced(mode, first, count, instances);
}

static void GL_APIENTRY tex_image(GLenum target, GLint level, GLint storage, GLsizei width,
                                  GLsizei height, GLint border, GLenum format, GLenum type,
                                  const void *pixels)
{
    assert_null(pixels);
    if (spy.has_no_memory) {
        feigned_error = GL_OUT_OF_MEMORY;
    } else {
        glTexImage2D(target, level, storage, width, height, border, format, type, pixels);
    }
}

static void GL_APIENTRY tex_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                      GLsizei height, GLenum format, GLenum type,
                                      const void *pixels)
{
    spy.uploads++;
    spy.uploaded_texels += (size_t)width * (size_t)height;
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static void GL_APIENTRY gen_textures(GLsizei count, GLuint *names)
{
    spy.live_textures += (size_t)count;
    glGenTextures(count, names);
}

static void GL_APIENTRY delete_textures(GLsizei count, const GLuint *names)
{
    spy.live_textures -= (size_t)count;
    glDeleteTextures(count, names);
}

/* inkblit must cause no error, so one that it would swallow fails the test here. */
static GLenum GL_APIENTRY get_error(void)
{
    GLenum error = feigned_error;
    feigned_error = GL_NO_ERROR;
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return error;
}

static void GL_APIENTRY get_integers(GLenum name, GLint *values)
{
    glGetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && spy.max_side) {
        *values = spy.max_side;
    }
    if (name == GL_NUM_EXTENSIONS && spy.has_no_extensions) {
        *values = 0;
    }
}

static const GLubyte *GL_APIENTRY get_string(GLenum name)
{
    if (spy.has_no_context) {
        return NULL;
    }
    return name == GL_VERSION && spy.version ? (const GLubyte *)spy.version : glGetString(name);
}

static void GL_APIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                                      const GLint *lengths)
{
    const GLchar *broken[] = {parts[0], "void main() { no_such_function(); }"};
    glShaderSource(shader, spy.breaks_shaders ? 2 : count, spy.breaks_shaders ? broken : parts,
                   lengths);
}

void *spy_load(const char *name)
{
    typedef void (*function)(void);
    static const struct {
        const char *name;
        function stand_in;
    } spies[] = {
        {"glDrawArraysInstanced", (function)draw_arrays_instanced},
        {"glTexImage2D", (function)tex_image},
        {"glTexSubImage2D", (function)tex_sub_image},
        {"glGenTextures", (function)gen_textures},
        {"glDeleteTextures", (function)delete_textures},
        {"glGetError", (function)get_error},
        {"glGetIntegerv", (function)get_integers},
        {"glGetString", (function)get_string},
        {"glShaderSource", (function)shader_source},
    };
    if (spy.missing_function && strcmp(name, spy.missing_function) == 0) {
        return NULL;
    }
    for (size_t n = 0; n < sizeof spies / sizeof *spies; n++) {
        if (strcmp(name, spies[n].name) == 0) {
            void *address = NULL;
            memcpy(&address, &spies[n].stand_in, sizeof address);
            return address;
        }
    }
    /* No other way to draw may escape the count. */
    assert_true(strncmp(name, "glDraw", 6) != 0 || strcmp(name, "glDrawBuffers") == 0);
    return headless_load(name);
}

/* The linker sends inkblit-gl's calls of ink_version here. */
const char *feigned_release(void) __asm__("__wrap_ink_version");
const char *feigned_release(void)
{
    return spy.core_release ? spy.core_release : INK_VERSION;
}

bool driver_has(const char *extension)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint n = 0; n < (GLuint)count; n++) {
        if (!strcmp((const char *)glGetStringi(GL_EXTENSIONS, n), extension)) {
            return true;
        }
    }
    return false;
}

int start_test(void **state)
{
    (void)state;
    spy = (gl_spy){0};
    return 0;
}

int end_test(void **state)
{
    (void)state;
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(spy.live_textures, 0);
    return 0;
}
