/* Saving bytes for a program to include: run-length coding, safe names, and each dialect's
 * source. */
#include "io/format.h"
#include "io/os/path.h"
#include "io/output.h"

#include <inkblit/io/console.h>

enum { DATA_MOST_NAME = 200, DATA_BYTES_A_LINE = 16 };

/* How a language writes each thing, with @ for the name and # for a number. */
typedef struct data_syntax {
    const char *comment;
    const char *section; /* starts a file that is built by itself, and not included */
    const char *constant, *exported_constant;
    const char *alignment;
    const char *label, *exported_label;
    const char *line, *hex, *line_end, *end;
} data_syntax;

/* clang-format off */
static const data_syntax syntaxes[] = {
    [INK_DIALECT_C] = {
        "/* Written by inkblit. */\n", "",
        "#define @ #\n", "const unsigned long @ = #;\n",
        "#ifdef __GNUC__\n__attribute__((aligned(#)))\n#endif\n",
        "static const unsigned char @[#] = {\n", "const unsigned char @[#] = {\n",
        "    ", "0x", ",\n", "};\n"},
    [INK_DIALECT_CA65] = {
        "; Written by inkblit.\n", ".rodata\n",
        "@ = #\n", "@ = #\n.export @\n", "",
        "@:\n", ".export @, _@\n@:\n_@:\n",
        "    .byte ", "$", "\n", ""},
    [INK_DIALECT_RGBDS] = {
        "; Written by inkblit.\n", "SECTION \"@\", ROM0\n",
        "DEF @ EQU #\n", "DEF @ EQU #\nEXPORT @\n", "",
        "@:\n", "@::\n",
        "    db ", "$", "\n", ""},
    [INK_DIALECT_WLA] = {
        "; Written by inkblit.\n", "",
        ".define @ #\n", ".define @ #\n", "",
        "@:\n", "@:\n",
        "    .db ", "$", "\n", ""},
    [INK_DIALECT_GNU] = {
        "/* Written by inkblit. */\n", "    .section .rodata\n",
        "    .set @, #\n", "    .global @\n    .set @, #\n", "    .balign #\n",
        "@:\n", "    .global @\n@:\n",
        "    .byte ", "0x", "\n", ""},
    [INK_DIALECT_Z80] = {
        "; Written by inkblit.\n", "",
        "@: equ #\n", "@: equ #\n", "",
        "@:\n", "@:\n",
        "    defb ", "$", "\n", ""},
};
/* clang-format on */

/* What C, C++ and the assemblers keep for themselves, beyond every word of one or two letters. One
 * list serves all, so that a name is the same in each language of a program. */
static const char reserved_words[] =
    " asm auto bool break case catch char class const continue default delete double else enum"
    " extern false far float for friend goto inline int long main near new operator private public"
    " register restrict return short signed sizeof static struct switch template this throw true "
    "try"
    " typedef union unsigned using virtual void volatile while"
    " adc and asl bcc bcs beq bit bmi bne bpl bra brk brl bvc bvs clc cld cli clv cmp cop cpx cpy "
    "dec"
    " dex dey eor inc inx iny jml jmp jsl jsr lda ldx ldy lsr mvn mvp nop ora pea pei per pha phb "
    "phd"
    " phk php phx phy pla plb pld plp plx ply rep rol ror rti rtl rts sbc sec sed sei sep sta stp "
    "stx"
    " sty stz tam tax tay tia tii tma trb tsb tsx txa txs tya wai xba xce"
    " add call ccf cpd cpdr cpi cpir cpl daa djnz exx halt hld hli ind indr ini inir ixh ixl iyh "
    "iyl"
    " ldd lddr ldh ldi ldir neg otdr otir out outd outi pop push res ret reti retn rla rlc rlca rld"
    " rra rrc rrca rrd rst scf set sla sll sra srl stop sub swap xor"
    " acos align asin assert atan bank ceil charmap cos def defb defined defl defm defs defw div "
    "elif"
    " end endc endif endl endm endp endr endu equ equs error exitm export fail fatal floor fmod"
    " fragment high hram incbin include irp load local log low macro mod mul nextu not nul oam opt"
    " org pow print println proc purge redef rept rom0 romx round section shift shl shr sin sram"
    " startof tan vram warn warning wram0 wramx ";

typedef struct data_name {
    char text[DATA_MOST_NAME + 16];
} data_name;

static bool is_name_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/* Keeps letters and digits, and turns the rest into _. */
static data_name plain_name(const char *prefix, const char *text, size_t length)
{
    data_name name = {""};
    (void)snprintf(name.text, sizeof name.text, "%s%.*s", prefix,
                   (int)INKI_MIN(length, DATA_MOST_NAME), text);
    for (char *at = name.text; *at; at++) {
        *at = (char)(is_name_letter(*at) || (*at >= '0' && *at <= '9') ? *at : '_');
    }
    return name;
}

static data_name safe_name(const inki_output *output, const char *given)
{
    bool named = given && *given;
    const char *text = named ? given : inki_file_name(output->path);
    const char *extension = named ? "" : inki_extension(text);
    size_t length = *extension ? (size_t)(extension - 1 - text) : strlen(text);
    data_name name = plain_name(length && is_name_letter(*text) ? "" : "file_", text, length);
    char word[sizeof name.text + 2];
    length = strlen(name.text);
    (void)snprintf(word, sizeof word, " %s ", name.text);
    for (char *at = word; *at; at++) {
        *at = (char)(is_name_letter(*at) ? *at | 0x20 : *at);
    }
    if (length <= 2 || strstr(reserved_words, word)) {
        memcpy(name.text + length, "_data", sizeof "_data");
    }
    return name;
}

/* A # that starts a line is the C preprocessor's. */
static void write_form(inki_output *output, const char *form, const char *name, const char *suffix,
                       size_t number)
{
    for (const char *at = form; *at; at++) {
        if (*at == '@') {
            inki_print(output, "%s%s", name, suffix);
        } else if (*at == '#' && at > form && at[-1] != '\n') {
            inki_print(output, "%zu", number);
        } else {
            inki_write(output, at, 1);
        }
    }
}

static void write_lines(inki_output *output, const data_syntax *syntax, const uint8_t *bytes,
                        size_t length)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t at = 0; at < length; at++) {
        const char *before = at % DATA_BYTES_A_LINE ? "," : syntax->line;
        inki_write(output, before, strlen(before));
        inki_write(output, syntax->hex, strlen(syntax->hex));
        inki_write(output, (char[]){digits[bytes[at] >> 4], digits[bytes[at] & 15]}, 2);
        if (at + 1 == length || (at + 1) % DATA_BYTES_A_LINE == 0) {
            inki_write(output, syntax->line_end, strlen(syntax->line_end));
        }
    }
}

static bool has_extension(const inki_output *output, const char *extension)
{
    return inki_same_word(inki_extension(output->path), extension);
}

static void write_source(inki_output *output, const ink_data_options *options, const uint8_t *bytes,
                         size_t length)
{
    const data_syntax *syntax = &syntaxes[options->dialect];
    bool included = has_extension(output, "h") || has_extension(output, "inc");
    const char *constant = included ? syntax->constant : syntax->exported_constant;
    data_name name = safe_name(output, options->name);
    inki_print(output, "%s", syntax->comment);
    write_form(output, included ? "" : syntax->section, name.text, "", 0);
    write_form(output, constant, name.text, "_size", length);
    for (size_t n = 0; n < options->constant_count; n++) {
        const ink_constant *own = &options->constants[n];
        write_form(output, constant, name.text, plain_name("_", own->name, strlen(own->name)).text,
                   own->value);
    }
    write_form(output, options->alignment > 1 ? syntax->alignment : "", "", "",
               (size_t)options->alignment);
    write_form(output, included ? syntax->label : syntax->exported_label, name.text, "", length);
    write_lines(output, syntax, bytes, length);
    inki_print(output, "%s", syntax->end);
}

/* The first byte is a tag that the data lacks. The tag and a count repeat the byte before that many
 * times more, and a count of 0 ends the data. */
static ink_status write_runs(inki_output *output, const uint8_t *bytes, size_t length)
{
    bool used[256] = {false};
    for (size_t at = 0; at < length; at++) {
        used[bytes[at]] = true;
    }
    size_t tag = 0;
    while (tag < INKI_COUNT(used) && used[tag]) {
        tag++;
    }
    if (tag == INKI_COUNT(used)) {
        return INKI_FAIL(output->options.error, INK_ERROR_LIMIT,
                         "%s: run-length coding needs a byte value that the data lacks, and it has "
                         "all 256",
                         output->path);
    }
    inki_write_number(output, (uint32_t)tag, 1);
    for (size_t at = 0, run; at < length; at += run) {
        for (run = 0; at && run < 255 && at + run < length && bytes[at + run] == bytes[at - 1];) {
            run++;
        }
        inki_write_number(output, run > 1 ? (uint32_t)(tag | run << 8) : bytes[at],
                          run > 1 ? 2 : 1);
        run = INKI_MAX(run, 1);
    }
    inki_write_number(output, (uint32_t)tag, 2);
    return INK_OK;
}

static ink_dialect dialect_by_extension(const inki_output *output, ink_dialect assembler)
{
    if (has_extension(output, "c") || has_extension(output, "h")) {
        return INK_DIALECT_C;
    }
    if (has_extension(output, "s") || has_extension(output, "asm") ||
        has_extension(output, "inc")) {
        return assembler ? assembler : INK_DIALECT_GNU;
    }
    return INK_DIALECT_BINARY;
}

static ink_status check_data_options(const inki_output *output, const ink_data_options *options)
{
    bool named = !options->constant_count || options->constants;
    for (size_t n = 0; named && n < options->constant_count; n++) {
        named = options->constants[n].name != NULL;
    }
    if (!named || (unsigned)options->dialect > INK_DIALECT_Z80 ||
        (unsigned)options->assembler > INK_DIALECT_Z80 || options->alignment < 0 ||
        (options->alignment & (options->alignment - 1))) {
        return INKI_FAIL(
            output->options.error, INK_ERROR_ARGUMENT,
            "%s: give an INK_DIALECT_, constants that have names, and an alignment that "
            "is a power of 2",
            output->path);
    }
    return INK_OK;
}

static ink_status write_data(inki_output *output, ink_data_options *options, const uint8_t *bytes,
                             size_t length)
{
    if (!options->dialect) {
        options->dialect = dialect_by_extension(output, options->assembler);
    }
    if (length ? !bytes : options->dialect != INK_DIALECT_BINARY) {
        return inki_nothing_to_save(output, "data");
    }
    inki_output coded = {.path = output->path, .options = output->options};
    ink_status status = options->run_length ? write_runs(&coded, bytes, length) : INK_OK;
    bytes = options->run_length ? coded.data : bytes;
    length = options->run_length ? coded.length : length;
    if (options->dialect == INK_DIALECT_BINARY) {
        inki_write(output, bytes, length);
    } else {
        write_source(output, options, bytes, length);
    }
    inki_release(output->options.allocator, coded.data);
    return coded.out_of_memory ? INK_ERROR_MEMORY : status;
}

ink_status ink_data_save(const void *data, size_t length, const char *path,
                         const ink_data_options *options, const ink_save_options *saving)
{
    inki_output output;
    ink_data_options full;
    ink_status status = inki_output_open(&output, path, saving);
    status = status ? status
                    : INKI_IMPORT_WITH(ink_data_options, alignment, &full, options,
                                       output.options.error);
    status = status ? status : check_data_options(&output, &full);
    status = status ? status : write_data(&output, &full, data, length);
    return inki_output_close(&output, status);
}
