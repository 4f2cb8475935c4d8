// A splat on the screen, and the four words that carry it from the projection to the draw:
//
//     centre 16 + 16 | depth 20, angle 12 | colour RGBE | opacity 8, radii 12 + 12
//
// All zeros is a splat that is not drawn.
#include "codec.glsl"

const float MAX_STD_DEV = 2.8284271;
const float MIN_ALPHA = 1.0 / 255.0;

struct Projected {
    vec2 center; // in normalised device coordinates, from -2 to 2
    float depth; // along the view direction
    float angle; // of the first axis
    vec2 radii;  // in pixels, out to reach(opacity) standard deviations
    vec3 color;
    float opacity; // a multiple of 1/128
};

// How many standard deviations out a splat still shows. A faint one needs a smaller quad.
float reach(float opacity) {
    return min(MAX_STD_DEV, sqrt(2.0 * log(opacity / MIN_ALPHA)));
}

float roundOpacity(float opacity) {
    return clamp(floor(opacity * 128.0 + 0.5), 1.0, 255.0) / 128.0;
}

// Depths from 2^-14 to 2^18 keep 15 bits of their mantissa; radii from 2^-4 to 2^12 their logarithm.
const int LEAST_DEPTH_BITS = (127 - 14) << 23;
const float RADIUS_CODES_PER_OCTAVE = 4094.0 / 16.0;

uvec4 packProjected(Projected splat) {
    uvec2 center = uvec2(clamp(splat.center * 16384.0 + 32768.5, 0.0, 65535.0));
    int depthBits = floatBitsToInt(max(splat.depth, 0.0)) - LEAST_DEPTH_BITS;
    uint depth = uint(clamp((depthBits + 128) >> 8, 0, 0xFFFFF));
    uint angle = uint(fract(splat.angle / PI) * 4096.0 + 0.5) & 4095u;
    vec2 octaves = clamp(log2(splat.radii) + 4.0, 0.0, 16.0);
    uvec2 radii = uvec2(octaves * RADIUS_CODES_PER_OCTAVE + 1.5);
    return uvec4(center.x | center.y << 16, depth | angle << 20, encodeRgbe(splat.color),
                 uint(splat.opacity * 128.0) | radii.x << 8 | radii.y << 20);
}

Projected unpackProjected(uvec4 words) {
    ivec4 bits = ivec4(words);
    vec2 radiusCodes = vec2(ivec2(bits.w >> 8, bits.w >> 20) & 4095);
    return Projected(vec2(ivec2(bits.x, bits.x >> 16) & 65535) / 16384.0 - 2.0,
                     intBitsToFloat(((bits.y & 0xFFFFF) << 8) + LEAST_DEPTH_BITS),
                     float((bits.y >> 20) & 4095) * (PI / 4096.0),
                     exp2((radiusCodes - 1.0) / RADIUS_CODES_PER_OCTAVE - 4.0), decodeRgbe(words.z),
                     float(bits.w & 255) / 128.0);
}
