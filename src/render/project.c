#include "render/project.h"

#include "gpu/program.h"
#include "render/camera.h"

#include <stdio.h>

mote_projector mote_projector_create(void) {
    return (mote_projector){.writer = mote_gpu_writer_create()};
}

void mote_projector_destroy(mote_projector *projector) {
    mote_gpu_writer_destroy(&projector->writer);
    for (int degree = 0; degree <= MOTE_MAX_SH_DEGREE; degree++) {
        glDeleteProgram(projector->programs[degree]);
    }
}

bool mote_projector_compile(mote_projector *projector, const mote_collection *collection,
                            mote_error *error) {
    for (size_t i = 0; i < collection->member_count; i++) {
        const int degree = collection->members[i].cloud->info.sh_degree;
        if (projector->programs[degree]) continue;
        char defines[32];
        snprintf(defines, sizeof defines, "#define SH_DEGREE %d\n", degree);
        const mote_program_desc desc = {"writer.vert", "project.frag", defines};
        projector->programs[degree] = mote_program_create(collection->context, &desc, error);
        if (!projector->programs[degree]) return false;
    }
    return true;
}

static void set_camera(GLuint program, const mote_camera *camera) {
    double eye[3], turn[9], shift[3];
    mote_vec3_store(eye, mote_camera_eye(camera));
    for (int row = 0; row < 3; row++) {
        shift[row] = camera->view[12 + row];
        for (int column = 0; column < 3; column++) {
            turn[3 * column + row] = camera->view[4 * column + row];
            shift[row] += camera->view[4 * column + row] * (float)eye[column];
        }
    }
    mote_uniform_floats(program, "roundedEye", eye, 3);
    mote_uniform_floats(program, "viewTurn", turn, 9);
    mote_uniform_floats(program, "viewShift", shift, 3);
    mote_uniform_floats(program, "projection", camera->projection, 16);
    mote_uniform_floats(program, "halfViewport",
                        (double[]){camera->width / 2.0, camera->height / 2.0}, 2);
}

void mote_project(const mote_projector *projector, const mote_collection *collection,
                  const mote_camera *camera) {
    static const char *const samplers[MOTE_MAX_CHANNELS] = {"extA", "extB", "sh0", "sh1",
                                                            "sh2",  "sh3",  "sh4", "sh5"};
    for (size_t i = 0; i < collection->member_count; i++) {
        const mote_member *member = &collection->members[i];
        const mote_info *info = &member->cloud->info;
        const GLuint program = projector->programs[info->sh_degree];
        glUseProgram(program);
        set_camera(program, camera);
        for (int channel = 0; channel < mote_cloud_channels(info->sh_degree); channel++) {
            mote_gpu_array_bind(&member->channel[channel], program, samplers[channel],
                                (uint32_t)channel);
        }
        mote_uniform_int(program, "layerShift", member->channel[0].layer_shift);
        mote_uniform_int(program, "uploaded", member->uploaded);
        mote_uniform_int(program, "antialiased", info->antialiased);
        mote_gpu_write(&projector->writer, program, &collection->projected, member->first,
                       info->count);
    }
}
