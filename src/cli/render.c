#include "cli/image_file.h"
#include "cli/output_file.h"
#include "cli/picture.h"

#include <sys/stat.h>

static const char *parse_depth_range(const char *text, void *target) {
    double *range = target;
    const bool sound = cli_read_numbers(text, ',', range, 2) && range[0] != range[1] &&
                       fabs(range[0]) + fabs(range[1]) < 1e30;
    return sound ? NULL : "two different depths";
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int run(const cli_command *command, mote_context *context, int argc, char **argv) {
    const char *path = NULL;
    cli_picture wish = {.warn = cli_warn};
    const cli_option own[] = {
        {"--output", "-o", "OUT.png", "the picture to write; - is standard output", cli_parse_text,
         &path},
        {"--depth", NULL, NULL, "draw depth in place of colour, from white (near) to black",
         cli_parse_switch, &wish.depth},
        {"--depth-range", NULL, "WHITE,BLACK", "implies --depth (the scene's own range, printed)",
         parse_depth_range, wish.depth_range},
        {"--budget", NULL, "N", "draw the best N splats for this view, as a viewer would (all)",
         cli_parse_splat_count, &wish.scene.viewer.budget},
        {0},
    };
    cli_scene *scene = &wish.scene;
    const int outcome = cli_parse_scene(command, own, true, scene, &argc, argv);
    if (outcome != CLI_CONTINUE) return outcome;
    if (!path) return cli_usage_error(command, "name the picture to write with -o OUT.png");
    if (scene->width * scene->height > CLI_MAX_PNG_PIXELS) {
        return cli_usage_error(command, "a picture holds at most %d pixels", CLI_MAX_PNG_PIXELS);
    }
    for (int i = 0; i < argc; i++) {
        if (is_same_file(argv[i], path))
            return cli_usage_error(command, "the picture would replace the input %s", path);
    }

    mote_error error;
    cli_output_file file;
    if (!cli_output_open(&file, path, true, &error)) return cli_failure(&error);
    const bool complete =
        cli_draw_picture(context, &wish, argv, (size_t)argc, &error) &&
        cli_write_png(&file.output, wish.pixels, scene->width, scene->height, &error);
    mote_free(context, wish.pixels);
    return cli_output_close(&file, complete, &error) ? CLI_OK : cli_failure(&error);
}

const cli_command cli_render = {
    .name = "render",
    .operands = "[FILE...] -o OUT.png",
    .summary = "Draw splat files into a PNG, with no display",
    .details = "With no file it draws the valley. The camera is in the files' own coordinates.",
    .run = run,
};
