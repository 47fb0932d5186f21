file(GLOB sources CONFIGURE_DEPENDS *.c)
inkblit_test(files SOURCES ${sources} LIBRARIES inkblit-io inkblit-codecs)
target_compile_definitions(test-files PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
