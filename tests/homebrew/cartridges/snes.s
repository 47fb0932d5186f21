; SNES, for ca65. MODE is 0, 1 or 3, for backgrounds of 2, 4 or 8 bits. Mode 1 has sprites of 16x16.
    .p816
INIDISP = $2100
OBSEL = $2101
OAMADD = $2102
OAMDATA = $2104
BGMODE = $2105
BG1SC = $2107
BG1VOFS = $210E
VMAIN = $2115
VMADD = $2116
VMDATA = $2118
CGADD = $2121
CGDATA = $2122
TM = $212C

.macro store register, value
    lda #value
    sta register
.endmacro

.macro upload address, source, length
    ldx #address / 2
    stx VMADD
    ldx #0
:   ldy source,x
    sty VMDATA
    inx
    inx
    cpx #length
    bne :-
.endmacro

.macro upload_colors entry, source, length
    store CGADD, entry
    ldx #0
:   lda source,x
    sta CGDATA
    inx
    cpx #length
    bne :-
.endmacro

    .org $8000
reset:
    clc
    xce
    rep #$10
    .i16
    store INIDISP, $80
    ldx #$32 ; the other registers start at random, and some take two writes
:   stz OBSEL,x
    stz OBSEL,x
    dex
    bpl :-

    store VMAIN, $80
    upload 0, level_tiles, level_tiles_size
    upload $8000, level_map, level_map_size
    upload_colors 0, level_palette, level_palette_size
    store BG1SC, $40
    store BGMODE, MODE
    store BG1VOFS, $FF ; the first line is never shown
    sta BG1VOFS
    store TM, $01

    .if MODE = 1
    upload $C000, hero_tiles, hero_tiles_size
    upload_colors 128, hero_palette, hero_palette_size
    store OBSEL, $63 ; small sprites are 16x16, with tiles at $C000
    ldx #0
    stx OAMADD
place:
    lda hero_frames,x
    cmp #$80
    beq hide
    clc
    adc #HERO_X
    sta OAMDATA
    lda hero_frames + 1,x
    clc
    adc #HERO_Y
    sta OAMDATA
    lda hero_frames + 2,x
    sta OAMDATA
    lda hero_frames + 3,x
    ora #$30 ; in front of the background
    sta OAMDATA
    .repeat 4
    inx
    .endrepeat
    bra place
hide:
    store OAMDATA, 224
    inx
    cpx #512
    bne hide
:   stz OAMDATA
    inx
    cpx #544
    bne :-
    store TM, $11
    .endif

    store INIDISP, $0F
    bra *

    .include "level_tiles.inc"
    .include "level_map.inc"
    .include "level_palette.inc"
    .if MODE = 1
    .include "hero_tiles.inc"
    .include "hero_frames.inc"
    .include "hero_palette.inc"
    .endif

    .res $FFC0 - *
    .byte "INKBLIT              ", $20, 0, 5, 0, 1, 0, 0
    .word $FFFF, 0
    .res $FFFC - *
    .word reset, 0
