inkblit_test(zx-sprites SOURCES zx_sprites.c)
