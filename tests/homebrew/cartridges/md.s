/* Mega Drive, for GNU as. The sprites are 16x16, from tile 1024, in the last sub-palette. */
    .equ DATA, 0xC00000
    .equ CONTROL, 0xC00004
    .equ VRAM, 0x40000000
    .equ CRAM, 0xC0000000

    .macro seek memory, address
    move.l #\memory + ((\address & 0x3FFF) << 16) + (\address >> 14), CONTROL
    .endm

    .macro upload memory, address, source
    seek \memory, \address
    lea \source, %a0
    move.w #\source\()_size / 2 - 1, %d0
1:  move.w (%a0)+, DATA
    dbra %d0, 1b
    .endm

    .long 0xFFFE00, start
    .org 0x100
    .ascii "SEGA"
    .org 0x1F0
    .ascii "U"
    .org 0x200
start:
    /* Both planes are at 0xC000 and 64x32; the sprite table is at 0xD000, and scrolling at 0xDC00. */
    .irp register, 0x0004, 0x0104, 0x0230, 0x0406, 0x0568, 0x0C81, 0x0D37, 0x0F02, 0x1001
    move.w #0x8000 + \register, CONTROL
    .endr
    upload VRAM, 0, level_tiles
    upload VRAM, 0x8000, hero_tiles
    upload VRAM, 0xC000, level_map
    upload CRAM, 0, level_palette
    upload CRAM, 96, hero_palette

    seek VRAM, 0xD000
    lea hero_frames, %a0
    move.w #0x0500, %d2 /* two tiles each way, and the number of the next sprite */
place:
    move.b (%a0)+, %d0
    cmp.b #0x80, %d0
    beq show
    move.b (%a0)+, %d1
    ext.w %d0
    ext.w %d1
    add.w #128 + HERO_X, %d0
    add.w #128 + HERO_Y, %d1
    addq.w #1, %d2
    move.w %d1, DATA
    move.w %d2, DATA
    move.w (%a0)+, DATA
    move.w %d0, DATA
    bra place

show:
    move.l #0, DATA
    move.w #0x8144, CONTROL
    bra .

    .include "level_tiles.inc"
    .include "level_map.inc"
    .include "level_palette.inc"
    .include "hero_tiles.inc"
    .include "hero_frames.inc"
    .include "hero_palette.inc"
    .org 0x20000
