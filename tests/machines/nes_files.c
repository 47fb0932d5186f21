/* NES files. */
#include "loading.h"
#include "machines.h"

static uint8_t noise[32768];

/* A folder in memory, ended by a NULL path. Each file is the start of `noise`. */
typedef struct entry {
    const char *path;
    size_t length;
} entry;

static int warnings;

static bool fetch(void *user, const char *path, const void **data, size_t *length)
{
    for (const entry *file = user; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            random_fill(&(uint64_t){1}, noise, file->length);
            *data = noise;
            *length = file->length;
            return true;
        }
    }
    return false;
}

static void count_warning(void *user, const char *message)
{
    (void)user, (void)message;
    warnings++;
}

static void assert_part(const ink_nes_screen *screen, ink_nes_part part, const char *path,
                        const void *bytes, size_t length)
{
    memory_file saved = {0};
    assert_ok(
        ink_nes_save_part(screen, part, path, INK_SAVE(.store = store_in_memory, .user = &saved)));
    assert_int_equal(saved.length, length);
    assert_memory_equal(saved.data, bytes, length);
    free(saved.data);
}

static void assert_refused(const char *path, const ink_load_options *given, const char *words)
{
    ink_nes_screen *screen;
    ink_error error;
    ink_load_options options = *given;
    options.error = &error;
    assert_int_not_equal(ink_nes_load(&screen, path, &options), INK_OK);
    assert_null(screen);
    assert_mentions(error.message, words);
}

static void a_nametable_brings_the_files_beside_it(void **unused)
{
    (void)unused;
    entry folder[] = {{"a.nam", 960}, {"a.CHR", 1024}, {"a.pal", 32}, {"a.atr", 64}, {0}};
    const ink_load_options *options =
        INK_LOAD(.fetch = fetch, .warn = count_warning, .user = folder);
    ink_nes_screen *screen;
    assert_ok(ink_nes_load(&screen, "a.nam", options));
    assert_part(screen, INK_NES_PART_NAMES, "b.nam", noise, 960);
    assert_part(screen, INK_NES_PART_ATTRIBUTES, "b.atr", noise, 64);
    assert_part(screen, INK_NES_PART_CHR, "b.chr", noise, 1024);
    assert_part(screen, INK_NES_PART_PALETTE, "b.pal", noise, 32);
    ink_nes_destroy(screen);
    assert_int_equal(warnings, 0);
    fail_each_allocation(load_as_surface, "a.nam", options);

    folder[2].path = NULL;
    assert_ok(load_as_surface("a.nam", options));
    assert_int_equal(warnings, 2);
    folder[0].length = 2048;
    assert_ok(ink_nes_load(&screen, "a.nam", options));
    assert_part(screen, INK_NES_PART_NAMETABLES, "b.nam", noise, 2048);
    ink_nes_destroy(screen);
    torture("nes", load_as_surface, "a.nam",
            INK_LOAD(.data = noise, .length = 1024, .fetch = fetch, .user = folder));
    folder[1].path = NULL;
    assert_refused("a.nam", options, "a.chr");
}

static void a_wrong_size_is_explained(void **unused)
{
    (void)unused;
    const size_t good[] = {960, 4096, 16, 64};
    const char *const words[] = {"a.nam: the nametable data is 961 bytes, but must be 1024",
                                 "a.chr: the CHR data is 4097",
                                 "a.pal: the NES palette is 17 bytes, but must be 16 or 32",
                                 "a.atr: the attribute table is 65"};
    for (size_t bad = 0; bad < COUNT(good); bad++) {
        entry folder[] = {
            {"a.nam", good[0]}, {"a.chr", good[1]}, {"a.pal", good[2]}, {"a.atr", good[3]}, {0}};
        folder[bad].length++;
        assert_refused("a.nam", INK_LOAD(.fetch = fetch, .user = folder), words[bad]);
    }
}

static void tiles_show_as_a_sheet_of_greys(void **unused)
{
    (void)unused;
    uint8_t chr[17 * 16] = {[16 * 16 + 1] = 0xA0, [16 * 16 + 9] = 0x60};
    const ink_load_options *options = INK_LOAD(.data = chr, .length = sizeof chr);
    ink_surface *sheet;
    assert_ok(ink_surface_load(&sheet, "a.chr", options));
    assert_int_equal(ink_surface_width(sheet), 128);
    assert_int_equal(ink_surface_height(sheet), 16);
    assert_memory_equal(ink_surface_row(sheet, 9), "\1\2\3\0", 4);
    assert_int_equal(rgb_at(sheet, 1, 9), 0xAAAAAA);
    ink_surface_destroy(sheet);
    torture("nes", load_as_surface, "a.chr", options);
}

static void a_cartridge_gives_its_tiles_and_takes_them_back(void **unused)
{
    (void)unused;
    const size_t start = 16 + 512 + 16384;
    const ink_load_options *options = INK_LOAD(.data = noise, .length = start + 8192 + 5);
    random_fill(&(uint64_t){2}, noise, sizeof noise);
    memcpy(noise, "NES\x1A\1\1\4\0", 8);
    ink_nes_screen *screen;
    assert_ok(ink_nes_load(&screen, NULL, options));
    assert_part(screen, INK_NES_PART_CHR, "b.chr", noise + start, 8192);
    ink_nes_bytes(screen, INK_NES_PART_CHR, NULL)[7] = noise[start + 7] ^= 0xFF;
    assert_part(screen, INK_NES_PART_CHR, "b.nes", noise, options->length);
    assert_int_equal(ink_nes_save_part(screen, INK_NES_PART_PALETTE, "b.nes", NULL),
                     INK_ERROR_UNSUPPORTED);
    assert_int_equal(ink_nes_save_part(screen, INK_NES_PART_CHR, "b.nss", NULL),
                     INK_ERROR_UNSUPPORTED);
    assert_int_equal(ink_nes_save_part(screen, INK_NES_PART_CHR, "b.png", NULL),
                     INK_ERROR_UNSUPPORTED);
    assert_int_equal(ink_nes_save_part(screen, INK_NES_PART_CHR, "b.nam", NULL),
                     INK_ERROR_UNSUPPORTED);
    assert_part(screen, INK_NES_PART_CHR, "b.bin", noise + start, 8192);
    assert_ok(ink_nes_set_bytes(screen, INK_NES_PART_CHR, noise + start, 16, NULL));
    assert_int_equal(ink_nes_save_part(screen, INK_NES_PART_CHR, "b.nes", NULL),
                     INK_ERROR_ARGUMENT);
    ink_nes_destroy(screen);
    torture("nes", load_as_surface, "a.nes", options);

    assert_refused("a.nes", INK_LOAD(.data = noise, .length = 20000), "20000 bytes");
    noise[5] = 0;
    assert_refused("a.nes", options, "holds no tiles");
    /* NES 2.0: 2^5 * 3 bytes of CHR, with no PRG. */
    memcpy(noise + 4, "\0\x15\0\x08\0\xF0", 6);
    assert_ok(ink_nes_load(&screen, "a.nes", options));
    assert_part(screen, INK_NES_PART_CHR, "b.chr", noise + 16, 96);
    ink_nes_destroy(screen);
    torture("nes", load_as_surface, "a.nes", INK_LOAD(.data = noise, .length = 112));
}

#define SESSION_DATA                                                                               \
    "Palette=0f[10]0102[f]\nCHRMain=00[10]ff[8]0F[8]\nNameTable=0102030405[2]\nAttrTable=e4\n"

static const ink_load_options *text_options(ink_load_options *options, const char *text)
{
    *options = *INK_LOAD(.data = text, .length = strlen(text));
    return options;
}

static void a_session_gives_its_bank_palette_and_padded_map(void **unused)
{
    (void)unused;
    const char *const texts[] = {
        "NSTssTXT\n\nVarBankActive_mapBuffer=0\nVarBankActive=16\nVarPalBank=1\nVarNameW="
        "3\nVarNameH=2\n" SESSION_DATA "PalUndo=zz\n",
        "\xEF\xBB\xBFNSTssTXT\r\n# notes\r\n\tvarbankactive = 16 "
        "\r\n\r\nVARPALBANK=1\rVarNameW=3\nVarNameW=3\n" SESSION_DATA "VarNameH=2"};
    const uint8_t table[1024] = {1, 2, 3, [32] = 4, 5, 5, [960] = 0xE4};
    for (size_t n = 0; n < COUNT(texts); n++) {
        ink_load_options options;
        ink_nes_screen *screen;
        assert_ok(ink_nes_load(&screen, NULL, text_options(&options, texts[n])));
        assert_part(screen, INK_NES_PART_NAMETABLES, "a.nam", table, sizeof table);
        assert_part(screen, INK_NES_PART_CHR, "a.chr",
                    "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\17\17\17\17\17\17\17\17", 16);
        assert_part(screen, INK_NES_PART_PALETTE, "a.pal", "\1\2\2\2\2\2\2\2\2\2\2\2\2\2\2\2", 16);
        ink_nes_destroy(screen);
        torture("nss", load_as_surface, "a.nss", &options);
    }
}

static void a_large_map_is_cropped_and_one_part_can_be_taken(void **unused)
{
    (void)unused;
    ink_load_options options;
    text_options(&options, "VarNameW=4096\nVarNameH=4096\nPalette=0f[10]\nCHRMain=00[10]\n"
                           "NameTable=01[1000]02[fff000]\nAttrTable=03[400]04[ffc00]\n");
    ink_nes_screen *screen;
    assert_ok(ink_nes_create(&screen, NULL));
    assert_ok(ink_nes_load_part(screen, INK_NES_PART_NAMETABLES, "a.nss", &options));
    uint8_t table[1024];
    memset(table, 1, 32);
    memset(table + 32, 2, 928);
    memset(table + 960, 3, 8);
    memset(table + 968, 4, 56);
    assert_part(screen, INK_NES_PART_NAMETABLES, "a.nam", table, sizeof table);
    assert_null(ink_nes_bytes(screen, INK_NES_PART_CHR, NULL));
    ink_nes_destroy(screen);
    torture("nss", load_as_surface, "a.nss", &options);
}

static void a_bad_session_names_the_line(void **unused)
{
    (void)unused;
    const char *const cases[][2] = {
        {SESSION_DATA, "line 3: NameTable is 6 bytes, but needs 960"},
        {"VarNameW=-3\n" SESSION_DATA, "line 1: VarNameW"},
        {"\nVarNameH=4097\n" SESSION_DATA, "line 2: VarNameH"},
        {"VarNameW=3\nVarNameH=2\nVarBankActive=32\n" SESSION_DATA, "line 5: CHRMain is 32 bytes"},
        {"VarNameW=3\nVarNameH=2\nVarPalBank=2\n" SESSION_DATA, "line 4: Palette is 32 bytes"},
        {"Palette=00\n" SESSION_DATA, "line 2: Palette had another value on line 1"},
        {"Palette=0f[10]\nNameTable=00[3c0]\nAttrTable=00[40]\n", "CHRMain="},
        {"Palette=0f[10]\nNameTable=00[3c0]\nAttrTable=00[40]\nCHRMain=00[ffffffff]00[ffffffff]",
         "line 4: CHRMain is 8589934590 bytes"},
        {"Palette=0f[10]\nNameTable=00[3c0]\nAttrTable=00[40\nCHRMain=00[10]",
         "line 3: AttrTable has \"00[40\""},
        {"NSTssBIN\1\2", "binary"},
    };
    for (size_t n = 0; n < COUNT(cases); n++) {
        ink_load_options options;
        assert_refused("a.nss", text_options(&options, cases[n][0]), cases[n][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nametable_brings_the_files_beside_it),
        cmocka_unit_test(a_wrong_size_is_explained),
        cmocka_unit_test(tiles_show_as_a_sheet_of_greys),
        cmocka_unit_test(a_cartridge_gives_its_tiles_and_takes_them_back),
        cmocka_unit_test(a_session_gives_its_bank_palette_and_padded_map),
        cmocka_unit_test(a_large_map_is_cropped_and_one_part_can_be_taken),
        cmocka_unit_test(a_bad_session_names_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
