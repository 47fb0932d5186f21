/* What `view` shows: a file that may change, and the way that it is being looked at. */
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "source.h"

enum { CLI_VIEWER_BAR = 24, CLI_VIEWER_TEXT = 256, CLI_VIEWER_MOST_ZOOM = 64 };

typedef struct cli_viewer {
    cli_args *args;
    ink_file_format format;
    bool stale; /* it could not be read last time, so this is an older picture */
    cli_source *source;
    ink_surface *picture;
    int32_t frame;
    uint32_t milliseconds; /* of that frame */
    bool playing;

    ink_point window;  /* the size of what is above the status bar */
    ink_point origin;  /* where in it the picture's top left corner is */
    ink_point pointer; /* negative when it is elsewhere */
    double zoom;
    bool fitted; /* the zoom and origin follow the window */
    ink_point grid;
    bool show_grid;
} cli_viewer;

/* Reads the file. On failure, whatever was shown before stays. */
bool cli_viewer_load(cli_viewer *viewer);
void cli_viewer_close(cli_viewer *viewer);

/* Reads the file again if it or one that it refers to has changed, and says whether one had. */
bool cli_viewer_refresh(cli_viewer *viewer);

/* Goes on or back by some frames, round and round. */
void cli_viewer_step(cli_viewer *viewer, int32_t frames);

/* Centres the picture at a zoom; for 0, the largest that fits, now and as the window changes. */
void cli_viewer_centre(cli_viewer *viewer, int32_t zoom);

/* Zooms in or out by a step, about the pointer. */
void cli_viewer_zoom(cli_viewer *viewer, bool inwards);
void cli_viewer_pan(cli_viewer *viewer, int32_t dx, int32_t dy);

/* The picture's place in the window. */
ink_rect cli_viewer_area(const cli_viewer *viewer);

/* Writes up to CLI_VIEWER_TEXT bytes on the picture and the pixel under the pointer. */
void cli_viewer_describe(const cli_viewer *viewer, char *text);

void cli_viewer_draw(const cli_viewer *viewer, ink_canvas *canvas);

#endif
