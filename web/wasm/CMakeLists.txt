# Configured by ../CMakeLists.txt, with Emscripten's toolchain.
cmake_minimum_required(VERSION 3.16)
project(inkblit-web LANGUAGES C)

get_filename_component(root ../.. ABSOLUTE)
set(CMAKE_C_STANDARD 11)
add_compile_options(-O2 -msimd128 -Wall -Wextra -ffp-contract=off)
add_link_options(-O2 -sMODULARIZE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB)

option(INKBLIT_IO "" ON)
option(INKBLIT_CLI "" ON)
set(CMAKE_DISABLE_FIND_PACKAGE_SDL2 ON)
add_subdirectory(${root} inkblit)
# Starting the compiler takes longer than most files do.
set_target_properties(inkblit-objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)

# The converter is the command itself, so the two cannot differ.
target_link_options(inkblit-cli PRIVATE -sEXPORT_NAME=loadCommand -sENVIRONMENT=worker -sINVOKE_RUN=0
                    -sEXPORTED_RUNTIME_METHODS=FS,callMain)
set_target_properties(inkblit-cli PROPERTIES OUTPUT_NAME inkblit-command
                                             RUNTIME_OUTPUT_DIRECTORY ${SITE})

set(examples ${root}/examples)
set(folders art scene panorama swarm dungeon kart reef)
list(TRANSFORM folders REPLACE ".+" "${examples}/\\0/*.c")
file(GLOB programs CONFIGURE_DEPENDS ${folders})
add_executable(inkblit-gallery gallery.c ${programs} ${examples}/shell/session.c
               ${examples}/platformer/game.c ${examples}/platformer/platformer.c)
target_include_directories(inkblit-gallery PRIVATE ${examples} ${BAKED})
target_link_libraries(inkblit-gallery PRIVATE inkblit-gl)
target_link_options(inkblit-gallery PRIVATE --no-entry -sEXPORT_NAME=loadGallery -sENVIRONMENT=web
                    -sFILESYSTEM=0 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
set_target_properties(inkblit-gallery PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SITE})
