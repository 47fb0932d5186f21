/* A sprite's flattened frames, for each choice of layers, and drawing them.
 *
 * A few bytes can describe a thousand large frames that hold next to nothing. So a large sprite is
 * only checked at first, each frame is flattened when it is asked for, and drawing one flattens
 * only the area of its cels. */
#include "io/aseprite/sprite.h"

#include <stdatomic.h>

enum { MOST_LOOKS = 256, SMALL_SPRITE_PIXELS = 16 << 20 };

/* Threads may race to fill these, through a const sprite. */
typedef struct frame_pictures {
    _Atomic(ink_surface *) whole, trimmed;
} frame_pictures;

/* The frames with one choice of layers. */
struct inki_aseprite_look {
    struct inki_aseprite_look *next; /* used less recently */
    uint8_t hidden[INKI_ASEPRITE_MAX_LAYERS / 8];
    frame_pictures frames[];
};

static bool is_small(const ink_aseprite *sprite)
{
    const ink_aseprite_info *info = &sprite->info;
    return (int64_t)info->width * info->height * info->frame_count <= SMALL_SPRITE_PIXELS;
}

void inki_aseprite_drop_looks(const ink_aseprite *sprite, struct inki_aseprite_look *look)
{
    for (struct inki_aseprite_look *next; look; look = next) {
        next = look->next;
        for (int32_t n = 0; n < sprite->info.frame_count; n++) {
            ink_surface_destroy(look->frames[n].whole);
            ink_surface_destroy(look->frames[n].trimmed);
        }
        inki_release(&sprite->pool.allocator, look);
    }
}

static ink_status flatten_once(_Atomic(ink_surface *) *kept, const ink_aseprite *sprite,
                               const inki_input *input, size_t frame, ink_rect area)
{
    if (atomic_load(kept)) {
        return INK_OK;
    }
    ink_surface *made;
    ink_surface *none = NULL;
    ink_status status = inki_aseprite_flatten(&made, sprite, input, frame, NULL, area);
    if (!atomic_compare_exchange_strong(kept, &none, made)) {
        ink_surface_destroy(made);
    }
    return status;
}

static ink_status add_look(ink_aseprite *sprite, const inki_input *input, const uint8_t *hidden)
{
    size_t count = (size_t)sprite->info.frame_count;
    struct inki_aseprite_look *look = inki_allocate_zeroed(
        &sprite->pool.allocator, 1, sizeof *look + count * sizeof *look->frames);
    ink_status status =
        look ? inki_aseprite_check_cost(sprite, input, 0, count, NULL) : INKI_NO_MEMORY(input);
    /* A small sprite is ready to play once it is loaded. Other looks may never be drawn. */
    bool now = is_small(sprite) && !sprite->looks;
    for (size_t n = 0; n < count && status == INK_OK; n++) {
        status = now ? flatten_once(&look->frames[n].whole, sprite, input, n,
                                    inki_aseprite_whole(sprite))
                     : inki_aseprite_check_cels(sprite, input, n);
    }
    if (status != INK_OK) {
        inki_aseprite_drop_looks(sprite, look);
        return status;
    }
    memcpy(look->hidden, hidden, sizeof look->hidden);
    look->next = sprite->looks;
    sprite->looks = look;
    return INK_OK;
}

ink_status inki_aseprite_choose_look(ink_aseprite *sprite, const inki_input *input)
{
    uint8_t hidden[sizeof sprite->looks->hidden] = {0};
    for (int32_t n = 0; n < sprite->info.layer_count; n++) {
        hidden[n / 8] |= (uint8_t)(sprite->layers[n]->hidden << n % 8);
    }
    struct inki_aseprite_look **link = &sprite->looks;
    for (size_t count = 1; *link && memcmp((*link)->hidden, hidden, sizeof hidden) != 0; count++) {
        if (count == MOST_LOOKS) {
            inki_aseprite_drop_looks(sprite, *link);
            *link = NULL;
        } else {
            link = &(*link)->next;
        }
    }
    struct inki_aseprite_look *found = *link;
    if (!found) {
        return add_look(sprite, input, hidden);
    }
    *link = found->next;
    found->next = sprite->looks;
    sprite->looks = found;
    return INK_OK;
}

static inki_input file_of(const ink_aseprite *sprite, ink_error *error)
{
    inki_input input = sprite->file;
    input.options.error = error;
    return input;
}

ink_status ink_aseprite_show_layer(ink_aseprite *sprite, const char *name, bool shown,
                                   ink_error *error)
{
    if (!sprite || !name) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the sprite or the layer's name is NULL");
    }
    inki_input input = file_of(sprite, error);
    if (!ink_aseprite_find_layer(sprite, name)) {
        return INKI_REFUSE(&input, INK_ERROR_ARGUMENT, "there is no layer \"%.100s\"", name);
    }
    bool was_hidden[INKI_ASEPRITE_MAX_LAYERS];
    int32_t count = sprite->info.layer_count;
    for (int32_t n = 0; n < count; n++) {
        inki_aseprite_layer *layer = sprite->layers[n];
        was_hidden[n] = layer->hidden;
        layer->hidden = strcmp(layer->open.name, name) == 0 ? !shown : layer->hidden;
    }
    ink_status status = inki_aseprite_choose_look(sprite, &input);
    for (int32_t n = 0; n < count; n++) {
        inki_aseprite_layer *layer = sprite->layers[n];
        layer->hidden = status ? was_hidden[n] : layer->hidden;
        layer->open.visible = inki_aseprite_shows(layer, NULL);
    }
    sprite->info.palette = inki_aseprite_palette_of(sprite, 0, NULL);
    return status;
}

const ink_surface *ink_aseprite_frame(const ink_aseprite *sprite, size_t index)
{
    if (!sprite || index >= (size_t)sprite->info.frame_count) {
        return NULL;
    }
    _Atomic(ink_surface *) *kept = &sprite->looks->frames[index].whole;
    flatten_once(kept, sprite, &sprite->file, index, inki_aseprite_whole(sprite));
    return atomic_load(kept);
}

/* The cheapest picture of a frame, or NULL for lack of memory, and its place in the sprite. */
static const ink_surface *picture_to_draw(const ink_aseprite *sprite, size_t index, ink_rect *area)
{
    if (is_small(sprite)) {
        *area = inki_aseprite_whole(sprite);
        return ink_aseprite_frame(sprite, index);
    }
    *area = inki_aseprite_used_area(sprite, index);
    _Atomic(ink_surface *) *kept = &sprite->looks->frames[index].trimmed;
    flatten_once(kept, sprite, &sprite->file, index, *area);
    return atomic_load(kept);
}

void ink_draw_aseprite(ink_canvas *canvas, const ink_aseprite *sprite, const char *tag,
                       uint64_t time, int32_t x, int32_t y, const ink_paint *paint)
{
    size_t index = ink_aseprite_index_at(sprite, tag, time);
    ink_rect area;
    const ink_surface *picture = index == SIZE_MAX ? NULL : picture_to_draw(sprite, index, &area);
    if (picture) {
        ink_draw(canvas, picture,
                 &(ink_rect){-area.x, -area.y, sprite->info.width, sprite->info.height}, x, y,
                 paint);
        return;
    }
    ink_error error;
    if (!sprite) {
        inki_explain(&error, INK_ERROR_ARGUMENT, "the sprite is NULL");
    } else if (index == SIZE_MAX) {
        inki_explain(&error, INK_ERROR_ARGUMENT, "%s: there is no tag \"%.100s\"",
                     sprite->file.path, tag);
    } else {
        inki_out_of_memory(&error);
    }
    ink_canvas_report(canvas, &error);
}

void ink_palette_builder_add_aseprite(ink_palette_builder *builder, const ink_aseprite *sprite)
{
    size_t count = sprite ? (size_t)sprite->info.frame_count : 1;
    for (size_t n = 0; n < count; n++) {
        ink_rect area;
        ink_palette_builder_add(builder, sprite ? picture_to_draw(sprite, n, &area) : NULL);
    }
}
