# find_package(inkblit [COMPONENTS io gl]) gives inkblit::inkblit, inkblit::io and inkblit::gl,
# and each again with -static after its name.
include(${CMAKE_CURRENT_LIST_DIR}/inkblit-targets.cmake)

foreach(inkblit_part inkblit io gl)
  if(TARGET inkblit::${inkblit_part})
    set(inkblit_${inkblit_part}_FOUND TRUE)
    # Where no shared libraries were built, the plain name is already the static one.
    get_target_property(inkblit_type inkblit::${inkblit_part} TYPE)
    if(inkblit_type STREQUAL "STATIC_LIBRARY" AND NOT TARGET inkblit::${inkblit_part}-static)
      add_library(inkblit::${inkblit_part}-static INTERFACE IMPORTED)
      set_target_properties(inkblit::${inkblit_part}-static
                            PROPERTIES INTERFACE_LINK_LIBRARIES inkblit::${inkblit_part})
    endif()
  endif()
endforeach()

foreach(inkblit_part ${inkblit_FIND_COMPONENTS})
  if(inkblit_FIND_REQUIRED_${inkblit_part} AND NOT inkblit_${inkblit_part}_FOUND)
    set(inkblit_FOUND FALSE)
    set(inkblit_NOT_FOUND_MESSAGE "This installation of inkblit has no part named ${inkblit_part}.")
  endif()
endforeach()
unset(inkblit_part)
unset(inkblit_type)
