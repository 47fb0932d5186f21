/* Game Boy Advance, for GNU as. With DEEP the background has 8 bits. Sprites are 16x16. */
    .equ DISPCNT, 0x04000000
    .equ BG0CNT, 0x04000008
    .equ COLORS, 0x05000000
    .equ VRAM, 0x06000000
    .equ OAM, 0x07000000

    .macro store register, value
    ldr r0, =\register
    ldr r1, =\value
    strh r1, [r0]
    .endm

    .macro upload address, source
    ldr r0, =\address
    ldr r1, =0x08000000 + \source
    ldr r2, =\source\()_size
1:  ldr r3, [r1], #4
    str r3, [r0], #4
    subs r2, #4
    bgt 1b
    .endm

    b start
    .org 0xB2
    .byte 0x96
    .org 0xC0
start:
    upload VRAM, level_tiles
    upload VRAM+0xF800, level_map
    upload COLORS, level_palette
    store BG0CNT, 0x1F00+DEEP*0x80

    .if !DEEP
    upload VRAM+0x10000, hero_tiles
    upload COLORS+0x200, hero_palette
    ldr r0, =OAM
    ldr r1, =0x08000000 + hero_frames
place:
    ldrsb r2, [r1], #1
    cmn r2, #128
    beq hide
    ldrsb r3, [r1], #1
    add r3, #HERO_Y
    strh r3, [r0], #2
    ldrh r3, [r1], #2
    add r2, #HERO_X
    orr r3, r2
    orr r3, #0x4000 /* the size */
    strh r3, [r0], #2
    ldrh r3, [r1], #2
    strh r3, [r0], #4
    b place
hide:
    mov r3, #0x200
    strh r3, [r0], #8
    tst r0, #0x400
    beq hide
    .endif

    store DISPCNT, 0x1140-DEEP*0x1000
    b .
    .pool

    .include "level_tiles.inc"
    .include "level_map.inc"
    .include "level_palette.inc"
    .include "hero_tiles.inc"
    .include "hero_frames.inc"
    .include "hero_palette.inc"
