/* Two modifiers in turn: a ready-made one keeps the upper half, and our own makes it grey. */
#include "host.h"

#include <mote/modifiers.h>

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

    const mote_shader_desc grey = {
        .name = "grey",
        .splat = "splat.color = vec3(dot(splat.color, vec3(0.3, 0.6, 0.1)));\n"
                 "splat.sh = vec3(0);",
        .keeps_places = true,
    };
    mote_shader *modifiers[] = {mote_modifier_create(device, "crop-plane", &error),
                                mote_shader_create(device, &grey, &error)};
    check(modifiers[0] && modifiers[1]);
    const mote_sphere bulk = mote_cloud_bulk(cloud);
    check(mote_shader_set(modifiers[0], "point", bulk.center, 3, &error));
    check(mote_renderer_set_modifiers(renderer, modifiers, 2, &error));

    const mote_look look = look_at(cloud, 3);
    const mote_camera camera = mote_camera_from_look(&look, WIDTH, HEIGHT);
    check(mote_renderer_settle(renderer, &camera, &error));
    mote_renderer_draw(renderer);
    show_frame();

    mote_shader_release(modifiers[0]);
    mote_shader_release(modifiers[1]);
    mote_renderer_destroy(renderer);
    mote_device_release(device);
    mote_cloud_release(cloud);
    mote_context_destroy(context);
    close_window();
    return 0;
}
