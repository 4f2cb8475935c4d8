#include "format/decoder.h"

const mote_decoder mote_sog_decoder = {.format = "sog"};
