; NES, for ca65. With TALL the sprites are 8x16.
PPUCTRL = $2000
PPUMASK = $2001
PPUSTATUS = $2002
PPUSCROLL = $2005
PPUADDR = $2006
PPUDATA = $2007
OAMDMA = $4014
oam = $0200

.macro store register, value
    lda #value
    sta register
.endmacro

; Up to 256 bytes.
.macro upload address, source, length
    store PPUADDR, >(address)
    store PPUADDR, <(address)
    ldx #0
:   lda source,x
    sta PPUDATA
    inx
    cpx #<(length)
    bne :-
.endmacro

.macro wait_for_vblank
:   bit PPUSTATUS
    bpl :-
.endmacro

    .byte "NES", $1A, 1, 1
    .res 10
    .org $C000
reset:
    sei
    .repeat 3
    wait_for_vblank
    .endrepeat
    .repeat 4, page
    upload $2000 + page * 256, {level_map + page * 256}, 256
    .endrepeat
    upload $3F10, hero_palette, hero_palette_size
    upload $3F00, level_palette, level_palette_size

    ldx #0
    lda #$FF
hide:
    sta oam,x
    inx
    bne hide
place:
    lda hero_frames,x
    cmp #$80
    beq show
    clc
    adc #HERO_X
    sta oam + 3,x
    lda hero_frames + 1,x
    clc
    adc #HERO_Y - 1
    sta oam,x
    lda hero_frames + 2,x
    sta oam + 1,x
    lda hero_frames + 3,x
    sta oam + 2,x
    .repeat 4
    inx
    .endrepeat
    bne place

show:
    wait_for_vblank
    store OAMDMA, >oam
    store PPUCTRL, $10 + TALL * $20 ; the background has the second pattern table
    store PPUSCROLL, 0
    sta PPUSCROLL
    store PPUMASK, $1E
    jmp *

    .include "level_map.inc"
    .include "level_palette.inc"
    .include "hero_frames.inc"
    .include "hero_palette.inc"
    .res $FFFA - *
    .word reset, reset, reset

    .org 0
    .include "hero_tiles.inc"
    .res $1000 - *
    .include "level_tiles.inc"
    .res $2000 - *
