// For the fragment programs of src/gpu/writer.h.
#include "array.glsl"

uniform int layerStart;

// Which element of the range this fragment writes, counted from the range's start.
int writtenIndex() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    return layerStart + (texel.y << ROW_SHIFT) + texel.x;
}
