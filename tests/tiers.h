/* Looping over the instruction sets that this processor has:
 *
 *     for (ink_cpu cpu = INK_CPU_PORTABLE; cpu; cpu = next_tier(cpu)) */
#ifndef TESTS_TIERS_H
#define TESTS_TIERS_H

#include <inkblit/base.h>

#include <string.h>

static inline ink_cpu next_tier(ink_cpu cpu)
{
    while (strcmp(ink_cpu_name(++cpu), "unknown") != 0) {
        if (ink_cpu_select(cpu) == cpu) {
            return cpu;
        }
    }
    return INK_CPU_BEST;
}

#endif
