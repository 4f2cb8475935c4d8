#include "stages.h"

#include "base/context.h"
#include "base/error.h"
#include "base/memory.h"
#include "demo/valley.h"

#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: stages viewpoint\n"
                            "       stages noise\n"
                            "       stages scene FILE CAMERA CAMERA...\n"
                            "A camera is WIDTH,HEIGHT,FOV and then x,y,z of eye, target and up.\n";

enum { CAMERA_NUMBERS = 12 };

static bool print_viewpoint(void) {
    double eye[3], target[3];
    mote_valley_viewpoint(mote_valley_defaults().seed, eye, target);
    printf("{\"eye\": [%g, %g, %g], \"target\": [%g, %g, %g]}\n", eye[0], eye[1], eye[2], target[0],
           target[1], target[2]);
    return true;
}

static bool parse_camera(const char *text, mote_camera *camera, mote_error *error) {
    double n[CAMERA_NUMBERS];
    for (int i = 0; i < CAMERA_NUMBERS; i++) {
        char *end;
        n[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < CAMERA_NUMBERS ? ',' : '\0')) {
            return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "a camera is %d numbers",
                             CAMERA_NUMBERS);
        }
        text = end + 1;
    }
    const mote_look look = {.fov = n[2],
                            .eye = {n[3], n[4], n[5]},
                            .target = {n[6], n[7], n[8]},
                            .up = {n[9], n[10], n[11]}};
    *camera = mote_camera_from_look(&look, (int)n[0], (int)n[1]);
    return true;
}

static bool bench_scene(mote_context *context, const char *file, char **camera_texts, int count,
                        mote_error *error) {
    mote_camera *cameras = mote_alloc(context, (uint64_t)count, sizeof *cameras, error);
    bool ok = cameras != NULL;
    for (int i = 0; ok && i < count; i++) {
        ok = parse_camera(camera_texts[i], &cameras[i], error);
    }
    const bench_path path = {cameras, count};
    mote_cloud *cloud = ok ? bench_load(context, file, error) : NULL;
    ok = cloud && bench_sort(context, cloud, path, error) && bench_open_gl(error) &&
         bench_render(context, cloud, path, error);
    mote_cloud_release(cloud);
    mote_free(context, cameras);
    return ok;
}

static bool run(mote_context *context, int argc, char **argv, mote_error *error) {
    if (argc == 2 && strcmp(argv[1], "viewpoint") == 0) return print_viewpoint();
    bench_print_count("threads", (size_t)context->threads);
    if (argc == 2 && strcmp(argv[1], "noise") == 0) return bench_noise(context, error);
    if (argc >= 5 && strcmp(argv[1], "scene") == 0) {
        return bench_scene(context, argv[2], argv + 3, argc - 3, error);
    }
    fputs(usage, stderr);
    return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "wrong usage");
}

int main(int argc, char **argv) {
    mote_error error;
    mote_context *context = mote_context_create(NULL, &error);
    const bool ok = context && run(context, argc, argv, &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    mote_context_destroy(context);
    return ok ? 0 : 1;
}
