#include "format/rad/rad_pack.h"

#include "base/compress.h"
#include "base/jobs.h"
#include "splat/tree.h"

typedef struct packer {
    mote_context *context;
    const rad_draft *draft;
    struct packed {
        rad_quantised values;
        mote_buffer bytes;
        mote_error failure;
    } packed[RAD_PROPERTIES];
} packer;

static bool has(const rad_draft *draft, uint32_t property) {
    return (int)property < RAD_SH1 + draft->sh_degree ||
           (draft->has_tree && property >= RAD_CHILD_COUNT);
}

/* Planes repeat little but runs of one byte. Looking for no more than those is twice as fast as
 * zlib's quickest level, and on scans packs better than its default one. */
static void pack_property(void *user, uint32_t property) {
    packer *self = user;
    struct packed *packed = &self->packed[property];
    if (!has(self->draft, property)) return;
    if (mote_rad_quantise(self->context, self->draft, property, &packed->values,
                          &packed->failure)) {
        const mote_span plain = {packed->values.data.bytes, packed->values.data.size};
        mote_compress(self->context, MOTE_DEFLATE, MOTE_RUNS, plain, &packed->bytes,
                      &packed->failure);
    }
    mote_buffer_free(self->context, &packed->values.data);
}

void mote_rad_put_parts(mote_builder *json, int sh_degree, bool has_tree) {
    mote_put_text(json, "\"maxSh\":%d,", sh_degree);
    if (has_tree) mote_put_text(json, "\"lodTree\":true,\"splatEncoding\":{\"lodOpacity\":true},");
}

static void keep_failure(mote_builder *out, const mote_error *failure) {
    if (out->failure.status == MOTE_OK) out->failure = *failure;
}

void mote_rad_put_json(mote_builder *out, const char *magic, mote_builder *json) {
    keep_failure(out, &json->failure);
    mote_put_text(out, "%s", magic);
    mote_put_integer(out, json->buffer.size, 4);
    mote_put(out, json->buffer.bytes, json->buffer.size);
    mote_put_padding(out, RAD_ALIGNMENT, 0);
    mote_builder_free(json);
}

static void describe_property(mote_builder *json, const struct packed *packed, uint32_t property,
                              size_t offset) {
    mote_put_text(json,
                  "%s{\"offset\":%zu,\"bytes\":%zu,\"property\":\"%s\",\"encoding\":\"%s\","
                  "\"compression\":\"gz\"",
                  property > 0 ? "," : "", offset, packed->bytes.size,
                  mote_rad_properties[property].name,
                  mote_rad_encodings[packed->values.encoding].name);
    if (packed->values.min < packed->values.max) {
        mote_put_text(json, ",\"min\":");
        mote_put_float(json, packed->values.min);
        mote_put_text(json, ",\"max\":");
        mote_put_float(json, packed->values.max);
    }
    mote_put_text(json, "}");
}

/* The tree comes before the SH, so that a chunk can be shown without it. */
static rad_property property_at(int place) {
    enum { OF_TREE = RAD_PROPERTIES - RAD_CHILD_COUNT };
    if (place < RAD_SH1) return (rad_property)place;
    return (rad_property)(place < RAD_SH1 + OF_TREE ? place - RAD_SH1 + RAD_CHILD_COUNT
                                                    : place - OF_TREE);
}

static void put_detail(const rad_draft *draft, mote_builder *json) {
    bool is_known = false;
    for (uint32_t row = 0; draft->has_tree && row < draft->count; row++) {
        is_known |= draft->detail[row];
    }
    if (!is_known) return;
    mote_put_text(json, "\"detail\":\"");
    for (uint32_t row = 0; row < draft->count; row++) {
        if (draft->child_count[row] == 0) continue;
        mote_put(json, &RAD_DETAIL_LETTERS[draft->detail[row] % MOTE_DETAIL_CODES], 1);
    }
    mote_put_text(json, "\",");
}

static void put_chunk_header(const packer *self, mote_builder *out) {
    const rad_draft *draft = self->draft;
    mote_builder json = mote_builder_make(self->context);
    mote_put_text(&json, "{\"version\":%d,\"base\":%u,\"count\":%u,", RAD_VERSION, draft->base,
                  draft->count);
    mote_rad_put_parts(&json, draft->sh_degree, draft->has_tree);
    put_detail(draft, &json);
    mote_put_text(&json, "\"properties\":[");
    size_t payload = 0;
    for (int place = 0; place < RAD_PROPERTIES; place++) {
        const rad_property property = property_at(place);
        if (has(draft, property))
            describe_property(&json, &self->packed[property], property, payload);
        payload += (size_t)rad_padded(self->packed[property].bytes.size);
    }
    mote_put_text(&json, "],\"payloadBytes\":%zu}", payload);
    mote_rad_put_json(out, RAD_CHUNK_MAGIC, &json);
    mote_put_integer(out, payload, sizeof(uint64_t));
}

size_t mote_rad_pack(const rad_draft *draft, mote_builder *out) {
    packer self = {.context = out->context, .draft = draft};
    mote_parallel_for(self.context, RAD_PROPERTIES, pack_property, &self);
    put_chunk_header(&self, out);
    size_t before_sh = 0;
    for (int place = 0; place < RAD_PROPERTIES; place++) {
        struct packed *packed = &self.packed[property_at(place)];
        if (property_at(place) == RAD_SH1) before_sh = out->buffer.size;
        keep_failure(out, &packed->failure);
        mote_put(out, packed->bytes.bytes, packed->bytes.size);
        mote_put_padding(out, RAD_ALIGNMENT, 0);
        mote_buffer_free(self.context, &packed->bytes);
    }
    return before_sh;
}
