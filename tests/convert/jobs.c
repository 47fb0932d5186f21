/* What holds for every call: the same bytes anywhere, progress, cancelling and memory. */
#include "base/integers.h"
#include "suite.h"

#include "threads.h"

typedef enum target { TO_INDEXED, TO_PALETTE, TO_ZX, TO_NES, TO_CHR, TARGET_COUNT } target;

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        hash = inki_scramble(hash + ((const uint8_t *)bytes)[at]);
    }
    return hash;
}

static uint64_t hash_palette(const ink_palette *palette)
{
    return hash_bytes(1, ink_palette_colors(palette),
                      ink_palette_count(palette) * sizeof(ink_rgba));
}

/* Converts, and sums up the result in `hash`. A failure must leave no result. */
static ink_status attempt(target to, const ink_surface *picture, const ink_convert_options *options,
                          uint64_t *hash)
{
    ink_surface *shown = NULL;
    ink_palette *palette = NULL;
    ink_zx_screen *zx = NULL;
    ink_nes_screen *nes = NULL;
    ink_status status = to == TO_INDEXED   ? ink_convert(&shown, picture, options)
                        : to == TO_PALETTE ? ink_convert_palette(&palette, &picture, 1, options)
                        : to == TO_ZX      ? ink_convert_zx(&zx, picture, options)
                        : to == TO_NES     ? ink_convert_nes(&nes, picture, options)
                                           : ink_convert_chr(&nes, picture, options);
    assert_int_equal(shown || palette || zx || nes, status == INK_OK);
    shown = zx ? judge_show_zx(zx) : nes ? judge_show_nes(nes) : shown;
    *hash = palette ? hash_palette(palette) : shown ? hash_palette(ink_surface_palette(shown)) : 0;
    for (int32_t y = 0; shown && y < ink_surface_height(shown); y++) {
        *hash = hash_bytes(*hash, ink_surface_row(shown, y), (size_t)ink_surface_width(shown));
    }
    ink_surface_destroy(shown);
    ink_palette_destroy(palette);
    ink_zx_destroy(zx);
    ink_nes_destroy(nes);
    return status;
}

typedef struct reversal {
    ink_task *task;
    void *context;
    size_t count;
} reversal;

static void run_reversed(void *context, size_t index)
{
    const reversal *work = context;
    work->task(work->context, work->count - 1 - index);
}

/* Backwards, so that the order differs from the default's even on one core. */
static void on_three_threads(void *user, ink_task *task, void *context, size_t count)
{
    (void)user;
    cli_run_in_parallel(3, run_reversed, &(reversal){task, context, count}, count);
}

static void assert_same_everywhere(target to, const ink_surface *picture,
                                   ink_convert_options options)
{
    uint64_t plain;
    uint64_t other;
    assert_ok(attempt(to, picture, &options, &plain));
    options.cpu = INK_CPU_PORTABLE;
    options.parallel = on_three_threads;
    assert_ok(attempt(to, picture, &options, &other));
    assert_true(plain == other);
}

static void threads_and_instruction_sets_change_nothing(void **state)
{
    (void)state;
    ink_surface *picture = scene_paint(90, 100, 1);
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        assert_same_everywhere(TO_INDEXED, picture, *INK_CONVERT(.colors = 40, .dither = dither));
    }
    assert_same_everywhere(TO_ZX, picture, *INK_CONVERT(.dither = INK_DITHER_BEST));
    assert_same_everywhere(TO_ZX, picture, *INK_CONVERT(.look = INK_LOOK_FLAT, .ulaplus = true));
    assert_same_everywhere(TO_NES, picture,
                           *INK_CONVERT(.dither = INK_DITHER_ORDERED, .max_tiles = 99));
    ink_surface_destroy(picture);
}

typedef struct progress_watch {
    int calls, cancel_at;
    float last;
} progress_watch;

static bool watch_progress(void *user, float done)
{
    progress_watch *watch = user;
    assert_true(done >= watch->last && done <= 1);
    watch->last = done;
    return ++watch->calls != watch->cancel_at;
}

static void progress_rises_to_one_and_can_cancel(void **state)
{
    (void)state;
    ink_surface *picture = scene_paint(60, 50, 1);
    for (target to = TO_INDEXED; to <= TO_NES; to++) {
        progress_watch watch = {0};
        ink_error error;
        uint64_t hash;
        ink_convert_options options =
            *INK_CONVERT(.colors = to == TO_ZX || to == TO_NES ? 0 : 8, .progress = watch_progress,
                         .user = &watch, .error = &error,
                         .dither = to == TO_NES ? INK_DITHER_DIFFUSION : INK_DITHER_BEST);
        assert_ok(attempt(to, picture, &options, &hash));
        assert_true(watch.last == 1 && watch.calls > 10);
        int calls = watch.calls;
        for (int step = 0; step <= 1; step++) {
            watch = (progress_watch){.cancel_at = 1 + (calls - 1) * step / 2};
            assert_int_equal(attempt(to, picture, &options, &hash), INK_ERROR_CANCELLED);
            assert_int_equal(watch.calls, watch.cancel_at);
            assert_mentions(error.message, "cancelled");
        }
    }
    ink_surface_destroy(picture);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    static const uint8_t few[] = {0, 2, 7}; /* which makes each of the many attempts quick */
    ink_surface *scene = scene_paint(12, 12, 1);
    ink_surface *blank = filled(12, 12, INKI_BLACK);
    for (target to = TO_INDEXED; to < TARGET_COUNT; to++) {
        memory_watch watch = {0};
        ink_allocator allocator = watched_allocator(&watch);
        ink_error error;
        const ink_convert_options *options =
            INK_CONVERT(.colors = to == TO_ZX || to == TO_NES ? 0 : 4, .width = 16, .allowed = few,
                        .allowed_count = to == TO_ZX ? sizeof few : 0,
                        .dither = INK_DITHER_DIFFUSION, .allocator = &allocator, .error = &error);
        ink_status status = INK_ERROR_MEMORY;
        while (status != INK_OK) {
            uint64_t hash;
            watch = (memory_watch){.fail_at = watch.fail_at + 1};
            status = attempt(to, to == TO_CHR ? blank : scene, options, &hash);
            assert_int_equal(status, watch.calls < watch.fail_at ? INK_OK : INK_ERROR_MEMORY);
            assert_int_equal(watch.live, 0);
        }
        assert_mentions(error.message, "out of memory");
    }
    ink_surface_destroy(blank);
    ink_surface_destroy(scene);
}

static void wrong_calls_are_explained(void **state)
{
    (void)state;
    ink_surface *picture = filled(1, 1, INKI_WHITE);
    ink_palette *palette = primaries();
    const struct {
        const ink_convert_options *options;
        const char *words;
    } cases[] = {{INK_CONVERT(.colors = 257), "colors is 257"},
                 {INK_CONVERT(.dither = (ink_dither)9), "dither is 9"},
                 {INK_CONVERT(.fit = (ink_fit)4), "fit is 4"},
                 {INK_CONVERT(.gamma = 11), "gamma is 11"},
                 {INK_CONVERT(.look = (ink_look)4), "look is 4"},
                 {INK_CONVERT(.allowed_count = 1), "allowed is NULL"},
                 {INK_CONVERT(.width = -1), "width is -1"},
                 {INK_CONVERT(.max_tiles = 70000), "max_tiles is 70000"},
                 {INK_CONVERT(.background = 0xFFFFFF), "INK_RGB"},
                 {INK_CONVERT(.palette = palette, .colors = 4), "leave out colors"},
                 {&(ink_convert_options){0}, "size is 0"}};
    for (target to = TO_INDEXED; to < TARGET_COUNT; to++) {
        uint64_t hash;
        ink_error error;
        for (size_t n = 0; n < INKI_COUNT(cases); n++) {
            ink_convert_options options = *cases[n].options;
            options.error = &error;
            assert_int_equal(attempt(to, picture, &options, &hash), INK_ERROR_ARGUMENT);
            assert_mentions(error.message, cases[n].words);
        }
        assert_int_equal(attempt(to, NULL, INK_CONVERT(.error = &error), &hash),
                         INK_ERROR_ARGUMENT);
        assert_mentions(error.message, "picture to convert is NULL");
    }
    ink_zx_screen *screen;
    assert_int_equal(ink_convert_zx(&screen, picture, INK_CONVERT(.colors = 4)),
                     INK_ERROR_ARGUMENT);
    assert_int_equal(ink_convert(NULL, picture, NULL), INK_ERROR_ARGUMENT);
    ink_palette_destroy(palette);
    ink_surface_destroy(picture);
}

int test_jobs(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_instruction_sets_change_nothing),
        cmocka_unit_test(progress_rises_to_one_and_can_cancel),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(wrong_calls_are_explained),
    };
    return cmocka_run_group_tests_name("jobs", tests, NULL, NULL);
}
