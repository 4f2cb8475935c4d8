/* Locally ordered clustering (Meister and Bittner 2018): in each pass every cluster finds its
 * cheapest partner among the next few on either side, and two that choose each other merge. */
#include "lod/cluster.h"

#include "lod/moments.h"

#include <float.h>

enum {
    WINDOW = 8,
    SHRINK = 8, /* of a block's count */
    ROOM = MOTE_BLOCK_NODES + WINDOW + 2 * MOTE_LANES,
    /* A choice is its cost's bits, with the distance to the partner in place of the lowest. */
    IS_BEHIND = 1,
    IS_ODD = 2,
    DISTANCE_SHIFT = 2,
    PARTNER_BITS = 63,
    GONE = -1,
};

/* The nodes that a cluster has yet to give a parent. */
typedef struct orphans {
    uint32_t count, nodes[MOTE_MOST_CHILDREN];
    float weights[MOTE_MOST_CHILDREN];
    float cost;  /* of the merges between them */
    float error; /* the largest of their own */
} orphans;

struct mote_cluster_room {
    const mote_lod_tree *tree;
    uint32_t count, next_node;
    float moments[MOTE_MOMENTS][ROOM];
    int32_t ahead[ROOM], behind[ROOM];
    uint16_t pairs[2][ROOM];
    uint16_t name[ROOM]; /* of each cluster's orphans, which stay where they are */
    orphans orphans[ROOM];
};

mote_cluster_room *mote_cluster_room_create(mote_context *context, mote_error *error) {
    return MOTE_NEW(context, mote_cluster_room, error);
}

static void load(mote_cluster_room *self, const uint32_t *nodes) {
    enum { AHEAD = 16 };
    const uint32_t last = self->count - 1;
    for (uint32_t first = 0; first <= last; first += MOTE_LANES) {
        uint32_t group[MOTE_LANES];
        for (uint32_t i = 0; i < MOTE_LANES; i++) {
            group[i] = nodes[MOTE_MIN(first + i, last)];
            const char *later =
                mote_rows_at(&self->tree->rows, nodes[MOTE_MIN(first + i + AHEAD, last)]);
            for (size_t byte = 0; byte < self->tree->rows.row_size + 63; byte += 64) {
                __builtin_prefetch(later + byte);
            }
        }
        const mote_moments moments = mote_moments_of_nodes(self->tree, group);
        for (int m = 0; m < MOTE_MOMENTS; m++) {
            mote_floats_store(self->moments[m] + first, moments.of[m]);
        }
        for (uint32_t i = 0; i < MOTE_LANES; i++) {
            const mote_family *family = mote_lod_family(self->tree, group[i]);
            self->name[first + i] = (uint16_t)(first + i);
            self->orphans[first + i] = (orphans){
                1, {group[i]}, {moments.of[MOTE_WEIGHT][i]}, 0, family ? family->error : 0};
        }
    }
}

static inline mote_moments adjacent(const mote_cluster_room *self, uint32_t first) {
    mote_moments moments;
#pragma GCC unroll 14
    for (int m = 0; m < MOTE_MOMENTS; m++) {
        moments.of[m] = mote_floats_load(self->moments[m] + first);
    }
    return moments;
}

static inline void lower(int32_t *choices, mote_ints offer) {
    mote_ints old;
    memcpy(&old, choices, sizeof old);
    old = mote_ints_min(old, offer);
    memcpy(choices, &old, sizeof old);
}

/* Of equal costs the even pairs win, so that a row of identical splats pairs up in one pass. */
static void choose_partners(mote_cluster_room *self) {
    const int32_t count = (int32_t)self->count;
    const mote_ints none = mote_ints_all(INT32_MAX), dearest = none & ~(2 * PARTNER_BITS + 1);
    for (int32_t i = 0; i < count; i++) {
        self->ahead[i] = self->behind[i] = INT32_MAX;
    }
    for (int32_t distance = 1; distance <= WINDOW; distance++) {
        mote_ints place = {0, 1, 2, 3};
        for (int32_t i = 0; i + distance < count; i += MOTE_LANES, place += MOTE_LANES) {
            const mote_moments a = adjacent(self, (uint32_t)i),
                               b = adjacent(self, (uint32_t)(i + distance));
            mote_moments both;
            const mote_floats cost = mote_moments_merge(&a, &b, &both);
            mote_ints offer = mote_ints_select(cost < FLT_MAX, (mote_ints)cost & dearest, dearest);
            offer |= distance << DISTANCE_SHIFT | (place & 1) * IS_ODD;
            offer = mote_ints_select(place + distance < count, offer, none);
            lower(self->ahead + i, offer);
            lower(self->behind + i + distance, offer | IS_BEHIND);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t choice = MOTE_MIN(self->ahead[i], self->behind[i]);
        const int32_t distance = (choice & PARTNER_BITS) >> DISTANCE_SHIFT;
        self->ahead[i] = choice & IS_BEHIND ? i - distance : i + distance;
    }
}

/* Where costs only rise along the list, few choices are mutual, and then one side's must do. */
static uint32_t list_pairs(mote_cluster_room *self) {
    const int32_t count = (int32_t)self->count, *partner = self->ahead;
    uint32_t pairs = 0;
    for (int32_t i = 0; i < count; i++) {
        self->pairs[0][pairs] = (uint16_t)i;
        self->pairs[1][pairs] = (uint16_t)partner[i];
        pairs += (partner[i] > i) & (partner[partner[i]] == i);
    }
    if (pairs > self->count / 64) return pairs;
    pairs = 0;
    for (int32_t i = 0; i < count; i++) {
        if (self->behind[i] == GONE || self->behind[partner[i]] == GONE) continue;
        self->behind[i] = self->behind[partner[i]] = GONE;
        self->pairs[0][pairs] = (uint16_t)i;
        self->pairs[1][pairs++] = (uint16_t)partner[i];
    }
    return pairs;
}

static mote_moments gather(const mote_cluster_room *self, const uint16_t *places) {
    mote_moments moments;
    for (int m = 0; m < MOTE_MOMENTS; m++) {
        const float *all = self->moments[m];
        moments.of[m] =
            (mote_floats){all[places[0]], all[places[1]], all[places[2]], all[places[3]]};
    }
    return moments;
}

static void pad(uint16_t *places, uint32_t count) {
    for (int i = 0; i < MOTE_LANES; i++) {
        places[count + (uint32_t)i] = 0;
    }
}

static void adopt(orphans *to, orphans *from, float cost) {
    for (uint32_t i = 0; i < from->count; i++, to->count++) {
        to->nodes[to->count] = from->nodes[i];
        to->weights[to->count] = from->weights[i];
    }
    to->cost += from->cost + cost;
    to->error = MOTE_MAX(to->error, from->error);
    from->count = 0;
}

static void merge_pairs(mote_cluster_room *self, uint32_t count) {
    uint16_t *kept = self->pairs[0], *gone = self->pairs[1];
    pad(kept, count);
    pad(gone, count);
    for (uint32_t first = 0; first < count; first += MOTE_LANES) {
        const mote_moments a = gather(self, kept + first), b = gather(self, gone + first);
        mote_moments both;
        const mote_floats cost = mote_moments_merge(&a, &b, &both);
        for (uint32_t i = first; i < MOTE_MIN(first + MOTE_LANES, count); i++) {
            for (int m = 0; m < MOTE_MOMENTS; m++) {
                self->moments[m][kept[i]] = both.of[m][i - first];
            }
            adopt(&self->orphans[self->name[kept[i]]], &self->orphans[self->name[gone[i]]],
                  cost[i - first]);
        }
    }
}

static uint32_t make_family(mote_cluster_room *self, const orphans *children) {
    mote_family *family = mote_lod_family(self->tree, self->next_node);
    family->count = children->count;
    memcpy(family->children, children->nodes, sizeof family->children);
    const float own = children->cost / (float)(children->count - 1);
    family->error = own < 1e30F ? MOTE_MAX(own, 1.05F * children->error) : 1e30F;
    return self->next_node++;
}

static void make_parents(mote_cluster_room *self, uint32_t pairs, uint32_t fewest) {
    uint16_t *places = self->pairs[0];
    uint32_t count = 0;
    for (uint32_t i = 0; i < pairs; i++) {
        places[count] = places[i];
        count += self->orphans[self->name[places[i]]].count >= fewest;
    }
    pad(places, count);
    for (uint32_t first = 0; first < count; first += MOTE_LANES) {
        const int lanes = (int)MOTE_MIN(count - first, MOTE_LANES);
        const mote_moments moments = gather(self, places + first);
        uint32_t nodes[MOTE_LANES];
        float weights[MOTE_LANES][MOTE_MOST_CHILDREN];
        for (int i = 0; i < lanes; i++) {
            orphans *children = &self->orphans[self->name[places[first + (uint32_t)i]]];
            nodes[i] = make_family(self, children);
            memcpy(weights[i], children->weights, sizeof weights[i]);
            const float error = mote_lod_family(self->tree, nodes[i])->error;
            *children = (orphans){1, {nodes[i]}, {moments.of[MOTE_WEIGHT][i]}, 0, error};
        }
        mote_moments_make_nodes(self->tree, &moments, nodes, weights, lanes);
    }
}

static void close_gaps(mote_cluster_room *self) {
    uint16_t *from = self->pairs[0];
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        from[count] = (uint16_t)i;
        self->name[count] = self->name[i];
        count += self->orphans[self->name[i]].count > 0;
    }
    for (int m = 0; m < MOTE_MOMENTS; m++) {
        for (uint32_t i = 0; i < count; i++) {
            self->moments[m][i] = self->moments[m][from[i]];
        }
    }
    self->count = count;
}

uint32_t mote_cluster(mote_cluster_room *room, const mote_lod_tree *tree, uint32_t *nodes,
                      uint32_t count, uint32_t first_free, bool is_last) {
    room->tree = tree;
    room->count = count;
    room->next_node = first_free;
    load(room, nodes);
    while (room->count > (is_last ? 1 : count / SHRINK + 1)) {
        choose_partners(room);
        const uint32_t pairs = list_pairs(room);
        merge_pairs(room, pairs);
        make_parents(room, pairs, is_last && room->count == 2 ? 2 : MOTE_FEWEST_CHILDREN);
        close_gaps(room);
    }
    uint32_t left = 0;
    for (uint32_t i = 0; i < room->count; i++) {
        const orphans *unjoined = &room->orphans[room->name[i]];
        memcpy(nodes + left, unjoined->nodes, unjoined->count * sizeof *nodes);
        left += unjoined->count;
    }
    return left;
}
