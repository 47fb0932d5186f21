# The three libraries. Each is compiled once, as NAME-objects, and linked twice: NAME is static and
# NAME-shared is shared. Other projects know them as inkblit::PART and inkblit::PART-static.

set(inkblit_libraries "")

# Every function that a public header declares starts with ink_, and nothing else may be exported.
function(inkblit_limit_exports target)
  if(CMAKE_SYSTEM_NAME MATCHES "Linux|BSD")
    set(map ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${map}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${map})
  endif()
endfunction()

function(inkblit_link name part kind)
  if(kind STREQUAL "SHARED")
    set(suffix -shared)
  else()
    set(suffix "")
    string(APPEND part -static)
  endif()
  set(target ${name}${suffix})
  add_library(${target} ${kind} $<TARGET_OBJECTS:${name}-objects>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${part})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(NOT name STREQUAL "inkblit")
    target_link_libraries(${target} PUBLIC inkblit${suffix})
  endif()
  target_link_libraries(${target} PRIVATE ${ARGN} ${inkblit_math})
  # Under MSVC, NAME.lib is the DLL's import library.
  if(MSVC AND INKBLIT_SHARED AND kind STREQUAL "STATIC")
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}-static)
  endif()
  # Inside another project, only what that project links is built.
  if(NOT top_level AND NOT INKBLIT_INSTALL)
    set_target_properties(${target} ${name}-objects PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

function(inkblit_library name part)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FOLDERS;WITHOUT;INCLUDES;LIBRARIES")
  list(TRANSFORM arg_FOLDERS REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  foreach(pattern ${arg_WITHOUT})
    list(FILTER sources EXCLUDE REGEX "/${pattern}$")
  endforeach()
  add_library(${name}-objects OBJECT ${sources})
  target_include_directories(${name}-objects PRIVATE include src)
  target_include_directories(${name}-objects SYSTEM PRIVATE ${arg_INCLUDES})

  inkblit_link(${name} ${part} STATIC ${arg_LIBRARIES})
  add_library(inkblit::${part}-static ALIAS ${name})
  if(INKBLIT_SHARED)
    inkblit_link(${name} ${part} SHARED ${arg_LIBRARIES})
    inkblit_limit_exports(${name}-shared)
    set_target_properties(${name}-shared PROPERTIES VERSION ${PROJECT_VERSION}
                                                    SOVERSION ${PROJECT_VERSION_MAJOR})
    if(WIN32)
      target_compile_definitions(${name}-objects PRIVATE INK_BUILDING_SHARED)
      # inkblit.dll, whichever compiler made it.
      set_target_properties(${name}-shared PROPERTIES PREFIX "")
    endif()
    add_library(inkblit::${part} ALIAS ${name}-shared)
  else()
    set_target_properties(${name} PROPERTIES EXPORT_NAME ${part})
    add_library(inkblit::${part} ALIAS ${name})
  endif()
  set(inkblit_libraries ${inkblit_libraries} ${name} PARENT_SCOPE)
endfunction()

inkblit_library(inkblit inkblit
                FOLDERS base objects paint raster canvas text backends/cpu kernels machines convert)

if(INKBLIT_IO)
  set(other_systems os/posix.c os/windows.c)
  list(REMOVE_ITEM other_systems os/${inkblit_system}.c)
  inkblit_library(inkblit-io io FOLDERS io WITHOUT ${other_systems} ${inkblit_left_out_sources}
                  INCLUDES ${inkblit_codec_includes} LIBRARIES ${inkblit_codec_libraries})
  target_compile_definitions(inkblit-io-objects PRIVATE ${inkblit_left_out})
endif()

if(INKBLIT_GL)
  inkblit_library(inkblit-gl gl FOLDERS backends/gl)
endif()

# Coverage guides the fuzzers through the parsers. In the kernels and the searches it would only
# slow them down, as UBSan's checks of pointers would the converter, where ASan has those too.
if(INKBLIT_FUZZ)
  file(GLOB_RECURSE parsers src/io/*.c src/machines/*.c)
  list(FILTER parsers EXCLUDE REGEX "/pack/(merge|search|share|tally)\\.c$")
  set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  file(GLOB converter src/convert/*.c)
  set_source_files_properties(${converter} PROPERTIES COMPILE_OPTIONS
                              -fno-sanitize=null,alignment,pointer-overflow,object-size)
endif()
