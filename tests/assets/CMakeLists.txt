inkblit_test(palette-building SOURCES palettes.c LIBRARIES inkblit-io)
foreach(topic text fonts atlases)
  inkblit_test(${topic} SOURCES ${topic}.c pictures.c LIBRARIES inkblit-io)
endforeach()
