/* The rock that the valley floats on: a layered cliff that draws in to a hanging point. */
#include "demo/light.h"
#include "demo/scene.h"

#define KEEL_DEPTH 0.68

static const vec3 TURF = {0.06, 0.10, 0.03}, SOIL = {0.05, 0.035, 0.025};
static const vec3 DARK_STRATUM = {0.05, 0.048, 0.055}, PALE_STRATUM = {0.17, 0.135, 0.11};

/* `down` runs from 0 at the edge of the ground to 1 at the point. */
static vec3 rock_point(const mote_scene *scene, double turns, double down) {
    uint32_t seed = mote_scene_seed(scene, MOTE_THEME_STONE);
    vec3 edge = mote_map_ground(&scene->map, mote_terrain_edge(&scene->terrain, turns));
    double buttress = mote_periodic_noise(turns * 37, down * 5, seed, 37, 0);
    double crack = mote_periodic_noise(turns * 173, down * 11, seed + 1, 173, 0);
    double ledge = mote_periodic_noise(turns * 331, down * 60, seed + 2, 331, 0);
    double worn = 0.12 * (fabs(buttress - 0.5) - 0.2) + 0.04 * fabs(crack - 0.5) + 0.007 * ledge;
    double radius =
        (1 - down * mix(0.08, 1, ramp(0.1, 0.85, down))) * (1 - worn * ramp(-0.005, 0.07, down));
    double top = larger(edge.z, 0) * ramp(0.4, 0, down);
    vec3 at = scale(edge, radius);
    double crag = mote_ridged_noise(4 * at.x, 4 * at.y, seed + 3, 3) * ramp(0.2, 0.55, down);
    return vec(at.x, at.y, top - KEEL_DEPTH * down - 0.16 * crag);
}

static vec3 rock_albedo(const mote_scene *scene, vec3 at, double down) {
    double stratum = mote_fbm(3 * (at.x + at.y), 55 * at.z + 3 * at.x,
                              mote_scene_seed(scene, MOTE_THEME_STONE), 4);
    vec3 rock = blend(DARK_STRATUM, PALE_STRATUM, ramp(0.25, 0.75, stratum));
    return blend(blend(TURF, SOIL, ramp(0.002, 0.012, down)), rock, ramp(0.015, 0.04, down));
}

static mote_dab paint_rock(const mote_scene *scene, const mote_shape *shape, mote_stroke *stroke) {
    const mote_patch *patch = &shape->patch;
    double depth = patch->to - patch->from;
    mote_spot spot =
        mote_stroke_spot(stroke, 2 * PI * patch->turns_wide * (1 - patch->from) / depth);
    double turns = patch->turns + spot.u * patch->turns_wide, down = patch->from + spot.v * depth;
    vec3 at = rock_point(scene, turns, down);
    vec3 along = subtract(rock_point(scene, turns + spot.width * patch->turns_wide, down), at);
    vec3 up = subtract(at, rock_point(scene, turns, down + spot.height * depth / 2));
    vec3 normal = unit(cross(along, up));

    double width = MOTE_OVERLAP * length(along), height = 2 * MOTE_OVERLAP * length(up);
    mote_dab dab = {
        .center = at,
        .normal = normal,
        .grain = along,
        .size = {1.15 * width, 1.15 * height, 0.25 * smaller(width, height)},
        .opacity = 1,
    };
    mote_exposure exposure = {.sun = 0.8 * ramp(0.9, -0.1, down), .sky = mix(1.7, 0.6, down)};
    double speckle = random_between(&stroke->random, 0.88, 1.12);
    mote_dab_expose(
        &dab, mote_radiance(scale(rock_albedo(scene, at, down), speckle), normal, 0, exposure));
    return dab;
}

void mote_add_underside(mote_scene *scene) {
    enum { BANDS = 8, SECTORS = 24 };
    for (int band = 0; band < BANDS; band++) {
        for (int sector = 0; sector < SECTORS; sector++) {
            mote_patch patch = {(double)sector / SECTORS, 1.0 / SECTORS, (double)band / BANDS,
                                (band + 1.0) / BANDS};
            double middle = patch.turns + patch.turns_wide / 2;
            vec3 top = rock_point(scene, middle, patch.from);
            double height = length(subtract(top, rock_point(scene, middle, patch.to)));
            double width = 2 * PI * patch.turns_wide * level_distance(top, vec(0, 0, 0));
            double detail = 0.2 + 1.5 * ramp(0.3, 0, patch.from); /* the keel is seldom seen */
            mote_scene_add(scene, (mote_shape){.paint = paint_rock,
                                               .area = width * height * detail,
                                               .essential = true,
                                               .patch = patch});
        }
    }
}
