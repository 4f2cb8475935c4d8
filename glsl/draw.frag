#include "projected.glsl"

uniform bool hasExcess; // some splats may be more than opaque

#if METHOD == EWA
in vec2 offset;
#elif METHOD == RAYGS
in vec3 offset;
#else
in vec4 offset;
#endif
in vec4 color;

#ifdef PICKING
flat in uvec2 identity;
out uvec4 picked;
#else
out vec4 premultiplied;
#endif

// In standard deviations, from the centre to the nearest point of the pixel's ray.
float squaredDistance() {
    float across = dot(offset.xy, offset.xy);
#if METHOD == EWA
    return across;
#elif METHOD == RAYGS
    return across / (1.0 + across * offset.z);
#else
    float along = max(offset.w, 0.0);
    return across / (along * along + across * offset.z);
#endif
}

void main() {
    float squared = squaredDistance(), density = exp(-0.5 * squared);
#ifdef PLAIN
    float alpha = color.a * density, limit = kernel.x;
#else
    float alpha = color.a * mix(1.0, density, kernel.z), limit = kernel.x;
    if (hasExcess) {
        float stored = max(4.0 * color.a - 3.0, 1.0);
        float layers = exp((stored * stored - 1.0) / 2.7182818);
        float stacked = 1.0 - pow(max(1.0 - density, 1e-30), layers);
        alpha = min(color.a, 1.0) * mix(1.0, stacked, kernel.z);
        limit += 0.7 * (stored - 1.0);
    }
#endif
    if (!(squared <= limit * limit) || alpha < kernel.y) discard;
#ifdef PICKING
    // Each sample keeps a splat with the chance of its alpha, so the front one that is kept is a
    // draw from all that make up the pixel's colour.
    uint hash = (identity.x * 0x9E3779B9u + uint(gl_FragCoord.x) * 0x85EBCA6Bu);
    hash = (hash ^ hash >> 16) * 0x7FEB352Du;
    hash = (hash ^ hash >> 15) * 0x846CA68Bu;
    if (float(hash >> 8) >= alpha * 16777216.0) discard;
    picked = uvec4(identity, 0, 0);
#else
    premultiplied = vec4(color.rgb * alpha, alpha);
#endif
}
