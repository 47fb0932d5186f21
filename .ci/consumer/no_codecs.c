/* For an inkblit-io with every codec left out: each format that needs one says so, and BMP
 * works. */
#include <inkblit/io.h>

#include <stdio.h>
#include <string.h>

static int failures;

static void expect_lack(ink_status status, const ink_error *error, const char *library)
{
    if (status != INK_ERROR_UNSUPPORTED || !strstr(error->message, library)) {
        printf("expected a word on %s, not: %s\n", library, error->message);
        failures++;
    }
}

int main(void)
{
    static const char *const files[][2] = {{"\x89PNG", "built without libpng"},
                                           {"GIF89a", "built without giflib"},
                                           {"\xFF\xD8\xFF", "built without libjpeg"},
                                           {"<map/>", "built without Expat"},
                                           {"{\"tilewidth\": 8}", "built without Jansson"}};
    ink_error error = {0};
    ink_surface *surface;
    for (size_t n = 0; n < sizeof files / sizeof *files; n++) {
        const ink_load_options *file =
            INK_LOAD(.data = files[n][0], .length = strlen(files[n][0]), .error = &error);
        expect_lack(ink_surface_load(&surface, NULL, file), &error, files[n][1]);
    }
    if (ink_surface_create(&surface, INK_SURFACE(.width = 1, .height = 1))) {
        return 1;
    }
    expect_lack(ink_surface_save(surface, "a.png", INK_SAVE(.error = &error)), &error, "libpng");
    expect_lack(ink_surface_save(surface, "a.gif", INK_SAVE(.error = &error)), &error, "giflib");
    failures += ink_surface_save(surface, "a.bmp", NULL) != INK_OK;
    ink_surface_destroy(surface);
    return failures;
}
