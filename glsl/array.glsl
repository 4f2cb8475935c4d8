// Reads the arrays of src/gpu/array.h. Indices are integers: a float stops counting at 2^24.

const int ROW_SHIFT = 11, LAYER_SHIFT = 18;
const int ROW_TEXELS = 1 << ROW_SHIFT, LAYER_ROWS = 1 << (LAYER_SHIFT - ROW_SHIFT);

ivec3 arrayTexel(int index) {
    return ivec3(index & (ROW_TEXELS - 1), (index >> ROW_SHIFT) & (LAYER_ROWS - 1),
                 index >> LAYER_SHIFT);
}

uvec4 readTexel(usampler2DArray array, int index) {
    return texelFetch(array, arrayTexel(index), 0);
}

// These bring a lane to the front, for a texel that holds several elements.
uvec4 fromLane(uvec4 t, int lane) {
    return lane == 0 ? t : lane == 1 ? t.yzwx : lane == 2 ? t.zwxy : t.wxyz;
}

ivec4 fromLane(ivec4 t, int lane) {
    return ivec4(fromLane(uvec4(t), lane));
}

vec4 fromLane(vec4 t, int lane) {
    return lane == 0 ? t : lane == 1 ? t.yzwx : lane == 2 ? t.zwxy : t.wxyz;
}
