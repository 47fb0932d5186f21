/* The OpenGL back end, in the library inkblit-gl: the same canvas and verbs, with the same pixels.
 *
 * It runs on the caller's OpenGL ES 3.0, WebGL 2 or desktop 3.3 context, and needs no GL header or
 * library. That context must be current in every call on an attached canvas or a clash, destroy
 * included, but for abandoning. Each call puts back the GL state that it changed. */
#ifndef INKBLIT_GL_H
#define INKBLIT_GL_H

#include <inkblit/present.h>

INK_BEGIN_DECLS

/* Finds a GL function by name: SDL_GL_GetProcAddress, or with a cast glfwGetProcAddress or
 * eglGetProcAddress. It is used only during the call that it is given to. */
typedef void *(*ink_gl_loader)(const char *name);

/* How a draw that depends on what is under it, such as a translucent one, reads the target. */
typedef enum ink_gl_blending {
    INK_GL_BLENDING_EXACT, /* by framebuffer fetch where the driver has it, else as SPLIT */
    INK_GL_BLENDING_SPLIT, /* exact too: another draw call wherever such draws overlap */
    INK_GL_BLENDING_FIXED  /* fixed-function blending, where overlaps cost nothing and a channel
                              may be off by one. It takes the target as opaque, and acts as EXACT
                              on an indexed target or with cells. See docs/opengl.md */
} ink_gl_blending;

typedef struct ink_gl_options {
    size_t size;
    ink_gl_loader load;
    const ink_allocator *allocator; /* default: the canvas's, or the cells' */
    ink_error *error;
    ink_gl_blending blending;
    int32_t cache_megabytes; /* of source pixels to keep as textures, each with a copy in main
                                memory. The sources of one draw are kept regardless. Default: 64 */
} ink_gl_options;
#define INK_GL(...) INK_OPTIONS(ink_gl_options, __VA_ARGS__)

/* Moves a canvas to the GPU, with its picture and its mask. After a failure it is still on the CPU.
 *
 * From here on the verbs queue their draws, having read all that they need, and the memory of the
 * target and the mask is stale until ink_gl_download. ink_present with a NULL window presents to
 * the viewport of the bound framebuffer; with a surface, it reads the result back into that. */
INK_API ink_status ink_gl_attach(ink_canvas *canvas, const ink_gl_options *options);

/* The next six refuse a canvas that is not attached. A failure is returned, and also kept on the
 * canvas with its message. */

/* Downloads the picture, frees the GL objects and moves the canvas back to the CPU, even if the
 * download fails. There is no need to detach a canvas before destroying it. */
INK_API ink_status ink_gl_detach(ink_canvas *canvas);

/* For after a lost context: moves the canvas back to the CPU with no GL call, so that no object of
 * a new context is deleted for having the same name. No context need be current. What was drawn
 * since the last download is gone. The canvas can then be attached again, or destroyed. */
INK_API ink_status ink_gl_abandon(ink_canvas *canvas);

/* Gives the queued draws to the driver. Presenting and the calls below do so by themselves. */
INK_API ink_status ink_gl_flush(ink_canvas *canvas);

/* Copies the picture and the mask from the GPU to the target and the cells, whatever the clip. */
INK_API ink_status ink_gl_download(ink_canvas *canvas);

/* The reverse: replaces what the GPU holds, after you have changed their memory yourself. */
INK_API ink_status ink_gl_upload(ink_canvas *canvas);

/* The name of the GL_TEXTURE_2D that holds all that has been drawn so far, or 0 on failure. Its row
 * 0 is the top. It is GL_RGBA8 for any 32-bit target, or GL_R8 with index / 255 in red. The canvas
 * owns it, and the name stays the same while attached. */
INK_API uint32_t ink_gl_texture(ink_canvas *canvas);

/* The GL draw calls made since attaching, presenting included; 0 for a canvas on the CPU. Queued
 * draws count once they are flushed. */
INK_API uint64_t ink_gl_draw_calls(const ink_canvas *canvas);

/* Colour clash for a game that does its own GL drawing, with no canvas. The alpha that the game
 * draws becomes the one-bit picture, so its framebuffer needs an alpha channel. */
typedef struct ink_gl_clash ink_gl_clash;

/* `cells` is borrowed: it must outlive the clash, and may be changed at any time. */
INK_API ink_status ink_gl_clash_create(ink_gl_clash **clash, const ink_cells *cells,
                                       const ink_gl_options *options);
INK_API void ink_gl_clash_destroy(ink_gl_clash *clash);

/* Destroys a clash whose context was lost, with no GL call. */
INK_API void ink_gl_clash_abandon(ink_gl_clash *clash);

/* Call after clearing and before drawing. It stretches the cells over the viewport, and sets the
 * alpha there from their mask. Until the end call, alpha is writable and blends by GL_MAX.
 *
 * Of the view, `clash` switches the effect on: without it, both calls do nothing. The palettes,
 * which are borrowed until the end call, the tick and the fade act as in ink_present. Its size,
 * position, scanlines and border are not used. `error` may be NULL. */
INK_API ink_status ink_gl_clash_begin(ink_gl_clash *clash, const ink_view *view, ink_error *error);

/* Call after drawing, with the same framebuffer bound. Each pixel takes its cell's ink where alpha
 * is 1 and its paper where alpha is 0, and becomes opaque. What is drawn later does not clash. */
INK_API ink_status ink_gl_clash_end(ink_gl_clash *clash, ink_error *error);

INK_END_DECLS

#endif
