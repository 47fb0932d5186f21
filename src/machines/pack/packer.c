/* A packer's options, and the order in which it tries things. */
#include "machines/pack/packer.h"

/* A television hides eight lines at the top and eight at the bottom, and so do many screenshots. */
enum { PACKER_HIDDEN_LINES = 8 };

static ink_status packer_check_colors(const inki_packer *packer)
{
    const ink_pack_options *options = &packer->options;
    const ink_machine_info *info = &packer->console->info;
    ink_status status = inki_check_color(options->key, "key", options->error);
    status = status ? status : inki_check_color(options->backdrop, "backdrop", options->error);
    if (!status && INK_IS_INDEX(options->backdrop) &&
        INK_COLOR_VALUE(options->backdrop) >= (uint32_t)info->master_colors) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "the %s has no colour number %lu: give the backdrop as RGB", info->title,
                         (unsigned long)INK_COLOR_VALUE(options->backdrop));
    }
    return status;
}

static ink_status packer_check_uses(const inki_packer *packer)
{
    const ink_pack_options *options = &packer->options;
    const ink_graphics *base = options->base;
    const char *fault = NULL;
    if ((unsigned)options->kind > INK_PACK_SPRITES) {
        fault = "kind is no INK_PACK_";
    } else if (options->kind != INK_PACK_MAP &&
               (options->screen_blocks || options->metatile_columns || options->priority)) {
        fault = "screen blocks, metatiles and priority are for maps";
    } else if (options->kind == INK_PACK_MAP &&
               (options->sprite_width | options->sprite_height | options->frame_width |
                options->frame_height | options->pivot.x | options->pivot.y)) {
        fault = "a map has no sprites, frames or pivot";
    } else if (options->priority && !packer->format->priority) {
        fault = "the cells of this console have no priority";
    } else if ((uint32_t)options->frame_width > INK_MAX_SIDE ||
               (uint32_t)options->frame_height > INK_MAX_SIDE ||
               llabs(options->pivot.x) > INK_MAX_SIDE || llabs(options->pivot.y) > INK_MAX_SIDE) {
        fault = "a frame's size and its pivot must be within 32768";
    } else if (base && (base->console != packer->console ||
                        base->format->layout != packer->format->layout ||
                        base->format->depth != packer->format->depth)) {
        fault = "the base is for another console, or its tiles are of another kind";
    }
    return fault ? INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "%s", fault) : INK_OK;
}

static ink_status packer_set_limit(int32_t *limit, int32_t wanted, int32_t usual, int32_t most,
                                   const char *what, const inki_packer *packer)
{
    *limit = wanted ? wanted : usual > 0 ? usual : most;
    if (*limit < 1 || *limit > most) {
        return INKI_FAIL(packer->options.error, INK_ERROR_ARGUMENT,
                         "the most %s cannot be %ld: from that first one, the %s can number %ld",
                         what, (long)*limit, packer->console->info.title, (long)INKI_MAX(most, 0));
    }
    return INK_OK;
}

static ink_status packer_set_limits(inki_packer *packer)
{
    const ink_pack_options *options = &packer->options;
    int32_t reach = inki_field_range(packer->format->tile);
    ink_status status = packer->sprites ? inki_pack_check_sprites(packer, &reach) : INK_OK;
    bool usual = options->kind == INK_PACK_MAP;
    reach = options->kind == INK_PACK_SHEET ? INK_MAX_TILES - 3 : reach - options->first_tile;
    status =
        status ? status
               : packer_set_limit(&packer->most_tiles, options->max_tiles,
                                  usual ? packer->console->info.max_tiles - options->first_tile : 0,
                                  reach, "tiles", packer);
    status = status ? status
                    : packer_set_limit(&packer->most_subpalettes, options->max_subpalettes, 0,
                                       inki_field_range(packer->format->subpalette) -
                                           options->first_subpalette,
                                       "sub-palettes", packer);
    if (options->palette) {
        packer->most_subpalettes =
            INKI_MIN(packer->most_subpalettes,
                     inki_parts_in((int32_t)options->palette->count, packer->colors));
    }
    return status;
}

static uint32_t packer_backdrop(const inki_packer *packer)
{
    const inki_console *console = packer->console;
    ink_color backdrop = packer->options.backdrop;
    if (backdrop == INK_UNSET) {
        return INKI_NO_COLOR;
    }
    /* The NES's colours are named last, all together. */
    if (INK_IS_RGB(backdrop) && console->info.master_colors == INKI_MASTER) {
        return INK_COLOR_VALUE(backdrop);
    }
    uint32_t word = INK_IS_RGB(backdrop)
                        ? inki_color_encode(console, packer->master, inki_opaque(backdrop))
                        : INK_COLOR_VALUE(backdrop);
    return inki_rgb_of(inki_color_decode(console, packer->master, word));
}

static ink_status packer_configure(inki_packer *packer)
{
    ink_pack_options *options = &packer->options;
    const inki_console *console = packer->console;
    packer->sprites =
        options->kind == INK_PACK_SPRITES ||
        (options->kind == INK_PACK_SHEET && (options->sprite_width || options->sprite_height));
    packer->format = packer->sprites ? &console->sprites->format : &console->background;
    packer->colors = 1 << packer->format->depth;
    packer->shares_backdrop = packer->sprites || console->info.shares_backdrop || options->backdrop;
    packer->area_side = options->kind == INK_PACK_MAP ? console->area : 1;
    int32_t least = packer->format->layout == INKI_PLANES_16X16 ? 16 : INKI_TILE_SIDE;
    packer->piece = (ink_point){options->sprite_width ? options->sprite_width : least,
                                options->sprite_height ? options->sprite_height : least};
    options->metatile_rows =
        options->metatile_rows ? options->metatile_rows : options->metatile_columns;
    ink_status status = packer_check_uses(packer);
    status = status ? status : packer_check_colors(packer);
    status = status
                 ? status
                 : inki_graphics_check_layout(
                       console, INK_GRAPHICS(.first_tile = options->first_tile,
                                             .first_subpalette = options->first_subpalette,
                                             .screen_blocks = options->screen_blocks,
                                             .metatile_columns = options->metatile_columns,
                                             .metatile_rows = options->metatile_rows,
                                             .sprites = packer->sprites, .error = options->error));
    status = status ? status
                    : inki_master_fill(packer->master, console, options->master, options->error);
    status = status ? status : packer_set_limits(packer);
    packer->backdrop = status ? INKI_NO_COLOR : packer_backdrop(packer);
    return status;
}

ink_status inki_packer_create(inki_packer **packer, const ink_pack_options *options)
{
    *packer = inki_allocate_zeroed(options->allocator, 1, sizeof **packer);
    if (!*packer) {
        return inki_out_of_memory(options->error);
    }
    (*packer)->options = *options;
    (*packer)->arena.allocator = options->allocator;
    ink_status status = inki_console_find(&(*packer)->console, options->machine, options->error);
    return status ? status : packer_configure(*packer);
}

void inki_packer_destroy(inki_packer *packer)
{
    if (packer) {
        inki_arena_empty(&packer->arena);
        inki_release(packer->options.allocator, packer);
    }
}

static ink_status packer_check_picture(const inki_packer *packer, size_t number)
{
    const ink_pack_options *options = &packer->options;
    const ink_surface *picture = packer->pictures[number].art.picture;
    const ink_surface *mask = options->priority ? options->priority[number] : NULL;
    if (mask && (mask->width != picture->width || mask->height != picture->height)) {
        return INKI_FAIL(options->error, INK_ERROR_DATA,
                         "the priority mask is %ldx%ld, but the picture is %ldx%ld",
                         (long)mask->width, (long)mask->height, (long)picture->width,
                         (long)picture->height);
    }
    ink_point frame = {options->frame_width ? options->frame_width : picture->width,
                       options->frame_height ? options->frame_height : picture->height};
    if (picture->width % frame.x || picture->height % frame.y) {
        return INKI_FAIL(options->error, INK_ERROR_DATA,
                         "the picture is %ldx%ld, which is no whole number of frames of %ldx%ld",
                         (long)picture->width, (long)picture->height, (long)frame.x, (long)frame.y);
    }
    int64_t frames = (int64_t)(picture->width / frame.x) * (picture->height / frame.y);
    if (frames > UINT16_MAX) {
        return INKI_FAIL(options->error, INK_ERROR_LIMIT, "that is %lld frames: the limit is 65535",
                         (long long)frames);
    }
    return INK_OK;
}

/* Indices can be kept only if they mean the same in all the pictures. */
static bool packer_has_one_palette(const inki_packer *packer)
{
    const ink_palette *first = packer->pictures[0].art.picture->palette;
    for (size_t n = 0; n < packer->picture_count; n++) {
        const ink_surface *picture = packer->pictures[n].art.picture;
        const ink_palette *own = picture->palette;
        if (picture->format != INK_FORMAT_INDEX8 || !own != !first ||
            (own && memcmp(own->colors, first->colors, sizeof own->colors) != 0)) {
            return false;
        }
    }
    return true;
}

int64_t inki_pack_count_legal(const inki_packer *packer)
{
    int64_t places = 0;
    for (int32_t n = 0; n < packer->now.areas.count && !packer->arena.failed; n++) {
        const inki_area *area = inki_pack_area(packer, n);
        places += area->subpalette >= 0 && inki_set_size(&area->colors) > 1 ? area->places : 0;
    }
    return places;
}

/* Gives how many places no sub-palette serves. */
static int64_t packer_attempt(inki_packer *packer, bool by_index)
{
    inki_pack_read(packer, by_index);
    inki_pack_choose_subpalettes(packer);
    inki_pack_choose_tiles(packer);
    if (!packer->arena.failed && !by_index && !packer->now.missed &&
        !inki_packing_is_legal(packer)) {
        inki_pack_search_tiles(packer);
    }
    return packer->now.missed;
}

ink_status inki_packer_solve(inki_packer *packer)
{
    for (size_t n = 0; n < packer->picture_count; n++) {
        inki_pack_picture *picture = &packer->pictures[n];
        ink_status status = packer_check_picture(packer, n);
        if (status) {
            return status;
        }
        if (!picture->columns) {
            picture->columns = inki_parts_in(picture->art.width, INKI_TILE_SIDE);
            picture->rows = inki_parts_in(picture->art.height, INKI_TILE_SIDE);
        }
    }
    bool indexed = packer_has_one_palette(packer);
    int64_t missed = indexed ? packer_attempt(packer, true) : INT64_MAX;
    packer->lost_indices = false;
    if (!indexed || !inki_packing_is_legal(packer)) {
        /* Where neither way is legal, the artist's banks stay, unless they are further from it. */
        bool in_banks = indexed && 8 * missed <= inki_pack_count_legal(packer);
        if (packer_attempt(packer, false) >= missed && in_banks && !inki_packing_is_legal(packer)) {
            packer_attempt(packer, true);
        }
        packer->lost_indices = in_banks && !packer->now.by_index;
    }
    return packer->arena.failed ? inki_out_of_memory(packer->options.error) : INK_OK;
}

static int64_t packer_offences(const inki_packer *packer)
{
    return packer->now.missed ? packer->now.missed : !inki_packing_is_legal(packer);
}

/* Art that lacks the hidden lines is centred. It stays at the top only if it was drawn on the grid
 * of attributes that it has there, so that centring would damage it. */
ink_status inki_packer_solve_screen(inki_packer *packer, inki_pack_picture *picture)
{
    const ink_machine_info *info = &packer->console->info;
    bool cropped = packer->area_side > 1 && picture->art.width == info->width &&
                   picture->art.height == info->height - 2 * PACKER_HIDDEN_LINES;
    picture->columns = info->width / INKI_TILE_SIDE;
    picture->rows = info->height / INKI_TILE_SIDE;
    picture->lines_above = cropped ? PACKER_HIDDEN_LINES : 0;
    packer->pictures = picture;
    packer->picture_count = 1;
    ink_status status = inki_packer_solve(packer);
    int64_t centred = packer_offences(packer);
    if (status || !cropped || !centred) {
        return status;
    }
    picture->lines_above = 0;
    status = inki_packer_solve(packer);
    if (status || !packer_offences(packer) || 2 * packer_offences(packer) < centred) {
        return status;
    }
    picture->lines_above = PACKER_HIDDEN_LINES;
    return inki_packer_solve(packer);
}
