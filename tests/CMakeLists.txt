pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Builds one cmocka program, test-NAME, and registers it. Tests may use private headers.
function(inkblit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${arg_SOURCES})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src
                                                  ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test-${name} PRIVATE ${arg_LIBRARIES} inkblit PkgConfig::CMOCKA)
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

# Only the core's suite can do without the other parts.
if(INKBLIT_CLI AND INKBLIT_EXAMPLES)
  file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
else()
  file(GLOB suites core/CMakeLists.txt)
endif()
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
