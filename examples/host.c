#include "host.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

mote_error error;
static EGLDisplay display;

static void require(bool condition, const char *message) {
    if (condition) return;
    fprintf(stderr, "%s\n", message);
    exit(1);
}

void check(bool succeeded) {
    require(succeeded, error.message);
}

const char *file_argument(int argc, char **argv) {
    require(argc == 2, "usage: EXAMPLE SPLAT-FILE > picture.ppm");
    return argv[1];
}

void open_window(void) {
    // clang-format off
    static const EGLint wishes[] = {
        EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE};
    // clang-format on
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE};
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (display == EGL_NO_DISPLAY) display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    EGLConfig config = NULL;
    EGLint count = 0;
    require(eglInitialize(display, NULL, NULL) &&
                eglChooseConfig(display, wishes, &config, 1, &count) && count > 0,
            "no EGL driver offers OpenGL ES 3.0");
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, surface, surface, context), "EGL gives no context");
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void show_frame(void) {
    static unsigned char pixels[HEIGHT][WIDTH][4];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR, "GL reports an error");
    printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--) {
        for (int x = 0; x < WIDTH; x++) {
            fwrite(pixels[y][x], 1, 3, stdout);
        }
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void close_window(void) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

mote_look look_at(const mote_cloud *cloud, double radii) {
    const mote_sphere bulk = mote_cloud_bulk(cloud);
    const double *c = bulk.center;
    return (mote_look){.eye = {c[0], c[1], c[2] + radii * bulk.radius},
                       .target = {c[0], c[1], c[2]},
                       .up = {0, 1, 0},
                       .fov = 50};
}
