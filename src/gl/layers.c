/* Splitting a batch, for drivers whose shaders cannot read the pixel that they draw on.
 *
 * A quad that reads the target reads a copy, which must hold every earlier quad that it overlaps.
 * So it goes one layer above those, and any other quad goes level with them. Each layer is one copy
 * and one draw call. Only quads that share no pixel change places, so the picture is the same, and
 * the calls follow the depth of the overlaps, not their number. */
#include "gl/renderer.h"

enum { BLOCK_SIDE = 8 };

/* A block of the target: its highest layer, and a bit for each pixel drawn in that layer. */
typedef struct block {
    uint64_t pixels;
    uint32_t layer;
} block;

/* The blocks under a batch. */
typedef struct block_grid {
    block *blocks;
    int32_t left, top, columns; /* in blocks */
} block_grid;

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

static ink_rect blocks_under(ink_rect area)
{
    int32_t left = area.x / BLOCK_SIDE;
    int32_t top = area.y / BLOCK_SIDE;
    return (ink_rect){left, top, (area.x + area.width - 1) / BLOCK_SIDE - left + 1,
                      (area.y + area.height - 1) / BLOCK_SIDE - top + 1};
}

/* The pixels of one block that an area covers: a byte for each row. */
static uint64_t pixels_in(ink_rect area, int32_t column, int32_t row)
{
    ink_rect part = inki_intersect(
        area, (ink_rect){column * BLOCK_SIDE, row * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE});
    uint64_t one_row = ((1U << part.width) - 1) << part.x % BLOCK_SIDE;
    uint64_t rows = 0x0101010101010101U >> 8 * (BLOCK_SIDE - part.height);
    return one_row * rows << 8 * (part.y % BLOCK_SIDE);
}

static block *block_at(const block_grid *grid, int32_t column, int32_t row)
{
    return &grid->blocks[(row - grid->top) * grid->columns + column - grid->left];
}

static uint32_t lowest_layer(const block_grid *grid, ink_rect area, bool reads)
{
    ink_rect span = blocks_under(area);
    uint32_t layer = 0;
    for (int32_t row = span.y; row < span.y + span.height; row++) {
        for (int32_t column = span.x; column < span.x + span.width; column++) {
            const block *under = block_at(grid, column, row);
            if (under->layer >= layer) {
                layer = under->layer + (reads && under->pixels & pixels_in(area, column, row));
            }
        }
    }
    return layer;
}

static void occupy(const block_grid *grid, ink_rect area, uint32_t layer)
{
    ink_rect span = blocks_under(area);
    for (int32_t row = span.y; row < span.y + span.height; row++) {
        for (int32_t column = span.x; column < span.x + span.width; column++) {
            block *under = block_at(grid, column, row);
            uint64_t kept = under->layer == layer ? under->pixels : 0;
            *under = (block){kept | pixels_in(area, column, row), layer};
        }
    }
}

/* Room for `count` items in a list whose old ones are of no more use. */
static void *scratch(inki_gl_renderer *gl, inki_gl_list *list, size_t count, size_t item_bytes)
{
    list->count = 0;
    return inki_gl_append(gl, list, count, item_bytes);
}

/* Gives each quad its layer, and returns the number of layers, or 0 if memory ran out. */
static size_t assign_layers(inki_gl_renderer *gl, const inki_gl_quad *quads, size_t count,
                            uint32_t *depths)
{
    ink_rect bounds = {0};
    for (size_t n = 0; n < count; n++) {
        bounds = unite(bounds, area_of(&quads[n]));
    }
    ink_rect span = blocks_under(bounds);
    size_t block_count = (size_t)span.width * (size_t)span.height;
    block_grid grid = {scratch(gl, &gl->blocks, block_count, sizeof(block)), span.x, span.y,
                       span.width};
    if (!grid.blocks) {
        return 0;
    }
    memset(grid.blocks, 0, block_count * sizeof(block));
    uint32_t highest = 0;
    for (size_t n = 0; n < count; n++) {
        depths[n] = lowest_layer(&grid, area_of(&quads[n]), reads_target(&quads[n]));
        occupy(&grid, area_of(&quads[n]), depths[n]);
        highest = INKI_MAX(highest, depths[n]);
    }
    return (size_t)highest + 1;
}

/* A counting sort, which keeps the order inside each layer. */
static void sort_quads(inki_gl_quad *quads, size_t count, const uint32_t *depths,
                       inki_gl_layer *layers, size_t layer_count, inki_gl_quad *unsorted)
{
    memcpy(unsorted, quads, count * sizeof *quads);
    memset(layers, 0, layer_count * sizeof *layers);
    for (size_t n = 0; n < count; n++) {
        inki_gl_layer *layer = &layers[depths[n]];
        layer->count++;
        if (reads_target(&quads[n])) {
            layer->reads = unite(layer->reads, area_of(&quads[n]));
        }
    }
    for (size_t n = 1; n < layer_count; n++) {
        layers[n].first = layers[n - 1].first + layers[n - 1].count;
        layers[n - 1].count = 0;
    }
    layers[layer_count - 1].count = 0;
    for (size_t n = 0; n < count; n++) {
        inki_gl_layer *layer = &layers[depths[n]];
        quads[layer->first + layer->count++] = unsorted[n];
    }
}

ink_status inki_gl_split_batch(inki_gl_renderer *gl, inki_gl_batch *batch)
{
    inki_gl_quad *quads = (inki_gl_quad *)gl->quads.items + batch->first;
    uint32_t *depths = scratch(gl, &gl->depths, batch->count, sizeof *depths);
    inki_gl_quad *unsorted = scratch(gl, &gl->spare_quads, batch->count, sizeof *unsorted);
    size_t layer_count = depths && unsorted ? assign_layers(gl, quads, batch->count, depths) : 0;
    batch->first_layer = gl->layers.count;
    inki_gl_layer *layers = inki_gl_append(gl, &gl->layers, layer_count, sizeof *layers);
    if (layer_count == 0 || !layers) {
        return INK_ERROR_MEMORY;
    }
    batch->layer_count = layer_count;
    sort_quads(quads, batch->count, depths, layers, layer_count, unsorted);
    return INK_OK;
}
