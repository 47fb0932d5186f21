/* Times each case of the sweep against a lone keyed sprite of its size on an indexed target. */
#include "sweep.h"

#include "art.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR = 40, SHOWN = 25, SHEET = 200, MAP = 32, MOST_CASES = 40000 };
enum { VERB, SOURCE, FEATURE, SIZE, TARGET, AXES };

static const struct source_kind {
    const char *name;
    ink_format format;
    uint32_t colors;
    bool own_palette;
} sources[] = {
    {"16-colour", INK_FORMAT_INDEX8, 16, false},   {"256-colour", INK_FORMAT_INDEX8, 256, false},
    {"own-palette", INK_FORMAT_INDEX8, 256, true}, {"grey", INK_FORMAT_GREY_ALPHA, 256, false},
    {"rgba", INK_FORMAT_RGBA32, 256, false},       {"rgbx", INK_FORMAT_RGBX32, 256, false},
};

static const struct target_kind {
    const char *name;
    ink_format format;
    bool cells;
} targets[] = {
    {"indexed", INK_FORMAT_INDEX8, false},
    {"bgrx", INK_FORMAT_BGRX32, false},
    {"bgra", INK_FORMAT_BGRA32, false},
    {"cells", INK_FORMAT_INDEX8, true},
};

static const struct size_kind {
    const char *name;
    int32_t side;
} sizes[] = {{"16x16", 16}, {"27x27", 27}, {"64x64", 64}, {"200x200", SHEET}};

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct sweep_case {
    size_t at[AXES];
    double seconds, ratio; /* of one draw */
} sweep_case;

typedef struct sweep {
    race owner; /* of all the objects */
    props props[COUNT(sources)][COUNT(sizes)];
    ink_canvas *canvases[COUNT(targets)];
    sweep_case cases[MOST_CASES];
    size_t count;
    double lone_seconds[COUNT(sizes)];
    uint32_t draws;
} sweep;

/* NULL past the end of the axis. */
static const char *name_on(size_t axis, size_t n)
{
    switch (axis) {
    case VERB:
        return sweep_verbs[n].name;
    case SOURCE:
        return n < COUNT(sources) ? sources[n].name : NULL;
    case FEATURE:
        return sweep_features[n];
    case SIZE:
        return n < COUNT(sizes) ? sizes[n].name : NULL;
    default:
        return n < COUNT(targets) ? targets[n].name : NULL;
    }
}

static const char *name_in(const sweep_case *one, size_t axis)
{
    bool used = axis != SOURCE || sweep_verbs[one->at[VERB]].has_source;
    const char *name = name_on(axis, one->at[axis]);
    return used && name ? name : "";
}

/* Patches that are clear, solid and translucent, a few pixels across, in the palette's colours. */
static ink_surface *make_sheet(race *owner, struct source_kind kind, ink_palette *palette)
{
    ink_surface *sheet =
        race_surface(owner, INK_SURFACE(.width = SHEET, .height = SHEET, .format = kind.format,
                                        .palette = kind.own_palette ? palette : NULL));
    int32_t bytes =
        kind.format == INK_FORMAT_INDEX8 ? 1 : 4 - 2 * (kind.format == INK_FORMAT_GREY_ALPHA);
    for (int32_t at = 0; at < SHEET * SHEET; at++) {
        double cover = fmin(5 * art_noise(at % SHEET, at / SHEET, 4, 1) - 2, 1);
        uint8_t *texel = ink_surface_row(sheet, at / SHEET) + at % SHEET * bytes;
        uint32_t index = art_random(kind.colors);
        if (cover > 0 && bytes == 1) {
            *texel = (uint8_t)index;
        } else if (cover > 0) {
            memcpy(texel, &ink_palette_colors(palette)[index], (size_t)bytes);
            texel[bytes - 1] = (uint8_t)(255 * cover);
        }
    }
    return sheet;
}

static ink_tilemap *make_map(race *owner, const ink_tileset *tileset)
{
    ink_map_cell cells[MAP * MAP];
    for (size_t at = 0; at < COUNT(cells); at++) {
        cells[at] = (ink_map_cell){.tile = (uint16_t)art_random(256)};
        cells[at].flip = (uint8_t)art_random(4);
    }
    return race_tilemap(owner, INK_TILEMAP(.tileset = tileset, .columns = MAP, .rows = MAP,
                                           .cells = cells, .wrap_x = true, .wrap_y = true));
}

static void make_props(sweep *all, ink_cpu tier)
{
    race *owner = &all->owner;
    props common = {.blend_table = race_random_bytes(owner, 65536, 256)};
    for (size_t n = 0; n < SWEEP_PALETTES; n++) {
        common.palettes[n] = race_random_palette(owner, 256);
    }
    common.stencil = race_surface(
        owner, INK_SURFACE(.width = SWEEP_WIDTH, .height = SWEEP_HEIGHT,
                           .pixels = race_random_bytes(owner, SWEEP_WIDTH * SWEEP_HEIGHT, 2)));
    ink_point *scroll = race_allocate(owner, SWEEP_HEIGHT * sizeof *scroll);
    for (int32_t y = 0; y < SWEEP_HEIGHT; y++) {
        scroll[y].x = (int32_t)(20 + 20 * sin(y / 9.0));
    }
    for (size_t source = 0; source < COUNT(sources); source++) {
        common.sheet = make_sheet(owner, sources[source], common.palettes[2]);
        ink_tileset *small = race_tileset(owner, INK_TILESET(.sheet = common.sheet));
        common.map = make_map(owner, small);
        common.waving = make_map(owner, small);
        ink_tilemap_set_line_scroll(common.waving, scroll, SWEEP_HEIGHT);
        for (size_t size = 0; size < COUNT(sizes); size++) {
            common.size = sizes[size].side;
            common.tileset =
                race_tileset(owner, INK_TILESET(.sheet = common.sheet, .tile_width = common.size));
            all->props[source][size] = common;
        }
    }
    for (size_t n = 0; n < COUNT(targets); n++) {
        ink_cells *cells =
            targets[n].cells
                ? race_cells(owner, INK_CELLS(.width = SWEEP_WIDTH, .height = SWEEP_HEIGHT))
                : NULL;
        all->canvases[n] = race_canvas(
            owner, INK_CANVAS(.width = SWEEP_WIDTH, .height = SWEEP_HEIGHT,
                              .format = targets[n].format, .palette = common.palettes[0],
                              .cells = cells, .cpu = tier, .fill = INK_INDEX(1)));
    }
}

/* The best time of one draw, or 0 where the library refuses it. A round has about 32,000 pixels. */
static double time_case(sweep *all, const sweep_case *one, int rounds)
{
    const sweep_verb *verb = &sweep_verbs[one->at[VERB]];
    props *with = &all->props[one->at[SOURCE]][one->at[SIZE]];
    with->canvas = all->canvases[one->at[TARGET]];
    size_t count = 1 + (SWEEP_MOST_DRAWS - 1) * 256 / ((size_t)with->size * (size_t)with->size);
    static stroke strokes[SWEEP_MOST_DRAWS];
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        for (stroke *next = strokes; next < strokes + count; next++) {
            next->number = all->draws++;
            next->x = (int32_t)art_random((uint32_t)(SWEEP_WIDTH - with->size));
            next->y = (int32_t)art_random((uint32_t)(SWEEP_HEIGHT - with->size));
            sweep_paint(next, one->at[FEATURE], with);
        }
        ink_canvas_set_clip(with->canvas, NULL);
        /* The wall clock is the quicker to read, and these rounds are too short to be cut often. */
        double start = wall_seconds();
        for (size_t n = 0; n < count && verb->draw; n++) {
            verb->draw(with, &strokes[n]);
        }
        if (verb->draw_all) {
            verb->draw_all(with, strokes, count);
        }
        best = fmin(best, (wall_seconds() - start) / (double)count);
    }
    return ink_canvas_take_error(with->canvas, NULL) == INK_OK ? best : 0;
}

static bool is_wanted(const sweep_case *one, char *const *words)
{
    for (; *words; words++) {
        bool found = false;
        for (size_t axis = 0; axis < AXES; axis++) {
            found |= strcmp(*words, name_in(one, axis)) == 0;
        }
        if (!found) {
            return false;
        }
    }
    return one->at[SOURCE] == 0 || sweep_verbs[one->at[VERB]].has_source;
}

/* Counts through the cases as an odometer does. */
static bool next_case(sweep_case *one)
{
    for (size_t axis = 0; axis < AXES; axis++) {
        if (name_on(axis, ++one->at[axis])) {
            return true;
        }
        one->at[axis] = 0;
    }
    return false;
}

/* A case that is near the bar or over it has a longer try, in case it was only unlucky. */
static void time_cases(sweep *all, char *const *words)
{
    for (size_t size = 0; size < COUNT(sizes); size++) {
        all->lone_seconds[size] = time_case(all, &(sweep_case){.at[SIZE] = size}, 2000);
    }
    sweep_case one = {0};
    do {
        double lone = all->lone_seconds[one.at[SIZE]];
        one.seconds = is_wanted(&one, words) ? time_case(all, &one, 3) : 0;
        if (one.seconds > 0.8 * BAR * lone) {
            one.seconds = fmin(one.seconds, time_case(all, &one, 5));
        }
        one.ratio = one.seconds / lone;
        if (one.seconds > 0) {
            must(all->count < MOST_CASES ? INK_OK : INK_ERROR_LIMIT);
            all->cases[all->count++] = one;
        }
    } while (next_case(&one));
}

static int worst_first(const void *a, const void *b)
{
    double first = ((const sweep_case *)a)->ratio;
    double second = ((const sweep_case *)b)->ratio;
    return (first < second) - (first > second);
}

static void print_worst(const sweep *all, size_t shown)
{
    printf("| Verb | Source | Paint | Size | Target | ns a pixel | Times a sprite |\n"
           "|---|---|---|---|---|--:|--:|\n");
    for (const sweep_case *one = all->cases;
         one < all->cases + all->count && one < all->cases + shown; one++) {
        for (size_t axis = 0; axis < AXES; axis++) {
            printf("| %s ", name_in(one, axis));
        }
        int32_t side = sizes[one->at[SIZE]].side;
        printf("| %.2f | %.0f |\n", one->seconds * 1e9 / (side * side), one->ratio);
    }
}

/* A row for the cases that have this name on the axis, or for all with NULL. */
static void print_share(const sweep *all, size_t axis, const char *name)
{
    static double ratios[MOST_CASES];
    size_t count = 0;
    size_t over = 0;
    for (const sweep_case *one = all->cases; one < all->cases + all->count; one++) {
        if (!name || strcmp(name, name_in(one, axis)) == 0) {
            ratios[count++] = one->ratio;
            over += one->ratio > BAR;
        }
    }
    if (count > 0) {
        printf("| %s | %zu | %zu | %.1f | %.0f |\n", name ? name : "all", count, over,
               ratios[count / 2], ratios[0]);
    }
}

void report_sweep(ink_cpu tier, char *const *words)
{
    static sweep all;
    make_props(&all, tier);
    time_cases(&all, words);
    qsort(all.cases, all.count, sizeof *all.cases, worst_first);
    printf("On %s, a lone keyed sprite takes, in ns a pixel:", ink_cpu_name(tier));
    for (size_t n = 0; n < COUNT(sizes); n++) {
        printf(" %.3f at %s%s", all.lone_seconds[n] * 1e9 / (sizes[n].side * sizes[n].side),
               sizes[n].name, n + 1 < COUNT(sizes) ? "," : ".\n\n");
    }
    print_worst(&all, *words ? all.count : SHOWN);
    printf("\n| Cases with | Count | Over %d times | Median | Worst |\n|---|--:|--:|--:|--:|\n",
           BAR);
    print_share(&all, 0, NULL);
    for (size_t axis = 0; axis < AXES; axis++) {
        for (size_t n = 0; name_on(axis, n); n++) {
            print_share(&all, axis, name_on(axis, n));
        }
    }
    race_finish(&all.owner);
}
