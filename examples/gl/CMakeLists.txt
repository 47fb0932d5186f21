if(NOT TARGET inkblit-gl OR NOT TARGET SDL2::SDL2 OR NOT TARGET inkblit-egl)
  message(STATUS "inkblit-gl-clash is left out: it needs inkblit-gl, SDL2 and OpenGL ES")
  return()
endif()

add_executable(inkblit-gl-clash clash.c)
target_link_libraries(inkblit-gl-clash PRIVATE inkblit-gl inkblit-sdl-main inkblit-egl ${inkblit_math})

# SDL's offscreen driver draws through EGL, with no display.
if(INKBLIT_TESTS)
  add_test(NAME example-gl-clash COMMAND inkblit-gl-clash ${CMAKE_CURRENT_BINARY_DIR}/clash.bmp)
  set_tests_properties(example-gl-clash PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=offscreen;ASAN_OPTIONS=detect_leaks=0"
    SKIP_REGULAR_EXPRESSION "no OpenGL window")
endif()
