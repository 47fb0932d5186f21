/* Spectrum files. Whatever loads must save as the same bytes. */
#include "fuzz.h"

static void check_saving(const ink_zx_screen *screen, ink_zx_format own, const uint8_t *data,
                         size_t length)
{
    for (int format = INK_ZX_FORMAT_SCR; format <= INK_ZX_FORMAT_TAP; format++) {
        size_t needed;
        ink_status status = ink_zx_encode(screen, (ink_zx_format)format, NULL, 0, &needed, NULL);
        uint8_t *file = malloc(needed + 1);
        status = status ? status
                        : ink_zx_encode(screen, (ink_zx_format)format, file, needed, &needed, NULL);
        if (format == (int)own && (status || needed != length || memcmp(file, data, length) != 0)) {
            abort();
        }
        free(file);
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
            check_saving(screen, (ink_zx_format)n, data, length);
            fuzz_surface(data, length, formats[n]);
        }
        ink_zx_destroy(screen);
    }
    return 0;
}
