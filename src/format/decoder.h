/* What a format's decoder provides, and what the reader provides to it. */
#ifndef MOTE_FORMAT_DECODER_H
#define MOTE_FORMAT_DECODER_H

#include "base/bytes.h"
#include "splat/batch.h"
#include "splat/screen.h"

typedef struct mote_decoding {
    mote_context *context;
    uint64_t size; /* of all the bytes that the decoder will see; 0 if not known */
    bool ended;    /* no more bytes will come */
    mote_info info;
    mote_batch *batch;
    mote_sink *sink;
    mote_dropped dropped;
} mote_decoding;

/* Call once, when info has its count and SH degree. */
bool mote_decoding_begin(mote_decoding *decoding, mote_error *error);

/* Passes the batch on and empties it. */
bool mote_decoding_emit(mote_decoding *decoding, mote_error *error);

typedef struct mote_decoder {
    const char *format;
    /* Sees the first MOTE_HEAD_BYTES or more, or all of a shorter input. */
    bool (*recognise)(mote_span head);
    size_t state_size; /* starts as zeros */
    /* Takes what it can use from the input; the rest comes again with more behind it. Once the
     * input has ended, it must emit its last batch or fail. */
    bool (*decode)(void *state, mote_decoding *decoding, mote_span *input, mote_error *error);
    void (*release)(void *state, mote_context *context);
} mote_decoder;

enum { MOTE_HEAD_BYTES = 64 };

extern const mote_decoder mote_ply_decoder, mote_spz_decoder;

/* The decoder for data that starts this way. If there is none, the error says what it looks like.
 */
const mote_decoder *mote_find_decoder(mote_span head, mote_error *error);

#endif
