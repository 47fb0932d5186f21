; Left and Right walk through a level two screens wide. The Makefile packs the pictures.
PPUCTRL = $2000
PPUMASK = $2001
PPUSTATUS = $2002
PPUSCROLL = $2005
PPUADDR = $2006
PPUDATA = $2007
OAMDMA = $4014
PAD = $4016

BUTTON_LEFT = 2
BUTTON_RIGHT = 1
HERO_X = 128
GROUND_Y = 192

.macro store register, value
    lda #value
    sta register
.endmacro

.macro upload address, source, length
    store PPUADDR, >address
    store PPUADDR, <address
    store pointer, <source
    store pointer + 1, >source
    store count, <length
    store count + 1, >length
    jsr copy
.endmacro

.segment "HEADER"
    .byte "NES", $1A, 1, 1, 1 ; one bank of each kind, and nametables side by side

.zeropage
pointer: .res 2
count: .res 2
buttons: .res 1
camera: .res 1
facing: .res 1 ; the first of the two frames that face that way
ticks: .res 1

.segment "OAM"
oam: .res 256

.code
reset:
    sei
    ldx #$FF
    txs
    ldx #3 ; the picture processor needs two frames to warm up
:   bit PPUSTATUS
    bpl :-
    dex
    bne :-
    stx camera
    stx facing
    upload $2000, level_map, level_map_size
    ; $3F10 is the backdrop too, so the level's palette goes last.
    upload $3F10, hero_palette, hero_palette_size
    upload $3F00, level_palette, level_palette_size
    store PPUCTRL, $88 ; interrupt each frame, and give sprites the second pattern table

play:
    jsr read_pad
    jsr walk
    jsr place_hero
    lda ticks
:   cmp ticks
    beq :-
    store OAMDMA, >oam
    lda camera
    sta PPUSCROLL
    store PPUSCROLL, 0
    store PPUCTRL, $88
    store PPUMASK, $1E
    jmp play

next_frame:
    inc ticks
    rti

; Sends `count` bytes from `pointer` to the picture processor.
copy:
    ldy #0
@byte:
    lda count
    bne :+
    dec count + 1
    bmi @done
:   dec count
    lda (pointer),y
    sta PPUDATA
    iny
    bne @byte
    inc pointer + 1
    jmp @byte
@done:
    rts

read_pad:
    store PAD, 1
    store PAD, 0
    ldx #8
:   lda PAD
    lsr
    rol buttons
    dex
    bne :-
    rts

walk:
    lda buttons
    and #BUTTON_RIGHT
    beq @left
    store facing, 0
    inc camera
    bne @left
    dec camera
@left:
    lda buttons
    and #BUTTON_LEFT
    beq @done
    store facing, 2
    lda camera
    beq @done
    dec camera
@done:
    rts

; A metasprite is X, Y, tile and attributes for each sprite, and then $80.
place_hero:
    lda camera ; a step every eight pixels
    lsr
    lsr
    lsr
    and #1
    ora facing
    asl
    tax
    ldy hero_frames,x ; all four frames lie within 256 bytes, so the low byte will do
    ldx #0
@sprite:
    lda hero_sprites,y
    cmp #$80
    beq @hide
    clc
    adc #HERO_X
    sta oam + 3,x
    lda hero_sprites + 1,y
    clc
    adc #GROUND_Y - 1 ; sprites show one line down
    sta oam,x
    lda hero_sprites + 2,y
    sta oam + 1,x
    lda hero_sprites + 3,y
    sta oam + 2,x
    .repeat 4
    inx
    iny
    .endrepeat
    bne @sprite
@hide:
    lda #$FF
:   sta oam,x
    inx
    bne :-
    rts

.rodata
    .include "level_map.inc"
    .include "level_palette.inc"
    .include "hero_sprites.inc"
    .include "hero_frames.inc"
    .include "hero_palette.inc"

.segment "VECTORS"
    .word next_frame, reset, reset

.segment "LEVEL_TILES"
    .incbin "level.chr"

.segment "SPRITE_TILES"
    .incbin "hero.chr"
