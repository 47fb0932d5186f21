if(NOT TARGET inkblit-gl OR NOT TARGET inkblit-egl)
  message(STATUS "inkblit-bench-gl is left out: it needs inkblit-gl, EGL and OpenGL ES")
  return()
endif()

add_executable(inkblit-bench-gl main.c usual.c ${PROJECT_SOURCE_DIR}/tests/gl/headless.c)
target_include_directories(inkblit-bench-gl PRIVATE ${PROJECT_SOURCE_DIR}/tests/gl)
target_compile_definitions(inkblit-bench-gl PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(inkblit-bench-gl PRIVATE inkblit-gl inkblit-egl)
