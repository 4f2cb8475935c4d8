/* Puts the streams of an SPZ file into either container, with the header and the records. */
#ifndef MOTE_FORMAT_SPZ_CONTAINER_H
#define MOTE_FORMAT_SPZ_CONTAINER_H

#include "format/encoder.h"
#include "format/spz/spz_quantise.h"
#include "format/spz/spz_streams.h"

typedef struct spz_file {
    int version, fraction_bits;
    spz_packer packer;
    spz_stream header, parts[SPZ_PARTS], records;
} spz_file;

/* Both compress what is left of the parts, and write the whole file. */
bool mote_spz_write_plain(spz_file *file, const mote_encoding *encoding, mote_error *error);
bool mote_spz_write_ngsp(spz_file *file, const mote_encoding *encoding, mote_error *error);

#endif
