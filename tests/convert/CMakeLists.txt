find_package(Threads REQUIRED)
add_library(convert-support STATIC judge.c scene.c)
target_link_libraries(convert-support PUBLIC inkblit)

inkblit_test(convert SOURCES suite.c controls.c dithers.c jobs.c looks.c palettes.c screens.c
                             sheets.c sizes.c ${PROJECT_SOURCE_DIR}/cli/threads.c
             LIBRARIES convert-support Threads::Threads)
target_include_directories(test-convert PRIVATE ${PROJECT_SOURCE_DIR}/cli)

add_executable(convert-gallery gallery.c)
target_link_libraries(convert-gallery PRIVATE convert-support inkblit-io)
set_target_properties(convert-gallery PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(convert-pictures COMMAND convert-gallery ${PROJECT_SOURCE_DIR}/docs/images)
add_dependencies(pictures convert-pictures)
