#include "suite.h"
int run_context_tests(void)
{
    return 0;
}
