/* Making a canvas, and its clip and errors. */
#include "canvas/verbs.h"
#include "kernels/tiers.h"

static const char *wrong_canvas_option(const ink_canvas_options *options)
{
    const ink_surface *target = options->target;
    if (target && (options->width || options->height || options->format || options->palette)) {
        return "a canvas takes a target, or the width, height, format and palette to make one, "
               "but not both";
    }
    if ((target ? target->format : options->format) == INK_FORMAT_GREY_ALPHA) {
        return "a grey surface can be drawn, but not drawn on";
    }
    int32_t bits = options->table_bits;
    if (bits != 0 && bits != 4 && bits != 5 && bits != 6 && bits != 8) {
        return "table_bits must be 4, 5, 6 or 8";
    }
    if (options->table_length != (options->table ? INK_INVERSE_TABLE_BYTES(bits ? bits : 6) : 0)) {
        return "table and table_length go together, and the length must be INK_INVERSE_TABLE_BYTES "
               "of table_bits";
    }
    if (options->table && !(target ? target->palette : options->palette)) {
        return "an inverse table needs the target to have its palette";
    }
    if (options->cells &&
        (options->cells->mask->width != (target ? target->width : options->width) ||
         options->cells->mask->height != (target ? target->height : options->height))) {
        return "the cells must have the width and height of the target, in pixels";
    }
    return inki_cpu_is_valid(options->cpu) ? NULL : "cpu is not an INK_CPU_ value";
}

static ink_status set_up_canvas(ink_canvas *canvas, const ink_canvas_options *options,
                                bool (*attach)(ink_canvas *canvas, ink_cpu cap))
{
    if (!options->target) {
        ink_status status = ink_surface_create(
            &canvas->target, INK_SURFACE(.width = options->width, .height = options->height,
                                         .format = options->format, .palette = options->palette,
                                         .allocator = options->allocator, .error = options->error));
        if (status != INK_OK) {
            return status;
        }
        canvas->owns_target = true;
    }
    if (options->table) {
        canvas->given_table = options->table;
        canvas->given_table_hash = inki_matchable_hash(canvas->target->palette);
    }
    if (!attach(canvas, options->cpu)) {
        return inki_out_of_memory(options->error);
    }
    ink_canvas_set_clip(canvas, NULL);
    if (options->fill) {
        ink_clear(canvas, options->fill);
    }
    return ink_canvas_take_error(canvas, options->error);
}

ink_status inki_canvas_create(ink_canvas **canvas, const ink_canvas_options *options,
                              bool (*attach)(ink_canvas *canvas, ink_cpu cap))
{
    if (!canvas) {
        return INK_ERROR_ARGUMENT;
    }
    *canvas = NULL;
    ink_canvas_options full;
    ink_status status = INKI_IMPORT(ink_canvas_options, fill, &full, options);
    options = &full;
    if (status != INK_OK) {
        return status;
    }
    const char *wrong = wrong_canvas_option(options);
    if (wrong) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "%s", wrong);
    }
    ink_canvas *made = inki_allocate_zeroed(options->allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    made->allocator = inki_allocator(options->allocator);
    made->target = options->target;
    made->cells = options->cells;
    made->table_bits = options->table_bits ? options->table_bits : 6;
    status = set_up_canvas(made, options, attach);
    if (status != INK_OK) {
        ink_canvas_destroy(made);
        return status;
    }
    *canvas = made;
    return INK_OK;
}

void ink_canvas_destroy(ink_canvas *canvas)
{
    if (!canvas) {
        return;
    }
    while (canvas->backend) {
        canvas->backend->destroy(canvas);
    }
    inki_release(&canvas->allocator, canvas->visited);
    inki_release(&canvas->allocator, canvas->scratch);
    ink_surface_destroy(canvas->owns_target ? canvas->target : NULL);
    ink_cells_destroy(canvas->owns_cells ? canvas->cells : NULL);
    inki_release(&canvas->allocator, canvas);
}

ink_surface *ink_canvas_target(const ink_canvas *canvas)
{
    return canvas ? canvas->target : NULL;
}

ink_cells *ink_canvas_cells(const ink_canvas *canvas)
{
    return canvas ? canvas->cells : NULL;
}

void ink_canvas_set_clip(ink_canvas *canvas, const ink_rect *clip)
{
    if (canvas) {
        ink_rect whole = {0, 0, canvas->target->width, canvas->target->height};
        canvas->clip = clip ? inki_intersect(whole, *clip) : whole;
    }
}

ink_rect ink_canvas_clip(const ink_canvas *canvas)
{
    return canvas ? canvas->clip : (ink_rect){0};
}

void ink_canvas_set_camera(ink_canvas *canvas, int32_t x, int32_t y)
{
    if (canvas) {
        canvas->camera = (ink_point){x, y};
    }
}

ink_point ink_canvas_camera(const ink_canvas *canvas)
{
    return canvas ? canvas->camera : (ink_point){0, 0};
}

void *inki_scratch(ink_canvas *canvas, size_t bytes)
{
    if (bytes <= canvas->scratch_bytes) {
        return canvas->scratch;
    }
    bytes = INKI_MAX(bytes, 2 * canvas->scratch_bytes);
    void *larger = inki_allocate(&canvas->allocator, bytes, 1);
    if (!larger) {
        inki_out_of_memory(inki_canvas_error(canvas));
        return NULL;
    }
    if (canvas->scratch) {
        memcpy(larger, canvas->scratch, canvas->scratch_bytes);
    }
    inki_release(&canvas->allocator, canvas->scratch);
    canvas->scratch_bytes = bytes;
    return canvas->scratch = larger;
}

ink_status ink_canvas_take_error(ink_canvas *canvas, ink_error *error)
{
    if (!canvas) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the canvas is NULL");
    }
    ink_status status = canvas->error.status;
    if (status != INK_OK && error) {
        *error = canvas->error;
    }
    canvas->error.status = INK_OK;
    return status;
}

void ink_canvas_report(ink_canvas *canvas, const ink_error *error)
{
    if (canvas && error) {
        INKI_CANVAS_FAIL(canvas, error->status, "%.*s", (int)sizeof error->message - 1,
                         error->message);
    }
}
