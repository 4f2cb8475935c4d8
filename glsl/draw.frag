#include "projected.glsl"

in vec2 offset;
in vec4 color;

out vec4 premultiplied;

void main() {
    float squared = dot(offset, offset);
    float alpha = color.a * exp(-0.5 * squared);
    if (squared > MAX_STD_DEV * MAX_STD_DEV || alpha < MIN_ALPHA) discard;
    premultiplied = vec4(color.rgb * alpha, alpha);
}
