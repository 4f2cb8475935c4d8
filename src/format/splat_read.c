#include "format/decoder.h"

const mote_decoder mote_splat_decoder = {.format = "splat"};
