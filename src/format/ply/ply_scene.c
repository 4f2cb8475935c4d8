#include "format/ply/ply_scene.h"

#include "format/ply/ply_rows.h"
#include "splat/axes.h"

#include <math.h>

/* The right-handed system with +x to the right that has this up, so that formats which record or
 * demand axes get the scene upright too. */
static mote_axes axes_with_up(const float up[3]) {
    return up[1] == 1    ? MOTE_AXES_RUB
           : up[2] == 1  ? MOTE_AXES_RFU
           : up[2] == -1 ? MOTE_AXES_RBD
                         : MOTE_AXES_RDF;
}

void mote_ply_describe_scene(const ply_header *header, mote_info *info) {
    const float *up = header->up;
    const mote_axes axes = header->axes ? header->axes : axes_with_up(up);
    mote_info_set_axes(info, axes, header->axes || axes != MOTE_AXES_RDF);
    if (up[0] != 0 || up[1] != 0 || up[2] != 0) memcpy(info->up, up, sizeof info->up);
    info->antialiased = header->antialiased;
    info->safe_orbit = header->safe_orbit;
}

static ply_property *find_limits(ply_header *header, const char *name, uint64_t rows) {
    const ply_element *element = mote_ply_find_element(header, name);
    return element && element->rows == rows ? mote_ply_find_property(element, name) : NULL;
}

bool mote_ply_has_orbit_elements(ply_header *header) {
    return !header->safe_orbit.is_set && find_limits(header, PLY_ORBIT_ELEVATIONS, 2) &&
           find_limits(header, PLY_ORBIT_RADIUS, 1);
}

mote_safe_orbit mote_ply_read_orbit_elements(ply_header *header, mote_span data) {
    ply_property *elevations = find_limits(header, PLY_ORBIT_ELEVATIONS, 2);
    ply_property *radius = find_limits(header, PLY_ORBIT_RADIUS, 1);
    float limits[3] = {NAN, NAN, NAN};
    elevations->column = limits;
    radius->column = limits + 2;
    for (size_t i = 0; i < header->element_count; i++) {
        const ply_element *element = &header->elements[i];
        ply_cursor cursor = {0};
        uint32_t filled = 0;
        if (!mote_ply_read_rows(element, header->encoding, &cursor, &data, true, &filled,
                                UINT32_MAX, NULL) ||
            cursor.row < element->rows) {
            break;
        }
    }
    elevations->column = radius->column = NULL;
    if (!isfinite(limits[0]) || !isfinite(limits[1]) || !isfinite(limits[2])) {
        return (mote_safe_orbit){0};
    }
    return (mote_safe_orbit){true, limits[0], limits[1], limits[2]};
}
