#include "format/encoder.h"

const mote_encoder mote_rad_encoder = {.format = "rad"};
