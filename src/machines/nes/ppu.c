/* The picture processor's rules for states, palettes and sprites. */
#include "machines/nes/ppu.h"

_Static_assert(sizeof(ink_nes_state) == 9 * sizeof(size_t) + 24,
               "programs copy the state that a screen hands out, so it can never grow");

/* NULL if a part may have this length; else the lengths that it may have. */
static const char *nes_expected_length(ink_nes_part part, size_t length)
{
    switch (part) {
    case INK_NES_PART_CHR:
        return length % INK_NES_TILE_BYTES ? "a multiple of 16, such as 4096 or 8192" : NULL;
    case INK_NES_PART_NAMETABLES:
        return length == 1024 || length == 2048 || length == 4096
                   ? NULL
                   : "1024, 2048 or 4096 (or, in a file, 960 without the attributes)";
    case INK_NES_PART_NAMES:
        return length == INKI_NES_ATTRIBUTES_AT ? NULL : "960";
    case INK_NES_PART_ATTRIBUTES:
        return length == 64 ? NULL : "64";
    case INK_NES_PART_PALETTE:
        return length == 16 || length == 32 ? NULL : "16 or 32";
    case INK_NES_PART_OAM:
        return length % 4 || length > 256 ? "a multiple of 4, up to 256" : NULL;
    default:
        return length == 192 || length == INK_NES_MASTER_BYTES ? NULL : "192 or 1536";
    }
}

ink_status inki_nes_check_length(ink_nes_part part, size_t length, ink_status failure,
                                 ink_error *error)
{
    static const char *const names[] = {
        "CHR data",    "nametable data", "table of tile numbers", "attribute table",
        "NES palette", "OAM data",       "master palette"};
    const char *expected = nes_expected_length(part, length);
    if (expected) {
        return INKI_FAIL(error, failure, "the %s is %zu bytes, but must be %s", names[part], length,
                         expected);
    }
    return INK_OK;
}

ink_status inki_nes_check_bytes(ink_nes_part part, const uint8_t *bytes, size_t length,
                                const char *name, ink_error *error)
{
    if (!bytes != !length) {
        /* A game with no sprites this frame passes its buffer and a length of 0. */
        bool may_be_empty = bytes && part == INK_NES_PART_OAM;
        return may_be_empty ? INK_OK
                            : INKI_FAIL(error, INK_ERROR_ARGUMENT,
                                        "set both %s and %s_length, or neither", name, name);
    }
    return length ? inki_nes_check_length(part, length, INK_ERROR_ARGUMENT, error) : INK_OK;
}

ink_status inki_nes_check_mask(uint32_t mask, ink_error *error)
{
    if (mask && mask != INK_NES_MASK(mask)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "mask is the bare number 0x%lx: wrap it in INK_NES_MASK",
                         (unsigned long)mask);
    }
    return INK_OK;
}

static ink_status nes_check_registers(const ink_nes_state *state, ink_error *error)
{
    if ((uint32_t)state->ctrl > 255) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "ctrl is 0x%lx, but PPUCTRL is one byte",
                         (unsigned long)(uint32_t)state->ctrl);
    }
    if (state->scroll_y < 0 || state->scroll_y > 255) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "scroll_y is %ld, but must be 0 to 255: INK_NES_CTRL_BELOW adds 240",
                         (long)state->scroll_y);
    }
    if ((unsigned)state->mirroring > INK_NES_MIRROR_HORIZONTAL) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "mirroring is %d, which is no INK_NES_MIRROR_",
                         (int)state->mirroring);
    }
    return inki_nes_check_mask(state->mask, error);
}

ink_status inki_nes_check_state(const ink_nes_state *state, ink_error *error)
{
    if (!state) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the state is NULL");
    }
    /* Since the struct is frozen, the caller's own is whole once its size has passed. */
    ink_nes_state full;
    ink_status status = INKI_IMPORT_WITH(ink_nes_state, unlimited_sprites, &full, state, error);
    if (status) {
        return status;
    }
    const struct {
        ink_nes_part part;
        const uint8_t *bytes;
        size_t length;
        const char *name;
    } parts[] = {
        {INK_NES_PART_CHR, state->chr, state->chr_length, "chr"},
        {INK_NES_PART_NAMETABLES, state->nametables, state->nametables_length, "nametables"},
        {INK_NES_PART_PALETTE, state->palette, state->palette_length, "palette"},
        {INK_NES_PART_OAM, state->oam, state->oam_length, "oam"},
    };
    for (size_t n = 0; n < INKI_COUNT(parts) && !status; n++) {
        status = inki_nes_check_bytes(parts[n].part, parts[n].bytes, parts[n].length, parts[n].name,
                                      error);
    }
    return status ? status : nes_check_registers(state, error);
}

void inki_nes_colors(const ink_nes_state *state, uint8_t *colors)
{
    static const uint8_t greys[4] = {INKI_NES_BLACK, 0x00, 0x10, 0x30};
    const uint8_t *palette = state->palette ? state->palette : greys;
    size_t length = state->palette ? state->palette_length : sizeof greys;
    unsigned kept = inki_nes_mask(state->mask) & INK_NES_MASK_GREYSCALE ? 0x30 : 0x3F;
    for (size_t address = 0; address < INKI_NES_PALETTE_BYTES; address++) {
        /* Value 0 shows the backdrop, and address 16 is the same storage as address 0. */
        colors[address] = (uint8_t)(palette[(address & 3 ? address : 16) & (length - 1)] & kept);
    }
}

int32_t inki_nes_slivers(const ink_nes_state *state, int32_t y, inki_nes_sliver *slivers,
                         int32_t most)
{
    bool tall = state->ctrl & INK_NES_CTRL_TALL_SPRITES;
    int32_t height = tall ? 16 : 8;
    int32_t count = 0;
    for (size_t at = 0; at < state->oam_length && count < most; at += 4) {
        const uint8_t *entry = state->oam + at;
        /* Sprites are found during the line before, so each shows one line below its Y. */
        int32_t row = y - 1 - entry[0];
        if ((uint32_t)row >= (uint32_t)height) {
            continue;
        }
        row = entry[2] & INK_NES_SPRITE_FLIP_Y ? height - 1 - row : row;
        int32_t tile = tall ? (entry[1] & 1) * 256 + (entry[1] & 0xFE) + row / 8
                            : (state->ctrl & INK_NES_CTRL_SPRITES_HIGH ? 256 : 0) + entry[1];
        slivers[count++] = (inki_nes_sliver){(int32_t)(at / 4), entry[3], tile, row & 7, entry[2]};
    }
    return count;
}
