/* Where a Tiled object lies, once its alignment, rotation and layer are allowed for, and moving
 * it. */
#include "io/tiled/map.h"

typedef struct edges {
    double left, top, right, bottom;
} edges;

static const edges no_edges = {INFINITY, INFINITY, -INFINITY, -INFINITY};

/* Exact for quarter turns. */
static ink_tiled_vertex direction_of(double degrees)
{
    double radians = fmod(degrees, 360) * (3.14159265358979323846 / 180);
    ink_tiled_vertex direction = {cos(radians), sin(radians)};
    if (fmod(degrees, 90) == 0) {
        return (ink_tiled_vertex){round(direction.x), round(direction.y)};
    }
    return direction;
}

/* Widens `around` to hold a point that is given from the position, before rotating. */
static void hold(edges *around, const inki_tiled_object *object, double x, double y)
{
    ink_tiled_vertex turn = object->direction;
    double turned_x = object->open.position.x + x * turn.x - y * turn.y;
    double turned_y = object->open.position.y + x * turn.y + y * turn.x;
    *around = (edges){fmin(around->left, turned_x), fmin(around->top, turned_y),
                      fmax(around->right, turned_x), fmax(around->bottom, turned_y)};
}

/* Shapes lie on the ground, so they are projected. Tiles and text stand upright. */
static void hold_point(edges *around, const inki_tiled_object *object, double x, double y)
{
    ink_tiled_vertex point = {x, y};
    if (object->layer && !object->open.tile && object->open.shape != INK_TILED_TEXT) {
        point = inki_tiled_project(object->layer->map, point);
        point.x -= (double)object->layer->map->top_corner;
    }
    hold(around, object, point.x, point.y);
}

static edges round_box(const inki_tiled_object *object, inki_tiled_box box)
{
    edges around = no_edges;
    for (int corner = 0; corner < 4; corner++) {
        hold_point(&around, object, box.x + (corner & 1) * box.width,
                   box.y + (corner >> 1) * box.height);
    }
    return around;
}

/* The pixels whose centres lie within the edges. */
static ink_rect whole_pixels(edges around)
{
    int32_t left = inki_tiled_pixel(around.left);
    int32_t top = inki_tiled_pixel(around.top);
    return (ink_rect){left, top, inki_tiled_pixel(around.right) - left,
                      inki_tiled_pixel(around.bottom) - top};
}

/* The pixels that an object's tile reaches. */
static ink_rect cover_of(const inki_tiled_object *object)
{
    inki_tiled_box box = object->sprite;
    double room =
        inki_hex_turn(object->layer->map, object->open.flip) ? fmax(box.width, box.height) / 2 : 0;
    box = (inki_tiled_box){box.x - room, box.y - room, box.width + 2 * room, box.height + 2 * room};
    return whole_pixels(round_box(object, box));
}

void inki_tiled_place_object(inki_tiled_object *object)
{
    ink_tiled_object *open = &object->open;
    const inki_tiled_layer *layer = object->layer;
    open->position = (ink_tiled_vertex){open->x, open->y};
    if (layer) {
        ink_tiled_vertex pixel = inki_tiled_project(layer->map, open->position);
        open->position = (ink_tiled_vertex){pixel.x + layer->offset.x, pixel.y + layer->offset.y};
    }
    object->direction = direction_of(open->rotation);
    inki_tiled_box box = {0, 0, open->width, open->height};
    if (layer && open->tile) {
        ink_point anchor = inki_tileset_of(open->tile)->anchor;
        box.x = -anchor.x * box.width / 2;
        box.y = -anchor.y * box.height / 2;
        object->sprite =
            inki_tiled_fit(open->tile, box, inki_is_transposed(layer->map, open->flip));
        object->cover = cover_of(object);
    }
    edges around = open->vertex_count ? no_edges : round_box(object, box);
    for (size_t n = 0; n < open->vertex_count; n++) {
        hold_point(&around, object, open->vertices[n].x, open->vertices[n].y);
    }
    open->bounds = whole_pixels(around);
    open->depth = open->bounds.y + open->bounds.height;
}

typedef int object_order(const void *a, const void *b);

/* A layer's objects are in one array, so their addresses give the file's order. */
static int compare(double a_key, double b_key, const inki_tiled_object *a,
                   const inki_tiled_object *b)
{
    if (a_key != b_key) {
        return a_key < b_key ? -1 : 1;
    }
    return (a > b) - (a < b);
}

static int as_in_tiled(const void *a, const void *b)
{
    const inki_tiled_object *first = *(const inki_tiled_object *const *)a;
    const inki_tiled_object *second = *(const inki_tiled_object *const *)b;
    return first->layer->by_index ? compare(0, 0, first, second)
                                  : compare(first->open.y, second->open.y, first, second);
}

static int by_depth(const void *a, const void *b)
{
    const inki_tiled_object *first = *(const inki_tiled_object *const *)a;
    const inki_tiled_object *second = *(const inki_tiled_object *const *)b;
    return compare(first->open.depth, second->open.depth, first, second);
}

void inki_tiled_sort_objects(inki_tiled_layer *layer)
{
    qsort(layer->sprites, layer->sprite_count, sizeof(const inki_tiled_object *), as_in_tiled);
    qsort(layer->by_depth, layer->sprite_count, sizeof(const inki_tiled_object *), by_depth);
}

/* Slides the one entry that is out of order to its place. `entry` may be NULL. */
static void settle(const inki_tiled_object **list, size_t count, const inki_tiled_object **entry,
                   object_order *order)
{
    const inki_tiled_object *moved = entry ? *entry : NULL;
    for (; entry && entry > list && order(entry - 1, &moved) > 0; entry--) {
        entry[0] = entry[-1];
    }
    for (; entry && entry + 1 < list + count && order(&moved, entry + 1) > 0; entry++) {
        entry[0] = entry[1];
    }
    if (entry) {
        *entry = moved;
    }
}

/* The map's own, writable, object, or NULL if it has no such one. */
static inki_tiled_object *own_object(const ink_tiled *map, const ink_tiled_object *object)
{
    inki_tiled_object *own = (inki_tiled_object *)object;
    return own && own->layer && own->layer->map == map ? own : NULL;
}

ink_status ink_tiled_move_object(ink_tiled *map, const ink_tiled_object *object, double x, double y)
{
    inki_tiled_object *own = own_object(map, object);
    if (!own || !(fabs(x) <= INT32_MAX && fabs(y) <= INT32_MAX)) {
        return INK_ERROR_ARGUMENT;
    }
    const inki_tiled_layer *layer = own->layer;
    size_t count = layer->sprite_count;
    size_t bytes = sizeof(const inki_tiled_object *);
    const inki_tiled_object **in_sprites = bsearch(&own, layer->sprites, count, bytes, as_in_tiled);
    const inki_tiled_object **in_depths = bsearch(&own, layer->by_depth, count, bytes, by_depth);
    ink_tiled_vertex point =
        inki_tiled_unproject(map, (ink_tiled_vertex){x - layer->offset.x, y - layer->offset.y});
    own->open.x = point.x;
    own->open.y = point.y;
    inki_tiled_place_object(own);
    settle(layer->sprites, count, in_sprites, as_in_tiled);
    settle(layer->by_depth, count, in_depths, by_depth);
    return INK_OK;
}

ink_status ink_tiled_show_object(ink_tiled *map, const ink_tiled_object *object, bool visible)
{
    inki_tiled_object *own = own_object(map, object);
    if (own) {
        own->open.visible = visible;
    }
    return own ? INK_OK : INK_ERROR_ARGUMENT;
}
