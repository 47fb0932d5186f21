foreach(topic reading objects drawing refusing)
  inkblit_test(tiled-${topic} SOURCES ${topic}.c maps.c LIBRARIES inkblit-io
                                                                  PkgConfig::INKBLIT_CODECS)
endforeach()
