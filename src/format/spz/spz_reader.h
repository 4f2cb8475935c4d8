/* What the parts of the SPZ decoder share. */
#ifndef MOTE_FORMAT_SPZ_READER_H
#define MOTE_FORMAT_SPZ_READER_H

#include "base/decompress.h"
#include "format/spz/spz_columns.h"

typedef struct spz_reader spz_reader;

/* Takes what it can of one part of the file, and sets the next step once that part is over. */
typedef bool spz_step(spz_reader *spz, mote_decoding *decoding, mote_span *input,
                      mote_error *error);

struct spz_reader {
    spz_step *step;
    bool has_begun; /* before the records were read */
    bool done;
    int flags;
    int sh_degree; /* of the file, even if SH is skipped */
    int part;      /* the column or block that is arriving */
    uint64_t skip; /* bytes to pass over before the next step */
    spz_columns columns;
    mote_buffer sh; /* that has not been emitted yet */

    /* NGSP only. */
    int stream_count;
    uint32_t table_offset, record_bytes_left;
    mote_buffer packed_tree, packed_pbr;
    uint64_t packed_left[SPZ_COLUMNS], raw_left[SPZ_COLUMNS];
    mote_decompressor *zstd;
};

#define SPZ_CORRUPT(...) MOTE_FAIL(error, MOTE_CORRUPT, __VA_ARGS__)

static inline uint64_t mote_spz_column_size(const spz_reader *spz, const mote_info *info,
                                            int column) {
    return (uint64_t)info->count * mote_spz_width(column, info->version, spz->sh_degree);
}

/* The first step after the header, for each container. */
spz_step mote_spz_read_plain, mote_spz_read_ngsp;

/* Takes the record that starts the input, or the part of it that must be seen and leaves the rest
 * to spz->skip. Until enough has arrived it takes nothing. */
spz_step mote_spz_read_record;

/* Whether a record of this type says something about the scene. */
bool mote_spz_record_is_known(uint32_t type);

#endif
