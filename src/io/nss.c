/* A session is lines of Name=value. Data is hex, where "xx[n]" is a run of n bytes, n in hex too.
 * Most of the fields are the editor's own settings and undo history, and are never unpacked. */
#include "io/nss.h"

#include "io/lines.h"

enum { CHR, NAMES, ATTRIBUTES, PALETTE, CHR_START, PALETTE_SET, WIDTH, HEIGHT, FIELD_COUNT };
enum { COLUMNS = 32, ROWS = 30, PALETTE_BYTES = 16 };

static const char *const field_names[FIELD_COUNT] = {"CHRMain",  "NameTable",     "AttrTable",
                                                     "Palette",  "VarBankActive", "VarPalBank",
                                                     "VarNameW", "VarNameH"};

typedef struct session {
    const inki_input *input;
    inki_text values[FIELD_COUNT];
    size_t lines[FIELD_COUNT]; /* 0 for a field that is not there */
} session;

/* A place in packed data. */
typedef struct unpacker {
    inki_text rest;
    uint32_t byte, left; /* of the current run */
} unpacker;

static ink_status note_field(session *file, inki_text line, size_t number)
{
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        inki_text value = line;
        if (!inki_take_prefix(&value, field_names[field])) {
            continue;
        }
        value = inki_trim(value);
        if (!inki_take_prefix(&value, "=")) {
            continue;
        }
        value = inki_trim(value);
        inki_text old = file->values[field];
        if (file->lines[field] &&
            (old.length != value.length || memcmp(old.at, value.at, old.length) != 0)) {
            return INKI_BAD_LINE(file->input, number, "%s had another value on line %zu",
                                 field_names[field], file->lines[field]);
        }
        file->values[field] = value;
        file->lines[field] = number;
    }
    return INK_OK;
}

static ink_status find_fields(session *file)
{
    inki_lines lines;
    inki_text line;
    ink_status status = inki_lines_open(&lines, file->input);
    if (!status && inki_take_prefix(&lines.rest, "NSTssBIN")) {
        return INKI_REFUSE(file->input, INK_ERROR_UNSUPPORTED,
                           "this is an early, binary session: save it again in a current NES "
                           "Screen Tool or NEXXT");
    }
    while (!status && inki_next_line(&lines, &line)) {
        status = note_field(file, line, lines.number);
    }
    for (size_t field = CHR; field <= PALETTE && !status; field++) {
        if (!file->lines[field]) {
            status = INKI_BAD_LINE(file->input, INKI_MAX(lines.number, 1),
                                   "the session ends without a line \"%s=\"", field_names[field]);
        }
    }
    return status;
}

/* Leaves `value` alone where the field is not there. */
static ink_status read_number(const session *file, size_t field, uint32_t least, uint32_t most,
                              uint32_t *value)
{
    if (!file->lines[field]) {
        return INK_OK;
    }
    bool is_number = inki_parse_number(file->values[field], 10, value);
    if (is_number && *value >= least && *value <= most) {
        return INK_OK;
    }
    return INKI_REFUSE_AT(
        file->input, is_number && *value > most ? INK_ERROR_LIMIT : INK_ERROR_DATA, "line",
        file->lines[field], "%s is \"%.*s\", but must be %lu to %lu", field_names[field],
        INKI_QUOTE(file->values[field]), (unsigned long)least, (unsigned long)most);
}

/* False, with `rest` unmoved, at the end and at anything that is not a run. */
static bool next_run(unpacker *data)
{
    inki_text rest = data->rest = inki_trim(data->rest);
    if (rest.length < 2 || !inki_parse_number((inki_text){rest.at, 2}, 16, &data->byte)) {
        return false;
    }
    rest = (inki_text){rest.at + 2, rest.length - 2};
    data->left = 1;
    if (inki_take_prefix(&rest, "[")) {
        inki_text count = inki_take_word(&rest, "]");
        if (!inki_parse_number(count, 16, &data->left) || !data->left ||
            !inki_take_prefix(&rest, "]")) {
            return false;
        }
    }
    data->rest = rest;
    return true;
}

/* Unpacks `count` bytes that measure_data has vouched for, or with NULL skips them. */
static void unpack(unpacker *data, uint8_t *bytes, size_t count)
{
    while (count && (data->left || next_run(data))) {
        uint32_t step = (uint32_t)INKI_MIN(count, data->left);
        if (bytes) {
            memset(bytes, (int)data->byte, step);
            bytes += step;
        }
        data->left -= step;
        count -= step;
    }
}

/* Checks a field's syntax, and that it unpacks to at least `least` bytes. */
static ink_status measure_data(const session *file, size_t field, size_t least, uint64_t *length)
{
    unpacker data = {.rest = file->values[field]};
    for (*length = 0; next_run(&data);) {
        *length += data.left;
    }
    if (data.rest.length) {
        return INKI_BAD_LINE(file->input, file->lines[field],
                             "%s has \"%.*s\" where two hex digits or a run such as 0f[3] belong",
                             field_names[field], (int)INKI_MIN(data.rest.length, 12), data.rest.at);
    }
    if (*length < least) {
        return INKI_BAD_LINE(file->input, file->lines[field], "%s is %zu bytes, but needs %zu",
                             field_names[field], (size_t)*length, least);
    }
    return INK_OK;
}

/* Copies the top left of a field's table into one of the screen's size. */
static ink_status crop_table(const session *file, size_t field, ink_point size, uint8_t *table,
                             ink_point room)
{
    uint64_t length;
    ink_status status = measure_data(file, field, (size_t)size.x * (size_t)size.y, &length);
    unpacker data = {.rest = file->values[field]};
    int32_t kept = INKI_MIN(size.x, room.x);
    for (int32_t row = 0; row < INKI_MIN(size.y, room.y) && !status; row++) {
        unpack(&data, table + row * room.x, (size_t)kept);
        unpack(&data, NULL, (size_t)(size.x - kept));
    }
    return status;
}

static ink_status read_nametable(const session *file, ink_nes_screen *screen)
{
    uint32_t width = COLUMNS;
    uint32_t height = ROWS;
    ink_status status = read_number(file, WIDTH, 1, INK_MAX_NSS_SIDE, &width);
    status = status ? status : read_number(file, HEIGHT, 1, INK_MAX_NSS_SIDE, &height);
    if (status) {
        return status;
    }
    uint8_t table[INK_NES_NAMETABLE_BYTES] = {0};
    ink_point size = {(int32_t)width, (int32_t)height};
    status = crop_table(file, NAMES, size, table, (ink_point){COLUMNS, ROWS});
    if (!status) {
        status = crop_table(file, ATTRIBUTES, (ink_point){(size.x + 3) / 4, (size.y + 3) / 4},
                            table + COLUMNS * ROWS, (ink_point){8, 8});
    }
    return status ? status
                  : ink_nes_set_bytes(screen, INK_NES_PART_NAMETABLES, table, sizeof table, NULL);
}

static ink_status read_palette(const session *file, ink_nes_screen *screen)
{
    uint32_t set = 0;
    uint64_t length;
    ink_status status = read_number(file, PALETTE_SET, 0, 255, &set);
    status = status ? status : measure_data(file, PALETTE, (set + 1) * PALETTE_BYTES, &length);
    if (status) {
        return status;
    }
    uint8_t palette[PALETTE_BYTES] = {0};
    unpacker data = {.rest = file->values[PALETTE]};
    unpack(&data, NULL, set * sizeof palette);
    unpack(&data, palette, sizeof palette);
    return ink_nes_set_bytes(screen, INK_NES_PART_PALETTE, palette, sizeof palette, NULL);
}

static ink_status read_chr(const session *file, ink_nes_screen *screen)
{
    uint32_t start = 0;
    uint64_t total;
    ink_status status = read_number(file, CHR_START, 0, INK_MAX_NSS_CHR_BYTES, &start);
    status = status ? status : measure_data(file, CHR, start + INK_NES_TILE_BYTES, &total);
    if (status) {
        return status;
    }
    if (total > INK_MAX_NSS_CHR_BYTES) {
        return INKI_REFUSE_AT(file->input, INK_ERROR_LIMIT, "line", file->lines[CHR],
                              "CHRMain is %llu bytes, but the limit is 4 MiB",
                              (unsigned long long)total);
    }
    size_t length = (size_t)total - start;
    uint8_t *chr = inki_allocate(file->input->options.allocator, length, 1);
    if (!chr) {
        return INKI_NO_MEMORY(file->input);
    }
    unpacker data = {.rest = file->values[CHR]};
    unpack(&data, NULL, start);
    unpack(&data, chr, length);
    ink_error cause;
    status = ink_nes_set_bytes(screen, INK_NES_PART_CHR, chr, length, &cause);
    inki_release(file->input->options.allocator, chr);
    return status
               ? INKI_REFUSE_AT(file->input, status, "line", file->lines[CHR], "%s", cause.message)
               : INK_OK;
}

ink_status inki_nss_read(ink_nes_screen *screen, const inki_input *input)
{
    session file = {.input = input};
    ink_status status = find_fields(&file);
    status = status ? status : read_nametable(&file, screen);
    status = status ? status : read_palette(&file, screen);
    return status ? status : read_chr(&file, screen);
}
