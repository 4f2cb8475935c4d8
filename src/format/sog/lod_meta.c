#include "format/sog/lod_meta.h"

#include "base/error.h"
#include "base/memory.h"

#include <mote/cloud.h>

typedef struct visit {
    const mote_json *names;
    mote_take_leaf *take;
    void *user;
    mote_lod_leaf leaf;
} visit;

static bool parse_level(const char *key, uint32_t *level, mote_error *error) {
    enum { TOO_HIGH = 1000 };
    const char *digit = key;
    for (*level = 0; *digit >= '0' && *digit <= '9' && *level < TOO_HIGH; digit++) {
        *level = 10 * *level + (uint32_t)(*digit - '0');
    }
    return (digit > key && !*digit && *level < TOO_HIGH) ||
           MOTE_FAIL(error, MOTE_CORRUPT, "\"%s\" is not a level of detail", key);
}

static bool add_run(visit *self, const mote_json *lod, mote_error *error) {
    uint32_t level;
    uint64_t file, offset, count;
    if (!parse_level(lod->key, &level, error)) return false;
    if (lod->type == MOTE_JSON_NULL) return true;
    if (!mote_json_need_whole(lod, "count", MOTE_MAX_SPLATS - 1, &count, error)) return false;
    if (count == 0) return true;
    if (!mote_json_need_whole(lod, "file", UINT32_MAX, &file, error) ||
        !mote_json_need_whole(lod, "offset", MOTE_MAX_SPLATS, &offset, error)) {
        return false;
    }
    const char *path = mote_json_string(mote_json_at(self->names, file));
    if (!path) return MOTE_FAIL(error, MOTE_CORRUPT, "chunk %u has no name", (unsigned)file);
    mote_lod_leaf *leaf = &self->leaf;
    uint32_t place = leaf->count;
    for (; place > 0 && leaf->runs[place - 1].level > level; place--) {
        leaf->runs[place] = leaf->runs[place - 1];
    }
    leaf->runs[place] =
        (mote_lod_run){level, (uint32_t)file, (uint32_t)offset, (uint32_t)count, path};
    leaf->count = MOTE_MIN(leaf->count + 1, MOTE_MOST_LEVELS);
    return true;
}

/* The JSON's limit on nesting bounds the recursion. */
static bool visit_node(visit *self, const mote_json *node, mote_error *error) {
    const mote_json *children = mote_json_get(node, "children"),
                    *lods = mote_json_get(node, "lods");
    if (!node || node->type != MOTE_JSON_OBJECT || (lods && lods->type != MOTE_JSON_OBJECT)) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "a node of the \"tree\" is missing or malformed");
    }
    for (uint32_t i = 0; i < mote_json_length(children); i++) {
        if (!visit_node(self, mote_json_at(children, i), error)) return false;
    }
    if (!lods) return true;
    self->leaf = (mote_lod_leaf){0};
    mote_json_numbers(mote_json_get(mote_json_get(node, "bound"), "min"), self->leaf.min, 3);
    mote_json_numbers(mote_json_get(mote_json_get(node, "bound"), "max"), self->leaf.max, 3);
    for (uint32_t i = 0; i < lods->count; i++) {
        if (!add_run(self, &lods->items[i], error)) return false;
    }
    return self->take(self->user, &self->leaf, error);
}

bool mote_lod_meta_visit(const mote_json *root, mote_take_leaf *take, void *user,
                         mote_error *error) {
    uint64_t version = 1;
    if (!mote_json_allow_whole(root, "version", UINT32_MAX, &version, error)) return false;
    if (version != 1) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "it is streamed SOG version %u, and Mote reads 1",
                         (unsigned)version);
    }
    visit self = {.names = mote_json_get(root, "filenames"), .take = take, .user = user};
    return visit_node(&self, mote_json_get(root, "tree"), error);
}

const char *mote_lod_meta_environment(const mote_json *root) {
    const char *path = mote_json_string(mote_json_get(root, "environment"));
    return path && *path ? path : NULL;
}
