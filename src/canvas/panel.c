/* Nine-slice panels. */
#include "canvas/verbs.h"
#include "raster/spans.h"

/* One axis of a panel as it is shown: where its three slices are read, and where they go. */
typedef struct panel_axis {
    int32_t first[3], texels[3];
    int32_t offset[3], pixels[3];
} panel_axis;

/* Where the two borders do not fit, they shrink in proportion. */
static panel_axis slice_axis(int32_t start, int32_t length, int32_t middle, int32_t middle_length,
                             int32_t pixels, bool mirrored)
{
    const int32_t edges[4] = {0, middle, middle + middle_length, length};
    panel_axis axis;
    for (int n = 0; n < 3; n++) {
        int slice = mirrored ? 2 - n : n;
        axis.first[n] = inki_saturate((int64_t)start + edges[slice]);
        axis.texels[n] = edges[slice + 1] - edges[slice];
    }
    int32_t borders = length - middle_length;
    axis.pixels[0] =
        borders > pixels ? (int32_t)((int64_t)axis.texels[0] * pixels / borders) : axis.texels[0];
    axis.pixels[1] = INKI_MAX(pixels - borders, 0);
    axis.pixels[2] = pixels - axis.pixels[0] - axis.pixels[1];
    axis.offset[0] = 0;
    axis.offset[1] = axis.pixels[0];
    axis.offset[2] = pixels - axis.pixels[2];
    return axis;
}

/* `box` is where it goes in the panel. */
static inki_subject cut_slice(ink_rect *box, inki_subject slice, const panel_axis axes[2],
                              int column, int row, unsigned flip)
{
    *box = (ink_rect){axes[0].offset[column], axes[1].offset[row], axes[0].pixels[column],
                      axes[1].pixels[row]};
    ink_rect frame = {axes[0].first[column], axes[1].first[row], axes[0].texels[column],
                      axes[1].texels[row]};
    slice.frame =
        flip & INK_FLIP_DIAGONAL ? (ink_rect){frame.y, frame.x, frame.height, frame.width} : frame;
    slice.x += box->x;
    slice.y += box->y;
    return slice;
}

/* The slices turn as one by sharing a pivot. One that repeats is cut off by the clip. */
static void draw_elaborate_slice(ink_canvas *canvas, const inki_subject *slice, ink_rect box,
                                 int column, int row, ink_paint paint)
{
    paint.pivot = INK_PAIR(paint.pivot.x - (float)box.x, paint.pivot.y - (float)box.y);
    paint.wrap_x = paint.wrap_x && column == 1;
    paint.wrap_y = paint.wrap_y && row == 1;
    paint.width = paint.wrap_x ? 0 : box.width;
    paint.height = paint.wrap_y ? 0 : box.height;
    ink_rect clip = canvas->clip;
    if (paint.wrap_x || paint.wrap_y) {
        inki_spans blocks;
        inki_start_spans(&blocks, NULL, clip, paint.mosaic);
        inki_cover(&blocks, slice->x, slice->y, slice->x + box.width, slice->y + box.height);
        canvas->clip = blocks.count ? blocks.rects[0] : (ink_rect){0};
    }
    inki_draw_subject(canvas, slice, &paint);
    canvas->clip = clip;
}

/* The nine share one resolved paint. */
static void draw_plain_slice(ink_canvas *canvas, const inki_subject *slice, ink_rect box,
                             inki_paints *paints)
{
    paints->current.width = box.width;
    paints->current.height = box.height;
    paints->current.features |= INKI_RESIZES;
    ink_sprite sprite = {inki_saturate(slice->x), inki_saturate(slice->y), .frame = slice->frame};
    inki_put_sprites(canvas, &sprite, 1, paints);
}

static void draw_slices(ink_canvas *canvas, inki_subject whole, ink_rect center, ink_rect area,
                        ink_paint paint)
{
    ink_rect frame = whole.frame;
    if (paint.flip & INK_FLIP_DIAGONAL) {
        frame = (ink_rect){frame.y, frame.x, frame.height, frame.width};
        center = (ink_rect){center.y, center.x, center.height, center.width};
    }
    const panel_axis axes[2] = {slice_axis(frame.x, frame.width, center.x, center.width, area.width,
                                           paint.flip & INK_FLIP_X),
                                slice_axis(frame.y, frame.height, center.y, center.height,
                                           area.height, paint.flip & INK_FLIP_Y)};
    bool is_elaborate = inki_is_elaborate(&paint);
    if (is_elaborate && !paint.pivot.is_set && !paint.matrix) {
        paint.pivot = INK_PAIR(area.width / 2.0, area.height / 2.0);
    }
    whole.x = (int64_t)area.x - canvas->camera.x;
    whole.y = (int64_t)area.y - canvas->camera.y;
    inki_paints paints = {.use = inki_use_on(canvas, whole.source)};
    if (!is_elaborate) {
        inki_resolve_paint(&paints.current, &paint, paints.use);
    }
    for (int n = 0; n < 9; n++) {
        ink_rect box;
        inki_subject slice = cut_slice(&box, whole, axes, n % 3, n / 3, paint.flip);
        if (box.width > 0 && box.height > 0) {
            is_elaborate ? draw_elaborate_slice(canvas, &slice, box, n % 3, n / 3, paint)
                         : draw_plain_slice(canvas, &slice, box, &paints);
        }
    }
}

static const char *wrong_panel(ink_rect frame, ink_rect center, const ink_paint *paint)
{
    ink_rect held = inki_intersect((ink_rect){0, 0, frame.width, frame.height}, center);
    if (held.width == 0 || held.width != center.width || held.height != center.height) {
        return "a panel's center must be inside its frame, and not empty";
    }
    ink_effects effects;
    bool has_effects = inki_effects_of(&effects, paint);
    if (paint->outline || (has_effects && effects.column_count)) {
        return "a panel cannot have an outline or column scroll";
    }
    bool moves =
        inki_transforms(paint) || (has_effects && (effects.line_transforms || effects.line_scroll));
    return moves && (paint->wrap_x || paint->wrap_y)
               ? "a panel that repeats cannot also be transformed or scrolled"
               : NULL;
}

void ink_draw_panel(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame,
                    ink_rect center, ink_rect area, const ink_paint *paint)
{
    ink_paint spare;
    inki_subject whole;
    paint = inki_accept_object(canvas, source, "source surface")
                ? inki_accept_paint(canvas, &spare, paint, source)
                : NULL;
    if (!paint || inki_choose_subject(&whole, source, frame, NULL, inki_canvas_error(canvas))) {
        return;
    }
    const char *wrong = wrong_panel(whole.frame, center, paint);
    if (wrong) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "%s", wrong);
        return;
    }
    ink_surface *copy;
    whole.source = inki_detach_source(canvas, source, &copy);
    if (whole.source && area.width > 0 && area.height > 0) {
        draw_slices(canvas, whole, center, area, *paint);
    }
    ink_surface_destroy(copy);
}
