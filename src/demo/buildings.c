#include "demo/buildings.h"

#include "demo/light.h"

#define PANEL_DETAIL 6.0 /* straight edges show blur more than hills do */
#define STOREY 0.0075
#define FOOTING 0.003 /* walls start below the ground, which may slope */

static const vec3 UP = {0, 0, 1};
static const vec3 PLASTERS[] = {
    {0.26, 0.23, 0.19}, {0.30, 0.30, 0.30}, {0.26, 0.17, 0.09}, {0.16, 0.09, 0.06}};
static const vec3 TILES[] = {
    {0.25, 0.07, 0.04}, {0.18, 0.05, 0.035}, {0.27, 0.11, 0.055}, {0.06, 0.07, 0.09}};
static const vec3 MASONRY = {0.40, 0.35, 0.29}, TIMBER = {0.13, 0.06, 0.03};
static const vec3 CANVAS = {0.8, 0.76, 0.68};
static const vec3 WINDOW_GLOW = {1.6, 0.86, 0.4}, FLAME = {2.2, 1.6, 0.8}, HALO = {1.7, 0.95, 0.35};

static mote_dab paint_panel(const mote_scene *scene, const mote_shape *shape, mote_stroke *stroke) {
    const mote_panel *panel = &shape->panel;
    double width = length(panel->across), height = length(panel->up);
    mote_spot spot = mote_stroke_spot(stroke, width * (1 - panel->taper / 2) / height);
    double narrowing = 1 - panel->taper * spot.v;
    vec3 middle = add_scaled(panel->foot, panel->up, spot.v);
    double wide = 0.6 * spot.width * width * narrowing, high = 0.6 * spot.height * height;
    mote_dab dab = {
        .center = add_scaled(middle, panel->across, (spot.u - 0.5) * narrowing),
        .normal = unit(cross(panel->across, panel->up)),
        .grain = panel->across,
        .size = {wide, high, 0.1 * smaller(wide, high)},
        .opacity = 1,
        .color = panel->color,
    };
    if (panel->glows) return dab;
    /* Light is read a little way out, clear of the building's own outline on the map. */
    mote_exposure exposure =
        mote_exposure_at(&scene->map, lift(add_scaled(dab.center, dab.normal, 0.006), 0.003));
    exposure.lamps *= 0.12 * (1 - fabs(dab.normal.z));
    vec3 albedo = scale(panel->color, random_between(&stroke->random, 0.88, 1.12));
    mote_dab_expose(&dab, mote_radiance(albedo, dab.normal, 0, exposure));
    return dab;
}

static void add_panel(mote_scene *scene, mote_panel panel) {
    double area = length(cross(panel.across, panel.up)) * (panel.glows ? 3 : 1) * PANEL_DETAIL;
    mote_scene_add(scene, (mote_shape){.paint = paint_panel, .area = area, .panel = panel});
}

static void add_halo(mote_scene *scene, vec3 center, double size, double opacity) {
    mote_scene_add_puff(scene, (mote_puff){center, HALO, size, size, opacity});
}

static void add_windows(mote_scene *scene, vec3 foot, vec3 across, int storeys,
                        mote_random *random) {
    vec3 right = unit(across), out = cross(right, UP);
    int bays = (int)(length(across) / 0.0065);
    for (int i = 0; i < bays * storeys; i++) {
        int bay = i % bays, storey = i / bays;
        vec3 sill = add_scaled(foot, across, (bay + 0.5) / bays - 0.5);
        sill = lift(add_scaled(sill, out, 0.001), (storey + 0.35) * STOREY);
        bool is_lit = mote_random_unit(random) < 0.7;
        add_panel(scene, (mote_panel){sill, scale(right, 0.0026), scale(UP, 0.0034),
                                      is_lit ? WINDOW_GLOW : TIMBER, 0, is_lit});
    }
}

typedef struct block {
    vec3 foot, along;
    double length, width, roof_height;
    int storeys;
    bool has_spire; /* in place of a ridge */
    vec3 plaster, tiles;
} block;

static void add_block(mote_scene *scene, block b, mote_random *random) {
    double eaves = b.storeys * STOREY + 0.001;
    vec3 out = b.along;
    for (int side = 0; side < 4; side++, out = cross(UP, out)) {
        bool is_end = side % 2 == 0;
        double reach = (is_end ? b.length : b.width) / 2;
        vec3 across = scale(cross(UP, out), is_end ? b.width : b.length);
        vec3 foot = add_scaled(b.foot, out, reach), top = lift(foot, eaves);
        add_panel(scene, (mote_panel){.foot = lift(foot, -FOOTING),
                                      .across = across,
                                      .up = scale(UP, eaves + FOOTING),
                                      .color = b.plaster});
        add_windows(scene, foot, across, b.storeys, random);

        vec3 pitch = lift(scale(out, -reach), b.roof_height);
        if (is_end && !b.has_spire) {
            add_panel(scene,
                      (mote_panel){top, across, scale(UP, b.roof_height), b.plaster, 1, false});
        } else {
            add_panel(scene,
                      (mote_panel){lift(add_scaled(top, pitch, -0.15), 0.0006), scale(across, 1.14),
                                   scale(pitch, 1.15), b.tiles, b.has_spire, false});
        }
    }
    mote_map_add_cone(&scene->map, lift(b.foot, eaves + 0.8 * b.roof_height),
                      (b.length + b.width) / 4, b.roof_height);
    mote_map_add_lamplight(&scene->map, b.foot, 0.034, 1.7);
    add_halo(scene, lift(b.foot, 0.6 * eaves), 0.6 * b.length, 0.035);
}

void mote_build_house(mote_scene *scene, vec3 foot, vec3 along, mote_random *random) {
    block house = {.foot = foot, .along = along};
    house.length = random_between(random, 0.016, 0.024);
    house.width = random_between(random, 0.012, 0.015);
    house.roof_height = 0.6 * house.width;
    house.storeys = mote_random_unit(random) < 0.4 ? 2 : 1;
    house.plaster = PLASTERS[mote_random_next(random) % MOTE_COUNT_OF(PLASTERS)];
    house.tiles = TILES[mote_random_next(random) % MOTE_COUNT_OF(TILES)];
    add_block(scene, house, random);
}

void mote_build_church(mote_scene *scene, vec3 foot, vec3 along, mote_random *random) {
    vec3 porch = add_scaled(foot, along, -0.018);
    add_block(scene, (block){foot, along, 0.028, 0.016, 0.011, 2, false, PLASTERS[1], TILES[0]},
              random);
    add_block(scene, (block){porch, along, 0.01, 0.01, 0.026, 5, true, PLASTERS[1], TILES[3]},
              random);
}

void mote_build_lamp(mote_scene *scene, vec3 foot) {
    const double height = 0.009;
    vec3 flame = lift(foot, height);
    mote_scene_add_puff(scene,
                        (mote_puff){lift(foot, 0.45 * height), TIMBER, 0.0002, 0.3 * height, 1});
    mote_scene_add_puff(scene, (mote_puff){flame, FLAME, 0.0008, 0.0009, 1});
    add_halo(scene, flame, 0.0035, 0.22);
    mote_map_add_lamplight(&scene->map, foot, 0.02, 4);
}

/* The height of a humpbacked deck, from -1 at one end to 1 at the other. */
static double deck_height(double t) {
    return 0.006 + 0.014 * (1 - t * t);
}

/* A deck between two walls, cut into upright slices so that three arches can open under it. */
void mote_build_bridge(mote_scene *scene, vec3 middle, vec3 along, double half_span) {
    enum { SLICES = 72, ARCHES = 3 };
    const double half_width = 0.006, parapet = 0.002, step = 2.0 / SLICES;
    vec3 side = cross(along, UP);
    for (int i = 0; i < SLICES; i++) {
        double t = (i + 0.5) * step - 1, deck = deck_height(t);
        vec3 at = add_scaled(middle, along, t * half_span), run = scale(along, step * half_span);
        vec3 slope = lift(run, deck_height(t + step / 2) - deck_height(t - step / 2));
        add_panel(scene, (mote_panel){.foot = add_scaled(lift(at, deck), slope, -0.5),
                                      .across = scale(side, 2 * half_width),
                                      .up = slope,
                                      .color = scale(MASONRY, 0.7)});
        double bay = 2 * fraction((t / 0.75 + 1) * ARCHES / 2) - 1;
        double arch = fabs(t) < 0.75 ? 0.75 * deck * sqrt(larger(1 - 1.5 * bay * bay, 0)) : 0;
        for (int facing = -1; facing <= 1; facing += 2) {
            vec3 wall = add_scaled(at, side, facing * half_width);
            add_panel(scene, (mote_panel){.foot = lift(wall, arch),
                                          .across = scale(run, facing),
                                          .up = scale(UP, deck + parapet - arch),
                                          .color = MASONRY});
            if (i % 23 == 1) mote_build_lamp(scene, lift(wall, deck));
        }
    }
}

void mote_build_boat(mote_scene *scene, vec3 middle, vec3 along) {
    vec3 beam = scale(cross(along, UP), 0.006), deck = lift(middle, 0.002);
    vec3 boom = lift(add_scaled(deck, along, -0.002), 0.002),
         mast = lift(scale(along, 0.004), 0.02);
    add_panel(scene, (mote_panel){add_scaled(deck, along, -0.009), beam, scale(along, 0.02), TIMBER,
                                  0.8, false});
    add_panel(scene, (mote_panel){boom, scale(along, 0.013), mast, CANVAS, 1, false});
}
