#include "demo/terrain.h"

#define LAKE_Y 0.25
#define LAKE_RADIUS 0.17
#define BANK_HEIGHT 0.006

vec3 mote_river_center(const mote_terrain *terrain, double y) {
    double bends = 0.125 * sine(1.65 * y + terrain->meander_phase[0]);
    double sweep = 0.07 * sine(0.7 * y + terrain->meander_phase[1]);
    return vec((bends + sweep) * ramp(0.55, -0.1, y), y, 0);
}

vec3 mote_river_heading(const mote_terrain *terrain, double y) {
    return unit(
        subtract(mote_river_center(terrain, y + 0.01), mote_river_center(terrain, y - 0.01)));
}

double mote_river_half_width(double y) {
    return 0.036 - 0.012 * y;
}

vec3 mote_terrain_edge(const mote_terrain *terrain, double turns) {
    uint32_t seed = mote_theme_seed(terrain, MOTE_THEME_OUTLINE);
    double bays = mote_periodic_noise(turns * 11, 0, seed, 11, 0);
    double coves = mote_periodic_noise(turns * 47, 0, seed + 1, 47, 0);
    return scale(compass(turns), 1 - 0.07 * bays - 0.025 * coves);
}

/* A horseshoe that is open to the river's mouth, and low on the side of the setting sun. */
static void raise_peaks(mote_terrain *terrain, mote_random *random) {
    for (int i = 0; i < MOTE_PEAKS; i++) {
        double turns = mix(-0.11, 0.56, (i + 0.7 * mote_random_unit(random)) / MOTE_PEAKS);
        double stature = ramp(0.62, 0.3, turns) * ramp(-0.26, 0.16, turns);
        bool is_outer = i % 2 == 0;
        double radius = (is_outer ? 0.73 : 0.64) + 0.06 * mote_random_unit(random);
        double height = mix(0.06, 0.43, stature) * mix(0.7, 1, mote_random_unit(random));
        if (!is_outer) height *= 0.66;
        terrain->peaks[i].summit = lift(scale(compass(turns), radius), height);
        terrain->peaks[i].reach = 0.25 + 0.56 * height;
    }
}

static void found_villages(mote_terrain *terrain, mote_random *random) {
    for (int i = 0; i < MOTE_VILLAGES; i++) {
        double y = -0.68 + 0.22 * i + 0.06 * mote_random_unit(random);
        vec3 across = cross(mote_river_heading(terrain, y), vec(0, 0, i % 2 ? -1 : 1));
        terrain->villages[i] = add_scaled(mote_river_center(terrain, y), across, 0.08);
    }
}

mote_terrain mote_terrain_make(uint32_t seed) {
    mote_terrain terrain = {.seed = mote_lattice_hash(0, 0, seed)};
    mote_random random = {mote_theme_seed(&terrain, MOTE_THEME_LAYOUT)};
    terrain.meander_phase[0] = mote_random_unit(&random);
    terrain.meander_phase[1] = mote_random_unit(&random);
    terrain.lake = mote_river_center(&terrain, LAKE_Y);
    raise_peaks(&terrain, &random);
    found_villages(&terrain, &random);
    return terrain;
}

static double distance_to_shore(const mote_terrain *terrain, vec3 at, vec3 warped) {
    double y = smaller(at.y, LAKE_Y);
    double offset = level_distance(at, mote_river_center(terrain, y));
    /* Measuring square to the flow keeps the width even, but only holds near the river. */
    double slant = mix(mote_river_heading(terrain, y).y, 0.85, ramp(0.03, 0.3, offset));
    double river = offset * slant - mote_river_half_width(y);
    vec3 from_lake = multiply(subtract(warped, terrain->lake), vec(0.62, 1, 0));
    double lake = length(from_lake) - LAKE_RADIUS;
    double merging = larger(0.06 - fabs(river - lake), 0);
    return smaller(river, lake) - square(merging) / 0.24;
}

/* A hollow-sided cone. Noise that depends mostly on the bearing runs spurs down from its summit. */
static double peak_height(const mote_peak *peak, vec3 at, uint32_t seed) {
    double distance = level_distance(at, peak->summit) / peak->reach;
    if (distance >= 1) return 0;
    double spread = (1.2 + 1.2 * distance) / (distance * peak->reach + 0.02);
    double spur = mote_ridged_noise((at.x - peak->summit.x) * spread + 0.5,
                                    (at.y - peak->summit.y) * spread + 0.5, seed, 3);
    double rise = larger(1 - distance * mix(1.7, 1, sqrt(spur)), 0);
    return peak->summit.z * rise * mix(rise, 1, 0.55);
}

static double mountain_height(const mote_terrain *terrain, vec3 at) {
    uint32_t seed = mote_theme_seed(terrain, MOTE_THEME_SPURS);
    double tallest = 0, sum = 0;
    for (uint32_t i = 0; i < MOTE_PEAKS; i++) {
        double height = peak_height(&terrain->peaks[i], at, seed + 4 * i);
        tallest = larger(tallest, height);
        sum += height;
    }
    if (sum == 0) return 0;
    double height = mix(tallest, sum, 0.22);
    double crags = mote_ridged_noise(9 * at.x + 6 * at.y, 9 * at.y - 6 * at.x,
                                     mote_theme_seed(terrain, MOTE_THEME_CRAGS), 6);
    return height + 0.066 * (crags - 0.45) * ramp(0, 0.24, height);
}

static double distance_to_village(const mote_terrain *terrain, vec3 at) {
    double nearest = 2;
    for (int i = 0; i < MOTE_VILLAGES; i++) {
        nearest = smaller(nearest, level_distance(at, terrain->villages[i]));
    }
    return nearest;
}

mote_site mote_terrain_survey(const mote_terrain *terrain, double x, double y) {
    uint32_t warp_seed = mote_theme_seed(terrain, MOTE_THEME_WARP);
    vec3 at = vec(x, y, 0);
    vec3 warp = vec(mote_fbm(7 * x, 7 * y, warp_seed, 2) - 0.5,
                    mote_fbm(7 * x, 7 * y, warp_seed + 2, 2) - 0.5, 0);
    double shore =
        distance_to_shore(terrain, add_scaled(at, warp, 0.02), add_scaled(at, warp, 0.1));
    double village = distance_to_village(terrain, at);

    double rolling =
        mote_fbm(3.6 * x + 2 * y, 3.6 * y - 2 * x, mote_theme_seed(terrain, MOTE_THEME_HILLS), 4);
    double hills = (0.014 + mix(0.13, 0.2, ramp(-0.4, 0.3, x)) * square(rolling)) *
                   ramp(-0.02, 0.3, shore) * ramp(0, 0.02, shore) *
                   mix(0.25, 1, ramp(0.05, 0.25, village));
    double mountains = mountain_height(terrain, add_scaled(at, warp, 0.09)) * ramp(0, 0.2, shore) *
                       mix(0.4, 1, ramp(1, 0.78, length(at)));
    double bank = shore > 0 ? BANK_HEIGHT * shore / (shore + 0.008) : 0.5 * shore;
    double height = bank + hills + mountains;

    double groves =
        mote_fbm(6 * x - 3 * y, 6 * y + 3 * x, mote_theme_seed(terrain, MOTE_THEME_FOREST), 3);
    double farmland = ramp(0.32, 0.22, village + 0.2 * warp.x) * ramp(0.03, 0.01, mountains);
    double wooded = groves + 0.2 * ramp(0, 0.04, mountains) - 0.12 * farmland;
    double forest = ramp(0.5, 0.6, wooded) * ramp(0.23, 0.14, height) * ramp(0.08, 0.13, village);
    return (mote_site){height, shore, forest, farmland * (1 - forest)};
}
