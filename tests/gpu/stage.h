/* Objects, shaders and renderers for the tests of scenes. Each call fails the test if Mote does. */
#ifndef MOTE_TEST_STAGE_H
#define MOTE_TEST_STAGE_H

#include "picture.h"
#include "support/test.h"

#include <mote/modifiers.h>
#include <mote/view.h>

#define SET_INPUT(shader, input, ...)                                                              \
    CHECK_OK(mote_shader_set(shader, input, (const double[]){__VA_ARGS__},                         \
                             sizeof((const double[]){__VA_ARGS__}) / sizeof(double), &test_error))

#define CHECK_ALIKE(a, b, decibels) stage_check_alike(__FILE__, __LINE__, a, b, decibels)
#define CHECK_SAME(a, b) CHECK_ALIKE(a, b, INFINITY)

/* Two blank pictures are not alike. */
void stage_check_alike(const char *file, int line, picture a, picture b, double decibels);

model stage_copy(const model *scene);

/* `scene` may be NULL, and otherwise gives the desc its cloud. */
mote_object *stage_object(const model *scene, mote_object_desc desc);
mote_shader *stage_shader(mote_shader_desc desc, mote_space space);

/* These take over the caller's references to the objects. */
mote_collection *stage_collection(mote_object *const *objects, size_t count);
void stage_show(mote_renderer *renderer, mote_object *const *objects, size_t count);
mote_renderer *stage_renderer(mote_object *object, const mote_renderer_desc *desc);

/* Takes over the reference to the shader. */
void stage_modify(mote_renderer *renderer, mote_shader *shader);

mote_frame stage_prepare(mote_renderer *renderer, const mote_camera *camera);
picture stage_picture(mote_renderer *renderer, const mote_camera *camera);

/* Keeps every worker of a context from test_context_with_threads(2) busy, until it is freed. */
void stage_hold_workers(mote_context *context);
void stage_free_workers(mote_context *context);

#endif
