; Master System and Game Gear, for pasmo. With GEAR, the picture is scrolled into that smaller
; window, and there are sprites of 8x16, which take the second sub-palette.
DATA equ $BE
CONTROL equ $BF
VRAM equ $4000
REGISTER equ $8000
CRAM equ $C000
SPRITE_TABLE equ VRAM + $3F00
LEFT equ GEAR * 48
TOP equ GEAR * 24

command macro word
    ld hl, word
    call send
    endm

upload macro address, source, length
    command address
    ld hl, source
    ld bc, length
    call copy
    endm

    org 0
    di
    ld sp, $DFF0
    command REGISTER + $0004 ; mode 4
    command REGISTER + $02FF ; the map is at $3800
    command REGISTER + $05FF ; the sprite table is at $3F00
    command REGISTER + $06FF ; sprites have the tiles from 256
    command REGISTER + $0800 + LEFT
    command REGISTER + $0900 + (224 - TOP) MOD 224
    upload VRAM, level_tiles, level_tiles_size
    upload VRAM + $3800, level_map, level_map_size
    upload CRAM, level_palette, level_palette_size
    ld de, 0
    if GEAR
    upload VRAM + 256 * 32, hero_tiles, hero_tiles_size
    upload CRAM + 32, hero_palette, hero_palette_size
    ld ix, hero_frames
place:
    ld a, (ix)
    cp $80
    jr z, show
    ld hl, SPRITE_TABLE + $80
    add hl, de
    add hl, de
    call send
    ld a, (ix)
    add a, LEFT + HERO_X
    out (DATA), a
    ld a, (ix + 2)
    out (DATA), a
    ld hl, SPRITE_TABLE
    add hl, de
    call send
    ld a, (ix + 1)
    add a, TOP + HERO_Y - 1
    out (DATA), a
    ld bc, 3
    add ix, bc
    inc de
    jr place
    endif

show:
    ld hl, SPRITE_TABLE
    add hl, de
    call send
    ld a, $D0 ; ends the sprites
    out (DATA), a
    command REGISTER + $01C2
    jr $

send:
    ld c, CONTROL
    out (c), l
    out (c), h
    ret

copy:
    ld a, (hl)
    out (DATA), a
    inc hl
    dec bc
    ld a, b
    or c
    jr nz, copy
    ret

    include "level_tiles.inc"
    include "level_map.inc"
    include "level_palette.inc"
    include "hero_tiles.inc"
    include "hero_frames.inc"
    include "hero_palette.inc"
    defs $8000 - $
