; PC Engine, for ca65. The map fills the start of video memory, so the tiles start at 64.
; The sprites are 32x16, from tile 1536.
    .setcpu "huc6280"
VDC_DATA = $0002
VCE_CONTROL = $0400
VCE_ADDRESS = $0402
VCE_DATA = $0404

.macro store register, value
    st0 #register
    st1 #<(value)
    st2 #>(value)
.endmacro

.macro upload address, source, length
    store 0, address
    st0 #2
    tia source, VDC_DATA, length
.endmacro

.macro position origin
    clc
    adc #origin
    sta a:VDC_DATA
    st2 #0
.endmacro

    .org $E000
reset:
    sei
    csh
    lda #$FF ; the hardware, at $0000
    tam #1
    .repeat 4, bank ; the rest of the card, from $4000
    lda #bank + 1
    tam #4 << bank
    .endrepeat

    store 5, 0
    store 7, 0
    store 8, 0
    store 9, 0 ; a map of 32x32
    store 10, $0202 ; the timing of 256x224
    store 11, $041F
    store 12, $1702
    store 13, $00DF
    store 14, $000C
    upload 0, level_map, level_map_size
    upload 64 * 16, level_tiles, level_tiles_size
    stz VCE_CONTROL
    stz VCE_ADDRESS
    stz VCE_ADDRESS + 1
    tia level_palette, VCE_DATA, level_palette_size

    upload 1536 * 16, hero_tiles, hero_tiles_size
    stz VCE_ADDRESS
    lda #1
    sta VCE_ADDRESS + 1
    tia hero_palette, VCE_DATA, hero_palette_size
    store 0, $7F00
    st0 #2
    clx
place:
    lda hero_frames,x
    cmp #$80
    beq show
    lda hero_frames + 1,x
    position HERO_Y + 64
    lda hero_frames,x
    position HERO_X + 32
    lda hero_frames + 2,x
    sta a:VDC_DATA
    lda hero_frames + 3,x
    sta a:VDC_DATA + 1
    lda hero_frames + 4,x
    ora #$80 ; in front of the background
    sta a:VDC_DATA
    lda hero_frames + 5,x
    ora #$01 ; the width
    sta a:VDC_DATA + 1
    .repeat 6
    inx
    .endrepeat
    bra place

show:
    store 19, $7F00
    store 5, $C0
    bra *
    .res $FFFE - *
    .word reset

    .org $4000
    .include "level_tiles.inc"
    .include "level_map.inc"
    .include "level_palette.inc"
    .include "hero_tiles.inc"
    .include "hero_frames.inc"
    .include "hero_palette.inc"
    .res $C000 - *
