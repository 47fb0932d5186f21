#include "base/color.h"

const char *ink_version(void)
{
    return INK_VERSION;
}

const char *ink_status_text(ink_status status)
{
    static const char *const texts[] = {
        [INK_OK] = "no error",
        [INK_ERROR_ARGUMENT] = "invalid argument",
        [INK_ERROR_MEMORY] = "out of memory",
        [INK_ERROR_LIMIT] = "past a limit",
        [INK_ERROR_PALETTE] = "no usable palette",
        [INK_ERROR_FILE] = "cannot read or write the file",
        [INK_ERROR_DATA] = "damaged data",
        [INK_ERROR_UNSUPPORTED] = "not supported",
        [INK_ERROR_CANCELLED] = "cancelled",
        [INK_ERROR_DRIVER] = "OpenGL failed",
    };
    return (size_t)status < INKI_COUNT(texts) ? texts[status] : "unknown error";
}

ink_color ink_color_mix(ink_color a, ink_color b, uint8_t t)
{
    if (!INK_IS_RGB(a) || !INK_IS_RGB(b)) {
        return INK_UNSET;
    }
    return INK_RGB(inki_rgb_of(inki_mix_rgb(inki_opaque(a), inki_opaque(b), t)));
}
