/* Whatever animation loads must also save, and come back showing the same. */
#include "fuzz.h"

static bool same_picture(const ink_surface *a, const ink_surface *b)
{
    for (int32_t y = 0; y < ink_surface_height(a); y++) {
        for (int32_t x = 0; x < ink_surface_width(a); x++) {
            ink_rgba first = ink_surface_color_at(a, x, y);
            ink_rgba second = ink_surface_color_at(b, x, y);
            if ((first.a || second.a) && memcmp(&first, &second, sizeof first) != 0) {
                return false;
            }
        }
    }
    return true;
}

static bool load_again(void *user, const char *path, const void *data, size_t length)
{
    const ink_animation *original = user;
    ink_animation *copy;
    bool same = !ink_animation_load(&copy, path, INK_LOAD(.data = data, .length = length)) &&
                ink_animation_count(copy) == ink_animation_count(original);
    for (size_t n = 0; same && n < ink_animation_count(copy); n++) {
        /* A frame that is not indexed may have had its colours reduced. */
        const ink_surface *frame = ink_animation_frame(original, n);
        same = ink_surface_format(frame) != INK_FORMAT_INDEX8 ||
               same_picture(frame, ink_animation_frame(copy, n));
    }
    ink_animation_destroy(copy);
    return same;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    ink_error error;
    ink_load_options options = fuzz_options(data, length, INK_FILE_GIF, &error);
    options.max_pixels = 4096;
    ink_animation *animation;
    if (fuzz_loaded(ink_animation_load(&animation, "fuzz", &options), &error) &&
        ink_animation_save(animation, "fuzz.gif",
                           INK_SAVE(.store = load_again, .user = animation))) {
        abort();
    }
    ink_animation_destroy(animation);
    return fuzz_surface(data, length, INK_FILE_GIF);
}
