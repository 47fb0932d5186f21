if(NOT TARGET inkblit-gl OR NOT TARGET inkblit-egl)
  return()
endif()

inkblit_test(gl
  SOURCES main.c headless.c spy.c state.c twins.c random_paint.c random_scene.c
          scenes.c batching.c caching.c warps.c context.c borrowing.c clash.c
  LIBRARIES inkblit-gl inkblit-egl)
target_link_options(test-gl PRIVATE LINKER:--wrap=ink_version)

# Mesa's two software rasterisers, each held to the oldest version that inkblit supports. Only
# llvmpipe has framebuffer fetch.
add_test(NAME gl-desktop COMMAND test-gl core)
add_test(NAME gl-softpipe COMMAND test-gl)
add_test(NAME gl-softpipe-desktop COMMAND test-gl core)
add_test(NAME gl-compatibility COMMAND test-gl compatibility)
set(mesa LIBGL_ALWAYS_SOFTWARE=1 MESA_GLES_VERSION_OVERRIDE=3.0 MESA_GL_VERSION_OVERRIDE=3.3)
set(quick_compiles GALLIVM_PERF=nopt)
set_tests_properties(gl gl-desktop gl-compatibility PROPERTIES
  SKIP_RETURN_CODE 77 ENVIRONMENT "${mesa};${quick_compiles};GALLIUM_DRIVER=llvmpipe")
set_property(TEST gl-compatibility APPEND PROPERTY ENVIRONMENT MESA_GL_VERSION_OVERRIDE=4.5COMPAT)
set_tests_properties(gl-softpipe gl-softpipe-desktop PROPERTIES
  SKIP_RETURN_CODE 77 ENVIRONMENT "${mesa};GALLIUM_DRIVER=softpipe")
# Compiling the shaders is most of the time, and the desktop's differ only in their first line.
set_property(TEST gl-desktop gl-softpipe-desktop APPEND PROPERTY ENVIRONMENT INKBLIT_SCENES=4)
