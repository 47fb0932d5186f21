/* The GLSL that finds the texel under a pixel, mirroring placement.h and warp.h of the core. */
#include "backends/gl/shaders.h"

/* clang-format off */

/* Sprites, and the strips of a map. */
const char inki_glsl_tiles[] = INKI_GLSL(
    uniform ivec4 source; /* format, width, fold bits, height */

    ivec2 mirrors(int flip) { return ivec2(has(flip, INK_FLIP_X), has(flip, INK_FLIP_Y)); }
    ivec2 turned(ivec2 point, int flip) { return has(flip, INK_FLIP_DIAGONAL) ? point.yx : point; }

    /* Where a place in an image is in its texture. */
    ivec2 folded(ivec2 place, int width, int fold_bits)
    {
        int fold = place.y >> fold_bits;
        return place + ivec2(fold * width, -fold << fold_bits);
    }

    ivec2 place_in_sprite()
    {
        return origin() + turned(texel_offset() * (1 - 2 * mirrors(modes.x)), modes.x);
    }

    /* A map cell is a word: the tile in its low half, then the bank, then the flip. */
    ivec2 place_in_tile(int cell, ivec2 in_cell, ivec2 pitch, ivec2 side, inout int bank)
    {
        int top = (cell & 0xFFFF) * side.y;
        int flip = cell >> 24;
        if (top >= source.w) {
            discard;
        }
        bank += cell >> 16 & 255;
        ivec2 size = turned(side, flip);
        ivec2 place = divide(size >> 1, in_cell, size, pitch);
        place += mirrors(flip) * (size - 1 - 2 * place);
        return turned(place, flip) + ivec2(0, top);
    }

    ivec2 place_in_strip(inout int bank)
    {
        ivec2 offset = pixel_offset();
        int column = divide(remainder(), offset, ivec2(1), pixels()).x;
        ivec2 in_cell = remainder() - ivec2(column * pixels().x, 0) + offset;
        return place_in_tile(word_at(origin().x + column), in_cell, pixels(), texels(), bank);
    }
);

/* Warps. `across` is the start, and `down` has the steps, the source, the mosaic and the wraps. */
const char inki_glsl_warp[] = INKI_GLSL(
    uniform highp sampler2D map_cells, map_flags;

    /* GLSL leaves the division of a negative number undefined. */
    int floor_mod(int value, int divisor)
    {
        int left = int(uint(value < 0 ? ~value : value) % uint(divisor));
        return value < 0 ? divisor - 1 - left : left;
    }

    /* The whole part of start + x * step_x + y * step_y. There are no 64-bit integers, so the
     * fractions are summed in two halves of 12 bits, which leaves room for a count of 16. */
    ivec2 warped_place()
    {
        ivec2 pixel = ivec2(gl_FragCoord.xy);
        ivec2 count = pixel - ivec2(uvec2(pixel) % uint(down.z)) - box.xy;
        ivec4 step_x = four_words(down.x);
        ivec4 step_y = four_words(down.x + 1);
        ivec2 low = (across.zw & 4095) + count.x * (step_x.zw & 4095) + count.y * (step_y.zw & 4095);
        ivec2 high = (across.zw >> 12) + count.x * (step_x.zw >> 12) + count.y * (step_y.zw >> 12);
        return across.xy + count.x * step_x.xy + count.y * step_y.xy + (high + (low >> 12) >> 12);
    }

    int reach(int place, int side, bool wraps)
    {
        if (!wraps && uint(place) >= uint(side)) {
            discard;
        }
        return wraps ? floor_mod(place, side) : place;
    }

    /* Where the picture wraps, so does a place before its scroll is added, lest the sum overflow. */
    ivec2 place_in_frame(ivec2 size)
    {
        ivec2 place = warped_place();
        bool wraps_y = has(down.w, 2);
        place.x = reach(place.x, size.x, has(down.w, 1));
        ivec4 columns = four_words(down.y + 1);
        if (columns.y > 0) {
            int scroll = word_at(columns.x + int(uint(place.x) / uint(columns.z) % uint(columns.y)));
            place.y = scroll + (wraps_y ? floor_mod(place.y, size.y) : place.y);
        }
        return ivec2(place.x, reach(place.y, size.y, wraps_y));
    }

    /* As inki_shown_cell. */
    int shown_cell(ivec2 at, ivec4 tiles)
    {
        ivec4 picks = four_words(down.y + 3);
        if (picks.w >= 0) {
            return picks.w;
        }
        ivec4 cell = bytes_at(map_cells, at);
        int tile = cell.y << 8 | cell.x;
        int shown = tile < tiles.w ? word_at(tiles.z + tile) : tile;
        int flags = shown >> 16 | (picks.z != 0 ? bytes_at(map_flags, at).r : 0);
        if ((flags & picks.x) != picks.x || has(flags, picks.y)) {
            discard;
        }
        ivec2 own = turned(mirrors(cell.w), modes.x);
        int flip = (cell.w & INK_FLIP_DIAGONAL | own.x * INK_FLIP_X | own.y * INK_FLIP_Y) ^ modes.x;
        return shown & 0xFFFF | cell.z << 16 | flip << 24;
    }

    ivec2 place_in_warp(inout int bank)
    {
        ivec4 frame = four_words(down.y);
        ivec2 place = place_in_frame(frame.zw);
        if (has(FEATURES, INKI_GL_MAP)) {
            ivec4 tiles = four_words(down.y + 2);
            ivec2 side = ivec2(source.y, tiles.x);
            ivec2 cell = ivec2(uvec2(place) / uvec2(side));
            ivec2 at = folded(cell, int(uint(frame.z) / uint(side.x)), tiles.y);
            return place_in_tile(shown_cell(at, tiles), place - cell * side, side, side, bank);
        }
        return ivec2(reach(place.x + frame.x, source.y, false), reach(place.y + frame.y, source.w, false));
    }
);

/* Reading the texel. */
const char inki_glsl_source[] = INKI_GLSL(
    uniform highp sampler2D source_texels;

    const int NO_INDEX = -1;

    struct Texel {
        ivec4 color; /* after step 7, its alpha is the coverage */
        int index;
        int bank;
        int tone;
    };

    ivec2 place_in_source(inout int bank)
    {
        if (has(FEATURES, INKI_GL_GENERAL) && has(choices.w, INKI_GL_WARPS)) {
            return place_in_warp(bank);
        }
        return has(FEATURES, INKI_GL_MAP) ? place_in_strip(bank) : place_in_sprite();
    }

    ivec4 stored_color(ivec4 bytes)
    {
        int format = source.x;
        bool blue_first = format == INK_FORMAT_BGRA32 || format == INK_FORMAT_BGRX32;
        bool opaque = format == INK_FORMAT_RGBX32 || format == INK_FORMAT_BGRX32;
        ivec4 color = ivec4(blue_first ? bytes.bgr : bytes.rgb, opaque ? 255 : bytes.a);
        return format == INK_FORMAT_GREY_ALPHA ? bytes.rrrg : color;
    }

    /* The texel's raw index, if it has one, and its own colour. */
    Texel raw_texel()
    {
        Texel texel = Texel(ivec4(0), NO_INDEX, modes.y, 0);
        if (!has(FEATURES, INKI_GL_MAP) && has(choices.w, INKI_GL_FILLS)) {
            int color = origin().x;
            texel.color = ivec4(channels_of(color), 255);
            texel.index = has(color, INDEX_TAG) ? color & 255 : NO_INDEX;
        } else {
            ivec2 place = place_in_source(texel.bank);
            ivec4 bytes = bytes_at(source_texels, folded(place, source.y, source.z));
            texel.color = stored_color(bytes);
            texel.index = source.x == INK_FORMAT_INDEX8 ? bytes.r : NO_INDEX;
        }
        if (texel.index != NO_INDEX) {
            texel.color = entry(rows.x, texel.index);
        }
        return texel;
    }
);

/* clang-format on */
