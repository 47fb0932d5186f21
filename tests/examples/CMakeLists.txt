if(NOT TARGET inkblit-examples)
  return()
endif()

inkblit_test(examples LIBRARIES inkblit-examples
             SOURCES main.c play.c shell.c scenery.c geometry.c swarm.c platformer.c editor.c)
target_compile_definitions(test-examples PRIVATE EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
# Beside inkblit-demo-data.
set_target_properties(test-examples PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME first-program COMMAND inkblit-first)
set_tests_properties(first-program PROPERTIES PASS_REGULAR_EXPRESSION
                     "144.96.112m .*128.224.255m .*192.255.112m ")

# The tour and `inkblit view`, in real windows.
find_package(Python3)
find_program(XVFB Xvfb)
find_program(XDOTOOL xdotool)
if(Python3_FOUND AND XVFB AND XDOTOOL)
  add_test(NAME windows COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/windows.py
                                $<TARGET_FILE:inkblit-demo> $<TARGET_FILE:inkblit-cli>)
endif()
