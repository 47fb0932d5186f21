#include "suite.h"

/* Saves and loads again. `length` receives the size of the file. */
static ink_animation *through_gif(const ink_animation *animation, size_t *length)
{
    saved result = {0};
    assert_ok(ink_animation_save(animation, "a.gif", INK_SAVE(INTO(result))));
    assert_string_equal(result.warning, "");
    keep_seed("gif", result.file.data, result.file.length);
    ink_animation *copy;
    assert_ok(ink_animation_load(&copy, NULL, INK_LOAD(FROM(result.file))));
    assert_int_equal(ink_animation_count(copy), ink_animation_count(animation));
    assert_int_equal(ink_animation_plays(copy), ink_animation_plays(animation));
    *length = result.file.length;
    free(result.file.data);
    return copy;
}

static void edit_at_random(uint64_t *seed, ink_surface *frame, size_t colors)
{
    for (int32_t left = random_between(seed, 0, 3); left; left--) {
        ink_surface_row(frame, random_between(seed, 0, 7))[random_between(seed, 0, 8)] =
            (uint8_t)(random_next(seed) % colors);
    }
    if (random_chance(seed, 30)) {
        ink_rgba color = {(uint8_t)random_next(seed), 1, 2, 255};
        assert_ok(
            ink_palette_set(ink_surface_palette(frame), 1 + random_next(seed) % 2, &color, 1));
    }
}

static void changing_pixels_and_palettes_come_back_with_their_indices(void **state)
{
    (void)state;
    for (uint64_t run = 0; run < 60; run++) {
        uint64_t seed = run;
        size_t colors = (size_t)random_between(&seed, 3, run % 2 ? 5 : 256);
        ink_surface *frame = random_surface(seed, 9, 8, INK_FORMAT_INDEX8, colors);
        if (run % 3 == 0) {
            assert_ok(ink_palette_set(ink_surface_palette(frame), 0, &(ink_rgba){0}, 1));
        }
        ink_animation *animation;
        assert_ok(ink_animation_create(&animation, INK_ANIMATION(.plays = run % 4)));
        for (int n = 0; n < 6; n++) {
            assert_ok(ink_animation_add(animation, frame, 40, NULL));
            edit_at_random(&seed, frame, colors);
        }
        size_t length;
        ink_animation *copy = through_gif(animation, &length);
        for (size_t n = 0; n < 6; n++) {
            assert_same_indices(ink_animation_frame(animation, n), ink_animation_frame(copy, n));
        }
        ink_animation_destroy(copy);
        ink_animation_destroy(animation);
        ink_surface_destroy(frame);
    }
}

static void only_changes_are_stored_and_time_does_not_drift(void **state)
{
    (void)state;
    ink_surface *frame = random_surface(1, 64, 64, INK_FORMAT_INDEX8, 200);
    ink_animation *animation;
    assert_ok(ink_animation_create(&animation, NULL));
    for (int32_t n = 0; n < 30; n++) {
        ink_surface_row(frame, n)[n] = ink_surface_row(frame, 63 - n)[63 - n] = 0;
        assert_ok(ink_animation_add(animation, frame, 33, NULL));
    }
    size_t length;
    ink_animation *copy = through_gif(animation, &length);
    assert_true(length < 3 * 64 * 64);
    uint32_t total = 0;
    for (size_t n = 0; n < 30; n++) {
        total += ink_animation_duration(copy, n);
    }
    assert_int_equal(total, 990);
    ink_animation_destroy(copy);
    ink_animation_destroy(animation);
    ink_surface_destroy(frame);
}

/* Saves frames of one pixel each, whose index is their number, and checks what comes back. */
static void assert_timing(size_t count, uint32_t each, size_t kept, uint32_t total)
{
    ink_surface *frame = random_surface(1, 1, 1, INK_FORMAT_INDEX8, 256);
    ink_animation *animation;
    assert_ok(ink_animation_create(&animation, NULL));
    for (size_t n = 0; n < count; n++) {
        *ink_surface_row(frame, 0) = (uint8_t)n;
        assert_ok(ink_animation_add(animation, frame, each, NULL));
    }
    saved result = {0};
    assert_ok(ink_animation_save(animation, "a.gif", INK_SAVE(INTO(result))));
    assert_int_equal(strstr(result.warning, "dropped") != NULL, kept < count);
    ink_animation_destroy(animation);
    assert_ok(ink_animation_load(&animation, NULL, INK_LOAD(FROM(result.file))));
    assert_int_equal(ink_animation_count(animation), kept);
    uint32_t time = 0;
    for (size_t n = 0; n < kept; n++) {
        uint32_t start = *ink_surface_row(ink_animation_frame(animation, n), 0) * each;
        assert_true(!each || kept > count || (start + 25 >= time && start <= time + 25));
        time += ink_animation_duration(animation, n);
    }
    assert_int_equal(time, total);
    assert_same_indices(ink_animation_frame(animation, kept - 1), frame);
    free(result.file.data);
    ink_animation_destroy(animation);
    ink_surface_destroy(frame);
}

static void any_frame_rate_keeps_its_speed_and_its_last_frame(void **state)
{
    (void)state;
    assert_timing(50, 20, 50, 1000);
    assert_timing(60, 17, 42, 1020);
    assert_timing(200, 5, 50, 1000);
    assert_timing(3, 1, 1, 20);
    assert_timing(3, 0, 3, 60);
    assert_timing(2, 700000, 4, 1400000);
}

static void recording_survives_a_resized_window(void **state)
{
    (void)state;
    ink_surface *targets[] = {random_surface(2, 8, 6, INK_FORMAT_INDEX8, 16),
                              random_surface(3, 4, 4, INK_FORMAT_INDEX8, 16)};
    ink_canvas *canvases[2];
    ink_animation *film;
    assert_ok(ink_canvas_create(&canvases[0], INK_CANVAS(.target = targets[0])));
    assert_ok(ink_canvas_create(&canvases[1], INK_CANVAS(.target = targets[1])));
    assert_ok(ink_animation_create(&film, NULL));
    ink_color black = INK_RGB(0);
    assert_ok(ink_animation_record(film, canvases[0], INK_VIEW(.scale = 2, .x = 1, .border = black),
                                   20, NULL));
    assert_ok(ink_animation_record(film, canvases[0], INK_VIEW(.scale = 5, .y = 9, .border = black),
                                   20, NULL));
    assert_ok(ink_animation_record(film, canvases[1], INK_VIEW(.border = black), 20, NULL));
    assert_same_picture(ink_animation_frame(film, 0), ink_animation_frame(film, 1));
    ink_surface *window = random_surface(0, 18, 12, INK_FORMAT_RGBA32, 0);
    assert_ok(ink_present(canvases[1], window, INK_VIEW(.scale = 3, .x = 3, .border = black)));
    assert_same_picture(window, ink_animation_frame(film, 2));
    ink_surface_destroy(window);
    ink_animation_destroy(film);
    for (size_t n = 0; n < 2; n++) {
        ink_canvas_destroy(canvases[n]);
        ink_surface_destroy(targets[n]);
    }
}

static void a_frame_that_only_changes_its_palette_shares_its_pixels(void **state)
{
    (void)state;
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_surface *frame = random_surface(1, 512, 512, INK_FORMAT_INDEX8, 4);
    ink_animation *animation;
    assert_ok(ink_animation_create(&animation, INK_ANIMATION(.allocator = &allocator)));
    for (uint8_t n = 0; n < 20; n++) {
        assert_ok(ink_palette_set(ink_surface_palette(frame), 0, &(ink_rgba){0, 0, n, 255}, 1));
        assert_ok(ink_animation_add(animation, frame, 20, NULL));
    }
    assert_true(watch.bytes < 2 * 512 * 512);
    assert_int_equal(entry_of(ink_animation_frame(animation, 7), 0), 0x07FF);
    assert_same_indices(ink_animation_frame(animation, 19), frame);
    ink_animation_destroy(animation);
    assert_int_equal(watch.live, 0);
    ink_surface_destroy(frame);
}

static void colours_may_build_up_past_256(void **state)
{
    (void)state;
    ink_surface *colorful = random_surface(1, 200, 4, INK_FORMAT_RGBX32, 0);
    ink_surface *frame = random_surface(2, 200, 4, INK_FORMAT_RGBX32, 1);
    ink_surface *plain = random_surface(3, 200, 4, INK_FORMAT_INDEX8, 2);
    ink_animation *animation;
    assert_ok(ink_animation_create(&animation, NULL));
    for (int32_t y = 0; y < 4; y++) {
        memcpy(ink_surface_row(frame, y), ink_surface_row(colorful, y), 800);
        assert_ok(ink_animation_add(animation, frame, 20, NULL));
    }
    assert_ok(ink_animation_add(animation, plain, 20, NULL));
    size_t length;
    ink_animation *copy = through_gif(animation, &length);
    for (size_t n = 0; n < 5; n++) {
        assert_same_picture(ink_animation_frame(animation, n), ink_animation_frame(copy, n));
    }
    ink_animation_destroy(copy);
    ink_animation_destroy(animation);
    ink_surface_destroy(plain);
    ink_surface_destroy(frame);
    ink_surface_destroy(colorful);
}

static void recording_keeps_cycling_and_line_palettes(void **state)
{
    (void)state;
    ink_surface *target = random_surface(2, 12, 6, INK_FORMAT_INDEX8, 16);
    ink_surface *other = random_surface(3, 1, 1, INK_FORMAT_INDEX8, 16);
    assert_ok(ink_palette_set_cycles(ink_surface_palette(target), &(ink_cycle){2, 5, 1}, 1));
    const ink_palette *lines[] = {NULL, NULL, ink_surface_palette(other)};
    ink_view view = *INK_VIEW(.line_palettes = lines, .line_palette_count = COUNT(lines),
                              .scale = 2, .x = 3, .y = 1, .border = INK_RGB(0x123456));
    ink_canvas *canvas;
    ink_animation *animation;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.target = target)));
    assert_ok(ink_animation_create(&animation, NULL));
    for (view.tick = 0; view.tick < 5; view.tick++) {
        assert_ok(ink_animation_record(animation, canvas, &view, 20, NULL));
    }
    size_t length;
    ink_animation *copy = through_gif(animation, &length);
    ink_surface *window = random_surface(0, 30, 14, INK_FORMAT_RGBA32, 0);
    for (view.tick = 0; view.tick < 5; view.tick++) {
        assert_ok(ink_present(canvas, window, &view));
        assert_same_picture(window, ink_animation_frame(copy, view.tick));
    }
    ink_animation_destroy(copy);
    ink_animation_destroy(animation);
    ink_canvas_destroy(canvas);
    ink_surface_destroy(window);
    ink_surface_destroy(other);
    ink_surface_destroy(target);
}

static void recording_survives_each_failed_allocation(void **state)
{
    (void)state;
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas,
                                INK_CANVAS(.width = 4, .height = 4, .format = INK_FORMAT_RGBA32)));
    ink_status status = INK_ERROR_MEMORY;
    for (size_t call = 1; status; call++) {
        assert_int_equal(status, INK_ERROR_MEMORY);
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        ink_animation *animation;
        status = ink_animation_create(&animation, INK_ANIMATION(.allocator = &allocator));
        status = status ? status : ink_animation_record(animation, canvas, NULL, 1, NULL);
        status = status ? status : ink_animation_add(animation, ink_canvas_target(canvas), 1, NULL);
        ink_animation_destroy(animation);
        assert_int_equal(watch.live, 0);
    }
    ink_canvas_destroy(canvas);
}

static void the_frame_at_a_time_loops_and_then_rests(void **state)
{
    (void)state;
    ink_surface *frame = random_surface(1, 1, 1, INK_FORMAT_INDEX8, 0);
    ink_animation *animation;
    assert_ok(ink_animation_create(&animation, INK_ANIMATION(.plays = 2)));
    assert_null(ink_animation_frame_at(animation, 0));
    static const uint32_t durations[] = {10, 0, 30};
    for (size_t n = 0; n < COUNT(durations); n++) {
        assert_ok(ink_animation_add(animation, frame, durations[n], NULL));
    }
    static const size_t cases[][2] = {{0, 0}, {9, 0}, {10, 2}, {39, 2}, {40, 0}, {80, 2}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        assert_ptr_equal(ink_animation_frame_at(animation, cases[n][0]),
                         ink_animation_frame(animation, cases[n][1]));
    }
    assert_null(ink_animation_frame(animation, 3));
    ink_animation_destroy(animation);
    ink_surface_destroy(frame);
}

static void misuse_is_explained(void **state)
{
    (void)state;
    ink_surface *small = random_surface(1, 2, 2, INK_FORMAT_INDEX8, 2);
    ink_surface *large = random_surface(1, 3, 2, INK_FORMAT_INDEX8, 2);
    ink_error error;
    saved result = {0};
    const ink_save_options *saving = INK_SAVE(INTO(result), .error = &error);
    ink_animation *animation;
    assert_ok(ink_animation_create(&animation, NULL));
    assert_int_equal(ink_animation_save(animation, "a.gif", saving), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "no frame");
    assert_ok(ink_animation_add(animation, small, 1, NULL));
    assert_int_equal(ink_animation_add(animation, large, 1, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "frame 1 is 3x2");
    assert_int_equal(ink_animation_save(animation, "a.png", saving), INK_ERROR_UNSUPPORTED);
    assert_mentions(error.message, "use .gif");
    ink_animation_destroy(animation);

    assert_ok(ink_surface_save(small, "a.png", saving));
    assert_ok(ink_animation_load(&animation, NULL, INK_LOAD(FROM(result.file))));
    ink_animation_length length;
    assert_ok(ink_animation_measure(&length, NULL, INK_LOAD(FROM(result.file))));
    assert_int_equal(length.frames, 1);
    assert_same_indices(ink_animation_frame_at(animation, 5), small);
    free(result.file.data);
    ink_animation_destroy(animation);
    ink_surface_destroy(small);
    ink_surface_destroy(large);
}

int test_animation(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_pixels_and_palettes_come_back_with_their_indices),
        cmocka_unit_test(only_changes_are_stored_and_time_does_not_drift),
        cmocka_unit_test(any_frame_rate_keeps_its_speed_and_its_last_frame),
        cmocka_unit_test(recording_survives_a_resized_window),
        cmocka_unit_test(a_frame_that_only_changes_its_palette_shares_its_pixels),
        cmocka_unit_test(colours_may_build_up_past_256),
        cmocka_unit_test(recording_keeps_cycling_and_line_palettes),
        cmocka_unit_test(recording_survives_each_failed_allocation),
        cmocka_unit_test(the_frame_at_a_time_loops_and_then_rests),
        cmocka_unit_test(misuse_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
