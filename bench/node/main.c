/* Some workloads as WebAssembly, where no peer can follow. Prints "WORKLOAD MICROSECONDS". */
#include "../art.h"
#include "../workloads.h"

#include <stdio.h>

int main(void)
{
    static const struct {
        const char *name;
        workload *set_up;
    } rows[] = {{"tiles-small", tiles_small},
                {"sprites-8", sprites_8},
                {"sprites-32", sprites_32},
                {"sprites-alpha", sprites_alpha},
                {"present-32", present_32},
                {"present-256", present_256},
                {"frame", frame}};
    ink_cpu tier = ink_cpu_select(INK_CPU_BEST);
    for (size_t n = 0; n < sizeof rows / sizeof *rows; n++) {
        race contest = {0};
        art_seed(1);
        rows[n].set_up(&contest);
        race_run(&contest, 0.5, tier);
        printf("%s %.2f\n", rows[n].name, contest.runners[contest.count - 1].seconds * 1e6);
        race_finish(&contest);
    }
    return 0;
}
