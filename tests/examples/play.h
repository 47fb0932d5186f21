/* Playing an example from a script, and looking at what it shows. */
#ifndef TESTS_EXAMPLES_PLAY_H
#define TESTS_EXAMPLES_PLAY_H

#include "shell/desktop.h"
#include "testing.h"

#include <inkblit/io.h>

extern session run;

/* Starts a program, on up to three files. */
#define begin(program, ...) begin_with(program, (const char *const[4]){__VA_ARGS__})
void begin_with(const program *chosen, const char *const *files);

/* Fails the test if the script does. */
void play(const char *script);

/* Plays a script, and makes the caller a picture of the frame, at the program's own size. */
ink_surface *shot_after(const char *script);

uint32_t rgb_at(const ink_surface *picture, int32_t x, int32_t y);

/* How many colours there are in an area, counting no further than 1000. */
size_t count_colors(const ink_surface *picture, ink_rect area);
size_t count_differences(const ink_surface *one, const ink_surface *other, ink_rect area);

/* How many 8x8 cells have more than two colours. */
size_t count_rich_cells(const ink_surface *picture);

/* Makes the caller a copy of a file's bytes, with a zero after them. */
char *read_file(const char *path, size_t *length);

int test_shell(void);
int test_scenery(void);
int test_geometry(void);
int test_swarm(void);
int test_platformer(void);
int test_editor(void);

#endif
