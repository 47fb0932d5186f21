find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET allegro pixman-1 imagequant)

# SDL2 and SDL3 share symbol names, so both are loaded at run time.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(inkblit-bench ${sources})
target_link_libraries(inkblit-bench PRIVATE inkblit PkgConfig::PEERS Threads::Threads
                                            ${CMAKE_DL_LIBS})

foreach(folder convert gl)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
