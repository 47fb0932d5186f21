/* Fetching: gathering texels that do not lie in rows into regions that do. */
#include "backends/cpu/warp_copy.h"

/* A texel's address is one offset for its column on the target, plus one for its line. */
INKI_INLINE void gather_texels(uint8_t *dst, const ink_surface *source, const inki_placement *place,
                               ink_rect area, const ptrdiff_t *offsets, size_t bytes)
{
    size_t row_bytes = (size_t)area.width * bytes;
    const uint8_t *before = NULL;
    for (int32_t y = 0; y < area.height; y++, dst += row_bytes) {
        ink_point first = inki_texel_under(place, area.x, area.y + y);
        const uint8_t *src = source->pixels + first.y * source->stride + first.x * (ptrdiff_t)bytes;
        if (src == before) {
            memcpy(dst, dst - row_bytes, row_bytes);
            continue;
        }
        for (size_t x = 0; x < (size_t)area.width; x++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): a chunk is as wide as its band */
            memcpy(dst + x * bytes, src + offsets[x], bytes);
        }
        before = src;
    }
}

/* Fills `offsets` for the columns of `area`, stepping the sampling rule without dividing. */
static void list_offsets(ptrdiff_t *offsets, const ink_surface *source, const inki_placement *place,
                         ink_rect area)
{
    bool transposed = place->flip & INK_FLIP_DIAGONAL;
    ptrdiff_t step = transposed ? source->stride : inki_pixel_bytes(source->format);
    step = place->flip & INK_FLIP_X ? -step : step;
    uint64_t texels = (uint64_t)(transposed ? place->frame.height : place->frame.width);
    uint64_t pixels = (uint64_t)place->width;
    uint64_t progress = (2 * (uint64_t)(area.x - place->x) + 1) * texels % (2 * pixels);
    uint64_t whole = texels / pixels;
    uint64_t part = 2 * (texels % pixels);
    offsets[0] = 0;
    for (int32_t x = 1; x < area.width; x++) {
        progress += part;
        bool carries = progress >= 2 * pixels;
        progress -= carries ? 2 * pixels : 0;
        offsets[x] = offsets[x - 1] + (ptrdiff_t)(whole + carries) * step;
    }
}

static void gather_band(const inki_blitter *blitter, const inki_placement *place, ink_rect band,
                        const ptrdiff_t *offsets, uint8_t bank)
{
    const ink_surface *source = blitter->source;
    uint8_t *texels = (uint8_t *)blitter->cpu->gathered;
    int32_t bytes = inki_pixel_bytes(source->format);
    for (ink_rect area = {0}; inki_next_chunk(band, &area);) {
        inki_region region = {texels, area.width * bytes, area, false};
        if (bytes == 1) {
            gather_texels(texels, source, place, area, offsets, 1);
        } else {
            bytes == 2 ? gather_texels(texels, source, place, area, offsets, 2)
                       : gather_texels(texels, source, place, area, offsets, 4);
        }
        blitter->path->draw(blitter, &region, bank);
    }
}

void inki_blit_transposed(const inki_blitter *blitter, const uint8_t *pixels, ink_rect box,
                          ink_rect area, unsigned flip, uint8_t bank)
{
    inki_blit blit = {(uint8_t *)blitter->cpu->gathered,
                      pixels,
                      box.width,
                      blitter->source->stride,
                      .width = box.width,
                      .height = box.height};
    blitter->cpu->kernels.transpose(&blit);
    inki_region region = inki_region_of(blit.dst, box.width, 1, box, area, flip);
    blitter->path->draw(blitter, &region, bank);
}

void inki_blit_gathered(const inki_blitter *blitter, const inki_placement *place, uint8_t bank)
{
    if (inki_draw_stretched(blitter, place, bank)) {
        return;
    }
    ptrdiff_t offsets[256];
    ink_rect band = place->visible;
    for (int32_t right = band.x + band.width; band.x < right; band.x += band.width) {
        band.width = INKI_MIN(right - band.x, (int32_t)INKI_COUNT(offsets));
        list_offsets(offsets, blitter->source, place, band);
        gather_band(blitter, place, band, offsets, bank);
    }
}
