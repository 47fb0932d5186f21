/* Every palette format, and the detection that chooses among all formats. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    ink_error error;
    for (ink_file_format format = INK_FILE_GPL; format <= INK_FILE_PAINT_NET; format++) {
        ink_load_options options = fuzz_options(data, length, format, &error);
        ink_palette *palette;
        if (fuzz_loaded(ink_palette_load(&palette, "fuzz", &options), &error) &&
            ink_palette_count(palette) - 1 >= INK_MAX_COLORS) {
            abort();
        }
        ink_palette_destroy(palette);
    }
    ink_load_options options = fuzz_options(data, length, INK_FILE_UNKNOWN, &error);
    ink_file *file;
    fuzz_loaded(ink_file_load(&file, "fuzz.pal", &options), &error);
    ink_file_destroy(file);
    return 0;
}
