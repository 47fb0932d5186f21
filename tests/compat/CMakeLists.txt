# Programs written against release 1.0.0 must still compile and pass with today's headers. The
# compat stage builds them with that release's own.
inkblit_test(compat-core SOURCES core.c)
inkblit_test(compat-io SOURCES io.c LIBRARIES inkblit-io)
if(TARGET inkblit-gl AND TARGET inkblit-egl)
  inkblit_test(compat-gl SOURCES gl.c LIBRARIES inkblit-gl inkblit-egl)
  set_tests_properties(compat-gl PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1;GALLIUM_DRIVER=softpipe")
endif()
