/* The caller's OpenGL: its functions, what it can do, and the state that we borrow from it. */
#ifndef INKI_GL_DRIVER_H
#define INKI_GL_DRIVER_H

#include <inkblit/gl.h>

#include "backends/gl/constants.h"
#include "base/integers.h"
#include "base/memory.h"
#include "base/options.h"

#ifdef _WIN32
#define INKI_GL_CALL __stdcall
#else
#define INKI_GL_CALL
#endif

/* clang-format off */
#define INKI_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, (unsigned unit)) \
    X(void, AttachShader, (unsigned program, unsigned shader)) \
    X(void, BindBuffer, (unsigned target, unsigned buffer)) \
    X(void, BindFramebuffer, (unsigned target, unsigned framebuffer)) \
    X(void, BindSampler, (unsigned unit, unsigned sampler)) \
    X(void, BindTexture, (unsigned target, unsigned texture)) \
    X(void, BindVertexArray, (unsigned array)) \
    X(void, BlendEquation, (unsigned both)) \
    X(void, BlendEquationSeparate, (unsigned rgb, unsigned alpha)) \
    X(void, BlendFuncSeparate, (unsigned s_rgb, unsigned d_rgb, unsigned s_a, unsigned d_a)) \
    X(void, BufferData, (unsigned target, ptrdiff_t bytes, const void *data, unsigned usage)) \
    X(unsigned, CheckFramebufferStatus, (unsigned target)) \
    X(void, ClearBufferfv, (unsigned kind, int buffer, const float *value)) \
    X(void, ColorMask, (uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha)) \
    X(void, CompileShader, (unsigned shader)) \
    X(void, CopyTexSubImage2D, (unsigned target, int level, int to_x, int to_y, int x, int y, \
                                int width, int height)) \
    X(unsigned, CreateProgram, (void)) \
    X(unsigned, CreateShader, (unsigned stage)) \
    X(void, DeleteBuffers, (int count, const unsigned *names)) \
    X(void, DeleteFramebuffers, (int count, const unsigned *names)) \
    X(void, DeleteProgram, (unsigned program)) \
    X(void, DeleteShader, (unsigned shader)) \
    X(void, DeleteTextures, (int count, const unsigned *names)) \
    X(void, DeleteVertexArrays, (int count, const unsigned *names)) \
    X(void, Disable, (unsigned capability)) \
    X(void, DrawArraysInstanced, (unsigned mode, int first, int count, int instances)) \
    X(void, DrawBuffers, (int count, const unsigned *buffers)) \
    X(void, Enable, (unsigned capability)) \
    X(void, EnableVertexAttribArray, (unsigned attribute)) \
    X(void, FramebufferTexture2D, (unsigned target, unsigned attachment, unsigned kind, \
                                   unsigned texture, int level)) \
    X(void, GenBuffers, (int count, unsigned *names)) \
    X(void, GenFramebuffers, (int count, unsigned *names)) \
    X(void, GenTextures, (int count, unsigned *names)) \
    X(void, GenVertexArrays, (int count, unsigned *names)) \
    X(unsigned, GetError, (void)) \
    X(void, GetFloatv, (unsigned name, float *values)) \
    X(void, GetFramebufferAttachmentParameteriv, (unsigned target, unsigned attachment, \
                                                  unsigned name, int *value)) \
    X(void, GetIntegeri_v, (unsigned name, unsigned index, int *values)) \
    X(void, GetIntegerv, (unsigned name, int *values)) \
    X(void, GetProgramInfoLog, (unsigned program, int room, int *length, char *log)) \
    X(void, GetProgramiv, (unsigned program, unsigned name, int *value)) \
    X(void, GetShaderInfoLog, (unsigned shader, int room, int *length, char *log)) \
    X(void, GetShaderiv, (unsigned shader, unsigned name, int *value)) \
    X(const char *, GetString, (unsigned name)) \
    X(const char *, GetStringi, (unsigned name, unsigned index)) \
    X(int, GetUniformLocation, (unsigned program, const char *name)) \
    X(uint8_t, IsEnabled, (unsigned capability)) \
    X(void, LinkProgram, (unsigned program)) \
    X(void, PixelStorei, (unsigned name, int value)) \
    X(void, ReadBuffer, (unsigned attachment)) \
    X(void, ReadPixels, (int x, int y, int width, int height, unsigned format, unsigned type, \
                         void *pixels)) \
    X(void, Scissor, (int x, int y, int width, int height)) \
    X(void, ShaderSource, (unsigned shader, int count, const char *const *parts, \
                           const int *lengths)) \
    X(void, TexImage2D, (unsigned target, int level, int storage, int width, int height, \
                         int border, unsigned format, unsigned type, const void *pixels)) \
    X(void, TexParameteri, (unsigned target, unsigned name, int value)) \
    X(void, TexSubImage2D, (unsigned target, int level, int x, int y, int width, int height, \
                            unsigned format, unsigned type, const void *pixels)) \
    X(void, Uniform1i, (int location, int value)) \
    X(void, Uniform4iv, (int location, int count, const int *values)) \
    X(void, UseProgram, (unsigned program)) \
    X(void, VertexAttribDivisor, (unsigned attribute, unsigned divisor)) \
    X(void, VertexAttribIPointer, (unsigned attribute, int size, unsigned type, int stride, \
                                   const void *offset)) \
    X(void, Viewport, (int x, int y, int width, int height))

/* Each is loaded where the context has the extension, below, that its row starts with. */
#define INKI_GL_OPTIONAL_FUNCTIONS(X) \
    X(DESKTOP, void, PolygonMode, (unsigned face, unsigned mode)) \
    X(COMPATIBILITY, void, PixelTransferf, (unsigned name, float value)) \
    X(CLIP_CONTROL, void, ClipControl, (unsigned origin, unsigned depth)) \
    X(FEEDBACK_PAUSE, void, PauseTransformFeedback, (void)) \
    X(FEEDBACK_PAUSE, void, ResumeTransformFeedback, (void)) \
    X(PIPELINES, void, ActiveShaderProgram, (unsigned pipeline, unsigned program)) \
    X(PIPELINES, void, DeleteProgramPipelines, (int count, const unsigned *names)) \
    X(PIPELINES, void, GenProgramPipelines, (int count, unsigned *names)) \
    X(INDEXED_SWITCHES, void, ColorMaski, (unsigned buffer, uint8_t red, uint8_t green, \
                                           uint8_t blue, uint8_t alpha)) \
    X(INDEXED_SWITCHES, void, Disablei, (unsigned capability, unsigned index)) \
    X(INDEXED_SWITCHES, void, Enablei, (unsigned capability, unsigned index)) \
    X(INDEXED_SWITCHES, uint8_t, IsEnabledi, (unsigned capability, unsigned index)) \
    X(INDEXED_BLENDING, void, BlendEquationi, (unsigned buffer, unsigned both)) \
    X(INDEXED_BLENDING, void, BlendEquationSeparatei, (unsigned buffer, unsigned rgb, \
                                                       unsigned alpha)) \
    X(INDEXED_BLENDING, void, BlendFuncSeparatei, (unsigned buffer, unsigned s_rgb, \
                                                   unsigned d_rgb, unsigned s_a, unsigned d_a)) \
    X(VIEWPORT_ARRAY, void, ScissorIndexedv, (unsigned index, const int *box)) \
    X(VIEWPORT_ARRAY, void, ViewportIndexedfv, (unsigned index, const float *box))

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration */
#define INKI_GL_MEMBER(result, name, parameters) result (INKI_GL_CALL *name) parameters;
#define INKI_GL_OPTIONAL_MEMBER(extension, ...) INKI_GL_MEMBER(__VA_ARGS__)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* What only some contexts have, whether by their profile, their version or an extension. */
typedef enum inki_gl_extension {
    INKI_GL_EXT_NONE, /* every context has this */
    INKI_GL_EXT_DESKTOP,
    INKI_GL_EXT_COMPATIBILITY,
    INKI_GL_EXT_WEBGL,
    INKI_GL_EXT_FRAMEBUFFER_FETCH,
    INKI_GL_EXT_SRGB_CONTROL,
    INKI_GL_EXT_CLIP_DISTANCES,
    INKI_GL_EXT_CLIP_CONTROL,
    INKI_GL_EXT_SAMPLE_MASK,
    INKI_GL_EXT_ALPHA_TO_ONE,
    INKI_GL_EXT_DEPTH_BOUNDS,
    INKI_GL_EXT_PACK_INVERT,
    INKI_GL_EXT_PACK_REVERSE,
    INKI_GL_EXT_FEEDBACK_PAUSE,
    INKI_GL_EXT_PIPELINES,
    INKI_GL_EXT_INDEXED_SWITCHES, /* GL_BLEND and the colour mask, for each draw buffer */
    INKI_GL_EXT_INDEXED_BLENDING, /* the equations and the factors too */
    INKI_GL_EXT_VIEWPORT_ARRAY,
    INKI_GL_EXTENSIONS
} inki_gl_extension;

/* The texture units. Each has one kind of sampler, as WebGL demands. */
enum {
    INKI_GL_UNIT_SOURCE,
    INKI_GL_UNIT_BLEND_TABLE,
    INKI_GL_UNIT_STENCIL,
    INKI_GL_UNIT_MAP_CELLS,
    INKI_GL_UNIT_MAP_FLAGS,
    INKI_GL_BATCH_UNITS, /* those above hold what a batch has chosen from the cache */
    INKI_GL_UNIT_PALETTES = INKI_GL_BATCH_UNITS,
    INKI_GL_UNIT_WORDS,
    INKI_GL_UNIT_PICTURE,
    INKI_GL_UNIT_MASK,
    INKI_GL_UNIT_INVERSE,
    INKI_GL_UNIT_GRID,
    INKI_GL_UNITS
};

enum {
    INKI_GL_OUTPUTS = 2, /* the draw buffers that we use: the picture and the mask */
    INKI_GL_MAX_DRAW_BUFFERS = 16,
    INKI_GL_PIXEL_STORES = 13,
    INKI_GL_PIXEL_TRANSFERS = 9
};

/* How a draw buffer takes what a shader writes. */
typedef struct inki_gl_blend {
    bool enabled;
    int equations[2]; /* for RGB, then alpha */
    int factors[4];   /* of the source and the destination for RGB, then for alpha */
    int writes[4];
} inki_gl_blend;

/* What the caller had set before we borrowed the context. */
typedef struct inki_gl_state {
    bool transferring, drawing; /* which of the two groups below are saved */

    int active_texture, textures[INKI_GL_UNITS];
    int pack_buffer, unpack_buffer, pixel_stores[INKI_GL_PIXEL_STORES];
    float pixel_transfers[INKI_GL_PIXEL_TRANSFERS];

    int samplers[INKI_GL_UNITS];
    int program, vertex_array, array_buffer, draw_framebuffer, read_framebuffer;
    unsigned pipeline; /* ours, if it keeps a deleted program alive */
    bool paused_feedback, scissors;
    float viewport[4];
    int scissor[4], polygon_modes[2], clip_origin, clip_depth;
    inki_gl_blend blends[INKI_GL_OUTPUTS];
    uint32_t enabled; /* a bit for each capability that we turn off */
    unsigned draw_buffers[INKI_GL_MAX_DRAW_BUFFERS];
    int draw_buffer_count; /* 0 unless we changed them */
} inki_gl_state;

typedef struct inki_gl_driver {
    INKI_GL_FUNCTIONS(INKI_GL_MEMBER)
    INKI_GL_OPTIONAL_FUNCTIONS(INKI_GL_OPTIONAL_MEMBER)

    bool has[INKI_GL_EXTENSIONS];
    bool is_lost; /* the context is gone, and our objects' names may now be another's */
    int max_side; /* of a texture */
    int max_draw_buffers;
    inki_gl_state saved;
} inki_gl_driver;

/* What a texture holds. */
typedef enum inki_gl_layout {
    INKI_GL_ONE_BYTE,
    INKI_GL_TWO_BYTES,
    INKI_GL_FOUR_BYTES,
    INKI_GL_THREE_WORDS,
    INKI_GL_FOUR_WORDS
} inki_gl_layout;

ink_status inki_gl_load(inki_gl_driver *driver, ink_gl_loader load, ink_error *error);

/* Bracket calls that the driver may refuse. Forgetting drops the caller's own pending errors. */
void inki_gl_forget_errors(const inki_gl_driver *driver);
ink_status inki_gl_check(const inki_gl_driver *driver, const char *action, ink_error *error);

/* Checks that the bound draw framebuffer can be drawn on. */
ink_status inki_gl_check_framebuffer(const inki_gl_driver *driver, ink_error *error);

/* Saves the state that transfers change, or that drawing changes too, and makes it plain. Either
 * may be called again before the one inki_gl_give_back that ends each public call. */
void inki_gl_borrow_for_transfer(inki_gl_driver *driver);
void inki_gl_borrow_for_drawing(inki_gl_driver *driver);
void inki_gl_give_back(inki_gl_driver *driver);

/* Binds the caller's draw framebuffer, with only its first draw buffer on, and gives its
 * viewport. */
ink_status inki_gl_borrow_framebuffer(inki_gl_driver *driver, ink_rect *viewport, ink_error *error);

/* A parameter of the image in the bound framebuffer's first draw buffer, or 0 if it has none. */
int inki_gl_image_parameter(const inki_gl_driver *driver, unsigned name);

/* outputs.c: state.c's part for blending, the scissor and the viewport. */
void inki_gl_borrow_outputs(inki_gl_driver *driver);
void inki_gl_give_back_outputs(const inki_gl_driver *driver);

/* These leave alone the draw buffers and viewports that we do not use. NULL is no blending with
 * every channel written, or no scissor test. */
void inki_gl_set_blend(const inki_gl_driver *driver, const inki_gl_blend *blend);
void inki_gl_set_scissor(const inki_gl_driver *driver, const ink_rect *area);
void inki_gl_set_viewport(const inki_gl_driver *driver, ink_rect area);

size_t inki_gl_texel_bytes(inki_gl_layout layout);

/* Makes a texture of undefined texels. `what` names it in a message. */
ink_status inki_gl_make_texture(inki_gl_driver *driver, unsigned *texture, inki_gl_layout layout,
                                int64_t width, int64_t height, const char *what, ink_error *error);

/* Deletes a texture, which may be 0, and sets it to 0. */
void inki_gl_drop_texture(const inki_gl_driver *driver, unsigned *texture);

/* Replaces `area` with rows that lie `row_length` texels apart. */
void inki_gl_write_texture(inki_gl_driver *driver, unsigned texture, inki_gl_layout layout,
                           ink_rect area, const void *texels, int32_t row_length);

#endif
