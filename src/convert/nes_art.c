/* Art that was drawn for the NES but breaks a rule here and there, or has too many tiles. The
 * checker's solver finds the artist's own sub-palettes, so whatever is legal stays as it is. */
#include "convert/nes_plan.h"

typedef struct art_study {
    inki_art art;
    inki_patch patch;
    inki_nes_sets sets;
    bool served[INKI_NES_AREAS];
    inki_nes_cell cells[INKI_NES_CELLS];
    inki_nes_solution solution;
} art_study;

static const inki_patch *patch_of_area(art_study *study, int32_t area)
{
    ink_rect rect = {area % INKI_NES_AREA_COLUMNS * 16, area / INKI_NES_AREA_COLUMNS * 16, 16, 16};
    inki_art_patch(&study->art, rect, &study->patch);
    return &study->patch;
}

static bool is_served_by(const inki_nes_sharing *sharing, const inki_patch *patch)
{
    bool served = false;
    for (int which = 0; which < 4 && patch->count <= 4; which++) {
        served |= !inki_nes_lacking(&sharing->subpalettes[which], patch->colors, patch->count);
    }
    return served;
}

/* Leaves the sets of the areas that are legal together. Says whether those are at least three
 * quarters of the areas that show anything, and so whether this is art for the NES at all. */
static bool find_legal_areas(art_study *study)
{
    int32_t crowded = 0;
    for (int32_t area = 0; area < INKI_NES_AREAS; area++) {
        const inki_patch *patch = patch_of_area(study, area);
        crowded += patch->count > 4;
        if (patch->count <= 4) {
            inki_nes_sets_add(&study->sets, patch->colors, patch->count);
        }
    }
    if (crowded > INKI_NES_AREAS / 4) {
        return false;
    }
    inki_nes_sharing sharing = inki_nes_share_best(&study->sets);
    int32_t balance = 0;
    study->sets.count = 0;
    for (int32_t area = 0; area < INKI_NES_AREAS; area++) {
        const inki_patch *patch = patch_of_area(study, area);
        study->served[area] = is_served_by(&sharing, patch);
        balance += study->served[area] ? patch->count > 1 : -3;
        if (study->served[area]) {
            inki_nes_sets_add(&study->sets, patch->colors, patch->count);
        }
    }
    return balance > 0;
}

/* The sub-palette that comes nearest to an area's colours. */
static uint8_t nearest_subpalette(const inki_patch *patch, const uint32_t rgb[16])
{
    inki_finalists best = {.most = 1};
    for (int which = 0; which < 4; which++) {
        float cost = 0;
        for (int32_t n = 0; n < patch->count; n++) {
            int32_t least = INT32_MAX;
            for (int slot = 4 * which; slot < 4 * which + 4; slot++) {
                int32_t distance =
                    inki_distance(inki_opaque(rgb[slot]), inki_opaque(patch->colors[n]));
                least = INKI_MIN(distance, least);
            }
            cost += (float)least * (float)patch->uses[n];
        }
        inki_finalists_offer(&best, which, cost);
    }
    return (uint8_t)best.ids[0];
}

static void adopt_solution(const inki_job *job, inki_nes_coloring *coloring, art_study *study,
                           inki_picture picture, const inki_swatches *master)
{
    const uint32_t *rgb = study->solution.subpalettes;
    uint8_t numbers[16];
    inki_nes_name_colors(numbers, rgb, job->options.palette);
    memcpy(coloring->numbers, numbers, sizeof numbers);
    for (int32_t area = 0; area < INKI_NES_AREAS; area++) {
        coloring->areas[area] = study->served[area]
                                    ? study->solution.attributes[area]
                                    : nearest_subpalette(patch_of_area(study, area), rgb);
    }
    for (size_t at = 0; at < inki_picture_area(picture); at++) {
        uint32_t own = inki_rgb_of(picture.pixels[at]);
        for (int slot = 0; slot < 16; slot++) {
            picture.pixels[at] =
                own == rgb[slot] ? master->colors[numbers[slot]] : picture.pixels[at];
        }
    }
}

bool inki_nes_adopt_colors(inki_job *job, inki_nes_coloring *coloring, inki_picture picture,
                           const inki_swatches *master)
{
    art_study *study = inki_job_take(job, 1, sizeof *study);
    if (!study) {
        return false;
    }
    ink_surface surface = inki_picture_as_surface(picture);
    study->art = (inki_art){
        .picture = &surface, .zoom = 1, .width = picture.width, .height = picture.height};
    if (!find_legal_areas(study)) {
        return false;
    }
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        if (study->served[inki_nes_area_of(cell)]) {
            ink_point corner = inki_cell_pixel(cell, 0);
            study->cells[cell] = inki_nes_read_cell(
                &study->art, (ink_rect){corner.x, corner.y, INKI_CELL_SIDE, INKI_CELL_SIDE});
        }
    }
    if (inki_nes_solve(&study->solution, study->cells, &study->sets, job->options.max_tiles,
                       job->options.allocator) != INK_OK) {
        job->status = inki_out_of_memory(job->options.error);
        return false;
    }
    adopt_solution(job, coloring, study, picture, master);
    return true;
}
