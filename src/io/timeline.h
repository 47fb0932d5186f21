/* Tags and slices over a run of frames, for Aseprite sprites and atlases alike.
 *
 * `starts` has the time at which each frame starts, and then that at which the last one ends. */
#ifndef INKI_IO_TIMELINE_H
#define INKI_IO_TIMELINE_H

#include <inkblit/io/aseprite.h>

/* Sets a tag's repeats, and with them its duration. The tag may be NULL, which is an error. */
ink_status inki_repeat_tag(const uint64_t *starts, ink_aseprite_tag *tag, size_t repeats);

/* The frame that shows this long after the tag starts. */
size_t inki_tag_frame(const uint64_t *starts, const ink_aseprite_tag *tag, uint64_t time);

/* The first slice of that name in a list, as it is in a frame. */
const ink_aseprite_slice *inki_find_slice(const ink_aseprite_slice *slices, const char *name,
                                          size_t frame);

#endif
