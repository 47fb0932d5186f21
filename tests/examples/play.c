#include "play.h"

session run;

void begin_with(const program *chosen, const char *const *files)
{
    if (!session_start(&run, chosen, files)) {
        fail_msg("%s", run.error.message);
    }
}

void play(const char *script)
{
    if (!script_run(&run, "script", script)) {
        fail_msg("%s", run.error.message);
    }
}

ink_surface *shot_after(const char *script)
{
    play(script);
    ink_surface *picture;
    assert_ok(ink_surface_create(&picture, INK_SURFACE(.width = run.program->width,
                                                       .height = run.program->height,
                                                       .format = INK_FORMAT_RGBX32)));
    if (!session_show(&run, picture)) {
        fail_msg("%s", run.error.message);
    }
    return picture;
}

uint32_t rgb_at(const ink_surface *picture, int32_t x, int32_t y)
{
    ink_rgba color = ink_surface_color_at(picture, x, y);
    return INK_COLOR_VALUE(INK_RGB3(color.r, color.g, color.b));
}

size_t count_colors(const ink_surface *picture, ink_rect area)
{
    uint32_t seen[1000];
    size_t count = 0;
    for (int32_t at = 0; at < area.width * area.height && count < COUNT(seen); at++) {
        seen[count] = rgb_at(picture, area.x + at % area.width, area.y + at / area.width);
        size_t first = 0;
        while (seen[first] != seen[count]) {
            first++;
        }
        count += first == count;
    }
    return count;
}

size_t count_differences(const ink_surface *one, const ink_surface *other, ink_rect area)
{
    size_t count = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            count += rgb_at(one, x, y) != rgb_at(other, x, y);
        }
    }
    return count;
}

size_t count_rich_cells(const ink_surface *picture)
{
    size_t count = 0;
    for (int32_t y = 0; y < ink_surface_height(picture); y += 8) {
        for (int32_t x = 0; x < ink_surface_width(picture); x += 8) {
            count += count_colors(picture, (ink_rect){x, y, 8, 8}) > 2;
        }
    }
    return count;
}

char *read_file(const char *path, size_t *length)
{
    ink_file *file;
    assert_ok(ink_file_load(&file, path, NULL));
    *length = ink_file_length(file);
    char *bytes = calloc(*length + 1, 1);
    assert_non_null(bytes);
    memcpy(bytes, ink_file_data(file), *length);
    ink_file_destroy(file);
    return bytes;
}
