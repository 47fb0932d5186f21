/* Converting to a tile console: first its colours, then a dither, then its tiles. */
#ifndef INKI_CONVERT_CONSOLE_H
#define INKI_CONVERT_CONSOLE_H

#include "convert/cell.h"
#include "machines/pack/packer.h"

/* A picture of whole cells on its way to a console. The draft's indices are palette entries:
 * sub-palette * colors + value. */
typedef struct inki_console_draft {
    const inki_console *console;
    int32_t colors; /* in a sub-palette */
    int32_t max_tiles;
    int32_t subpalette_count;
    bool has_holes; /* value 0 is for transparent pixels, and for no others */
    inki_swatches swatches;
    uint8_t *subpalettes; /* of each cell */
    inki_draft draft;
    inki_weights weights;
} inki_console_draft;

/* Whether a source is worth trying as art that was drawn for the console. This is a quick test. */
bool inki_may_be_console_art(const inki_console *console, const ink_surface *source);

/* Whether most of a solved picture is legal as it is. */
bool inki_is_console_art(const inki_packer *packer);

/* Takes the artist's sub-palettes from such a packer, and gives the draft the art, with every pixel
 * that is legal pinned. */
void inki_adopt_console_art(const inki_job *job, inki_console_draft *target, inki_packer *packer);

/* Each chooses sub-palettes for the draft's picture, and one for each cell. Their colours go from
 * dark to light, after any backdrop, so that cells can share tiles. The first is for consoles whose
 * colours are RGB; the second takes the NES's from the usable entries of `master`. */
bool inki_choose_rgb_subpalettes(inki_job *job, inki_console_draft *target);
bool inki_choose_nes_subpalettes(inki_job *job, inki_console_draft *target,
                                 const inki_swatches *master);

/* Dithers every pixel that is not pinned, and then brings the tiles down to the limit. */
bool inki_dither_for_console(inki_job *job, inki_console_draft *target);

/* Changes the field's draft until it needs no more tiles than the limit. */
bool inki_reduce_tiles(inki_job *job, const inki_console_draft *target, inki_field *field);

/* The CHR for a sheet, in the job's memory, or NULL. */
const uint8_t *inki_nes_cut_sheet(inki_job *job, const ink_surface *sheet, size_t *length);

#endif
