#include "crowd.h"

/* The paint is one array, so that it changes in one call: the place and the frame, two swaps, and
 * the flash with the opacity. */
enum { PAINT_VECTORS = 1 + 2 * SWAPS + 1 };

static const char vertex_text[] = "#version 300 es\n"
                                  "uniform vec4 paint[6];"
                                  "out vec2 texel;"
                                  "void main() {"
                                  "  vec2 corner = 16.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);"
                                  "  texel = (paint[0].zw + corner) / 128.0;"
                                  "  vec2 place = (paint[0].xy + corner) / vec2(320, 180) - 1.0;"
                                  "  gl_Position = vec4(place, 0, 1);"
                                  "}";

static const char fragment_text[] =
    "#version 300 es\n"
    "precision highp float;"
    "uniform vec4 paint[6];"
    "uniform sampler2D sheet;"
    "in vec2 texel;"
    "out vec4 color;"
    "bool same(vec3 a, vec3 b) { return all(lessThan(abs(a - b), vec3(0.002))); }"
    "void main() {"
    "  vec3 rgb = texture(sheet, texel).rgb;"
    "  if (same(rgb, vec3(1, 0, 1))) discard;"
    "  rgb = same(rgb, paint[1].rgb) ? paint[2].rgb : same(rgb, paint[3].rgb) ? paint[4].rgb : rgb;"
    "  color = vec4(paint[5].x > 0.0 ? vec3(1) : rgb, paint[5].y);"
    "}";

static GLint paint_location;

void usual_start(const crowd *work)
{
    GLuint program = glCreateProgram();
    for (int n = 0; n < 2; n++) {
        const char *text = n ? fragment_text : vertex_text;
        GLuint shader = glCreateShader(n ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &text, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    paint_location = glGetUniformLocation(program, "paint");

    (void)headless_screen_create(GL_RGBA8, WIDTH, HEIGHT);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SHEET_SIDE, SHEET_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 ink_surface_row(work->sheet, 0));
    glDisable(GL_DITHER);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void put_color(GLfloat *vector, ink_color color)
{
    for (int channel = 0; channel < 3; channel++) {
        vector[channel] = (GLfloat)(color >> (16 - 8 * channel) & 255) / 255;
    }
}

void usual_draw(const crowd *work)
{
    (work->paints[0].opacity ? glEnable : glDisable)(GL_BLEND);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 1});
    for (const ink_sprite *sprite = work->sprites; sprite < work->sprites + SPRITES; sprite++) {
        const ink_paint *paint = &work->paints[sprite->paint];
        GLfloat vectors[PAINT_VECTORS][4] = {{(GLfloat)sprite->x, (GLfloat)sprite->y,
                                              (GLfloat)sprite->frame.x, (GLfloat)sprite->frame.y}};
        for (int n = 0; n < SWAPS; n++) {
            put_color(vectors[1 + 2 * n], paint->swaps[n].from);
            put_color(vectors[2 + 2 * n], paint->swaps[n].to);
        }
        vectors[PAINT_VECTORS - 1][0] = paint->flash ? 1 : 0;
        vectors[PAINT_VECTORS - 1][1] = paint->opacity ? (GLfloat)(paint->opacity & 255) / 255 : 1;
        glUniform4fv(paint_location, PAINT_VECTORS, vectors[0]);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}
