/* Gathering a BMFont's glyphs from its pages. */
#include "io/colors.h"
#include "io/font/bmfont.h"
#include "io/sheet.h"

enum { BLUE = 1, GREEN = 2, RED = 4, ALPHA = 8 };

typedef struct font_page {
    ink_surface *picture;
    bool is_coverage; /* opaque greys on black, as an 8-bit page is */
    ink_color key;    /* of any other page that has no transparency */
} font_page;

/* Packing starts from the top left, so the opposite corner is the likeliest to be empty. */
static void study_page(font_page *page)
{
    int32_t width = ink_surface_width(page->picture);
    int32_t height = ink_surface_height(page->picture);
    if (inki_alphas_of(page->picture).least < 255) {
        return;
    }
    page->key = INK_RGB(inki_rgb_of(ink_surface_color_at(page->picture, width - 1, height - 1)));
    page->is_coverage = page->key == INK_RGB(0);
    for (int32_t y = 0; y < height && page->is_coverage; y++) {
        for (int32_t x = 0; x < width; x++) {
            ink_rgba color = ink_surface_color_at(page->picture, x, y);
            page->is_coverage &= color.r == color.g && color.g == color.b;
        }
    }
}

static ink_rgba color_of_level(const inki_bmfont *font, uint8_t level)
{
    if (!font->holds_outline) {
        return (ink_rgba){255, 255, 255, level};
    }
    return level < 128 ? (ink_rgba){0, 0, 0, (uint8_t)(2 * level)}
                       : inki_opaque((2U * level - 255) * 0x010101U);
}

static ink_rgba glyph_color(const inki_bmfont *font, const font_page *page, int32_t channels,
                            ink_rgba color)
{
    switch (font->packed ? channels : 0) {
    case BLUE:
        return color_of_level(font, color.b);
    case GREEN:
        return color_of_level(font, color.g);
    case RED:
        return color_of_level(font, color.r);
    case ALPHA:
        return color_of_level(font, color.a);
    default:
        if (page->is_coverage) {
            return color_of_level(font, color.g);
        }
        return page->key == INK_RGB(inki_rgb_of(color)) ? (ink_rgba){0} : color;
    }
}

static void copy_page(const inki_bmfont *font, int32_t number, ink_surface *picture)
{
    const inki_font_parts *parts = font->parts;
    font_page page = {.picture = picture};
    study_page(&page);
    size_t cropped = 0;
    for (size_t n = 0; n < parts->glyph_count; n++) {
        const ink_glyph *glyph = &parts->glyphs[n];
        inki_bmfont_source source = font->sources[n];
        if (source.page != number || !glyph->frame.width || !glyph->frame.height) {
            continue;
        }
        cropped += source.x + glyph->frame.width > ink_surface_width(picture) ||
                   source.y + glyph->frame.height > ink_surface_height(picture);
        for (int32_t y = 0; y < glyph->frame.height; y++) {
            ink_rgba *row = inki_glyph_row(parts, glyph, y);
            for (int32_t x = 0; x < glyph->frame.width; x++) {
                row[x] = glyph_color(font, &page, source.channels,
                                     ink_surface_color_at(picture, source.x + x, source.y + y));
            }
        }
    }
    if (cropped) {
        inki_input_warn(parts->input, "%zu glyphs reach past the edge of %.200s, and are cropped",
                        cropped, font->pages[number]);
    }
}

ink_status inki_copy_bmfont_pages(const inki_bmfont *font)
{
    inki_font_parts *parts = font->parts;
    bool used[INKI_MAX_FONT_PAGES] = {false};
    bool beyond_ascii = false;
    for (size_t n = 0; n < parts->glyph_count; n++) {
        int32_t page = font->sources[n].page;
        ink_glyph glyph = parts->glyphs[n];
        used[page] |= glyph.frame.width && glyph.frame.height;
        beyond_ascii |= glyph.character > 127;
        if (used[page] && !font->pages[page]) {
            return INKI_BAD(parts->input, "character %u is on page %d, which has no file",
                            glyph.character, page);
        }
    }
    ink_status status = inki_pack_glyphs(parts);
    size_t pixels = 0;
    for (int32_t page = 0; page < INKI_MAX_FONT_PAGES && status == INK_OK; page++) {
        ink_surface *picture = NULL;
        status = used[page] ? inki_read_sheet(&picture, parts->input, font->pages[page], &pixels)
                            : INK_OK;
        if (picture) {
            copy_page(font, page, picture);
        }
        ink_surface_destroy(picture);
    }
    if (status == INK_OK && beyond_ascii && !font->is_unicode) {
        inki_input_warn(parts->input, "its character set is neither Unicode nor ANSI, but its "
                                      "numbers are taken as Unicode");
    }
    return status;
}
