/* Where a Tiled object lies, once its alignment, rotation and layer are allowed for. */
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

/* Widens `around` to hold a point that is given from the pivot, before rotating. */
static void hold(edges *around, const inki_tiled_object *object, double x, double y)
{
    ink_tiled_vertex turn = object->direction;
    double turned_x = object->pivot.x + x * turn.x - y * turn.y;
    double turned_y = object->pivot.y + x * turn.y + y * turn.x;
    *around = (edges){fmin(around->left, turned_x), fmin(around->top, turned_y),
                      fmax(around->right, turned_x), fmax(around->bottom, turned_y)};
}

static edges round_box(const inki_tiled_object *object, inki_tiled_box box)
{
    edges around = no_edges;
    for (int corner = 0; corner < 4; corner++) {
        hold(&around, object, box.x + (corner & 1) * box.width, box.y + (corner >> 1) * box.height);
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

void inki_tiled_place_object(inki_tiled_object *object, ink_tiled_vertex offset)
{
    ink_tiled_object *open = &object->open;
    object->pivot = (ink_tiled_vertex){open->x + offset.x, open->y + offset.y};
    object->direction = direction_of(open->rotation);
    inki_tiled_box box = {0, 0, open->width, open->height};
    if (open->tile) {
        ink_point anchor = inki_tileset_of(open->tile)->anchor;
        box.x = -anchor.x * box.width / 2;
        box.y = -anchor.y * box.height / 2;
        object->sprite = inki_tiled_fit(open->tile, box, open->flip & INK_FLIP_DIAGONAL);
        object->cover = whole_pixels(round_box(object, object->sprite));
    }
    edges around = open->vertex_count ? no_edges : round_box(object, box);
    for (size_t n = 0; n < open->vertex_count; n++) {
        hold(&around, object, open->vertices[n].x, open->vertices[n].y);
    }
    open->bounds = whole_pixels(around);
}
