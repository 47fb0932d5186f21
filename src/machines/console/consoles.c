/* The table of machines. docs/consoles.md spells out the same bits for people. */
#include "machines/console/model.h"

/* Formats are: depth, layout, bytes in a cell; then the masks for the tile, the sub-palette, the
 * two flips and the priority. Limits are: sprites on the screen, on a line, and their pixels. */
/* clang-format off */
static const inki_sprite_rules nes_sprites = {
    {2, INKI_PLANES_APART, 2, 0xFF, 0x300, 0x4000, 0x8000, 0},
    INKI_SPRITE_TABLE_PAIRS, "8x8 8x16 ", 64, 8, 64};
static const inki_sprite_rules gb_sprites = {
    {2, INKI_PLANES_BY_ROW, 2, 0xFF, 0x1000, 0x2000, 0x4000, 0},
    INKI_SPRITE_PAIRS, "8x8 8x16 ", 40, 10, 80};
static const inki_sprite_rules gbc_sprites = {
    {2, INKI_PLANES_BY_ROW, 2, 0x8FF, 0x700, 0x2000, 0x4000, 0},
    INKI_SPRITE_PAIRS, "8x8 8x16 ", 40, 10, 80};
static const inki_sprite_rules sms_sprites = {
    {4, INKI_PLANES_BY_ROW, 1, 0xFF, 0, 0, 0, 0},
    INKI_SPRITE_PAIRS, "8x8 8x16 ", 64, 8, 64};
static const inki_sprite_rules md_sprites = {
    {4, INKI_PIXELS_HIGH_FIRST, 2, 0x7FF, 0x6000, 0x800, 0x1000, 0},
    INKI_SPRITE_BY_COLUMNS,
    "8x8 8x16 8x24 8x32 16x8 16x16 16x24 16x32 24x8 24x16 24x24 24x32 32x8 32x16 32x24 32x32 ",
    80, 20, 320};
static const inki_sprite_rules snes_sprites = {
    {4, INKI_PLANES_IN_PAIRS, 2, 0x1FF, 0xE00, 0x4000, 0x8000, 0},
    INKI_SPRITE_GRID_16, "8x8 16x16 32x32 64x64 ", 128, 32, 272};
static const inki_sprite_rules gba_sprites = {
    {4, INKI_PIXELS_LOW_FIRST, 4, 0x3FF0000, 0xF0000000, 0x1000, 0x2000, 0},
    INKI_SPRITE_BY_ROWS,
    "8x8 16x16 32x32 64x64 16x8 32x8 32x16 64x32 8x16 8x32 16x32 32x64 ", 128, 128, 1210};
static const inki_sprite_rules pce_sprites = {
    {4, INKI_PLANES_16X16, 4, 0x7FE, 0xF0000, 0x8000000, 0x80000000, 0},
    INKI_SPRITE_GRID_2, "16x16 16x32 16x64 32x16 32x32 32x64 ", 64, 16, 256};

/* The facts are: name, title, screen, colours in a sub-palette, sub-palettes, tiles; whether it has
 * a shared backdrop, flips, priority and attributes apart; and numbered colours. */
static const inki_console consoles[] = {
    [INK_MACHINE_ZX] = {
        .info = {"zx", "ZX Spectrum", 256, 192, 2, 0, 0, false, false, false, true, 16},
        .other_names = "spectrum "},
    [INK_MACHINE_NES] = {
        .info = {"nes", "NES", 256, 240, 4, 4, 256, true, false, false, true, 64},
        .other_names = "famicom nintendoentertainmentsystem ",
        .background = {2, INKI_PLANES_APART, 1, 0xFF, 0x300, 0, 0, 0},
        .color = {.bytes = 1}, .sprites = &nes_sprites, .screen_block = {32, 30}, .area = 2},
    [INK_MACHINE_GB] = {
        .info = {"gb", "Game Boy", 160, 144, 4, 1, 256, false, false, false, false, 4},
        .other_names = "dmg ",
        .background = {2, INKI_PLANES_BY_ROW, 1, 0xFF, 0, 0, 0, 0},
        .sprites = &gb_sprites, .screen_block = {32, 32}, .area = 1},
    [INK_MACHINE_GBC] = {
        .info = {"gbc", "Game Boy Color", 160, 144, 4, 8, 512, false, true, true, true, 0},
        .other_names = "cgb gameboycolour ",
        .background = {2, INKI_PLANES_BY_ROW, 1, 0x8FF, 0x700, 0x2000, 0x4000, 0x8000},
        .color = {2, 5, {0, 5, 10}}, .sprites = &gbc_sprites, .screen_block = {32, 32}, .area = 1},
    [INK_MACHINE_SMS] = {
        .info = {"sms", "Master System", 256, 192, 16, 2, 448, false, true, true, false, 0},
        .other_names = "segamastersystem ",
        .background = {4, INKI_PLANES_BY_ROW, 2, 0x1FF, 0x800, 0x200, 0x400, 0x1000},
        .color = {1, 2, {0, 2, 4}}, .sprites = &sms_sprites, .screen_block = {32, 28}, .area = 1},
    [INK_MACHINE_GG] = {
        .info = {"gg", "Game Gear", 160, 144, 16, 2, 448, false, true, true, false, 0},
        .other_names = "segagamegear ",
        .background = {4, INKI_PLANES_BY_ROW, 2, 0x1FF, 0x800, 0x200, 0x400, 0x1000},
        .color = {2, 4, {0, 4, 8}}, .sprites = &sms_sprites, .screen_block = {32, 28}, .area = 1},
    [INK_MACHINE_MD] = {
        .info = {"md", "Mega Drive", 320, 224, 16, 4, 1536, true, true, true, false, 0},
        .other_names = "genesis segagenesis segamegadrive ",
        .background = {4, INKI_PIXELS_HIGH_FIRST, 2, 0x7FF, 0x6000, 0x800, 0x1000, 0x8000},
        .color = {2, 3, {1, 5, 9}}, .sprites = &md_sprites, .screen_block = {64, 32}, .area = 1,
        .big_endian = true},
    [INK_MACHINE_SNES] = {
        .info = {"snes", "SNES", 256, 224, 16, 8, 1024, true, true, true, false, 0},
        .other_names = "sfc supernes supernintendo superfamicom snes4bpp ",
        .background = {4, INKI_PLANES_IN_PAIRS, 2, 0x3FF, 0x1C00, 0x4000, 0x8000, 0x2000},
        .color = {2, 5, {0, 5, 10}}, .sprites = &snes_sprites, .screen_block = {32, 32}, .area = 1},
    [INK_MACHINE_GBA] = {
        .info = {"gba", "Game Boy Advance", 240, 160, 16, 16, 1024, true, true, false, false, 0},
        .other_names = "gba4bpp ",
        .background = {4, INKI_PIXELS_LOW_FIRST, 2, 0x3FF, 0xF000, 0x400, 0x800, 0},
        .color = {2, 5, {0, 5, 10}}, .sprites = &gba_sprites, .screen_block = {32, 32}, .area = 1},
    [INK_MACHINE_PCE] = {
        .info = {"pce", "PC Engine", 256, 224, 16, 16, 1536, true, false, false, false, 0},
        .other_names = "turbografx turbografx16 tg16 ",
        .background = {4, INKI_PLANES_IN_PAIRS, 2, 0xFFF, 0xF000, 0, 0, 0},
        .color = {2, 3, {3, 6, 0}}, .sprites = &pce_sprites, .screen_block = {32, 32}, .area = 1},
    [INK_MACHINE_SNES_2BPP] = {
        .info = {"snes-2bpp", "SNES at 2 bits", 256, 224, 4, 8, 1024, true, true, true, false, 0},
        .other_names = "",
        .background = {2, INKI_PLANES_IN_PAIRS, 2, 0x3FF, 0x1C00, 0x4000, 0x8000, 0x2000},
        .color = {2, 5, {0, 5, 10}}, .sprites = &snes_sprites, .screen_block = {32, 32}, .area = 1},
    /* At 64 bytes a tile, 992 leave room for one screen block in 64 KiB. */
    [INK_MACHINE_SNES_8BPP] = {
        .info = {"snes-8bpp", "SNES at 8 bits", 256, 224, 256, 1, 992, true, true, true, false, 0},
        .other_names = "",
        .background = {8, INKI_PLANES_IN_PAIRS, 2, 0x3FF, 0, 0x4000, 0x8000, 0x2000},
        .color = {2, 5, {0, 5, 10}}, .sprites = &snes_sprites, .screen_block = {32, 32}, .area = 1},
    [INK_MACHINE_GBA_8BPP] = {
        .info = {"gba-8bpp", "GBA at 8 bits", 240, 160, 256, 1, 992, true, true, false, false, 0},
        .other_names = "",
        .background = {8, INKI_PIXELS_LOW_FIRST, 2, 0x3FF, 0, 0x400, 0x800, 0},
        .color = {2, 5, {0, 5, 10}}, .sprites = &gba_sprites, .screen_block = {32, 32}, .area = 1},
};
/* clang-format on */

const ink_machine_info *ink_machine_describe(ink_machine machine)
{
    return machine >= INK_MACHINE_ZX && (size_t)machine < INKI_COUNT(consoles)
               ? &consoles[machine].info
               : NULL;
}

/* Takes the next letter or digit, in lower case; 0 at the end. */
static int machine_name_next(const char **at, const char *end)
{
    while (*at < end && strchr(" -_", **at)) {
        ++*at;
    }
    int letter = *at < end ? (unsigned char)*(*at)++ : 0;
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool machine_name_is(const char *name, const char *known, size_t length)
{
    const char *name_end = name + strlen(name);
    const char *known_end = known + length;
    for (int letter = 1; letter;) {
        letter = machine_name_next(&name, name_end);
        if (letter != machine_name_next(&known, known_end)) {
            return false;
        }
    }
    return true;
}

ink_machine ink_machine_named(const char *name)
{
    for (size_t machine = INK_MACHINE_ZX; name && machine < INKI_COUNT(consoles); machine++) {
        const ink_machine_info *info = &consoles[machine].info;
        bool found = machine_name_is(name, info->name, strlen(info->name)) ||
                     machine_name_is(name, info->title, strlen(info->title));
        for (const char *other = consoles[machine].other_names; *other && !found;
             other += strcspn(other, " ") + 1) {
            found = machine_name_is(name, other, strcspn(other, " "));
        }
        if (found) {
            return (ink_machine)machine;
        }
    }
    return (ink_machine)0;
}

ink_status inki_console_find(const inki_console **console, ink_machine machine, ink_error *error)
{
    if (!ink_machine_describe(machine) || machine == INK_MACHINE_ZX) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "set machine to a console with tiles, such as INK_MACHINE_NES");
    }
    *console = &consoles[machine];
    return INK_OK;
}
