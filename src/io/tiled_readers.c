#include "io/readers.h"

ink_status inki_tiled_surface(ink_surface **surface, const inki_input *input)
{
    (void)surface;
    return INKI_REFUSE(input, INK_ERROR_UNSUPPORTED, "this format cannot be read yet");
}
