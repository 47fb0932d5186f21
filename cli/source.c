#include "source.h"

static const cli_option options[] = {
    {"from", "FORMAT",
     "Read IN as this format, whatever it looks like: png, gif, bmp, pcx, jpeg, aseprite, tmx, "
     "tmj, scr, mlt, ifl, tap, chr, nes, nam, nss, or that of a palette."},
    {"frame", "N", "One frame of an animation, from 0."},
    {0}};
const cli_group cli_input_options = {"Input", options};
