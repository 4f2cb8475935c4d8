/* The options that each add an edit to a list. Their target is a cli_edits. */
#ifndef MOTE_CLI_EDIT_OPTIONS_H
#define MOTE_CLI_EDIT_OPTIONS_H

#include "cli/cli.h"

#include <mote/edit.h>

enum { CLI_EDIT_OPTIONS = 10 };

typedef struct cli_edits {
    mote_edit *list; /* with room for one per argument */
    size_t count;
} cli_edits;

void cli_list_edit_options(cli_edits *edits, cli_option options[CLI_EDIT_OPTIONS]);

#endif
