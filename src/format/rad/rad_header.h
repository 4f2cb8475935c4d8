/* The header of a RAD file, which says where each chunk is. */
#ifndef MOTE_FORMAT_RAD_HEADER_H
#define MOTE_FORMAT_RAD_HEADER_H

#include "base/json.h"
#include "format/rad/rad.h"

enum { RAD_MAX_JSON_BYTES = 16 << 20, RAD_MAX_PALETTE_SIZE = 1 << 24 };

typedef struct rad_entry {
    const char *file_name; /* NULL if the chunk is in the header's own file */
    uint64_t offset, size; /* from the start of its file */
    uint32_t base, count;  /* of its splats */
} rad_entry;

typedef struct rad_header {
    uint32_t count, palette_size;
    int sh_degree;
    bool has_tree;
    uint32_t chunk_count;
    rad_entry *chunks; /* in the order of their splats, which they cover exactly */
    mote_json *json;
} rad_header;

/* The size of the magic, length and padded JSON that start a file or a chunk, from the first
 * RAD_PREFIX_BYTES of them. */
bool mote_rad_json_extent(const uint8_t *prefix, size_t *size, mote_error *error);

/* Parses that JSON, which must all be there, and checks its version. */
mote_json *mote_rad_json_parse(mote_context *context, const uint8_t *prefix, mote_error *error);

/* Of a key's two spellings, Spark's and Radix's, the one that the object has. */
const char *mote_rad_key(const mote_json *object, const char *camel_case, const char *snake_case);

/* `start` has the whole extent of the JSON. Release the header even after a failure. */
bool mote_rad_header_parse(mote_context *context, const uint8_t *start, rad_header *header,
                           mote_error *error);
void mote_rad_header_release(mote_context *context, rad_header *header);

#endif
