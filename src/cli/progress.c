#include "cli/progress.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 30, NOTHING = -1 };

static atomic_int last_percent = NOTHING;

bool cli_show_progress(void *unused, float fraction) {
    static const char full[] = "##############################";
    (void)unused;
    const int percent = (int)(fraction * 100);
    if (atomic_exchange(&last_percent, percent) == percent || !isatty(STDERR_FILENO)) return true;
    fprintf(stderr, "\r[%-*.*s] %3d%%%s", WIDTH, percent * WIDTH / 100, full, percent,
            percent == 100 ? " finishing" : "");
    return true;
}

void cli_clear_progress(void) {
    if (atomic_exchange(&last_percent, NOTHING) != NOTHING && isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%*s\r", WIDTH + 20, "");
    }
}
