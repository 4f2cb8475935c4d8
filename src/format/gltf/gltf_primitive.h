/* A glTF primitive that holds splats: in attributes, by any draft of the extension, or in an SPZ.
 */
#ifndef MOTE_FORMAT_GLTF_PRIMITIVE_H
#define MOTE_FORMAT_GLTF_PRIMITIVE_H

#include "format/gltf/gltf_accessor.h"
#include "splat/transform.h"

#define GLTF_SPZ "KHR_gaussian_splatting_compression_spz_2"
#define GLTF_OLDER_SPZ "KHR_gaussian_splatting_compression_spz"
#define GLTF_OLDEST_SPZ "KHR_spz_gaussian_splats_compression"

typedef struct gltf_primitive {
    uint32_t count;
    int sh_degree;
    bool antialiased;
    bool is_linear;           /* its colours are linear light, not sRGB */
    const char *strange_word; /* a kernel or colour space that Mote does not know */

    mote_span spz; /* if it has bytes, it has all values */
    bool spz_is_local;

    gltf_accessor indices, position, rotation, scale, opacity, color;
    gltf_accessor sh[1 + MOTE_MAX_SH_COEFFICIENTS]; /* from degree 0 */
} gltf_primitive;

bool mote_gltf_is_splat_primitive(const mote_json *json);

bool mote_gltf_primitive_open(gltf_document *document, const mote_json *json,
                              gltf_primitive *primitive, mote_error *error);

/* What applies to a primitive's splats on their way out. */
typedef struct gltf_emitter {
    mote_decoding *decoding;
    const gltf_primitive *primitive;
    const mote_transform *transform; /* NULL for none */
    bool has_log_scales;
} gltf_emitter;

/* In gltf_splats.c. */
bool mote_gltf_has_negative_scale(const gltf_primitive *primitive, mote_batch *scratch);
bool mote_gltf_emit_attributes(const gltf_emitter *emitter, mote_error *error);

/* For a batch whose SH is filled as far as the primitive has it. */
bool mote_gltf_emit_batch(const gltf_emitter *emitter, mote_error *error);

/* In gltf_spz.c. The first sets the count, the SH degree and the antialiased flag. */
bool mote_gltf_peek_spz(mote_context *context, gltf_primitive *primitive, mote_error *error);
bool mote_gltf_emit_spz(const gltf_emitter *emitter, mote_error *error);

#endif
