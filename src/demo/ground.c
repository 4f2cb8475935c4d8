/* The island's upper side: patches that follow the map, and what grows or lies on them. */
#include "demo/light.h"
#include "demo/scene.h"

#define SNOW_LINE 0.23
#define TOWPATH 0.015 /* its distance from the water */

static const vec3 LUSH_GRASS = {0.075, 0.165, 0.035}, DRY_GRASS = {0.19, 0.21, 0.05};
static const vec3 HEATH = {0.17, 0.135, 0.06}, FOREST_FLOOR = {0.035, 0.06, 0.025};
static const vec3 DARK_ROCK = {0.07, 0.075, 0.09}, PALE_ROCK = {0.19, 0.18, 0.18};
static const vec3 SNOW = {0.80, 0.80, 0.86}, SAND = {0.36, 0.29, 0.19}, HEDGE = {0.03, 0.07, 0.02};
static const vec3 CROPS[] = {
    {0.42, 0.31, 0.08}, {0.13, 0.23, 0.04},  {0.34, 0.29, 0.07}, {0.07, 0.16, 0.04},
    {0.20, 0.26, 0.05}, {0.19, 0.115, 0.06}, {0.46, 0.33, 0.11}, {0.18, 0.15, 0.2},
};

/* A patchwork: strips that bend with the land, each cut into plots at places of its own. */
static vec3 add_fields(const mote_scene *scene, vec3 at, vec3 grass) {
    uint32_t seed = mote_scene_seed(scene, MOTE_THEME_FIELDS);
    double v = 100 + 14 * at.y + 6 * at.x + 0.3 * sine(1.3 * at.x) + 9 * at.z;
    double u = 100 + 10 * at.x - 4.5 * at.y + mote_value_noise(floor(v), 0, seed);
    uint32_t plot = mote_lattice_hash((uint32_t)u, (uint32_t)v, seed + 1);
    double furrows = 1 + 0.13 * sine(plot & 256 ? 9 * u : 7 * v);
    double margin = 0.5 - larger(fabs(fraction(u) - 0.5), fabs(fraction(v) - 0.5));
    vec3 crop = scale(blend(grass, CROPS[plot % MOTE_COUNT_OF(CROPS)], 0.85), furrows);
    return blend(HEDGE, crop, ramp(0.015, 0.05, margin));
}

static vec3 soil_albedo(const mote_scene *scene, vec3 at) {
    mote_pin pin = mote_map_pin(&scene->map, at);
    double shore = mote_pin_read(pin, MOTE_LAYER_SHORE);
    double farmland = mote_pin_read(pin, MOTE_LAYER_FARMLAND);
    double dryness = mote_fbm(17 * at.x, 17 * at.y, mote_scene_seed(scene, MOTE_THEME_MEADOW), 5);

    vec3 albedo = blend(LUSH_GRASS, DRY_GRASS, ramp(0.3, 0.85, dryness + 1.5 * at.z));
    albedo = blend(albedo, HEATH, ramp(0.13, 0.23, at.z));
    double vacant = ramp(0.08, 0.01, mote_pin_read(pin, MOTE_LAYER_LAMPLIGHT));
    double tilled = ramp(0.45, 0.55, farmland) * ramp(0.04, 0.046, shore) * vacant;
    if (tilled > 0) albedo = blend(albedo, add_fields(scene, at, albedo), tilled);
    albedo = blend(albedo, FOREST_FLOOR, 0.8 * mote_pin_read(pin, MOTE_LAYER_FOREST));
    double path = ramp(0.004, 0.002, fabs(shore - TOWPATH)) * farmland;
    double beach = ramp(0.003, 0, shore - 0.006 * dryness + 0.001);
    return blend(albedo, SAND, larger(path, beach));
}

vec3 mote_ground_radiance(const mote_scene *scene, vec3 at, vec3 normal) {
    vec3 albedo = soil_albedo(scene, at);
    double bare = 0;
    if (at.z > 0.03) {
        double grit = mote_fbm(70 * at.x + 45 * at.y, 60 * at.z + 45 * at.y - 25 * at.x,
                               mote_scene_seed(scene, MOTE_THEME_STONE), 3);
        double steepness = 1 - normal.z + 0.25 * (grit - 0.5);
        double snow = ramp(-0.012, 0.012, at.z - SNOW_LINE - 0.42 * (steepness - 0.38));
        bare = ramp(0.52, 0.64, steepness + 1.5 * at.z) * ramp(0.03, 0.06, at.z);
        albedo = blend(albedo, blend(DARK_ROCK, PALE_ROCK, ramp(0.2, 0.8, grit)), bare);
        albedo = blend(albedo, SNOW, snow * ramp(0.18, 0.22, at.z));
    }
    return mote_radiance(albedo, normal, 1 - bare, mote_exposure_at(&scene->map, at));
}

/* Patches are rings of the island's own outline, so that the edge is clean at any count. */
static vec3 patch_point(const mote_scene *scene, const mote_patch *patch, double u, double v) {
    vec3 edge = mote_terrain_edge(&scene->terrain, patch->turns + u * patch->turns_wide);
    return mote_map_ground(&scene->map, scale(edge, mix(patch->from, patch->to, v)));
}

static double patch_width(const mote_patch *patch) {
    return PI * (patch->from + patch->to) * patch->turns_wide;
}

static mote_dab paint_ground(const mote_scene *scene, const mote_shape *shape,
                             mote_stroke *stroke) {
    const mote_patch *patch = &shape->patch;
    double width = patch_width(patch), depth = patch->to - patch->from;
    mote_spot spot = mote_stroke_spot(stroke, width / depth);
    vec3 jitter = scale(random_offset(&stroke->random), 0.15);
    vec3 at =
        patch_point(scene, patch, spot.u + jitter.x * spot.width, spot.v + jitter.y * spot.height);
    double size = MOTE_OVERLAP * sqrt(width * depth / stroke->count);

    mote_dab dab = {.center = at, .normal = {0, 0, 1}, .grain = {1, 0, 0}, .opacity = 1};
    if (at.z < 0) {
        dab.center.z = 0;
        dab.size = vec(size, size, 0.1 * size);
        mote_water_color(scene, &dab);
        return dab;
    }
    /* Dabs are evenly spaced as seen from above, so on a slope they must be longer downhill. */
    dab.normal = mote_map_normal(&scene->map, at);
    dab.grain = vec(dab.normal.x + 1e-6, dab.normal.y, 0);
    dab.size = vec(size / larger(dab.normal.z, 0.25), size, 0.25 * size);
    mote_dab_expose(&dab, scale(mote_ground_radiance(scene, at, dab.normal), 1 + jitter.z));
    return dab;
}

/* Slopes, banks and the first view's foreground get more splats, and the forest floor fewer. */
static double patch_area(const mote_scene *scene, const mote_patch *patch) {
    enum { PROBES = 9 };
    double detail = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        mote_spot spot = mote_stroke_spot(&(mote_stroke){.index = i, .count = PROBES}, 1);
        vec3 at = patch_point(scene, patch, spot.u, spot.v);
        double open = 1 - 0.6 * mote_map_read(&scene->map, MOTE_LAYER_FOREST, at);
        double waterside = ramp(0.25, 0, mote_map_read(&scene->map, MOTE_LAYER_SHORE, at));
        double foreground = mix(1, 1.6, ramp(0, -0.7, at.y));
        double flatness = larger(square(mote_map_normal(&scene->map, at).z), 0.33);
        detail += (open + waterside) * foreground / flatness;
    }
    return detail / PROBES * patch_width(patch) * (patch->to - patch->from);
}

void mote_add_ground(mote_scene *scene) {
    int rings = (int)clamp(sqrt(scene->splats / 400.0), 6, 48);
    for (int ring = 0; ring < rings; ring++) {
        int sectors = 3 * (2 * ring + 1); /* which makes patches nearly square */
        for (int sector = 0; sector < sectors; sector++) {
            mote_patch patch = {(double)sector / sectors, 1.0 / sectors, (double)ring / rings,
                                (ring + 1.0) / rings};
            mote_scene_add(scene, (mote_shape){.paint = paint_ground,
                                               .area = patch_area(scene, &patch),
                                               .patch = patch});
        }
    }
}
