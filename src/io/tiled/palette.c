/* One palette that holds the colours of all a map's images. */
#include "io/tiled/map.h"

typedef struct merger {
    ink_rgba colors[INK_MAX_COLORS];
    bool taken[INK_MAX_COLORS];
    size_t count;
    bool changed, translucent;
} merger;

static bool same_color(ink_rgba a, ink_rgba b)
{
    return inki_rgb_of(a) == inki_rgb_of(b) && a.a == b.a;
}

void inki_tiled_mark_indices(const ink_surface *surface, bool *used)
{
    int32_t width = ink_surface_width(surface);
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        const uint8_t *row = ink_surface_row(surface, y);
        for (int32_t x = 0; x < width; x++) {
            used[row[x]] = true;
        }
    }
}

/* The colour's own index if that holds it, as drawing would choose; else the first that does;
 * else a new entry; else one that nothing uses. INK_MAX_COLORS if there is none of those. */
static size_t choose_entry(const merger *merged, size_t index, ink_rgba color)
{
    if (index < merged->count && same_color(merged->colors[index], color)) {
        return index;
    }
    size_t at = 0;
    while (at < merged->count && !same_color(merged->colors[at], color)) {
        at++;
    }
    if (at == INK_MAX_COLORS) {
        for (at = 0; at < INK_MAX_COLORS && merged->taken[at];) {
            at++;
        }
    }
    return at;
}

static bool merge_image(merger *merged, const ink_surface *image)
{
    bool used[INK_MAX_COLORS] = {0};
    inki_tiled_mark_indices(image, used);
    const ink_rgba *colors = ink_palette_colors(ink_surface_palette(image));
    for (size_t index = 0; index < INK_MAX_COLORS; index++) {
        if (!used[index] || colors[index].a == 0) {
            continue;
        }
        size_t at = choose_entry(merged, index, colors[index]);
        if (at == INK_MAX_COLORS) {
            return false;
        }
        merged->changed |= at == merged->count || !same_color(merged->colors[at], colors[index]);
        merged->translucent |= colors[index].a < 255;
        merged->colors[at] = colors[index];
        merged->taken[at] = true;
        merged->count = INKI_MAX(merged->count, at + 1);
    }
    return true;
}

ink_status inki_tiled_merge_palettes(ink_tiled *map)
{
    ink_palette *first = map->images ? ink_surface_palette(map->images->surface) : NULL;
    if (!first) {
        return INK_OK;
    }
    merger merged = {.count = ink_palette_count(first)};
    memcpy(merged.colors, ink_palette_colors(first), sizeof merged.colors);
    for (const inki_tiled_image *image = map->images; image; image = image->next) {
        if (ink_surface_format(image->surface) != INK_FORMAT_INDEX8 ||
            !merge_image(&merged, image->surface)) {
            return INK_OK;
        }
    }
    ink_status status = INK_OK;
    if (merged.changed) {
        status = ink_palette_create(&map->merged_palette,
                                    INK_PALETTE(.colors = merged.colors, .count = merged.count,
                                                .allocator = &map->pool.allocator));
    }
    map->info.palette = merged.changed ? map->merged_palette : first;
    map->translucent = merged.translucent;
    return status;
}

void ink_palette_builder_add_tiled(ink_palette_builder *builder, const ink_tiled *map)
{
    if (!map) {
        ink_palette_builder_add(builder, NULL); /* which keeps an error */
        return;
    }
    for (const inki_tiled_image *image = map->images; image; image = image->next) {
        ink_palette_builder_add(builder, image->surface);
    }
    if (map->info.background) {
        ink_palette_builder_add_color(builder, map->info.background);
    }
    for (const ink_tiled_room *room = map->info.rooms; room; room = room->next) {
        if (room->map->info.background) {
            ink_palette_builder_add_color(builder, room->map->info.background);
        }
    }
}
