#include "base/memory.h"
#include "support/test.h"

#include <mote/noise.h>

enum { SEED = 7, SAMPLES = 2000 };

static double corner(double x, double y) {
    return mote_lattice_hash((uint32_t)(int32_t)x, (uint32_t)(int32_t)y, SEED) / 4294967296.0;
}

static double quintic(double t) {
    return 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
}

static double evaluate(const mote_noise_desc *noise, double x, double y) {
    switch (noise->kind) {
    case MOTE_NOISE_PERIODIC:
        return mote_periodic_noise(x, y, noise->seed, noise->period[0], noise->period[1]);
    case MOTE_NOISE_FBM: return mote_fbm(x, y, noise->seed, noise->octaves);
    case MOTE_NOISE_RIDGED: return mote_ridged_noise(x, y, noise->seed, noise->octaves);
    default: return mote_value_noise(x, y, noise->seed);
    }
}

static const mote_noise_desc NOISES[] = {
    {.kind = MOTE_NOISE_VALUE, .seed = 1, .octaves = 5, .period = {2, 2}},
    {.kind = MOTE_NOISE_PERIODIC, .seed = 2, .period = {3, 1}},
    {.kind = MOTE_NOISE_PERIODIC, .seed = 3, .period = {0, UINT32_MAX}},
    {.kind = MOTE_NOISE_FBM, .seed = UINT32_MAX},
    {.kind = MOTE_NOISE_FBM, .seed = 4, .octaves = 1000},
    {.kind = MOTE_NOISE_RIDGED, .seed = 5, .octaves = 6},
};

/* The expected numbers of these two tests were computed in JavaScript. */
TEST(noise_random_is_mulberry32) {
    static const uint32_t runs[][5] = {
        {0, 1144304738, 1416247, 958946056, 627933444},
        {1, 2693262067, 11749833, 2265367787, 4213581821},
        {UINT32_MAX, 3850105811, 813802916, 3073704848, 4054706436},
    };
    for (size_t run = 0; run < MOTE_COUNT_OF(runs); run++) {
        mote_random whole = {runs[run][0]}, unit = whole;
        for (int i = 1; i < 5; i++) {
            CHECK_EQUAL(mote_random_next(&whole), runs[run][i]);
            CHECK(mote_random_unit(&unit) == runs[run][i] / 4294967296.0);
        }
    }
}

TEST(noise_hash_has_known_values) {
    CHECK_EQUAL(mote_lattice_hash(0, 0, 0), 3079028028);
    CHECK_EQUAL(mote_lattice_hash(1, 2, 3), 1969771811);
    CHECK_EQUAL(mote_lattice_hash(UINT32_MAX, 1u << 31, UINT32_MAX), 3118955046);
}

TEST(noise_hash_flips_half_of_its_bits_between_neighbours) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        for (int bit = 0; bit < 32; bit++) {
            uint32_t flips = 0;
            for (uint32_t i = 0; i < SAMPLES; i++) {
                uint32_t x = i % 50, y = i / 50;
                uint32_t next = mote_lattice_hash(x + (axis == 0), y + (axis == 1), axis == 2);
                flips += (mote_lattice_hash(x, y, 0) ^ next) >> bit & 1;
            }
            CHECK_NEAR((double)flips / SAMPLES, 0.5, 0.05);
        }
    }
}

TEST(noise_value_is_a_quintic_blend_of_its_corners) {
    for (int i = 0; i < SAMPLES; i++) {
        double x = test_uniform(-9, 9), y = test_uniform(-9, 9), left = floor(x), top = floor(y);
        double u = quintic(x - left), v = quintic(y - top);
        double expected = (1 - u) * (1 - v) * corner(left, top) +
                          u * (1 - v) * corner(left + 1, top) +
                          (1 - u) * v * corner(left, top + 1) + u * v * corner(left + 1, top + 1);
        CHECK_NEAR(mote_value_noise(x, y, SEED), expected, 1e-13);
        CHECK(mote_value_noise(left, top, SEED) == corner(left, top));
    }
}

TEST(noise_octaves_follow_their_formulae) {
    for (int i = 0; i < SAMPLES; i++) {
        double x = test_uniform(-9, 9), y = test_uniform(-9, 9), fbm = 0, ridged = 0;
        for (uint32_t k = 0; k < 4; k++) {
            double weight = pow(0.5, k) / 1.875;
            double folded = mote_value_noise(x * pow(2.11, k), y * pow(2.11, k), SEED + k);
            fbm += weight * mote_value_noise(x * pow(2.07, k), y * pow(2.07, k), SEED + k);
            ridged += weight * pow(1 - fabs(2 * folded - 1), 2);
        }
        CHECK_NEAR(mote_fbm(x, y, SEED, 0), fbm, 1e-12);
        CHECK_NEAR(mote_ridged_noise(x, y, SEED, -1), ridged, 1e-12);
        CHECK(mote_fbm(x, y, SEED, 1) == mote_value_noise(x, y, SEED));
        CHECK(mote_fbm(x, y, SEED, 99) == mote_fbm(x, y, SEED, MOTE_NOISE_MAX_OCTAVES));
    }
}

TEST(noise_periodic_tiles_and_plain_noise_wraps) {
    for (int i = 0; i < SAMPLES; i++) {
        double x = floor(test_uniform(-900, 900)) / 64, y = floor(test_uniform(-900, 900)) / 64;
        CHECK(mote_periodic_noise(x, y, SEED, 5, 3) ==
              mote_periodic_noise(x + 5, y - 6, SEED, 5, 3));
        CHECK(mote_periodic_noise(x, y, SEED, 0, 0) == mote_value_noise(x, y, SEED));
        CHECK(mote_value_noise(x + 0x1p32, y - 0x1p33, SEED) == mote_value_noise(x, y, SEED));
    }
    CHECK(mote_periodic_noise(0.5, 0.5, SEED, 5, 3) != mote_periodic_noise(3.5, 0.5, SEED, 5, 3));
}

TEST(noise_is_continuous_across_lattice_lines) {
    for (size_t kind = 0; kind < MOTE_COUNT_OF(NOISES); kind++) {
        for (int line = -7; line <= 7; line++) {
            const mote_noise_desc *noise = &NOISES[kind];
            double other = test_uniform(-9, 9), before = line - 1e-9;
            CHECK_NEAR(evaluate(noise, before, other), evaluate(noise, line, other), 1e-6);
            CHECK_NEAR(evaluate(noise, other, before), evaluate(noise, other, line), 1e-6);
        }
    }
}

TEST(noise_stays_in_range_for_any_coordinates) {
    static const double hard[] = {-1e-300, -0.0,  0x1p31,   -0x1p31,   0x1p53, -0x1.fp61,
                                  0x1p63,  1e308, INFINITY, -INFINITY, NAN};
    for (size_t kind = 0; kind < MOTE_COUNT_OF(NOISES); kind++) {
        for (size_t i = 0; i < SAMPLES; i++) {
            double x = i % 2 ? hard[test_random() % MOTE_COUNT_OF(hard)] : test_uniform(-1e3, 1e3);
            double y = i % 3 ? test_uniform(-1e3, 1e3) : hard[test_random() % MOTE_COUNT_OF(hard)];
            double value = evaluate(&NOISES[kind], x, y);
            CHECK_THAT(value >= 0 && value <= 1, "noise %zu is %g at %g, %g", kind, value, x, y);
        }
    }
    CHECK(mote_value_noise(NAN, 0x1p62, SEED) == mote_value_noise(0, 0, SEED));
}

static void check_fill(const mote_noise_desc *noise, mote_grid grid) {
    size_t count = (size_t)grid.width * grid.height;
    double *doubles = test_alloc(count * sizeof *doubles);
    float *floats = test_alloc(count * sizeof *floats);
    CHECK_OK(mote_noise_fill(test_context(), noise, &grid, doubles, &test_error));
    CHECK_OK(mote_noise_fill_float(test_context(), noise, &grid, floats, &test_error));
    for (size_t i = 0; i < count; i++) {
        double x = grid.origin[0] + (uint32_t)(i % grid.width) * grid.step[0];
        double y = grid.origin[1] + (uint32_t)(i / grid.width) * grid.step[1];
        double expected = evaluate(noise, x, y);
        CHECK_THAT(doubles[i] == expected && floats[i] == (float)expected,
                   "cell %zu is %a and %a, not %a", i, doubles[i], (double)floats[i], expected);
    }
}

TEST(noise_fill_has_the_bits_of_the_scalar_functions) {
    static const mote_grid grids[] = {
        {71, 131, {-2.3, -1.7}, {0.07, 0.031}},
        {33, 9, {5, 4294967290.5}, {-3.7, 1.3}},
        {1, 1, {0.5, 0.5}, {0, 0}},
        {5, 5, {NAN, 0}, {1, INFINITY}},
        {40, 3, {0x1.fp61, -1e300}, {0x1p53, 1e300}},
        {0, 9, {0, 0}, {1, 1}},
        {9, 0, {0, 0}, {1, 1}},
    };
    for (size_t kind = 0; kind < MOTE_COUNT_OF(NOISES); kind++) {
        for (size_t i = 0; i < MOTE_COUNT_OF(grids); i++) {
            check_fill(&NOISES[kind], grids[i]);
        }
    }
}

TEST(noise_fill_refuses_what_it_cannot_do) {
    double value;
    mote_grid one = {.width = 1, .height = 1}, vast = {.width = UINT32_MAX, .height = UINT32_MAX};
    mote_noise_desc unknown = {.kind = (mote_noise_kind)9};
    CHECK_FAILS(mote_noise_fill(test_context(), &unknown, &one, &value, &test_error),
                MOTE_INVALID_ARGUMENT, "kind");
    CHECK_FAILS(mote_noise_fill(test_context(), NULL, &vast, &value, &test_error), MOTE_LIMIT,
                "too large");
}
