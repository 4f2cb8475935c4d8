#include "format/spz/spz_streams.h"

#include "base/context.h"
#include "base/error.h"

#include <zlib.h>

enum { PIECE_BYTES = 1 << 20 };

/* Deflates the first `size` raw bytes, in place of any that were packed before. */
static bool deflate_start(spz_piece *piece, mote_effort effort, size_t size) {
    piece->packed.size = 0;
    return mote_deflate_piece(piece->packer->context, effort, (mote_span){piece->raw.bytes, size},
                              &piece->packed, &piece->failure);
}

/* SH from a palette has long repeats. SH from a trainer often has none, and is then smaller, in a
 * third of the time, without the search. A sample tells which this is. */
static void deflate_piece(void *user) {
    enum { SAMPLE_BYTES = 32 << 10 };
    spz_piece *piece = user;
    const size_t size = piece->raw.size;
    if (piece->effort == MOTE_LONG_REPEATS && size > SAMPLE_BYTES) {
        if (!deflate_start(piece, MOTE_LONG_REPEATS, SAMPLE_BYTES)) return;
        const size_t with_search = piece->packed.size;
        if (!deflate_start(piece, MOTE_NO_REPEATS, SAMPLE_BYTES)) return;
        if (piece->packed.size <= with_search) piece->effort = MOTE_NO_REPEATS;
    }
    piece->crc = (uint32_t)crc32(0, piece->raw.bytes, (unsigned)size);
    deflate_start(piece, piece->effort, size);
}

static void zstd_piece(void *user) {
    spz_piece *piece = user;
    mote_compress(piece->packer->context, MOTE_ZSTD, piece->effort,
                  (mote_span){piece->raw.bytes, piece->raw.size}, &piece->packed, &piece->failure);
}

/* Frees the oldest piece, and moves the ring on. */
static spz_piece *collect(spz_packer *packer, mote_error *error) {
    mote_context *context = packer->context;
    spz_piece *piece = &packer->pieces[packer->next];
    packer->next = (packer->next + 1) % (context->threads + 1);
    spz_stream *stream = piece->stream;
    if (!stream) return piece;
    mote_job_wait(context, &piece->job);
    piece->stream = NULL;
    if (piece->failure.status != MOTE_OK) {
        if (error) *error = piece->failure;
        return NULL;
    }
    stream->crc = (uint32_t)crc32_combine(stream->crc, piece->crc, (z_off_t)piece->raw.size);
    stream->packed_from += piece->raw.size;
    const size_t size = piece->packed.size;
    piece->raw.size = piece->packed.size = 0;
    if (packer->is_zstd) mote_buffer_free(context, &piece->raw);
    return mote_buffer_append(context, &stream->packed, piece->packed.bytes, size, error) ? piece
                                                                                          : NULL;
}

bool mote_spz_pack(spz_packer *packer, spz_stream *stream, bool last, mote_error *error) {
    const bool due = packer->is_zstd ? last : stream->raw.size >= (last ? 1 : PIECE_BYTES);
    if (!due) return true;
    spz_piece *piece = collect(packer, error);
    if (!piece) return false;
    const mote_buffer empty = piece->raw;
    piece->raw = stream->raw;
    stream->raw = empty;
    piece->packer = packer;
    piece->stream = stream;
    piece->effort = stream->effort;
    mote_job_start(packer->context, &piece->job, packer->is_zstd ? zstd_piece : deflate_piece,
                   piece);
    return true;
}

bool mote_spz_packer_finish(spz_packer *packer, mote_error *error) {
    for (int i = 0; i <= packer->context->threads; i++) {
        if (!collect(packer, error)) return false;
    }
    return true;
}

void mote_spz_packer_release(spz_packer *packer) {
    for (int i = 0; packer->context && i <= packer->context->threads; i++) {
        spz_piece *piece = &packer->pieces[i];
        mote_job_wait(packer->context, &piece->job);
        mote_buffer_free(packer->context, &piece->raw);
        mote_buffer_free(packer->context, &piece->packed);
    }
}

bool mote_spz_write_gzip(const spz_stream *const *streams, size_t count, mote_output *output,
                         mote_error *error) {
    static const uint8_t header[] = {0x1F, 0x8B, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0xFF};
    static const uint8_t empty_last_block[] = {3, 0};
    uint32_t crc = 0, size = 0; /* gzip keeps the size's lower half */
    if (!output->write(output, header, sizeof header, error)) return false;
    for (size_t i = 0; i < count; i++) {
        const spz_stream *stream = streams[i];
        if (stream->packed.size == 0) continue;
        if (!output->write(output, stream->packed.bytes, stream->packed.size, error)) return false;
        crc = (uint32_t)crc32_combine(crc, stream->crc, (z_off_t)stream->packed_from);
        size += (uint32_t)stream->packed_from;
    }
    const uint32_t trailer[] = {crc, size};
    return output->write(output, empty_last_block, sizeof empty_last_block, error) &&
           output->write(output, trailer, sizeof trailer, error);
}
