# The page: a native step bakes the platformer's room, and then Emscripten builds wasm/.
find_program(EMCMAKE emcmake)
if(NOT EMCMAKE)
  message(FATAL_ERROR "INKBLIT_WEB needs Emscripten: emcmake is not on the PATH")
endif()

add_executable(bake-room bake.c)
target_link_libraries(bake-room PRIVATE inkblit-examples)
set_target_properties(bake-room PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(room ${PROJECT_SOURCE_DIR}/examples/platformer)
add_custom_command(OUTPUT baked_room.h COMMAND bake-room baked_room.h
                   DEPENDS bake-room ${room}/room.tmx ${room}/sheet.png VERBATIM)

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(codecs ${CMAKE_CURRENT_BINARY_DIR}/codecs)
add_custom_target(
  web ALL
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/dependencies wasm ${codecs}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/site ${site}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${codecs}/licenses ${site}/licenses
  # Debian's Emscripten uses Debian's Node.js modules, where no other build of Node.js looks.
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs
          ${EMCMAKE} ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/wasm -B wasm
          -G ${CMAKE_GENERATOR} -DBAKED=${CMAKE_CURRENT_BINARY_DIR} -DSITE=${site}
          -DINKBLIT_BUNDLE=${codecs} -DCMAKE_BUILD_TYPE=Web
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs ${CMAKE_COMMAND} --build wasm
  DEPENDS baked_room.h
  VERBATIM)
add_dependencies(web inkblit-cli) # the tests compare the page's bytes with the command's

# Debian's Python modules are for Debian's Python.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
foreach(browser chromium firefox)
  add_test(NAME browser-${browser}
           COMMAND ${SYSTEM_PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/examples/browser.py ${browser}
                   ${site} $<TARGET_FILE:inkblit-cli> ${CMAKE_CURRENT_BINARY_DIR}/shots)
endforeach()
