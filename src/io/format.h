/* What inkblit knows of each file format. The table is in codecs.c. */
#ifndef INKI_IO_FORMAT_H
#define INKI_IO_FORMAT_H

#include "io/os/path.h"
#include "io/palette.h"
#include "io/readers.h"
#include "io/writers.h"

/* A mark that is too long to turn up by chance: bytes in one or two places, or a text's heading in
 * any letter case. */
typedef struct inki_signature {
    const char *bytes, *more, *heading;
    size_t at, more_at;
} inki_signature;

/* Whatever a format lacks is NULL. */
typedef struct inki_codec {
    const char *name;
    const char *title;         /* for messages, with an article: "a PNG picture" */
    const char *extensions[3]; /* besides the name */
    ink_file_kind kind;
    bool has_own_saver; /* one that its kind's header declares */

    inki_signature signatures[2];
    /* For raw bytes: whether this length is believable, even if they start as a BMP would. */
    bool (*fits)(size_t length);

    ink_status (*read_surface)(ink_surface **surface, const inki_input *input);
    ink_status (*read_animation)(ink_animation *animation, const inki_input *input);
    ink_status (*measure)(ink_animation_length *length, const inki_input *input); /* a short cut */
    ink_status (*read_palette)(ink_palette **palette, const inki_input *input);   /* likewise */
    ink_status (*read_colors)(inki_colors *colors, const inki_input *input); /* a palette file */

    ink_status (*write_surface)(inki_output *output, const ink_surface *surface);
    ink_status (*write_frames)(inki_output *output, const inki_frame *frames, size_t count,
                               size_t plays);
    void (*write_colors)(inki_output *output, inki_entries list);
} inki_codec;

/* Any number that is no format gives the row of INK_FILE_UNKNOWN, which has only a title. */
const inki_codec *inki_codec_of(ink_file_format format);

static inline const char *inki_format_title(ink_file_format format)
{
    return inki_codec_of(format)->title;
}

ink_file_format inki_detect_format(const char *path, const uint8_t *data, size_t length);

/* Compares ASCII without regard to letter case or locale. */
bool inki_same_word(const char *a, const char *b);

#endif
