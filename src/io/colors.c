#include "io/colors.h"

enum { CENSUS_BITS = 10, CENSUS_SLOTS = 1 << CENSUS_BITS };

/* Distinct colours in order of arrival, with a hash table of their places plus one. */
typedef struct census {
    inki_colors colors;
    uint16_t slots[CENSUS_SLOTS];
} census;

/* The slot that holds a colour, or the empty one where it would go. */
static uint16_t *slot_of(census *seen, ink_rgba color)
{
    uint32_t key = inki_rgb_of(color) << 8 | color.a;
    uint32_t at = key * 0x9E3779B1U >> (32 - CENSUS_BITS);
    while (seen->slots[at] && !inki_same_color(seen->colors.entries[seen->slots[at] - 1], color)) {
        at = (at + 1) % CENSUS_SLOTS;
    }
    return &seen->slots[at];
}

/* Counts a surface's colours, and writes each pixel's place among them unless `places` is NULL. */
static bool take_census(census *seen, const ink_surface *surface, ink_surface *places)
{
    ink_format format = ink_surface_format(surface);
    int32_t width = ink_surface_width(surface);
    size_t step = (size_t)inki_pixel_bytes(format);
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        const uint8_t *row = ink_surface_row(surface, y);
        uint8_t *out = places ? ink_surface_row(places, y) : NULL;
        /* A row that is all one colour, as many in a sprite are, needs one look-up. */
        bool even = !memcmp(row, row + step, (size_t)(width - 1) * step);
        for (int32_t x = 0; x < (even ? 1 : width); x++) {
            ink_rgba color = inki_load_pixel(row + (size_t)x * step, format);
            color = color.a ? color : (ink_rgba){0};
            uint16_t *slot = slot_of(seen, color);
            if (!*slot) {
                if (seen->colors.count == INK_MAX_COLORS) {
                    return false;
                }
                seen->colors.entries[seen->colors.count++] = color;
                *slot = (uint16_t)seen->colors.count;
            }
            if (out) {
                out[x] = (uint8_t)(*slot - 1);
            }
        }
        if (out && even) {
            memset(out, out[0], (size_t)width);
        }
    }
    return true;
}

bool inki_list_colors(const ink_surface *surface, inki_colors *colors)
{
    census seen = {0};
    bool fits = take_census(&seen, surface, NULL);
    *colors = seen.colors;
    return fits;
}

/* Gives each colour of the census an index: its earlier one, else the lowest that is free. */
static inki_colors assign_indices(census *seen, const ink_palette *earlier,
                                  uint8_t indices[INK_MAX_COLORS])
{
    inki_colors result = {.count = ink_palette_count(earlier)};
    bool placed[INK_MAX_COLORS] = {false};
    bool taken[INK_MAX_COLORS] = {false};
    for (size_t index = 0; index < result.count; index++) {
        result.entries[index] = ink_palette_colors(earlier)[index];
        uint16_t slot = *slot_of(seen, result.entries[index]);
        if (slot && !placed[slot - 1]) {
            indices[slot - 1] = (uint8_t)index;
            placed[slot - 1] = taken[index] = true;
        }
    }
    for (size_t place = 0, index = 0; place < seen->colors.count; place++) {
        if (!placed[place]) {
            while (taken[index]) {
                index++;
            }
            indices[place] = (uint8_t)index;
            result.entries[index++] = seen->colors.entries[place];
            result.count = INKI_MAX(result.count, index);
        }
    }
    return result;
}

ink_status inki_index_exactly(ink_surface **result, const ink_surface *surface,
                              const ink_palette *earlier, const ink_allocator *allocator,
                              ink_error *error)
{
    ink_status status = inki_surface_like(result, surface, INK_FORMAT_INDEX8,
                                          INK_PALETTE(.count = 1), allocator, error);
    census seen = {0};
    if (status || !take_census(&seen, surface, *result)) {
        ink_surface_destroy(*result);
        *result = NULL;
        return status;
    }
    uint8_t indices[INK_MAX_COLORS] = {0};
    inki_colors colors = assign_indices(&seen, earlier, indices);
    int32_t width = ink_surface_width(surface);
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        uint8_t *row = ink_surface_row(*result, y);
        for (int32_t x = 0; x < width; x++) {
            row[x] = indices[row[x]];
        }
    }
    return ink_palette_set(ink_surface_palette(*result), 0, colors.entries, colors.count);
}

ink_status inki_surface_like(ink_surface **result, const ink_surface *model, ink_format format,
                             const ink_palette_options *colors, const ink_allocator *allocator,
                             ink_error *error)
{
    *result = NULL;
    ink_palette *palette = NULL;
    if (colors) {
        ink_palette_options options = *colors;
        options.allocator = allocator;
        options.error = error;
        ink_status status = ink_palette_create(&palette, &options);
        if (status) {
            return status;
        }
    }
    ink_status status = ink_surface_create(
        result,
        INK_SURFACE(.width = ink_surface_width(model), .height = ink_surface_height(model),
                    .format = format, .palette = palette, .allocator = allocator, .error = error));
    ink_palette_destroy(palette);
    return status;
}

inki_colors inki_colors_of(const ink_surface *indexed)
{
    const ink_palette *palette = ink_surface_palette(indexed);
    inki_colors colors = {.count = palette ? ink_palette_count(palette) : INK_MAX_COLORS};
    for (uint32_t index = 0; index < INK_MAX_COLORS; index++) {
        colors.entries[index] =
            palette ? ink_palette_colors(palette)[index] : inki_opaque(index * 0x010101U);
    }
    int32_t width = ink_surface_width(indexed);
    for (int32_t y = 0; y < ink_surface_height(indexed) && colors.count < INK_MAX_COLORS; y++) {
        const uint8_t *row = ink_surface_row(indexed, y);
        for (int32_t x = 0; x < width; x++) {
            colors.count = INKI_MAX(colors.count, row[x] + 1U);
        }
    }
    return colors;
}

inki_alphas inki_alphas_of(const ink_surface *surface)
{
    ink_format format = ink_surface_format(surface);
    const ink_palette *palette = ink_surface_palette(surface);
    inki_alphas alphas = {255, false};
    if (inki_ignores_alpha(format) || (format == INK_FORMAT_INDEX8 && !palette)) {
        return alphas;
    }
    /* A pixel's last byte is its alpha, or its index. */
    bool seen[256] = {false};
    int32_t step = inki_pixel_bytes(format);
    int32_t length = ink_surface_width(surface) * step;
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        const uint8_t *row = ink_surface_row(surface, y);
        for (int32_t at = step - 1; at < length; at += step) {
            seen[row[at]] = true;
        }
    }
    for (size_t n = 0; n < INKI_COUNT(seen); n++) {
        if (seen[n]) {
            uint8_t alpha = step == 1 ? ink_palette_colors(palette)[n].a : (uint8_t)n;
            alphas.least = INKI_MIN(alphas.least, alpha);
            alphas.partial |= alpha && alpha < 255;
        }
    }
    return alphas;
}
