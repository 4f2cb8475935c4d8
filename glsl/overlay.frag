#include "array.glsl"

uniform vec4 box, color;
uniform float radius; // of the corners; below 0, the box shows the rows of `ink`
uniform usampler2DArray ink;

in vec2 place;
out vec4 premultiplied;

void main() {
    vec2 beyond = abs(place) - box.zw + max(radius, 0.0);
    float cover = clamp(max(radius, 0.0) + 0.5 - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0), 0.0, 1.0);
    ivec2 texel = ivec2(clamp(place + box.zw, vec2(0), 2.0 * box.zw - 1.0));
    if (radius < 0.0) cover *= float(readTexel(ink, texel.y * int(2.0 * box.z) + texel.x).x) / 255.0;
    premultiplied = vec4(color.rgb, 1) * (color.a * cover);
}
