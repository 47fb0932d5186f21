/* Art that was drawn for the NES but breaks a rule here and there, or has too many tiles. The
 * packer finds the artist's own sub-palettes, so whatever is legal stays as it is. */
#include "convert/nes_plan.h"

static bool adopt_packing(inki_nes_coloring *coloring, const inki_packer *packer,
                          inki_picture picture, const inki_swatches *master)
{
    const inki_packing *now = &packer->now;
    int32_t balance = 0;
    for (int32_t n = 0; n < INKI_NES_AREAS; n++) {
        const inki_area *area = inki_pack_area(packer, now->places[n].area);
        bool served = area->subpalette >= 0;
        balance += served ? inki_set_size(&area->colors) > 1 : -3;
        coloring->areas[n] =
            (uint8_t)(served ? area->subpalette : inki_pack_closest_subpalette(packer, area));
    }
    uint32_t words[INK_MAX_COLORS] = {0};
    inki_pack_encode_palette(packer, words);
    for (int32_t entry = 0; entry < 16 && balance > 0; entry++) {
        uint8_t number = (uint8_t)words[entry % (4 * now->subpalette_count)];
        coloring->numbers[entry / 4][entry % 4] = number;
    }
    for (size_t at = 0; at < inki_picture_area(picture) && balance > 0; at++) {
        uint32_t own = inki_rgb_of(picture.pixels[at]);
        for (int entry = 0; entry < 16; entry++) {
            picture.pixels[at] =
                own == now->entries[entry] ? master->colors[words[entry]] : picture.pixels[at];
        }
    }
    return balance > 0;
}

bool inki_nes_adopt_colors(inki_job *job, inki_nes_coloring *coloring, inki_picture picture,
                           const inki_swatches *master)
{
    ink_surface surface = inki_picture_as_surface(picture);
    inki_pack_picture art = {.art = inki_art_whole(&surface)};
    inki_packer *packer;
    job->status = inki_packer_create(
        &packer, INK_PACK(.machine = INK_MACHINE_NES, .master = job->options.palette,
                          .max_tiles = job->options.max_tiles, .allocator = job->options.allocator,
                          .error = job->options.error));
    job->status = job->status ? job->status : inki_packer_solve_screen(packer, &art);
    bool adopted = inki_job_ok(job) && adopt_packing(coloring, packer, picture, master);
    inki_packer_destroy(packer);
    return adopted;
}
