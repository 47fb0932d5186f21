/* What an example is. The same program runs in a window, from a script and in a browser. */
#ifndef EXAMPLES_PROGRAM_H
#define EXAMPLES_PROGRAM_H

#include <inkblit/inkblit.h>

enum { TICKS_PER_SECOND = 60, STATUS_LENGTH = 200 };

/* A letter, digit or sign is its own key, in lower case. */
enum { KEY_LEFT = 1, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_CLICK, KEY_RIGHT_CLICK, KEY_COUNT = 128 };

typedef struct input {
    bool held[KEY_COUNT];
    bool pressed[KEY_COUNT]; /* since the last tick */
    ink_point pointer;       /* in the program's own pixels */
    uint32_t tick;
} input;

typedef struct program {
    const char *name, *title, *keys;
    int32_t width, height;

    /* `files` ends with NULL. After a failure, as after success, `stop` is called. */
    bool (*start)(const char *const *files, ink_error *error);
    void (*update)(const input *in);
    /* Draws a frame, adds its own wishes to `view`, and returns the canvas to present. */
    ink_canvas *(*draw)(ink_view *view);
    /* One line on how things stand, of up to STATUS_LENGTH bytes. */
    void (*describe)(char *status);
    void (*stop)(void);
    /* Optional: called once the frame has been presented. */
    void (*shown)(void);
    /* Optional: whether stopping now would lose work. */
    bool (*has_unsaved_work)(void);
} program;

extern const program scene_program, platformer_program, panorama_program, swarm_program,
    dungeon_program, kart_program, reef_program, editor_program;

_Noreturn void give_up(ink_status status);

/* For calls that fail only for want of memory: says so, and exits. */
static inline void must(ink_status status)
{
    if (status != INK_OK) {
        give_up(status);
    }
}

/* 1, 0 or -1, by which of two opposite keys is held. */
static inline int32_t input_axis(const input *in, int32_t less, int32_t more)
{
    return in->held[more] - in->held[less];
}

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
