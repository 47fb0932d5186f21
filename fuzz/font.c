/* Fonts of every kind, and drawing with them. */
#include "sheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    ink_error error;
    ink_load_options options = fuzz_options(data, length, INK_FILE_UNKNOWN, &error);
    options.fetch = fuzz_any_sheet;
    ink_font *font;
    if (fuzz_loaded(ink_font_load(&font, "fuzz", INK_FONT(.proportional = length & 1), &options),
                    &error)) {
        ink_canvas *canvas = fuzz_canvas();
        ink_draw_styled_text(canvas, "A€A j\né[#ff0000]!£", 2, 2,
                             INK_TEXT_STYLE(.font = font, .width = 30, .markup = true,
                                            .outline = INK_RGB(0), .shadow = INK_RGB(0)),
                             NULL);
        fuzz_drawn(canvas);
    }
    ink_font_destroy(font);
    return 0;
}
