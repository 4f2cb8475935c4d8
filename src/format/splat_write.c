#include "format/encoder.h"

const mote_encoder mote_splat_encoder = {.format = "splat"};
