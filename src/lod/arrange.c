/* The order of a tree's nodes in a file, and its best cut. Both go by grades of error, and within a
 * grade by a walk of the tree, which keeps neighbours together. */
#include "base/bytes.h"
#include "lod/moments.h"

enum { GRADE_SHIFT = 17, GRADES = 1 << (31 - GRADE_SHIFT) }; /* 64 to a doubling */

static uint32_t grade_of(const mote_family *family) {
    return mote_float_bits(family->error) >> GRADE_SHIFT;
}

/* Counts each family's children, less `apart`, in its grade. For mote_free. */
static uint32_t *count_by_grade(const mote_lod_tree *tree, uint32_t apart, mote_error *error) {
    uint32_t *counts = mote_alloc_zeroed(tree->context, GRADES, sizeof *counts, error);
    for (uint32_t node = tree->leaf_count; counts && node < tree->rows.count; node++) {
        const mote_family *family = mote_lod_family(tree, node);
        if (family->count > 0) counts[grade_of(family)] += family->count - apart;
    }
    return counts;
}

/* `visit` says whether to go on to the node's children. The nodes that wait are never above one
 * another, so there is room for them if `waiting` holds as many as the walk ends on. */
static inline void walk(const mote_lod_tree *tree, uint32_t *waiting,
                        bool (*visit)(void *user, uint32_t node), void *user) {
    waiting[0] = tree->root;
    for (uint32_t count = 1; count > 0;) {
        const uint32_t node = waiting[--count];
        if (!visit(user, node)) continue;
        const mote_family *family = mote_lod_family(tree, node);
        for (uint32_t i = family->count; i-- > 0;) {
            waiting[count++] = family->children[i];
            __builtin_prefetch(mote_lod_family(tree, family->children[i]));
        }
    }
}

/* ---- The whole tree ---- */

enum { FIRST_BAND = 1 << 14, MOST_BANDS = 32 };

typedef struct arrangement {
    const mote_lod_tree *tree;
    uint32_t *bands; /* by grade */
    uint32_t next[MOST_BANDS];
    uint32_t *nodes, *starts;
} arrangement;

/* Each band is three times as large as all before it. With more bands a near view would need more
 * chunks, and with fewer a far one. */
static uint32_t find_bands(arrangement *self) {
    uint32_t total = 1, band = 0;
    uint64_t end = FIRST_BAND;
    self->next[0] = total;
    for (uint32_t grade = GRADES; grade-- > 0;) {
        for (; total + self->bands[grade] > end; end *= 4) {
            self->next[++band] = total;
        }
        total += self->bands[grade];
        self->bands[grade] = band;
    }
    return total;
}

static bool place_children(void *user, uint32_t node) {
    arrangement *self = user;
    const mote_family *family = mote_lod_family(self->tree, node);
    if (!family) return false;
    uint32_t *next = &self->next[self->bands[grade_of(family)]];
    self->starts[node - self->tree->leaf_count] = *next;
    memcpy(self->nodes + *next, family->children, family->count * sizeof(uint32_t));
    *next += family->count;
    return true;
}

uint32_t *mote_lod_arrange(const mote_lod_tree *tree, uint32_t *count, uint32_t **starts,
                           mote_error *error) {
    mote_context *context = tree->context;
    arrangement self = {.tree = tree, .bands = count_by_grade(tree, 0, error)};
    uint32_t *waiting =
        self.bands ? mote_alloc(context, tree->leaf_count, sizeof(uint32_t), error) : NULL;
    *starts = self.starts =
        waiting ? mote_alloc(context, tree->families.count, sizeof(uint32_t), error) : NULL;
    if (self.starts)
        self.nodes = mote_alloc(context, *count = find_bands(&self), sizeof(uint32_t), error);
    if (self.nodes) {
        self.nodes[0] = tree->root;
        walk(tree, waiting, place_children, &self);
    }
    mote_free(context, waiting);
    mote_free(context, self.bands);
    return self.nodes;
}

/* ---- A cut ---- */

typedef struct cut {
    const mote_lod_tree *tree;
    uint32_t last_grade, spare; /* nodes of that grade are opened while there are splats to spare */
    uint32_t *nodes, count;
} cut;

/* Lets the node stand for all but its last few children, which then go beside it. */
static void shed_children(cut *self, uint32_t node) {
    mote_family *family = mote_lod_family(self->tree, node);
    for (; self->spare > 0; self->spare--) {
        self->nodes[self->count++] = family->children[--family->count];
    }
    float weights[1][MOTE_MOST_CHILDREN];
    mote_moments sum = {0};
    for (uint32_t i = 0; i < family->count; i++) {
        const uint32_t child = family->children[i];
        const mote_moments before = sum, own = mote_moments_of_nodes(
                                             self->tree, (uint32_t[]){child, child, child, child});
        weights[0][i] = own.of[MOTE_WEIGHT][0];
        sum = own;
        if (i > 0) mote_moments_merge(&before, &own, &sum);
    }
    mote_moments_make_nodes(self->tree, &sum, &node, weights, 1);
}

static bool open_or_keep(void *user, uint32_t node) {
    cut *self = user;
    const mote_family *family = mote_lod_family(self->tree, node);
    if (family && grade_of(family) > self->last_grade) return true;
    if (family && grade_of(family) == self->last_grade && self->spare > 0) {
        if (family->count - 1 <= self->spare) {
            self->spare -= family->count - 1;
            return true;
        }
        shed_children(self, node);
    }
    self->nodes[self->count++] = node;
    return false;
}

uint32_t *mote_lod_cut(mote_lod_tree *tree, uint32_t count, mote_error *error) {
    uint32_t *gains = count_by_grade(tree, 1, error);
    uint32_t *waiting = gains ? mote_alloc(tree->context, count, sizeof *waiting, error) : NULL;
    cut self = {.tree = tree, .last_grade = GRADES - 1, .spare = count - 1};
    self.nodes = waiting ? mote_alloc(tree->context, count, sizeof *self.nodes, error) : NULL;
    if (self.nodes) {
        while (self.last_grade > 0 && gains[self.last_grade] < self.spare) {
            self.spare -= gains[self.last_grade--];
        }
        walk(tree, waiting, open_or_keep, &self);
    }
    mote_free(tree->context, waiting);
    mote_free(tree->context, gains);
    return self.nodes;
}
