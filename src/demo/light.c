#include "demo/light.h"

static const vec3 SKY_COLOR = {0.21, 0.32, 0.66};
static const vec3 BOUNCE_COLOR = {0.12, 0.10, 0.14};
static const vec3 HAZE_COLOR = {0.44, 0.47, 0.70}; /* developed */

mote_exposure mote_exposure_at(const mote_map *map, vec3 at) {
    mote_pin pin = mote_map_pin(map, at);
    double sunk = mote_pin_read(pin, MOTE_LAYER_SURROUNDINGS) - at.z;
    return (mote_exposure){
        .sun = ramp(-0.007, 0.001, at.z - mote_pin_read(pin, MOTE_LAYER_SHADOW)),
        .sky = mix(1.1, 0.35, ramp(-0.01, 0.02, sunk)),
        .lamps = mote_pin_read(pin, MOTE_LAYER_LAMPLIGHT) * ramp(0.06, 0.01, at.z),
    };
}

vec3 mote_radiance(vec3 albedo, vec3 normal, double fuzz, mote_exposure exposure) {
    double facing = larger(mix(dot(normal, MOTE_SUN), 1, 0.25 * fuzz), 0);
    vec3 light = scale(blend(BOUNCE_COLOR, SKY_COLOR, 0.55 + 0.45 * normal.z), exposure.sky);
    light = add_scaled(light, MOTE_SUN_COLOR, facing * exposure.sun);
    light = add_scaled(light, MOTE_LAMP_COLOR, exposure.lamps);
    return multiply(albedo, light);
}

/* A square root stands in for the sRGB curve, and deepens the shadows a little. */
static double develop(double value) {
    return sqrt(value / sqrt(1 + 0.8 * value * value));
}

vec3 mote_develop(vec3 radiance) {
    return vec(develop(radiance.x), develop(radiance.y), develop(radiance.z));
}

/* Whoever looks outwards at a dab has the island's air in between, from whichever side they look.
 */
void mote_dab_expose(mote_dab *dab, vec3 radiance) {
    vec3 outwards = vec(dab->center.x, dab->center.y, 0);
    dab->color = mote_develop(radiance);
    dab->sheen = scale(subtract(HAZE_COLOR, dab->color), 0.2 * length(outwards));
    dab->sheen_axis = unit(outwards);
}
