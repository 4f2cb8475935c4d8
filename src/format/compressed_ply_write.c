#include "format/encoder.h"

const mote_encoder mote_compressed_ply_encoder = {.format = "compressed.ply"};
