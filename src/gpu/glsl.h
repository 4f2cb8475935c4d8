/* The files of glsl/, embedded by the build. */
#ifndef MOTE_GPU_GLSL_H
#define MOTE_GPU_GLSL_H

typedef struct mote_glsl_file {
    const char *name, *text;
} mote_glsl_file;

/* Ends with a NULL name. */
extern const mote_glsl_file mote_glsl_files[];

/* The text of encode.glsl, to put in a program's generated code. It is not among the files, so that
 * the linker drops it from what only draws. */
extern const char mote_glsl_encoders[];

#endif
