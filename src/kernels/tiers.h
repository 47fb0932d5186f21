/* The instruction sets, or tiers. Each has a parent, whose kernels it starts from, so the tiers of
 * all processors make one tree with the portable C at its root. */
#ifndef INKI_TIERS_H
#define INKI_TIERS_H

#include <inkblit/base.h>

#if defined(__GNUC__) && defined(__x86_64__)
#define INKI_X86 1
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define INKI_ARM 1
#endif

/* Tiers are chosen for each function, so that no file needs flags of its own. */
#define INKI_AVX2 __attribute__((target("avx2,bmi,bmi2")))

/* Whether this is INK_CPU_BEST or a tier, of any processor. */
bool inki_cpu_is_valid(ink_cpu cpu);

/* Whether code for `tier` may run under a cap. */
bool inki_cpu_allows(ink_cpu cap, ink_cpu tier);

#endif
