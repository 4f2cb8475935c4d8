/* Places one cloud three times. It is uploaded once, and all three are sorted together. */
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

    enum { COUNT = 3 };
    mote_object *objects[COUNT];
    for (int i = 0; i < COUNT; i++) {
        objects[i] = mote_object_create(device, &(mote_object_desc){.cloud = cloud}, &error);
        check(objects[i]);
        const double size = 0.5 + 0.25 * i, x = 2.5 * (i - 1) * mote_cloud_bulk(cloud).radius;
        const double matrix[16] = {[0] = size, [5] = size, [10] = size, [12] = x, [15] = 1};
        check(mote_object_set_matrix(objects[i], matrix, &error));
    }
    mote_collection *row = mote_collection_create(device, objects, COUNT, &error);
    check(row && mote_renderer_set_collection(renderer, row, &error));

    const mote_look look = look_at(cloud, 8);
    const mote_camera camera = mote_camera_from_look(&look, WIDTH, HEIGHT);
    check(mote_renderer_settle(renderer, &camera, &error));
    mote_renderer_draw(renderer);
    show_frame();

    mote_collection_release(row);
    for (int i = 0; i < COUNT; i++) {
        mote_object_release(objects[i]);
    }
    mote_renderer_destroy(renderer);
    mote_device_release(device);
    mote_cloud_release(cloud);
    mote_context_destroy(context);
    close_window();
    return 0;
}
