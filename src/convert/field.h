/* The measure that every search lowers, kept up to date as pixels change.
 *
 * Each pixel has an error: the light it shows minus the light it should, as seen in Oklab against
 * its surroundings. The cost of a picture is the square of those errors once blurred, plus `grain`
 * times the square of each pixel's own Oklab distance.
 *
 * The square of a blur is a sum over pairs of pixels: error * coupling * error. So if each pixel
 * knows its `gradient`, the coupled sum of the errors around it, then changing its error by d
 * changes the cost by d * (2 gradient + coupling d). Trying a change costs a few multiplications,
 * and only making one touches the neighbours. */
#ifndef INKI_CONVERT_FIELD_H
#define INKI_CONVERT_FIELD_H

#include "convert/draft.h"

enum {
    INKI_REACH = 6,                /* pixels further apart than this are not coupled */
    INKI_SPAN = INKI_CELL_SIDE - 1 /* the table goes on, with zeros, to the far side of a cell */
};

/* What matters in a picture, for lightness and for the two axes of chroma. */
typedef struct inki_weights {
    inki_vec fine;  /* the weight of the error after a blur of 1 pixel */
    inki_vec broad; /* and after one of 2, which keeps the colour of whole areas true */
    inki_vec grain; /* and with no blur, which keeps noise down and edges sharp */
} inki_weights;

/* What a pixel should look like. */
typedef struct inki_goal {
    inki_vec lms, oklab;
    inki_vec slope; /* of its surroundings; 0 where it is transparent, so that it has no error */
} inki_goal;

/* Covers some rows of a draft. Positions count from the first of them. */
typedef struct inki_field {
    inki_draft draft;
    const inki_gamma *gamma;
    inki_weights weights;
    inki_vec coupling[2 * INKI_SPAN + 1][2 * INKI_SPAN + 1];
    inki_goal *goals;
    inki_vec *gradients; /* with a margin of INKI_REACH all round */
    ptrdiff_t gradient_stride;
} inki_field;

/* Makes room for up to `rows` rows of this width. */
inki_field *inki_field_create(inki_job *job, inki_weights weights, int32_t width, int32_t rows);

/* Turns to `rows` rows of a draft, from `top`, and works out their goals. */
void inki_field_aim(inki_job *job, inki_field *field, const inki_draft *draft, int32_t top,
                    int32_t rows);

/* Works out the gradients afresh, after the indices or the swatches have changed behind its
 * back. */
void inki_field_measure(inki_job *job, inki_field *field);

INKI_INLINE const inki_goal *inki_goal_at(const inki_field *field, int32_t x, int32_t y)
{
    return &field->goals[inki_draft_at(&field->draft, x, y)];
}

INKI_INLINE inki_vec *inki_gradient_at(const inki_field *field, int32_t x, int32_t y)
{
    return &field->gradients[(y + INKI_REACH) * field->gradient_stride + x + INKI_REACH];
}

INKI_INLINE const inki_vec *inki_coupling(const inki_field *field, int32_t dx, int32_t dy)
{
    return &field->coupling[INKI_SPAN + dy][INKI_SPAN + dx];
}

INKI_INLINE inki_vec inki_error_of(const inki_field *field, const inki_goal *goal, uint8_t index)
{
    return inki_as_seen(goal->slope, inki_vec_sub(field->draft.swatches->lms[index], goal->lms));
}

/* The unblurred part of the cost, by lane. */
INKI_INLINE inki_vec inki_grain_of(const inki_field *field, const inki_goal *goal, uint8_t index)
{
    inki_vec off = inki_vec_sub(field->draft.swatches->oklab[index], goal->oklab);
    return inki_vec_mul(field->weights.grain, inki_vec_square(off));
}

/* What changing an error by `change` does to the blurred part of the cost, by lane. */
INKI_INLINE inki_vec inki_blurred_cost(const inki_field *field, inki_vec gradient, inki_vec change)
{
    inki_vec own = inki_vec_mul(*inki_coupling(field, 0, 0), change);
    return inki_vec_mul(change, inki_vec_add(inki_vec_add(gradient, gradient), own));
}

/* Giving one pixel another index. */
typedef struct inki_move {
    inki_vec change; /* in its error */
    inki_vec cost;   /* the change in the picture's, by lane */
} inki_move;

INKI_INLINE inki_move inki_field_try(const inki_field *field, int32_t x, int32_t y, uint8_t index)
{
    const inki_vec *lms = field->draft.swatches->lms;
    const inki_goal *goal = inki_goal_at(field, x, y);
    uint8_t old = field->draft.indices[inki_draft_at(&field->draft, x, y)];
    inki_vec change = inki_as_seen(goal->slope, inki_vec_sub(lms[index], lms[old]));
    inki_vec grain =
        inki_vec_sub(inki_grain_of(field, goal, index), inki_grain_of(field, goal, old));
    return (inki_move){
        change,
        inki_vec_add(inki_blurred_cost(field, *inki_gradient_at(field, x, y), change), grain)};
}

/* The change in cost from two moves together, on pixels this far apart. */
INKI_INLINE float inki_joint_cost(const inki_field *field, inki_move first, inki_move second,
                                  int32_t dx, int32_t dy)
{
    inki_vec shared =
        inki_vec_mul(inki_vec_mul(first.change, second.change), *inki_coupling(field, dx, dy));
    return inki_vec_sum(inki_vec_step(inki_vec_add(first.cost, second.cost), shared, 2));
}

INKI_INLINE void inki_field_push(inki_field *field, int32_t x, int32_t y, inki_vec change)
{
    inki_vec *row = inki_gradient_at(field, x - INKI_REACH, y - INKI_REACH);
    ptrdiff_t stride = field->gradient_stride;
    for (int dy = -INKI_REACH; dy <= INKI_REACH; dy++, row += stride) {
        inki_vec_spread(row, inki_coupling(field, -INKI_REACH, dy), change, 2 * INKI_REACH + 1);
    }
}

INKI_INLINE void inki_field_set(inki_field *field, int32_t x, int32_t y, uint8_t index)
{
    uint8_t *held = &field->draft.indices[inki_draft_at(&field->draft, x, y)];
    if (*held != index) {
        inki_field_push(field, x, y, inki_field_try(field, x, y, index).change);
        *held = index;
    }
}

/* The four of a pixel's neighbours that come after it. Trying these tries every pair once. */
static const ink_point inki_later_neighbors[4] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};

#define INKI_HEAT 0.02F

/* The heat for one of `passes` sweeps. It falls to nothing for the last three. */
static inline float inki_cooling(int pass, int passes)
{
    return INKI_HEAT * (float)INKI_MAX(passes - 3 - pass, 0) / (float)(passes - 3);
}

/* One pass of the search over some bands: each pixel takes another entry, or trades with a
 * neighbour, where that lowers the cost. With `heat` above 0 some moves that raise it are made too,
 * which shakes the pattern out of a poor arrangement; `seed` picks which. */
void inki_field_sweep(inki_job *job, inki_field *field, int32_t first_band, int32_t band_count,
                      float heat, uint32_t seed);

/* Dithers a whole draft of any size by passes of that search, as one stage. */
void inki_search(inki_job *job, inki_draft *draft, inki_weights weights);

#endif
