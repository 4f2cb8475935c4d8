/* The SPZ decoder: the header, extension records and the two containers.
 *
 *     plain (inside gzip, as a rule):  header | columns | blocks | records
 *     NGSP:                            header | records | table | one zstd stream a column */
#include "base/decompress.h"
#include "base/error.h"
#include "format/spz_columns.h"
#include "splat/axes.h"

enum {
    PLAIN_HEADER_BYTES = 16,
    NGSP_HEADER_BYTES = 32,
    TABLE_ENTRY_BYTES = 16,
    RECORD_HEAD_BYTES = 8,
    MAX_FRACTION_BITS = 30,
    PBR_BYTES = 5,
    INFLATE_BYTES = 128 << 10,
};
enum { FLAG_ANTIALIASED = 0x01, FLAG_RECORDS = 0x02, FLAG_PBR = 0x40, FLAG_TREE = 0x80 };
static const uint32_t RECORD_AXES = 0xADBE0003, RECORD_TREE = 0x52580001;

typedef enum stage { HEADER, COLUMNS, RECORDS, TABLE, STREAMS, DONE } stage;

typedef struct spz_state {
    stage stage;
    int flags, stream_count; /* no streams: the plain container */
    uint64_t skip;           /* bytes to pass over before the stage goes on */
    uint64_t record_area;    /* NGSP: bytes left before the table */
    int stream;
    uint64_t packed_left[SPZ_COLUMNS], raw_left[SPZ_COLUMNS];
    mote_decompressor *zstd;
    mote_buffer inflated;
    spz_columns columns;
} spz_state;

#define CORRUPT(...) MOTE_FAIL(error, MOTE_CORRUPT, __VA_ARGS__)

static bool refuse_tree(mote_error *error) {
    return MOTE_FAIL(error, MOTE_UNSUPPORTED,
                     "an SPZ with a level-of-detail tree is not supported");
}

static bool read_header(spz_state *spz, mote_decoding *decoding, mote_span *input,
                        mote_error *error) {
    if (input->size < PLAIN_HEADER_BYTES) return true;
    const uint8_t *header = input->bytes;
    const uint32_t version = mote_load_u32(header + 4), count = mote_load_u32(header + 8);
    const int degree = header[12], fraction_bits = header[13];
    spz->flags = header[14];
    spz->stream_count = version == 4 ? header[15] : 0;
    if (version < 1 || version > 4) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "SPZ version %u is not one of 1 to 4", version);
    }
    if (degree > MOTE_MAX_SH_DEGREE) return CORRUPT("SPZ has no SH degree %d", degree);
    if (fraction_bits > MAX_FRACTION_BITS) return CORRUPT("%d fraction bits in SPZ", fraction_bits);
    if (count > MOTE_MAX_SPLATS) {
        return MOTE_FAIL(error, MOTE_LIMIT, "the header promises %u splats, and the limit is %u",
                         count, MOTE_MAX_SPLATS);
    }
    if (spz->flags & FLAG_TREE) return refuse_tree(error);
    if (spz->stream_count > 0) {
        if (input->size < NGSP_HEADER_BYTES) return true;
        const uint32_t table = mote_load_u32(header + 16);
        if (table < NGSP_HEADER_BYTES) return CORRUPT("the SPZ table lies inside the header");
        spz->record_area = table - NGSP_HEADER_BYTES;
    }
    mote_span_take(input, spz->stream_count > 0 ? NGSP_HEADER_BYTES : PLAIN_HEADER_BYTES);
    spz->stage = spz->stream_count > 0 ? RECORDS : COLUMNS;

    mote_info *info = &decoding->info;
    info->version = (int)version;
    info->count = count;
    info->sh_degree = degree;
    info->antialiased = spz->flags & FLAG_ANTIALIASED;
    mote_info_set_axes(info, MOTE_AXES_RUB, false);
    mote_spz_columns_init(&spz->columns, info, fraction_bits);
    return mote_decoding_begin(decoding, error);
}

static bool read_columns(spz_state *spz, mote_decoding *decoding, mote_span *input,
                         mote_error *error) {
    if (!mote_spz_columns_read(&spz->columns, decoding, input, error)) return false;
    if (spz->columns.emitted < spz->columns.count) return true;
    if (spz->flags & FLAG_PBR) spz->skip = (uint64_t)PBR_BYTES * spz->columns.count;
    spz->stage = spz->flags & FLAG_RECORDS ? RECORDS : DONE;
    return true;
}

/* Systems 1 to 8 have y upright and 9 to 16 z; in each run of four, the first two point down. */
static bool read_axes(uint32_t system, mote_info *info, mote_error *error) {
    if (system > 16) return CORRUPT("SPZ has no coordinate system %u", system);
    if (system == 0) return true;
    memset(info->up, 0, sizeof info->up);
    info->up[system <= 8 ? 1 : 2] = (system - 1) & 2 ? 1 : -1;
    return true;
}

static bool read_record(spz_state *spz, mote_decoding *decoding, mote_span *input,
                        mote_error *error) {
    const bool bounded = spz->stream_count > 0;
    if (bounded && (spz->record_area == 0 || !(spz->flags & FLAG_RECORDS))) {
        spz->skip = spz->record_area;
        spz->stage = TABLE;
        return true;
    }
    if (!bounded && decoding->ended && input->size == 0) spz->stage = DONE;
    if (input->size < RECORD_HEAD_BYTES) return true;
    const uint32_t type = mote_load_u32(input->bytes), length = mote_load_u32(input->bytes + 4);
    const uint64_t size = (uint64_t)RECORD_HEAD_BYTES + length;
    if (bounded && size > spz->record_area) return CORRUPT("an SPZ record runs into the table");
    if (type == RECORD_TREE) return refuse_tree(error);
    if (type == RECORD_AXES) {
        if (length != 4) return CORRUPT("the SPZ record of the axes has %u bytes, not 4", length);
        if (input->size < size) return true;
        if (!read_axes(mote_load_u32(input->bytes + 8), &decoding->info, error)) return false;
    }
    if (bounded) spz->record_area -= size;
    spz->skip = size;
    return true;
}

static bool read_table(spz_state *spz, mote_decoding *decoding, mote_span *input,
                       mote_error *error) {
    const int due = decoding->info.sh_degree > 0 ? SPZ_COLUMNS : SPZ_SH;
    if (spz->stream_count != due) {
        return CORRUPT("the SPZ has %d streams where %d are due", spz->stream_count, due);
    }
    if (input->size < (size_t)due * TABLE_ENTRY_BYTES) return true;
    for (int i = 0; i < due; i++) {
        const uint8_t *entry = mote_span_take(input, TABLE_ENTRY_BYTES);
        spz->packed_left[i] = mote_load_u64(entry);
        spz->raw_left[i] = mote_load_u64(entry + 8);
        if (spz->raw_left[i] != (uint64_t)spz->columns.width[i] * spz->columns.count) {
            return CORRUPT("the size of SPZ stream %d does not fit %u splats", i,
                           spz->columns.count);
        }
    }
    spz->stage = STREAMS;
    spz->zstd = mote_decompressor_create(decoding->context, MOTE_ZSTD, error);
    return spz->zstd &&
           mote_buffer_reserve(decoding->context, &spz->inflated, INFLATE_BYTES, error);
}

static bool read_stream(spz_state *spz, mote_decoding *decoding, mote_span *input,
                        mote_error *error) {
    uint64_t *packed_left = &spz->packed_left[spz->stream], *raw_left = &spz->raw_left[spz->stream];
    const size_t size = (size_t)MOTE_MIN(*packed_left, input->size);
    mote_span packed = {mote_span_take(input, size), size};
    *packed_left -= size;
    for (bool more = size > 0; more; more = spz->inflated.size == spz->inflated.capacity) {
        spz->inflated.size = 0;
        if (!mote_decompress(spz->zstd, &packed, &spz->inflated, error)) return false;
        mote_span raw = {spz->inflated.bytes, spz->inflated.size};
        if (raw.size > *raw_left) return CORRUPT("SPZ stream %d is too long", spz->stream);
        *raw_left -= raw.size;
        if (!mote_spz_columns_read(&spz->columns, decoding, &raw, error)) return false;
    }
    if (*packed_left > 0) return true;
    if (*raw_left > 0 || !mote_decompressor_is_whole(spz->zstd)) {
        return CORRUPT("SPZ stream %d is too short", spz->stream);
    }
    if (++spz->stream == spz->stream_count) spz->stage = DONE;
    return true;
}

static bool read_rest(spz_state *spz, mote_decoding *decoding, mote_span *input,
                      mote_error *error) {
    (void)decoding;
    if (spz->stream_count > 0 && input->size > 0)
        return CORRUPT("bytes follow the last SPZ stream");
    mote_span_take(input, input->size);
    return true;
}

static bool decode(void *state, mote_decoding *decoding, mote_span *input, mote_error *error) {
    static bool (*const steps[])(spz_state *, mote_decoding *, mote_span *, mote_error *) = {
        read_header, read_columns, read_record, read_table, read_stream, read_rest,
    };
    spz_state *spz = state;
    for (bool moved = true; moved;) {
        const size_t skipped = (size_t)MOTE_MIN(spz->skip, input->size);
        mote_span_take(input, skipped);
        spz->skip -= skipped;
        if (spz->skip > 0) break;
        const size_t size = input->size;
        const stage before = spz->stage;
        if (!steps[spz->stage](spz, decoding, input, error)) return false;
        moved = input->size != size || spz->stage != before || spz->skip > 0;
    }
    if (!decoding->ended || (spz->stage == DONE && spz->skip == 0)) return true;
    return MOTE_FAIL(error, MOTE_TRUNCATED, "truncated: the SPZ data ends early");
}

static bool recognise(mote_span head) {
    return mote_span_starts_with(head, "NGSP");
}

static void release(void *state, mote_context *context) {
    spz_state *spz = state;
    mote_decompressor_destroy(spz->zstd);
    mote_buffer_free(context, &spz->inflated);
    mote_spz_columns_release(&spz->columns, context);
}

const mote_decoder mote_spz_decoder = {.format = "spz",
                                       .recognise = recognise,
                                       .state_size = sizeof(spz_state),
                                       .decode = decode,
                                       .release = release};
