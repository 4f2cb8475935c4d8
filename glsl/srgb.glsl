// The sRGB curve, carried on above 1.

vec3 decodeSrgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
}

vec3 encodeSrgb(vec3 light) {
    vec3 curved = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, light * 12.92, lessThan(light, vec3(0.0031308)));
}
