; A masked sprite flies across the loading screen, above a line in a font of our own.
; The Makefile packs the pictures.
SCREEN equ $4000
SCREEN_BYTES equ 6912
CAPTION equ $50C0 ; the top line of row 22
CAPTION_ATTRIBUTES equ $5AC0
FLIGHT equ $4800 ; line 64
SCENERY equ $C000 ; a copy of the screen: setting bit 15 of an address finds its byte

    org 32768

    ld hl, CAPTION_ATTRIBUTES
    ld b, 32
paint:
    ld (hl), $44 ; bright green on black
    inc hl
    djnz paint
    ld ix, caption
    ld de, CAPTION
    call print

    ld hl, SCREEN
    ld de, SCENERY
    ld bc, SCREEN_BYTES
    ldir
    ei

play:
    halt
next_frame:
    call erase
    ld a, (moth_x)
    inc a
    cp 256 - 8 * (sprites_columns - 1)
    jr c, moved
    xor a
moved:
    ld (moth_x), a
    call draw
    jr play

; Prints the text at IX, which ends with 0, from the screen address DE. The font starts at space.
print:
    ld a, (ix)
    or a
    ret z
    ld l, a
    ld h, 0
    add hl, hl
    add hl, hl
    add hl, hl
    ld bc, font - 8 * ' '
    add hl, bc
    push de
    ld b, 8
print_line:
    ld a, (hl)
    ld (de), a
    inc hl
    inc d
    djnz print_line
    pop de
    inc e
    inc ix
    jr print

; Gives in DE the screen address of the moth's top left byte, and in C its height.
locate:
    ld a, (moth_x)
    rrca
    rrca
    rrca
    and 31
    ld e, a
    ld d, HIGH FLIGHT
    ld c, sprites_rows
    ret

; Moves DE down a line, within one third of the screen.
next_line:
    inc d
    ld a, d
    and 7
    ret nz
    ld d, HIGH FLIGHT
    ld a, e
    add a, 32
    ld e, a
    ret

erase:
    call locate
erase_line:
    push de
    ld h, d
    ld l, e
    set 7, h
    ld a, c
    ld bc, sprites_columns
    ldir
    ld c, a
    pop de
    call next_line
    dec c
    jr nz, erase_line
    ret

; The low three bits of X choose the shifted copy, and the next bit the frame.
draw:
    ld a, (moth_x)
    and 15
    ld b, a
    inc b
    ld de, sprites_stride
    ld hl, sprites - sprites_stride
find_copy:
    add hl, de
    djnz find_copy
    call locate
draw_line:
    push de
    ld b, sprites_columns
draw_byte:
    ld a, (de)
    and (hl) ; the mask
    inc hl
    or (hl) ; the ink
    inc hl
    ld (de), a
    inc e
    djnz draw_byte
    pop de
    call next_line
    dec c
    jr nz, draw_line
    ret

moth_x:
    defb 0
caption:
    defb "  Every byte packed by inkblit  ", 0

    include "font.inc"
    include "sprites.inc"
