/* Colour clash round a game that knows nothing of inkblit, against the CPU's. */
#include "suite.h"

enum { WIDTH = 45, HEIGHT = 29, SCALE = 2, ART = 11 };

typedef struct game {
    ink_palette *palette;
    ink_cells *cells;
    ink_surface *art, *shown;
    ink_gl_clash *clash;
    headless_screen screen;
    GLuint program, texture, vertex_array;
} game;

/* Scenery in the mask, and cells of indices and RGB values, some blinking. */
static ink_cells *scenery(uint64_t random)
{
    ink_cells *cells = NULL;
    assert_ok(
        ink_cells_create(&cells, INK_CELLS(.width = WIDTH, .height = HEIGHT, .cell_height = 6)));
    for (int32_t n = 0; n < ink_cells_columns(cells) * ink_cells_rows(cells); n++) {
        assert_ok(
            ink_cells_set(cells, n % ink_cells_columns(cells), n / ink_cells_columns(cells),
                          (ink_cell){INK_INDEX(n % 16), INK_RGB(random_next(&random)), n % 3}));
    }
    memset(ink_surface_row(ink_cells_mask(cells), 3), INK_MASK_INK, WIDTH - 5);
    return cells;
}

static game game_create(GLenum storage)
{
    uint64_t random = 9;
    game made = {.palette = random_palette(&random, 16), .cells = scenery(1)};
    made.art = hard_surface(&random, INK_FORMAT_RGBA32, ART, ART, NULL);
    made.shown = hard_surface(&random, INK_FORMAT_RGBA32, SCALE * WIDTH, SCALE * HEIGHT, NULL);
    assert_ok(ink_gl_clash_create(&made.clash, made.cells, INK_GL(.load = spy_load)));
    made.screen = headless_screen_create(storage, SCALE * WIDTH + 3, SCALE * HEIGHT + 5);
    glViewport(3, 5, SCALE * WIDTH, SCALE * HEIGHT);
    made.program = game_program();
    glGenVertexArrays(1, &made.vertex_array);
    glGenTextures(1, &made.texture);
    return made;
}

static void game_destroy(game *made)
{
    glDisable(GL_BLEND);
    glUseProgram(0);
    glDeleteProgram(made->program);
    glDeleteTextures(1, &made->texture);
    glDeleteVertexArrays(1, &made->vertex_array);
    headless_screen_destroy(&made->screen);
    ink_gl_clash_destroy(made->clash);
    ink_cells_destroy(made->cells);
    ink_surface_destroy(made->art);
    ink_surface_destroy(made->shown);
    ink_palette_destroy(made->palette);
}

/* As most games do, it sets its state once and expects it to last. */
static void start_frame(const game *made)
{
    glBindTexture(GL_TEXTURE_2D, made->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ART, ART, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 ink_surface_row(made->art, 0));
    glUseProgram(made->program);
    glBindVertexArray(made->vertex_array);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 1, 1});
}

static void draw_sprite(const game *made, int32_t x, int32_t y)
{
    glUniform4f(glGetUniformLocation(made->program, "box"), (float)x * 2 / WIDTH - 1,
                1 - (float)y * 2 / HEIGHT, (float)(x + ART) * 2 / WIDTH - 1,
                1 - (float)(y + ART) * 2 / HEIGHT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void hard_sprites_clash_as_on_the_cpu(void **state)
{
    (void)state;
    game made = game_create(GL_RGBA8);
    ink_cells *cells = scenery(1);
    ink_canvas *cpu = NULL;
    ink_surface *wanted =
        hard_surface(&(uint64_t){1}, INK_FORMAT_RGBA32, SCALE * WIDTH, SCALE * HEIGHT, NULL);
    assert_ok(ink_canvas_create(&cpu, INK_CANVAS(.width = WIDTH, .height = HEIGHT, .cells = cells,
                                                 .format = INK_FORMAT_RGBA32)));
    for (int n = 0; n < 2; n++) { /* twice, to leave the mask as it was */
        ink_fill_rect(cpu, 0, 0, WIDTH, HEIGHT, INK_RGB(0x0000FF), INK_PAINT(.role = INK_ROLE_XOR));
    }
    assert_ok(ink_palette_set_cycles(made.palette, &(ink_cycle){2, 9, 5}, 1));
    for (uint32_t frame = 0; frame < 3; frame++) {
        const ink_view *view =
            INK_VIEW(.clash = frame != 1, .palette = made.palette, .scale = SCALE,
                     .tick = 8 * frame, .fade_amount = frame == 2 ? 90 : 0);
        start_frame(&made);
        assert_ok(ink_gl_clash_begin(made.clash, view, NULL));
        for (int32_t n = 0; n < 6; n++) {
            draw_sprite(&made, 8 * n - 3, 5 * n - 2);
            ink_draw(cpu, made.art, NULL, 8 * n - 3, 5 * n - 2, NULL);
        }
        assert_ok(ink_cells_set(made.cells, 1, 1, (ink_cell){.ink = INK_RGB(frame + 99)}));
        assert_ok(ink_cells_set(cells, 1, 1, (ink_cell){.ink = INK_RGB(frame + 99)}));
        assert_ok(ink_gl_clash_end(made.clash, NULL));
        assert_ok(ink_present(cpu, wanted, view));
        headless_read(made.shown, 3, 5);
        assert_same_pixels(made.shown, wanted);
    }
    assert_int_equal(spy.draw_calls, 2 * 3);
    ink_canvas_destroy(cpu);
    ink_cells_destroy(cells);
    ink_surface_destroy(wanted);
    game_destroy(&made);
}

static void a_soft_sprite_mixes_ink_and_paper_alone(void **state)
{
    (void)state;
    game made = game_create(GL_RGBA8);
    memcpy(ink_surface_row(made.art, 0), &(ink_rgba){0, 255, 0, 128}, 4);
    assert_ok(ink_cells_set(made.cells, 0, 0, (ink_cell){INK_RGB(0xFF0000), INK_RGB(0x0000FF), 0}));
    start_frame(&made);
    assert_ok(
        ink_gl_clash_begin(made.clash, INK_VIEW(.clash = true, .palette = made.palette), NULL));
    draw_sprite(&made, 0, 0);
    assert_ok(ink_gl_clash_end(made.clash, NULL));
    headless_read(made.shown, 3, 5);
    assert_memory_equal(ink_surface_row(made.shown, 0), "\x80\x00\x7f\xff", 4);
    game_destroy(&made);
}

static void the_games_state_is_harmless_and_comes_back(void **state)
{
    (void)state;
    game made = game_create(GL_RGBA8);
    assert_ok(ink_cells_set(made.cells, 0, 0, (ink_cell){INK_RGB(0xFF0000), INK_RGB(0x0000FF), 0}));
    start_frame(&made);
    awkward_state awkward = set_awkward_state();
    gl_state_record before = record_gl_state();
    assert_ok(
        ink_gl_clash_begin(made.clash, INK_VIEW(.clash = true, .palette = made.palette), NULL));
    assert_ok(ink_gl_clash_end(made.clash, NULL));
    gl_state_record after = record_gl_state();
    assert_memory_equal(&after, &before, sizeof before);
    clear_awkward_state(&awkward);
    headless_read(made.shown, 3, 5);
    assert_memory_equal(ink_surface_row(made.shown, 0), "\x00\x00\xff\xff", 4); /* paper */
    game_destroy(&made);
}

static void a_target_without_alpha_and_wrong_calls_are_refused(void **state)
{
    (void)state;
    ink_error error;
    game made = game_create(GL_RGB8);
    const ink_view *view = INK_VIEW(.clash = true, .palette = made.palette);
    assert_int_equal(ink_gl_clash_begin(made.clash, view, &error), INK_ERROR_UNSUPPORTED);
    assert_mentions(error.message, "alpha");
    assert_int_equal(ink_gl_clash_begin(made.clash, INK_VIEW(.clash = true), &error),
                     INK_ERROR_PALETTE);
    assert_int_equal(ink_gl_clash_end(made.clash, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "has not begun");
    assert_ok(ink_gl_clash_begin(made.clash, NULL, &error));
    assert_int_equal(ink_gl_clash_begin(made.clash, NULL, &error), INK_ERROR_ARGUMENT);
    assert_ok(ink_gl_clash_end(made.clash, &error));
    assert_int_equal(spy.draw_calls, 0);

    ink_gl_clash *none = made.clash;
    assert_int_equal(ink_gl_clash_create(&none, NULL, INK_GL(.load = spy_load)),
                     INK_ERROR_ARGUMENT);
    assert_null(none);
    ink_gl_clash_destroy(none);
    game_destroy(&made);
}

int run_clash_tests(void)
{
    const struct CMUnitTest tests[] = {gl_test(hard_sprites_clash_as_on_the_cpu),
                                       gl_test(a_soft_sprite_mixes_ink_and_paper_alone),
                                       gl_test(the_games_state_is_harmless_and_comes_back),
                                       gl_test(a_target_without_alpha_and_wrong_calls_are_refused)};
    return cmocka_run_group_tests_name("clash", tests, NULL, NULL);
}
