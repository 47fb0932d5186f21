# inkblit-figures runs the C blocks of docs/drawing.md, and saves the pictures that they draw.
set(page ${PROJECT_SOURCE_DIR}/docs/drawing.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCHALL "```c\n[^`]*(`[^`]+`[^`]+)*```" text "${text}")
string(REGEX REPLACE ";?```c?" "" text "${text}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/blocks.c "#include \"figures/blocks.h\"\n${text}")

add_executable(inkblit-figures EXCLUDE_FROM_ALL figures.c ${CMAKE_CURRENT_BINARY_DIR}/blocks.c)
target_link_libraries(inkblit-figures PRIVATE inkblit-examples)
