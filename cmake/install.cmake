# What `cmake --install` lays down. Nothing in it names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/inkblit)
set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

function(inkblit_install_library name)
  set(targets ${name})
  if(INKBLIT_SHARED)
    list(APPEND targets ${name}-shared)
    # The static library would need the bundle's folder, which stays behind.
    if(INKBLIT_BUNDLE AND name STREQUAL "inkblit-io")
      set(targets ${name}-shared)
    endif()
    if(APPLE)
      set_property(TARGET ${name}-shared APPEND PROPERTY INSTALL_RPATH @loader_path)
    elseif(NOT name STREQUAL "inkblit")
      set_property(TARGET ${name}-shared APPEND PROPERTY INSTALL_RPATH $ORIGIN)
    endif()
  endif()
  install(TARGETS ${targets} EXPORT inkblit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  set(description ${PROJECT_DESCRIPTION})
  set(requires "")
  set(static_flags -lm)
  if(name STREQUAL "inkblit-io")
    set(description "Picture, palette, map and machine files for inkblit")
    # Not Requires.private, which would make users of the shared library install codec headers.
    list(APPEND static_flags ${inkblit_codec_flags})
  elseif(name STREQUAL "inkblit-gl")
    set(description "The OpenGL back end of inkblit")
  endif()
  if(NOT name STREQUAL "inkblit")
    set(requires "inkblit = ${PROJECT_VERSION}")
  endif()
  list(JOIN static_flags " " static_flags)
  set(flags "")
  if(NOT INKBLIT_SHARED)
    set(flags ${static_flags})
  endif()
  configure_file(cmake/inkblit.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foreach(name ${inkblit_libraries})
  inkblit_install_library(${name})
endforeach()
install(DIRECTORY include/inkblit TYPE INCLUDE)

install(EXPORT inkblit NAMESPACE inkblit:: FILE inkblit-targets.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(inkblit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/inkblit-config.cmake ${PROJECT_BINARY_DIR}/inkblit-config-version.cmake
        DESTINATION ${cmake_folder})

if(WIN32)
  set(manual .)
  install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
else()
  set(manual ${CMAKE_INSTALL_DOCDIR})
  install(FILES LICENSE TYPE DOC RENAME copyright)
endif()
install(FILES README.md CHANGELOG.md DESTINATION ${manual} OPTIONAL)
install(DIRECTORY docs DESTINATION ${manual} OPTIONAL)
if(INKBLIT_BUNDLE)
  install(DIRECTORY ${inkblit_bundle}/licenses DESTINATION ${manual} PATTERN cmocka.txt EXCLUDE)
endif()

if(WIN32 AND TARGET inkblit-demo)
  install(TARGETS inkblit-demo)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/inkblit-demo-data TYPE BIN OPTIONAL)
endif()
if(INKBLIT_CLI)
  install(TARGETS inkblit-cli)
endif()
if(INKBLIT_CLI AND NOT WIN32)
  set(data ${CMAKE_INSTALL_DATADIR})
  install(FILES cli/completion/inkblit.bash DESTINATION ${data}/bash-completion/completions
          RENAME inkblit)
  install(FILES cli/completion/inkblit.zsh DESTINATION ${data}/zsh/site-functions RENAME _inkblit)
  install(FILES cli/completion/inkblit.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()

find_program(INKBLIT_PYTHON python3)
if(NOT INKBLIT_PYTHON)
  message(STATUS "No python3: the man pages, api.json and the single-file core will not be installed")
  return()
endif()

file(GLOB_RECURSE library_files src/* include/*)
add_custom_command(OUTPUT single-file/inkblit.c single-file/inkblit.h
                   COMMAND ${INKBLIT_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/single_file.py single-file
                   DEPENDS scripts/single_file.py ${library_files} VERBATIM)
add_custom_target(inkblit-single-file ALL DEPENDS single-file/inkblit.c)
install(DIRECTORY ${PROJECT_BINARY_DIR}/single-file DESTINATION ${CMAKE_INSTALL_DATADIR}/inkblit)

file(GLOB_RECURSE public_headers include/*)
add_custom_command(OUTPUT api.json
                   COMMAND ${INKBLIT_PYTHON} ${PROJECT_SOURCE_DIR}/bindings/api.py api.json
                   DEPENDS bindings/api.py ${public_headers} VERBATIM)
add_custom_target(inkblit-api ALL DEPENDS api.json)
install(FILES ${PROJECT_BINARY_DIR}/api.json DESTINATION ${CMAKE_INSTALL_DATADIR}/inkblit)

# The pages are made from --help, so the command has to run here.
if(INKBLIT_CLI AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT man1/inkblit.1
                     COMMAND ${INKBLIT_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/man_pages.py
                             $<TARGET_FILE:inkblit-cli> man1
                     DEPENDS scripts/man_pages.py inkblit-cli VERBATIM)
  add_custom_target(inkblit-man ALL DEPENDS man1/inkblit.1)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/man1 TYPE MAN)
endif()
