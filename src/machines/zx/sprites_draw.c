/* Drawing a Spectrum sprite, and stamping its attributes. */
#include "canvas/backend.h"
#include "machines/zx/sprites.h"

static uint8_t zx_commonest_in(const ink_zx_sprites *sprites, int32_t layer, ink_rect area,
                               uint8_t except)
{
    int32_t uses[16] = {0};
    int32_t most = 0;
    uint8_t commonest = INKI_ZX_CLEAR;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = inki_zx_layer_at(sprites, layer, area.x, y);
        for (int32_t x = 0; x < area.width; x++) {
            if (row[x] != INKI_ZX_CLEAR && row[x] != except && ++uses[row[x]] > most) {
                most = uses[row[x]];
                commonest = row[x];
            }
        }
    }
    return commonest;
}

inki_zx_colors inki_zx_colors_in(const ink_zx_sprites *sprites, ink_rect area)
{
    uint8_t ink = zx_commonest_in(sprites, INKI_ZX_INK, area, INKI_ZX_CLEAR);
    return (inki_zx_colors){ink, zx_commonest_in(sprites, INKI_ZX_PAPER, area, ink)};
}

/* The part of the sheet that shows in `part` of the rectangle where a frame is `placed`. */
static ink_rect zx_source_of(ink_rect part, ink_rect placed, ink_rect frame, uint32_t flip)
{
    int32_t x = part.x - placed.x;
    int32_t y = part.y - placed.y;
    x = flip & INK_FLIP_X ? placed.width - x - part.width : x;
    y = flip & INK_FLIP_Y ? placed.height - y - part.height : y;
    return flip & INK_FLIP_DIAGONAL ? (ink_rect){frame.x + y, frame.y + x, part.height, part.width}
                                    : (ink_rect){frame.x + x, frame.y + y, part.width, part.height};
}

static void zx_stamp_colors(ink_cells *cells, int32_t column, int32_t row, inki_zx_colors colors)
{
    ink_cell cell = ink_cells_get(cells, column, row);
    bool has_ink = colors.ink != INKI_ZX_CLEAR;
    bool has_paper = colors.paper != INKI_ZX_CLEAR;
    /* Black is black either way, so it leaves BRIGHT to the cell's other colour. */
    if (colors.ink == INK_ZX_BLACK && cells->shared_bright) {
        colors.ink |= (has_paper ? colors.paper : cell.paper) & INK_ZX_BRIGHT;
    } else if (!has_ink && colors.paper == INK_ZX_BLACK && cells->shared_bright) {
        colors.paper |= cell.ink & INK_ZX_BRIGHT;
    }
    cell.ink = has_ink ? INK_INDEX(colors.ink) : INK_UNSET;
    cell.paper = has_paper ? INK_INDEX(colors.paper) : INK_UNSET;
    ink_cells_set(cells, column, row, cell);
}

static void zx_stamp_sprite(ink_cells *cells, const ink_zx_sprites *sprites, ink_rect frame,
                            ink_rect placed, ink_rect clip, uint32_t flip)
{
    ink_rect shown = inki_intersect(clip, placed);
    int32_t right = shown.x + shown.width;
    int32_t bottom = shown.y + shown.height;
    for (int32_t row = shown.y / cells->cell_height; row * cells->cell_height < bottom; row++) {
        for (int32_t column = shown.x / cells->cell_width; column * cells->cell_width < right;
             column++) {
            ink_rect part = inki_intersect(shown, ink_cells_area(cells, column, row));
            zx_stamp_colors(cells, column, row,
                            inki_zx_colors_in(sprites, zx_source_of(part, placed, frame, flip)));
        }
    }
}

void ink_draw_zx_sprite(ink_canvas *canvas, const ink_zx_sprites *sprites, size_t frame, int32_t x,
                        int32_t y, uint32_t flip)
{
    if (!canvas) {
        return;
    }
    if (frame >= ink_zx_sprites_count(sprites) || flip > 7) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "frame is %zu and flip %u, but there are %zu frames and 8 flips", frame,
                         (unsigned)flip, ink_zx_sprites_count(sprites));
        return;
    }
    ink_rect source = inki_zx_frame(sprites, frame);
    int32_t first = sprites->has_outline ? INKI_ZX_OUTLINE : INKI_ZX_PAPER;
    for (int32_t layer = first; layer < INKI_ZX_LAYERS; layer++) {
        ink_draw(canvas, sprites->layers[layer], &source, x, y,
                 INK_PAINT(.key = INK_INDEX(INKI_ZX_CLEAR), .flip = flip,
                           .role = layer == INKI_ZX_INK ? INK_ROLE_INK : INK_ROLE_PAPER));
    }
    int64_t left = (int64_t)x - canvas->camera.x;
    int64_t top = (int64_t)y - canvas->camera.y;
    if (canvas->cells && llabs(left) <= INK_MAX_SIDE && llabs(top) <= INK_MAX_SIDE) {
        bool is_turned = flip & INK_FLIP_DIAGONAL;
        ink_rect placed = {(int32_t)left, (int32_t)top, is_turned ? source.height : source.width,
                           is_turned ? source.width : source.height};
        zx_stamp_sprite(canvas->cells, sprites, source, placed, canvas->clip, flip);
    }
}
