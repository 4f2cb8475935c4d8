// A group adds up one digit's counts over all blocks, each thread a stretch of them.
#include "radix.glsl"

void main() {
    uint digit = gl_WorkGroupID.x, blocks = blocksOf(IS_FIRST == 1 ? keyCount : validCount);
    uint stretch = (blocks + THREADS - 1u) / THREADS;
    uint first = gl_LocalInvocationIndex * stretch, end = min(first + stretch, blocks), sum = 0u;
    for (uint block = first; block < end; block++) {
        sum += tallies[tallyOf(digit, block)];
    }
    uint before = sumBefore(sum);
    for (uint block = first; block < end; block++) {
        uint count = tallies[tallyOf(digit, block)];
        tallies[tallyOf(digit, block)] = before;
        before += count;
    }
    if (gl_LocalInvocationIndex == THREADS - 1u) totals[digit] = before;
}
