/* Giving the same draws to a canvas on the CPU and one on the GPU. */
#include "suite.h"

#include "backends/cpu/cpu.h"
#include "base/color.h"

ink_palette *random_palette(uint64_t *random, size_t count)
{
    uint32_t rgb[INK_MAX_COLORS];
    for (size_t n = 0; n < count; n++) {
        rgb[n] = n > 0 && random_chance(random, 10) ? rgb[random_next(random) % n]
                                                    : random_next(random) & 0xFFFFFF;
    }
    ink_palette *palette = NULL;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = count)));
    return palette;
}

ink_surface *hard_surface(uint64_t *random, ink_format format, int32_t width, int32_t height,
                          ink_palette *palette)
{
    ink_surface *surface = NULL;
    assert_ok(ink_surface_create(&surface, INK_SURFACE(.width = width, .height = height,
                                                       .format = format, .palette = palette)));
    int32_t bytes = inki_pixel_bytes(format);
    uint8_t *pixels = ink_surface_row(surface, 0);
    for (int32_t y = 0; y < height; y++, pixels += ink_surface_stride(surface)) {
        random_fill(random, pixels, (size_t)width * (size_t)bytes);
        for (uint8_t *last = pixels + bytes - 1; last < pixels + width * bytes; last += bytes) {
            *last = bytes == 1 ? *last % 16 : *last < 80 ? 0 : 255;
        }
    }
    return surface;
}

void assert_same_pixels(const ink_surface *got, const ink_surface *wanted)
{
    int32_t bytes = inki_pixel_bytes(ink_surface_format(wanted));
    for (int32_t y = 0; y < ink_surface_height(wanted); y++) {
        const uint8_t *a = ink_surface_row(got, y);
        const uint8_t *b = ink_surface_row(wanted, y);
        for (int32_t at = 0; at < ink_surface_width(wanted) * bytes; at++) {
            if (a[at] != b[at]) {
                fail_msg("byte %d of pixel %d, %d is %d, not %d", at % bytes, at / bytes, y, a[at],
                         b[at]);
            }
        }
    }
}

twins twins_create(const ink_canvas_options *options, const ink_gl_options *gl_options)
{
    twins pair = {0};
    ink_error error = {0};
    ink_gl_options explained = gl_options ? *gl_options : *INK_GL(.load = NULL);
    explained.load = spy_load;
    explained.error = &error;
    assert_ok(ink_canvas_create(&pair.cpu, options));
    assert_ok(ink_canvas_create(&pair.gl, options));
    if (ink_gl_attach(pair.gl, &explained) != INK_OK) {
        fail_msg("%s", error.message);
    }
    pair.both[0] = pair.cpu;
    pair.both[1] = pair.gl;
    return pair;
}

void assert_twins_agree(const twins *pair)
{
    ink_error error;
    (void)ink_gl_download(pair->gl);
    if (ink_canvas_take_error(pair->gl, &error) || ink_canvas_take_error(pair->cpu, &error)) {
        fail_msg("%s", error.message);
    }
    assert_same_pixels(ink_canvas_target(pair->gl), ink_canvas_target(pair->cpu));
}

void twins_destroy(twins *pair)
{
    ink_canvas_destroy(pair->cpu);
    ink_canvas_destroy(pair->gl);
}

enum { WIDTH = 53, HEIGHT = 45, WINDOW_WIDTH = 75 };

typedef struct stage {
    ink_surface *target, *window;
    ink_cells *cells;
    ink_canvas *canvas;
} stage;

static stage stage_create(uint64_t random, ink_format format, bool has_cells, int32_t table_bits)
{
    stage made = {0};
    made.target = hard_surface(&random, format, WIDTH, HEIGHT, NULL);
    made.window =
        hard_surface(&random, (ink_format)random_between(&random, 2, 5), WINDOW_WIDTH, 61, NULL);
    if (has_cells) {
        int32_t side = random_between(&random, 3, 8);
        assert_ok(ink_cells_create(&made.cells, INK_CELLS(.width = WIDTH, .height = HEIGHT,
                                                          .cell_width = side, .cell_height = 5)));
        random_fill(&random, ink_surface_row(ink_cells_mask(made.cells), 7), WIDTH);
    }
    assert_ok(ink_canvas_create(&made.canvas, INK_CANVAS(.target = made.target, .cells = made.cells,
                                                         .table_bits = table_bits)));
    return made;
}

static void stage_destroy(stage *made)
{
    ink_canvas_destroy(made->canvas);
    ink_cells_destroy(made->cells);
    ink_surface_destroy(made->target);
    ink_surface_destroy(made->window);
}

void compare_scenes(ink_format format, bool has_cells, int32_t table_bits, ink_gl_blending blending)
{
    const char *asked = getenv("INKBLIT_SCENES");
    uint64_t count = asked ? strtoul(asked, NULL, 10) : 10;
    uint64_t first = (((uint64_t)format * 2 + has_cells) * 4 + blending) * 2 + profile;
    stage cpu = stage_create(first, format, has_cells, table_bits);
    stage gl = stage_create(first, format, has_cells, table_bits);
    inki_cpu_use_plain_path(cpu.canvas);
    assert_ok(ink_gl_attach(gl.canvas, INK_GL(.load = spy_load, .blending = blending)));
    for (uint64_t seed = first << 32; seed < (first << 32) + count; seed++) {
        uint64_t statuses = play_random_scene(cpu.canvas, cpu.window, seed);
        assert_int_equal(play_random_scene(gl.canvas, gl.window, seed), statuses);
        assert_ok(ink_gl_download(gl.canvas));
        assert_same_pixels(gl.target, cpu.target);
        assert_same_pixels(gl.window, cpu.window);
        if (has_cells) {
            assert_same_pixels(ink_cells_mask(gl.cells), ink_cells_mask(cpu.cells));
        }
    }
    stage_destroy(&cpu);
    stage_destroy(&gl);
}
