if(NOT TARGET tutorial-game OR CMAKE_CROSSCOMPILING)
  return()
endif()

get_target_property(folder tutorial-game BINARY_DIR)
inkblit_test(tutorial SOURCES play.c LIBRARIES inkblit-io SDL2::SDL2)
target_compile_definitions(test-tutorial PRIVATE ROOT="${PROJECT_SOURCE_DIR}")
set_tests_properties(tutorial PROPERTIES WORKING_DIRECTORY ${folder}
                                         ENVIRONMENT SDL_VIDEODRIVER=dummy)
