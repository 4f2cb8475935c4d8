#include "sort/remote.h"

enum { ALIGNMENT = 8 };

typedef enum kind { POINTS, FORGET, SORT } kind;

typedef struct heading {
    const mote_points *points;
    kind kind;
    uint32_t capacity, first, count;
    int bits;
} heading;

typedef struct mote_points_copy {
    struct mote_points_copy *next;
    const mote_points *original;
    mote_points points;
} copy;

static void put(mote_builder *message, const void *bytes, size_t size) {
    mote_put(message, bytes, size);
    mote_put_padding(message, ALIGNMENT, 0);
}

static const void *take(mote_span *message, size_t size) {
    return mote_span_take(message, (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
}

void mote_remote_put_points(mote_builder *message, const mote_points *points, uint32_t capacity,
                            uint32_t first, uint32_t count) {
    put(message, &(heading){points, POINTS, capacity, first, count, 0}, sizeof(heading));
    for (int axis = 0; axis < 3; axis++) {
        put(message, points->axis[axis] + first, count * sizeof(float));
    }
    put(message, points->size + first, count * sizeof(uint16_t));
}

void mote_remote_put_forget(mote_builder *message, const mote_points *points) {
    put(message, &(heading){.points = points, .kind = FORGET}, sizeof(heading));
}

void mote_remote_put_sort(mote_builder *message, const mote_key_run *runs, uint32_t count, int bits,
                          const uint32_t *keys) {
    put(message, &(heading){.kind = SORT, .count = count, .bits = bits}, sizeof(heading));
    put(message, runs, count * sizeof *runs);
    for (uint32_t i = 0; i < count; keys += runs[i++].count) {
        const uint32_t *words = runs[i].points ? runs[i].indices : keys;
        if (words) put(message, words, runs[i].available * sizeof *words);
    }
}

static copy **find_copy(mote_sort_server *server, const mote_points *original) {
    copy **link = &server->copies;
    while (*link && (*link)->original != original) {
        link = &(*link)->next;
    }
    return link;
}

static void forget(mote_sort_server *server, copy **link) {
    copy *gone = *link;
    if (!gone) return;
    *link = gone->next;
    mote_points_destroy(&gone->points, server->context);
    mote_free(server->context, gone);
}

static bool take_points(mote_sort_server *server, const heading *head, mote_span *message,
                        mote_error *error) {
    copy **link = find_copy(server, head->points);
    if (!*link) {
        if (head->first > 0) return MOTE_FAIL(error, MOTE_IO, "points have been lost");
        if (!(*link = MOTE_NEW(server->context, copy, error))) return false;
        (*link)->original = head->points;
        if (!mote_points_create(&(*link)->points, server->context, head->capacity, error)) {
            forget(server, link);
            return false;
        }
    }
    const mote_points *points = &(*link)->points;
    const size_t floats = head->count * sizeof(float), halves = head->count * sizeof(uint16_t);
    for (int axis = 0; axis < 3; axis++) {
        memcpy(points->axis[axis] + head->first, take(message, floats), floats);
    }
    memcpy(points->size + head->first, take(message, halves), halves);
    mote_points_enclose(points, head->first, head->count);
    return true;
}

/* Points each run at this side's memory, and puts the keys that came with it in place. */
static bool settle_runs(mote_sort_server *server, mote_key_run *runs, uint32_t count,
                        mote_span *message, mote_error *error) {
    uint32_t *keys = server->sorter.items;
    for (mote_key_run *run = runs; run < runs + count; keys += run++->count) {
        const size_t size = run->available * sizeof *keys;
        if (!run->points) {
            memcpy(keys, take(message, size), size);
            continue;
        }
        if (run->indices) run->indices = take(message, size);
        const copy *known = *find_copy(server, run->points);
        if (!known && run->available > 0) return MOTE_FAIL(error, MOTE_IO, "points have been lost");
        run->points = known ? &known->points : NULL;
    }
    return true;
}

static bool take_sort(mote_sort_server *server, const heading *head, mote_span *message,
                      mote_error *error) {
    mote_key_run *runs = mote_alloc(server->context, head->count, sizeof *runs, error);
    if (!runs) return false;
    memcpy(runs, take(message, head->count * sizeof *runs), head->count * sizeof *runs);
    uint32_t slots = 0;
    for (uint32_t i = 0; i < head->count; i++) {
        slots += runs[i].count;
    }
    const bool is_ready =
        mote_sorter_prepare(&server->sorter, server->context, slots, head->bits, error) &&
        settle_runs(server, runs, head->count, message, error);
    if (is_ready) {
        mote_sorter_make_keys(&server->sorter, runs);
        server->visible = mote_sorter_sort(&server->sorter);
    }
    mote_free(server->context, runs);
    return is_ready;
}

bool mote_sort_server_take(mote_sort_server *server, mote_span messages, mote_error *error) {
    bool taken = true;
    while (taken && messages.size > 0) {
        const heading *head = take(&messages, sizeof *head);
        switch (head->kind) {
        case POINTS: taken = take_points(server, head, &messages, error); break;
        case FORGET: forget(server, find_copy(server, head->points)); break;
        case SORT: taken = take_sort(server, head, &messages, error); break;
        }
    }
    return taken;
}

void mote_sort_server_close(mote_sort_server *server) {
    while (server->copies) {
        forget(server, &server->copies);
    }
    mote_sorter_destroy(&server->sorter);
}
