#include "leftovers.h"

#include "gpu/gl.h"
#include "support/test.h"

#include <dirent.h>
#include <stdio.h>
#include <time.h>

/* Names either count up for ever, and then a new one is the highest, or are used again. */
int live_gl_objects(void) {
    enum { MOST_AT_ONCE = 4096 };
    GLuint texture, buffer;
    glGenTextures(1, &texture);
    glGenBuffers(1, &buffer);
    glDeleteTextures(1, &texture);
    glDeleteBuffers(1, &buffer);
    int count = 0;
    for (GLuint name = 1; name < (texture > buffer ? texture : buffer) + MOST_AT_ONCE; name++) {
        count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) +
                 glIsVertexArray(name) + glIsProgram(name) + glIsShader(name) + glIsQuery(name);
    }
    return count;
}

enum { NAME_SIZE = 32 };

static bool read_name(const char *folder, const char *id, char name[NAME_SIZE]) {
    char path[320];
    snprintf(path, sizeof path, "%s/%s/comm", folder, id);
    FILE *file = fopen(path, "r");
    if (!file) return false;
    const bool found = fgets(name, NAME_SIZE, file);
    fclose(file);
    return found;
}

/* Mote's threads keep the program's name, and drivers name theirs. */
int live_threads(void) {
    char own[NAME_SIZE], name[NAME_SIZE];
    DIR *tasks = read_name("/proc", "self", own) ? opendir("/proc/self/task") : NULL;
    if (!tasks) return 0;
    int count = 0;
    for (const struct dirent *task; (task = readdir(tasks));) {
        count += task->d_name[0] != '.' && read_name("/proc/self/task", task->d_name, name) &&
                 strcmp(name, own) == 0;
    }
    closedir(tasks);
    return count;
}

void check_threads_fall_to(int count) {
    for (int ms = 0; live_threads() > count; ms++) {
        CHECK_THAT(ms < 5000, "%d threads are left", live_threads() - count);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}
