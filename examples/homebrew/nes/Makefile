# A NES cartridge whose graphics all come from inkblit. Needs cc65.
INKBLIT ?= inkblit
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
vpath %.png $(HERE)

walk.nes: $(HERE)walk.s $(HERE)nrom.cfg level_map.inc hero_frames.inc
	ca65 -I . $< -o walk.o
	ld65 -C $(HERE)nrom.cfg walk.o -o $@

# Two screens wide, so two nametables, each with its attributes.
level_map.inc: level.png
	$(INKBLIT) pack $< --for nes --tiles level.chr --map $@ --pal level_palette.inc

# The frames that face left cost no tiles: they are mirror images. The pivot is between the feet.
hero_frames.inc: hero.png
	$(INKBLIT) pack $< --for nes --frame-size 16x24 --pivot 8,24 --tiles hero.chr \
	    --metasprites hero_sprites.inc --frames $@ --pal hero_palette.inc

clean:
	rm -f walk.nes walk.o level.chr hero.chr level_*.inc hero_*.inc

.PHONY: clean
