#include "cli/cli.h"
#include "cli/output_file.h"
#include "demo/valley.h"
#include "format/writer.h"

#include <stdio.h>
#include <string.h>

static const char *parse_splats(const char *text, void *target) {
    const uint32_t *count = target;
    const bool is_sound = !cli_parse_splat_count(text, target) &&
                          *count >= MOTE_VALLEY_MIN_SPLATS && *count <= MOTE_VALLEY_MAX_SPLATS;
    return is_sound ? NULL : "a count from 10k to 40M";
}

static const char *parse_seed(const char *text, void *target) {
    return cli_read_integer(text, 0, UINT32_MAX, target) ? NULL
                                                         : "a whole number from 0 to 4294967295";
}

static int run(const cli_command *command, mote_context *context, int argc, char **argv) {
    mote_valley_desc valley = mote_valley_defaults();
    char help[3][80];
    snprintf(help[0], sizeof help[0], "how many, from 10k to 40M (%u)", valley.splats);
    snprintf(help[1], sizeof help[1], "each gives another valley (%u)", valley.seed);
    snprintf(help[2], sizeof help[2], "the SH degree, 0 to 4 (%d)", valley.sh_degree);
    const cli_option options[] = {
        {"--splats", NULL, "N", help[0], parse_splats, &valley.splats},
        {"--seed", NULL, "S", help[1], parse_seed, &valley.seed},
        {"--sh", NULL, "D", help[2], cli_parse_sh_degree, &valley.sh_degree},
        {0},
    };
    const int outcome = cli_parse(command, options, &argc, argv);
    if (outcome != CLI_CONTINUE) return outcome;
    if (argc != 1) return cli_usage_error(command, "name one file to write");

    mote_error error;
    cli_output_file file;
    if (!cli_output_open(&file, argv[0], true, &error)) return cli_failure(&error);
    mote_sink *writer =
        mote_writer_create(context, &(mote_write_desc){.format = "ply"}, &file.output, &error);
    const bool complete = writer && mote_valley_generate(context, &valley, writer, &error);
    mote_writer_destroy(writer);
    return cli_output_close(&file, complete, &error) ? CLI_OK : cli_failure(&error);
}

const cli_command cli_demo = {
    .name = "demo",
    .operands = "OUT.ply",
    .summary = "Write the built-in scene, the valley, as a PLY file",
    .details = "The same options give the same bytes on every machine.",
    .run = run,
};
