/* For a decoder whose splats are in a layout already. */
#ifndef MOTE_FORMAT_DECODING_TABLE_H
#define MOTE_FORMAT_DECODING_TABLE_H

#include "format/decoder.h"

/* As mote_decoding_emit, for a table's rows, which it may change and which must not be shared. A
 * sink that takes tables gets their bits; any other gets batches. */
bool mote_decoding_emit_table(mote_decoding *decoding, mote_table *rows, mote_error *error);

#endif
