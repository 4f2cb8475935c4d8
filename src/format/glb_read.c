#include "format/decoder.h"

const mote_decoder mote_glb_decoder = {.format = "glb"};
