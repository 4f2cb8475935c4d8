/* Wide floats and integers over the compiler's vector types: SSE2, NEON or wasm simd128, and AVX2
 * in a file that defines MOTE_SIMD_AVX2 first. Operators work lane by lane, and a comparison gives
 * a mask of all ones or all zeros. */
#ifndef MOTE_BASE_SIMD_H
#define MOTE_BASE_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(MOTE_SIMD_AVX2)
#include <immintrin.h>
#define MOTE_LANES 8
#define MOTE_WIDE_SQRT(v) _mm256_sqrt_ps((__m256)(v))
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define MOTE_WIDE_SQRT(v) wasm_f32x4_sqrt((v128_t)(v))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define MOTE_WIDE_SQRT(v) _mm_sqrt_ps((__m128)(v))
#elif defined(__aarch64__)
#include <arm_neon.h>
#define MOTE_WIDE_SQRT(v) vsqrtq_f32((float32x4_t)(v))
#else
#define MOTE_WIDE_SQRT(v)                                                                          \
    { sqrtf((v)[0]), sqrtf((v)[1]), sqrtf((v)[2]), sqrtf((v)[3]) }
#endif

#ifndef MOTE_LANES
#define MOTE_LANES 4
#endif

typedef float mote_floats __attribute__((vector_size(4 * MOTE_LANES)));
typedef int32_t mote_ints __attribute__((vector_size(4 * MOTE_LANES)));
typedef uint32_t mote_uints __attribute__((vector_size(4 * MOTE_LANES)));

static inline mote_floats mote_floats_load(const float *values) {
    mote_floats wide;
    memcpy(&wide, values, sizeof wide);
    return wide;
}

static inline void mote_floats_store(float *values, mote_floats wide) {
    memcpy(values, &wide, sizeof wide);
}

static inline mote_floats mote_floats_abs(mote_floats v) {
    return (mote_floats)((mote_ints)v & INT32_MAX);
}

static inline mote_floats mote_floats_sqrt(mote_floats v) {
    return (mote_floats)MOTE_WIDE_SQRT(v);
}

static inline mote_ints mote_ints_all(int32_t value) {
    return (mote_ints){0} + value;
}

static inline mote_ints mote_ints_select(mote_ints mask, mote_ints yes, mote_ints no) {
    return (mask & yes) | (~mask & no);
}

static inline mote_floats mote_floats_select(mote_ints mask, mote_floats yes, mote_floats no) {
    return (mote_floats)mote_ints_select(mask, (mote_ints)yes, (mote_ints)no);
}

static inline mote_ints mote_ints_min(mote_ints a, mote_ints b) {
    return mote_ints_select(a < b, a, b);
}

static inline mote_ints mote_ints_max(mote_ints a, mote_ints b) {
    return mote_ints_select(a > b, a, b);
}

#endif
