#include "base/affine.h"
#include "base/memory.h"
#include "cli/input.h"
#include "cli/output_file.h"
#include "cli/png.h"
#include "cli/scene_options.h"
#include "gpu/target.h"
#include "host/headless.h"

#include <mote/valley.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct picture_wish {
    cli_scene scene;
    bool depth;
    double depth_range[2];
} picture_wish;

static const char *parse_depth_range(const char *text, void *target) {
    double *range = target;
    const bool sound = cli_read_numbers(text, ',', range, 2) && range[0] != range[1] &&
                       fabs(range[0]) + fabs(range[1]) < 1e30;
    return sound ? NULL : "two different depths";
}

static bool load_clouds(mote_context *context, char **paths, int count, mote_cloud **clouds,
                        mote_error *error) {
    if (count == 0) {
        const mote_valley_desc valley = mote_valley_defaults();
        clouds[0] = mote_valley_create(context, &valley, error);
        return clouds[0];
    }
    for (int i = 0; i < count; i++) {
        cli_input input;
        if (!cli_input_open(&input, paths[i], error)) return false;
        const mote_load_desc desc = {.name = input.name, .warn = cli_warn, .fetch = input.fetch};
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

static bool draw(mote_context *context, const picture_wish *wish, mote_cloud **clouds, size_t count,
                 uint8_t *pixels, mote_error *error) {
    const cli_scene *scene = &wish->scene;
    const mote_look look = mote_frame_clouds(clouds, count, &scene->viewer.camera,
                                             (double)scene->width / scene->height);
    const mote_camera camera = mote_camera_from_look(&look, scene->width, scene->height);
    mote_style style = scene->viewer.style;
    if (wish->depth || wish->depth_range[0] != wish->depth_range[1]) {
        show_depth(&style, wish->depth_range, &camera, mote_bulk_of_clouds(clouds, count));
    }
    mote_gpu_target target;
    if (!mote_gpu_target_create(&target, scene->width, scene->height, error)) return false;
    mote_painter painter;
    bool drawn = mote_painter_open(&painter, context, &style, error) &&
                 mote_renderer_set_clouds(painter.renderer, clouds, count, error) &&
                 mote_renderer_settle(painter.renderer, &camera, error) &&
                 mote_painter_paint(&painter, scene->width, scene->height, error);
    if (drawn) {
        mote_gpu_target_read(&target, pixels);
        drawn = mote_gl_check("draw the picture", error);
    }
    mote_painter_close(&painter);
    mote_gpu_target_destroy(&target);
    return drawn;
}

static bool render(mote_context *context, const picture_wish *wish, char **paths, int path_count,
                   mote_output *output, mote_error *error) {
    const cli_scene *scene = &wish->scene;
    const size_t count = (size_t)MOTE_MAX(path_count, 1);
    mote_cloud **clouds = mote_alloc_zeroed(context, count, sizeof(mote_cloud *), error);
    uint8_t *pixels = mote_alloc(context, (uint64_t)scene->width, 4 * (size_t)scene->height, error);
    mote_headless headless = {0};
    const bool written =
        clouds && pixels && load_clouds(context, paths, path_count, clouds, error) &&
        mote_headless_open(&headless, error) && draw(context, wish, clouds, count, pixels, error) &&
        cli_write_png(output, pixels, scene->width, scene->height, error);
    mote_headless_close(&headless);
    for (size_t i = 0; clouds && i < count; i++) {
        mote_cloud_release(clouds[i]);
    }
    mote_free(context, clouds);
    mote_free(context, pixels);
    return written;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int run(const cli_command *command, mote_context *context, int argc, char **argv) {
    const char *path = NULL;
    picture_wish wish = {0};
    const cli_option own[] = {
        {"--output", "-o", "OUT.png", "the picture to write; - is standard output", cli_parse_text,
         &path},
        {"--depth", NULL, NULL, "draw depth in place of colour, from white (near) to black",
         cli_parse_switch, &wish.depth},
        {"--depth-range", NULL, "WHITE,BLACK", "implies --depth (the scene's own range, printed)",
         parse_depth_range, wish.depth_range},
        {0},
    };
    cli_scene *scene = &wish.scene;
    const int outcome = cli_parse_scene(command, own, scene, &argc, argv);
    if (outcome != CLI_CONTINUE) return outcome;
    if (!path) return cli_usage_error(command, "name the picture to write with -o OUT.png");
    if (scene->width * scene->height > CLI_MAX_PNG_PIXELS) {
        return cli_usage_error(command, "a picture holds at most %d pixels", CLI_MAX_PNG_PIXELS);
    }
    for (int i = 0; i < argc; i++) {
        if (is_same_file(argv[i], path))
            return cli_usage_error(command, "the picture would replace the input %s", path);
    }
    if (argc == 0) scene->viewer.camera = mote_choose_for_valley(&scene->viewer.camera);

    mote_error error;
    cli_output_file file;
    if (!cli_output_open(&file, path, true, &error)) return cli_failure(&error);
    const bool complete = render(context, &wish, argv, argc, &file.output, &error);
    return cli_output_close(&file, complete, &error) ? CLI_OK : cli_failure(&error);
}

const cli_command cli_render = {
    .name = "render",
    .operands = "[FILE...] -o OUT.png",
    .summary = "Draw splat files into a PNG, with no display",
    .details = "With no file it draws the valley. The camera is in the files' own coordinates.",
    .run = run,
};
