/* Where the buildings go: houses that face the river, lamps on its paths, bridges and boats. */
#include "demo/buildings.h"

#define VILLAGE_RADIUS 0.125
#define HOUSE_SPACING 0.027

enum { MAX_HOUSES = 26 };

static bool is_good_plot(const mote_map *map, vec3 at, const vec3 *taken, int count) {
    if (mote_map_read(map, MOTE_LAYER_SHORE, at) < 0.03) return false;
    if (mote_map_normal(map, at).z < 0.95 || length(at) > 0.86) return false;
    for (int i = 0; i < count; i++) {
        if (level_distance(at, taken[i]) < HOUSE_SPACING * (i == 0 ? 1.55 : 1)) return false;
    }
    return true;
}

/* Grows outwards from its first building, which in every other village is a church. */
static void add_village(mote_scene *scene, int index, mote_random *random) {
    enum { TRIES = 300 };
    vec3 plots[MAX_HOUSES];
    int count = 0, wanted = MAX_HOUSES - 5 * index;
    for (int i = 0; i < TRIES && count < wanted; i++) {
        vec3 way = compass(mote_random_unit(random));
        vec3 at = add_scaled(scene->terrain.villages[index], way,
                             VILLAGE_RADIUS * sqrt((double)i / TRIES));
        at = mote_map_ground(&scene->map, at);
        if (!is_good_plot(&scene->map, at, plots, count)) continue;
        vec3 along = mote_river_heading(&scene->terrain, at.y);
        if (mote_random_unit(random) < 0.35) along = cross(along, vec(0, 0, 1));
        bool is_church = count == 0 && index % 2 == 0;
        (is_church ? mote_build_church : mote_build_house)(scene, at, along, random);
        plots[count++] = at;
    }
}

static vec3 river_right(const mote_terrain *terrain, double y) {
    return cross(mote_river_heading(terrain, y), vec(0, 0, 1));
}

static void add_quay_lamps(mote_scene *scene, vec3 village) {
    const mote_terrain *terrain = &scene->terrain;
    for (int i = -8; i <= 8; i++) {
        double y = village.y + 0.022 * i;
        for (int bank = -1; bank <= 1; bank += 2) {
            vec3 at = add_scaled(mote_river_center(terrain, y), river_right(terrain, y),
                                 bank * (mote_river_half_width(y) + 0.012));
            at = mote_map_ground(&scene->map, at);
            if (at.z > 0.001 && level_distance(at, village) < 0.11) mote_build_lamp(scene, at);
        }
    }
}

/* Crosses where the river comes nearest to the village. */
static void add_bridge(mote_scene *scene, vec3 village) {
    const mote_terrain *terrain = &scene->terrain;
    vec3 middle = mote_river_center(terrain, village.y);
    for (int i = -12; i <= 12; i++) {
        vec3 other = mote_river_center(terrain, village.y + 0.01 * i);
        if (level_distance(other, village) < level_distance(middle, village)) middle = other;
    }
    mote_build_bridge(scene, middle, river_right(terrain, middle.y),
                      mote_river_half_width(middle.y) + 0.016);
}

void mote_add_villages(mote_scene *scene) {
    enum { BOATS = 4 };
    mote_random random = {mote_scene_seed(scene, MOTE_THEME_HOUSES)};
    for (int i = 0; i < MOTE_VILLAGES; i++) {
        add_village(scene, i, &random);
        add_quay_lamps(scene, scene->terrain.villages[i]);
        if (i % 2 == 0) add_bridge(scene, scene->terrain.villages[i]);
    }
    for (int i = 0; i < BOATS; i++) {
        vec3 at = add(scene->terrain.lake, multiply(random_offset(&random), vec(0.14, 0.07, 0)));
        mote_build_boat(scene, at, compass(random_between(&random, 0.02, 0.14)));
    }
}
