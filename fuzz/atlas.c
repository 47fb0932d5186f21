/* Atlases: their frames, tags and slices. */
#include "sheet.h"

static void use(const ink_atlas *atlas)
{
    const ink_atlas_info *info = ink_atlas_describe(atlas);
    ink_canvas *canvas = fuzz_canvas();
    int budget = 8;
    for (const ink_atlas_frame *frame = info->frames; frame && budget-- > 0; frame = frame->next) {
        ink_draw_atlas(canvas, atlas, frame->name, 0, 2, 2, INK_PAINT(.flip = (uint32_t)budget));
    }
    budget = 8;
    for (const ink_aseprite_tag *tag = info->tags; tag && budget-- > 0; tag = tag->next) {
        ink_draw_atlas(canvas, atlas, tag->name, tag->duration / 2, 2, 2, NULL);
        ink_draw_atlas(canvas, atlas, tag->name, UINT64_MAX, 2, 2, NULL);
    }
    if (info->slices) {
        ink_atlas_find_slice(atlas, info->slices->name, 1);
    }
    fuzz_drawn(canvas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    ink_error error;
    ink_load_options options = fuzz_options(data, length, INK_FILE_UNKNOWN, &error);
    options.fetch = fuzz_any_sheet;
    ink_atlas *atlas;
    if (fuzz_loaded(ink_atlas_load(&atlas, "fuzz", &options), &error)) {
        use(atlas);
    }
    ink_atlas_destroy(atlas);
    return 0;
}
