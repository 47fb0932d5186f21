/* Spectrum files. Whatever loads must save as the same bytes. */
#include "fuzz.h"

/* Whether the screen can be saved in this format, as these very bytes. */
static bool saves_as(const ink_zx_screen *screen, ink_zx_format format, const uint8_t *data,
                     size_t length)
{
    size_t needed;
    if (ink_zx_encode(screen, format, NULL, 0, &needed, NULL)) {
        return false;
    }
    uint8_t *file = malloc(needed);
    bool same = file && !ink_zx_encode(screen, format, file, needed, &needed, NULL) &&
                needed == length && memcmp(file, data, length) == 0;
    free(file);
    return same;
}

/* Translating and showing are slow, so the file's last byte chooses whether to try one. */
static void use_screen(const ink_zx_screen *screen, ink_file_format format, const uint8_t *data,
                       size_t length)
{
    uint8_t choice = data[length - 1] % 64;
    if (choice <= INK_ZX_FORMAT_TAP) {
        saves_as(screen, (ink_zx_format)choice, data, length);
    } else if (choice == 63) {
        fuzz_surface(data, length, format);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    static const ink_file_format formats[] = {INK_FILE_SCR, INK_FILE_MLT, INK_FILE_IFL,
                                              INK_FILE_TAP};
    for (int n = INK_ZX_FORMAT_SCR; n <= INK_ZX_FORMAT_TAP; n++) {
        ink_error error;
        ink_load_options options = fuzz_options(data, length, formats[n], &error);
        ink_zx_screen *screen;
        if (fuzz_loaded(ink_zx_load(&screen, "fuzz", &options), &error)) {
            if (!saves_as(screen, (ink_zx_format)n, data, length)) {
                abort();
            }
            use_screen(screen, formats[n], data, length);
        }
        ink_zx_destroy(screen);
    }
    return 0;
}
