# Finds everything that any part uses, once.

# Which of the twin files in src/io/os and cli/os is built.
if(WIN32)
  set(inkblit_system windows)
else()
  set(inkblit_system posix)
endif()
if(UNIX)
  set(inkblit_math m)
endif()

if(INKBLIT_BUNDLE)
  get_filename_component(inkblit_bundle ${INKBLIT_BUNDLE} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
  list(PREPEND CMAKE_PREFIX_PATH ${inkblit_bundle})
  list(PREPEND CMAKE_FIND_ROOT_PATH ${inkblit_bundle})
endif()

# For a library that CMake has no module for. Sets NAME_INCLUDE_DIRS and NAME_LIBRARIES.
function(inkblit_find name header)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY NAMES ${ARGN})
  if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
    set(${name}_FOUND TRUE PARENT_SCOPE)
    set(${name}_INCLUDE_DIRS ${${name}_INCLUDE_DIR} PARENT_SCOPE)
    set(${name}_LIBRARIES ${${name}_LIBRARY} PARENT_SCOPE)
  endif()
endfunction()

# The option INKBLIT_NAME. While it is off, inkblit-io does without the library and these sources.
macro(inkblit_codec name flag purpose)
  cmake_parse_arguments(codec "" "HEADER" "SOURCES" ${ARGN})
  option(INKBLIT_${name} "${purpose}" ON)
  if(INKBLIT_${name})
    if(codec_HEADER)
      inkblit_find(${name} ${codec_HEADER} ${flag} ${flag}_static)
    else()
      find_package(${name})
    endif()
    if(NOT ${name}_FOUND)
      message(FATAL_ERROR "inkblit-io needs ${purpose}. Install it, or leave it out with "
                          "-DINKBLIT_${name}=OFF")
    endif()
    list(APPEND inkblit_codec_includes ${${name}_INCLUDE_DIRS})
    list(APPEND inkblit_codec_libraries ${${name}_LIBRARIES})
    list(APPEND inkblit_codec_flags -l${flag})
  else()
    list(APPEND inkblit_left_out INKI_WITHOUT_${name})
    list(APPEND inkblit_left_out_sources ${codec_SOURCES})
  endif()
endmacro()

if(INKBLIT_IO)
  inkblit_codec(PNG png "libpng, for PNG" SOURCES png.c)
  inkblit_codec(GIF gif "giflib 5, for GIF" SOURCES "gif_.*")
  inkblit_codec(JPEG jpeg "libjpeg, for JPEG" SOURCES jpeg.c)
  inkblit_codec(ZLIB z "zlib, for Aseprite files and compressed Tiled layers")
  inkblit_codec(ZSTD zstd "zstd, for Tiled layers that it has compressed" HEADER zstd.h)
  inkblit_codec(EXPAT expat "Expat, for XML" SOURCES document/xml.c)
  inkblit_codec(JANSSON jansson "Jansson, for JSON and the command" HEADER jansson.h
                SOURCES document/json.c)

  # For the tests and the command, which call some of them directly.
  add_library(inkblit-codecs INTERFACE)
  target_include_directories(inkblit-codecs SYSTEM INTERFACE ${inkblit_codec_includes})
  target_link_libraries(inkblit-codecs INTERFACE ${inkblit_codec_libraries})
endif()

# These two are used where they are found.
if(INKBLIT_IO AND (INKBLIT_CLI OR INKBLIT_EXAMPLES OR INKBLIT_BENCH))
  find_package(SDL2 CONFIG QUIET)
  if(TARGET SDL2::SDL2)
    # For a program whose main() includes SDL.h. On Windows its arguments are then UTF-8.
    add_library(inkblit-sdl-main INTERFACE)
    target_link_libraries(inkblit-sdl-main INTERFACE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main>
                                                     SDL2::SDL2)
  endif()

  inkblit_find(EGL EGL/egl.h EGL)
  inkblit_find(GLES GLES3/gl3.h GLESv2)
  if(EGL_FOUND AND GLES_FOUND)
    add_library(inkblit-egl INTERFACE)
    target_include_directories(inkblit-egl SYSTEM INTERFACE ${EGL_INCLUDE_DIRS} ${GLES_INCLUDE_DIRS})
    target_link_libraries(inkblit-egl INTERFACE ${EGL_LIBRARIES} ${GLES_LIBRARIES})
  endif()
endif()
