/* A session with no window: input comes from a script, and pictures go to files. */
#include "shell/desktop.h"

#include <inkblit/io.h>

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_LENGTH = 1024, LONGEST_WAIT = 36000, MOST_SCALE = 8 };

typedef struct player {
    session *run;
    int32_t scale;
    ink_animation *film; /* while recording */
    int32_t ticks_a_frame;
} player;

/* Cuts the next word off `rest`; at the end it is empty. */
static const char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, " \t");
    char *end = word + strcspn(word, " \t");
    *rest = end + strspn(end, " \t");
    *end = '\0';
    return word;
}

static bool take_number(player *play, char **rest, int32_t low, int32_t high, int32_t *number)
{
    const char *word = take_word(rest);
    char *end;
    long value = strtol(word, &end, 10);
    *number = (int32_t)value;
    return (end != word && !*end && value >= low && value <= high) ||
           desktop_fail(play->run, "expected a number from %d to %d, not \"%s\"", low, high, word);
}

static bool take_key(player *play, char **rest, int32_t *key)
{
    static const char *const names[] = {"space", "left",  "right",      "up",
                                        "down",  "click", "right-click"};
    const char *word = take_word(rest);
    *key = strlen(word) == 1 ? SDL_tolower(*word) : 0;
    for (size_t at = 0; at < COUNT(names); at++) {
        if (SDL_strcasecmp(word, names[at]) == 0) {
            *key = at ? (int32_t)at : ' ';
        }
    }
    return *key || desktop_fail(play->run, "there is no key \"%s\"", word);
}

/* Draws a frame, and saves it to `path` or else adds it to the film, if there is one. */
static bool take_picture(player *play, const char *path)
{
    session *run = play->run;
    ink_surface *picture;
    must(ink_surface_create(&picture, INK_SURFACE(.width = run->program->width * play->scale,
                                                  .height = run->program->height * play->scale,
                                                  .format = INK_FORMAT_RGBX32)));
    uint32_t duration = (uint32_t)play->ticks_a_frame * 1000 / TICKS_PER_SECOND;
    bool well = session_show(run, picture);
    if (well && path) {
        well = ink_surface_save(picture, path, INK_SAVE(.error = &run->error)) == INK_OK;
    } else if (well && play->film) {
        well = ink_animation_add(play->film, picture, duration, &run->error) == INK_OK;
    }
    ink_surface_destroy(picture);
    return well;
}

static bool pass_time(player *play, int32_t ticks)
{
    bool well = true;
    for (; well && ticks > 0; ticks--) {
        session_tick(play->run);
        if (play->film && play->run->input.tick % (uint32_t)play->ticks_a_frame == 0) {
            well = take_picture(play, NULL);
        }
    }
    return well;
}

static bool obey_wait(player *play, char **rest)
{
    int32_t ticks;
    return take_number(play, rest, 0, LONGEST_WAIT, &ticks) && pass_time(play, ticks);
}

static bool set_key(player *play, char **rest, bool down)
{
    int32_t key;
    bool well = take_key(play, rest, &key);
    session_key(play->run, key, down);
    return well;
}

static bool obey_down(player *play, char **rest)
{
    return set_key(play, rest, true);
}

static bool obey_up(player *play, char **rest)
{
    return set_key(play, rest, false);
}

static bool obey_press(player *play, char **rest)
{
    int32_t key;
    int32_t ticks = 1;
    if (!take_key(play, rest, &key) ||
        (**rest && !take_number(play, rest, 1, LONGEST_WAIT, &ticks))) {
        return false;
    }
    session_key(play->run, key, true);
    bool well = pass_time(play, ticks);
    session_key(play->run, key, false);
    return well;
}

static bool obey_point(player *play, char **rest)
{
    session *run = play->run;
    return take_number(play, rest, 0, run->program->width - 1, &run->input.pointer.x) &&
           take_number(play, rest, 0, run->program->height - 1, &run->input.pointer.y);
}

static bool obey_scale(player *play, char **rest)
{
    return take_number(play, rest, 1, MOST_SCALE, &play->scale);
}

static bool obey_record(player *play, char **rest)
{
    ink_animation_destroy(play->film);
    must(ink_animation_create(&play->film, NULL));
    return take_number(play, rest, 1, LONGEST_WAIT, &play->ticks_a_frame);
}

static const char *take_rest(char **rest)
{
    const char *text = *rest;
    *rest += strlen(text);
    return text;
}

static bool obey_save(player *play, char **rest)
{
    if (!play->film) {
        return take_picture(play, take_rest(rest));
    }
    ink_status status =
        ink_animation_save(play->film, take_rest(rest), INK_SAVE(.error = &play->run->error));
    ink_animation_destroy(play->film);
    play->film = NULL;
    return status == INK_OK;
}

static bool obey_expect(player *play, char **rest)
{
    const char *wanted = take_rest(rest);
    char status[STATUS_LENGTH];
    if (!take_picture(&(player){.run = play->run, .scale = 1}, NULL)) {
        return false;
    }
    play->run->program->describe(status);
    return strstr(status, wanted) ||
           desktop_fail(play->run, "expected \"%s\", but the status is \"%s\"", wanted, status);
}

static bool obey(player *play, char *rest)
{
    static const struct {
        const char *name;
        bool (*obey)(player *play, char **rest);
    } commands[] = {{"wait", obey_wait},     {"down", obey_down},   {"up", obey_up},
                    {"press", obey_press},   {"point", obey_point}, {"scale", obey_scale},
                    {"record", obey_record}, {"save", obey_save},   {"expect", obey_expect}};
    const char *name = take_word(&rest);
    for (size_t at = 0; at < COUNT(commands); at++) {
        if (SDL_strcasecmp(name, commands[at].name) == 0) {
            return commands[at].obey(play, &rest) &&
                   (!*rest || desktop_fail(play->run, "\"%s\" is left over", rest));
        }
    }
    return !*name || desktop_fail(play->run, "there is no command \"%s\"", name);
}

/* Commands are parted by semicolons, and # starts a comment. */
static bool obey_line(player *play, const char *text, size_t length)
{
    for (size_t at = 0; at < length && text[at] != '#'; at += text[at] == ';') {
        size_t span = strcspn(text + at, ";#\r\n");
        char command[LINE_LENGTH] = "";
        if (span >= sizeof command) {
            return desktop_fail(play->run, "a command is longer than %d bytes", LINE_LENGTH - 1);
        }
        memcpy(command, text + at, span);
        at += span;
        while (span > 0 && SDL_isspace(command[span - 1])) {
            command[--span] = '\0';
        }
        if (!obey(play, command)) {
            return false;
        }
    }
    return true;
}

bool script_run(session *run, const char *name, const char *script)
{
    player play = {.run = run, .scale = 1};
    bool well = true;
    int32_t line = 0;
    script += strncmp(script, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (; well && *script; line++) {
        size_t length = strcspn(script, "\r\n");
        well = obey_line(&play, script, length);
        script += length;
        script += *script == '\r';
        script += *script == '\n';
    }
    ink_animation_destroy(play.film);
    ink_error cause = run->error;
    return well || desktop_fail(run, "%s: line %d: %s", name, line, cause.message);
}
