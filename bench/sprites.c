#include "art.h"
#include "workloads.h"

#include <string.h>

enum { FRAMES = 16, CROWD = 10000 };

/* The same creatures in true colour, with every third colour translucent. */
static ink_surface *soften(race *contest, const ink_surface *sheet)
{
    int32_t side = ink_surface_width(sheet);
    ink_surface *soft = race_surface(
        contest, INK_SURFACE(.width = side, .height = side, .format = INK_FORMAT_BGRA32));
    for (int32_t at = 0; at < side * side; at++) {
        uint8_t index = ink_surface_row(sheet, 0)[at];
        ink_rgba color = ink_palette_colors(contest->palette)[index];
        color.a = index % 3 ? 255 : (uint8_t)(index * 15);
        memcpy(ink_surface_row(soft, 0) + 4 * at, &color, sizeof color);
    }
    return soft;
}

/* Suits of three swaps each; every eighth paint is a hit flash. */
static void make_suits(race *contest, batch *crowd, uint8_t (*remaps)[16])
{
    ink_swap(*swaps)[3] = race_allocate(contest, crowd->paint_count * sizeof *swaps);
    for (size_t n = 0; n < crowd->paint_count; n++) {
        uint8_t suit = (uint8_t)(16 + art_random(240));
        for (uint8_t index = 0; index < 16; index++) {
            remaps[n][index] = n % 8 == 7 ? suit : index;
        }
        for (uint8_t swap = 0; swap < 3 && n % 8 != 7; swap++) {
            remaps[n][1 + swap] = (uint8_t)(16 + art_random(240));
            swaps[n][swap] = (ink_swap){INK_INDEX(1 + swap), INK_INDEX(remaps[n][1 + swap])};
        }
        crowd->paints[n] =
            n % 8 == 7 ? *INK_PAINT(.key = INK_INDEX(0), .flash = INK_INDEX(suit))
                       : *INK_PAINT(.key = INK_INDEX(0), .swap_count = 3, .swaps = swaps[n]);
    }
}

/* At 640x360, 12% of 16x16 sprites placed like this are cut by an edge. */
static int32_t random_position(int32_t size, int32_t room)
{
    return (int32_t)art_random((uint32_t)(room + size - 2)) - size + 1;
}

batch *make_batch(race *contest, replay *scene, batch_recipe recipe)
{
    int32_t pitch = recipe.any_size ? 48 : 16;
    batch *crowd = race_allocate(contest, sizeof *crowd);
    crowd->sheet = race_surface(contest, INK_SURFACE(.width = 4 * pitch, .height = 4 * pitch));
    ink_rect frames[FRAMES];
    for (int32_t n = 0; n < FRAMES; n++) {
        frames[n] = (ink_rect){n % 4 * pitch, n / 4 * pitch, 16, 16};
        if (recipe.any_size) {
            frames[n].width = 5 + (int32_t)art_random(44);
            frames[n].height = 5 + (int32_t)art_random(44);
        }
        art_blob(crowd->sheet, frames[n], recipe.one_bit ? 1 : 15);
    }
    crowd->sheet = recipe.alpha ? soften(contest, crowd->sheet) : crowd->sheet;
    crowd->count = recipe.count ? recipe.count : CROWD;
    crowd->paint_count = recipe.turned ? crowd->count : recipe.suits + !recipe.suits;
    crowd->paints = race_allocate(contest, crowd->paint_count * sizeof(ink_paint));
    crowd->pointers = race_allocate(contest, crowd->paint_count * sizeof(ink_paint *));
    crowd->paints[0] = *INK_PAINT(.key = INK_INDEX(0));
    uint8_t(*remaps)[16] = race_allocate(contest, crowd->paint_count * sizeof *remaps);
    if (recipe.suits) {
        make_suits(contest, crowd, remaps);
    }
    for (size_t n = 0; n < crowd->paint_count; n++) {
        crowd->pointers[n] = &crowd->paints[n];
        if (recipe.turned) {
            crowd->paints[n] =
                *INK_PAINT(.key = INK_INDEX(0), .angle = (float)art_random(3600) / 10);
        }
    }
    crowd->sprites = race_allocate(contest, crowd->count * sizeof *crowd->sprites);
    for (ink_sprite *sprite = crowd->sprites; sprite < crowd->sprites + crowd->count; sprite++) {
        sprite->frame = frames[art_random(FRAMES)];
        sprite->x = random_position(sprite->frame.width, contest->width);
        sprite->y = random_position(sprite->frame.height, contest->height);
        sprite->paint = crowd->paint_count == crowd->count
                            ? (uint32_t)(sprite - crowd->sprites)
                            : art_random((uint32_t)crowd->paint_count);
        sprite->bank =
            (int16_t)(recipe.suits || recipe.alpha || recipe.one_bit ? 0 : 16 * art_random(16));
        sprite->flip = (uint16_t)art_random(recipe.rotated ? 8 : 4);
        if (scene) {
            baking picture = {crowd->sheet,
                              sprite->frame,
                              sprite->flip,
                              sprite->bank,
                              recipe.suits ? remaps[sprite->paint] : NULL,
                              true};
            replay_add(scene, picture, sprite->x, sprite->y, 0, 0);
        }
    }
    return crowd;
}

void draw_batch(ink_canvas *canvas, const batch *crowd)
{
    ink_draw_sprites(canvas, crowd->sheet, crowd->sprites, crowd->count, crowd->pointers,
                     crowd->paint_count);
}

static void run_batch(void *state)
{
    const lane *ours = state;
    draw_batch(ours->canvas, ours->work);
}

static void run_singly(void *state)
{
    const lane *ours = state;
    const batch *crowd = ours->work;
    for (const ink_sprite *sprite = crowd->sprites; sprite < crowd->sprites + crowd->count;
         sprite++) {
        ink_draw(ours->canvas, crowd->sheet, &sprite->frame, sprite->x, sprite->y,
                 INK_PAINT(.key = INK_INDEX(0), .bank = sprite->bank, .flip = sprite->flip));
    }
}

/* Each 16x16 sprite's rectangle, moved inside the output so that no store needs clipping. */
static inline void store_squares(const lane *ours, size_t bytes)
{
    const batch *crowd = ours->work;
    ptrdiff_t stride = ours->race->stride;
    int32_t right = ours->race->width - 16;
    int32_t bottom = ours->race->height - 16;
    for (const ink_sprite *sprite = crowd->sprites; sprite < crowd->sprites + crowd->count;
         sprite++) {
        int32_t x = sprite->x < 0 ? 0 : sprite->x;
        int32_t y = sprite->y < 0 ? 0 : sprite->y;
        uint8_t *corner = ours->race->pixels + (y < bottom ? y : bottom) * stride +
                          (size_t)(x < right ? x : right) * bytes;
        for (ptrdiff_t line = 0; line < 16; line++) {
            memset(corner + line * stride, 255, 16 * bytes);
        }
    }
}

static void run_squares(void *state)
{
    const lane *ours = state;
    ours->race->format == INK_FORMAT_INDEX8 ? store_squares(ours, 1) : store_squares(ours, 4);
}

static void race_batch(race *contest, ink_format format, runner_function *run, batch_recipe recipe)
{
    if (!contest->target) {
        race_output(contest, 640, 360, 0, format, 256);
    }
    replay *scene = replay_create(contest);
    race_enter_ours(contest, run, make_batch(contest, scene, recipe));
    replay_enter(scene, NULL, NULL, NULL);
    if (!recipe.any_size) {
        contest->limit = (runner){.run = run_squares, .state = contest->runners[0].state};
    }
}

void sprites_8(race *contest)
{
    race_batch(contest, INK_FORMAT_INDEX8, run_batch, (batch_recipe){0});
}

void sprites_single(race *contest)
{
    race_batch(contest, INK_FORMAT_INDEX8, run_singly, (batch_recipe){0});
}

void sprites_32(race *contest)
{
    race_batch(contest, INK_FORMAT_BGRX32, run_batch, (batch_recipe){0});
}

void sprites_any_size(race *contest)
{
    race_batch(contest, INK_FORMAT_INDEX8, run_batch, (batch_recipe){.any_size = true});
}

void sprites_rotated(race *contest)
{
    race_batch(contest, INK_FORMAT_INDEX8, run_batch, (batch_recipe){.rotated = true});
}

void sprites_swaps(race *contest)
{
    race_batch(contest, INK_FORMAT_INDEX8, run_batch, (batch_recipe){.suits = 32});
}

void sprites_all_unique(race *contest)
{
    race_batch(contest, INK_FORMAT_BGRX32, run_batch, (batch_recipe){.suits = CROWD});
}

void sprites_alpha(race *contest)
{
    race_batch(contest, INK_FORMAT_BGRX32, run_batch, (batch_recipe){.alpha = true});
}

void sprites_odd_bgra(race *contest)
{
    race_output(contest, 637, 359, 4 * 643, INK_FORMAT_BGRA32, 256);
    race_batch(contest, INK_FORMAT_BGRA32, run_batch, (batch_recipe){.any_size = true});
}

void translucent(race *contest)
{
    race_output(contest, 640, 360, 0, INK_FORMAT_INDEX8, 256);
    replay *scene = replay_create(contest);
    batch *crowd = make_batch(contest, scene, (batch_recipe){0});
    crowd->paints[0].opacity = INK_OPACITY(128);
    race_enter_ours(contest, run_batch, crowd);
    contest->limit = (runner){.run = run_squares, .state = contest->runners[0].state};

    const ink_rgba *colors = ink_palette_colors(contest->palette);
    uint8_t *inverse = race_allocate(contest, INK_INVERSE_TABLE_BYTES(6));
    uint8_t *table = race_allocate(contest, 65536);
    must(ink_palette_inverse_table(contest->palette, 6, inverse));
    for (size_t at = 0; at < 65536; at++) {
        ink_rgba s = colors[at / 256];
        ink_rgba d = colors[at % 256];
        ink_color mixed = ink_color_mix(INK_RGB3(d.r, d.g, d.b), INK_RGB3(s.r, s.g, s.b), 128);
        table[at] = inverse[(mixed >> 18 & 63) << 12 | (mixed >> 10 & 63) << 6 | (mixed >> 2 & 63)];
    }
    replay_enter_translucent(scene, table);
}
