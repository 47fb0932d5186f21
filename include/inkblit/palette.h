/* Palettes: up to 256 RGBA entries, in the artist's order, duplicates kept. */
#ifndef INKBLIT_PALETTE_H
#define INKBLIT_PALETTE_H

#include <inkblit/base.h>

INK_BEGIN_DECLS

#define INK_MAX_COLORS 256
#define INK_MAX_CYCLES 32

/* Surfaces and tilesets share the palette that they are given: an edit shows in all of them, and
 * it lives until you and all of them have let go of it. */
typedef struct ink_palette ink_palette;

/* Give at most one of `colors`, `rgb` and `copy`. With none, the entries are opaque black. */
typedef struct ink_palette_options {
    size_t size;
    const ink_rgba *colors;  /* `count` entries, copied */
    const uint32_t *rgb;     /* `count` opaque entries as 0xRRGGBB, copied */
    const ink_palette *copy; /* the entries, reservations and cycles of another palette */
    size_t count;            /* 1 to 256. Without an array, it defaults to that of `copy`, or 256 */
    const ink_allocator *allocator;
    ink_error *error;
} ink_palette_options;
#define INK_PALETTE(...) INK_OPTIONS(ink_palette_options, __VA_ARGS__)

/* A range of entries that rotates as the presenting tick advances. */
typedef struct ink_cycle {
    int32_t first, count;
    int32_t period; /* ticks a step. Colours move up the palette, or down where it is negative */
} ink_cycle;

INK_API ink_status ink_palette_create(ink_palette **palette, const ink_palette_options *options);

/* Lets go of the caller's share. Safe while other threads use their own shares. */
INK_API void ink_palette_destroy(ink_palette *palette);

/* The number of entries; 0 for NULL. */
INK_API size_t ink_palette_count(const ink_palette *palette);

/* 256 entries, owned by the palette and kept up to date. Those past the count are opaque black. */
INK_API const ink_rgba *ink_palette_colors(const ink_palette *palette);

/* Replaces `count` entries from `first`, growing the palette if they pass its end. */
INK_API ink_status ink_palette_set(ink_palette *palette, size_t first, const ink_rgba *colors,
                                   size_t count);

/* Reserves entries, or frees them again. Colour matching never picks a reserved entry. */
INK_API ink_status ink_palette_reserve(ink_palette *palette, size_t first, size_t count,
                                       bool reserved);
INK_API bool ink_palette_is_reserved(const ink_palette *palette, size_t index);

/* Replaces the cycling ranges with a copy of up to INK_MAX_CYCLES, applied in order. Reserve
 * their entries too, unless matched colours should cycle with them. */
INK_API ink_status ink_palette_set_cycles(ink_palette *palette, const ink_cycle *cycles,
                                          size_t count);

/* The cycling ranges, owned by the palette; `count` receives their number. */
INK_API const ink_cycle *ink_palette_cycles(const ink_palette *palette, size_t *count);

/* The next five overwrite `result` with a changed copy of `source`, reservations and cycles
 * included. They allocate nothing, and `result` may be one of the inputs. */

/* Each entry `amount` 255ths of the way to white, for highlights. Alpha is kept. */
INK_API ink_status ink_palette_brighten(ink_palette *result, const ink_palette *source,
                                        uint8_t amount);

/* Each entry multiplied by an RGB colour, or with one added, as the blends of those names do. Alpha
 * is kept. Presenting with the result turns day into night. */
INK_API ink_status ink_palette_multiply(ink_palette *result, const ink_palette *source,
                                        ink_color color);
INK_API ink_status ink_palette_add(ink_palette *result, const ink_palette *source, ink_color color);

/* Each entry, alpha included, `amount` 255ths of the way to that of `other`. */
INK_API ink_status ink_palette_mix(ink_palette *result, const ink_palette *source,
                                   const ink_palette *other, uint8_t amount);

/* The entries as presenting shows them at `tick`. */
INK_API ink_status ink_palette_rotate(ink_palette *result, const ink_palette *source,
                                      uint32_t tick);

/* The opaque, unreserved entry at the least squared RGB distance from an RGB colour, the lowest
 * index winning a tie. It is -1 if there is none, or if the colour is not RGB. */
INK_API int32_t ink_palette_nearest(const ink_palette *palette, ink_color color);

/* The bytes in an inverse table of 4, 5, 6 or 8 bits a channel. */
#define INK_INVERSE_TABLE_BYTES(bits) ((size_t)1 << (3 * (bits)))

/* Writes the palette's inverse table, laid out [r][g][b], to the caller's `table`. A canvas builds
 * its own; this is for storing one, or for sharing one between canvases. Allocates nothing. */
INK_API ink_status ink_palette_inverse_table(const ink_palette *palette, int32_t bits,
                                             uint8_t *table);

INK_END_DECLS

#endif
