/* Game Boy and, with COLOR, Game Boy Color, for GNU as. The sprites are 8x16. */
    .equ LCDC, 0xFF40
    .equ LY, 0xFF44
    .equ BGP, 0xFF47
    .equ OBP0, 0xFF48
    .equ VBK, 0xFF4F
    .equ BCPS, 0xFF68
    .equ OCPS, 0xFF6A
    .equ OAM, 0xFE00

    .macro store register, value
    ld a, \value
    ld (\register), a
    .endm

    .macro upload address, source, length
    ld de, \address
    ld hl, \source
    ld bc, \length
    call copy
    .endm

    .macro upload_colors register, source
    store \register, 0x80
    ld de, \register + 1
    ld hl, \source
    call copy_colors
    .endm

    .org 0x100
    jp start
    .org 0x143
    .byte COLOR * 0x80
    .org 0x150
start:
    ld a, (LY)
    cp 144
    jr nz, start
    store LCDC, 0

    /* Sprites have the tiles from 0x8000. The background's 0 to 127 are at 0x9000. */
    upload 0x8000, hero_tiles, hero_tiles_size
    upload 0x9000, level_tiles, 0x800
    upload 0x8800, level_tiles+0x800, 0x800
    upload 0x9800, level_map, level_map_size
    .if COLOR
    store VBK, 1
    upload 0x9000, level_tiles+0x1000, 0x800
    upload 0x9800, level_attributes, level_attributes_size
    upload_colors BCPS, level_palette
    upload_colors OCPS, hero_palette
    .else
    upload BGP, level_palette, 1
    upload OBP0, hero_palette, hero_palette_size
    .endif

    ld hl, OAM + 160
    xor a
hide:
    dec l
    ld (hl), a
    jr nz, hide
    ld de, OAM
    ld hl, hero_frames
place:
    ld a, (hl+)
    cp 0x80
    jr z, show
    add a, HERO_X + 8
    ld b, a
    ld a, (hl+)
    add a, HERO_Y + 16
    ld (de), a
    inc de
    ld a, b
    ld (de), a
    inc de
    ld bc, 2
    call copy
    jr place

show:
    store LCDC, 0x87
    jr .

copy:
    ld a, (hl+)
    ld (de), a
    inc de
    dec bc
    ld a, b
    or c
    jr nz, copy
    ret

copy_colors:
    ld b, 64
next_color:
    ld a, (hl+)
    ld (de), a
    dec b
    jr nz, next_color
    ret

    .include "level_tiles.inc"
    .include "level_map.inc"
    .include "level_palette.inc"
    .include "hero_tiles.inc"
    .include "hero_frames.inc"
    .include "hero_palette.inc"
    .if COLOR
    .include "level_attributes.inc"
    .endif
    .org 0x8000
