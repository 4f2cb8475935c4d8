/* A glTF's JSON, and the bytes that it points to. */
#ifndef MOTE_FORMAT_GLTF_DOCUMENT_H
#define MOTE_FORMAT_GLTF_DOCUMENT_H

#include "base/json.h"
#include "format/decoder.h"

typedef struct gltf_document {
    mote_decoding *decoding;
    const mote_json *root;
    mote_span binary;     /* a GLB's BIN chunk */
    mote_buffer *buffers; /* the others, each loaded on first use */
    uint64_t size;        /* of all that has been loaded */
} gltf_document;

/* Emits the splats of the document's scene. `binary` may be empty. */
bool mote_gltf_decode_scene(mote_decoding *decoding, const mote_json *root, mote_span binary,
                            mote_error *error);

void mote_gltf_document_release(gltf_document *document);

/* The object that `index` names in one of the root's arrays, such as "nodes". */
const mote_json *mote_gltf_find(const gltf_document *document, const char *array,
                                const mote_json *index, mote_error *error);

/* The bytes of the view that owner.bufferView names, from owner.byteOffset on. They last as long as
 * the document. *stride is 0 unless the view has one. */
bool mote_gltf_view(gltf_document *document, const mote_json *owner, mote_span *bytes,
                    size_t *stride, mote_error *error);

#endif
