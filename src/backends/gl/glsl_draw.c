/* The GLSL that draws: the pixel rules, mirroring shade.h and color.h of the core. */
#include "backends/gl/shaders.h"

/* clang-format off */

/* The pattern, the stencil and the key set, from an inki_gl_selection. */
const char inki_glsl_select[] = INKI_GLSL(
    uniform highp sampler2D stencil;

    /* An output that can be fetched starts as what the target holds. */
    ivec4 under(highp sampler2D copy, vec4 fetched)
    {
        if (!has(FEATURES, INKI_GL_BLENDS)) {
            return ivec4(0);
        }
        return has(FEATURES, INKI_GL_FETCHES) ? to_bytes(fetched)
                                              : bytes_at(copy, ivec2(gl_FragCoord.xy));
    }

    bool has_bit(int first_word, int bit) { return has(word_at(first_word + (bit >> 5)) >> (bit & 31), 1); }

    int stencil_index(ivec2 pixel)
    {
        if (has(choices.w, INKI_GL_OWN_STENCIL)) {
            return under(picture, new_pixel).r;
        }
        ivec2 size = textureSize(stencil, 0);
        bool inside = has(choices.w, INKI_GL_HAS_STENCIL) && all(lessThan(pixel, size));
        return inside ? bytes_at(stencil, min(pixel, size - 1)).r : 0;
    }

    bool is_selected(int index)
    {
        int pattern = 4 * choices.y - 20;
        int keys = pattern + 4;
        int stencil_passes = keys + 8;
        ivec2 pixel = ivec2(gl_FragCoord.xy);
        return has_bit(pattern, (pixel.y & 7) * 8 + 7 - (pixel.x & 7)) &&
               (index == NO_INDEX || !has_bit(keys, index & 255)) &&
               has_bit(stencil_passes, stencil_index(pixel));
    }
);

/* Steps 1 to 7. */
const char inki_glsl_shade[] = INKI_GLSL(
    /* A texel has two names as a colour argument. With no index, the second is -1. */
    ivec2 names_of(Texel texel)
    {
        return ivec2(RGB_TAG | rgb_of(texel.color), INDEX_TAG | texel.index);
    }

    bool matches(int wanted, ivec2 names) { return wanted == names.x || wanted == names.y; }

    /* What the first matching pair swaps to, or 0. */
    int swapped(ivec2 names)
    {
        int to = 0;
        for (int n = 0; 2 * n < choices.z && to == 0; n++) {
            ivec4 pairs = four_words(choices.y + n);
            to = matches(pairs.x, names) ? pairs.y : matches(pairs.z, names) ? pairs.w : 0;
        }
        return to;
    }

    Texel shade(Texel texel)
    {
        int flags = choices.w;
        ivec2 names = names_of(texel);
        bool has_own_alpha = texel.index == NO_INDEX || has(flags, INKI_GL_HAS_OWN);
        if ((has_own_alpha && texel.color.a == 0) || matches(choices.x, names)) {
            discard;
        }
        int to = swapped(names);
        if (to != 0) {
            texel.index = has(to, INDEX_TAG) ? to & 255 : NO_INDEX;
            texel.color.rgb = channels_of(to);
        }
        if (texel.index != NO_INDEX) {
            texel.index = (texel.index + texel.bank) & 255;
            texel.color = entry(rows.y, texel.index);
        }
        texel.tone = (77 * texel.color.r + 150 * texel.color.g + 29 * texel.color.b + 128) >> 8;
        if (has(flags, INKI_GL_RAMPS)) {
            texel.color.rgb = mix_rgb(dark, bright, texel.tone).rgb;
        }
        texel.color = mul8(texel.color, light);
        if (has(flags, INKI_GL_RAW)) {
            texel.color.a = 255;
        }
        return texel;
    }
);

/* Colour matching on an indexed target. */
const char inki_glsl_match[] = INKI_GLSL(
    uniform highp sampler2D inverse_table;
    uniform ivec4 target; /* palette row, matchable row, colour count, table bits */

    /* Where the target has no entry to match, a texel that needs one is left out. */
    void require_entries()
    {
        if (target.w == 0) {
            discard;
        }
    }

    int through_table(ivec4 color)
    {
        require_entries();
        int bits = target.w;
        ivec3 cell = color.rgb >> (8 - bits);
        int place = (cell.r << bits | cell.g) << bits | cell.b;
        int row_bits = 3 * bits >> 1;
        return bytes_at(inverse_table, ivec2(place & ((1 << row_bits) - 1), place >> row_bits)).r;
    }

    /* The index rides in the low byte of the distance, so the lowest wins a tie. */
    int nearest(ivec4 color)
    {
        require_entries();
        int best = 0x7FFFFFFF;
        for (int index = 0; index < target.z; index++) {
            ivec4 other = entry(target.y, index);
            ivec3 gap = (other.rgb - color.rgb) * (other.rgb - color.rgb);
            best = other.a < 255 ? best : min(best, (gap.r + gap.g + gap.b) << 8 | index);
        }
        return best & 255;
    }

    /* What a texel would store if it were opaque. */
    int matched_index(Texel texel, bool is_indexed)
    {
        if (rows.w != INKI_GL_NO_FLASH) {
            return rows.w;
        }
        if (!is_indexed) {
            return through_table(texel.color);
        }
        if (texel.index != NO_INDEX) {
            bool same = entry(target.x, texel.index) == ivec4(texel.color.rgb, 255);
            if (has(choices.w, INKI_GL_KEEPS_INDEX) || (same && texel.index < target.z)) {
                return texel.index;
            }
            if (has(choices.w, INKI_GL_HAS_NEAREST)) {
                return entry(rows.z, texel.index).r;
            }
        }
        return nearest(texel.color);
    }
);

/* Step 8, and the mask. */
const char inki_glsl_draw[] = INKI_GLSL(
    uniform highp sampler2D blend_table;

    ivec4 combined(ivec4 d, ivec4 s)
    {
        int mode = modes.z;
        return mode == INK_BLEND_ADD ? min(d + s, 255)
             : mode == INK_BLEND_SUBTRACT ? max(d - s, 0)
             : mode == INK_BLEND_MULTIPLY ? mul8(d, s) : s;
    }

    /* Where the target is opaque, this comes to mix(d, b, a). */
    ivec4 blended(ivec4 d, ivec4 s)
    {
        ivec4 b = mix_rgb(s, combined(d, s), d.a);
        int ws = s.a * 255;
        int wd = d.a * (255 - s.a);
        ivec4 sum = b * ws + d * wd + ((ws + wd) >> 1);
        ivec2 weight = ivec2(ws + wd);
        return ivec4(divide(sum.rg, ivec2(0), ivec2(0), weight),
                     divide(sum.bb, ivec2(0), ivec2(0), weight).x,
                     s.a + mul8(d, 255 - s).a);
    }

    int blended_index(int d, Texel texel, bool is_indexed)
    {
        bool has_table = has(FEATURES, INKI_GL_BLENDS) && has(choices.w, INKI_GL_HAS_TABLE);
        bool replaces = texel.color.a == 255 && modes.z == INK_BLEND_OVER;
        if (has(FEATURES, INKI_GL_BLENDS) && !has_table && !replaces) {
            ivec4 color = entry(target.x, d);
            return through_table(mix_rgb(color, combined(color, texel.color), texel.color.a));
        }
        int index = matched_index(texel, is_indexed);
        return has_table ? bytes_at(blend_table, ivec2(d, index)).r : index;
    }

    int edited_mask(int bits, Texel texel)
    {
        int role = modes.w;
        bool is_paper = role == INK_ROLE_PAPER || (role == INK_ROLE_TONE && texel.tone < 128);
        return texel.color.a < 128 ? bits
             : role == INK_ROLE_XOR ? bits ^ INK_MASK_INK
             : role == INK_ROLE_EXEMPT ? (bits & INK_MASK_INK) | INK_MASK_EXEMPT
             : is_paper ? 0 : INK_MASK_INK;
    }

    /* What fixed-function blending is to add, or to multiply by. */
    ivec4 premultiplied(ivec4 color)
    {
        ivec4 neutral = ivec4(modes.z == INK_BLEND_MULTIPLY ? 255 : 0);
        bool covers = modes.z == INK_BLEND_OVER || modes.z == INK_BLEND_MULTIPLY;
        return ivec4(mix_rgb(neutral, color, color.a).rgb, covers ? color.a : 0);
    }

    void main()
    {
        Texel raw = raw_texel();
        if (has(FEATURES, INKI_GL_GENERAL) && has(choices.w, INKI_GL_SELECTS) && !is_selected(raw.index)) {
            discard;
        }
        Texel texel = shade(raw);
        if (texel.color.a == 0) {
            discard;
        }
        ivec4 result = texel.color;
        if (has(FEATURES, INKI_GL_INDEXED)) {
            result.r = blended_index(under(picture, new_pixel).r, texel, raw.index != NO_INDEX);
        } else if (has(FEATURES, INKI_GL_BLENDS)) {
            result = blended(target_color(under(picture, new_pixel)), result);
        } else if (has(FEATURES, INKI_GL_FIXED)) {
            result = premultiplied(result);
        }
        new_pixel = vec4(result) / 255.0;
        if (has(FEATURES, INKI_GL_CELLS)) {
            new_mask = vec4(edited_mask(under(mask, new_mask).r, texel)) / 255.0;
        }
    }
);

/* clang-format on */
