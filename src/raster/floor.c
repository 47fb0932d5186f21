/* A floor in perspective, as a transform for each line. */
#include "paint/paint.h"
#include "raster/angle.h"

typedef struct floor_lens {
    ink_floor camera;
    inki_turn turn;
    double focal_length; /* in pixels */
} floor_lens;

static ink_status focus_on_floor(floor_lens *lens, const ink_floor *given)
{
    ink_floor *camera = &lens->camera;
    ink_status status = INKI_IMPORT(ink_floor, error, camera, given);
    if (status != INK_OK) {
        return status;
    }
    const float numbers[] = {camera->x, camera->y, camera->altitude, camera->angle,
                             camera->distance};
    for (size_t n = 0; n < INKI_COUNT(numbers); n++) {
        if (!inki_is_in_range(numbers[n])) {
            return INKI_FAIL(camera->error, INK_ERROR_ARGUMENT,
                             "a floor's numbers " INKI_RANGE_RULE);
        }
    }
    if (camera->width < 1 || camera->altitude <= 0 || camera->distance < 0 ||
        !(camera->field_of_view >= 0 && camera->field_of_view < 180)) {
        return INKI_FAIL(camera->error, INK_ERROR_ARGUMENT,
                         "a floor needs a width and an altitude above 0, a distance of 0 or more, "
                         "and a field of view below 180");
    }
    inki_turn half = inki_turn_of(camera->field_of_view > 0 ? camera->field_of_view / 2.0 : 45);
    lens->focal_length = camera->width / 2.0 * half.cos / half.sin;
    lens->turn = inki_turn_of(camera->angle);
    return INK_OK;
}

static bool floor_shows(const floor_lens *lens, double ahead)
{
    return ahead > 0 && (lens->camera.distance == 0 || ahead <= lens->camera.distance);
}

/* To the camera's right is (cos, sin) on the map, and ahead of it is (sin, -cos). */
ink_status ink_floor_lines(const ink_floor *camera, ink_line *lines, size_t count)
{
    floor_lens lens;
    ink_status status = focus_on_floor(&lens, camera);
    camera = &lens.camera;
    if (status == INK_OK && count && !lines) {
        status = INKI_FAIL(camera->error, INK_ERROR_ARGUMENT, "the floor's lines are NULL");
    }
    for (size_t y = 0; status == INK_OK && y < count; y++) {
        double step = camera->altitude / ((double)y + 0.5 - camera->horizon);
        double ahead = step * lens.focal_length;
        double left = step * camera->width / 2;
        lines[y] = floor_shows(&lens, ahead)
                       ? (ink_line){camera->x + ahead * lens.turn.sin - left * lens.turn.cos,
                                    camera->y - ahead * lens.turn.cos - left * lens.turn.sin,
                                    step * lens.turn.cos, step * lens.turn.sin}
                       : (ink_line){0};
    }
    return status;
}

ink_projection ink_floor_project(const ink_floor *camera, float x, float y)
{
    floor_lens lens;
    if (focus_on_floor(&lens, camera) != INK_OK || !inki_is_in_range(x) || !inki_is_in_range(y)) {
        return (ink_projection){0};
    }
    camera = &lens.camera;
    double east = (double)x - camera->x;
    double south = (double)y - camera->y;
    double ahead = east * lens.turn.sin - south * lens.turn.cos;
    if (!floor_shows(&lens, ahead)) {
        return (ink_projection){0};
    }
    double zoom = lens.focal_length / ahead;
    double across = camera->width / 2.0 + (east * lens.turn.cos + south * lens.turn.sin) * zoom;
    double down = camera->horizon + camera->altitude * zoom;
    /* What is all but beside the camera has no place that a paint would take. */
    bool fits = inki_is_in_range(zoom) && inki_is_in_range(across) && inki_is_in_range(down);
    return fits ? (ink_projection){(float)across, (float)down, (float)zoom} : (ink_projection){0};
}
