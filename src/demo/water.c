/* Reflections, glints, and the fall where the river leaves the island. */
#include "demo/light.h"
#include "demo/scene.h"

#define FALL_HEIGHT 0.5

enum { REFLECTION_STEPS = 50 };

static const vec3 SHALLOWS = {0.04, 0.11, 0.1}, DEEPS = {0.008, 0.06, 0.12};
static const vec3 LOW_SKY = {0.95, 0.45, 0.27}, HIGH_SKY = {0.07, 0.22, 0.46};
static const vec3 TREES = {0.012, 0.03, 0.02}, FOAM = {0.6, 0.8, 0.74};

static vec3 sky_radiance(vec3 ray) {
    return blend(LOW_SKY, HIGH_SKY, ramp(0.2, 0.66, ray.z + 0.15 * ray.x));
}

/* Follows a ray up from the water, in growing steps, and gathers lamplight on the way. */
static vec3 trace_reflection(const mote_scene *scene, vec3 from, vec3 ray) {
    vec3 lamps = {0};
    double distance = 0.002;
    for (int step = 0; step < REFLECTION_STEPS; step++) {
        distance = distance * 1.07 + 0.002;
        vec3 at = add_scaled(from, ray, distance);
        mote_pin pin = mote_map_pin(&scene->map, at);
        if (at.z < 0.025) {
            double glow = square(mote_pin_read(pin, MOTE_LAYER_LAMPLIGHT));
            lamps = add_scaled(lamps, MOTE_LAMP_COLOR, 0.05 * smaller(glow, 6));
        }
        if (at.z > mote_pin_read(pin, MOTE_LAYER_SKYLINE)) continue;
        vec3 ground = mote_map_ground(&scene->map, at);
        if (at.z > ground.z) return add(lamps, TREES);
        return add(lamps, mote_ground_radiance(scene, ground, mote_map_normal(&scene->map, at)));
    }
    return add(lamps, sky_radiance(ray));
}

/* Mirror images are traced for the first viewpoint, and give way to plain sky as the eye leaves. */
void mote_water_color(const mote_scene *scene, mote_dab *dab) {
    vec3 at = dab->center;
    mote_exposure exposure = mote_exposure_at(&scene->map, at);
    double shore = mote_map_read(&scene->map, MOTE_LAYER_SHORE, at);
    double ripple =
        mote_fbm(55 * at.x, 210 * at.y, mote_scene_seed(scene, MOTE_THEME_RIPPLES), 2) - 0.5;
    vec3 body = scale(blend(SHALLOWS, DEEPS, ramp(0, -0.025, shore)), 0.6 + 0.5 * exposure.sun);
    body = add_scaled(body, MOTE_LAMP_COLOR, 0.1 * exposure.lamps);

    vec3 view = unit(subtract(at, scene->eye));
    vec3 ray = unit(vec(view.x + 0.06 * ripple, view.y, -view.z * (1 + 0.45 * ripple)));
    double gloss = ramp(0.002, -0.008, shore);
    vec3 mirror = add_scaled(body, trace_reflection(scene, at, ray), gloss * (1 - 0.9 * ray.z));
    dab->color = mote_develop(add_scaled(body, HIGH_SKY, gloss * (0.3 + 0.2 * ripple)));
    dab->sheen = subtract(mote_develop(mirror), dab->color);
    dab->sheen_axis = view;
}

/* A glint is faint and very bright, on a base far below black. Colours are cut off at 0, so only
 * the tip of its lobe shows, and even SH degree 1 makes it flash as the eye moves. */
static mote_dab paint_glint(const mote_scene *scene, const mote_shape *shape, mote_stroke *stroke) {
    const double peak = 16, cut = 110;
    vec3 offset = random_offset(&stroke->random);
    vec3 at = add_scaled(shape->puff.center, vec(offset.x, offset.y, 0), shape->puff.width);
    double size = shape->puff.width * smaller(0.1 / sqrt(stroke->count), 0.06);
    size *= random_between(&stroke->random, 0.4, 1.1);
    /* Most wavelets throw the sun onwards, to those who look towards it. */
    vec3 view = add_scaled(compass(mote_random_unit(&stroke->random)), MOTE_SUN, 0.5);
    view = unit(lift(unit(vec(view.x, view.y, 0)), -0.45 + 0.3 * offset.z));
    vec3 tint =
        blend(vec(0.38, 0.36, 0.36), vec(1, 0.66, 0.26), mote_exposure_at(&scene->map, at).sun);
    return (mote_dab){
        .center = lift(at, 0.0015),
        .normal = {0, 0, 1},
        .grain = cross(view, vec(0, 0, 1)),
        .size = {3 * size, size, 0.3 * size},
        .opacity = 0.06,
        .color = scale(tint, -cut),
        .sheen = scale(tint, cut + peak),
        .sheen_axis = view,
    };
}

static void add_glints(mote_scene *scene) {
    enum { CELLS = 100 };
    const double reach = 1.0 / CELLS;
    for (uint32_t i = 0; i < CELLS * CELLS; i++) {
        mote_spot spot = mote_stroke_spot(&(mote_stroke){.index = i, .count = CELLS * CELLS}, 1);
        vec3 at = vec(2 * spot.u - 1, 2 * spot.v - 1, 0);
        double shore = mote_map_read(&scene->map, MOTE_LAYER_SHORE, at);
        if (length(at) > 0.89 || shore > -reach) continue;
        mote_scene_add(scene, (mote_shape){.paint = paint_glint,
                                           .area = 0.16 * square(2 * reach),
                                           .puff = {.center = at, .width = reach}});
    }
}

/* Streaks on a parabola, which spread and thin out into the dark. */
static mote_dab paint_fall(const mote_scene *scene, const mote_shape *shape, mote_stroke *stroke) {
    const mote_patch *lip = &shape->patch;
    vec3 jitter = random_offset(&stroke->random);
    double time = (stroke->index + 0.5) / stroke->count;
    double turns = lip->turns + lip->turns_wide * fraction(stroke->index * 0.618034);
    vec3 edge = mote_terrain_edge(&scene->terrain, turns), out = compass(turns);
    vec3 at = lift(add_scaled(edge, out, 0.07 * time - 0.003), -FALL_HEIGHT * time * time);
    vec3 flow = unit(lift(scale(out, 0.07), -2 * FALL_HEIGHT * time));
    double size = (0.5 + 2 * time) * sqrt(shape->area / stroke->count) * 0.5;
    double streak = mote_fbm(2200 * turns, 5 * time, mote_scene_seed(scene, MOTE_THEME_RIPPLES), 2);

    mote_dab dab = {
        .center = add_scaled(at, jitter, 0.016 * time * time),
        .normal = unit(cross(flow, cross(out, vec(0, 0, -1)))),
        .grain = flow,
        .size = {smaller(size * (1.5 + 6 * time), 0.005 + 0.04 * time), size, size},
        .opacity = 0.9 * square(1 - time) * mix(1, streak, ramp(0, 0.3, time)),
    };
    vec3 albedo = blend(scale(HIGH_SKY, 0.7), FOAM, ramp(0.2, 0.75, streak + 0.3 * time));
    mote_dab_expose(&dab, mote_radiance(albedo, vec(0, 0, 1), 0, (mote_exposure){0.6, 1.4, 0}));
    return dab;
}

static void add_fall(mote_scene *scene) {
    enum { SLICES = 1000 };
    for (int i = 0; i < SLICES; i++) {
        mote_patch lip = {.turns = (double)i / SLICES, .turns_wide = 1.0 / SLICES};
        vec3 edge = mote_terrain_edge(&scene->terrain, lip.turns + lip.turns_wide / 2);
        if (mote_map_ground(&scene->map, edge).z >= 0) continue;
        double area = 2 * PI * lip.turns_wide * FALL_HEIGHT;
        mote_scene_add(scene, (mote_shape){.paint = paint_fall, .area = area, .patch = lip});
    }
}

void mote_add_water(mote_scene *scene) {
    add_glints(scene);
    add_fall(scene);
}
