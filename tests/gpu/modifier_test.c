/* Modifiers: their spaces, their forms, their order, and faults in their code. */
#include "render/view.h"
#include "stage.h"

static const double QUARTER_TURN_ABOUT_Y[16] = {[2] = -1, [5] = 1, [8] = 1, [15] = 1};

static mote_shader *shifter(mote_space space) {
    const mote_shader_desc desc = {.inputs = &(mote_shader_input){"shift", "vec3"},
                                   .input_count = 1,
                                   .covariance = "splat.center += shift;"};
    return stage_shader(desc, space);
}

static picture picture_with_matrix(const model *scene, const double linear[16], mote_vec3 shift,
                                   const mote_camera *camera) {
    double matrix[16];
    memcpy(matrix, linear, sizeof matrix);
    memcpy(matrix + 12, &shift, sizeof shift);
    mote_object *object = stage_object(scene, (mote_object_desc){0});
    mote_renderer *renderer = stage_renderer(object, NULL);
    CHECK_OK(mote_object_set_matrix(object, matrix, &test_error));
    const picture image = stage_picture(renderer, camera);
    mote_renderer_destroy(renderer);
    return image;
}

/* The camera looks along +z, so its x is the world's -x. The frame's x is the world's 2y. */
TEST(modifiers_work_in_each_space_with_one_program) {
    static const double frame[16] = {[1] = 2, [4] = -1, [10] = 1, [12] = 5, [15] = 1};
    static const mote_vec3 in_world[] = {[MOTE_SPACE_VIEW] = {-0.4, 0, 0},
                                         [MOTE_SPACE_WORLD] = {0.4, 0, 0},
                                         [MOTE_SPACE_OBJECT] = {0, 0, -0.4},
                                         [MOTE_SPACE_FRAME] = {0, 0.8, 0}};
    const model scene = model_at_random(300, 1);
    const mote_camera camera = camera_at(0, 0, -4, 64, 64);
    mote_object *object = stage_object(&scene, (mote_object_desc){0});
    mote_renderer *renderer = stage_renderer(object, NULL);
    mote_shader *shader = shifter(MOTE_SPACE_VIEW);
    stage_modify(renderer, shader);
    CHECK_OK(mote_object_set_matrix(object, QUARTER_TURN_ABOUT_Y, &test_error));
    CHECK_ALIKE(stage_picture(renderer, &camera),
                picture_with_matrix(&scene, QUARTER_TURN_ABOUT_Y, (mote_vec3){0}, &camera), 60);
    const uint32_t compiles = test_device()->gpu.compiles;
    SET_INPUT(shader, "shift", 0.4, 0, 0);
    for (int space = 0; space <= MOTE_SPACE_FRAME; space++) {
        CHECK_OK(mote_shader_set_space(shader, (mote_space)space, frame, &test_error));
        CHECK_ALIKE(stage_picture(renderer, &camera),
                    picture_with_matrix(&scene, QUARTER_TURN_ABOUT_Y, in_world[space], &camera),
                    55);
    }
    CHECK_EQUAL(test_device()->gpu.compiles, compiles);
    CHECK_FAILS(
        mote_shader_set_space(shader, MOTE_SPACE_FRAME, (double[16]){[15] = 1}, &test_error),
        MOTE_INVALID_ARGUMENT, "inverse");
    mote_renderer_destroy(renderer);
}

/* With no turn it is an identity modifier. */
TEST(modifiers_turn_splats_and_their_sh_or_change_nothing) {
    const model scene = model_at_random(300, 1);
    const mote_camera camera = camera_at(1, 1, 4, 64, 64);
    mote_shader *shader =
        stage_shader((mote_shader_desc){.inputs = &(mote_shader_input){"q", "vec4"},
                                        .input_count = 1,
                                        .splat = "splat.center = turn(q, splat.center);\n"
                                                 "splat.rotation = compose(q, splat.rotation);\n"
                                                 "splat.shRotation = q;"},
                     MOTE_SPACE_WORLD);
    mote_renderer *renderer = stage_renderer(stage_object(&scene, (mote_object_desc){0}), NULL);
    stage_modify(renderer, shader);
    SET_INPUT(shader, "q", 0, 0, 0, 1);
    CHECK_SAME(stage_picture(renderer, &camera), picture_of_model(&scene, &camera));
    SET_INPUT(shader, "q", 0, sqrt(0.5), 0, sqrt(0.5));
    CHECK_ALIKE(stage_picture(renderer, &camera),
                picture_with_matrix(&scene, QUARTER_TURN_ABOUT_Y, (mote_vec3){0}, &camera), 55);
    mote_renderer_destroy(renderer);
}

TEST(modifiers_that_keep_places_change_nothing_in_any_space_far_from_the_origin) {
    static const double far[16] = {[2] = -1, [5] = 2, [8] = 1, [12] = 5e6, [15] = 1};
    const model scene = model_at_random(300, 1);
    const mote_look look = {{5e6, 1, 4}, {5e6, 0, 0}, {0, 1, 0}, 50};
    const mote_camera camera = mote_camera_from_look(&look, 64, 64);
    mote_object *object = stage_object(&scene, (mote_object_desc){0});
    mote_renderer *renderer = stage_renderer(object, NULL);
    CHECK_OK(mote_object_set_matrix(object, far, &test_error));
    const picture plain = stage_picture(renderer, &camera);
    mote_shader *tint = mote_modifier_create(test_device(), "tint", &test_error);
    stage_modify(renderer, tint);
    for (int space = 0; space <= MOTE_SPACE_FRAME; space++) {
        CHECK_OK(mote_shader_set_space(tint, (mote_space)space, QUARTER_TURN_ABOUT_Y, &test_error));
        CHECK_SAME(stage_picture(renderer, &camera), plain);
    }
    mote_renderer_destroy(renderer);
}

TEST(modifiers_are_picked_by_the_form_of_the_data_and_see_source_indices) {
    const model balls = model_of_balls(4, 1, 0.99);
    const mote_camera camera = camera_at(0, 0, 3, 33, 33);
    mote_cloud *ext = model_to_cloud(&balls);
    mote_table *table = mote_table_with_layout(
        mote_cloud_table(ext), NULL, &(mote_splat_bundle){.layout = MOTE_LAYOUT_COV}, &test_error);
    mote_cloud *clouds[] = {ext, mote_cloud_create(table, NULL, &test_error)};
    mote_renderer *renderer = renderer_with(NULL, NULL);
    stage_modify(
        renderer,
        stage_shader((mote_shader_desc){.splat = "splat.color = vec3(1, 0, splat.index == 3);",
                                        .covariance = "splat.color = vec3(0, 1, splat.index == 3);",
                                        .keeps_places = true},
                     MOTE_SPACE_VIEW));
    for (int form = 0; form < 2; form++) {
        const mote_object_desc desc = {
            .cloud = clouds[form], .indices = &(uint32_t){3}, .count = 1};
        stage_show(renderer, (mote_object *[]){stage_object(NULL, desc)}, 1);
        const uint8_t *pixel = picture_middle(stage_picture(renderer, &camera));
        CHECK(pixel[form] > 240 && pixel[1 - form] == 0 && pixel[2] > 240);
        mote_cloud_release(clouds[form]);
    }
    mote_table_destroy(table);
    mote_renderer_destroy(renderer);
}

/* The crop sees the shifted splats, and the GPU's keys leave out those that it hides. */
TEST(modifiers_run_in_turn_and_a_crop_after_a_move_can_uncover_splats) {
    const model scene = model_at_random(300, 0), expected = stage_copy(&scene);
    const mote_camera camera = camera_at(0, 0, 4, 64, 64);
    mote_shader *shift = shifter(MOTE_SPACE_WORLD);
    mote_shader *crop = mote_modifier_create(test_device(), "crop-plane", &test_error);
    mote_renderer *renderer = stage_renderer(
        stage_object(&scene, (mote_object_desc){.modifiers = &shift, .modifier_count = 1}), NULL);
    stage_modify(renderer, crop);
    SET_INPUT(shift, "shift", 0, 0.5, 0);
    SET_INPUT(crop, "point", 0, 1, 0);
    stage_picture(renderer, &camera);
    SET_INPUT(crop, "point", 0, 0, 0);
    for (model_splat *s = expected.splats; s < expected.splats + expected.count; s++) {
        s->center[1] += 0.5;
        s->opacity *= s->center[1] > 0;
    }
    CHECK_ALIKE(stage_picture(renderer, &camera), picture_of_model(&expected, &camera), 55);
    mote_shader_release(shift);
    mote_renderer_destroy(renderer);
}

TEST(modifiers_of_one_program_stay_independent_between_objects_and_renderers) {
    const model scene = model_at_random(200, 1), both = model_of_balls(400, 1, 1);
    const mote_camera camera = camera_at(0, 0, 5, 64, 64), side = camera_at(5, 0, 0, 64, 64);
    mote_object *objects[2];
    for (int i = 0; i < 2; i++) {
        mote_shader *shift = shifter(MOTE_SPACE_WORLD);
        SET_INPUT(shift, "shift", i - 0.5, 0, 0);
        objects[i] =
            stage_object(&scene, (mote_object_desc){.modifiers = &shift, .modifier_count = 1});
        const double raised[16] = {[0] = 1, [5] = 1, [10] = 1, [13] = i, [15] = 1};
        CHECK_OK(mote_object_set_matrix(objects[i], raised, &test_error));
        mote_shader_release(shift);
        for (uint32_t k = 0; k < scene.count; k++) {
            model_splat *splat = &both.splats[(uint32_t)i * scene.count + k];
            *splat = scene.splats[k];
            splat->center[0] += i - 0.5;
            splat->center[1] += i;
        }
    }
    mote_renderer *one = stage_renderer(mote_object_retain(objects[0]), NULL);
    mote_renderer *two = renderer_with(NULL, NULL);
    stage_show(two, objects, 2);
    CHECK_OK(mote_renderer_settle(one, &side, &test_error));
    const uint32_t compiles = test_device()->gpu.compiles;
    CHECK_OK(mote_renderer_settle(two, &camera, &test_error));
    CHECK_EQUAL(test_device()->gpu.compiles, compiles);
    CHECK_ALIKE(picture_of_frame(one, &side),
                picture_of_model(&(model){both.splats, 200, 1, false}, &side), 55);
    CHECK_ALIKE(picture_of_frame(two, &camera),
                picture_of_model(&(model){both.splats, 400, 1, false}, &camera), 55);
    mote_renderer_destroy(one);
    mote_renderer_destroy(two);
}

TEST(shader_errors_name_the_part_and_the_line) {
    const struct {
        mote_shader_desc desc;
        const char *words;
    } cases[] = {
        {{.name = "wave", .splat = "float a = 1.0;\n\nsplat.center.x = b;"}, "wave: splat, line 3"},
        {{.splat = "", .covariance = "\nsplat.scale.x = 1.0;"}, "shader: covariance, line 2"},
        {{.functions = "\nfloat f() { return g; }", .splat = ""}, "functions, line 2"},
        {{.functions = "\n\nconst float MAX_RADIUS = 2.0;", .splat = ""}, "functions, line 3"},
        {{.splat = "if (true) {"}, "splat, line 1"},
        {{.inputs = &(mote_shader_input){"float", "int"}, .input_count = 1, .splat = ""}, "inputs"},
        {{.inputs = &(mote_shader_input){"a", "vec5"}, .input_count = 1, .splat = ""}, "vec5"},
        {{.name = "empty"}, "empty: it needs code"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        CHECK_FAILS(mote_shader_create(test_device(), &cases[i].desc, &test_error),
                    MOTE_INVALID_ARGUMENT, cases[i].words);
    }
}

TEST(shader_errors_between_modifiers_name_them_and_leave_the_scene_drawing) {
    const model scene = model_at_random(100, 0);
    const mote_camera camera = camera_at(0, 0, 3, 32, 32);
    mote_shader_desc desc = {.name = "first",
                             .functions = "float f() { return 0.5; }",
                             .covariance = "splat.opacity *= f();",
                             .keeps_places = true};
    mote_shader *shaders[2] = {stage_shader(desc, MOTE_SPACE_VIEW)};
    desc.name = "second";
    desc.functions = "\nfloat f() { return 0.25; }";
    shaders[1] = stage_shader(desc, MOTE_SPACE_VIEW);
    mote_renderer *renderer = stage_renderer(stage_object(&scene, (mote_object_desc){0}), NULL);
    const picture before = stage_picture(renderer, &camera);
    CHECK_FAILS(mote_renderer_set_modifiers(renderer, shaders, 2, &test_error),
                MOTE_INVALID_ARGUMENT, "second: functions, line 2");
    CHECK_SAME(stage_picture(renderer, &camera), before);

    /* An object's modifiers meet the view's only when it is drawn. */
    const mote_object_desc with_first = {.modifiers = shaders, .modifier_count = 1};
    stage_show(renderer, (mote_object *[]){stage_object(&scene, with_first)}, 1);
    stage_modify(renderer, shaders[1]);
    CHECK_FAILS(mote_renderer_settle(renderer, &camera, &test_error), MOTE_INVALID_ARGUMENT,
                "second: functions, line 2");
    CHECK_SAME(stage_picture(renderer, &camera), before);
    mote_shader_release(shaders[0]);
    mote_renderer_destroy(renderer);
}
