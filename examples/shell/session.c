#include "shell/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const program *const programs[] = {&scene_program,
                                   &platformer_program,
                                   &kart_program,
                                   &reef_program,
                                   &panorama_program,
                                   &swarm_program,
                                   &dungeon_program,
#ifndef __EMSCRIPTEN__ /* a page has no files to edit */
                                   &editor_program,
#endif
                                   NULL};

void give_up(ink_status status)
{
    fprintf(stderr, "inkblit-demo: %s\n", ink_status_text(status));
    exit(2);
}

const program *session_find(const char *name)
{
    const program *const *found = programs;
    while (*found && strcmp((*found)->name, name) != 0) {
        found++;
    }
    return *found;
}

bool session_start(session *run, const program *next, const char *const *files)
{
    static const char *const no_files[] = {NULL};
    session_stop(run);
    *run = (session){.program = next, .input.pointer = {-1, -1}};
    if (!next->start(files ? files : no_files, &run->error)) {
        session_stop(run);
    }
    return run->program != NULL;
}

void session_stop(session *run)
{
    if (run->program) {
        run->program->stop();
        run->program = NULL;
    }
}

void session_key(session *run, int32_t key, bool down)
{
    if (key > 0 && key < KEY_COUNT) {
        run->input.pressed[key] |= down && !run->input.held[key];
        run->input.held[key] = down;
    }
}

void session_point(session *run, int32_t x, int32_t y)
{
    ink_rect area = run->area;
    if (area.width > 0) {
        run->input.pointer.x = x < area.x ? -1 : (x - area.x) * run->program->width / area.width;
        run->input.pointer.y = y < area.y ? -1 : (y - area.y) * run->program->height / area.height;
    }
}

void session_tick(session *run)
{
    run->program->update(&run->input);
    memset(run->input.pressed, 0, sizeof run->input.pressed);
    run->input.tick++;
}

bool session_show(session *run, ink_surface *window)
{
    ink_view view = *INK_VIEW(.tick = run->input.tick, .border = INK_RGB(0));
    ink_canvas *canvas = run->program->draw(&view);
    view.scale =
        ink_fit_window(canvas, ink_surface_width(window), ink_surface_height(window), &run->area);
    view.x = run->area.x;
    view.y = run->area.y;
    ink_present(canvas, window, &view);
    if (run->program->shown) {
        run->program->shown();
    }
    return ink_canvas_take_error(canvas, &run->error) == INK_OK;
}
