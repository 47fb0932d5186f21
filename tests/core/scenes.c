#define _DEFAULT_SOURCE /* NOLINT: the C library's own switch, for MAP_ANONYMOUS */

#include "scenes.h"

#include <sys/mman.h>
#include <unistd.h>

ink_palette *random_palette(uint64_t *random, size_t count)
{
    ink_rgba colors[256];
    random_fill(random, colors, sizeof colors);
    int32_t clear = PICK(0, 0, 0, 15);
    int32_t translucent = PICK(0, 0, 0, 20);
    for (size_t n = 0; n < count; n++) {
        if (random_chance(random, 15)) {
            colors[n] = colors[random_next(random) % count];
            colors[n].g ^= random_chance(random, 50);
        }
        colors[n].a = random_chance(random, translucent) ? colors[n].a : 255;
        colors[n].a = random_chance(random, clear) ? 0 : colors[n].a;
    }
    colors[0].a = random_chance(random, 40) ? 0 : colors[0].a;
    colors[count - 1].a = 255;
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.colors = colors, .count = count)));
    if (random_chance(random, 30)) {
        ink_cycle cycle = {0, (int32_t)count / 2, PICK(-3, 1, 5)};
        assert_ok(ink_palette_reserve(palette, 0, count / 2, true));
        assert_ok(ink_palette_set_cycles(palette, &cycle, 1));
    }
    return palette;
}

/* Runs of like texels, as art has, so that the kernels' shortcuts are taken too. */
static void fill_row(uint64_t *random, uint8_t *row, int32_t width, int32_t bytes, int32_t colors,
                     int32_t soft)
{
    int32_t alpha = 255;
    for (ptrdiff_t x = 0; x < width; x++) {
        uint32_t color = random_next(random) % (uint32_t)colors;
        if (random_chance(random, 8) && soft >= 0) {
            alpha = random_chance(random, soft) ? -1 : PICK(0, 255, 255);
        }
        for (int32_t n = 0; n < bytes; n++) {
            row[x * bytes + n] = (uint8_t)(bytes == 1 ? color : color * 0x9E3779B1U >> 8 * n);
        }
        if (bytes > 1) {
            row[(x + 1) * bytes - 1] =
                (uint8_t)(alpha < 0 ? random_between(random, 0, 255) : alpha);
        }
    }
}

static guarded_surface guarded_create(uint64_t *random, ink_point size, ink_format format,
                                      ink_palette *palette, int32_t colors)
{
    static const int32_t pixel_bytes[] = {1, 2, 4, 4, 4, 4};
    int32_t stride = size.x * pixel_bytes[format] + PICK(0, 0, 1, 4, 7);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    guarded_surface made = {.length = (size_t)stride * (size_t)(size.y - 1) +
                                      (size_t)size.x * (size_t)pixel_bytes[format]};
    made.mapped = (made.length + page - 1) / page * page + 2 * page;
    made.mapping = mmap(NULL, made.mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(made.mapping + page, made.mapped - 2 * page, PROT_READ | PROT_WRITE),
                     0);
    made.bytes =
        made.mapping + (random_chance(random, 50) ? page : made.mapped - page - made.length);
    bool upended = random_chance(random, 30);
    assert_ok(ink_surface_create(
        &made.surface, INK_SURFACE(.width = size.x, .height = size.y, .format = format,
                                   .stride = upended ? -stride : stride, .palette = palette,
                                   .pixels = made.bytes + (upended ? stride * (size.y - 1) : 0))));
    int32_t soft = PICK(-1, 0, 30, 100);
    for (int32_t y = 0; y < size.y; y++) {
        fill_row(random, ink_surface_row(made.surface, y), size.x, pixel_bytes[format], colors,
                 soft);
    }
    return made;
}

static void guarded_destroy(guarded_surface *guarded)
{
    ink_surface_destroy(guarded->surface);
    munmap(guarded->mapping, guarded->mapped);
}

static void make_map(scene *world, uint64_t *random)
{
    ink_surface *sheet = world->sources[PICK(0, 0, 0, 1, 2, 3)].surface;
    int32_t width = PICK(8, 8, 8, 8, 16, 5);
    int32_t height = random_chance(random, 85) ? width : 12;
    assert_ok(ink_tileset_create(
        &world->tileset, INK_TILESET(.sheet = sheet, .tile_width = width, .tile_height = height)));
    ink_point size = random_point(random, 1, 30, 6);
    int32_t wrap = random_between(random, 0, 3);
    assert_ok(ink_tilemap_create(&world->map, INK_TILEMAP(.tileset = world->tileset,
                                                          .columns = size.x, .rows = size.y,
                                                          .wrap_x = wrap & 1, .wrap_y = wrap & 2)));
    int32_t filled = PICK(100, 100, 70, 20);
    int32_t banks = PICK(1, 4, 64);
    for (int32_t n = 0; n < size.x * size.y; n++) {
        ink_map_cell cell;
        cell.tile = (uint16_t)(random_next(random) % ink_tileset_count(world->tileset));
        cell.tile = random_chance(random, filled) ? cell.tile : (uint16_t)PICK(INK_NO_TILE, 9999);
        cell.bank = (uint8_t)(4 * random_between(random, 0, banks - 1));
        cell.flip = (uint8_t)random_between(random, 0, 7);
        assert_ok(ink_tilemap_set(world->map, n % size.x, n / size.x, cell));
        assert_ok(
            ink_tilemap_set_flags(world->map, n % size.x, n / size.x, (uint8_t)PICK(0, 0, 1, 2)));
        assert_ok(ink_tileset_set_flags(
            world->tileset, (size_t)n % ink_tileset_count(world->tileset), (uint8_t)PICK(0, 1, 4)));
    }
    for (size_t y = 0; y < 40; y++) {
        world->line_scroll[y] = y == 0 || random_chance(random, 50)
                                    ? random_point(random, -20, 20, 3)
                                    : world->line_scroll[y - 1];
    }
    ink_tilemap_set_line_scroll(world->map, world->line_scroll, (size_t)PICK(0, 0, 9, 40));
}

scene *scene_create(uint64_t seed)
{
    uint64_t *random = &seed;
    scene *world = calloc(1, sizeof *world);
    world->seed = seed;
    for (size_t n = 0; n < SCENE_PALETTES; n++) {
        world->palettes[n] = random_palette(random, (size_t)PICK(4, 16, 32, 50, 256, 256));
    }
    for (size_t n = 0; n < SCENE_SOURCES; n++) {
        ink_format format = n < 2 ? INK_FORMAT_INDEX8 : (ink_format)random_between(random, 0, 5);
        int32_t palette = PICK(-1, -1, 0, 0, 1);
        ink_point size = random_point(random, 16, 150, 30);
        world->sources[n] =
            guarded_create(random, size, format, palette < 0 ? NULL : world->palettes[palette],
                           PICK(2, 4, 16, 16, 17, 32, 33, 64, 65, 256));
    }
    make_map(world, random);
    uint32_t factor = random_next(random) | 1;
    for (uint32_t n = 0; n < sizeof world->blend_table; n++) {
        world->blend_table[n] = (uint8_t)(n * factor >> 24);
    }
    return world;
}

void scene_destroy(scene *world)
{
    ink_tilemap_destroy(world->map);
    ink_tileset_destroy(world->tileset);
    for (size_t n = 0; n < SCENE_SOURCES; n++) {
        guarded_destroy(&world->sources[n]);
    }
    for (size_t n = 0; n < SCENE_PALETTES; n++) {
        ink_palette_destroy(world->palettes[n]);
    }
    free(world);
}

stage stage_create(const scene *world)
{
    uint64_t *random = &(uint64_t){~world->seed};
    stage place = {.table_bits = PICK(4, 4, 5, 5, 6, 8)};
    ink_point size = random_point(random, 1, 200, 50);
    if (random_chance(random, 3)) {
        size = (ink_point){size.x + 2000, size.y % 4 + 1};
    }
    ink_format format = (ink_format)PICK(0, 0, 0, 0, 2, 3, 4, 5);
    place.target = guarded_create(random, size, format, world->palettes[0], PICK(16, 32, 256));
    ink_point window = random_chance(random, 30) ? size : random_point(random, 1, 300, 60);
    place.window = guarded_create(random, window, (ink_format)PICK(2, 3, 4, 5), NULL, 256);
    if (random_chance(random, 35)) {
        int32_t width = PICK(8, 8, 8, 16, 5);
        int32_t height = PICK(8, 1, 3);
        bool shared = random_chance(random, 50);
        assert_ok(ink_cells_create(&place.cells,
                                   INK_CELLS(.width = size.x, .height = size.y, .cell_width = width,
                                             .cell_height = height, .shared_bright = shared)));
    }
    return place;
}

ink_canvas *stage_canvas(const stage *place, ink_cpu cpu, const ink_allocator *allocator)
{
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(
        &canvas, INK_CANVAS(.target = place->target.surface, .table_bits = place->table_bits,
                            .cells = place->cells, .allocator = allocator, .cpu = cpu)));
    return canvas;
}

void stage_destroy(stage *place)
{
    ink_cells_destroy(place->cells);
    guarded_destroy(&place->target);
    guarded_destroy(&place->window);
}

ink_color random_color(uint64_t *random)
{
    return random_chance(random, 50) ? INK_INDEX(random_between(random, 0, 15))
                                     : INK_RGB(random_next(random));
}

static ink_color maybe_color(uint64_t *random, int32_t percent)
{
    return random_chance(random, percent) ? random_color(random) : INK_UNSET;
}

static ink_color color_in(uint64_t *random, const ink_surface *source)
{
    ink_point at = random_point(random, 0, 15, 15);
    ink_rgba color = ink_surface_color_at(source, at.x, at.y);
    bool by_index = ink_surface_format(source) == INK_FORMAT_INDEX8 && random_chance(random, 70);
    return by_index ? INK_INDEX(ink_surface_row(source, at.y)[at.x])
                    : INK_RGB3(color.r, color.g, color.b);
}

ink_paint random_paint(uint64_t *random, const scene *world, const ink_canvas *canvas,
                       const ink_surface *source, ink_swap swaps[3])
{
    int32_t often = PICK(0, 5, 25);
    ink_paint paint = {.size = sizeof paint, .swaps = swaps};
    paint.key = random_chance(random, 60) ? color_in(random, source) : INK_UNSET;
    paint.swap_count = random_chance(random, often) ? (uint32_t)random_between(random, 1, 3) : 0;
    for (uint32_t n = 0; n < paint.swap_count; n++) {
        swaps[n].from = color_in(random, source);
        swaps[n].to = random_color(random);
    }
    paint.palette = random_chance(random, often) ? world->palettes[2] : NULL;
    paint.bank = PICK(0, 0, 0, 4, 16, -3);
    paint.ramp.dark = maybe_color(random, often);
    paint.ramp.light = maybe_color(random, paint.ramp.dark ? 90 : often / 5);
    paint.flash = maybe_color(random, often / 2);
    paint.light = maybe_color(random, often);
    paint.opacity = random_chance(random, 20) ? INK_OPACITY(PICK(0, 1, 127, 128, 200, 255)) : 0;
    paint.blend = random_chance(random, often) ? (ink_blend)PICK(1, 2, 3) : INK_BLEND_OVER;
    paint.flip = random_chance(random, 25) ? random_next(random) % 8 : 0;
    bool indexed = ink_surface_format(ink_canvas_target(canvas)) == INK_FORMAT_INDEX8;
    paint.blend_table = random_chance(random, 6) && indexed ? world->blend_table : NULL;
    paint.width = random_chance(random, often) ? PICK(1, 7, 16, 32, 300) : 0;
    paint.height = random_chance(random, often) ? PICK(1, 7, 16, 32, 45) : 0;
    paint.role = (ink_role)random_between(random, 0, 4);
    paint.ink = maybe_color(random, 50);
    paint.paper = maybe_color(random, 30);
    paint.blink = (ink_blink)PICK(0, 0, 1, 2);
    return paint;
}

ink_point random_place(uint64_t *random, const ink_canvas *canvas)
{
    const ink_surface *target = ink_canvas_target(canvas);
    ink_point at = random_point(random, -20, ink_surface_width(target), ink_surface_height(target));
    at.x = random_chance(random, 2) ? PICK(INT32_MIN, INT32_MAX, INT32_MAX - 8) : at.x;
    at.y = random_chance(random, 2) ? PICK(INT32_MIN, INT32_MAX, INT32_MAX - 8) : at.y;
    return at;
}

static void draw_batch(uint64_t *random, const scene *world, ink_canvas *canvas,
                       const ink_surface *source)
{
    ink_swap swaps[3][3];
    ink_paint paints[3];
    const ink_paint *pointers[4] = {&paints[0], &paints[1], &paints[2], NULL};
    for (size_t n = 0; n < 3; n++) {
        paints[n] = random_paint(random, world, canvas, source, swaps[n]);
    }
    ink_sprite sprites[80];
    size_t count = (size_t)PICK(3, 12, 12, 80);
    int32_t last_paint = PICK(0, 0, 3);
    int32_t last_bank = PICK(0, 3);
    for (size_t n = 0; n < count; n++) {
        ink_point at = random_place(random, canvas);
        ink_point corner = random_point(random, -1, ink_surface_width(source) - 15, 8);
        sprites[n] = (ink_sprite){at.x, at.y, {corner.x, corner.y, 0, 0}, 0, 0, 0};
        sprites[n].frame.width = PICK(16, 16, 16, 8, 8, 12, 3, 5, 24, 32, 33, 0);
        sprites[n].frame.height = PICK(16, 8, 1, 5);
        sprites[n].paint = (uint32_t)random_between(random, 0, last_paint);
        sprites[n].bank = (int16_t)(16 * random_between(random, 0, last_bank));
        sprites[n].flip = (uint16_t)random_between(random, 0, 7);
    }
    ink_draw_sprites(canvas, source, sprites, count, pointers, 4);
}

static void draw_shape(uint64_t *random, ink_canvas *canvas, const ink_paint *paint)
{
    ink_point at = random_place(random, canvas);
    ink_point other = random_place(random, canvas);
    ink_color color = random_color(random);
    void (*const shapes[])(ink_canvas *, int32_t, int32_t, int32_t, int32_t, ink_color,
                           const ink_paint *) = {ink_fill_rect, ink_draw_rect, ink_draw_line,
                                                 ink_fill_ellipse, ink_draw_ellipse};
    size_t shape = random_next(random) % 7;
    if (shape < 5) {
        shapes[shape](canvas, at.x, at.y, other.x, other.y, color, paint);
    } else if (shape == 5) {
        ink_draw_pixel(canvas, at.x, at.y, color, paint);
    } else {
        ink_draw_text(canvas, NULL, "Ink & paper\n48K", at.x, at.y, color, paint);
    }
}

void scene_draw(const scene *world, ink_canvas *canvas, int number)
{
    uint64_t *random = &(uint64_t){world->seed * 1000003 + (uint64_t)number};
    int32_t kind = random_between(random, 0, 24);
    const ink_surface *source =
        world->sources[kind < 7 ? 0 : random_next(random) % SCENE_SOURCES].surface;
    ink_swap swaps[3];
    ink_paint paint = random_paint(random, world, canvas, source, swaps);
    ink_point at = random_place(random, canvas);
    if (kind < 6) {
        ink_draw_tilemap(canvas, world->map, at.x / 4 - 10, at.y / 4 - 5, &paint);
    } else if (kind < 7) {
        ink_draw_tile(canvas, world->tileset, 1, at.x, at.y, &paint);
    } else if (kind < 14) {
        ink_draw(canvas, source, NULL, at.x / 2, at.y / 2, &paint);
    } else if (kind < 19) {
        draw_batch(random, world, canvas, source);
    } else if (kind < 24 || random_chance(random, 70)) {
        draw_shape(random, canvas, &paint);
    } else {
        ink_clear(canvas, maybe_color(random, 80));
    }
}

void scene_draw_crowd(const scene *world, ink_canvas *canvas, int number)
{
    uint64_t *random = &(uint64_t){world->seed * 1000003 + (uint64_t)number};
    const ink_surface *source = world->sources[PICK(0, 1)].surface;
    ink_swap swaps[3][3];
    ink_paint paints[3];
    const ink_paint *pointers[3] = {&paints[0], &paints[1], &paints[2]};
    for (size_t n = 0; n < 3; n++) {
        paints[n] = random_paint(random, world, canvas, source, swaps[n]);
    }
    ink_sprite sprites[60];
    for (size_t n = 0; n < 60; n++) {
        ink_point at = random_place(random, canvas);
        ink_point corner = random_point(random, 0, ink_surface_width(source) - 16,
                                        ink_surface_height(source) - 16);
        sprites[n] = (ink_sprite){at.x, at.y, {corner.x, corner.y, 16, 16}, 0, 0, 0};
        sprites[n].frame.width = n ? PICK(16, 16, 16, 16, 8, 13, 17) : 16;
        sprites[n].paint = (uint32_t)PICK(0, 0, 1, 2);
        sprites[n].bank = (int16_t)PICK(0, 0, 37, -256);
        sprites[n].flip = (uint16_t)PICK(0, 1, 2, 3, 0, 1, 2, 3, 5);
    }
    ink_draw_sprites(canvas, source, sprites, 60, pointers, 3);
    for (const ink_sprite *sprite = sprites; sprite < sprites + 20; sprite++) {
        ink_draw(canvas, source, &sprite->frame, sprite->y, sprite->x / 8,
                 INK_PAINT(.key = paints[0].key, .bank = sprite->bank, .flip = sprite->flip));
    }
}

void scene_present(const scene *world, ink_canvas *canvas, const stage *place)
{
    uint64_t *random = &(uint64_t){world->seed ^ 0xF00D};
    const ink_palette *lines[30];
    for (size_t y = 0; y < 30; y++) {
        int32_t palette = PICK(-1, 1, 2, 2, 2);
        lines[y] = palette < 0 ? NULL : world->palettes[palette];
    }
    ink_view view = {.size = sizeof view, .line_palettes = lines};
    view.palette = random_chance(random, 20) ? world->palettes[1] : NULL;
    view.line_palette_count = (size_t)PICK(0, 0, 0, 30);
    view.clash = random_chance(random, 80);
    view.tick = random_next(random);
    view.scale = PICK(0, 0, 0, 0, 2, 3, 4, 7, 17);
    view.scale_y = PICK(0, 0, 0, 1, 2);
    ink_point at = random_chance(random, 50) ? (ink_point){0, 0} : random_point(random, -30, 20, 9);
    view.x = at.x;
    view.y = at.y;
    view.border = maybe_color(random, 40);
    view.fade = maybe_color(random, 50);
    view.fade_amount = PICK(0, 0, 0, 90, 255);
    view.width = PICK(0, 0, 0, 0, 1, 90, 333, 3000);
    view.height = PICK(0, 0, 0, 0, 7, 70, 111);
    view.scanlines = PICK(0, 0, 0, 100);
    assert_ok(ink_present(canvas, place->window.surface, &view));
}

static uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return (hash ^ hash >> 32 ^ number) * 0x100000001B3U;
}

static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        hash = hash_number(hash, bytes[at]);
    }
    return hash;
}

uint64_t stage_hash(const stage *place)
{
    uint64_t hash = hash_bytes(1, place->target.bytes, place->target.length);
    hash = hash_bytes(hash, place->window.bytes, place->window.length);
    const ink_surface *mask = ink_cells_mask(place->cells);
    for (int32_t y = 0; y < ink_surface_height(mask); y++) {
        hash = hash_bytes(hash, ink_surface_row(mask, y), (size_t)ink_surface_width(mask));
    }
    int32_t columns = ink_cells_columns(place->cells);
    for (int32_t n = 0; n < columns * ink_cells_rows(place->cells); n++) {
        ink_cell cell = ink_cells_get(place->cells, n % columns, n / columns);
        hash = hash_number(hash_number(hash, cell.ink), (uint64_t)cell.paper << 1 | !!cell.blink);
    }
    return hash;
}
