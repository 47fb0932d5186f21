/* A ULAplus palette is four groups of eight inks and eight papers, and a cell takes both from one
 * group. Each cell is reduced to the two colours that it would like, and those are clustered by
 * Lloyd's method. */
#include "convert/hue.h"
#include "convert/zx_cells.h"

enum { ULAPLUS_STARTS = 6, ULAPLUS_ROUNDS = 24 };

typedef struct cell_ends {
    inki_vec oklab[2]; /* the lighter first */
} cell_ends;

typedef struct ulaplus_palette {
    inki_vec oklab[INKI_ZX_ULAPLUS_BYTES];
    uint8_t bytes[INKI_ZX_ULAPLUS_BYTES];
    float error;
} ulaplus_palette;

typedef struct ulaplus_search {
    const inki_swatches *all;
    cell_ends *cells;
    int32_t cell_count;
    ulaplus_palette starts[ULAPLUS_STARTS];
} ulaplus_search;

/* The two ends of the line along which a cell's colours vary most. A dither can mix anything
 * between them; with `inward` above 0, rare extremes count for less. */
static cell_ends ends_of_cell(const inki_gamma *gamma, const inki_draft *draft, int32_t cell,
                              float inward)
{
    inki_vec pixels[INKI_CELL_AREA];
    inki_vec mean = inki_vec_all(0);
    int32_t area = inki_zx_cell_area(draft);
    for (int32_t n = 0; n < area; n++) {
        pixels[n] = inki_oklab_of(gamma, draft->picture.pixels[inki_zx_cell_at(draft, cell, n)]);
        mean = inki_vec_step(mean, pixels[n], 1 / (float)area);
    }
    inki_vec axis = inki_vec_of(1, 0.3F, 0.2F);
    for (int round = 0; round < 6; round++) {
        inki_vec next = inki_vec_scale(axis, 1e-6F);
        for (int32_t n = 0; n < area; n++) {
            inki_vec off = inki_vec_sub(pixels[n], mean);
            next = inki_vec_step(next, off, inki_vec_dot(off, axis));
        }
        axis = inki_vec_scale(next,
                              (next.lane[0] < 0 ? -1.0F : 1.0F) / sqrtf(inki_vec_dot(next, next)));
    }
    cell_ends ends;
    for (int side = 0; side < 2; side++) {
        float furthest = 0;
        float sum = 0;
        float count = 1e-6F;
        for (int32_t n = 0; n < area; n++) {
            float along = (side ? -1.0F : 1.0F) * inki_vec_dot(inki_vec_sub(pixels[n], mean), axis);
            furthest = INKI_MAX(furthest, along);
            sum += INKI_MAX(along, 0);
            count += (float)(along > 0);
        }
        float reach = furthest + inward * (sum / count - furthest);
        ends.oklab[side] = inki_vec_step(mean, axis, side ? -reach : reach);
    }
    return ends;
}

/* A change of hue between neighbouring cells shows more than one of lightness. */
INKI_INLINE float end_error(inki_vec wanted, inki_vec entry)
{
    return inki_vec_dot(inki_vec_square(inki_vec_sub(wanted, entry)), inki_vec_of(1, 3, 3));
}

/* Finds the entries for a cell's two ends, and gives their error. Either end may be the ink. */
INKI_INLINE float assign_ends(const ulaplus_palette *palette, const cell_ends *cell, int entries[2])
{
    float least = INFINITY;
    for (int way = 0; way < 8; way++) {
        int own[2] = {0, 0};
        float errors[2] = {INFINITY, INFINITY};
        for (int n = 0; n < 16; n++) {
            int entry = way / 2 * 16 + n;
            int side = (n / 8) ^ (way % 2);
            float error = end_error(cell->oklab[side], palette->oklab[entry]);
            own[side] = error < errors[side] ? entry : own[side];
            errors[side] = INKI_MIN(error, errors[side]);
        }
        if (errors[0] + errors[1] < least) {
            least = errors[0] + errors[1];
            memcpy(entries, own, sizeof own);
        }
    }
    return least;
}

INKI_INLINE void set_ulaplus_entry(const ulaplus_search *search, ulaplus_palette *palette,
                                   int entry, inki_vec oklab)
{
    palette->bytes[entry] =
        inki_nearest_in_hue(search->all, oklab, search->all->groups[0].index[0]);
    palette->oklab[entry] = search->all->oklab[palette->bytes[entry]];
}

/* Moves each entry to the mean of its ends. Of those that have none, one in each half of a group
 * goes to the group's worst served cell, or to the picture's. */
INKI_INLINE void move_ulaplus_entries(const ulaplus_search *search, ulaplus_palette *palette,
                                      int round)
{
    inki_vec sums[INKI_ZX_ULAPLUS_BYTES] = {0};
    float counts[INKI_ZX_ULAPLUS_BYTES] = {0};
    int32_t worst[5] = {0}; /* for each group, then for all */
    float worst_errors[5] = {0};
    palette->error = 0;
    for (int32_t cell = 0; cell < search->cell_count; cell++) {
        int entries[2] = {0, 0};
        float error = assign_ends(palette, &search->cells[cell], entries);
        palette->error += error;
        for (int side = 0; side < 2; side++) {
            int list = side ? 4 : entries[0] / 16;
            sums[entries[side]] =
                inki_vec_add(sums[entries[side]], search->cells[cell].oklab[side]);
            counts[entries[side]]++;
            worst[list] = error > worst_errors[list] ? cell : worst[list];
            worst_errors[list] = INKI_MAX(error, worst_errors[list]);
        }
    }
    for (int entry = 0, reseeded = -1; entry < INKI_ZX_ULAPLUS_BYTES; entry++) {
        if (counts[entry] > 0) {
            set_ulaplus_entry(search, palette, entry,
                              inki_vec_scale(sums[entry], 1 / counts[entry]));
        } else if (reseeded != entry / 8) {
            reseeded = entry / 8;
            const cell_ends *needy =
                &search->cells[worst[round % 4 == entry / 16 ? 4 : entry / 16]];
            set_ulaplus_entry(search, palette, entry, needy->oklab[entry / 8 % 2]);
        }
    }
}

/* Each group starts as one cell, drawn at random, and grows from there. */
INKI_INLINE void search_from_start(ulaplus_search *search, int32_t start)
{
    ulaplus_palette *palette = &search->starts[start];
    for (int entry = 0; entry < INKI_ZX_ULAPLUS_BYTES; entry++) {
        uint64_t cell =
            inki_scramble((uint64_t)(start * 4 + entry / 16) + 1) % (uint64_t)search->cell_count;
        set_ulaplus_entry(search, palette, entry, search->cells[cell].oklab[entry / 8 % 2]);
    }
    for (int round = 0; round < ULAPLUS_ROUNDS; round++) {
        move_ulaplus_entries(search, palette, round);
    }
}
INKI_TASK(ulaplus_task, search_from_start);

bool inki_zx_make_ulaplus(inki_job *job, const inki_draft *draft, const inki_swatches *all,
                          uint8_t palette[INKI_ZX_ULAPLUS_BYTES])
{
    ulaplus_search *search = inki_job_take(job, 1, sizeof *search);
    cell_ends *cells = inki_job_take(job, (size_t)inki_zx_cell_count(draft), sizeof *cells);
    if (!search || !cells) {
        return false;
    }
    *search = (ulaplus_search){.all = all, .cells = cells, .cell_count = inki_zx_cell_count(draft)};
    for (int32_t cell = 0; cell < search->cell_count; cell++) {
        cells[cell] = ends_of_cell(&job->gamma, draft, cell,
                                   job->options.dither == INK_DITHER_NONE ? 1 : 0.4F);
    }
    inki_job_run(job, ulaplus_task, search, ULAPLUS_STARTS);
    const ulaplus_palette *best = search->starts;
    for (int start = 1; start < ULAPLUS_STARTS; start++) {
        best = search->starts[start].error < best->error ? &search->starts[start] : best;
    }
    memcpy(palette, best->bytes, sizeof best->bytes);
    return inki_job_ok(job);
}
