/* SH of objects that are moved, turned, stretched and mirrored. */
#include "base/affine.h"
#include "reference.h"
#include "support/legendre.h"
#include "support/test.h"

enum { OBJECTS = 3 };

static const double MATRICES[OBJECTS][16] = {
    {0.6, 0, 0, 0, 0, 0.6, 0, 0, 0, 0, 0.6, 0, -1, 0, 0.5, 1},
    {0, 0.3, 0.4, 0, -0.5, 0, 0, 0, 0, -0.4, 0.3, 0, 1, 0.2, 0, 1},
    {-0.8, 0, 0.2, 0, 0.1, 0.3, 0, 0, 0, 0.2, 0.6, 0, 0, -0.5, 1, 1},
};

/* The same splats with no SH, and the colour that they have from a point of their own space. */
static model baked(const model *scene, mote_vec3 eye, int degree) {
    const model plain = model_of_balls(scene->count, 0, 0);
    for (uint32_t i = 0; i < scene->count; i++) {
        model_splat *splat = memcpy(&plain.splats[i], &scene->splats[i], sizeof *splat);
        const mote_vec3 sight = mote_vec3_sub(mote_vec3_load(splat->center), eye);
        double direction[3];
        mote_vec3_store(direction, mote_vec3_scale(sight, 1 / mote_vec3_length(sight)));
        for (int k = 0; k < 3 * mote_sh_coefficients(degree); k++) {
            splat->color[k % 3] += splat->sh[k / 3][k % 3] * legendre_harmonic(k / 3, direction);
        }
    }
    return plain;
}

static picture picture_of_placed(const model scenes[OBJECTS], const mote_camera *camera,
                                 const setting *settings) {
    mote_object *objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        mote_cloud *cloud = model_to_cloud(&scenes[i]);
        objects[i] =
            mote_object_create(test_device(), &(mote_object_desc){.cloud = cloud}, &test_error);
        CHECK_OK(objects[i] && mote_object_set_matrix(objects[i], MATRICES[i], &test_error));
        mote_cloud_release(cloud);
    }
    mote_collection *all = mote_collection_create(test_device(), objects, OBJECTS, &test_error);
    mote_renderer *renderer = renderer_with(settings, NULL);
    CHECK_OK(all && mote_renderer_set_collection(renderer, all, &test_error));
    const picture image = picture_when_settled(renderer, camera);
    mote_renderer_destroy(renderer);
    mote_collection_release(all);
    for (int i = 0; i < OBJECTS; i++) {
        mote_object_release(objects[i]);
    }
    return image;
}

TEST(shading_sees_each_objects_sh_from_its_own_origin_up_to_the_capped_degree) {
    const mote_vec3 eye = {0.5, 1, 2.5};
    const mote_camera camera = camera_at(eye.x, eye.y, eye.z, 96, 64);
    model scenes[OBJECTS], plain[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        scenes[i] = model_at_random(300, 4);
    }
    picture previous = picture_blank(96, 64);
    for (int degree = 0; degree <= 4; degree++) {
        for (int i = 0; i < OBJECTS; i++) {
            const mote_affine to_object = mote_affine_invert(mote_affine_load(MATRICES[i]));
            plain[i] = baked(&scenes[i], mote_affine_apply(to_object, eye), degree);
        }
        const setting *settings = SETTINGS({MOTE_SETTING_MAX_SH, degree});
        const picture image = picture_of_placed(scenes, &camera, settings);
        const double psnr = picture_psnr(image, picture_of_placed(plain, &camera, settings));
        CHECK_THAT(psnr >= 55, "%.1f dB at degree %d", psnr, degree);
        CHECK(picture_psnr(image, previous) < 42);
        previous = image;
    }
}
