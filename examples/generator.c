/* A comet of splats that GLSL makes from their indices, in four frames of one orbit. */
#include "host.h"

#include <mote/shader.h>

static const mote_shader_desc comet = {
    .name = "comet",
    .inputs = &(const mote_shader_input){"turns", "float"},
    .input_count = 1,
    .splat = "float age = float(splat.index) / 1000.0;\n"
             "float angle = 6.2831853 * turns - age;\n"
             "splat.center = vec3(cos(angle), sin(angle), 0.1 * age);\n"
             "splat.scale = vec3(0.08 * (1.0 - age));\n"
             "splat.color = vec3(1.0, 1.0 - age, 0.2);\n"
             "splat.opacity = 0.05;",
};

int main(void) {
    open_window();
    mote_context *context = mote_context_create(NULL, &error);
    check(context);
    mote_device *device = mote_device_create(context, NULL, &error);
    check(device);
    mote_renderer *renderer = mote_renderer_create(device, NULL, &error);
    check(renderer);

    mote_shader *generator = mote_shader_create(device, &comet, &error);
    check(generator);
    const mote_object_desc desc = {.generator = generator, .count = 1000};
    mote_object *object = mote_object_create(device, &desc, &error);
    check(object);
    mote_collection *scene = mote_collection_create(device, &object, 1, &error);
    check(scene && mote_renderer_set_collection(renderer, scene, &error));

    const mote_look look = {.eye = {0, 0, 3}, .up = {0, 1, 0}, .fov = 50};
    const mote_camera camera = mote_camera_from_look(&look, WIDTH, HEIGHT);
    for (int frame = 0; frame < 4; frame++) {
        check(mote_shader_set(generator, "turns", &(double){frame / 4.0}, 1, &error));
        check(mote_renderer_settle(renderer, &camera, &error));
        mote_renderer_draw(renderer);
        show_frame();
    }

    mote_collection_release(scene);
    mote_object_release(object);
    mote_shader_release(generator);
    mote_renderer_destroy(renderer);
    mote_device_release(device);
    mote_context_destroy(context);
    close_window();
    return 0;
}
