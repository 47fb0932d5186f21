/* What every part of inkblit shares: statuses, allocators, colours, rectangles and options.
 *
 * Conventions, true of every header:
 *
 * - A call that makes an object takes its address first and sets it to NULL on failure.
 *   Each destroy call accepts NULL.
 * - Options travel in a struct where zero means the default. Build one with its macro, such as
 *   INK_PAINT(.bank = 4), which fills in `size`. The struct is read during the call and not kept.
 *   Where every field has a default, the pointer may be NULL. The macro's struct ends with its
 *   block, so to keep one, copy it: ink_view view = *INK_VIEW(.scale = 2);
 * - An array in options goes with its count or length. While that is 0, the array is not read.
 * - Where options have an `error` field, a failed call explains itself there.
 * - Any number of threads may use an object through const pointers at once. A call that takes a
 *   non-const pointer needs that object to itself. */
#ifndef INKBLIT_BASE_H
#define INKBLIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INK_VERSION_MAJOR 1
#define INK_VERSION_MINOR 1
#define INK_VERSION_PATCH 0
#define INK_VERSION "1.1.0"

#if defined(_WIN32) && defined(INK_BUILDING_SHARED)
#define INK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define INK_API __attribute__((visibility("default")))
#else
#define INK_API
#endif

#ifdef __cplusplus
#define INK_BEGIN_DECLS extern "C" {
#define INK_END_DECLS }

/* Options in any version of C++: auto paint = ink_defaults<ink_paint>(); paint.bank = 4; */
template <typename Options> inline Options ink_defaults()
{
    Options options = Options();
    options.size = sizeof(Options);
    return options;
}

/* Clang then warns of a pointer that is kept past the end of its struct. */
#ifdef __clang__
#define INK_LIFETIME_BOUND [[clang::lifetimebound]]
#else
#define INK_LIFETIME_BOUND
#endif

template <typename Options>
inline const Options *ink_address_of(const Options &options INK_LIFETIME_BOUND)
{
    return &options;
}
#undef INK_LIFETIME_BOUND

/* In C++20 the macros work too, with fields in their declared order. There the struct lasts only
 * to the end of the statement, so copy it to keep it: ink_paint paint = *INK_PAINT(.bank = 4); */
#define INK_OPTIONS(type, ...) ink_address_of(type{.size = sizeof(type), __VA_ARGS__})
#else
#define INK_BEGIN_DECLS
#define INK_END_DECLS

/* A pointer to an options struct that lasts to the end of the enclosing block. */
#define INK_OPTIONS(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})
#endif

INK_BEGIN_DECLS

/* The largest picture: this many pixels a side, and this many in all. */
#define INK_MAX_SIDE 32768
#define INK_MAX_PIXELS 268435456

/* Later releases may add values: treat anything but INK_OK as a failure. */
typedef enum ink_status {
    INK_OK,
    INK_ERROR_ARGUMENT,    /* the call itself is wrong */
    INK_ERROR_MEMORY,      /* the allocator said no */
    INK_ERROR_LIMIT,       /* something is larger than a stated limit */
    INK_ERROR_PALETTE,     /* a palette is missing, or has no entry that can be matched */
    INK_ERROR_FILE,        /* a file could not be read or written */
    INK_ERROR_DATA,        /* the bytes are damaged, or not what they were said to be */
    INK_ERROR_UNSUPPORTED, /* valid, but something that inkblit does not do */
    INK_ERROR_CANCELLED,   /* the caller's progress function asked to stop */
    INK_ERROR_DRIVER       /* OpenGL failed */
} ink_status;

/* A failure, with a message for a person. Written only when a call fails. */
typedef struct ink_error {
    ink_status status;
    char message[1020];
} ink_error;

/* A replacement for malloc and free. Each object keeps a copy, and `user` must outlive it.
 * `release` is never given NULL. */
typedef struct ink_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block);
    void *user;
} ink_allocator;

/* A switch in an options struct: any value but 0 is on. */
typedef int32_t ink_bool;

/* A colour argument: unset, a palette index or an RGB value. The tag keeps black and index 0 apart
 * from unset, so a bare number is refused. */
typedef uint32_t ink_color;
#define INK_UNSET ((ink_color)0)
#define INK_INDEX(index) ((ink_color)(0x01000000U | (0xFFU & (uint32_t)(index))))
#define INK_RGB(rrggbb) ((ink_color)(0x02000000U | (0xFFFFFFU & (uint32_t)(rrggbb))))
#define INK_RGB3(r, g, b)                                                                          \
    INK_RGB((0xFFU & (uint32_t)(r)) << 16 | (0xFFU & (uint32_t)(g)) << 8 | (0xFFU & (uint32_t)(b)))
#define INK_IS_INDEX(color) ((color) >> 8 == 0x010000U)
#define INK_IS_RGB(color) ((color) >> 24 == 0x02U)
/* The index or the 0xRRGGBB that a colour holds. */
#define INK_COLOR_VALUE(color) (0xFFFFFFU & (color))

/* A stored colour: sRGB, with straight alpha. */
typedef struct ink_rgba {
    uint8_t r, g, b, a;
} ink_rgba;

typedef struct ink_point {
    int32_t x, y;
} ink_point;

/* Empty where the width or the height is 0 or less. */
typedef struct ink_rect {
    int32_t x, y, width, height;
} ink_rect;

/* An instruction set. All of them give the same bytes. The values are in no order of speed. */
typedef enum ink_cpu {
    INK_CPU_BEST,
    INK_CPU_PORTABLE,
    INK_CPU_AVX2,
    INK_CPU_AVX512, /* with VBMI: Ice Lake, Zen 4 and later */
    INK_CPU_NEON,
    INK_CPU_SSE4, /* SSE4.1, on x86-64 */
    INK_CPU_WASM  /* WebAssembly SIMD, in a library that was compiled with -msimd128 */
} ink_cpu;

/* The version of the library in use, such as "1.1.0". The string is static. */
INK_API const char *ink_version(void);

/* A few words on a status. The string is static. */
INK_API const char *ink_status_text(ink_status status);

/* The best instruction set that this processor has, up to `cap` and up to the one named by the
 * environment variable INKBLIT_CPU. */
INK_API ink_cpu ink_cpu_select(ink_cpu cap);

/* "portable", "sse4", "avx2", "avx512", "neon" or "wasm"; INK_CPU_BEST names the one in use. Any
 * value past the last gives "unknown". The string is static. */
INK_API const char *ink_cpu_name(ink_cpu cpu);

/* mix(a, b, t) of the pixel rules for each channel of two RGB colours: `a` at 0, `b` at 255.
 * The result is unset unless both are RGB. */
INK_API ink_color ink_color_mix(ink_color a, ink_color b, uint8_t t);

INK_END_DECLS

#endif
