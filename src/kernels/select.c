/* Choosing an instruction set. */
#include "kernels/kernels.h"

static const char *const cpu_names[] = {[INK_CPU_PORTABLE] = "portable",
                                        [INK_CPU_AVX2] = "avx2",
                                        [INK_CPU_AVX512] = "avx512",
                                        [INK_CPU_NEON] = "neon"};

static ink_cpu detect_cpu(void)
{
#if defined(INKI_X86)
    /* These also ask whether the operating system saves the wider registers. */
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2")) {
        return INK_CPU_PORTABLE;
    }
    bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                __builtin_cpu_supports("avx512vbmi");
    return wide ? INK_CPU_AVX512 : INK_CPU_AVX2;
#elif defined(INKI_ARM)
    return INK_CPU_NEON;
#else
    return INK_CPU_PORTABLE;
#endif
}

/* A cap from another family of processors leaves only the portable path. */
static ink_cpu cap_cpu(ink_cpu cpu, ink_cpu cap)
{
    if (cap == INK_CPU_BEST) {
        return cpu;
    }
    return (cpu == INK_CPU_NEON) == (cap == INK_CPU_NEON) ? INKI_MIN(cpu, cap) : INK_CPU_PORTABLE;
}

ink_cpu ink_cpu_select(ink_cpu cap)
{
    ink_cpu cpu = cap_cpu(detect_cpu(), cap);
    const char *named = getenv("INKBLIT_CPU");
    for (size_t n = INK_CPU_PORTABLE; named && n < INKI_COUNT(cpu_names); n++) {
        if (strcmp(named, cpu_names[n]) == 0) {
            cpu = cap_cpu(cpu, (ink_cpu)n);
        }
    }
    return cpu;
}

const char *ink_cpu_name(ink_cpu cpu)
{
    cpu = cpu == INK_CPU_BEST ? ink_cpu_select(cpu) : cpu;
    return (size_t)cpu < INKI_COUNT(cpu_names) ? cpu_names[cpu] : "unknown";
}

void inki_kernels_select(inki_kernels *kernels, ink_cpu cap)
{
    ink_cpu cpu = ink_cpu_select(cap);
    inki_portable_indexed(kernels);
    inki_portable_sprites(kernels);
    inki_portable_color(kernels);
    inki_portable_search(kernels);
#if defined(INKI_X86)
    if (cpu == INK_CPU_AVX2 || cpu == INK_CPU_AVX512) {
        inki_avx2_indexed(kernels);
        inki_avx2_expand(kernels);
        inki_avx2_tiles(kernels);
        inki_avx2_sprites(kernels);
        inki_avx2_color(kernels);
        inki_avx2_search(kernels);
    }
    if (cpu == INK_CPU_AVX512) {
        inki_avx512_indexed(kernels);
        inki_avx512_tiles(kernels);
        inki_avx512_sprites(kernels);
        inki_avx512_color(kernels);
        inki_avx512_search(kernels);
    }
#elif defined(INKI_ARM)
    if (cpu == INK_CPU_NEON) {
        inki_neon_indexed(kernels);
        inki_neon_color(kernels);
    }
#else
    (void)cpu;
#endif
}
