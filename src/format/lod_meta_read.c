#include "format/json_read.h"

bool mote_lod_meta_decode(mote_decoding *decoding, const mote_json *root, mote_error *error) {
    (void)decoding;
    (void)root;
    return MOTE_FAIL(error, MOTE_UNSUPPORTED, "Mote cannot read this format yet");
}
