/* The SPZ file inside a glTF primitive, which a reader of its own decodes. */
#include "base/decompress.h"
#include "format/gltf/gltf_primitive.h"
#include "format/reader.h"
#include "splat/axes.h"

enum { HEADER_BYTES = 16, COUNT_AT = 8, DEGREE_AT = 12, FLAGS_AT = 14, ANTIALIASED = 1 };

static bool gunzip_start(mote_context *context, mote_span input, mote_buffer *start,
                         mote_error *error) {
    mote_decompressor *gzip = mote_decompressor_create(context, MOTE_GZIP, error);
    const bool done = gzip && mote_decompress(gzip, &input, start, error);
    mote_decompressor_destroy(gzip);
    return done;
}

/* The check of the signature also keeps a glTF from nesting without end. */
bool mote_gltf_peek_spz(mote_context *context, gltf_primitive *primitive, mote_error *error) {
    uint8_t plain[HEADER_BYTES];
    mote_span header = primitive->spz;
    if (mote_span_starts_with(header, "\x1F\x8B")) {
        mote_buffer start = {.bytes = plain, .capacity = sizeof plain};
        if (!gunzip_start(context, header, &start, error)) return false;
        header = (mote_span){plain, start.size};
    }
    if (header.size < HEADER_BYTES || !mote_span_starts_with(header, "NGSP") ||
        header.bytes[DEGREE_AT] > MOTE_MAX_SH_DEGREE) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "the SPZ data of a primitive has no SPZ header");
    }
    primitive->count = mote_load_u32(header.bytes + COUNT_AT);
    primitive->sh_degree = header.bytes[DEGREE_AT];
    primitive->antialiased = header.bytes[FLAGS_AT] & ANTIALIASED;
    return true;
}

typedef struct relay {
    mote_sink sink;
    const gltf_emitter *emitter;
    mote_transform to_gltf_axes;
} relay;

static bool begin(mote_sink *sink, const mote_info *info, mote_error *error) {
    relay *self = (relay *)sink;
    const mote_decoding *decoding = self->emitter->decoding;
    (void)error;
    if (info->has_pbr) mote_decoding_warn(decoding, "dropped the PBR data of a primitive's SPZ");
    mote_transform_init(&self->to_gltf_axes, mote_axes_matrix(info->axes, MOTE_AXES_LUF),
                        (mote_vec3){0});
    return true;
}

static bool take(mote_sink *sink, mote_batch *from, mote_error *error) {
    const relay *self = (relay *)sink;
    mote_batch *to = self->emitter->decoding->batch;
    if (!self->emitter->primitive->spz_is_local) mote_transform_batch(&self->to_gltf_axes, from);
    to->count = from->count;
    memcpy(to->column, from->column,
           (size_t)mote_batch_columns(from->sh_degree) * sizeof *to->column);
    memcpy(to->excess, from->excess, sizeof to->excess);
    return mote_gltf_emit_batch(self->emitter, error);
}

static bool end(mote_sink *sink, const mote_info *info, mote_error *error) {
    (void)sink;
    (void)info;
    (void)error;
    return true;
}

bool mote_gltf_emit_spz(const gltf_emitter *emitter, mote_error *error) {
    const mote_span spz = emitter->primitive->spz;
    relay self = {.sink = {.begin = begin, .take = take, .end = end}, .emitter = emitter};
    mote_load_desc desc = emitter->decoding->desc;
    desc.progress = NULL;
    return mote_read_memory(emitter->decoding->context, spz.bytes, spz.size, &desc, &self.sink,
                            error);
}
