/* Changes that are made to splats on their way from file to file. */
#ifndef MOTE_EDIT_H
#define MOTE_EDIT_H

#include <mote/cloud.h>

/* Shapes, normals and SH follow every move. Crops, filters and Morton order flatten a tree. */
typedef enum mote_edit_kind {
    MOTE_EDIT_TRANSLATE,      /* by `vector` */
    MOTE_EDIT_ROTATE,         /* by `quaternion`, about the origin */
    MOTE_EDIT_SCALE,          /* by `vector`, about the origin; a negative factor mirrors */
    MOTE_EDIT_AXES,           /* from one coordinate system to another */
    MOTE_EDIT_CROP_BOX,       /* keeps the splats whose centre is in `box` */
    MOTE_EDIT_CROP_SPHERE,    /* and in `sphere` */
    MOTE_EDIT_FILTER_OPACITY, /* keeps those whose opacity, from 0 to 1, is in `range` */
    MOTE_EDIT_FILTER_SIZE,    /* and those whose largest standard deviation is */
    MOTE_EDIT_LIMIT_SH,       /* to at most `sh_degree` */
    MOTE_EDIT_MORTON_ORDER,   /* holds all splats in memory, and sorts them by position */
} mote_edit_kind;

typedef struct mote_edit {
    mote_edit_kind kind;
    union {
        double vector[3];
        double quaternion[4]; /* x, y, z, w */
        struct {
            mote_axes from, to; /* `from` may be unknown: each input's own are then taken */
        } axes;
        struct {
            double min[3], max[3];
        } box;
        mote_sphere sphere;
        struct {
            double min, max;
        } range;
        int sh_degree;
    };
} mote_edit;

#endif
