/* A NES state that owns its bytes, and the files that those bytes come from. */
#include "machines/nes/ppu.h"

enum {
    INES_HEADER_BYTES = 16,
    INES_TRAINER_BYTES = 512,
    INES_PRG_BANK = 16384,
    INES_CHR_BANK = 8192
};

struct ink_nes_screen {
    ink_nes_state state; /* it points into what follows */
    uint8_t *chr_file;   /* the CHR alone, or a cartridge round it */
    size_t cartridge_length;
    uint8_t nametables[4 * INK_NES_NAMETABLE_BYTES];
    uint8_t palette[INKI_NES_PALETTE_BYTES];
    uint8_t oam[4 * INKI_NES_SPRITES];
    uint8_t master[INK_NES_MASTER_BYTES];
    size_t master_length;
    ink_allocator allocator;
};

/* The size of a ROM. NES 2.0 adds four bits to the count of banks; when they are all set, the
 * count's byte holds an exponent and a multiplier instead. */
static uint64_t ines_rom_bytes(unsigned count, unsigned high, uint64_t bank)
{
    if (high == 15) {
        return (UINT64_C(1) << INKI_MIN(count >> 2, 40)) * ((count & 3) * 2 + 1);
    }
    return (high << 8 | count) * bank;
}

static bool ines_is_cartridge(const uint8_t *bytes, size_t length)
{
    return length >= 4 && memcmp(bytes, "NES\x1A", 4) == 0;
}

/* Narrows a cartridge to its CHR ROM. */
static ink_status ines_find_chr(const uint8_t **bytes, size_t *length, ink_error *error)
{
    const uint8_t *header = *bytes;
    if (!ines_is_cartridge(header, *length)) {
        return INKI_FAIL(error, INK_ERROR_DATA, "an iNES cartridge starts with \"NES\" and 0x1A");
    }
    if (*length < INES_HEADER_BYTES) {
        return INKI_FAIL(error, INK_ERROR_DATA,
                         "the cartridge is %zu bytes, but its header needs 16", *length);
    }
    unsigned high = (header[7] & 0x0C) == 0x08 ? header[9] : 0;
    uint64_t start = INES_HEADER_BYTES + (header[6] & 4 ? INES_TRAINER_BYTES : 0U) +
                     ines_rom_bytes(header[4], high & 15, INES_PRG_BANK);
    uint64_t size = ines_rom_bytes(header[5], high >> 4, INES_CHR_BANK);
    if (size == 0) {
        return INKI_FAIL(error, INK_ERROR_UNSUPPORTED,
                         "the file holds no tiles: the cartridge has CHR RAM, which its program "
                         "fills as it runs");
    }
    if (start + size > *length) {
        return INKI_FAIL(error, INK_ERROR_DATA,
                         "the cartridge is %zu bytes, but its header needs %llu: %llu of CHR ROM "
                         "from byte %llu",
                         *length, (unsigned long long)(start + size), (unsigned long long)size,
                         (unsigned long long)start);
    }
    *bytes += start;
    *length = (size_t)size;
    return INK_OK;
}

static ink_status nes_keep_chr(ink_nes_screen *screen, const uint8_t *bytes, size_t length,
                               ink_error *error)
{
    uint8_t *chr = inki_allocate(&screen->allocator, length, 1);
    if (!chr) {
        return inki_out_of_memory(error);
    }
    memcpy(chr, bytes, length);
    inki_release(&screen->allocator, screen->chr_file);
    screen->state.chr = screen->chr_file = chr;
    screen->cartridge_length = 0;
    screen->state.chr_length = length;
    return INK_OK;
}

static ink_status nes_set_cartridge(ink_nes_screen *screen, const uint8_t *bytes, size_t length,
                                    ink_error *error)
{
    const uint8_t *chr = bytes;
    size_t chr_length = length;
    ink_status status = ines_find_chr(&chr, &chr_length, error);
    ptrdiff_t start = status ? 0 : chr - bytes;
    status = status ? status
                    : inki_nes_check_length(INK_NES_PART_CHR, chr_length, INK_ERROR_DATA, error);
    status = status ? status : nes_keep_chr(screen, bytes, length, error);
    if (!status) {
        screen->state.chr += start;
        screen->state.chr_length = chr_length;
        screen->cartridge_length = length;
    }
    return status;
}

static ink_status nes_set_chr(ink_nes_screen *screen, const uint8_t *bytes, size_t length,
                              ink_error *error)
{
    if (length == 0) {
        return INKI_FAIL(error, INK_ERROR_DATA, "the CHR data is 0 bytes, but a tile needs 16");
    }
    ink_status status = inki_nes_check_length(INK_NES_PART_CHR, length, INK_ERROR_DATA, error);
    return status ? status : nes_keep_chr(screen, bytes, length, error);
}

/* Every other part has room for its longest form. */
static void nes_keep(ink_nes_screen *screen, ink_nes_part part, const uint8_t *bytes, size_t length)
{
    ink_nes_state *state = &screen->state;
    if (part == INK_NES_PART_NAMETABLES) {
        state->nametables_length = INKI_MAX(length, INK_NES_NAMETABLE_BYTES);
    } else if (part == INK_NES_PART_PALETTE) {
        state->palette_length = length;
    } else if (part == INK_NES_PART_OAM) {
        state->oam_length = length;
    } else if (part == INK_NES_PART_MASTER) {
        screen->master_length = length;
    }
    if (length) {
        memmove(ink_nes_bytes(screen, part, NULL), bytes, length);
    }
}

ink_status ink_nes_set_bytes(ink_nes_screen *screen, ink_nes_part part, const void *bytes,
                             size_t length, ink_error *error)
{
    if (!screen || (!bytes && length) || (unsigned)part > INK_NES_PART_CARTRIDGE) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "give a screen, an INK_NES_PART_ and its bytes");
    }
    if (part == INK_NES_PART_CARTRIDGE ||
        (part == INK_NES_PART_CHR && ines_is_cartridge(bytes, length))) {
        return nes_set_cartridge(screen, bytes, length, error);
    }
    if (part == INK_NES_PART_CHR) {
        return nes_set_chr(screen, bytes, length, error);
    }
    /* A game that uses fewer than four sub-palettes may keep no more. The rest are black. */
    uint8_t whole[16];
    if (part == INK_NES_PART_PALETTE && length && length < sizeof whole && length % 4 == 0) {
        memset(whole, INKI_NES_BLACK, sizeof whole);
        bytes = memcpy(whole, bytes, length);
        length = sizeof whole;
    }
    bool tiles_only = part == INK_NES_PART_NAMETABLES && length == INKI_NES_ATTRIBUTES_AT;
    ink_status status =
        tiles_only ? INK_OK : inki_nes_check_length(part, length, INK_ERROR_DATA, error);
    if (!status) {
        nes_keep(screen, part, bytes, length);
    }
    return status;
}

static ink_status nes_copy_state(ink_nes_screen *screen, const ink_nes_state *given,
                                 ink_error *error)
{
    ink_nes_state *state = &screen->state;
    *state = *given;
    state->size = sizeof *state;
    state->nametables = screen->nametables;
    state->palette = screen->palette;
    state->oam = screen->oam;
    nes_keep(screen, INK_NES_PART_NAMETABLES, given->nametables, given->nametables_length);
    nes_keep(screen, INK_NES_PART_OAM, given->oam, given->oam_length);
    if (given->palette) {
        nes_keep(screen, INK_NES_PART_PALETTE, given->palette, given->palette_length);
    } else {
        inki_nes_colors(INK_NES_STATE(.palette = NULL), screen->palette);
        state->palette_length = 16;
    }
    return given->chr ? nes_keep_chr(screen, given->chr, given->chr_length, error) : INK_OK;
}

ink_status ink_nes_create(ink_nes_screen **screen, const ink_nes_options *options)
{
    static const ink_nes_state blank = {.size = sizeof blank};
    ink_nes_options full;
    ink_status status = INKI_IMPORT(ink_nes_options, error, &full, options);
    options = &full;
    if (!screen) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "the screen's address is NULL");
    }
    *screen = NULL;
    const ink_nes_state *state = options->state ? options->state : &blank;
    status = status ? status : inki_nes_check_state(state, options->error);
    if (status) {
        return status;
    }
    ink_nes_screen *made = inki_allocate_zeroed(options->allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    made->allocator = inki_allocator(options->allocator);
    status = nes_copy_state(made, state, options->error);
    if (status) {
        ink_nes_destroy(made);
        return status;
    }
    *screen = made;
    return INK_OK;
}

void ink_nes_destroy(ink_nes_screen *screen)
{
    if (screen) {
        inki_release(&screen->allocator, screen->chr_file);
        inki_release(&screen->allocator, screen);
    }
}

/* Like a surface's rows, a screen's insides may be edited through a const pointer. */
ink_nes_state *ink_nes_state_of(const ink_nes_screen *screen)
{
    return screen ? (ink_nes_state *)&screen->state : NULL;
}

static const uint8_t *nes_part(const ink_nes_screen *screen, ink_nes_part part, size_t *length)
{
    switch (part) {
    case INK_NES_PART_CHR:
        *length = screen->state.chr_length;
        return screen->state.chr;
    case INK_NES_PART_CARTRIDGE:
        *length = screen->cartridge_length;
        return screen->chr_file;
    case INK_NES_PART_NAMETABLES:
        *length = screen->state.nametables_length;
        return screen->nametables;
    case INK_NES_PART_NAMES:
        *length = INKI_NES_ATTRIBUTES_AT;
        return screen->nametables;
    case INK_NES_PART_ATTRIBUTES:
        *length = INK_NES_NAMETABLE_BYTES - INKI_NES_ATTRIBUTES_AT;
        return screen->nametables + INKI_NES_ATTRIBUTES_AT;
    case INK_NES_PART_PALETTE:
        *length = screen->state.palette_length;
        return screen->palette;
    case INK_NES_PART_OAM:
        *length = screen->state.oam_length;
        return screen->oam;
    case INK_NES_PART_MASTER:
        *length = screen->master_length;
        return screen->master;
    default:
        return NULL;
    }
}

uint8_t *ink_nes_bytes(const ink_nes_screen *screen, ink_nes_part part, size_t *length)
{
    size_t found = 0;
    const uint8_t *bytes = screen ? nes_part(screen, part, &found) : NULL;
    if (length) {
        *length = found;
    }
    return found ? (uint8_t *)bytes : NULL;
}
