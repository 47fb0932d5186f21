/* Building files byte by byte, and judging what loads from them. */
#ifndef TESTS_FILES_SUITE_H
#define TESTS_FILES_SUITE_H

#include "loading.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct buffer {
    uint8_t data[8192];
    size_t length;
} buffer;

void put(buffer *file, const void *bytes, size_t count);
void put_little(buffer *file, uint32_t value, size_t count);
void put_big(buffer *file, uint32_t value, size_t count);
#define PUT(file, ...) put(file, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

/* For INK_LOAD, from a buffer or a memory_file. */
#define FROM(file) .data = (file).data, .length = (file).length

/* Loads a file that must be good, after putting it through `torture`. */
ink_surface *load_good(const char *fuzzer, const buffer *file);

/* The load must fail, name the file, mention `words`, and have allocated under 1 MiB. */
void assert_refused(load_function *load, const char *path, const void *data, size_t length,
                    ink_status status, const char *words);
#define assert_no_picture(file, path, status, words)                                               \
    assert_refused(load_as_surface, path, (file).data, (file).length, status, words)

/* Colours are written 0xRRGGBBAA. */
uint32_t packed(ink_rgba color);
uint32_t pixel_at(const ink_surface *surface, int32_t x, int32_t y);
uint32_t entry_of(const ink_surface *surface, size_t index);

/* `digits` has a hex digit for each pixel, and a space after each row but the last. */
void assert_indices(const ink_surface *surface, const char *digits);

/* The colour of an invisible pixel does not count. */
void assert_same_picture(const ink_surface *a, const ink_surface *b);
void assert_same_indices(const ink_surface *a, const ink_surface *b);

/* An indexed one has `colors` opaque entries. */
ink_surface *random_surface(uint64_t seed, int32_t width, int32_t height, ink_format format,
                            size_t colors);

/* What a save gave. Free its file's data. */
typedef struct saved {
    memory_file file;
    char warning[1024]; /* the last */
} saved;
bool store_saved(void *user, const char *path, const void *data, size_t length);
void note_warning(void *user, const char *message);
#define INTO(result) .store = store_saved, .warn = note_warning, .user = &(result)

/* Saves with each allocation failing in turn, and loads back the file that is made when none does.
 * `result` receives the warning alone. */
ink_surface *round_trip(const ink_surface *surface, const char *path, saved *result);

int test_png(void);
int test_bmp(void);
int test_pcx(void);
int test_jpeg(void);
int test_gif(void);
int test_animation(void);
int test_palettes(void);
int test_input(void);
int test_output(void);

#endif
