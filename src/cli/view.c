#include "cli/scene_options.h"
#include "host/desktop.h"

#include <stdio.h>

static void print_notice(const mote_notice *notice) {
    fprintf(stderr, "mote: %s%s\n", notice->is_error ? "" : "warning: ", notice->message);
}

static int run(const cli_command *command, mote_context *context, int argc, char **argv) {
    cli_scene scene;
    const int outcome = cli_parse_scene(command, NULL, &scene, &argc, argv);
    if (outcome != CLI_CONTINUE) return outcome;
    const mote_desktop_desc desc = {
        .viewer = scene.viewer,
        .width = scene.width,
        .height = scene.height,
        .paths = argv,
        .path_count = (size_t)argc,
        .notify = print_notice,
    };
    mote_error error;
    return mote_desktop_run(context, &desc, &error) ? CLI_OK : cli_failure(&error);
}

const cli_command cli_view = {
    .name = "view",
    .operands = "[FILE...]",
    .summary = "Show splat files in a window",
    .details =
        "With no file it shows the valley. Drag to orbit, drag with the right button to pan,\n"
        "and scroll to zoom. Drop files on the window to open them; Esc closes it.",
    .run = run,
};
