/* A slow, plain renderer in double precision. It shares no code with the real one. */
#ifndef MOTE_TEST_REFERENCE_H
#define MOTE_TEST_REFERENCE_H

#include "picture.h"

/* With the default settings. */
picture reference_picture(const model *scene, const mote_camera *camera);

/* For a ray method it finds the greatest density along every pixel's ray, with no bounds, so it
 * knows the pixel radii only for ewa. In stereo, the head orders and shades, and one eye looks. */
picture reference_picture_with(const model *scene, const mote_camera *camera, int eye,
                               const setting *settings);

/* What ewa makes of one splat, in pixels with y up. */
typedef struct reference_ellipse {
    double center[2], depth;
    double angle, deviations[2]; /* the long axis first */
    double opacity;              /* 0 if it is not drawn */
} reference_ellipse;

reference_ellipse reference_ellipse_of(const model_splat *splat, const mote_camera *camera);

#endif
