#include "kernels/kernels.h"

#if defined(INKI_X86)
/* These also ask whether the operating system saves the wider registers. */
static bool has_avx2(void)
{
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi");
}
#endif

typedef struct tier_row {
    const char *name;
    ink_cpu parent;
    bool (*is_present)(void);      /* asked once the parent is. NULL: always */
    inki_installer *installers[8]; /* none in a build for another processor */
} tier_row;

static const tier_row tier_rows[] = {
    [INK_CPU_PORTABLE] = {"portable", .installers = {inki_portable_indexed, inki_portable_sprites,
                                                     inki_portable_color, inki_portable_search}},
    [INK_CPU_AVX2] = {"avx2",
                      .parent = INK_CPU_PORTABLE,
#if defined(INKI_X86)
                      has_avx2,
                      {inki_avx2_indexed, inki_avx2_expand, inki_avx2_tiles, inki_avx2_sprites,
                       inki_avx2_color, inki_avx2_search}
#endif
    },
    [INK_CPU_AVX512] = {"avx512",
                        .parent = INK_CPU_AVX2,
#if defined(INKI_X86)
                        has_avx512,
                        {inki_avx512_indexed, inki_avx512_tiles, inki_avx512_sprites,
                         inki_avx512_color, inki_avx512_search}
#endif
    },
    [INK_CPU_NEON] = {"neon", .parent = INK_CPU_PORTABLE,
#if defined(INKI_ARM)
                      .installers = {inki_neon_indexed, inki_neon_color}
#endif
    },
};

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

/* Goes down the tree from `from` for as long as the processor and both caps allow. */
static ink_cpu best_tier(ink_cpu from, ink_cpu cap, ink_cpu other_cap)
{
    for (ink_cpu tier = INK_CPU_PORTABLE; inki_cpu_is_valid(tier); tier++) {
        const tier_row *row = &tier_rows[tier];
        if (row->parent == from && row->installers[0] && is_within(tier, cap) &&
            is_within(tier, other_cap) && (!row->is_present || row->is_present())) {
            return best_tier(tier, cap, other_cap);
        }
    }
    return from;
}

ink_cpu ink_cpu_select(ink_cpu cap)
{
    return best_tier(INK_CPU_PORTABLE, cap, cap_of_environment());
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
