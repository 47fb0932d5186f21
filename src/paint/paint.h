/* The private paint: a caller's, checked, and resolved against the source and target of a draw. */
#ifndef INKI_PAINT_H
#define INKI_PAINT_H

#include "objects/objects.h"

#define INKI_NO_INDEX (-1)

/* What a draw asks for. A fast path lists those that it serves, and is never given any other. */
enum {
    INKI_FROM_INDICES = 1 << 0,
    INKI_FROM_GREY = 1 << 1,
    INKI_FROM_COLORS = 1 << 2,
    INKI_TO_INDICES = 1 << 3,
    INKI_TO_COLORS = 1 << 4,
    INKI_TO_CELLS = 1 << 5,
    INKI_RESIZES = 1 << 6,

    INKI_KEYS_INDEX = 1 << 7,
    INKI_KEYS_RGB = 1 << 8,
    INKI_SWAPS = 1 << 9,
    INKI_HAS_PALETTE = 1 << 10, /* the paint or the source has one */
    INKI_RAMPS = 1 << 11,
    INKI_LIGHTS = 1 << 12,
    INKI_FADES = 1 << 13, /* by its opacity */
    INKI_BLENDS = 1 << 14,
    INKI_BLENDS_BY_TABLE = 1 << 15,

    INKI_TO_ANY = INKI_TO_INDICES | INKI_TO_COLORS | INKI_TO_CELLS,
    /* These change even a true colour, in steps 1 to 7. */
    INKI_RECOLORS = INKI_KEYS_RGB | INKI_SWAPS | INKI_RAMPS | INKI_LIGHTS | INKI_FADES,
    /* Steps 1 to 8. With these alone, a result depends on the texel and the pixel under it, and
     * not on where they are. */
    INKI_SHADES =
        INKI_RECOLORS | INKI_KEYS_INDEX | INKI_HAS_PALETTE | INKI_BLENDS | INKI_BLENDS_BY_TABLE
};

typedef struct inki_paint {
    /* Steps 1 to 8. All the bytes before `own` go into the cache key, so keep them unpadded. */
    ink_color key;
    ink_rgba dark, bright, light;
    int16_t flash_index; /* what an opaque texel stores on an indexed target, or INKI_NO_INDEX */
    uint8_t opacity;
    uint8_t blend; /* an ink_blend */
    uint8_t role;  /* an ink_role */
    bool ramps, lights;
    bool raw; /* an indexed texel is stored as it is, with no look-up */
    const uint8_t *blend_table;

    const ink_palette *own;    /* the source's palette, or NULL */
    const ink_palette *lookup; /* step 4's, or NULL where nothing has a palette */
    const ink_swap *swaps;
    uint32_t swap_count;
    uint8_t bank;
    bool replaces; /* an opaque texel replaces the target, whatever that holds */

    uint8_t flip;
    int32_t width, height;
    inki_stamp stamp; /* all unset without cells */
    uint32_t features;
} inki_paint;

static inline bool inki_serves(uint32_t served, const inki_paint *paint)
{
    return !(paint->features & ~served);
}

/* What a paint is used on. For a shape, the source has only a format. */
typedef struct inki_paint_use {
    const ink_surface *source, *target;
    const ink_cells *cells;
} inki_paint_use;

/* Checks a caller's paint, which may be NULL or from another release. Gives it at full size, in
 * `spare` if it had to be copied, or NULL if it is refused. */
const ink_paint *inki_import_paint(ink_paint *spare, const ink_paint *given, inki_paint_use use,
                                   ink_error *error);

/* `given` has been imported. */
void inki_resolve_paint(inki_paint *paint, const ink_paint *given, inki_paint_use use);

/* The checked paints of a batch. There may be thousands, so each is resolved when it is needed. */
typedef struct inki_paints {
    void (*load)(struct inki_paints *paints, uint32_t number);
    const ink_paint *const *given;
    inki_paint_use use;
    uint32_t number; /* of `current` */
    inki_paint current;
} inki_paints;

void inki_load_paint(inki_paints *paints, uint32_t number);

/* It lasts until another is asked for. */
static inline const inki_paint *inki_paint_of(const ink_sprite *sprite, inki_paints *paints)
{
    if (sprite->paint != paints->number) {
        paints->load(paints, sprite->paint);
    }
    return &paints->current;
}

static inline uint64_t inki_absorb(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* The cache key for steps 1 to 8, but for the bank and the swaps. Palettes go by their content, so
 * editing or freeing one is safe. A blend table goes by its address: caches only point into it. */
static inline uint64_t inki_paint_key(const inki_paint *paint, const ink_palette *target)
{
    uint64_t words[(offsetof(inki_paint, own) + 7) / 8] = {0};
    memcpy(words, paint, offsetof(inki_paint, own));
    /* The two chains are for speed alone. */
    uint64_t palettes = inki_absorb(paint->own ? paint->own->hash : 0, 1);
    palettes = inki_absorb(palettes, paint->lookup ? paint->lookup->hash : 0);
    palettes = inki_absorb(palettes, target ? target->hash : 0);
    uint64_t fields = 2;
    for (size_t n = 0; n < INKI_COUNT(words); n++) {
        fields = inki_absorb(fields, words[n]);
    }
    return inki_absorb(palettes, fields);
}

/* Adds the swaps to that key. */
static inline uint64_t inki_key_with_swaps(uint64_t key, const inki_paint *paint)
{
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        key = inki_absorb(key, (uint64_t)paint->swaps[n].from << 32 | paint->swaps[n].to);
    }
    return key;
}

/* Whether a caller's paint sets nothing but a key, a palette, a bank and a flip, which is quick to
 * tell. The key is not checked. A field from after 1.0 rules it out, whatever it is. */
INKI_INLINE bool inki_is_simple(const ink_paint *paint)
{
    enum { FIRST_SIZE = offsetof(ink_paint, blink) + sizeof(ink_blink) };
    if (paint->size != FIRST_SIZE && paint->size != sizeof *paint) {
        return false;
    }
    uint64_t later = 0;
    for (size_t at = FIRST_SIZE; paint->size > FIRST_SIZE && at < sizeof *paint; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)paint + at, INKI_MIN(sizeof word, sizeof *paint - at));
        later |= word;
    }
    return !later && !paint->blend_table &&
           !(paint->swap_count | paint->ramp.dark | paint->ramp.light | paint->flash |
             paint->light | paint->opacity | paint->blend | paint->flip >> 3 |
             (uint32_t)(paint->width | paint->height) | paint->role | paint->ink | paint->paper |
             paint->blink);
}

#endif
