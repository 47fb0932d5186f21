/* Palettes on the GPU, and the tables that colour matching derives from them.
 *
 * Each is a row of one texture, found by a hash of its content. A row never changes while it is in
 * use, so an edited palette is one more row, and breaks no batch. */
#include "backends/gl/renderer.h"

/* These keep the hashes of different kinds of row apart. */
enum { BLACK_ROW = 1, MATCHABLE_ROW, NEAREST_ROW };

bool inki_gl_rows_fit(const inki_gl_renderer *gl, size_t count)
{
    return gl->palettes.count + count <= INKI_GL_PALETTE_ROWS;
}

void inki_gl_forget_rows(inki_gl_renderer *gl)
{
    memset(gl->palettes.slots, 0, sizeof gl->palettes.slots);
    gl->palettes.count = gl->palettes.sent = 0;
}

void inki_gl_send_rows(inki_gl_renderer *gl)
{
    inki_gl_palettes *palettes = &gl->palettes;
    ink_rect area = {0, (int32_t)palettes->sent, INK_MAX_COLORS,
                     (int32_t)(palettes->count - palettes->sent)};
    if (area.height > 0) {
        inki_gl_write_texture(&gl->driver, palettes->texture, INKI_GL_FOUR_BYTES, area,
                              palettes->colors + palettes->sent * INK_MAX_COLORS, 0);
    }
    palettes->sent = palettes->count;
}

/* The slot that holds `hash`, or the free one where it belongs. Half of them are always free. */
static inki_gl_row *slot_for(inki_gl_renderer *gl, uint64_t hash)
{
    inki_gl_row *slots = gl->palettes.slots;
    size_t at = (size_t)(hash % INKI_COUNT(gl->palettes.slots));
    while (slots[at].hash && slots[at].hash != hash) {
        at = (at + 1) % INKI_COUNT(gl->palettes.slots);
    }
    return &slots[at];
}

static void fill_slot(inki_gl_renderer *gl, inki_gl_row *slot, uint64_t hash,
                      const ink_rgba *colors)
{
    *slot = (inki_gl_row){.hash = hash, .row = (uint16_t)gl->palettes.count++};
    for (size_t index = 0; index < INK_MAX_COLORS; index++) {
        slot->soft |= colors[index].a != 0 && colors[index].a != 255;
    }
    memcpy(gl->palettes.colors + slot->row * INK_MAX_COLORS, colors,
           INK_MAX_COLORS * sizeof *colors);
}

static uint64_t combine(uint64_t a, uint64_t b)
{
    return inki_scramble(inki_scramble(a) + b) | 1ULL << 63;
}

inki_gl_row inki_gl_palette_row(inki_gl_renderer *gl, const ink_palette *palette)
{
    uint64_t hash = palette ? palette->hash : BLACK_ROW;
    inki_gl_row *slot = slot_for(gl, hash);
    if (!slot->hash) {
        ink_rgba colors[INK_MAX_COLORS];
        for (size_t index = 0; index < INK_MAX_COLORS; index++) {
            colors[index] = palette ? palette->colors[index] : INKI_BLACK;
        }
        fill_slot(gl, slot, hash, colors);
    }
    return *slot;
}

uint16_t inki_gl_cycled_row(inki_gl_renderer *gl, const ink_palette *palette, uint32_t tick)
{
    if (!palette || palette->cycle_count == 0) {
        return inki_gl_palette_row(gl, palette).row;
    }
    uint64_t hash = palette->hash;
    for (size_t n = 0; n < palette->cycle_count; n++) {
        ink_cycle cycle = palette->cycles[n];
        int64_t step = inki_floor_mod((int64_t)tick / cycle.period, cycle.count);
        hash = combine(hash,
                       (uint64_t)cycle.first << 32 | (uint64_t)cycle.count << 16 | (uint64_t)step);
    }
    inki_gl_row *slot = slot_for(gl, hash);
    if (!slot->hash) {
        ink_rgba colors[INK_MAX_COLORS];
        inki_palette_at(palette, tick, colors);
        fill_slot(gl, slot, hash, colors);
    }
    return slot->row;
}

/* Of the target's palette. It is 0 where no entry can be matched. */
static uint64_t matchable_hash(inki_gl_renderer *gl)
{
    const ink_palette *palette = gl->canvas->target->palette;
    if (palette && palette->hash != gl->matching.palette_hash) {
        gl->matching.palette_hash = palette->hash;
        gl->matching.matchable_hash = inki_matchable_hash(palette);
        gl->matching.has_reserved = memchr(palette->reserved, true, palette->count) != NULL;
    }
    return palette ? gl->matching.matchable_hash : 0;
}

bool inki_gl_can_match(inki_gl_renderer *gl)
{
    return matchable_hash(gl) != 0;
}

uint16_t inki_gl_matchable_row(inki_gl_renderer *gl)
{
    const ink_palette *target = gl->canvas->target->palette;
    uint64_t hash = combine(MATCHABLE_ROW, matchable_hash(gl));
    if (!target || !gl->matching.has_reserved) {
        return inki_gl_palette_row(gl, target).row;
    }
    inki_gl_row *slot = slot_for(gl, hash);
    if (!slot->hash) {
        ink_rgba colors[INK_MAX_COLORS] = {{0}};
        for (size_t index = 0; index < target->count; index++) {
            if (inki_is_matchable(target, index)) {
                colors[index] = target->colors[index];
            }
        }
        fill_slot(gl, slot, hash, colors);
    }
    return slot->row;
}

uint16_t inki_gl_nearest_row(inki_gl_renderer *gl, const ink_palette *palette)
{
    uint64_t hash = combine(combine(NEAREST_ROW, palette->hash), matchable_hash(gl));
    inki_gl_row *slot = slot_for(gl, hash);
    if (!slot->hash) {
        ink_rgba nearest[INK_MAX_COLORS] = {{0}};
        for (size_t index = 0; index < INK_MAX_COLORS; index++) {
            /* The entries past the end are all alike. */
            nearest[index].r =
                index > palette->count
                    ? nearest[index - 1].r
                    : (uint8_t)ink_palette_nearest(gl->canvas->target->palette,
                                                   INK_RGB(inki_rgb_of(palette->colors[index])));
        }
        fill_slot(gl, slot, hash, nearest);
    }
    return slot->row;
}

static ink_status build_inverse_table(inki_gl_renderer *gl)
{
    int32_t bits = gl->canvas->table_bits;
    if (!gl->matching.table) {
        gl->matching.table = inki_allocate(&gl->allocator, INK_INVERSE_TABLE_BYTES(bits), 1);
    }
    if (!gl->matching.table) {
        return inki_out_of_memory(&gl->error);
    }
    ink_status status =
        ink_palette_inverse_table(gl->canvas->target->palette, bits, gl->matching.table);
    return status ? INKI_FAIL(&gl->error, status, "the inverse table could not be built") : INK_OK;
}

/* The table's bytes are laid out in rows, to make a square or half of one. */
ink_status inki_gl_update_inverse_table(inki_gl_renderer *gl)
{
    inki_gl_matching *matching = &gl->matching;
    if (matching->table_hash == matchable_hash(gl)) {
        return INK_OK;
    }
    int32_t bits = 3 * gl->canvas->table_bits;
    ink_rect area = {0, 0, 1 << bits / 2, 1 << (bits - bits / 2)};
    bool given = inki_given_table_fits(gl->canvas);
    ink_status status = inki_gl_flush_queue(gl);
    if (!status && !matching->texture) {
        status = inki_gl_make_texture(&gl->driver, &matching->texture, INKI_GL_ONE_BYTE, area.width,
                                      area.height, "the inverse table", &gl->error);
    }
    if (!status && !given) {
        status = build_inverse_table(gl);
    }
    if (!status) {
        inki_gl_write_texture(&gl->driver, matching->texture, INKI_GL_ONE_BYTE, area,
                              given ? gl->canvas->given_table : matching->table, 0);
        matching->table_hash = matchable_hash(gl);
    }
    return status;
}
