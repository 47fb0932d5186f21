/* inkblit: drawing where a pixel is a small number whose colour is chosen late.
 *
 * This header brings in the whole core library. Files are in <inkblit/io.h>, and the OpenGL back
 * end is in <inkblit/gl.h>. The conventions that they all follow are at the top of base.h. */
#ifndef INKBLIT_INKBLIT_H
#define INKBLIT_INKBLIT_H

#include <inkblit/base.h>
#include <inkblit/canvas.h>
#include <inkblit/cells.h>
#include <inkblit/check.h>
#include <inkblit/collide.h>
#include <inkblit/console.h>
#include <inkblit/convert.h>
#include <inkblit/nes.h>
#include <inkblit/pack.h>
#include <inkblit/paint.h>
#include <inkblit/palette.h>
#include <inkblit/palette_builder.h>
#include <inkblit/present.h>
#include <inkblit/shapes.h>
#include <inkblit/surface.h>
#include <inkblit/text.h>
#include <inkblit/tilemap.h>
#include <inkblit/transform.h>
#include <inkblit/zx.h>

#endif
