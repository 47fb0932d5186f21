inkblit_test(palette-building SOURCES palettes.c LIBRARIES inkblit-io)
