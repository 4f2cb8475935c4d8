#include "format/rad/rad.h"

#include "splat/batch.h"

const struct rad_property_facts mote_rad_properties[RAD_PROPERTIES] = {
    {"center", 3, MOTE_CENTER},
    {"alpha", 1, MOTE_OPACITY},
    {"rgb", 3, MOTE_DC},
    {"scales", 3, MOTE_LOG_SCALE},
    {"orientation", 3, MOTE_ROTATION},
    {"sh1", 9, MOTE_SH},
    {"sh2", 15, MOTE_SH + 9},
    {"sh3", 21, MOTE_SH + 24},
    {"sh1_code", 9, MOTE_SH},
    {"sh2_code", 15, MOTE_SH + 9},
    {"sh3_code", 21, MOTE_SH + 24},
    {"sh_label", 1, 0},
    {"child_count", 1, 0},
    {"child_start", 1, 0},
};

const struct rad_encoding_facts mote_rad_encodings[RAD_ENCODINGS] = {
    {"f32", 4},      {"f16", 2}, {"f32_lebytes", 4}, {"f16_lebytes", 2}, {"r8", 1},
    {"r8_delta", 1}, {"s8", 1},  {"s8_delta", 1},    {"ln_0r8", 1},      {"ln_f16", 2},
    {"oct88r8", 1},  {"u16", 2}, {"u32", 4},
};
