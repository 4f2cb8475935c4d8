#include "host/headless.h"

#include "base/error.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MAX_DEVICES = 16 };

static bool open_on(mote_headless *headless, EGLDisplay display) {
    static const EGLint config_wishes[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                                           EGL_SURFACE_TYPE, 0, EGL_NONE};
    static const EGLint context_wishes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) return false;
    *headless = (mote_headless){.display = display};
    EGLConfig config;
    EGLint configs = 0;
    if (eglBindAPI(EGL_OPENGL_ES_API) &&
        eglChooseConfig(display, config_wishes, &config, 1, &configs) && configs > 0) {
        headless->context = eglCreateContext(display, config, EGL_NO_CONTEXT, context_wishes);
    }
    if (headless->context &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context)) {
        return true;
    }
    mote_headless_close(headless);
    return false;
}

/* Some drivers offer their GPUs only as devices, and not through the surfaceless platform. */
static bool open_on_a_device(mote_headless *headless) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count)) return false;
    for (EGLint i = 0; i < count; i++) {
        if (open_on(headless, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return true;
    }
    return false;
}

bool mote_headless_open(mote_headless *headless, mote_error *error) {
    *headless = (mote_headless){0};
    if (open_on(headless, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)) ||
        open_on_a_device(headless)) {
        return true;
    }
    return MOTE_FAIL(error, MOTE_GPU,
                     "no EGL driver offers OpenGL ES 3.0; without a GPU, install Mesa's software "
                     "renderer (libgl1-mesa-dri on Debian)");
}

void mote_headless_close(mote_headless *headless) {
    if (!headless->display) return;
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (headless->context) eglDestroyContext(headless->display, headless->context);
    eglTerminate(headless->display);
    *headless = (mote_headless){0};
}
