/* The three syntaxes of a BMFont's description. Text is read as the XML would be. */
#include "io/font/bmfont.h"

#include "base/utf8.h"
#include "io/bytes.h"
#include "io/document/document.h"

enum { GLYPH_AND_OUTLINE = 2, ALL_CHANNELS = 15, REQUIRED = INT32_MIN };

static ink_status reserve(inki_bmfont *font, size_t glyphs, size_t kernings)
{
    ink_status status = inki_reserve_glyphs(font->parts, glyphs, kernings);
    if (status != INK_OK) {
        return status;
    }
    font->sources = inki_pool_take(&font->parts->pool, glyphs, sizeof *font->sources);
    return font->sources ? INK_OK : INKI_NO_MEMORY(font->parts->input);
}

/* The id -1 is the glyph for an invalid character. */
static void add_glyph(inki_bmfont *font, ink_glyph glyph, inki_bmfont_source source)
{
    glyph.character = glyph.character == UINT32_MAX ? INKI_REPLACEMENT_CHARACTER : glyph.character;
    font->sources[font->parts->glyph_count] = source;
    font->parts->glyphs[font->parts->glyph_count++] = glyph;
}

static uint32_t get_character(const inki_node *node, const char *name)
{
    return (uint32_t)inki_get_integer(node, name, -1, INT32_MAX, REQUIRED);
}

/* Some tools write fractions. */
static int32_t get_distance(const inki_node *node, const char *name)
{
    double value = inki_get_number(node, name, 0);
    if (!(value >= -INK_MAX_SIDE && value <= INK_MAX_SIDE)) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT, "%s is beyond the limit of %d", name, INK_MAX_SIDE);
        return 0;
    }
    int32_t whole = (int32_t)(value + (value < 0 ? -0.5 : 0.5));
    if (whole != value) {
        inki_node_warn(node, "%s is rounded to %d", name, whole);
    }
    return whole;
}

static void read_char(inki_bmfont *font, const inki_node *node)
{
    ink_glyph glyph = {.character = get_character(node, "id")};
    inki_bmfont_source source = {0};
    source.x = inki_get_integer(node, "x", 0, INK_MAX_SIDE, REQUIRED);
    source.y = inki_get_integer(node, "y", 0, INK_MAX_SIDE, REQUIRED);
    glyph.frame.width = inki_get_integer(node, "width", 0, INKI_MAX_GLYPH_SIDE, REQUIRED);
    glyph.frame.height = inki_get_integer(node, "height", 0, INKI_MAX_GLYPH_SIDE, REQUIRED);
    glyph.offset.x = get_distance(node, "xoffset");
    glyph.offset.y = get_distance(node, "yoffset");
    glyph.advance = get_distance(node, "xadvance");
    source.page = inki_get_integer(node, "page", 0, INKI_MAX_FONT_PAGES - 1, 0);
    source.channels = inki_get_integer(node, "chnl", 0, ALL_CHANNELS, ALL_CHANNELS);
    if (!inki_child(node, "xadvance")) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA, "the char has no xadvance");
    }
    add_glyph(font, glyph, source);
}

static void read_header(inki_bmfont *font, const inki_node *root)
{
    const inki_node *info = inki_child(root, "info");
    const inki_node *common = inki_child(root, "common");
    const char *charset = inki_get_text(info, "charset", "");
    if (!common) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "this is not a BMFont: it has no <common>");
    }
    font->is_unicode = !charset[0] || inki_same_word(charset, "ANSI") ||
                       strcmp(inki_get_text(info, "unicode", "1"), "0") != 0;
    font->parts->line_height =
        inki_get_integer(common, "lineHeight", 1, INKI_MAX_GLYPH_SIDE, REQUIRED);
    font->packed = inki_get_flag(common, "packed", false);
    font->holds_outline = inki_get_integer(common, "alphaChnl", 0, 255, 0) == GLYPH_AND_OUTLINE &&
                          inki_get_number(info, "outline", 0) > 0;
}

/* In XML the items of each kind have an element round them. */
static const inki_node *holder_of(const inki_node *root, const char *plural, const char *item)
{
    return inki_child(root, item) ? root : inki_child(root, plural);
}

static void read_tree(inki_bmfont *font, const inki_node *root)
{
    inki_font_parts *parts = font->parts;
    inki_progress *progress = root->document->progress;
    const inki_node *chars = holder_of(root, "chars", "char");
    const inki_node *kernings = holder_of(root, "kernings", "kerning");
    size_t count = inki_count_children(chars, "char");
    read_header(font, root);
    for (const inki_node *page = inki_child(holder_of(root, "pages", "page"), "page"); page;
         page = inki_next_alike(page)) {
        font->pages[inki_get_integer(page, "id", 0, INKI_MAX_FONT_PAGES - 1, 0)] =
            inki_get_text(page, "file", NULL);
    }
    if (progress->status == INK_OK) {
        progress->status = reserve(font, count, inki_count_children(kernings, "kerning"));
    }
    for (const inki_node *node = inki_child(chars, "char"); node && !progress->status;
         node = inki_next_alike(node)) {
        read_char(font, node);
    }
    for (const inki_node *node = inki_child(kernings, "kerning"); node && !progress->status;
         node = inki_next_alike(node)) {
        ink_kerning *pair = &parts->kernings[parts->kerning_count++];
        pair->first = get_character(node, "first");
        pair->second = get_character(node, "second");
        pair->amount = get_distance(node, "amount");
    }
    /* Some tools count one too many. */
    if (inki_get_number(inki_child(root, "chars"), "count", 0) > (double)count + 1) {
        inki_node_warn(inki_child(root, "chars"), "only %zu characters follow: is it cut short?",
                       count);
    }
    progress->status = progress->status ? progress->status : inki_copy_bmfont_pages(font);
}

ink_status inki_read_bmfont_xml(inki_font_parts *parts)
{
    inki_progress progress = {0};
    inki_document document;
    const inki_node *root = inki_read_document(&document, parts->input, &progress, "a BMFont's");
    if (root) {
        read_tree(&(inki_bmfont){.parts = parts}, root);
    }
    inki_pool_release(&document.pool);
    return progress.status;
}

/* Removes a value from the start of `line`. Quotes are not escaped, so one ends a value only before
 * white space: letter=""" is a quote. An unquoted value may be empty. */
static inki_text take_value(inki_text *line)
{
    bool quoted = inki_take_prefix(line, "\"");
    inki_text value = {line->at, 0};
    for (; value.length < line->length; value.length++) {
        const char *at = value.at + value.length;
        bool is_last = value.length + 1 == line->length;
        if (quoted ? at[0] == '"' && (is_last || inki_is_space(at[1])) : inki_is_space(at[0])) {
            break;
        }
    }
    size_t taken = INKI_MIN(value.length + quoted, line->length);
    *line = (inki_text){line->at + taken, line->length - taken};
    return value;
}

/* A line is a tag and then key=value pairs. */
static void add_line(inki_document *document, inki_text line, size_t number)
{
    char name[32];
    inki_text word = inki_take_word(&line, "");
    (void)snprintf(name, sizeof name, "%.*s", (int)INKI_MIN(word.length, sizeof name - 1), word.at);
    inki_node *element = inki_add_node(document, document->root, name, (inki_text){0}, number);
    while (element && !document->progress->status && (word = inki_take_word(&line, "=")).length) {
        (void)snprintf(name, sizeof name, "%.*s", (int)INKI_MIN(word.length, sizeof name - 1),
                       word.at);
        line = inki_trim(line);
        if (inki_take_prefix(&line, "=")) {
            inki_text rest = line;
            inki_text next = inki_take_word(&rest, "");
            bool is_empty = next.at != line.at && memchr(next.at, '=', next.length);
            line = is_empty ? line : inki_trim(line);
            inki_add_node(document, element, name, take_value(&line), number);
        }
    }
}

ink_status inki_read_bmfont_text(inki_font_parts *parts)
{
    const inki_input *input = parts->input;
    inki_progress progress = {0};
    inki_document document = {.file = {.path = input->path, .options = input->options},
                              .progress = &progress,
                              .pool = {parts->pool.allocator, NULL}};
    inki_lines lines = {inki_text_of(input->data, input->length), 0};
    const inki_node *root = inki_add_node(&document, NULL, "font", (inki_text){0}, 1);
    for (inki_text line; !progress.status && inki_next_line(&lines, &line);) {
        add_line(&document, line, lines.number);
    }
    if (root && !progress.status) {
        read_tree(&(inki_bmfont){.parts = parts}, root);
    }
    inki_pool_release(&document.pool);
    return progress.status;
}

enum { INFO_BLOCK = 1, COMMON_BLOCK, PAGES_BLOCK, CHARS_BLOCK, KERNINGS_BLOCK, BLOCK_COUNT };
enum { CHAR_BYTES = 20, KERNING_BYTES = 10 };

/* The specification numbers the bits from the top. Tools differ on which end `packed` is at. */
static void read_header_blocks(inki_bmfont *font, inki_reader *info, inki_reader *common)
{
    enum { UNICODE = 0x40, PACKED = 0x81, ANSI = 0 };
    inki_read_bytes(info, 2);
    bool is_unicode = inki_read_u8(info) & UNICODE;
    font->is_unicode = inki_read_u8(info) == ANSI || is_unicode;
    inki_read_bytes(info, 9);
    bool has_outline = inki_read_u8(info);
    font->parts->line_height = inki_read_u16(common);
    inki_read_bytes(common, 8);
    font->packed = inki_read_u8(common) & PACKED;
    font->holds_outline = inki_read_u8(common) == GLYPH_AND_OUTLINE && has_outline;
}

static void read_pages_block(inki_bmfont *font, inki_reader *block)
{
    for (size_t page = 0; page < INKI_MAX_FONT_PAGES && inki_bytes_left(block); page++) {
        const uint8_t *name = block->data + block->at;
        const uint8_t *end = memchr(name, 0, inki_bytes_left(block));
        if (!end) {
            return;
        }
        font->pages[page] = (const char *)inki_read_bytes(block, (size_t)(end - name) + 1);
    }
}

static ink_status read_chars_block(inki_bmfont *font, inki_reader *block)
{
    while (inki_bytes_left(block) >= CHAR_BYTES) {
        ink_glyph glyph = {.character = inki_read_u32(block)};
        inki_bmfont_source source = {0};
        source.x = inki_read_u16(block);
        source.y = inki_read_u16(block);
        glyph.frame.width = inki_read_u16(block);
        glyph.frame.height = inki_read_u16(block);
        glyph.offset.x = inki_read_i16(block);
        glyph.offset.y = inki_read_i16(block);
        glyph.advance = inki_read_i16(block);
        source.page = inki_read_u8(block);
        source.channels = inki_read_u8(block);
        if (glyph.frame.width > INKI_MAX_GLYPH_SIDE || glyph.frame.height > INKI_MAX_GLYPH_SIDE) {
            return INKI_REFUSE_AT(font->parts->input, INK_ERROR_LIMIT, "byte",
                                  block->at - CHAR_BYTES,
                                  "a glyph is %dx%d: the limit is %d a side", glyph.frame.width,
                                  glyph.frame.height, INKI_MAX_GLYPH_SIDE);
        }
        add_glyph(font, glyph, source);
    }
    return INK_OK;
}

static ink_status find_blocks(const inki_input *input, inki_reader *blocks)
{
    inki_reader file = inki_reader_of(input);
    inki_read_bytes(&file, 3);
    unsigned version = inki_read_u8(&file);
    if (version != 3) {
        return INKI_REFUSE(input, INK_ERROR_UNSUPPORTED,
                           "this is version %u of the binary BMFont: only 3 is read", version);
    }
    while (inki_bytes_left(&file)) {
        size_t start = file.at;
        unsigned type = inki_read_u8(&file);
        blocks[type < BLOCK_COUNT ? type : 0] = inki_read_part(&file, inki_read_u32(&file));
        if (file.overrun) {
            return INKI_BAD_BYTE(input, start, "the file is cut short in a block of type %u", type);
        }
    }
    return INK_OK;
}

ink_status inki_read_bmfont_binary(inki_font_parts *parts)
{
    inki_bmfont font = {.parts = parts};
    inki_reader blocks[BLOCK_COUNT] = {{0}};
    ink_status status = find_blocks(parts->input, blocks);
    if (status != INK_OK) {
        return status;
    }
    read_header_blocks(&font, &blocks[INFO_BLOCK], &blocks[COMMON_BLOCK]);
    if (parts->line_height < 1 || parts->line_height > INKI_MAX_GLYPH_SIDE) {
        return INKI_BAD(parts->input, "its line height is %d, and not from 1 to %d",
                        parts->line_height, INKI_MAX_GLYPH_SIDE);
    }
    read_pages_block(&font, &blocks[PAGES_BLOCK]);
    inki_reader *kernings = &blocks[KERNINGS_BLOCK];
    status = reserve(&font, inki_bytes_left(&blocks[CHARS_BLOCK]) / CHAR_BYTES,
                     inki_bytes_left(kernings) / KERNING_BYTES);
    status = status ? status : read_chars_block(&font, &blocks[CHARS_BLOCK]);
    while (status == INK_OK && inki_bytes_left(kernings) >= KERNING_BYTES) {
        ink_kerning *pair = &parts->kernings[parts->kerning_count++];
        pair->first = inki_read_u32(kernings);
        pair->second = inki_read_u32(kernings);
        pair->amount = inki_read_i16(kernings);
    }
    return status ? status : inki_copy_bmfont_pages(&font);
}
