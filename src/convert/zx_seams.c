/* Agreeing on colours across the screen, by tree-reweighted message passing. Changing one cell at a
 * time would not do: a whole patch of the wrong hue is stable that way. */
#include "convert/zx_cells.h"

/* Opposite sides differ in bit 1. */
enum { SIDE_LEFT, SIDE_ABOVE, SIDE_RIGHT, SIDE_BELOW, SIDE_COUNT };

typedef struct message_passing {
    const inki_zx_costs *costs;
    uint8_t *chosen;
    /* What each pair in a cell would cost the neighbour on each side, and those beyond it. */
    float (*messages)[SIDE_COUNT][INKI_ZX_PAIRS];
} message_passing;

/* The neighbour on one side, or -1. */
INKI_INLINE int32_t cell_beside(const inki_zx_costs *costs, int32_t cell, int side)
{
    static const ink_point steps[SIDE_COUNT] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    int32_t column = cell % INKI_ZX_COLUMNS + steps[side].x;
    int32_t row = cell / INKI_ZX_COLUMNS + steps[side].y;
    bool inside = column >= 0 && column < INKI_ZX_COLUMNS && row >= 0 &&
                  row < costs->cell_count / INKI_ZX_COLUMNS;
    return inside ? row * INKI_ZX_COLUMNS + column : -1;
}

/* A change of colours shows most where the picture is smooth, as in a sky. */
INKI_INLINE float seam_weight(const inki_zx_costs *costs, int32_t cell, int32_t other)
{
    const float edge = 0.05F; /* the step in Oklab that halves it */
    float step = inki_vec_distance2(costs->means[cell], costs->means[other]);
    return costs->seam_weight / (1 + step / (edge * edge));
}

INKI_INLINE void send_message(message_passing *passing, int32_t cell, int side,
                              const float *beliefs)
{
    int32_t other = cell_beside(passing->costs, cell, side);
    if (other < 0) {
        return;
    }
    float weight = seam_weight(passing->costs, cell, other);
    float message[INKI_ZX_PAIRS];
    for (int theirs = 0; theirs < INKI_ZX_PAIRS; theirs++) {
        message[theirs] = INFINITY;
    }
    float least = INFINITY;
    for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
        /* The cell's belief is shared between its row and its column. */
        float own = 0.5F * beliefs[pair] - passing->messages[cell][side][pair];
        least = INKI_MIN(least, own);
#pragma GCC unroll 1
        for (int theirs = 0; theirs < INKI_ZX_PAIRS; theirs++) {
            float cost = own + weight * passing->costs->clash[pair][theirs];
            message[theirs] = INKI_MIN(message[theirs], cost);
        }
    }
    for (int theirs = 0; theirs < INKI_ZX_PAIRS; theirs++) {
        passing->messages[other][side ^ 2][theirs] = message[theirs] - least;
    }
}

INKI_INLINE void gather_beliefs(const message_passing *passing, int32_t cell, float *beliefs)
{
    memcpy(beliefs, passing->costs->own[cell], INKI_ZX_PAIRS * sizeof *beliefs);
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
            beliefs[pair] += passing->messages[cell][side][pair];
        }
    }
}

/* Commits to a pair, and tells the cells that have yet to what that means for them. */
INKI_INLINE void decide_cell(message_passing *passing, int32_t cell)
{
    float beliefs[INKI_ZX_PAIRS];
    gather_beliefs(passing, cell, beliefs);
    int best = 0;
    for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
        best = beliefs[pair] < beliefs[best] ? pair : best;
    }
    passing->chosen[cell] = (uint8_t)best;
    for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
        beliefs[pair] = pair == best ? 0 : INFINITY;
    }
    send_message(passing, cell, SIDE_RIGHT, beliefs);
    send_message(passing, cell, SIDE_BELOW, beliefs);
}

/* One task: messages flow down the screen and back up, again and again. */
INKI_INLINE void pass_messages(message_passing *passing, int32_t only)
{
    enum { SWEEPS = 16 };
    (void)only;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        bool up = sweep % 2;
        for (int32_t n = 0; n < passing->costs->cell_count; n++) {
            int32_t cell = up ? passing->costs->cell_count - 1 - n : n;
            float beliefs[INKI_ZX_PAIRS];
            gather_beliefs(passing, cell, beliefs);
            send_message(passing, cell, up ? SIDE_LEFT : SIDE_RIGHT, beliefs);
            send_message(passing, cell, up ? SIDE_ABOVE : SIDE_BELOW, beliefs);
        }
    }
    for (int32_t cell = 0; cell < passing->costs->cell_count; cell++) {
        decide_cell(passing, cell);
    }
}
INKI_TASK(passing_task, pass_messages);

bool inki_zx_settle(inki_job *job, const inki_zx_costs *costs, uint8_t *chosen)
{
    message_passing passing = {.costs = costs};
    passing.chosen = chosen;
    passing.messages = inki_job_take(job, (size_t)costs->cell_count, sizeof *passing.messages);
    inki_job_run(job, passing_task, &passing, 1);
    return inki_job_ok(job);
}
