/* Mote's side of the contest, as mote.mjs calls it. A page holds one scene until it closes.
 * Calls that give a bool leave the reason for a failure in contender_error. */
#include "../../stages/sort_timer.h"
#include "../../stages/stages.h"

#include <GLES3/gl3.h>
#include <emscripten.h>

#define EXPORT EMSCRIPTEN_KEEPALIVE

EXPORT const char *contender_error(void);
EXPORT bool contender_begin(void);
EXPORT bool contender_feed(const uint8_t *bytes, size_t size);
EXPORT bool contender_finish(void);
/* The look is ten doubles, in the order of mote_look's members. */
EXPORT void contender_aim(const mote_look *look, int width, int height);
EXPORT bool contender_prepare(void);
EXPORT bool contender_is_settled(void);
EXPORT void contender_draw(void);
EXPORT double contender_time_sort(void);

static mote_error error;
static mote_context *context;
static mote_loader *loader;
static mote_renderer *renderer;
static bench_sort_timer sort_timer;
static mote_camera camera;
static mote_frame frame;

const char *contender_error(void) {
    return error.message;
}

bool contender_begin(void) {
    context = mote_context_create(NULL, &error);
    if (context) loader = mote_loader_create(context, NULL, &error);
    return loader && bench_open_gl(&error);
}

bool contender_feed(const uint8_t *bytes, size_t size) {
    return mote_loader_feed(loader, bytes, size, &error);
}

bool contender_finish(void) {
    mote_cloud *cloud = mote_loader_finish(loader, &error);
    mote_loader_destroy(loader);
    const mote_device_desc alone = {.owns_gl = true};
    mote_device *device = cloud ? mote_device_create(context, &alone, &error) : NULL;
    if (device) renderer = bench_matched_renderer(device, context, &error);
    mote_device_release(device);
    const bool ok = renderer && mote_renderer_set_clouds(renderer, &cloud, 1, &error) &&
                    bench_sort_timer_create(&sort_timer, context, cloud, &error);
    mote_cloud_release(cloud);
    return ok;
}

void contender_aim(const mote_look *look, int width, int height) {
    camera = mote_camera_from_look(look, width, height);
}

bool contender_prepare(void) {
    return mote_renderer_prepare(renderer, &camera, &frame, &error);
}

bool contender_is_settled(void) {
    return frame.settled;
}

void contender_draw(void) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    mote_renderer_draw(renderer);
}

double contender_time_sort(void) {
    const bench_sort_times times = bench_sort_timer_run(&sort_timer, &camera);
    return (times.keys + times.sort) * 1e3;
}
