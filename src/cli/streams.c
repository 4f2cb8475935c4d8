#include "cli/streams.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool cli_write_all(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

bool cli_copy_stream(int from, int to) {
    char piece[1 << 16];
    for (;;) {
        const ssize_t size = read(from, piece, sizeof piece);
        if (size == 0) return true;
        if (size < 0 ? errno != EINTR : !cli_write_all(to, piece, (size_t)size)) return false;
    }
}

int cli_scratch_file(void) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/mote-XXXXXX", folder && folder[0] ? folder : "/tmp");
    const int file = mkstemp(path);
    if (file >= 0) unlink(path);
    return file;
}
