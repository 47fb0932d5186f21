/* GL state that a game might leave set, and a record of it to compare. */
#include "suite.h"

enum {
    UNITS = 10,
    DESKTOP_POLYGON_MODE = 0x0B40,
    DESKTOP_LINE = 0x1B01,
    DESKTOP_FILL = 0x1B02,
    DESKTOP_SWAP_BYTES = 0x0CF0,
    ES_CAPABILITIES = 9
};

static const GLenum capabilities[] = {
    GL_BLEND, GL_SCISSOR_TEST, GL_DITHER, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE,
    GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
    /* GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB and GL_CLIP_DISTANCE0 */
    0x0BF2, 0x8DB9, 0x3000};

static const GLenum pixel_stores[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                                      GL_UNPACK_SKIP_ROWS,  GL_PACK_ROW_LENGTH,
                                      GL_PACK_SKIP_PIXELS,  GL_PACK_SKIP_ROWS};

static size_t capability_count(void)
{
    return is_desktop ? sizeof capabilities / sizeof *capabilities : ES_CAPABILITIES;
}

gl_state_record record_gl_state(void)
{
    static const GLenum names[] = {GL_ACTIVE_TEXTURE,
                                   GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                   GL_PIXEL_PACK_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_READ_BUFFER,
                                   GL_DRAW_BUFFER0,
                                   GL_VIEWPORT,
                                   GL_SCISSOR_BOX,
                                   GL_COLOR_WRITEMASK,
                                   GL_COLOR_CLEAR_VALUE,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_PACK_ALIGNMENT,
                                   GL_UNPACK_ALIGNMENT};
    gl_state_record record = {{{0}}};
    GLint(*next)[4] = record.values;
    for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
        glGetIntegerv(names[n], *next++);
    }
    for (size_t n = 0; n < sizeof pixel_stores / sizeof *pixel_stores; n++) {
        glGetIntegerv(pixel_stores[n], *next++);
    }
    for (size_t n = 0; n < capability_count(); n++) {
        **next++ = glIsEnabled(capabilities[n]);
    }
    for (GLenum unit = 0; unit < UNITS; unit++, next++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, *next);
        glGetIntegerv(GL_SAMPLER_BINDING, *next + 1);
    }
    glActiveTexture((GLenum)record.values[0][0]);
    if (is_desktop) {
        glGetIntegerv(DESKTOP_POLYGON_MODE, *next++);
        glGetIntegerv(DESKTOP_SWAP_BYTES, *next);
    }
    return record;
}

static void set_switches(bool is_awkward)
{
    for (size_t n = 0; n < capability_count(); n++) {
        (is_awkward ? glEnable : glDisable)(capabilities[n]);
    }
    for (size_t n = 0; n < sizeof pixel_stores / sizeof *pixel_stores; n++) {
        glPixelStorei(pixel_stores[n], is_awkward ? 3 : 0);
    }
    glPixelStorei(GL_PACK_ALIGNMENT, is_awkward ? 8 : 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, is_awkward ? 8 : 4);
    glColorMask(!is_awkward, GL_TRUE, !is_awkward, !is_awkward);
    glCullFace(is_awkward ? GL_FRONT_AND_BACK : GL_BACK);
    glScissor(1, 2, 3, 4);
    glBlendEquationSeparate(is_awkward ? GL_MIN : GL_FUNC_ADD,
                            is_awkward ? GL_FUNC_SUBTRACT : GL_FUNC_ADD);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR);
    if (is_desktop) {
        void *address = headless_load("glPolygonMode");
        void(GL_APIENTRY * polygon_mode)(GLenum, GLenum) = NULL;
        memcpy(&polygon_mode, &address, sizeof address);
        polygon_mode(GL_FRONT_AND_BACK, is_awkward ? DESKTOP_LINE : DESKTOP_FILL);
        glPixelStorei(DESKTOP_SWAP_BYTES, is_awkward);
    }
}

awkward_state set_awkward_state(void)
{
    awkward_state made = {.program = game_program()};
    glGenTextures(1, &made.texture);
    glGenSamplers(1, &made.sampler);
    glGenBuffers(1, &made.buffer);
    glGenVertexArrays(1, &made.vertex_array);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, made.texture);
        glBindSampler(unit, made.sampler); /* it wants mipmaps, which our textures lack */
    }
    glActiveTexture(GL_TEXTURE3);
    glUseProgram(made.program);
    glBindVertexArray(made.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, made.buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, made.buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, made.buffer);
    set_switches(true);
    return made;
}

void clear_awkward_state(const awkward_state *made)
{
    set_switches(false);
    glUseProgram(0);
    glDeleteProgram(made->program);
    glDeleteTextures(1, &made->texture);
    glDeleteSamplers(1, &made->sampler);
    glDeleteBuffers(1, &made->buffer);
    glDeleteVertexArrays(1, &made->vertex_array);
    glActiveTexture(GL_TEXTURE0);
}

GLuint game_program(void)
{
    static const char *const texts[] = {
        "uniform vec4 box; out vec2 at; void main() {"
        "  at = vec2(gl_VertexID & 1, gl_VertexID >> 1);"
        "  gl_Position = vec4(mix(box.xy, box.zw, at), 0, 1); }",
        "precision highp float; uniform sampler2D art; in vec2 at; out vec4 color;"
        "void main() { color = texture(art, at); }"};
    GLuint program = glCreateProgram();
    for (int n = 0; n < 2; n++) {
        const char *parts[] = {is_desktop ? "#version 330 core\n" : "#version 300 es\n", texts[n]};
        GLuint shader = glCreateShader(n ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, parts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}
