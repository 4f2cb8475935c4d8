/* Runs the GPU tests in a browser: on a worker, with the canvas that the page hands over. */
#include "lesser_gpu.h"

#include <emscripten/html5_webgl.h>
#include <stdio.h>

int main(int argc, char **argv) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE gl =
        emscripten_webgl_create_context("#canvas", &attributes);
    if (!gl || emscripten_webgl_make_context_current(gl) != EMSCRIPTEN_RESULT_SUCCESS) {
        puts("not ok - the browser gives no WebGL2 context");
        return 1;
    }
    return lesser_gpu_main(argc, argv);
}
