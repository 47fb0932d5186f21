/* ink_pack: refusing with the first offence, or writing the bytes and saying what was assumed. */
#include "machines/pack/packer.h"

/* A NES colour this far from the nearest in the master palette may have been given a wrong
 * number. */
enum { PACK_DOUBTFUL_DISTANCE = 40 * 40 };

INKI_PRINTF(2, 3) static void pack_warn(const inki_packer *packer, const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    packer->options.warn(packer->options.user, message);
}

static void pack_warn_of_colors(const inki_packer *packer)
{
    const inki_packing *now = &packer->now;
    if (now->merged_colors) {
        pack_warn(packer, "%ld colour%s the same as another in the %s's %ld bits a channel",
                  (long)now->merged_colors, now->merged_colors == 1 ? " is" : "s are each",
                  packer->console->info.title, (long)packer->console->color.bits);
    }
    uint32_t words[INK_MAX_COLORS];
    int32_t entry = inki_pack_encode_palette(packer, words);
    if (entry >= 0 && inki_distance(inki_opaque(now->entries[entry]),
                                    inki_color_decode(packer->console, packer->master,
                                                      words[entry])) > PACK_DOUBTFUL_DISTANCE) {
        pack_warn(
            packer,
            "#%06lx became colour $%02lx, which is not close: the picture may have been drawn "
            "with another master palette",
            (unsigned long)now->entries[entry], (unsigned long)words[entry]);
    }
    for (int32_t index = 0; now->by_index && packer->shares_backdrop && index < INK_MAX_COLORS;
         index += packer->colors) {
        const inki_pack_color *color = inki_pack_color_at(packer, index);
        if (color->pixels && color->shown != INKI_ART_CLEAR && color->shown != now->entries[0]) {
            pack_warn(packer,
                      "index %ld has value 0, so it will show as the backdrop, not as #%06lx",
                      (long)index, (unsigned long)color->source);
        }
    }
}

static void pack_warn_of_changes(const inki_packer *packer)
{
    const inki_art *art = &packer->pictures[0].art;
    for (size_t n = 0; n < packer->picture_count && !packer->sprites; n++) {
        const inki_art *own = &packer->pictures[n].art;
        if (own->width % INKI_TILE_SIDE || own->height % INKI_TILE_SIDE) {
            pack_warn(packer,
                      "%ldx%ld is no whole number of tiles: the last pixels run on to fill them",
                      (long)own->width, (long)own->height);
        }
    }
    if (packer->lost_indices) {
        pack_warn(packer, "the indices are not kept: as they stand, a tile strays from its bank or "
                          "there are too many tiles");
    }
    bool has_holes = false;
    for (int32_t n = 0; n < inki_pack_ranked_colors(packer); n++) {
        const inki_pack_color *color = inki_pack_color_at(packer, n);
        has_holes = has_holes || (color->pixels && color->shown == INKI_ART_CLEAR);
    }
    bool opaque = art->picture->format == INK_FORMAT_INDEX8 && !packer->options.key;
    for (size_t n = 0; opaque && n < ink_palette_count(art->picture->palette); n++) {
        opaque = art->picture->palette->colors[n].a >= 128;
    }
    if (packer->sprites && !has_holes) {
        pack_warn(packer, "the sprites have no transparent pixel: a key colour gives them some");
    } else if (packer->sprites && opaque && *art->picture->pixels) {
        pack_warn(packer,
                  "nothing is transparent, so index 0 is taken to be: a key colour chooses");
    }
    pack_warn_of_colors(packer);
}

/* The picture that holds the first area that no sub-palette serves. */
static size_t pack_faulty_picture(const inki_packer *packer)
{
    const inki_place *place = packer->now.places;
    while (inki_pack_servers(packer, inki_pack_area(packer, place->area))) {
        place++;
    }
    return (size_t)place->picture;
}

static ink_status pack_explain(const inki_packer *packer, const inki_finding *first)
{
    const ink_offence *offence = &first->offence;
    char where[96] = "";
    char colors[INKI_OFFENCE_COLORS * sizeof " transparent" + 2] = "";
    char more[64] = "";
    if (offence->color_count && packer->picture_count > 1) {
        (void)snprintf(where, sizeof where, "in picture %zu of %zu, ",
                       pack_faulty_picture(packer) + 1, packer->picture_count);
    }
    if (offence->kind != INK_OFFENCE_TILES) {
        (void)snprintf(where + strlen(where), 32, "at %ld,%ld: ", (long)offence->area.x,
                       (long)offence->area.y);
    }
    for (size_t n = 0; n < offence->color_count; n++) {
        ink_rgba color = first->colors[n];
        (void)snprintf(colors + strlen(colors), 14, color.a ? "%s #%06lx" : "%s transparent",
                       n ? "" : ":", (unsigned long)inki_rgb_of(color));
    }
    if (packer->now.missed > 1) {
        (void)snprintf(more, sizeof more, " (and %lld more)", (long long)packer->now.missed - 1);
    }
    return INKI_FAIL(packer->options.error, INK_ERROR_DATA, "%s%s%s%s", where, first->message,
                     colors, more);
}

static ink_status pack_refuse_offences(const inki_packer *packer)
{
    ink_report report = {.art = packer->pictures[0].art,
                         .allocator = inki_allocator(packer->options.allocator)};
    inki_packer_blame(packer, &report);
    ink_status status = report.out_of_memory ? inki_out_of_memory(packer->options.error)
                        : report.count       ? pack_explain(packer, report.findings)
                                             : INK_OK;
    inki_release(&report.allocator, report.findings);
    return status;
}

static ink_status pack_run(inki_packer *packer, ink_graphics **graphics,
                           const ink_surface *const *pictures, size_t count)
{
    packer->pictures =
        inki_allocate_zeroed(packer->options.allocator, count, sizeof *packer->pictures);
    if (!packer->pictures) {
        return inki_out_of_memory(packer->options.error);
    }
    packer->picture_count = count;
    for (size_t n = 0; n < count; n++) {
        packer->pictures[n].art = inki_art_whole(pictures[n]);
    }
    ink_status status = inki_packer_solve(packer);
    status = status ? status : pack_refuse_offences(packer);
    status = status ? status : inki_packer_write(packer, graphics);
    if (!status && packer->options.warn) {
        pack_warn_of_changes(packer);
    }
    inki_release(packer->options.allocator, packer->pictures);
    return status;
}

ink_status ink_pack(ink_graphics **graphics, const ink_surface *const *pictures, size_t count,
                    const ink_pack_options *options)
{
    ink_pack_options full;
    ink_status status = INKI_IMPORT(ink_pack_options, error, &full, options);
    size_t results = !graphics || !count ? 0 : !status && full.kind == INK_PACK_MAP ? count : 1;
    bool given = results && pictures && count <= UINT16_MAX;
    for (size_t n = 0; n < count; n++) {
        given = given && pictures[n];
        if (n < results) {
            graphics[n] = NULL;
        }
    }
    if (status) {
        return status;
    }
    if (!given) {
        return INKI_FAIL(full.error, INK_ERROR_ARGUMENT,
                         "give 1 to 65535 pictures, and an address for the graphics");
    }
    inki_packer *packer;
    status = inki_packer_create(&packer, &full);
    status = status ? status : pack_run(packer, graphics, pictures, count);
    inki_packer_destroy(packer);
    for (size_t n = 0; status && n < results; n++) {
        ink_graphics_destroy(graphics[n]);
        graphics[n] = NULL;
    }
    return status;
}
