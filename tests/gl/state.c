/* GL state that a game might leave set, and a record of it to compare. */
#include "suite.h"

#include "base/compiler.h"

enum {
    UNITS = 10,
    POLYGON_MODE = 0x0B40,
    POINT = 0x1B00,
    LINE = 0x1B01,
    FILL = 0x1B02,
    CLIP_ORIGIN = 0x935C,
    LOWER_LEFT = 0x8CA1,
    UPPER_LEFT = 0x8CA2,
    NEGATIVE_ONE_TO_ONE = 0x935E
};

typedef struct setting {
    GLenum name;
    headless_profile least; /* each profile has all that those before it have */
    const char *extension;  /* which brings it too */
} setting;

static const setting capabilities[] = {
    {GL_BLEND, HEADLESS_ES, NULL},
    {GL_SCISSOR_TEST, HEADLESS_ES, NULL},
    {GL_DITHER, HEADLESS_ES, NULL},
    {GL_DEPTH_TEST, HEADLESS_ES, NULL},
    {GL_STENCIL_TEST, HEADLESS_ES, NULL},
    {GL_CULL_FACE, HEADLESS_ES, NULL},
    {GL_RASTERIZER_DISCARD, HEADLESS_ES, NULL},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, HEADLESS_ES, NULL},
    {GL_SAMPLE_COVERAGE, HEADLESS_ES, NULL},
    {GL_POLYGON_OFFSET_FILL, HEADLESS_ES, NULL},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, HEADLESS_ES, NULL},
    {0x8DB9 /* FRAMEBUFFER_SRGB */, HEADLESS_CORE, "GL_EXT_sRGB_write_control"},
    {0x3000 /* CLIP_DISTANCE0 */, HEADLESS_CORE, "GL_EXT_clip_cull_distance"},
    {0x0BF2 /* COLOR_LOGIC_OP */, HEADLESS_CORE, NULL},
    {0x0B41 /* POLYGON_SMOOTH */, HEADLESS_CORE, NULL},
    {0x809F /* SAMPLE_ALPHA_TO_ONE */, HEADLESS_CORE, NULL},
    {0x8E51 /* SAMPLE_MASK */, HEADLESS_CORE, NULL},
    {0x8F9D /* PRIMITIVE_RESTART */, HEADLESS_CORE, NULL},
    {0x0BC0 /* ALPHA_TEST */, HEADLESS_COMPATIBILITY, NULL},
    {0x0B42 /* POLYGON_STIPPLE */, HEADLESS_COMPATIBILITY, NULL},
    {0x0B50 /* LIGHTING */, HEADLESS_COMPATIBILITY, NULL},
    {0x0B60 /* FOG */, HEADLESS_COMPATIBILITY, NULL},
};

static const setting pixel_stores[] = {
    {GL_UNPACK_ROW_LENGTH, HEADLESS_ES, NULL},
    {GL_UNPACK_SKIP_PIXELS, HEADLESS_ES, NULL},
    {GL_UNPACK_SKIP_ROWS, HEADLESS_ES, NULL},
    {GL_UNPACK_SKIP_IMAGES, HEADLESS_ES, NULL},
    {GL_UNPACK_IMAGE_HEIGHT, HEADLESS_ES, NULL},
    {GL_PACK_ROW_LENGTH, HEADLESS_ES, NULL},
    {GL_PACK_SKIP_PIXELS, HEADLESS_ES, NULL},
    {GL_PACK_SKIP_ROWS, HEADLESS_ES, NULL},
    {0x0CF0 /* UNPACK_SWAP_BYTES */, HEADLESS_CORE, NULL},
    {0x0D00 /* PACK_SWAP_BYTES */, HEADLESS_CORE, NULL},
};

/* MAP_COLOR, and each channel's scale and bias. */
static const GLenum pixel_transfers[] = {0x0D10, 0x0D14, 0x0D18, 0x0D1A, 0x0D1C,
                                         0x0D15, 0x0D19, 0x0D1B, 0x0D1D};

static bool applies(const setting *row)
{
    return profile >= row->least || (row->extension && driver_has(row->extension));
}

/* What makes glReadPixels turn the picture over. */
static GLenum pack_inversion(void)
{
    return driver_has("GL_MESA_pack_invert")               ? 0x8758
           : driver_has("GL_ANGLE_pack_reverse_row_order") ? 0x93A4
                                                           : GL_PACK_SKIP_ROWS;
}

static const char *clip_control_name(void)
{
    return driver_has("GL_ARB_clip_control")   ? "glClipControl"
           : driver_has("GL_EXT_clip_control") ? "glClipControlEXT"
                                               : NULL;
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
    for (const setting *row = pixel_stores; row < pixel_stores + INKI_COUNT(pixel_stores); row++) {
        glGetIntegerv(applies(row) ? row->name : GL_PACK_ALIGNMENT, *next++);
    }
    for (const setting *row = capabilities; row < capabilities + INKI_COUNT(capabilities); row++) {
        **next++ = applies(row) && glIsEnabled(row->name);
    }
    for (size_t n = 0; profile == HEADLESS_COMPATIBILITY && n < INKI_COUNT(pixel_transfers); n++) {
        glGetIntegerv(pixel_transfers[n], *next++);
    }
    for (GLenum unit = 0; unit < UNITS; unit++, next++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, *next);
        glGetIntegerv(GL_SAMPLER_BINDING, *next + 1);
    }
    glActiveTexture((GLenum)record.values[0][0]);
    glGetIntegerv(pack_inversion(), *next++);
    if (clip_control_name()) {
        glGetIntegerv(CLIP_ORIGIN, *next++);
    }
    if (profile != HEADLESS_ES) {
        glGetIntegerv(POLYGON_MODE, *next);
    }
    return record;
}

static void set_compatibility_state(bool is_awkward)
{
    void(GL_APIENTRY * alpha_func)(GLenum, GLfloat) = NULL;
    void(GL_APIENTRY * pixel_transfer)(GLenum, GLfloat) = NULL;
    void(GL_APIENTRY * polygon_stipple)(const GLubyte *) = NULL;
    load_function(alpha_func, "glAlphaFunc");
    load_function(pixel_transfer, "glPixelTransferf");
    load_function(polygon_stipple, "glPolygonStipple");
    alpha_func(GL_GREATER, 0.5F);
    for (size_t n = 0; n < INKI_COUNT(pixel_transfers); n++) {
        bool is_scale = n >= 1 && n <= 4;
        pixel_transfer(pixel_transfers[n], is_awkward != is_scale ? 1 : 0);
    }
    if (!is_awkward) { /* and so no unpack buffer is bound */
        polygon_stipple((const GLubyte[128]){0x55});
    }
}

static void set_optional_state(bool is_awkward)
{
    void(GL_APIENTRY * set)(GLenum, GLenum) = NULL;
    glPixelStorei(pack_inversion(), is_awkward);
    if (clip_control_name()) {
        load_function(set, clip_control_name());
        set(is_awkward ? UPPER_LEFT : LOWER_LEFT, NEGATIVE_ONE_TO_ONE);
    }
    if (profile != HEADLESS_ES) {
        load_function(set, "glPolygonMode");
        set(GL_FRONT_AND_BACK, is_awkward ? LINE : FILL);
    }
    if (profile == HEADLESS_COMPATIBILITY) {
        set(GL_BACK, is_awkward ? POINT : FILL);
        set_compatibility_state(is_awkward);
    }
}

static void set_switches(bool is_awkward)
{
    for (const setting *row = capabilities; row < capabilities + INKI_COUNT(capabilities); row++) {
        if (applies(row)) {
            (is_awkward ? glEnable : glDisable)(row->name);
        }
    }
    for (const setting *row = pixel_stores; row < pixel_stores + INKI_COUNT(pixel_stores); row++) {
        if (applies(row)) {
            glPixelStorei(row->name, is_awkward ? 3 : 0);
        }
    }
    glPixelStorei(GL_PACK_ALIGNMENT, is_awkward ? 8 : 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, is_awkward ? 8 : 4);
    glColorMask(!is_awkward, GL_TRUE, !is_awkward, !is_awkward);
    glCullFace(is_awkward ? GL_FRONT_AND_BACK : GL_BACK);
    glScissor(1, 2, 3, 4);
    glBlendEquationSeparate(is_awkward ? GL_MIN : GL_FUNC_ADD,
                            is_awkward ? GL_FUNC_SUBTRACT : GL_FUNC_ADD);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR);
    set_optional_state(is_awkward);
}

awkward_state set_awkward_state(void)
{
    awkward_state made = {.program = game_program()};
    set_switches(false);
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
    glUseProgram(0);
    glDeleteProgram(made->program);
    glDeleteTextures(1, &made->texture);
    glDeleteSamplers(1, &made->sampler);
    glDeleteBuffers(1, &made->buffer);
    glDeleteVertexArrays(1, &made->vertex_array);
    glActiveTexture(GL_TEXTURE0);
    set_switches(false);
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
        const char *parts[] = {profile != HEADLESS_ES ? "#version 330 core\n" : "#version 300 es\n",
                               texts[n]};
        GLuint shader = glCreateShader(n ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, parts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glTransformFeedbackVaryings(program, 1, (const char *[]){"at"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    return program;
}
