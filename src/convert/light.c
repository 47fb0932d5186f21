#include "convert/light.h"

/* Newton's method from above, for a value in 0 to 1. */
static double fifth_root(double value)
{
    double root = 1;
    for (int n = 0; n < 12; n++) {
        root = (4 * root + value / (root * root * root * root)) / 5;
    }
    return root;
}

void inki_gamma_fill(inki_gamma *gamma)
{
    for (int code = 0; code < 256; code++) {
        double value = code / 255.0;
        double base = (value + 0.055) / 1.055;
        double curved = base * base * fifth_root(base * base);
        gamma->linear[code] = (float)(value <= 0.04045 ? value / 12.92 : curved);
    }
}

static uint8_t nearest_srgb_code(const inki_gamma *gamma, float light)
{
    int code = 0;
    for (int step = 128; step; step /= 2) {
        float boundary = gamma->linear[code + step - 1] + gamma->linear[code + step];
        code += 2 * light > boundary ? step : 0;
    }
    return (uint8_t)code;
}

ink_rgba inki_encode_rgb(const inki_gamma *gamma, inki_vec rgb)
{
    return (ink_rgba){nearest_srgb_code(gamma, rgb.lane[0]), nearest_srgb_code(gamma, rgb.lane[1]),
                      nearest_srgb_code(gamma, rgb.lane[2]), 255};
}

inki_vec inki_rgb_of_lms(inki_vec lms)
{
    static const inki_vec columns[3] = {{{4.0767416621F, -1.2684380046F, -0.0041960863F, 0}},
                                        {{-3.3077115913F, 2.6097574011F, -0.7034186147F, 0}},
                                        {{0.2309699292F, -0.3413193965F, 1.7076147010F, 0}}};
    return inki_vec_transform(columns, lms);
}

inki_vec inki_lms_of_oklab(inki_vec oklab)
{
    static const inki_vec columns[3] = {{{1, 1, 1, 0}},
                                        {{0.3963377774F, -0.1055613458F, -0.0894841775F, 0}},
                                        {{0.2158037573F, -0.0638541728F, -1.2914855480F, 0}}};
    inki_vec roots = inki_vec_transform(columns, oklab);
    return inki_vec_mul(roots, inki_vec_square(roots));
}

inki_vec inki_clip_to_gamut(inki_vec lms)
{
    inki_vec rgb = inki_rgb_of_lms(lms);
    for (int n = 0; n < 3; n++) {
        rgb.lane[n] = inki_clamp_float(rgb.lane[n], 0, 1);
    }
    return inki_lms_of_rgb(rgb);
}

/* Each bit of the exponent brings in a square root, which every system rounds alike. */
float inki_power(float value, float exponent)
{
    enum { FRACTION_BITS = 10 };
    int bits = (int)(exponent * (1 << FRACTION_BITS) + 0.5F);
    float result = 1;
    for (int n = 0; n < bits >> FRACTION_BITS; n++) {
        result *= value;
    }
    for (int bit = FRACTION_BITS - 1; bit >= 0; bit--) {
        value = sqrtf(value);
        result *= bits >> bit & 1 ? value : 1;
    }
    return result;
}
