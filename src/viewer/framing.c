#include "viewer/framing.h"

#include "splat/cloud.h"
#include "viewer/moves.h"

static const double DEFAULT_FOV = 50, ELEVATION = 20 * MOTE_PI / 180, MARGIN = 1.05;

static mote_sphere enclose(mote_sphere a, mote_sphere b) {
    const mote_vec3 start = mote_vec3_load(a.center);
    const mote_vec3 between = mote_vec3_sub(mote_vec3_load(b.center), start);
    const double distance = mote_vec3_length(between);
    if (distance + b.radius <= a.radius) return a;
    if (distance + a.radius <= b.radius) return b;
    mote_sphere both = {.radius = (a.radius + distance + b.radius) / 2};
    mote_vec3_store(both.center,
                    mote_vec3_blend(start, 1, between, (both.radius - a.radius) / distance));
    return both;
}

mote_subject mote_subject_of_cloud(const mote_cloud *cloud) {
    const mote_info *info = &cloud->info;
    if (info->count == 0) return (mote_subject){0};
    return (mote_subject){cloud->bulk, {info->up[0], info->up[1], info->up[2]}, info->viewpoint};
}

static void move_point(mote_affine map, double point[3]) {
    mote_vec3_store(point, mote_affine_apply(map, mote_vec3_load(point)));
}

void mote_subject_add(mote_subject *whole, const mote_subject *part, mote_affine placement) {
    mote_subject placed = *part;
    placed.bulk.radius *= mote_mat3_greatest_stretch(placement.linear);
    if (!(placed.bulk.radius > 0)) return;
    move_point(placement, placed.bulk.center);
    move_point(placement, placed.viewpoint.eye);
    move_point(placement, placed.viewpoint.target);
    const bool is_first = whole->bulk.radius == 0;
    *whole = is_first ? placed
                      : (mote_subject){.bulk = enclose(whole->bulk, placed.bulk), .up = whole->up};
}

double mote_subject_radius(const mote_subject *subject) {
    return subject->bulk.radius > 0 ? subject->bulk.radius : 1;
}

/* Scans with y down look along +z, those with y up along -z, and those with z up along +y. */
static mote_vec3 front_of(mote_vec3 up) {
    const mote_vec3 wish = mote_vec3_cross((mote_vec3){1, 0, 0}, up);
    return mote_vec3_across(up, wish);
}

mote_look mote_frame_subject(const mote_subject *subject, const mote_look_choice *choice,
                             double aspect) {
    const mote_viewpoint *viewpoint = &subject->viewpoint;
    const bool has_viewpoint = viewpoint->is_set && !choice->has_eye;
    mote_look look = choice->look;
    if (look.fov == 0) look.fov = DEFAULT_FOV;
    if (!choice->has_up)
        mote_vec3_store(look.up, mote_vec3_unit_or(subject->up, (mote_vec3){0, 1, 0}));
    for (int i = 0; i < 3; i++) {
        if (has_viewpoint) look.eye[i] = viewpoint->eye[i];
        if (choice->has_target) continue;
        look.target[i] = has_viewpoint ? viewpoint->target[i] : subject->bulk.center[i];
    }
    if ((choice->has_eye || has_viewpoint) && mote_look_is_sound(&look)) return look;

    const mote_vec3 up = mote_vec3_unit_or(mote_vec3_load(look.up), (mote_vec3){0, 1, 0});
    const mote_vec3 back = mote_vec3_blend(front_of(up), cos(ELEVATION), up, sin(ELEVATION));
    const double narrowest = atan(tan(look.fov * MOTE_PI / 360) * fmin(aspect, 1));
    const double distance = MARGIN * mote_subject_radius(subject) / sin(narrowest);
    mote_vec3_store(look.eye, mote_vec3_blend(mote_vec3_load(look.target), 1, back, distance));
    return look;
}

bool mote_cloud_smothers_view(const mote_cloud *cloud, uint32_t count) {
    enum { SAMPLES = 101, TOO_MANY_LAYERS = 1000 };
    int large = 0;
    for (uint64_t sample = 0; sample < SAMPLES && cloud->info.count > 0; sample++) {
        const uint32_t index = (uint32_t)(sample * cloud->info.count / SAMPLES);
        const mote_splat splat = mote_splat_get(&cloud->arrays.splats, index);
        const float *s = splat.scale;
        const double face = fmaxf(s[0] * s[1], fmaxf(s[1] * s[2], s[2] * s[0]));
        const double share = fmin(8 * face / (cloud->bulk.radius * cloud->bulk.radius), 1);
        large += share > 0.05 && share * count > TOO_MANY_LAYERS;
    }
    return large > SAMPLES / 2;
}
