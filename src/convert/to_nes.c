/* Converting to a NES background. */
#include "convert/mixing.h"
#include "convert/nes_plan.h"
#include "convert/screen.h"

typedef struct nes_background {
    inki_nes_coloring colors;
    inki_nes_tiles tiles;
    inki_swatches swatches; /* the four sub-palettes, one after another */
    inki_shortlist sets[4];
    uint8_t cell_sets[INKI_NES_CELLS];
    uint8_t chr[256 * INK_NES_TILE_BYTES];
    uint8_t nametable[INK_NES_NAMETABLE_BYTES];
} nes_background;

/* 0x0D upsets some televisions. The last two columns are all black, and custom is to use 0x0F. */
static inki_swatches *master_swatches(inki_job *job, inki_picture picture)
{
    ink_palette *usual = NULL;
    if (inki_job_ok(job)) {
        job->status =
            ink_nes_palette_create(&usual, INK_NES_PALETTE(.allocator = job->options.allocator,
                                                           .error = job->options.error));
    }
    inki_swatches *master = inki_screen_swatches(job, picture, usual);
    if (!master) {
        return NULL;
    }
    master->count = INKI_NES_COLORS;
    for (int number = 0; number < master->count; number++) {
        master->usable[number] &= number != 0x0D && number % 16 < 0x0E;
    }
    master->usable[INKI_NES_BLACK] = true;
    inki_swatches_link(master);
    return master;
}

static void limit_draft_to_colors(const inki_job *job, inki_draft *draft,
                                  nes_background *background, const inki_swatches *master)
{
    for (int which = 0; which < 4; which++) {
        uint8_t indices[4];
        for (int slot = 0; slot < 4; slot++) {
            indices[slot] = (uint8_t)(4 * which + slot);
            inki_swatches_set(&background->swatches, &job->gamma, indices[slot],
                              master->colors[background->colors.numbers[which][slot]], true);
        }
        inki_shortlist_fill(&background->sets[which], &background->swatches, indices, 4);
    }
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        background->cell_sets[cell] = background->colors.areas[inki_nes_area_of(cell)];
    }
    draft->sets = background->sets;
    draft->cell_sets = background->cell_sets;
}

static void write_nes_bytes(nes_background *background)
{
    for (int32_t tile = 0; tile < background->tiles.count; tile++) {
        inki_nes_pack_tile(background->chr + tile * INK_NES_TILE_BYTES,
                           background->tiles.values[tile]);
    }
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        background->nametable[cell] = (uint8_t)background->tiles.of_cell[cell];
        (void)ink_nes_set_attribute(background->nametable, cell % INKI_CELL_COLUMNS,
                                    cell / INKI_CELL_COLUMNS, background->cell_sets[cell]);
    }
}

/* Without a dither there is no mixing, so only each pixel's own distance matters. With one, chroma
 * counts most over whole areas, where a wrong sub-palette shows. */
static inki_weights nes_weights(const inki_job *job)
{
    if (job->options.dither == INK_DITHER_NONE) {
        return (inki_weights){.grain = inki_vec_of(1, 1, 1)};
    }
    return (inki_weights){.fine = inki_vec_of(1, 1, 1),
                          .broad = inki_vec_of(0.3F, 1.5F, 1.5F),
                          .grain = inki_vec_of(0.15F, 0.15F, 0.15F)};
}

static const nes_background *dither_for_nes(inki_job *job, inki_picture picture)
{
    enum { PASSES = 6 };
    inki_weights weights = nes_weights(job);
    inki_draft draft;
    const inki_swatches *master = master_swatches(job, picture);
    nes_background *background = inki_job_take(job, 1, sizeof *background);
    inki_field *field = inki_field_create(job, weights, picture.width, picture.height);
    if (!master || !background || !field ||
        !inki_draft_begin(job, &draft, picture, &background->swatches)) {
        return NULL;
    }
    if (!inki_nes_adopt_colors(job, &background->colors, picture, master) &&
        !inki_nes_choose_colors(job, &background->colors, picture, master, weights)) {
        return NULL;
    }
    limit_draft_to_colors(job, &draft, background, master);
    inki_job_stage(job, 0.02F);
    inki_dither(job, &draft, job->options.dither);
    inki_field_aim(job, field, &draft, 0, picture.height);
    inki_field_relax_goals(job, field, 0.6F);
    inki_field_measure(job, field);
    for (int pass = 0; pass < PASSES && job->options.dither == INK_DITHER_BEST; pass++) {
        inki_field_sweep(job, field, 0, INKI_NES_BANDS, inki_cooling(pass, PASSES), (uint32_t)pass);
    }
    inki_job_stage(job, 1);
    if (!inki_nes_choose_tiles(job, &background->tiles, field)) {
        return NULL;
    }
    write_nes_bytes(background);
    return background;
}

static void copy_nes_state(inki_job *job, ink_nes_screen **screen, const ink_nes_state *state)
{
    job->status =
        ink_nes_create(screen, INK_NES(.state = state, .allocator = job->options.allocator,
                                       .error = job->options.error));
}

static void make_background(inki_job *job, ink_nes_screen **screen, const ink_surface *source)
{
    inki_picture fitted;
    if (!inki_screen_load(job, &fitted, source, INK_MACHINE_NES)) {
        return;
    }
    ink_report *legal = inki_screen_if_legal(job, source, fitted, INK_MACHINE_NES);
    if (legal) {
        copy_nes_state(job, screen, ink_nes_state_of(ink_report_nes(legal)));
        ink_report_destroy(legal);
        return;
    }
    const nes_background *made = dither_for_nes(job, fitted);
    if (made) {
        copy_nes_state(job, screen,
                       INK_NES_STATE(.chr = made->chr, .chr_length = sizeof made->chr,
                                     .nametables = made->nametable,
                                     .nametables_length = sizeof made->nametable,
                                     .palette = (const uint8_t *)made->colors.numbers,
                                     .palette_length = sizeof made->colors.numbers));
    }
}

static void make_tile_sheet(inki_job *job, ink_nes_screen **screen, const ink_surface *sheet)
{
    size_t length = 0;
    const uint8_t *chr = inki_nes_cut_sheet(job, sheet, &length);
    if (chr) {
        copy_nes_state(job, screen, INK_NES_STATE(.chr = chr, .chr_length = length));
    }
}

static ink_status run_nes_job(ink_nes_screen **screen, const ink_surface *picture,
                              const ink_convert_options *options,
                              void (*make)(inki_job *, ink_nes_screen **, const ink_surface *))
{
    inki_job job;
    ink_nes_screen *made = NULL;
    if (inki_job_begin(&job, options) && inki_job_check_call(&job, screen, picture)) {
        make(&job, &made, picture);
    }
    if (inki_job_end(&job) != INK_OK) {
        ink_nes_destroy(made);
        made = NULL;
    }
    if (screen) {
        *screen = made;
    }
    return job.status;
}

ink_status ink_convert_nes(ink_nes_screen **screen, const ink_surface *picture,
                           const ink_convert_options *options)
{
    return run_nes_job(screen, picture, options, make_background);
}

ink_status ink_convert_chr(ink_nes_screen **screen, const ink_surface *sheet,
                           const ink_convert_options *options)
{
    return run_nes_job(screen, sheet, options, make_tile_sheet);
}
