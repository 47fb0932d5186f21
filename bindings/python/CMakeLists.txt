# The wheel's native library: all three of inkblit's in one, under a name that no installed copy has.
cmake_minimum_required(VERSION 3.16...3.31)
project(inkblit-python LANGUAGES C)

set(INKBLIT_REUSE "" CACHE PATH "A finished build, whose core and OpenGL libraries are linked in")

set(INKBLIT_IO ON)
set(INKBLIT_SHARED ON)
add_subdirectory(../.. inkblit EXCLUDE_FROM_ALL)

add_library(inkblit-python MODULE $<TARGET_OBJECTS:inkblit-io-objects>)
if(INKBLIT_REUSE)
  target_link_libraries(inkblit-python PRIVATE -Wl,--whole-archive ${INKBLIT_REUSE}/libinkblit.a
                        ${INKBLIT_REUSE}/libinkblit-gl.a -Wl,--no-whole-archive)
else()
  target_sources(inkblit-python PRIVATE $<TARGET_OBJECTS:inkblit-objects>
                                        $<TARGET_OBJECTS:inkblit-gl-objects>)
endif()
target_link_libraries(inkblit-python PRIVATE inkblit-codecs $<$<BOOL:${UNIX}>:m>)
if(CMAKE_SYSTEM_NAME MATCHES "Linux|BSD")
  # The codecs stay hidden, so they cannot meet those of Pillow or pygame.
  target_link_options(inkblit-python PRIVATE -s LINKER:-Bsymbolic
                      "LINKER:--version-script=${inkblit_SOURCE_DIR}/cmake/exports.map")
endif()
# The empty expression stops Visual Studio from adding a folder for the configuration.
set_target_properties(inkblit-python PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/library$<0:>)
