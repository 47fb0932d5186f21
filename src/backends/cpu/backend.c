/* Making a canvas, which starts on the CPU. */
#include "backends/cpu/cpu.h"

static void detach_cpu(ink_canvas *canvas)
{
    inki_release(&canvas->allocator, canvas->cpu->luts.luts);
    inki_release(&canvas->allocator, canvas->cpu->luts.rows);
    inki_release(&canvas->allocator, canvas->cpu->inverse.memory);
    inki_release(&canvas->allocator, canvas->cpu->inverse.shortlists);
    inki_release(&canvas->allocator, canvas->cpu->memory);
    canvas->backend = NULL;
}

static bool attach_cpu(ink_canvas *canvas, ink_cpu cap)
{
    static const inki_backend backend = {.clear = inki_cpu_clear,
                                         .sprites = inki_cpu_sprites,
                                         .copy = inki_cpu_copy,
                                         .tilemap = inki_cpu_tilemap,
                                         .warps = inki_cpu_warps,
                                         .fill = inki_cpu_fill,
                                         .points = inki_cpu_points,
                                         .fill_cover = inki_cpu_fill_cover,
                                         .present = inki_cpu_present,
                                         .destroy = detach_cpu};
    void *memory = inki_allocate_zeroed(&canvas->allocator, sizeof(inki_cpu) + INKI_LINE, 1);
    if (!memory) {
        return false;
    }
    inki_cpu *cpu = inki_align(memory);
    cpu->memory = memory;
    inki_kernels_select(&cpu->kernels, cap);
    cpu->inverse.kernels = &cpu->kernels;
    canvas->cpu = cpu;
    cpu->backend = backend;
    canvas->backend = canvas->in_memory = &cpu->backend;
    return true;
}

ink_status ink_canvas_create(ink_canvas **canvas, const ink_canvas_options *options)
{
    return inki_canvas_create(canvas, options, attach_cpu);
}

void inki_cpu_use_plain_path(ink_canvas *canvas)
{
    canvas->cpu->plain_only = true;
    canvas->cpu->backend.copy = NULL;
    canvas->cpu->backend.fill_cover = NULL;
    canvas->in_memory = NULL;
}
