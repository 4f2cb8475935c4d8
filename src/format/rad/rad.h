/* What reading and writing RAD share. Each part below is padded with zeros to a multiple of 8.
 *
 *     file:   "RAD0", length, JSON | chunks, unless they are files of their own
 *     chunk:  "RADC", length, JSON | size of the payload | each property's bytes
 *
 * A property's values are planar: all first values, then all second ones.
 *
 * Mote adds two keys for streaming, which other readers pass over. A chunk's "detail" has a letter
 * for each node with children: its code, in base 64. The file's "previewBytes" says how much of
 * the first chunk holds everything but its SH. */
#ifndef MOTE_FORMAT_RAD_H
#define MOTE_FORMAT_RAD_H

#include <stddef.h>
#include <stdint.h>

#define RAD_FILE_MAGIC "RAD0"
#define RAD_CHUNK_MAGIC "RADC"

enum { RAD_VERSION = 1, RAD_MAX_SH_DEGREE = 3, RAD_ALIGNMENT = 8, RAD_PREFIX_BYTES = 8 };

#define RAD_DETAIL_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* In the order that Spark writes them. */
typedef enum rad_property {
    RAD_CENTER,
    RAD_ALPHA,
    RAD_RGB,
    RAD_SCALES,
    RAD_ORIENTATION,
    RAD_SH1,                                    /* and the higher bands */
    RAD_SH1_CODE = RAD_SH1 + RAD_MAX_SH_DEGREE, /* the same for a palette */
    RAD_SH_LABEL = RAD_SH1_CODE + RAD_MAX_SH_DEGREE,
    RAD_CHILD_COUNT,
    RAD_CHILD_START,
    RAD_PROPERTIES,
} rad_property;

typedef enum rad_encoding {
    RAD_F32,
    RAD_F16,
    RAD_F32_LEBYTES, /* planar by byte too */
    RAD_F16_LEBYTES,
    RAD_R8, /* from min to max */
    RAD_R8_DELTA,
    RAD_S8, /* from -max to max */
    RAD_S8_DELTA,
    RAD_LN_0R8, /* 0 is flat, and the rest are logarithms from min to max */
    RAD_LN_F16,
    RAD_OCT88R8, /* a rotation's axis and angle; not planar */
    RAD_U16,
    RAD_U32,
    RAD_ENCODINGS,
} rad_encoding;

extern const struct rad_property_facts {
    char name[12];
    uint8_t width;  /* values for each splat */
    uint8_t column; /* the first of a batch that it fills, if it is of floats */
} mote_rad_properties[RAD_PROPERTIES];

extern const struct rad_encoding_facts {
    char name[12];
    uint8_t bytes; /* of a value */
} mote_rad_encodings[RAD_ENCODINGS];

static inline uint64_t rad_padded(uint64_t size) {
    return (size + RAD_ALIGNMENT - 1) / RAD_ALIGNMENT * RAD_ALIGNMENT;
}

#endif
