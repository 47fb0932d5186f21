file(GLOB sources CONFIGURE_DEPENDS *.c)
inkblit_test(command SOURCES ${sources} LIBRARIES inkblit-io inkblit-codecs)
target_compile_definitions(test-command PRIVATE _XOPEN_SOURCE=700
                                                INKBLIT_COMMAND="$<TARGET_FILE:inkblit-cli>")
add_dependencies(test-command inkblit-cli)
