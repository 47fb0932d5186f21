/* Splitting a batch, for drivers whose shaders cannot read the pixel that they draw on.
 *
 * A quad that reads the target reads a copy, which must hold every earlier quad that it overlaps.
 * So it goes in the pass after theirs, and any other quad joins their pass. Each pass is one copy
 * and one draw call. Only quads that share no pixel change places, so the picture is the same, and
 * the calls follow the depth of the overlaps, not their number. */
#include "backends/gl/renderer.h"

static ink_rect area_of(const inki_gl_quad *quad)
{
    return (ink_rect){quad->x, quad->y, quad->width, quad->height};
}

static bool reads_target(const inki_gl_quad *quad)
{
    return quad->paint.flags & INKI_GL_READS;
}

static ink_rect unite(ink_rect a, ink_rect b)
{
    if (a.width == 0) {
        return b;
    }
    int32_t left = INKI_MIN(a.x, b.x);
    int32_t top = INKI_MIN(a.y, b.y);
    return (ink_rect){left, top, INKI_MAX(a.x + a.width, b.x + b.width) - left,
                      INKI_MAX(a.y + a.height, b.y + b.height) - top};
}

/* Each pixel of the target has a height: one more than the pass of its last quad, above a floor.
 * The floor rises past all of them for each batch, so that they need no clearing. */
static int32_t *find_heights(inki_gl_renderer *gl)
{
    size_t count = (size_t)gl->canvas->target->width * (size_t)gl->canvas->target->height;
    if (gl->heights.count == 0 || gl->floor > INT32_MAX - INKI_GL_MAX_QUADS) {
        int32_t *heights = inki_gl_scratch(gl, &gl->heights, count, sizeof *heights);
        gl->floor = 0;
        return heights ? memset(heights, 0, count * sizeof *heights) : NULL;
    }
    return gl->heights.items;
}

static int32_t highest_in(const int32_t *corner, ptrdiff_t stride, ink_rect area, int32_t floor)
{
    int32_t highest = floor;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            highest = INKI_MAX(highest, corner[y * stride + x]);
        }
    }
    return highest;
}

static void raise_to(int32_t *corner, ptrdiff_t stride, ink_rect area, int32_t height)
{
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            corner[y * stride + x] = height;
        }
    }
}

/* Gives each quad its pass, and returns the number of passes, or 0 if memory ran out. */
static size_t assign_passs(inki_gl_renderer *gl, const inki_gl_quad *quads, size_t count,
                           int32_t *depths)
{
    if (count == 1) {
        depths[0] = 0;
        return 1;
    }
    int32_t *heights = find_heights(gl);
    ptrdiff_t stride = gl->canvas->target->width;
    int32_t pass_count = 0;
    for (size_t n = 0; heights && n < count; n++) {
        ink_rect area = area_of(&quads[n]);
        int32_t *corner = heights + area.y * stride + area.x;
        int32_t above = highest_in(corner, stride, area, gl->floor) - gl->floor;
        depths[n] = reads_target(&quads[n]) || above == 0 ? above : above - 1;
        raise_to(corner, stride, area, gl->floor + depths[n] + 1);
        pass_count = INKI_MAX(pass_count, depths[n] + 1);
    }
    gl->floor += pass_count;
    return (size_t)pass_count;
}

/* A counting sort, which keeps the order inside each pass. */
static void sort_quads(inki_gl_quad *quads, size_t count, const int32_t *depths,
                       inki_gl_pass *passes, size_t pass_count, inki_gl_quad *unsorted)
{
    memcpy(unsorted, quads, count * sizeof *quads);
    memset(passes, 0, pass_count * sizeof *passes);
    for (size_t n = 0; n < count; n++) {
        inki_gl_pass *pass = &passes[depths[n]];
        pass->count++;
        if (reads_target(&quads[n])) {
            pass->reads = unite(pass->reads, area_of(&quads[n]));
        }
    }
    for (size_t n = 1; n < pass_count; n++) {
        passes[n].first = passes[n - 1].first + passes[n - 1].count;
        passes[n - 1].count = 0;
    }
    passes[pass_count - 1].count = 0;
    for (size_t n = 0; n < count; n++) {
        inki_gl_pass *pass = &passes[depths[n]];
        quads[pass->first + pass->count++] = unsorted[n];
    }
}

ink_status inki_gl_split_batch(inki_gl_renderer *gl, inki_gl_batch *batch)
{
    inki_gl_quad *quads = (inki_gl_quad *)gl->quads.items + batch->first;
    int32_t *depths = inki_gl_scratch(gl, &gl->depths, batch->count, sizeof *depths);
    inki_gl_quad *unsorted = inki_gl_scratch(gl, &gl->spare_quads, batch->count, sizeof *unsorted);
    size_t pass_count = depths && unsorted ? assign_passs(gl, quads, batch->count, depths) : 0;
    batch->first_pass = gl->passes.count;
    inki_gl_pass *passes = inki_gl_append(gl, &gl->passes, pass_count, sizeof *passes);
    if (pass_count == 0 || !passes) {
        return INK_ERROR_MEMORY;
    }
    batch->pass_count = pass_count;
    sort_quads(quads, batch->count, depths, passes, pass_count, unsorted);
    return INK_OK;
}
