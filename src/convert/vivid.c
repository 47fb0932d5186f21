/* The vivid look. A dither of coarse colours has little contrast to spare, and shows dark tones as
 * a few lone dots. So the picture is given more contrast, light and colour than it should seem to
 * have, as an artist would give it. */
#include "convert/blur.h"
#include "convert/histogram.h"
#include "convert/hue.h"
#include "convert/look.h"

enum { TONE_STEPS = 256 };

typedef struct vivid_run {
    const inki_gamma *gamma;
    inki_picture picture;
    float amount;
    float *lightness;
    inki_histogram available;    /* a pixel that is one of these colours stays as it is */
    inki_vec darkest, lightest;  /* of the target's colours, in Oklab */
    bool monochrome;             /* they are all tints of one hue, or grey */
    float black, white;          /* the lightnesses that become those two */
    float curve[TONE_STEPS + 2]; /* from one to the other */
} vivid_run;

static bool study_colors(inki_job *job, vivid_run *run, const inki_swatches *colors)
{
    run->darkest = inki_vec_of(colors ? 1 : 0, 0, 0);
    run->lightest = inki_vec_of(colors ? 0 : 1, 0, 0);
    run->monochrome = colors != NULL;
    if (!inki_histogram_begin(job, &run->available, INK_MAX_COLORS)) {
        return false;
    }
    inki_vec first_hue = inki_vec_all(0);
    for (int32_t index = 0; colors && index < colors->count; index++) {
        inki_vec oklab = colors->oklab[index];
        if (!colors->usable[index]) {
            continue;
        }
        inki_histogram_add(&run->available, colors->colors[index]);
        run->darkest = oklab.lane[0] <= run->darkest.lane[0] ? oklab : run->darkest;
        run->lightest = oklab.lane[0] >= run->lightest.lane[0] ? oklab : run->lightest;
        if (inki_chroma_of(oklab) > 0.04F) {
            inki_vec hue = inki_vec_scale(inki_vec_of(oklab.lane[1], oklab.lane[2], 0),
                                          1 / inki_chroma_of(oklab));
            first_hue = inki_vec_dot(first_hue, first_hue) > 0 ? first_hue : hue;
            run->monochrome = run->monochrome && inki_vec_dot(hue, first_hue) > 0.6F;
        }
    }
    return true;
}

/* Unsharp masking at two radii: one for features, and one for the light and shade of whole
 * things. */
static bool add_local_contrast(inki_job *job, vivid_run *run)
{
    inki_picture picture = run->picture;
    size_t area = inki_picture_area(picture);
    float *fine = inki_job_take(job, area, sizeof *fine);
    float *broad = inki_job_take(job, area, sizeof *broad);
    run->lightness = inki_job_take(job, area, sizeof *run->lightness);
    if (!fine || !broad || !run->lightness) {
        return false;
    }
    for (size_t at = 0; at < area; at++) {
        run->lightness[at] = fine[at] = broad[at] =
            inki_oklab_of(run->gamma, picture.pixels[at]).lane[0];
    }
    if (!inki_blur(job, picture, fine, 1) ||
        !inki_blur(job, picture, broad, INKI_MAX(picture.width, picture.height) / 16 + 2)) {
        return false;
    }
    for (size_t at = 0; at < area; at++) {
        /* Dark things need the most help. A strong edge needs none, and would only get a halo. */
        float detail = run->lightness[at] - fine[at];
        float shade = run->lightness[at] - broad[at];
        run->lightness[at] +=
            run->amount * (1.5F * (1.4F - fine[at]) * detail / (1 + 4 * fabsf(detail)) +
                           0.4F * shade / (1 + 4 * fabsf(shade)));
    }
    return true;
}

static float percentile(const uint32_t counts[TONE_STEPS], float share)
{
    float left = 0;
    for (int step = 0; step < TONE_STEPS; step++) {
        left += share * (float)counts[step];
    }
    int step = 0;
    for (; step < TONE_STEPS - 1 && left >= (float)counts[step]; step++) {
        left -= (float)counts[step];
    }
    return ((float)step + 0.5F) / TONE_STEPS;
}

/* Stretches the tones, within reason, and bends them to bring the middle one to where the most
 * shades show: for a dither, that is well above half way. */
static void fit_tone_curve(vivid_run *run, bool dithered)
{
    uint32_t counts[TONE_STEPS] = {0};
    for (size_t at = 0; at < inki_picture_area(run->picture); at++) {
        if (inki_is_solid(run->picture.pixels[at])) {
            counts[(int)inki_clamp_float(run->lightness[at] * TONE_STEPS, 0, TONE_STEPS - 1)]++;
        }
    }
    float reach = run->monochrome ? 1 : sqrtf(run->amount);
    run->black = reach * INKI_MIN(percentile(counts, 0.02F), 0.3F);
    run->white = 1 - reach * INKI_MIN(1 - percentile(counts, 0.99F), 0.25F);
    float middle =
        inki_clamp_float((percentile(counts, 0.5F) - run->black) / (run->white - run->black), 0, 1);
    float power = dithered ? 0.9F : 1.3F;
    while (power > 0.6F && inki_power(middle, power) < (dithered ? 0.72F : 0.52F)) {
        power -= 0.02F;
    }
    power = 1 - run->amount * (1 - power);
    for (int step = 0; step < TONE_STEPS + 2; step++) {
        float tone = INKI_MIN((float)step / TONE_STEPS, 1);
        run->curve[step] = inki_power(tone, power);
    }
}

INKI_INLINE float curved_tone(const vivid_run *run, float lightness)
{
    float place =
        TONE_STEPS * inki_clamp_float((lightness - run->black) / (run->white - run->black), 0, 1);
    const float *curve = &run->curve[(int)place];
    return curve[0] + (curve[1] - curve[0]) * (place - (float)(int)place);
}

/* Dull colours gain most, though not so dull that they pass for grey. Skin, which is a dull orange,
 * gains little, or it would be red. */
INKI_INLINE float chroma_gain(inki_vec oklab, float amount)
{
    float chroma = inki_chroma_of(oklab) + 1e-6F;
    float orange = (0.64F * oklab.lane[1] + 0.77F * oklab.lane[2]) / chroma;
    float saturation = chroma / (oklab.lane[0] + 0.01F);
    float skin = inki_clamp_float((orange - 0.86F) * 14, 0, 1) *
                 inki_clamp_float((0.26F - saturation) * 14, 0, 1);
    float colored = inki_clamp_float((chroma - 0.012F) / 0.02F, 0, 1);
    return 1 + 1.4F * amount * colored * (1 - 0.8F * skin) / (1 + 8 * chroma);
}

/* Where a colour is too light for its chroma, each gives way a little. */
INKI_INLINE inki_vec into_gamut(inki_vec oklab)
{
    inki_vec rgb = inki_rgb_of_lms(inki_lms_of_oklab(oklab));
    for (int step = 0; step < 24; step++) {
        float most = INKI_MAX(rgb.lane[0], INKI_MAX(rgb.lane[1], rgb.lane[2]));
        float least = INKI_MIN(rgb.lane[0], INKI_MIN(rgb.lane[1], rgb.lane[2]));
        if (most < 1.02F && least > -0.005F) {
            break;
        }
        float dimming = most > 1 ? 0.1F * inki_chroma_of(oklab) : 0;
        oklab = inki_vec_mul(oklab, inki_vec_of(1 - dimming, 0.95F, 0.95F));
        rgb = inki_rgb_of_lms(inki_lms_of_oklab(oklab));
    }
    return rgb;
}

INKI_INLINE void make_band_vivid(const vivid_run *run, int32_t band)
{
    size_t width = (size_t)run->picture.width;
    size_t end = (size_t)inki_band_end(band, run->picture.height) * width;
    for (size_t at = (size_t)band * INKI_BAND * width; at < end; at++) {
        ink_rgba *pixel = &run->picture.pixels[at];
        if (!inki_is_solid(*pixel) || inki_histogram_find(&run->available, *pixel) >= 0) {
            continue;
        }
        inki_vec made = inki_vec_step(run->darkest, inki_vec_sub(run->lightest, run->darkest),
                                      curved_tone(run, run->lightness[at]));
        if (!run->monochrome) {
            inki_vec own = inki_oklab_of(run->gamma, *pixel);
            float lift = inki_clamp_float((made.lane[0] + 0.1F) / (own.lane[0] + 0.1F), 0.3F, 1.3F);
            float gain = inki_is_neutral(*pixel) ? 0 : lift * chroma_gain(own, run->amount);
            made = inki_vec_of(made.lane[0], gain * own.lane[1], gain * own.lane[2]);
        }
        *pixel = inki_with_alpha(inki_encode_rgb(run->gamma, into_gamut(made)), pixel->a);
    }
}
INKI_TASK(vivid_task, make_band_vivid);

static bool is_near_but_not(ink_rgba color, ink_rgba other)
{
    int step = abs(color.r - other.r) + abs(color.g - other.g) + abs(color.b - other.b);
    return step > 0 && step <= 9;
}

/* A plain ground, such as a cartoon has, takes one available colour, and so is not dithered. It is
 * the commonest colour, if that is far commoner than the shades next to it. */
static bool settle_plain_ground(inki_job *job, inki_picture picture, const inki_swatches *colors)
{
    enum { SAMPLES = 2048 };
    inki_histogram sampled;
    if (!inki_histogram_begin(job, &sampled, SAMPLES)) {
        return false;
    }
    inki_bin ground = {0};
    for (uint64_t n = 0; n < SAMPLES; n++) {
        ink_rgba color = picture.pixels[inki_scramble(n + 1) % inki_picture_area(picture)];
        inki_bin bin = sampled.bins[inki_histogram_add(&sampled, color)];
        ground = color.a == 255 && bin.count > ground.count ? bin : ground;
    }
    uint32_t shades = 0;
    for (int32_t n = 0; n < sampled.count; n++) {
        shades += is_near_but_not(sampled.bins[n].color, ground.color) ? sampled.bins[n].count : 0;
    }
    if (ground.count > SAMPLES / 12 && ground.count > 6 * shades) {
        ink_rgba plain = colors->colors[inki_nearest_in_hue(
            colors, inki_oklab_of(&job->gamma, ground.color), colors->groups[0].index[0])];
        for (ink_rgba *pixel = picture.pixels; pixel < picture.pixels + inki_picture_area(picture);
             pixel++) {
            bool same = inki_color_key(*pixel) == inki_color_key(ground.color);
            *pixel =
                same || (pixel->a == 255 && is_near_but_not(*pixel, ground.color)) ? plain : *pixel;
        }
    }
    return true;
}

bool inki_make_vivid(inki_job *job, inki_picture picture, inki_target target, float amount)
{
    vivid_run run = {.gamma = &job->gamma, .picture = picture, .amount = amount};
    if (study_colors(job, &run, target.colors) && add_local_contrast(job, &run)) {
        fit_tone_curve(&run, job->options.dither != INK_DITHER_NONE);
        if (!target.colors || settle_plain_ground(job, picture, target.colors)) {
            inki_job_run(job, vivid_task, &run, inki_band_count(picture.height));
        }
    }
    return inki_job_ok(job);
}
