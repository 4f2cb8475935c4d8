#include "format/encoder.h"

const mote_encoder mote_glb_encoder = {.format = "glb"};
