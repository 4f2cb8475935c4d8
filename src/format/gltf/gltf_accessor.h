/* glTF's typed arrays: of floats or quantised, tight or strided, dense or sparse. */
#ifndef MOTE_FORMAT_GLTF_ACCESSOR_H
#define MOTE_FORMAT_GLTF_ACCESSOR_H

#include "format/gltf/gltf_document.h"

typedef struct gltf_accessor {
    uint32_t count;
    int width; /* components in an element; 0 stands for no accessor */
    int type;
    bool normalized;
    const uint8_t *bytes; /* NULL for zeros */
    size_t stride;
    struct {
        uint32_t count;
        int index_type;
        const uint8_t *indices, *values;
    } sparse;
} gltf_accessor;

/* After this, every element below the count can be read. */
bool mote_gltf_accessor_open(gltf_document *document, const mote_json *index,
                             gltf_accessor *accessor, mote_error *error);

/* Component c of elements[i] goes to columns[c][i]. */
void mote_gltf_accessor_read(const gltf_accessor *accessor, const uint32_t *elements,
                             uint32_t count, float (*columns)[MOTE_BATCH_STRIDE]);

bool mote_gltf_is_index_type(int type);

/* For an accessor of an index type. */
uint32_t mote_gltf_accessor_index(const gltf_accessor *accessor, uint32_t element);

#endif
