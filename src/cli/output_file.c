#include "cli/output_file.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Where the signal handler can find it. */
static char temporary_path[PATH_MAX + 32];

static void remove_and_die(int signal_number) {
    unlink(temporary_path);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void remove_on_signals(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < MOTE_COUNT_OF(signals); i++) {
        if (signal(signals[i], remove_and_die) == SIG_IGN) signal(signals[i], SIG_IGN);
    }
}

static bool system_failure(const cli_output_file *file, mote_error *error) {
    mote_error_set(error, MOTE_IO, "cannot write: %s", strerror(errno));
    mote_error_blame(error, file->name);
    return false;
}

static bool write_bytes(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    const cli_output_file *file = (const cli_output_file *)output;
    return fwrite(bytes, 1, size, file->stream) == size || system_failure(file, error);
}

static mode_t usual_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(cli_output_file *file, const char *path, mode_t mode) {
    if (strlen(path) >= sizeof file->destination) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    if (!realpath(path, file->destination)) memcpy(file->destination, path, strlen(path) + 1);
    const char *slash = strrchr(file->destination, '/');
    snprintf(temporary_path, sizeof temporary_path, "%.*s.mote-XXXXXX",
             slash ? (int)(slash + 1 - file->destination) : 0, file->destination);
    remove_on_signals();
    const int descriptor = mkstemp(temporary_path);
    if (descriptor < 0) return NULL;
    fchmod(descriptor, mode);
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) unlink(temporary_path);
    return stream;
}

bool cli_output_open(cli_output_file *file, const char *path, mote_error *error) {
    *file = (cli_output_file){.output = {.write = write_bytes}, .name = path};
    struct stat status;
    if (strcmp(path, "-") == 0) {
        file->name = "standard output";
        file->stream = stdout;
    } else if (stat(path, &status) != 0) {
        file->stream = open_temporary(file, path, usual_mode());
    } else if (!S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "wb");
    } else if (access(path, W_OK) == 0) {
        file->stream = open_temporary(file, path, status.st_mode & 0777);
    }
    return file->stream || system_failure(file, error);
}

bool cli_output_close(cli_output_file *file, bool complete, mote_error *error) {
    const bool renames = file->destination[0] != '\0';
    const bool flushed = fclose(file->stream) == 0;
    if (complete && flushed && (!renames || rename(temporary_path, file->destination) == 0))
        return true;
    if (complete) system_failure(file, error);
    if (renames) unlink(temporary_path);
    return false;
}
