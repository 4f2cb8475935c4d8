#include "base/bytes.h"
#include "base/memory.h"
#include "sort/sort.h"
#include "support/test.h"

#include <float.h>

static const int WIDTHS[] = {16, 24, 32};
static const double ORIGIN[3] = {0}, EYE[3] = {0.1, -0.7, 2.3}, FORWARD[3] = {0.6, 0, -0.8};

typedef struct point_set {
    float *axis[3];
    uint32_t count;
    uint16_t *size;
} point_set;

static mote_points points_of(const point_set *set) {
    return (mote_points){{set->axis[0], set->axis[1], set->axis[2]}, set->size, NULL};
}

/* By depth along a level `forward`, or by distance. */
static mote_key_recipe recipe_at(const double eye[3], const double *forward, int bits) {
    const double x = forward ? -forward[0] : 0, z = forward ? -forward[2] : 1;
    mote_affine to_head = {.linear = {{{z, 0, -x}, {0, 1, 0}, {x, 0, z}}}};
    to_head.offset = mote_vec3_scale(mote_mat3_apply(to_head.linear, mote_vec3_load(eye)), -1);
    mote_key_recipe recipe = mote_key_recipe_make(to_head, bits);
    recipe.by_depth = forward;
    return recipe;
}

static void make_keys(mote_sorter *sorter, const mote_key_recipe *recipe, const point_set *set) {
    const mote_points points = points_of(set);
    mote_sorter_make_keys(sorter, &(mote_key_run){set->count, set->count, &points, NULL, *recipe});
}

static point_set make_centers(uint32_t count) {
    point_set centers = {.count = count, .size = test_alloc(count * sizeof(uint16_t))};
    for (int a = 0; a < 3; a++) {
        centers.axis[a] = test_alloc(count * sizeof(float));
    }
    return centers;
}

/* Spread over many octaves of distance, with repeats and values that are not finite. */
static point_set random_centers(uint32_t count) {
    static const float odd[] = {NAN, -NAN, INFINITY, -INFINITY, FLT_MAX, 1e18F, 1e-30F, 0};
    const point_set centers = make_centers(count);
    for (uint32_t i = 0; i < count; i++) {
        const double reach = exp2(test_uniform(-6, 14));
        centers.size[i] = (uint16_t)(mote_float_bits((float)(reach * test_uniform(0, 0.1))) >> 16);
        const uint32_t source = test_random() % 8 == 0 ? test_random() % (i + 1) : i;
        for (int a = 0; a < 3; a++) {
            centers.axis[a][i] = (float)(EYE[a] + test_uniform(-reach, reach));
            centers.axis[a][i] = centers.axis[a][source];
        }
        if (test_random() % 50 == 0) {
            centers.axis[i % 3][i] = odd[test_random() % MOTE_COUNT_OF(odd)];
        }
    }
    return centers;
}

static uint32_t *scalar_keys(const mote_key_recipe *recipe, const point_set *centers) {
    uint32_t *keys = test_alloc(centers->count * sizeof *keys);
    const mote_points points = points_of(centers);
    mote_keys_scalar(recipe, &points, 0, centers->count, keys);
    return keys;
}

typedef struct order {
    uint32_t *indices;
    uint32_t valid;
} order;

static order sort_with(mote_context *context, const mote_key_recipe *recipe,
                       const point_set *centers) {
    mote_sorter sorter = {0};
    CHECK_OK(mote_sorter_prepare(&sorter, context, centers->count, recipe->bits, &test_error));
    order result = {.indices = test_alloc(centers->count * sizeof(uint32_t))};
    make_keys(&sorter, recipe, centers);
    result.valid = mote_sorter_sort(&sorter);
    memcpy(result.indices, sorter.items, centers->count * sizeof(uint32_t));
    mote_sorter_destroy(&sorter);
    return result;
}

/* Pairs of key and index that rise strictly are each valid one once, sorted and stable. */
static void check_stable_order(order sorted, const uint32_t *keys, uint32_t count, int bits) {
    for (uint32_t i = 0; i < sorted.valid; i++) {
        const uint32_t index = sorted.indices[i];
        CHECK(index < count);
        CHECK(keys[index] != mote_invalid_key(bits));
        if (i == 0) continue;
        const uint32_t before = sorted.indices[i - 1];
        CHECK_THAT(keys[before] < keys[index] || (keys[before] == keys[index] && before < index),
                   "place %u of %u is out of order at %d bits", i, count, bits);
    }
    uint32_t valid = 0;
    for (uint32_t i = 0; i < count; i++) {
        valid += keys[i] != mote_invalid_key(bits);
    }
    CHECK_EQUAL(sorted.valid, valid);
}

/* Six variants have no guard, six that of an off-centre lens, and six that of an orthographic one
 * which sees behind itself. */
enum { GUARD_VARIANTS = 18 };

static mote_key_recipe recipe_for(int variant) {
    static const mote_guard guards[] = {
        {.reach = 0},
        {{{1.2F, 0, 0.3F, 0}, {0, 2, -0.1F, 0}, {0, 0, -1.5F, 0}}, 2.8F, 0.01F},
        {{{0.1F, 0, 0, 0.2F}, {0, -0.2F, 0, 0}, {0, 0, 0, 1.5F}}, 2.8F, 0},
    };
    mote_key_recipe recipe = recipe_at(EYE, variant % 2 ? FORWARD : NULL, WIDTHS[variant / 2 % 3]);
    recipe.guard = guards[variant / 6];
    recipe.depth_offset = variant / 6 == 2 ? 3 : 0;
    return recipe;
}

static void check_kernel(mote_key_kernel *kernel) {
    enum { COUNT = 5003, UNTOUCHED = 0x55555555 };
    const point_set centers = random_centers(COUNT);
    uint32_t *keys = test_alloc(COUNT * sizeof *keys);
    for (int variant = 0; variant < GUARD_VARIANTS; variant++) {
        const mote_key_recipe recipe = recipe_for(variant);
        const uint32_t *expected = scalar_keys(&recipe, &centers);
        for (uint32_t first = 0; first < 20; first++) {
            const uint32_t end = first < 10 ? COUNT - 2 * first : 2 * first - 10;
            memset(keys, UNTOUCHED & 255, COUNT * sizeof *keys);
            const mote_points points = points_of(&centers);
            kernel(&recipe, &points, first, end, keys + first);
            for (uint32_t i = 0; i < COUNT; i++) {
                CHECK_EQUAL(keys[i], i >= first && i < end ? expected[i] : UNTOUCHED);
            }
        }
    }
}

TEST(sort_keys_of_four_lanes_equal_the_scalar_twin) {
    check_kernel(mote_keys_simd);
}

TEST(sort_keys_of_the_widest_kernel_equal_the_scalar_twin) {
    check_kernel(mote_best_key_kernel());
}

TEST(sort_keys_are_the_same_where_whole_boxes_are_passed_over) {
    enum { BOXES = 120, COUNT = BOXES * MOTE_BOX_POINTS + 7 };
    const point_set centers = random_centers(COUNT);
    mote_points points = points_of(&centers);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t box = i / MOTE_BOX_POINTS;
        for (int axis = 0; axis < 3; axis++) {
            const float middle = 12 * sinf((float)(box * (uint32_t)(7 + 4 * axis)));
            points.axis[axis][i] =
                i % 300 == 1 && axis == 0 ? NAN : middle + (float)test_uniform(-0.5, 0.5);
        }
        points.size[i] = (uint16_t)(0x3C00 + test_random() % (box % 5 ? 0x100 : 0x400));
    }
    points.boxes = test_alloc(BOXES * sizeof *points.boxes);
    mote_points_enclose(&points, 0, 1000);
    mote_points_enclose(&points, 1000, COUNT - 1000);
    uint32_t *keys = test_alloc(COUNT * sizeof *keys);
    for (int variant = 6; variant < GUARD_VARIANTS; variant++) {
        const mote_key_run run = {COUNT, COUNT, &points, NULL, recipe_for(variant)};
        mote_keys_of_runs(&run, 0, 700, keys);
        mote_keys_of_runs(&run, 700, COUNT, keys);
        CHECK(memcmp(keys, scalar_keys(&run.recipe, &centers), COUNT * sizeof *keys) == 0);
    }
}

TEST(sort_guard_only_takes_keys_away_and_leaves_a_fair_share) {
    enum { COUNT = 5000 };
    const point_set centers = random_centers(COUNT);
    for (int variant = 6; variant < GUARD_VARIANTS; variant++) {
        mote_key_recipe recipe = recipe_for(variant);
        const uint32_t *guarded = scalar_keys(&recipe, &centers);
        recipe.guard.reach = 0;
        const uint32_t *all = scalar_keys(&recipe, &centers),
                       invalid = mote_invalid_key(recipe.bits);
        uint32_t kept = 0, dropped = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            CHECK(guarded[i] == all[i] || guarded[i] == invalid);
            kept += guarded[i] != invalid;
            dropped += guarded[i] != all[i];
        }
        CHECK(kept > COUNT / 20 && dropped > COUNT / 20);
    }
}

TEST(sort_keys_of_runs_with_indices_equal_the_scalar_twin) {
    enum { POINTS = 3000, RUN = 1301, RUNS = 5, COUNT = RUN * (RUNS - 1), GIVEN = 7 };
    const point_set centers = random_centers(POINTS);
    const mote_points points = points_of(&centers);
    uint32_t *indices = test_alloc(RUN * sizeof *indices), *keys = test_alloc(COUNT * sizeof *keys);
    for (uint32_t i = 0; i < RUN; i++) {
        indices[i] = test_random() % POINTS;
    }
    for (int variant = 0; variant < GUARD_VARIANTS; variant++) {
        const mote_key_recipe recipe = recipe_for(variant);
        const uint32_t *twin = scalar_keys(&recipe, &centers);
        const mote_key_run runs[RUNS] = {
            {RUN, RUN, &points, indices, recipe}, {RUN, 1000, &points, NULL, recipe},
            {RUN, 600, NULL, NULL, recipe},       {0, 0, &points, NULL, recipe},
            {RUN, 513, &points, indices, recipe},
        };
        const uint32_t cut = test_random() % COUNT;
        for (uint32_t i = 0; i < COUNT; i++) {
            keys[i] = GIVEN;
        }
        mote_keys_of_runs(runs, cut, COUNT, keys);
        CHECK(cut == 0 || keys[cut - 1] == GIVEN);
        mote_keys_of_runs(runs, 0, cut, keys);
        for (uint32_t i = 0; i < COUNT; i++) {
            const mote_key_run *run = &runs[i / RUN == 3 ? 4 : i / RUN];
            const uint32_t at = i % RUN, known = twin[run->indices ? indices[at] : at];
            CHECK_EQUAL(keys[i], at >= run->available ? mote_invalid_key(recipe.bits)
                                 : run->points        ? known
                                                      : GIVEN);
        }
    }
}

TEST(sort_keys_never_rise_with_the_metric) {
    for (int w = 0; w < 3; w++) {
        uint32_t previous = mote_key_of(0, WIDTHS[w]);
        CHECK(previous < mote_invalid_key(WIDTHS[w]));
        for (uint32_t bits = 0; bits <= mote_float_bits(FLT_MAX); bits += test_random() % 8192) {
            const uint32_t key = mote_key_of(mote_bits_float(bits), WIDTHS[w]);
            CHECK_THAT(key <= previous, "%a at %d bits", mote_bits_float(bits), WIDTHS[w]);
            previous = key;
        }
        CHECK(mote_key_of(FLT_MAX, WIDTHS[w]) <= previous);
    }
}

TEST(sort_keys_resolve_their_stated_share_of_any_distance) {
    for (int i = 0; i < 20000; i++) {
        const float near = (float)exp2(test_uniform(-30, 30));
        CHECK(mote_key_of(near * 1.001F, 16) < mote_key_of(near, 16));
        CHECK(mote_key_of(near * 1.000016F, 24) < mote_key_of(near, 24));
        CHECK(mote_key_of(nextafterf(near, INFINITY), 32) < mote_key_of(near, 32));
    }
}

TEST(sort_keys_are_all_ones_for_metrics_that_are_negative_or_not_finite) {
    static const float metrics[] = {NAN, -NAN, INFINITY, -INFINITY, -1, -FLT_MIN};
    for (size_t i = 0; i < MOTE_COUNT_OF(metrics); i++) {
        CHECK_EQUAL(mote_key_of(metrics[i], 16), 0xFFFF);
        CHECK_EQUAL(mote_key_of(metrics[i], 24), 0xFFFFFF);
        CHECK_EQUAL(mote_key_of(metrics[i], 32), 0xFFFFFFFF);
    }
}

TEST(sort_is_stable_at_any_size_and_any_number_of_threads) {
    static const uint32_t counts[] = {0, 1, 2, 7, 1000, 32768, 170001};
    mote_context *contexts[] = {test_context_with_threads(1), test_context_with_threads(2),
                                test_context_with_threads(3), test_context_with_threads(8)};
    for (size_t c = 0; c < MOTE_COUNT_OF(counts); c++) {
        const point_set centers = random_centers(counts[c]);
        for (int variant = 0; variant < 6; variant++) {
            const mote_key_recipe recipe =
                recipe_at(EYE, variant % 2 ? FORWARD : NULL, WIDTHS[variant / 2]);
            const uint32_t *keys = scalar_keys(&recipe, &centers);
            for (size_t t = 0; t < MOTE_COUNT_OF(contexts); t++) {
                check_stable_order(sort_with(contexts[t], &recipe, &centers), keys, counts[c],
                                   recipe.bits);
            }
        }
    }
}

TEST(sorter_serves_one_sort_after_another) {
    enum { COUNT = 70000 };
    const point_set centers = random_centers(COUNT);
    for (int w = 0; w < 3; w++) {
        mote_sorter sorter = {0};
        CHECK_OK(mote_sorter_prepare(&sorter, test_context(), COUNT, WIDTHS[w], &test_error));
        for (int round = 0; round < 3; round++) {
            const mote_key_recipe recipe = recipe_at((double[]){round, 0, 0}, NULL, WIDTHS[w]);
            make_keys(&sorter, &recipe, &centers);
            const uint32_t valid = mote_sorter_sort(&sorter);
            check_stable_order((order){sorter.items, valid}, scalar_keys(&recipe, &centers), COUNT,
                               WIDTHS[w]);
        }
        mote_sorter_destroy(&sorter);
    }
}

TEST(sort_widths_agree_wherever_keys_differ_at_16_bits) {
    enum { COUNT = 50000 };
    const point_set centers = random_centers(COUNT);
    for (int by_depth = 0; by_depth < 2; by_depth++) {
        mote_key_recipe recipe = recipe_at(EYE, by_depth ? FORWARD : NULL, 16);
        const uint32_t *coarse_keys = scalar_keys(&recipe, &centers);
        const order coarse = sort_with(test_context(), &recipe, &centers);
        for (recipe.bits = 24; recipe.bits <= 32; recipe.bits += 8) {
            const order fine = sort_with(test_context(), &recipe, &centers);
            CHECK_EQUAL(fine.valid, coarse.valid);
            for (uint32_t i = 0; i < fine.valid; i++) {
                CHECK_EQUAL(coarse_keys[fine.indices[i]], coarse_keys[coarse.indices[i]]);
            }
        }
    }
}

static double exact_metric(const point_set *centers, uint32_t index, const double *forward) {
    double sum = 0;
    for (int a = 0; a < 3; a++) {
        const double offset = centers->axis[a][index] - EYE[a];
        sum += offset * (forward ? forward[a] : offset);
    }
    return forward ? sum : sqrt(sum);
}

TEST(sort_goes_from_back_to_front_as_measured_in_doubles) {
    enum { COUNT = 20000 };
    const point_set centers = make_centers(COUNT);
    for (uint32_t i = 0; i < 3 * COUNT; i++) {
        centers.axis[i % 3][i / 3] = (float)test_uniform(-10, 10);
    }
    for (int by_depth = 0; by_depth < 2; by_depth++) {
        const double *forward = by_depth ? FORWARD : NULL;
        const mote_key_recipe recipe = recipe_at(EYE, forward, 32);
        const order sorted = sort_with(test_context(), &recipe, &centers);
        double previous = INFINITY;
        uint32_t ahead = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            ahead += exact_metric(&centers, i, forward) >= 0;
        }
        CHECK_EQUAL(sorted.valid, ahead);
        for (uint32_t i = 0; i < sorted.valid; i++) {
            const double metric = exact_metric(&centers, sorted.indices[i], forward);
            CHECK(metric >= 0 && metric <= previous + 1e-5);
            previous = metric;
        }
    }
}

TEST(sort_leaves_out_centres_that_are_not_finite) {
    float x[] = {NAN, 1, INFINITY, 3, -INFINITY, 0, 2, NAN, FLT_MAX}, zeros[MOTE_COUNT_OF(x)] = {0};
    static const uint32_t expected[] = {3, 6, 1, 5};
    const point_set centers = {{x, zeros, zeros}, MOTE_COUNT_OF(x), NULL};
    for (int w = 0; w < 3; w++) {
        const mote_key_recipe recipe = recipe_at(ORIGIN, NULL, WIDTHS[w]);
        const order sorted = sort_with(test_context(), &recipe, &centers);
        CHECK_EQUAL(sorted.valid, 4);
        CHECK(memcmp(sorted.indices, expected, sizeof expected) == 0);
    }
}

TEST(sort_parts_sheets_a_millimetre_apart_despite_a_far_outlier) {
    float x[] = {1, 1.001F, 1e5F}, zeros[3] = {0};
    const point_set centers = {{x, zeros, zeros}, 3, NULL};
    for (int w = 0; w < 3; w++) {
        const mote_key_recipe front = recipe_at(ORIGIN, NULL, WIDTHS[w]);
        const mote_key_recipe back = recipe_at((double[]){2.001, 0, 0}, NULL, WIDTHS[w]);
        CHECK_EQUAL(sort_with(test_context(), &front, &centers).indices[2], 0);
        CHECK_EQUAL(sort_with(test_context(), &back, &centers).indices[2], 1);
    }
}

TEST(sort_places_the_eye_more_finely_than_a_float) {
    for (int a = 0; a < 3; a++) {
        const point_set centers = make_centers(2);
        centers.axis[a][0] = 6400000;
        centers.axis[a][1] = 6400001;
        for (int nearest = 0; nearest < 2; nearest++) {
            double eye[3] = {0};
            eye[a] = nearest == 0 ? 6400000.49 : 6400000.51;
            const mote_key_recipe recipe = recipe_at(eye, NULL, 24);
            CHECK_EQUAL(sort_with(test_context(), &recipe, &centers).indices[1], nearest);
        }
    }
}

TEST(sorter_keeps_no_memory_when_an_allocation_fails) {
    mote_context *context = test_context();
    for (long successes = 0; successes < 3; successes++) {
        mote_sorter sorter = {0};
        test_fail_allocation_after(successes);
        CHECK_FAILS(mote_sorter_prepare(&sorter, context, 100, 24, &test_error), MOTE_OUT_OF_MEMORY,
                    "out of memory");
    }
}

LARGE_TEST(sort_of_ten_million_is_stable) {
    enum { COUNT = 10000000 };
    const point_set centers = random_centers(COUNT);
    mote_context *context = test_context_with_threads(4);
    for (int w = 0; w < 3; w++) {
        const mote_key_recipe recipe = recipe_at(EYE, NULL, WIDTHS[w]);
        check_stable_order(sort_with(context, &recipe, &centers), scalar_keys(&recipe, &centers),
                           COUNT, WIDTHS[w]);
    }
}
