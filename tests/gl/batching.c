/* Draw calls and uploads, counted through the loader. */
#include "suite.h"

enum { CROWD = 10000, SIDE = 90 };

typedef struct crowd {
    ink_sprite sprites[CROWD];
    ink_paint paints[CROWD];
    const ink_paint *pointers[CROWD];
    ink_swap swaps[CROWD][2];
} crowd;

/* Small sprites, deeply overlapped, each with a paint of its own. */
static const crowd *crowd_of(uint64_t random, bool is_translucent)
{
    static crowd all;
    for (uint32_t n = 0; n < CROWD; n++) {
        uint32_t bits = random_next(&random);
        ink_color color = INK_RGB(random_next(&random));
        all.swaps[n][0] = (ink_swap){INK_INDEX(n % 16), color};
        all.swaps[n][1] = (ink_swap){INK_INDEX(n % 7), INK_INDEX(n % 13)};
        all.paints[n] =
            *INK_PAINT(.key = INK_INDEX(n % 5), .swaps = all.swaps[n], .swap_count = n % 3,
                       .bank = (int32_t)(n % 4), .ramp = {bits & 1 ? color : 0, 0},
                       .flash = bits & 6 ? 0 : color, .light = bits & 24 ? 0 : color,
                       .opacity = is_translucent && bits & 32 ? INK_OPACITY(bits >> 8 & 255) : 0);
        all.pointers[n] = &all.paints[n];
        all.sprites[n] = (ink_sprite){(int32_t)(bits >> 8) % SIDE,
                                      (int32_t)(bits >> 16) % SIDE,
                                      {(int32_t)n % 9, (int32_t)n % 11, 2, 2},
                                      .paint = n,
                                      .flip = (uint16_t)(bits >> 29)};
    }
    return &all;
}

typedef struct fixture {
    ink_palette *palette;
    ink_surface *sheet;
    twins pair;
} fixture;

static fixture set_up(ink_format format, ink_gl_blending blending)
{
    uint64_t random = 5;
    fixture made = {.palette = random_palette(&random, 20)};
    made.sheet = hard_surface(&random, INK_FORMAT_INDEX8, 25, 25, made.palette);
    made.pair = twins_create(INK_CANVAS(.width = SIDE, .height = SIDE, .format = format,
                                        .palette = made.palette, .fill = INK_INDEX(3)),
                             INK_GL(.blending = blending));
    return made;
}

static void tear_down(fixture *made)
{
    twins_destroy(&made->pair);
    ink_surface_destroy(made->sheet);
    ink_palette_destroy(made->palette);
}

/* The draw calls since the last time. */
static size_t calls_made(const fixture *made)
{
    size_t before = spy.draw_calls;
    uint64_t reported = ink_gl_draw_calls(made->pair.gl);
    assert_ok(ink_gl_flush(made->pair.gl));
    assert_int_equal(ink_gl_draw_calls(made->pair.gl) - reported, spy.draw_calls - before);
    size_t calls = spy.draw_calls;
    spy.draw_calls = 0;
    return calls;
}

static size_t calls_for_crowd(ink_format format, ink_gl_blending blending, bool is_translucent)
{
    const crowd *all = crowd_of(format, is_translucent);
    fixture made = set_up(format, blending);
    for (int n = 0; n < 2; n++) {
        ink_draw_sprites(made.pair.both[n], made.sheet, all->sprites, CROWD, all->pointers, CROWD);
    }
    size_t calls = calls_made(&made);
    if (blending != INK_GL_BLENDING_FIXED) {
        assert_twins_agree(&made.pair);
    }
    tear_down(&made);
    return calls;
}

static void ten_thousand_paints_take_one_call(void **state)
{
    (void)state;
    assert_int_equal(calls_for_crowd(INK_FORMAT_INDEX8, INK_GL_BLENDING_SPLIT, false), 1);
    assert_int_equal(calls_for_crowd(INK_FORMAT_RGBA32, INK_GL_BLENDING_FIXED, true), 1);
    size_t exact = calls_for_crowd(INK_FORMAT_RGBA32, INK_GL_BLENDING_EXACT, true);
    assert_in_range(exact, 1, driver_has("GL_EXT_shader_framebuffer_fetch") ? 1 : CROWD / 100);
}

static void a_split_follows_the_depth_of_overlaps(void **state)
{
    (void)state;
    fixture made = set_up(INK_FORMAT_RGBA32, INK_GL_BLENDING_SPLIT);
    const ink_paint *glass = INK_PAINT(.opacity = INK_OPACITY(100));
    for (int32_t depth = 1; depth <= 3; depth++) {
        for (int n = 0; n < 2; n++) {
            for (int32_t at = 0; at < 25 * depth; at++) {
                ink_draw(made.pair.both[n], made.sheet, &(ink_rect){at % 9, 0, 3, 3},
                         at / depth % 5 * 3, at / depth / 5 * 3, glass);
            }
            ink_fill_ellipse(made.pair.both[n], 20, 20, 21, 17, INK_RGB(0x804020), glass);
        }
        assert_int_equal(calls_made(&made), depth);
        assert_twins_agree(&made.pair);
    }
    tear_down(&made);
}

static void single_draws_shapes_and_text_batch(void **state)
{
    (void)state;
    fixture made = set_up(INK_FORMAT_INDEX8, INK_GL_BLENDING_EXACT);
    for (int n = 0; n < 2; n++) {
        ink_canvas *canvas = made.pair.both[n];
        ink_clear(canvas, INK_INDEX(1));
        for (int32_t at = 0; at < 20; at++) {
            ink_canvas_set_clip(canvas, &(ink_rect){at, 0, 60, 80});
            ink_draw_line(canvas, at, 0, 80, 4 * at, INK_INDEX(at), NULL);
            ink_draw(canvas, made.sheet, &(ink_rect){at, 2, 5, 6}, 3 * at, at,
                     INK_PAINT(.bank = at));
        }
        for (int32_t at = 0; at < 5; at++) {
            ink_fill_rect(canvas, 20, 9 * at, 40, 8, INK_INDEX(at + 5), NULL);
            ink_draw_text(canvas, NULL, "batch", 20, 9 * at, INK_INDEX(at), NULL);
        }
    }
    assert_int_equal(calls_made(&made), 2);
    assert_twins_agree(&made.pair);
    tear_down(&made);
}

static void a_map_is_one_call_and_uploads_what_shows(void **state)
{
    (void)state;
    fixture made = set_up(INK_FORMAT_INDEX8, INK_GL_BLENDING_EXACT);
    ink_tileset *tileset = NULL;
    ink_tilemap *map = NULL;
    assert_ok(ink_tileset_create(&tileset, INK_TILESET(.sheet = made.sheet, .tile_width = 6)));
    assert_ok(
        ink_tilemap_create(&map, INK_TILEMAP(.tileset = tileset, .columns = 500, .rows = 500)));
    for (int32_t n = 0; n < 40 * 40; n++) {
        assert_ok(ink_tilemap_set(map, 200 + n % 40, 200 + n / 40,
                                  (ink_map_cell){(uint16_t)(n % 17), (uint8_t)(n % 3), n % 8 & 7}));
    }
    ink_point wave[SIDE];
    for (int32_t line = 0; line < SIDE; line++) {
        wave[line] = (ink_point){line * line % 13, line % 3};
    }
    for (int frame = 0; frame < 3; frame++) {
        ink_tilemap_set_line_scroll(map, frame == 2 ? wave : NULL, frame == 2 ? SIDE : 0);
        spy.uploaded_texels = 0;
        ink_draw_tilemap(made.pair.cpu, map, -1203 - frame, -1210, NULL);
        ink_draw_tilemap(made.pair.gl, map, -1203 - frame, -1210, NULL);
        assert_int_equal(calls_made(&made), 1);
        assert_true(frame != 1 || spy.uploaded_texels <= 16 * 16 / 4);
        assert_twins_agree(&made.pair);
    }
    ink_tilemap_destroy(map);
    ink_tileset_destroy(tileset);
    tear_down(&made);
}

static void a_palette_change_uploads_the_palette_alone(void **state)
{
    (void)state;
    static const ink_format formats[] = {INK_FORMAT_INDEX8, INK_FORMAT_RGBA32};
    for (size_t n = 0; n < 2; n++) {
        fixture made = set_up(formats[n], INK_GL_BLENDING_EXACT);
        headless_screen screen = headless_screen_create(GL_RGBA8, 25, 25);
        ink_surface *shown = hard_surface(&(uint64_t){1}, INK_FORMAT_RGBA32, 25, 25, NULL);
        for (uint8_t frame = 0; frame < 3; frame++) {
            ink_rgba color = {frame, 9, 200, 255};
            assert_ok(ink_palette_set(made.palette, *ink_surface_row(made.sheet, 0), &color, 1));
            spy.uploads = spy.uploaded_texels = 0;
            ink_draw(made.pair.gl, made.sheet, NULL, 0, 0, NULL);
            assert_ok(ink_present(made.pair.gl, NULL, NULL));
            assert_true(frame == 0 || (spy.uploads == 1 && spy.uploaded_texels == INK_MAX_COLORS));
            headless_read(shown, 0, 0);
            assert_memory_equal(ink_surface_row(shown, 0), &color, sizeof color);
        }
        ink_surface_destroy(shown);
        headless_screen_destroy(&screen);
        tear_down(&made);
    }
}

static void assert_within_one(const twins *pair)
{
    assert_ok(ink_gl_download(pair->gl));
    for (int32_t y = 0; y < SIDE; y++) {
        const uint8_t *got = ink_surface_row(ink_canvas_target(pair->gl), y);
        const uint8_t *wanted = ink_surface_row(ink_canvas_target(pair->cpu), y);
        for (int32_t at = 0; at < 4 * SIDE; at++) {
            assert_in_range(abs(got[at] - wanted[at]), 0, at % 4 == 3 ? 0 : 1);
        }
    }
}

/* Adding and subtracting are held to colours that do not saturate, as the manual says. */
static void fixed_blending_is_within_one(void **state)
{
    (void)state;
    uint64_t random = 8;
    fixture made = set_up(INK_FORMAT_RGBX32, INK_GL_BLENDING_FIXED);
    ink_surface *under = hard_surface(&random, INK_FORMAT_RGBX32, SIDE, SIDE, NULL);
    ink_surface *soft = hard_surface(&random, INK_FORMAT_RGBA32, SIDE, SIDE, NULL);
    for (int32_t y = 0; y < SIDE; y++) {
        random_fill(&random, ink_surface_row(soft, y), 4 * SIDE);
    }
    for (int blend = INK_BLEND_OVER; blend <= INK_BLEND_MULTIPLY; blend++) {
        bool is_sum = blend == INK_BLEND_ADD || blend == INK_BLEND_SUBTRACT;
        ink_ramp middle = {INK_RGB(0x606060), INK_RGB(0x9F9F9F)};
        for (int n = 0; n < 2; n++) {
            ink_draw(made.pair.both[n], under, NULL, 0, 0,
                     INK_PAINT(.ramp = is_sum ? middle : (ink_ramp){0}));
            ink_draw(made.pair.both[n], soft, NULL, 0, 0,
                     INK_PAINT(.blend = (ink_blend)blend, .light = is_sum ? middle.dark : 0));
        }
        assert_within_one(&made.pair);
    }
    ink_surface_destroy(under);
    ink_surface_destroy(soft);
    tear_down(&made);
}

static void more_palettes_than_rows_flush_early(void **state)
{
    (void)state;
    fixture made = set_up(INK_FORMAT_RGBA32, INK_GL_BLENDING_EXACT);
    for (int32_t at = 0; at < 2100; at++) {
        ink_rgba color = {(uint8_t)at, (uint8_t)(at >> 8), 7, 255};
        assert_ok(ink_palette_set(made.palette, 2, &color, 1));
        ink_draw_pixel(made.pair.cpu, at % SIDE, at / SIDE, INK_INDEX(2), NULL);
        ink_draw_pixel(made.pair.gl, at % SIDE, at / SIDE, INK_INDEX(2), NULL);
    }
    assert_int_equal(calls_made(&made), 2);
    assert_twins_agree(&made.pair);
    tear_down(&made);
}

/* Only llvmpipe is fast enough to reach the limits on quads and on swaps. */
static void a_full_queue_flushes_early(void **state)
{
    (void)state;
    if (!driver_has("GL_EXT_shader_framebuffer_fetch")) {
        skip();
    }
    fixture made = set_up(INK_FORMAT_RGBA32, INK_GL_BLENDING_EXACT);
    ink_swap swaps[INK_MAX_SWAPS];
    for (uint32_t n = 0; n < INK_MAX_SWAPS; n++) {
        swaps[n] = (ink_swap){INK_INDEX(n), INK_RGB(n * 0x010305)};
    }
    for (uint32_t swap_count = 0; swap_count <= INK_MAX_SWAPS; swap_count += INK_MAX_SWAPS) {
        const ink_paint *paint = INK_PAINT(.swaps = swaps, .swap_count = swap_count);
        for (int32_t at = 0; at < (swap_count ? 17000 : 263000); at++) {
            ink_draw_pixel(made.pair.cpu, at % 89, at % 83, INK_INDEX(at % 19), paint);
            ink_draw_pixel(made.pair.gl, at % 89, at % 83, INK_INDEX(at % 19), paint);
        }
        assert_int_equal(calls_made(&made), 2);
        assert_twins_agree(&made.pair);
    }
    tear_down(&made);
}

int run_batching_tests(void)
{
    const struct CMUnitTest tests[] = {gl_test(ten_thousand_paints_take_one_call),
                                       gl_test(a_split_follows_the_depth_of_overlaps),
                                       gl_test(single_draws_shapes_and_text_batch),
                                       gl_test(a_map_is_one_call_and_uploads_what_shows),
                                       gl_test(a_palette_change_uploads_the_palette_alone),
                                       gl_test(fixed_blending_is_within_one),
                                       gl_test(more_palettes_than_rows_flush_early),
                                       gl_test(a_full_queue_flushes_early)};
    return cmocka_run_group_tests_name("batching", tests, NULL, NULL);
}
