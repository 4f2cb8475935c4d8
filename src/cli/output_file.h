/* A file that appears whole or not at all: it is written under a temporary name and then renamed,
 * so a full disk, bad input or Ctrl-C leaves what was there before. "-" is standard output, and
 * devices and pipes are written directly. One may be open at a time. */
#ifndef MOTE_CLI_OUTPUT_FILE_H
#define MOTE_CLI_OUTPUT_FILE_H

#include <mote/io.h>

#include <limits.h>
#include <stdio.h>

typedef struct cli_output_file {
    mote_output output;
    const char *name;
    FILE *stream;
    char destination[PATH_MAX]; /* with links followed; empty if there is no renaming */
} cli_output_file;

bool cli_output_open(cli_output_file *file, const char *path, mote_error *error);

/* Puts the file in place if it is `complete`, and otherwise removes it. Returns whether it is in
 * place, and touches *error only for a failure of its own. */
bool cli_output_close(cli_output_file *file, bool complete, mote_error *error);

#endif
