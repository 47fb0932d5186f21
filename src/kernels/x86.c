/* Asking an x86 processor what it has. */
#include "kernels/kernels.h"

#if defined(INKI_X86)

#if defined(__GNUC__)
#include <cpuid.h>
#include <immintrin.h>
#else
#include <intrin.h>
#endif

/* What cpuid leaves in EAX, EBX, ECX and EDX. */
typedef struct cpuid_leaf {
    uint32_t a, b, c, d;
} cpuid_leaf;

static cpuid_leaf read_cpuid(int number)
{
    cpuid_leaf leaf;
#if defined(__GNUC__)
    __cpuid_count(number, 0, leaf.a, leaf.b, leaf.c, leaf.d);
#else
    int registers[4];
    __cpuidex(registers, number, 0);
    memcpy(&leaf, registers, sizeof leaf);
#endif
    return leaf;
}

static bool has_bits(uint64_t word, uint64_t bits)
{
    return (word & bits) == bits;
}

/* The wider registers also need the operating system to save them, which XCR0 tells. */
INKI_TARGET("xsave") static ink_cpu ask_x86(void)
{
    const uint32_t sse4 = 1U << 9 | 1U << 19;                          /* SSSE3, SSE4.1 */
    const uint32_t avx = 1U << 23 | 1U << 27 | 1U << 28;               /* POPCNT, OSXSAVE, AVX */
    const uint32_t avx2 = 1U << 3 | 1U << 5 | 1U << 8;                 /* BMI1, AVX2, BMI2 */
    const uint32_t avx512 = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31; /* F, DQ, BW, VL */
    const uint32_t vbmi = 1U << 1;
    uint32_t basic = read_cpuid(1).c;
    if (!has_bits(basic, sse4)) {
        return INK_CPU_PORTABLE;
    }
    if (!has_bits(basic, avx) || read_cpuid(0).a < 7) {
        return INK_CPU_SSE4;
    }
    uint64_t saved = (uint64_t)_xgetbv(0);
    cpuid_leaf extended = read_cpuid(7);
    if (!has_bits(saved, 0x06) || !has_bits(extended.b, avx2)) {
        return INK_CPU_SSE4;
    }
    bool wide = has_bits(saved, 0xE0) && has_bits(extended.b, avx512) && has_bits(extended.c, vbmi);
    return wide ? INK_CPU_AVX512 : INK_CPU_AVX2;
}

/* The answer is kept, since cpuid takes microseconds in a virtual machine. Threads that race to
 * find it store the same one. */
ink_cpu inki_x86_tier(void)
{
    static volatile int known;
#if defined(__GNUC__)
    int tier = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (!tier) {
        __atomic_store_n(&known, tier = (int)ask_x86(), __ATOMIC_RELAXED);
    }
#else
    int tier = known;
    if (!tier) {
        known = tier = (int)ask_x86();
    }
#endif
    return (ink_cpu)tier;
}

#endif
