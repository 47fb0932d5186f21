/* The CPU back end, as the canvas sees it. */
#ifndef INKI_CPU_BACKEND_H
#define INKI_CPU_BACKEND_H

#include "canvas/backend.h"

/* Makes the CPU the canvas's back end. False means out of memory. */
bool inki_cpu_attach(ink_canvas *canvas, ink_cpu cap);
void inki_cpu_detach(ink_canvas *canvas);

/* For tests: makes the canvas draw everything by the plain path, which defines each result. */
void inki_cpu_use_plain_path(ink_canvas *canvas);

#endif
