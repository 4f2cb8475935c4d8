#ifndef MOTE_CLI_INPUT_H
#define MOTE_CLI_INPUT_H

#include <mote/convert.h>

/* An operand as a file that can be opened again and again. Standard input ("-") and pipes are
 * copied to a scratch file, which lasts as long as the process. */
typedef struct cli_input {
    const char *name;
    const char *path;
    mote_fetch *fetch; /* for a copy, which has nothing beside it */
    char scratch_path[24];
} cli_input;

bool cli_input_open(cli_input *input, const char *operand, mote_error *error);

#endif
