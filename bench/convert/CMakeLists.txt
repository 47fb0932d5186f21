find_package(Threads REQUIRED)
set(shared_with_tests ${PROJECT_SOURCE_DIR}/tests/convert)
add_executable(inkblit-bench-convert main.c pngquant.c ${shared_with_tests}/judge.c
                                     ${shared_with_tests}/scene.c
                                     ${PROJECT_SOURCE_DIR}/cli/threads.c)
target_include_directories(inkblit-bench-convert PRIVATE ${shared_with_tests}
                                                         ${PROJECT_SOURCE_DIR}/cli)
target_compile_definitions(inkblit-bench-convert PRIVATE _XOPEN_SOURCE=700)
pkg_check_modules(IMAGEQUANT REQUIRED IMPORTED_TARGET imagequant)
target_link_libraries(inkblit-bench-convert PRIVATE inkblit-io PkgConfig::IMAGEQUANT
                                                    Threads::Threads)
