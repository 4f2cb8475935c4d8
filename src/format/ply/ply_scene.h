/* What a PLY says of its scene as a whole: the axes, the up direction and the safe orbit. */
#ifndef MOTE_FORMAT_PLY_SCENE_H
#define MOTE_FORMAT_PLY_SCENE_H

#include "format/ply/ply_header.h"

/* From the comments. */
void mote_ply_describe_scene(const ply_header *header, mote_info *info);

/* Whether Adobe's elements hold a safe orbit that no comment gives. */
bool mote_ply_has_orbit_elements(ply_header *header);

/* From all of the data after the header, before any property has a column. Damaged data gives no
 * orbit. */
mote_safe_orbit mote_ply_read_orbit_elements(ply_header *header, mote_span data);

#endif
