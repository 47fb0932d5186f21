# A Spectrum tape whose graphics all come from inkblit. Needs pasmo.
INKBLIT ?= inkblit
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
vpath %.png $(HERE)

# A BASIC loader, the loading screen and the code.
moth.tap: title.png moth.bin
	$(INKBLIT) convert $< --loader --code moth.bin --address 32768 --name Moth -o $@

moth.bin: $(HERE)moth.asm font.inc sprites.inc
	pasmo --bin $< $@ moth.symbols

font.inc: font.png
	$(INKBLIT) pack $< --for zx --tiles $@

# Eight copies of each frame, one pixel apart, so that the Z80 need not shift them.
sprites.inc: moth.png
	$(INKBLIT) pack $< --for zx --frame-size 16x16 --masked --outline --shifts 8 --tiles $@

clean:
	rm -f moth.tap moth.bin moth.symbols font.inc sprites.inc

.PHONY: clean
