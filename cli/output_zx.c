/* Spectrum screens as output. */
#include "output_zx.h"

#include "machines.h"
#include "render.h"

bool cli_is_zx_format(ink_file_format format)
{
    return format == INK_FILE_SCR || format == INK_FILE_MLT || format == INK_FILE_IFL ||
           format == INK_FILE_TAP;
}

bool cli_save_zx_screen(const ink_zx_screen *screen, const char *path, ink_file_format format)
{
    ink_error error;
    return cli_ok(ink_zx_save(screen, path, INK_SAVE(.format = format, .error = &error)), &error);
}

bool cli_save_zx(cli_source *unchanged, const ink_surface *picture, const char *path,
                 ink_file_format format)
{
    if (unchanged && cli_is_zx_format(unchanged->format)) {
        return cli_save_zx_screen(((const cli_zx *)unchanged->state)->screen, path, format);
    }
    ink_zx_layout layout = format == INK_FILE_MLT   ? INK_ZX_LAYOUT_8X1
                           : format == INK_FILE_IFL ? INK_ZX_LAYOUT_8X2
                                                    : INK_ZX_LAYOUT_STANDARD;
    ink_error error;
    ink_report *report;
    if (!cli_ok(ink_check(&report, INK_CHECK(.picture = picture, .machine = INK_MACHINE_ZX,
                                             .layout = layout, .error = &error)),
                &error)) {
        return false;
    }
    const ink_offence *first = ink_report_offence(report, 0);
    bool ok = first ? cli_fail("%s: a Spectrum cannot show this picture (at %d,%d: %s); `inkblit "
                               "convert` finds the nearest that it can",
                               path, first->area.x, first->area.y, first->message)
                    : cli_save_zx_screen(ink_report_zx(report), path, format);
    ink_report_destroy(report);
    return ok;
}
