/* Every kernel of every instruction set that this processor has, against the plain path, on random
 * scenes whose pixels lie against guard pages. Give a number to try that many more scenes. */
#include "scenes.h"
#include "tiers.h"

#include "backends/cpu/cpu.h"
#include "kernels/fetch.h"

enum { DRAWS = 20 };

static uint64_t scene_count = 700;

/* Each kernel is called through a counter, to prove that the scenes reach it. */
#define EACH_KERNEL(X)                                                                             \
    X(copy, void, , (const inki_blit *a), (a))                                                     \
    X(edit, void, , (const inki_blit *a), (a))                                                     \
    X(table_blend, void, , (const inki_blit *a), (a))                                              \
    X(expand, void, , (const inki_blit *a), (a))                                                   \
    X(lookup, void, , (const inki_blit *a), (a))                                                   \
    X(transpose, void, , (const inki_blit *a), (a))                                                \
    X(large_tiles, void, , (const inki_tile_run *a, inki_blit_kernel *b), (a, b))                  \
    X(byte_sprites, const ink_sprite *, return,                                                    \
      (const inki_sprite_run *a, const ink_sprite *b, const ink_sprite *c), (a, b, c))             \
    X(word_sprites, const ink_sprite *, return,                                                    \
      (const inki_sprite_run *a, const ink_sprite *b, const ink_sprite *c), (a, b, c))             \
    X(lone_sprite, void, ,                                                                         \
      (uint8_t * a, ptrdiff_t b, const uint8_t *c, ptrdiff_t d, inki_copying e,                    \
       inki_blit_kernel *f),                                                                       \
      (a, b, c, d, e, f))                                                                          \
    X(blend, void, , (const inki_blit *a), (a))                                                    \
    X(ramp, void, , (const inki_blit *a), (a))                                                     \
    X(tiles, void, , (const inki_tile_run *a), (a))                                                \
    X(warp, bool, return, (const inki_warp_run *a), (a))                                           \
    X(fetch, bool, return, (const inki_fetch_run *a), (a))                                         \
    X(select_bytes, void, , (const inki_blit *a), (a))                                             \
    X(select_words, void, , (const inki_blit *a), (a))                                             \
    X(alphas, void, , (uint8_t * a, const uint32_t *b, int32_t c), (a, b, c))                      \
    X(paint_bits, void, , (const inki_bit_run *a), (a))                                            \
    X(highest, uint8_t, return, (const uint8_t *a, ptrdiff_t b, int32_t c, int32_t d),             \
      (a, b, c, d))                                                                                \
    X(shade, void, , (uint8_t * a, const uint8_t *b, int32_t c, const inki_shading *d),            \
      (a, b, c, d))                                                                                \
    X(match, bool, return,                                                                         \
      (uint8_t * a, const uint8_t *b, int32_t c, ink_format d, inki_matching *e), (a, b, c, d, e)) \
    X(pack_mask, bool, return, (uint8_t * a, const uint8_t *b, int32_t c), (a, b, c))              \
    X(widen, void, , (uint8_t * a, const uint8_t *b, int32_t c, int32_t d), (a, b, c, d))          \
    X(mix, void, ,                                                                                 \
      (uint8_t * a, const uint8_t *b, const uint8_t *c, int32_t d, inki_mix_weights e),            \
      (a, b, c, d, e))                                                                             \
    X(fill, void, , (uint8_t * a, uint32_t b, int32_t c), (a, b, c))                               \
    X(nearest, uint32_t, return, (const uint32_t *a, size_t b, uint32_t c), (a, b, c))             \
    X(nearest_each, void, , (uint32_t * a, const uint32_t *b, size_t c, const uint32_t *d),        \
      (a, b, c, d))                                                                                \
    X(prune, size_t, return, (uint32_t * a, const uint32_t *b, size_t c, const inki_cube *d),      \
      (a, b, c, d))                                                                                \
    X(evaluate, void, , (uint8_t * a, int32_t b, const uint32_t *c, size_t d, const inki_cube *e), \
      (a, b, c, d, e))

#define NUMBER(name, ...) KERNEL_##name,
enum { EACH_KERNEL(NUMBER) KERNEL_COUNT };
_Static_assert(sizeof(inki_kernels) == KERNEL_COUNT * sizeof(inki_blit_kernel *),
               "a new kernel must be listed here");

static inki_kernels counted;
static size_t calls[KERNEL_COUNT];

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are pieces of a declaration */
#define COUNTER(name, type, giving, parameters, arguments)                                         \
    static type count_##name parameters                                                            \
    {                                                                                              \
        calls[KERNEL_##name]++;                                                                    \
        giving counted.name arguments;                                                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
EACH_KERNEL(COUNTER)

static void count_calls(ink_canvas *canvas)
{
#define INSTALL(name, ...) .name = count_##name,
    counted = canvas->cpu->kernels;
    canvas->cpu->kernels = (inki_kernels){EACH_KERNEL(INSTALL)};
}

static bool stages_match(const stage *a, const stage *b)
{
    const ink_surface *mask = ink_cells_mask(a->cells);
    return memcmp(a->target.bytes, b->target.bytes, a->target.length) == 0 &&
           memcmp(a->window.bytes, b->window.bytes, a->window.length) == 0 &&
           (!mask || memcmp(mask->pixels, b->cells->mask->pixels,
                            (size_t)mask->width * (size_t)mask->height) == 0);
}

static void compare_scene(uint64_t seed, ink_cpu cpu)
{
    scene *world = scene_create(seed);
    stage stages[2] = {stage_create(world), stage_create(world)};
    ink_canvas *canvases[2] = {stage_canvas(&stages[0], INK_CPU_PORTABLE, NULL),
                               stage_canvas(&stages[1], cpu, NULL)};
    inki_cpu_use_plain_path(canvases[0]);
    count_calls(canvases[1]);
    ink_rect clip = {(int32_t)(seed % 11), (int32_t)(seed % 3), (int32_t)(seed % 190), 30};
    for (int number = 0; number <= DRAWS; number++) {
        for (int n = 0; n < 2; n++) {
            ink_canvas_set_clip(canvases[n], number % 4 == 3 ? &clip : NULL);
            if (number == DRAWS) {
                scene_present(world, canvases[n], &stages[n]);
            } else if (number % 5 >= 3) {
                scene_draw_effects(world, canvases[n], number, true);
            } else {
                (number % 5 == 2 ? scene_draw_crowd : scene_draw)(world, canvases[n], number);
            }
            assert_ok(ink_canvas_take_error(canvases[n], NULL));
        }
        if (!stages_match(&stages[0], &stages[1])) {
            fail_msg("scene %lu differs after step %d", (unsigned long)seed, number);
        }
    }
    for (int n = 0; n < 2; n++) {
        ink_canvas_destroy(canvases[n]);
        stage_destroy(&stages[n]);
    }
    scene_destroy(world);
}

static void compare_kernels(ink_cpu cpu)
{
    memset(calls, 0, sizeof calls);
    for (uint64_t seed = 0; seed < scene_count; seed++) {
        compare_scene(seed, cpu);
    }
#define REACHED(name, ...) assert_in_range(calls[KERNEL_##name], 10, SIZE_MAX);
    EACH_KERNEL(REACHED)
}

static void each_tier_equals_plain(void **state)
{
    (void)state;
    for (ink_cpu cpu = INK_CPU_PORTABLE; cpu; cpu = next_tier(cpu)) {
        print_message("%s\n", ink_cpu_name(cpu));
        compare_kernels(cpu);
    }
}

/* Steps are often 0, or whole eighths of a texel, which put places right on the edges of texels. */
static int64_t random_step(uint64_t *random, int32_t most)
{
    int64_t eighths =
        random_between(random, -8 * most, 8 * most) * (INT64_C(1) << (INKI_PLACE_BITS - 3));
    return random_chance(random, 40) ? eighths : eighths + random_between(random, 0, 1 << 21);
}

static inki_grid_axis random_axis(uint64_t *random, int32_t side, bool upright, bool is_u)
{
    int32_t most = random_chance(random, 10) ? 300 : random_between(random, 1, 3);
    inki_grid_axis axis = {.side = side, .wraps = random_chance(random, 20)};
    axis.place = random_step(random, random_chance(random, 10) ? 100000 : side);
    axis.across = upright && !is_u ? 0 : random_step(random, most);
    axis.down = upright && is_u ? 0 : random_step(random, most);
    return axis;
}

enum { MOST_PIXELS = 300 * 40 };

/* The index at a pixel of a grid over a frame with no gaps between rows, or -1. */
static int index_on_grid(const inki_warp_run *run, int32_t x, int32_t y)
{
    int64_t u = inki_wrap_place(&run->u, inki_place_at(&run->u, x, y)) >> INKI_PLACE_BITS;
    int64_t v = inki_wrap_place(&run->v, inki_place_at(&run->v, x, y)) >> INKI_PLACE_BITS;
    return u >= 0 && u < run->u.side && v >= 0 && v < run->v.side ? run->src[v * run->u.side + u]
                                                                  : -1;
}

static void check_warp(inki_warp_run run, ink_cpu cpu)
{
    static uint8_t planes[4][MOST_PIXELS + INKI_FETCH_OVERRUN];
    inki_kernels kernels;
    inki_kernels_select(&kernels, cpu);
    run.dst = memset(planes[3], 77, (size_t)run.width * (size_t)run.height);
    bool warped = kernels.warp(&run);
    assert_true(warped || !inki_is_upright(&run));
    bool whole = kernels.fetch(&(inki_fetch_run){
        planes[0], planes[1], planes[2], run.width, run.height, run.u, run.v, .src = run.src,
        .src_stride = run.u.side, .bytes = 1, .held = {0, 0, run.u.side, run.v.side}});
    bool all = true;
    for (int32_t n = 0; n < run.width * run.height; n++) {
        int index = index_on_grid(&run, n % run.width, n / run.width);
        bool shows = warped && index >= 0 && index != run.key;
        all &= index >= 0;
        if (run.dst[n] != (shows ? (uint8_t)(index + run.bank) : 77) ||
            planes[2][n] != (index < 0 ? 0 : 255) || (index >= 0 && planes[0][n] != index)) {
            fail_msg("pixel %d of a warp is wrong on %s", (int)n, ink_cpu_name(cpu));
        }
    }
    assert_int_equal(whole, all);
}

/* Scenes seldom reach the limits at which a kernel changes its method. A frame's memory is only as
 * large as it must be, so that a sanitizer sees any stray read. */
static void each_tier_follows_any_grid(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 6 * scene_count; seed++) {
        uint64_t *random = &(uint64_t){seed};
        bool upright = random_chance(random, 30);
        inki_warp_run run = {.u =
                                 random_axis(random, random_between(random, 1, 40), upright, true)};
        run.v = random_axis(random, random_between(random, 1, 70), upright, false);
        run.dst_stride = run.width =
            random_between(random, 1, random_chance(random, 10) ? 300 : 40);
        run.height = random_between(random, 1, 40);
        run.key = (int16_t)random_between(random, INKI_NO_KEY, 1);
        run.bank = (uint8_t)random_next(random);
        run.src_stride = run.u.side;
        size_t length = (size_t)run.u.side * (size_t)run.v.side;
        uint8_t *texels = malloc(length);
        for (size_t n = 0; n < length; n++) {
            texels[n] = (uint8_t)random_between(random, -3, 12);
        }
        run.src = texels;
        for (ink_cpu cpu = INK_CPU_PORTABLE; cpu; cpu = next_tier(cpu)) {
            check_warp(run, cpu);
        }
        free(texels);
    }
}

/* Tiles of any size are found with no division. */
static void dividing_by_a_tile_is_exact(void **state)
{
    (void)state;
    for (uint32_t side = 1; side <= INK_MAX_SIDE; side++) {
        inki_divisor by = inki_divisor_of((int32_t)side);
        uint32_t last = ((1U << 30) - 1) / side;
        assert_int_equal(inki_divide(last * side, by, false), last);
        assert_int_equal(inki_divide(last * side - 1, by, false), last - 1);
    }
}

static void a_cap_leaves_only_its_own_ancestors(void **state)
{
    (void)state;
    bool has_avx2 = inki_cpu_allows(INK_CPU_BEST, INK_CPU_AVX2);
    assert_int_equal(ink_cpu_select(INK_CPU_AVX2) == INK_CPU_AVX2, has_avx2);
    assert_int_equal(inki_cpu_allows(INK_CPU_AVX512, INK_CPU_AVX2), has_avx2);
    assert_false(inki_cpu_allows(INK_CPU_AVX2, INK_CPU_AVX512));
    assert_false(inki_cpu_allows(INK_CPU_NEON, INK_CPU_AVX2));
    assert_false(inki_cpu_allows(INK_CPU_AVX512, INK_CPU_NEON));
    assert_int_equal(ink_cpu_select(INK_CPU_PORTABLE), INK_CPU_PORTABLE);
}

int main(int argc, char **argv)
{
    scene_count += argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_tier_equals_plain),
                                       cmocka_unit_test(each_tier_follows_any_grid),
                                       cmocka_unit_test(dividing_by_a_tile_is_exact),
                                       cmocka_unit_test(a_cap_leaves_only_its_own_ancestors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
