/* The two checks that the random scenes need, since there is no cmocka for WebAssembly. */
#ifndef WEB_TEST_CMOCKA_H
#define WEB_TEST_CMOCKA_H

#include <stdio.h>

#define fail_msg(...)                                                                              \
    (printf("FAILED at %s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), abort())

#define assert_int_equal(got, wanted)                                                              \
    ((uint64_t)(got) == (uint64_t)(wanted) ? (void)0 : fail_msg("%s is not %s", #got, #wanted))

#endif
