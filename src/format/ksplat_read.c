#include "format/decoder.h"

const mote_decoder mote_ksplat_decoder = {.format = "ksplat"};
