/* The header of an RDX file, as bytes. */
#include "format/rdx/rdx_writer.h"

void mote_rdx_put_frame(mote_builder *out, const char *magic, mote_builder *json,
                        uint32_t payloads) {
    if (out->failure.status == MOTE_OK) out->failure = json->failure;
    mote_put(out, magic, 4);
    mote_put_integer(out, json->buffer.size, 4);
    mote_put_integer(out, payloads, 4);
    mote_put_integer(out, 0, 4);
    mote_put(out, json->buffer.bytes, json->buffer.size);
    mote_put_padding(out, MOTE_RDX_ALIGNMENT, 0);
    mote_builder_free(json);
}

static void put_bundle(mote_builder *json, const mote_bundle *bundle) {
    mote_put_quoted(json, bundle->name);
    mote_put_text(json, ":{\"def\":{\"channels\":{");
    for (int c = 0; c < bundle->channel_count; c++) {
        const mote_channel *channel = &bundle->channels[c];
        if (c > 0) mote_put_text(json, ",");
        mote_put_quoted(json, channel->name);
        mote_put_text(json, ":\"%s", mote_scalar_name(channel->scalar));
        if (channel->components > 1) mote_put_text(json, "x%d", channel->components);
        mote_put_text(json, "\"");
    }
    mote_put_text(json, "},\"packing\":%d,\"serialize\":true},\"meta\":%s}", bundle->packing,
                  bundle->meta);
}

void mote_rdx_put_header(mote_builder *out, const mote_table *table, uint32_t count,
                         uint32_t chunk_rows, const uint32_t *sizes, size_t room) {
    mote_builder json = mote_builder_make(table->context);
    mote_put_text(&json, "{\"version\":1,\"count\":%u,\"chunkSize\":%u,\"meta\":%s,\"bundles\":{",
                  count, chunk_rows, mote_table_meta(table));
    for (int b = 0; b < table->bundle_count; b++) {
        if (b > 0) mote_put_text(&json, ",");
        put_bundle(&json, mote_table_bundle_at(table, b));
    }
    mote_put_text(&json, "},\"chunks\":[");
    for (uint32_t i = 0; (uint64_t)i * chunk_rows < count; i++) {
        mote_put_text(&json, "%s%u", i > 0 ? "," : "", sizes ? sizes[i] : MOTE_RDX_MAX_CHUNK_BYTES);
    }
    mote_put_text(&json, "]}");
    if (room > 0) mote_put_padding(&json, room - MOTE_RDX_ALIGNMENT, ' ');
    mote_rdx_put_frame(out, "RDXH", &json, 0);
}
