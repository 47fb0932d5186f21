inkblit_test(palette-building SOURCES palettes.c LIBRARIES inkblit-io)
foreach(topic text fonts atlases)
  inkblit_test(${topic} SOURCES ${topic}.c pictures.c LIBRARIES inkblit-io)
endforeach()

add_executable(assets-gallery gallery.c)
target_link_libraries(assets-gallery PRIVATE inkblit-io)
set_target_properties(assets-gallery PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(assets-pictures COMMAND assets-gallery
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/docs/images)
if(TARGET pictures)
  add_dependencies(pictures assets-pictures)
endif()
