/* Paints: how a source texel becomes a colour. The arithmetic is in docs/pixel-rules.md. */
#ifndef INKBLIT_PAINT_H
#define INKBLIT_PAINT_H

#include <inkblit/surface.h>

INK_BEGIN_DECLS

#define INK_MAX_SWAPS 256

/* The eight orientations. Transposing comes first, then the mirrors, as in Tiled. */
#define INK_FLIP_X 1U                                  /* left to right */
#define INK_FLIP_Y 2U                                  /* top to bottom */
#define INK_FLIP_DIAGONAL 4U                           /* rows become columns */
#define INK_ROTATE_90 (INK_FLIP_DIAGONAL | INK_FLIP_X) /* clockwise */
#define INK_ROTATE_180 (INK_FLIP_X | INK_FLIP_Y)
#define INK_ROTATE_270 (INK_FLIP_DIAGONAL | INK_FLIP_Y)

typedef enum ink_blend {
    INK_BLEND_OVER,
    INK_BLEND_ADD,
    INK_BLEND_SUBTRACT,
    INK_BLEND_MULTIPLY
} ink_blend;

/* What a draw writes to the one-bit picture of a canvas with cells, where it is at least half
 * opaque. */
typedef enum ink_role {
    INK_ROLE_INK,
    INK_ROLE_PAPER, /* an outline, or a hole in the scenery */
    INK_ROLE_TONE,  /* ink where the texel is light, paper where it is dark */
    INK_ROLE_XOR,   /* ink and paper trade places */
    INK_ROLE_EXEMPT /* the pixel keeps its true colour: a HUD */
} ink_role;

/* What a draw does to the Spectrum's FLASH attribute in the cells that it touches. */
typedef enum ink_blink { INK_BLINK_KEEP, INK_BLINK_ON, INK_BLINK_OFF } ink_blink;

/* An opacity from 0 to 255. The tag keeps invisible apart from unset, so a bare number is
 * refused. So is a number past either end: for a fade, use ink_opacity. */
#define INK_OPACITY(alpha) (0x03000000U + (uint32_t)(alpha))

typedef struct ink_swap {
    ink_color from, to;
} ink_swap;

/* What black and white become. An unset end stays as it is. */
typedef struct ink_ramp {
    ink_color dark, light;
} ink_ramp;

/* Two numbers, tagged to keep zero apart from unset. Make one with these macros. */
typedef struct ink_pair {
    float x, y;
    ink_bool is_set;
} ink_pair;
#ifdef __cplusplus
#define INK_PAIR(x, y) (ink_pair{static_cast<float>(x), static_cast<float>(y), 1})
#else
#define INK_PAIR(x, y) ((ink_pair){(float)(x), (float)(y), 1})
#endif
#define INK_ZOOM(factor) INK_PAIR(factor, factor)

/* Both are in transform.h. */
typedef struct ink_matrix ink_matrix;
typedef struct ink_effects ink_effects;

/* A plain value passed with each draw; NULL draws the source as it is. In each group the fields are
 * in the order in which they act. What they point to is read during the draw and not kept. */
typedef struct ink_paint {
    size_t size;

    ink_color key;              /* texels of this colour are dropped. An index here, or as a swap's
                                   `from`, matches only in an indexed source */
    uint32_t swap_count;        /* up to INK_MAX_SWAPS */
    const ink_swap *swaps;      /* the first pair that matches a texel replaces it */
    const ink_palette *palette; /* where to look indices up. Default: the source's, else the
                                   target's */
    int32_t bank;               /* added to each index before that, modulo 256 */
    ink_ramp ramp;              /* two-colour shading, by the texel's luma */
    ink_color flash;            /* one solid colour: a ramp with equal ends. It overrides `ramp` */
    ink_color light;            /* multiplies the colour */
    uint32_t opacity;           /* INK_OPACITY(0) to INK_OPACITY(255), the default */
    ink_blend blend;
    uint32_t flip;              /* orients each sprite, tile or glyph, after its own flip */
    const uint8_t *blend_table; /* on an indexed target, 256x256 results by [source][target] index,
                                   in place of `blend` */
    int32_t width, height;      /* the size at which each sprite, tile or glyph is drawn, by nearest
                                   neighbour. Default: its own */

    /* These act only on a canvas with cells. */
    ink_role role;
    ink_color ink, paper; /* stamped on each cell that the draw touches. Default: the scenery's */
    ink_blink blink;

    /* More of steps 1 and 4. */
    const uint8_t *keys; /* further indices to drop */
    uint32_t key_count;  /* up to INK_MAX_COLORS */
    uint32_t tick;       /* rotates the palette's cycles now, as presenting would later */

    /* These move a picture, a tilemap or a text, once it has its flip and size. */
    ink_pair pivot; /* the point that stays in place, from the top left corner. Default: the
                       centre, or 0, 0 with a matrix. To stand it on a point, draw at that point
                       minus the pivot */
    ink_pair zoom;  /* INK_ZOOM(2), or INK_PAIR(2, -1). Zero draws nothing. Default: 1 */
    float angle;    /* degrees, clockwise */
    ink_bool wrap_x, wrap_y;    /* repeat the picture without end */
    int32_t mosaic;             /* blocks of this side each show one texel */
    const ink_matrix *matrix;   /* acts after the zoom and the angle */
    float offset_x, offset_y;   /* added to the draw's x and y, for places between pixels */
    const ink_effects *effects; /* by line, by column and by tile */

    /* These choose pixels, by their place on the target. */
    const uint8_t *pattern;         /* eight rows of eight bits, the top bit leftmost. Only pixels
                                       whose bit is 1 are drawn. See ink_pattern_level */
    const ink_surface *stencil;     /* indexed, and perhaps the target itself. Only pixels where it
                                       is not 0 are drawn; past its edges it is 0 */
    const uint8_t *stencil_indices; /* draw where it holds one of these instead */
    uint32_t stencil_index_count;   /* up to INK_MAX_COLORS */
    ink_bool stencil_inverted;      /* draw everywhere else instead */
    ink_color pattern_color; /* for the pixels whose bit is 0. Like a flash, it takes no bank */
    ink_color outline;       /* for the pixels beside, above and below what is drawn */
} ink_paint;

/* A pointer, for passing straight to a call. It dangles once its block ends, even that of an
 * `if`. */
#define INK_PAINT(...) INK_OPTIONS(ink_paint, __VA_ARGS__)

/* The paint itself, for keeping: if (hit) paint = INK_PAINT_VALUE(.flash = white); */
#define INK_PAINT_VALUE(...) (*INK_PAINT(__VA_ARGS__))

/* INK_OPACITY of any number, held to the range from 0 to 255. */
INK_API uint32_t ink_opacity(int32_t alpha);

/* An ordered dither in which `level` of the 64 bits are 1, held to that range. Each level has the
 * bits of the one before, so a fade only adds pixels. The eight bytes are static. */
INK_API const uint8_t *ink_pattern_level(int32_t level);

INK_END_DECLS

#endif
