/* The GLSL that every program shares, and that which presents. All colour arithmetic is in highp
 * integers, which are exact on every driver. */
#include "backends/gl/shaders.h"

/* clang-format off */

/* An inki_gl_quad, on its way from the vertex shader to the fragment shader. */
const char inki_glsl_quad[] = INKI_GLSL(
    precision highp float;
    precision highp int;

    uniform ivec4 viewport;

    VARYING ivec4 box, across, down;
    VARYING ivec4 choices;               /* key, first swap, swap count, flags */
    VARYING ivec4 dark, bright, light;
    VARYING ivec4 modes;                 /* flip, bank, blend, role */
    VARYING ivec4 rows;                  /* own, look-up, nearest; then the flash index */
);

const char inki_glsl_vertex[] = INKI_GLSL(
    layout(location = 0) in uvec4 in_box;
    layout(location = 1) in uvec4 in_across;
    layout(location = 2) in uvec4 in_down;
    layout(location = 3) in uvec4 in_choices;
    layout(location = 4) in uvec4 in_dark;
    layout(location = 5) in uvec4 in_bright;
    layout(location = 6) in uvec4 in_light;
    layout(location = 7) in uvec4 in_modes;
    layout(location = 8) in uvec4 in_rows;

    void main()
    {
        box = ivec4(in_box);
        across = ivec4(in_across);
        down = ivec4(in_down);
        choices = ivec4(in_choices);
        dark = ivec4(in_dark);
        bright = ivec4(in_bright);
        light = ivec4(in_light);
        modes = ivec4(in_modes);
        rows = ivec4(in_rows);

        uvec2 corner = in_box.xy + in_box.zw * uvec2(gl_VertexID & 1, gl_VertexID >> 1);
        vec2 place = vec2(corner) * 2.0 / vec2(abs(viewport.zw)) - 1.0;
        gl_Position = vec4(place.x, viewport.w < 0 ? -place.y : place.y, 0.0, 1.0);
    }
);

/* What drawing and presenting share. */
const char inki_glsl_pixels[] = INKI_GLSL(
    uniform highp sampler2D palettes, picture, mask;
    uniform highp usampler2D words;

    bool has(int bits, int bit) { return (bits & bit) != 0; }

    ivec4 to_bytes(vec4 color) { return ivec4(color * 255.0 + 0.5); }
    ivec4 bytes_at(highp sampler2D image, ivec2 at) { return to_bytes(texelFetch(image, at, 0)); }
    ivec4 entry(int row, int index) { return bytes_at(palettes, ivec2(index, row)); }

    ivec4 four_words(int texel)
    {
        int row = int(uint(texel) / uint(INKI_GL_WORD_TEXELS));
        return ivec4(texelFetch(words, ivec2(texel - row * INKI_GL_WORD_TEXELS, row), 0));
    }

    int word_at(int place)
    {
        ivec4 four = four_words(place >> 2);
        ivec2 two = has(place, 2) ? four.zw : four.xy;
        return has(place, 1) ? two.y : two.x;
    }

    /* The alpha of a target with an X format says only whether the pixel has been drawn on. */
    ivec4 target_color(ivec4 bytes)
    {
        return ivec4(bytes.rgb, has(FEATURES, INKI_GL_OPAQUE) ? 255 : bytes.a);
    }

    int rgb_of(ivec4 color) { return color.r << 16 | color.g << 8 | color.b; }
    ivec3 channels_of(int rgb) { return ivec3(rgb >> 16, rgb >> 8, rgb) & 255; }

    /* Multiplying by 257 / 65536 divides by 255, exactly, for every sum that can occur. */
    ivec4 mix8(ivec4 a, ivec4 b, ivec4 t) { return (a * (255 - t) + b * t + 128) * 257 >> 16; }
    ivec4 mul8(ivec4 a, ivec4 b) { return mix8(ivec4(0), a, b); }
    ivec4 mix_rgb(ivec4 a, ivec4 b, int t) { return mix8(a, b, ivec4(t, t, t, 0)); }

    /* (start + count * each) / divisor, where the dividend may need 62 bits but the quotient is
     * small. Floats come within one of it, and then the remainder, which fits 32 bits, tells. */
    ivec2 divide(ivec2 start, ivec2 count, ivec2 each, ivec2 divisor)
    {
        ivec2 guess = ivec2((vec2(start) + vec2(count) * vec2(each)) / vec2(divisor) + 0.5);
        uvec2 left = uvec2(start) + uvec2(count) * uvec2(each) - uvec2(guess) * uvec2(divisor);
        return guess - ivec2(left >> 31);
    }

    /* How far this pixel is from the quad's top left one. */
    ivec2 pixel_offset()
    {
        ivec2 pixel = ivec2(gl_FragCoord.xy) - viewport.xy;
        return ivec2(pixel.x, viewport.w < 0 ? -viewport.w - 1 - pixel.y : pixel.y) - box.xy;
    }

    /* The members of the quad's two axes, paired. */
    ivec2 origin() { return ivec2(across.x, down.x); }
    ivec2 remainder() { return ivec2(across.y, down.y); }
    ivec2 texels() { return ivec2(across.z, down.z); }
    ivec2 pixels() { return ivec2(across.w, down.w); }

    ivec2 texel_offset() { return divide(remainder(), pixel_offset(), texels(), pixels()); }
);

/* Presenting. */
const char inki_glsl_view[] = INKI_GLSL(
    uniform highp usampler2D grid; /* each ink_cell: ink, paper, blink */
    uniform ivec4 view;            /* cell width, cell height, blink phase, what to show */

    ivec4 cell_color(ivec2 place, int row, bool is_ink)
    {
        uvec4 cell = texelFetch(grid, divide(place, ivec2(0), ivec2(0), view.xy), 0);
        bool blinks = cell.z != 0u && view.z != 0;
        int color = int(is_ink != blinks ? cell.x : cell.y);
        return has(color, INDEX_TAG) ? entry(row, color & 255) : ivec4(channels_of(color), 255);
    }

    ivec4 shown_color(ivec2 place, int row)
    {
        int show = view.w;
        if (has(FEATURES, INKI_GL_CELLS)) {
            if (show > INKI_GL_SHOW_MASK) {
                return ivec4(cell_color(place, row, show == INKI_GL_SHOW_INK).rgb, 255);
            }
            int bits = bytes_at(mask, place).r;
            if (show == INKI_GL_SHOW_MASK) {
                return ivec4(has(bits, INK_MASK_INK) ? 255 : 0);
            }
            if (!has(bits, INK_MASK_EXEMPT)) {
                return cell_color(place, row, has(bits, INK_MASK_INK));
            }
        }
        ivec4 pixel = bytes_at(picture, place);
        return has(FEATURES, INKI_GL_INDEXED) ? entry(row, pixel.r) : target_color(pixel);
    }

    vec3 linear(vec3 srgb)
    {
        return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
    }

    ivec4 faded(ivec4 color) { return mix_rgb(color, light, light.a); }

    /* A tap is a word: the first texel in its low half, the next one's weight, and the shade. */
    ivec4 filtered_line(int tap, int line, int row)
    {
        ivec2 place = ivec2(tap & 0xFFFF, line);
        int weight = tap >> 16 & 255;
        return mix8(faded(shown_color(place, row)),
                    faded(shown_color(place + ivec2(sign(weight), 0), row)), ivec4(weight));
    }

    ivec4 filtered_color()
    {
        ivec2 at = origin() + pixel_offset();
        ivec2 taps = ivec2(word_at(at.x), word_at(at.y));
        int line = taps.y & 0xFFFF;
        int weight = taps.y >> 16 & 255;
        ivec4 color = mix8(filtered_line(taps.x, line, rows.y),
                           filtered_line(taps.x, line + sign(weight), rows.x), ivec4(weight));
        return mix_rgb(color, ivec4(0), taps.y >> 24 & 255);
    }

    void main()
    {
        ivec4 color = has(choices.w, INKI_GL_FILLS) ? faded(dark)
                    : has(FEATURES, INKI_GL_FILTERS) ? filtered_color()
                    : faded(shown_color(origin() + texel_offset(), rows.y));
        new_pixel = vec4(color) / 255.0;
        if (has(FEATURES, INKI_GL_SRGB)) {
            new_pixel.rgb = linear(new_pixel.rgb);
        }
    }
);

/* clang-format on */
