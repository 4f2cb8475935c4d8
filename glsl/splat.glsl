struct Splat {
    vec3 center;
    vec3 scale;
    vec4 rotation;
    vec3 color;
    float opacity;
};

// Its columns are the ellipsoid's axes, so the covariance is axes * transpose(axes).
mat3 splatAxes(Splat splat) {
    vec3 v = splat.rotation.xyz;
    float w = splat.rotation.w;
    mat3 crossWith = mat3(0.0, v.z, -v.y, -v.z, 0.0, v.x, v.y, -v.x, 0.0);
    mat3 turn = mat3(w * w - dot(v, v)) + 2.0 * (outerProduct(v, v) + w * crossWith);
    return mat3(turn[0] * splat.scale.x, turn[1] * splat.scale.y, turn[2] * splat.scale.z);
}
