#include "convert/retouch.h"

#include "convert/blur.h"

static bool crop_source(inki_job *job, ink_surface *source)
{
    ink_rect crop = job->options.crop;
    if (!crop.x && !crop.y && !crop.width && !crop.height) {
        return true;
    }
    if (crop.x < 0 || crop.y < 0 || crop.width < 1 || crop.height < 1 ||
        crop.width > source->width - crop.x || crop.height > source->height - crop.y) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                             "the crop of %ldx%ld at %ld,%ld is not inside the picture of %ldx%ld",
                             (long)crop.width, (long)crop.height, (long)crop.x, (long)crop.y,
                             (long)source->width, (long)source->height);
    }
    source->pixels = inki_pixel_at(source, crop.x, crop.y);
    source->width = crop.width;
    source->height = crop.height;
    return true;
}

/* An indexed source keeps its indices, and gets a palette in which the key is transparent. */
static bool key_entries(inki_job *job, ink_surface *source)
{
    ink_color key = job->options.key;
    ink_palette *keyed = inki_job_take(job, 1, sizeof *keyed);
    if (!keyed) {
        return false;
    }
    const ink_palette *own = source->palette;
    memcpy(keyed->colors, own->colors, sizeof own->colors);
    memcpy(keyed->reserved, own->reserved, sizeof own->reserved);
    keyed->count = own->count;
    keyed->hash = inki_scramble(own->hash ^ key);
    for (size_t index = 0; index < own->count; index++) {
        if (key == INK_INDEX(index) || key == INK_RGB(inki_rgb_of(own->colors[index]))) {
            keyed->colors[index].a = 0;
        }
    }
    source->palette = keyed;
    return true;
}

static bool key_pixels(inki_job *job, ink_surface *source)
{
    inki_picture keyed;
    if (INK_IS_INDEX(job->options.key)) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                             "the key is an index, but the picture has no palette");
    }
    if (!inki_picture_create(job, &keyed, (ink_point){source->width, source->height})) {
        return false;
    }
    ink_rgba *pixel = keyed.pixels;
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            ink_rgba color = inki_source_color(source, x, y);
            *pixel++ = job->options.key == INK_RGB(inki_rgb_of(color)) ? (ink_rgba){0} : color;
        }
    }
    *source = inki_picture_as_surface(keyed);
    return true;
}

const ink_surface *inki_job_source(inki_job *job, const ink_surface *source)
{
    ink_surface *view = inki_job_take(job, 1, sizeof *view);
    if (!view) {
        return NULL;
    }
    *view = *source;
    bool indexed = source->format == INK_FORMAT_INDEX8 && source->palette;
    bool good = crop_source(job, view) &&
                (job->options.key == INK_UNSET || (indexed ? key_entries : key_pixels)(job, view));
    return good ? view : NULL;
}

static bool changes_tones(const ink_convert_options *options)
{
    return options->brightness || options->contrast || options->saturation || options->sharpen ||
           options->gamma != 1;
}

bool inki_job_retouches(const inki_job *job)
{
    return changes_tones(&job->options) || job->options.allowed_count > 0;
}

static uint8_t nearest_code(float value)
{
    return (uint8_t)inki_clamp_float(value + 0.5F, 0, 255);
}

/* These work on sRGB codes, as a paint program's do. Contrast turns about the middle grey, with a
 * slope from 0 to 10. */
static uint8_t toned_code(const ink_convert_options *options, int code)
{
    float contrast = (float)options->contrast / 100;
    float slope = contrast < 0 ? 1 + contrast : 1 / (1 - 0.9F * contrast);
    float value = ((float)code / 255 + (float)options->brightness / 200 - 0.5F) * slope + 0.5F;
    return nearest_code(255 * inki_power(inki_clamp_float(value, 0, 1), 1 / options->gamma));
}

bool inki_retouch(inki_job *job, inki_picture picture)
{
    const ink_convert_options *options = &job->options;
    if (!changes_tones(options)) {
        return inki_job_ok(job);
    }
    const inki_allocation *mark = job->allocations;
    size_t area = inki_picture_area(picture);
    float *soft = inki_job_take(job, area, sizeof *soft);
    for (size_t at = 0; soft && at < area; at++) {
        soft[at] = inki_exact_luma(picture.pixels[at]);
    }
    if (!soft || (options->sharpen && !inki_blur(job, picture, soft, 1))) {
        return false;
    }
    uint8_t tones[256];
    for (int code = 0; code < 256; code++) {
        tones[code] = toned_code(options, code);
    }
    float gain = 1 + (float)options->saturation / 100;
    float sharpening = (float)options->sharpen / (options->sharpen < 0 ? 100.0F : 50.0F);
    for (size_t at = 0; at < area; at++) {
        ink_rgba *pixel = &picture.pixels[at];
        float luma = inki_exact_luma(*pixel);
        float sharp = luma + sharpening * (luma - soft[at]);
        if (pixel->a) {
            pixel->r = tones[nearest_code(sharp + gain * ((float)pixel->r - luma))];
            pixel->g = tones[nearest_code(sharp + gain * ((float)pixel->g - luma))];
            pixel->b = tones[nearest_code(sharp + gain * ((float)pixel->b - luma))];
        }
    }
    inki_job_rewind(job, mark);
    return true;
}

void inki_job_pick_background(inki_job *job, const ink_surface *source)
{
    enum { NEARLY_BLACK = 56 };
    size_t clear = 0;
    size_t dark = 0;
    size_t light = 0;
    for (int32_t y = 0; y < source->height && job->options.background == INK_UNSET; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            ink_rgba color = inki_source_color(source, x, y);
            bool is_dark = INKI_MAX(color.r, INKI_MAX(color.g, color.b)) < NEARLY_BLACK;
            ++*(!inki_is_solid(color) ? &clear : is_dark ? &dark : &light);
        }
    }
    if (clear > 0 && dark > 8 * light) {
        job->options.background = INK_RGB(0xFFFFFF);
        inki_job_warn(job, INK_CHANGE_OTHER,
                      "the picture is black on transparency, so it was laid over white");
    }
}
