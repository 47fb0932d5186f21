find_package(Threads REQUIRED)

inkblit_test(kernels SOURCES kernels.c scenes.c)
