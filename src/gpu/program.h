/* Programs from the files of glsl/. Each gets the version line, highp for everything, and the
 * given defines; a line `#include "name"` stands for that file, the first time it is named. */
#ifndef MOTE_GPU_PROGRAM_H
#define MOTE_GPU_PROGRAM_H

#include "gpu/gl.h"

typedef struct mote_program_desc {
    const char *vertex, *fragment; /* file names */
    const char *defines;           /* whole lines, or NULL */
} mote_program_desc;

/* Returns 0 on failure. */
GLuint mote_program_create(mote_context *context, const mote_program_desc *desc, mote_error *error);

/* These set uniforms of the program in use. */
void mote_uniform_int(GLuint program, const char *name, uint32_t value);
void mote_uniform_floats(GLuint program, const char *name, const double *values, int count);

#endif
