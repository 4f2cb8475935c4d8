#include "cli/picture.h"

#include "cli/input.h"
#include "gpu/target.h"
#include "host/headless.h"

#include <mote/valley.h>
#include <stdio.h>

static bool load_clouds(mote_context *context, const cli_picture *picture, char **paths,
                        size_t count, mote_cloud **clouds, mote_error *error) {
    if (count == 0) return (clouds[0] = mote_valley_create(context, NULL, error));
    for (size_t i = 0; i < count; i++) {
        cli_input input;
        if (!cli_input_open(&input, paths[i], error)) return false;
        const mote_load_desc desc = {
            .name = input.name, .warn = picture->warn, .fetch = input.fetch};
        clouds[i] = mote_cloud_load_file(context, input.path, &desc, error);
        if (!clouds[i]) return false;
    }
    return true;
}

/* Without a range, the depths of the scene's bulk. The picture is of no use without them. */
static void show_depth(mote_style *style, const double range[2], const mote_camera *camera,
                       mote_sphere bulk) {
    const double middle =
        -mote_affine_apply(mote_affine_load(camera->view), mote_vec3_load(bulk.center)).z;
    double near = range[0], far = range[1];
    if (near == far) {
        near = fmax(middle - bulk.radius, 0);
        far = fmax(middle, 0) + bulk.radius;
        fprintf(stderr, "mote: white is a depth of %g, and black %g\n", near, far);
    }
    style->hdr = false; /* tone mapping would bend the greys */
    mote_settings_set(&style->settings, MOTE_FOR_RENDERER, MOTE_DEPTH_WHITE, near, NULL);
    mote_settings_set(&style->settings, MOTE_FOR_RENDERER, MOTE_DEPTH_BLACK, far, NULL);
}

static bool draw(mote_context *context, cli_picture *picture, mote_cloud **clouds, size_t count,
                 mote_error *error) {
    const cli_scene *scene = &picture->scene;
    mote_subject subject = {0};
    for (size_t i = 0; i < count; i++) {
        const mote_subject part = mote_subject_of_cloud(clouds[i]);
        mote_subject_add(&subject, &part, mote_affine_identity());
    }
    picture->look =
        mote_frame_subject(&subject, &scene->viewer.camera, (double)scene->width / scene->height);
    const mote_camera camera = mote_camera_from_look(&picture->look, scene->width, scene->height);
    mote_style style = scene->viewer.style;
    if (picture->depth || picture->depth_range[0] != picture->depth_range[1]) {
        show_depth(&style, picture->depth_range, &camera, subject.bulk);
    }
    mote_gpu_target target;
    if (!mote_gpu_target_create(&target, scene->width, scene->height, error)) return false;
    mote_device *device = mote_device_create(context, &(mote_device_desc){.owns_gl = true}, error);
    mote_painter painter = {0};
    bool drawn = device &&
                 mote_painter_open(&painter, device, &(mote_renderer_desc){.workers = context},
                                   &style, error) &&
                 mote_renderer_set_clouds(painter.renderer, clouds, count, error) &&
                 mote_renderer_settle(painter.renderer, &camera, error) &&
                 mote_painter_paint(&painter, scene->width, scene->height, error);
    if (drawn) {
        mote_gpu_target_read(&target, picture->pixels);
        drawn = mote_gl_check("draw the picture", error);
    }
    mote_painter_close(&painter);
    mote_device_release(device);
    mote_gpu_target_destroy(&target);
    return drawn;
}

bool cli_draw_picture(mote_context *context, cli_picture *picture, char **paths, size_t path_count,
                      mote_error *error) {
    const cli_scene *scene = &picture->scene;
    const size_t count = MOTE_MAX(path_count, 1);
    mote_cloud **clouds = mote_alloc_zeroed(context, count, sizeof(mote_cloud *), error);
    picture->pixels = mote_alloc(context, (uint64_t)scene->width, 4 * (size_t)scene->height, error);
    mote_headless headless = {0};
    const bool drawn = clouds && picture->pixels &&
                       load_clouds(context, picture, paths, path_count, clouds, error) &&
                       mote_headless_open(&headless, error) &&
                       draw(context, picture, clouds, count, error);
    mote_headless_close(&headless);
    for (size_t i = 0; clouds && i < count; i++) {
        mote_cloud_release(clouds[i]);
    }
    mote_free(context, clouds);
    return drawn;
}
