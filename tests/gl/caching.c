/* Sources on the GPU stay true to their pixels, in bounded memory. */
#include "suite.h"

static twins true_color_twins(const ink_gl_options *options)
{
    return twins_create(INK_CANVAS(.width = 45, .height = 45, .format = INK_FORMAT_RGBA32),
                        options);
}

static void draw_on_both(const twins *pair, const ink_surface *source, ink_rect frame, int32_t x,
                         int32_t y)
{
    ink_draw(pair->cpu, source, &frame, x, y, NULL);
    ink_draw(pair->gl, source, &frame, x, y, NULL);
}

static void a_large_source_uploads_what_changed(void **state)
{
    (void)state;
    uint64_t random = 1;
    twins pair = true_color_twins(NULL);
    ink_surface *source = hard_surface(&random, INK_FORMAT_RGBX32, 600, 600, NULL);
    draw_on_both(&pair, source, (ink_rect){0, 0, 600, 600}, -300, -300);
    assert_ok(ink_gl_flush(pair.gl));
    spy.uploaded_texels = 0;
    ink_surface_row(source, 105)[4 * 103] ^= 0x80;
    ink_surface_row(source, 500)[4 * 500] ^= 0x80;
    draw_on_both(&pair, source, (ink_rect){100, 100, 10, 10}, 0, 0);
    assert_int_equal(spy.uploaded_texels, 10);
    ink_surface_row(source, 105)[4 * 103] ^= 0x40;
    draw_on_both(&pair, source, (ink_rect){100, 100, 10, 10}, 10, 0);
    draw_on_both(&pair, source, (ink_rect){495, 495, 10, 10}, 20, 0);
    assert_int_equal(spy.uploaded_texels, 30);
    assert_twins_agree(&pair);
    ink_surface_destroy(source);
    twins_destroy(&pair);
}

static void any_stride_and_alignment_will_do(void **state)
{
    (void)state;
    enum { STRIDE = 4 * 13 + 3, BYTES = 1 + 11 * STRIDE };
    uint8_t art[BYTES];
    uint8_t pictures[2][BYTES];
    random_fill(&(uint64_t){2}, art, sizeof art);
    for (int n = 0; n < 2; n++) {
        ink_surface *source = NULL;
        ink_surface *target = NULL;
        ink_canvas *canvas = NULL;
        random_fill(&(uint64_t){3}, pictures[n], BYTES);
        ink_surface_options shape =
            *INK_SURFACE(.width = 13, .height = 11, .stride = -STRIDE, .format = INK_FORMAT_BGRA32);
        shape.pixels = art + 1 + 10 * STRIDE;
        assert_ok(ink_surface_create(&source, &shape));
        shape.pixels = pictures[n] + 1 + 10 * STRIDE;
        assert_ok(ink_surface_create(&target, &shape));
        assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.target = target)));
        assert_ok(n ? ink_gl_attach(canvas, INK_GL(.load = spy_load)) : INK_OK);
        ink_draw(canvas, source, NULL, 2, 1, NULL);
        assert_ok(n ? ink_gl_detach(canvas) : INK_OK);
        ink_canvas_destroy(canvas);
        ink_surface_destroy(source);
        ink_surface_destroy(target);
    }
    assert_memory_equal(pictures[1], pictures[0], BYTES);
}

static void old_textures_make_room(void **state)
{
    (void)state;
    enum { COUNT = 1100 };
    static ink_surface *sources[COUNT];
    uint64_t random = 4;
    twins pair = true_color_twins(INK_GL(.cache_megabytes = 1));
    size_t own = spy.live_textures;
    for (int32_t n = 0; n < COUNT; n++) {
        bool is_large = n >= COUNT - 12;
        int32_t side = is_large ? 300 + n / 5 % 2 : 3 + n % 3 * 2;
        sources[n] = hard_surface(&random, INK_FORMAT_RGBA32, side, side, NULL);
        draw_on_both(&pair, sources[n], (ink_rect){0, 0, 2, 2}, n % 43, n / 43);
        assert_in_range(spy.live_textures - own, 1, n == COUNT - 1 ? 2 : 1024);
    }
    assert_twins_agree(&pair);
    for (int32_t n = 0; n < COUNT; n++) {
        ink_surface_destroy(sources[n]);
    }
    twins_destroy(&pair);
}

static void a_tall_tileset_is_folded_and_can_change(void **state)
{
    (void)state;
    uint64_t random = 5;
    spy.max_side = 2500;
    twins pair = true_color_twins(NULL);
    ink_surface *sheet = hard_surface(&random, INK_FORMAT_RGBA32, 150, 150, NULL);
    ink_surface *patch = hard_surface(&random, INK_FORMAT_RGBA32, 15, 5, NULL);
    ink_tileset *tileset = NULL;
    assert_ok(ink_tileset_create(&tileset, INK_TILESET(.sheet = sheet, .tile_width = 5)));
    for (int32_t n = 0; n < 81; n++) {
        /* Tiles 409 and 819 straddle the folds. */
        size_t tile = (size_t)(n % 2 ? 409 : 819) + (size_t)(n % 3) - 1;
        if (n == 40) {
            spy.uploaded_texels = 0;
            assert_ok(ink_tileset_replace(tileset, 408, INK_TILESET(.sheet = patch)));
        }
        ink_draw_tile(pair.cpu, tileset, tile, n % 9 * 5, n / 9 * 5, NULL);
        ink_draw_tile(pair.gl, tileset, tile, n % 9 * 5, n / 9 * 5, NULL);
    }
    assert_in_range(spy.uploaded_texels, 75, 75 + 40 + INK_MAX_COLORS);
    assert_twins_agree(&pair);
    assert_int_equal(spy.draw_calls, 2);
    ink_tileset_destroy(tileset);
    ink_surface_destroy(sheet);
    ink_surface_destroy(patch);
    twins_destroy(&pair);
}

static void given_and_exact_tables_are_used(void **state)
{
    (void)state;
    static uint8_t given[INK_INVERSE_TABLE_BYTES(4)];
    uint64_t random = 6;
    ink_palette *palette = random_palette(&random, 9);
    ink_surface *photo = hard_surface(&random, INK_FORMAT_RGBA32, 21, 21, NULL);
    random_fill(&random, given, sizeof given);
    for (int n = 0; n < 2; n++) {
        twins pair = twins_create(
            INK_CANVAS(.width = 45, .height = 21, .palette = palette, .table = n ? given : NULL,
                       .table_length = n ? sizeof given : 0, .table_bits = n ? 4 : 8),
            NULL);
        draw_on_both(&pair, photo, (ink_rect){0, 0, 21, 21}, 0, 0);
        if (n) {
            assert_ok(ink_palette_reserve(palette, 2, 1, true));
            draw_on_both(&pair, photo, (ink_rect){0, 0, 21, 21}, 22, 0);
        }
        assert_twins_agree(&pair);
        twins_destroy(&pair);
    }
    ink_surface_destroy(photo);
    ink_palette_destroy(palette);
}

typedef struct game {
    ink_palette *palette;
    ink_surface *sheet, *window;
    ink_tileset *tileset;
    ink_cells *cells;
    ink_canvas *canvas;
} game;

static game game_create(void)
{
    uint64_t random = 7;
    game made = {.palette = random_palette(&random, 16)};
    made.sheet = hard_surface(&random, INK_FORMAT_RGBA32, 9, 9, NULL);
    made.window = hard_surface(&random, INK_FORMAT_BGRX32, 13, 11, NULL);
    assert_ok(ink_tileset_create(&made.tileset, INK_TILESET(.sheet = made.sheet, .tile_width = 3)));
    assert_ok(ink_cells_create(&made.cells, INK_CELLS(.width = 13, .height = 11)));
    assert_ok(
        ink_canvas_create(&made.canvas, INK_CANVAS(.width = 13, .height = 11, .table_bits = 4,
                                                   .palette = made.palette, .cells = made.cells)));
    return made;
}

static void game_destroy(game *made)
{
    ink_canvas_destroy(made->canvas);
    ink_cells_destroy(made->cells);
    ink_tileset_destroy(made->tileset);
    ink_surface_destroy(made->sheet);
    ink_surface_destroy(made->window);
    ink_palette_destroy(made->palette);
}

static ink_status play_frame(const game *made, uint8_t frame)
{
    const ink_swap swap = {INK_RGB(frame), INK_INDEX(2)};
    const ink_paint *paint = INK_PAINT(.swaps = &swap, .swap_count = 1, .ink = INK_RGB(frame),
                                       .opacity = INK_OPACITY(200));
    assert_ok(ink_palette_set(made->palette, 0, &(ink_rgba){frame, 0, 0, 255}, 1));
    ink_surface_row(made->sheet, 4)[16] = frame;
    ink_clear(made->canvas, INK_INDEX(1));
    ink_draw_tile(made->canvas, made->tileset, frame % 9U, 1, 1, paint);
    ink_draw(made->canvas, made->sheet, NULL, frame % 3, 0, paint);
    ink_fill_ellipse(made->canvas, 2, 2, 7, 7, INK_RGB(0x123456), paint);
    (void)ink_present(made->canvas, made->window, INK_VIEW(.clash = true, .tick = frame));
    (void)ink_gl_download(made->canvas);
    return ink_canvas_take_error(made->canvas, NULL);
}

static void warm_frames_allocate_nothing(void **state)
{
    (void)state;
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    game made = game_create();
    assert_ok(ink_gl_attach(made.canvas, INK_GL(.load = spy_load, .allocator = &allocator,
                                                .blending = INK_GL_BLENDING_SPLIT)));
    assert_ok(play_frame(&made, 0));
    assert_ok(play_frame(&made, 1));
    size_t calls = watch.calls;
    size_t textures = spy.live_textures;
    for (uint8_t frame = 2; frame < 20; frame++) {
        assert_ok(play_frame(&made, frame));
    }
    assert_int_equal(watch.calls, calls);
    assert_int_equal(spy.live_textures, textures);
    game_destroy(&made);
    assert_int_equal(watch.live, 0);
}

/* Each allocation of attaching and of a first frame is refused in turn. */
static void a_refused_allocation_is_reported_and_recovered_from(void **state)
{
    (void)state;
    if (driver_has("GL_EXT_shader_framebuffer_fetch")) {
        skip(); /* the code is the same on softpipe, which need not compile for each attempt */
    }
    game reference = game_create();
    assert_int_equal(play_frame(&reference, 0), INK_ERROR_ARGUMENT); /* it cannot download */
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    const ink_gl_options *options = INK_GL(.load = spy_load, .allocator = &allocator);
    for (ink_status status = INK_ERROR_MEMORY; status;) {
        watch = (memory_watch){.fail_at = watch.fail_at + 1};
        game made = game_create();
        ink_status attached = ink_gl_attach(made.canvas, options);
        status = attached ? attached : play_frame(&made, 0);
        assert_int_equal(status, watch.calls >= watch.fail_at ? INK_ERROR_MEMORY : INK_OK);
        if (status) {
            assert_ok(attached ? ink_gl_attach(made.canvas, options) : INK_OK);
            assert_ok(play_frame(&made, 0));
        }
        assert_same_pixels(ink_canvas_target(made.canvas), ink_canvas_target(reference.canvas));
        assert_same_pixels(made.window, reference.window);
        game_destroy(&made);
        assert_int_equal(watch.live, 0);
    }
    assert_true(watch.fail_at > 10);
    game_destroy(&reference);
}

int run_caching_tests(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_large_source_uploads_what_changed),
        gl_test(any_stride_and_alignment_will_do),
        gl_test(old_textures_make_room),
        gl_test(a_tall_tileset_is_folded_and_can_change),
        gl_test(given_and_exact_tables_are_used),
        gl_test(warm_frames_allocate_nothing),
        gl_test(a_refused_allocation_is_reported_and_recovered_from)};
    return cmocka_run_group_tests_name("caching", tests, NULL, NULL);
}
