# `cpack` makes a tarball that runs from any folder and, where dpkg is, a .deb. For Windows it
# makes a zip.
set(CPACK_GENERATOR TGZ)
find_program(INKBLIT_SHLIBDEPS dpkg-shlibdeps)
if(INKBLIT_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

string(TOLOWER "inkblit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
if(WIN32)
  math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME inkblit-${PROJECT_VERSION}-win${bits})
endif()
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_VENDOR "The inkblit authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A C library and a command for palettes, tilemaps, sprites, two-colour shading
and colour clash, on the CPU or OpenGL. They read, check, convert and write
ZX Spectrum and NES screens. This package has the command, the shared and static
libraries, and the headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libegl-mesa0, libgl1-mesa-dri")

include(CPack)
