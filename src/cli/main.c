#include "base/memory.h"
#include "cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const cli_command *const commands[] = {&cli_view,    &cli_render, &cli_convert,
                                              &cli_publish, &cli_info,   &cli_demo};

static void print_overview(FILE *stream) {
    fprintf(stream,
            "Usage: mote COMMAND [ARGUMENTS]\n\nMote shows, converts and publishes Gaussian "
            "splats.\n\nCommands:\n");
    for (size_t i = 0; i < MOTE_COUNT_OF(commands); i++) {
        fprintf(stream, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    }
    fprintf(stream,
            "\n'mote COMMAND --help' describes one, and 'mote --version' gives the version.\n"
            "Exit codes: 0 for success, 1 for bad input or I/O, 2 for wrong usage.\n");
}

static int run(const cli_command *command, int argc, char **argv) {
    mote_error error;
    mote_context *context = mote_context_create(NULL, &error);
    if (!context) return cli_failure(&error);
    const int code = command->run(command, context, argc, argv);
    mote_context_destroy(context);
    return code;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a size limit then fails a write, like a full disk */
    if (argc < 2) {
        print_overview(stderr);
        return CLI_USAGE;
    }
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_overview(stdout);
        return CLI_OK;
    }
    if (strcmp(name, "--version") == 0) {
        printf("mote %s\n", MOTE_VERSION);
        return CLI_OK;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) return run(commands[i], argc - 2, argv + 2);
    }
    return cli_usage_error(NULL, "unknown command \"%s\"", name);
}
