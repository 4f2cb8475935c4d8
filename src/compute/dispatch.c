#include "compute/dispatch.h"

static uint32_t divide_up(uint32_t count, uint32_t unit) {
    return count / unit + (count % unit > 0);
}

/* A run of groups that is too long for one side is folded into rows of equal length. */
void mote_dispatch_threads(uint32_t count) {
    if (count == 0) return;
    const uint32_t groups = divide_up(count, MOTE_GROUP_THREADS);
    const uint32_t rows = divide_up(groups, MOTE_MOST_GROUPS);
    glDispatchCompute(divide_up(groups, rows), rows, 1);
}

bool mote_dispatch_groups(uint32_t across, uint32_t down, mote_error *error) {
    if (MOTE_MAX(across, down) > MOTE_MOST_GROUPS) {
        return MOTE_FAIL(error, MOTE_LIMIT, "%u by %u groups are more than %d along a side", across,
                         down, MOTE_MOST_GROUPS);
    }
    glDispatchCompute(across, down, 1);
    return true;
}

void mote_dispatch_indirectly(const mote_storage_buffer *arguments, uint32_t first) {
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, arguments->id);
    glDispatchComputeIndirect((GLintptr)(first * sizeof(uint32_t)));
}

void mote_dispatch_barrier(void) {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}
