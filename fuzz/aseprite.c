/* Aseprite files: every frame, each tag's timing, and each layer by itself and switched. */
#include "fuzz.h"

static void use(ink_aseprite *sprite)
{
    const ink_aseprite_info *info = ink_aseprite_describe(sprite);
    int budget = 8;
    for (const ink_aseprite_tag *tag = info->tags; tag && budget-- > 0; tag = tag->next) {
        if (!ink_aseprite_frame_at(sprite, tag->name, tag->duration / 2) ||
            !ink_aseprite_frame_at(sprite, tag->name, UINT64_MAX)) {
            abort();
        }
    }
    if (info->slices) {
        ink_aseprite_find_slice(sprite, info->slices->name, 1);
    }
    budget = 8;
    for (const ink_aseprite_layer *layer = info->layers; layer && budget-- > 0;
         layer = layer->next) {
        ink_error error = {0};
        ink_surface *picture;
        fuzz_loaded(ink_aseprite_render(&picture, sprite,
                                        INK_ASEPRITE_VIEW(.layer = layer, .error = &error)),
                    &error);
        ink_surface_destroy(picture);
        if (fuzz_loaded(ink_aseprite_show_layer(sprite, layer->name, !layer->visible, &error),
                        &error) &&
            !ink_aseprite_frame(sprite, 0)) {
            abort();
        }
    }
}

/* The file is also the one that its tilesets are kept in. */
static bool fetch_itself(void *user, const char *path, const void **data, size_t *length)
{
    (void)path;
    const ink_load_options *options = user;
    *data = options->data;
    *length = options->length;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    ink_error error;
    ink_load_options options = fuzz_options(data, length, INK_FILE_ASEPRITE, &error);
    options.fetch = fetch_itself;
    options.user = &options;
    ink_aseprite *sprite;
    if (fuzz_loaded(ink_aseprite_load(&sprite, "fuzz", &options), &error)) {
        use(sprite);
    }
    ink_aseprite_destroy(sprite);
    return 0;
}
