#include "format/gltf/gltf_accessor.h"

#include "format/gltf/gltf.h"

enum { MAX_WIDTH = 4 };

#define CORRUPT(...) MOTE_FAIL(error, MOTE_CORRUPT, __VA_ARGS__)

bool mote_gltf_is_index_type(int type) {
    return type == GLTF_U8 || type == GLTF_U16 || type == GLTF_U32;
}

static size_t type_bytes(int type) {
    return type <= GLTF_U8 ? 1 : type <= GLTF_U16 ? 2 : 4;
}

static size_t element_bytes(const gltf_accessor *accessor) {
    return type_bytes(accessor->type) * (size_t)accessor->width;
}

static uint32_t load_index(int type, const uint8_t *bytes) {
    return type == GLTF_U8    ? *bytes
           : type == GLTF_U16 ? mote_load_u16(bytes)
                              : mote_load_u32(bytes);
}

static uint32_t sparse_index(const gltf_accessor *accessor, uint32_t at) {
    const int type = accessor->sparse.index_type;
    return load_index(type, accessor->sparse.indices + at * type_bytes(type));
}

static bool read_type(const mote_json *owner, int *type, mote_error *error) {
    uint64_t number;
    if (!mote_json_need_whole(owner, "componentType", UINT16_MAX, &number, error)) return false;
    *type = (int)number;
    return (*type >= GLTF_I8 && *type <= GLTF_U16) || *type == GLTF_U32 || *type == GLTF_FLOAT ||
           CORRUPT("glTF has no componentType %d", *type);
}

static bool read_width(const mote_json *owner, int *width, mote_error *error) {
    static const char *const names[MAX_WIDTH] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (*width = 1; *width <= MAX_WIDTH; ++*width) {
        if (mote_json_is_string(mote_json_get(owner, "type"), names[*width - 1])) return true;
    }
    return CORRUPT("an accessor holds neither scalars nor vectors");
}

/* Finds `count` elements of `size` bytes. They are tight if `stride` is NULL. */
static const uint8_t *find_elements(gltf_document *document, const mote_json *owner, uint32_t count,
                                    size_t size, size_t *stride, mote_error *error) {
    mote_span bytes;
    size_t step;
    if (!mote_gltf_view(document, owner, &bytes, &step, error)) return NULL;
    if (step == 0 || !stride) step = size;
    if (stride) *stride = step;
    if (step >= size && (count == 0 || (uint64_t)(count - 1) * step + size <= bytes.size)) {
        return bytes.bytes;
    }
    mote_error_set(error, MOTE_CORRUPT, "an accessor does not fit its buffer view");
    return NULL;
}

static bool open_sparse(gltf_document *document, const mote_json *sparse, gltf_accessor *accessor,
                        mote_error *error) {
    const mote_json *indices = mote_json_get(sparse, "indices");
    uint64_t number;
    int type;
    if (!mote_json_need_whole(sparse, "count", accessor->count, &number, error) ||
        !read_type(indices, &type, error)) {
        return false;
    }
    if (!mote_gltf_is_index_type(type)) return CORRUPT("sparse indices are not unsigned integers");
    const uint32_t count = accessor->sparse.count = (uint32_t)number;
    accessor->sparse.index_type = type;
    accessor->sparse.indices =
        find_elements(document, indices, count, type_bytes(type), NULL, error);
    if (!accessor->sparse.indices) return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t bound = i + 1 < count ? sparse_index(accessor, i + 1) : accessor->count;
        if (sparse_index(accessor, i) >= bound) {
            return CORRUPT("sparse indices are out of order or out of range");
        }
    }
    accessor->sparse.values = find_elements(document, mote_json_get(sparse, "values"), count,
                                            element_bytes(accessor), NULL, error);
    return accessor->sparse.values;
}

bool mote_gltf_accessor_open(gltf_document *document, const mote_json *index,
                             gltf_accessor *accessor, mote_error *error) {
    const mote_json *json = mote_gltf_find(document, "accessors", index, error);
    uint64_t count;
    if (!json || !mote_json_need_whole(json, "count", MOTE_MAX_SPLATS, &count, error)) return false;
    *accessor = (gltf_accessor){.count = (uint32_t)count,
                                .normalized = mote_json_is_true(mote_json_get(json, "normalized"))};
    if (!read_type(json, &accessor->type, error) || !read_width(json, &accessor->width, error)) {
        return false;
    }
    if (mote_json_get(json, "bufferView")) {
        accessor->bytes = find_elements(document, json, accessor->count, element_bytes(accessor),
                                        &accessor->stride, error);
        if (!accessor->bytes) return false;
    }
    const mote_json *sparse = mote_json_get(json, "sparse");
    return !sparse || open_sparse(document, sparse, accessor, error);
}

static const uint8_t *element_at(const gltf_accessor *accessor, uint32_t element) {
    static const uint8_t zeros[MAX_WIDTH * sizeof(float)];
    for (uint32_t low = 0, high = accessor->sparse.count; low < high;) {
        const uint32_t middle = (low + high) / 2, index = sparse_index(accessor, middle);
        if (index == element) return accessor->sparse.values + middle * element_bytes(accessor);
        if (index < element) low = middle + 1;
        if (index > element) high = middle;
    }
    return accessor->bytes ? accessor->bytes + element * accessor->stride : zeros;
}

static float load_component(const gltf_accessor *accessor, const uint8_t *element, int c) {
    float value, one;
    switch (accessor->type) {
    case GLTF_FLOAT: return mote_load_f32(element + 4 * c);
    case GLTF_U32: return (float)mote_load_u32(element + 4 * c);
    case GLTF_I8: value = (int8_t)element[c], one = INT8_MAX; break;
    case GLTF_U8: value = element[c], one = UINT8_MAX; break;
    case GLTF_I16: value = (int16_t)mote_load_u16(element + 2 * c), one = INT16_MAX; break;
    default: value = mote_load_u16(element + 2 * c), one = UINT16_MAX;
    }
    return accessor->normalized ? MOTE_MAX(value / one, -1) : value;
}

void mote_gltf_accessor_read(const gltf_accessor *accessor, const uint32_t *elements,
                             uint32_t count, float (*columns)[MOTE_BATCH_STRIDE]) {
    const bool is_plain =
        accessor->type == GLTF_FLOAT && accessor->bytes && !accessor->sparse.count;
    for (int c = 0; c < accessor->width; c++) {
        for (uint32_t i = 0; is_plain && i < count; i++) {
            columns[c][i] = mote_load_f32(accessor->bytes + elements[i] * accessor->stride + 4 * c);
        }
        for (uint32_t i = 0; !is_plain && i < count; i++) {
            columns[c][i] = load_component(accessor, element_at(accessor, elements[i]), c);
        }
    }
}

uint32_t mote_gltf_accessor_index(const gltf_accessor *accessor, uint32_t element) {
    return load_index(accessor->type, element_at(accessor, element));
}
