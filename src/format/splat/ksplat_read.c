/* The .ksplat decoder: the headers, and the buckets that centres are counted from.
 *
 *     file:  header | a header for each section | a body for each section
 *     body:  lengths of the partly filled buckets | centres of all buckets | splat records */
#include "base/memory.h"
#include "format/decoder.h"
#include "format/splat/ksplat_rows.h"
#include "splat/axes.h"

enum {
    HEADER_BYTES = 4096,
    USED_HEADER_BYTES = 44,
    SECTION_HEADER_BYTES = 1024,
    BUCKET_BYTES = 12,
    DEFAULT_MIDDLE = 32767,
    MAX_LEVEL = 2,
    MAX_SH_DEGREE = 3,
    MAX_SECTIONS = 1 << 16,
};
static const float DEFAULT_SH_REACH = 1.5F;

typedef struct section {
    mote_ksplat_coding coding;
    uint32_t count, capacity;
    uint32_t bucket_capacity, buckets, full_buckets, partial_buckets, bucket_bytes;
} section;

typedef struct ksplat_state {
    section *sections; /* NULL until the headers are read */
    uint32_t section_count, current;
    /* Within the current section. */
    bool has_buckets;
    mote_buffer buckets;
    uint32_t row, next_bucket, left_in_bucket;
} ksplat_state;

#define CORRUPT(...) MOTE_FAIL(error, MOTE_CORRUPT, __VA_ARGS__)

static float unless_zero(float value, float otherwise) {
    return value != 0 ? value : otherwise;
}

static bool parse_section(const uint8_t *file, const uint8_t *header, section *out,
                          mote_error *error) {
    const uint32_t middle = mote_load_u32(header + 24);
    *out = (section){
        .coding = {.level = mote_load_u16(file + 20),
                   .sh_degree = mote_load_u16(header + 40),
                   .sh_least = unless_zero(mote_load_f32(file + 36), -DEFAULT_SH_REACH),
                   .sh_most = unless_zero(mote_load_f32(file + 40), DEFAULT_SH_REACH),
                   .middle = middle ? middle : DEFAULT_MIDDLE},
        .count = mote_load_u32(header),
        .capacity = mote_load_u32(header + 4),
        .bucket_capacity = mote_load_u32(header + 8),
        .buckets = mote_load_u32(header + 12),
        .bucket_bytes = mote_load_u16(header + 20),
        .full_buckets = mote_load_u32(header + 32),
        .partial_buckets = mote_load_u32(header + 36),
    };
    out->coding.step = mote_load_f32(header + 16) / (2 * out->coding.middle);
    if (out->coding.sh_degree > MAX_SH_DEGREE) {
        return CORRUPT(".ksplat has no SH degree %d", out->coding.sh_degree);
    }
    if (out->count > out->capacity) {
        return CORRUPT("a .ksplat section has %u splats and room for %u", out->count,
                       out->capacity);
    }
    if (out->coding.level == 0 || out->count == 0) return true;
    if ((uint64_t)out->full_buckets + out->partial_buckets > out->buckets) {
        return CORRUPT("a .ksplat section fills more than its %u buckets", out->buckets);
    }
    if (out->bucket_bytes != BUCKET_BYTES) {
        return CORRUPT("a .ksplat bucket has %u bytes, not %d", out->bucket_bytes, BUCKET_BYTES);
    }
    return isfinite(out->coding.step) || CORRUPT("the size of .ksplat buckets is not finite");
}

static uint64_t bucket_table_bytes(const section *part) {
    return 4 * (uint64_t)part->partial_buckets + (uint64_t)part->buckets * part->bucket_bytes;
}

static bool refuse_early_end(mote_error *error) {
    return MOTE_FAIL(error, MOTE_TRUNCATED, "truncated: the .ksplat data ends early");
}

static bool check_file_header(const uint8_t *file, mote_error *error) {
    if (file[0] != 0 || file[1] < 1) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, ".ksplat version %d.%d is not 0.1", file[0],
                         file[1]);
    }
    if (mote_load_u16(file + 20) > MAX_LEVEL) {
        return CORRUPT(".ksplat has no compression level %d", mote_load_u16(file + 20));
    }
    return mote_load_u32(file + 4) <= MAX_SECTIONS ||
           MOTE_FAIL(error, MOTE_LIMIT, "the .ksplat has over %d sections", MAX_SECTIONS);
}

/* Only the sections' counts are believed: some writers leave those of the file at zero. */
static bool read_headers(ksplat_state *self, mote_decoding *decoding, mote_span *input,
                         mote_error *error) {
    if (input->size < USED_HEADER_BYTES) return true;
    const uint8_t *file = input->bytes;
    if (!check_file_header(file, error)) return false;
    self->section_count = mote_load_u32(file + 4);
    uint64_t size = HEADER_BYTES + (uint64_t)self->section_count * SECTION_HEADER_BYTES, count = 0;
    if (input->size < size) return true;
    self->sections = mote_alloc(decoding->context, self->section_count, sizeof(section), error);
    if (!self->sections) return false;

    mote_info *info = &decoding->info;
    mote_span_take(input, HEADER_BYTES);
    for (section *part = self->sections; part < self->sections + self->section_count; part++) {
        if (!parse_section(file, mote_span_take(input, SECTION_HEADER_BYTES), part, error)) {
            return false;
        }
        count += part->count;
        size += bucket_table_bytes(part) +
                (uint64_t)part->capacity * mote_ksplat_row_bytes(&part->coding);
        info->sh_degree = MOTE_MAX(info->sh_degree, part->coding.sh_degree);
    }
    if (count > MOTE_MAX_SPLATS) {
        return MOTE_FAIL(error, MOTE_LIMIT, "the header promises over %u splats", MOTE_MAX_SPLATS);
    }
    if (decoding->size > 0 && size > decoding->size) return refuse_early_end(error);
    info->count = (uint32_t)count;
    info->version = file[1];
    mote_info_set_axes(info, MOTE_AXES_RDF, false);
    return mote_decoding_begin(decoding, error);
}

/* Finds the centre of the next splat's bucket. Full buckets come first. */
static const uint8_t *next_bucket(ksplat_state *self, const section *part, mote_error *error) {
    while (self->left_in_bucket == 0) {
        const size_t index = self->next_bucket++;
        if (index == part->full_buckets + part->partial_buckets) {
            mote_error_set(error, MOTE_CORRUPT,
                           "the buckets of a .ksplat section hold too few splats");
            return NULL;
        }
        self->left_in_bucket =
            index < part->full_buckets
                ? part->bucket_capacity
                : mote_load_u32(self->buckets.bytes + 4 * (index - part->full_buckets));
    }
    self->left_in_bucket--;
    const uint8_t *centers = self->buckets.bytes + 4 * (size_t)part->partial_buckets;
    return centers + BUCKET_BYTES * (size_t)(self->next_bucket - 1);
}

static bool emit(mote_decoding *decoding, mote_error *error) {
    mote_ksplat_finish_rows(decoding->batch);
    return mote_decoding_emit(decoding, error);
}

static bool read_records(ksplat_state *self, const section *part, mote_decoding *decoding,
                         mote_span *input, mote_error *error) {
    const size_t row_bytes = mote_ksplat_row_bytes(&part->coding);
    while (self->row < part->capacity && input->size >= row_bytes) {
        const uint8_t *record = mote_span_take(input, row_bytes), *bucket = NULL;
        if (self->row++ >= part->count) continue;
        if (part->coding.level > 0 && !(bucket = next_bucket(self, part, error))) return false;
        mote_ksplat_append_row(&part->coding, record, bucket, decoding->batch);
        if (decoding->batch->count == MOTE_BATCH_ROWS && !emit(decoding, error)) return false;
    }
    return true;
}

static bool read_sections(ksplat_state *self, mote_decoding *decoding, mote_span *input,
                          mote_error *error) {
    for (; self->current < self->section_count; self->current++) {
        const section *part = &self->sections[self->current];
        if (!self->has_buckets) {
            if (input->size < bucket_table_bytes(part)) return true;
            const size_t size = (size_t)bucket_table_bytes(part);
            self->buckets.size = self->row = self->next_bucket = self->left_in_bucket = 0;
            self->has_buckets = mote_buffer_append(decoding->context, &self->buckets,
                                                   mote_span_take(input, size), size, error);
            if (!self->has_buckets) return false;
        }
        if (!read_records(self, part, decoding, input, error)) return false;
        if (self->row < part->capacity) return true;
        self->has_buckets = false;
    }
    return input->size == 0 || CORRUPT("bytes follow the last .ksplat section");
}

static bool decode(void *state, mote_decoding *decoding, mote_span *input, mote_error *error) {
    ksplat_state *self = state;
    if (!self->sections && !read_headers(self, decoding, input, error)) return false;
    if (self->sections && !read_sections(self, decoding, input, error)) return false;
    if (!decoding->ended) return true;
    if (!self->sections || self->current < self->section_count) return refuse_early_end(error);
    return emit(decoding, error);
}

/* A few small numbers, and then the unused part of the header. */
static bool resembles(mote_span head) {
    if (head.size < MOTE_HEAD_BYTES || mote_load_u32(head.bytes) != 1 << 8) return false;
    for (size_t i = USED_HEADER_BYTES; i < head.size; i++) {
        if (head.bytes[i] != 0) return false;
    }
    return mote_load_u32(head.bytes + 4) > 0 && check_file_header(head.bytes, NULL);
}

static void release(void *state, mote_context *context) {
    ksplat_state *self = state;
    mote_free(context, self->sections);
    mote_buffer_free(context, &self->buckets);
}

const mote_decoder mote_ksplat_decoder = {
    .format = "ksplat",
    .extension = ".ksplat",
    .resembles = resembles,
    .state_size = sizeof(ksplat_state),
    .decode = decode,
    .release = release,
};
