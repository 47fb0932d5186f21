#include "kart/track.h"

#include <math.h>

/* Forward, left or right, from the start. */
static const char route[TRACK_PIECES + 1] = "FFFRFRLFLRRFFFRFLRFFRF";

/* By quarter turns. */
static const ink_point forward[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

typedef struct piece {
    ink_point cell;
    int32_t entry; /* the quarter turn at which it is entered */
    int32_t turn;  /* -1 for left, 0, or 1 for right */
} piece;

static piece piece_at(int32_t number)
{
    piece at = {.cell = {1, 4}};
    for (int32_t n = 0; n < number; n++) {
        at.entry = (at.entry + 4 + at.turn) % 4;
        at.cell.x += forward[at.entry].x;
        at.cell.y += forward[at.entry].y;
        at.turn = (route[n + 1] == 'R') - (route[n + 1] == 'L');
    }
    return at;
}

/* The corner of its cell that a bend goes round, as -1 or 1 on each axis. */
static ink_point inner_corner(piece bend)
{
    ink_point ahead = forward[bend.entry];
    return (ink_point){-ahead.x - bend.turn * ahead.y, -ahead.y + bend.turn * ahead.x};
}

pose track_pose(float progress, float lane)
{
    const float half = PIECE / 2.0F;
    float along = progress - floorf(progress);
    piece on = piece_at(((int32_t)floorf(progress) % TRACK_PIECES + TRACK_PIECES) % TRACK_PIECES);
    pose at = {.x = (float)(on.cell.x * PIECE) + half,
               .y = (float)(on.cell.y * PIECE) + half,
               .heading = 90 * ((float)on.entry + (float)on.turn * along),
               .stretch = on.turn ? (half - (float)on.turn * lane) * TAU / 4 : PIECE};
    if (on.turn) {
        at.x += half * (float)inner_corner(on).x;
        at.y += half * (float)inner_corner(on).y;
        lane -= half * (float)on.turn;
    } else {
        at.x += PIECE * (along - 0.5F) * (float)forward[on.entry].x;
        at.y += PIECE * (along - 0.5F) * (float)forward[on.entry].y;
    }
    at.x += lane * cosf(radians(at.heading));
    at.y += lane * sinf(radians(at.heading));
    return at;
}

/* In the sheet, a straight runs down the tile and a bend goes round its top left corner. */
static ink_map_cell cell_of(piece on)
{
    if (!on.turn) {
        return (ink_map_cell){TILE_STRAIGHT, .flip = on.entry % 2 ? INK_FLIP_DIAGONAL : 0};
    }
    ink_point corner = inner_corner(on);
    return (ink_map_cell){TILE_BEND, .flip = (uint8_t)((corner.x > 0 ? INK_FLIP_X : 0) |
                                                       (corner.y > 0 ? INK_FLIP_Y : 0))};
}

ink_tilemap *track_map(const ink_tileset *tiles)
{
    ink_map_cell cells[TRACK_SIDE][TRACK_SIDE] = {{{TILE_GRASS, 0, 0}}};
    for (int32_t n = 0; n < TRACK_PIECES; n++) {
        piece on = piece_at(n);
        cells[on.cell.y][on.cell.x] = n == 1 ? (ink_map_cell){TILE_START, 0, 0} : cell_of(on);
    }
    ink_tilemap *map;
    must(ink_tilemap_create(&map, INK_TILEMAP(.tileset = tiles, .columns = TRACK_SIDE,
                                              .rows = TRACK_SIDE, .cells = cells[0])));
    return map;
}
