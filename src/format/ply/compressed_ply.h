/* The layout of SuperSplat's compressed PLY. Its elements are, in order:
 *
 *     chunk   the bounds of each 256 splats
 *     vertex  four words a splat, with fields that are fractions of those bounds
 *     sh      a byte a value, if there are any */
#ifndef MOTE_FORMAT_COMPRESSED_PLY_H
#define MOTE_FORMAT_COMPRESSED_PLY_H

#include <stdint.h>

enum { PLY_CHUNK_ROWS = 256, PLY_SH_LEVELS = 32 /* to a unit */ };

/* The words of a vertex. */
enum { PLY_POSITION, PLY_ROTATION, PLY_SCALE, PLY_COLOR, PLY_PACKED_WORDS };

/* What a chunk has bounds for. Older files have none for colour. */
enum { PLY_POSITION_BOUNDS, PLY_SCALE_BOUNDS, PLY_COLOR_BOUNDS, PLY_BOUNDED };

typedef struct ply_chunk {
    struct ply_bounds {
        float min[3], max[3];
    } bounds[PLY_BOUNDED];
} ply_chunk;

enum { PLY_CHUNK_VALUES = sizeof(ply_chunk) / sizeof(float) };

/* Where a word keeps the three fractions of some bounds. */
typedef struct ply_fields {
    int word;
    uint32_t shift[3], largest[3];
} ply_fields;

static inline ply_fields mote_ply_fields(int bounded) {
    if (bounded == PLY_COLOR_BOUNDS) return (ply_fields){PLY_COLOR, {24, 16, 8}, {255, 255, 255}};
    return (ply_fields){
        bounded == PLY_SCALE_BOUNDS ? PLY_SCALE : PLY_POSITION, {21, 11, 0}, {2047, 1023, 2047}};
}

static inline const char *mote_ply_chunk_name(int value) {
    static const char *const names[PLY_CHUNK_VALUES] = {
        "min_x",       "min_y",       "min_z",       "max_x",       "max_y",       "max_z",
        "min_scale_x", "min_scale_y", "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z",
        "min_r",       "min_g",       "min_b",       "max_r",       "max_g",       "max_b",
    };
    return names[value];
}

static inline const char *mote_ply_word_name(int word) {
    static const char *const names[PLY_PACKED_WORDS] = {"packed_position", "packed_rotation",
                                                        "packed_scale", "packed_color"};
    return names[word];
}

#endif
