/* Collision: where the coverage of two bodies meets. */
#include <inkblit/collide.h>

#include "raster/mapping.h"

typedef struct checked_body {
    ink_body body;
    inki_subject subject;
    ink_paint given;
    ink_effects effects;
    ink_tilemap map;
    ink_palette cycled;
    inki_paint paint;
    inki_mapping mapping;
} checked_body;

/* Takes out of a paint and a map what is anchored to a target. */
static void detach_body(checked_body *body)
{
    ink_paint *paint = &body->given;
    paint->mosaic = 0;
    if (inki_effects_of(&body->effects, paint)) {
        body->effects.line_count = 0;
        paint->effects = &body->effects;
    }
    if (body->body.map) {
        body->map = *body->body.map;
        body->map.line_scroll_count = 0;
        body->subject.map = &body->map;
    }
}

static bool accept_body(checked_body *checked, const ink_body *given)
{
    static const ink_surface nowhere = {.format = INK_FORMAT_INDEX8};
    const ink_body *body = &checked->body;
    if (INKI_IMPORT(ink_body, error, &checked->body, given) ||
        inki_choose_subject(&checked->subject, body->source, body->frame, body->map, body->error) ||
        INKI_IMPORT_WITH(ink_paint, blink, &checked->given, body->paint, body->error)) {
        return false;
    }
    checked->subject.x = body->x;
    checked->subject.y = body->y;
    checked->cycled.hash = 0;
    inki_paint_use use = {checked->subject.source, &nowhere, NULL, &checked->cycled};
    if (!inki_import_paint(NULL, &checked->given, use, body->error)) {
        return false;
    }
    detach_body(checked);
    inki_resolve_paint(&checked->paint, &checked->given, use);
    return inki_map_subject(&checked->mapping, &checked->subject, &checked->given);
}

/* Warps are exact near the origin, so the bodies are moved to bring their overlap there. */
static bool find_contact(checked_body bodies[2], int64_t left, int64_t top, ink_point size,
                         ink_point *contact)
{
    for (int n = 0; n < 2; n++) {
        bodies[n].subject.x -= left;
        bodies[n].subject.y -= top;
        (void)inki_map_subject(&bodies[n].mapping, &bodies[n].subject, &bodies[n].given);
    }
    uint8_t covers[2][64];
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x += (int32_t)sizeof *covers) {
            int32_t count = INKI_MIN(size.x - x, (int32_t)sizeof *covers);
            bool both =
                inki_cover_line(covers[0], &bodies[0].mapping, &bodies[0].paint, x, y, count) &&
                inki_cover_line(covers[1], &bodies[1].mapping, &bodies[1].paint, x, y, count);
            for (int32_t n = 0; both && n < count; n++) {
                if (covers[0][n] & covers[1][n]) {
                    *contact = (ink_point){inki_saturate(left + x + n), inki_saturate(top + y)};
                    return true;
                }
            }
        }
    }
    return false;
}

bool ink_collide(const ink_body *a, const ink_body *b, ink_point *contact)
{
    checked_body bodies[2];
    bool first_shows = accept_body(&bodies[0], a);
    if (!accept_body(&bodies[1], b) || !first_shows) {
        return false;
    }
    const inki_mapping *one = &bodies[0].mapping;
    const inki_mapping *other = &bodies[1].mapping;
    int64_t left = INKI_MAX(one->left, other->left);
    int64_t top = INKI_MAX(one->top, other->top);
    int64_t width = INKI_MIN(one->right, other->right) - left;
    int64_t height = INKI_MIN(one->bottom, other->bottom) - top;
    ink_error *error = bodies[0].body.error ? bodies[0].body.error : bodies[1].body.error;
    return width > 0 && height > 0 &&
           inki_check_extent(width, height, "the bodies' overlap", error) == INK_OK &&
           find_contact(bodies, left, top, (ink_point){(int32_t)width, (int32_t)height},
                        contact ? contact : &(ink_point){0});
}
