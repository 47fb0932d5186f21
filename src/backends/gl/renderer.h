/* What a canvas on the GPU is made of, and the calls between its parts.
 *
 * A verb turns its draws into quads, and adds them to the last batch if they can share its draw
 * call. A flush sends all the quads at once and draws the batches in order. Whatever would change
 * a texture that the queue may read flushes first.
 *
 * A failing call explains itself in `error`, and the public call that began it passes that on. */
#ifndef INKI_GL_RENDERER_H
#define INKI_GL_RENDERER_H

#include "backends/gl/shaders.h"
#include "canvas/backend.h"

/* A queue that would pass one of the first three is flushed early. */
enum {
    INKI_GL_MAX_QUADS = 1 << 18,
    INKI_GL_MAX_WORDS = 4 * INKI_GL_WORD_TEXELS * 2048,
    INKI_GL_PALETTE_ROWS = 2048, /* the tallest texture that every driver has */
    INKI_GL_MAX_TEXTURES = 1024,
    INKI_GL_REMEMBERED_PAINTS = 256,
    INKI_GL_SMALL_IMAGE = 1 << 18, /* comparing this many texels takes about as long as a flush */
    INKI_GL_ROW_COST = 16          /* and starting on a row, as long as this many */
};

/* An array that grows, and keeps its room from one frame to the next. */
typedef struct inki_gl_list {
    void *items;
    size_t count, capacity;
} inki_gl_list;

/* Pixels in the caller's memory. */
typedef struct inki_gl_image {
    const uint8_t *pixels;
    ptrdiff_t stride;
    int32_t width, height;
    inki_gl_layout layout;
    uint64_t hash; /* of the content, where its owner keeps one, else 0 */
} inki_gl_image;

/* An image on the GPU. One that is too tall is folded into columns of 1 << fold_bits rows. */
typedef struct inki_gl_texture {
    inki_gl_image image;
    uint8_t *copy; /* what the GPU holds, with no gaps; NULL marks a free entry */
    unsigned name;
    int fold_bits;
    size_t soft_texels; /* those whose alpha is neither 0 nor 255 */
    uint64_t last_use;
} inki_gl_texture;

typedef struct inki_gl_textures {
    inki_gl_texture entries[INKI_GL_MAX_TEXTURES];
    size_t end; /* the entries from here on have never been used */
    inki_gl_texture *recent;
    uint64_t bytes, budget, clock;
    uint64_t unpinned; /* those last used after this time may not be dropped */
} inki_gl_textures;

/* A row of the texture of palettes. */
typedef struct inki_gl_row {
    uint64_t hash; /* of its content; 0 marks a free slot */
    uint16_t row;
    bool soft; /* an entry's alpha is neither 0 nor 255 */
} inki_gl_row;

typedef struct inki_gl_palettes {
    unsigned texture;
    ink_rgba *colors;   /* of every row */
    size_t count, sent; /* the rows in use, and those of them that the GPU has */
    inki_gl_row slots[2 * INKI_GL_PALETTE_ROWS];
} inki_gl_palettes;

/* What colour matching on an indexed target needs. */
typedef struct inki_gl_matching {
    uint64_t palette_hash, matchable_hash; /* the second is worked out when the first changes */
    uint64_t table_hash;                   /* the matchable hash of what `texture` holds */
    bool has_reserved;
    uint8_t *table;
    unsigned texture;
} inki_gl_matching;

/* What the quads of one draw call have in common. */
typedef struct inki_gl_batch_key {
    inki_gl_texture *textures[INKI_GL_BATCH_UNITS]; /* by unit. NULL suits any batch */
    ink_format format;                              /* of the source */
    bool is_map;
    ink_blend fixed_blend;                            /* for fixed-function blending */
    uint16_t palette_row, matchable_row, color_count; /* of an indexed target */
    uint16_t table_bits;                              /* 0 where no entry can be matched */
} inki_gl_batch_key;

typedef struct inki_gl_batch {
    size_t first, count; /* its quads. A batch of none is a clear */
    inki_gl_batch_key key;
    unsigned flags;                /* of its quads' paints, together */
    size_t first_pass, pass_count; /* where it is split */
    ink_rect clear_area;
    ink_rgba clear_pixel;
} inki_gl_batch;

/* The quads of a split batch that can share one copy of the target. */
typedef struct inki_gl_pass {
    size_t first, count; /* among the batch's quads */
    ink_rect reads;      /* what to copy first */
} inki_gl_pass;

/* A paint, resolved against a source. It holds for as long as the renderer's generation lasts. */
typedef struct inki_gl_material {
    bool is_resolved;
    size_t number; /* of its paint, in the batch */
    uint64_t generation;
    inki_gl_paint paint;
    inki_gl_batch_key key;
    uint32_t source_texel; /* for warps: where their inki_gl_warp_source is among the words */
    bool may_fail;         /* a texel may need matching, on a target where nothing can be matched */
} inki_gl_material;

/* Textures to draw on, with the framebuffer that holds them. */
typedef struct inki_gl_fbo {
    unsigned framebuffer, picture, mask;
} inki_gl_fbo;

typedef struct inki_gl_renderer {
    inki_gl_driver driver;
    ink_allocator allocator;
    ink_error error;
    uint64_t draw_calls;
    uint64_t generation; /* advances with each verb and each flush */

    inki_gl_program programs[INKI_GL_PROGRAMS];
    unsigned vertex_array, quad_buffer, word_texture, blank_texture;
    size_t word_rows;
    inki_gl_list quads, words;
    inki_gl_textures textures;
    inki_gl_palettes palettes;

    /* The rest is for a canvas: a clash has none. */
    ink_canvas *canvas;
    const inki_backend *cpu_backend;
    unsigned features; /* of every program that draws on it */
    bool fetches;
    inki_gl_fbo target;
    inki_gl_fbo under;  /* copies for split batches to read, with no framebuffer */
    inki_gl_fbo window; /* a part of a window that is a surface */
    inki_gl_matching matching;
    inki_gl_list batches, passes, heights, depths, spare_quads, staging;
    int32_t floor; /* of the heights */
    inki_gl_material materials[INKI_GL_REMEMBERED_PAINTS];
} inki_gl_renderer;

/* renderer.c */

/* This library reads the core's private structs, so the two must be of one release. Importing the
 * options checks that, and comes before any look inside a canvas or cells. */
ink_status inki_gl_check_release(ink_error *error);
ink_status inki_gl_import_options(ink_gl_options *full, const ink_gl_options *given);

/* `allocator` is the one to use if the options name none. */
ink_status inki_gl_renderer_create(inki_gl_renderer **gl, const ink_gl_options *options,
                                   const ink_allocator *allocator);
void inki_gl_renderer_destroy(inki_gl_renderer *gl);

/* Ends a public call: gives the context back, and copies a failure to `error`, if not NULL. */
ink_status inki_gl_finish(inki_gl_renderer *gl, ink_status status, ink_error *error);

/* Adds `count` uninitialised items and returns the first, or explains and returns NULL. */
void *inki_gl_append(inki_gl_renderer *gl, inki_gl_list *list, size_t count, size_t item_bytes);

/* The same in place of the list's old items. */
void *inki_gl_scratch(inki_gl_renderer *gl, inki_gl_list *list, size_t count, size_t item_bytes);

/* Adds words from the start of a texel, and says in `first` where they are. */
uint32_t *inki_gl_append_words(inki_gl_renderer *gl, size_t count, uint32_t *first);

/* The same with the words' values, and false for a failure. */
bool inki_gl_copy_words(inki_gl_renderer *gl, const void *values, size_t bytes, uint32_t *first);

/* Borrows the context, and gives it the quads, the words and the new palettes. */
ink_status inki_gl_send(inki_gl_renderer *gl);

/* Makes ready to draw. The palettes and the words are added to `textures`, which is by unit. */
ink_status inki_gl_prepare(inki_gl_renderer *gl, unsigned features,
                           const inki_gl_uniforms *uniforms, unsigned *textures);
void inki_gl_draw_quads(inki_gl_renderer *gl, size_t first, size_t count);

/* textures.c */

inki_gl_image inki_gl_image_of(const ink_surface *surface);

/* Finds or makes the texture of an image, and pins it. One that is found may be stale: refresh
 * it. */
ink_status inki_gl_find_texture(inki_gl_renderer *gl, inki_gl_texture **texture,
                                const inki_gl_image *image);
bool inki_gl_is_stale(const inki_gl_texture *texture, ink_rect area);
ink_status inki_gl_refresh(inki_gl_renderer *gl, inki_gl_texture *texture, ink_rect area);

/* The same for any area. If that is stale in a small image, all of it is refreshed, so that the
 * draws that follow need not flush again. */
ink_status inki_gl_refresh_near(inki_gl_renderer *gl, inki_gl_texture *texture, ink_rect area);

/* Finds a texture and refreshes all of it. */
ink_status inki_gl_fresh_texture(inki_gl_renderer *gl, inki_gl_texture **texture,
                                 const inki_gl_image *image);

/* A pinned texture is not dropped to make room for another of the same draw. It may be NULL. */
void inki_gl_pin_texture(inki_gl_renderer *gl, inki_gl_texture *texture);
void inki_gl_unpin_textures(inki_gl_renderer *gl);
void inki_gl_drop_textures(inki_gl_renderer *gl);

/* palettes.c */

/* Whether `count` more rows fit. If not, draw whatever uses the old ones, and forget them. */
bool inki_gl_rows_fit(const inki_gl_renderer *gl, size_t count);
void inki_gl_forget_rows(inki_gl_renderer *gl);

void inki_gl_send_rows(inki_gl_renderer *gl);

/* Each finds a row, or adds it. A NULL palette is all black. */
inki_gl_row inki_gl_palette_row(inki_gl_renderer *gl, const ink_palette *palette);
uint16_t inki_gl_cycled_row(inki_gl_renderer *gl, const ink_palette *palette, uint32_t tick);

/* The target's entries, of which only those that can be matched are opaque. */
uint16_t inki_gl_matchable_row(inki_gl_renderer *gl);

/* The target's nearest entry to each of a palette's, in red. */
uint16_t inki_gl_nearest_row(inki_gl_renderer *gl, const ink_palette *palette);

bool inki_gl_can_match(inki_gl_renderer *gl);
ink_status inki_gl_update_inverse_table(inki_gl_renderer *gl);

/* material.c */

/* What a verb draws from. A shape has no texture, and of its surface only the format. */
typedef struct inki_gl_source {
    const ink_surface *surface;
    inki_gl_texture *texture;
    bool is_map;
    const inki_texture *warped; /* for warps */
} inki_gl_source;

/* Gives the material for a paint over `area`, and makes room in the queue for a quad and its words.
 * `slot` is any number that helps to tell one verb's paints apart. */
ink_status inki_gl_find_material(inki_gl_renderer *gl, const inki_gl_material **material,
                                 const inki_gl_source *source, const inki_paint *paint, size_t slot,
                                 ink_rect area);

/* unmatched.c: for a material that may fail, these tell the canvas if a texel of this draw does. */

void inki_gl_check_texels(ink_canvas *canvas, const ink_surface *source,
                          const inki_placement *place, const inki_paint *paint, int32_t bank);
void inki_gl_check_warp(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warp,
                        const inki_paint *paint);
void inki_gl_check_color(ink_canvas *canvas, ink_rect area, ink_color color,
                         const inki_paint *paint);

/* warps.c */

ink_status inki_gl_warps(inki_gl_renderer *gl, const inki_texture *texture, const inki_warp *warps,
                         size_t count, const inki_paint *paint);

/* The parts of a material that only warps have. */
ink_status inki_gl_add_map_textures(inki_gl_renderer *gl, inki_gl_material *material,
                                    const ink_tilemap *map, const inki_paint *paint);
ink_status inki_gl_add_warp_source(inki_gl_renderer *gl, inki_gl_material *material,
                                   const inki_texture *texture, const inki_paint *paint);

/* queue.c */

/* Adds a quad over `area` with the material's paint, or explains and returns NULL. */
inki_gl_quad *inki_gl_queue_quad(inki_gl_renderer *gl, const inki_gl_material *material,
                                 ink_rect area);
ink_status inki_gl_queue_clear(inki_gl_renderer *gl, ink_rect area, ink_rgba pixel);
ink_status inki_gl_flush_queue(inki_gl_renderer *gl);

/* passes.c */

/* Sorts a batch's quads into passes, which it adds to the renderer's. */
ink_status inki_gl_split_batch(inki_gl_renderer *gl, inki_gl_batch *batch);

/* framebuffers.c */

enum { INKI_GL_WINDOW_SIDE = 1024 };

ink_status inki_gl_make_target(inki_gl_renderer *gl);
ink_status inki_gl_make_under(inki_gl_renderer *gl);
ink_status inki_gl_make_window(inki_gl_renderer *gl);
void inki_gl_drop_fbo(inki_gl_renderer *gl, inki_gl_fbo *fbo);

/* Copies an area of the target to `under`. */
void inki_gl_copy_under(inki_gl_renderer *gl, ink_rect area);

/* Reads the corner of the bound framebuffer into `area` of a surface. */
ink_status inki_gl_read_into(inki_gl_renderer *gl, ink_surface *surface, ink_rect area);

/* Both flush first. */
ink_status inki_gl_download_target(inki_gl_renderer *gl);
ink_status inki_gl_upload_target(inki_gl_renderer *gl);

/* verbs.c */

ink_status inki_gl_sprites(inki_gl_renderer *gl, const ink_surface *surface,
                           const ink_sprite *sprites, size_t count, inki_paints *paints);
ink_status inki_gl_fill(inki_gl_renderer *gl, const ink_rect *rects, size_t count, ink_color color,
                        const inki_paint *paint);
ink_status inki_gl_tilemap(inki_gl_renderer *gl, const ink_tilemap *map, int32_t x, int32_t y,
                           const inki_paint *paint);

/* Finds the texture of a map's tiles. */
ink_status inki_gl_open_tileset(inki_gl_renderer *gl, inki_gl_source *source,
                                const ink_tilemap *map);

/* A map cell as the shader's word. */
static inline uint32_t inki_gl_cell_word(ink_map_cell cell)
{
    return cell.tile | (uint32_t)cell.bank << 16 | (uint32_t)cell.flip << 24;
}

/* present.c */

/* A picture of `size`, enlarged by pixels / texels, with its corner at `at` in a window. */
typedef struct inki_gl_scanout {
    const ink_view *view;
    const ink_cells *cells; /* NULL without clash */
    ink_point size, pixels, texels;
    int64_t x, y;
    ink_rect viewport;
    bool is_window; /* it goes to the caller's framebuffer, whose top is GL's last row */
    int show;
    unsigned features;
    unsigned textures[INKI_GL_UNITS];
} inki_gl_scanout;

/* Draws on the bound framebuffer. */
ink_status inki_gl_show(inki_gl_renderer *gl, inki_gl_scanout *scanout);
ink_status inki_gl_present(inki_gl_renderer *gl, ink_surface *window, const ink_view *view);

/* An axis whose first pixel is `at` pixels into a box that stretches `texels` over `pixels`. */
static inline inki_gl_axis inki_gl_axis_at(int32_t origin, int64_t at, int32_t pixels,
                                           int32_t texels)
{
    if (pixels == texels) {
        return (inki_gl_axis){(uint32_t)origin, 0, 1, 1};
    }
    uint64_t remainder =
        ((uint64_t)at * (uint64_t)texels + (uint64_t)texels / 2) % (uint64_t)pixels;
    return (inki_gl_axis){(uint32_t)origin, (uint32_t)remainder, (uint32_t)texels,
                          (uint32_t)pixels};
}

static inline inki_gl_quad inki_gl_quad_over(ink_rect area, const inki_gl_paint *paint)
{
    const inki_gl_axis still = {.pixels = 1};
    return (inki_gl_quad){.x = (uint16_t)area.x,
                          .y = (uint16_t)area.y,
                          .width = (uint16_t)area.width,
                          .height = (uint16_t)area.height,
                          .across = still,
                          .down = still,
                          .paint = *paint};
}

#endif
