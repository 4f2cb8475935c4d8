// An object's splats in the head's space: stored in LAYOUT or generated, and then modified.
#include "array.glsl"
#include "layouts.glsl"

#define EXT 0
#define COV 1
#define PACKED 2
#define NOTHING 3

uniform usampler2DArray splatsA, splatsB, indices;
uniform bool isIndexed;
uniform vec4 packedRanges;

// A point near the head is subtracted first, so that a scene far from the origin keeps its
// precision. The map then starts from the space of the last shader, or else the object's.
uniform vec3 origin;
uniform mat4 toHead;
uniform mat3 fromHead;

uniform bool inflates;

Gaussian loadGaussian(int index) {
#if LAYOUT == EXT
    return gaussianOf(decodeExt(readTexel(splatsA, index), readTexel(splatsB, index), index));
#elif LAYOUT == COV
    return decodeCov(readTexel(splatsA, index), readTexel(splatsB, index), index);
#elif LAYOUT == PACKED
    return gaussianOf(decodePacked(readTexel(splatsA, index), packedRanges, index));
#else
    return Gaussian(vec3(0), mat3(1), vec3(1), 1.0, vec3(1), mat3(1), index);
#endif
}

// Defines runShaders, if there are any.
#include "generated"

const float E = 2.7182818;

// Opacity above 1 is stored as (reach + 3) / 4, for a true opacity of exp((reach^2 - 1) / e).
float excessReach(float opacity) {
    return clamp(4.0 * opacity - 3.0, 1.0, 5.0);
}

Gaussian gaussianInHead(int slot) {
    Gaussian gaussian = loadGaussian(isIndexed ? int(readTexel(indices, slot).x) : slot);
#ifdef HAS_SHADERS
    gaussian = runShaders(gaussian);
#endif
    gaussian.center -= origin;
    gaussian = moved(gaussian, toHead, fromHead);
    if (inflates && gaussian.opacity > 1.0) {
        float reach = excessReach(gaussian.opacity);
        gaussian.axes *= exp((reach * reach - 1.0) / (3.0 * E));
        gaussian.opacity = 1.0;
    }
    return gaussian;
}
