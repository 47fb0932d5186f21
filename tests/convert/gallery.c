/* Writes the pictures of docs/convert.md to a folder. */
#include "judge.h"
#include "scene.h"

#include <inkblit/io.h>

#include <stdio.h>

/* Takes over the picture, which is NULL if making it failed. */
static bool save(ink_surface *picture, const char *folder, const char *name)
{
    char path[4096];
    ink_error error;
    snprintf(path, sizeof path, "%s/convert-%s.png", folder, name);
    ink_status status = ink_surface_save(picture, path, INK_SAVE(.error = &error));
    if (status != INK_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    ink_surface_destroy(picture);
    return status == INK_OK;
}

static ink_surface *indexed(const ink_surface *original, const ink_convert_options *options)
{
    ink_surface *result;
    ink_convert(&result, original, options);
    return result;
}

static bool save_dithers(const ink_surface *original, const char *folder)
{
    static const char *const names[] = {[INK_DITHER_BEST] = "best",
                                        [INK_DITHER_NONE] = "none",
                                        [INK_DITHER_ORDERED] = "ordered",
                                        [INK_DITHER_DIFFUSION] = "diffusion"};
    bool good = true;
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        good &= save(indexed(original, INK_CONVERT(.colors = 16, .dither = dither)), folder,
                     names[dither]);
    }
    return good;
}

static bool save_spectrum(const ink_surface *original, ink_look look, const char *folder,
                          const char *name)
{
    ink_zx_screen *zx = NULL;
    bool good = !ink_convert_zx(&zx, original, INK_CONVERT(.look = look)) &&
                save(judge_show_zx(zx), folder, name);
    ink_zx_destroy(zx);
    return good;
}

static bool save_machines(const ink_surface *original, const char *folder)
{
    ink_palette *ega = NULL;
    ink_nes_screen *nes = NULL;
    bool good = !ink_palette_builtin(&ega, "ega", NULL) && !ink_convert_nes(&nes, original, NULL) &&
                save(indexed(original, INK_CONVERT(.palette = ega)), folder, "ega") &&
                save(judge_show_nes(nes), folder, "nes") &&
                save_spectrum(original, INK_LOOK_AUTO, folder, "zx") &&
                save_spectrum(original, INK_LOOK_FAITHFUL, folder, "faithful") &&
                save_spectrum(original, INK_LOOK_FLAT, folder, "flat");
    ink_palette_destroy(ega);
    ink_nes_destroy(nes);
    return good;
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("usage: convert-gallery FOLDER\n", stderr);
        return 2;
    }
    ink_surface *original = scene_paint(INK_NES_WIDTH, INK_NES_HEIGHT, 3);
    bool good = save_dithers(original, words[1]) && save_machines(original, words[1]);
    return save(original, words[1], "original") && good ? 0 : 1;
}
