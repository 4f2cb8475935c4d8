/* A least-significant-digit radix sort in one or two passes. Each thread owns a slice of the input
 * and a counter per bucket; ordering the counters by bucket and then by slice keeps it stable. */
#include "sort/sort.h"

#include "base/context.h"
#include "base/jobs.h"
#include "base/memory.h"

#include <string.h>

/* Below this, waking another thread costs more than it saves. */
enum { MIN_SLICE = 1 << 15 };

/* The high digit is mostly exponent, so few of its buckets are ever touched and it can be wide. */
static int low_digit_bits(int bits) {
    return bits == 16 ? 0 : bits == 24 ? 11 : 16;
}

static uint32_t most_buckets(int bits) {
    return 1U << (bits - low_digit_bits(bits));
}

typedef struct entry {
    uint32_t key, index;
} entry;

static uint32_t slices_for(const mote_context *context, uint32_t count) {
    return MOTE_MIN(count / MIN_SLICE + 1, (uint32_t)context->threads);
}

static bool allocate(mote_sorter *sorter, mote_context *context, uint32_t capacity, int bits,
                     mote_error *error) {
    const size_t scratch_size = low_digit_bits(bits) ? sizeof(entry) : sizeof(uint32_t);
    *sorter = (mote_sorter){.context = context, .capacity = capacity, .bits = bits};
    sorter->items = mote_alloc(context, capacity, sizeof(uint32_t), error);
    if (sorter->items && bits == MOTE_SORTED_ELSEWHERE) return true;
    sorter->scratch = mote_alloc(context, capacity, scratch_size, error);
    sorter->counters = mote_alloc(context, slices_for(context, capacity),
                                  most_buckets(bits) * sizeof(uint32_t), error);
    if (sorter->items && sorter->scratch && sorter->counters) return true;
    mote_sorter_destroy(sorter);
    return false;
}

bool mote_sorter_prepare(mote_sorter *sorter, mote_context *context, uint32_t count, int bits,
                         mote_error *error) {
    if (sorter->context != context || sorter->bits != bits || sorter->capacity < count ||
        sorter->capacity / 4 > count) {
        mote_sorter_destroy(sorter);
        if (!allocate(sorter, context, count, bits, error)) return false;
    }
    sorter->count = count;
    sorter->slices = slices_for(context, count);
    return true;
}

void mote_sorter_destroy(mote_sorter *sorter) {
    mote_free(sorter->context, sorter->items);
    mote_free(sorter->context, sorter->scratch);
    mote_free(sorter->context, sorter->counters);
    *sorter = (mote_sorter){0};
}

typedef struct slice {
    uint32_t first, end;
    uint32_t *counters;
} slice;

static slice slice_of(const mote_sorter *sorter, uint32_t index) {
    return (slice){(uint32_t)((uint64_t)sorter->count * index / sorter->slices),
                   (uint32_t)((uint64_t)sorter->count * (index + 1) / sorter->slices),
                   sorter->counters + (size_t)index * most_buckets(sorter->bits)};
}

typedef struct key_task {
    const mote_sorter *sorter;
    const mote_key_run *runs;
} key_task;

static void make_keys(void *user, uint32_t index) {
    const key_task *task = user;
    const slice own = slice_of(task->sorter, index);
    mote_keys_of_runs(task->runs, own.first, own.end, task->sorter->items);
}

void mote_sorter_make_keys(mote_sorter *sorter, const mote_key_run *runs) {
    mote_parallel_for(sorter->context, sorter->slices, make_keys, &(key_task){sorter, runs});
}

static uint32_t first_pass_buckets(int bits) {
    return low_digit_bits(bits) ? 1U << low_digit_bits(bits) : most_buckets(bits);
}

static void count_keys(void *user, uint32_t index) {
    const mote_sorter *sorter = user;
    const slice own = slice_of(sorter, index);
    const uint32_t *keys = sorter->items, mask = first_pass_buckets(sorter->bits) - 1;
    memset(own.counters, 0, (mask + 1) * sizeof *own.counters);
    for (uint32_t i = own.first; i < own.end; i++) {
        own.counters[keys[i] & mask]++;
    }
}

static void scatter_keys_to_indices(void *user, uint32_t index) {
    const mote_sorter *sorter = user;
    const slice own = slice_of(sorter, index);
    const uint32_t *keys = sorter->items;
    uint32_t *indices = sorter->scratch;
    for (uint32_t i = own.first; i < own.end; i++) {
        indices[own.counters[keys[i]]++] = i;
    }
}

static void scatter_keys_to_entries(void *user, uint32_t index) {
    const mote_sorter *sorter = user;
    const slice own = slice_of(sorter, index);
    const int shift = low_digit_bits(sorter->bits);
    const uint32_t *keys = sorter->items, mask = (1U << shift) - 1;
    entry *entries = sorter->scratch;
    for (uint32_t i = own.first; i < own.end; i++) {
        const uint32_t key = keys[i];
        entries[own.counters[key & mask]++] = (entry){key >> shift, i};
    }
}

static void count_entries(void *user, uint32_t index) {
    const mote_sorter *sorter = user;
    const slice own = slice_of(sorter, index);
    const entry *entries = sorter->scratch;
    memset(own.counters, 0, most_buckets(sorter->bits) * sizeof *own.counters);
    for (uint32_t i = own.first; i < own.end; i++) {
        own.counters[entries[i].key]++;
    }
}

static void scatter_entries_to_indices(void *user, uint32_t index) {
    const mote_sorter *sorter = user;
    const slice own = slice_of(sorter, index);
    const entry *entries = sorter->scratch;
    uint32_t *indices = sorter->items;
    for (uint32_t i = own.first; i < own.end; i++) {
        const entry next = entries[i];
        indices[own.counters[next.key]++] = next.index;
    }
}

/* Returns where the last bucket starts. */
static uint32_t run_pass(mote_sorter *sorter, uint32_t buckets, void (*count)(void *, uint32_t),
                         void (*scatter)(void *, uint32_t)) {
    mote_parallel_for(sorter->context, sorter->slices, count, sorter);
    const size_t stride = most_buckets(sorter->bits), slices = sorter->slices;
    uint32_t *counters = sorter->counters, position = 0;
    for (uint32_t bucket = 0; bucket < buckets; bucket++) {
        for (size_t index = 0; index < slices; index++) {
            const uint32_t size = counters[index * stride + bucket];
            counters[index * stride + bucket] = position;
            position += size;
        }
    }
    const uint32_t last_start = counters[buckets - 1];
    mote_parallel_for(sorter->context, sorter->slices, scatter, sorter);
    return last_start;
}

uint32_t mote_sorter_sort(mote_sorter *sorter) {
    const uint32_t buckets = most_buckets(sorter->bits);
    if (low_digit_bits(sorter->bits) > 0) {
        run_pass(sorter, first_pass_buckets(sorter->bits), count_keys, scatter_keys_to_entries);
        return run_pass(sorter, buckets, count_entries, scatter_entries_to_indices);
    }
    const uint32_t valid = run_pass(sorter, buckets, count_keys, scatter_keys_to_indices);
    uint32_t *order = sorter->scratch;
    sorter->scratch = sorter->items;
    sorter->items = order;
    return valid;
}
