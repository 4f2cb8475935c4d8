#include "stages.h"

#include "base/error.h"

#include <emscripten/html5_webgl.h>

bool bench_open_gl(mote_error *error) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE gl =
        emscripten_webgl_create_context("#canvas", &attributes);
    if (gl && emscripten_webgl_make_context_current(gl) == EMSCRIPTEN_RESULT_SUCCESS) return true;
    return MOTE_FAIL(error, MOTE_GPU, "the browser gives no WebGL2 context");
}
