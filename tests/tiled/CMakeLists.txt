foreach(topic reading objects drawing refusing conventions grids live)
  inkblit_test(tiled-${topic} SOURCES ${topic}.c maps.c LIBRARIES inkblit-io inkblit-codecs)
endforeach()

if(TARGET inkblit-gl AND TARGET inkblit-egl)
  inkblit_test(tiled-gl SOURCES on_gl.c maps.c ../gl/headless.c
               LIBRARIES inkblit-io inkblit-gl inkblit-egl)
  set_tests_properties(tiled-gl PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
endif()
