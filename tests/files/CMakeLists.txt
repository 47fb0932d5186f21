file(GLOB sources CONFIGURE_DEPENDS *.c)
inkblit_test(files SOURCES ${sources} LIBRARIES inkblit-io PkgConfig::INKBLIT_CODECS GIF::GIF)
target_compile_definitions(test-files PRIVATE _XOPEN_SOURCE=700)
