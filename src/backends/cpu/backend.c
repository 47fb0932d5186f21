#include "backends/cpu/cpu.h"

bool inki_cpu_attach(ink_canvas *canvas, ink_cpu cap)
{
    static const inki_backend backend = {.clear = inki_cpu_clear,
                                         .sprites = inki_cpu_sprites,
                                         .copy = inki_cpu_copy,
                                         .tilemap = inki_cpu_tilemap,
                                         .fill = inki_cpu_fill,
                                         .present = inki_cpu_present};
    void *memory = inki_allocate_zeroed(&canvas->allocator, sizeof(inki_cpu) + INKI_LINE, 1);
    if (!memory) {
        return false;
    }
    inki_cpu *cpu = inki_align(memory);
    cpu->memory = memory;
    inki_kernels_select(&cpu->kernels, cap);
    cpu->inverse.kernels = &cpu->kernels;
    canvas->cpu = cpu;
    canvas->backend = &backend;
    return true;
}

void inki_cpu_detach(ink_canvas *canvas)
{
    if (canvas->cpu) {
        inki_release(&canvas->allocator, canvas->cpu->luts.luts);
        inki_release(&canvas->allocator, canvas->cpu->luts.rows);
        inki_release(&canvas->allocator, canvas->cpu->inverse.memory);
        inki_release(&canvas->allocator, canvas->cpu->memory);
    }
}

void inki_cpu_use_plain_path(ink_canvas *canvas)
{
    canvas->cpu->plain_only = true;
}
