#include "format/decoder.h"

const mote_decoder mote_rad_decoder = {.format = "rad"};
