// The ray methods: a pixel gets the greatest density along its ray.
//
// In a frame about the direction to its centre, a splat is an ellipse across that direction, a tilt
// of the plane on which it is densest, and a thickness about that plane. The density along any ray
// follows from those, so the three methods share them, and differ in the pixels that they cover.
#include "footprint.glsl"

// A splat's outer ellipsoid, with its blur, in the eye's space.
struct Ellipsoid {
    vec3 center;
    mat3 axes;
    float ball; // the square of a radius that is added on every side
};

// The ellipsoid's quadratic form. The root of span(e, n, n) is how far it reaches along n.
float span(Ellipsoid e, vec3 a, vec3 b) {
    return dot(a * e.axes, b * e.axes) + e.ball * dot(a, b);
}

bool isBeyond(Ellipsoid e, vec3 plane) {
    float gap = dot(plane, e.center);
    return gap > 0.0 && gap * gap > span(e, plane, plane);
}

bool isOffScreen(Ellipsoid e, mat4 rows) {
    return isBeyond(e, rows[0].xyz - rows[3].xyz) || isBeyond(e, -rows[0].xyz - rows[3].xyz) ||
           isBeyond(e, rows[1].xyz - rows[3].xyz) || isBeyond(e, -rows[1].xyz - rows[3].xyz);
}

// The outline's range on one axis of the screen, between the two planes through the eye that touch
// the ellipsoid. For one that reaches behind the eye, the range is open on one side or both.
vec2 rangeOf(Ellipsoid e, vec3 row, vec3 rowW) {
    float x = dot(row, e.center), w = dot(rowW, e.center);
    float a = w * w - span(e, rowW, rowW), b = x * w - span(e, row, rowW);
    float discriminant = b * b - a * (x * x - span(e, row, row));
    if (!(discriminant > 0.0) || a == 0.0) return vec2(-1, 1);
    vec2 roots = (b + vec2(-1, 1) * sqrt(discriminant)) / a;
    vec2 range = a > 0.0 ? roots : x * a < b * w ? vec2(roots.x, 1.0) : vec2(-1.0, roots.y);
    return clamp(range, -1.0, 1.0);
}

// The exact box, cut to the screen.
Bound boxOf(Ellipsoid e, Lens lens, vec2 center) {
    vec2 x = rangeOf(e, lens.rows[0].xyz, lens.rows[3].xyz);
    vec2 y = rangeOf(e, lens.rows[1].xyz, lens.rows[3].xyz);
    vec2 cap = culling.z < MAX_RADIUS ? culling.z / lens.halfViewport : vec2(1e30);
    vec2 least = max(vec2(x[0], y[0]), center - cap), most = min(vec2(x[1], y[1]), center + cap);
    return Bound((least + most) / 2.0, 0.0, max((most - least) / 2.0 * lens.halfViewport, 0.0), true);
}

// These give the outline's centre, and its matrix as xx, xy and yy, in normalised device
// coordinates. The ellipsoid lies wholly in front of the eye.
#if METHOD == HTGS
vec2 outlineOf(Ellipsoid e, mat4 rows, vec2 center, float deviations, out vec3 shape) {
    vec3 w = rows[3].xyz, x = rows[0].xyz - center.x * w, y = rows[1].xyz - center.y * w;
    float q = dot(w, e.center) * dot(w, e.center) - span(e, w, w);
    vec2 shift = -vec2(span(e, x, w), span(e, y, w)) / q;
    shape = shift.xxy * shift.xyy + vec3(span(e, x, x), span(e, x, y), span(e, y, y)) / q;
    return center + shift;
}
#else
// The unscented transform, from the centre and six points at sqrt 3 standard deviations.
vec2 outlineOf(Ellipsoid e, mat4 rows, vec2 center, float deviations, out vec3 shape) {
    vec3 w = rows[3].xyz, x = rows[0].xyz - center.x * w, y = rows[1].xyz - center.y * w;
    float depth = dot(w, e.center), share = min(sqrt(3.0) / deviations, 1.0);
    vec3 xs = share * x * e.axes, ys = share * y * e.axes, ws = share * w * e.axes;
    vec3 nearer = 1.0 / (depth - ws), farther = 1.0 / (depth + ws);
    vec2 mean = vec2(dot(xs, farther - nearer), dot(ys, farther - nearer)) / 6.0;
    vec3 weights = (nearer * nearer + farther * farther) / 6.0;
    vec3 moments = vec3(dot(xs * xs, weights), dot(xs * ys, weights), dot(ys * ys, weights));
    shape = (moments + mean.xxy * mean.xyy) * (3.0 / (share * share)) +
            vec3(dot(x, x), dot(x, y), dot(y, y)) * (e.ball / (depth * depth));
    return center + mean;
}
#endif

// A rectangle around the outline, or where it covers less of the screen, the box.
bool boundOf(Ellipsoid e, Lens lens, vec2 center, float deviations, out Bound bound) {
    vec3 w = lens.rows[3].xyz;
    bound = Bound(vec2(2), 0.0, vec2(1e9), false);
    if (dot(w, e.center) * dot(w, e.center) > 1.001 * span(e, w, w)) {
        vec3 shape;
        bound.center = outlineOf(e, lens.rows, center, deviations, shape);
        shape *= lens.halfViewport.xxy * lens.halfViewport.xyy;
        vec3 ellipse = ellipseOf(shape.x, shape.y, shape.z, shape.x * shape.z - shape.y * shape.y);
        if (ellipse.y * kernel.x < culling.y * deviations) return false;
        bound.angle = ellipse.x;
        bound.isCut = culling.z < min(ellipse.y, MAX_RADIUS);
        bound.radii = bound.isCut ? min(ellipse.yz, culling.z) : ellipse.yz;
    }
    if (all(lessThan(abs(bound.center) + bound.radii.x / lens.halfViewport, vec2(1)))) return true;
    Bound box = boxOf(e, lens, center);
    bool fitsWords = max(abs(bound.center.x), abs(bound.center.y)) < 1.99 && bound.radii.x < MAX_RADIUS;
    if (!(fitsWords && bound.radii.x * bound.radii.y < box.radii.x * box.radii.y)) bound = box;
    return true;
}

// The splat is in the eye's space. Gives false if it is not drawn.
bool project(Gaussian gaussian, Lens lens, out uvec4 first, out uvec4 second) {
    first = second = uvec4(0);
    vec4 clip = vec4(gaussian.center, 1.0) * lens.rows;
    if (!(abs(clip.z) <= clip.w && gaussian.center.z < 0.0)) return false;

    // In the frame, a unit is a pixel in the middle of the screen, and the centre lies at `focal`.
    float pixel = length(gaussian.center) / lens.focal;
    mat3 frame = frameAbout(normalize(gaussian.center));
    vec3 x = frame[0] * gaussian.axes / pixel, y = frame[1] * gaussian.axes / pixel;
    vec3 z = frame[2] * gaussian.axes / pixel;
    Footprint spot = filtered(x, y, gaussian, lens, clip.w);
    if (spot.opacity == 0.0 || !(spot.determinant > 1e-20)) return false;

    float deviations = reach(spot.opacity), b = spot.dilation;
    Ellipsoid outer = Ellipsoid(gaussian.center, gaussian.axes * deviations,
                                b * (pixel * deviations) * (pixel * deviations));
    if (isOffScreen(outer, lens.rows)) return false;

    // The variance along the ray, given the other two, is the ratio of the two determinants.
    vec3 yz = cross(y, z), zx = cross(z, x);
    float volume = dot(x, yz) / sqrt(spot.determinant);
    float rest = b + volume * volume + b * (dot(yz, yz) + dot(zx, zx) + b * dot(z, z)) / spot.determinant;
    vec3 ellipse = ellipseOf(spot.xx, spot.xy, spot.yy, spot.determinant);
    vec2 tilt = vec2(dot(x, z), dot(y, z)) * planeTurn(ellipse.x) / ellipse.yz;
    Solid solid = Solid(frame[2], tilt / lens.focal, rest / (lens.focal * lens.focal));

#if METHOD == RAYGS
    if (1.0001 * deviations * deviations * solid.thickness >= 1.0) return false;
#else
    Bound bound;
    if (!boundOf(outer, lens, clip.xy / clip.w, deviations, bound)) return false;
#endif
    Projected splat =
        Projected(-gaussian.center.z, ellipse.x, deviations * ellipse.yz, vec3(0), spot.opacity);
    packSolid(splat, solid, first, second);
#if METHOD != RAYGS
    packBound(bound, lens.halfViewport, second);
#endif
    return true;
}
