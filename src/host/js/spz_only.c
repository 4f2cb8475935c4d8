/* The list of the smallest module. Any other format is unknown to it, and the worker then starts
 * again with a larger one. */
#include "format/decoder.h"

extern const mote_decoder mote_spz_decoder;

const mote_decoder *const mote_decoders[] = {&mote_spz_decoder, NULL};
