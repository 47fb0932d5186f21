/* A whole Tiled map as one picture, laid out as the editor's image export is. */
#include "io/tiled/draw.h"

/* What starting a copy of an image costs, in pixels. */
enum { COPY_COST = 16 };

typedef struct layout {
    const ink_tiled *map;
    const inki_tiled_view *view;
    int64_t x, y; /* of the map's origin */
    int64_t width, height;
    bool blends; /* so that it has colours that are in no image */
} layout;

static layout lay_out(const ink_tiled *map, const inki_tiled_view *view)
{
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
    for (const inki_tiled_layer *layer = map->layers; layer; layer = layer->next) {
        if (layer->open.kind != INK_TILED_GROUP) {
            left = fmax(left, ceil(-layer->offset.x));
            top = fmax(top, ceil(-layer->offset.y));
            right = fmax(right, ceil(layer->offset.x));
            bottom = fmax(bottom, ceil(layer->offset.y));
        }
    }
    ink_rect area = map->info.area.width ? map->info.area : (ink_rect){0, 0, 1, 1};
    inki_tiled_range pixels =
        map->info.rooms ? inki_range_of(map->info.bounds) : inki_tiled_pixels_of(map, area);
    return (layout){.map = map,
                    .view = view,
                    .x = (int64_t)left - pixels.left,
                    .y = (int64_t)top - pixels.top,
                    .width = (int64_t)(left + right) + pixels.right - pixels.left,
                    .height = (int64_t)(top + bottom) + pixels.bottom - pixels.top};
}

/* The most of a box of this size that can be on the page. */
static double pixels_on_page(const layout *page, int64_t width, int64_t height)
{
    return (double)INKI_MIN(width, page->width) * (double)INKI_MIN(height, page->height);
}

static double painted_by(const inki_tiled_layer *layer, const layout *page)
{
    double painted = 0;
    for (size_t n = 0; n < layer->block_count; n++) {
        painted += layer->blocks[n]->batches.painted;
    }
    for (size_t n = 0; n < layer->sprite_count; n++) {
        const inki_tiled_object *object = layer->sprites[n];
        painted += object->open.visible
                       ? pixels_on_page(page, object->cover.width, object->cover.height)
                       : 0;
    }
    const ink_surface *image = layer->open.image;
    if (image) {
        int32_t width = ink_surface_width(image);
        int32_t height = ink_surface_height(image);
        painted += (1 + COPY_COST / ((double)width * height)) *
                   pixels_on_page(page, layer->repeats_x ? INT32_MAX : width,
                                  layer->repeats_y ? INT32_MAX : height);
    }
    return painted;
}

/* What the layers of a map, or of a world's rooms, would do to the page. */
typedef struct survey {
    double painted;
    bool blends, too_deep;
} survey;

static bool blends(const inki_tiled_layer *layer)
{
    bool partly =
        layer->open.tint || layer->blend || (layer->open.opacity > 0 && layer->open.opacity < 255);
    for (size_t n = 0; n < layer->sprite_count; n++) {
        partly |= layer->sprites[n]->open.opacity < 255;
    }
    return partly && (layer->block_count || layer->sprite_count || layer->open.image);
}

static survey survey_map(const layout *page, const ink_tiled *map, survey result)
{
    result.blends |= page->view->open.background && map->info.background;
    for (const inki_tiled_layer *layer = map->layers; layer; layer = layer->next) {
        if (inki_tiled_shows(layer, &page->view->open)) {
            result.painted += painted_by(layer, page);
            result.blends |= blends(layer);
            result.too_deep |= layer->too_deep;
        }
    }
    for (const ink_tiled_room *room = map->info.rooms; room; room = room->next) {
        result = survey_map(page, room->map, result);
    }
    return result;
}

static ink_status check_page(const layout *page, survey layers)
{
    ink_error *error = page->view->open.error;
    int64_t max_pixels = page->map->max_picture;
    ink_status status = inki_check_extent(page->width, page->height, "the map's picture", error);
    if (status != INK_OK) {
        return status;
    }
    if (page->width * page->height > max_pixels) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "the map's picture is %lldx%lld: the limit for this map is %lld pixels",
                         (long long)page->width, (long long)page->height, (long long)max_pixels);
    }
    if (layers.too_deep) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "the map's large tiles overlap deeper than the limit of %d",
                         INKI_TILED_MAX_OVERLAP);
    }
    if (layers.painted > (double)page->map->max_painted) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "the map's layers paint %.0f pixels: the limit for this map is %lld",
                         layers.painted, (long long)page->map->max_painted);
    }
    return INK_OK;
}

static bool stays_indexed(const layout *page)
{
    const ink_tiled *map = page->map;
    return !page->blends && map->info.palette && !map->translucent && !page->view->open.paint &&
           !page->view->open.actor_count && ink_palette_nearest(map->info.palette, INK_RGB(0)) >= 0;
}

/* Draws on a new picture, indexed if there is a palette. `cells` may be NULL. */
static ink_status draw_page(ink_surface **picture, const layout *page, ink_palette *palette,
                            ink_color fill, ink_cells *cells)
{
    const ink_allocator *allocator = &page->map->pool.allocator;
    ink_error *error = page->view->open.error;
    ink_canvas *canvas = NULL;
    ink_status status = ink_surface_create(
        picture, INK_SURFACE(.width = (int32_t)page->width, .height = (int32_t)page->height,
                             .format = palette ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBA32,
                             .palette = palette, .allocator = allocator, .error = error));
    if (status == INK_OK) {
        status = ink_canvas_create(&canvas, INK_CANVAS(.target = *picture, .cells = cells,
                                                       .allocator = allocator, .error = error,
                                                       .fill = fill));
    }
    if (status == INK_OK) {
        inki_tiled_draw(canvas, page->map, page->x, page->y, page->view);
        status = ink_canvas_take_error(canvas, error);
    }
    ink_canvas_destroy(canvas);
    return status;
}

/* A new entry, else one that the picture does not use; INK_MAX_COLORS if there is neither. */
static size_t spare_entry(const ink_surface *picture)
{
    size_t spare = ink_palette_count(ink_surface_palette(picture));
    if (spare == INK_MAX_COLORS) {
        bool used[INK_MAX_COLORS] = {0};
        inki_tiled_mark_indices(picture, used);
        for (spare = 0; spare < INK_MAX_COLORS && used[spare];) {
            spare++;
        }
    }
    return spare;
}

/* Gives the pixels that nothing drew a transparent entry, and says whether that was possible. */
static bool clear_holes(ink_surface *picture, const ink_surface *mask)
{
    size_t spare = spare_entry(picture);
    int32_t width = ink_surface_width(picture);
    bool holes = false;
    for (int32_t y = 0; y < ink_surface_height(picture); y++) {
        uint8_t *row = ink_surface_row(picture, y);
        const uint8_t *drawn = ink_surface_row(mask, y);
        for (int32_t x = 0; x < width; x++) {
            holes |= !drawn[x];
            row[x] = drawn[x] ? row[x] : (uint8_t)spare;
        }
    }
    return !holes ||
           ink_palette_set(ink_surface_palette(picture), spare, &(ink_rgba){0}, 1) == INK_OK;
}

/* For a palette with no transparent entry. A clash mask shows whether the picture needs one. */
static ink_status draw_opaque_page(ink_surface **picture, const layout *page, ink_palette *palette)
{
    ink_cells *cells = NULL;
    int32_t width = (int32_t)page->width;
    int32_t height = (int32_t)page->height;
    ink_status status = ink_cells_create(
        &cells,
        INK_CELLS(.width = width, .height = height, .cell_width = width, .cell_height = height,
                  .allocator = &page->map->pool.allocator, .error = page->view->open.error));
    if (status == INK_OK) {
        status = draw_page(picture, page, palette, INK_UNSET, cells);
    }
    if (status == INK_OK && !clear_holes(*picture, ink_cells_mask(cells))) {
        ink_surface_destroy(*picture);
        status = draw_page(picture, page, NULL, INK_UNSET, NULL);
    }
    ink_cells_destroy(cells);
    return status;
}

static ink_status draw_indexed_page(ink_surface **picture, const layout *page)
{
    ink_palette *palette = NULL;
    ink_status status =
        ink_palette_create(&palette, INK_PALETTE(.copy = page->map->info.palette,
                                                 .allocator = &page->map->pool.allocator,
                                                 .error = page->view->open.error));
    if (status != INK_OK) {
        return status;
    }
    size_t clear = 0;
    while (clear < INK_MAX_COLORS && ink_palette_colors(palette)[clear].a != 0) {
        clear++;
    }
    status = clear < INK_MAX_COLORS ? draw_page(picture, page, palette, INK_INDEX(clear), NULL)
                                    : draw_opaque_page(picture, page, palette);
    ink_palette_destroy(palette);
    return status;
}

/* `view` is room for the page's own. */
static ink_status prepare(layout *page, inki_tiled_view *view, const ink_tiled *map,
                          const ink_tiled_view *given)
{
    *page = (layout){0};
    ink_status status = inki_tiled_import_view(view, map, given, given ? given->error : NULL);
    if (status != INK_OK) {
        return status;
    }
    view->open.no_parallax = true;
    *page = lay_out(map, view);
    survey layers = survey_map(page, map, (survey){0});
    page->blends = layers.blends;
    return check_page(page, layers);
}

ink_status ink_tiled_measure(ink_rect *area, const ink_tiled *map, const ink_tiled_view *view)
{
    layout page;
    inki_tiled_view full;
    ink_status status = prepare(&page, &full, map, view);
    if (area) {
        *area = inki_rect_of(
            inki_shift((inki_tiled_range){0, 0, page.width, page.height}, -page.x, -page.y));
    }
    return status;
}

ink_status ink_tiled_render(ink_surface **picture, const ink_tiled *map, const ink_tiled_view *view)
{
    if (!picture) {
        return INKI_FAIL(view ? view->error : NULL, INK_ERROR_ARGUMENT,
                         "there is nowhere to put the picture");
    }
    *picture = NULL;
    layout page;
    inki_tiled_view full;
    ink_status status = prepare(&page, &full, map, view);
    if (status == INK_OK) {
        status = stays_indexed(&page) ? draw_indexed_page(picture, &page)
                                      : draw_page(picture, &page, NULL, INK_UNSET, NULL);
    }
    if (status != INK_OK) {
        ink_surface_destroy(*picture);
        *picture = NULL;
    }
    return status;
}
