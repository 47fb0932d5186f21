inkblit_find(CMOCKA cmocka.h cmocka)
if(NOT CMOCKA_FOUND)
  message(FATAL_ERROR "The tests need cmocka. Install it, or use -DINKBLIT_TESTS=OFF")
endif()
add_library(inkblit-testing INTERFACE)
target_include_directories(inkblit-testing SYSTEM INTERFACE ${CMOCKA_INCLUDE_DIRS})
target_link_libraries(inkblit-testing INTERFACE ${CMOCKA_LIBRARIES})
if(MINGW)
  add_library(inkblit-testing-posix STATIC windows/windows.c)
  target_include_directories(inkblit-testing-posix SYSTEM PUBLIC windows)
  # There cmocka's headers know no %zu, and zlib's lengths are narrower than size_t.
  target_compile_options(inkblit-testing-posix INTERFACE "SHELL:-include posix.h" -O1 -Wformat=0
                         -Wno-conversion)
  target_link_libraries(inkblit-testing INTERFACE inkblit-testing-posix pthread)
  # The stack that MSVC gives a thread, which is half of MinGW's.
  target_link_options(inkblit-testing INTERFACE LINKER:--stack,1048576)
endif()

# Builds one cmocka program, test-NAME, and registers it. Tests may use private headers.
function(inkblit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${arg_SOURCES})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src
                                                  ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test-${name} PRIVATE ${arg_LIBRARIES} inkblit inkblit-testing)
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

# Only the core's suite can do without the other parts.
if(INKBLIT_CLI AND INKBLIT_EXAMPLES AND NOT inkblit_left_out)
  file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
else()
  file(GLOB suites core/CMakeLists.txt)
endif()
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
