/* The inner loops, as one table: filled with portable C, then overwritten for each instruction set.
 *
 * No kernel touches a byte outside the pixels that it is given, or assumes any alignment of them.
 * A 32-bit pixel is held as a word: its four bytes read as a little-endian number, so that alpha is
 * on top. Kernels do not care which of the other three is red unless they say so. */
#ifndef INKI_KERNELS_H
#define INKI_KERNELS_H

#include <inkblit/tilemap.h>

#include "base/color.h"
#include "kernels/tiers.h"

/* Hints, which MSVC goes without. */
#if defined(__GNUC__)
#define INKI_ROLLED _Pragma("GCC unroll 1")
#define INKI_UNROLLED _Pragma("GCC unroll 8")
#else
#define INKI_ROLLED
#define INKI_UNROLLED
#endif

#define INKI_ALPHA 0xFF000000U
#define INKI_NO_KEY (-1)

/* For each source index, a change to a target byte: it becomes (byte & keep) ^ put. */
typedef struct inki_edits {
    uint8_t keep[256], put[256];
} inki_edits;

/* For each source index, a pixel: as a word, and again with each of its bytes in a plane. */
typedef struct inki_colors {
    uint32_t words[256];
    uint8_t planes[4][256];
} inki_colors;

/* Where `keep` is 0 for a source index, the target byte becomes rows[put][byte]. */
typedef struct inki_table_blend {
    const inki_edits *edits;
    const uint8_t *rows;
} inki_table_blend;

/* How true colours meet a 32-bit target. */
typedef struct inki_blending {
    ink_blend blend;
    bool swaps_red_and_blue;
    bool source_is_opaque, target_is_opaque; /* whatever their fourth bytes hold */
} inki_blending;

/* Two-colour shading, over a 32-bit target. */
typedef struct inki_ramping {
    uint32_t dark, bright;
    uint8_t opacity;
    bool target_is_opaque;
} inki_ramping;

/* A rectangle of texels, and where it goes. Neither side is 0. */
typedef struct inki_blit {
    uint8_t *dst;
    const uint8_t *src; /* the lowest address of the first row, mirrored or not */
    ptrdiff_t dst_stride, src_stride;
    const void *table;
    int32_t width, height;
    int16_t key; /* for copy: an index to drop, or INKI_NO_KEY */
    uint8_t bank;
    uint8_t last_index; /* no texel is higher, and entries past it are not filled in */
    bool mirror;        /* not for grey sources */
    uint8_t guess;      /* for lookup: 15 or 31 where a higher texel would be a surprise, else 0 */
} inki_blit;

typedef void inki_blit_kernel(const inki_blit *blit);

/* The same lines of some rows of square indexed tiles, bound for an indexed target. */
typedef struct inki_tile_run {
    uint8_t *dst;
    ptrdiff_t stride;
    const ink_map_cell *cells;
    const uint8_t *tiles; /* aligned to 64 bytes; the transposed tiles follow the others */
    uint32_t tile_count;
    int32_t skipped_x, skipped_y; /* pixels of the first tile that are left of `dst`, and above */
    int32_t width, height;
    int32_t rows, columns; /* how many rows, which are whole if several, and the cells in each */
    int16_t key;
    uint8_t bank;
} inki_tile_run;

/* Draws sprites of a batch for as long as it knows how, and returns the next. See sprites.h. */
typedef struct inki_sprite_run inki_sprite_run;
typedef const ink_sprite *inki_sprite_kernel(const inki_sprite_run *run, const ink_sprite *sprite,
                                             const ink_sprite *end);

typedef struct inki_warp_run inki_warp_run;   /* see warps.h */
typedef struct inki_fetch_run inki_fetch_run; /* see fetch.h */

/* The rest of a blit for `copy`, small enough to travel in a register. */
typedef struct inki_copying {
    uint16_t width, height;
    int16_t key;
    uint8_t bank;
    bool mirror;
} inki_copying;

/* Some lines of one row of cells, each 8 pixels wide, bound for a 32-bit target. */
typedef struct inki_bit_run {
    uint8_t *dst;
    const uint8_t *bits; /* a byte for each cell: the top bit is leftmost, and 1 is ink */
    ptrdiff_t dst_stride, bits_stride;
    const uint32_t *ink, *paper; /* a word for each cell */
    int32_t cells, height;
} inki_bit_run;

typedef struct inki_mix_weights {
    uint32_t weights, other;
} inki_mix_weights;

typedef struct inki_word_swap {
    uint32_t from; /* with no alpha */
    uint32_t keep, put;
} inki_word_swap;

/* Steps 1 to 7 for true colours. Words here are in the order of the result. */
typedef struct inki_shading {
    ink_format format; /* of the source */
    bool blue_first;   /* of the result */
    bool ramps, lights;
    uint8_t opacity;
    uint32_t key; /* with no alpha; any alpha makes it match nothing */
    uint32_t dark, bright, light;
    uint32_t swap_count;
    const inki_word_swap *swaps;
} inki_shading;

/* A cube of cells of an inverse table: the centre of the first, and the step between centres. */
typedef struct inki_cube {
    int32_t r, g, b, step, side;
} inki_cube;

enum {
    INKI_BRICK_SIDE = 8,
    INKI_BRICK_BYTES = 512,
    INKI_BRICK_COUNT = 32768, /* in an 8-bit table */
    INKI_CANDIDATE_ROOM = 256 + 16
};

/* An inverse table, ready for looking up. With a directory it has 8 bits, and is kept as bricks of
 * 8x8x8 colours that are built when first met. */
typedef struct inki_matching {
    const uint8_t *table;
    int32_t bits;
    const uint16_t *directory; /* each brick's place in `table`, or 0 until it is built */
    void (*build)(struct inki_matching *matching, uint32_t brick);
} inki_matching;

typedef struct inki_kernels {
    /* Indexed sources. */
    inki_blit_kernel *copy; /* to bytes: all but the key, plus the bank */
    inki_blit_kernel *edit; /* to bytes, by inki_edits. The source may be the target itself */
    inki_blit_kernel *table_blend; /* to bytes, by inki_table_blend */
    inki_blit_kernel *expand;      /* to words, by inki_colors, where alpha is 255 and not 0 */
    inki_blit_kernel *lookup;      /* to words, by inki_colors, everywhere */
    inki_sprite_kernel *byte_sprites, *word_sprites;
    /* `copy` with no blit in memory. What does not suit it is handed to `copy`. */
    void (*lone_sprite)(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                        ptrdiff_t src_stride, inki_copying how, inki_blit_kernel *copy);
    void (*tiles)(const inki_tile_run *run); /* 8x8 */
    /* 16x16. Tiles that do not suit it are handed to `copy`. */
    void (*large_tiles)(const inki_tile_run *run, inki_blit_kernel *copy);
    /* Says false, having done nothing, for a grid that does not suit it. An upright one does. */
    bool (*warp)(const inki_warp_run *run);
    /* Columns become rows. Both sides are at least 8, and are those of the result. */
    inki_blit_kernel *transpose;
    uint8_t (*highest)(const uint8_t *src, ptrdiff_t stride, int32_t width, int32_t height);

    /* Other sources. */
    inki_blit_kernel *blend; /* words onto words, by inki_blending */
    inki_blit_kernel *ramp;  /* grey and alpha onto words, by inki_ramping */
    void (*shade)(uint8_t *dst, const uint8_t *src, int32_t count, const inki_shading *shading);
    /* Both arrays have room for `count` rounded up to 16. */
    void (*alphas)(uint8_t *dst, const uint32_t *words, int32_t count);

    /* Any source. `select` copies each pixel whose byte in the table, which has no gaps between
     * rows, is the key. */
    bool (*fetch)(const inki_fetch_run *run); /* says whether every pixel has a texel */
    inki_blit_kernel *select_bytes, *select_words;

    /* Stores the table's index for each opaque pixel, and says whether any was translucent. */
    bool (*match)(uint8_t *dst, const uint8_t *src, int32_t count, ink_format format,
                  inki_matching *matching);

    /* Presenting. */
    void (*paint_bits)(const inki_bit_run *run);
    /* Packs the ink bits of 8 * `cells` mask bytes, and says whether any pixel is exempt. */
    bool (*pack_mask)(uint8_t *bits, const uint8_t *mask, int32_t cells);
    /* Writes each of `count` words `scale` times. */
    void (*widen)(uint8_t *dst, const uint8_t *src, int32_t count, int32_t scale);
    /* mix() of `count` words with as many `others`, or where that is NULL with one word. Each of a
     * word's bytes has its own weight. `dst` may be `words`. */
    void (*mix)(uint8_t *dst, const uint8_t *words, const uint8_t *others, int32_t count,
                inki_mix_weights how);
    void (*fill)(uint8_t *dst, uint32_t word, int32_t count);

    /* Matching. A candidate is a word of red, green, blue and its index. Lists of them are in the
     * order of their indices, are not empty, and have INKI_CANDIDATE_ROOM. */
    uint32_t (*nearest)(const uint32_t *candidates, size_t count, uint32_t rgb_word);
    /* Puts the nearest index in each word's top byte, from a list of its own. A list is known by
     * its place in the pool times 512 plus its length, and three candidates must follow it. */
    void (*nearest_each)(uint32_t *words, const uint32_t *lists, size_t count,
                         const uint32_t *pool);
    /* Leaves out those that the one nearest the cube's middle beats at each of its corners. */
    size_t (*prune)(uint32_t *kept, const uint32_t *candidates, size_t count,
                    const inki_cube *cube);
    /* The nearest index for each cell of a cube of 8x8x8, in a table of `side` cells a side. */
    void (*evaluate)(uint8_t *dst, int32_t side, const uint32_t *candidates, size_t count,
                     const inki_cube *cube);
} inki_kernels;

/* Fills the table for the best instruction set up to `cap`. */
void inki_kernels_select(inki_kernels *kernels, ink_cpu cap);

/* Each file of a tier's folder ends with one of these, which its row in tiers.c lists. */
typedef void inki_installer(inki_kernels *kernels);
inki_installer inki_portable_indexed, inki_portable_sprites, inki_portable_color,
    inki_portable_search, inki_portable_select, inki_portable_warps;
inki_installer inki_v128_indexed, inki_v128_expand, inki_v128_tiles, inki_v128_sprites,
    inki_v128_color, inki_v128_search, inki_v128_select, inki_v128_warps;
inki_installer inki_avx2_indexed, inki_avx2_expand, inki_avx2_tiles, inki_avx2_sprites,
    inki_avx2_color, inki_avx2_search, inki_avx2_warps;
inki_installer inki_avx512_indexed, inki_avx512_tiles, inki_avx512_sprites, inki_avx512_color,
    inki_avx512_search;

/* Compilers turn each of these into one instruction. */
INKI_INLINE uint32_t inki_reverse32(uint32_t word)
{
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

INKI_INLINE uint64_t inki_reverse64(uint64_t bytes)
{
    return (uint64_t)inki_reverse32((uint32_t)bytes) << 32 |
           inki_reverse32((uint32_t)(bytes >> 32));
}

INKI_INLINE bool inki_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const uint8_t *)&one;
}

INKI_INLINE uint32_t inki_load_word(const void *pixel)
{
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return inki_is_little_endian() ? word : inki_reverse32(word);
}

INKI_INLINE void inki_store_word(void *pixel, uint32_t word)
{
    word = inki_is_little_endian() ? word : inki_reverse32(word);
    memcpy(pixel, &word, sizeof word);
}

INKI_INLINE uint32_t inki_swap_red_and_blue(uint32_t word)
{
    return (word & 0xFF00FF00) | (word & 0xFF) << 16 | (word >> 16 & 0xFF);
}

/* A colour as the word that a 32-bit format stores. */
INKI_INLINE uint32_t inki_word_of(ink_rgba color, ink_format format)
{
    uint32_t word = inki_load_word(&color) | (inki_ignores_alpha(format) ? INKI_ALPHA : 0);
    return inki_is_blue_first(format) ? inki_swap_red_and_blue(word) : word;
}

INKI_INLINE ink_rgba inki_color_of(uint32_t word)
{
    ink_rgba color;
    inki_store_word(&color, word);
    return color;
}

INKI_INLINE void inki_set_color(inki_colors *colors, size_t index, uint32_t word)
{
    colors->words[index] = word;
    for (int plane = 0; plane < 4; plane++) {
        colors->planes[plane][index] = (uint8_t)(word >> 8 * plane);
    }
}

/* The index for a word whose lowest byte is red. */
INKI_INLINE uint8_t inki_match_word(inki_matching *matching, uint32_t word)
{
    uint32_t r = word & 255;
    uint32_t g = word >> 8 & 255;
    uint32_t b = word >> 16 & 255;
    if (!matching->directory) {
        int32_t bits = matching->bits;
        return matching
            ->table[(r >> (8 - bits) << bits | g >> (8 - bits)) << bits | b >> (8 - bits)];
    }
    uint32_t brick = r >> 3 << 10 | g >> 3 << 5 | b >> 3;
    if (!matching->directory[brick]) {
        matching->build(matching, brick);
    }
    return matching->table[(uint32_t)matching->directory[brick] * INKI_BRICK_BYTES +
                           ((r & 7) << 6 | (g & 7) << 3 | (b & 7))];
}

#endif
