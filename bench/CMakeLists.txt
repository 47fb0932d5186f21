find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET allegro pixman-1 imagequant)

# SDL2 and SDL3 share symbol names, so both are loaded at run time.
add_executable(inkblit-bench main.c race.c art.c sdl.c replay.c tiles.c sprites.c screens.c colors.c
                             growth.c)
target_link_libraries(inkblit-bench PRIVATE inkblit PkgConfig::PEERS Threads::Threads
                                            ${CMAKE_DL_LIBS})

foreach(folder convert gl)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
