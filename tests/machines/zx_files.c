/* Spectrum files. */
#include "loading.h"
#include "machines.h"

typedef struct sample {
    const char *path;
    uint8_t bytes[13000];
    size_t length, start; /* of the file, and of the screen in it */
} sample;

static sample plain_file(const char *path, size_t length)
{
    sample file = {.path = path, .length = length};
    random_fill(&(uint64_t){length}, file.bytes, length);
    return file;
}

static sample dos_file(size_t padding)
{
    sample file = plain_file("disk.scr", 128 + 6912 + padding);
    memcpy(file.bytes, "PLUS3DOS\x1A\x01\x00\x80\x1B\x00\x00\x03\x00\x1B", 18);
    file.start = 128;
    return file;
}

static void add_block(sample *tape, uint8_t flag, size_t length)
{
    uint8_t *block = tape->bytes + tape->length;
    random_fill(&(uint64_t){length}, block + 3, length);
    memcpy(block, (uint8_t[]){(uint8_t)(length + 2), (uint8_t)((length + 2) >> 8), flag}, 3);
    block[length + 3] = 0;
    for (size_t at = 2; at < length + 3; at++) {
        block[length + 3] ^= block[at];
    }
    tape->length += length + 4;
}

static sample tape_file(void)
{
    sample tape = {.path = "GAME.TAP"};
    add_block(&tape, 0, 17);
    add_block(&tape, 255, 60);
    add_block(&tape, 0, 17);
    tape.start = tape.length + 3;
    add_block(&tape, 255, 6912);
    add_block(&tape, 255, 300);
    return tape;
}

static ink_zx_screen *load(const sample *file)
{
    ink_zx_screen *screen;
    assert_ok(
        ink_zx_load(&screen, file->path, INK_LOAD(.data = file->bytes, .length = file->length)));
    return screen;
}

static sample save(const ink_zx_screen *screen, const char *path)
{
    memory_file stored = {0};
    assert_ok(ink_zx_save(screen, path, INK_SAVE(.store = store_in_memory, .user = &stored)));
    sample file = {.path = path, .length = stored.length};
    memcpy(file.bytes, stored.data, stored.length);
    free(stored.data);
    return file;
}

static void assert_refused(const sample *file, const char *words)
{
    ink_zx_screen *screen;
    ink_error error;
    assert_int_not_equal(
        ink_zx_load(&screen, file->path,
                    INK_LOAD(.data = file->bytes, .length = file->length, .error = &error)),
        INK_OK);
    assert_null(screen);
    assert_mentions(error.message, file->path);
    assert_mentions(error.message, words);
}

static void every_kind_survives_saving_and_abuse(void **unused)
{
    (void)unused;
    sample damaged = tape_file();
    damaged.bytes[damaged.start + 6912] ^= 0x55;
    const sample files[] = {plain_file("a.scr", 6912),
                            plain_file("a.scr", 6144),
                            plain_file("a.scr", 6976),
                            plain_file("a.scr", 12288),
                            plain_file("a.scr", 12352),
                            plain_file("a.mlt", 12288),
                            plain_file("a.mlt", 12352),
                            plain_file("a.ifl", 9216),
                            dos_file(0),
                            dos_file(256),
                            tape_file(),
                            damaged};
    for (const sample *file = files; file < files + COUNT(files); file++) {
        ink_zx_screen *screen = load(file);
        assert_memory_equal(ink_zx_bytes(screen, NULL), file->bytes + file->start, 6144);
        sample saved = save(screen, file->path);
        assert_int_equal(saved.length, file->length);
        assert_memory_equal(saved.bytes, file->bytes, file->length);
        ink_zx_destroy(screen);
        torture("zx", load_as_surface, file->path,
                INK_LOAD(.data = file->bytes, .length = file->length));
    }
}

static void an_edited_tape_keeps_its_program_and_a_true_checksum(void **unused)
{
    (void)unused;
    sample tape = tape_file();
    ink_zx_screen *screen = load(&tape);
    ink_zx_bytes(screen, NULL)[100] ^= 0x81;
    tape.bytes[tape.start + 100] ^= 0x81;
    tape.bytes[tape.start + 6912] ^= 0x81;
    assert_memory_equal(save(screen, "b.tap").bytes, tape.bytes, tape.length);
    ink_zx_destroy(screen);
}

static void a_screen_passes_through_every_format(void **unused)
{
    (void)unused;
    sample first = plain_file("a.scr", 6912);
    sample file = first;
    const char *const paths[] = {"a.mlt", "a.ifl", "a.tap", "a.scr"};
    const size_t lengths[] = {12288, 9216, 6937, 6912};
    for (size_t n = 0; n < COUNT(paths); n++) {
        ink_zx_screen *screen = load(&file);
        file = save(screen, paths[n]);
        assert_int_equal(file.length, lengths[n]);
        if (n == 2) {
            assert_memory_equal(file.bytes, "\x13\0\0\3screen    \0\x1B\0\x40\0\x80\xD4\2\x1B\xFF",
                                24);
        }
        ink_zx_destroy(screen);
    }
    assert_memory_equal(file.bytes, first.bytes, 6912);
}

static void fine_cells_become_timex_or_are_refused(void **unused)
{
    (void)unused;
    sample fine = plain_file("a.mlt", 12352);
    ink_zx_screen *screen = load(&fine);
    ink_error error;
    memory_file stored = {0};
    const ink_save_options *options =
        INK_SAVE(.store = store_in_memory, .user = &stored, .error = &error);
    assert_int_equal(ink_zx_save(screen, "b.ifl", options), INK_ERROR_UNSUPPORTED);
    assert_mentions(error.message, "8x2");
    assert_int_equal(ink_zx_save(screen, "b.tap", options), INK_ERROR_UNSUPPORTED);
    assert_int_equal(ink_zx_save(screen, "b.png", options), INK_ERROR_UNSUPPORTED);
    assert_null(stored.data);
    sample timex = save(screen, "b.scr");
    ink_zx_destroy(screen);
    screen = load(&timex);
    assert_int_equal(ink_zx_layout_of(screen), INK_ZX_LAYOUT_TIMEX);
    assert_memory_equal(save(screen, "c.mlt").bytes, fine.bytes, fine.length);
    ink_zx_destroy(screen);
}

static void a_new_tape_has_a_loader_a_screen_and_code(void **unused)
{
    (void)unused;
    sample first = plain_file("a.scr", 6912);
    ink_zx_screen *screen = load(&first);
    ink_zx_screen *tape;
    assert_ok(ink_zx_tape_create(&tape, INK_ZX_TAPE(.screen = screen)));
    assert_memory_equal(save(tape, "a.tap").bytes, save(screen, "a.tap").bytes, 6937);
    ink_zx_destroy(tape);

    assert_ok(
        ink_zx_tape_create(&tape, INK_ZX_TAPE(.screen = screen, .name = "Moth", .code = "\xC9",
                                              .code_length = 1, .address = 65535, .loader = true)));
    assert_memory_equal(ink_zx_bytes(tape, NULL), first.bytes, 6912);
    sample file = save(tape, "a.tap");
    assert_memory_equal(file.bytes, "\x13\0\0\0Moth      ", 14);
    assert_memory_equal(file.bytes + file.length - 12, "\1\0\xFF\xFF\0\x80\xBC\3\0\xFF\xC9\x36",
                        12);
    ink_zx_destroy(tape);

    ink_error error;
    const ink_zx_tape_options refused[] = {
        *INK_ZX_TAPE(.name = "Eleven long"), *INK_ZX_TAPE(.name = "Caf\xC3\xA9"),
        *INK_ZX_TAPE(.code = "12", .code_length = 2, .address = 65535),
        *INK_ZX_TAPE(.address = 24000, .loader = true), *INK_ZX_TAPE(.border = INK_INDEX(8))};
    const char *const causes[] = {"1 to 10", "ASCII", "do not fit", "24200", "border"};
    for (size_t n = 0; n < COUNT(refused); n++) {
        ink_zx_tape_options options = refused[n];
        options.screen = screen;
        options.error = &error;
        assert_int_equal(ink_zx_tape_create(&tape, &options), INK_ERROR_ARGUMENT);
        assert_mentions(error.message, causes[n]);
    }
    ink_zx_destroy(screen);
}

static void a_wrong_file_is_explained(void **unused)
{
    (void)unused;
    sample file = plain_file("a.scr", 6911);
    assert_refused(&file, "6911 bytes");
    assert_refused(&file, "6912");
    file.path = "a.ifl";
    assert_refused(&file, "9216");
    file = tape_file();
    file.length = 1000;
    assert_refused(&file, "block 4");
    file.length = file.start - 3;
    assert_refused(&file, "no screen");
}

static ink_status load_as_animation(const char *path, const ink_load_options *options)
{
    ink_animation *animation;
    ink_status status = ink_animation_load(&animation, path, options);
    if (!status) {
        assert_int_equal(ink_animation_count(animation), options->length == 6912 ? 2 : 1);
        assert_int_equal(ink_animation_duration(animation, 0), 320);
    }
    ink_animation_destroy(animation);
    return status;
}

static void only_a_flashing_screen_is_animated(void **unused)
{
    (void)unused;
    sample file = plain_file("a.scr", 6912);
    fail_each_allocation(load_as_animation, file.path,
                         INK_LOAD(.data = file.bytes, .length = 6912));
    fail_each_allocation(load_as_animation, file.path,
                         INK_LOAD(.data = file.bytes, .length = 6144));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_survives_saving_and_abuse),
        cmocka_unit_test(an_edited_tape_keeps_its_program_and_a_true_checksum),
        cmocka_unit_test(a_screen_passes_through_every_format),
        cmocka_unit_test(fine_cells_become_timex_or_are_refused),
        cmocka_unit_test(a_new_tape_has_a_loader_a_screen_and_code),
        cmocka_unit_test(a_wrong_file_is_explained),
        cmocka_unit_test(only_a_flashing_screen_is_animated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
