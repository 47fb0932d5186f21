/* NEON kernels for indexed sources: sixteen texels at a time, and the rest by portable code. */
#include "kernels/loops.h"

#if defined(INKI_ARM)
#include <arm_neon.h>

/* A table of `sixty_fours` * 64 bytes. An index past a part leaves its lane as it was. */
INKI_INLINE uint8x16_t neon_look_up(const uint8_t *table, uint8x16_t indices, ptrdiff_t sixty_fours)
{
    uint8x16_t result = vqtbl4q_u8(vld1q_u8_x4(table), indices);
    for (ptrdiff_t n = 1; n < sixty_fours; n++) {
        indices = vsubq_u8(indices, vdupq_n_u8(64));
        result = vqtbx4q_u8(result, vld1q_u8_x4(table + 64 * n), indices);
    }
    return result;
}

INKI_INLINE uint8x16_t neon_count(void)
{
    return vcombine_u8(vcreate_u8(0x0706050403020100), vcreate_u8(0x0F0E0D0C0B0A0908));
}

typedef enum neon_job { NEON_COPY, NEON_EDIT, NEON_EXPAND, NEON_LOOKUP } neon_job;

/* The colours are looked up plane by plane, and the store interleaves them. */
INKI_INLINE void neon_words(neon_job job, const inki_colors *colors, uint8_t *dst,
                            uint8x16_t texels, ptrdiff_t sixty_fours)
{
    uint8x16x4_t planes;
    for (int n = 0; n < 4; n++) {
        planes.val[n] = neon_look_up(colors->planes[n], texels, sixty_fours);
    }
    if (job == NEON_EXPAND) {
        uint8x16x4_t under = vld4q_u8(dst);
        for (int n = 0; n < 4; n++) {
            planes.val[n] = vbslq_u8(planes.val[3], planes.val[n], under.val[n]);
        }
    }
    vst4q_u8(dst, planes);
}

INKI_INLINE void neon_bytes(neon_job job, const inki_blit *blit, uint8_t *dst, uint8x16_t texels,
                            ptrdiff_t sixty_fours)
{
    if (job == NEON_COPY) {
        uint8x16_t banked = vaddq_u8(texels, vdupq_n_u8(blit->bank));
        uint8x16_t dropped = vceqq_u8(texels, vdupq_n_u8((uint8_t)blit->key));
        vst1q_u8(dst, blit->key == INKI_NO_KEY ? banked : vbslq_u8(dropped, vld1q_u8(dst), banked));
    } else {
        const inki_edits *edits = blit->table;
        uint8x16_t kept = vandq_u8(vld1q_u8(dst), neon_look_up(edits->keep, texels, sixty_fours));
        vst1q_u8(dst, veorq_u8(kept, neon_look_up(edits->put, texels, sixty_fours)));
    }
}

INKI_INLINE void neon_walk(neon_job job, const inki_blit *given, inki_blit_kernel *portable)
{
    ptrdiff_t bytes = job == NEON_EXPAND || job == NEON_LOOKUP ? 4 : 1;
    inki_blit blit = *given;
    uint8x16_t order = veorq_u8(neon_count(), vdupq_n_u8(blit.mirror ? 15 : 0));
    ptrdiff_t sixty_fours = blit.last_index / 64 + 1;
    for (ptrdiff_t y = 0; y < blit.height && blit.width >= 16; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t x = 0; x + 16 <= blit.width; x += 16) {
            uint8x16_t texels =
                vqtbl1q_u8(vld1q_u8(src + (blit.mirror ? blit.width - 16 - x : x)), order);
            if (bytes == 4) {
                neon_words(job, blit.table, dst + 4 * x, texels, sixty_fours);
            } else {
                neon_bytes(job, &blit, dst + x, texels, sixty_fours);
            }
        }
    }
    inki_finish_rows(portable, given, 16, bytes, 1);
}

static void copy_neon(const inki_blit *blit)
{
    neon_walk(NEON_COPY, blit, inki_copy_portable);
}

static void edit_neon(const inki_blit *blit)
{
    neon_walk(NEON_EDIT, blit, inki_edit_portable);
}

static void expand_neon(const inki_blit *blit)
{
    neon_walk(NEON_EXPAND, blit, inki_expand_portable);
}

static void lookup_neon(const inki_blit *given)
{
    inki_blit blit = *given;
    if (blit.guess) {
        blit.last_index = inki_highest_portable(blit.src, blit.src_stride, blit.width, blit.height);
    }
    neon_walk(NEON_LOOKUP, &blit, inki_lookup_portable);
}

/* Two whole tiles, line by line. Each half of a register belongs to one of them. */
INKI_INLINE void neon_two_tiles(const inki_tile_run *run, ptrdiff_t x)
{
    const ink_map_cell *cells = run->cells + (x + run->skipped_x) / 8;
    const uint8_t *tiles[2];
    ptrdiff_t upended[2];
    uint8x8_t mirrors[2];
    uint8x8_t banks[2];
    uint8x8_t filled[2];
    if (cells[0].tile >= run->tile_count && cells[1].tile >= run->tile_count) {
        return;
    }
    for (int n = 0; n < 2; n++) {
        bool has_tile = cells[n].tile < run->tile_count;
        tiles[n] = has_tile ? inki_tile_of(run, cells[n]) : run->tiles;
        upended[n] = cells[n].flip & INK_FLIP_Y ? 56 : 0;
        mirrors[n] = vdup_n_u8(cells[n].flip & INK_FLIP_X ? 7 : 0);
        banks[n] = vdup_n_u8((uint8_t)(cells[n].bank + run->bank));
        filled[n] = vdup_n_u8(has_tile ? 255 : 0);
    }
    uint8x16_t order = veorq_u8(neon_count(), vcombine_u8(mirrors[0], mirrors[1]));
    uint8x16_t keyed = vdupq_n_u8(run->key == INKI_NO_KEY ? 0 : 255);
    for (ptrdiff_t y = 0; y < run->height; y++) {
        ptrdiff_t line = 8 * (y + run->skipped_y);
        uint8x16_t texels = vqtbl1q_u8(vcombine_u8(vld1_u8(tiles[0] + (line ^ upended[0])),
                                                   vld1_u8(tiles[1] + (line ^ upended[1]))),
                                       order);
        uint8x16_t dropped = vandq_u8(vceqq_u8(texels, vdupq_n_u8((uint8_t)run->key)), keyed);
        uint8_t *dst = run->dst + y * run->stride + x;
        vst1q_u8(dst, vbslq_u8(vbicq_u8(vcombine_u8(filled[0], filled[1]), dropped),
                               vaddq_u8(texels, vcombine_u8(banks[0], banks[1])), vld1q_u8(dst)));
    }
}

static void tiles_neon(const inki_tile_run *run)
{
    inki_tile_run own = *run;
    do {
        for (int32_t x = -own.skipped_x; x < own.width; x += 8) {
            if (x >= 0 && x + 16 <= own.width) {
                neon_two_tiles(&own, x);
                x += 8;
            } else {
                inki_one_tile_portable(&own, x);
            }
        }
    } while (inki_next_tile_row(&own));
}

void inki_neon_indexed(inki_kernels *kernels)
{
    kernels->copy = copy_neon;
    kernels->edit = edit_neon;
    kernels->expand = expand_neon;
    kernels->lookup = lookup_neon;
    kernels->tiles = tiles_neon;
}

#endif
