/* Splats and meshes in one depth buffer, the two clip conventions, and the depth picture. */
#include "base/memory.h"
#include "picture.h"
#include "support/test.h"

enum { SIDE = 33, METHODS = MOTE_METHOD_RAYGS + 1 };
static const double NEAR = 0.1, FAR = 1000;

typedef enum depth_kind {
    ORDINARY,
    ZERO_TO_ONE,
    LOG_FROM_ONE,
    LOG_FROM_NEAR,
    FLAT,
    KINDS
} depth_kind;

/* At the origin, looking down -z. */
static mote_camera camera_of_kind(depth_kind kind) {
    const mote_look look = {.target = {0, 0, -1}, .up = {0, 1, 0}, .fov = 50};
    mote_camera camera = mote_camera_from_look(&look, SIDE, SIDE);
    camera.zero_to_one = kind == ZERO_TO_ONE;
    camera.projection[10] = (camera.zero_to_one ? FAR : FAR + NEAR) / (NEAR - FAR);
    camera.projection[14] = (camera.zero_to_one ? 1 : 2) * FAR * NEAR / (NEAR - FAR);
    if (kind == LOG_FROM_ONE) camera.log_depth = (mote_log_depth){1, 0, FAR};
    if (kind == LOG_FROM_NEAR) camera.log_depth = (mote_log_depth){0, NEAR, FAR};
    if (kind == FLAT) camera_flatten(&camera, 1, -10, FAR);
    return camera;
}

/* What a mesh at this distance leaves in the depth buffer. */
static double window_depth(depth_kind kind, double distance) {
    if (kind == LOG_FROM_ONE) return log2(1 + distance) / log2(1 + FAR);
    if (kind == LOG_FROM_NEAR) return log(distance / NEAR) / log(FAR / NEAR);
    if (kind == FLAT) return (distance + 10) / (FAR + 10);
    return (1 / NEAR - 1 / distance) / (1 / NEAR - 1 / FAR);
}

/* A blue wall's colour and depth over the left of the picture, and another's over the right. */
static void draw_walls(const double depths[2]) {
    glEnable(GL_SCISSOR_TEST);
    for (int side = 0; side < 2; side++) {
        glScissor(side * (SIDE / 2), 0, SIDE, SIDE);
        mote_gpu_clear((float[]){0, 0, 1, 1});
        glClearBufferfv(GL_DEPTH, 0, &(GLfloat){(float)depths[side]});
    }
    glDisable(GL_SCISSOR_TEST);
}

/* Draws twice, so that a splat that wrote its depth would hide itself. */
static picture picture_among_walls(mote_renderer *renderer, const double depths[2]) {
    mote_gpu_target target;
    CHECK_OK(mote_gpu_target_create(&target, SIDE, SIDE, &test_error));
    GLuint depth;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    draw_walls(depths);
    mote_renderer_draw(renderer);
    mote_renderer_draw(renderer);
    const picture image = picture_from_target(&target);
    mote_gpu_target_destroy(&target);
    glDeleteRenderbuffers(1, &depth);
    return image;
}

TEST(depth_of_a_mesh_in_front_hides_a_splat_and_of_one_behind_does_not) {
    static const double distances[] = {0.2, 3, 200};
    for (size_t d = 0; d < MOTE_COUNT_OF(distances); d++) {
        const double distance = distances[d];
        const model scene = model_of_balls(1, 0.3 * distance, 0.5);
        scene.splats->center[2] = -distance;
        scene.splats->scale[0] *= 100;
        model_paint(scene.splats, 1, 0, 0);
        mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
        for (int i = 0; i < KINDS * METHODS; i++) {
            const depth_kind kind = (depth_kind)(i / METHODS);
            const mote_camera camera = camera_of_kind(kind);
            CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, i % METHODS, &test_error));
            CHECK_OK(mote_renderer_settle(renderer, &camera, &test_error));
            const picture image =
                picture_among_walls(renderer, (double[]){window_depth(kind, 0.995 * distance),
                                                         window_depth(kind, 1.005 * distance)});
            const uint8_t *hidden = picture_at(image, SIDE / 2 - 1, SIDE / 2);
            const uint8_t *shown = picture_middle(image);
            CHECK_THAT(hidden[0] == 0 && hidden[2] == 255 && fabs(shown[0] - 191.0) <= 2,
                       "red is %d and %d: kind %d, method %d, distance %g", hidden[0], shown[0],
                       (int)kind, i % METHODS, distance);
        }
        mote_renderer_destroy(renderer);
    }
}

/* Both planes cut through the splats. */
TEST(depth_from_zero_to_one_gives_the_same_picture) {
    const model scene = model_at_random(300, 0);
    mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
    for (int i = 0; i <= METHODS; i++) {
        const double near = 2.5, far = 3.5;
        mote_camera usual = camera_at(0, 0, 3, 64, 64), uncut = usual;
        usual.projection[10] = (far + near) / (near - far);
        usual.projection[14] = 2 * far * near / (near - far);
        if (i == METHODS) camera_flatten(&usual, 1, near, far);
        if (i == METHODS) camera_flatten(&uncut, 1, 0, 10);
        mote_camera other = usual;
        other.zero_to_one = true;
        other.projection[10] = (i == METHODS ? 1 : far) / (near - far);
        other.projection[14] = other.projection[10] * near;
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, i % METHODS, &test_error));
        const picture expected = picture_when_settled(renderer, &usual);
        CHECK(picture_mean(expected, 3) > 10);
        CHECK(picture_psnr(picture_when_settled(renderer, &uncut), expected) < 30);
        CHECK(isinf(picture_psnr(picture_when_settled(renderer, &other), expected)));
    }
    mote_renderer_destroy(renderer);
}

TEST(depth_picture_blends_greys_that_fall_with_depth) {
    const model scene = model_of_balls(2, 0.2, 1);
    scene.splats[0].center[2] = -3;
    scene.splats[0].opacity = 0.25;
    scene.splats[1].center[2] = -5;
    model_paint(&scene.splats[1], 0, 1, 0);
    mote_renderer *renderer =
        renderer_showing(model_to_cloud(&scene),
                         SETTINGS({MOTE_SETTING_DEPTH_WHITE, 2}, {MOTE_SETTING_DEPTH_BLACK, 6}));
    for (int i = 0; i < KINDS * METHODS; i++) {
        const mote_camera camera = camera_of_kind((depth_kind)(i / METHODS));
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, i % METHODS, &test_error));
        const uint8_t *pixel = picture_middle(picture_when_settled(renderer, &camera));
        for (int channel = 0; channel < 3; channel++) {
            CHECK_NEAR(pixel[channel], 255 * (0.25 * 0.75 + 0.75 * 0.25), 1.5);
        }
    }
    mote_renderer_destroy(renderer);
}
