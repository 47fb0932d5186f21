#include "sdl.h"

#include <dlfcn.h>
#include <stdio.h>

/* The two versions differ in names and in how a surface is made. An SDL_Rect is laid out as an
 * ink_rect, an SDL_Color as an ink_rgba, and no result but a pointer is looked at. */
struct sdl {
    bool is_third;
    char version[24];
    void *(*wrap2)(void *pixels, int width, int height, int depth, int pitch, uint32_t format);
    void *(*wrap3)(int width, int height, uint32_t format, void *pixels, int pitch);
    runner_function *destroy, *destroy_palette;
    void *(*create_palette)(int count);
    void (*set_colors)(void *palette, const ink_rgba *colors, int first, int count);
    void (*set_palette)(void *surface, void *palette);
    void (*set_key)(void *surface, int enabled, uint32_t key);
    void (*set_rle)(void *surface, int enabled);
    void (*set_blend_mode)(void *surface, uint32_t mode);
    void (*blit)(void *source, const ink_rect *from, void *target, ink_rect *to);
    void (*stretch2)(void *source, const ink_rect *from, void *target, ink_rect *to);
    void (*stretch3)(void *source, const ink_rect *from, void *target, ink_rect *to, int mode);
    void (*version2)(uint8_t *version);
    int (*version3)(void);
};

const sdl *sdl_libraries[3];

static bool open_sdl(sdl *library, const char *path, bool third)
{
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        fprintf(stderr, "inkblit-bench: going on without SDL%d: %s\n", 2 + third, dlerror());
        return false;
    }
    library->is_third = third;
    bind_function(handle, &library->destroy, third ? "SDL_DestroySurface" : "SDL_FreeSurface");
    bind_function(handle, &library->destroy_palette,
                  third ? "SDL_DestroyPalette" : "SDL_FreePalette");
    bind_function(handle, &library->create_palette,
                  third ? "SDL_CreatePalette" : "SDL_AllocPalette");
    bind_function(handle, &library->set_colors, "SDL_SetPaletteColors");
    bind_function(handle, &library->set_palette, "SDL_SetSurfacePalette");
    bind_function(handle, &library->set_key, third ? "SDL_SetSurfaceColorKey" : "SDL_SetColorKey");
    bind_function(handle, &library->set_rle, "SDL_SetSurfaceRLE");
    bind_function(handle, &library->set_blend_mode, "SDL_SetSurfaceBlendMode");
    bind_function(handle, &library->blit, third ? "SDL_BlitSurface" : "SDL_UpperBlit");
    uint8_t parts[3];
    if (third) {
        bind_function(handle, &library->wrap3, "SDL_CreateSurfaceFrom");
        bind_function(handle, &library->stretch3, "SDL_BlitSurfaceScaled");
        bind_function(handle, &library->version3, "SDL_GetVersion");
        int number = library->version3();
        parts[0] = (uint8_t)(number / 1000000);
        parts[1] = (uint8_t)(number / 1000 % 1000);
        parts[2] = (uint8_t)(number % 1000);
    } else {
        bind_function(handle, &library->wrap2, "SDL_CreateRGBSurfaceWithFormatFrom");
        bind_function(handle, &library->stretch2, "SDL_UpperBlitScaled");
        bind_function(handle, &library->version2, "SDL_GetVersion");
        library->version2(parts);
    }
    snprintf(library->version, sizeof library->version, "%d.%d.%d", parts[0], parts[1], parts[2]);
    return true;
}

void sdl_load(const char *sdl3_path)
{
    static sdl both[2];
    size_t count = 0;
    if (open_sdl(&both[0], "libSDL2-2.0.so.0", false)) {
        sdl_libraries[count++] = &both[0];
    }
    if (open_sdl(&both[1], sdl3_path, true)) {
        sdl_libraries[count] = &both[1];
    }
}

const char *sdl_name(const sdl *library)
{
    return library->is_third ? "SDL3" : "SDL2";
}

const char *sdl_version(const sdl *library)
{
    return library->version;
}

void *sdl_wrap(const sdl *library, race *contest, const ink_surface *surface, sdl_style style)
{
    /* SDL_PIXELFORMAT_INDEX8, ABGR8888, ARGB8888, XBGR8888 and XRGB8888. */
    static const uint32_t formats[] = {[INK_FORMAT_INDEX8] = 0x13000801,
                                       [INK_FORMAT_RGBA32] = 0x16762004,
                                       [INK_FORMAT_BGRA32] = 0x16362004,
                                       [INK_FORMAT_RGBX32] = 0x16561804,
                                       [INK_FORMAT_BGRX32] = 0x16161804};
    ink_format format = ink_surface_format(surface);
    int width = ink_surface_width(surface);
    int height = ink_surface_height(surface);
    int pitch = ink_surface_stride(surface);
    void *pixels = ink_surface_row(surface, 0);
    void *made = library->is_third ? library->wrap3(width, height, formats[format], pixels, pitch)
                                   : library->wrap2(pixels, width, height, format ? 32 : 8, pitch,
                                                    formats[format]);
    must(made ? INK_OK : INK_ERROR_MEMORY);
    race_defer(contest, library->destroy, made);
    if (format == INK_FORMAT_INDEX8) {
        void *palette = library->create_palette(256);
        library->set_colors(palette, ink_palette_colors(contest->palette), 0, 256);
        library->set_palette(made, palette);
        library->destroy_palette(palette);
    }
    library->set_key(made, style.keyed, 0);
    library->set_rle(made, style.rle);
    library->set_blend_mode(made, style.blended);
    return made;
}

void sdl_blit(const sdl *library, void *source, const ink_rect *from, void *target, int32_t x,
              int32_t y)
{
    library->blit(source, from, target, &(ink_rect){x, y, 0, 0});
}

void sdl_stretch(const sdl *library, void *source, void *target)
{
    if (library->is_third) {
        library->stretch3(source, NULL, target, NULL, 0);
    } else {
        library->stretch2(source, NULL, target, NULL);
    }
}
