/* Spectrum screens as output. */
#include "output_zx.h"

#include "files.h"
#include "machines.h"
#include "render.h"

static const cli_option options[] = {
    {"loader", NULL,
     "Start with a BASIC program, so that LOAD \"\" shows the picture and then runs the code or "
     "waits for a key."},
    {"loader-border", "0..7", "The border that it sets. Default: 0."},
    {"code", "FILE", "Machine code to follow the picture, as bare bytes."},
    {"address", "N", "Where the code loads. Default: 32768."},
    {"entry", "N", "Where the loader calls it. Default: that address."},
    {"name", "TEXT", "The tape's name, of up to 10 characters. Default: screen."},
    {0}};
const cli_group cli_tape_options = {"Spectrum tapes (OUT is a .tap)", options};

static bool load_code(cli_args *args, ink_file **code, ink_zx_tape_options *tape)
{
    const char *path = cli_text(args, "code");
    if (!path) {
        return true;
    }
    if (!cli_ok(ink_file_load(code, path, INK_LOAD(.error = tape->error)), tape->error)) {
        return false;
    }
    tape->code = ink_file_data(*code);
    tape->code_length = ink_file_length(*code);
    if (!tape->code_length || ink_file_format_named(path) == INK_FILE_TAP) {
        return cli_fail("%s: --code needs bare machine code, but this is %s", path,
                        tape->code_length ? "a tape" : "empty");
    }
    return cli_number(args, "address", 16384, 65535, &tape->address) &&
           (!tape->loader || cli_number(args, "entry", 1, 65535, &tape->entry));
}

static bool save_tape(cli_args *args, const ink_zx_screen *screen, const char *path)
{
    ink_error error;
    ink_zx_tape_options wanted = *INK_ZX_TAPE(.screen = screen, .name = cli_text(args, "name"),
                                              .loader = cli_has(args, "loader"), .error = &error);
    int32_t border = 0;
    ink_file *code = NULL;
    ink_zx_screen *tape = NULL;
    bool ok = (!wanted.loader || cli_number(args, "loader-border", 0, 7, &border)) &&
              load_code(args, &code, &wanted);
    wanted.border = INK_INDEX(border);
    ok = ok && (!ink_zx_tape_create(&tape, &wanted) || cli_fail("%s: %s", path, error.message)) &&
         cli_saved(ink_zx_save(tape, path, cli_saving(INK_FILE_TAP)));
    ink_zx_destroy(tape);
    ink_file_destroy(code);
    return ok;
}

bool cli_save_zx_screen(cli_args *args, const ink_zx_screen *screen, const char *path,
                        ink_file_format format)
{
    return args && (format ? format : ink_file_format_named(path)) == INK_FILE_TAP
               ? save_tape(args, screen, path)
               : cli_saved(ink_zx_save(screen, path, cli_saving(format)));
}

bool cli_save_zx(cli_source *unchanged, const ink_surface *picture, const char *path,
                 ink_file_format format)
{
    if (unchanged && ink_file_format_kind(unchanged->format) == INK_FILE_KIND_ZX) {
        return cli_save_zx_screen(NULL, ((const cli_zx *)unchanged->state)->screen, path, format);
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
                    : cli_save_zx_screen(NULL, ink_report_zx(report), path, format);
    ink_report_destroy(report);
    return ok;
}
