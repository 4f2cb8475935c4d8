// A compute stage that is made at run time.
#include "storer.glsl"
#include "generated"
