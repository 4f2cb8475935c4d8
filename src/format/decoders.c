#include "format/decoder.h"

#include "base/error.h"
#include "base/memory.h"

static const mote_decoder *const decoders[] = {&mote_ply_decoder, &mote_spz_decoder};

/* What people get in place of the file that they meant. */
static const char *describe_stranger(mote_span head) {
    if (head.size == 0) return "it is empty";
    if (mote_span_starts_with(head, "version https://git-lfs")) {
        return "it is a Git LFS pointer, and the data was never fetched";
    }
    if (mote_span_starts_with(head, "\xFF\xFE") || mote_span_starts_with(head, "\xFE\xFF")) {
        return "it is UTF-16 text; save it as UTF-8";
    }
    while (head.size > 0 && head.bytes[0] <= ' ') {
        mote_span_take(&head, 1);
    }
    if (mote_span_starts_with(head, "<")) return "it looks like a web page";
    return "it is neither PLY nor SPZ";
}

const mote_decoder *mote_find_decoder(mote_span head, mote_error *error) {
    for (size_t i = 0; i < MOTE_COUNT_OF(decoders); i++) {
        if (decoders[i]->recognise(head)) return decoders[i];
    }
    mote_error_set(error, MOTE_UNKNOWN_FORMAT, "not a splat file: %s", describe_stranger(head));
    return NULL;
}

bool mote_decoding_begin(mote_decoding *decoding, mote_error *error) {
    decoding->batch->sh_degree = decoding->info.sh_degree;
    return decoding->sink->begin(decoding->sink, &decoding->info, error);
}

bool mote_decoding_emit(mote_decoding *decoding, mote_error *error) {
    mote_batch *batch = decoding->batch;
    mote_batch_screen(batch, &decoding->dropped);
    const bool taken = batch->count == 0 || decoding->sink->take(decoding->sink, batch, error);
    batch->count = 0;
    batch->sh_degree = decoding->info.sh_degree;
    return taken;
}
