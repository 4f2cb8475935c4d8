/* Tables and clouds for tests. Destroy the tables, and release the clouds. */
#ifndef MOTE_TEST_TABLES_H
#define MOTE_TEST_TABLES_H

#include "base/matrix.h"
#include "support/write.h"

/* A plausible splat within 4 of the origin, whose colour lies from 0 to 1. */
mote_splat test_random_splat(void);
void test_random_direction(float direction[3]);
float *test_random_floats(size_t count, double reach);

/* Random splats, with random per-splat SH unless the degree is 0. */
mote_table *test_splat_table(uint32_t count, mote_layout layout, mote_sh_codec codec, int degree);

/* Gives the table random labels, and returns a random palette for them. */
mote_table *test_add_palette(mote_table *table, mote_sh_bundle bundle, uint32_t size);

mote_splat test_splat_at(const mote_table *table, uint32_t index);

/* R S S^T R^T, by turning each axis with the quaternion. */
mote_mat3 test_covariance(const float scale[3], const float rotation[4]);

/* `actual` is M `before` M^T, to a share of that matrix's trace. */
void test_check_mapped_covariance(mote_mat3 actual, mote_mat3 map, mote_mat3 before, double share);

/* One channel of the colour that SH gives, from the Legendre polynomials. */
double test_sh_color(const float *values, int degree, int channel, mote_vec3 direction);

/* The same meta, bundles and bytes. */
void test_check_same_tables(const mote_table *actual, const mote_table *expected);

/* Fails each allocation of `attempt` in turn, which must then report it in test_error. */
void test_check_out_of_memory(bool (*attempt)(void *user), void *user);

#endif
