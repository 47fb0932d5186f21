add_executable(inkblit-first first.c)
target_link_libraries(inkblit-first PRIVATE inkblit)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/gl/CMakeLists.txt)
  add_subdirectory(gl)
endif()

if(NOT TARGET SDL2::SDL2)
  message(STATUS "inkblit-demo is left out: it needs SDL2")
  return()
endif()

add_subdirectory(tutorial)

# The programs' files lie beside inkblit-demo. The editor saves what it opens, so its sample is
# copied only once.
set(sample ${PROJECT_BINARY_DIR}/inkblit-demo-data)
configure_file(platformer/room.tmx ${sample}/room.tmx COPYONLY)
configure_file(platformer/sheet.png ${sample}/sheet.png COPYONLY)
if(NOT EXISTS ${sample}/castle.nam)
  file(COPY editor/castle.nam editor/castle.chr editor/castle.pal DESTINATION ${sample})
endif()

file(GLOB sources CONFIGURE_DEPENDS shell/*.c art/*.c scene/*.c platformer/*.c panorama/*.c
     kart/*.c reef/*.c swarm/*.c dungeon/*.c editor/*.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/shell/main.c)
add_library(inkblit-examples STATIC ${sources})
target_include_directories(inkblit-examples PUBLIC .)
target_compile_definitions(inkblit-examples PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(inkblit-examples PUBLIC inkblit-io inkblit-gl ${inkblit_math}
                      PRIVATE SDL2::SDL2)

add_executable(inkblit-demo shell/main.c)
target_link_libraries(inkblit-demo PRIVATE inkblit-examples inkblit-sdl-main)

# Each script in pictures/ plays the program of its name, and saves into docs/images. The
# converter then makes the true-colour pictures small.
if(TARGET inkblit-cli)
  add_subdirectory(figures)
  set(steps COMMAND inkblit-figures)
  foreach(program scene platformer kart reef panorama swarm dungeon editor)
    list(APPEND steps COMMAND inkblit-demo ${program} --script
         ${CMAKE_CURRENT_SOURCE_DIR}/pictures/${program}.txt)
  endforeach()
  set(shrink inkblit-cli convert --colors 256 --dither none)
  foreach(hour dawn day night)
    list(APPEND steps COMMAND ${shrink} --size 640x400 panorama-${hour}.png -o panorama-${hour}.png)
  endforeach()
  list(APPEND steps COMMAND ${shrink} kart.png -o kart.png)
  add_custom_target(pictures ${steps} COMMAND ${shrink} swarm.png -o swarm.png
                    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/docs/images VERBATIM)
endif()

option(INKBLIT_WEB "Build the browser page with Emscripten, and test it" OFF)
if(INKBLIT_WEB)
  add_subdirectory(${PROJECT_SOURCE_DIR}/web ${PROJECT_BINARY_DIR}/web)
  set_target_properties(bake-room PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}) # by its room
endif()
