#include "render/draw.h"

#include "gpu/program.h"

/* An instance of one quad would leave most of a GPU's vertex batch empty. */
#define SPLATS_PER_INSTANCE 1024
#define TEXT_OF(macro) QUOTED(macro)
#define QUOTED(value) #value

enum { INDICES_PER_SPLAT = 6, INDEX_COUNT = INDICES_PER_SPLAT * SPLATS_PER_INSTANCE };

bool mote_drawer_create(mote_drawer *drawer, mote_context *context, mote_error *error) {
    const mote_program_desc desc = {
        "draw.vert", "draw.frag", "#define SPLATS_PER_INSTANCE " TEXT_OF(SPLATS_PER_INSTANCE) "\n"};
    drawer->program = mote_program_create(context, &desc, error);
    if (!drawer->program) return false;

    static const int corners[INDICES_PER_SPLAT] = {0, 1, 2, 2, 1, 3};
    GLushort indices[INDEX_COUNT];
    for (int i = 0; i < INDEX_COUNT; i++) {
        indices[i] = (GLushort)(i / INDICES_PER_SPLAT * 4 + corners[i % INDICES_PER_SPLAT]);
    }
    glGenVertexArrays(1, &drawer->vertex_array);
    glBindVertexArray(drawer->vertex_array);
    glGenBuffers(1, &drawer->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    return true;
}

void mote_drawer_destroy(mote_drawer *drawer) {
    glDeleteProgram(drawer->program);
    glDeleteVertexArrays(1, &drawer->vertex_array);
    glDeleteBuffers(1, &drawer->indices);
}

void mote_draw(const mote_drawer *drawer, const mote_order *order, const mote_camera *camera) {
    const GLuint program = drawer->program;
    const double *lens = camera->projection;
    glUseProgram(program);
    mote_gpu_array_bind(&order->shown, program, "order", 0);
    mote_gpu_array_bind(&order->collection->projected, program, "projected", 1);
    mote_uniform_int(program, "layerShift", order->shown.layer_shift);
    mote_uniform_int(program, "count", order->shown_count);
    mote_uniform_floats(program, "halfViewport",
                        (double[]){camera->width / 2.0, camera->height / 2.0}, 2);
    mote_uniform_floats(program, "depthToClip",
                        (double[]){-lens[10], -lens[11], lens[14], lens[15]}, 4);

    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glBindVertexArray(drawer->vertex_array);
    const uint32_t instances = (order->shown_count + SPLATS_PER_INSTANCE - 1) / SPLATS_PER_INSTANCE;
    glDrawElementsInstanced(GL_TRIANGLES, INDEX_COUNT, GL_UNSIGNED_SHORT, NULL, (GLsizei)instances);
}
