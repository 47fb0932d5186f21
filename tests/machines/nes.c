/* The NES picture processor, its colours, and the calls for editors. */
#include "machines.h"
#include "tiers.h"

typedef struct memory {
    uint8_t chr[8192], nametables[4096], palette[32], oam[256];
} memory;

static ink_nes_state state_of(const memory *bytes)
{
    return *INK_NES_STATE(.chr = bytes->chr, .chr_length = 8192, .nametables = bytes->nametables,
                          .nametables_length = 2048, .palette = bytes->palette,
                          .palette_length = 32, .oam = bytes->oam, .oam_length = 256);
}

static ink_nes_state random_state(memory *bytes, uint64_t *seed)
{
    random_fill(seed, bytes, sizeof *bytes);
    for (size_t sprite = 0; sprite < 24; sprite++) {
        bytes->oam[sprite * 4] = (uint8_t)random_between(seed, 100, 115);
    }
    ink_nes_state state = state_of(bytes);
    state.chr_length = random_chance(seed, 80) ? 8192 : 5008;
    state.nametables_length = (size_t)1024 << random_between(seed, 0, 2);
    state.palette_length = random_chance(seed, 80) ? 32 : 16;
    state.ctrl = (int32_t)(random_next(seed) & 255);
    state.mask = INK_NES_MASK(random_next(seed) | (random_chance(seed, 70) ? 0x18 : 0));
    state.scroll_x = random_between(seed, -600, 600);
    state.scroll_y = random_between(seed, random_chance(seed, 20) ? 240 : 0, 255);
    state.mirroring = (ink_nes_mirroring)random_between(seed, 0, 1);
    state.unlimited_sprites = random_chance(seed, 30);
    return state;
}

/* The next four follow the hardware's registers, one pixel at a time. */
static int texel(const ink_nes_state *state, int tile, int x, int y)
{
    size_t at = (size_t)tile * 16 + (size_t)y;
    return at < state->chr_length
               ? (state->chr[at] >> (7 - x) & 1) + (state->chr[at + 8] >> (7 - x) & 1) * 2
               : 0;
}

static int background_address(const ink_nes_state *state, int x, int y)
{
    int across = (state->scroll_x + 1024 + (state->ctrl & 1 ? 256 : 0) + x) % 512;
    int down = state->scroll_y + y;
    int below = (state->ctrl & 2) != 0;
    if (down >= (state->scroll_y < 240 ? 240 : 256)) {
        below ^= state->scroll_y < 240;
        down -= state->scroll_y < 240 ? 240 : 256;
    }
    int mirrored = state->mirroring == INK_NES_MIRROR_VERTICAL ? across / 256 : below;
    int number = state->nametables_length == 4096 ? below * 2 + across / 256 : mirrored;
    const uint8_t *table = state->nametables + (size_t)number * 1024 % state->nametables_length;
    across %= 256;
    int tile = table[down / 8 * 32 + across / 8] + (state->ctrl & 16 ? 256 : 0);
    int attribute =
        table[960 + down / 32 * 8 + across / 32] >> (down / 16 % 2 * 4 + across / 16 % 2 * 2);
    int value = texel(state, tile, across % 8, down % 8);
    return value ? attribute % 4 * 4 + value : 0;
}

static int sprite_address(const ink_nes_state *state, int x, int y, bool covered)
{
    int height = state->ctrl & 32 ? 16 : 8;
    int found = 0;
    for (const uint8_t *entry = state->oam; entry < state->oam + state->oam_length; entry += 4) {
        int row = y - entry[0] - 1;
        int column = x - entry[3];
        if (row < 0 || row >= height || (++found > 8 && !state->unlimited_sprites) || column < 0 ||
            column > 7) {
            continue;
        }
        row = entry[2] & 128 ? height - 1 - row : row;
        int tile = height == 8 ? entry[1] + (state->ctrl & 8 ? 256 : 0)
                               : entry[1] % 2 * 256 + entry[1] / 2 * 2 + row / 8;
        int value = texel(state, tile, entry[2] & 64 ? 7 - column : column, row % 8);
        if (value) {
            return covered && entry[2] & 32 ? 0 : 16 + entry[2] % 4 * 4 + value;
        }
    }
    return 0;
}

static int color_at(const ink_nes_state *state, int x, int y)
{
    uint32_t mask = state->mask;
    int back = mask & 8 && (x > 7 || mask & 2) ? background_address(state, x, y) : 0;
    int front = mask & 16 && (x > 7 || mask & 4) ? sprite_address(state, x, y, back != 0) : 0;
    size_t address = (size_t)(front ? front : back ? back : 16);
    return state->palette[address % state->palette_length] & (mask & 1 ? 0x30 : 0x3F);
}

static ink_surface *indexed_picture(const ink_nes_state *state)
{
    ink_surface *picture = new_surface(256, 240, INK_FORMAT_INDEX8);
    assert_ok(ink_nes_render(picture, state, NULL));
    return picture;
}

static void random_states_follow_the_hardware(void **unused)
{
    (void)unused;
    for (uint64_t n = 0; n < 24; n++) {
        memory bytes;
        uint64_t seed = n;
        ink_nes_state state = random_state(&bytes, &seed);
        ink_surface *picture = indexed_picture(&state);
        for (int at = 0; at < 256 * 240; at++) {
            if (ink_surface_row(picture, at / 256)[at % 256] !=
                color_at(&state, at % 256, at / 256)) {
                fail_msg("state %d differs at %d,%d", (int)n, at % 256, at / 256);
            }
        }
        ink_surface_destroy(picture);
    }
}

static void every_format_and_instruction_set_agrees(void **unused)
{
    (void)unused;
    uint64_t seed = 100;
    uint8_t master[INK_NES_MASTER_BYTES];
    random_fill(&seed, master, sizeof master);
    ink_cpu cpu = INK_CPU_PORTABLE;
    for (size_t n = 0; n < 12; n++) {
        memory bytes;
        ink_nes_state state = random_state(&bytes, &seed);
        size_t length = (size_t[]){0, 192, 1536}[n % 3];
        ink_surface *wanted = indexed_picture(&state);
        ink_palette *palette;
        assert_ok(ink_nes_palette_create(&palette, INK_NES_PALETTE(.master = length ? master : NULL,
                                                                   .master_length = length,
                                                                   .mask = state.mask)));
        ink_surface_set_palette(wanted, palette);
        ink_surface *got =
            new_surface(256, 240, (ink_format)(INK_FORMAT_RGBA32 + random_between(&seed, 0, 3)));
        assert_ok(ink_nes_render(
            got, &state,
            INK_NES_VIEW(.master = length ? master : NULL, .master_length = length, .cpu = cpu)));
        cpu = next_tier(cpu) ? next_tier(cpu) : INK_CPU_PORTABLE;
        assert_same_picture(got, wanted);
        ink_surface_destroy(got);
        ink_surface_destroy(wanted);
        ink_palette_destroy(palette);
    }
}

static void a_range_of_lines_splits_the_scroll(void **unused)
{
    (void)unused;
    memory bytes;
    uint64_t seed = 200;
    ink_nes_state bar = random_state(&bytes, &seed);
    ink_nes_state level = bar;
    level.scroll_x += 77;
    ink_surface *split = new_surface(100, 300, INK_FORMAT_INDEX8);
    memset(ink_surface_row(split, 0), 99, (size_t)100 * 300);
    assert_ok(
        ink_nes_render(split, &level, INK_NES_VIEW(.first_line = 35, .line_count = INT32_MAX)));
    assert_ok(ink_nes_render(split, &bar, INK_NES_VIEW(.first_line = 2, .line_count = 33)));
    assert_ok(ink_nes_render(split, &bar, INK_NES_VIEW(.first_line = INT32_MAX, .line_count = 5)));
    for (int y = 0; y < 300; y++) {
        for (int x = 0; x < 100; x++) {
            assert_int_equal(ink_surface_row(split, y)[x],
                             y < 2 || y >= 240 ? 99 : color_at(y < 35 ? &bar : &level, x, y));
        }
    }
    ink_surface_destroy(split);
}

static void a_hidden_sprite_hides_those_after_it(void **unused)
{
    (void)unused;
    static memory bytes = {.palette = {[1] = 0x11, [17] = 0x16, [21] = 0x2A},
                           .oam = {9, 0, INK_NES_SPRITE_BEHIND, 20, 9, 0, 1, 24}};
    memset(bytes.chr, 0xFF, 8);
    ink_nes_state state = state_of(&bytes);
    state.oam_length = 8;
    ink_surface *picture = indexed_picture(&state);
    assert_int_equal(ink_surface_row(picture, 10)[27], 0x11);
    assert_int_equal(ink_surface_row(picture, 10)[28], 0x2A);
    assert_int_equal(ink_surface_row(picture, 9)[28], 0x11);
    ink_nes_hit hit;
    assert_true(ink_nes_pick(&hit, &state, 27, 10, INK_NES_LAYER_VISIBLE));
    assert_int_equal(hit.sprite, -1);
    assert_true(ink_nes_pick(&hit, &state, 27, 10, INK_NES_LAYER_SPRITES));
    assert_int_equal(hit.sprite, 0);
    assert_false(ink_nes_pick(&hit, &state, 32, 10, INK_NES_LAYER_SPRITES));
    assert_false(ink_nes_pick(&hit, &state, 256, 0, INK_NES_LAYER_VISIBLE));
    ink_surface_destroy(picture);
}

static void what_is_picked_is_what_is_seen_and_can_be_edited(void **unused)
{
    (void)unused;
    uint64_t seed = 300;
    for (int n = 0; n < 2000; n++) {
        static memory bytes;
        static ink_nes_state state;
        if (n % 100 == 0) {
            state = random_state(&bytes, &seed);
            state.mask |= INK_NES_MASK_BACKGROUND | INK_NES_MASK_BACKGROUND_LEFT;
            state.chr_length = 8192;
        }
        int32_t x = random_between(&seed, 0, 255);
        int32_t y = n % 2 ? random_between(&seed, 0, 239) : random_between(&seed, 100, 125);
        ink_nes_hit hit;
        assert_true(ink_nes_pick(&hit, &state, x, y, INK_NES_LAYER_VISIBLE));
        assert_int_equal(hit.color, color_at(&state, x, y));
        assert_int_equal(hit.value, texel(&state, hit.tile, hit.texel_x, hit.texel_y));

        assert_true(ink_nes_pick(&hit, &state, x, y, INK_NES_LAYER_BACKGROUND));
        uint8_t *table = bytes.nametables + hit.nametable * INK_NES_NAMETABLE_BYTES;
        if (hit.row < 30) {
            int32_t tile = hit.tile ^ 5;
            assert_ok(ink_nes_set_tile(table, hit.column, hit.row, tile));
            assert_int_equal(ink_nes_tile(table, hit.column, hit.row), tile & 255);
            assert_ok(ink_nes_set_attribute(table, hit.column, hit.row, n % 4));
            assert_ok(
                ink_nes_set_texel(bytes.chr, 8192, tile, hit.texel_x, hit.texel_y, n % 3 + 1));
            assert_int_equal(background_address(&state, x, y), n % 4 * 4 + n % 3 + 1);
            assert_int_equal(ink_nes_attribute(table, hit.column ^ 1, hit.row ^ 1), n % 4);
        }
    }
}

static void an_edit_changes_only_its_own_bits(void **unused)
{
    (void)unused;
    uint8_t chr[32];
    uint8_t table[1024];
    uint8_t wanted[1024];
    memset(chr, 0xFF, sizeof chr);
    memset(table, 0xFF, sizeof table);
    assert_ok(ink_nes_set_texel(chr, sizeof chr, 1, 2, 3, 2));
    assert_int_equal(ink_nes_set_texel(chr, sizeof chr, 2, 0, 0, 0), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_nes_set_texel(chr, sizeof chr, 0, 8, 0, 0), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_nes_set_texel(chr, sizeof chr, 0, 0, 0, 4), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_nes_texel(chr, sizeof chr, -1, 0, 0), 0);
    memset(wanted, 0xFF, sizeof wanted);
    wanted[19] = 0xDF;
    assert_memory_equal(chr, wanted, sizeof chr);

    assert_ok(ink_nes_set_attribute(table, 6, 29, 1));
    assert_int_equal(ink_nes_set_attribute(table, 0, 30, 0), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_nes_set_tile(table, 32, 0, 0), INK_ERROR_ARGUMENT);
    wanted[19] = 0xFF;
    wanted[960 + 57] = 0xF7;
    assert_memory_equal(table, wanted, sizeof table);
}

static void tiles_draw_through_a_paint(void **unused)
{
    (void)unused;
    memory bytes;
    uint64_t seed = 400;
    ink_nes_state state = random_state(&bytes, &seed);
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 200, .height = 200)));
    ink_draw_chr(canvas, bytes.chr, 4096, 16, -5, -21,
                 INK_PAINT(.bank = 8, .width = 16, .height = 16));
    ink_draw_chr(canvas, bytes.chr, 4096, 16, INT32_MAX, INT32_MIN, NULL);
    assert_ok(ink_canvas_take_error(canvas, NULL));
    for (int at = 0; at < 200 * 200; at++) {
        int x = (at % 200 + 5) / 2;
        int y = (at / 200 + 21) / 2;
        assert_int_equal(ink_surface_row(ink_canvas_target(canvas), at / 200)[at % 200],
                         8 + texel(&state, y / 8 * 16 + x / 8, x % 8, y % 8));
    }
    ink_draw_chr(canvas, bytes.chr, 17, 16, 0, 0, NULL);
    assert_int_equal(ink_canvas_take_error(canvas, NULL), INK_ERROR_ARGUMENT);
    ink_canvas_destroy(canvas);
}

static void the_signal_decodes_to_the_familiar_colours(void **unused)
{
    (void)unused;
    uint8_t master[512][3];
    ink_nes_master(master[0]);
    assert_memory_equal(master[0x0F], "\0\0\0", 3);
    assert_memory_equal(master[0x30], "\xFF\xFF\xFF", 3);
    assert_memory_equal(master[0x00], "\x62\x62\x62", 3);
    const int numbers[] = {0x16, 0x1A, 0x12}; /* red, green and blue */
    for (int own = 0; own < 3; own++) {
        const uint8_t *emphasised = master[(64 << own) + 0x30];
        for (int other = (own + 1) % 3; other != own; other = (other + 1) % 3) {
            assert_true(master[numbers[own]][own] > master[numbers[own]][other] + 80);
            assert_true(emphasised[own] > emphasised[other] + 20);
        }
    }
    ink_palette *palette;
    assert_ok(ink_nes_palette_create(&palette, NULL));
    assert_int_equal(ink_palette_nearest(palette, INK_RGB(0)), 0x0F);
    ink_palette_destroy(palette);
}

static void a_bad_state_is_explained(void **unused)
{
    (void)unused;
    static const uint8_t bytes[2048];
    const struct {
        const ink_nes_state *state;
        const char *words;
    } cases[] = {
        {NULL, "NULL"},
        {INK_NES_STATE(.chr = bytes), "chr_length"},
        {INK_NES_STATE(.nametables = bytes, .nametables_length = 960), "960"},
        {INK_NES_STATE(.palette = bytes, .palette_length = 17), "16 or 32"},
        {INK_NES_STATE(.oam = bytes, .oam_length = 260), "256"},
        {INK_NES_STATE(.mask = 0x1E), "INK_NES_MASK"},
        {INK_NES_STATE(.scroll_y = 256), "scroll_y"},
    };
    ink_surface *target = new_surface(256, 240, INK_FORMAT_INDEX8);
    for (size_t n = 0; n < COUNT(cases); n++) {
        ink_error error;
        assert_int_equal(ink_nes_render(target, cases[n].state, INK_NES_VIEW(.error = &error)),
                         INK_ERROR_ARGUMENT);
        assert_mentions(error.message, cases[n].words);
    }
    ink_palette *palette;
    assert_int_equal(ink_nes_palette_create(&palette, INK_NES_PALETTE(.reserved = 1)),
                     INK_ERROR_UNSUPPORTED);
    assert_int_equal(ink_nes_render(target, NULL, INK_NES_VIEW(.reserved = 1)),
                     INK_ERROR_UNSUPPORTED);
    assert_ok(ink_nes_render(target, INK_NES_STATE(.oam = bytes), NULL));
    assert_int_equal(ink_surface_row(target, 239)[255], 0x0F);
    ink_surface_destroy(target);
}

static void a_screen_owns_a_copy_of_its_state(void **unused)
{
    (void)unused;
    memory bytes;
    uint64_t seed = 500;
    ink_nes_state state = random_state(&bytes, &seed);
    ink_surface *wanted = indexed_picture(&state);
    ink_nes_screen *screen;
    assert_ok(ink_nes_create(&screen, INK_NES(.state = &state)));
    memset(&bytes, 0, sizeof bytes);
    assert_int_equal(ink_nes_set_bytes(screen, INK_NES_PART_PALETTE, bytes.chr, 33, NULL),
                     INK_ERROR_DATA);
    ink_surface *got = indexed_picture(ink_nes_state_of(screen));
    assert_same_picture(got, wanted);
    ink_surface_destroy(got);
    ink_surface_destroy(wanted);
    ink_nes_destroy(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_states_follow_the_hardware),
        cmocka_unit_test(every_format_and_instruction_set_agrees),
        cmocka_unit_test(a_range_of_lines_splits_the_scroll),
        cmocka_unit_test(a_hidden_sprite_hides_those_after_it),
        cmocka_unit_test(what_is_picked_is_what_is_seen_and_can_be_edited),
        cmocka_unit_test(an_edit_changes_only_its_own_bits),
        cmocka_unit_test(tiles_draw_through_a_paint),
        cmocka_unit_test(the_signal_decodes_to_the_familiar_colours),
        cmocka_unit_test(a_bad_state_is_explained),
        cmocka_unit_test(a_screen_owns_a_copy_of_its_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
