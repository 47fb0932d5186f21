foreach(topic reading objects drawing refusing)
  inkblit_test(tiled-${topic} SOURCES ${topic}.c maps.c LIBRARIES inkblit-io
                                                                  PkgConfig::INKBLIT_CODECS)
endforeach()

pkg_check_modules(TILED_GL IMPORTED_TARGET egl glesv2)
if(TARGET inkblit-gl AND TILED_GL_FOUND)
  inkblit_test(tiled-gl SOURCES on_gl.c maps.c ../gl/headless.c
               LIBRARIES inkblit-io inkblit-gl PkgConfig::TILED_GL)
  set_tests_properties(tiled-gl PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
endif()
