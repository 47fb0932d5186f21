/* The shader programs, and what they are given: quads and uniforms. */
#ifndef INKI_GL_SHADERS_H
#define INKI_GL_SHADERS_H

#include "backends/gl/driver.h"

/* A program is compiled for a set of these, so that it pays only for what it uses. */
enum {
    INKI_GL_VIEW = 1,    /* it presents; the others draw */
    INKI_GL_INDEXED = 2, /* the target is */
    INKI_GL_CELLS = 4,   /* it writes the mask, or presents with clash */
    INKI_GL_MAP = 8,     /* a quad is a strip of a tilemap */
    INKI_GL_BLENDS = 16, /* it reads the target: from a copy, unless it can fetch */
    INKI_GL_FETCHES = 32,
    INKI_GL_FIXED = 64,     /* its colours are premultiplied, for fixed-function blending */
    INKI_GL_OPAQUE = 128,   /* the target has an X format */
    INKI_GL_SRGB = 256,     /* its colours are decoded, for a framebuffer that will encode them */
    INKI_GL_GENERAL = 512,  /* a quad may warp or select */
    INKI_GL_FILTERS = 1024, /* it presents by a fraction, or with scanlines */
    INKI_GL_PROGRAMS = 2048
};

/* The flags of a paint. */
enum {
    INKI_GL_FILLS = 1,   /* the quad has no source: its colour is in `across.origin` */
    INKI_GL_HAS_OWN = 2, /* the source has a palette of its own */
    INKI_GL_RAMPS = 4,
    INKI_GL_RAW = 8,            /* as in inki_shader */
    INKI_GL_KEEPS_INDEX = 16,   /* a texel's index is stored with no look at the target's palette */
    INKI_GL_HAS_NEAREST = 32,   /* `nearest_row` applies */
    INKI_GL_HAS_TABLE = 64,     /* the blend table replaces step 8 */
    INKI_GL_READS = 128,        /* the result may depend on what is under it */
    INKI_GL_WARPS = 256,        /* the quad is a warp */
    INKI_GL_SELECTS = 512,      /* an inki_gl_selection comes just before its swaps */
    INKI_GL_HAS_STENCIL = 1024, /* in the stencil's texture */
    INKI_GL_OWN_STENCIL = 2048  /* the target is the stencil */
};

/* What a presenting program shows. The last three clash a game's own drawing. */
enum { INKI_GL_SHOW_PICTURE, INKI_GL_SHOW_MASK, INKI_GL_SHOW_PAPER, INKI_GL_SHOW_INK };

enum {
    INKI_GL_NO_FLASH = 256,
    INKI_GL_WORD_TEXELS = 1024 /* the width of the texture of words, which has four to a texel */
};

/* Along one axis, pixel i of a quad is (remainder + i * texels) / pixels texels from `origin`. */
typedef struct inki_gl_axis {
    uint32_t origin, remainder, texels, pixels;
} inki_gl_axis;

/* A paint's pattern, key set and stencil, among the words. Each that it lacks lets all through. */
typedef struct inki_gl_selection {
    uint32_t pattern[4]; /* a byte for each row, from the lowest of the first two words */
    uint32_t keys[8], stencil_passes[8]; /* a bit for each index */
} inki_gl_selection;

/* A place in a texture, or a step: for each axis, the whole texels and then the 24 bits after the
 * point. */
typedef struct inki_gl_fixed {
    uint32_t u, v, u_fraction, v_fraction;
} inki_gl_fixed;

/* An inki_texture, among the words. A field that ends in _at is a place among them, in words. */
typedef struct inki_gl_warp_source {
    ink_rect frame;
    uint32_t columns_at, column_count, column_width, unused;

    /* For a map. Each word of `tiles` has the tile to show, and above its 16 bits the tile's
     * flags. */
    uint32_t tile_height, fold_bits, tiles_at, tile_count;
    uint32_t with_flags, without_flags, has_flags;
    uint32_t lone_cell; /* for a map of one cell, which has no texture. Otherwise all ones */
} inki_gl_warp_source;

/* An inki_paint, as vertex attributes. Rows are those of the texture of palettes. Presenting
 * reads `lookup_row`, and `own_row` for a second line to mix in, takes `light` as the fade and its
 * amount, and `dark` as the border. */
typedef struct inki_gl_paint {
    uint32_t key, first_swap, swap_count, flags; /* swaps are among the words, two to a texel */
    ink_rgba dark, bright;
    ink_rgba light; /* its alpha is the opacity */
    uint8_t flip, bank, blend, role;
    uint16_t own_row, lookup_row, nearest_row, flash_index;
} inki_gl_paint;

/* One instance: a rectangle of the target, already clipped.
 *
 * For a strip of a map, `pixels` is the size of a cell and `remainder` the first pixel's place in
 * its cell. The strip's cells are among the words, from `across.origin` on.
 *
 * A warp's steps across and down are two inki_gl_fixed among the words. */
typedef struct inki_gl_quad {
    uint16_t x, y, width, height;
    union {
        struct {
            inki_gl_axis across, down;
        };
        struct {
            inki_gl_fixed start;
            uint32_t steps_texel, source_texel, mosaic, wraps;
        } warp;
    };
    inki_gl_paint paint;
} inki_gl_quad;

/* Each member is an ivec4 of the same name. */
typedef struct inki_gl_uniforms {
    struct {
        int x, y, width, height; /* a negative height puts the picture's top at the top */
    } viewport;
    struct {
        int format, width, fold_bits, height;
    } source;
    struct {
        int palette_row, matchable_row, color_count, table_bits;
    } target;
    struct {
        int cell_width, cell_height, blink_phase, show;
    } view;
} inki_gl_uniforms;

typedef struct inki_gl_program {
    unsigned name; /* 0 until it is first needed */
    int viewport, source, target, view;
} inki_gl_program;

/* Both need the context borrowed for drawing, and leave the program in use. */
ink_status inki_gl_build_program(const inki_gl_driver *driver, inki_gl_program *program,
                                 unsigned features, ink_error *error);
void inki_gl_use_program(const inki_gl_driver *driver, const inki_gl_program *program,
                         const inki_gl_uniforms *uniforms);

/* Describes the quads in the bound array buffer, from `first` on, to the bound vertex array. */
void inki_gl_point_at_quads(const inki_gl_driver *driver, size_t first);

/* The GLSL, in parts that are short enough for any C compiler. shaders.c puts them together, after
 * FEATURES and the constants that they share with C. */
#define INKI_GLSL(...) #__VA_ARGS__ "\n"
extern const char inki_glsl_quad[], inki_glsl_vertex[], inki_glsl_pixels[], inki_glsl_tiles[],
    inki_glsl_warp[], inki_glsl_source[], inki_glsl_select[], inki_glsl_shade[], inki_glsl_match[],
    inki_glsl_draw[], inki_glsl_view[];

#endif
