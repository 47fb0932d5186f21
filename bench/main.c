/* inkblit-bench: inkblit against its peers, in one run, on one thread, through the public API. */
#include "art.h"
#include "baseline.h"
#include "peers.h"
#include "sdl.h"
#include "sweep.h"
#include "workloads.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libimagequant.h>

static const struct entry {
    const char *name;
    workload *set_up;
} entries[] = {
    {"tiles-small", tiles_small},
    {"tiles-1080p", tiles_1080p},
    {"sprites-8", sprites_8},
    {"sprites-single", sprites_single},
    {"sprites-32", sprites_32},
    {"present-32", present_32},
    {"present-256", present_256},
    {"table-lookup", table_lookup},
    {"exact-nearest", exact_nearest},
    {"table-build", table_build},
    {"translucent", translucent},
    {"two-colour", two_colour},
    {"zx-screen", zx_screen},
    {"frame", frame},
    {"discs", discs},
    {"lines", lines},
    {"pixels", pixels},
    {"points", points},
    {"sprites-scaled", sprites_scaled},
    {"sprites-turned", sprites_turned},
    {"mode-7", mode_7},
    {"triangles", triangles},
    {"tile-by-tile", tile_by_tile},
    {"many-lights", many_lights},
    {"many-palettes", many_palettes},
    {"map-zoomed", map_zoomed},
    {"present-fade", present_fade},
    {"water", water},
    {"tiles-16x16", tiles_16x16},
    {"tiles-wrapped", tiles_wrapped},
    {"tiles-line-scroll", tiles_line_scroll},
    {"tiles-own-palette", tiles_own_palette},
    {"tiles-bgra", tiles_bgra},
    {"tiles-odd", tiles_odd},
    {"sprites-any-size", sprites_any_size},
    {"sprites-rotated", sprites_rotated},
    {"sprites-swaps", sprites_swaps},
    {"sprites-all-unique", sprites_all_unique},
    {"sprites-alpha", sprites_alpha},
    {"sprites-odd-bgra", sprites_odd_bgra},
    {"present-scaled", present_scaled},
    {"frame-clash", frame_clash},
};

static const char usage[] =
    "Usage: inkblit-bench [OPTION]... [WORKLOAD]...\n"
    "       inkblit-bench [--tier NAME] sweep [WORD]...\n"
    "Times each workload, or those named. The name \"growth\" is the table of sizes and threads.\n"
    "The sweep finds the dearest ways to draw, among the cases that have all the words.\n\n"
    "  --json           print a row for each workload and tier, as JSON\n"
    "  --peers          also list every peer and mode, on standard error\n"
    "  --tier NAME      time only this instruction set, such as avx2\n"
    "  --seconds S      processor time spent on each workload (default 0.9)\n"
    "  --sdl3 FILE      the SDL3 library (default libSDL3.so.0)\n"
    "  --baseline FILE  inkblit 1.0.0, for rows with no other peer (default libinkblit.so.1.0.0)\n";

typedef struct settings {
    bool json, peers, sweeps;
    ink_cpu tier;
    double seconds;
    const char *sdl3, *baseline;
    char **names;
} settings;

static bool is_chosen(const settings *chosen, const char *name)
{
    char **names = chosen->names;
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names || names == chosen->names;
}

static void print_heading(const settings *chosen)
{
    for (const sdl *const *library = sdl_libraries; *library; library++) {
        printf("SDL %s, ", sdl_version(*library));
    }
    printf("Allegro %s, pixman %s, libimagequant %s\n", ALLEGRO_VERSION_STR,
           pixman_version_string(), LIQ_VERSION_STRING);
    printf("Times are in microseconds; after each of ours is the peer's time divided by it.\n\n");
    printf("| Workload | Fastest peer | Its time | Stores |");
    int tiers = 0;
    for (ink_cpu tier = INK_CPU_PORTABLE; tier; tier = next_tier(tier)) {
        if (!chosen->tier || tier == chosen->tier) {
            printf(" %s |", ink_cpu_name(tier));
            tiers++;
        }
    }
    printf("\n|---|---|--:|--:|");
    while (tiers-- > 0) {
        printf("--:|");
    }
    printf("\n");
}

static void print_race(const settings *chosen, const char *name, const race *contest, double limit)
{
    static const char *separator = "";
    const runner *end = contest->runners + contest->count;
    const runner *peer = NULL;
    for (const runner *entry = contest->runners; entry < end; entry++) {
        if (!entry->tier && (!peer || entry->seconds < peer->seconds)) {
            peer = entry;
        }
        if (!entry->tier && chosen->peers) {
            fprintf(stderr, "  %s: %s %.1f\n", name, entry->name, entry->seconds * 1e6);
        }
    }
    static const runner nobody = {.name = "none"};
    peer = peer ? peer : &nobody;
    if (!chosen->json) {
        printf("| `%s` | %s | %.1f | %.1f |", name, peer->name, peer->seconds * 1e6, limit * 1e6);
    }
    for (const runner *entry = contest->runners; entry < end && entry->tier; entry++) {
        if (!entry->repeats) {
            continue;
        }
        if (chosen->json) {
            printf("%s\n  {\"workload\": \"%s\", \"tier\": \"%s\", \"us\": %.2f, \"peer\": \"%s\", "
                   "\"peer_us\": %.2f, \"limit_us\": %.2f}",
                   separator, name, entry->name, entry->seconds * 1e6, peer->name,
                   peer->seconds * 1e6, limit * 1e6);
            separator = ",";
        } else {
            printf(" %.1f (%.1fx) |", entry->seconds * 1e6, peer->seconds / entry->seconds);
        }
    }
    fputs(chosen->json ? "" : "\n", stdout);
    fflush(stdout);
}

static ink_cpu tier_named(const char *name)
{
    for (ink_cpu tier = INK_CPU_PORTABLE; tier; tier = next_tier(tier)) {
        if (strcmp(name, ink_cpu_name(tier)) == 0) {
            return tier;
        }
    }
    fprintf(stderr, "inkblit-bench: this processor has no tier \"%s\"\n", name);
    exit(2);
}

static settings read_settings(int argc, char **argv)
{
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},          {"peers", no_argument, NULL, 'p'},
        {"seconds", required_argument, NULL, 's'}, {"sdl3", required_argument, NULL, '3'},
        {"tier", required_argument, NULL, 't'},    {"baseline", required_argument, NULL, 'b'},
        {"help", no_argument, NULL, 'h'},          {0}};
    settings chosen = {.seconds = 0.9, .sdl3 = "libSDL3.so.0", .baseline = "libinkblit.so.1.0.0"};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'h' || option == '?') {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : 2);
        }
        chosen.json |= option == 'j';
        chosen.peers |= option == 'p';
        chosen.seconds = option == 's' ? strtod(optarg, NULL) : chosen.seconds;
        chosen.sdl3 = option == '3' ? optarg : chosen.sdl3;
        chosen.baseline = option == 'b' ? optarg : chosen.baseline;
        chosen.tier = option == 't' ? tier_named(optarg) : chosen.tier;
    }
    chosen.names = argv + optind;
    chosen.sweeps = *chosen.names && strcmp(*chosen.names, "sweep") == 0;
    for (char **name = chosen.names; *name && !chosen.sweeps; name++) {
        bool known = strcmp(*name, "growth") == 0;
        for (size_t n = 0; n < sizeof entries / sizeof *entries; n++) {
            known |= strcmp(*name, entries[n].name) == 0;
        }
        if (!known) {
            fprintf(stderr, "inkblit-bench: there is no workload \"%s\"\n", *name);
            exit(2);
        }
    }
    return chosen;
}

int main(int argc, char **argv)
{
    settings chosen = read_settings(argc, argv);
    if (chosen.sweeps) {
        report_sweep(chosen.tier, chosen.names + 1);
        return 0;
    }
    sdl_load(chosen.sdl3);
    baseline_load(chosen.baseline);
    must(install_allegro(SYSTEM_NONE, &errno, atexit) ? INK_ERROR_UNSUPPORTED : INK_OK);
    chosen.json ? (void)putchar('[') : print_heading(&chosen);
    for (size_t n = 0; n < sizeof entries / sizeof *entries; n++) {
        if (is_chosen(&chosen, entries[n].name)) {
            race contest = {0};
            art_seed(1);
            entries[n].set_up(&contest);
            print_race(&chosen, entries[n].name, &contest,
                       race_run(&contest, chosen.seconds, chosen.tier));
            race_finish(&contest);
        }
    }
    if (chosen.json) {
        puts("\n]");
    } else if (is_chosen(&chosen, "growth")) {
        report_growth();
    }
    return 0;
}
