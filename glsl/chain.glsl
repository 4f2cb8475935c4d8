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

// Takes back what a shader that keeps places made of a copy. The centre never goes through that
// shader's space, where it could lose its precision.
Gaussian restyled(Gaussian own, Gaussian before, Gaussian after, Link link) {
    return Gaussian(own.center, after.axes == before.axes ? own.axes : link.inverseMap * after.axes,
                    after.color, after.opacity, after.sh,
                    after.toSh == before.toSh ? own.toSh : after.toSh * mat3(link.map), after.index);
}

Splat loadSplat(int index) {
    return splatOf(loadGaussian(index));
}
