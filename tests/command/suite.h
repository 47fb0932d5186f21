/* Running the inkblit command in a scratch folder. */
#ifndef TESTS_COMMAND_SUITE_H
#define TESTS_COMMAND_SUITE_H

#include "scratch.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct outcome {
    int status;
    file_text out, err;
} outcome;

/* Runs inkblit on the words of `line`, which are split at spaces. */
void run(const char *line, outcome *result);

/* It must succeed and say nothing on standard error. */
void run_quietly(const char *line);

/* It must exit with 2, after one line on standard error that mentions `words`. */
void assert_fails(const char *line, const char *words);

/* Saves hero.png: two rows, 0 1 2 and 3 2 1, of transparent, red, red again and grey 153. */
void save_hero(void);

int test_convert(void);
int test_frame(void);
int test_machines(void);
int test_render(void);
int test_spectrum(void);
int test_tools(void);

#endif
