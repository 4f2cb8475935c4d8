// A splat in the three forms that it takes on the GPU. mote/shader.h describes the first two.

struct Splat {
    vec3 center;
    vec3 scale;
    vec4 rotation;
    vec3 color;
    float opacity;
    vec3 sh;
    vec4 shRotation;
    int index;
};

struct CovarianceSplat {
    vec3 center;
    mat3 covariance;
    vec3 color;
    float opacity;
    vec3 sh;
    vec4 shRotation;
    int index;
};

// The passes' own form. Any affine map applies to it exactly, and no method needs it diagonalised.
struct Gaussian {
    vec3 center;
    mat3 axes; // the covariance is axes * transpose(axes)
    vec3 color;
    float opacity;
    vec3 sh;
    mat3 toSh; // takes a direction into the frame of the SH
    int index;
};

const vec4 NO_TURN = vec4(0, 0, 0, 1);

vec3 turn(vec4 quaternion, vec3 vector) {
    return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}

vec4 compose(vec4 second, vec4 first) {
    return vec4(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                second.w * first.w - dot(second.xyz, first.xyz));
}

// The quaternion may have any length but zero.
mat3 turnMatrix(vec4 quaternion) {
    vec3 v = quaternion.xyz;
    float w = quaternion.w;
    mat3 crossWith = mat3(0.0, v.z, -v.y, -v.z, 0.0, v.x, v.y, -v.x, 0.0);
    return (mat3(w * w - dot(v, v)) + 2.0 * (outerProduct(v, v) + w * crossWith)) /
           dot(quaternion, quaternion);
}

mat3 axesOf(vec3 scale, vec4 rotation) {
    mat3 turned = turnMatrix(rotation);
    return mat3(turned[0] * scale.x, turned[1] * scale.y, turned[2] * scale.z);
}

// Cholesky's factor, from the deviations and the correlations xy, xz and yz. Rounding may have left
// those a little short of definite.
mat3 axesOfCorrelation(vec3 deviation, vec3 correlation) {
    float yy = sqrt(max(1.0 - correlation.x * correlation.x, 1e-12));
    float zRest = sqrt(max(1.0 - correlation.y * correlation.y, 0.0));
    float zy = clamp((correlation.z - correlation.x * correlation.y) / yy, -zRest, zRest);
    float zz = sqrt(max(zRest * zRest - zy * zy, 0.0));
    return mat3(deviation * vec3(1.0, correlation.xy), deviation * vec3(0.0, yy, zy),
                deviation * vec3(0.0, 0.0, zz));
}

Gaussian moved(Gaussian gaussian, mat4 map, mat3 inverseMap) {
    gaussian.center = (map * vec4(gaussian.center, 1.0)).xyz;
    gaussian.axes = mat3(map) * gaussian.axes;
    gaussian.toSh *= inverseMap;
    return gaussian;
}
