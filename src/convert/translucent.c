#include "convert/translucent.h"

/* The lanes hold red, green and blue times alpha, then alpha. */
static inki_vec premultiplied(ink_rgba color)
{
    return inki_vec_scale((inki_vec){{color.r, color.g, color.b, 255}}, (float)color.a / 255);
}

static float composite_distance2(inki_vec first, inki_vec second)
{
    inki_vec over_black = inki_vec_sub(first, second);
    inki_vec over_white = inki_vec_sub(over_black, inki_vec_all(over_black.lane[3]));
    return inki_vec_dot(over_black, over_black) + inki_vec_dot(over_white, over_white);
}

/* Gives the error too, which without an entry is that of rounding the alpha. */
static int32_t nearest_composite(const inki_bin *entries, int32_t count, ink_rgba color,
                                 float *least)
{
    inki_vec point = premultiplied(color);
    int32_t best = -1;
    *least = composite_distance2(
        point, premultiplied(inki_with_alpha(color, inki_is_solid(color) ? 255 : 0)));
    for (int32_t n = 0; n < count; n++) {
        float distance = composite_distance2(point, premultiplied(entries[n].color));
        best = distance < *least ? n : best;
        *least = INKI_MIN(distance, *least);
    }
    return best;
}

int32_t inki_nearest_translucent(const inki_histogram *entries, ink_rgba color)
{
    float error;
    return nearest_composite(entries->bins, entries->count, color, &error);
}

/* One round of Lloyd's method. Gives the bin that is left with the most error, or -1. */
static int32_t regroup_translucent(const inki_histogram *counted, inki_bin *entries, int32_t count)
{
    inki_vec sums[INK_MAX_COLORS] = {0};
    float pixels[INK_MAX_COLORS] = {0};
    int32_t worst = -1;
    float most = 0;
    for (int32_t n = 0; n < counted->count; n++) {
        inki_bin bin = counted->bins[n];
        float error;
        int32_t entry = nearest_composite(entries, count, bin.color, &error);
        error *= (float)bin.count;
        worst = error > most ? n : worst;
        most = INKI_MAX(error, most);
        if (entry >= 0) {
            sums[entry] = inki_vec_step(sums[entry], premultiplied(bin.color), (float)bin.count);
            pixels[entry] += (float)bin.count;
        }
    }
    for (int32_t entry = 0; entry < count; entry++) {
        if (pixels[entry] > 0) {
            inki_vec rgb = inki_vec_add(inki_vec_scale(sums[entry], 255 / sums[entry].lane[3]),
                                        inki_vec_all(0.5F));
            entries[entry].color =
                (ink_rgba){(uint8_t)rgb.lane[0], (uint8_t)rgb.lane[1], (uint8_t)rgb.lane[2],
                           (uint8_t)(sums[entry].lane[3] / pixels[entry] + 0.5F)};
        }
    }
    return worst;
}

int32_t inki_cluster_translucent(const inki_histogram *counted, ink_rgba *colors, int32_t most)
{
    enum { SETTLING_ROUNDS = 4 };
    inki_bin entries[INK_MAX_COLORS] = {0};
    int32_t count = 0;
    for (int32_t round = 0; round < most + SETTLING_ROUNDS; round++) {
        int32_t worst = regroup_translucent(counted, entries, count);
        if (worst >= 0 && round < most) {
            entries[count++] = counted->bins[worst];
        }
    }
    for (int32_t n = 0; n < count; n++) {
        colors[n] = entries[n].color;
    }
    return count;
}
