/* Conifers on the slopes, and broadleaf trees, some of them turning, in the low ground. */
#include "demo/light.h"
#include "demo/scene.h"

static const vec3 DARK_NEEDLES = {0.022, 0.07, 0.04}, PALE_NEEDLES = {0.07, 0.125, 0.035};
static const vec3 LEAVES[] = {
    {0.06, 0.14, 0.03}, {0.09, 0.17, 0.03},  {0.14, 0.20, 0.035},
    {0.24, 0.23, 0.04}, {0.42, 0.25, 0.035}, {0.40, 0.13, 0.03},
};
static const vec3 BARK = {0.07, 0.045, 0.03};

/* The shadow is read on the sunny side of the crown, or the tree would stand in its own. */
static void light_foliage(const mote_scene *scene, const mote_tree *tree, mote_dab *dab,
                          double openness) {
    mote_exposure exposure = mote_exposure_at(&scene->map, dab->center);
    vec3 from_trunk = multiply(subtract(dab->center, tree->foot), vec(1, 1, 0));
    double clear = tree->radius - dot(from_trunk, MOTE_SUN);
    exposure.sun = mote_exposure_at(&scene->map, add_scaled(dab->center, MOTE_SUN, clear)).sun;
    mote_dab_expose(dab, mote_radiance(scale(tree->color, openness), dab->normal, 0.8, exposure));
}

/* A spiral down a cone, whose boughs hang in tiers. */
static mote_dab paint_conifer(const mote_scene *scene, const mote_shape *shape,
                              mote_stroke *stroke) {
    enum { TIERS = 5 };
    const mote_tree *tree = &shape->tree;
    double even = (stroke->index + 0.5) / stroke->count, down = mix(even, sqrt(even), 0.75);
    double spacing = sqrt(PI * tree->radius * tree->height / stroke->count);
    double fineness = ramp(0.45, 0.15, spacing / tree->height);
    double bough = mix(0.6, fraction(down * TIERS), fineness);
    vec3 jitter = random_offset(&stroke->random);
    vec3 out = sphere_point(stroke->index + tree->seed, 0);
    double reach = tree->radius * down * (0.62 + 0.45 * bough + 0.12 * jitter.x) * fineness;
    double size = smaller(0.42 * spacing, 0.7 * tree->radius) * (0.4 + 0.7 * down);

    mote_dab dab = {
        .center = lift(add_scaled(tree->foot, out, reach), tree->height * (1 - 0.88 * down)),
        .normal = unit(lift(out, 0.4 * fineness)),
        .grain = {0, 0, 1},
        .size = {1.6 * size, size, 0.6 * size},
        .opacity = 0.95,
    };
    light_foliage(scene, tree, &dab, (0.6 + 0.6 * bough + 0.2 * jitter.y) * (1.2 - 0.4 * down));
    return dab;
}

static mote_dab paint_trunk(const mote_scene *scene, const mote_tree *tree, double along,
                            uint32_t dabs) {
    double radius = 0.07 * tree->radius, height = 0.45 * tree->height;
    mote_dab dab = {
        .center = lift(tree->foot, along * height),
        .normal = {0, -1, 0},
        .grain = {0, 0, 1},
        .size = {MOTE_OVERLAP * height / dabs, radius, radius},
        .opacity = 1,
    };
    mote_dab_expose(&dab,
                    mote_radiance(BARK, dab.normal, 0, mote_exposure_at(&scene->map, dab.center)));
    return dab;
}

/* A trunk, and a crown of a few balls of leaves. */
static mote_dab paint_broadleaf(const mote_scene *scene, const mote_shape *shape,
                                mote_stroke *stroke) {
    enum { CLUMPS = 7 };
    const mote_tree *tree = &shape->tree;
    uint32_t trunk = MOTE_MIN(stroke->count / 30, 12);
    if (stroke->index < trunk)
        return paint_trunk(scene, tree, (stroke->index + 0.5) / trunk, trunk);

    uint32_t leaf = stroke->index - trunk, leaves = stroke->count - trunk;
    mote_random clump = {tree->seed + leaf % CLUMPS};
    vec3 branch = unit(random_offset(&clump));
    vec3 out = sphere_point(leaf / CLUMPS, 1 - 1.7 * (leaf + 0.5) / leaves);
    vec3 jitter = random_offset(&stroke->random);
    vec3 offset = add_scaled(add_scaled(scale(branch, 0.62), out, 0.45), jitter, 0.12);
    double size = tree->radius * smaller(1.45 / sqrt(leaves), 0.55);
    vec3 heart = lift(tree->foot, tree->height - tree->radius);

    mote_dab dab = {
        .center = add_scaled(heart, offset, tree->radius - size),
        .normal = unit(add_scaled(add(out, offset), jitter, 0.4)),
        .grain = jitter,
        .size = {size, size, 0.6 * size},
        .opacity = 0.95,
    };
    light_foliage(scene, tree, &dab,
                  0.3 + 0.65 * length(offset) + 0.25 * offset.z + 0.2 * jitter.x);
    return dab;
}

static void plant(mote_scene *scene, vec3 foot, mote_random *random) {
    uint32_t seed = mote_scene_seed(scene, MOTE_THEME_TREES);
    double stand = mote_value_noise(8 * foot.x, 8 * foot.y, seed);
    double vigour = random_between(random, 0.65, 1.2) * (1 - 1.9 * foot.z);
    double hue = mote_random_unit(random);
    mote_shape shape = {.tree = {.foot = foot, .seed = mote_random_next(random)}};
    mote_tree *tree = &shape.tree;
    if (foot.z + random_between(random, -0.03, 0.03) > 0.11 * stand) {
        shape.paint = paint_conifer;
        tree->height = 0.044 * vigour;
        tree->radius = 0.0102 * vigour;
        tree->color = blend(DARK_NEEDLES, PALE_NEEDLES, hue);
        shape.area = 1.8 * tree->radius * tree->height;
        mote_map_add_cone(&scene->map, lift(foot, tree->height), tree->radius, 0.9 * tree->height);
    } else {
        double autumn = mote_value_noise(11 * foot.x, 11 * foot.y, seed + 1);
        shape.paint = paint_broadleaf;
        tree->height = 0.026 * vigour;
        tree->radius = 0.012 * vigour;
        tree->color = LEAVES[(int)(ramp(0.15, 1.05, mix(hue, autumn, 0.6)) * 5.99)];
        shape.area = 8 * square(tree->radius);
        mote_map_add_cone(&scene->map, lift(foot, tree->height), tree->radius, tree->radius);
    }
    shape.area *= mix(0.8, 1.5, ramp(0.2, -0.7, foot.y)); /* the first view is from -y */
    mote_scene_add(scene, shape);
}

static double chance_of_tree(const mote_map *map, vec3 at) {
    mote_pin pin = mote_map_pin(map, at);
    double shore = mote_pin_read(pin, MOTE_LAYER_SHORE);
    bool is_taken =
        mote_pin_read(pin, MOTE_LAYER_LAMPLIGHT) > 0.03; /* houses are where lamps are */
    if (shore < 0.005 || is_taken) return 0;
    double strays = (0.025 + 0.16 * ramp(0.04, 0.02, shore)) * ramp(0.17, 0.1, at.z);
    return (0.85 * mote_pin_read(pin, MOTE_LAYER_FOREST) + strays) *
           ramp(0.42, 0.6, mote_map_normal(map, at).z);
}

/* One try in each cell of the rings that the ground is made of, which keeps trees apart. */
void mote_add_trees(mote_scene *scene) {
    enum { RINGS = 68, WEDGES = 48 };
    for (uint32_t wedge = 0; wedge < WEDGES; wedge++) {
        for (uint32_t ring = 0; ring < RINGS; ring++) {
            uint32_t cells = 3 * (2 * ring + 1);
            for (uint32_t i = cells * wedge / WEDGES; i < cells * (wedge + 1) / WEDGES; i++) {
                mote_random random = {
                    mote_lattice_hash(i, ring, mote_scene_seed(scene, MOTE_THEME_TREES))};
                vec3 jitter = scale(random_offset(&random), 0.45);
                vec3 edge = mote_terrain_edge(&scene->terrain, (i + jitter.x) / cells);
                vec3 at = scale(edge, (ring + 0.5 + jitter.y) / (RINGS + 0.5));
                at = mote_map_ground(&scene->map, at);
                if (mote_random_unit(&random) < chance_of_tree(&scene->map, at)) {
                    plant(scene, at, &random);
                }
            }
        }
    }
}
