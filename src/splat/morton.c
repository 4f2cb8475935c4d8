#include "splat/morton.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { AXIS_BITS = 10, CELLS = 1 << AXIS_BITS, CROWD = 32, FEW = 96 };

/* Each item is a point's code above its index. */
typedef struct sorter {
    const float *centers;
    size_t stride;
    uint64_t *spare;
} sorter;

static const float *center_of(const sorter *self, uint64_t item) {
    return self->centers + (uint32_t)item * self->stride;
}

/* Puts two zeros between each two of ten bits. */
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

/* Cells are cubes, which keeps runs of a flat scene compact. False if all points are one. */
static bool assign_codes(const sorter *self, uint64_t *items, size_t count) {
    float least[3] = {INFINITY, INFINITY, INFINITY}, most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const float *center = center_of(self, items[i]);
        for (int a = 0; a < 3; a++) {
            least[a] = MOTE_MIN(least[a], center[a]);
            most[a] = MOTE_MAX(most[a], center[a]);
        }
    }
    double side = 0;
    for (int a = 0; a < 3; a++) {
        side = MOTE_MAX(side, (double)most[a] - least[a]);
    }
    if (side == 0) return false;
    const double cells_per_unit = (CELLS - 0.001) / side;
    for (size_t i = 0; i < count; i++) {
        const float *center = center_of(self, items[i]);
        uint64_t code = 0;
        for (int a = 0; a < 3; a++) {
            code |= spread((uint32_t)(((double)center[a] - least[a]) * cells_per_unit)) << a;
        }
        items[i] = code << 32 | (uint32_t)items[i];
    }
    return true;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift) {
    uint32_t starts[CELLS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i] >> shift) % CELLS + 1]++;
    }
    for (int digit = 1; digit < CELLS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i] >> shift) % CELLS]++] = from[i];
    }
}

static void sort_by_insertion(uint64_t *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1] > item; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

/* For a few items, clearing and summing the digits' counts would be most of the work. */
static void sort_by_code(const sorter *self, uint64_t *items, size_t count) {
    if (count <= FEW) {
        sort_by_insertion(items, count);
        return;
    }
    sort_by_digit(items, self->spare, count, 32);
    sort_by_digit(self->spare, items, count, 32 + AXIS_BITS);
    sort_by_digit(items, self->spare, count, 32 + 2 * AXIS_BITS);
    memcpy(items, self->spare, count * sizeof *items);
}

/* A crowded cell is sorted again within its own bounds, so far outliers do no harm. */
// NOLINTNEXTLINE(misc-no-recursion): each level is 1,024 times smaller, and floats run out
static void sort_points(const sorter *self, uint64_t *items, size_t count) {
    if (!assign_codes(self, items, count)) return;
    sort_by_code(self, items, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end] >> 32 == items[first] >> 32) {
            end++;
        }
        if (end - first > CROWD) sort_points(self, items + first, end - first);
    }
}

uint32_t *mote_morton_order(mote_context *context, const float *centers, size_t stride,
                            uint32_t count, mote_error *error) {
    uint64_t *items = mote_alloc(context, count, 2 * sizeof *items, error);
    uint32_t *order = items ? mote_alloc(context, count, sizeof *order, error) : NULL;
    if (order) {
        for (uint32_t i = 0; i < count; i++) {
            items[i] = i;
        }
        sort_points(&(sorter){centers, stride, items + count}, items, count);
        for (uint32_t i = 0; i < count; i++) {
            order[i] = (uint32_t)items[i];
        }
    }
    mote_free(context, items);
    return order;
}
