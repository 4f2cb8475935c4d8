// Four vertices a splat, in sorted order, from nothing but the vertex and instance numbers.
#include "array.glsl"
#include "projected.glsl"

uniform usampler2DArray order, projected;
uniform int layerShift;
uniform int count;
uniform vec2 halfViewport;
uniform vec4 depthToClip; // clip z and w are depth * xy + zw

out vec2 offset; // from the centre, in standard deviations
out vec4 color;

// Below this product of radii, in px^2, a second triangle costs more than the fragments it saves.
const float ONE_TRIANGLE_AREA = 80.0;

// A square or a triangle around the unit circle. The triangle's fourth corner repeats its second,
// which leaves the other triangle of the pair without an area.
vec2 cornerOf(int corner, bool isSmall) {
    vec2 square = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
    vec2 triangle = corner == 2 ? vec2(0.0, 2.0) : vec2(1.7320508 * square.x, -1.0);
    return isSmall ? triangle : square;
}

void main() {
    int place = gl_InstanceID * SPLATS_PER_INSTANCE + (gl_VertexID >> 2);
    int index = int(texelFetch(order, arrayTexel(min(place, count - 1), layerShift), 0).x);
    Projected splat = unpackProjected(texelFetch(projected, arrayTexel(index, layerShift), 0));
    if (place >= count || splat.opacity == 0.0) {
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
        return;
    }

    vec2 corner = cornerOf(gl_VertexID & 3, splat.radii.x * splat.radii.y < ONE_TRIANGLE_AREA);
    vec2 along = vec2(cos(splat.angle), sin(splat.angle));
    vec2 pixels = mat2(along, -along.y, along.x) * (corner * splat.radii);
    vec2 clip = splat.depth * depthToClip.xy + depthToClip.zw;
    // The projection kept only centres between the planes; rounding must not push one out.
    float z = clamp(clip.x / clip.y, -1.0, 0.9999997);
    gl_Position = vec4(splat.center + pixels / halfViewport, z, 1.0);
    offset = corner * reach(splat.opacity);
    color = vec4(splat.color, splat.opacity);
}
