foreach(topic flattening notes playing refusing)
  inkblit_test(aseprite-${topic} SOURCES ${topic}.c sprites.c LIBRARIES inkblit-io inkblit-codecs)
endforeach()
