/* The peer: libimagequant, which is pngquant without its PNG reading and writing. */
#ifndef BENCH_CONVERT_PNGQUANT_H
#define BENCH_CONVERT_PNGQUANT_H

#include <inkblit/surface.h>

/* Makes a palette and dithers to it, at pngquant's default settings. The picture is RGBA32 with no
 * gaps between its rows. NULL on failure. */
ink_surface *pngquant_convert(const ink_surface *picture, int32_t colors);

#endif
