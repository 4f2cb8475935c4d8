#include "render/gpu_mode.h"

bool mote_gpu_mode_prepare(mote_view *view, mote_shot shot, mote_error *error) {
    (void)shot;
    return mote_gpu_check_compute(&view->device->gpu, error);
}

bool mote_gpu_mode_drawing(mote_view *view, mote_drawing *drawing) {
    (void)view, (void)drawing;
    return false;
}

void mote_gpu_mode_close(mote_renderer *renderer) {
    (void)renderer;
}
