/* The ready-made modifiers, against the same changes made on the CPU. */
#include "stage.h"

typedef struct trial {
    model scene;
    mote_camera camera;
    mote_renderer *renderer;
} trial;

static trial begin(int sh_degree) {
    trial t = {.scene = model_at_random(400, sh_degree), .camera = camera_at(0, 0, 4, 64, 64)};
    t.renderer = stage_renderer(stage_object(&t.scene, (mote_object_desc){0}), NULL);
    return t;
}

static mote_shader *use(const trial *t, const char *name) {
    mote_shader *shader = mote_modifier_create(test_device(), name, &test_error);
    stage_modify(t->renderer, shader);
    return shader;
}

static void check(const trial *t, void (*change)(model_splat *splat)) {
    const model changed = stage_copy(&t->scene);
    for (uint32_t i = 0; i < changed.count; i++) {
        change(&changed.splats[i]);
    }
    const picture expected = picture_of_model(&changed, &t->camera);
    CHECK_ALIKE(stage_picture(t->renderer, &t->camera), expected, 45);
    CHECK(picture_psnr(picture_of_model(&t->scene, &t->camera), expected) < 38);
}

static double share(double value) {
    return fmin(fmax(value, 0), 1);
}

static double from_origin(const model_splat *s) {
    return hypot(hypot(s->center[0], s->center[1]), s->center[2]);
}

static void keep_box(model_splat *s) {
    s->opacity *= s->center[0] > 0 && fabs(s->center[1]) < 0.5;
}

static void keep_ball(model_splat *s) {
    s->opacity *= from_origin(s) < 1;
}

static void drop_ball(model_splat *s) {
    s->opacity *= from_origin(s) > 1;
}

static void fade_upwards(model_splat *s) {
    const double x = share(s->center[1] / 0.5);
    s->opacity *= x * x * (3 - 2 * x);
}

TEST(ready_made_crops_keep_a_box_a_sphere_or_one_side_of_a_plane) {
    const trial t = begin(0);
    mote_shader *box = use(&t, "crop-box");
    SET_INPUT(box, "center", 1, 0, 0);
    SET_INPUT(box, "halfSize", 1, 0.5, 2);
    check(&t, keep_box);
    mote_shader *sphere = use(&t, "crop-sphere");
    check(&t, keep_ball);
    SET_INPUT(sphere, "invert", 1);
    CHECK(stage_prepare(t.renderer, &t.camera).settled);
    check(&t, drop_ball);
    mote_shader *plane = use(&t, "crop-plane");
    SET_INPUT(plane, "softness", 0.5);
    check(&t, fade_upwards);
    CHECK_FAILS(mote_modifier_create(test_device(), "crop", &test_error), MOTE_INVALID_ARGUMENT,
                "no modifier \"crop\"");
    mote_renderer_destroy(t.renderer);
}

static void tint(model_splat *s) {
    static const double color[3] = {1, 0.5, 0};
    s->opacity *= 0.5;
    for (int i = 0; i < 3; i++) {
        s->color[i] *= color[i];
        for (int k = 0; k < 3; k++) {
            s->sh[k][i] *= color[i];
        }
    }
}

static void paint_depth(model_splat *s) {
    const double grey = 1 - (4 - s->center[2]) / 10;
    model_paint(s, grey, grey, grey);
    memset(s->sh, 0, sizeof s->sh);
}

static void paint_height(model_splat *s) {
    const double x = (s->center[1] + 1) / 2;
    model_paint(s, 0.1 + 0.9 * x, 0.2 + 0.7 * x, 0.8 - 0.5 * x);
    memset(s->sh, 0, sizeof s->sh);
}

TEST(ready_made_colours_tint_and_paint_by_depth_or_height) {
    const trial t = begin(1);
    mote_shader *shader = use(&t, "tint");
    SET_INPUT(shader, "color", 1, 0.5, 0);
    SET_INPUT(shader, "opacity", 0.5);
    check(&t, tint);
    use(&t, "color-by-depth");
    check(&t, paint_depth);
    use(&t, "color-by-height");
    check(&t, paint_height);
    mote_renderer_destroy(t.renderer);
}

static void reveal_half(model_splat *s) {
    static const double glow[3] = {0.3, 0.6, 1};
    const double grown = share((0.55 - from_origin(s) / (from_origin(s) + 1)) / 0.1);
    s->opacity *= grown;
    for (int i = 0; i < 3; i++) {
        s->scale[i] *= fmax(grown, 1e-3);
        s->color[i] += glow[i] * (1 - grown);
    }
}

TEST(ready_made_reveal_goes_from_nothing_to_all) {
    const trial t = begin(0);
    mote_shader *reveal = use(&t, "reveal");
    CHECK_ALIKE(stage_picture(t.renderer, &t.camera), picture_of_model(&t.scene, &t.camera), 55);
    SET_INPUT(reveal, "progress", 0.5);
    check(&t, reveal_half);
    SET_INPUT(reveal, "progress", 0);
    CHECK(picture_mean(stage_picture(t.renderer, &t.camera), 3) == 0);
    mote_renderer_destroy(t.renderer);
}
