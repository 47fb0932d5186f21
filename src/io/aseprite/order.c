/* What a frame draws, in what order, and what that will cost. */
#include "io/aseprite/sprite.h"

#include "base/rect.h"

#include <inkblit/io/animation.h>

/* Linked cels, tilemaps and groups let a few bytes ask for any amount of work. So the pixels that
 * are unpacked or blended are limited to this many, and this many more for each byte of the
 * file. */
enum { FREE_WORK = 256 << 20, WORK_PER_BYTE = 4096 };
enum { BLEND_MODE_COST = 8 }; /* a pixel in any mode but normal, in plain ones */

/* A cel's z-index moves it by that many places, and past the layer that it lands on. Nothing goes
 * behind the background layer. */
static int compare_places(const inki_aseprite_item *a, int32_t place_a, const inki_aseprite_item *b,
                          int32_t place_b)
{
    int32_t order = b->layer->is_background - a->layer->is_background;
    order = order ? order : place_a + a->z - place_b - b->z;
    return order ? order : a->z - b->z;
}

/* Every layer and group has a place, whether it shows or not. */
static int back_to_front(const void *first, const void *second)
{
    const inki_aseprite_item *a = first;
    const inki_aseprite_item *b = second;
    return compare_places(a, a->layer->index, b, b->layer->index);
}

/* Where groups are composed separately, a cel stays in its own, and a group within it is one place.
 * So two items compare as the members that hold them in the innermost group that they share. */
static int back_to_front_in_groups(const void *first, const void *second)
{
    inki_aseprite_item a = *(const inki_aseprite_item *)first;
    inki_aseprite_item b = *(const inki_aseprite_item *)second;
    int32_t deeper = a.layer->depth - b.layer->depth;
    while (a.layer->group != b.layer->group) {
        inki_aseprite_item *inner = a.layer->depth > b.layer->depth ? &a : &b;
        *inner = (inki_aseprite_item){.layer = inner->layer->group};
    }
    return a.layer == b.layer ? deeper : compare_places(&a, a.layer->place, &b, b.layer->place);
}

/* The nearest isolated group round a layer, within `only`. */
static const inki_aseprite_layer *owner_of(const inki_aseprite_layer *layer,
                                           const inki_aseprite_layer *only)
{
    while (layer != only && layer->group) {
        layer = layer->group;
        if (layer->isolated) {
            return layer;
        }
    }
    return NULL;
}

size_t inki_aseprite_list(inki_aseprite_item *items, const ink_aseprite *sprite, size_t index,
                          const inki_aseprite_layer *only)
{
    const inki_aseprite_frame *frame = &sprite->frames[index];
    bool listed[INKI_ASEPRITE_MAX_LAYERS] = {false};
    size_t count = 0;
    for (const inki_cel *cel = frame->cels; cel < frame->cels + frame->cel_count; cel++) {
        if (!inki_aseprite_draws(cel, only)) {
            continue;
        }
        for (const inki_aseprite_layer *layer = cel->layer; layer && !listed[layer->index];) {
            const inki_aseprite_layer *owner = owner_of(layer, only);
            bool is_cel = layer == cel->layer;
            items[count++] = (inki_aseprite_item){layer, is_cel ? cel : NULL,
                                                  owner ? owner->index : -1, is_cel ? cel->z : 0};
            listed[layer->index] = true;
            layer = owner;
        }
    }
    qsort(items, count, sizeof *items,
          sprite->composes_groups ? back_to_front_in_groups : back_to_front);
    return count;
}

ink_rect inki_aseprite_used_area(const ink_aseprite *sprite, size_t index)
{
    const inki_aseprite_frame *frame = &sprite->frames[index];
    if (inki_aseprite_palette_of(sprite, index, NULL) == frame->colors->solid) {
        return inki_aseprite_whole(sprite);
    }
    int64_t left = INT32_MAX;
    int64_t top = INT32_MAX;
    int64_t right = 0;
    int64_t bottom = 0;
    for (const inki_cel *cel = frame->cels; cel < frame->cels + frame->cel_count; cel++) {
        const inki_aseprite_tileset *tiles = cel->layer->tileset;
        if (inki_aseprite_draws(cel, NULL)) {
            left = INKI_MIN(left, cel->x);
            top = INKI_MIN(top, cel->y);
            right =
                INKI_MAX(right, cel->x + (int64_t)cel->content.width * (tiles ? tiles->width : 1));
            bottom = INKI_MAX(bottom,
                              cel->y + (int64_t)cel->content.height * (tiles ? tiles->height : 1));
        }
    }
    ink_rect area = inki_clip_edges(inki_aseprite_whole(sprite), left, top, right, bottom);
    return area.width ? area : (ink_rect){0, 0, 1, 1};
}

static uint64_t work_of(const ink_aseprite *sprite, const inki_aseprite_item *item)
{
    int64_t width = sprite->info.width;
    int64_t height = sprite->info.height;
    int64_t unpacked = 0;
    if (item->cel) {
        const inki_cel_content *content = &item->cel->content;
        const inki_aseprite_tileset *tileset = item->layer->tileset;
        unpacked = (int64_t)content->width * content->height * (tileset ? BLEND_MODE_COST : 1);
        width = INKI_MIN(width, (int64_t)content->width * (tileset ? tileset->width : 1));
        height = INKI_MIN(height, (int64_t)content->height * (tileset ? tileset->height : 1));
    }
    return (uint64_t)(unpacked + width * height * (item->layer->mode ? BLEND_MODE_COST : 1));
}

/* How many sheets of the sprite's size are open while an item is drawn, besides the picture. */
static size_t sheets_round(const inki_aseprite_item *item, const inki_aseprite_layer *only)
{
    size_t count = 0;
    for (const inki_aseprite_layer *at = owner_of(item->layer, only); at; at = owner_of(at, only)) {
        count++;
    }
    return count;
}

static ink_status check_totals(const inki_input *input, uint64_t pixels, uint64_t work)
{
    uint64_t most_work = FREE_WORK + WORK_PER_BYTE * (uint64_t)input->length;
    if (input->options.max_pixels && input->options.max_pixels < most_work / 16) {
        most_work = (uint64_t)input->options.max_pixels * 16;
    }
    if (pixels > INK_MAX_ANIMATION_PIXELS) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT, "its frames have %llu pixels: the limit is %d",
                           (unsigned long long)pixels, INK_MAX_ANIMATION_PIXELS);
    }
    if (work > most_work) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT,
                           "its layers take %llu steps to flatten: the limit for this file of %zu "
                           "bytes is %llu",
                           (unsigned long long)work, input->length, (unsigned long long)most_work);
    }
    return inki_input_check_budget(input, pixels);
}

ink_status inki_aseprite_check_cost(const ink_aseprite *sprite, const inki_input *input,
                                    size_t first, size_t count, const inki_aseprite_layer *only)
{
    inki_aseprite_item *items =
        inki_allocate(&sprite->pool.allocator, (size_t)sprite->info.layer_count, sizeof *items);
    if (!items) {
        return INKI_NO_MEMORY(input);
    }
    uint64_t work = 0;
    size_t sheets = 0;
    for (size_t frame = first; frame < first + count; frame++) {
        size_t item_count = inki_aseprite_list(items, sprite, frame, only);
        for (size_t n = 0; n < item_count; n++) {
            /* A group looks through all the items for its own. */
            work += work_of(sprite, &items[n]) + (items[n].cel ? 0 : item_count);
            sheets = INKI_MAX(sheets, sheets_round(&items[n], only));
        }
    }
    inki_release(&sprite->pool.allocator, items);
    uint64_t area = (uint64_t)sprite->info.width * (uint64_t)sprite->info.height;
    return check_totals(input, area * (count + sheets), work);
}
