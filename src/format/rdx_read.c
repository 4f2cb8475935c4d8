#include "format/decoder.h"

const mote_decoder mote_rdx_decoder = {.format = "rdx"};
