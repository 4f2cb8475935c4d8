/* Banks of cloud among the peaks, lit from the side. */
#include "demo/light.h"
#include "demo/scene.h"

static const vec3 SHADED = {0.46, 0.44, 0.62}, SUNLIT = {1.08, 0.80, 0.66}; /* developed */

static void add_cloud(mote_scene *scene, vec3 center, vec3 along, double reach,
                      mote_random *random) {
    enum { PUFFS = 110 };
    vec3 side = cross(along, vec(0, 0, 1));
    for (int i = 0; i < PUFFS; i++) {
        vec3 place = random_offset(random);
        double bulk = (1 - place.x * place.x) * (0.75 + 0.25 * sine(1.7 * place.x + 9 * center.x));
        double rise = bulk * square(0.5 + 0.5 * place.z);
        vec3 offset =
            lift(add_scaled(scale(along, place.x), side, 0.3 * bulk * place.y), 0.26 * rise);
        double size = reach * (0.03 + 0.04 * bulk);
        double lit = ramp(-0.3, 0.9, rise + 0.6 * dot(offset, MOTE_SUN));
        mote_scene_add_puff(scene, (mote_puff){add_scaled(center, offset, reach),
                                               blend(SHADED, SUNLIT, lit), size * (1.7 - rise),
                                               size * (0.35 + 0.6 * rise), 0.1 + 0.3 * bulk});
    }
}

void mote_add_clouds(mote_scene *scene) {
    enum { CLOUDS = 6 };
    mote_random random = {mote_scene_seed(scene, MOTE_THEME_CLOUDS)};
    for (int i = 0; i < CLOUDS; i++) {
        double turns = mix(-0.02, 0.52, (i + random_between(&random, 0.2, 0.8)) / CLOUDS);
        vec3 center = scale(compass(turns), random_between(&random, 0.9, 1.05));
        center.z = random_between(&random, 0.24, 0.38);
        add_cloud(scene, center, compass(turns + 0.25), random_between(&random, 0.14, 0.24),
                  &random);
    }
}
