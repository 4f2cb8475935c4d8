// For the programs of src/gpu/writer.h.
#include "array.glsl"

// The first and the end texel within the layer, what turns those into texels of the range, and the
// elements in a texel.
uniform ivec4 writtenSpan;

#ifndef WRITER_VERTEX
// The first element that this fragment writes, counted from the range's start.
int writtenIndex() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    return ((texel.y << ROW_SHIFT) + texel.x + writtenSpan.z) * writtenSpan.w;
}
#endif
