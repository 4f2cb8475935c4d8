/* A slow, plain renderer in double precision. It shares no code with the real one. */
#ifndef MOTE_TEST_REFERENCE_H
#define MOTE_TEST_REFERENCE_H

#include "picture.h"

/* Orders the splats by their distance from the eye. */
picture reference_picture(const model *scene, const mote_camera *camera);

#endif
