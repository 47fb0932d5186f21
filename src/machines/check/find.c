#include "machines/check/find.h"

#include <inkblit/zx.h>

enum {
    /* What both sides of a border add, in the emulators that show the most of it. */
    FIND_MOST_BORDER_X = 160,
    FIND_MOST_BORDER_Y = 128,
    FIND_LEAST_BORDER = 16,
    FIND_HIDDEN_LINES = 16,

    /* The costs of a place for the screen. It takes a few faults to move it from the middle. */
    FIND_FAULT_COST = 16,
    FIND_UNUSUAL_COST = 40
};

/* The border on one line of a screenshot. While a tape loads, each line has a colour of its own. */
static uint32_t find_border_color(const inki_art *shot, int32_t y)
{
    uint32_t left = inki_art_color(shot, 0, y);
    if (left == inki_art_color(shot, shot->width - 1, y) || left == inki_art_color(shot, 1, y)) {
        return left;
    }
    return inki_art_color(shot, 2, y);
}

/* A place for the screen along one axis. */
typedef struct find_offset {
    int32_t at, cost;
} find_offset;

/* Gives the best place at each of the eight positions within a cell. `inked` counts, for each line
 * or column, the pixels that are not the border's colour. */
static void find_offsets(find_offset best[8], const int32_t *inked, int32_t length, int32_t screen)
{
    int32_t middle = (length - screen) / 2;
    for (int32_t at = 0; at <= length - screen; at++) {
        /* Where a border is uneven, its top is a whole number of cells. */
        int32_t cost = at == middle / 8 * 8 ? 0
                       : at == middle       ? 1
                                            : FIND_UNUSUAL_COST + abs(at - middle) / 4;
        for (int32_t line = 0; line < length; line++) {
            cost += line < at || line >= at + screen ? FIND_FAULT_COST * inked[line] : 0;
        }
        if (at < 8 || cost < best[at % 8].cost) {
            best[at % 8] = (find_offset){at, cost};
        }
    }
}

/* Adds the cost of the cells that would have a third colour, until that passes `enough`. */
static int32_t find_clash_cost(const inki_art *shot, ink_point corner, int32_t cost, int32_t enough)
{
    for (int32_t cell = 0; cell < 32 * 24 && cost < enough; cell++) {
        inki_patch patch;
        inki_art_patch(shot, (ink_rect){corner.x + cell % 32 * 8, corner.y + cell / 32 * 8, 8, 8},
                       &patch);
        cost += patch.count > 2 ? FIND_FAULT_COST : 0;
    }
    return cost;
}

/* The place that leaves least outside and suits the cells best. */
static ink_point find_within_border(const inki_art *shot)
{
    int32_t columns[INK_ZX_WIDTH + FIND_MOST_BORDER_X] = {0};
    int32_t lines[INK_ZX_HEIGHT + FIND_MOST_BORDER_Y] = {0};
    for (int32_t y = 0; y < shot->height; y++) {
        uint32_t border = find_border_color(shot, y);
        for (int32_t x = 0; x < shot->width; x++) {
            bool inked = inki_art_color(shot, x, y) != border;
            columns[x] += inked;
            lines[y] += inked;
        }
    }
    find_offset lefts[8] = {{0}};
    find_offset tops[8] = {{0}};
    find_offsets(lefts, columns, shot->width, INK_ZX_WIDTH);
    find_offsets(tops, lines, shot->height, INK_ZX_HEIGHT);
    ink_point best = {lefts[0].at, tops[0].at};
    int32_t least = INT32_MAX;
    for (int32_t n = 0; n < 64; n++) {
        ink_point corner = {lefts[n % 8].at, tops[n / 8].at};
        int32_t cost = lefts[n % 8].cost + tops[n / 8].cost;
        if (cost <= 4 * FIND_FAULT_COST * INKI_MOST_STRAYS) {
            cost = find_clash_cost(shot, corner, cost, least);
            best = cost < least ? corner : best;
            least = INKI_MIN(least, cost);
        }
    }
    return best;
}

/* Lists the first pixel in one of the screenshot's that is not `color`. False if the list is
 * full. */
static bool find_stray(inki_found_screen *found, ink_point at, uint32_t color)
{
    const inki_art whole = inki_art_whole(found->art.picture);
    int32_t zoom = found->art.zoom;
    for (int32_t n = 0; n < zoom * zoom; n++) {
        ink_point pixel = {at.x * zoom + n % zoom, at.y * zoom + n / zoom};
        if (inki_art_color(&whole, pixel.x, pixel.y) != color) {
            if (found->stray_count == INKI_MOST_STRAYS) {
                return false;
            }
            found->strays[found->stray_count++] = pixel;
            break;
        }
    }
    return true;
}

/* Strays must be few, and far fewer than the art's edges: otherwise they are the art. */
static bool find_strays(inki_found_screen *found, const inki_art *shot)
{
    const inki_art *art = &found->art;
    ink_rect screen = {art->left / art->zoom, art->top / art->zoom, art->width, art->height};
    int32_t edges = 0;
    found->stray_count = 0;
    for (int32_t y = 0; y < shot->height; y++) {
        uint32_t border = find_border_color(shot, y);
        uint32_t before = inki_art_color(shot, 0, y);
        for (int32_t x = 0; x < shot->width; x++) {
            bool inside = inki_clip_edges(screen, x, y, x + 1, y + 1).width > 0;
            uint32_t color = inside ? inki_art_color(shot, x, y) : border;
            edges += color != before;
            before = color;
            if (!find_stray(found, (ink_point){x, y}, color)) {
                return false;
            }
        }
    }
    return found->stray_count <= 1 + edges / 16;
}

static bool find_at_zoom(inki_found_screen *found, const inki_art *shot, ink_machine machine)
{
    const ink_machine_info *info = ink_machine_describe(machine);
    ink_point spare = {shot->width - info->width, shot->height - info->height};
    found->art = *shot;
    found->stray_count = 0;
    if (!spare.x && (!spare.y || (machine == INK_MACHINE_NES && spare.y == -FIND_HIDDEN_LINES))) {
        return shot->zoom == 1 || find_strays(found, shot);
    }
    if (machine != INK_MACHINE_ZX || INKI_MIN(spare.x, spare.y) < FIND_LEAST_BORDER ||
        spare.x > FIND_MOST_BORDER_X || spare.y > FIND_MOST_BORDER_Y) {
        return false;
    }
    ink_point corner = find_within_border(shot);
    found->art = (inki_art){shot->picture, corner.x * shot->zoom, corner.y * shot->zoom,
                            shot->zoom,    info->width,           info->height};
    return find_strays(found, shot);
}

bool inki_find_screen(inki_found_screen *found, const ink_surface *picture, ink_machine machine)
{
    for (int32_t zoom = picture->width / ink_machine_describe(machine)->width; zoom > 0; zoom--) {
        inki_art shot = {picture, 0, 0, zoom, picture->width / zoom, picture->height / zoom};
        if (picture->width % zoom == 0 && picture->height % zoom == 0 &&
            find_at_zoom(found, &shot, machine)) {
            return true;
        }
    }
    found->art = inki_art_whole(picture);
    found->stray_count = 0;
    return false;
}
