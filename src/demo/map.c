#include "demo/map.h"

#include "base/jobs.h"
#include "base/memory.h"

#include <stdlib.h>

#define SURROUNDINGS_RADIUS 0.016

static float *cell(const mote_map *map, mote_layer layer, int column, int row) {
    return map->cells + ((int)layer * map->side + row) * map->side + column;
}

static vec3 cell_position(const mote_map *map, int column, int row) {
    return vec(column * map->step - MOTE_MAP_REACH, row * map->step - MOTE_MAP_REACH, 0);
}

typedef struct survey {
    const mote_map *map;
    const mote_terrain *terrain;
} survey;

static void survey_row(void *user, uint32_t index) {
    const survey *job = user;
    const mote_map *map = job->map;
    for (int row = (int)index, column = 0; column < map->side; column++) {
        vec3 at = cell_position(map, column, row);
        mote_site site = {0};
        if (length(at) < MOTE_MAP_REACH) site = mote_terrain_survey(job->terrain, at.x, at.y);
        *cell(map, MOTE_LAYER_HEIGHT, column, row) = (float)site.height;
        *cell(map, MOTE_LAYER_SHORE, column, row) = (float)site.shore;
        *cell(map, MOTE_LAYER_FOREST, column, row) = (float)site.forest;
        *cell(map, MOTE_LAYER_FARMLAND, column, row) = (float)site.farmland;
        *cell(map, MOTE_LAYER_SKYLINE, column, row) = (float)larger(site.height, 0);
        *cell(map, MOTE_LAYER_LAMPLIGHT, column, row) = 0;
    }
}

bool mote_map_survey(mote_context *context, mote_map *map, const mote_terrain *terrain, int side,
                     mote_error *error) {
    *map = (mote_map){.side = side, .step = 2 * MOTE_MAP_REACH / (side - 1)};
    map->cells =
        mote_alloc(context, (uint64_t)side * (uint64_t)side, MOTE_LAYERS * sizeof(float), error);
    if (!map->cells) return false;
    mote_parallel_for(context, (uint32_t)side, survey_row, &(survey){map, terrain});
    return true;
}

static int cell_at(const mote_map *map, double coordinate) {
    return (int)clamp((coordinate + MOTE_MAP_REACH) / map->step + 0.5, 0, map->side - 1);
}

void mote_map_add_cone(mote_map *map, vec3 tip, double radius, double fall) {
    for (int j = cell_at(map, tip.y - radius); j <= cell_at(map, tip.y + radius); j++) {
        for (int i = cell_at(map, tip.x - radius); i <= cell_at(map, tip.x + radius); i++) {
            double out = level_distance(cell_position(map, i, j), tip) / radius;
            float *skyline = cell(map, MOTE_LAYER_SKYLINE, i, j);
            if (out < 1) *skyline = (float)larger(*skyline, tip.z - fall * out);
        }
    }
}

void mote_map_add_lamplight(mote_map *map, vec3 lamp, double radius, double strength) {
    for (int j = cell_at(map, lamp.y - radius); j <= cell_at(map, lamp.y + radius); j++) {
        for (int i = cell_at(map, lamp.x - radius); i <= cell_at(map, lamp.x + radius); i++) {
            double in = larger(1 - level_distance(cell_position(map, i, j), lamp) / radius, 0);
            *cell(map, MOTE_LAYER_LAMPLIGHT, i, j) += (float)(strength * in * in * in);
        }
    }
}

static double shadow_top(const mote_map *map, int column, int row) {
    row = MOTE_MIN(MOTE_MAX(row, 0), map->side - 1);
    return larger(*cell(map, MOTE_LAYER_SHADOW, column, row),
                  *cell(map, MOTE_LAYER_SKYLINE, column, row));
}

/* One sweep away from the sun: each column takes its neighbour's shadow, a little lower. Reading
 * between rows blurs it at each step, so that long shadows get soft edges. */
static void sweep_shadows(mote_map *map, vec3 sun) {
    double drop = map->step * sun.z / -sun.x, drift = sun.y / -sun.x;
    int sunward = drift < 0 ? -1 : 1;
    for (int row = 0; row < map->side; row++) {
        *cell(map, MOTE_LAYER_SHADOW, 0, row) = -1;
    }
    for (int column = 1; column < map->side; column++) {
        for (int row = 0; row < map->side; row++) {
            double top = mix(shadow_top(map, column - 1, row),
                             shadow_top(map, column - 1, row + sunward), fabs(drift));
            *cell(map, MOTE_LAYER_SHADOW, column, row) = (float)(top - drop);
        }
    }
}

/* Pulls each cell towards the one that lies `back` before it: an exponential blur, in place. */
static void smear(float *cells, int count, int back, float pull) {
    for (int done = abs(back); done < count; done++) {
        int i = back > 0 ? done : count - 1 - done;
        cells[i] += (cells[i - back] - cells[i]) * pull;
    }
}

void mote_map_cast_shadows(mote_map *map, vec3 sun) {
    sweep_shadows(map, sun);

    int count = map->side * map->side;
    float *blurred = cell(map, MOTE_LAYER_SURROUNDINGS, 0, 0);
    float pull = (float)(SURROUNDINGS_RADIUS / (SURROUNDINGS_RADIUS + map->step));
    memcpy(blurred, cell(map, MOTE_LAYER_SKYLINE, 0, 0), (size_t)count * sizeof *blurred);
    smear(blurred, count, 1, pull);
    smear(blurred, count, -1, pull);
    smear(blurred, count, map->side, pull);
    smear(blurred, count, -map->side, pull);
}

static double rise_across(const mote_map *map, vec3 at, vec3 reach) {
    return mote_map_ground(map, add(at, reach)).z - mote_map_ground(map, subtract(at, reach)).z;
}

vec3 mote_map_normal(const mote_map *map, vec3 at) {
    double reach = map->step / 2;
    return unit(vec(-rise_across(map, at, vec(reach, 0, 0)),
                    -rise_across(map, at, vec(0, reach, 0)), map->step));
}
