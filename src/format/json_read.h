/* The decoders of formats whose main file is JSON. Each sets info.format and emits everything. */
#ifndef MOTE_FORMAT_JSON_READ_H
#define MOTE_FORMAT_JSON_READ_H

#include "base/json.h"
#include "format/decoder.h"

bool mote_gltf_decode(mote_decoding *decoding, const mote_json *root, mote_error *error);
bool mote_sog_decode(mote_decoding *decoding, const mote_json *meta, mote_error *error);
bool mote_lod_meta_decode(mote_decoding *decoding, const mote_json *root, mote_error *error);

#endif
