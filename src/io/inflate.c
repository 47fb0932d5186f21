#include "io/inflate.h"

#include <limits.h>

#if !defined(INKI_WITHOUT_ZLIB) || !defined(INKI_WITHOUT_ZSTD)
static ink_status too_much(const inki_input *input, const char *what, size_t size)
{
    return INKI_BAD(input, "%s unpacks to more than the %zu bytes expected", what, size);
}

static ink_status check_length(const inki_input *input, const char *what, size_t got, size_t size)
{
    return got == size ? INK_OK
                       : INKI_BAD(input, "%s unpacks to %zu bytes, not %zu", what, got, size);
}
#endif

#ifdef INKI_WITHOUT_ZLIB
#define inflate_zlib(input, what, ...)                                                             \
    INKI_REFUSE(input, INK_ERROR_UNSUPPORTED, "%s is compressed, and " INKI_BUILT_WITHOUT "zlib",  \
                what)
#else
#define ZLIB_CONST
#include <zlib.h>

static void *allocate_for_zlib(void *allocator, uInt count, uInt item_bytes)
{
    return inki_allocate(allocator, count, item_bytes);
}

static void release_for_zlib(void *allocator, void *block)
{
    inki_release(allocator, block);
}

static ink_status inflate_zlib(const inki_input *input, const char *what, const uint8_t *packed,
                               size_t packed_length, void *out, size_t size)
{
    enum { EITHER_WRAPPER = 32 };
    ink_allocator allocator = inki_allocator(input->options.allocator);
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)packed_length,
                       .next_out = out,
                       .avail_out = (uInt)size,
                       .zalloc = allocate_for_zlib,
                       .zfree = release_for_zlib,
                       .opaque = &allocator};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_WRAPPER) != Z_OK) {
        return INKI_NO_MEMORY(input);
    }
    int result = inflate(&stream, Z_FINISH);
    ink_status status;
    if (result == Z_STREAM_END) {
        status = check_length(input, what, stream.total_out, size);
    } else if (result == Z_MEM_ERROR) {
        status = INKI_NO_MEMORY(input);
    } else if (result != Z_BUF_ERROR) {
        status = INKI_BAD(input, "%s is damaged: %s", what,
                          stream.msg ? stream.msg : "it needs a dictionary");
    } else if (stream.avail_in) {
        status = too_much(input, what, size);
    } else {
        status = INKI_BAD(input, "%s is cut short", what);
    }
    inflateEnd(&stream);
    return status;
}
#endif

#ifdef INKI_WITHOUT_ZSTD
#define inflate_zstd(input, what, ...)                                                             \
    INKI_REFUSE(input, INK_ERROR_UNSUPPORTED, "%s is compressed, and " INKI_BUILT_WITHOUT "zstd",  \
                what)
#else
#include <zstd.h>
#include <zstd_errors.h>

static ink_status inflate_zstd(const inki_input *input, const char *what, const uint8_t *packed,
                               size_t packed_length, void *out, size_t size)
{
    size_t result = ZSTD_decompress(out, size, packed, packed_length);
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error:
        return check_length(input, what, result, size);
    case ZSTD_error_dstSize_tooSmall:
        return too_much(input, what, size);
    case ZSTD_error_memory_allocation:
        return INKI_NO_MEMORY(input);
    default:
        return INKI_BAD(input, "%s is damaged: %s", what, ZSTD_getErrorName(result));
    }
}
#endif

ink_status inki_inflate(const inki_input *input, const char *what, inki_compression compression,
                        const uint8_t *packed, size_t packed_length, void *out, size_t size)
{
    (void)packed, (void)out; /* in a build with neither */
    if (size > UINT_MAX || packed_length > UINT_MAX) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT, "%s is larger than 4 GiB", what);
    }
    return compression == INKI_ZSTD ? inflate_zstd(input, what, packed, packed_length, out, size)
                                    : inflate_zlib(input, what, packed, packed_length, out, size);
}
