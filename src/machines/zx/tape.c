/* Tapes: finding a screen on one, and writing one with a screen, a loader and code. */
#include "machines/zx/screen.h"

enum {
    ZX_TAPE_DATA_FLAG = 0xFF,
    ZX_TAPE_NAME_BYTES = 10,
    ZX_TAPE_HEADER_BYTES = 17,
    /* A block has a two-byte length and a flag before its bytes, and a checksum after them. */
    ZX_TAPE_LEAD = 3,
    ZX_TAPE_WRAPPING = 4,
    ZX_TAPE_FILE_WRAPPING = ZX_TAPE_HEADER_BYTES + 2 * ZX_TAPE_WRAPPING
};

enum { ZX_TYPE_PROGRAM = 0, ZX_TYPE_CODE = 3 };

/* Addresses. The loader, its variables and the stack fit below ZX_LOWEST_CODE. */
enum { ZX_RAM = 16384, ZX_LOWEST_CODE = 24200, ZX_USUAL_CODE = 32768, ZX_RAM_END = 65536 };

enum { ZX_LOADER_LINE = 10, ZX_LOADER_BYTES = 256 };

/* BASIC keeps each keyword as one byte. */
#define ZX_SCREEN "\xAA"
#define ZX_CODE "\xAF"
#define ZX_VAL "\xB0"
#define ZX_PEEK "\xBE"
#define ZX_USR "\xC0"
#define ZX_BORDER "\xE7"
#define ZX_LOAD "\xEF"
#define ZX_LET "\xF1"
#define ZX_PAUSE "\xF2"
#define ZX_POKE "\xF4"
#define ZX_RANDOMIZE "\xF9"
#define ZX_CLEAR "\xFD"

/* A plain number would have to be followed by its value in the ROM's floating point. */
#define ZX_NUMBER(text) ZX_VAL "\"" text "\""

ink_status inki_zx_find_on_tape(inki_zx_picture *picture, const uint8_t *tape, size_t length,
                                ink_error *error)
{
    size_t blocks = 0;
    for (size_t at = 0; at < length; at += 2 + inki_zx_word(tape + at)) {
        blocks++;
        if (length - at < 2 || inki_zx_word(tape + at) > length - at - 2) {
            return INKI_FAIL(error, INK_ERROR_DATA,
                             "the tape is %zu bytes and ends inside block %zu, which starts at "
                             "byte %zu, before any screen of 6912 bytes",
                             length, blocks, at);
        }
        /* Custom loaders flag their data with any value but the header's 0. */
        if (inki_zx_word(tape + at) == INK_ZX_SCREEN_BYTES + 2 && tape[at + 2] != 0) {
            *picture = (inki_zx_picture){.bytes = tape + at + ZX_TAPE_LEAD};
            return INK_OK;
        }
    }
    return INKI_FAIL(error, INK_ERROR_DATA,
                     "the tape holds no screen: none of its %zu blocks has 6912 bytes of data",
                     blocks);
}

/* The checksum of the block whose bytes start at `body`: it covers the flag before them too. */
static uint8_t zx_checksum(const uint8_t *body, size_t length)
{
    uint8_t sum = body[-1];
    for (size_t at = 0; at < length; at++) {
        sum ^= body[at];
    }
    return sum;
}

uint8_t inki_zx_checksum_fault(const uint8_t *body)
{
    return zx_checksum(body, INK_ZX_SCREEN_BYTES) ^ body[INK_ZX_SCREEN_BYTES];
}

static void zx_put_word(uint8_t *bytes, size_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static uint8_t *zx_write_block(uint8_t *tape, uint8_t flag, const void *body, size_t length)
{
    zx_put_word(tape, length + 2);
    tape[2] = flag;
    memcpy(tape + ZX_TAPE_LEAD, body, length);
    tape[ZX_TAPE_LEAD + length] = zx_checksum(tape + ZX_TAPE_LEAD, length);
    return tape + length + ZX_TAPE_WRAPPING;
}

/* What SAVE writes: a header, then the data. `start` is a program's first line or code's
 * address. */
static uint8_t *zx_write_file(uint8_t *tape, uint8_t type, const char *name, int32_t start,
                              const void *body, size_t length)
{
    uint8_t header[ZX_TAPE_HEADER_BYTES] = {type};
    for (size_t at = 0; at < ZX_TAPE_NAME_BYTES; at++) {
        header[1 + at] = (uint8_t)(*name ? *name++ : ' ');
    }
    zx_put_word(header + 11, length);
    zx_put_word(header + 13, (size_t)start);
    /* Where a program's variables start. For code, SAVE leaves 32768 here. */
    zx_put_word(header + 15, type == ZX_TYPE_PROGRAM ? length : 32768);
    tape = zx_write_block(tape, 0, header, sizeof header);
    return zx_write_block(tape, ZX_TAPE_DATA_FLAG, body, length);
}

void inki_zx_write_tape(uint8_t *tape, const uint8_t *screen)
{
    zx_write_file(tape, ZX_TYPE_CODE, "screen", ZX_RAM, screen, INK_ZX_SCREEN_BYTES);
}

/* Writes a program of one line, and gives its length.
 *
 * Loading the code would print its name over the picture. So meanwhile the screen channel's output
 * routine, five bytes into CHANS, moves from 0x09F4 to the RET at 0x096F. The keyboard channel has
 * the same routine, which is copied back afterwards. */
static size_t zx_write_loader(uint8_t line[ZX_LOADER_BYTES], const ink_zx_tape_options *options)
{
    /* clang-format off */
    static const char show[] =
        ZX_BORDER ZX_NUMBER("%d") ":" ZX_LOAD "\"\"" ZX_SCREEN ":" ZX_PAUSE ZX_NUMBER("0") "\r";
    static const char run[] =
        ZX_BORDER ZX_NUMBER("%d") ":" ZX_CLEAR ZX_NUMBER("%d") ":" ZX_LOAD "\"\"" ZX_SCREEN ":"
        ZX_LET "c=" ZX_NUMBER(ZX_PEEK "23631+256*" ZX_PEEK "23632") ":"
        ZX_POKE ZX_NUMBER("c+5") "," ZX_NUMBER("111") ":"
        ZX_LOAD "\"\"" ZX_CODE ":"
        ZX_POKE ZX_NUMBER("c+5") "," ZX_PEEK "c:"
        ZX_RANDOMIZE ZX_USR ZX_NUMBER("%d") "\r";
    /* clang-format on */
    char *text = (char *)line + 4;
    int border = (int)INK_COLOR_VALUE(options->border);
    int length = options->code_length ? snprintf(text, ZX_LOADER_BYTES - 4, run, border,
                                                 (int)options->address - 1, (int)options->entry)
                                      : snprintf(text, ZX_LOADER_BYTES - 4, show, border);
    line[0] = 0; /* a line's number has its high byte first */
    line[1] = ZX_LOADER_LINE;
    zx_put_word(line + 2, (size_t)length);
    return (size_t)length + 4;
}

static bool zx_is_tape_name(const char *name)
{
    size_t length = 0;
    while (name[length] >= ' ' && name[length] <= '~') {
        length++;
    }
    return !name[length] && length >= 1 && length <= ZX_TAPE_NAME_BYTES;
}

static ink_status zx_check_tape(const ink_zx_tape_options *options)
{
    ink_error *error = options->error;
    if (!options->screen || (options->code_length && !options->code)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "screen or code is NULL");
    }
    if (!zx_is_tape_name(options->name)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "a tape's name is 1 to 10 characters of ASCII, which \"%.40s\" is not",
                         options->name);
    }
    int32_t lowest = options->loader ? ZX_LOWEST_CODE : ZX_RAM;
    if (options->address < lowest || options->address >= ZX_RAM_END ||
        options->code_length > (size_t)(ZX_RAM_END - options->address)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "%zu bytes of code at %d do not fit between %d and 65535",
                         options->code_length, (int)options->address, (int)lowest);
    }
    if (options->entry < 0 || options->entry >= ZX_RAM_END) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "entry is %d, which is no address",
                         (int)options->entry);
    }
    return inki_zx_check_border(options->border, error);
}

static ink_status zx_make_tape(ink_zx_screen **tape, const uint8_t *screen,
                               const ink_zx_tape_options *options)
{
    size_t most = ZX_LOADER_BYTES + INK_ZX_SCREEN_BYTES + options->code_length +
                  3 * (size_t)ZX_TAPE_FILE_WRAPPING;
    uint8_t *bytes = inki_allocate(options->allocator, most, 1);
    if (!bytes) {
        return inki_out_of_memory(options->error);
    }
    uint8_t *end = bytes;
    if (options->loader) {
        uint8_t line[ZX_LOADER_BYTES];
        size_t length = zx_write_loader(line, options);
        end = zx_write_file(end, ZX_TYPE_PROGRAM, options->name, ZX_LOADER_LINE, line, length);
    }
    end = zx_write_file(end, ZX_TYPE_CODE, options->name, ZX_RAM, screen, INK_ZX_SCREEN_BYTES);
    if (options->code_length) {
        end = zx_write_file(end, ZX_TYPE_CODE, options->name, options->address, options->code,
                            options->code_length);
    }
    ink_status status = ink_zx_create(
        tape, INK_ZX(.bytes = bytes, .length = (size_t)(end - bytes), .format = INK_ZX_FORMAT_TAP,
                     .allocator = options->allocator, .error = options->error));
    inki_release(options->allocator, bytes);
    return status;
}

ink_status ink_zx_tape_create(ink_zx_screen **tape, const ink_zx_tape_options *given)
{
    ink_zx_tape_options options;
    ink_status status = INKI_IMPORT(ink_zx_tape_options, error, &options, given);
    if (!tape) {
        return INKI_FAIL(options.error, INK_ERROR_ARGUMENT, "the tape's address is NULL");
    }
    *tape = NULL;
    options.name = options.name ? options.name : "screen";
    options.address = options.address ? options.address : ZX_USUAL_CODE;
    options.entry = options.entry ? options.entry : options.address;
    uint8_t screen[INKI_ZX_MAX_BYTES];
    size_t length;
    status = status ? status : zx_check_tape(&options);
    status = status ? status
                    : inki_zx_translate(screen, &length, &options.screen->picture,
                                        INK_ZX_FORMAT_TAP, options.error);
    return status ? status : zx_make_tape(tape, screen, &options);
}
