// A group counts the digits of one block.
#include "radix.glsl"

shared uint counts[DIGITS];

void main() {
    uint thread = gl_LocalInvocationIndex;
    counts[thread] = counts[thread + THREADS] = 0u;
    SYNCHRONISE;
    for (uint offset = 0u; offset < BLOCK; offset += THREADS) {
        uvec2 item;
        if (loadItem(offset, item)) atomicAdd(counts[digitOf(item)], 1u);
    }
    SYNCHRONISE;
    for (uint digit = thread; digit < DIGITS; digit += THREADS) {
        tallies[tallyOf(digit, gl_WorkGroupID.x)] = counts[digit];
    }
}
