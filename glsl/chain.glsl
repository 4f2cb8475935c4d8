// What the code of src/render/chain.c, and users' code within it, builds on.
#define HAS_SHADERS
#include "forms.glsl"

// The way into a shader's space from the one before, and the head as seen from there.
struct Link {
    vec3 origin;
    mat4 map;
    mat3 inverseMap;
    vec3 headPosition, headDirection;
};

Gaussian entered(Gaussian gaussian, Link link) {
    gaussian.center -= link.origin;
    return moved(gaussian, link.map, link.inverseMap);
}

Splat loadSplat(int index) {
    return splatOf(loadGaussian(index));
}
