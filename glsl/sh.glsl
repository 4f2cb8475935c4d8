// View-dependent colour: spherical harmonics in the ext codec, bands 1 to SH_DEGREE.
#include "codec.glsl"

uniform usampler2DArray sh0, sh1, sh2, sh3, sh4, sh5;

vec3 shTerms(usampler2DArray channel, ivec3 texel, vec4 basis) {
    uvec4 words = texelFetch(channel, texel, 0);
    return decodeRgbe(words.x) * basis.x + decodeRgbe(words.y) * basis.y +
           decodeRgbe(words.z) * basis.z + decodeRgbe(words.w) * basis.w;
}

// `direction` is the unit vector from the eye to the splat. Spare words are zero, so the last
// channel of a degree needs no special case.
vec3 shColor(ivec3 texel, vec3 direction) {
    float x = direction.x, y = direction.y, z = direction.z;
    float zz = z * z;
    // The real and imaginary parts of (x + iy)^m.
    float c2 = x * x - y * y, s2 = 2.0 * x * y;
    float c3 = x * c2 - y * s2, s3 = x * s2 + y * c2;
    vec3 color = vec3(0);
#if SH_DEGREE >= 1
    color += shTerms(sh0, texel, vec4(0.4886025 * vec3(-y, z, -x), 0.5462742 * s2));
#endif
#if SH_DEGREE >= 2
    float band2 = -1.0925484 * z;
    color += shTerms(sh1, texel,
                     vec4(band2 * y, 0.3153916 * (3.0 * zz - 1.0), band2 * x, 0.5462742 * c2));
#endif
#if SH_DEGREE >= 3
    vec4 band3 = vec4(0.3731763 * z * (5.0 * zz - 3.0), -0.4570458 * (5.0 * zz - 1.0),
                      1.4453057 * z, -0.5900436);
    float c4 = x * c3 - y * s3, s4 = x * s3 + y * c3;
    color += shTerms(sh2, texel, band3.wzyx * vec4(s3, s2, y, 1.0));
    color += shTerms(sh3, texel, vec4(band3.yzw * vec3(x, c2, c3), 0.6258357 * s4));
#endif
#if SH_DEGREE >= 4
    vec4 band4 = vec4(0.1057855 * ((35.0 * zz - 30.0) * zz + 3.0), -0.6690465 * z * (7.0 * zz - 3.0),
                      0.4730873 * (7.0 * zz - 1.0), -1.7701308 * z);
    color += shTerms(sh4, texel, band4.wzyx * vec4(s3, s2, y, 1.0));
    color += shTerms(sh5, texel, vec4(band4.yzw * vec3(x, c2, c3), 0.6258357 * c4));
#endif
    return color;
}
