/* The words and numbers of glTF that reading and writing share. */
#ifndef MOTE_FORMAT_GLTF_H
#define MOTE_FORMAT_GLTF_H

#include <math.h>

#define GLTF_SPLATTING "KHR_gaussian_splatting"

enum { GLTF_I8 = 5120, GLTF_U8, GLTF_I16, GLTF_U16, GLTF_U32 = 5125, GLTF_FLOAT };

enum {
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
    GLB_VERSION = 2,
    GLB_JSON = 0x4E4F534A,
    GLB_BIN = 0x004E4942,
};

static inline float gltf_srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static inline float gltf_linear_to_srgb(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

#endif
