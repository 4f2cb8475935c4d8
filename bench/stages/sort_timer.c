#include "sort_timer.h"

#include "base/clock.h"
#include "render/camera.h"

mote_key_recipe bench_key_recipe(const mote_camera *camera) {
    double eye[3], forward[3];
    mote_vec3_store(eye, mote_camera_eye(camera));
    mote_vec3_store(forward, mote_camera_forward(camera));
    return mote_key_recipe_make(eye, forward, bench_matched_settings.sort_bits);
}

bool bench_sort_timer_create(bench_sort_timer *timer, mote_context *context,
                             const mote_cloud *cloud, mote_error *error) {
    const uint32_t count = mote_cloud_info(cloud)->count;
    if (!mote_centers_create(&timer->centers, context, count, error)) return false;
    mote_centers_gather(&timer->centers, 0, cloud);
    return mote_sorter_create(&timer->sorter, context, count, bench_matched_settings.sort_bits,
                              error);
}

void bench_sort_timer_destroy(bench_sort_timer *timer, mote_context *context) {
    mote_sorter_destroy(&timer->sorter);
    mote_centers_destroy(&timer->centers, context);
}

bench_sort_times bench_sort_timer_run(bench_sort_timer *timer, const mote_camera *camera) {
    const mote_key_recipe recipe = bench_key_recipe(camera);
    const double start = mote_clock();
    mote_sorter_make_keys(&timer->sorter, &recipe, &timer->centers);
    const double keyed = mote_clock();
    mote_sorter_sort(&timer->sorter);
    return (bench_sort_times){.keys = keyed - start, .sort = mote_clock() - keyed};
}
