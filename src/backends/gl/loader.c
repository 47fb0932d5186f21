/* Loading OpenGL's functions, and finding out what the context has. */
#include "backends/gl/driver.h"

#define REQUIRED(result, name, parameters)                                                         \
    {#name, offsetof(inki_gl_driver, name), INKI_GL_EXT_NONE},
#define OPTIONAL_IN(extension, result, name, parameters)                                           \
    {#name, offsetof(inki_gl_driver, name), INKI_GL_EXT_##extension},

static const struct {
    const char *name;
    size_t offset;
    inki_gl_extension extension;
} functions[] = {INKI_GL_FUNCTIONS(REQUIRED) INKI_GL_OPTIONAL_FUNCTIONS(OPTIONAL_IN)};

/* The versions that took an extension in, as 10 * major + minor, or 0 if none has. */
static const struct {
    int desktop, es;
} promotions[INKI_GL_EXTENSIONS] = {
    [INKI_GL_EXT_SRGB_CONTROL] = {33, 0},      [INKI_GL_EXT_CLIP_DISTANCES] = {33, 0},
    [INKI_GL_EXT_CLIP_CONTROL] = {45, 0},      [INKI_GL_EXT_SAMPLE_MASK] = {33, 31},
    [INKI_GL_EXT_ALPHA_TO_ONE] = {33, 0},      [INKI_GL_EXT_FEEDBACK_PAUSE] = {40, 30},
    [INKI_GL_EXT_PIPELINES] = {41, 31},        [INKI_GL_EXT_INDEXED_SWITCHES] = {33, 32},
    [INKI_GL_EXT_INDEXED_BLENDING] = {40, 32}, [INKI_GL_EXT_VIEWPORT_ARRAY] = {41, 0},
};

/* Otherwise a context has one by any of these names, and its functions end in the suffix. */
static const struct {
    inki_gl_extension extension;
    const char *name, *suffix;
} names[] = {
    {INKI_GL_EXT_FRAMEBUFFER_FETCH, "GL_EXT_shader_framebuffer_fetch", ""},
    {INKI_GL_EXT_SRGB_CONTROL, "GL_EXT_sRGB_write_control", ""},
    {INKI_GL_EXT_CLIP_DISTANCES, "GL_EXT_clip_cull_distance", ""},
    {INKI_GL_EXT_CLIP_DISTANCES, "GL_APPLE_clip_distance", ""},
    {INKI_GL_EXT_CLIP_CONTROL, "GL_ARB_clip_control", ""},
    {INKI_GL_EXT_CLIP_CONTROL, "GL_EXT_clip_control", "EXT"},
    {INKI_GL_EXT_ALPHA_TO_ONE, "GL_EXT_multisample_compatibility", ""},
    {INKI_GL_EXT_DEPTH_BOUNDS, "GL_EXT_depth_bounds_test", ""},
    {INKI_GL_EXT_PACK_INVERT, "GL_MESA_pack_invert", ""},
    {INKI_GL_EXT_PACK_REVERSE, "GL_ANGLE_pack_reverse_row_order", ""},
    {INKI_GL_EXT_FEEDBACK_PAUSE, "GL_ARB_transform_feedback2", ""},
    {INKI_GL_EXT_PIPELINES, "GL_ARB_separate_shader_objects", ""},
    {INKI_GL_EXT_PIPELINES, "GL_EXT_separate_shader_objects", "EXT"},
    {INKI_GL_EXT_INDEXED_SWITCHES, "GL_OES_draw_buffers_indexed", "OES"},
    {INKI_GL_EXT_INDEXED_SWITCHES, "GL_EXT_draw_buffers_indexed", "EXT"},
    {INKI_GL_EXT_INDEXED_BLENDING, "GL_ARB_draw_buffers_blend", "ARB"},
    {INKI_GL_EXT_INDEXED_BLENDING, "GL_OES_draw_buffers_indexed", "OES"},
    {INKI_GL_EXT_INDEXED_BLENDING, "GL_EXT_draw_buffers_indexed", "EXT"},
    {INKI_GL_EXT_VIEWPORT_ARRAY, "GL_ARB_viewport_array", ""},
    {INKI_GL_EXT_VIEWPORT_ARRAY, "GL_OES_viewport_array", "OES"},
};

/* Returns the name of a function that the loader lacks, or NULL if the context now has it all. */
static const char *load_extension(inki_gl_driver *driver, ink_gl_loader load,
                                  inki_gl_extension extension, const char *suffix)
{
    for (size_t n = 0; n < INKI_COUNT(functions); n++) {
        if (functions[n].extension == extension) {
            char name[64];
            (void)snprintf(name, sizeof name, "gl%s%s", functions[n].name, suffix);
            void *function = load(name);
            if (!function) {
                return functions[n].name;
            }
            memcpy((char *)driver + functions[n].offset, &function, sizeof function);
        }
    }
    driver->has[extension] = true;
    return NULL;
}

static void load_named_extensions(inki_gl_driver *driver, ink_gl_loader load)
{
    int count = 0;
    driver->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (int listed = 0; listed < count; listed++) {
        const char *name = driver->GetStringi(GL_EXTENSIONS, (unsigned)listed);
        for (size_t n = 0; name && n < INKI_COUNT(names); n++) {
            /* The desktop's EXT_separate_shader_objects is another extension than ES's. */
            bool is_for_es = names[n].suffix[0] == 'E';
            if (!driver->has[names[n].extension] && strcmp(name, names[n].name) == 0 &&
                !(is_for_es && driver->has[INKI_GL_EXT_DESKTOP])) {
                (void)load_extension(driver, load, names[n].extension, names[n].suffix);
            }
        }
    }
}

static void load_extensions(inki_gl_driver *driver, ink_gl_loader load, bool is_es, long version)
{
    for (int n = INKI_GL_EXT_NONE + 1; n < INKI_GL_EXTENSIONS; n++) {
        int since = is_es ? promotions[n].es : promotions[n].desktop;
        if (since && version >= since) {
            (void)load_extension(driver, load, (inki_gl_extension)n, "");
        }
    }
    int profile = 0;
    if (!is_es) {
        driver->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    }
    if (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) {
        (void)load_extension(driver, load, INKI_GL_EXT_COMPATIBILITY, "");
    }
    /* WebGL lists extensions whose constants are errors until the page has asked for them. */
    if (!driver->has[INKI_GL_EXT_WEBGL]) {
        load_named_extensions(driver, load);
    }
}

static ink_status refuse_missing(const char *name, ink_error *error)
{
    return INKI_FAIL(error, INK_ERROR_DRIVER,
                     "the loader has no gl%s: inkblit needs a current OpenGL ES 3.0, WebGL 2 or "
                     "OpenGL 3.3 context",
                     name);
}

/* The text is "3.3 ..." on the desktop, else "OpenGL ES 3.0 ..." or, for the same, "WebGL 2.0". */
static long version_in(const char *text)
{
    char *end = NULL;
    long major = strtol(text + strcspn(text, "0123456789"), &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return 10 * (INKI_MIN(major, 99) + (text[0] == 'W')) + INKI_MIN(minor, 9);
}

ink_status inki_gl_load(inki_gl_driver *driver, ink_gl_loader load, ink_error *error)
{
    /* The version comes first, because it explains a missing function best. */
    void *get_string = load("glGetString");
    if (!get_string) {
        return refuse_missing("GetString", error);
    }
    memcpy(&driver->GetString, &get_string, sizeof get_string);
    const char *text = driver->GetString(GL_VERSION);
    if (!text) {
        return INKI_FAIL(error, INK_ERROR_DRIVER, "no OpenGL context is current on this thread");
    }
    driver->has[INKI_GL_EXT_WEBGL] = strstr(text, "WebGL") != NULL;
    bool is_es = driver->has[INKI_GL_EXT_WEBGL] || strncmp(text, "OpenGL ES", 9) == 0;
    long version = version_in(text);
    if (version < (is_es ? 30 : 33)) {
        return INKI_FAIL(error, INK_ERROR_DRIVER,
                         "the context is \"%s\": inkblit needs OpenGL ES 3.0, WebGL 2 or "
                         "OpenGL 3.3",
                         text);
    }
    const char *missing = load_extension(driver, load, INKI_GL_EXT_NONE, "");
    if (!missing && !is_es) {
        missing = load_extension(driver, load, INKI_GL_EXT_DESKTOP, "");
    }
    if (missing) {
        return refuse_missing(missing, error);
    }
    load_extensions(driver, load, is_es, version);
    driver->GetIntegerv(GL_MAX_TEXTURE_SIZE, &driver->max_side);
    driver->GetIntegerv(GL_MAX_DRAW_BUFFERS, &driver->max_draw_buffers);
    return INK_OK;
}
