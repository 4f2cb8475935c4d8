/* Small clouds among the peaks: rows of flat-bottomed billows, lit from the side. */
#include "demo/light.h"
#include "demo/scene.h"

static const vec3 SHADED = {0.40, 0.40, 0.58}, SUNLIT = {0.98, 0.76, 0.64}; /* developed */

static mote_dab paint_billow(const mote_scene *scene, const mote_shape *shape,
                             mote_stroke *stroke) {
    (void)scene;
    const mote_puff *billow = &shape->puff;
    vec3 out = sphere_point(stroke->index, 1 - 2 * (stroke->index + 0.5) / stroke->count);
    vec3 jitter = random_offset(&stroke->random);
    vec3 radii = vec(billow->width, billow->width, billow->height * (out.z < 0 ? 0.5 : 1));
    double size = billow->height * smaller(3 / sqrt(stroke->count), 0.6);
    double lit = ramp(-0.4, 1.1, dot(out, MOTE_SUN) + 0.5 * out.z);
    return (mote_dab){
        .center = add(billow->center, multiply(add_scaled(out, jitter, 0.22), radii)),
        .normal = {0, 0, 1},
        .grain = {1, 0, 0},
        .size = {1.2 * size, 1.2 * size, 0.8 * size},
        .opacity = billow->opacity,
        .color = blend(SHADED, SUNLIT, lit),
    };
}

static void add_cloud(mote_scene *scene, vec3 center, vec3 along, double reach,
                      mote_random *random) {
    enum { BILLOWS = 26 };
    vec3 side = cross(along, vec(0, 0, 1));
    for (int i = 0; i < BILLOWS; i++) {
        vec3 jitter = random_offset(random);
        double bulk = 1 - 0.8 * fabs(jitter.x), vigour = square(mote_random_unit(random));
        vec3 offset = add_scaled(scale(along, jitter.x), side, 0.45 * bulk * jitter.y);
        offset.z = 0.16 * square(bulk) * (1 + jitter.z);
        double height = reach * (0.04 + bulk * (0.05 + 0.14 * vigour));
        mote_puff billow = {.center = add_scaled(center, offset, reach),
                            .width = height + 0.1 * (1 - bulk) * reach,
                            .height = height,
                            .opacity = 0.04 + 0.22 * bulk};
        mote_scene_add(scene, (mote_shape){.paint = paint_billow,
                                           .area = 4 * billow.width * billow.height,
                                           .puff = billow});
    }
}

void mote_add_clouds(mote_scene *scene) {
    enum { CLOUDS = 5 };
    mote_random random = {mote_scene_seed(scene, MOTE_THEME_CLOUDS)};
    for (int i = 0; i < CLOUDS; i++) {
        double turns = mix(0.02, 0.5, (i + random_between(&random, 0.2, 0.8)) / CLOUDS);
        vec3 center = scale(compass(turns), random_between(&random, 0.92, 1.02));
        center.z = random_between(&random, 0.26, 0.42);
        vec3 wind = compass(random_between(&random, -0.04, 0.04));
        add_cloud(scene, center, wind, random_between(&random, 0.13, 0.2), &random);
    }
}
