/* Compiling the entries of a LUT, and choosing its kernel. */
#include "backends/cpu/cpu.h"

/* Where the edits only add one number and drop at most one index, no table is needed. */
static void try_plain_copy(inki_lut *lut, const inki_kernels *kernels)
{
    int32_t key = INKI_NO_KEY;
    int32_t bank = -1;
    for (int32_t index = 0; index <= lut->last_index; index++) {
        int32_t added = (lut->edits.put[index] - index) & 255;
        if (lut->edits.keep[index] ? key != INKI_NO_KEY : bank >= 0 && added != bank) {
            return;
        }
        key = lut->edits.keep[index] ? index : key;
        bank = lut->edits.keep[index] ? bank : added;
    }
    lut->kernel = kernels->copy;
    lut->key = (int16_t)key;
    lut->bank = (uint8_t)bank;
}

static void set_edit(inki_edits *edits, size_t index, inki_edit edit)
{
    edits->keep[index] = edit.keep;
    edits->put[index] = edit.put;
}

INKI_INLINE void note_coverage(inki_lut *lut, uint8_t alpha)
{
    lut->blends |= alpha != 0 && alpha != 255;
    lut->drops |= alpha == 0;
}

/* A colour in the byte order of the LUT's words. */
INKI_INLINE uint32_t entry_word(ink_rgba color, ink_format target)
{
    return inki_word_of(color, inki_is_blue_first(target) ? INK_FORMAT_BGRA32 : INK_FORMAT_RGBA32);
}

/* Entries on their way through the steps, each of which takes all of them at once. */
typedef struct entry_list {
    size_t count;
    uint8_t indices[INK_MAX_COLORS + 4];
    int16_t banked[INK_MAX_COLORS];  /* a texel's index after step 3 */
    ink_rgba colors[INK_MAX_COLORS]; /* after step 4 */
} entry_list;

INKI_INLINE void set_listed(entry_list *list, size_t n, inki_texel texel)
{
    list->banked[n] = texel.index;
    list->colors[n] = texel.color;
}

/* Step 8 on an indexed target, for the entries that store an index whatever was there. */
static void match_entries(ink_canvas *canvas, inki_lut *lut, const inki_paint *given,
                          const entry_list *list, const uint32_t *words)
{
    const inki_paint paint = *given; /* which the stores below cannot alias */
    const ink_palette *target = canvas->target->palette;
    unsigned least_alpha = paint.replaces ? 255 : 256;
    least_alpha = paint.blend_table ? 1 : least_alpha;
    uint32_t wanted[INK_MAX_COLORS];
    uint8_t waiting[INK_MAX_COLORS];
    size_t count = 0;
    bool any_stores = false;
    /* A quick test of what is commonest under a light: a colour that is no longer its entry's. */
    bool goes_by_color = target && !paint.raw && paint.flash_index == INKI_NO_INDEX;
    for (size_t n = 0, listed = list->count; n < listed; n++) {
        uint32_t word = inki_load_word(&words[n]);
        uint8_t index = list->indices[n];
        wanted[count] = word;
        waiting[count] = index;
        if (word >> 24 < least_alpha) {
            set_edit(&lut->edits, index, (inki_edit){0xFF, 0});
            continue;
        }
        any_stores = true;
        lut->edits.keep[index] = 0;
        int16_t banked = list->banked[n];
        if (goes_by_color &&
            inki_load_word(&target->colors[(uint8_t)banked]) != (word | INKI_ALPHA)) {
            count++;
            continue;
        }
        int32_t kept =
            inki_kept_index(&paint, (inki_texel){inki_color_of(word), banked, 0}, target);
        lut->edits.put[index] = (uint8_t)kept;
        count += kept < 0;
    }
    lut->stores |= any_stores;
    if (count && !inki_find_nearest(canvas, wanted, count)) {
        lut->needs_plain_path = true;
    }
    for (size_t n = 0; n < count; n++) {
        lut->edits.put[waiting[n]] = (uint8_t)(wanted[n] >> 24);
    }
}

/* Steps 5 to 8. */
static void finish_entries(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint,
                           const entry_list *list)
{
    ink_format format = canvas->target->format;
    inki_shading shading = {INK_FORMAT_RGBA32,
                            inki_is_blue_first(format),
                            paint->ramps,
                            paint->lights,
                            paint->opacity,
                            .key = INKI_ALPHA,
                            entry_word(paint->dark, format),
                            entry_word(paint->bright, format),
                            entry_word(paint->light, format)};
    uint32_t words[INK_MAX_COLORS];
    canvas->cpu->kernels.shade((uint8_t *)words, &list->colors->r, (int32_t)list->count, &shading);
    uint32_t drops = 0;
    uint32_t blends = 0;
    for (size_t n = 0; n < list->count; n++) {
        uint32_t alpha = inki_load_word(&words[n]) >> 24;
        drops |= alpha == 0;
        blends |= alpha != 0 && alpha != 255;
    }
    lut->drops |= drops;
    lut->blends |= blends;
    for (size_t n = 0, listed = list->count; n < listed; n++) {
        lut->colors.words[list->indices[n]] = inki_load_word(&words[n]);
    }
    lut->has_planes = false;
    if (paint->features & INKI_TO_INDICES) {
        match_entries(canvas, lut, paint, list, words);
    }
    /* Marking with the index itself lets most silhouettes be plain copies. */
    for (size_t n = 0; paint->features & INKI_TO_SILHOUETTE && n < list->count; n++) {
        uint8_t index = list->indices[n];
        bool shows = inki_load_word(&words[n]) >> 24;
        set_edit(&lut->edits, index,
                 shows ? (inki_edit){0, INKI_MAX(index, 1)} : (inki_edit){0xFF, 0});
        lut->blends = false;
    }
    for (size_t n = 0; canvas->cells && n < list->count; n++) {
        inki_texel texel = {inki_color_of(inki_load_word(&words[n])),
                            .tone = inki_luma(list->colors[n])};
        set_edit(&lut->mask, list->indices[n], inki_mask_edit(paint->role, texel));
    }
}

static void split_planes(inki_lut *lut)
{
    inki_colors *colors = &lut->colors;
    for (size_t first = 0; !lut->has_planes && first <= lut->last_index; first += 16) {
        for (size_t index = first; index < first + 16; index++) {
            for (size_t plane = 0; plane < 4; plane++) {
                colors->planes[plane][index] = (uint8_t)(colors->words[index] >> 8 * plane);
            }
        }
    }
    lut->has_planes = true;
}

static void copy_entries(inki_lut *lut, const inki_lut *base, bool has_mask)
{
    memcpy(lut, base, offsetof(inki_lut, edits));
    lut->pixels_blended = 0;
    for (size_t at = 0; at <= base->last_index; at += 16) {
        memcpy(lut->colors.words + at, base->colors.words + at, 16 * sizeof(uint32_t));
        for (size_t plane = 0; plane < 4; plane++) {
            memcpy(lut->colors.planes[plane] + at, base->colors.planes[plane] + at, 16);
        }
        if (lut->target_bytes == 1) {
            memcpy(lut->edits.keep + at, base->edits.keep + at, 16);
            memcpy(lut->edits.put + at, base->edits.put + at, 16);
        }
        if (has_mask) {
            memcpy(lut->mask.keep + at, base->mask.keep + at, 16);
            memcpy(lut->mask.put + at, base->mask.put + at, 16);
        }
    }
}

static void choose_kernel(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint)
{
    const inki_kernels *kernels = &canvas->cpu->kernels;
    lut->kernel = NULL;
    if (lut->needs_plain_path) {
        return;
    }
    if (lut->target_bytes == 4 || lut->blends) {
        split_planes(lut);
    }
    if (paint->blend_table) {
        lut->table_blend = (inki_table_blend){&lut->edits, paint->blend_table};
        lut->kernel = kernels->table_blend;
        lut->table = &lut->table_blend;
    } else if (lut->blends) {
        lut->needs_plain_path = lut->target_bytes == 1 && !inki_can_match(canvas);
    } else if (lut->target_bytes == 1) {
        lut->kernel = kernels->edit;
        lut->table = &lut->edits;
        if (!lut->missing) {
            try_plain_copy(lut, kernels);
        }
    } else {
        lut->kernel = lut->drops ? kernels->expand : kernels->lookup;
        lut->table = &lut->colors;
    }
}

void inki_start_lut(const ink_canvas *canvas, inki_lut *lut, const inki_paint *paint,
                    uint8_t last_index)
{
    ink_format format = canvas->target->format;
    memset(lut, 0, offsetof(inki_lut, edits));
    memset(lut->compiled, 0, sizeof lut->compiled);
    lut->missing = (int16_t)(last_index + 1);
    lut->last_index = last_index;
    lut->target_bytes = (uint8_t)inki_pixel_bytes(format);
    lut->blends = paint->blend != INK_BLEND_OVER;
    lut->blending = (inki_blending){paint->blend, .target_is_opaque = format == INK_FORMAT_INDEX8 ||
                                                                      inki_ignores_alpha(format)};
}

/* Lists each index that is wanted and is not compiled yet. Marking them first, and listing them in
 * a pass of its own, means that no load has to wait for a store. */
static size_t list_missing(uint8_t *restrict list, uint8_t *restrict compiled,
                           const uint8_t *restrict wanted, size_t last_index)
{
    /* For each set of four flags, the places of those that are set, a byte each. */
    static const uint32_t places[16] = {0,     0,       1,       0x100,    2,     0x200,
                                        0x201, 0x20100, 3,       0x300,    0x301, 0x30100,
                                        0x302, 0x30200, 0x30201, 0x3020100};
    size_t count = 0;
    for (uint32_t first = 0; first <= last_index; first += 4) {
        uint32_t done = inki_load_word(compiled + first);
        uint32_t missing = inki_load_word(wanted + first) & ~done;
        inki_store_word(compiled + first, done | missing);
        inki_store_word(list + count, places[missing * 0x10204080 >> 28] + first * 0x01010101);
        count += missing * 0x01010101 >> 24;
    }
    return count;
}

/* Steps 1 to 4. */
static void look_up_entries(entry_list *restrict list, const inki_paint *restrict paint,
                            uint8_t bank)
{
    for (size_t n = 0; n < list->count; n++) {
        uint8_t index = list->indices[n];
        ink_rgba own = inki_own_color(paint, index);
        set_listed(list, n,
                   inki_look_up(paint, bank, index, own, inki_swap_for(paint, index, own)));
    }
}

/* Most paints drop texels only by their index or their own alpha, and then need no branch. */
static void look_up_simply(entry_list *restrict list, const inki_paint *restrict paint,
                           uint8_t bank)
{
    const ink_rgba *colors = paint->lookup->colors;
    const ink_rgba *own = paint->own ? paint->own->colors : NULL;
    uint32_t key = paint->key ? paint->key & 255 : INK_MAX_COLORS;
    uint32_t opaque = paint->raw ? INKI_ALPHA : 0;
    bank = (uint8_t)(bank + paint->bank);
    for (size_t n = 0, count = list->count; n < count; n++) {
        uint8_t index = list->indices[n];
        uint8_t banked = (uint8_t)(index + bank);
        uint32_t shown = 0 - (uint32_t)((index != key) & (!own || own[index].a != 0));
        list->banked[n] = (int16_t)(banked | ~shown);
        inki_store_word(&list->colors[n], (inki_load_word(&colors[banked]) | opaque) & shown);
    }
}

void inki_fill_lut(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint, uint8_t bank,
                   const inki_region *region)
{
    enum { FEW_ENTRIES = 32, PIXELS_FOR_AN_ENTRY = 4 };
    uint8_t wanted[INK_MAX_COLORS] = {0};
    lut->pixels_scanned += region ? (int64_t)region->area.width * region->area.height : 0;
    if (region && lut->last_index >= FEW_ENTRIES &&
        lut->pixels_scanned <= PIXELS_FOR_AN_ENTRY * (lut->last_index + 1)) {
        for (ptrdiff_t y = 0; y < region->area.height; y++) {
            const uint8_t *row = region->src + y * region->stride;
            for (ptrdiff_t x = 0; x < region->area.width; x++) {
                wanted[row[x]] = 1;
            }
        }
    } else {
        memset(wanted, 1, (size_t)lut->last_index + 1);
    }
    entry_list list;
    list.count = list_missing(list.indices, lut->compiled, wanted, lut->last_index);
    if (list.count == 0) {
        return;
    }
    lut->missing = (int16_t)(lut->missing - (int16_t)list.count);
    bool is_simple =
        paint->lookup && !(paint->features & (INKI_KEYS_RGB | INKI_KEYS_SET | INKI_SWAPS));
    (is_simple ? look_up_simply : look_up_entries)(&list, paint, bank);
    finish_entries(canvas, lut, paint, &list);
    choose_kernel(canvas, lut, paint);
}

/* Where nothing follows step 4, an entry is just its colour. Otherwise it is listed for the
 * rest. */
INKI_INLINE void apply_swaps(inki_lut *restrict lut, entry_list *restrict list,
                             const inki_paint *restrict paint, uint8_t bank, ink_format target)
{
    /* From the last, so that the first wins. */
    for (uint32_t n = paint->swap_count; n-- > 0;) {
        ink_swap swap = paint->swaps[n];
        bool by_index = INK_IS_INDEX(swap.from);
        int32_t last =
            by_index ? INKI_MIN((int32_t)(swap.from & 255), lut->last_index) : lut->last_index;
        for (int32_t index = by_index ? (int32_t)(swap.from & 255) : 0; index <= last; index++) {
            ink_rgba own = inki_own_color(paint, (uint8_t)index);
            if (!by_index && !inki_matches(swap.from, index, own)) {
                continue;
            }
            inki_texel texel = inki_look_up(paint, bank, index, own, swap.to);
            if (list) {
                const uint8_t *listed = memchr(list->indices, index, list->count);
                size_t at = listed ? (size_t)(listed - list->indices) : list->count++;
                list->indices[at] = (uint8_t)index;
                set_listed(list, at, texel);
            } else {
                note_coverage(lut, texel.color.a);
                inki_set_color(&lut->colors, (size_t)index, entry_word(texel.color, target));
            }
        }
    }
}

void inki_swap_lut(ink_canvas *canvas, inki_lut *lut, const inki_lut *base, const inki_paint *paint,
                   uint8_t bank)
{
    if (lut != base) {
        copy_entries(lut, base, canvas->cells);
    }
    if (paint->features & (INKI_TO_INDICES | INKI_TO_CELLS | INKI_TO_SILHOUETTE | INKI_RAMPS |
                           INKI_LIGHTS | INKI_FADES)) {
        entry_list list;
        list.count = 0;
        apply_swaps(lut, &list, paint, bank, canvas->target->format);
        finish_entries(canvas, lut, paint, &list);
    } else {
        apply_swaps(lut, NULL, paint, bank, canvas->target->format);
    }
    choose_kernel(canvas, lut, paint);
}
