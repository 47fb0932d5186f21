#include "objects/objects.h"

/* The palette's hash is a sum over its entries, so that changing one costs the same in any
 * palette. */
static uint64_t entry_hash(const ink_palette *palette, size_t index)
{
    ink_rgba color = palette->colors[index];
    uint64_t place = (uint64_t)(index + 1) << 1 | palette->reserved[index];
    return inki_scramble(place << 32 | (uint64_t)color.a << 24 | inki_rgb_of(color));
}

static void rehash_palette(ink_palette *palette)
{
    palette->hash = 0;
    for (size_t index = 0; index < palette->count; index++) {
        palette->hash += entry_hash(palette, index);
    }
}

/* Everything but the allocator and the shares, which belong to the object. */
static void assign_palette(ink_palette *result, const ink_palette *source)
{
    if (result != source) {
        memcpy(result, source, offsetof(ink_palette, shares));
    }
}

static void resize_palette(ink_palette *palette, size_t count)
{
    for (size_t index = INKI_MIN(palette->count, count); index < INK_MAX_COLORS; index++) {
        palette->colors[index] = INKI_BLACK;
        palette->reserved[index] = false;
    }
    palette->count = count;
    size_t kept = 0;
    for (size_t n = 0; n < palette->cycle_count; n++) {
        if ((size_t)palette->cycles[n].first + (size_t)palette->cycles[n].count <= count) {
            palette->cycles[kept++] = palette->cycles[n];
        }
    }
    palette->cycle_count = kept;
}

static ink_status check_palette_options(const ink_palette_options *options)
{
    if (!!options->colors + !!options->rgb + !!options->copy > 1) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "a palette takes only one of colors, rgb and copy");
    }
    if (options->count > INK_MAX_COLORS) {
        return INKI_FAIL(options->error, INK_ERROR_LIMIT, "palette count is %zu: the limit is 256",
                         options->count);
    }
    if (options->count == 0 && (options->colors || options->rgb)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "palette count is 0: say how many entries the array has");
    }
    return INK_OK;
}

ink_status ink_palette_create(ink_palette **palette, const ink_palette_options *options)
{
    if (!palette) {
        return INK_ERROR_ARGUMENT;
    }
    *palette = NULL;
    ink_palette_options full;
    ink_status status = INKI_IMPORT(ink_palette_options, error, &full, options);
    options = &full;
    status = status ? status : check_palette_options(options);
    if (status != INK_OK) {
        return status;
    }
    ink_palette *made = inki_allocate_zeroed(options->allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    made->allocator = inki_allocator(options->allocator);
    atomic_init(&made->shares, 1);
    if (options->copy) {
        assign_palette(made, options->copy);
    }
    size_t count = options->copy ? options->copy->count : INK_MAX_COLORS;
    resize_palette(made, options->count ? options->count : count);
    for (size_t index = 0; index < made->count && (options->colors || options->rgb); index++) {
        made->colors[index] =
            options->colors ? options->colors[index] : inki_opaque(options->rgb[index]);
    }
    rehash_palette(made);
    *palette = made;
    return INK_OK;
}

ink_palette *inki_palette_share(ink_palette *palette)
{
    if (palette) {
        atomic_fetch_add(&palette->shares, 1);
    }
    return palette;
}

void ink_palette_destroy(ink_palette *palette)
{
    if (palette && atomic_fetch_sub(&palette->shares, 1) == 1) {
        inki_release(&palette->allocator, palette);
    }
}

size_t ink_palette_count(const ink_palette *palette)
{
    return palette ? palette->count : 0;
}

const ink_rgba *ink_palette_colors(const ink_palette *palette)
{
    return palette ? palette->colors : NULL;
}

ink_status ink_palette_set(ink_palette *palette, size_t first, const ink_rgba *colors, size_t count)
{
    if (!palette || (!colors && count) || first > INK_MAX_COLORS ||
        count > INK_MAX_COLORS - first) {
        return INK_ERROR_ARGUMENT;
    }
    if (count == 0) {
        return INK_OK;
    }
    for (; palette->count < first + count; palette->count++) {
        palette->hash += entry_hash(palette, palette->count);
    }
    for (size_t index = first; index < first + count; index++) {
        palette->hash -= entry_hash(palette, index);
    }
    memmove(palette->colors + first, colors, count * sizeof *colors);
    for (size_t index = first; index < first + count; index++) {
        palette->hash += entry_hash(palette, index);
    }
    return INK_OK;
}

ink_status ink_palette_reserve(ink_palette *palette, size_t first, size_t count, bool reserved)
{
    if (!palette || first > palette->count || count > palette->count - first) {
        return INK_ERROR_ARGUMENT;
    }
    for (size_t index = first; index < first + count; index++) {
        palette->reserved[index] = reserved;
    }
    rehash_palette(palette);
    return INK_OK;
}

bool ink_palette_is_reserved(const ink_palette *palette, size_t index)
{
    return palette && index < palette->count && palette->reserved[index];
}

ink_status ink_palette_set_cycles(ink_palette *palette, const ink_cycle *cycles, size_t count)
{
    if (!palette || (!cycles && count)) {
        return INK_ERROR_ARGUMENT;
    }
    if (count > INK_MAX_CYCLES) {
        return INK_ERROR_LIMIT;
    }
    for (size_t n = 0; n < count; n++) {
        if (cycles[n].first < 0 || cycles[n].count < 1 || cycles[n].period == 0 ||
            cycles[n].count > (int32_t)palette->count - cycles[n].first) {
            return INK_ERROR_ARGUMENT;
        }
    }
    for (size_t n = 0; n < count; n++) {
        palette->cycles[n] = cycles[n];
    }
    palette->cycle_count = count;
    return INK_OK;
}

const ink_cycle *ink_palette_cycles(const ink_palette *palette, size_t *count)
{
    if (count) {
        *count = palette ? palette->cycle_count : 0;
    }
    return palette ? palette->cycles : NULL;
}

/* Lays an RGB colour over each entry, `amount` 255ths opaque. */
static ink_status blend_palette(ink_palette *result, const ink_palette *source, ink_color color,
                                ink_blend blend, uint8_t amount)
{
    if (!result || !source || !INK_IS_RGB(color)) {
        return INK_ERROR_ARGUMENT;
    }
    assign_palette(result, source);
    for (size_t index = 0; index < result->count; index++) {
        ink_rgba entry = result->colors[index];
        ink_rgba blended = inki_blend(inki_opaque(inki_rgb_of(entry)), inki_opaque(color), blend);
        result->colors[index] = inki_mix_rgb(entry, blended, amount);
    }
    rehash_palette(result);
    return INK_OK;
}

ink_status ink_palette_brighten(ink_palette *result, const ink_palette *source, uint8_t amount)
{
    return blend_palette(result, source, INK_RGB(0xFFFFFF), INK_BLEND_OVER, amount);
}

ink_status ink_palette_multiply(ink_palette *result, const ink_palette *source, ink_color color)
{
    return blend_palette(result, source, color, INK_BLEND_MULTIPLY, 255);
}

ink_status ink_palette_add(ink_palette *result, const ink_palette *source, ink_color color)
{
    return blend_palette(result, source, color, INK_BLEND_ADD, 255);
}

ink_status ink_palette_mix(ink_palette *result, const ink_palette *source, const ink_palette *other,
                           uint8_t amount)
{
    if (!result || !source || !other) {
        return INK_ERROR_ARGUMENT;
    }
    ink_rgba toward[INK_MAX_COLORS];
    memcpy(toward, other->colors, sizeof toward);
    assign_palette(result, source);
    for (size_t index = 0; index < result->count; index++) {
        ink_rgba *color = &result->colors[index];
        *color = inki_mix_rgb(*color, toward[index], amount);
        color->a = inki_mix(color->a, toward[index].a, amount);
    }
    rehash_palette(result);
    return INK_OK;
}

ink_status ink_palette_rotate(ink_palette *result, const ink_palette *source, uint32_t tick)
{
    if (!result || !source) {
        return INK_ERROR_ARGUMENT;
    }
    ink_rgba rotated[INK_MAX_COLORS];
    inki_palette_at(source, tick, rotated);
    assign_palette(result, source);
    memcpy(result->colors, rotated, sizeof rotated);
    rehash_palette(result);
    return INK_OK;
}

int32_t ink_palette_nearest(const ink_palette *palette, ink_color color)
{
    if (!INK_IS_RGB(color)) {
        return -1;
    }
    int32_t nearest = -1;
    int32_t least = INT32_MAX;
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        int32_t distance = inki_distance(palette->colors[index], inki_opaque(color));
        if (distance < least && inki_is_matchable(palette, index)) {
            least = distance;
            nearest = (int32_t)index;
        }
    }
    return nearest;
}
