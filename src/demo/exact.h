/* Mathematics that rounds alike everywhere. IEEE 754 fixes the bits of + - * / and sqrt, but each C
 * library has its own sin and log, so the valley brings polynomials, good to about 1e-5. */
#ifndef MOTE_DEMO_EXACT_H
#define MOTE_DEMO_EXACT_H

#include "base/bytes.h"

#include <math.h>

#define PI 3.14159265358979323846

static inline double square(double x) {
    return x * x;
}

static inline double larger(double a, double b) {
    return a > b ? a : b;
}

static inline double smaller(double a, double b) {
    return a < b ? a : b;
}

static inline double clamp(double x, double low, double high) {
    return smaller(larger(x, low), high);
}

static inline double mix(double a, double b, double t) {
    return a + (b - a) * t;
}

/* Eases from 0 at `from` to 1 at `to`, either of which may be the larger. */
static inline double ramp(double from, double to, double x) {
    double t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline double fraction(double x) {
    return x - floor(x);
}

/* Angles are in turns. */
static inline double sine(double turns) {
    double x = 2 * PI * (fabs(fraction(turns - 0.25) - 0.5) - 0.25), xx = x * x;
    return x * (1 + xx * (-1. / 6 + xx * (1. / 120 + xx * (-1. / 5040 + xx * (1. / 362880)))));
}

static inline double cosine(double turns) {
    return sine(turns + 0.25);
}

/* For positive, normal numbers: the exponent, and a series in (m - 1) / (m + 1) for the rest. */
static inline double logarithm(double x) {
    uint32_t bits = mote_float_bits((float)x);
    double m = mote_bits_float((bits & 0x007FFFFF) | 0x3F800000);
    double s = (m - 1) / (m + 1), ss = s * s;
    return ((int)(bits >> 23) - 127) * 0.6931471805599453 +
           s * (2 + ss * (2. / 3 + ss * (2. / 5 + ss * (2. / 7))));
}

/* A point, a direction or a colour. */
typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec(double x, double y, double z) {
    return (vec3){x, y, z};
}

static inline vec3 add(vec3 a, vec3 b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 subtract(vec3 a, vec3 b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 multiply(vec3 a, vec3 b) {
    return vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vec3 scale(vec3 a, double factor) {
    return vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline vec3 add_scaled(vec3 a, vec3 b, double factor) {
    return add(a, scale(b, factor));
}

static inline vec3 blend(vec3 a, vec3 b, double t) {
    return add_scaled(a, subtract(b, a), t);
}

static inline vec3 lift(vec3 a, double height) {
    return vec(a.x, a.y, a.z + height);
}

static inline double dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 cross(vec3 a, vec3 b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double length(vec3 a) {
    return sqrt(dot(a, a));
}

static inline double level_distance(vec3 a, vec3 b) {
    return sqrt(square(a.x - b.x) + square(a.y - b.y));
}

/* What has no direction is given +x, so that no NaN is ever made. */
static inline vec3 unit(vec3 a) {
    double size = length(a);
    return size > 0 ? scale(a, 1 / size) : vec(1, 0, 0);
}

/* The level direction at this angle from +x, towards +y. */
static inline vec3 compass(double turns) {
    return vec(cosine(turns), sine(turns), 0);
}

/* A point of the unit sphere. Steps of the golden angle never line up, so they cover it evenly. */
static inline vec3 sphere_point(uint32_t step, double z) {
    return lift(scale(compass(step * 0.3819660112501051), sqrt(1 - z * z)), z);
}

#endif
