/* Tags, slices and user data. */
#include "sprites.h"

enum { FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE };

static void put_tag(writer *file, const char *name, uint32_t first, uint32_t last,
                    uint32_t direction, uint32_t repeats)
{
    put(file, first | last << 16, 4);
    put(file, direction, 1);
    put(file, repeats, 8);
    put(file, 0x030201, 4);
    put_text(file, name);
}

static void add_note(writer *file, const char *text)
{
    start_chunk(file, 0x2020);
    put(file, 3, 4);
    put_text(file, text);
    put(file, 0xFF302010, 4);
}

/* `frames` has a digit for each 100 ms. Frame 2 lasts twice as long as the others. */
static void check_playback(uint32_t first, uint32_t last, uint32_t direction, uint32_t repeats,
                           uint64_t duration, const char *frames)
{
    writer file;
    start_sprite(&file, (header){0});
    start_chunk(&file, 0x2018);
    put(&file, 1, 10);
    put_tag(&file, "run", first, last, direction, repeats);
    for (uint32_t frame = 1; frame < 5; frame++) {
        start_frame(&file, frame == 2 ? 200 : 100);
    }
    ink_aseprite *sprite = load_tortured(&file);
    assert_int_equal(ink_aseprite_find_tag(sprite, "run")->duration, duration);
    for (size_t n = 0; frames[n]; n++) {
        size_t want = (size_t)(frames[n] - '0');
        assert_int_equal(ink_aseprite_index_at(sprite, "run", n * 100), want);
        assert_ptr_equal(ink_aseprite_frame_at(sprite, "run", n * 100 + 99),
                         ink_aseprite_frame(sprite, want));
    }
    assert_int_equal(ink_aseprite_index_at(sprite, NULL, 600 + 450), 3);
    assert_null(ink_aseprite_frame_at(sprite, "Run", 0));
    assert_true(ink_aseprite_index_at(sprite, "walk", 0) == SIZE_MAX);
    ink_aseprite_destroy(sprite);
}

static void a_tag_plays_in_each_direction(void **state)
{
    (void)state;
    check_playback(1, 3, FORWARD, 0, 400, "122312231");
    check_playback(1, 3, REVERSE, 0, 400, "322132213");
    check_playback(1, 3, PING_PONG, 0, 600, "1223221223221");
    check_playback(2, 4, PING_PONG_REVERSE, 0, 500, "43223432234");
    check_playback(2, 2, PING_PONG, 0, 200, "22222");
    check_playback(3, 9, FORWARD, 0, 200, "3434");
}

static void a_tag_with_repeats_ends_on_its_last_frame(void **state)
{
    (void)state;
    check_playback(1, 3, FORWARD, 2, 800, "12231223333");
    check_playback(1, 3, REVERSE, 1, 400, "3221111");
    check_playback(1, 3, PING_PONG, 1, 400, "1223333");
    check_playback(1, 3, PING_PONG, 2, 700, "1223221111");
    check_playback(2, 4, PING_PONG_REVERSE, 3, 900, "432234322222");
}

static void user_data_goes_to_what_came_before(void **state)
{
    (void)state;
    writer file;
    start_sprite(&file, (header){0});
    add_layer(&file, (layer){.name = "body", .mode = 6, .fade = 5});
    add_note(&file, "skin");
    add_cel(&file, (cel){.pixels = "rgba"});
    add_note(&file, "of the cel");
    start_chunk(&file, 0x2018);
    put(&file, 3, 10);
    put_tag(&file, "a", 0, 0, FORWARD, 0);
    put_tag(&file, "b", 0, 0, FORWARD, 0);
    put_tag(&file, "c", 0, 0, FORWARD, 0);
    add_note(&file, "first");
    add_note(&file, "second");
    start_chunk(&file, 0x7777);
    add_note(&file, "of a chunk from the future");
    ink_aseprite *sprite = load_tortured(&file);
    const ink_aseprite_info *info = ink_aseprite_describe(sprite);
    assert_string_equal(info->layers->text, "skin");
    assert_string_equal(info->layers->blend, "color dodge");
    assert_int_equal(info->layers->opacity, 250);
    assert_string_equal(info->tags->next->text, "second");
    assert_int_equal(info->tags->next->color, INK_RGB(0x102030));
    assert_string_equal(info->tags->next->next->text, "");
    assert_int_equal(info->tags->next->next->color, INK_RGB(0x010203));
    ink_aseprite_destroy(sprite);
}

static void a_slice_holds_from_each_key_to_the_next(void **state)
{
    (void)state;
    static const int32_t keys[3][11] = {{1, -1, 2, 8, 9, 1, 1, 6, 7, 4, -9}, {3, 5, 5, 2, 2}, {4}};
    writer file;
    start_sprite(&file, (header){0});
    start_chunk(&file, 0x2022);
    put(&file, 3, 4);
    put(&file, 3, 8);
    put_text(&file, "hit");
    for (size_t n = 0; n < 33; n++) {
        put(&file, (uint32_t)keys[n / 11][n % 11], 4);
    }
    add_note(&file, "hurts");
    ink_aseprite *sprite = load_tortured(&file);
    assert_null(ink_aseprite_find_slice(sprite, "hit", 0));
    const ink_aseprite_slice *slice = ink_aseprite_find_slice(sprite, "hit", 2);
    assert_memory_equal(&slice->bounds, &keys[0][1], sizeof(ink_rect));
    assert_memory_equal(&slice->center, &keys[0][5], sizeof(ink_rect));
    assert_true(slice->has_pivot && slice->pivot.y == -9);
    assert_int_equal(ink_aseprite_find_slice(sprite, "hit", 3)->bounds.x, 5);
    assert_string_equal(ink_aseprite_find_slice(sprite, "hit", 3)->text, "hurts");
    assert_null(ink_aseprite_find_slice(sprite, "hit", 4));
    assert_null(ink_aseprite_find_slice(sprite, "miss", 2));
    ink_aseprite_destroy(sprite);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_plays_in_each_direction),
        cmocka_unit_test(a_tag_with_repeats_ends_on_its_last_frame),
        cmocka_unit_test(user_data_goes_to_what_came_before),
        cmocka_unit_test(a_slice_holds_from_each_key_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
