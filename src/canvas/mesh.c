/* Textured triangles: each is traced as a polygon, and its spans become warps. */
#include "canvas/pen.h"

typedef struct mesh_draw {
    inki_spans spans; /* first, so that its `flush` can find the rest */
    ink_canvas *canvas;
    const ink_paint *given;
    inki_mapping mapping;
    inki_warp grid; /* of the present triangle */
} mesh_draw;

static void draw_mesh_pass(ink_canvas *canvas, void *context, const ink_paint *given,
                           const inki_paint *paint)
{
    (void)given;
    const mesh_draw *draw = context;
    inki_warp warps[INKI_COUNT(draw->spans.rects)];
    size_t count = 0;
    for (size_t n = 0; n < draw->spans.count; n++) {
        ink_rect area = inki_intersect(canvas->clip, draw->spans.rects[n]);
        if (area.width > 0) {
            warps[count++] = inki_move_warp(draw->grid, area);
        }
    }
    inki_put_warps(canvas, &draw->mapping.texture, warps, count, paint);
}

static void flush_mesh(inki_spans *spans)
{
    mesh_draw *draw = (mesh_draw *)spans;
    inki_draw_passes(draw->canvas, draw->given, draw->mapping.texture.surface,
                     inki_lines_of_spans(spans), draw_mesh_pass, draw);
    spans->count = 0;
}

/* A corner on the texture's far edge is moved just inside it. Otherwise a pixel whose centre lies
 * exactly on that side of the triangle would be a hole. */
static double texture_coordinate(float given, int32_t side)
{
    return (double)given == side ? side - 1.0 / 512 : given;
}

/* Points the mapping at one triangle. Says false for one with no area. */
static bool map_triangle(inki_mapping *mapping, const ink_mesh_vertex corners[3], ink_point camera)
{
    double places[3][2];
    double texels[3][2];
    for (int n = 0; n < 3; n++) {
        places[n][0] = (double)inki_snap(corners[n].x) / INKI_SUBPIXELS - camera.x;
        places[n][1] = (double)inki_snap(corners[n].y) / INKI_SUBPIXELS - camera.y;
        texels[n][0] = texture_coordinate(corners[n].u, mapping->sides.x);
        texels[n][1] = texture_coordinate(corners[n].v, mapping->sides.y);
    }
    const double one[2] = {places[1][0] - places[0][0], places[1][1] - places[0][1]};
    const double other[2] = {places[2][0] - places[0][0], places[2][1] - places[0][1]};
    double area = one[0] * other[1] - one[1] * other[0];
    for (int axis = 0; area != 0 && axis < 2; axis++) {
        double along_one = texels[1][axis] - texels[0][axis];
        double along_other = texels[2][axis] - texels[0][axis];
        mapping->inverse[axis][0] = (along_one * other[1] - along_other * one[1]) / area;
        mapping->inverse[axis][1] = (along_other * one[0] - along_one * other[0]) / area;
        mapping->anchor[axis] = places[0][axis];
        mapping->pivot[axis] = texels[0][axis];
    }
    return area != 0;
}

static void draw_textured_triangle(mesh_draw *draw, const ink_mesh_vertex corners[3])
{
    ink_canvas *canvas = draw->canvas;
    if (!map_triangle(&draw->mapping, corners, canvas->camera) ||
        !inki_warp_area(&draw->grid, &draw->mapping, canvas->clip)) {
        return;
    }
    const ink_vertex outline[3] = {
        {corners[0].x, corners[0].y}, {corners[1].x, corners[1].y}, {corners[2].x, corners[2].y}};
    inki_edge edges[3];
    inki_trace_polygon(&draw->spans, edges, outline, 3, canvas->camera);
    if (draw->spans.count) {
        flush_mesh(&draw->spans);
    }
}

static bool accept_mesh(ink_canvas *canvas, const ink_mesh *mesh)
{
    if (mesh->vertex_count > INK_MAX_VERTICES) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_LIMIT, "a mesh has %zu vertices: the limit is 4096",
                         mesh->vertex_count);
        return false;
    }
    bool good = (!mesh->vertex_count || mesh->vertices) && (!mesh->index_count || mesh->indices) &&
                mesh->index_count % 3 == 0;
    for (size_t n = 0; good && n < mesh->index_count; n++) {
        good = mesh->indices[n] < mesh->vertex_count;
    }
    if (!good) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "a mesh needs an array for each count, and indices in threes that are "
                         "below vertex_count");
    }
    for (size_t n = 0; good && n < mesh->vertex_count; n++) {
        ink_mesh_vertex vertex = mesh->vertices[n];
        good = inki_accept_vertex(canvas, vertex.x, vertex.y) &&
               inki_accept_vertex(canvas, vertex.u, vertex.v);
    }
    return good;
}

static void draw_triangles(ink_canvas *canvas, const ink_mesh *mesh, const inki_subject *subject,
                           const ink_paint *given)
{
    ink_paint plain = *given;
    plain.flip = 0;
    plain.width = plain.height = 0;
    mesh_draw draw = {.canvas = canvas, .given = &plain};
    if (!inki_map_subject(&draw.mapping, subject, &plain)) {
        return;
    }
    draw.mapping.line_scroll = NULL;
    inki_start_spans(&draw.spans, flush_mesh, canvas->clip, plain.mosaic);
    const ink_mesh_vertex *all = mesh->vertices;
    for (const uint16_t *index = mesh->indices;
         mesh->index_count && index < mesh->indices + mesh->index_count; index += 3) {
        draw_textured_triangle(
            &draw, (const ink_mesh_vertex[]){all[index[0]], all[index[1]], all[index[2]]});
    }
    for (size_t n = 2; !mesh->index_count && n < mesh->vertex_count; n++) {
        draw_textured_triangle(&draw, (const ink_mesh_vertex[]){all[0], all[n - 1], all[n]});
    }
}

void ink_draw_mesh(ink_canvas *canvas, const ink_mesh *mesh, const ink_paint *paint)
{
    ink_mesh full;
    inki_subject subject;
    if (!canvas ||
        INKI_IMPORT_WITH(ink_mesh, index_count, &full, mesh, inki_canvas_error(canvas)) ||
        inki_choose_subject(&subject, full.source, full.frame, full.map,
                            inki_canvas_error(canvas)) ||
        !accept_mesh(canvas, &full)) {
        return;
    }
    ink_paint spare;
    paint = inki_accept_paint(canvas, &spare, paint, subject.source);
    if (paint && inki_accept_in_place(canvas, paint, true)) {
        ink_surface *copy;
        subject.source = inki_detach_source(canvas, subject.source, &copy);
        if (subject.source) {
            draw_triangles(canvas, &full, &subject, paint);
        }
        ink_surface_destroy(copy);
    }
}
