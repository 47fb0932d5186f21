/* What drawing allocates, and what happens when it cannot. */
#include "scenes.h"

static void draw_frame(const scene *world, ink_canvas *canvas, const stage *place)
{
    for (int number = 0; number < 12; number++) {
        scene_draw(world, canvas, number);
        scene_draw_effects(world, canvas, number, true);
    }
    scene_present(world, canvas, place);
}

static void a_warm_frame_allocates_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 150; seed++) {
        memory_watch watch = {0};
        ink_allocator allocator = watched_allocator(&watch);
        scene *world = scene_create(seed);
        stage place = stage_create(world);
        ink_canvas *canvas = stage_canvas(&place, INK_CPU_BEST, &allocator);
        draw_frame(world, canvas, &place);
        size_t cold = watch.calls;
        for (uint8_t frame = 0; frame < 3; frame++) {
            assert_ok(ink_palette_set(world->palettes[0], 3, &(ink_rgba){frame, 2, 3, 255}, 1));
            draw_frame(world, canvas, &place);
        }
        assert_int_equal(watch.calls, cold);
        ink_canvas_destroy(canvas);
        assert_int_equal(watch.live, 0);
        stage_destroy(&place);
        scene_destroy(world);
    }
}

/* Each paint is drawn often enough to earn tables, and there are far more than the caches hold. */
static void endless_new_paints_stay_right_in_bounded_memory(void **state)
{
    (void)state;
    uint64_t random = 1;
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_palette *palette = random_palette(&random, 256);
    uint8_t texels[64 * 32];
    random_fill(&random, texels, sizeof texels);
    for (size_t at = 0; at < sizeof texels; at++) {
        texels[at] &= 7;
    }
    ink_surface *source;
    ink_canvas *veteran;
    assert_ok(
        ink_surface_create(&source, INK_SURFACE(.width = 64, .height = 32, .pixels = texels)));
    assert_ok(ink_canvas_create(&veteran, INK_CANVAS(.width = 64, .height = 32, .table_bits = 4,
                                                     .palette = palette, .allocator = &allocator)));
    size_t warm = 0;
    for (uint32_t n = 0; n < 3000; n++) {
        uint32_t recurring = n % 3 ? n : n % 30;
        ink_swap swap = {INK_INDEX(recurring % 8), INK_RGB(recurring * 7919)};
        const ink_paint *paint = INK_PAINT(.swap_count = 1, .swaps = &swap,
                                           .opacity = INK_OPACITY(recurring % 2 ? 255 : 99));
        ink_canvas *fresh = NULL;
        if (n % 50 == 0) {
            assert_ok(ink_canvas_create(&fresh, INK_CANVAS(.width = 64, .height = 32,
                                                           .table_bits = 4, .palette = palette)));
            memcpy(ink_surface_row(ink_canvas_target(fresh), 0),
                   ink_surface_row(ink_canvas_target(veteran), 0), sizeof texels);
            ink_draw(fresh, source, NULL, 0, 0, paint);
        }
        ink_draw(veteran, source, NULL, 0, 0, paint);
        if (fresh) {
            assert_memory_equal(ink_surface_row(ink_canvas_target(fresh), 0),
                                ink_surface_row(ink_canvas_target(veteran), 0), sizeof texels);
        }
        ink_canvas_destroy(fresh);
        warm = n == 0 ? watch.bytes : warm;
    }
    assert_int_equal(watch.bytes, warm);
    assert_in_range(warm, 1, 2 << 20);
    ink_canvas_destroy(veteran);
    ink_surface_destroy(source);
    ink_palette_destroy(palette);
}

/* Makes one of everything and draws with it. */
static ink_status use_everything(const ink_allocator *allocator)
{
    static const uint8_t bytes[32] = {0x55, 0x0F};
    ink_palette *palette = NULL;
    ink_surface *sheet = NULL;
    ink_cells *cells = NULL;
    ink_tileset *tileset = NULL;
    ink_tilemap *map = NULL;
    ink_font *font = NULL;
    ink_canvas *canvas = NULL;
    ink_status status = ink_palette_create(&palette, INK_PALETTE(.allocator = allocator));
#define THEN(call) status = status == INK_OK ? (call) : status
    THEN(ink_surface_create(
        &sheet, INK_SURFACE(.width = 8, .height = 8, .palette = palette, .allocator = allocator)));
    THEN(ink_cells_create(&cells, INK_CELLS(.width = 9, .height = 9, .allocator = allocator)));
    THEN(ink_tileset_create(&tileset,
                            INK_TILESET(.chr = bytes, .chr_length = 32, .allocator = allocator)));
    THEN(ink_tilemap_create(
        &map, INK_TILEMAP(.tileset = tileset, .columns = 2, .rows = 2, .allocator = allocator)));
    THEN(ink_font_create(&font, INK_FONT(.sheet = sheet, .allocator = allocator)));
    THEN(ink_canvas_create(&canvas, INK_CANVAS(.width = 9, .height = 9, .palette = palette,
                                               .cells = cells, .allocator = allocator)));
    if (status == INK_OK) {
        ink_draw(canvas, sheet, NULL, 0, 0, NULL);
        ink_draw_text(canvas, NULL, "a", 0, 0, INK_INDEX(1), NULL);
        ink_fill_rect(canvas, 0, 0, 9, 9, INK_RGB(9), INK_PAINT(.opacity = INK_OPACITY(9)));
        ink_draw(canvas, ink_canvas_target(canvas), NULL, 1, 1, NULL);
    }
    THEN(ink_canvas_take_error(canvas, NULL));
    ink_canvas_destroy(canvas);
    ink_font_destroy(font);
    ink_tilemap_destroy(map);
    ink_tileset_destroy(tileset);
    ink_cells_destroy(cells);
    ink_surface_destroy(sheet);
    ink_palette_destroy(palette);
    return status;
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    memory_watch count = {0};
    ink_allocator allocator = watched_allocator(&count);
    assert_ok(use_everything(&allocator));
    for (size_t call = 1; call <= count.calls; call++) {
        memory_watch watch = {.fail_at = call};
        allocator = watched_allocator(&watch);
        assert_int_equal(use_everything(&allocator), INK_ERROR_MEMORY);
        assert_int_equal(watch.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_frame_allocates_nothing),
        cmocka_unit_test(endless_new_paints_stay_right_in_bounded_memory),
        cmocka_unit_test(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
