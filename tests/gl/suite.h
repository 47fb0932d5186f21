/* What the OpenGL tests share. */
#ifndef TESTS_GL_SUITE_H
#define TESTS_GL_SUITE_H

#include "headless.h"
#include "testing.h"

/* The loader that the tests give to inkblit counts its calls, and can feign a poorer driver. */
typedef struct gl_spy {
    size_t draw_calls, uploads, uploaded_texels;
    size_t live_textures;

    const char *missing_function;
    const char *version, *core_release;
    int max_side;
    bool has_no_context, has_no_extensions, breaks_shaders, has_no_memory;
} gl_spy;

extern gl_spy spy;
extern headless_profile profile;

void *spy_load(const char *name);
bool driver_has(const char *extension);

/* Sets a pointer to a function that <GLES3/gl3.h> lacks. */
#define load_function(pointer, name)                                                               \
    memcpy(&(pointer), &(void *){headless_load(name)}, sizeof(void *))

/* Resets the spy before a test, and checks afterwards that nothing was leaked or refused. */
int start_test(void **state);
int end_test(void **state);
#define gl_test(function) cmocka_unit_test_setup_teardown(function, start_test, end_test)

/* Opaque colours, with a few duplicates. */
ink_palette *random_palette(uint64_t *random, size_t count);

/* Random pixels that are either opaque or transparent. `palette` may be NULL. */
ink_surface *hard_surface(uint64_t *random, ink_format format, int32_t width, int32_t height,
                          ink_palette *palette);

void assert_same_pixels(const ink_surface *got, const ink_surface *wanted);

/* One canvas on the CPU and one on the GPU, to be given the same draws. */
typedef struct twins {
    ink_canvas *cpu, *gl;
    ink_canvas *both[2];
} twins;

twins twins_create(const ink_canvas_options *options, const ink_gl_options *gl_options);
void assert_twins_agree(const twins *pair);
void twins_destroy(twins *pair);

/* Draws and presents. Returns the statuses, folded together: a scene may lack a palette. */
uint64_t play_random_scene(ink_canvas *canvas, ink_surface *window, uint64_t seed);

/* Plays INKBLIT_SCENES random scenes on twins of one kind, and compares every byte. */
void compare_scenes(ink_format format, bool has_cells, int32_t table_bits,
                    ink_gl_blending blending);

typedef struct gl_state_record {
    GLint values[96][4];
} gl_state_record;

typedef struct awkward_state {
    GLuint program, texture, sampler, buffer, vertex_array;
} awkward_state;

gl_state_record record_gl_state(void);

/* Sets whatever would spoil a draw or a transfer that did not allow for it. */
awkward_state set_awkward_state(void);
void clear_awkward_state(const awkward_state *made);

/* A game's own shaders: the bound texture, over the rectangle in the uniform `box`. */
GLuint game_program(void);

int run_scene_tests(void);
int run_batching_tests(void);
int run_caching_tests(void);
int run_context_tests(void);
int run_borrowing_tests(void);
int run_warp_tests(void);
int run_clash_tests(void);

#endif
