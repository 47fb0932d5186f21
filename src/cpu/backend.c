#include "core/strips.h"
#include "cpu/cpu.h"

static void cpu_clear(ink_canvas *canvas, uint8_t index, ink_rgba color)
{
    ink_rect clip = canvas->clip;
    ink_format format = canvas->target->format;
    for (int32_t y = clip.y; y < clip.y + clip.height; y++) {
        uint8_t *row = inki_pixel_at(canvas->target, clip.x, y);
        if (format == INK_FORMAT_INDEX8) {
            memset(row, index, (size_t)clip.width);
        } else {
            canvas->cpu->kernels.fill(row, inki_word_of(color, format), clip.width);
        }
        if (canvas->cells) {
            memset(inki_pixel_at(canvas->cells->mask, clip.x, y), 0, (size_t)clip.width);
        }
    }
}

static void cpu_sprites(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                        size_t count, const ink_paint *const *paints, size_t paint_count)
{
    ink_surface *copy = NULL;
    (void)paint_count;
    if (inki_surfaces_overlap(source, canvas->target)) {
        if (ink_surface_create(&copy, INK_SURFACE(.width = source->width, .height = source->height,
                                                  .format = source->format,
                                                  .palette = source->palette)) != INK_OK) {
            return;
        }
        inki_copy_area(copy->pixels, copy->stride, source,
                       (ink_rect){0, 0, source->width, source->height});
        source = copy;
    }
    for (size_t n = 0; n < count; n++) {
        const ink_paint *paint = inki_paint_of(&sprites[n], paints);
        inki_placement place;
        if (inki_place_sprite(&place, source, &sprites[n], paint, canvas->clip)) {
            inki_plain_blit(canvas, source, &place, paint, sprites[n].bank);
        }
    }
    ink_surface_destroy(copy);
}

static void cpu_tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                        const ink_paint *paint)
{
    inki_strip strip = inki_start_strips(map, x, y, paint, canvas->clip);
    while (inki_next_strip(&strip)) {
        inki_strip_tile tile = {0};
        while (inki_next_tile(&strip, &tile)) {
            inki_placement place = inki_place_tile(&strip, &tile, paint);
            inki_plain_blit(canvas, &map->tileset->tiles, &place, paint, tile.cell.bank);
        }
    }
}

static void cpu_fill(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                     const ink_paint *paint)
{
    for (size_t n = 0; n < count; n++) {
        inki_plain_fill(canvas, rects[n], color, paint);
    }
}

static ink_status cpu_present(ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    if (!window) {
        return INKI_FAIL(inki_canvas_error(canvas), INK_ERROR_ARGUMENT, "the window is NULL");
    }
    inki_plain_present(canvas, window, view);
    return INK_OK;
}

bool inki_cpu_attach(ink_canvas *canvas, ink_cpu cap)
{
    static const inki_backend backend = {cpu_clear, cpu_sprites, cpu_tilemap,
                                         cpu_fill,  cpu_present, NULL};
    canvas->cpu = inki_allocate_zeroed(&canvas->allocator, 1, sizeof *canvas->cpu);
    if (!canvas->cpu) {
        return false;
    }
    canvas->backend = &backend;
    inki_kernels_select(&canvas->cpu->kernels, cap);
    canvas->cpu->inverse.kernels = &canvas->cpu->kernels;
    return true;
}

void inki_cpu_detach(ink_canvas *canvas)
{
    if (canvas->cpu) {
        inki_release(&canvas->allocator, canvas->cpu->inverse.memory);
        inki_release(&canvas->allocator, canvas->cpu);
    }
}

void inki_cpu_use_plain_path(ink_canvas *canvas)
{
    canvas->cpu->plain_only = true;
}
