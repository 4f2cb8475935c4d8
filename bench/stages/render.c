/* The renderer's parts, driven one at a time so that no stage overlaps another. */
#include "sort_timer.h"
#include "stages.h"

#include "gpu/target.h"
#include "render/draw.h"
#include "render/project.h"

typedef struct pipeline {
    mote_gpu_target target;
    mote_collection collection;
    mote_order order;
    mote_projector projector;
    mote_drawer drawer;
    double lap_start;
} pipeline;

/* Waits for the GPU, and gives the time since the last lap. glFinish does not wait in Chromium. */
static double lap(pipeline *p) {
    uint8_t pixel[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    const double start = p->lap_start;
    p->lap_start = mote_clock();
    return p->lap_start - start;
}

static bool time_upload(pipeline *p, mote_context *context, mote_cloud *cloud, mote_error *error) {
    lap(p);
    if (!mote_collection_create(&p->collection, context, &cloud, 1, error)) return false;
    const size_t bytes = mote_collection_upload(&p->collection, SIZE_MAX);
    bench_print_time("upload", lap(p));
    bench_print_count("uploadBytes", bytes);
    return true;
}

static void time_frame(pipeline *p, const mote_camera *camera, bool is_warm_up) {
    const mote_key_recipe recipe = bench_key_recipe(camera);
    mote_order_update(&p->order, &recipe, SIZE_MAX);
    mote_job_wait(p->collection.context, &p->order.job);

    lap(p);
    const size_t order_bytes = mote_order_update(&p->order, &recipe, SIZE_MAX);
    const double order = lap(p);

    mote_gl_state state;
    mote_gl_borrow(&state);
    mote_project(&p->projector, &p->collection, camera);
    mote_gl_give_back(&state);
    const double projection = lap(p);

    mote_gl_borrow(&state);
    glClear(GL_COLOR_BUFFER_BIT);
    mote_draw(&p->drawer, &p->order, camera);
    mote_gl_give_back(&state);
    const double draw = lap(p);

    if (is_warm_up) return;
    bench_print_time("order", order);
    bench_print_time("projection", projection);
    bench_print_time("draw", draw);
    bench_print_count("orderBytes", order_bytes);
    bench_print_count("ordered", p->order.shown_count);
}

bool bench_render(mote_context *context, mote_cloud *cloud, bench_path path, mote_error *error) {
    printf("text device %s\n", (const char *)glGetString(GL_RENDERER));
    pipeline p = {.projector = mote_projector_create()};
    const bool ok =
        mote_gpu_target_create(&p.target, path.cameras->width, path.cameras->height, error) &&
        time_upload(&p, context, cloud, error) &&
        mote_order_create(&p.order, &p.collection, bench_matched_settings.sort_bits, error) &&
        mote_projector_compile(&p.projector, &p.collection, error) &&
        mote_drawer_create(&p.drawer, context, error);
    for (int i = 0; ok && i < path.count; i++) {
        time_frame(&p, &path.cameras[i], i == 0);
    }
    mote_drawer_destroy(&p.drawer);
    mote_projector_destroy(&p.projector);
    mote_order_destroy(&p.order);
    mote_collection_destroy(&p.collection);
    mote_gpu_target_destroy(&p.target);
    return ok && mote_gl_check("run the benchmark", error);
}
