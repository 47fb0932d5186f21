/* The examples' host in a browser, and the calls by which gallery.js runs them. */
#include "platformer/room.h"
#include "shell/host.h"
#include "shell/session.h"

#include "baked_room.h"

#include <emscripten.h>
#include <emscripten/html5.h>
#include <string.h>

static session run;
static ink_surface *stage;

// clang-format off
EM_JS(void, download, (const char *name, const uint8_t *bytes, size_t length), {
    Module.download(UTF8ToString(name), HEAPU8.slice(bytes, bytes + length));
})
// clang-format on

double host_seconds(void)
{
    return emscripten_get_now() / 1000;
}

ink_gl_loader host_opengl(void)
{
    static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    if (context <= 0) {
        EmscriptenWebGLContextAttributes wanted;
        emscripten_webgl_init_context_attributes(&wanted);
        wanted.majorVersion = 2;
        context = emscripten_webgl_create_context("#webgl", &wanted);
    }
    return context > 0 && !emscripten_is_webgl_context_lost(context) &&
                   emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS
               ? emscripten_webgl_get_proc_address
               : NULL;
}

ink_status host_save_screen(const ink_zx_screen *screen, const char *name, ink_error *error)
{
    (void)error;
    download(name, ink_zx_bytes(screen, NULL), INK_ZX_SCREEN_BYTES);
    return INK_OK;
}

bool room_load(room *loaded, const char *path, ink_error *error)
{
    (void)path, (void)error;
    _Static_assert(sizeof baked_room_data == sizeof *loaded, "a room is bytes, with no padding");
    memcpy(loaded, baked_room_data, sizeof *loaded);
    return true;
}

/* NULL after the last program. */
EMSCRIPTEN_KEEPALIVE const char *gallery_name(size_t index)
{
    return programs[index] ? programs[index]->name : NULL;
}

EMSCRIPTEN_KEEPALIVE const char *gallery_title(size_t index)
{
    return programs[index]->title;
}

EMSCRIPTEN_KEEPALIVE const char *gallery_keys(size_t index)
{
    return programs[index]->keys;
}

EMSCRIPTEN_KEEPALIVE void gallery_start(size_t index)
{
    if (!stage) {
        must(ink_surface_create(&stage, INK_SURFACE(.width = STAGE_WIDTH, .height = STAGE_HEIGHT,
                                                    .format = INK_FORMAT_RGBX32)));
    }
    must(session_start(&run, programs[index], NULL) ? INK_OK : run.error.status);
}

EMSCRIPTEN_KEEPALIVE void gallery_key(int32_t key, bool down)
{
    session_key(&run, key, down);
}

EMSCRIPTEN_KEEPALIVE void gallery_point(int32_t x, int32_t y)
{
    session_point(&run, x, y);
}

/* Runs some ticks, and returns the stage's pixels. */
EMSCRIPTEN_KEEPALIVE const uint8_t *gallery_frame(int32_t ticks)
{
    while (ticks-- > 0) {
        session_tick(&run);
    }
    session_show(&run, stage);
    return ink_surface_row(stage, 0);
}

EMSCRIPTEN_KEEPALIVE const char *gallery_status(void)
{
    static char status[STATUS_LENGTH];
    run.program->describe(status);
    return run.error.status ? run.error.message : status;
}
