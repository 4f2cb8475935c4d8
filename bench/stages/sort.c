#include "sort_timer.h"
#include "stages.h"

bool bench_sort(mote_context *context, mote_cloud *cloud, bench_path path, mote_error *error) {
    bench_sort_timer timer = {0};
    const bool ok = bench_sort_timer_create(&timer, context, cloud, error);
    for (int i = 0; ok && i < path.count; i++) {
        const bench_sort_times times = bench_sort_timer_run(&timer, &path.cameras[i]);
        if (i == 0) continue;
        bench_print_time("keys", times.keys);
        bench_print_time("sort", times.sort);
    }
    bench_sort_timer_destroy(&timer, context);
    return ok;
}
