/* One palette for all of a game's pictures: exact where they fit, and quantized where not. */
#include <inkblit/convert.h>
#include <inkblit/palette_builder.h>

#include "text/font.h"

enum { COLOR_SET_SLOTS = 1024, PICTURE_SAMPLES = 16384 };

/* Up to 256 colours, in the order in which they came. */
typedef struct color_set {
    ink_rgba colors[INK_MAX_COLORS];
    size_t count;
    bool overflowed;
    ink_color slots[COLOR_SET_SLOTS]; /* a hash table */
} color_set;

/* All the colours of a picture, or a sample of its pixels if it has over 256. */
typedef struct added_picture {
    struct added_picture *next;
    ink_surface *colors; /* one row */
    bool is_sample;
} added_picture;

struct ink_palette_builder {
    ink_palette_builder_options options;
    ink_allocator allocator;
    ink_palette *locked;
    added_picture *first, *last;
    size_t picture_count;
    color_set unused;  /* the entries of the pictures' palettes, of which some are in no picture */
    ink_status status; /* of the first failure to add */
    ink_error error;
};

static void add_to_set(color_set *set, ink_rgba color)
{
    ink_color key = INK_RGB(inki_rgb_of(color));
    size_t slot = (key * 0x9E3779B1U >> 16) % COLOR_SET_SLOTS;
    while (set->slots[slot] && set->slots[slot] != key) {
        slot = (slot + 1) % COLOR_SET_SLOTS;
    }
    if (color.a == 0 || set->slots[slot]) {
        return;
    }
    if (set->count == INK_MAX_COLORS) {
        set->overflowed = true;
        return;
    }
    set->slots[slot] = key;
    set->colors[set->count++] = inki_opaque(key);
}

static void list_used_entries(color_set *set, const ink_surface *picture)
{
    bool used[INK_MAX_COLORS] = {false};
    for (int32_t y = 0; y < picture->height; y++) {
        const uint8_t *row = inki_pixel_at(picture, 0, y);
        for (int32_t x = 0; x < picture->width; x++) {
            used[row[x]] = true;
        }
    }
    const ink_palette *palette = picture->palette;
    for (size_t n = 0; n < palette->cycle_count; n++) {
        memset(used + palette->cycles[n].first, true, (size_t)palette->cycles[n].count);
    }
    for (size_t index = 0; index < INK_MAX_COLORS; index++) {
        if (used[index]) {
            add_to_set(set, palette->colors[index]);
        }
    }
}

static void list_true_colors(color_set *set, const ink_surface *picture)
{
    for (int32_t y = 0; y < picture->height && !set->overflowed; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            add_to_set(set, inki_load_pixel(inki_pixel_at(picture, x, y), picture->format));
        }
    }
}

/* Reservoir sampling: each visible pixel has the same chance, however few of them there are. */
static size_t sample_true_colors(ink_rgba *samples, const ink_surface *picture)
{
    uint64_t seen = 0;
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            ink_rgba color = inki_load_pixel(inki_pixel_at(picture, x, y), picture->format);
            uint64_t place = seen < PICTURE_SAMPLES ? seen : inki_scramble(seen) % (seen + 1);
            if (color.a && place < PICTURE_SAMPLES) {
                samples[place] = inki_opaque(inki_rgb_of(color));
            }
            seen += color.a != 0;
        }
    }
    return (size_t)INKI_MIN(seen, PICTURE_SAMPLES);
}

static ink_status keep_picture_colors(ink_palette_builder *builder, const ink_rgba *colors,
                                      size_t count, bool is_sample)
{
    added_picture *added = inki_allocate_zeroed(&builder->allocator, 1, sizeof *added);
    if (!added) {
        return inki_out_of_memory(&builder->error);
    }
    added->is_sample = is_sample;
    *(builder->last ? &builder->last->next : &builder->first) = added;
    builder->last = added;
    builder->picture_count++;
    return ink_surface_create(
        &added->colors, INK_SURFACE(.width = (int32_t)count, .height = 1, .copy = colors,
                                    .format = INK_FORMAT_RGBA32, .allocator = &builder->allocator,
                                    .error = &builder->error));
}

static ink_status keep_picture_sample(ink_palette_builder *builder, const ink_surface *picture)
{
    ink_rgba *samples = inki_allocate(&builder->allocator, PICTURE_SAMPLES, sizeof *samples);
    if (!samples) {
        return inki_out_of_memory(&builder->error);
    }
    ink_status status =
        keep_picture_colors(builder, samples, sample_true_colors(samples, picture), true);
    inki_release(&builder->allocator, samples);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it forgets that the allocator is the same */
    return status;
}

static ink_status add_picture_colors(ink_palette_builder *builder, const ink_surface *picture)
{
    if (!picture) {
        return INKI_FAIL(&builder->error, INK_ERROR_ARGUMENT,
                         "what was added to the palette is NULL");
    }
    color_set set = {0};
    if (picture->format != INK_FORMAT_INDEX8) {
        list_true_colors(&set, picture);
    } else if (picture->palette) {
        list_used_entries(&set, picture);
        for (size_t index = 0; index < picture->palette->count; index++) {
            add_to_set(&builder->unused, picture->palette->colors[index]);
        }
    } else {
        return INKI_FAIL(&builder->error, INK_ERROR_PALETTE,
                         "an indexed picture with no palette has no colours to add");
    }
    if (set.overflowed) {
        return keep_picture_sample(builder, picture);
    }
    return set.count ? keep_picture_colors(builder, set.colors, set.count, false) : INK_OK;
}

void ink_palette_builder_add(ink_palette_builder *builder, const ink_surface *picture)
{
    if (builder && builder->status == INK_OK) {
        builder->status = add_picture_colors(builder, picture);
    }
}

void ink_palette_builder_add_color(ink_palette_builder *builder, ink_color color)
{
    if (builder && builder->status == INK_OK) {
        ink_rgba entry = inki_opaque(color);
        builder->status =
            INK_IS_RGB(color)
                ? keep_picture_colors(builder, &entry, 1, false)
                : (ink_status)INKI_FAIL(&builder->error, INK_ERROR_ARGUMENT,
                                        "a colour to add to a palette must be made by INK_RGB");
    }
}

void ink_palette_builder_add_font(ink_palette_builder *builder, const ink_font *font)
{
    if (font && !font->one_bit) {
        ink_palette_builder_add(builder, font->sheet);
    } else {
        ink_palette_builder_add_color(builder, INK_RGB(0xFFFFFF));
    }
}

ink_status ink_palette_builder_create(ink_palette_builder **builder,
                                      const ink_palette_builder_options *options)
{
    if (!builder) {
        return INK_ERROR_ARGUMENT;
    }
    *builder = NULL;
    ink_palette_builder_options full;
    ink_status status = INKI_IMPORT(ink_palette_builder_options, error, &full, options);
    if (status != INK_OK) {
        return status;
    }
    full.colors = full.colors ? full.colors : INK_MAX_COLORS;
    if (full.colors > INK_MAX_COLORS || full.colors < ink_palette_count(full.locked)) {
        return INKI_FAIL(full.error, INK_ERROR_ARGUMENT,
                         "colors is %zu: it must be at most 256, and hold the %zu locked entries",
                         full.colors, ink_palette_count(full.locked));
    }
    ink_palette_builder *made = inki_allocate_zeroed(full.allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(full.error);
    }
    made->options = full;
    made->allocator = inki_allocator(full.allocator);
    if (full.locked) {
        status = ink_palette_create(
            &made->locked,
            INK_PALETTE(.copy = full.locked, .allocator = full.allocator, .error = full.error));
    }
    if (status != INK_OK) {
        ink_palette_builder_destroy(made);
        return status;
    }
    *builder = made;
    return INK_OK;
}

void ink_palette_builder_destroy(ink_palette_builder *builder)
{
    if (!builder) {
        return;
    }
    for (added_picture *added = builder->first, *next; added; added = next) {
        next = added->next;
        ink_surface_destroy(added->colors);
        inki_release(&builder->allocator, added);
    }
    ink_palette_destroy(builder->locked);
    inki_release(&builder->allocator, builder);
}

/* The palette so far. Its set starts with the locked entries that can be matched. */
typedef struct palette_draft {
    color_set set;
    size_t first_new, most; /* places in the set */
} palette_draft;

/* Adds all of some colours, or none. */
static bool fit_colors(palette_draft *draft, const ink_rgba *colors, size_t count)
{
    color_set set = draft->set;
    for (size_t n = 0; n < count; n++) {
        add_to_set(&set, colors[n]);
    }
    bool fits = !set.overflowed && set.count <= draft->most;
    if (fits) {
        draft->set = set;
    }
    return fits;
}

/* Fits what pictures it can, fewest colours first. Lists the others, and gives their number. */
static size_t fit_pictures(palette_draft *draft, const ink_palette_builder *builder,
                           const ink_surface **others)
{
    size_t other_count = 0;
    for (int32_t count = 1; count <= INK_MAX_COLORS + 1; count++) {
        for (const added_picture *added = builder->first; added; added = added->next) {
            if ((added->is_sample ? INK_MAX_COLORS + 1 : added->colors->width) == count &&
                (added->is_sample ||
                 !fit_colors(draft, (const ink_rgba *)added->colors->pixels, (size_t)count))) {
                others[other_count++] = added->colors;
            }
        }
    }
    return other_count;
}

/* Fills the rest of the palette, whose first `kept` entries stay. */
static ink_status quantize_the_rest(ink_palette *palette, size_t kept,
                                    const ink_palette_builder *builder,
                                    const ink_surface *const *pictures, size_t count,
                                    ink_error *error)
{
    const ink_palette_builder_options *options = &builder->options;
    if (options->warn) {
        char message[128];
        (void)snprintf(message, sizeof message,
                       "the colours do not fit in %zu entries: those of %zu of the %zu pictures "
                       "are approximate",
                       options->colors, count, builder->picture_count);
        options->warn(options->user, message);
    }
    if (kept == options->colors) {
        return INK_OK;
    }
    ink_palette *filled = NULL;
    ink_status status = ink_convert_palette(
        &filled, pictures, count,
        INK_CONVERT(.locked = kept ? palette : NULL, .colors = (int32_t)options->colors,
                    .dither = INK_DITHER_NONE, .allocator = &builder->allocator, .error = error));
    if (status == INK_OK) {
        status = ink_palette_set(palette, kept, filled->colors + kept, filled->count - kept);
    }
    ink_palette_destroy(filled);
    return status;
}

static ink_status fill_built_palette(ink_palette *palette, const ink_palette_builder *builder,
                                     const ink_surface **others, ink_error *error)
{
    size_t locked_count = ink_palette_count(builder->locked);
    palette_draft draft = {0};
    for (size_t index = 0; index < locked_count; index++) {
        if (inki_is_matchable(builder->locked, index)) {
            add_to_set(&draft.set, builder->locked->colors[index]);
        }
    }
    draft.first_new = draft.set.count;
    draft.most = draft.first_new + builder->options.colors - locked_count;
    size_t other_count = fit_pictures(&draft, builder, others);
    for (size_t n = 0; n < builder->unused.count && other_count == 0; n++) {
        fit_colors(&draft, &builder->unused.colors[n], 1);
    }
    size_t new_count = draft.set.count - draft.first_new;
    ink_palette_set(palette, locked_count, draft.set.colors + draft.first_new, new_count);
    return other_count ? quantize_the_rest(palette, locked_count + new_count, builder, others,
                                           other_count, error)
                       : INK_OK;
}

ink_status ink_palette_build(ink_palette **palette, const ink_palette_builder *builder,
                             ink_error *error)
{
    if (palette) {
        *palette = NULL;
    }
    if (!palette || !builder) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the palette or its builder is NULL");
    }
    if (builder->status != INK_OK) {
        return INKI_FAIL(error, builder->status, "%s", builder->error.message);
    }
    const ink_surface **others =
        inki_allocate(&builder->allocator, builder->picture_count, sizeof(const ink_surface *));
    if (!others) {
        return inki_out_of_memory(error);
    }
    ink_status status = ink_palette_create(
        palette, INK_PALETTE(.copy = builder->locked, .count = builder->locked ? 0 : 1,
                             .allocator = &builder->allocator, .error = error));
    status = status ? status : fill_built_palette(*palette, builder, others, error);
    if (status != INK_OK) {
        ink_palette_destroy(*palette);
        *palette = NULL;
    }
    inki_release(&builder->allocator, (void *)others);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it forgets that the allocator is the same */
    return status;
}
