/* Telling formats apart, by name and by content. */
#include "io/format.h"

#include "io/bytes.h"
#include "io/lines.h"

const char *ink_file_format_name(ink_file_format format)
{
    return inki_codec_of(format)->name;
}

ink_file_kind ink_file_format_kind(ink_file_format format)
{
    return inki_codec_of(format)->kind;
}

bool ink_file_format_writable(ink_file_format format)
{
    const inki_codec *codec = inki_codec_of(format);
    return codec->write_surface || codec->write_colors || codec->has_own_saver;
}

ink_file_format ink_file_format_named(const char *name)
{
    if (!name) {
        return INK_FILE_UNKNOWN;
    }
    const char *word = strchr(name, '.') ? inki_extension(name) : name;
    for (ink_file_format format = INK_FILE_PNG; ink_file_format_name(format); format++) {
        const inki_codec *codec = inki_codec_of(format);
        bool found = inki_same_word(word, codec->name);
        for (size_t n = 0; n < INKI_COUNT(codec->extensions) && codec->extensions[n]; n++) {
            found = found || inki_same_word(word, codec->extensions[n]);
        }
        if (found) {
            return format;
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

static bool bears(sample file, const inki_signature *signature)
{
    if (signature->heading) {
        inki_text text = inki_trim(inki_text_of(file.data, file.length));
        return inki_take_prefix(&text, signature->heading);
    }
    return signature->bytes && has_at(file, signature->at, signature->bytes) &&
           (!signature->more || has_at(file, signature->more_at, signature->more));
}

static ink_file_format by_sure_signature(sample file)
{
    for (ink_file_format format = INK_FILE_PNG; ink_file_format_name(format); format++) {
        const inki_signature *signatures = inki_codec_of(format)->signatures;
        if (bears(file, &signatures[0]) || bears(file, &signatures[1])) {
            return format;
        }
    }
    return INK_FILE_UNKNOWN;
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
    const inki_codec *codec = inki_codec_of(named_as);
    signed_as = codec->fits && codec->fits(length) ? INK_FILE_UNKNOWN : by_short_signature(file);
    if (signed_as || named_as) {
        return signed_as ? signed_as : named_as;
    }
    if (length == 6912 || has_at(file, 0, "PLUS3DOS")) {
        return INK_FILE_SCR;
    }
    return length == 768 && !is_text(file) ? kind_of_pal(file) : INK_FILE_UNKNOWN;
}
