#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    return fuzz_surface(data, length, INK_FILE_PCX);
}
