/* The built-in font: printable ASCII, with a heavy left stem and a light right one. */
#include "text/font.h"

enum { BUILTIN_SIDE = 8, BUILTIN_ACROSS = 8, BUILTIN_WIDTH = BUILTIN_ACROSS * BUILTIN_SIDE };

/* These bytes are the sheet's own pixels. */
static const char builtin_glyph_art[][BUILTIN_WIDTH + 1] = {
    "           ##     ## ##   ## #      #    ##   #   ###      ##   ",
    "           ##     ## ##   ## #    #####  ##  ##  ##  #     ##   ",
    "           ##     #  #   ######  ## #       ##   ## #      #    ",
    "           ##             ## #    ####     ##     ##  #         ",
    "           #             ######     # #   ##     ## ##          ",
    "                          ## #   #####   ##  ##  ##  #          ",
    "           ##             ## #      #    #   ##   ### #         ",
    "                                                                ",
    "    ##    ##                                                  # ",
    "   ##      ##    # ## #    ##                                ## ",
    "  ##        ##    ####     ##                               ##  ",
    "  ##        ##     ##    ######           #####            ##   ",
    "  ##        ##    ####     ##                             ##    ",
    "   ##      ##    # ## #    ##      ##              ##    ##     ",
    "    ##    ##                       ##              ##    #      ",
    "                                  ##                            ",
    "  ####     ##    #####   #####   ##      ######    ###   ###### ",
    " ##   #   ###        ##      ##  ##  #   ##       ##     #   ## ",
    " ##  ##  # ##        ##      ##  ##  #   ##      ##          ## ",
    " ## # #    ##     ####     ###   ##  #   #####   #####      ##  ",
    " ###  #    ##    ##          ##  ######       #  ##   #    ##   ",
    " ##   #    ##    ##          ##      #        #  ##   #    ##   ",
    "  ####   ######  ######  #####       #   #####    ####     ##   ",
    "                                                                ",
    "  ####    ####                                           #####  ",
    " ##   #  ##   #    ##      ##       ###          ###         ## ",
    " ##   #  ##   #    ##      ##     ###    ######    ###       ## ",
    "  ####    #####                  ##                  ##    ###  ",
    " ##   #       #                   ###    ######    ###     ##   ",
    " ##   #      #     ##      ##       ###          ###            ",
    "  ####    ###      ##      ##                              ##   ",
    "                          ##                                    ",
    "  ####     ###   ####      ####  ####     #####   #####    #### ",
    " #    #   ##  #  ##  #    ##     ##  #   ##      ##       ##    ",
    " # ####  ##   #  ##  #   ##      ##   #  ##      ##      ##     ",
    " # #  #  ##   #  #####   ##      ##   #  #####   #####   ##  ## ",
    " # ####  ######  ##   #  ##      ##   #  ##      ##      ##   # ",
    " #       ##   #  ##   #  ##      ##   #  ##      ##      ##   # ",
    "  ####   ##   #  #####    #####  #####   ######  ##       ##### ",
    "                                                                ",
    " ##   #  ######    ####  ##   #  ##     ##    #  ##   #    ###  ",
    " ##   #    ##        ##  ##  #   ##     ###  ##  ###  #   ##  # ",
    " ##   #    ##        ##  ## #    ##     ## ## #  #### #  ##   # ",
    " ######    ##        ##  ####    ##     ## ## #  ## ###  ##   # ",
    " ##   #    ##        ##  ##  #   ##     ##    #  ##  ##  ##   # ",
    " ##   #    ##    #   ##  ##   #  ##     ##    #  ##   #  ##   # ",
    " ##   #  ######   ####   ##   #   ##### ##    #  ##   #   ####  ",
    "                                                                ",
    " #####     ###   #####    #####  ######  ##   #  ##   # ##    # ",
    " ##   #   ##  #  ##   #  ##        ##    ##   #  ##   # ##    # ",
    " ##   #  ##   #  ##   #  ##        ##    ##   #  ##   # ##    # ",
    " ##   #  ##   #  #####    ####     ##    ##   #  ##   # ## ## # ",
    " #####   ## # #  ## #        ##    ##    ##   #  ##  #  ## ## # ",
    " ##      ##  #   ##  #       ##    ##    ##   #  ## #   ## ## # ",
    " ##       ### #  ##   #  #####     ##     ####   ###     ##  #  ",
    "                                                                ",
    " ##   #  ##   #  ######   ####   #        ####     ##           ",
    " ##   #  ##   #      ##   ##     ##         ##    ####          ",
    "  ## #   ##   #     ##    ##      ##        ##   ##  ##         ",
    "   ##     ####     ##     ##       ##       ##                  ",
    "  # ##     ##     ##      ##        ##      ##                  ",
    " #   ##    ##    ##       ##         ##     ##                  ",
    " #   ##    ##    ######   ####        #   ####                  ",
    "                                                        ########",
    "  ##             ##                   #            ####         ",
    "   ##            ##                   #           ##            ",
    "    #     #####  #####    #####   #####   ####    ##      ##### ",
    "         ##   #  ##   #  ##      ##   #  ##   #  #####   ##   # ",
    "         ##   #  ##   #  ##      ##   #  ######   ##     ##   # ",
    "         ##  ##  ##   #  ##      ##   #  ##       ##      ##### ",
    "          ### #  #####    #####   #####   #####   ##          # ",
    "                                                          ####  ",
    " ##        ##       ##   ##      ####                           ",
    " ##                      ##        ##                           ",
    " #####   ####     ####   ##   #    ##   ######   #####    ####  ",
    " ##   #    ##       ##   ##  #     ##   ## #  #  ##   #  ##   # ",
    " ##   #    ##       ##   ####      ##   ## #  #  ##   #  ##   # ",
    " ##   #    ##       ##   ##  #     ##   ## #  #  ##   #  ##   # ",
    " ##   #  ######     ##   ##   #     ### ## #  #  ##   #   ####  ",
    "                 ####                                           ",
    "                                  ##                            ",
    "                                  ##                            ",
    " #####    #####  ## ###   #####  ######  ##   #  ##   # ##    # ",
    " ##   #  ##   #  ###     ##       ##     ##   #  ##   # ## #  # ",
    " ##   #  ##   #  ##       ####    ##     ##   #  ##  #  ## #  # ",
    " ##   #  ##   #  ##          ##   ##     ##   #  ## #   ## #  # ",
    " #####    #####  ##      #####     ####   #####  ###     #####  ",
    " ##           #                                                 ",
    "                            ###    ##    ###                    ",
    "                           ##      ##      ##                   ",
    " ##   #  ##   #  ######    ##      ##      ##     ##  #         ",
    "  ## #   ##   #     ##   ###       ##       ###  ######         ",
    "   ##    ##   #    ##      ##      ##      ##    #  ##          ",
    "  # ##    #####   ##       ##      ##      ##                   ",
    " #   ##       #  ######     ###    ##    ###                    ",
    "          ####                     ##                           ",
};

/* Black and white, then opaque black up to 256 entries, as any one-bit font has. The hash only has
 * to differ from those of other palettes. */
/* clang-format off */
#define THRICE(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define FOUR_TIMES(...) __VA_ARGS__, THRICE(__VA_ARGS__)
static const ink_palette builtin_font_palette = {
    .colors = {{.a = 255}, {255, 255, 255, 255}, {.a = 255}, {.a = 255},
               THRICE(FOUR_TIMES({.a = 255})),
               THRICE(FOUR_TIMES(FOUR_TIMES({.a = 255}))),
               THRICE(FOUR_TIMES(FOUR_TIMES(FOUR_TIMES({.a = 255}))))},
    .count = 2,
    .hash = 1};
#undef THRICE
#undef FOUR_TIMES
/* clang-format on */

static const ink_surface builtin_sheet = {.pixels = (uint8_t *)builtin_glyph_art,
                                          .stride = sizeof builtin_glyph_art[0],
                                          .width = BUILTIN_WIDTH,
                                          .height = INKI_COUNT(builtin_glyph_art),
                                          .palette = (ink_palette *)&builtin_font_palette};

const ink_font inki_builtin_font = {.sheet = (ink_surface *)&builtin_sheet,
                                    .glyph_width = BUILTIN_SIDE,
                                    .glyph_height = BUILTIN_SIDE,
                                    .paper = INK_INDEX(' '),
                                    .ink = INK_INDEX('#')};

inki_glyph inki_builtin_glyph(uint32_t character)
{
    character = character >= ' ' && character <= '~' ? character : '?';
    int32_t place = (int32_t)character - ' ';
    return (inki_glyph){character,
                        {place % BUILTIN_ACROSS * BUILTIN_SIDE,
                         place / BUILTIN_ACROSS * BUILTIN_SIDE, BUILTIN_SIDE, BUILTIN_SIDE}};
}
