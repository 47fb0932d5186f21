/* What is inside a loaded Aseprite file. Cels stay packed in the file's bytes until they are
 * drawn. */
#ifndef INKI_ASEPRITE_SPRITE_H
#define INKI_ASEPRITE_SPRITE_H

#include <inkblit/io/aseprite.h>

#include "base/color.h"
#include "io/input.h"
#include "io/pool.h"

enum { INKI_ASEPRITE_MAX_LAYERS = 1024, INKI_ASEPRITE_MAX_DEPTH = 32 };

/* In the file's numbering. */
typedef enum inki_blend_mode {
    INKI_MODE_NORMAL,
    INKI_MODE_MULTIPLY,
    INKI_MODE_SCREEN,
    INKI_MODE_OVERLAY,
    INKI_MODE_DARKEN,
    INKI_MODE_LIGHTEN,
    INKI_MODE_DODGE,
    INKI_MODE_BURN,
    INKI_MODE_HARD_LIGHT,
    INKI_MODE_SOFT_LIGHT,
    INKI_MODE_DIFFERENCE,
    INKI_MODE_EXCLUSION,
    INKI_MODE_HUE,
    INKI_MODE_SATURATION,
    INKI_MODE_COLOR,
    INKI_MODE_LUMINOSITY,
    INKI_MODE_ADDITION,
    INKI_MODE_SUBTRACT,
    INKI_MODE_DIVIDE,
    INKI_MODE_COUNT
} inki_blend_mode;

typedef struct inki_aseprite_tileset {
    struct inki_aseprite_tileset *next;
    uint32_t id, count;
    int32_t width, height;
    bool zero_is_empty;
    const uint8_t *pixels; /* one column of tiles; NULL until they come from another file */
    bool has_file;
    uint32_t file_id, id_in_file;
    ink_error *failure; /* why they did not come */
} inki_aseprite_tileset;

typedef struct inki_aseprite_layer {
    ink_aseprite_layer open;
    struct inki_aseprite_layer *group;
    int32_t index, depth;
    int32_t place; /* among the layers of its own group */
    inki_blend_mode mode;
    bool hidden; /* by its own switch, or as a reference for the artist */
    bool is_background, is_tilemap;
    bool isolated; /* a group that is flattened by itself, and then blended */
    uint32_t tileset_id;
    const inki_aseprite_tileset *tileset;
} inki_aseprite_layer;

/* The pixels or tiles of a cel, which linked cels share. */
typedef struct inki_cel_content {
    size_t offset, length; /* in the file */
    int32_t width, height;
    int32_t item_bytes;
    bool packed;
    uint32_t id_mask, x_mask, y_mask, diagonal_mask; /* of a tile */
} inki_cel_content;

typedef struct inki_cel {
    const inki_aseprite_layer *layer;
    int32_t x, y, z;
    uint8_t opacity;
    inki_cel_content content;
} inki_cel;

/* The palette from one frame on. Above a background layer, nothing shows through, and the
 * transparent index is a colour like any other. */
typedef struct inki_aseprite_colors {
    struct inki_aseprite_colors *previous;
    ink_rgba entries[INK_MAX_COLORS]; /* transparent past `count`, as in the editor */
    size_t count;
    ink_palette *clear, *solid;
} inki_aseprite_colors;

typedef struct inki_aseprite_frame {
    inki_cel *cels;
    size_t cel_count;
    const inki_aseprite_colors *colors;
} inki_aseprite_frame;

/* A cel, or an isolated group, that a frame draws. */
typedef struct inki_aseprite_item {
    const inki_aseprite_layer *layer;
    const inki_cel *cel; /* NULL for a group */
    int32_t owner;       /* the index of the isolated group that it is drawn in, or -1 */
    int32_t z;
} inki_aseprite_item;

/* What a file had that the sprite lacks. */
enum {
    INKI_SKIPPED_CHUNK = 1,
    INKI_SKIPPED_PROFILE = 2,
    INKI_SKIPPED_COLORS = 4,
    INKI_SKIPPED_PROPERTIES = 8,
    INKI_SKIPPED_USER_DATA = 16,
    INKI_SKIPPED_TAG_FRAMES = 32
};

struct ink_aseprite {
    ink_aseprite_info info;
    inki_pool pool;
    inki_input file; /* with no `error`, `fetch` or `warn` */
    inki_aseprite_layer *layers[INKI_ASEPRITE_MAX_LAYERS];
    inki_aseprite_frame *frames;
    uint64_t *starts; /* see io/timeline.h */
    inki_aseprite_colors *newest_colors;
    inki_aseprite_tileset *tilesets;
    struct inki_aseprite_look *looks; /* the first has the layers that show now */
    bool composes_groups;
    unsigned skipped;
};

/* Reads everything but the pixels of the cels, and leaves `file` empty. Only with `follows_links`
 * does it open other files. The sprite is the caller's to destroy whatever this returns. */
ink_status inki_aseprite_parse(ink_aseprite **sprite, const inki_input *input, bool follows_links);

/* Puts the look of the layers that show now first, making it if it is new. */
ink_status inki_aseprite_choose_look(ink_aseprite *sprite, const inki_input *input);
void inki_aseprite_drop_looks(const ink_aseprite *sprite, struct inki_aseprite_look *look);

static inline ink_rect inki_aseprite_whole(const ink_aseprite *sprite)
{
    return (ink_rect){0, 0, sprite->info.width, sprite->info.height};
}

static inline inki_aseprite_tileset *inki_aseprite_find_tileset(const ink_aseprite *sprite,
                                                                uint32_t id)
{
    inki_aseprite_tileset *tileset = sprite->tilesets;
    while (tileset && tileset->id != id) {
        tileset = tileset->next;
    }
    return tileset;
}

/* `s`, whose alpha is its coverage, onto `d`. */
ink_rgba inki_aseprite_blend(ink_rgba d, ink_rgba s, inki_blend_mode mode);
const char *inki_blend_mode_name(inki_blend_mode mode);

/* Whether a layer is part of the picture of `only`, or of the whole sprite where that is NULL. */
static inline bool inki_aseprite_shows(const inki_aseprite_layer *layer,
                                       const inki_aseprite_layer *only)
{
    while (layer && layer != only && !layer->hidden) {
        layer = layer->group;
    }
    return layer == only;
}

static inline bool inki_aseprite_draws(const inki_cel *cel, const inki_aseprite_layer *only)
{
    return inki_aseprite_shows(cel->layer, only) && cel->content.width && cel->content.height &&
           inki_mul(cel->opacity, (unsigned)cel->layer->open.opacity);
}

/* The palette of that picture in one frame. */
static inline ink_palette *inki_aseprite_palette_of(const ink_aseprite *sprite, size_t frame,
                                                    const inki_aseprite_layer *only)
{
    const inki_aseprite_colors *colors = sprite->frames[frame].colors;
    return colors->solid && inki_aseprite_shows(sprite->layers[0], only) ? colors->solid
                                                                         : colors->clear;
}

/* Lists what a frame draws, back to front. `items` has room for one a layer. */
size_t inki_aseprite_list(inki_aseprite_item *items, const ink_aseprite *sprite, size_t index,
                          const inki_aseprite_layer *only);

/* Outside this area, which is not empty, a frame is transparent. */
ink_rect inki_aseprite_used_area(const ink_aseprite *sprite, size_t index);

/* Refuses a frame that could not be flattened, without making its picture. */
ink_status inki_aseprite_check_cels(const ink_aseprite *sprite, const inki_input *input,
                                    size_t frame);

/* Refuses frames that would take more memory or time than the file's size can justify. */
ink_status inki_aseprite_check_cost(const ink_aseprite *sprite, const inki_input *input,
                                    size_t first, size_t count, const inki_aseprite_layer *only);

/* Makes the caller a picture of an area of a frame. `input` is the sprite's file, with a place for
 * errors. */
ink_status inki_aseprite_flatten(ink_surface **picture, const ink_aseprite *sprite,
                                 const inki_input *input, size_t frame,
                                 const inki_aseprite_layer *only, ink_rect area);

#endif
