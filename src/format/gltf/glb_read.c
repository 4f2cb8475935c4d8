/* The GLB container: header | JSON chunk | BIN chunk | chunks of other kinds. */
#include "format/gltf/gltf.h"
#include "format/gltf/gltf_document.h"

enum { MAX_PADDING = 7 }; /* 3D Tiles pads a GLB to a multiple of 8 */

#define CORRUPT(...) MOTE_FAIL(error, MOTE_CORRUPT, __VA_ARGS__)

static bool find_chunks(mote_span rest, mote_span *json, mote_span *binary, mote_error *error) {
    while (rest.size >= GLB_CHUNK_HEADER_BYTES) {
        const uint8_t *header = mote_span_take(&rest, GLB_CHUNK_HEADER_BYTES);
        const uint32_t size = mote_load_u32(header), type = mote_load_u32(header + 4);
        if (size > rest.size) return CORRUPT("a GLB chunk reaches beyond the file");
        mote_span *found = type == GLB_JSON ? json : type == GLB_BIN ? binary : NULL;
        const mote_span chunk = {mote_span_take(&rest, size), size};
        if (found && found->bytes) return CORRUPT("the GLB has two chunks of one kind");
        if (found) *found = chunk;
        if (!json->bytes) break;
    }
    return json->bytes || CORRUPT("the GLB does not start with its JSON");
}

static bool decode_chunks(mote_decoding *decoding, mote_span chunks, mote_error *error) {
    mote_span json = {0}, binary = {0};
    if (!find_chunks(chunks, &json, &binary, error)) return false;
    mote_json *root = mote_json_parse(decoding->context, json, error);
    const bool decoded = root && mote_gltf_decode_scene(decoding, root, binary, error);
    mote_free(decoding->context, root);
    return decoded;
}

static bool refuse_early_end(mote_error *error) {
    return MOTE_FAIL(error, MOTE_TRUNCATED, "truncated: the GLB data ends early");
}

/* Takes nothing before the end, but refuses a wrong header as soon as it can tell. */
static bool decode(void *state, mote_decoding *decoding, mote_span *input, mote_error *error) {
    (void)state;
    if (input->size < GLB_HEADER_BYTES) return !decoding->ended || refuse_early_end(error);
    const uint32_t version = mote_load_u32(input->bytes + 4),
                   size = mote_load_u32(input->bytes + 8);
    if (version != GLB_VERSION) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "GLB version %u is not 2", version);
    }
    if (size < GLB_HEADER_BYTES || input->size > (uint64_t)size + MAX_PADDING) {
        return CORRUPT("the GLB is longer than its header says");
    }
    if (decoding->size > 0 && decoding->size < size) return refuse_early_end(error);
    if (!decoding->ended) return true;
    if (input->size < size) return refuse_early_end(error);
    const mote_span chunks = {input->bytes + GLB_HEADER_BYTES, size - GLB_HEADER_BYTES};
    return decode_chunks(decoding, chunks, error);
}

static bool recognise(mote_span head) {
    return mote_span_starts_with(head, "glTF");
}

const mote_decoder mote_glb_decoder = {.format = "glb", .recognise = recognise, .decode = decode};
