/* What the two ways of presenting share. */
#ifndef INKI_CPU_PRESENT_H
#define INKI_CPU_PRESENT_H

#include "backends/cpu/blit.h"

typedef struct inki_presenter {
    const ink_canvas *canvas;
    inki_cpu *cpu;
    const ink_view *view;
    const ink_surface *window;
    ink_rect shown; /* the window's pixels that the picture covers */
    uint32_t fade;  /* in the window's format, as are the colours */

    const ink_palette *palette; /* what cpu->colors holds, up to `filled` */
    size_t filled;
} inki_presenter;

/* Steps 1 to 3 of presenting, for lines that share a palette and a row of cells. */
void inki_show_band(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band);

/* Step 4 for a view with scanlines, or whose scale is not whole. */
void inki_show_resampled(inki_presenter *state);

/* Mixes `count` pixels towards one word, and keeps their alpha. */
static inline void inki_fade_words(const inki_cpu *cpu, uint8_t *pixels, size_t count,
                                   uint32_t word, uint8_t amount)
{
    cpu->kernels.mix(pixels, pixels, NULL, (int32_t)count,
                     (inki_mix_weights){amount * 0x010101U, word});
}

#endif
