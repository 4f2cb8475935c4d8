/* The header lists the chunks' sizes and yet comes first. So the chunks wait in memory, unless they
 * go to files of their own or the output can have its start rewritten. */
#include "format/rdx/rdx_writer.h"

#include "base/compress.h"
#include "base/context.h"
#include "base/jobs.h"

enum { MOST_CHUNKS_AT_ONCE = 4 };

/* One channel of one chunk. */
typedef struct payload {
    mote_context *context;
    const uint8_t *elements;
    size_t count, size;
    mote_effort effort;
    mote_buffer stored;
    mote_error failure;
} payload;

static void separate(const uint8_t *restrict elements, size_t count, size_t size,
                     uint8_t *restrict planes) {
    enum { TILE = 512 }; /* rows that stay in the cache while each plane takes its bytes */
    for (size_t first = 0; first < count; first += TILE) {
        for (size_t j = 0; j < size; j++) {
            for (size_t i = first; i < MOTE_MIN(first + TILE, count); i++) {
                planes[j * count + i] = elements[i * size + j];
            }
        }
    }
}

static void compress_payload(void *user, uint32_t index) {
    payload *self = (payload *)user + index;
    uint8_t *planes = mote_alloc(self->context, self->count, self->size, &self->failure);
    if (!planes) return;
    separate(self->elements, self->count, self->size, planes);
    mote_compress(self->context, MOTE_GZIP, self->effort,
                  (mote_span){planes, self->count * self->size}, &self->stored, &self->failure);
    mote_free(self->context, planes);
}

static void describe_payloads(const mote_table *table, uint32_t first, uint32_t count,
                              payload *next) {
    for (int b = 0; b < table->bundle_count; b++) {
        const mote_bundle *bundle = mote_table_bundle_at(table, b);
        for (int c = 0; c < bundle->channel_count; c++, next++) {
            const uint8_t *elements = mote_bundle_elements(bundle, c);
            next->context = table->context;
            next->size = mote_channel_size(&bundle->channels[c]);
            next->count = count;
            next->elements = elements + first * next->size;
        }
    }
}

static void put_chunk(mote_builder *out, uint32_t first, uint32_t count, const payload *payloads,
                      uint32_t channels) {
    mote_builder json = mote_builder_make(out->context);
    mote_put_text(&json, "{\"start\":%u,\"count\":%u}", first, count);
    mote_rdx_put_frame(out, "RDXC", &json, channels);
    for (uint32_t c = 0; c < channels; c++) {
        if (out->failure.status == MOTE_OK) out->failure = payloads[c].failure;
        mote_put_integer(out, payloads[c].stored.size, 4);
    }
    mote_put_padding(out, MOTE_RDX_ALIGNMENT, 0);
    for (uint32_t c = 0; c < channels; c++) {
        mote_put(out, payloads[c].stored.bytes, payloads[c].stored.size);
        mote_put_padding(out, MOTE_RDX_ALIGNMENT, 0);
    }
}

static bool write_to_set(const mote_rdx_writer *writer, uint32_t index, mote_error *error) {
    const mote_write_desc *desc = &writer->desc;
    const mote_buffer *chunk = &writer->chunks.buffer;
    char path[MOTE_MAX_PATH];
    return mote_rdx_chunk_path(desc->name, index, path, error) &&
           desc->write_chunk(desc->user, path, chunk->bytes, chunk->size, error);
}

static bool write_chunk(mote_rdx_writer *writer, uint32_t count, const payload *payloads,
                        uint32_t channels, mote_error *error) {
    mote_builder *out = &writer->chunks;
    const size_t start = out->buffer.size;
    const uint32_t index = writer->written / writer->chunk_rows;
    put_chunk(out, writer->written, count, payloads, channels);
    writer->written += count;
    const uint32_t size = (uint32_t)(out->buffer.size - start);
    if (!mote_builder_check(out, error) ||
        !mote_buffer_append(out->context, &writer->sizes, &size, sizeof size, error)) {
        return false;
    }
    if (writer->header_room > 0) return mote_builder_flush(out, writer->output, error);
    if (!writer->desc.write_chunk) return true;
    const bool written = write_to_set(writer, index, error);
    out->buffer.size = 0;
    return written;
}

static bool put_at_once(mote_rdx_writer *writer, const mote_table *table, uint32_t first,
                        uint32_t count, mote_error *error) {
    const uint32_t rows = writer->chunk_rows, channels = mote_table_channels(table);
    const uint32_t chunks = (count - 1) / rows + 1;
    payload *payloads =
        mote_alloc_zeroed(table->context, chunks * channels, sizeof *payloads, error);
    if (!payloads) return false;
    for (uint32_t i = 0; i < chunks; i++) {
        describe_payloads(table, first + i * rows, MOTE_MIN(rows, count - i * rows),
                          payloads + i * channels);
    }
    for (uint32_t i = 0; i < chunks * channels; i++) {
        payloads[i].effort = writer->is_hurried ? MOTE_NOTHING : MOTE_ANY_REPEATS;
    }
    mote_parallel_for(table->context, chunks * channels, compress_payload, payloads);
    bool written = true;
    for (uint32_t i = 0; written && i < chunks; i++) {
        written = write_chunk(writer, MOTE_MIN(rows, count - i * rows), payloads + i * channels,
                              channels, error);
    }
    for (uint32_t i = 0; i < chunks * channels; i++) {
        mote_buffer_free(table->context, &payloads[i].stored);
    }
    mote_free(table->context, payloads);
    return written;
}

uint32_t mote_rdx_writer_stride(const mote_rdx_writer *writer, const mote_table *table) {
    const uint32_t chunks = (uint32_t)MOTE_MIN(table->context->threads, MOST_CHUNKS_AT_ONCE);
    return writer->chunk_rows * MOTE_MIN(chunks, MOTE_MAX_ROWS / writer->chunk_rows);
}

bool mote_rdx_writer_put(mote_rdx_writer *writer, const mote_table *table, uint32_t count,
                         mote_error *error) {
    const uint32_t stride = mote_rdx_writer_stride(writer, table);
    for (uint32_t first = 0; first < count; first += stride) {
        if (!put_at_once(writer, table, first, MOTE_MIN(stride, count - first), error))
            return false;
    }
    return true;
}

/* What is written must be read back, which too much meta, or too deep, would prevent. */
static bool check_readable(const mote_builder *header, mote_error *error) {
    if (!mote_builder_check(header, error)) return false;
    mote_rdx *rdx =
        mote_rdx_parse(header->context, header->buffer.bytes, header->buffer.size, error);
    const bool readable = rdx;
    mote_rdx_close(rdx);
    return readable;
}

bool mote_rdx_writer_begin(mote_rdx_writer *writer, const mote_table *table, uint32_t most_rows,
                           mote_error *error) {
    mote_builder *out = &writer->chunks;
    *out = mote_builder_make(table->context);
    mote_rdx_put_header(out, table, most_rows, writer->chunk_rows, NULL, 0);
    if (!check_readable(out, error)) return false;
    if (most_rows > writer->chunk_rows && writer->output->rewrite_start &&
        !writer->desc.write_chunk) {
        writer->header_room = out->buffer.size;
        return mote_builder_flush(out, writer->output, error);
    }
    out->buffer.size = 0;
    return true;
}

bool mote_rdx_writer_end(mote_rdx_writer *writer, const mote_table *table, mote_error *error) {
    mote_output *output = writer->output;
    mote_builder header = mote_builder_make(table->context);
    mote_rdx_put_header(&header, table, writer->written, writer->chunk_rows,
                        (const uint32_t *)writer->sizes.bytes, writer->header_room);
    const bool written = mote_builder_check(&header, error) &&
                         (writer->header_room > 0 ? output->rewrite_start : output->write)(
                             output, header.buffer.bytes, header.buffer.size, error);
    mote_builder_free(&header);
    return written && mote_builder_flush(&writer->chunks, output, error);
}

void mote_rdx_writer_free(mote_rdx_writer *writer, mote_context *context) {
    mote_buffer_free(context, &writer->sizes);
    mote_buffer_free(context, &writer->chunks.buffer);
}
