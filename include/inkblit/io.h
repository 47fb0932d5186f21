/* inkblit's files: pictures, animations, palettes, and the formats of editors and old machines.
 *
 * This header brings in all of inkblit-io. What every loader and saver shares is in io/file.h. */
#ifndef INKBLIT_IO_H
#define INKBLIT_IO_H

#include <inkblit/inkblit.h>

#include <inkblit/io/animation.h>
#include <inkblit/io/aseprite.h>
#include <inkblit/io/atlas.h>
#include <inkblit/io/console.h>
#include <inkblit/io/file.h>
#include <inkblit/io/font.h>
#include <inkblit/io/nes.h>
#include <inkblit/io/picture.h>
#include <inkblit/io/tiled.h>
#include <inkblit/io/zx.h>

#endif
