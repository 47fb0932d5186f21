#include "suite.h"
int run_batching_tests(void)
{
    return 0;
}
