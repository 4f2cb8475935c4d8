#include "demo/scene.h"

#include "demo/light.h"

void mote_scene_add(mote_scene *scene, mote_shape shape) {
    scene->failed = scene->failed || !mote_buffer_append(scene->context, &scene->shapes, &shape,
                                                         sizeof shape, scene->error);
}

static mote_dab paint_puff(const mote_scene *scene, const mote_shape *shape, mote_stroke *stroke) {
    (void)scene, (void)stroke;
    const mote_puff *puff = &shape->puff;
    return (mote_dab){
        .center = puff->center,
        .normal = {0, 0, 1},
        .grain = {1, 0, 0},
        .size = {puff->width, puff->width, puff->height},
        .opacity = puff->opacity,
        .color = puff->color,
    };
}

void mote_scene_add_puff(mote_scene *scene, mote_puff puff) {
    mote_scene_add(scene, (mote_shape){.paint = paint_puff, .essential = true, .puff = puff});
}

mote_spot mote_stroke_spot(const mote_stroke *stroke, double aspect) {
    uint64_t count = stroke->count;
    uint64_t rows = (uint64_t)clamp(sqrt(stroke->count / aspect) + 0.5, 1, stroke->count);
    uint64_t row = ((stroke->index + 1) * rows - 1) / count;
    uint32_t start = (uint32_t)(row * count / rows), end = (uint32_t)((row + 1) * count / rows);
    double width = 1.0 / (end - start), height = 1.0 / (double)rows;
    return (mote_spot){(stroke->index - start + 0.5) * width, ((double)row + 0.5) * height, width,
                       height};
}

static mote_shape *shapes_of(const mote_scene *scene, size_t *count) {
    *count = scene->shapes.size / sizeof(mote_shape);
    return (mote_shape *)(void *)scene->shapes.bytes;
}

/* Rounding the running total, and not each share, makes the counts add up exactly. */
static void share_out_splats(mote_scene *scene) {
    size_t count;
    mote_shape *shapes = shapes_of(scene, &count);
    double total_area = 0, area_so_far = 0;
    uint32_t spare = scene->splats, essential_so_far = 0, next = 0;
    for (size_t i = 0; i < count; i++) {
        total_area += shapes[i].area;
        spare -= shapes[i].essential;
    }
    for (size_t i = 0; i < count; i++) {
        area_so_far += shapes[i].area;
        essential_so_far += shapes[i].essential;
        shapes[i].first = next;
        next = essential_so_far + (uint32_t)(area_so_far / total_area * spare);
        shapes[i].count = next - shapes[i].first;
    }
}

bool mote_scene_plan(mote_context *context, mote_scene *scene, uint32_t seed, uint32_t splats,
                     vec3 eye, mote_error *error) {
    *scene = (mote_scene){.context = context, .error = error, .splats = splats, .eye = eye};
    scene->terrain = mote_terrain_make(seed);
    int map_side = (int)clamp(0.75 * sqrt(splats), 300, 1500);
    if (!mote_map_survey(context, &scene->map, &scene->terrain, map_side, error)) return false;

    mote_add_ground(scene);
    mote_add_underside(scene);
    mote_add_water(scene);
    mote_add_villages(scene);
    mote_add_trees(scene);
    mote_add_clouds(scene);
    if (scene->failed) return false;

    mote_map_cast_shadows(&scene->map, MOTE_SUN);
    share_out_splats(scene);
    return true;
}

void mote_scene_free(mote_scene *scene) {
    mote_free(scene->context, scene->map.cells);
    mote_buffer_free(scene->context, &scene->shapes);
}

static const mote_shape *find_shape(const mote_scene *scene, uint32_t splat) {
    size_t low = 0, high;
    const mote_shape *shapes = shapes_of(scene, &high);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(shapes[middle].first <= splat ? &low : &high) = middle;
    }
    return &shapes[low];
}

void mote_scene_paint(const mote_scene *scene, uint32_t first, mote_batch *batch) {
    const mote_shape *shape = find_shape(scene, first);
    for (uint32_t splat = first; splat < scene->splats && batch->count < MOTE_BATCH_ROWS; splat++) {
        while (splat - shape->first >= shape->count) {
            shape++;
        }
        mote_stroke stroke = {
            .index = splat - shape->first,
            .count = shape->count,
            .random = {mote_lattice_hash(splat, 0, scene->terrain.seed)},
        };
        mote_dab dab = shape->paint(scene, shape, &stroke);
        mote_dab_store(batch, &dab, scene->eye);
    }
}
