/* One 8x8 cell lifted out of a field, so that whole new contents can be tried in its place. */
#ifndef INKI_CONVERT_CELL_H
#define INKI_CONVERT_CELL_H

#include "convert/field.h"

typedef struct inki_lifted_cell {
    const inki_field *field;
    const inki_goal *goals[INKI_CELL_AREA];
    inki_vec gradients[INKI_CELL_AREA]; /* from outside the cell alone */
} inki_lifted_cell;

INKI_INLINE int32_t inki_cell_columns(const inki_draft *draft)
{
    return draft->picture.width / INKI_CELL_SIDE;
}

INKI_INLINE int32_t inki_cell_count(const inki_draft *draft)
{
    return inki_cell_columns(draft) * (draft->picture.height / INKI_CELL_SIDE);
}

/* The first cell of a band; past the last band, the number of cells. */
INKI_INLINE int32_t inki_band_cell(const inki_draft *draft, int32_t band)
{
    return INKI_MIN(band * (INKI_BAND / INKI_CELL_SIDE) * inki_cell_columns(draft),
                    inki_cell_count(draft));
}

/* Where a pixel of a cell is in the picture. Both count row by row. */
INKI_INLINE ink_point inki_cell_pixel(const inki_draft *draft, int32_t cell, int32_t pixel)
{
    int32_t columns = inki_cell_columns(draft);
    return (ink_point){cell % columns * INKI_CELL_SIDE + pixel % INKI_CELL_SIDE,
                       cell / columns * INKI_CELL_SIDE + pixel / INKI_CELL_SIDE};
}

INKI_INLINE size_t inki_cell_at(const inki_draft *draft, int32_t cell, int32_t pixel)
{
    ink_point at = inki_cell_pixel(draft, cell, pixel);
    return inki_draft_at(draft, at.x, at.y);
}

/* The pixel one step to the side or down, or -1 if that is outside the cell. */
INKI_INLINE int inki_cell_neighbor(int pixel, ink_point step)
{
    int x = pixel % INKI_CELL_SIDE + step.x;
    int y = pixel / INKI_CELL_SIDE + step.y;
    return x >= 0 && x < INKI_CELL_SIDE && y < INKI_CELL_SIDE ? y * INKI_CELL_SIDE + x : -1;
}

/* Adds the effect of a change in one pixel's error to a cell's gradients, from row `first_row`
 * down. */
INKI_INLINE void inki_cell_push(const inki_field *field, inki_vec *gradients, int pixel,
                                inki_vec change, int first_row)
{
    const inki_vec *coupling =
        inki_coupling(field, -(pixel % INKI_CELL_SIDE), -(pixel / INKI_CELL_SIDE));
    for (int row = first_row; row < INKI_CELL_SIDE; row++) {
        inki_vec_spread(gradients + row * INKI_CELL_SIDE, coupling + row * (2 * INKI_SPAN + 1),
                        change, INKI_CELL_SIDE);
    }
}

INKI_INLINE void inki_cell_lift(inki_lifted_cell *lifted, const inki_field *field, int32_t cell)
{
    lifted->field = field;
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        ink_point at = inki_cell_pixel(&field->draft, cell, pixel);
        lifted->goals[pixel] = inki_goal_at(field, at.x, at.y);
        lifted->gradients[pixel] = *inki_gradient_at(field, at.x, at.y);
    }
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        uint8_t index = field->draft.indices[inki_cell_at(&field->draft, cell, pixel)];
        inki_vec error = inki_error_of(field, lifted->goals[pixel], index);
        inki_cell_push(field, lifted->gradients, pixel, inki_vec_scale(error, -1), 0);
    }
}

/* The picture's cost with these indices in the cell, less what it would be were the cell
 * perfect. */
INKI_INLINE float inki_cell_cost(const inki_lifted_cell *lifted, const uint8_t *indices)
{
    const inki_field *field = lifted->field;
    inki_vec gradients[INKI_CELL_AREA];
    memcpy(gradients, lifted->gradients, sizeof gradients);
    inki_vec cost = inki_vec_all(0);
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        inki_vec error = inki_error_of(field, lifted->goals[pixel], indices[pixel]);
        cost = inki_vec_add(cost, inki_blurred_cost(field, gradients[pixel], error));
        cost = inki_vec_add(cost, inki_grain_of(field, lifted->goals[pixel], indices[pixel]));
        inki_cell_push(field, gradients, pixel, error, pixel / INKI_CELL_SIDE);
    }
    return inki_vec_sum(cost);
}

INKI_INLINE void inki_cell_get(const inki_draft *draft, int32_t cell, uint8_t *indices)
{
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        indices[pixel] = draft->indices[inki_cell_at(draft, cell, pixel)];
    }
}

INKI_INLINE void inki_cell_put(inki_field *field, int32_t cell, const uint8_t *indices)
{
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        ink_point at = inki_cell_pixel(&field->draft, cell, pixel);
        inki_field_set(field, at.x, at.y, indices[pixel]);
    }
}

/* Keeps the `most` cheapest of the candidates offered, in order. */
typedef struct inki_finalists {
    int32_t most, count;
    int32_t ids[INKI_SHORTLIST + 1];
    float costs[INKI_SHORTLIST + 1];
} inki_finalists;

INKI_INLINE void inki_finalists_offer(inki_finalists *finalists, int32_t id, float cost)
{
    int32_t at = finalists->count;
    for (; at > 0 && finalists->costs[at - 1] > cost; at--) {
        finalists->ids[at] = finalists->ids[at - 1];
        finalists->costs[at] = finalists->costs[at - 1];
    }
    finalists->ids[at] = id;
    finalists->costs[at] = cost;
    finalists->count = INKI_MIN(finalists->count + 1, finalists->most);
}

#endif
