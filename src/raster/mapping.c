/* From a paint's transform to warps. All of it is +, -, * and / on doubles, which every platform
 * rounds alike, and then integers. */
#include "raster/mapping.h"
#include "raster/angle.h"

#include <math.h>

/* A centre that lies on the edge between two texels should take the later, although the steps that
 * lead to it are rounded. This outweighs their error. */
#define TIE_BREAK (INKI_WARP_ONE >> 11)

/* Steps are counted from a pixel no further than this from the target's corner. */
enum { FURTHEST_ORIGIN = 4096 };

/* A paint's transform, as: a point q lands at anchor + linear (q - pivot). */
typedef struct forward_map {
    double linear[2][2];
    double anchor[2], pivot[2];
} forward_map;

static forward_map forward_map_of(const ink_paint *paint, double width, double height)
{
    inki_turn turn = paint->angle != 0 ? inki_turn_of(paint->angle) : (inki_turn){1, 0};
    double zoom_x = paint->zoom.is_set ? paint->zoom.x : 1;
    double zoom_y = paint->zoom.is_set ? paint->zoom.y : 1;
    forward_map map = {
        {{turn.cos * zoom_x, -turn.sin * zoom_y}, {turn.sin * zoom_x, turn.cos * zoom_y}},
        .pivot = {paint->pivot.x, paint->pivot.y}};
    if (!paint->pivot.is_set && !paint->matrix) {
        map.pivot[0] = width / 2;
        map.pivot[1] = height / 2;
    }
    map.anchor[0] = map.pivot[0] + paint->offset_x;
    map.anchor[1] = map.pivot[1] + paint->offset_y;
    const ink_matrix *after = paint->matrix;
    for (int column = 0; after && column < 2; column++) {
        double x = map.linear[0][column];
        double y = map.linear[1][column];
        map.linear[0][column] = after->a * x + after->b * y;
        map.linear[1][column] = after->d * x + after->e * y;
        map.anchor[column] += column ? after->f : after->c;
    }
    return map;
}

static double forward_axis(const forward_map *map, int axis, double u, double v)
{
    return map->anchor[axis] + map->linear[axis][0] * (u - map->pivot[0]) +
           map->linear[axis][1] * (v - map->pivot[1]);
}

ink_matrix ink_paint_matrix(const ink_paint *paint, int32_t width, int32_t height)
{
    ink_paint full;
    if (INKI_IMPORT_WITH(ink_paint, blink, &full, paint, NULL) || inki_wrong_transform(&full)) {
        return (ink_matrix){0};
    }
    forward_map map = forward_map_of(&full, width, height);
    return (ink_matrix){map.linear[0][0], map.linear[0][1], forward_axis(&map, 0, 0, 0),
                        map.linear[1][0], map.linear[1][1], forward_axis(&map, 1, 0, 0)};
}

ink_status inki_choose_subject(inki_subject *subject, const ink_surface *source,
                               const ink_rect *frame, const ink_tilemap *map, ink_error *error)
{
    if (!source == !map || (map && frame)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "give either a source, with or without a frame, or a map");
    }
    source = map ? &map->tileset->tiles : source;
    *subject = (inki_subject){
        source, map, .frame = frame ? *frame : (ink_rect){0, 0, source->width, source->height}};
    if (frame && INKI_MAX(frame->width, frame->height) > INKI_MAX_TEXTURE_SIDE) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "the frame of a warped picture is limited to 2^30 texels a side");
    }
    return INK_OK;
}

/* The texture, its flip and its sizes. */
static void lay_out_texture(inki_mapping *mapping, const inki_subject *subject,
                            const ink_paint *paint)
{
    const ink_tilemap *map = subject->map;
    ink_rect frame = subject->frame;
    ink_point repeats = {1, 1};
    mapping->flip = map ? 0 : inki_compose_flips(subject->flip, paint->flip);
    bool transposed = mapping->flip & INK_FLIP_DIAGONAL;
    if (map) {
        frame = (ink_rect){0, 0, subject->source->width, map->tileset->tile_height};
        repeats = (ink_point){map->columns, map->rows};
    }
    ink_point texels = transposed ? (ink_point){frame.height, frame.width}
                                  : (ink_point){frame.width, frame.height};
    mapping->texels = texels;
    mapping->pixels = (ink_point){paint->width ? paint->width : texels.x,
                                  paint->height ? paint->height : texels.y};
    mapping->sides = (ink_point){texels.x * repeats.x, texels.y * repeats.y};
    mapping->texture =
        (inki_texture){subject->source,
                       map,
                       {frame.x, frame.y, frame.width * repeats.x, frame.height * repeats.y},
                       (transposed ? paint->wrap_y : paint->wrap_x) || (map && map->wrap_x),
                       (transposed ? paint->wrap_x : paint->wrap_y) || (map && map->wrap_y),
                       .bank = subject->bank};
}

static void take_effects(inki_mapping *mapping, const ink_paint *paint)
{
    const ink_tilemap *map = mapping->texture.map;
    ink_effects effects;
    mapping->line_transforms = NULL;
    mapping->line_scroll = map && map->line_scroll_count ? map->line_scroll : NULL;
    mapping->line_count = map ? map->line_scroll_count : 0;
    if (!inki_effects_of(&effects, paint)) {
        return;
    }
    if (effects.line_transforms || effects.line_scroll) {
        mapping->line_transforms = effects.line_transforms;
        mapping->line_scroll = effects.line_scroll;
        mapping->line_count = effects.line_count;
    }
    mapping->texture.column_scroll = effects.column_scroll;
    mapping->texture.column_count = (int32_t)effects.column_count;
    mapping->texture.column_width = inki_column_width(&effects, map);
}

static int64_t limited_floor(double value)
{
    return inki_floor(INKI_MIN(INKI_MAX(value, -0x1p40), 0x1p40));
}

/* The pixels whose centres may be in the transformed box. It is made a little larger first, by more
 * than the error of a warp. */
static void find_bounds(inki_mapping *mapping, const forward_map *map, const double box[2],
                        const double texel[2])
{
    const inki_texture *texture = &mapping->texture;
    bool transposed = mapping->flip & INK_FLIP_DIAGONAL;
    const bool endless[2] = {texture->wrap_x, texture->wrap_y || texture->column_count};
    int64_t low[2];
    int64_t high[2];
    for (int axis = 0; axis < 2; axis++) {
        double middle = forward_axis(map, axis, box[0] / 2, box[1] / 2) - 0.5;
        double reach = inki_varies_by_line(mapping) ? INFINITY : 0;
        for (int side = 0; side < 2; side++) {
            double slope = fabs(map->linear[axis][side]);
            reach += slope > 0 && endless[side != transposed]
                         ? INFINITY
                         : slope * (box[side] / 2 + texel[side] / 128);
        }
        low[axis] = -limited_floor(reach - middle);
        high[axis] = limited_floor(middle + reach) + mapping->mosaic;
    }
    mapping->left = low[0];
    mapping->top = low[1];
    mapping->right = high[0];
    mapping->bottom = mapping->line_transforms
                          ? (int64_t)INKI_MIN(mapping->line_count, INK_MAX_SIDE) + mapping->mosaic
                          : high[1];
}

/* A map wraps and scrolls by line without one, and by column unless it does something else too. */
static bool needs_no_warp(const inki_mapping *mapping, const ink_paint *paint)
{
    const inki_texture *texture = &mapping->texture;
    bool is_placed = texture->map ? !texture->column_count ||
                                        !(mapping->line_scroll || paint->width || paint->height)
                                  : !(texture->column_count || mapping->line_scroll ||
                                      texture->wrap_x || texture->wrap_y);
    return is_placed && !mapping->line_transforms && mapping->mosaic == 1 &&
           !inki_transforms(paint);
}

bool inki_map_subject(inki_mapping *mapping, const inki_subject *subject, const ink_paint *paint)
{
    lay_out_texture(mapping, subject, paint);
    if (mapping->sides.x < 1 || mapping->sides.y < 1) {
        return false;
    }
    take_effects(mapping, paint);
    mapping->mosaic = INKI_MAX(paint->mosaic, 1);
    mapping->is_plain = needs_no_warp(mapping, paint);
    mapping->box_x = subject->x;
    mapping->box_y = subject->y;

    /* A texel's size in pixels, and the picture's, before the transform. */
    double texel[2] = {1, 1};
    double box[2] = {mapping->sides.x, mapping->sides.y};
    if (paint->width || paint->height) {
        texel[0] = (double)mapping->pixels.x / mapping->texels.x;
        texel[1] = (double)mapping->pixels.y / mapping->texels.y;
        box[0] = (double)((int64_t)mapping->sides.x * mapping->pixels.x) / mapping->texels.x;
        box[1] = (double)((int64_t)mapping->sides.y * mapping->pixels.y) / mapping->texels.y;
    }
    forward_map map = forward_map_of(paint, box[0], box[1]);
    map.anchor[0] += (double)subject->x;
    map.anchor[1] += (double)subject->y;
    double determinant = map.linear[0][0] * map.linear[1][1] - map.linear[0][1] * map.linear[1][0];
    if (fabs(determinant) < 0x1p-100) {
        return false;
    }
    for (int axis = 0; axis < 2; axis++) {
        double factor = 1 / (determinant * texel[axis]);
        mapping->inverse[axis][axis] = map.linear[!axis][!axis] * factor;
        mapping->inverse[axis][!axis] = -map.linear[axis][!axis] * factor;
        mapping->anchor[axis] = map.anchor[axis];
        mapping->pivot[axis] = map.pivot[axis] / texel[axis];
    }
    find_bounds(mapping, &map, box, texel);
    return true;
}

/* Where a line of the target looks, as offsets from the anchor. */
typedef struct sight_line {
    int64_t origin[2];      /* a pixel */
    double start[2];        /* the point under its centre */
    double across[2], down; /* from one pixel to the next, and from one line to the next */
} sight_line;

static bool aim_line(sight_line *sight, const inki_mapping *mapping, int32_t y)
{
    size_t line = (size_t)(y - y % mapping->mosaic);
    bool listed = line < mapping->line_count;
    ink_point scroll =
        listed && mapping->line_scroll ? mapping->line_scroll[line] : (ink_point){0, 0};
    const double anchor[2] = {mapping->anchor[0] - scroll.x, mapping->anchor[1] - scroll.y};
    if (mapping->line_transforms) {
        ink_line own = listed ? mapping->line_transforms[line] : (ink_line){0};
        *sight = (sight_line){{0, y},
                              {own.u + own.du / 2 - anchor[0], own.v + own.dv / 2 - anchor[1]},
                              {own.du, own.dv},
                              0};
        return own.du != 0 || own.dv != 0;
    }
    /* Counting from the anchor's own pixel keeps a picture the same wherever it is moved to. */
    *sight = (sight_line){.across = {1, 0}, .down = 1};
    for (int axis = 0; axis < 2; axis++) {
        sight->origin[axis] = limited_floor(anchor[axis]) % FURTHEST_ORIGIN;
        sight->start[axis] = (double)sight->origin[axis] + 0.5 - anchor[axis];
    }
    return true;
}

static int64_t to_fixed(double texels)
{
    return inki_floor(texels * (double)INKI_WARP_ONE + 0.5);
}

/* One coordinate of a warp: its place, and its steps across and down. */
typedef struct warp_axis {
    int64_t place, across, down;
} warp_axis;

static bool warp_one_axis(warp_axis *result, const inki_mapping *mapping, int axis,
                          const sight_line *sight, ink_rect area)
{
    const double *row = mapping->inverse[axis];
    const inki_texture *texture = &mapping->texture;
    bool wraps = axis != !!(mapping->flip & INK_FLIP_DIAGONAL) ? texture->wrap_y : texture->wrap_x;
    int64_t side = axis ? mapping->sides.y : mapping->sides.x;
    double across = row[0] * sight->across[0] + row[1] * sight->across[1];
    double down = row[1] * sight->down;
    if (!(fabs(across) <= INKI_MAX_STEP && fabs(down) <= INKI_MAX_STEP)) {
        return false;
    }
    *result = (warp_axis){TIE_BREAK, to_fixed(across), to_fixed(down)};
    result->place +=
        (area.x - sight->origin[0]) * result->across + (area.y - sight->origin[1]) * result->down;

    /* The pivot is rounded apart, so that pieces of a picture which share an anchor meet
     * exactly. */
    const double parts[2] = {row[0] * sight->start[0] + row[1] * sight->start[1],
                             mapping->pivot[axis]};
    for (int n = 0; n < 2; n++) {
        bool is_near = fabs(parts[n]) < 0x1p36;
        if (!is_near && !(wraps && isfinite(parts[n]))) {
            return false;
        }
        result->place += to_fixed(is_near ? parts[n] : fmod(parts[n], (double)side));
    }
    side *= INKI_WARP_ONE;
    if (mapping->flip & (axis ? INK_FLIP_Y : INK_FLIP_X)) {
        *result = (warp_axis){side - 1 - result->place, -result->across, -result->down};
    }
    if (wraps && (uint64_t)result->place >= (uint64_t)side) {
        result->place = inki_floor_mod(result->place, side);
    }
    return llabs(result->place) < INKI_MAX_TEXTURE_SIDE / 2 * 3 * INKI_WARP_ONE;
}

bool inki_warp_area(inki_warp *warp, const inki_mapping *mapping, ink_rect area)
{
    sight_line sight;
    warp_axis axes[2];
    if (!aim_line(&sight, mapping, area.y) || !warp_one_axis(&axes[0], mapping, 0, &sight, area) ||
        !warp_one_axis(&axes[1], mapping, 1, &sight, area)) {
        return false;
    }
    bool transposed = mapping->flip & INK_FLIP_DIAGONAL;
    warp_axis u = axes[transposed];
    warp_axis v = axes[!transposed];
    *warp = (inki_warp){area, u.place, v.place, u.across, v.across, u.down, v.down};
    return true;
}

/* Narrows the columns [first, end) of an area to those at which one coordinate is inside its side,
 * on some line. */
static void trim_columns(int64_t *first, int64_t *end, warp_axis axis, int32_t side, ink_rect area,
                         int32_t mosaic)
{
    int64_t above = (1 - mosaic) * axis.down;
    int64_t below = (area.height - 1) * axis.down;
    int64_t least = -(axis.place + INKI_MAX(above, below));
    int64_t most = side * INKI_WARP_ONE - 1 - (axis.place + INKI_MIN(above, below));
    if (axis.across == 0) {
        *end = least > 0 || most < 0 ? 0 : *end;
        return;
    }
    bool forwards = axis.across > 0;
    int64_t step = llabs(axis.across);
    int64_t from = -inki_floor_div(forwards ? -least : most, step);
    int64_t to = inki_floor_div(forwards ? most : -least, step) + mosaic;
    *first = INKI_MAX(*first, from);
    *end = INKI_MIN(*end, to);
}

bool inki_trim_warp(inki_warp *warp, const inki_mapping *mapping)
{
    const inki_texture *texture = &mapping->texture;
    ink_rect area = warp->area;
    int64_t first = 0;
    int64_t end = area.width;
    if (!texture->wrap_x) {
        trim_columns(&first, &end, (warp_axis){warp->u, warp->du_dx, warp->du_dy},
                     texture->frame.width, area, mapping->mosaic);
    }
    if (!texture->wrap_y && !texture->column_count) {
        trim_columns(&first, &end, (warp_axis){warp->v, warp->dv_dx, warp->dv_dy},
                     texture->frame.height, area, mapping->mosaic);
    }
    if (first < end) {
        *warp = inki_move_warp(*warp, (ink_rect){area.x + (int32_t)first, area.y,
                                                 (int32_t)(end - first), area.height});
    }
    return first < end;
}
