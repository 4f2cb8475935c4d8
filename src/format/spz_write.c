#include "format/encoder.h"

const mote_encoder mote_spz_encoder = {.format = "spz"};
