#include "methods.h"

#include "base/error.h"
#include "gpu/gl.h"
#include "host/headless.h"

#include <mote/valley.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: ./dev bench methods | modes [ROUNDS [FILE CAMERA]...]\n"
    "ROUNDS is from 1 to 99. A FILE of - is the valley. A CAMERA is WIDTH,HEIGHT,FOV and then\n"
    "x,y,z of eye, target and up.\n";

enum { CAMERA_NUMBERS = 12 };

static bool parse_camera(const char *text, bench_plan *plan) {
    double n[CAMERA_NUMBERS];
    for (int i = 0; i < CAMERA_NUMBERS; i++) {
        char *end;
        n[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < CAMERA_NUMBERS ? ',' : '\0')) return false;
        text = end + 1;
    }
    if (!(n[0] >= 2 && n[0] <= 8192 && n[1] >= 2 && n[1] <= 8192)) return false;
    plan->width = (int)n[0];
    plan->height = (int)n[1];
    plan->look = (mote_look){{n[3], n[4], n[5]}, {n[6], n[7], n[8]}, {n[9], n[10], n[11]}, n[2]};
    return true;
}

static bool bench_file(mote_context *context, const char *file, const bench_plan *plan,
                       mote_error *error) {
    const bool is_valley = strcmp(file, "-") == 0;
    mote_valley_desc valley = mote_valley_defaults();
    if (plan->compares_modes) valley.splats *= 10;
    mote_cloud *cloud = is_valley ? mote_valley_create(context, &valley, error)
                                  : mote_cloud_load_file(context, file, NULL, error);
    if (!cloud) return false;
    printf("\n%s: %u splats at %dx%d on %s, medians of %d rounds\n",
           is_valley ? "the valley" : file, mote_cloud_info(cloud)->count, plan->width,
           plan->height, (const char *)glGetString(GL_RENDERER), plan->rounds);
    const bool ok = bench_methods(context, cloud, plan, error);
    mote_cloud_release(cloud);
    return ok;
}

int main(int argc, char **argv) {
    const bool compares_modes = argc > 1 && strcmp(argv[1], "modes") == 0;
    argc--, argv++;
    const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    bench_plan plan = {.rounds = (int)rounds, .compares_modes = compares_modes};
    bool ok = argc >= 4 && argc % 2 == 0 && rounds >= 1 && rounds <= BENCH_MAX_ROUNDS;
    for (int i = 3; ok && i < argc; i += 2) {
        ok = parse_camera(argv[i], &plan);
    }
    if (!ok) {
        fputs(usage, stderr);
        return 2;
    }

    mote_error error;
    mote_headless headless = {0};
    mote_context *context = mote_context_create(NULL, &error);
    ok = context && mote_headless_open(&headless, &error);
    for (int i = 2; ok && i < argc; i += 2) {
        ok = parse_camera(argv[i + 1], &plan) && bench_file(context, argv[i], &plan, &error);
    }
    if (!ok) fprintf(stderr, "%s\n", error.message);
    mote_headless_close(&headless);
    mote_context_destroy(context);
    return ok ? 0 : 1;
}
