/* What OpenGL ES 3.0 and WebGL2 answer when they are asked for more. */
#include "render/device.h"
#include "stage.h"

TEST(without_compute_shaders_storage_and_the_gpu_mode_are_errors_and_auto_is_the_cpu) {
    const mote_gpu *gpu = &test_device()->gpu;
    if (gpu->has_compute)
        test_skip("this context has compute shaders; the gpu-least suites have none");
    CHECK_FAILS(
        mote_gpu_array_reserve_storage(gpu, &(mote_gpu_array){0}, MOTE_WORD_FORMAT, 1, &test_error),
        MOTE_UNSUPPORTED, "OpenGL ES 3.1");
    const model scene = model_at_random(100, 0);
    mote_renderer *renderer = renderer_showing(
        model_to_cloud(&scene), SETTINGS({MOTE_SETTING_SORT_MODE, MOTE_SORT_MODE_AUTO}));
    CHECK_FAILS(
        mote_renderer_set(renderer, MOTE_SETTING_SORT_MODE, MOTE_SORT_MODE_GPU, &test_error),
        MOTE_UNSUPPORTED, "no compute shaders");
    const mote_camera camera = camera_at(0, 0, 3, 32, 32);
    CHECK(picture_mean(stage_picture(renderer, &camera), 3) > 5);
    CHECK(!stage_prepare(renderer, &camera).sorted_on_gpu);
    mote_renderer_destroy(renderer);
}
