#include "sort_timer.h"

#include "base/clock.h"
#include "splat/cloud.h"

enum { SORT_BITS = 24 };

mote_renderer *bench_matched_renderer(mote_device *device, mote_context *workers,
                                      mote_error *error) {
    const mote_renderer_desc desc = {.upload_budget = SIZE_MAX, .workers = workers};
    mote_renderer *renderer = mote_renderer_create(device, &desc, error);
    if (renderer) mote_renderer_set(renderer, MOTE_SETTING_SORT_BY_DEPTH, 1, NULL);
    return renderer;
}

bool bench_sort_timer_create(bench_sort_timer *timer, mote_context *context,
                             const mote_cloud *cloud, mote_error *error) {
    const uint32_t count = mote_cloud_info(cloud)->count;
    if (!mote_points_create(&timer->points, context, count, error)) return false;
    mote_points_fill(&timer->points, 0, &cloud->arrays.splats, 0, count);
    return mote_sorter_prepare(&timer->sorter, context, count, SORT_BITS, error);
}

void bench_sort_timer_destroy(bench_sort_timer *timer, mote_context *context) {
    mote_sorter_destroy(&timer->sorter);
    mote_points_destroy(&timer->points, context);
}

bench_sort_times bench_sort_timer_run(bench_sort_timer *timer, const mote_camera *camera) {
    const uint32_t count = timer->sorter.count;
    mote_key_run run = {count, count, &timer->points, NULL,
                        mote_key_recipe_make(mote_affine_load(camera->view), SORT_BITS)};
    run.recipe.by_depth = true;
    const double start = mote_clock();
    mote_sorter_make_keys(&timer->sorter, &run);
    const double keyed = mote_clock();
    mote_sorter_sort(&timer->sorter);
    return (bench_sort_times){.keys = keyed - start, .sort = mote_clock() - keyed};
}
