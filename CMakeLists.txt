cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS include/inkblit/base.h version REGEX "^#define INK_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(inkblit VERSION ${version} LANGUAGES C
        DESCRIPTION "Drawing where a pixel is a small number whose colour is chosen late")

# Inside another project, the defaults give the core alone and look for nothing.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
if(top_level OR BUILD_SHARED_LIBS)
  set(shared_wanted ON)
endif()

include(CMakeDependentOption)
option(INKBLIT_IO "Build inkblit-io, which needs the codec libraries" ${top_level})
option(INKBLIT_GL "Build inkblit-gl" ON)
option(INKBLIT_SHARED "Build shared libraries beside the static ones" ${shared_wanted})
cmake_dependent_option(INKBLIT_CLI "Build the inkblit command" ${top_level} INKBLIT_IO OFF)
cmake_dependent_option(INKBLIT_EXAMPLES "Build the examples, which need SDL2" ${top_level}
                       "INKBLIT_IO;INKBLIT_GL" OFF)
option(INKBLIT_TESTS "Build the tests, which need cmocka" ${top_level})
option(INKBLIT_BENCH "Build inkblit-bench" OFF)
option(INKBLIT_FUZZ "Build the libFuzzer targets, which need clang" OFF)
option(INKBLIT_INSTALL "Add the rules for installing" ${top_level})
option(INKBLIT_WERROR "Treat warnings as errors" OFF)

if(top_level)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  enable_testing()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # A fused multiply-add rounds differently, and would change the converter's results.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                      -Wmissing-prototypes -Wvla -Wformat=2 -ffp-contract=off
                      $<$<BOOL:${INKBLIT_WERROR}>:-Werror>)
  # A parent project that names no build type would otherwise get an unoptimised renderer.
  add_compile_options($<$<CONFIG:>:-O3>)
endif()

if(INKBLIT_INSTALL)
  include(GNUInstallDirs)
endif()
if(INKBLIT_IO OR INKBLIT_TESTS OR INKBLIT_BENCH)
  find_package(PkgConfig REQUIRED)
endif()

include(cmake/libraries.cmake)

if(INKBLIT_CLI)
  add_subdirectory(cli)
endif()
if(INKBLIT_EXAMPLES AND EXISTS ${PROJECT_SOURCE_DIR}/examples/CMakeLists.txt)
  add_subdirectory(examples)
endif()
if(INKBLIT_TESTS)
  add_subdirectory(tests)
endif()
if(INKBLIT_BENCH AND EXISTS ${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt)
  add_subdirectory(bench)
endif()
if(INKBLIT_FUZZ)
  add_subdirectory(fuzz)
endif()
if(INKBLIT_INSTALL)
  include(cmake/install.cmake)
endif()
if(INKBLIT_INSTALL AND top_level)
  include(cmake/packages.cmake)
endif()
