#include "viewer/framing.h"

#include "base/vector.h"
#include "demo/valley.h"
#include "splat/cloud.h"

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

mote_sphere mote_bulk_of_clouds(mote_cloud *const *clouds, size_t count) {
    mote_sphere bulk = {.radius = 1};
    bool is_first = true;
    for (size_t i = 0; i < count; i++) {
        if (mote_cloud_info(clouds[i])->count == 0) continue;
        bulk = is_first ? mote_cloud_bulk(clouds[i]) : enclose(bulk, mote_cloud_bulk(clouds[i]));
        is_first = false;
    }
    return bulk;
}

/* Scans with y down look along +z, those with y up along -z, and those with z up along +y. */
static mote_vec3 front_of(mote_vec3 up) {
    const mote_vec3 wish = mote_vec3_cross((mote_vec3){1, 0, 0}, up);
    return mote_vec3_across(up, wish);
}

mote_look mote_frame_clouds(mote_cloud *const *clouds, size_t count, const mote_look_choice *choice,
                            double aspect) {
    const mote_sphere bulk = mote_bulk_of_clouds(clouds, count);
    mote_look look = choice->look;
    if (look.fov == 0) look.fov = DEFAULT_FOV;
    for (int i = 0; i < 3; i++) {
        if (!choice->has_target) look.target[i] = bulk.center[i];
        if (!choice->has_up) look.up[i] = count > 0 ? mote_cloud_info(clouds[0])->up[i] : i == 1;
    }
    if (choice->has_eye) return look;

    const mote_vec3 up = mote_vec3_unit_or(mote_vec3_load(look.up), (mote_vec3){0, 1, 0});
    const mote_vec3 back = mote_vec3_blend(front_of(up), cos(ELEVATION), up, sin(ELEVATION));
    const double narrowest = atan(tan(look.fov * MOTE_PI / 360) * fmin(aspect, 1));
    const double distance = MARGIN * bulk.radius / sin(narrowest);
    mote_vec3_store(look.eye, mote_vec3_blend(mote_vec3_load(look.target), 1, back, distance));
    return look;
}

mote_look_choice mote_choose_for_valley(const mote_look_choice *choice) {
    mote_look_choice result = *choice;
    if (choice->has_eye) return result;
    double target[3];
    mote_valley_viewpoint(mote_valley_defaults().seed, result.look.eye, target);
    if (!choice->has_target) mote_vec3_store(result.look.target, mote_vec3_load(target));
    result.has_eye = result.has_target = true;
    return result;
}

bool mote_clouds_smother_view(mote_cloud *const *clouds, size_t count) {
    enum { SAMPLES = 101, TOO_MANY_LAYERS = 1000 };
    bool smother = false;
    for (size_t i = 0; i < count; i++) {
        const mote_cloud *cloud = clouds[i];
        int large = 0;
        for (uint64_t sample = 0; sample < SAMPLES && cloud->info.count > TOO_MANY_LAYERS;
             sample++) {
            const uint32_t index = (uint32_t)(sample * cloud->info.count / SAMPLES);
            const mote_splat splat = mote_splat_get(&cloud->arrays.splats, index);
            const float *s = splat.scale;
            const double face = fmaxf(s[0] * s[1], fmaxf(s[1] * s[2], s[2] * s[0]));
            const double share = fmin(8 * face / (cloud->bulk.radius * cloud->bulk.radius), 1);
            large += share > 0.05 && share * cloud->info.count > TOO_MANY_LAYERS;
        }
        smother |= large > SAMPLES / 2;
    }
    return smother;
}
