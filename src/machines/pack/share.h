/* Sharing colours out among sub-palettes, so that every area finds all of its own in one. */
#ifndef INKI_PACK_SHARE_H
#define INKI_PACK_SHARE_H

#include "base/integers.h"
#include "machines/console/model.h"

/* A bit for each of a picture's 256 commonest colours. */
typedef struct inki_color_set {
    uint64_t words[4];
} inki_color_set;

static inline bool inki_set_has(const inki_color_set *set, int32_t color)
{
    return color < INK_MAX_COLORS && (set->words[color / 64] >> color % 64 & 1);
}

static inline void inki_set_add(inki_color_set *set, int32_t color)
{
    set->words[color / 64] |= UINT64_C(1) << color % 64;
}

static inline bool inki_set_holds(const inki_color_set *set, const inki_color_set *part)
{
    return !((part->words[0] & ~set->words[0]) | (part->words[1] & ~set->words[1]) |
             (part->words[2] & ~set->words[2]) | (part->words[3] & ~set->words[3]));
}

/* How many colours of `wanted` a set lacks. */
int32_t inki_set_lacks(const inki_color_set *set, const inki_color_set *wanted);

static inline int32_t inki_set_size(const inki_color_set *set)
{
    return inki_set_lacks(&(inki_color_set){{0}}, set);
}

/* The colours that some areas need together. */
typedef struct inki_demand {
    inki_color_set colors;
    int32_t size;
    int32_t areas;
    int32_t weight; /* for the search's own use */
} inki_demand;

typedef struct inki_share_problem {
    inki_demand *demands; /* the largest first */
    int32_t count;
    int32_t *unserved;       /* room for `count` numbers */
    inki_color_set backdrop; /* every sub-palette has these already */
    int32_t capacity;        /* and room for this many more */
    int32_t most;            /* sub-palettes */
} inki_share_problem;

typedef struct inki_sharing {
    inki_color_set subpalettes[INKI_MOST_SUBPALETTES]; /* each with the backdrop */
    int32_t count;
    int64_t missed; /* areas that none of them serves */
} inki_sharing;

/* A sharing with few sub-palettes that misses no area, or failing that one that misses few. */
inki_sharing inki_share(const inki_share_problem *problem);

/* Tries every way, in the order of the demands, for one that misses nothing. It may give up on a
 * problem that is larger than the NES's. */
bool inki_share_exactly(inki_sharing *sharing, const inki_share_problem *problem);

/* The same numbers on every run, so that a picture always gets the same answer. */
static inline int32_t inki_pack_random(uint64_t *seed, int32_t count)
{
    return (int32_t)((inki_scramble(++*seed) >> 32) * (uint64_t)count >> 32);
}

#endif
