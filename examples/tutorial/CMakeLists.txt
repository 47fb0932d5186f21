# The game looks for its files in the folder that it is started in.
foreach(file level.tmx tiles.png tree.png sky.png hills.png hero.aseprite font.png)
  configure_file(${file} ${file} COPYONLY)
endforeach()

foreach(program window game)
  add_executable(tutorial-${program} ${program}.c)
  target_link_libraries(tutorial-${program} PRIVATE inkblit-io inkblit-sdl-main)
  set_target_properties(tutorial-${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                       ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
