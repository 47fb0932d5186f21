/* Assembling and compiling the shader programs. Their text is in glsl*.c. */
#include "backends/gl/shaders.h"

#include <inkblit/tilemap.h>

/* The constants that the GLSL knows by their C names. */
/* clang-format off */
#define SHARED(name) {#name, name}
static const struct {
    const char *name;
    int value;
} shared[] = {
    SHARED(INK_FLIP_X), SHARED(INK_FLIP_Y), SHARED(INK_FLIP_DIAGONAL),
    SHARED(INK_BLEND_OVER), SHARED(INK_BLEND_ADD), SHARED(INK_BLEND_SUBTRACT),
    SHARED(INK_BLEND_MULTIPLY),
    SHARED(INK_ROLE_PAPER), SHARED(INK_ROLE_TONE), SHARED(INK_ROLE_XOR), SHARED(INK_ROLE_EXEMPT),
    SHARED(INK_MASK_INK), SHARED(INK_MASK_EXEMPT), SHARED(INK_NO_TILE),
    SHARED(INK_FORMAT_INDEX8), SHARED(INK_FORMAT_GREY_ALPHA), SHARED(INK_FORMAT_BGRA32),
    SHARED(INK_FORMAT_RGBX32), SHARED(INK_FORMAT_BGRX32),
    SHARED(INKI_GL_INDEXED), SHARED(INKI_GL_CELLS), SHARED(INKI_GL_MAP), SHARED(INKI_GL_BLENDS),
    SHARED(INKI_GL_FETCHES), SHARED(INKI_GL_FIXED), SHARED(INKI_GL_OPAQUE), SHARED(INKI_GL_SRGB),
    SHARED(INKI_GL_GENERAL), SHARED(INKI_GL_FILTERS),
    SHARED(INKI_GL_FILLS), SHARED(INKI_GL_HAS_OWN), SHARED(INKI_GL_RAMPS), SHARED(INKI_GL_RAW),
    SHARED(INKI_GL_KEEPS_INDEX), SHARED(INKI_GL_HAS_NEAREST), SHARED(INKI_GL_HAS_TABLE),
    SHARED(INKI_GL_WARPS), SHARED(INKI_GL_SELECTS), SHARED(INKI_GL_HAS_STENCIL),
    SHARED(INKI_GL_OWN_STENCIL),
    SHARED(INKI_GL_SHOW_MASK), SHARED(INKI_GL_SHOW_INK),
    SHARED(INKI_GL_NO_FLASH), SHARED(INKI_GL_WORD_TEXELS),
    {"INDEX_TAG", INK_INDEX(0)}, {"RGB_TAG", INK_RGB(0)},
};
/* clang-format on */

static const char *const samplers[INKI_GL_UNITS] = {
    [INKI_GL_UNIT_SOURCE] = "source_texels",
    [INKI_GL_UNIT_PALETTES] = "palettes",
    [INKI_GL_UNIT_WORDS] = "words",
    [INKI_GL_UNIT_PICTURE] = "picture",
    [INKI_GL_UNIT_MASK] = "mask",
    [INKI_GL_UNIT_INVERSE] = "inverse_table",
    [INKI_GL_UNIT_BLEND_TABLE] = "blend_table",
    [INKI_GL_UNIT_GRID] = "grid",
    [INKI_GL_UNIT_STENCIL] = "stencil",
    [INKI_GL_UNIT_MAP_CELLS] = "map_cells",
    [INKI_GL_UNIT_MAP_FLAGS] = "map_flags",
};

/* In the order of the vertex shader's locations. Each has four components. */
static const struct {
    unsigned type;
    size_t offset;
} attributes[] = {
    {GL_UNSIGNED_SHORT, offsetof(inki_gl_quad, x)},
    {GL_UNSIGNED_INT, offsetof(inki_gl_quad, across)},
    {GL_UNSIGNED_INT, offsetof(inki_gl_quad, down)},
    {GL_UNSIGNED_INT, offsetof(inki_gl_quad, paint.key)},
    {GL_UNSIGNED_BYTE, offsetof(inki_gl_quad, paint.dark)},
    {GL_UNSIGNED_BYTE, offsetof(inki_gl_quad, paint.bright)},
    {GL_UNSIGNED_BYTE, offsetof(inki_gl_quad, paint.light)},
    {GL_UNSIGNED_BYTE, offsetof(inki_gl_quad, paint.flip)},
    {GL_UNSIGNED_SHORT, offsetof(inki_gl_quad, paint.own_row)},
};

enum { DEFINITION_ROOM = 48, PREAMBLE_ROOM = 256 + DEFINITION_ROOM * INKI_COUNT(shared) };

static void write_preamble(char *text, bool is_es, unsigned features, bool is_fragment)
{
    bool fetches = is_fragment && features & INKI_GL_FETCHES;
    int length =
        snprintf(text, PREAMBLE_ROOM, "#version %s\n%s#define FEATURES %u\n#define VARYING %s\n",
                 is_es ? "300 es" : "330 core",
                 fetches ? "#extension GL_EXT_shader_framebuffer_fetch : require\n" : "", features,
                 is_fragment ? "flat in" : "flat out");
    for (size_t n = 0; n < INKI_COUNT(shared); n++) {
        length += snprintf(text + length, (size_t)(PREAMBLE_ROOM - length), "#define %s %d\n",
                           shared[n].name, shared[n].value);
    }
}

/* Without cells the new mask goes nowhere. */
static const char *outputs_for(unsigned features)
{
    if (features & INKI_GL_FETCHES) {
        return features & INKI_GL_CELLS ? "layout(location = 0) inout vec4 new_pixel;"
                                          "layout(location = 1) inout vec4 new_mask;"
                                        : "layout(location = 0) inout vec4 new_pixel;"
                                          "vec4 new_mask = vec4(0);";
    }
    return (features & (INKI_GL_CELLS | INKI_GL_VIEW)) == INKI_GL_CELLS
               ? "layout(location = 0) out vec4 new_pixel; layout(location = 1) out vec4 new_mask;"
               : "layout(location = 0) out vec4 new_pixel; vec4 new_mask = vec4(0);";
}

static ink_status attach_shader(const inki_gl_driver *driver, unsigned program, unsigned stage,
                                unsigned features, ink_error *error)
{
    char preamble[PREAMBLE_ROOM];
    write_preamble(preamble, !driver->has[INKI_GL_EXT_DESKTOP], features,
                   stage == GL_FRAGMENT_SHADER);
    const char *parts[11] = {preamble, inki_glsl_quad};
    int count = 2;
    if (stage == GL_VERTEX_SHADER) {
        parts[count++] = inki_glsl_vertex;
    } else {
        parts[count++] = outputs_for(features);
        parts[count++] = inki_glsl_pixels;
        if (features & INKI_GL_VIEW) {
            parts[count++] = inki_glsl_view;
        } else {
            parts[count++] = inki_glsl_tiles;
            parts[count++] = inki_glsl_warp;
            parts[count++] = inki_glsl_source;
            parts[count++] = inki_glsl_select;
            parts[count++] = inki_glsl_shade;
            parts[count++] = inki_glsl_match;
            parts[count++] = inki_glsl_draw;
        }
    }
    unsigned shader = driver->CreateShader(stage);
    int compiled = 0;
    char log[800] = "";
    driver->ShaderSource(shader, count, parts, NULL);
    driver->CompileShader(shader);
    driver->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        driver->AttachShader(program, shader);
    } else {
        driver->GetShaderInfoLog(shader, sizeof log, NULL, log);
    }
    driver->DeleteShader(shader); /* it lasts as long as a program holds it */
    return compiled ? INK_OK
                    : INKI_FAIL(error, INK_ERROR_DRIVER, "OpenGL could not compile a %s shader: %s",
                                stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log);
}

static ink_status link_program(const inki_gl_driver *driver, unsigned program, ink_error *error)
{
    int linked = 0;
    driver->LinkProgram(program);
    driver->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        return INK_OK;
    }
    char log[800] = "";
    driver->GetProgramInfoLog(program, sizeof log, NULL, log);
    return INKI_FAIL(error, INK_ERROR_DRIVER, "OpenGL could not link the shaders: %s", log);
}

ink_status inki_gl_build_program(const inki_gl_driver *driver, inki_gl_program *program,
                                 unsigned features, ink_error *error)
{
    unsigned name = driver->CreateProgram();
    ink_status status = attach_shader(driver, name, GL_VERTEX_SHADER, features, error);
    status = status ? status : attach_shader(driver, name, GL_FRAGMENT_SHADER, features, error);
    status = status ? status : link_program(driver, name, error);
    if (status) {
        driver->DeleteProgram(name);
        return status;
    }
    driver->UseProgram(name);
    for (int unit = 0; unit < INKI_GL_UNITS; unit++) {
        driver->Uniform1i(driver->GetUniformLocation(name, samplers[unit]), unit);
    }
    *program = (inki_gl_program){.name = name,
                                 .viewport = driver->GetUniformLocation(name, "viewport"),
                                 .source = driver->GetUniformLocation(name, "source"),
                                 .target = driver->GetUniformLocation(name, "target"),
                                 .view = driver->GetUniformLocation(name, "view")};
    return INK_OK;
}

void inki_gl_use_program(const inki_gl_driver *driver, const inki_gl_program *program,
                         const inki_gl_uniforms *uniforms)
{
    driver->UseProgram(program->name);
    driver->Uniform4iv(program->viewport, 1, (const int *)&uniforms->viewport);
    driver->Uniform4iv(program->source, 1, (const int *)&uniforms->source);
    driver->Uniform4iv(program->target, 1, (const int *)&uniforms->target);
    driver->Uniform4iv(program->view, 1, (const int *)&uniforms->view);
}

/* ES 3.0 cannot start a draw at an instance other than 0, so the attributes move instead. */
void inki_gl_point_at_quads(const inki_gl_driver *driver, size_t first)
{
    for (unsigned n = 0; n < INKI_COUNT(attributes); n++) {
        uintptr_t offset = first * sizeof(inki_gl_quad) + attributes[n].offset;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer */
        const void *pointer = (const void *)offset;
        driver->EnableVertexAttribArray(n);
        driver->VertexAttribDivisor(n, 1);
        driver->VertexAttribIPointer(n, 4, attributes[n].type, sizeof(inki_gl_quad), pointer);
    }
}
