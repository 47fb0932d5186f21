/* Working back from pictures to a console's sub-palettes and tiles.
 *
 * A piece is what becomes one tile, or one sprite: 8x8 pixels of a picture, or a sprite's size. An
 * area is the pieces that must share a sub-palette: one, or on the NES's map four. Equal pieces and
 * equal areas are kept once, and a place says where an area is in the pictures.
 *
 * The steps are read.c, subpalettes.c and tiles.c. Then blame.c says what did not fit, or bytes.c
 * writes what did. Each step does nothing once the arena has failed. */
#ifndef INKI_PACK_PACKER_H
#define INKI_PACK_PACKER_H

#include <inkblit/pack.h>

#include "machines/console/graphics.h"
#include "machines/pack/share.h"
#include "machines/report.h"
#include "machines/table.h"

enum {
    INKI_NO_COLOR = 0x2000000, /* in an entry that nothing needs */
    INKI_MOST_PIECE = 64 * 64,
    INKI_NO_PIECE = -1
};

/* A colour of the pictures. Pieces hold its number: an index, or else its rank, commonest first. */
typedef struct inki_pack_color {
    uint32_t key;
    uint32_t source; /* as the picture has it */
    uint32_t shown; /* as sub-palettes have it: RGB, INKI_ART_CLEAR, or INKI_NO_COLOR if none can */
    int32_t order;  /* among the colours of a sub-palette: the artist's, or else by lightness */
    int64_t pixels;
} inki_pack_color;

typedef struct inki_area {
    int32_t pieces[4]; /* row by row */
    inki_color_set colors;
    bool hopeless; /* it has a colour that no sub-palette can have */
    int32_t places;
    int32_t subpalette; /* -1 until it has its tiles */
    int32_t tiles[4];   /* entries in the table of them */
    uint8_t flips[4];
} inki_area;

typedef struct inki_place {
    int32_t picture, frame;
    ink_point at;     /* in the art */
    ink_point offset; /* of a sprite, from its frame's pivot */
    int32_t area;
} inki_place;

typedef struct inki_pack_picture {
    inki_art art;
    int32_t lines_above;   /* of the map, that the art leaves empty */
    int32_t columns, rows; /* of the map. Default: as many as the art fills */
    size_t first_place;
} inki_pack_picture;

/* One attempt at the pictures: by their indices, or by their colours. */
typedef struct inki_packing {
    bool by_index;
    inki_table colors; /* of inki_pack_color */
    inki_table pieces; /* each is a uint16_t for each pixel */
    inki_table areas;  /* of inki_area */
    inki_place *places;
    size_t place_count;
    int32_t frame_count;
    int32_t merged_colors; /* that differ from another only in bits that the console lacks */

    uint32_t entries[INK_MAX_COLORS]; /* the palette, as `shown` colours */
    int32_t subpalette_count;
    int32_t given_count; /* of those, the ones that must stay as they are */
    inki_color_set serves[INKI_MOST_SUBPALETTES];
    uint8_t values[INKI_MOST_SUBPALETTES][INK_MAX_COLORS]; /* of each colour that one serves */
    int64_t missed;                                        /* places that none serves */

    inki_table tiles;   /* each is a value for each pixel of a piece */
    int32_t *numbers;   /* of each of those, counting pieces */
    int32_t kept;       /* how many of them are the base's */
    int32_t filler;     /* the number to put where a map has no art */
    bool added_filler;  /* it is a tile that the art does not have */
    int32_t tile_count; /* of 8x8, in all */
} inki_packing;

typedef struct inki_packer {
    ink_pack_options options;
    const inki_console *console;
    const inki_tile_format *format;
    ink_rgba master[INKI_MASTER];
    bool sprites;         /* value 0 is a hole */
    bool shares_backdrop; /* value 0 is the same in every sub-palette */
    uint32_t backdrop;    /* the options', or INKI_NO_COLOR */
    int32_t colors;       /* in a sub-palette */
    int32_t most_subpalettes, most_tiles;
    ink_point piece;   /* its size in pixels */
    int32_t area_side; /* in pieces */
    inki_pack_picture *pictures;
    size_t picture_count;
    inki_arena arena;
    inki_packing now;
    bool lost_indices; /* the art was nearly in banks, but had to be packed by its colours */
} inki_packer;

/* Makes a packer from options that have been imported. The caller points `pictures` at its own, and
 * destroys the packer whatever this returns. */
ink_status inki_packer_create(inki_packer **packer, const ink_pack_options *options);
void inki_packer_destroy(inki_packer *packer);

/* Finds the best packing that it can, legal or not. */
ink_status inki_packer_solve(inki_packer *packer);

/* The same for one picture as a whole screen, which may lack the lines that a television hides. */
ink_status inki_packer_solve_screen(inki_packer *packer, inki_pack_picture *picture);

/* How many places of the solved packing are legal, and show more than one colour. */
int64_t inki_pack_count_legal(const inki_packer *packer);

/* Adds the offences of the solved packing. With no marks, it may stop at the first. */
void inki_packer_blame(const inki_packer *packer, ink_report *report);

/* Makes the graphics of a legal packing: one for each picture if they are maps, else one. */
ink_status inki_packer_write(inki_packer *packer, ink_graphics **graphics);

/* Makes a NES screen of one nametable, 4096 bytes of CHR and 16 of palette from such a map. */
ink_status inki_nes_screen_of(ink_nes_screen **screen, const ink_graphics *graphics,
                              ink_error *error);

/* The steps, and what they share. */
void inki_pack_read(inki_packer *packer, bool by_index);
void inki_pack_take_given(inki_packer *packer);
void inki_pack_choose_subpalettes(inki_packer *packer);
void inki_pack_choose_tiles(inki_packer *packer);
void inki_pack_number_tiles(inki_packer *packer);

/* Tries much harder for few tiles, where the picture is one NES screen. */
void inki_pack_search_tiles(inki_packer *packer);

/* Sets a sub-palette's `serves` and `values` from its entries. */
void inki_pack_link_subpalette(inki_packer *packer, int32_t subpalette);

/* Lists the colours that the areas need, as far as the given sub-palettes do not serve them. */
inki_share_problem inki_pack_list_demands(inki_packer *packer);

/* The sub-palette that serves most of an area's pixels. */
int32_t inki_pack_closest_subpalette(const inki_packer *packer, const inki_area *area);

/* The console's word for each entry. Gives the one whose colour changed most, or -1. */
int32_t inki_pack_encode_palette(const inki_packer *packer, uint32_t words[INK_MAX_COLORS]);

/* The place in the tiles of the 8x8 at `column` and `row` in piece number `number`. */
int32_t inki_pack_tile_at(const inki_packer *packer, int32_t number, int32_t column, int32_t row);

/* For sprites: checks the size and the first tile, and gives how many tiles numbers can reach. */
ink_status inki_pack_check_sprites(const inki_packer *packer, int32_t *reach);
void inki_pack_blame_sprites(const inki_packer *packer, ink_report *report);
ink_status inki_pack_write_metasprites(const inki_packer *packer, ink_graphics *graphics);

static inline inki_pack_color *inki_pack_color_at(const inki_packer *packer, int32_t number)
{
    return inki_table_at(&packer->now.colors, number);
}

/* The colours that sets have bits for. */
static inline int32_t inki_pack_ranked_colors(const inki_packer *packer)
{
    return INKI_MIN(packer->now.colors.count, INK_MAX_COLORS);
}

static inline inki_area *inki_pack_area(const inki_packer *packer, int32_t number)
{
    return inki_table_at(&packer->now.areas, number);
}

static inline int32_t inki_piece_pixels(const inki_packer *packer)
{
    return packer->piece.x * packer->piece.y;
}

/* A bit for each sub-palette that has all of an area's colours. */
static inline uint32_t inki_pack_servers(const inki_packer *packer, const inki_area *area)
{
    uint32_t servers = 0;
    for (int32_t n = 0; n < packer->now.subpalette_count && !area->hopeless; n++) {
        servers |= (uint32_t)inki_set_holds(&packer->now.serves[n], &area->colors) << n;
    }
    return servers;
}

static inline bool inki_packing_is_legal(const inki_packer *packer)
{
    return !packer->now.missed && packer->now.tile_count <= packer->most_tiles;
}

#endif
