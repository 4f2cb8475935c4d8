#include "cli/output_file.h"

#include "base/error.h"
#include "cli/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct staged_file {
    struct staged_file *next;
    char temporary[PATH_MAX + 16];
    char destination[PATH_MAX];
} staged_file;

/* Newest first, and where the signal handler can find them. */
static _Atomic(staged_file *) staged_files;

static void remove_and_die(int signal_number) {
    for (const staged_file *staged = staged_files; staged; staged = staged->next) {
        unlink(staged->temporary);
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void remove_on_signals(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < MOTE_COUNT_OF(signals); i++) {
        if (signal(signals[i], remove_and_die) == SIG_IGN) signal(signals[i], SIG_IGN);
    }
}

static bool system_failure(const char *name, mote_error *error) {
    if (errno == EEXIST) {
        mote_error_set(error, MOTE_IO, "it exists; --force replaces it");
    } else {
        mote_error_set(error, MOTE_IO, "cannot write: %s", strerror(errno));
    }
    mote_error_blame(error, name);
    return false;
}

static bool write_bytes(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    const cli_output_file *file = (const cli_output_file *)output;
    return cli_write_all(file->staged, bytes, size) || system_failure(file->name, error);
}

static bool rewrite_start(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    const cli_output_file *file = (const cli_output_file *)output;
    return (lseek(file->staged, 0, SEEK_SET) == 0 && cli_write_all(file->staged, bytes, size) &&
            lseek(file->staged, 0, SEEK_END) >= 0) ||
           system_failure(file->name, error);
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* A file that is replaced hands down its permissions. Fails as the system calls do. */
static bool choose_mode(const char *path, bool replaces, mode_t *mode) {
    struct stat status;
    if (stat(path, &status) == 0) {
        *mode = status.st_mode & 0777;
        errno = EEXIST;
        return replaces && access(path, W_OK) == 0;
    }
    const mode_t mask = umask(0);
    umask(mask);
    *mode = 0666 & ~mask;
    return errno == ENOENT;
}

/* The temporary file lies beside the end of any links, so that it can be renamed. */
static int stage_file(const char *path, bool replaces) {
    mode_t mode;
    staged_file *staged = choose_mode(path, replaces, &mode) ? calloc(1, sizeof *staged) : NULL;
    if (!staged) return -1;
    if (!realpath(path, staged->destination)) snprintf(staged->destination, PATH_MAX, "%s", path);
    snprintf(staged->temporary, sizeof staged->temporary, "%.*s.mote-XXXXXX",
             folder_length(staged->destination), staged->destination);
    staged->next = staged_files;
    staged_files = staged;
    remove_on_signals();
    const int descriptor = mkstemp(staged->temporary);
    if (descriptor >= 0) fchmod(descriptor, mode);
    if (descriptor < 0) staged->temporary[0] = '\0';
    return descriptor;
}

bool cli_output_open(cli_output_file *file, const char *path, bool replaces, mote_error *error) {
    *file = (cli_output_file){
        .output = {write_bytes, rewrite_start}, .name = path, .replaces = replaces, .stream = -1};
    snprintf(file->folder, sizeof file->folder, "%.*s", folder_length(path), path);
    struct stat status;
    if (strcmp(path, "-") == 0) {
        file->name = "standard output";
        file->stream = STDOUT_FILENO;
    } else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        file->stream = open(path, O_WRONLY | O_CLOEXEC);
        if (file->stream < 0) return system_failure(path, error);
    }
    file->staged = file->stream < 0 ? stage_file(path, replaces) : cli_scratch_file();
    return file->staged >= 0 || system_failure(file->name, error);
}

/* Without the sync, a crash after the rename could leave neither the old file nor the new. */
static bool close_staged(int descriptor, const char *destination) {
    const bool synced = access(destination, F_OK) != 0 || fsync(descriptor) == 0;
    return close(descriptor) == 0 && synced;
}

bool cli_output_add_beside(cli_output_file *file, const char *name, const void *bytes, size_t size,
                           mote_error *error) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s", file->folder, name);
    const int descriptor = stage_file(path, file->replaces);
    if (descriptor < 0) return system_failure(path, error);
    const bool written = cli_write_all(descriptor, bytes, size);
    return (close_staged(descriptor, path) && written) || system_failure(path, error);
}

static bool deliver(const cli_output_file *file) {
    if (file->stream < 0) return close_staged(file->staged, file->name);
    return lseek(file->staged, 0, SEEK_SET) == 0 && cli_copy_stream(file->staged, file->stream);
}

/* The main file was staged first, so it is the last to appear. */
bool cli_output_close(cli_output_file *file, bool complete, mote_error *error) {
    bool placed = complete && (deliver(file) || system_failure(file->name, error));
    while (staged_files) {
        staged_file *staged = staged_files;
        if (placed && rename(staged->temporary, staged->destination) != 0) {
            placed = system_failure(staged->destination, error);
        }
        if (!placed) unlink(staged->temporary);
        staged_files = staged->next;
        free(staged);
    }
    return placed;
}

bool cli_output_add_chunk(void *file, const char *name, const void *bytes, size_t size,
                          mote_error *error) {
    return cli_output_add_beside(file, name, bytes, size, error);
}
