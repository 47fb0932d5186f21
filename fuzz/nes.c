/* Raw NES files: the bytes are tried as each part of a screen, which is then shown and checked. */
#include "fuzz.h"

#include <inkblit/check.h>

static void use_screen(const ink_nes_screen *screen, const uint8_t *registers)
{
    ink_nes_state *state = ink_nes_state_of(screen);
    state->ctrl = registers[0];
    state->mask = INK_NES_MASK(registers[1]);
    state->scroll_x = registers[2];
    state->scroll_y = registers[3];
    state->mirroring = (ink_nes_mirroring)(registers[0] >> 7);
    state->unlimited_sprites = registers[0] & 0x40;
    ink_surface *window;
    ink_report *report;
    ink_nes_view view = *INK_NES_VIEW(.first_line = registers[2], .line_count = 24);
    view.master = ink_nes_bytes(screen, INK_NES_PART_MASTER, &view.master_length);
    if (ink_surface_create(&window,
                           INK_SURFACE(.width = 256, .height = 240, .format = INK_FORMAT_RGBA32)) ||
        ink_nes_render(window, state, &view) ||
        ink_check(&report, INK_CHECK(.state = state, .machine = INK_MACHINE_NES))) {
        abort();
    }
    ink_nes_hit hit;
    ink_nes_pick(&hit, state, registers[3], registers[2], INK_NES_LAYER_VISIBLE);
    ink_report_destroy(report);
    ink_surface_destroy(window);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    ink_nes_screen *screen;
    if (ink_nes_create(&screen, NULL)) {
        abort();
    }
    bool loaded = false;
    for (int part = INK_NES_PART_CHR; part <= INK_NES_PART_CARTRIDGE; part++) {
        ink_error error;
        ink_load_options options = fuzz_options(data, length, INK_FILE_CHR, &error);
        loaded |=
            fuzz_loaded(ink_nes_load_part(screen, (ink_nes_part)part, "fuzz", &options), &error);
    }
    if (loaded && length >= 4) {
        use_screen(screen, data + length - 4);
    }
    ink_nes_destroy(screen);
    fuzz_surface(data, length, INK_FILE_NAM);
    return fuzz_surface(data, length, INK_FILE_CHR);
}
