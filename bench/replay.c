#include "replay.h"

#include "peers.h"
#include "sdl.h"

#include <string.h>

enum { MOST_PICTURES = 16384, MOST_BLITS = 40000, BUCKETS = 32768, COLUMN_HEIGHT = 32768 };

typedef struct baked_picture {
    baking how;
    int32_t width, height;
} baked_picture;

typedef struct listed_blit {
    int32_t picture, x, y, top, height;
} listed_blit;

struct replay {
    race *race;
    baked_picture pictures[MOST_PICTURES];
    listed_blit blits[MOST_BLITS];
    int32_t picture_count, blit_count, widest;
    int32_t buckets[BUCKETS]; /* a picture's number plus one */
    bool any_keyed;
    runner_function *finish;
    void *finish_state;
};

replay *replay_create(race *contest)
{
    replay *scene = race_allocate(contest, sizeof *scene);
    scene->race = contest;
    return scene;
}

static int32_t find_picture(replay *scene, baking how)
{
    uint64_t hash = (uintptr_t)how.remap + (uint64_t)(how.frame.x * 4099 + how.frame.y) * 2048 +
                    (uint64_t)how.bank * 8 + how.flip;
    int32_t *bucket = &scene->buckets[hash * 0x9E3779B97F4A7C15U >> 49];
    for (; *bucket; bucket = bucket == scene->buckets ? bucket + BUCKETS - 1 : bucket - 1) {
        baking old = scene->pictures[*bucket - 1].how;
        if (old.sheet == how.sheet && old.frame.x == how.frame.x && old.frame.y == how.frame.y &&
            old.flip == how.flip && old.bank == how.bank && old.remap == how.remap &&
            old.keyed == how.keyed) {
            return *bucket - 1;
        }
    }
    must(scene->picture_count < MOST_PICTURES ? INK_OK : INK_ERROR_LIMIT);
    bool transposed = how.flip & INK_FLIP_DIAGONAL;
    baked_picture picture = {how, transposed ? how.frame.height : how.frame.width,
                             transposed ? how.frame.width : how.frame.height};
    scene->pictures[scene->picture_count] = picture;
    scene->widest = picture.width > scene->widest ? picture.width : scene->widest;
    scene->any_keyed |= how.keyed;
    *bucket = ++scene->picture_count;
    return *bucket - 1;
}

void replay_add(replay *scene, baking picture, int32_t x, int32_t y, int32_t top, int32_t height)
{
    must(scene->blit_count < MOST_BLITS ? INK_OK : INK_ERROR_LIMIT);
    int32_t number = find_picture(scene, picture);
    scene->blits[scene->blit_count++] =
        (listed_blit){number, x, y, top, height ? height : scene->pictures[number].height};
}

/* Transparent pixels are left as zero. */
static void bake(const replay *scene, const baked_picture *picture, ink_surface *out, int32_t top)
{
    baking how = picture->how;
    for (int32_t at = 0; at < picture->width * picture->height; at++) {
        int32_t x = at % picture->width;
        int32_t y = at / picture->width;
        int32_t u = how.flip & INK_FLIP_X ? picture->width - 1 - x : x;
        int32_t v = how.flip & INK_FLIP_Y ? picture->height - 1 - y : y;
        int32_t column = how.frame.x + (how.flip & INK_FLIP_DIAGONAL ? v : u);
        const uint8_t *row =
            ink_surface_row(how.sheet, how.frame.y + (how.flip & INK_FLIP_DIAGONAL ? u : v));
        uint8_t *pixels = ink_surface_row(out, top + y);
        if (ink_surface_format(how.sheet) != INK_FORMAT_INDEX8) {
            memcpy(pixels + 4 * x, row + 4 * column, 4);
        } else if (row[column] || !how.keyed) {
            uint8_t index =
                (uint8_t)((how.remap ? how.remap[row[column]] : row[column]) + how.bank);
            ink_rgba color = ink_palette_colors(scene->race->palette)[index];
            if (ink_surface_format(out) == INK_FORMAT_INDEX8) {
                pixels[x] = index;
            } else {
                memcpy(pixels + 4 * x, (const uint8_t[]){color.b, color.g, color.r, 255}, 4);
            }
        }
    }
}

static ink_surface *bake_alone(const replay *scene, const baked_picture *picture, ink_format format)
{
    ink_surface *out =
        race_surface(scene->race, INK_SURFACE(.width = picture->width, .height = picture->height,
                                              .format = format));
    bake(scene, picture, out, 0);
    return out;
}

/* One peer in one mode. */
typedef struct player {
    const replay *scene;
    const sdl *library;
    void *stage, *output;
    struct placed {
        void *source;
        int32_t top, width;
        bool keyed;
    } pictures[MOST_PICTURES];
} player;

static player *new_player(const replay *scene)
{
    player *made = race_allocate(scene->race, sizeof *made);
    made->scene = scene;
    return made;
}

static void play_sdl(void *state)
{
    const player *peer = state;
    const replay *scene = peer->scene;
    for (const listed_blit *blit = scene->blits; blit < scene->blits + scene->blit_count; blit++) {
        struct placed picture = peer->pictures[blit->picture];
        sdl_blit(peer->library, picture.source,
                 &(ink_rect){0, picture.top + blit->top, picture.width, blit->height}, peer->stage,
                 blit->x, blit->y);
    }
    if (scene->finish) {
        scene->finish(scene->finish_state);
    }
    if (peer->output) {
        sdl_blit(peer->library, peer->stage, NULL, peer->output, 0, 0);
    }
}

/* Run-length coding wants a surface for each picture. Otherwise one tall atlas is faster. */
static void enter_sdl(const replay *scene, const sdl *library, const ink_surface *stage,
                      const char *mode, ink_format format, bool rle)
{
    race *contest = scene->race;
    player *peer = new_player(scene);
    peer->library = library;
    peer->stage = sdl_wrap(library, contest, stage ? stage : contest->target, (sdl_style){0});
    peer->output = stage ? sdl_wrap(library, contest, contest->target, (sdl_style){0}) : NULL;
    struct column {
        ink_surface *pixels;
        void *wrapped;
        int32_t used;
    } columns[2] = {0};
    for (int32_t n = 0; n < scene->picture_count; n++) {
        const baked_picture *picture = &scene->pictures[n];
        bool keyed = picture->how.keyed;
        bool blended = keyed && format == INK_FORMAT_BGRA32;
        sdl_style style = {keyed && !blended, keyed && rle, blended};
        struct column *column = &columns[keyed];
        peer->pictures[n].width = picture->width;
        if (style.rle) {
            peer->pictures[n].source =
                sdl_wrap(library, contest, bake_alone(scene, picture, format), style);
            continue;
        }
        if (!column->pixels || column->used + picture->height > COLUMN_HEIGHT) {
            column->pixels =
                race_surface(contest, INK_SURFACE(.width = scene->widest, .height = COLUMN_HEIGHT,
                                                  .format = format));
            column->wrapped = sdl_wrap(library, contest, column->pixels, style);
            column->used = 0;
        }
        bake(scene, picture, column->pixels, column->used);
        peer->pictures[n].source = column->wrapped;
        peer->pictures[n].top = column->used;
        column->used += picture->height;
    }
    /* Blending rounds otherwise than the pixel rules do. */
    bool soft = ink_surface_format(scene->pictures[0].how.sheet) != INK_FORMAT_INDEX8;
    race_enter_peer(contest, sdl_name(library), mode, play_sdl, peer)->tolerance = soft ? 2 : 0;
}

static void play_pixman(void *state)
{
    const player *peer = state;
    const replay *scene = peer->scene;
    for (const listed_blit *blit = scene->blits; blit < scene->blits + scene->blit_count; blit++) {
        struct placed picture = peer->pictures[blit->picture];
        pixman_image_composite32(picture.keyed ? PIXMAN_OP_OVER : PIXMAN_OP_SRC, picture.source,
                                 NULL, peer->stage, 0, blit->top, 0, 0, blit->x, blit->y,
                                 picture.width, blit->height);
    }
}

static void release_pixman(void *image)
{
    pixman_image_unref(image);
}

pixman_image_t *pixman_wrap(race *contest, pixman_format_code_t format, const ink_surface *surface)
{
    pixman_image_t *image =
        pixman_image_create_bits(format, ink_surface_width(surface), ink_surface_height(surface),
                                 (void *)ink_surface_row(surface, 0), ink_surface_stride(surface));
    race_defer(contest, release_pixman, image);
    return image;
}

static void enter_pixman(const replay *scene)
{
    player *peer = new_player(scene);
    peer->stage = pixman_wrap(scene->race, PIXMAN_a8r8g8b8, scene->race->target);
    for (int32_t n = 0; n < scene->picture_count; n++) {
        const baked_picture *picture = &scene->pictures[n];
        ink_surface *baked = bake_alone(scene, picture, INK_FORMAT_BGRA32);
        uint8_t *bytes = ink_surface_row(baked, 0);
        for (int32_t at = 0; at < 4 * picture->width * picture->height; at++) {
            bytes[at] =
                at % 4 == 3 ? bytes[at] : (uint8_t)((bytes[at] * bytes[at | 3] + 127) / 255);
        }
        peer->pictures[n] = (struct placed){pixman_wrap(scene->race, PIXMAN_a8r8g8b8, baked), 0,
                                            picture->width, picture->how.keyed};
    }
    race_enter_peer(scene->race, "pixman", "", play_pixman, peer)->tolerance = 0.5;
}

static void play_allegro(void *state)
{
    const player *peer = state;
    const replay *scene = peer->scene;
    for (const listed_blit *next = scene->blits; next < scene->blits + scene->blit_count; next++) {
        struct placed picture = peer->pictures[next->picture];
        if (!picture.keyed) {
            blit(picture.source, peer->stage, 0, next->top, next->x, next->y, picture.width,
                 next->height);
        } else if (color_map) {
            draw_trans_rle_sprite(peer->stage, picture.source, next->x, next->y);
        } else {
            draw_rle_sprite(peer->stage, picture.source, next->x, next->y);
        }
    }
}

static void release_allegro_bitmap(void *bitmap)
{
    destroy_bitmap(bitmap);
}

static void release_rle(void *sprite)
{
    destroy_rle_sprite(sprite);
}

/* Allegro reaches a memory bitmap's pixels through its `line` pointers. */
BITMAP *allegro_wrap(race *contest, const ink_surface *surface)
{
    BITMAP *bitmap = create_bitmap_ex(8, ink_surface_width(surface), ink_surface_height(surface));
    race_defer(contest, release_allegro_bitmap, bitmap);
    for (int32_t y = 0; y < bitmap->h; y++) {
        bitmap->line[y] = ink_surface_row(surface, y);
    }
    return bitmap;
}

BITMAP **replay_bitmaps(const replay *scene)
{
    BITMAP **baked = race_allocate(scene->race, (size_t)scene->picture_count * sizeof(BITMAP *));
    BITMAP **bitmaps = race_allocate(scene->race, (size_t)scene->blit_count * sizeof(BITMAP *));
    for (int32_t n = 0; n < scene->picture_count; n++) {
        baked[n] =
            allegro_wrap(scene->race, bake_alone(scene, &scene->pictures[n], INK_FORMAT_INDEX8));
    }
    for (int32_t n = 0; n < scene->blit_count; n++) {
        bitmaps[n] = baked[scene->blits[n].picture];
    }
    return bitmaps;
}

static void enter_allegro(const replay *scene)
{
    player *peer = new_player(scene);
    peer->stage = allegro_wrap(scene->race, scene->race->target);
    for (int32_t n = 0; n < scene->picture_count; n++) {
        const baked_picture *picture = &scene->pictures[n];
        void *source = allegro_wrap(scene->race, bake_alone(scene, picture, INK_FORMAT_INDEX8));
        if (picture->how.keyed) {
            source = get_rle_sprite(source);
            race_defer(scene->race, release_rle, source);
        }
        peer->pictures[n] = (struct placed){source, 0, picture->width, picture->how.keyed};
    }
    race_enter_peer(scene->race, "Allegro", scene->any_keyed ? "RLE" : "", play_allegro, peer);
}

void replay_enter(replay *scene, const ink_surface *stage, runner_function *finish, void *state)
{
    scene->finish = finish;
    scene->finish_state = state;
    bool indexed = stage || scene->race->format == INK_FORMAT_INDEX8;
    bool soft = ink_surface_format(scene->pictures[0].how.sheet) != INK_FORMAT_INDEX8;
    for (const sdl *const *library = sdl_libraries; *library; library++) {
        for (int rle = 0; rle <= scene->any_keyed; rle++) {
            if (!soft && (indexed || !rle)) {
                enter_sdl(scene, *library, stage, rle ? "RLE" : "8-bit", INK_FORMAT_INDEX8, rle);
            }
            if (!indexed && scene->any_keyed) {
                enter_sdl(scene, *library, stage, rle ? "ARGB RLE" : "ARGB", INK_FORMAT_BGRA32,
                          rle);
            }
            if (!indexed && !soft) {
                enter_sdl(scene, *library, stage, rle ? "RLE" : "32-bit", scene->race->format, rle);
            }
        }
    }
    if (!indexed) {
        enter_pixman(scene);
    } else if (!stage) {
        enter_allegro(scene);
    }
}

static void forget_color_map(void *unused)
{
    (void)unused;
    color_map = NULL;
}

void replay_enter_translucent(replay *scene, const uint8_t *table)
{
    color_map = race_allocate(scene->race, sizeof *color_map);
    memcpy(color_map->data, table, sizeof color_map->data);
    race_defer(scene->race, forget_color_map, NULL);
    enter_allegro(scene);
}
