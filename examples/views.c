/* A cloud from the front and from behind, side by side. Each camera has an order of its own. */
#include "host.h"

int main(int argc, char **argv) {
    open_window();
    mote_context *context = mote_context_create(NULL, &error);
    check(context);
    mote_cloud *cloud = mote_cloud_load_file(context, file_argument(argc, argv), NULL, &error);
    check(cloud);
    mote_device *device = mote_device_create(context, NULL, &error);
    check(device);
    mote_renderer *renderer = mote_renderer_create(device, NULL, &error);
    check(renderer);
    check(mote_renderer_set_clouds(renderer, &cloud, 1, &error));

    for (int side = 0; side < 2; side++) {
        const mote_look look = look_at(cloud, side == 0 ? 4 : -4);
        mote_camera camera = mote_camera_from_look(&look, WIDTH / 2, HEIGHT);
        camera.key = (uintptr_t)side; /* picks the view */
        check(mote_renderer_settle(renderer, &camera, &error));
        glViewport(side * WIDTH / 2, 0, WIDTH / 2, HEIGHT);
        mote_renderer_draw(renderer);
    }
    show_frame();

    mote_renderer_destroy(renderer);
    mote_device_release(device);
    mote_cloud_release(cloud);
    mote_context_destroy(context);
    close_window();
    return 0;
}
