/* Loading an Aseprite file, as a sprite or as any other picture, and looking things up in it. */
#include "io/aseprite/sprite.h"

#include "io/readers.h"
#include "io/timeline.h"

void ink_aseprite_destroy(ink_aseprite *sprite)
{
    if (!sprite) {
        return;
    }
    inki_aseprite_drop_looks(sprite, sprite->looks);
    for (inki_aseprite_colors *colors = sprite->newest_colors; colors; colors = colors->previous) {
        ink_palette_destroy(colors->clear);
        ink_palette_destroy(colors->solid);
    }
    inki_pool_release(&sprite->pool);
}

/* Keeps the packed cels, to flatten later. */
static ink_status keep_file(ink_aseprite *sprite, const inki_input *input)
{
    sprite->file = (inki_input){
        .path = inki_pool_copy(&sprite->pool, input->path, strlen(input->path)),
        .data = (const uint8_t *)inki_pool_copy(&sprite->pool, input->data, input->length),
        .length = input->length,
        .options = {.max_pixels = input->options.max_pixels, .allocator = &sprite->pool.allocator}};
    return sprite->file.path && sprite->file.data ? INK_OK : INKI_NO_MEMORY(input);
}

/* Warns of what was left out, as far as it is among the `kinds` that matter to the caller. */
static void warn_of_skipped(const ink_aseprite *sprite, const inki_input *input, unsigned kinds)
{
    static const struct {
        unsigned kind;
        const char *message;
    } warnings[] = {
        {INKI_SKIPPED_CHUNK, "it has chunks of an unknown type, which are skipped"},
        {INKI_SKIPPED_PROFILE, "its colour profile is not applied: colours are taken as sRGB"},
        {INKI_SKIPPED_COLORS, "its palette has over 256 colours: only the first 256 are kept"},
        {INKI_SKIPPED_PROPERTIES, "its custom properties are not read"},
        {INKI_SKIPPED_USER_DATA, "user data is read only for layers, tags and slices"},
        {INKI_SKIPPED_TAG_FRAMES, "a tag runs past the last frame, and is cut short"}};
    for (size_t n = 0; n < INKI_COUNT(warnings); n++) {
        if (sprite->skipped & kinds & warnings[n].kind) {
            inki_input_warn(input, "%s", warnings[n].message);
        }
    }
}

static ink_status parse(ink_aseprite **sprite, const inki_input *input, unsigned kinds)
{
    ink_status status = inki_aseprite_parse(sprite, input, true);
    if (status == INK_OK) {
        warn_of_skipped(*sprite, input, kinds | INKI_SKIPPED_CHUNK | INKI_SKIPPED_PROFILE);
    }
    return status;
}

ink_status ink_aseprite_load(ink_aseprite **sprite, const char *path,
                             const ink_load_options *options)
{
    if (!sprite) {
        return INK_ERROR_ARGUMENT;
    }
    ink_aseprite *loaded = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : parse(&loaded, &input, ~0U);
    status = status ? status : inki_aseprite_choose_look(loaded, &input);
    status = status ? status : keep_file(loaded, &input);
    inki_input_close(&input);
    if (status != INK_OK) {
        ink_aseprite_destroy(loaded);
    }
    *sprite = status ? NULL : loaded;
    return status;
}

static ink_status flatten_checked(ink_surface **picture, const ink_aseprite *sprite,
                                  const inki_input *input, const inki_aseprite_layer *only)
{
    size_t frame = (size_t)input->options.frame;
    ink_status status = inki_input_check_frame(input, (size_t)sprite->info.frame_count);
    status = status ? status : inki_aseprite_check_cost(sprite, input, frame, 1, only);
    return status ? status
                  : inki_aseprite_flatten(picture, sprite, input, frame, only,
                                          inki_aseprite_whole(sprite));
}

ink_status ink_aseprite_render(ink_surface **picture, const ink_aseprite *sprite,
                               const ink_aseprite_view *view)
{
    if (picture) {
        *picture = NULL;
    }
    ink_aseprite_view full;
    ink_status status = INKI_IMPORT(ink_aseprite_view, error, &full, view);
    view = &full;
    if (status != INK_OK) {
        return status;
    }
    if (!picture || !sprite) {
        return INKI_FAIL(view->error, INK_ERROR_ARGUMENT, "the picture or the sprite is NULL");
    }
    const inki_aseprite_layer *only = (const inki_aseprite_layer *)view->layer;
    if (only && sprite->layers[only->index] != only) {
        return INKI_FAIL(view->error, INK_ERROR_ARGUMENT,
                         "ink_aseprite_view.layer is of another sprite");
    }
    inki_input input = sprite->file;
    input.options.error = view->error;
    input.options.frame = (int32_t)INKI_MIN(view->frame, INT32_MAX);
    return flatten_checked(picture, sprite, &input, only);
}

ink_status inki_aseprite_surface(ink_surface **surface, const inki_input *input)
{
    ink_aseprite *sprite = NULL;
    ink_status status = parse(&sprite, input, 0);
    status = status ? status : flatten_checked(surface, sprite, input, NULL);
    ink_aseprite_destroy(sprite);
    return status;
}

ink_status inki_aseprite_animation(ink_animation *animation, const inki_input *input)
{
    ink_aseprite *sprite = NULL;
    ink_status status = parse(&sprite, input, 0);
    size_t count = status ? 0 : (size_t)sprite->info.frame_count;
    status = status ? status : inki_aseprite_check_cost(sprite, input, 0, count, NULL);
    for (size_t n = 0; status == INK_OK && n < count; n++) {
        ink_surface *picture = NULL;
        status =
            inki_aseprite_flatten(&picture, sprite, input, n, NULL, inki_aseprite_whole(sprite));
        if (status == INK_OK) {
            status = inki_input_blame(input, ink_animation_add(animation, picture,
                                                               ink_aseprite_duration(sprite, n),
                                                               input->options.error));
        }
        ink_surface_destroy(picture);
    }
    ink_aseprite_destroy(sprite);
    return status;
}

ink_status inki_aseprite_palette(ink_palette **palette, const inki_input *input)
{
    ink_aseprite *sprite = NULL;
    ink_status status = parse(&sprite, input, INKI_SKIPPED_COLORS);
    status = status ? status : inki_input_check_frame(input, (size_t)sprite->info.frame_count);
    if (status == INK_OK) {
        ink_palette *own = inki_aseprite_palette_of(sprite, (size_t)input->options.frame, NULL);
        status = inki_input_blame(
            input, ink_palette_create(palette, INK_PALETTE(.copy = own,
                                                           .allocator = input->options.allocator,
                                                           .error = input->options.error)));
    }
    ink_aseprite_destroy(sprite);
    return status;
}

const ink_aseprite_info *ink_aseprite_describe(const ink_aseprite *sprite)
{
    return sprite ? &sprite->info : NULL;
}

uint32_t ink_aseprite_duration(const ink_aseprite *sprite, size_t index)
{
    return sprite && index < (size_t)sprite->info.frame_count
               ? (uint32_t)(sprite->starts[index + 1] - sprite->starts[index])
               : 0;
}

size_t ink_aseprite_index_at(const ink_aseprite *sprite, const char *tag, uint64_t time)
{
    if (!sprite) {
        return SIZE_MAX;
    }
    const ink_aseprite_tag all = {.last = sprite->info.frame_count - 1};
    const ink_aseprite_tag *found = tag ? ink_aseprite_find_tag(sprite, tag) : &all;
    return found ? inki_tag_frame(sprite->starts, found, time) : SIZE_MAX;
}

const ink_surface *ink_aseprite_frame_at(const ink_aseprite *sprite, const char *tag, uint64_t time)
{
    return ink_aseprite_frame(sprite, ink_aseprite_index_at(sprite, tag, time));
}

ink_status ink_aseprite_set_repeats(ink_aseprite *sprite, const char *tag, size_t repeats)
{
    ink_aseprite_tag *found = (ink_aseprite_tag *)ink_aseprite_find_tag(sprite, tag);
    return inki_repeat_tag(sprite ? sprite->starts : NULL, found, repeats);
}

const ink_aseprite_layer *ink_aseprite_find_layer(const ink_aseprite *sprite, const char *name)
{
    const ink_aseprite_layer *layer = sprite && name ? sprite->info.layers : NULL;
    while (layer && strcmp(layer->name, name) != 0) {
        layer = layer->next;
    }
    return layer;
}

const ink_aseprite_tag *ink_aseprite_find_tag(const ink_aseprite *sprite, const char *name)
{
    const ink_aseprite_tag *tag = sprite && name ? sprite->info.tags : NULL;
    while (tag && strcmp(tag->name, name) != 0) {
        tag = tag->next;
    }
    return tag;
}

const ink_aseprite_slice *ink_aseprite_find_slice(const ink_aseprite *sprite, const char *name,
                                                  size_t frame)
{
    return inki_find_slice(sprite ? sprite->info.slices : NULL, name, frame);
}
