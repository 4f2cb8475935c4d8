// Reads the arrays of src/gpu/array.h. Indices are integers: a float stops counting at 2^24.

const int ROW_SHIFT = 11;

ivec3 arrayTexel(int index, int layerShift) {
    int inLayer = index & ((1 << layerShift) - 1);
    return ivec3(inLayer & ((1 << ROW_SHIFT) - 1), inLayer >> ROW_SHIFT, index >> layerShift);
}
