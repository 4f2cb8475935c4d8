// Projects one splat a fragment, by elliptical weighted averaging (Zwicker et al. 2001).
#include "ext.glsl"
#include "projected.glsl"
#include "sh.glsl"
#include "writer.glsl"

uniform usampler2DArray extA, extB;
uniform int layerShift;
uniform int uploaded; // splats from this index on have not arrived
uniform bool antialiased;

// The eye is subtracted first, so that a scene far from the origin keeps its precision.
uniform vec3 roundedEye;
uniform mat3 viewTurn;
uniform vec3 viewShift;
uniform mat4 projection;
uniform vec2 halfViewport;

out uvec4 words;

const float DILATION = 0.3; // px^2, as trainers add
const float CLIP_XY = 1.4;  // further off the screen, the linear projection is no good

void main() {
    words = uvec4(0);
    int index = writtenIndex();
    if (index >= uploaded) return;
    ivec3 texel = arrayTexel(index, layerShift);
    Splat splat = decodeExt(texelFetch(extA, texel, 0), texelFetch(extB, texel, 0));

    vec3 inView = viewTurn * (splat.center - roundedEye) + viewShift;
    vec4 clip = projection * vec4(inView, 1.0);
    if (!all(lessThanEqual(abs(clip.xyz), vec3(CLIP_XY, CLIP_XY, 1.0) * clip.w))) return;
    vec2 center = clip.xy / clip.w;

    // How the pixel moves along each of the splat's axes.
    mat4 rows = transpose(projection);
    mat3 axes = viewTurn * splatAxes(splat);
    vec3 dx = (rows[0].xyz - center.x * rows[3].xyz) * axes * (halfViewport.x / clip.w);
    vec3 dy = (rows[1].xyz - center.y * rows[3].xyz) * axes * (halfViewport.y / clip.w);

    // The determinant comes from a cross product, since xx * yy - xy^2 cancels for thin splats.
    float xx = dot(dx, dx), xy = dot(dx, dy), yy = dot(dy, dy);
    vec3 area = cross(dx, dy);
    float sharpDeterminant = dot(area, area);
    float determinant = sharpDeterminant + DILATION * (xx + yy + DILATION);
    if (antialiased) splat.opacity *= sqrt(sharpDeterminant / determinant);
    if (!(splat.opacity >= MIN_ALPHA && determinant < 1e36)) return;

    float opacity = roundOpacity(splat.opacity);
    float deviations = reach(opacity);
    vec2 extent = deviations * sqrt(vec2(xx, yy) + DILATION) / halfViewport;
    if (any(greaterThan(abs(center) - extent, vec2(1)))) return;

    vec2 stretch = vec2(0.5 * (xx - yy), xy);
    float major = 0.5 * (xx + yy) + DILATION + length(stretch);
    float angle = length(stretch) > 1e-6 ? 0.5 * atan(stretch.y, stretch.x) : 0.0;
    vec2 radii = deviations * sqrt(vec2(major, determinant / major));

    vec3 color = max(splat.color + shColor(texel, normalize(inView * viewTurn)), 0.0);
    words = packProjected(Projected(center, -inView.z, angle, radii, color, opacity));
}
