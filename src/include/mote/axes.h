/* Coordinate systems. The letters give the directions of +x, +y and +z: right or left, up or down,
 * front or back. The numbers are SPZ's. */
#ifndef MOTE_AXES_H
#define MOTE_AXES_H

#include <mote/context.h>

MOTE_BEGIN_C

typedef enum mote_axes {
    MOTE_AXES_UNKNOWN,
    MOTE_AXES_LDB,
    MOTE_AXES_RDB,
    MOTE_AXES_LUB,
    MOTE_AXES_RUB, /* SPZ, three.js */
    MOTE_AXES_LDF,
    MOTE_AXES_RDF, /* PLY, COLMAP */
    MOTE_AXES_LUF, /* glTF */
    MOTE_AXES_RUF, /* Unity */
    MOTE_AXES_LFD,
    MOTE_AXES_RFD,
    MOTE_AXES_LFU,
    MOTE_AXES_RFU, /* Blender */
    MOTE_AXES_LBD,
    MOTE_AXES_RBD,
    MOTE_AXES_LBU,
    MOTE_AXES_RBU,
} mote_axes;

/* "RDF", or "unknown". */
const char *mote_axes_name(mote_axes axes);

/* In either case. Any other text gives MOTE_AXES_UNKNOWN. */
mote_axes mote_axes_from_name(const char *name);

MOTE_END_C

#endif
