/* Colour clash round a plain OpenGL game, whose shaders know nothing of it.
 *
 * Space switches the clash on and off. `inkblit-gl-clash FILE.bmp` saves one frame and quits. */
#include <inkblit/gl.h>

#include <GLES3/gl3.h>
#include <SDL.h>
#include <math.h>
#include <stdio.h>

enum { WIDTH = 256, HEIGHT = 192, SCALE = 3, RINGS = 9 };

/* The game: rings that drift about, each in a colour of its own. */

static GLuint start_game(void)
{
    static const char *const texts[] = {
        "#version 300 es\n"
        "uniform vec2 centre; out vec2 offset;"
        "void main() {"
        "  offset = 48.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 24.0;"
        "  gl_Position = vec4((centre + offset) / vec2(128, -96) + vec2(-1, 1), 0, 1);"
        "}",
        "#version 300 es\n"
        "precision highp float; uniform vec3 tint; in vec2 offset; out vec4 color;"
        "void main() {"
        "  float radius = length(floor(offset) + 0.5);"
        "  color = vec4(tint, radius < 22.0 && mod(radius, 8.0) < 5.0 ? 1.0 : 0.0);"
        "}"};
    GLuint program = glCreateProgram();
    for (int n = 0; n < 2; n++) {
        GLuint shader = glCreateShader(n ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &texts[n], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0, 0, 0, 1);
    return program;
}

static ink_point place_of(int ring, uint32_t tick)
{
    double time = tick / 90.0 + ring;
    return (ink_point){(int32_t)(128 + 100 * sin(time * 0.7 + ring * ring)),
                       (int32_t)(96 + 70 * sin(time * 1.1))};
}

static uint32_t color_of(int ring)
{
    static const uint32_t colors[] = {0xff0000, 0xff00ff, 0x00ff00, 0x00ffff, 0xffff00, 0xffffff};
    return colors[ring % 6];
}

static void draw_game(GLuint program, uint32_t tick)
{
    for (int ring = 0; ring < RINGS; ring++) {
        ink_point at = place_of(ring, tick);
        uint32_t rgb = color_of(ring);
        glUniform2f(glGetUniformLocation(program, "centre"), (float)at.x, (float)at.y);
        glUniform3f(glGetUniformLocation(program, "tint"), (float)(rgb >> 16) / 255,
                    (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

/* What clash adds: each ring inks the 8x8 cells that it touches, and two calls wrap the drawing. */

static void ink_the_cells(ink_cells *cells, uint32_t tick)
{
    for (int ring = 0; ring < RINGS; ring++) {
        ink_point at = place_of(ring, tick);
        for (int32_t row = (at.y - 21) / 8; row <= (at.y + 20) / 8; row++) {
            for (int32_t column = (at.x - 21) / 8; column <= (at.x + 20) / 8; column++) {
                (void)ink_cells_set(cells, column, row, (ink_cell){.ink = INK_RGB(color_of(ring))});
            }
        }
    }
}

static ink_status draw_frame(GLuint program, ink_gl_clash *clash, const ink_view *view,
                             ink_error *error)
{
    glClear(GL_COLOR_BUFFER_BIT);
    ink_status status = ink_gl_clash_begin(clash, view, error);
    draw_game(program, view->tick);
    return status == INK_OK ? ink_gl_clash_end(clash, error) : status;
}

/* The window. */

static SDL_Window *open_window(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8); /* the one-bit picture is kept there */
    SDL_Window *window =
        SDL_CreateWindow("Space switches the clash", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         SCALE * WIDTH, SCALE * HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    return window;
}

static bool keep_playing(ink_view *view)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        view->clash ^= key == SDLK_SPACE;
    }
    return true;
}

static const char *save_frame(const char *path)
{
    SDL_Surface *frame = SDL_CreateRGBSurfaceWithFormat(0, SCALE * WIDTH, SCALE * HEIGHT, 32,
                                                        SDL_PIXELFORMAT_RGBA32);
    for (int y = 0; frame && y < frame->h; y++) {
        glReadPixels(0, frame->h - 1 - y, frame->w, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     (uint8_t *)frame->pixels + y * frame->pitch);
    }
    bool saved = frame && SDL_SaveBMP(frame, path) == 0;
    SDL_FreeSurface(frame);
    return saved ? NULL : SDL_GetError();
}

int main(int argc, char **argv)
{
    SDL_Window *window = open_window();
    if (!window) {
        fprintf(stderr, "inkblit-gl-clash: no OpenGL window: %s\n", SDL_GetError());
        return 1;
    }
    GLuint program = start_game();
    ink_error error;
    ink_cells *cells = NULL;
    ink_gl_clash *clash = NULL;
    const char *failure = NULL;
    if (ink_cells_create(&cells, INK_CELLS(.width = WIDTH, .height = HEIGHT, .error = &error)) ||
        ink_gl_clash_create(&clash, cells,
                            INK_GL(.load = SDL_GL_GetProcAddress, .error = &error))) {
        failure = error.message;
    }
    for (ink_view view = *INK_VIEW(.clash = true); !failure && keep_playing(&view); view.tick++) {
        ink_the_cells(cells, view.tick);
        if (draw_frame(program, clash, &view, &error) != INK_OK) {
            failure = error.message;
        } else if (argc > 1) {
            failure = save_frame(argv[1]);
            break;
        }
        SDL_GL_SwapWindow(window);
    }
    if (failure) {
        fprintf(stderr, "inkblit-gl-clash: %s\n", failure);
    }
    ink_gl_clash_destroy(clash);
    ink_cells_destroy(cells);
    SDL_Quit();
    return failure ? 1 : 0;
}
