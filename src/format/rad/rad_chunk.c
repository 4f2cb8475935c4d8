#include "format/rad/rad_chunk.h"

#include "base/decompress.h"
#include "base/error.h"
#include "base/jobs.h"

#define CORRUPT(...) MOTE_FAIL(error, MOTE_CORRUPT, __VA_ARGS__)

typedef struct opener {
    mote_context *context;
    rad_chunk_desc desc;
    rad_chunk *chunk;
    mote_span payload;
    struct source {
        mote_span bytes;
        bool is_compressed;
        mote_error failure;
    } sources[RAD_PROPERTIES];
} opener;

static bool suits(rad_encoding encoding, rad_property property) {
    if (property >= RAD_SH_LABEL) return encoding == RAD_U16 || encoding == RAD_U32;
    if (encoding == RAD_LN_0R8 || encoding == RAD_LN_F16) return property == RAD_SCALES;
    return encoding == RAD_OCT88R8 ? property == RAD_ORIENTATION : encoding < RAD_U16;
}

static bool parse_encoding(const mote_json *json, rad_property property, rad_field *field,
                           mote_error *error) {
    const char *name = mote_rad_properties[property].name;
    const char *text = mote_json_string(mote_json_get(json, "encoding"));
    if (!text) return CORRUPT("%s has no encoding", name);
    rad_encoding encoding = 0;
    while (encoding < RAD_ENCODINGS && strcmp(text, mote_rad_encodings[encoding].name) != 0) {
        encoding++;
    }
    if (encoding == RAD_ENCODINGS || !suits(encoding, property)) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "%s cannot be read as \"%s\"", name, text);
    }
    double min = 0, max = 0;
    const bool has_min = mote_json_number(mote_json_get(json, "min"), &min);
    const bool has_max = mote_json_number(mote_json_get(json, "max"), &max);
    *field =
        (rad_field){.is_present = true, .encoding = encoding, .min = (float)min, .max = (float)max};
    const bool is_signed = encoding == RAD_S8 || encoding == RAD_S8_DELTA;
    const bool has_range = has_max && (has_min || is_signed) && isfinite(field->max - field->min);
    return has_range || encoding < RAD_R8 || encoding > RAD_LN_0R8 ||
           CORRUPT("%s has no usable min and max", name);
}

static bool parse_source(opener *self, const mote_json *json, rad_property property,
                         mote_error *error) {
    const char *name = mote_rad_properties[property].name;
    uint64_t offset, size;
    if (!mote_json_need_whole(json, "offset", UINT64_MAX, &offset, error) ||
        !mote_json_need_whole(json, "bytes", UINT64_MAX, &size, error)) {
        return false;
    }
    if (offset + size > self->payload.size) return CORRUPT("%s reaches beyond its chunk", name);
    const mote_span bytes = {self->payload.bytes + offset, (size_t)size};
    for (int i = 0; i < RAD_PROPERTIES; i++) {
        const mote_span other = self->sources[i].bytes;
        if (other.size > 0 && other.bytes < bytes.bytes + size &&
            bytes.bytes < other.bytes + other.size) {
            return CORRUPT("%s and %s overlap", mote_rad_properties[i].name, name);
        }
    }
    const mote_json *compression = mote_json_get(json, "compression");
    self->sources[property].bytes = bytes;
    self->sources[property].is_compressed = compression;
    return !compression || mote_json_is_string(compression, "gz") ||
           MOTE_FAIL(error, MOTE_UNSUPPORTED, "%s has a compression other than \"gz\"", name);
}

static bool is_sh(uint32_t property) {
    return property >= RAD_SH1 && property <= RAD_SH_LABEL;
}

static bool parse_property(opener *self, const mote_json *json, mote_error *error) {
    const mote_json *name = mote_json_get(json, "property");
    for (rad_property property = 0; property < RAD_PROPERTIES; property++) {
        if (!mote_json_is_string(name, mote_rad_properties[property].name)) continue;
        if (self->desc.is_preview && is_sh(property)) return true;
        rad_field *field = &self->chunk->fields[property];
        if (field->is_present) return CORRUPT("%s comes twice", name->string);
        if (!parse_encoding(json, property, field, error)) return false;
        const bool is_palette = property >= RAD_SH1_CODE && property < RAD_SH_LABEL;
        field->rows =
            is_palette && self->desc.palette_size ? self->desc.palette_size : self->chunk->count;
        return parse_source(self, json, property, error);
    }
    self->chunk->has_unknown_property = true;
    return true;
}

static bool need(const rad_chunk *chunk, int first, int count, mote_error *error) {
    for (int i = first; i < first + count; i++) {
        if (!chunk->fields[i].is_present)
            return CORRUPT("%s is missing", mote_rad_properties[i].name);
    }
    return true;
}

static int highest_band(const rad_field bands[RAD_MAX_SH_DEGREE]) {
    return bands[2].is_present ? 3 : bands[1].is_present ? 2 : bands[0].is_present;
}

static bool find_parts(rad_chunk *chunk, mote_error *error) {
    const rad_field *fields = chunk->fields;
    chunk->sh_degree = highest_band(fields + RAD_SH1);
    chunk->palette_degree = highest_band(fields + RAD_SH1_CODE);
    chunk->has_labels = fields[RAD_SH_LABEL].is_present;
    chunk->has_tree = fields[RAD_CHILD_COUNT].is_present || fields[RAD_CHILD_START].is_present;
    return need(chunk, RAD_CENTER, RAD_SH1 + chunk->sh_degree, error) &&
           need(chunk, RAD_SH1_CODE, chunk->palette_degree, error) &&
           need(chunk, RAD_SH_LABEL, chunk->palette_degree > 0, error) &&
           need(chunk, RAD_CHILD_COUNT, chunk->has_tree ? 2 : 0, error);
}

static bool parse_json(opener *self, const mote_json *json, mote_error *error) {
    uint64_t base, count, payload_bytes = self->payload.size;
    if (!mote_json_need_whole(json, "base", MOTE_MAX_SPLATS, &base, error) ||
        !mote_json_need_whole(json, "count", MOTE_MAX_SPLATS - base, &count, error) ||
        !mote_json_allow_whole(json, mote_rad_key(json, "payloadBytes", "payload_bytes"),
                               UINT64_MAX, &payload_bytes, error)) {
        return false;
    }
    if (!self->desc.is_preview && rad_padded(payload_bytes) != rad_padded(self->payload.size)) {
        return CORRUPT("the two sizes of the payload differ");
    }
    self->chunk->base = (uint32_t)base;
    self->chunk->count = (uint32_t)count;
    const mote_json *properties = mote_json_get(json, "properties");
    for (uint32_t i = 0; i < mote_json_length(properties); i++) {
        if (!parse_property(self, mote_json_at(properties, i), error)) return false;
    }
    return find_parts(self->chunk, error);
}

static bool find_payload(mote_span bytes, bool is_preview, mote_span *payload, mote_error *error) {
    size_t json_extent = RAD_PREFIX_BYTES;
    if (bytes.size >= RAD_PREFIX_BYTES) {
        if (!mote_span_starts_with(bytes, RAD_CHUNK_MAGIC)) return CORRUPT("not a RAD chunk");
        if (!mote_rad_json_extent(bytes.bytes, &json_extent, error)) return false;
    }
    if (bytes.size >= json_extent + sizeof(uint64_t)) {
        mote_span_take(&bytes, json_extent);
        uint64_t size = mote_load_u64(mote_span_take(&bytes, sizeof size));
        if (is_preview) size = bytes.size;
        if (size <= bytes.size) {
            *payload = (mote_span){bytes.bytes, (size_t)size};
            return bytes.size <= rad_padded(size) || CORRUPT("bytes follow the chunk's payload");
        }
    }
    return MOTE_FAIL(error, MOTE_TRUNCATED, "truncated: the RAD chunk ends early");
}

/* "gz" is bare deflate to Spark, and gzip or zlib to Radix. No deflater starts as those two do. */
static mote_compression tell_compression(mote_span bytes) {
    enum { ZLIB_METHOD = 8, ZLIB_CHECK = 31 };
    if (mote_span_starts_with(bytes, "\x1F\x8B")) return MOTE_GZIP;
    const bool is_zlib = bytes.size >= 2 && bytes.bytes[0] % 16 == ZLIB_METHOD &&
                         (bytes.bytes[0] << 8 | bytes.bytes[1]) % ZLIB_CHECK == 0;
    return is_zlib ? MOTE_ZLIB : MOTE_DEFLATE;
}

/* Radix also lets bytes that are not compressed pass for "gz". */
static bool inflate_field(mote_context *context, const struct source *source, uint64_t size,
                          mote_buffer *data, mote_error *error) {
    const mote_span bytes = source->bytes;
    if (source->is_compressed) {
        const mote_compression compression = tell_compression(bytes);
        if (mote_decompress_exactly(context, compression, bytes, size, data, error)) return true;
        if (error->status != MOTE_CORRUPT || compression == MOTE_GZIP || bytes.size != size)
            return false;
        *error = (mote_error){0};
        data->size = 0;
    }
    if (bytes.size != size) return CORRUPT("its size does not fit the count");
    return mote_buffer_append(context, data, bytes.bytes, bytes.size, error);
}

static void sum_deltas(rad_field *field) {
    for (size_t start = 0; start < field->data.size; start += field->rows) {
        uint8_t *plane = field->data.bytes + start, sum = 0;
        for (uint32_t row = 0, rows = field->rows; row < rows; row++) {
            plane[row] = sum += plane[row];
        }
    }
}

static void load_field(void *user, uint32_t property) {
    opener *self = user;
    rad_field *field = &self->chunk->fields[property];
    struct source *source = &self->sources[property];
    if (!field->is_present || (is_sh(property) && self->desc.skip_sh)) return;
    const uint64_t size = (uint64_t)field->rows * mote_rad_properties[property].width *
                          mote_rad_encodings[field->encoding].bytes;
    if (!inflate_field(self->context, source, size, &field->data, &source->failure)) {
        mote_error_blame(&source->failure, mote_rad_properties[property].name);
    } else if (field->encoding == RAD_R8_DELTA || field->encoding == RAD_S8_DELTA) {
        sum_deltas(field);
    }
}

static bool load_fields(opener *self, mote_error *error) {
    mote_parallel_for(self->context, RAD_PROPERTIES, load_field, self);
    for (int i = 0; i < RAD_PROPERTIES; i++) {
        if (self->sources[i].failure.status == MOTE_OK) continue;
        if (error) *error = self->sources[i].failure;
        return false;
    }
    return true;
}

/* It is only advice, so a letter that makes no sense is a detail that is not known. */
static bool spread_details(opener *self, const char *letters, mote_error *error) {
    rad_chunk *chunk = self->chunk;
    if (!letters || !chunk->has_tree) return true;
    uint8_t codes[256] = {0};
    for (uint8_t code = 0; RAD_DETAIL_LETTERS[code]; code++) {
        codes[(uint8_t)RAD_DETAIL_LETTERS[code]] = code;
    }
    const rad_field *counts = &chunk->fields[RAD_CHILD_COUNT];
    const size_t step = mote_rad_encodings[counts->encoding].bytes;
    chunk->details = mote_alloc_zeroed(self->context, chunk->count, 1, error);
    for (uint32_t row = 0; chunk->details && row < chunk->count && *letters; row++) {
        if (mote_load_u16(counts->data.bytes + row * step))
            chunk->details[row] = codes[(uint8_t)*letters++];
    }
    return chunk->details;
}

bool mote_rad_chunk_open(mote_context *context, mote_span bytes, rad_chunk_desc desc,
                         rad_chunk *chunk, mote_error *error) {
    *chunk = (rad_chunk){0};
    opener self = {.context = context, .desc = desc, .chunk = chunk};
    if (!find_payload(bytes, desc.is_preview, &self.payload, error)) return false;
    mote_json *json = mote_rad_json_parse(context, bytes.bytes, error);
    const bool opened =
        json && parse_json(&self, json, error) && load_fields(&self, error) &&
        spread_details(&self, mote_json_string(mote_json_get(json, "detail")), error);
    mote_free(context, json);
    return opened;
}

void mote_rad_chunk_release(mote_context *context, rad_chunk *chunk) {
    for (int i = 0; i < RAD_PROPERTIES; i++) {
        mote_buffer_free(context, &chunk->fields[i].data);
    }
    mote_free(context, chunk->details);
    chunk->details = NULL;
}
