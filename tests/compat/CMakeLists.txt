# Programs written against release 1.0.0 must still compile and pass with today's headers. The
# compat stage builds them with that release's own, gl.c included.
inkblit_test(compat-core SOURCES core.c)
inkblit_test(compat-io SOURCES io.c LIBRARIES inkblit-io)
