#include "suite.h"
int run_caching_tests(void)
{
    return 0;
}
