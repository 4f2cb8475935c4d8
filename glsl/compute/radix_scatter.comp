// A group moves one block's items to their places, a thread's worth at a time. Threads with the same
// digit each set a bit, and rank themselves by the bits below their own, which keeps the sort stable.
#include "radix.glsl"

const uint MASK_WORDS = THREADS / 32u;
shared uint nextPlaces[DIGITS], masks[DIGITS * MASK_WORDS];

void clearMask(uint digit) {
    for (uint i = 0u; i < MASK_WORDS; i++) {
        masks[digit * MASK_WORDS + i] = 0u;
    }
}

// How many threads before this one have the digit, and how many in all.
uvec2 rankAmong(uint digit) {
    uint thread = gl_LocalInvocationIndex, word = thread / 32u;
    ivec2 rank = ivec2(0);
    for (uint i = 0u; i < MASK_WORDS; i++) {
        uint mask = masks[digit * MASK_WORDS + i];
        uint below = i < word ? ~0u : i == word ? (1u << thread % 32u) - 1u : 0u;
        rank += bitCount(uvec2(mask & below, mask));
    }
    return uvec2(rank);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint start = sumBefore(totals[2u * thread] + totals[2u * thread + 1u]);
    for (uint digit = 2u * thread; digit < 2u * thread + 2u; digit++) {
        nextPlaces[digit] = start + tallies[tallyOf(digit, gl_WorkGroupID.x)];
        start += totals[digit];
        clearMask(digit);
    }
    for (uint offset = 0u; offset < BLOCK; offset += THREADS) {
        uvec2 item;
        bool isValid = loadItem(offset, item);
        uint digit = digitOf(item);
        SYNCHRONISE;
        if (isValid) atomicOr(masks[digit * MASK_WORDS + thread / 32u], 1u << thread % 32u);
        SYNCHRONISE;
        uvec2 rank = rankAmong(digit);
        uint place = nextPlaces[digit] + rank.x;
        SYNCHRONISE;
        if (isValid && rank.x + 1u == rank.y) {
            nextPlaces[digit] = place + 1u;
            clearMask(digit);
        }
#if IS_LAST
        if (isValid) imageStore(order, arrayTexel(int(place)), uvec4(item.y));
#else
        if (isValid) scattered[place] = item;
#endif
    }
}
