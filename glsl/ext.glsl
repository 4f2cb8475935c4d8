// The ext layout of src/splat/ext.h.
#include "codec.glsl"
#include "splat.glsl"

Splat decodeExt(uvec4 a, uvec4 b) {
    vec3 logScale = vec3(unpackHalf2x16(b.y), unpackHalf2x16(b.z).x);
    // A flat splat stores minus infinity, which a driver need not take through exp.
    vec3 scale = exp(max(logScale, -40.0));
    float opacity = float(a.w >> 24) / 128.0;
    return Splat(uintBitsToFloat(a.xyz), scale, decodeRotation(b.w), decodeRgbe(b.x), opacity);
}
