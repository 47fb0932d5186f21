/* The instruction sets, or tiers. Each has a parent, whose kernels it starts from, so the tiers of
 * all processors make one tree with the portable C at its root. */
#ifndef INKI_TIERS_H
#define INKI_TIERS_H

#include <inkblit/base.h>

/* Of Microsoft's targets, clang-cl hides the intrinsics that its flags do not ask for. */
#if (defined(__GNUC__) && defined(__x86_64__)) ||                                                  \
    (defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__))
#define INKI_X86 1
#elif (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)) ||               \
    defined(_M_ARM64)
#define INKI_ARM 1
#elif defined(__wasm_simd128__)
#define INKI_WASM 1
#endif

/* Tiers are chosen for each function, so that no file needs flags of its own. MSVC needs no
 * leave. */
#if defined(__GNUC__)
#define INKI_TARGET(features) __attribute__((target(features)))
#else
#define INKI_TARGET(features)
#endif
#define INKI_AVX2 INKI_TARGET("avx2,bmi,bmi2,popcnt")

/* The best tier of an x86 processor. */
ink_cpu inki_x86_tier(void);

/* Whether this is INK_CPU_BEST or a tier, of any processor. */
bool inki_cpu_is_valid(ink_cpu cpu);

/* Whether code for `tier` may run under a cap. */
bool inki_cpu_allows(ink_cpu cap, ink_cpu tier);

#endif
