/* The calls by which converter-worker.js turns a picture into a Spectrum or NES screen. */
#include <inkblit/convert.h>
#include <inkblit/inkblit.h>

#include <emscripten.h>

static ink_surface *picture;
static ink_error error;

// clang-format off
EM_JS(void, give_file, (const char *extension, const uint8_t *bytes, size_t length), {
    Module.giveFile(UTF8ToString(extension), HEAPU8.slice(bytes, bytes + length));
})
EM_JS(void, give_preview, (const uint8_t *pixels, int32_t width, int32_t height), {
    Module.givePreview(HEAPU8.slice(pixels, pixels + width * height * 4), width, height);
})
EM_JS(void, give_progress, (float done), { Module.giveProgress(done); })
// clang-format on

static bool report_progress(void *user, float done)
{
    (void)user;
    give_progress(done);
    return true;
}

static ink_status make_zx(ink_surface *preview, const ink_convert_options *options)
{
    ink_zx_screen *screen;
    ink_status status = ink_convert_zx(&screen, picture, options);
    if (status == INK_OK) {
        give_file(".scr", ink_zx_bytes(screen, NULL), INK_ZX_SCREEN_BYTES);
        status = ink_zx_render(preview, INK_ZX_VIEW(.screen = screen, .error = &error));
    }
    ink_zx_destroy(screen);
    return status;
}

static ink_status make_nes(ink_surface *preview, const ink_convert_options *options)
{
    ink_nes_screen *screen;
    ink_status status = ink_convert_nes(&screen, picture, options);
    if (status == INK_OK) {
        const ink_nes_state *state = ink_nes_state_of(screen);
        give_file(".nam", state->nametables, state->nametables_length);
        give_file(".chr", state->chr, state->chr_length);
        give_file(".pal", state->palette, state->palette_length);
        status = ink_nes_render(preview, state, INK_NES_VIEW(.error = &error));
    }
    ink_nes_destroy(screen);
    return status;
}

/* Where to put the picture's RGBA pixels; NULL on failure. */
EMSCRIPTEN_KEEPALIVE uint8_t *converter_open(int32_t width, int32_t height)
{
    ink_surface_destroy(picture);
    ink_status status =
        ink_surface_create(&picture, INK_SURFACE(.width = width, .height = height,
                                                 .format = INK_FORMAT_RGBA32, .error = &error));
    return status == INK_OK ? ink_surface_row(picture, 0) : NULL;
}

EMSCRIPTEN_KEEPALIVE bool converter_run(bool for_nes, ink_dither dither, ink_fit fit)
{
    const ink_convert_options *options =
        INK_CONVERT(.dither = dither, .fit = fit, .progress = report_progress, .error = &error);
    int32_t width = INK_ZX_WIDTH; /* the NES has the same */
    int32_t height = for_nes ? INK_NES_HEIGHT : INK_ZX_HEIGHT;
    ink_surface *preview;
    bool made = ink_surface_create(&preview, INK_SURFACE(.width = width, .height = height,
                                                         .format = INK_FORMAT_RGBX32,
                                                         .error = &error)) == INK_OK &&
                (for_nes ? make_nes : make_zx)(preview, options) == INK_OK;
    if (made) {
        give_preview(ink_surface_row(preview, 0), width, height);
    }
    ink_surface_destroy(preview);
    return made;
}

EMSCRIPTEN_KEEPALIVE const char *converter_error(void)
{
    return error.message;
}
