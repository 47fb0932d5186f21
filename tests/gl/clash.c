#include "suite.h"
int run_clash_tests(void)
{
    return 0;
}
