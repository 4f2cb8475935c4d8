/* The decoders of formats whose main file is JSON. Each sets info.format and emits everything. */
#ifndef MOTE_FORMAT_JSON_READ_H
#define MOTE_FORMAT_JSON_READ_H

#include "base/json.h"
#include "format/decoder.h"

#endif
