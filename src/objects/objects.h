/* What is inside the objects that a back end draws from and on. */
#ifndef INKI_OBJECTS_H
#define INKI_OBJECTS_H

#include <inkblit/tilemap.h>

#include "base/color.h"
#include "base/integers.h"
#include "base/options.h"

#include <stdatomic.h>

struct ink_palette {
    ink_rgba colors[INK_MAX_COLORS]; /* opaque black past `count` */
    bool reserved[INK_MAX_COLORS];
    size_t count;
    uint64_t hash; /* of the three above: derived tables are cached by it */
    ink_cycle cycles[INK_MAX_CYCLES];
    size_t cycle_count;
    atomic_size_t shares;
    ink_allocator allocator;
};

struct ink_surface {
    uint8_t *pixels; /* the top left one */
    ptrdiff_t stride;
    int32_t width, height;
    ink_format format;
    ink_palette *palette;
    uintptr_t lowest, end; /* of its memory, gaps included; 0 where nothing can draw on it */
    void *owned_pixels;
    ink_allocator allocator;
};

struct ink_cells {
    ink_surface *mask;
    ink_cell *grid; /* row by row; no colour is unset */
    int32_t columns, rows, cell_width, cell_height;
    ink_cell first_state;
    bool shared_bright;
    ink_allocator allocator;
};

struct ink_tileset {
    ink_surface tiles; /* one column with no gaps, so each tile is contiguous. It may be taller
                          than INK_MAX_SIDE */
    int32_t tile_height;
    size_t count;
    uint8_t *transposed; /* a second column, transposed, where tiles are square and indexed */
    uint8_t last_index;  /* the highest index that any tile has held */
    uint64_t hash;       /* of the size, format and pixels */
    uint8_t *flags;      /* one for each tile */
    uint64_t flags_hash;
};

struct ink_tilemap {
    const ink_tileset *tileset;
    ink_map_cell *cells; /* row by row */
    int32_t columns, rows;
    bool wrap_x, wrap_y;
    const ink_point *line_scroll;
    size_t line_scroll_count;
    uint64_t banks[4]; /* a bit for each bank that a tile of the map has had */
    uint8_t *flags;    /* one for each cell, or NULL while all are 0 */
    uint64_t hash;     /* of the size, the cells and their flags */
    ink_allocator allocator;
};

/* The colours that a draw leaves on the cells that it touches. */
typedef struct inki_stamp {
    ink_color ink, paper;
    ink_blink blink;
} inki_stamp;

static inline bool inki_stamps(inki_stamp stamp)
{
    return stamp.ink || stamp.paper || stamp.blink;
}

/* A colour as the cells can hold it, or unset if they cannot. `palette` is the target's. */
ink_color inki_cell_color(const ink_cells *cells, const ink_palette *palette, ink_color color);

/* Stamps each cell that `area` touches. It is empty, or inside the picture. */
void inki_stamp_area(ink_cells *cells, ink_rect area, inki_stamp stamp);

/* Takes one more share of a palette, which may be NULL. Core library only. */
ink_palette *inki_palette_share(ink_palette *palette);

/* Copies a rectangle of `from`, which must hold it, to rows of `stride` bytes. Core library
 * only. */
void inki_copy_area(uint8_t *to, ptrdiff_t stride, const ink_surface *from, ink_rect area);

/* Whether colour matching may pick an entry. */
static inline bool inki_is_matchable(const ink_palette *palette, size_t index)
{
    return palette && index < palette->count && palette->colors[index].a == 255 &&
           !palette->reserved[index];
}

/* The 256 entries as they are at `tick`, with the cycling ranges rotated. */
static inline void inki_palette_at(const ink_palette *palette, uint32_t tick, ink_rgba *colors)
{
    memcpy(colors, palette->colors, sizeof palette->colors);
    for (size_t n = 0; n < palette->cycle_count; n++) {
        ink_cycle cycle = palette->cycles[n];
        size_t count = (size_t)cycle.count;
        size_t up = (size_t)inki_floor_mod((int64_t)tick / cycle.period, cycle.count);
        ink_rgba before[INK_MAX_COLORS];
        memcpy(before, colors + cycle.first, count * sizeof *colors);
        memcpy(colors + cycle.first + up, before, (count - up) * sizeof *colors);
        memcpy(colors + cycle.first, before + count - up, up * sizeof *colors);
    }
}

static inline uint8_t *inki_pixel_at(const ink_surface *surface, int32_t x, int32_t y)
{
    return surface->pixels + y * surface->stride + (ptrdiff_t)x * inki_pixel_bytes(surface->format);
}

/* A map cell's own flags, and its tile's. */
static inline uint8_t inki_cell_flags(const ink_tilemap *map, size_t at)
{
    size_t tile = map->cells[at].tile;
    return (map->flags ? map->flags[at] : 0) |
           (tile < map->tileset->count ? map->tileset->flags[tile] : 0);
}

/* Whether the memory of two surfaces overlaps, counting the gaps between rows. */
static inline bool inki_surfaces_overlap(const ink_surface *a, const ink_surface *b)
{
    return a->lowest < b->end && b->lowest < a->end;
}

#endif
