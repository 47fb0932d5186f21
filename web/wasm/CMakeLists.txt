# Configured by ../CMakeLists.txt, with Emscripten's toolchain.
cmake_minimum_required(VERSION 3.16)
project(inkblit-web LANGUAGES C)

get_filename_component(root ../.. ABSOLUTE)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_STANDARD 11)
add_compile_options(-Wall -Wextra -ffp-contract=off)

file(GLOB_RECURSE library CONFIGURE_DEPENDS ${root}/src/*.c)
list(FILTER library EXCLUDE REGEX "/src/io/")
add_library(library STATIC ${library})
target_include_directories(library PUBLIC ${root}/include PRIVATE ${root}/src)

set(examples ${root}/examples)
file(GLOB programs CONFIGURE_DEPENDS ${examples}/art/*.c ${examples}/scene/*.c
     ${examples}/panorama/*.c ${examples}/swarm/*.c ${examples}/dungeon/*.c)
add_executable(inkblit gallery.c converter.c ${programs} ${examples}/shell/session.c
               ${examples}/platformer/game.c ${examples}/platformer/platformer.c)
target_include_directories(inkblit PRIVATE ${examples} ${BAKED})
target_link_libraries(inkblit PRIVATE library)
target_link_options(inkblit PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=loadInkblit
                    -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
                    -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
set_target_properties(inkblit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SITE})
