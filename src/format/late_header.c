#include "format/late_header.h"

bool mote_late_header_reserve(mote_late_header *header, const mote_encoding *encoding, size_t size,
                              mote_error *error) {
    mote_output *output = encoding->output;
    header->size = size;
    if (!output->rewrite_start) return true;
    void *blank = mote_alloc_zeroed(encoding->context, size, 1, error);
    const bool written = blank && output->write(output, blank, size, error);
    mote_free(encoding->context, blank);
    return written;
}

bool mote_late_header_write_now(mote_late_header *header, const mote_encoding *encoding,
                                mote_span bytes, mote_error *error) {
    header->is_out = true;
    return encoding->output->write(encoding->output, bytes.bytes, bytes.size, error);
}

bool mote_late_header_write_body(mote_late_header *header, const mote_encoding *encoding,
                                 mote_span bytes, mote_error *error) {
    mote_output *output = encoding->output;
    return header->is_out || output->rewrite_start
               ? output->write(output, bytes.bytes, bytes.size, error)
               : mote_buffer_append(encoding->context, &header->held, bytes.bytes, bytes.size,
                                    error);
}

bool mote_late_header_finish(const mote_late_header *header, const mote_encoding *encoding,
                             const uint8_t *bytes, mote_error *error) {
    mote_output *output = encoding->output;
    if (header->is_out) return true;
    if (output->rewrite_start) return output->rewrite_start(output, bytes, header->size, error);
    return output->write(output, bytes, header->size, error) &&
           (header->held.size == 0 ||
            output->write(output, header->held.bytes, header->held.size, error));
}
