#include "machines/art.h"

static uint32_t art_picture_color(const inki_art *art, ink_point at)
{
    return inki_art_color_of(ink_surface_color_at(art->picture, at.x, at.y));
}

ink_point inki_art_place(const inki_art *art, int32_t x, int32_t y)
{
    ink_point first = {art->left + x * art->zoom, art->top + y * art->zoom};
    if (art->zoom == 1) {
        return first;
    }
    ink_point right = {first.x + 1, first.y};
    ink_point below = {first.x, first.y + 1};
    return art_picture_color(art, right) == art_picture_color(art, below) ? right : first;
}

uint32_t inki_art_color(const inki_art *art, int32_t x, int32_t y)
{
    return art_picture_color(art, inki_art_place(art, x, y));
}

/* The colour moves up past any that are now rarer. */
void inki_patch_add(inki_patch *patch, uint32_t color)
{
    int32_t at = 0;
    while (at < patch->count && patch->colors[at] != color) {
        at++;
    }
    if (at == INKI_PATCH_COLORS) {
        return;
    }
    int32_t uses = at < patch->count ? patch->uses[at] + 1 : 1;
    patch->count += at == patch->count;
    for (; at > 0 && patch->uses[at - 1] < uses; at--) {
        patch->colors[at] = patch->colors[at - 1];
        patch->uses[at] = patch->uses[at - 1];
    }
    patch->colors[at] = color;
    patch->uses[at] = uses;
}

void inki_art_patch(const inki_art *art, ink_rect area, inki_patch *patch)
{
    area = patch->area = inki_clip_edges(area, 0, 0, art->width, art->height);
    patch->count = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            inki_patch_add(patch, inki_art_color(art, x, y));
        }
    }
}
