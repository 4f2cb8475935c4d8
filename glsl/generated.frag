// A fragment stage that is made at run time.
#include "writer.glsl"
#include "generated"
