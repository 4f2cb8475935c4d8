#include "demo/dab.h"

#define ISLAND_RADIUS 10.0 /* in the cloud's units */

static vec3 turn_to_cloud(vec3 a) {
    return vec(a.x, -a.z, a.y);
}

vec3 mote_dab_to_cloud(vec3 point) {
    return scale(turn_to_cloud(point), ISLAND_RADIUS);
}

static void store_three(mote_batch *batch, int column, vec3 values) {
    batch->column[column][batch->count] = (float)values.x;
    batch->column[column + 1][batch->count] = (float)values.y;
    batch->column[column + 2][batch->count] = (float)values.z;
}

/* A Gaussian is the same after half a turn about any of its axes. Of those four frames, the one
 * with the largest trace turns by 120 degrees at most, so one formula gives its quaternion. */
static void store_rotation(mote_batch *batch, const mote_dab *dab) {
    vec3 z = turn_to_cloud(dab->normal);
    vec3 y = unit(cross(z, turn_to_cloud(dab->grain)));
    if (z.z < 0) z = scale(z, -1);
    vec3 x = cross(y, z);
    if (x.x + y.y < 0) {
        x = scale(x, -1);
        y = scale(y, -1);
    }
    vec3 axis = vec(y.z - z.y, z.x - x.z, x.y - y.x);
    double w = 1 + x.x + y.y + z.z, shrink = 1 / sqrt(dot(axis, axis) + w * w);
    store_three(batch, MOTE_ROTATION, scale(axis, shrink));
    batch->column[MOTE_ROTATION + 3][batch->count] = (float)(w * shrink);
}

/* The real spherical harmonics of 3DGS, without the constant one. */
static void evaluate_basis(double *basis, vec3 direction, int degree) {
    double x = direction.x, y = direction.y, z = direction.z, xx = x * x, yy = y * y, zz = z * z;
    *basis++ = -0.4886025 * y;
    *basis++ = 0.4886025 * z;
    *basis++ = -0.4886025 * x;
    if (degree < 2) return;
    *basis++ = 1.0925484 * x * y;
    *basis++ = -1.0925484 * y * z;
    *basis++ = 0.3153916 * (3 * zz - 1);
    *basis++ = -1.0925484 * x * z;
    *basis++ = 0.5462742 * (xx - yy);
    if (degree < 3) return;
    *basis++ = -0.5900436 * y * (3 * xx - yy);
    *basis++ = 2.8906114 * x * y * z;
    *basis++ = -0.4570458 * y * (5 * zz - 1);
    *basis++ = 0.3731763 * z * (5 * zz - 3);
    *basis++ = -0.4570458 * x * (5 * zz - 1);
    *basis++ = 1.4453057 * z * (xx - yy);
    *basis++ = -0.5900436 * x * (xx - 3 * yy);
    if (degree < 4) return;
    *basis++ = 2.5033429 * x * y * (xx - yy);
    *basis++ = -1.7701308 * y * z * (3 * xx - yy);
    *basis++ = 0.9461747 * x * y * (7 * zz - 1);
    *basis++ = -0.6690465 * y * z * (7 * zz - 3);
    *basis++ = 0.1057855 * (35 * zz * zz - 30 * zz + 3);
    *basis++ = -0.6690465 * x * z * (7 * zz - 3);
    *basis++ = 0.4730873 * (xx - yy) * (7 * zz - 1);
    *basis++ = -1.7701308 * x * z * (xx - 3 * yy);
    *basis = 0.6258357 * (xx * xx - 6 * xx * yy + yy * yy);
}

/* The lobe ((1 + cos) / 2)^L is a polynomial, so L bands hold it without ringing. Band l is the
 * basis at the axis, times 4 pi L!^2 / ((L + l + 1)! (L - l)!). Returns the lobe's mean. */
static double store_sheen(mote_batch *batch, const mote_dab *dab) {
    int degree = batch->sh_degree;
    double basis[MOTE_MAX_SH_COEFFICIENTS], mean = 1.0 / (degree + 1), weight = 4 * PI * mean;
    evaluate_basis(basis, turn_to_cloud(dab->sheen_axis), degree);
    for (int band = 1, k = 0; band <= degree; band++) {
        weight *= (double)(degree - band + 1) / (degree + band + 1);
        for (; k < mote_sh_coefficients(band); k++) {
            store_three(batch, MOTE_SH + 3 * k, scale(dab->sheen, weight * basis[k]));
        }
    }
    return mean;
}

static double sheen_seen_from(vec3 eye, const mote_dab *dab) {
    return (1 + dot(unit(subtract(dab->center, eye)), dab->sheen_axis)) / 2;
}

void mote_dab_store(mote_batch *batch, const mote_dab *dab, vec3 eye) {
    vec3 size = scale(dab->size, ISLAND_RADIUS);
    double opacity = clamp(dab->opacity, 0.004, 0.996);
    double sheen = batch->sh_degree > 0 ? store_sheen(batch, dab) : sheen_seen_from(eye, dab);
    vec3 color = add_scaled(dab->color, dab->sheen, sheen);

    store_three(batch, MOTE_CENTER, mote_dab_to_cloud(dab->center));
    store_three(batch, MOTE_LOG_SCALE,
                vec(logarithm(size.x), logarithm(size.y), logarithm(size.z)));
    store_rotation(batch, dab);
    batch->column[MOTE_OPACITY][batch->count] = (float)logarithm(opacity / (1 - opacity));
    store_three(batch, MOTE_DC, scale(subtract(color, vec(0.5, 0.5, 0.5)), 1 / MOTE_SH_C0));
    batch->count++;
}
