#include "kernels/kernels.h"

typedef struct tier_row {
    const char *name;
    ink_cpu parent;
    inki_installer *installers[10]; /* none in a build for another processor */
} tier_row;

#define V128_INSTALLERS                                                                            \
    inki_v128_indexed, inki_v128_expand, inki_v128_tiles, inki_v128_sprites, inki_v128_color,      \
        inki_v128_search, inki_v128_select, inki_v128_warps

static const tier_row tier_rows[] = {
    [INK_CPU_PORTABLE] = {"portable", .installers = {inki_portable_indexed, inki_portable_sprites,
                                                     inki_portable_color, inki_portable_search,
                                                     inki_portable_select, inki_portable_warps}},
    [INK_CPU_SSE4] = {"sse4",
                      .parent = INK_CPU_PORTABLE,
#if defined(INKI_X86)
                      {V128_INSTALLERS}
#endif
    },
    [INK_CPU_AVX2] = {"avx2",
                      .parent = INK_CPU_SSE4,
#if defined(INKI_X86)
                      {inki_avx2_indexed, inki_avx2_expand, inki_avx2_tiles, inki_avx2_sprites,
                       inki_avx2_color, inki_avx2_search, inki_avx2_warps}
#endif
    },
    [INK_CPU_AVX512] = {"avx512",
                        .parent = INK_CPU_AVX2,
#if defined(INKI_X86)
                        {inki_avx512_indexed, inki_avx512_tiles, inki_avx512_sprites,
                         inki_avx512_color, inki_avx512_search}
#endif
    },
    [INK_CPU_NEON] = {"neon",
                      .parent = INK_CPU_PORTABLE,
#if defined(INKI_ARM)
                      {V128_INSTALLERS}
#endif
    },
    [INK_CPU_WASM] = {"wasm",
                      .parent = INK_CPU_PORTABLE,
#if defined(INKI_WASM)
                      {V128_INSTALLERS}
#endif
    },
};

/* Only x86 is asked at run time. Elsewhere the compiler's target has settled it. */
static ink_cpu tier_of_processor(void)
{
#if defined(INKI_X86)
    return inki_x86_tier();
#elif defined(INKI_ARM)
    return INK_CPU_NEON;
#elif defined(INKI_WASM)
    return INK_CPU_WASM;
#else
    return INK_CPU_PORTABLE;
#endif
}

bool inki_cpu_is_valid(ink_cpu cpu)
{
    return (size_t)cpu < INKI_COUNT(tier_rows);
}

/* Whether `tier` is `cap` or an ancestor of it. A cap from a later release limits nothing. */
static bool is_within(ink_cpu tier, ink_cpu cap)
{
    if (cap == INK_CPU_BEST || !inki_cpu_is_valid(cap)) {
        return true;
    }
    while (cap && cap != tier) {
        cap = tier_rows[cap].parent;
    }
    return cap == tier;
}

static ink_cpu cap_of_environment(void)
{
    const char *name = getenv("INKBLIT_CPU");
    for (ink_cpu tier = INK_CPU_PORTABLE; name && inki_cpu_is_valid(tier); tier++) {
        if (strcmp(name, tier_rows[tier].name) == 0) {
            return tier;
        }
    }
    return INK_CPU_BEST;
}

ink_cpu ink_cpu_select(ink_cpu cap)
{
    ink_cpu other_cap = cap_of_environment();
    ink_cpu tier = tier_of_processor();
    while (!is_within(tier, cap) || !is_within(tier, other_cap)) {
        tier = tier_rows[tier].parent;
    }
    return tier;
}

bool inki_cpu_allows(ink_cpu cap, ink_cpu tier)
{
    return is_within(tier, ink_cpu_select(cap));
}

const char *ink_cpu_name(ink_cpu cpu)
{
    cpu = cpu == INK_CPU_BEST ? ink_cpu_select(cpu) : cpu;
    return inki_cpu_is_valid(cpu) ? tier_rows[cpu].name : "unknown";
}

static void install_tier(inki_kernels *kernels, const tier_row *row)
{
    if (row->parent) {
        install_tier(kernels, &tier_rows[row->parent]);
    }
    for (size_t n = 0; n < INKI_COUNT(row->installers) && row->installers[n]; n++) {
        row->installers[n](kernels);
    }
}

void inki_kernels_select(inki_kernels *kernels, ink_cpu cap)
{
    install_tier(kernels, &tier_rows[ink_cpu_select(cap)]);
}
