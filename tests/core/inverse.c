/* Inverse tables, built by pruning, against trying every entry. */
#include "scenes.h"
#include "tiers.h"

enum { SAMPLES = 3000 };

static int32_t by_brute_force(const ink_palette *palette, ink_rgba color, int32_t bits)
{
    int32_t shift = 8 - bits;
    int32_t best = -1;
    int32_t least = INT32_MAX;
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        ink_rgba entry = ink_palette_colors(palette)[index];
        int32_t r = (color.r >> shift << shift) + (128 >> bits) - entry.r;
        int32_t g = (color.g >> shift << shift) + (128 >> bits) - entry.g;
        int32_t b = (color.b >> shift << shift) + (128 >> bits) - entry.b;
        bool outside = ((color.r ^ entry.r) | (color.g ^ entry.g) | (color.b ^ entry.b)) >> shift;
        int32_t distance = r * r + g * g + b * b + (outside ? 1 << 20 : 0);
        if (entry.a == 255 && !ink_palette_is_reserved(palette, index) && distance < least) {
            least = distance;
            best = (int32_t)index;
        }
    }
    return best;
}

/* Draws random colours, and the palette's own, and expects each to land where `judge` puts it. */
static void check_matching(ink_canvas *canvas, const ink_palette *judge, int32_t bits,
                           uint64_t *random)
{
    static ink_rgba colors[SAMPLES];
    random_fill(random, colors, sizeof colors);
    memcpy(colors, ink_palette_colors(judge), 256 * sizeof *colors);
    ink_surface *source;
    assert_ok(
        ink_surface_create(&source, INK_SURFACE(.width = SAMPLES, .height = 1,
                                                .format = INK_FORMAT_RGBX32, .pixels = colors)));
    ink_draw(canvas, source, NULL, 0, 0, NULL);
    assert_ok(ink_canvas_take_error(canvas, NULL));
    for (size_t x = 0; x < SAMPLES; x++) {
        assert_int_equal(ink_surface_row(ink_canvas_target(canvas), 0)[x],
                         by_brute_force(judge, colors[x], bits));
    }
    ink_surface_destroy(source);
}

static void every_tier_and_depth_matches_brute_force(void **state)
{
    (void)state;
    static const size_t counts[] = {2, 17, 256, 256};
    static const int32_t depths[] = {4, 5, 6, 8};
    uint64_t random = 1;
    for (size_t n = 0; n < 16; n++) {
        ink_palette *palette = random_palette(&random, counts[n / 4]);
        for (size_t index = 0; n >= 12 && index < 256; index++) { /* a huddle, full of ties */
            ink_rgba color = {(uint8_t)(100 + index % 7), (uint8_t)(index % 5 * 2), 255, 255};
            assert_ok(ink_palette_set(palette, index, &color, 1));
        }
        for (ink_cpu cpu = INK_CPU_PORTABLE; cpu; cpu = next_tier(cpu)) {
            ink_canvas *canvas;
            assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = SAMPLES, .height = 1,
                                                            .table_bits = depths[n % 4],
                                                            .palette = palette, .cpu = cpu)));
            if (ink_cpu_select(cpu) == cpu) {
                check_matching(canvas, palette, depths[n % 4], &random);
            }
            ink_canvas_destroy(canvas);
        }
        ink_palette_destroy(palette);
    }
}

static void a_stored_table_is_laid_out_red_first(void **state)
{
    (void)state;
    uint64_t random = 2;
    ink_palette *palette = random_palette(&random, 64);
    uint8_t table[INK_INVERSE_TABLE_BYTES(4)];
    assert_ok(ink_palette_inverse_table(palette, 4, table));
    for (size_t at = 0; at < sizeof table; at++) {
        ink_rgba color = {(uint8_t)(at >> 8 << 4), (uint8_t)(at & 0xF0), (uint8_t)(at << 4), 255};
        assert_int_equal(table[at], by_brute_force(palette, color, 4));
    }
    assert_int_equal(ink_palette_inverse_table(palette, 7, table), INK_ERROR_ARGUMENT);
    assert_ok(ink_palette_reserve(palette, 0, 64, true));
    assert_int_equal(ink_palette_inverse_table(palette, 4, table), INK_ERROR_PALETTE);
    ink_palette_destroy(palette);
}

/* The table given is for another palette, so that it shows when it is the one in use. */
static void a_given_table_serves_until_a_matchable_entry_changes(void **state)
{
    (void)state;
    uint64_t random = 3;
    ink_palette *palette = random_palette(&random, 32);
    ink_palette *other = random_palette(&random, 32);
    assert_ok(ink_palette_reserve(palette, 0, 1, true));
    for (int32_t bits = 5; bits <= 8; bits += 3) {
        uint8_t *table = malloc(INK_INVERSE_TABLE_BYTES(bits));
        assert_ok(ink_palette_inverse_table(other, bits, table));
        ink_canvas *canvas;
        assert_ok(
            ink_canvas_create(&canvas, INK_CANVAS(.width = SAMPLES, .height = 1, .table_bits = bits,
                                                  .palette = palette, .table = table,
                                                  .table_length = INK_INVERSE_TABLE_BYTES(bits))));
        check_matching(canvas, other, bits, &random);
        assert_ok(ink_palette_set(palette, 0, &(ink_rgba){1, 2, (uint8_t)bits, 255}, 1));
        check_matching(canvas, other, bits, &random);
        assert_ok(ink_palette_set(palette, 31, &(ink_rgba){1, 2, (uint8_t)bits, 255}, 1));
        check_matching(canvas, palette, bits, &random);
        ink_canvas_destroy(canvas);
        free(table);
    }
    ink_palette_destroy(other);
    ink_palette_destroy(palette);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tier_and_depth_matches_brute_force),
        cmocka_unit_test(a_stored_table_is_laid_out_red_first),
        cmocka_unit_test(a_given_table_serves_until_a_matchable_entry_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
