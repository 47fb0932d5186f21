/* The private paint: a caller's, checked, and resolved against the source and target of a draw. */
#ifndef INKI_PAINT_H
#define INKI_PAINT_H

#include <inkblit/transform.h>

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
    INKI_KEYS_SET = 1 << 16,

    INKI_PICKS_TILES = 1 << 17, /* by their flags, or through a table */
    INKI_HAS_PATTERN = 1 << 18,
    INKI_HAS_STENCIL = 1 << 19,
    INKI_TO_SILHOUETTE = 1 << 20, /* a plane of bytes, each not 0 where a texel has any coverage */

    INKI_TO_ANY = INKI_TO_INDICES | INKI_TO_COLORS | INKI_TO_CELLS,
    /* These change even a true colour, in steps 1 to 7. */
    INKI_RECOLORS = INKI_KEYS_RGB | INKI_SWAPS | INKI_RAMPS | INKI_LIGHTS | INKI_FADES,
    /* Steps 1 to 8. With these alone, a result depends on the texel and the pixel under it, and
     * not on where they are. */
    INKI_SHADES = INKI_RECOLORS | INKI_KEYS_INDEX | INKI_KEYS_SET | INKI_HAS_PALETTE | INKI_BLENDS |
                  INKI_BLENDS_BY_TABLE,
    INKI_MASKS = INKI_HAS_PATTERN | INKI_HAS_STENCIL
};

typedef struct inki_index_set {
    uint64_t bits[4];
} inki_index_set;

static inline bool inki_has_index(const inki_index_set *set, uint8_t index)
{
    return set->bits[index / 64] >> index % 64 & 1;
}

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
    int32_t mosaic;   /* for warps, above 1 */
    uint32_t features;

    /* Each of these is set only with its feature. */
    inki_index_set keys;
    uint8_t with_flags, without_flags;
    const uint16_t *tiles;
    size_t tile_count;
    uint8_t pattern[8];
    const ink_surface *stencil;
    inki_index_set stencil_passes;
} inki_paint;

static inline bool inki_serves(uint32_t served, const inki_paint *paint)
{
    return !(paint->features & ~served);
}

/* What a paint is used on. For a shape, the source has only a format. */
typedef struct inki_paint_use {
    const ink_surface *source, *target;
    const ink_cells *cells;
    ink_palette *cycled; /* room for a palette at the paint's tick. Its hash starts as 0 */
} inki_paint_use;

/* Checks a caller's paint, which may be NULL or from another release. Gives it at full size, in
 * `spare` if it had to be copied, or NULL if it is refused. */
const ink_paint *inki_import_paint(ink_paint *spare, const ink_paint *given, inki_paint_use use,
                                   ink_error *error);

/* The same for a paint that is known to be good. */
static inline const ink_paint *inki_full_paint(ink_paint *spare, const ink_paint *given)
{
    if (given && given->size >= sizeof *given) {
        return given;
    }
    (void)INKI_IMPORT_WITH(ink_paint, blink, spare, given, NULL);
    return spare;
}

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
    for (size_t n = 0; paint->features & INKI_KEYS_SET && n < INKI_COUNT(paint->keys.bits); n++) {
        fields = inki_absorb(fields, paint->keys.bits[n]);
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

/* Whether a caller's paint is of a size known here, and sets no field from after 1.0. */
INKI_INLINE bool inki_has_only_first_fields(const ink_paint *paint)
{
    enum { FIRST_SIZE = offsetof(ink_paint, blink) + sizeof(ink_blink) };
    if (paint->size != sizeof *paint) {
        return paint->size == FIRST_SIZE;
    }
    size_t later = 0;
    for (size_t at = FIRST_SIZE; at < sizeof *paint; at += sizeof later) {
        size_t word;
        memcpy(&word, (const char *)paint + at, sizeof word);
        later |= word;
    }
    return !later;
}

/* Whether it sets nothing but a key, a palette, a bank and a flip. The key is not checked. */
INKI_INLINE bool inki_is_simple(const ink_paint *paint)
{
    return inki_has_only_first_fields(paint) && !paint->blend_table &&
           !(paint->swap_count | paint->ramp.dark | paint->ramp.light | paint->flash |
             paint->light | paint->opacity | paint->blend | paint->flip >> 3 |
             (uint32_t)(paint->width | paint->height) | paint->role | paint->ink | paint->paper |
             paint->blink);
}

/* The rest is for paints at full size. */

/* A transform's numbers are held to this, so that no product of them overflows. */
#define INKI_RANGE_RULE "must be finite, and within 2^31 of 0"
static inline bool inki_is_in_range(double value)
{
    return value >= -0x1p31 && value <= 0x1p31;
}

/* What is wrong with a paint's transform, or NULL. */
const char *inki_wrong_transform(const ink_paint *paint);

/* Whether a transform moves anything. */
bool inki_transforms(const ink_paint *paint);

/* Gives a checked paint's effects at full size, with no array that is not to be read. False means
 * that it has none. */
bool inki_effects_of(ink_effects *effects, const ink_paint *paint);

static inline int32_t inki_column_width(const ink_effects *effects, const ink_tilemap *map)
{
    int32_t usual = map ? map->tileset->tiles.width : 1;
    return effects->column_width ? effects->column_width : usual;
}

/* The paint for one line of the target, whose own paint and light have been checked. */
ink_paint inki_paint_on_line(const ink_paint *paint, const ink_effects *effects, size_t line);

#endif
