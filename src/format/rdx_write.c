#include "format/encoder.h"

const mote_encoder mote_rdx_encoder = {.format = "rdx"};
