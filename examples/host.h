/* Stands in for your own window: an OpenGL ES 3 context whose pictures go to standard output. */
#ifndef EXAMPLE_HOST_H
#define EXAMPLE_HOST_H

#include <mote/render.h>

#include <GLES3/gl3.h>

enum { WIDTH = 320, HEIGHT = 240 };

/* Calls are given &error, and check ends the program with its message. */
extern mote_error error;
void check(bool succeeded);

/* The file that the command line names. */
const char *file_argument(int argc, char **argv);

/* Makes the context current, with a cleared framebuffer that has depth. */
void open_window(void);

/* Writes the frame as a binary PPM, and clears it. */
void show_frame(void);
void close_window(void);

/* Looks at the middle of a cloud along -z, with y up, from so many of its radii away. */
mote_look look_at(const mote_cloud *cloud, double radii);

#endif
