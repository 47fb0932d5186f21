#include "render.h"

static const cli_option options[] = {{0}};
const cli_group cli_clash_options = {"Over a Spectrum screen", options};

bool cli_draw_over_zx(cli_args *args, cli_source *screen, const cli_drawing *drawing,
                      const char *path, ink_file_format format, ink_surface **result)
{
    (void)args, (void)drawing, (void)path, (void)format, (void)result;
    return cli_fail("%s: cannot draw over a Spectrum screen yet", screen->path);
}

bool cli_save_zx(cli_source *unchanged, const ink_surface *picture, const char *path,
                 ink_file_format format)
{
    (void)unchanged, (void)picture, (void)format;
    return cli_fail("%s: cannot save a Spectrum screen yet", path);
}
