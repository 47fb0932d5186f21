#include "io/format.h"

#include "io/bytes.h"
#include "io/lines.h"

static const struct {
    const char *name, *title;
    const char *extensions[3]; /* besides the name */
} formats[] = {
    [INK_FILE_UNKNOWN] = {NULL, "in no format that inkblit knows", {NULL}},
    [INK_FILE_PNG] = {"png", "a PNG picture", {NULL}},
    [INK_FILE_GIF] = {"gif", "a GIF picture", {NULL}},
    [INK_FILE_BMP] = {"bmp", "a BMP picture", {"dib"}},
    [INK_FILE_PCX] = {"pcx", "a PCX picture", {NULL}},
    [INK_FILE_JPEG] = {"jpeg", "a JPEG picture", {"jpg", "jpe", "jfif"}},
    [INK_FILE_ASEPRITE] = {"aseprite", "an Aseprite sprite", {"ase"}},
    [INK_FILE_TMX] = {"tmx", "a Tiled map", {NULL}},
    [INK_FILE_TMJ] = {"tmj", "a Tiled map", {"json"}},
    [INK_FILE_SCR] = {"scr", "a Spectrum screen", {NULL}},
    [INK_FILE_MLT] = {"mlt", "a Spectrum screen with 8x1 cells", {NULL}},
    [INK_FILE_IFL] = {"ifl", "a Spectrum screen with 8x2 cells", {NULL}},
    [INK_FILE_TAP] = {"tap", "a Spectrum tape", {NULL}},
    [INK_FILE_CHR] = {"chr", "a set of NES tiles", {NULL}},
    [INK_FILE_NES] = {"nes", "a NES cartridge", {NULL}},
    [INK_FILE_NAM] = {"nam", "a NES nametable", {NULL}},
    [INK_FILE_NSS] = {"nss", "a NES Screen Tool session", {NULL}},
    [INK_FILE_GPL] = {"gpl", "a GIMP palette", {NULL}},
    [INK_FILE_JASC] = {"jasc", "a JASC palette", {"pal", "psppalette"}},
    [INK_FILE_RIFF] = {"riff", "a RIFF palette", {NULL}},
    [INK_FILE_RGB] = {"rgb", "a raw 8-bit palette", {NULL}},
    [INK_FILE_VGA] = {"vga", "a raw 6-bit palette", {NULL}},
    [INK_FILE_NES_PAL] = {"nespal", "a list of NES colour numbers", {NULL}},
    [INK_FILE_ACT] = {"act", "an Adobe colour table", {NULL}},
    [INK_FILE_HEX] = {"hex", "a hex palette", {NULL}},
    [INK_FILE_PAINT_NET] = {"paintnet", "a Paint.NET palette", {"txt"}},
    [INK_FILE_C] = {"c", "C source", {"h"}},
};

const char *ink_file_format_name(ink_file_format format)
{
    return (size_t)format < INKI_COUNT(formats) ? formats[format].name : NULL;
}

const char *inki_format_title(ink_file_format format)
{
    return formats[format].title;
}

const char *inki_file_name(const char *path)
{
    for (const char *at = path; *at; at++) {
        if (*at == '/' || *at == '\\') {
            path = at + 1;
        }
    }
    return path;
}

const char *inki_extension(const char *path)
{
    const char *dot = strrchr(inki_file_name(path), '.');
    return dot ? dot + 1 : path + strlen(path);
}

ink_file_format ink_file_format_named(const char *name)
{
    if (!name) {
        return INK_FILE_UNKNOWN;
    }
    const char *word = strchr(name, '.') ? inki_extension(name) : name;
    for (size_t format = 1; format < INKI_COUNT(formats); format++) {
        bool found = inki_same_word(word, formats[format].name);
        for (size_t n = 0; n < INKI_COUNT(formats[format].extensions); n++) {
            const char *extension = formats[format].extensions[n];
            found = found || (extension && inki_same_word(word, extension));
        }
        if (found) {
            return (ink_file_format)format;
        }
    }
    return INK_FILE_UNKNOWN;
}

typedef struct sample {
    const uint8_t *data;
    size_t length;
} sample;

static bool has_at(sample file, size_t offset, const char *signature)
{
    size_t length = strlen(signature);
    return file.length >= offset + length && !memcmp(file.data + offset, signature, length);
}

static bool mentions(inki_text text, const char *words)
{
    for (; text.length; text.at++, text.length--) {
        if (inki_take_prefix(&text, words)) {
            return true;
        }
    }
    return false;
}

/* Signatures too long to turn up by chance. */
static ink_file_format by_sure_signature(sample file)
{
    static const struct {
        const char *start, *later;
        size_t later_offset;
        ink_file_format format;
    } binary[] = {
        {"\x89PNG", "", 0, INK_FILE_PNG},
        {"GIF87a", "", 0, INK_FILE_GIF},
        {"GIF89a", "", 0, INK_FILE_GIF},
        {"NES\x1A", "", 0, INK_FILE_NES},
        {"RIFF", "PAL ", 8, INK_FILE_RIFF},
        {"\xFF\xD8\xFF", "JFIF", 6, INK_FILE_JPEG},
        {"\xFF\xD8\xFF", "Exif", 6, INK_FILE_JPEG},
    };
    static const struct {
        const char *start;
        ink_file_format format;
    } textual[] = {{"GIMP Palette", INK_FILE_GPL},
                   {"JASC-PAL", INK_FILE_JASC},
                   {"NSTssTXT", INK_FILE_NSS},
                   {";paint.net", INK_FILE_PAINT_NET},
                   {"; paint.net", INK_FILE_PAINT_NET}};
    for (size_t n = 0; n < INKI_COUNT(binary); n++) {
        if (has_at(file, 0, binary[n].start) &&
            has_at(file, binary[n].later_offset, binary[n].later)) {
            return binary[n].format;
        }
    }
    inki_text text = inki_trim(inki_text_of(file.data, file.length));
    for (size_t n = 0; n < INKI_COUNT(textual); n++) {
        if (inki_take_prefix(&text, textual[n].start)) {
            return textual[n].format;
        }
    }
    bool aseprite = has_at(file, 4, "\xE0\xA5") && has_at(file, 132, "\xFA\xF1");
    return aseprite ? INK_FILE_ASEPRITE : INK_FILE_UNKNOWN;
}

/* Signatures that a raw bitmap might also start with. */
static ink_file_format by_short_signature(sample file)
{
    const uint8_t *data = file.data;
    if (has_at(file, 0, "\xFF\xD8\xFF")) {
        return INK_FILE_JPEG;
    }
    if (has_at(file, 0, "BM") && file.length >= 18 && inki_little_endian(data + 14, 4) <= 124) {
        return INK_FILE_BMP;
    }
    if (file.length >= 128 && data[0] == 10 && data[1] <= 5 && data[2] <= 1 && data[3] &&
        data[3] <= 8) {
        return INK_FILE_PCX;
    }
    inki_text text = inki_trim(inki_text_of(data, file.length));
    if (inki_take_prefix(&text, "{") && mentions(text, "\"tilewidth\"")) {
        return INK_FILE_TMJ;
    }
    text.length = INKI_MIN(text.length, 4096);
    return text.length && text.at[0] == '<' && mentions(text, "<map") ? INK_FILE_TMX
                                                                      : INK_FILE_UNKNOWN;
}

static bool is_screen_size(size_t length)
{
    return length == 6144 || length == 6912 || length == 6976 || length == 7040 || length == 9216 ||
           length == 12288 || length == 12352;
}

/* Whether a format with no signature is believable at this size. */
static bool fits(ink_file_format format, size_t length)
{
    switch (format) {
    case INK_FILE_SCR:
    case INK_FILE_MLT:
    case INK_FILE_IFL:
        return is_screen_size(length);
    case INK_FILE_CHR:
    case INK_FILE_NAM:
        return length % 16 == 0;
    case INK_FILE_ACT:
    case INK_FILE_RGB:
    case INK_FILE_VGA:
        return length == 192 || length == 768 || length == 772;
    default:
        return false;
    }
}

static bool is_at_most(sample file, uint8_t most)
{
    for (size_t at = 0; at < file.length; at++) {
        if (file.data[at] > most) {
            return false;
        }
    }
    return true;
}

/* Printable ASCII, in lines. */
static bool is_text(sample file)
{
    inki_text text = inki_text_of(file.data, file.length);
    for (size_t at = 0; at < text.length; at++) {
        uint8_t byte = (uint8_t)text.at[at];
        if ((byte < ' ' || byte > '~') && byte != '\t' && byte != '\n' && byte != '\r') {
            return false;
        }
    }
    return memchr(text.at, '\n', text.length) || memchr(text.at, '\r', text.length);
}

static bool starts_with_hex_color(sample file)
{
    inki_text text = inki_text_of(file.data, file.length);
    inki_text word = inki_take_word(&text, "#,;");
    uint32_t value;
    return word.length >= 6 && word.length <= 8 && inki_parse_number(word, 16, &value);
}

/* A .pal with no signature can be many things. JASC's reader explains one that is none of them. */
static ink_file_format kind_of_pal(sample file)
{
    bool text = is_text(file);
    if (text && starts_with_hex_color(file)) {
        return INK_FILE_HEX;
    }
    /* A few NES colour numbers can pass for text. */
    if (file.length == 16 || file.length == 32 || file.length == 64) {
        return text && !is_at_most(file, 63) ? INK_FILE_JASC : INK_FILE_NES_PAL;
    }
    switch (text ? 0 : file.length) {
    case 768:
        return is_at_most(file, 63) ? INK_FILE_VGA : INK_FILE_RGB;
    case 772:
        return INK_FILE_ACT;
    case 192:
    case 1536:
        return INK_FILE_RGB;
    default:
        return INK_FILE_JASC;
    }
}

ink_file_format inki_detect_format(const char *path, const uint8_t *data, size_t length)
{
    sample file = {data, length};
    ink_file_format signed_as = by_sure_signature(file);
    if (signed_as) {
        return signed_as;
    }
    ink_file_format named_as = ink_file_format_named(inki_extension(path));
    if (named_as == INK_FILE_JASC) {
        named_as = kind_of_pal(file);
    }
    signed_as = fits(named_as, length) ? INK_FILE_UNKNOWN : by_short_signature(file);
    if (signed_as || named_as) {
        return signed_as ? signed_as : named_as;
    }
    if (length == 6912 || has_at(file, 0, "PLUS3DOS")) {
        return INK_FILE_SCR;
    }
    return length == 768 && !is_text(file) ? kind_of_pal(file) : INK_FILE_UNKNOWN;
}
