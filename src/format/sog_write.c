#include "format/encoder.h"

const mote_encoder mote_sog_encoder = {.format = "sog"};
