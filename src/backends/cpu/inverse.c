/* Building inverse tables. A cube of cells keeps only the entries that could win somewhere in it,
 * and hands them to its eight halves, until a brick is small enough to try each in every cell. */
#include "backends/cpu/cpu.h"

enum {
    DISTRICT_SIDE = 32, /* the exact table keeps a pruned list for each cube of this side */
    DISTRICT_COUNT = 512
};

/* The 8-bit table, of which a picture needs only a few thousand bricks. Its memory is taken at
 * once, so that drawing never allocates, but touched only as bricks are built. */
typedef struct brick_store {
    uint8_t bricks[INKI_BRICK_COUNT + 1][INKI_BRICK_BYTES]; /* the first is never used */
    uint32_t districts[DISTRICT_COUNT][INKI_CANDIDATE_ROOM];
    uint16_t district_counts[DISTRICT_COUNT]; /* 0 until pruned */
    uint16_t directory[INKI_BRICK_COUNT];
    uint32_t built;
} brick_store;

static size_t list_candidates(uint32_t *candidates, const ink_palette *palette)
{
    size_t count = 0;
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        if (inki_is_matchable(palette, index)) {
            candidates[count++] =
                (inki_load_word(&palette->colors[index]) & ~INKI_ALPHA) | (uint32_t)index << 24;
        }
    }
    return count;
}

static size_t cell_number(int32_t r, int32_t g, int32_t b, int32_t bits)
{
    int32_t shift = 8 - bits;
    return (size_t)((r >> shift << bits | g >> shift) << bits | b >> shift);
}

static void build_cube(const inki_kernels *kernels, uint8_t *table, int32_t bits, inki_cube cube,
                       const uint32_t *candidates, size_t count)
{
    if (cube.side == INKI_BRICK_SIDE) {
        kernels->evaluate(table + cell_number(cube.r, cube.g, cube.b, bits), 1 << bits, candidates,
                          count, &cube);
        return;
    }
    int32_t half = cube.step * cube.side / 2;
    for (int32_t n = 0; n < 8; n++) {
        inki_cube part = {cube.r + (n >> 2) * half, cube.g + (n >> 1 & 1) * half,
                          cube.b + (n & 1) * half, cube.step, cube.side / 2};
        uint32_t kept[INKI_CANDIDATE_ROOM];
        build_cube(kernels, table, bits, part, kept,
                   kernels->prune(kept, candidates, count, &part));
    }
}

/* A cell that holds the colours of entries takes the nearest of those, so that a palette's own
 * colours find their way home. */
static void claim_home_cells(uint8_t *table, int32_t bits, const uint32_t *candidates, size_t count)
{
    uint32_t by_index[INK_MAX_COLORS];
    int32_t corner = 0xFF00 >> bits & 255;
    for (size_t n = 0; n < count; n++) {
        ink_rgba color = inki_color_of(candidates[n]);
        by_index[color.a] = candidates[n];
        table[cell_number(color.r, color.g, color.b, bits)] = color.a;
    }
    for (size_t n = 0; n < count; n++) {
        ink_rgba color = inki_color_of(candidates[n]);
        uint8_t *cell = &table[cell_number(color.r, color.g, color.b, bits)];
        int32_t r = (color.r & corner) + (128 >> bits);
        int32_t g = (color.g & corner) + (128 >> bits);
        int32_t b = (color.b & corner) + (128 >> bits);
        if (inki_score(candidates[n], r, g, b) < inki_score(by_index[*cell], r, g, b)) {
            *cell = color.a;
        }
    }
}

static void build_table(const inki_kernels *kernels, uint8_t *table, int32_t bits,
                        const uint32_t *candidates, size_t count)
{
    int32_t centre = 128 >> bits;
    build_cube(kernels, table, bits, (inki_cube){centre, centre, centre, 256 >> bits, 1 << bits},
               candidates, count);
    claim_home_cells(table, bits, candidates, count);
}

ink_status ink_palette_inverse_table(const ink_palette *palette, int32_t bits, uint8_t *table)
{
    if (!palette || !table || bits < 4 || bits == 7 || bits > 8) {
        return INK_ERROR_ARGUMENT;
    }
    uint32_t candidates[INKI_CANDIDATE_ROOM];
    size_t count = list_candidates(candidates, palette);
    if (count == 0) {
        return INK_ERROR_PALETTE;
    }
    inki_kernels kernels;
    inki_kernels_select(&kernels, INK_CPU_BEST);
    build_table(&kernels, table, bits, candidates, count);
    return INK_OK;
}

static void build_brick(inki_matching *matching, uint32_t brick)
{
    const inki_inverse *inverse = (const inki_inverse *)matching;
    brick_store *store = inki_align(inverse->memory);
    inki_cube cube = {(int32_t)(brick >> 10) * 8, (int32_t)(brick >> 5 & 31) * 8,
                      (int32_t)(brick & 31) * 8, 1, INKI_BRICK_SIDE};
    size_t district = cell_number(cube.r, cube.g, cube.b, 3);
    if (store->district_counts[district] == 0) {
        inki_cube around = {cube.r & -DISTRICT_SIDE, cube.g & -DISTRICT_SIDE,
                            cube.b & -DISTRICT_SIDE, 1, DISTRICT_SIDE};
        store->district_counts[district] = (uint16_t)inverse->kernels->prune(
            store->districts[district], inverse->candidates, inverse->count, &around);
    }
    uint32_t kept[INKI_CANDIDATE_ROOM];
    size_t count = inverse->kernels->prune(kept, store->districts[district],
                                           store->district_counts[district], &cube);
    store->directory[brick] = (uint16_t)++store->built;
    inverse->kernels->evaluate(store->bricks[store->built], INKI_BRICK_SIDE, kept, count, &cube);
}

/* Notices a change to the palette. The table survives unless a matchable entry changed. */
static inki_inverse *current_inverse(ink_canvas *canvas)
{
    inki_inverse *inverse = &canvas->cpu->inverse;
    const ink_palette *palette = canvas->target->palette;
    uint64_t hash = palette ? palette->hash : 0;
    if (hash != inverse->palette_hash) {
        uint32_t candidates[INKI_CANDIDATE_ROOM];
        size_t count = list_candidates(candidates, palette);
        if (count != inverse->count ||
            memcmp(candidates, inverse->candidates, count * sizeof *candidates) != 0) {
            memcpy(inverse->candidates, candidates, count * sizeof *candidates);
            inverse->count = count;
            inverse->ready = false;
            inverse->searches = 0;
        }
        inverse->palette_hash = hash;
    }
    return inverse;
}

bool inki_can_match(ink_canvas *canvas)
{
    return current_inverse(canvas)->count > 0;
}

/* For each brick and district of colours, the few entries that can be nearest to any of them. A
 * list is made when first met, and is known by its place in the pool times 512 plus its length. */
typedef struct shortlist_store {
    uint32_t bricks[INKI_BRICK_COUNT];
    uint32_t districts[DISTRICT_COUNT];
    uint32_t used;
    uint32_t pool[3 * INKI_BRICK_COUNT];
} shortlist_store;

/* The kernels read lists by fours. */
static void pad_last_list(shortlist_store *store)
{
    for (size_t n = 0; n < 3; n++) {
        store->pool[store->used + n] = store->pool[0];
    }
}

/* A full pool leaves the longer list to stand for the shorter. */
static uint32_t shorten_list(const inki_inverse *inverse, uint32_t list, ink_rgba color,
                             int32_t side)
{
    shortlist_store *store = inverse->shortlists;
    if (store->used + INKI_CANDIDATE_ROOM > INKI_COUNT(store->pool)) {
        return list;
    }
    inki_cube cube = {color.r & -side, color.g & -side, color.b & -side, 1, side};
    uint32_t first = store->used;
    store->used += (uint32_t)inverse->kernels->prune(store->pool + first, store->pool + list / 512,
                                                     list % 512, &cube);
    pad_last_list(store);
    return first * 512 + (store->used - first);
}

INKI_APART static uint32_t make_shortlist(const inki_inverse *inverse, ink_rgba color)
{
    shortlist_store *store = inverse->shortlists;
    uint32_t *district = &store->districts[cell_number(color.r, color.g, color.b, 3)];
    *district = *district ? *district
                          : shorten_list(inverse, (uint32_t)inverse->count, color, DISTRICT_SIDE);
    return shorten_list(inverse, *district, color, INKI_BRICK_SIDE);
}

/* With no more entries than this, searching them all is as quick. */
enum { FEW_CANDIDATES = 24 };

void inki_reserve_shortlists(ink_canvas *canvas)
{
    inki_inverse *inverse = current_inverse(canvas);
    if (!inverse->shortlists && inverse->count > FEW_CANDIDATES) {
        inverse->shortlists = inki_allocate(&canvas->allocator, 1, sizeof(shortlist_store));
        if (!inverse->shortlists) {
            inki_out_of_memory(inki_canvas_error(canvas));
        }
    }
}

/* Lists pay for themselves only with a palette that stays for a while. */
static shortlist_store *shortlists_for(inki_inverse *inverse, size_t searches)
{
    enum { WORTH_LISTS = 1024 };
    shortlist_store *store = inverse->count > FEW_CANDIDATES ? inverse->shortlists : NULL;
    if (store && inverse->searches < WORTH_LISTS) {
        inverse->searches += searches;
        if (inverse->searches < WORTH_LISTS) {
            return NULL;
        }
        memset(store, 0, offsetof(shortlist_store, used));
        memcpy(store->pool, inverse->candidates, sizeof inverse->candidates);
        store->used = (uint32_t)inverse->count;
        pad_last_list(store);
    }
    return store;
}

bool inki_find_nearest(ink_canvas *canvas, uint32_t *words, size_t count)
{
    inki_inverse *inverse = current_inverse(canvas);
    shortlist_store *store = shortlists_for(inverse, count);
    uint32_t (*nearest)(const uint32_t *, size_t, uint32_t) = inverse->kernels->nearest;
    for (size_t n = 0; !store && inverse->count && n < count; n++) {
        words[n] = nearest(inverse->candidates, inverse->count, words[n] & ~INKI_ALPHA);
    }
    uint32_t lists[INK_MAX_COLORS];
    for (size_t n = 0; store && n < count; n++) {
        lists[n] = (words[n] & 0xF8) << 7 | (words[n] >> 6 & 0x3E0) | (words[n] >> 19 & 31);
    }
    for (size_t n = 0; store && n < count; n++) {
        uint32_t *list = &store->bricks[lists[n]];
        if (!*list) {
            *list = make_shortlist(inverse, inki_color_of(words[n]));
        }
        lists[n] = *list;
    }
    if (store) {
        inverse->kernels->nearest_each(words, lists, count, store->pool);
    }
    return inverse->count > 0;
}

static bool prepare_table(ink_canvas *canvas, inki_inverse *inverse)
{
    int32_t bits = canvas->table_bits;
    if (inki_given_table_fits(canvas)) {
        inverse->matching = (inki_matching){.table = canvas->given_table, .bits = bits};
        return true;
    }
    if (!inverse->memory) {
        size_t bytes = bits == 8 ? sizeof(brick_store) : INK_INVERSE_TABLE_BYTES(bits);
        inverse->memory = inki_allocate(&canvas->allocator, bytes + INKI_LINE, 1);
    }
    if (!inverse->memory) {
        inki_out_of_memory(inki_canvas_error(canvas));
        return false;
    }
    inverse->matching = (inki_matching){.table = inki_align(inverse->memory), .bits = bits};
    if (bits < 8) {
        build_table(inverse->kernels, inki_align(inverse->memory), bits, inverse->candidates,
                    inverse->count);
        return true;
    }
    brick_store *store = inki_align(inverse->memory);
    memset(store->district_counts, 0, sizeof store->district_counts);
    memset(store->directory, 0, sizeof store->directory);
    store->built = 0;
    inverse->matching.directory = store->directory;
    inverse->matching.build = build_brick;
    return true;
}

inki_matching *inki_inverse_table(ink_canvas *canvas)
{
    inki_inverse *inverse = current_inverse(canvas);
    if (inverse->count == 0) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_PALETTE, "cannot match a colour: %s",
                         canvas->target->palette
                             ? "the target's palette has no entry that is opaque and not reserved"
                             : "the indexed target has no palette");
        return NULL;
    }
    inverse->ready = inverse->ready || prepare_table(canvas, inverse);
    return inverse->ready ? &inverse->matching : NULL;
}
