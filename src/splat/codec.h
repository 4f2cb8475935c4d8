/* The building blocks of the layouts: half floats, directions, rotations and colours as bits. */
#ifndef MOTE_SPLAT_CODEC_H
#define MOTE_SPLAT_CODEC_H

#include <stdint.h>

/* IEEE binary16: nearest even, overflow to infinity, subnormals kept. */
uint16_t mote_half_encode(float value);
float mote_half_decode(uint16_t half);

/* A direction folded onto an octahedron, in 2 * bits bits. Code 0 is the zero vector. */
uint32_t mote_direction_encode(const float direction[3], int bits);
void mote_direction_decode(uint32_t code, int bits, float direction[3]);

/* A quaternion (x, y, z, w) of any length, as its axis with its angle above. Code 0 is no turn. */
uint32_t mote_rotation_encode(const float quaternion[4], int axis_bits, int angle_bits);
void mote_rotation_decode(uint32_t code, int axis_bits, int angle_bits, float quaternion[4]);

/* A finite, signed colour: three 8-bit magnitudes, three signs and a shared 5-bit exponent. */
uint32_t mote_rgbe_encode(const float color[3]);
void mote_rgbe_decode(uint32_t word, float color[3]);

#endif
