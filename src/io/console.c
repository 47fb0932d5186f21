/* Saving a part of a console's graphics, as that console's programmers would want it. */
#include "io/output.h"

#include <inkblit/io/console.h>

ink_dialect ink_dialect_for(ink_machine machine)
{
    switch (machine) {
    case INK_MACHINE_ZX:
        return INK_DIALECT_Z80;
    case INK_MACHINE_GB:
    case INK_MACHINE_GBC:
        return INK_DIALECT_RGBDS;
    case INK_MACHINE_SMS:
    case INK_MACHINE_GG:
        return INK_DIALECT_WLA;
    case INK_MACHINE_MD:
    case INK_MACHINE_GBA:
    case INK_MACHINE_GBA_8BPP:
        return INK_DIALECT_GNU;
    default:
        return INK_DIALECT_CA65;
    }
}

/* Gives how many of `constants` it has filled. */
static size_t usual_constants(ink_constant constants[2], const ink_graphics_info *info,
                              ink_part part)
{
    const int32_t counts[] = {[INK_PART_TILES] = info->tile_count,
                              [INK_PART_PALETTE] = info->subpalette_count,
                              [INK_PART_METATILES] = info->metatile_count,
                              [INK_PART_METASPRITES] = info->frame_count,
                              [INK_PART_FRAMES] = info->frame_count};
    if (part == INK_PART_MAP) {
        int32_t across = INKI_MAX(info->metatile_columns, 1);
        int32_t down = INKI_MAX(info->metatile_rows, 1);
        constants[0] = (ink_constant){"columns", (size_t)((info->columns + across - 1) / across)};
        constants[1] = (ink_constant){"rows", (size_t)((info->rows + down - 1) / down)};
        return 2;
    }
    constants[0] = (ink_constant){"count", (size_t)counts[part]};
    return part != INK_PART_ATTRIBUTES;
}

ink_status ink_graphics_save(const ink_graphics *graphics, ink_part part, const char *path,
                             const ink_data_options *options, const ink_save_options *saving)
{
    inki_output output;
    ink_data_options full;
    ink_status status = inki_output_open(&output, path, saving);
    status = status ? status
                    : INKI_IMPORT_WITH(ink_data_options, alignment, &full, options,
                                       output.options.error);
    size_t length;
    const uint8_t *bytes = ink_graphics_bytes(graphics, part, &length);
    if (status || !bytes) {
        return status ? status : inki_nothing_to_save(&output, "such part of the graphics");
    }
    const ink_graphics_info *info = ink_graphics_describe(graphics);
    ink_constant constants[2];
    full.assembler = full.assembler ? full.assembler : ink_dialect_for(info->machine);
    /* The consoles that GNU's tools serve copy their data by words of 32 bits. */
    if (!full.alignment && ink_dialect_for(info->machine) == INK_DIALECT_GNU) {
        full.alignment = 4;
    }
    if (!full.constant_count) {
        full.constant_count = usual_constants(constants, info, part);
        full.constants = constants;
    }
    return ink_data_save(bytes, length, path, &full, saving);
}
