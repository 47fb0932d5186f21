/* The fast paths from a source to the target, shared by sprites and tiles. */
#ifndef INKI_BLIT_H
#define INKI_BLIT_H

#include "backends/cpu/cpu.h"

#define INKI_SCAN_EACH (-1)

/* One draw from one source. */
typedef struct inki_blitter {
    ink_canvas *canvas;
    inki_cpu *cpu;
    const ink_surface *source;
    int32_t last_index; /* for the whole of an indexed source, or INKI_SCAN_EACH */

    const inki_paint *paint;
    uint32_t paint_number; /* stands for the paint's content during this draw */
    const struct inki_path *path;
} inki_blitter;

/* Shades texels and stores the results. `bank` is the sprite's or the map cell's. */
typedef void inki_region_drawer(const inki_blitter *blitter, const inki_region *region,
                                uint8_t bank);

typedef struct inki_path {
    inki_region_drawer *draw;
    uint32_t serves; /* the features of a paint */
    bool mirrors;    /* it can read a region from right to left */
} inki_path;

/* The quickest first. The last serves everything. */
enum { INKI_PATH_COPY, INKI_PATH_LUT };
extern const inki_path inki_paths[];

inki_region_drawer inki_draw_by_lut;                                       /* indices.c */
inki_region_drawer inki_draw_ramped, inki_draw_shaded, inki_draw_coverage; /* colors.c */
inki_region_drawer inki_draw_masked;                                       /* general.c */
inki_region_drawer inki_draw_plainly;                                      /* paths.c */

/* A paint must be chosen next. */
INKI_INLINE void inki_start_blits(inki_blitter *blitter, ink_canvas *canvas,
                                  const ink_surface *source, int32_t last_index)
{
    canvas->cpu->luts.serial++;
    blitter->canvas = canvas;
    blitter->cpu = canvas->cpu;
    blitter->source = source;
    blitter->last_index = last_index;
}

INKI_INLINE inki_blending inki_blending_of(ink_blend blend, ink_format source, ink_format target)
{
    return (inki_blending){blend, inki_is_blue_first(source) != inki_is_blue_first(target),
                           inki_ignores_alpha(source),
                           target == INK_FORMAT_INDEX8 || inki_ignores_alpha(target)};
}

INKI_INLINE int16_t inki_raw_key(ink_color key)
{
    return (int16_t)(key ? (int32_t)(key & 255) : INKI_NO_KEY);
}

INKI_INLINE const inki_path *inki_path_for(uint32_t features)
{
    /* Fetching has seen to these before a path starts. */
    features &= ~(uint32_t)(INKI_RESIZES | INKI_PICKS_TILES);
    const inki_path *path = inki_paths;
    while (features & ~path->serves) {
        path++;
    }
    return path;
}

INKI_INLINE void inki_use_paint(inki_blitter *blitter, const inki_paint *paint, uint32_t number)
{
    blitter->paint = paint;
    blitter->paint_number = number;
    blitter->path = inki_path_for(paint->features);
}

/* The first bank from this one on that a map has had, or 256. */
static inline unsigned inki_next_bank(const ink_tilemap *map, unsigned bank)
{
    for (; bank < 256; bank++) {
        uint64_t later = map->banks[bank / 64] >> bank % 64;
        if (later & 1) {
            break;
        }
        bank |= later ? 0 : 63;
    }
    return bank;
}

INKI_INLINE bool inki_takes_path(const inki_blitter *blitter, size_t path)
{
    return blitter->path == &inki_paths[path];
}

/* It has the entries that `region` needs, or all of them for NULL. */
INKI_INLINE inki_lut *inki_lut_for(const inki_blitter *blitter, uint8_t bank, uint8_t last_index,
                                   const inki_region *region)
{
    inki_cpu *cpu = blitter->cpu;
    inki_lut_slot *slot = &cpu->lut_slots[inki_slot_of(blitter->paint_number, bank)];
    if (slot->serial != cpu->luts.serial || slot->paint != blitter->paint_number ||
        slot->last_index != last_index) {
        slot->lut = inki_find_lut(blitter->canvas, blitter->paint, bank, last_index);
        slot->serial = cpu->luts.serial;
        slot->paint = blitter->paint_number;
        slot->last_index = last_index;
    }
    if (slot->lut && slot->lut->missing) {
        inki_fill_lut(blitter->canvas, slot->lut, blitter->paint, bank, region);
    }
    return slot->lut;
}

/* A region as a blit whose destination is in `surface`, of `bytes` a pixel. */
INKI_INLINE inki_blit inki_blit_of(const inki_region *region, const ink_surface *surface,
                                   ptrdiff_t bytes)
{
    return (inki_blit){.dst = surface->pixels + region->area.y * surface->stride +
                              region->area.x * bytes,
                       .src = region->src,
                       .dst_stride = surface->stride,
                       .src_stride = region->stride,
                       .width = region->area.width,
                       .height = region->area.height,
                       .mirror = region->mirror};
}

/* Draws `area` of an unscaled, transposed, indexed picture, given as for inki_region_of.
 * Its sides are at least 8, and it fits in cpu->gathered. */
void inki_blit_transposed(const inki_blitter *blitter, const uint8_t *pixels, ink_rect box,
                          ink_rect area, unsigned flip, uint8_t bank);

/* Draws any placement, by gathering its texels into regions. */
void inki_blit_gathered(const inki_blitter *blitter, const inki_placement *place, uint8_t bank);

/* Whether drawing the map only copies indices and adds banks, dropping the same key in each. */
bool inki_map_only_copies(const inki_blitter *blitter, const ink_tilemap *map, int16_t *key);

/* The flips that a source needs its texels gathered for. */
INKI_INLINE unsigned inki_awkward_flips(const inki_blitter *blitter)
{
    return blitter->path->mirrors ? INK_FLIP_DIAGONAL : INK_FLIP_DIAGONAL | INK_FLIP_X;
}

/* Cuts a region into parts of at most INKI_CHUNK pixels. Start `part` as all zero. */
static inline bool inki_next_chunk(ink_rect whole, ink_rect *part)
{
    if (part->width == 0) {
        *part = (ink_rect){whole.x, whole.y, 0, 0};
    } else if (part->x + part->width < whole.x + whole.width) {
        part->x += part->width;
    } else {
        part->x = whole.x;
        part->y += part->height;
    }
    part->width = INKI_MIN(whole.x + whole.width - part->x, INKI_CHUNK);
    part->height = whole.y + whole.height - part->y;
    if ((int64_t)whole.width * part->height > INKI_CHUNK) {
        part->height = INKI_MAX(INKI_CHUNK / whole.width, 1);
    }
    return part->height > 0;
}

static inline inki_region inki_part_of(const inki_region *region, ink_rect part, ptrdiff_t bytes)
{
    return inki_region_of(region->src, region->stride, bytes, region->area, part, region->mirror);
}

#endif
