/* Debian has no cmocka for WebAssembly. This stands in for the little that the kernels' tests use,
 * and ends the program at the first failure. */
#ifndef CI_WASM_CMOCKA_H
#define CI_WASM_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define print_message printf
#define print_error printf
#define fail_msg(...)                                                                              \
    (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), exit(1))
#define assert_true(value) ((value) ? (void)0 : fail_msg("not so: %s", #value))
#define assert_false(value) assert_true(!(value))
#define assert_non_null assert_true
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_in_range(value, low, high)                                                          \
    assert_true((uintmax_t)(value) - (low) <= (uintmax_t)(high) - (low))

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define cmocka_unit_test(function) ((struct CMUnitTest){#function, function})
#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    run_each_test(tests, sizeof(tests) / sizeof *(tests))

static inline int run_each_test(const struct CMUnitTest *tests, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        void *state = NULL;
        tests[n].run(&state);
        printf("passed: %s\n", tests[n].name);
    }
    return 0;
}

#endif
