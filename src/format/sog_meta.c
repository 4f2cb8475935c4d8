#include "format/json_read.h"

bool mote_sog_decode(mote_decoding *decoding, const mote_json *meta, mote_error *error) {
    (void)decoding;
    (void)meta;
    return MOTE_FAIL(error, MOTE_UNSUPPORTED, "Mote cannot read this format yet");
}
