/* A progress bar on standard error, if that is a terminal. Any thread may call these. */
#ifndef MOTE_CLI_PROGRESS_H
#define MOTE_CLI_PROGRESS_H

#include <stdbool.h>

/* Has the shape of a progress callback, and never cancels. */
bool cli_show_progress(void *unused, float fraction);

/* Wipes the bar, so that a message can take its line. */
void cli_clear_progress(void);

#endif
